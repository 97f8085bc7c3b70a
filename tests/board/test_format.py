"""Mistakes in a puzzle's graph: one diagnostic each, at the word, with a fix."""

import json
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamekiln.kits.board.phrases import KEYWORDS
from gamekiln.system.files import Files
from gamekiln.validation.validate import schema_bytes, validate_data
from tests.support.graphs import changed, check, pointed_at
from tests.support.puzzles import PUSH, SOKOBAN

GRAPH = SOKOBAN | {"groups": {"Thing": ["Player", "Crate"], "Any": ["Thing", "Goal"]}, "level": {"map": ["@$ ."]}}


def pattern(find, replace=None, **others):
    return "patterns/1", {"find": find, **({} if replace is None else {"replace": replace}), **others}


MISTAKES = [
    (pattern("moving Playr | Crate", "Player | "), "E_PATTERN", "Playr", "did you mean 'Player'?"),
    (pattern("movng Player", "Player"), "E_PATTERN", "movng", "did you mean 'moving'?"),
    (pattern("Player | > Crate", "Player | "), "E_PATTERN", "> Crate", 'write "moving"'),
    (pattern("[Player]", ""), "E_PATTERN", "[Player", "| between cells"),
    (pattern("Player -> Crate"), "E_PATTERN", "->", "under `replace`"),
    (pattern("Player moving", ""), "E_PATTERN", "moving", "come before a name"),
    (pattern("up Player", ""), "E_PATTERN", "up Player", '"moving up"'),
    (pattern("no moving Crate", ""), "E_PATTERN", "moving Crate", "still Crate"),
    (pattern("Player | Crate", "Player"), "E_PATTERN", 'Player"', "the same number"),
    (pattern(["Player", "Crate"], "Player"), "E_PATTERN", 'Player"', "the same number"),
    (pattern(["Goal", "Player Crate"], ["", ""]), "E_PATTERN", "Crate", "different layers"),
    (pattern("Crate no Thing", ""), "E_PATTERN", "no Thing", "different layers"),
    (pattern("Player", "Player Crate"), "E_PATTERN", "Crate", "another `layer`"),
    (pattern("Goal", "Thing"), "E_PATTERN", "Thing", "name one of them"),
    (pattern("same Thing", ""), "E_PATTERN", "same", "Gem | same Gem"),
    (pattern("Player | solid", "Player | "), "E_PATTERN", "solid", "use an entity"),
    (pattern("Player | ", "Player | solid"), "E_PATTERN", "solid", "use an entity"),
    (pattern("Player | ...", cancel=True), "E_PATTERN", "...", "A | ... | B"),
    (pattern("Player | ... | Crate", "Player | Goal | Crate"), "E_PATTERN", "Goal", "... alone"),
    (pattern("moved Crate", ""), "E_PATTERN", "moved", '"late": true'),
    (pattern("Crate", "moved Crate", late=True), "E_PATTERN", "moved", "write moving"),
    (pattern("Crate", "moving sideways Crate"), "E_PATTERN", "moving sideways", "one way"),
    (pattern(" | ".join(["Any"] * 9), cancel=True), "E_PATTERN", "Any", "share a layer"),
    (pattern("Crate", sound="blop"), "E_REFERENCE", '"blop', "did you mean 'blip'?"),
    (pattern("Crate", "", direction="horizontl"), "E_SCHEMA", '"horizontl', "did you mean 'horizontal'?"),
    (pattern("Crate", "", late="yes"), "E_SCHEMA", '"yes', "true or false"),
    (pattern("Crate", "Crate"), "W_NO_EFFECT", "{", "differs from `find`"),
    (pattern("moving Crate", "", late=True), "W_NO_EFFECT", '"moving', "write `moved`"),
    (("patterns/1", {"fnd": "Crate", "replace": ""}), "E_SCHEMA", '"fnd', "did you mean 'find'?"),
    (("patterns/1", {"replace": ""}), "E_SCHEMA", "{", '"find":'),
    (("patterns/1", "[ > Player ] -> [ ]"), "E_SCHEMA", '"[', '"find":'),
    (("patterns/1", {"repeat": [{"repeat": []}]}), "E_PATTERN", '{"repeat": []', "list its patterns"),
    (("patterns/1", {"repeat": [PUSH | {"late": True}]}), "E_PATTERN", "true", "beside `repeat`"),
    (("win", "every Gaol has a Crate"), "E_PATTERN", "Gaol", "did you mean 'Goal'?"),
    (("win", ["no Crate", "Player on Goal"]), "E_PATTERN", "Player on", "some X on Y"),
    (("win", "some Player on Crate"), "E_PATTERN", "some", '"layer": "floor"'),
    (("win", "no Crate and no Goal"), "E_PATTERN", "and no", "write a list"),
    (("win", "count('Crate') == 0"), "E_PATTERN", "count", "event rule"),
    (pattern("Crate", "", **{"if": "no items.key"}), "E_PATTERN", "items", "event rule"),
    (pattern("acting Crate", ""), "E_PATTERN", "acting", "acting Player | Crate"),
    (("rules", [PUSH]), "E_SCHEMA", "{", 'move it to "patterns"'),
    (("win", "every Goal"), "E_PATTERN", '"', "every X has Y"),
    (("win", None), "W_UNWINNABLE", "null", "add a condition"),
    (("entities/Goal/layer", "flor"), "E_SCHEMA", '"flor', "did you mean 'floor'?"),
    (("entities/Player/player", False), "E_PLAYER", '"entities', '"player": true'),
    (("entities/still", {}), "E_NAME", '"still', "'Still'"),
    (("groups/Thing/1", "Crat"), "E_REFERENCE", '"Crat"', "did you mean 'Crate'?"),
    (("groups/goal", ["Crate"]), "E_NAME", '"goal', "no entity"),
    (("groups/Lot", "Crate"), "E_SCHEMA", '"Crate', "list names"),
    (("legend/x", ["Goal", "Crat"]), "E_LEGEND", '"Crat"', "did you mean 'Crate'?"),
    (("legend/x", ["Player", "Crate"]), "E_LEGEND", '"x"', "another `layer`"),
    (("legend/x", ["solid", "Crate"]), "E_LEGEND", '"x"', 'remove "solid"'),
    (("level/map", ["$ ."]), "E_PLAYER", '"map"', "put that on the map"),
    (("level/map", ["@" + " " * 100]), "E_LIMIT", '"map"', "100 cells a side"),
    (("level/map", "pack.xsb"), "E_SCHEMA", '"map"', "write `pack`"),
    (("level", {"title": "A"}), "E_SCHEMA", '"level"', "a `pack`"),
    (("level", {"pack": "gone.xsb"}), "E_ASSET", '"gone', "paths start"),
]


@pytest.mark.parametrize(("change", "code", "at", "hint"), MISTAKES)
def test_a_mistake(tmp_path, change, code, at, hint):
    (problem,) = check(tmp_path, changed(*change, GRAPH)).diagnostics
    assert (problem.code, hint in problem.hint) == (code, True), problem
    assert pointed_at(tmp_path, problem).startswith(at)


@pytest.mark.parametrize(
    "change",
    [
        ("patterns/0", {"FIND": "Moving  player|crate", "replace": ["moving forward PLAYER | moving Crate"]}),
        ("win", ["All goals have crates."]),
        ("win", "each Goal is on a Crate"),
        ("entities/Player", {"player": True, "layer": "body"}),
    ],
)
def test_other_spellings_give_the_same_game(tmp_path, change):
    assert check(tmp_path, changed(*change, GRAPH)) == check(tmp_path, GRAPH) != (None, [])


def test_names_get_drawings_that_fill_a_cell(tmp_path):
    wishes = {"Goal": "auto", "ThinIce": {"generate": {"color": "#ffffff"}}, "Door": {"generate": {"kind": "exit"}}}
    entities = GRAPH["entities"] | {name: {"layer": "floor", "sprite": wish} for name, wish in wishes.items()}
    game = check(tmp_path, GRAPH | {"entities": entities}).game
    assert [game.entities[name].sprite.kind for name in wishes] == ["target", "slab", "exit"]


def test_the_schema_fits_puzzles(tmp_path):
    graph = GRAPH | {"patterns": [PUSH, {"repeat": [PUSH]}]}
    schema = jsonschema.Draft202012Validator(
        json.loads(schema_bytes(Files(tmp_path), graph_text=json.dumps(graph).encode()))
    )
    assert schema.is_valid(graph)
    assert schema.is_valid(SOKOBAN | {"levels": ["a.xsb", {"pack": "b.txt", "only": [1, 2]}]})
    assert not schema.is_valid(changed("patterns/0/direction", "north", graph))


PHRASES = st.lists(
    st.sampled_from([*KEYWORDS, *["Player", "Thing", "Any", "Goal", "solid", "|", "|"] * 4, "..."]), max_size=7
)


@settings(max_examples=150, deadline=None)
@given(PHRASES, PHRASES, st.booleans())
def test_any_words_give_a_game_or_an_error(tmp_path_factory, find, replace, late):
    graph = changed(*pattern(" ".join(find), " ".join(replace), late=late), GRAPH)
    game, problems = validate_data(graph, Files(tmp_path_factory.getbasetemp()))
    assert (game is None) == any(each.severity == "error" for each in problems)


def test_a_tiled_map_is_a_level_and_tags_and_heirs_work_in_patterns(tmp_path):
    def thing(name, column, **more):
        return {"type": name, "x": column * 32, "y": 0, "width": 32, "height": 32, **more}

    clip = {"properties": [{"name": "clip", "type": "string", "value": "hurt"}]}
    objects = [thing("Player", 0), thing("Barrel", 1, **clip), thing("Goal", 2)]
    tiled = {"width": 3, "height": 1, "tilewidth": 32, "tileheight": 32, "tilesets": [], "orientation": "orthogonal"}
    tiled["layers"] = [{"type": "objectgroup", "name": "things", "objects": objects}]
    entities = SOKOBAN["entities"] | {"Base": {"tags": ["Load"]}, "Barrel": {"extends": "Base"}}
    graph = SOKOBAN | {"entities": entities, "win": "every Goal has a Load", "level": {"map": "one.tmj"}}
    game, problems = check(tmp_path, graph, {"one.tmj": tiled})
    assert [each.code for each in problems] == ["W_NO_EFFECT"]
    assert [(each.entity, each.column) for each in game.levels[0].placements] == [
        ("Goal", 2),
        ("Player", 0),
        ("Barrel", 1),
    ]
    assert game.own["puzzle"]["win"][0]["on"] == ["Barrel"]


def test_the_manuals_first_example_is_a_game(tmp_path):
    page = (Path(__file__).parents[2] / "docs/puzzles.md").read_text(encoding="utf-8")
    game, problems = check(tmp_path, page.split("```json")[1].split("```")[0])
    assert (game.genre, problems) == ("puzzle", [])


def test_an_heir_of_the_player_is_a_player_and_a_base_reaches_its_heirs_only_as_a_tag(tmp_path):
    def checked(base):
        more = {"Twin": {"extends": "Player"}, "Gem": base, "Ruby": {"extends": "Gem"}}
        keys = {"win": "no Gem", "groups": {"Loot": ["Gem"]}}
        keys |= {"level": {"map": ["@$.tr"], "legend": {"t": "Twin", "r": "Ruby"}}}
        return check(tmp_path, GRAPH | keys | {"entities": GRAPH["entities"] | more})

    (problem,) = checked({}).diagnostics
    assert (problem.code, problem.hint) == ("W_NO_EFFECT", 'name Ruby, or give Gem "tags": ["Gem"]')
    game, problems = checked({"tags": ["Gem"]})
    puzzle = game.own["puzzle"]
    assert (problems, puzzle["players"], puzzle["win"][0]["objects"]) == ([], ["Player", "Twin"], ["Ruby"])
