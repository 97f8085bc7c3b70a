"""The tasks work for a kit whose playtester makes one attempt at each level, and has no win rates, picture or knobs."""

import json

import pytest

from gamekiln.kits.action.kit import ActionKit
from gamekiln.kits.action.playtest.plan import make_plan
from gamekiln.playtest.bots.runs import SKILLS
from gamekiln.playtest.kit import Disproof, Playtester
from gamekiln.playtest.report import LevelReport, Report
from gamekiln.tasks.session import Session
from tests.playtest.cast import game


class Solved(LevelReport):
    ticks: int

    def markdown(self, alone):
        yield f"Solved in {self.ticks} ticks."


class Solver(Playtester):
    def play_slice(self, level):
        return {"map": level.rows}

    def plan(self):
        return make_plan(self.game, self.manifest).model_copy(update={"profiles": {"solver": SKILLS["expert"]}})

    def level_report(self, level, runs):
        (run,) = runs
        return Solved(name=level.name, title=level.title, ticks=run.ticks)

    def disproof(self, runs):
        return None if runs["main"][0].won else Disproof("main has no solution", "level", "change it")


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setattr(ActionKit, "playtester", lambda self, *given: Solver(*given))

    def run(graph, *stages):
        (tmp_path / "graph.json").write_text(json.dumps(graph), encoding="utf-8")
        result = Session(tmp_path).run(stages)
        return result, Report.model_validate_json((tmp_path / "build/playtest/report.json").read_bytes())

    return run


def test_a_solution_is_proved_and_reported_and_the_rest_say_that_they_do_not_apply(run, tmp_path):
    result, report = run(game(["########", "#P....E#", "########"]), "tune", "review")
    assert result.ok, result.diagnostics
    assert (report.winnable, report.profiles, report.heatmap) == (True, {}, None)
    assert f"Solved in {report.levels[0].ticks} ticks." in (tmp_path / "build/playtest/report.md").read_text("utf-8")
    notes = " ".join(note for outcome in result.ran for note in outcome.notes)
    assert all(words in notes for words in ("1 of 1 levels", "nothing to tune", "no map"))
    assert not (tmp_path / "tuning.json").exists()
    assert [path.name for path in (tmp_path / "build/review").iterdir()] == ["frames.png"]


def test_the_kit_may_show_that_a_game_cannot_be_won(run):
    result, report = run(game(["########", "#P....E#", "########"], []), "playtest")
    assert (report.winnable, report.reason) == (False, "main has no solution")
    assert "E_UNWINNABLE" in [each.code for each in result.diagnostics]
