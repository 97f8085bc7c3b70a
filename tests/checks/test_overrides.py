"""The game that a check's overrides make."""

import json
import shutil

import pytest

from gamekiln.graph.diagnostics import DiagnosticError
from gamekiln.graph.text import load_document
from gamekiln.playtest.checks import patch_in
from gamekiln.tasks.folder import GameFolder
from gamekiln.tasks.packs import game_pack
from gamekiln.tasks.variants import overridden
from gamekiln.tasks.work import Work
from tests.support.games import drawn_graph, write_game
from tests.support.packs import write_files
from tests.support.playtests import run_stage, sealed

OWN = {"settings": {"lives": 7, "gravity": 1500}}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    graph = drawn_graph()
    graph["rules"].append({"on": "Coin.collected", "do": "add_score(1)"})
    folder = write_game(tmp_path_factory.mktemp("variants") / "game", graph, {"overrides.json": json.dumps(OWN)})
    write_files(folder, {"levels/other.txt": "\n".join(graph["level"]["map"][1:])})
    run_stage(folder, "godot")
    return folder


def variant(folder, overrides):
    work, text = Work(GameFolder(folder), "check"), json.dumps({"input": "", "overrides": overrides}, indent=1)
    return overridden(work, patch_in(load_document(text.encode(), "checks/a.json"))), work


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.name != "stamps"}


def test_it_is_the_pack_that_a_build_with_those_overrides_makes_and_nothing_is_written(built, tmp_path):
    overrides = {
        "settings": {"gravity": 1200},
        "entities": {
            "Player": {"sprite": {"generate": {"kind": "hero", "color": "#2030e0"}}},
            "+Ghost": {"body": "area", "sprite": "auto"},
            "Coin": {"components": {"Collectible": {"score": 4}}},
        },
        "sounds": {"+boom": "explosion"},
        "level": {"map": "levels/other.txt"},
    }
    before = contents(built)
    made, _ = variant(built, overrides)
    assert contents(built) == before
    assert (made.game.settings.lives, made.game.settings.gravity) == (7, 1200)

    copy = shutil.copytree(built, tmp_path / "copy")
    (copy / "overrides.json").write_text(json.dumps(overrides | {"settings": {"lives": 7, "gravity": 1200}}))
    run_stage(copy, "godot")
    assert made.pack == game_pack(Work(GameFolder(copy), "web")) != game_pack(Work(GameFolder(built), "web"))


def test_equal_overrides_share_a_pack_and_its_key_until_a_source_changes(built, tmp_path):
    folder = shutil.copytree(built, tmp_path / "copy")
    (first, one), (second, two) = (variant(folder, {"settings": {"seed": 5}}) for _ in range(2))
    assert first.pack is second.pack
    assert one.inputs == two.inputs and {"file:graph.json", "file:overrides.json"} <= two.inputs.keys()
    (folder / "overrides.json").write_text(json.dumps({"settings": {"lives": 2}}))
    assert variant(folder, {"settings": {"seed": 5}})[0].game.settings.lives == 2


def test_a_game_that_cannot_be_won_is_built(built):
    rows = sealed(drawn_graph())["level"]["map"]
    assert variant(built, {"level": {"map": rows}})[0].game.levels[0].rows[1].count("#") == 2


def test_a_game_from_a_prompt(tmp_path):
    (tmp_path / "prompt.txt").write_text("a cat platformer with one level")
    run_stage(tmp_path, "godot")
    player = json.loads((tmp_path / "build/graph.json").read_bytes())["player"]
    made, _ = variant(tmp_path, {"entities": {player: {"components": {"PlatformerMovement": {"dash_speed": 777}}}}})
    assert made.game.entities[player].components["PlatformerMovement"]["dash_speed"] == 777


def movement(values):
    return {"entities": {"Player": {"components": {"PlatformerMovement": values}}}}


def test_what_is_doubtful_gets_a_warning_in_each_check_that_has_it(built):
    doubtful = movement({"dash_sped": None}) | {"+rules": [{"on": "Game.ready", "if": "vars.nope", "do": "win()"}]}
    for _ in range(2):
        told = [(each.code, each.file, each.line) for each in variant(built, doubtful)[1].diagnostics]
        assert told == [("W_NO_EFFECT", "checks/a.json", 8), ("W_UNSET_VAR", "checks/a.json", 16)]


@pytest.mark.parametrize(
    ("overrides", "line", "said"),
    [
        ({"entities": {"Playr": {"tags": ["a"]}}}, 5, "Player"),
        (movement({"dash_sped": 0}), 8, "dash_speed"),
        (movement({"dash_speed": "none"}), 8, "number"),
        ({"entities": {"Coin": {"components": {"Collectible": None}}}}, 3, "graph.json, line"),
        ({"entities": {"Coin": {"sprite": "gone.png"}}}, 6, "gone.png"),
    ],
)
def test_a_mistake_is_an_error_at_its_line_in_the_check(built, overrides, line, said):
    with pytest.raises(DiagnosticError) as raised:
        variant(built, overrides)
    (found,) = raised.value.diagnostics
    assert (found.severity, found.file, found.line) == ("error", "checks/a.json", line)
    assert said in found.message + found.hint
