"""What a check's file may hold, and what is said of one that is wrong."""

import json
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamekiln.graph.diagnostics import DiagnosticError
from gamekiln.graph.text import load_document, parse_json
from gamekiln.kits.registry import kit_of
from gamekiln.playtest.checks import check_schema, is_meant_as_check, read_check
from gamekiln.playtest.replay import Carried
from gamekiln.playtest.words import read_words
from gamekiln.system.files import Files
from gamekiln.validation.validate import validate_data
from tests.support.playtests import two_levels

TOP = Path(__file__).parents[2]


def game_with(*rules):
    graph = two_levels()
    graph["entities"]["Coin"]["vars"] = {"shine": 1}
    graph["rules"] += [{"on": "Coin.collected", "do": list(rules or ["add_var('found', 1)", "add_item('key', 1)"])}]
    return validate_data(graph, Files(TOP / "nowhere")).game


GAME = game_with()


def document(content):
    text = content if isinstance(content, str | bytes) else json.dumps(content, indent=1)
    return load_document(text.encode() if isinstance(text, str) else text, "checks/a.json")


def read(content, game=GAME):
    return read_check(document(content), game, kit_of(game).format(), Files(TOP / "nowhere"))


def errors(content):
    with pytest.raises(DiagnosticError) as raised:
        read(content)
    return raised.value.diagnostics


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_read_as_people_write_it(encoding):
    text = """// Mine
    {"Level": "TWO", "start": {"lives": 2, "vars": {"found": 1}, "items": {"key": 3}}, "_note": "x",
     input: ["right:3", "jump"],
     "expect": ["score == 1", {"at": 2, "that": ["lives", "tick"]},],}"""
    check = read(text.replace("\n", "\r\n").encode(encoding))
    assert (check.level.name, check.inputs) == ("two", read_words("right:3 jump"))
    assert check.start == Carried(lives=2, vars={"found": 1}, items={"key": 3})
    assert [(each.text, each.tick) for each in check.expectations] == [("score == 1", None), ("lives", 2), ("tick", 2)]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('{^"expcet": ["score"]}', "did you mean 'expect'?"),
        ('{"expect": ["score"], "level": ^"twoo"}', "did you mean 'two'?"),
        ('{"expect": ["score"], "input": "left:3 ^rihgt:3"}', "did you mean 'right'?"),
        ('{"expect": ["score"], "input": ["left", ^3]}', "expected text, found 3"),
        ('{"expect": ["lives and ^scor"]}', "did you mean 'score'?"),
        ('{"expect": ["^phaze"]}', "did you mean 'phase'?"),
        ('{"expect": ["^Playr.x > 1"]}', "did you mean 'Player'?"),
        ('{"expect": ["count(^\\"Coinz\\") == 0"]}', "did you mean 'Coin'?"),
        ('{"expect": ["Player.Health.^curent"]}', "did you mean 'current'?"),
        ('{"expect": ["0 == ^vars.fonud"]}', "did you mean 'found'?"),
        ('{"expect": ["^vars.shine"]}', "write Coin.vars.shine"),
        ('{"expect": ["not ^items.kye"]}', "did you mean 'key'?"),
        ('{"expect": ["not ^items.jump"]}', "nothing gives the item 'jump'"),
        ('{"expect": [^"level != \'twoo\'"]}', "did you mean 'two'?"),
        ('{"expect": [^"phase != \'lots\'"]}', "did you mean 'lost'?"),
        ('{"expect": [^"level != 2"]}', "level == 'two'"),
        ('{"expect": ["phase == ^won"]}', "phase == 'won'"),
        ('{"expect": [^"Coin"]}', "write count('Coin')"),
        ('{"expect": [^"lives and Coin != null"]}', "write count('Coin')"),
        ('{"expect": ["score ^= 1"]}', "compare with =="),
        ('{"expect": ["^randf() < 2"]}', "randf() has no place in a check"),
        ('{"expect": ["^self.x"]}', "there is no self"),
        ('{"expect": ["^"]}', "expected a value"),
        ('{"expect": [^true]}', "expected text, found true"),
        ('{^"expect": {"score": 3}}', "this is not an expectation"),
        ('{"expect": [{"at": ^-1, "that": "score"}]}', "a whole number from 0"),
        ('{"expect": [^{"that": "score"}]}', "'at' is missing"),
        ('{"expect": [^{"at": 1}]}', "'that' is missing"),
        ('{"expect": ["score", {"at": 1, ^"that": []}]}', "asserts nothing"),
        ('{"expect": ["score", {"at": 1, "that": ^null}]}', "'that' is missing"),
        ('{"expect": ["score"], "start": {"items": {^"kye": 1}}}', "did you mean 'key'?"),
        ('{"expect": ["score"], "start": {"items": {"key": ^0.5}}}', "a whole number"),
        ('{"expect": ["score"], "start": {"vars": {^"found": []}}}', "cannot start as"),
        ('{"expect": ["score"], "start": {"lives": ^0}}', "a whole number from 1"),
        ('{"expect": ["score"], ^"expect": ["lives"]}', "twice"),
        ('{^"expect": ["score"], "won_within": 9}', "make two checks"),
        ('{"expect": ["score"]^ "input": ""}', "comma"),
        ('^{"input": "right:30"}', "asserts nothing"),
        ('{"input": "right:30", ^"expect": []}', "asserts nothing"),
        ("^{}", "asserts nothing"),
        ("^[1, 2]", "not a check"),
        ('{"gamekiln": ^2, "unheard_of": 1}', "from a newer Gamekiln"),
    ],
)
def test_one_mistake_is_one_error_at_its_place(text, said):
    [found] = errors("\n" + text.replace("^", ""))
    assert (found.file, found.line, found.column) == ("checks/a.json", 2, text.index("^") + 1)
    assert said in f"{found.message} {found.hint}"


def test_all_mistakes_are_told_at_once():
    found = errors({"level": "three", "input": "fly", "expect": ["scor", "score", "vars.no"]})
    assert [each.path for each in found] == ["level", "input", "expect[0]", "expect[2]"]


def test_a_variable_whose_name_is_worked_out_is_left_to_the_run():
    [expectation] = read({"expect": ["vars.door3"]}, game_with("set_var('door' + score, 1)")).expectations
    assert [(doubt.name, doubt.is_sure) for doubt in expectation.doubts] == [("door3", False)]


def test_what_is_always_true_gets_a_warning():
    assert [each.code for each in read({"expect": ["1 < 2"]}).warnings] == ["W_NO_EFFECT"]


@pytest.mark.parametrize(
    ("content", "is_check"),
    [
        ({"input": "right", "expcet": []}, True),
        ({"expect": []}, True),
        ({"reachable": 1}, True),
        ('{"input": ', True),
        ([{"input": "right"}], False),
        ({"level": "one", "passed": True}, False),
        ({"input": "maps/one.txt", "widest": 40}, False),
        ({"name": "title", "expected": "Small"}, False),
        ({"input": [1, 2], "expect": {"score": 1}, "output": 3}, False),
        ({"expect": {"at": 0, "that": "score"}}, True),
        ({"inputs": "jump", "expects": ["score"]}, True),
        ({"input": ["right:30 jump"], "assert": ["score"]}, True),
        ({"level": "one", "win_within": 20}, True),
        ({"$schema": "../check.schema.json", "assert": ["score"]}, True),
    ],
)
def test_other_json_is_told_from_a_check(content, is_check):
    assert is_meant_as_check(document(content)) == is_check


_KEYS = st.sampled_from(["level", "start", "input", "expect", "at", "that", "vars", "items", "lives", "Expect", "bot"])
_VALUES = st.recursive(
    st.sampled_from([None, True, -1, 2, 0.5, 1e300, "", "score", "one", "right", "é\0"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(_KEYS, inner, max_size=3),
    max_leaves=6,
)


@settings(max_examples=150)
@given(st.dictionaries(_KEYS, _VALUES, max_size=3))
def test_any_json_asserts_something_or_is_refused_at_a_line(content):
    try:
        assert read(content).expectations
    except DiagnosticError as problem:
        assert all(found.line and found.hint for found in problem.diagnostics)


def test_the_schema_takes_every_check_that_ships_and_no_empty_one():
    validator = jsonschema.Draft202012Validator(json.loads(check_schema()))
    shipped = [*TOP.glob("examples/*/checks/*.json"), *TOP.glob("games/*/checks/*.json")]
    assert len(shipped) > 10
    for path in shipped:
        validator.validate(parse_json(path.read_bytes(), path.name))
    for wrong in ({"input": "right"}, {"expect": []}, {"expect": [{"at": 1}]}, {"expect": "score", "levle": "a"}):
        assert not validator.is_valid(wrong)
