"""Whatever comes in, a diagnostic comes out; and what we write, we read back."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamekiln.graph import edit, jsonc
from gamekiln.graph.manifest.script import read_script
from gamekiln.graph.render import render
from gamekiln.graph.text import parse_json
from gamekiln.graph.tidy import tidy
from gamekiln.kits.registry import all_codes
from gamekiln.system.files import Files
from gamekiln.validation.validate import validate
from tests.support.graphs import cellar, changed

WORDS = "auto none solid Gem Hero Health entity components at map level levels generate size +Gem +rules . a\0b ../x"
words = st.sampled_from(WORDS.split()) | st.text(max_size=4)
scalars = st.none() | st.booleans() | st.integers(-2, 70) | st.sampled_from([0.5, 1e300, 10**30]) | words
values = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3), max_leaves=6
)

RICH = changed("entities/Gem/sprite", {"generate": {"kind": "gem", "size": 2, "features": []}})
RICH = changed("level/placements", [{"at": [3, 4], "entity": "Gem", "components": {"Collectible": {"score": 1}}}], RICH)
RICH = changed("settings", {"music": "none", "viewport": [640, 360], "tiles": {"solid": {"top": "#fff"}}}, RICH)
RICH |= {"sounds": {"zap": {"preset": "coin"}}, "credits": ["a"], "legend": {"%": {"entity": "Gem"}}}
RICH |= {"hud": ["default", {"bar": "score", "max": 9, "icon": "Gem", "offset": [1, 1]}, {"value": 1, "size": 2}]}
RICH |= {"menus": {"shop": {"currency": "score", "options": [{"text": {"value": "1"}, "price": 1, "do": "win()"}]}}}
RICH = changed("level/camera", {"mode": "rooms", "room": [4, 4]}, RICH | {"words": {"level": "{number}"}})


def paths(value, path=()):
    children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return [path, *(each for key, child in children for each in paths(child, (*path, key)))]


def mangled(text, pieces):
    edits = st.lists(st.tuples(st.integers(0, len(text)), st.integers(0, 6), pieces), min_size=1, max_size=3)

    def apply(changes):
        result = text
        for at, length, piece in changes:
            result = result[:at] + piece + result[at + length :]
        return result

    return edits.map(apply)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz")


def assert_answered(folder, text, patch=b"{}"):
    game, diagnostics = validate(Files(folder), graph_text=text, patch_texts={"overrides.json": patch})
    assert (game is None) == any(each.severity == "error" for each in diagnostics)
    for each in diagnostics:
        assert each.code in all_codes() and each.line and each.column and each.hint
        assert each.code in render(each)
    assert game is None or json.loads(game.canonical_json())


@settings(max_examples=200)
@given(
    mangled(tidy(RICH).encode(), st.binary(max_size=2) | st.sampled_from([b'"', b"\\", b"{", b"]", b",", b"/*", b"'"]))
)
def test_damaged_bytes(folder, text):
    assert_answered(folder, text)


@settings(max_examples=300)
@given(st.sampled_from(paths(RICH)), values)
def test_any_value_anywhere(folder, path, value):
    assert_answered(folder, edit.set_value(tidy(RICH).encode(), path, value))


@settings(max_examples=100)
@given(st.sampled_from(paths(RICH)), values)
def test_any_patch(folder, path, value):
    for step in reversed(path):
        value = {str(step): value}
    assert_answered(folder, tidy(RICH).encode(), tidy(value).encode())


TOKENS = "( ) ( ) . . , ' 1 1e9 'a' 'Gem' - / < == not and self event by vars Gem Hero Health current heal count min"
ACTIONS = ["", "message(", "set_param(", "destroy(", "spawn(", "start_timer(", "Hero.heal("]


@settings(max_examples=200)
@given(st.sampled_from(ACTIONS), st.lists(st.sampled_from(TOKENS.split()) | words, max_size=7).map(" ".join))
def test_any_rule(folder, action, text):
    rules = [{"on": "Gem.collected", "if": text, "do": f"{action}{text})"}, {"on": text, "do": "win()"}]
    assert_answered(folder, tidy(cellar(rules=rules)).encode())


SCRIPT = """extends Component
## @body area
const A = 2
@export_range(0, 5) var a: float = A * 2
@export_enum("x") var b := "x"
@export var c := Color(1, 0, 0)
@export var d: PackedVector2Array = [Vector2(1, 2)]
signal s(a: int)
func f(a, b := 1) -> void: pass
"""


@settings(max_examples=300)
@given(mangled(SCRIPT, st.sampled_from([*"()[]\"'#:=,@\\\n\t-A", '"""', "1e999", "/0", "## @"]) | st.text(max_size=2)))
def test_any_script(source):
    script = read_script(source, "components/x.gd", False)
    assert all(1 <= each.line <= source.count("\n") + 1 for each in script.problems)


@given(values, st.booleans())
def test_both_readers_read_back_what_tidy_writes(value, compact):
    text = tidy(value, compact=compact)
    assert json.loads(text) == value
    assert jsonc.parse(text)[0].value == parse_json(text.encode(), "f") == value


@given(
    st.sampled_from(paths(RICH)[1:]),
    st.sampled_from([tidy(RICH), json.dumps(RICH), json.dumps(RICH, indent=1)]),
    st.booleans(),
)
def test_removing_any_value_leaves_the_rest(path, text, commented):
    expected = holder = json.loads(text)
    for step in path[:-1]:
        holder = holder[step]
    del holder[path[-1]]
    data = (text.replace("\n", " // c\n") if commented else text).encode()
    assert parse_json(edit.remove_value(data, path), "f") == expected
