"""Whole runs of the example deckbuilder, and of each one in games/."""

import os
from pathlib import Path

from gamekiln.design.scaffold import EXAMPLES
from gamekiln.engine.pack import write_pack
from gamekiln.engine.project import project_files
from gamekiln.kits.registry import kit_of
from gamekiln.playtest.jobs import make_jobs, run_job
from gamekiln.playtest.runs import PROFILES, Attempt, by_profile
from gamekiln.system.files import Files
from gamekiln.validation.validate import validate
from tests.bench.measure import at_least, at_most
from tests.support.packs import godot, make_assets

RUNS = 200


def whole_runs(_folder, _peer):
    """A third by each bot, through the game's input, in one engine."""
    games = sorted((Path(__file__).parents[2] / "games").glob("*/graph.json"))
    for folder in (EXAMPLES / "cards", *(each.parent for each in games if b'"cards"' in each.read_bytes())):
        files = Files(folder)
        game, _ = validate(files)
        kit = kit_of(game)
        pack = write_pack(project_files(game, make_assets(game, files, art=False), files, kit.scenes()))
        attempts = [Attempt(level=game.levels[0].name, profile=PROFILES[at % 3], seed=at // 3) for at in range(RUNS)]
        before = _engine_seconds()
        runs = run_job(*make_jobs(pack, kit.playtester(game).plan(), attempts, workers=1), pack, godot())
        seconds, rates = _engine_seconds() - before, by_profile(runs)
        assert all(run.outcome in ("won", "lost") for run in runs)
        floors = game.levels[0].own["run"]["floors"] * game.levels[0].own["run"]["acts"]
        yield at_most(f"CPU time for {RUNS} whole runs of {folder.name}", seconds, 120, f"{floors} floors", " s")
        detail = ", ".join(f"{name} {each.wins} of {each.runs}" for name, each in rates.items())
        lead = 100 * (rates["expert"].win_rate - rates["novice"].win_rate)
        yield at_least("The expert's win rate above the novice's", lead, 10, detail, " points")


def _engine_seconds():
    times = os.times()
    return times.children_user + times.children_system
