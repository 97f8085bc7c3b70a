"""Tiles chosen by property or by shape."""

import json

import pytest

from gamekiln.system.files import Files
from gamekiln.validation.validate import validate
from tests.maps.editors import imported, ldtk, ldtk_layer, ldtk_level, map_graph, placed, tmj, tmx
from tests.support.games import write_game

X, Y, DIAGONAL = 2**31, 2**30, 2**29


def kinds(folder, row=1):
    game, found = validate(Files(folder), audited=False)
    assert game, found
    return [game.terrain[cell].name for cell in game.levels[0].rows[row]]


def with_row(gids, tiles, **more):
    """The second row holds these, over a floor of the hundredth tile."""
    cells = [0] * 8 + [*gids, *[0] * 8][:8] + [0] * 8 + [100] * 8
    tileset = f'<tileset firstgid="1" name="t" tilewidth="16" tileheight="16">{tiles}</tileset>'
    return tmx(f'<data encoding="csv">{",".join(map(str, cells))}</data>', tileset=tileset, **more)


def tile(number, **properties):
    types = {bool: "bool", int: "int", str: "string"}
    listed = (f'<property name="{k}" type="{types[type(v)]}" value="{str(v).lower()}"/>' for k, v in properties.items())
    return f'<tile id="{number}"><properties>{"".join(listed)}</properties></tile>'


def shaped(number, *objects):
    return f'<tile id="{number}"><objectgroup>{"".join(objects)}</objectgroup></tile>'


def polygon(points, tag="polygon", x=0, y=0):
    return f'<object x="{x}" y="{y}"><{tag} points="{points}"/></object>'


def test_tiles_by_property(tmp_path):
    tiles = (
        tile(0, collides=True) + tile(1, collides=False) + tile(2, depth=-1) + tile(3, depth=1) + tile(4, sort="A b")
    )
    values = {"Collides = false": "empty", "depth=-1": "oneway", "Ground:depth=*": "solid", "sort=a_B": "Coin"}
    values |= {"Ground:depth=-1.0": "ignore"}
    level, found = imported(
        tmp_path, "m.tmx", with_row([1, 2, 3, 4, 5], tiles), layers={"Ground": "solid"}, values=values
    )
    assert (level.rows[1], placed(level)) == ("#.##....", [("Coin", 4, 1)])
    assert not [each for each in found if each.code in ("W_NOT_IMPORTED", "W_NO_EFFECT")]
    del values["Ground:depth=*"], values["Ground:depth=-1.0"]
    level, _ = imported(tmp_path, "m.tmx", with_row([3, 4], tiles), layers={"Ground": "solid"}, values=values)
    assert level.rows[1] == "=#......"


def test_an_unused_property_says_how_to_choose_by_it_and_a_slip_is_told(tmp_path):
    content = with_row([1], tile(0, collides=False))
    _, found = imported(tmp_path, "m.tmx", content, layers={"Ground": "solid"}, values={"colides=false": "empty"})
    hints = {each.code: each.hint for each in found}
    assert hints["W_NO_EFFECT"] == "did you mean 'collides'?"
    assert '"collides=false": "empty"' in hints["W_NOT_IMPORTED"]


def test_objects_and_layers_by_property(tmp_path):
    coin = {"id": 2, "x": 40, "y": 8, "properties": [{"name": "type", "value": "gold"}]}
    layer = {"data": [0] * 24 + [9] * 8, "properties": [{"name": "wall", "type": "bool", "value": True}]}
    tables = {"layers": {"wall=true": "solid"}, "objects": {"type=gold": "Coin"}}
    level, found = imported(tmp_path, "m.tmj", tmj(layer, [coin]), **tables)
    assert (level.rows[3], placed(level)) == ("########", [("Coin", 2, 0)])
    assert "W_NOT_IMPORTED" not in {each.code for each in found}


SHAPES = {
    "solid": '<object x="1" y="0" width="14" height="16"/>',
    "oneway": '<object x="0" y="1" width="16" height="6"/>',
    "slope_up": polygon("0,0 15.6,-15.2 16,0.3", y=16),
    "slope_down": polygon("0,0 16,16", "polyline"),
    "slope_up_low": polygon("0,16 16,8 16,16"),
    "slope_up_high": polygon("0,8 16,0 16,8") + '<object x="0" y="8" width="16" height="8"/>',
}
TILES = "".join(shaped(at, each) for at, each in enumerate(SHAPES.values()))


def test_terrain_by_shape(tmp_path):
    marked = shaped(6, '<object type="one-way" width="16" height="16"/>')
    imported(tmp_path, "m.tmx", with_row(range(1, 9), TILES + marked), layers={"Ground": "shape"})
    assert kinds(tmp_path) == [*SHAPES, "oneway", "empty"]
    imported(tmp_path, "m.tmx", with_row([1, 2, 3, 8], TILES), values={"shape=oneway": "ignore", "shape=*": "solid"})
    assert kinds(tmp_path)[:4] == ["solid", "empty", "solid", "empty"]


@pytest.mark.parametrize("values", [{"t:*": "shape"}, {"3": "slope_up", "5": "slope_up_low", "6": "slope_up_high"}])
def test_flipped_slopes(tmp_path, values):
    gids = [3 + X, 3 + Y, 3 + X + Y, 3 + DIAGONAL, 3 + DIAGONAL + X, 5 + X, 6 + X, 5 + DIAGONAL]
    imported(tmp_path, "m.tmx", with_row(gids, TILES), values=values)
    down = ["slope_down", "slope_down_low", "slope_down_high"]
    assert kinds(tmp_path) == ["slope_down", "solid", "solid", "slope_up", *down, "solid"]


def test_a_polygon_gets_slopes_where_it_slants(tmp_path):
    hill = '<object name="hill" x="16" y="32"><polygon points="0,0 16,-16 32,-16 64,0"/></object>'
    imported(tmp_path, "m.tmx", with_row([], "", objects=hill), objects={"hill": "shape"})
    assert kinds(tmp_path)[:6] == ["empty", "slope_up", "solid", "slope_down_high", "slope_down_low", "empty"]


def test_ldtk_tiles_by_custom_data_and_flip(tmp_path):
    notes = ['{"collides": true}', "kind: ledge\nworth=2", "collides", "shape=slope_up"]
    tiles = [{"px": [16 * at, 0], "t": number, "f": int(at == 4)} for at, number in enumerate([1, 2, 4, 5, 5])]
    project = json.loads(ldtk(ldtk_level(layers=[ldtk_layer("Art", "Tiles", gridTiles=tiles, __tilesetDefUid=5)])))
    custom = [{"tileId": number, "data": text} for number, text in zip([1, 2, 4, 5], notes, strict=True)]
    project["defs"]["tilesets"][0]["customData"] = custom
    values = {"collides=true": "solid", "kind=ledge": "oneway", "shape=*": "shape"}
    imported(tmp_path, "m.ldtk", json.dumps(project), values=values)
    assert kinds(tmp_path, 0)[:5] == ["solid", "oneway", "solid", "slope_up", "slope_down"]


def test_a_games_own_slopes_and_conveyors_flip_too(tmp_path):
    terrain = {f"icy_{way}": {"extends": f"slope_{way}", "grip": 0.1} for way in ("up", "down")}
    terrain["mud_up"] = {"extends": "slope_up", "speed": 0.5}
    source = {"file": "m.tmx", "values": {"1": "icy_up", "2": "conveyor_left", "3": "mud_up", "100": "solid"}}
    write_game(tmp_path, map_graph(source, terrain=terrain), {"m.tmx": with_row([1 + X, 2 + X, 2 + Y, 3 + X], "")})
    assert kinds(tmp_path)[:4] == ["icy_down", "conveyor_right", "conveyor_left", "mud_up"]
    told = [each.message for each in validate(Files(tmp_path), audited=False).diagnostics if "flip" in each.message]
    assert told == ["the flip of a tile of mud_up is not imported"]
