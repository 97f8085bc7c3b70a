"""The solver on a Sokoban collection: the file that PUZZLE_PACK names, or else the example's."""

import os
import statistics
from pathlib import Path

from gamekiln.design.scaffold import EXAMPLES
from gamekiln.kits.registry import kit_of
from gamekiln.playtest.jobs import make_jobs, run_job
from gamekiln.playtest.runs import Attempt
from tests.bench.measure import at_least, at_most
from tests.support.packs import build, godot
from tests.support.puzzles import SOKOBAN


def solve_a_pack(folder, _peer):
    """Each level as `doit playtest` does it: an engine is started, searches, and plays the solution that it found."""
    source = Path(os.environ.get("PUZZLE_PACK") or EXAMPLES / "puzzle/levels/pack.xsb")
    built = build(SOKOBAN | {"levels": ["pack.xsb"]}, folder, files={"pack.xsb": source.read_bytes()})
    pack, plan = built.pack.read_bytes(), kit_of(built.game).playtester(built.game).plan()
    runs, seconds = [], []
    for level in plan.levels:
        before = _engine_seconds()
        runs += run_job(*make_jobs(pack, plan, [Attempt(level=level)], workers=1), pack, godot())
        seconds.append(_engine_seconds() - before)
    solved, effort = sum(run.won for run in runs), sorted(run.expansions for run in runs)
    tail = len(runs) * 9 // 10
    detail = f"{solved} of {len(runs)}; expansions: median {statistics.median(effort):,.0f}, 90% {effort[tail]:,}"
    yield at_least(f"Levels of {source.name} solved", 100 * solved / len(runs), 90, detail, "%")
    detail = (
        f"median; 90th percentile {sorted(seconds)[tail]:.1f} s, most {max(seconds):.1f} s, all {sum(seconds):.0f} s"
    )
    yield at_most("CPU time for a level, with the engine's start", statistics.median(seconds), 2, detail, " s")


def _engine_seconds():
    times = os.times()
    return times.children_user + times.children_system
