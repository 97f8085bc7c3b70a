"""How well the bots play, and how the audit's time grows."""

import os
import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from gamekiln.graph.codes import UNWINNABLE
from gamekiln.graph.manifest.load import load_manifest
from gamekiln.kits.action.audit.audit import audit
from gamekiln.kits.action.reach.explore import explore
from gamekiln.playtest.runs import PROFILES
from gamekiln.system.files import Files
from gamekiln.validation.validate import validate_data
from tests.bench.measure import Figure, at_least, at_most
from tests.design.briefs import assemble, random_brief
from tests.playtest import corpus
from tests.playtest.cast import game
from tests.playtest.play import playable

WINNABLE, BROKEN, DESIGNED_PER_GOAL = 48, 28, 7


def _each(graphs, folder, work, **options):
    """Games are built one at a time; only the engines run side by side."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        built = (playable(graph, folder / str(index), **options) for index, graph in enumerate(graphs))
        return list(pool.map(work, built))


def _play_and_prove(built, seeds=3):
    runs = built.play(PROFILES, seeds)
    return runs, built.prove(runs=runs)


def _figures(kind, results):
    runs = [run for played, _ in results for run in played]
    total = len(runs) // len(PROFILES)
    wins = Counter(run.profile for run in runs if run.won)
    proved = sum(proof.replay is not None for _, proof in results)
    yield at_least(f"expert's wins, {kind}", 100 * wins["expert"] / total, 95, f"{wins['expert']} of {total} runs", "%")
    yield Figure(f"proofs, {kind}", f"{proved} of {len(results)}", "all", proved == len(results))
    yield Figure(
        f"wins of expert, average and novice, {kind}",
        f"{wins['expert']}, {wins['average']}, {wins['novice']} of {total}",
        "in that order",
        wins["expert"] > wins["average"] > wins["novice"],
    )


def winnable_games(folder, peer):
    results = _each(map(corpus.winnable, range(WINNABLE)), folder, _play_and_prove)
    yield from _figures(f"{WINNABLE} generated games", results)


def designed_games(folder, peer):
    """Games from the assembler, with their real art: for each goal, the first briefs that ask for it."""
    briefs = [(random_brief(random.Random(seed)), seed) for seed in range(1000, 1400)]
    chosen = [each for goal in corpus.GOALS for each in [x for x in briefs if x[0].goal == goal][:DESIGNED_PER_GOAL]]
    results = _each((assemble(*each).graph for each in chosen), folder, partial(_play_and_prove, seeds=2), art=True)
    yield from _figures(f"{len(chosen)} games from random briefs", results)


def broken_games(folder, peer):
    """The bots are let loose on every one of them, even where the audit has already refused it."""
    results = _each(map(corpus.broken, range(BROKEN)), folder, lambda built: (built.findings, built.prove()))
    called_winnable = sum(proof.replay is not None for _, proof in results)
    refused = sum(any(each.code in UNWINNABLE for each in findings) for findings, _ in results)
    measured = f"{called_winnable} of {BROKEN} (the audit proves {refused} unwinnable)"
    yield Figure("broken games called winnable", measured, "none", called_winnable == 0)


def audit_time(folder, peer):
    manifest = load_manifest("action")

    def milliseconds(graph):
        resolved = validate_data(graph, Files(folder)).game
        times = []
        for _ in range(3):
            explore.cache_clear()
            started = time.process_time()
            audit(resolved, manifest)
            times.append(time.process_time() - started)
        return min(times) * 1000

    ordinary = sorted(milliseconds(corpus.winnable(seed)) for seed in range(0, WINNABLE, 2))
    yield at_most(
        "audit of a platformer level", ordinary[len(ordinary) // 2], 10, f"slowest {ordinary[-1]:.0f} ms", " ms"
    )
    small, large = milliseconds(_ledges(648, 81)), milliseconds(_ledges(2048, 256))
    yield at_most("audit of ten times the cells", large / small, 10, f"{large:.0f} ms at 2048x256")


def _ledges(width, height):
    """A ledge in every 8 by 3 cells, all of them within reach."""
    rows = [
        "".join("=" if row % 3 == height % 3 and (column + row * 4) % 8 < 3 else "." for column in range(width))
        for row in range(1, height - 1)
    ]
    return game([*rows, ".P" + "." * (width - 4) + "E.", "#" * width])
