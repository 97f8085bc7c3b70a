"""Games with no end: what is asked of them, how the bots play them, and what the report says."""

import pytest

from gamekiln.playtest.proof import verify
from gamekiln.playtest.replay import read_replay
from gamekiln.playtest.report import endless_summary
from gamekiln.playtest.runs import Run
from gamekiln.tasks.folder import GameFolder
from gamekiln.tasks.packs import game_pack
from gamekiln.tasks.work import Work
from tests.support.games import write_game
from tests.support.graphs import check
from tests.support.packs import godot
from tests.support.playtests import read_report, run_stage, tasks_of

FLAP = """extends Component

var _speed: float = 0.0
var _wing := ColorRect.new()


func _setup() -> void:
	add_child(_wing)


func _tick(delta: float) -> void:
	_speed = randf_range(-310.0, -290.0) if Game.frame.just_pressed(&"jump") else _speed + 900.0 * delta
	_wing.position.y += _speed * delta
	host.position.y = 112.0 + _wing.position.y
	if not World.bounds.has_point(host.position):
		host.die("edge")
"""
# Sound in real play, but after a try that is taken back it touches what it has freed.
FREEING = """	if World.ticks % 30 == 0:
		_wing.replace_by(_wing.duplicate())
		_wing.free()
		_wing = get_child(0)
"""


def flyer():
    """Its movement is its own, keeps its state in a node and without `_save`, and calls Godot's own randf_range()."""
    return {
        "name": "Flyer",
        "genre": "platformer",
        "settings": {"endless": True, "lives": 1, "music": "none", "scenery": "flat"},
        "entities": {
            "Bird": {"components": {"PlayerInput": {}, "Flap": {}}},
            "Mine": {"body": "area", "components": {"TriggerZone": {}, "Drift": {"speed": 300}}},
        },
        "level": {"legend": {"B": "Bird"}, "map": [*["." * 12] * 3, "..B.........", *["." * 12] * 4]},
        "rules": [
            {"on": "Game.ready", "do": "start_timer('mine', 0.7, true)"},
            {"on": "Timer.mine", "do": "spawn_at('Mine', 11, Bird.row)"},
            {"on": "Mine.triggered", "do": "lose()"},
            {"on": "Mine.escaped", "do": "add_score(1)"},
        ],
    }


def orchard():
    """The pilot knows its movement."""
    return {
        "name": "Orchard",
        "genre": "topdown",
        "settings": {"endless": True, "music": "none", "scenery": "flat"},
        "entities": {
            "Player": {"components": {"PlayerInput": {}, "TopDownMovement": {}}},
            "Apple": {"body": "area", "components": {"Collectible": {}}},
        },
        "level": {"legend": {"P": "Player"}, "map": [*["." * 12] * 7, "P..........."]},
        "rules": [
            {"on": "Game.ready", "do": "start_timer('apple', 2, true)"},
            {"on": "Timer.apple", "do": "spawn_at('Apple', randi(4, 11), randi(0, 4))"},
        ],
    }


def walk():
    return {
        "name": "Walk",
        "genre": "puzzle",
        "settings": {"endless": True, "music": "none", "scenery": "flat"},
        "entities": {"Player": {}, "Pit": {"layer": "floor"}},
        "patterns": [{"late": True, "find": "Player Pit", "lose": True}],
        "legend": {"@": "Player", "o": "Pit"},
        "levels": [{"name": "main", "map": ["ooooo", "o @ o", "ooooo"]}],
        "rules": [{"on": "Player.moved", "do": "add_score(1)"}],
    }


def replayed(folder, run):
    replay = read_replay((folder / "build/playtest" / run["replay"]).read_bytes(), run["replay"])
    verdict = verify(replay, game_pack(Work(GameFolder(folder), "godot")), godot())
    return verdict.score, round(verdict.ticks / 60, 2)


def playtested(folder, graph, files=None, **options):
    write_game(folder, graph, files)
    result = run_stage(folder, **options)
    report = read_report(folder)
    return result, report, {run["profile"]: run for run in report["levels"][0]["runs"]}


@pytest.mark.parametrize("graph", [orchard, walk])
def test_only_a_game_that_does_not_say_so_is_warned_that_nothing_wins_it(graph, tmp_path):
    game = graph()
    assert check(tmp_path, game).diagnostics == []
    del game["settings"]["endless"]
    [found] = check(tmp_path, game).diagnostics
    assert found.code == "W_UNWINNABLE" and '"endless": true' in found.hint


def test_a_win_that_cannot_come_about_is_no_error_in_an_endless_game(tmp_path):
    game = orchard()
    game["rules"].append({"on": "Apple.collected", "if": "score < 0", "do": "win()"})
    assert check(tmp_path, game).diagnostics == []
    game["settings"]["endless"] = False
    assert "E_UNWINNABLE" in [each.code for each in check(tmp_path, game).diagnostics]


def test_bots_search_their_way_through_movement_that_they_do_not_know(tmp_path):
    result, report, runs = playtested(tmp_path, flyer(), {"components/flap.gd": FLAP}, limit=8)
    assert (report["winnable"], report["proof"], report["diagnostics"]) == (None, None, [])
    assert (runs["expert"]["outcome"], runs["expert"]["seconds"], runs["expert"]["score"]) == ("survived", 8, 9)
    assert [replayed(tmp_path, run) for run in runs.values()] == [(x["score"], x["seconds"]) for x in runs.values()]
    spread = {"score": dict.fromkeys(("least", "median", "most"), 9), "seconds": {"least": 8, "median": 8, "most": 8}}
    assert report["endless"]["profiles"]["expert"] == {"runs": 1, "survived": 1, **spread}
    assert (report["endless"]["limit"], report["endless"]["best"]["score"]) == (8, 9)
    assert report["profiles"]["expert"]["wins"] == 0
    assert "expert 9 in 8 s (1/1 survived)" in " ".join(note for each in result.ran for note in each.notes)
    page = (tmp_path / "build/playtest/report.md").read_text(encoding="utf-8")
    assert "| expert | 9 | 8 | 1/1 |" in page and "Win rate" not in page


def test_the_report_says_when_the_bots_could_not_really_play(tmp_path):
    flap = FLAP.replace('Game.frame.just_pressed(&"jump")', 'Game.frame.held(&"left") and Game.frame.aim.x > 0.0')
    _, report, runs = playtested(tmp_path, flyer(), {"components/flap.gd": flap}, limit=3)
    [found] = report["diagnostics"]
    assert found["code"] == "W_UNPLAYED" and "no bot did better than pressing nothing" in found["message"]
    assert {(run["outcome"], run["deaths"][0]["cause"]) for run in runs.values()} == {("lost", "edge")}

    _, report, runs = playtested(tmp_path, flyer(), {"components/flap.gd": FLAP + FREEING}, limit=3)
    assert ["did not replay" in each["message"] for each in report["diagnostics"]] == [True]
    assert replayed(tmp_path, runs["expert"]) == (runs["expert"]["score"], runs["expert"]["seconds"])


def test_a_script_error_that_a_searching_bot_comes_to_is_reported(tmp_path):
    write_game(tmp_path, flyer(), {"components/flap.gd": FLAP + "\tif World.ticks == 70:\n\t\tget_child(0).no()\n"})
    assert "'no'" in run_stage(tmp_path, ok=False, limit=2).diagnostics[0].message


def test_a_restart_ends_a_run_with_the_score_that_it_had(tmp_path):
    game = orchard()
    game["rules"].append({"on": "GameState.second_passed", "if": "time >= 7.9", "do": "restart()"})
    _, _, runs = playtested(tmp_path, game, limit=20)
    assert (runs["expert"]["outcome"], runs["expert"]["seconds"], runs["expert"]["score"]) == ("lost", 8, 3)


def test_a_pilot_goes_for_the_score_to_the_limit_and_the_other_tasks_follow(tmp_path):
    _, report, runs = playtested(tmp_path, orchard(), limit=14)
    assert {(run["outcome"], run["seconds"]) for run in runs.values()} == {("survived", 14)}
    assert runs["expert"]["score"] >= 5 and report["diagnostics"] == []
    notes = {
        stage: " ".join(note for each in run_stage(tmp_path, stage, seconds=0.2, limit=14).ran for note in each.notes)
        for stage in ("gif", "tune")
    }
    assert "of a 14.0 s run" in notes["gif"] and "nothing was tuned" in notes["tune"]
    assert not (tmp_path / "tuning.json").exists()
    assert "playtest:main" in tasks_of(run_stage(tmp_path, limit=2))
    assert read_report(tmp_path)["endless"]["best"]["seconds"] == 2


def test_an_endless_puzzle_is_played_for_its_score_and_a_failed_board_ends_it(tmp_path):
    _, report, runs = playtested(tmp_path, walk(), limit=10)
    assert (report["diagnostics"], report["heatmap"]) == ([], None)
    assert (runs["novice"]["outcome"], runs["expert"]["outcome"]) == ("lost", "survived")
    assert runs["expert"]["score"] == report["endless"]["best"]["score"] > 25
    assert [replayed(tmp_path, run) for run in runs.values()] == [(x["score"], x["seconds"]) for x in runs.values()]


def test_a_check_can_ask_a_bot_about_an_endless_game(tmp_path):
    game = orchard()
    level = game.pop("level")
    game["levels"] = [level | {"rules": [{"on": "Game.ready", "do": ["wait(70)", "next_level()"]}]}, level]
    checks = {"checks/apple.json": '{"reachable": "Apple"}', "checks/long.json": '{"won_within": 75}'}
    write_game(tmp_path, game, checks)
    assert tasks_of(run_stage(tmp_path, "check"), "check").keys() >= {"check:apple", "check:long"}


def test_the_figures_leave_out_a_lead_in_and_broken_runs():
    def run(level, outcome, seconds, score):
        return Run(level=level, profile="expert", outcome=outcome, ticks=60 * seconds, score=score, inputs=((0, 1),))

    ends = [("lost", 10, 7), ("survived", 60, 7), ("lost", 20, 1), ("error", 1, 99)]
    found = endless_summary([run("intro", "won", 2, 50), *(run("main", *each) for each in ends)])
    assert (found.best.level, found.best.score, found.best.seconds) == ("main", 7, 60)
    assert found.profiles.keys() == {"expert"}
    expert = found.profiles["expert"]
    assert (expert.runs, expert.survived, expert.seconds.median, expert.score.least) == (3, 1, 20, 1)
