"""Expectations, worked out by the real engine."""

import json

import pytest

from gamekiln.graph.text import load_document
from gamekiln.kits.registry import kit_of
from gamekiln.playtest.checking import run_check
from gamekiln.playtest.checks import read_check
from gamekiln.playtest.scripted import dismiss_engines
from gamekiln.system.files import Files
from tests.support.packs import build, godot
from tests.support.playtests import two_levels
from tests.support.puzzles import SOKOBAN

FRAGILE = """class_name Fragile
extends Component

func _tick(_delta: float) -> void:
	if GameState.vars.get("found", 0) == 7:
		var nothing: Variant = null
		nothing.explode()
"""


@pytest.fixture(scope="module")
def action(tmp_path_factory):
    graph = two_levels()
    graph["entities"]["Phase"] = {"body": "area", "vars": {"tick": 5}, "components": {"Fragile": {}}}
    graph["legend"]["f"] = "Phase"
    graph["levels"][0]["map"][0] = "f..........."
    do = ["add_var('found', 1)", "set_var('roll', randi(1, 1000000))", "set_var('door' + vars.found, true)"]
    graph["rules"].append({"on": "Coin.collected", "do": do})
    yield build(graph, tmp_path_factory.mktemp("action"), files={"components/fragile.gd": FRAGILE})
    dismiss_engines()


def checked(built, words, *expect, **more):
    text = json.dumps({"input": words, "expect": expect, **more}, indent=1)
    document, game = load_document(text.encode(), "checks/a.json"), built.game
    check = read_check(document, game, kit_of(game).format(), Files(built.folder))
    return run_check(check, game, built.pack.read_bytes(), godot())


def told(*arguments, **more):
    return [found.message for found in checked(*arguments, **more).diagnostics]


def test_all_that_a_user_may_want_to_say_can_be_said(action):
    at_first = ["tick == 0", "Player.column == 1", "count('Coin') == 1", "Player.Health.current == 3", "not vars.found"]
    later = ["level == 'one'", "phase == 'playing'", "items.coin == 1", "vars.door1", "100 < Player.x + 0 < 300"]
    at_last = ["phase == 'won'", "level == 'two'", "vars.found == 2", "tick < 300", "score > 0"]
    assert told(action, "right:300", {"at": 0, "that": at_first}, {"at": 50, "that": later}, *at_last) == []


def test_an_entity_may_be_named_as_one_of_the_new_words(action):
    assert told(action, "", "phase == 'playing'", "Phase.vars.tick == 5", "phase.column == 0", "tick == 0") == []


def test_a_failure_shows_each_operand_at_its_line(action):
    wrong = "items.coin == 3 or max(lives, 1) + count('Coin') > 9 and level == 'one'"
    result = checked(action, "right:50", "lives == 3", wrong, {"at": 2, "that": "time > 1"}, "Coin.x > 1")
    first, second, third = result.diagnostics
    values = "items.coin = 1, max(lives, 1) = 3, lives = 3, count('Coin') = 0, level = 'one'"
    assert (first.line, first.message) == (5, f"expected {wrong} at the end (tick 50), found {values}")
    assert (second.line, second.code) == (8, "E_CHECK")
    assert second.message.endswith("at tick 2, found time = 0.0333")
    assert third.message.endswith("found Coin.x = null") and "none of its kind" in third.hint
    assert (result.tick, result.replay.ticks) == (2, 50)


def test_what_holds_only_of_a_thing_that_is_gone_gets_a_warning(action):
    [found] = checked(action, "right:50", "Coin.x < 9", "count('Coin') == 0 or Coin.x < 9").diagnostics
    assert (found.severity, found.path) == ("warning", "expect[0]") and "Coin.x is null" in found.message


def test_a_point_beyond_the_end_fails_and_says_why(action):
    late = {"at": 400, "that": "lives"}
    assert told(action, "wait:9", late) == ["tick 400 is never reached: the input ends at tick 9"]
    [message] = told(action, "right:500", late)
    assert message.startswith("tick 400 is never reached: the game was won at tick ")


def test_looking_does_not_change_the_run(action):
    looks = [{"at": tick, "that": "distance(Player, Exit) + count('Coin') + Player.x"} for tick in range(50)]
    assert told(action, "right:50", "vars.roll < 0") == told(action, "right:50", *looks, "vars.roll < 0") != []


def test_a_level_is_begun_with_what_the_check_brings(action):
    start = {"score": 7, "lives": 1, "vars": {"found": 3}, "items": {"coin": 2}}
    expect = "level == 'two' and score == 7 and lives == 1 and vars.found == 3 and items.coin == 2"
    assert told(action, "wait", expect, level="two", start=start) == []


def test_a_worked_out_name_that_was_never_set_does_not_pass_in_silence(action):
    [found] = checked(action, "right:50", "not vars.dor1").diagnostics
    assert (found.severity, found.code, found.line) == ("warning", "W_UNSET_VAR", 4)


def test_a_script_error_fails_the_check_at_its_place_and_spares_the_next(action):
    [found] = checked(action, "wait", "lives == 3", start={"vars": {"found": 7}}).diagnostics
    assert (found.code, found.file, found.line) == ("E_RUNTIME", "components/fragile.gd", 7)
    assert told(action, "wait", "lives == 3") == []


def test_a_puzzle_is_checked_in_the_same_words(tmp_path):
    levels = [{"name": name, "map": ["#######", "#@$ . #", "#######"]} for name in ("a", "b")]
    puzzle = build(SOKOBAN | {"levels": levels}, tmp_path)
    pushed = {"at": 2, "that": ["Crate.column == 3", "vars.moves == 1", "distance(Player, Crate) > 0", "count(Goal)"]}
    assert told(puzzle, "right right", pushed, "level == 'b'") == []
    assert told(puzzle, "right right", "phase == 'won'", level="b", start={"vars": {"moves": 0}}) == []
    assert told(puzzle, "right undo", "Player.column == 2")[0].endswith("found Player.column = 1")
    dismiss_engines()
