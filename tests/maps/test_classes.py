"""The defaults of Tiled's classes, which only the project file holds."""

import json

import pytest

from gamekiln.system.files import Files
from gamekiln.validation.validate import validate
from tests.maps.editors import imported, map_graph, placed, tmj, tmx
from tests.support.games import write_game


def project(*types, **more):
    return json.dumps({"folders": ["."], "propertyTypes": types, **more})


def a_class(name, **members):
    kinds = {int: "int", str: "string", bool: "bool"}
    listed = [
        {"name": key, "type": value[0], "propertyType": value[1], "value": value[2]}
        if isinstance(value, tuple)
        else {"name": key, "type": kinds[type(value)], "value": value}
        for key, value in members.items()
    ]
    return {"type": "class", "name": name, "members": listed}


def thing(column, kind, inside=""):
    return f'<object type="{kind}" x="{column * 16 + 8}" y="8"><properties>{inside}</properties></object>'


def warned(found):
    return [each for each in found if each.code == "W_NOT_IMPORTED"]


COIN = a_class("Coin", score=5, heal=2, kind="", note="")


def test_defaults_lie_under_what_is_set_and_the_file_is_traced(tmp_path):
    content = tmx(objects=thing(1, "Coin") + thing(2, "Coin", '<property name="score" type="int" value="9"/>'))
    graph = map_graph("maps/m.tmx") | {"mapping": {"project": "my.tiled-project"}}
    write_game(tmp_path, graph, {"maps/m.tmx": content, "my.tiled-project": project(COIN)})
    game, found = validate(files := Files(tmp_path))
    assert placed(game.levels[0]) == [("Coin", 1, 0, {"heal": 2, "score": 5}), ("Coin", 2, 0, {"heal": 2, "score": 9})]
    assert not warned(found)
    assert "file:my.tiled-project" in files.seen


MODE = {"type": "enum", "name": "Mode", "storageType": "int", "values": ["ping_pong", "loop"], "valuesAsFlags": False}
MOTION = a_class("Motion", speed=10, pause=1, mode=("int", "Mode", 0))
NESTED = project(MODE, MOTION, a_class("Lift", MovingPlatform=("class", "Motion", {"pause": 3, "speed": 20})))
SET_XML = (
    '<property name="MovingPlatform" type="class" propertytype="Motion"><properties><property name="speed" type="int" '
    'value="30"/><property name="mode" type="int" propertytype="Mode" value="1"/></properties></property>'
)
SET_JSON = {"name": "MovingPlatform", "type": "class", "propertytype": "Motion", "value": {"speed": 30, "mode": 1}}


@pytest.mark.parametrize(
    "content",
    [
        tmx(objects=thing(1, "Lift", SET_XML)),
        tmj(objects=[{"class": "Lift", "x": 24, "y": 8, "properties": [SET_JSON]}]),
    ],
    ids=["xml", "json"],
)
def test_nested_classes_and_enums(tmp_path, content):
    level, _ = imported(tmp_path, "m.tmx", content, {"a.tiled-project": NESTED}, project="a.tiled-project")
    assert placed(level) == [("Lift", 1, 0, {"mode": "loop", "pause": 3, "speed": 30})]


def test_a_missing_project_is_told_unless_the_graph_does_without(tmp_path):
    content = tmx(objects=thing(1, "Lift", '<property name="MovingPlatform" type="class" propertytype="Motion"/>'))
    (told,) = warned(imported(tmp_path, "m.tmx", content)[1])
    assert (told.line, told.message[:47]) == (11, "no project file was found for the type 'Motion'")
    assert not warned(imported(tmp_path, "m.tmx", content, project="none")[1])
    assert imported(tmp_path, "m.tmx", content, project="gone.tiled-project")[0] is None


def test_tiles_and_layers_have_their_classes_defaults(tmp_path):
    tileset = '<tileset firstgid="1" name="t"><tile id="1" type="Plank"/></tileset>'
    content = tmx(tileset=tileset).replace('name="Ground"', 'name="Ground" class="Rock"')
    files = {"a.tiled-project": project(a_class("Plank", thin=True), a_class("Rock", hard=True))}
    level, _ = imported(tmp_path, "m.tmx", content, files, values={"thin=true": "oneway"}, layers={"hard=*": "solid"})
    assert level.rows[1::2] == ("...==...", "######.#")


def test_a_project_that_was_only_found_breaks_nothing(tmp_path):
    graph = map_graph("m.tmx")
    graph["entities"]["Coin"]["components"]["Collectible"] = {"score": 3, "kind": "gem"}
    loop = a_class("Coin", score=5, heal=-1, bob_height=9, kind="gem", again=("class", "Coin", {}))
    write_game(tmp_path, graph, {"m.tmx": tmx(objects=thing(1, "Coin")), "a.tiled-project": project(loop)})
    game, found = validate(Files(tmp_path))
    assert placed(game.levels[0]) == [("Coin", 1, 0)]
    assert [each.message for each in warned(found)] == [
        f"the class default '{name}' of Coin is not imported" for name in ("score", "heal", "bob_height")
    ]
    assert '"project": "a.tiled-project"' in warned(found)[0].hint
    write_game(tmp_path, graph | {"mapping": {"project": "a.tiled-project"}})
    assert placed(validate(Files(tmp_path)).game.levels[0]) == [("Coin", 1, 0, {"bob_height": 9, "score": 5})]
    write_game(tmp_path, graph, {"a.tiled-project": "{"})
    game, found = validate(Files(tmp_path))
    assert game and "cannot be read" in warned(found)[0].message


def test_object_types_of_older_versions(tmp_path):
    member = '<property name="score" type="int" default="4"/>'
    old = f'<objecttypes><objecttype name="Coin">{member}</objecttype></objecttypes>'
    files = {"a.tiled-project": project(objectTypesFile="types.xml"), "types.xml": old}
    level, _ = imported(tmp_path, "m.tmx", tmx(objects=thing(1, "Coin")), files, project="a.tiled-project")
    assert placed(level) == [("Coin", 1, 0, {"score": 4})]
