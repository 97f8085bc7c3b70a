"""`doit playtest` on puzzles, and the game in games/."""

import json
from pathlib import Path

import pytest
from PIL import Image

from gamekiln.system.files import Files
from gamekiln.tasks.session import Session
from gamekiln.validation.validate import validate
from tests.support.games import write_game
from tests.support.packs import write_files
from tests.support.puzzles import PUSH, SOKOBAN, case, run_cases

PLAIN = SOKOBAN | {"settings": {"scenery": "flat", "music": "none"}, "levels": ["pack.xsb"]}
EASY = "; Easy\n######\n#@$ .#\n######\n\n"
STUCK = "; Stuck\n#####\n#$@.#\n#####\n\n"
WIDE = "; Wide\n########\n#@     #\n#    $ #\n# $    #\n#.    .#\n########\n\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """One for all, so that what has not changed is not built again."""
    return tmp_path_factory.mktemp("puzzle")


def playtest(folder, pack, **changes):
    write_game(folder, PLAIN | changes, {"pack.xsb": pack})
    result = Session(folder).run(["playtest"])
    return result, json.loads((folder / "build/playtest/report.json").read_bytes())


def told(result):
    return [(each.code, each.file, each.line) for each in result.diagnostics if each.code != "W_OTHER_ENGINE"]


def test_a_solved_game_has_a_proof_its_solutions_and_a_picture(folder):
    result, report = playtest(folder, EASY)
    (level,) = report["levels"]
    assert (result.ok, told(result), report["winnable"], report["proof"]["levels"]) == (True, [], True, ["level1"])
    wanted = {"result": "solved", "solution": "right right", "solution_length": 2, "shortest": True, "expansions": 2}
    assert {key: level[key] for key in wanted} == wanted
    built = folder / "build/playtest"
    assert "in 2 moves, the fewest possible" in (built / "report.md").read_text(encoding="utf-8")
    assert (built / level["replay"]).is_file()
    assert (255, 200, 72) in {color for _, color in Image.open(built / report["heatmap"]).convert("RGB").getcolors()}


def test_each_level_is_solved_unsolvable_or_unproved_and_is_named_where_it_stands(folder):
    result, report = playtest(folder, EASY + STUCK + WIDE, search_budget=10)
    assert [(each["result"], each["winnable"]) for each in report["levels"]] == [
        ("solved", True),
        ("unsolvable", False),
        ("unproved", None),
    ]
    assert (result.ok, report["winnable"], report["levels"][2]["expansions"]) == (False, False, 10)
    assert sorted(told(result)) == [("E_UNWINNABLE", "pack.xsb", 7), ("W_UNPROVED", "pack.xsb", 12)]


def test_a_level_that_is_solved_from_the_start_is_pointed_out(folder):
    result, report = playtest(folder, EASY.replace(".", " "))
    assert (report["winnable"], told(result)) == (True, [("W_NO_EFFECT", "pack.xsb", 2)])


def test_nothing_is_called_unsolvable_that_a_rule_may_end(folder):
    result, report = playtest(folder, STUCK, rules=[{"on": "Player.moved", "do": "next_level()"}])
    assert (report["winnable"], told(result)) == (None, [("W_UNPROVED", "pack.xsb", 2)])


def test_a_solution_that_a_rule_spoils_is_no_proof(folder):
    _, report = playtest(folder, EASY, rules=[{"on": "Crate.moved", "do": "lose()"}])
    assert (report["winnable"], report["levels"][0]["result"]) == (None, "unproved")


def test_a_solution_ends_where_a_rule_ends_the_level_and_is_not_called_the_shortest(folder):
    _, report = playtest(folder, EASY, rules=[{"on": "Crate.moved", "do": "next_level()"}])
    assert [report["levels"][0][key] for key in ("result", "solution", "shortest")] == ["solved", "right", False]


def test_a_level_is_played_with_what_is_brought_into_it_and_being_sent_back_is_no_win(folder):
    toll = {"on": "Crate.moved", "if": "score < 3", "do": "goto_level('level1')"}
    levels = [
        {"pack": "pack.xsb", "rules": [{"on": "Crate.moved", "do": "add_score(2)"}]},
        {"pack": "pack.xsb", "rules": [toll]},
        {"pack": "pack.xsb", "rules": [toll | {"if": "score > 3"}]},
    ]
    _, report = playtest(folder, EASY, levels=levels)
    assert [each["result"] for each in report["levels"]] == ["solved", "solved", "unproved"]


def test_a_game_of_clicks_needs_no_player_and_is_proved(folder):
    keys = {"entities": {"Crate": {}}, "legend": {"c": "Crate"}, "win": "no Crate", "levels": [{"map": ["c.c"]}]}
    _, report = playtest(folder, "", patterns=[{"find": "clicked Crate", "replace": ""}], **keys)
    assert (report["winnable"], sorted(report["levels"][0]["solution"].split())) == (True, ["click(0,0)", "click(2,0)"])


def test_a_menu_that_a_rule_opens_is_answered(folder):
    menus = {"tip": {"options": [{"text": "Thanks", "do": "add_score(1)"}]}}
    _, report = playtest(folder, EASY, menus=menus, rules=[{"on": "Crate.moved", "do": "open_menu('tip')"}])
    assert report["winnable"] is True


@pytest.mark.parametrize(("cell", "when"), [("Crate Goal", "after the moves right x2"), ("Crate", "as it starts")])
def test_a_pattern_that_never_settles_is_an_error_at_that_pattern(folder, cell, when):
    restless = {"late": True, "find": cell, "replace": f"moving {cell}"}
    result, _ = playtest(folder, EASY, patterns=[PUSH, restless])
    (problem,) = [each for each in result.diagnostics if each.severity == "error"]
    assert (problem.code, problem.path, problem.file) == ("E_PATTERN", "patterns[1]", "graph.json")
    assert "never settles" in problem.message and problem.message.endswith(when)


def test_an_own_component_must_extend_the_kits_base(tmp_path):
    files = {"graph.json": json.dumps(PLAIN), "pack.xsb": EASY, "components/glow.gd": "extends Component\n## Glows.\n"}
    (problem,) = validate(Files(write_files(tmp_path, files))).diagnostics
    assert (problem.code, problem.file, "kits/board/component.gd" in problem.hint) == (
        "E_SCRIPT",
        "components/glow.gd",
        True,
    )


def test_the_solver_wins_every_level_of_bedtime_ghost():
    game, problems = validate(Files(Path(__file__).parents[2] / "games/bedtime-ghost"))
    results = run_cases([case(game, at, budget=5000, polish=0) for at in range(len(game.levels))])
    assert (problems, [each["outcome"] for each in results]) == ([], ["won"] * 12)


def test_a_recording_proves_a_level_that_the_solver_cannot(folder):
    replay = {"format": 2, "segments": [{"level": "level2", "input": "right " * 8}]}
    write_files(folder, {"replays/long.json": json.dumps(replay)})
    result, report = playtest(folder, EASY + "; Long\n############\n#@$       .#\n############\n", search_budget=4)
    (folder / "replays/long.json").unlink()
    assert (report["winnable"], told(result), report["proof"]["recordings"]) == (True, [], [None, "replays/long.json"])
    assert [each["result"] for each in report["levels"]] == ["solved", "solved"]
