"""A graph that is spread over files: `include`, and levels in files of their own."""

import json

import jsonschema
import pytest

from gamekiln.graph import limits
from gamekiln.graph.diagnostics import error
from gamekiln.system.files import Files
from gamekiln.validation.validate import locate, schema_bytes
from tests.support.graphs import cellar, changed, check, pointed_at

WHOLE = cellar()


def split(**changes) -> tuple[dict, dict]:
    """The cellar in five files."""
    entities = dict(WHOLE["entities"])
    graph = {
        "include": ["parts/cast.json", "parts/rules.json"],
        "name": WHOLE["name"],
        "entities": {"Stairs": entities.pop("Stairs")},
        "level": "levels/cellar.json",
        "rules": WHOLE["rules"][1:],
    }
    others = {
        "parts/cast.json": {"include": "base.json", "gamekiln": 1, "entities": entities},
        "parts/base.json": {"genre": "platformer", "Settings": WHOLE["settings"], "_comment": "shared"},
        "parts/rules.json": {"include": ["base.json"], "rules": WHOLE["rules"][:1], "_comment": "the hatch"},
        "levels/cellar.json": {"$schema": "../level.schema.json", **WHOLE["level"]},
    }
    return graph | changes, json.loads(json.dumps(others))


def only(folder, graph, others):
    (found,) = check(folder, graph, others).diagnostics
    return found


def test_a_split_graph_is_the_same_game_byte_for_byte(tmp_path):
    game, found = check(tmp_path / "split", *split())
    assert found == []
    assert game.canonical_json() == check(tmp_path / "whole", WHOLE).game.canonical_json()


def test_lists_are_joined_with_the_included_first_and_tables_merge_by_name(tmp_path):
    graph, others = split(level=None, levels=[WHOLE["level"] | {"name": "last"}], credits=["me"])
    graph |= {"settings": {"seed": 5}, "mapping": {"objects": {"a": "Gem"}}, "legend": {"g": "Gem"}}
    others["parts/base.json"] |= {"levels": ["../levels/cellar.json"], "credits": ["you"], "legend": {"G": "Hatch"}}
    others["parts/rules.json"] |= {"mapping": {"objects": {"b": "Gem"}}}
    game, found = check(tmp_path, graph, others)
    assert found == []
    assert ([each.name for each in game.levels], game.credits) == (["level1", "last"], ("you", "me"))
    assert (game.settings.lives, game.settings.seed) == (4, 5)


@pytest.mark.parametrize(
    ("twice", "path", "other"),
    [
        ({"entities": {"gem": {}, "Stairs": WHOLE["entities"]["Stairs"]}}, "entities.Gem", "parts/cast.json, line 12"),
        ({"settings": {"Lives": 4}}, "Settings.lives", "parts/base.json, line 3"),
        ({"genre": "platformer"}, "genre", "parts/base.json, line 2"),
    ],
)
def test_what_two_files_give_is_an_error_that_names_both(tmp_path, twice, path, other):
    found = only(tmp_path, *split(**twice))
    assert (found.code, found.file) == ("E_DUPLICATE_KEY", "graph.json")
    assert found.message.lower() == f"'{path}' is given twice; the other is in {other}".lower()
    assert pointed_at(tmp_path, found).lower().startswith(f'"{path.lower().rpartition(".")[2]}"')


def test_two_levels_of_one_name_are_told_with_both_files(tmp_path):
    graph, others = split(level=None, levels=["a.json", "b.json"])
    found = only(tmp_path, graph, others | dict.fromkeys(["a.json", "b.json"], {"name": "pit"} | WHOLE["level"]))
    assert (found.file, found.message) == ("b.json", "there is already a level 'pit', in a.json, line 2")


@pytest.mark.parametrize(
    ("file", "path", "value", "code", "text"),
    [
        ("parts/cast.json", "entities/Gem/components/Collectible/score", "many", "E_PARAM_TYPE", '"many"'),
        ("parts/base.json", "Settings/lives", 0, "E_SCHEMA", "0"),
        ("parts/rules.json", "rules/0/do/0", "Hatch.opn()", "E_RULE_DO", "opn()"),
        ("graph.json", "rules/0/do", "wim()", "E_RULE_DO", "wim()"),
        ("levels/cellar.json", "map/2", "...?......", "E_MAP", "?......"),
        ("levels/cellar.json", "legend/*", "Gemm", "E_LEGEND", '"Gemm"'),
        ("parts/rules.json", "include/0", "../graph.json", "E_INCLUDE", '"../graph.json"'),
        ("parts/rules.json", "include/0", "bass.json", "E_FILE", '"bass.json"'),
        ("parts/rules.json", "include/0", 7, "E_SCHEMA", "7"),
        ("parts/rules.json", "include/0", "/etc/cast.json", "E_FILE", '"/etc'),
        ("parts/rules.json", "include/0", "../build/graph.json", "E_FILE", '"../build'),
        ("parts/rules.json", "include/0", "../levels", "E_FILE", '"../levels"'),
        ("parts/cast.json", "gamekiln", 99, "E_VERSION", "99"),
        ("levels/cellar.json", "gamekiln", 99, "E_VERSION", "99"),
        ("graph.json", "level", "levels/celar.json", "E_FILE", '"levels/celar'),
        ("graph.json", "level", "levels/cellar.txt", "E_SCHEMA", '"levels/cellar.txt'),
    ],
)
def test_a_mistake_is_told_once_in_the_file_that_has_it(tmp_path, file, path, value, code, text):
    graph, others = split()
    files = others | {"graph.json": graph}
    found = only(tmp_path, graph, files | {file: changed(path, value, files[file])})
    assert (found.code, found.file) == (code, file)
    assert pointed_at(tmp_path, found).startswith(text)


@pytest.mark.parametrize(
    ("file", "content", "hint"),
    [
        ("parts/cast.json", WHOLE["entities"], 'inside "entities"'),
        ("parts/cast.json", {"entites": WHOLE["entities"]}, "did you mean 'entities'?"),
        ("parts/cast.json", WHOLE["level"], 'under "levels"'),
        ("parts/cast.json", '{"entities": {', "add the missing }"),
        ("parts/rules.json", WHOLE["rules"], '{"rules": [...]}'),
        ("parts/base.json", '{genre: "platformer", settings: {lives: four}}', "double quotes"),
        ("levels/cellar.json", {"level": WHOLE["level"]}, "take its keys out"),
        ("levels/cellar.json", {"tilewidth": 16, "layers": []}, '{"map": "levels/cellar.json"}'),
    ],
)
def test_a_file_of_the_wrong_shape_gets_one_hint(tmp_path, file, content, hint):
    graph, others = split()
    assert hint in only(tmp_path, graph, others | {file: content}).hint


def test_a_misspelled_include_is_the_only_error(tmp_path):
    graph, others = split()
    graph["includes"] = graph.pop("include")
    assert only(tmp_path, graph, others).hint == "did you mean 'include'?"


def test_a_path_starts_at_the_file_that_it_is_in_and_the_other_guess_gets_the_right_one(tmp_path):
    graph, others = split()
    others["maps/cellar.txt"] = "\n".join(WHOLE["level"]["map"]).replace("*", "?")
    others["levels/cellar.json"]["map"] = "maps/cellar.txt"
    assert only(tmp_path, graph, others).hint.endswith("start at its own folder: write '../maps/cellar.txt'")
    others["levels/cellar.json"]["map"] = "../maps/cellar.txt"
    found = only(tmp_path, graph, others)
    assert (found.code, found.file, found.line, found.column) == ("E_MAP", "maps/cellar.txt", 5, 4)
    others["overrides.json"] = {"level": {"map": "maps/fixed.txt"}}
    assert check(tmp_path, graph, others | {"maps/fixed.txt": "\n".join(WHOLE["level"]["map"])}).diagnostics == []


def test_later_stages_paths_lead_to_the_right_file(tmp_path):
    check(tmp_path, *split())
    paths = ["rules[0].do[0]", "rules[1].on", "entities.Hero.components.Health.max_health", "level.map[4][3]"]
    found = locate(Files(tmp_path), "graph.json", [error("E_RUNTIME", path, "") for path in paths])
    assert [(each.file, pointed_at(tmp_path, each)[:4]) for each in found] == [
        ("parts/rules.json", '"Hat'),
        ("graph.json", '"Sta'),
        ("parts/cast.json", "5}"),
        ("levels/cellar.json", "*..H"),
    ]


def test_patches_reach_into_other_files_and_notice_an_edit_there(tmp_path):
    graph, others = split(level=None, levels=["levels/cellar.json"])
    patch = {"settings": {"lives": 9}, "levels": {"level1": {"title": "Down"}}, "+levels": ["levels/cellar.json"]}
    others["overrides.json"] = patch | {"was": {"settings.lives": 4}}
    game, found = check(tmp_path, graph, others)
    assert (found, game.settings.lives, [each.title for each in game.levels]) == ([], 9, ["Down", ""])
    others["parts/base.json"]["Settings"]["lives"] = 5
    assert only(tmp_path, graph, others).code == "W_HIDDEN_EDIT"
    assert only(tmp_path, graph, others | {"overrides.json": {"+include": ["x.json"]}}).code == "E_INCLUDE"


def test_includes_have_limits(tmp_path, monkeypatch):
    chain = {f"{at}.json": {"include": [f"{at + 1}.json"]} for at in range(limits.INCLUDES + 5)}
    found = only(tmp_path, cellar(include=["0.json"]), chain)
    assert (found.code, found.file) == ("E_LIMIT", f"{limits.INCLUDES - 1}.json")
    monkeypatch.setattr(limits, "WHOLE_GRAPH_BYTES", 500)
    assert only(tmp_path, *split()).code == "E_LIMIT"


def test_the_new_words_are_still_free_as_names(tmp_path):
    graph = cellar(legend={"i": "include", "e": "extends"}, sounds={"include": "coin"})
    graph["entities"] |= {"include": {"body": "area"}, "extends": {"body": "area"}}
    graph = changed("level/name", "include", changed("level/map/3", ".i.e......", graph))
    game, found = check(tmp_path, graph, {"overrides.json": {"entities": {"include": {"team": "enemy"}}}})
    assert (found, game.entities["include"].team) == ([], "enemy")


def test_each_kind_of_file_has_a_schema(tmp_path):
    graph, others = split()
    others["parts/base.json"] = {"settings": {"lives": 4}}
    others["parts/rules.json"].pop("_comment")
    heir = {"extends": "Hero", "shape": None, "components": {"Health": {"max_health": None}, "PlayerInput": None}}
    others["parts/cast.json"]["entities"]["Ghost"] = heir

    def faults(part, content):
        validator = jsonschema.Draft202012Validator(json.loads(schema_bytes(part=part)))
        return len(list(validator.iter_errors(content)))

    assert faults("graph", graph) == faults("level", others.pop("levels/cellar.json")) == 0
    assert [faults("include", each) for each in others.values()] == [0, 0, 0]
    assert faults("graph", others["parts/base.json"]) > 0
    assert faults("level", {"map": ["#"], "titel": ""}) == 1
    assert faults("include", {"entities": {"Ghost": heir | {"components": {"Health": {"max_health": "x"}}}}}) == 1
    assert faults("include", {"entities": {"Ghost": {"shape": None}}}) == 1
