"""`"look": "map"` in a game: what covers the player, what entities wear, what play changes, and what is built again."""

import json

import numpy as np
import pytest

from gamekiln.assets.art.scenery.picture import draw_level
from gamekiln.assets.maps.art import baking
from gamekiln.design.tweaks.tweak import tweak
from gamekiln.playtest.scripted import dismiss_engines
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files
from gamekiln.tasks.slices import cut
from gamekiln.validation.validate import validate
from tests.maps.editors import ldtk, ldtk_entity, ldtk_layer, ldtk_level
from tests.maps.painted import (
    BEHIND,
    COLUMNS,
    FLIP_X,
    ROWS,
    bare_graph,
    by_sketch,
    gallery,
    layer,
    noise,
    only,
    png,
    start,
    strip,
    take,
    tileset,
    tmx,
)
from tests.support.games import ran, write_game

GREEN, GREY, RED, BLUE = COLORS = (20, 160, 60), (120, 120, 120), (220, 30, 30), (30, 60, 220)
SET = tileset(1, "set.png")
FLOOR = layer("Floor", np.ones((ROWS, COLUMNS), int))
COIN = {"body": "area", "components": {"Collectible": {"bob_height": 0}}}


@pytest.fixture(autouse=True)
def no_engine_is_left():
    yield
    dismiss_engines()


def checked(folder, text, files=None, graph=None, name="m.tmx", **keys):
    graph = bare_graph({"one": {"file": name, **keys}}) | (graph or {})
    write_game(folder, graph, {name: text, "set.png": strip(*COLORS), **(files or {})})
    game, found = validate(Files(folder))
    return game, [each for each in found if each.path.startswith("levels") or each.severity == "error"]


def one_tile(name, attributes=""):
    return layer(name, only({(5, 5): 2}), attributes)


def at(picture, column, row):
    return tuple(picture[row * 16 + 8, column * 16 + 8])


@pytest.mark.parametrize(
    ("order", "keys", "expected"),
    [
        ("Floor Start Roof Sky", {}, "Roof Sky"),
        ("Floor Walls treesOver Sky Start", {}, "treesOver Sky"),
        ("Floor Overworld Clover Start", {}, ""),
        ("Start Floor Walls", {}, ""),
        ("Start Floor FG", {}, "FG"),
        ("Floor Start Roof Sky", {"front": "sky"}, "Sky"),
        ("Floor Start Over", {"front": "none"}, ""),
    ],
)
def test_which_layers_cover_the_player(tmp_path, order, keys, expected):
    parts = [start() if name == "Start" else one_tile(name) for name in order.split()]
    game, found = checked(tmp_path, tmx(SET, *parts), **keys)
    assert found == []
    assert [each.name for each in game.levels[0].art.layers if each.in_front] == expected.split()


def test_ignore_leaves_the_art_and_hide_leaves_the_terrain(tmp_path):
    text = tmx(SET, FLOOR, one_tile("Marks"), layer("Off", only({(6, 5): 2}), 'visible="0"'), start())
    game, found = checked(tmp_path, text, layers={"Floor": "ignore", "Marks": "solid", "Off": "solid"}, hide=["marks"])
    assert found == []
    assert [each.name for each in game.levels[0].art.layers] == ["Floor"]
    assert game.levels[0].rows[5].strip(".") == "##"


def test_what_is_neither_drawn_nor_mapped_is_still_named(tmp_path):
    things = '<objectgroup name="More"><object name="Chest" x="9" y="9"/><object gid="2" x="40" y="40"/></objectgroup>'
    _, found = checked(tmp_path, tmx(SET, FLOOR, one_tile("Walls", 'visible="0"'), things, start()), front="Flor")
    assert sorted(each.message.split(" is not")[0].split(" (")[0] for each in found) == [
        "the layer 'Walls'",
        "the map has no layer 'Flor'",
        "the object 'Chest'",
    ]


def test_one_level_can_keep_the_theme_and_then_needs_no_pictures(tmp_path):
    text = tmx(tileset(1, "gone.png"), FLOOR, start())
    game, found = checked(tmp_path, text, look="theme", layers={"Floor": "empty"})
    assert (game.levels[0].art, found) == (None, [])


@pytest.mark.parametrize(
    ("source", "files", "place", "words"),
    [
        (tileset(1, "gone.png"), {}, ("m.tmx", 2), "gone.png is missing"),
        (tileset(1, "C:/art/set.png"), {}, ("m.tmx", 2), "only one computer"),
        (SET, {"set.png": png(noise(64, 16, 0))[:900]}, ("m.tmx", 2), "set.png is damaged"),
        (SET, {"set.png": b""}, ("m.tmx", 2), "set.png is not an image"),
        ('<tileset firstgid="1" source="gone.tsx"/>', {}, ("m.tmx", 2), "'gone' is missing"),
        ('<tileset firstgid="1" source="a/s.tsx"/>', {"a/s.tsx": "\n\n" + SET}, ("a/s.tsx", 3), "a/set.png is missing"),
    ],
)
def test_a_picture_that_cannot_be_drawn_is_one_error_at_its_line(tmp_path, source, files, place, words):
    _, found = checked(tmp_path, tmx(source, tileset(9, "unused.png"), FLOOR, one_tile("More"), start()), files)
    (error,) = (each for each in found if each.severity == "error")
    assert (error.code, error.file, error.line) == ("E_ASSET", *place)
    assert words in error.message


def test_a_missing_picture_is_not_also_blamed_on_its_objects(tmp_path):
    trees = '<objectgroup name="Trees"><object id="9" gid="1" x="32" y="32"/></objectgroup>'
    _, found = checked(tmp_path, tmx(tileset(1, "gone.png"), trees, start()))
    assert [each.code for each in found] == ["E_ASSET"]


def test_a_tile_that_the_picture_has_lost_is_named(tmp_path):
    _, (found,) = checked(tmp_path, tmx(SET, FLOOR, layer("More", only({(3, 3): 7})), start()))
    assert (found.code, "'set1:6'" in found.message) == ("W_NOT_IMPORTED", True)


@pytest.mark.parametrize(("side", "fits"), [(8, None), (64, None), (18, 36), (24, 48), (48, 48)])
def test_uneven_scaling_is_named_with_a_size_that_fits(tmp_path, side, fits):
    text = tmx(tileset(1, "set.png", (side, side)), FLOOR, start(side=side), side=side)
    _, found = checked(tmp_path, text, {"set.png": strip(GREEN, side=side)})
    expected = [("W_MAP_SCALE", f'set "tile_size": {fits} in "settings"')] if fits else []
    assert [(each.code, each.hint) for each in found] == expected


@pytest.mark.parametrize("side", [8, 32, 64])
def test_art_of_another_size_is_sharp_and_has_no_seams(tmp_path, side):
    shown = min(side, 32)
    tile = noise(shown, shown, 1)
    text = tmx(tileset(1, "set.png", (side, side)), FLOOR, start(side=side), side=side)
    files = {"m.tmx": text, "set.png": png(tile.repeat(side // shown, 0).repeat(side // shown, 1))}
    (picture,) = by_sketch(gallery(bare_graph({"one": "m.tmx"}), tmp_path, files=files), [take("one")])
    zoom = picture.shape[1] // COLUMNS // shown
    assert np.array_equal(picture, np.tile(tile[..., :3].repeat(zoom, 0).repeat(zoom, 1), (ROWS, COLUMNS, 1)))


def test_an_entity_wears_its_tile_and_takes_it_along_when_it_goes(tmp_path):
    sheet = np.concatenate([np.full((16, 16, 4), (*GREEN, 255)), noise(16, 16, 1)], axis=1)
    things = f'<objectgroup name="More"><object name="Coin" gid="{2 | FLIP_X}" x="160" y="112" width="32" height="48"/>'
    things += '<object name="Rock" gid="2" x="240" y="48"/></objectgroup>'
    text = tmx(SET, FLOOR, layer("Coin", only({(3, 1): 2})), things, start())
    graph = bare_graph({"one": {"file": "m.tmx", "properties": {"size": "ignore"}}})
    graph["entities"] |= {"Coin": COIN | {"sprite": "auto"}, "Rock": {"sprite": "rock.png", "body": "static"}}
    files = {
        "m.tmx": text,
        "set.png": png(sheet),
        "rock.png": png(np.pad(np.full((14, 14, 4), (*RED, 255)), ((1, 1), (1, 1), (0, 0)))),
    }
    built = gallery(graph, tmp_path, art=True, files=files)
    assert [each for each in built.diagnostics if each.code == "W_NOT_IMPORTED"] == []
    before, after = by_sketch(built, [take("one", (0, 200), "right:60 wait:140")])
    assert np.array_equal(before[16:32, 48:64], sheet[:, 16:, :3])
    assert np.array_equal(before[64:112, 160:192], sheet[:, :15:-1, :3].repeat(3, 0).repeat(2, 1))
    assert at(before, 15, 2) == RED
    assert (after[16:32, 48:64] == GREEN).all()


def test_a_front_layer_hides_the_player_and_parallax_follows_the_view(tmp_path):
    far = layer("Far", only({(4, 4): 4}), 'parallaxx="0.5" parallaxy="0.75"')
    text = tmx(SET, FLOOR, far, start(), layer("Roof", only({(1, 1): 2})), attributes='parallaxoriginx="32"')
    graph = bare_graph({"one": "m.tmx"})
    graph["entities"]["Player"]["shape"] = {"type": "rect", "size": [24, 24], "color": "#dc1e1e"}
    built = gallery(graph, tmp_path, files={"m.tmx": text, "set.png": strip(*COLORS)})
    under, out = by_sketch(built, [take("one", (0, 100), "down:30 wait:70")])
    assert (under[16:32, 16:32] == GREY).all() and (out[32:, 16:32] == RED).all(axis=2).any()
    # The middle of the view is at (160, 96).
    assert np.argwhere((under == BLUE).all(axis=2))[0].tolist() == [64 + 96 // 4, 64 + (160 - 32) // 2]


def test_a_changed_cell_loses_its_tile_and_gets_the_maps_usual_one(tmp_path):
    walls = layer("Walls", only({(5, 5): 2, (6, 5): 2, (7, 5): 3}))
    maps = {
        "layered": {"file": "layered.tmx", "layers": {"Walls": "solid"}},
        "flat": {"file": "flat.tmx", "layers": {"Marks": "solid"}},
    }
    graph = bare_graph(maps)
    changes = ["set_terrain(7, 5, 'empty')", "set_terrain(9, 9, 'solid')", "set_terrain(11, 9, 'oneway')"]
    graph["rules"] += [
        {"on": "GameState.second_passed", "if": "time < 1.5", "do": changes, "else": "set_terrain(7, 5, 'solid')"}
    ]
    marks = walls.replace('"Walls"', '"Marks" visible="0"')
    flat = layer("All", np.maximum(only({(5, 5): 2, (6, 5): 2, (7, 5): 3}), 1))
    files = {"layered.tmx": tmx(SET, FLOOR, walls, start()), "flat.tmx": tmx(SET, flat, marks, start())}
    built = gallery(graph, tmp_path, files=files | {"set.png": strip(*COLORS)})
    pictures = by_sketch(built, [take(name, (0, 90, 150), "wait:150") for name in maps])
    for picture, expected in zip(pictures, [(RED, GREEN), (GREEN, GREY), (RED, GREY)] * 2, strict=True):
        assert (at(picture, 7, 5), at(picture, 9, 9)) == expected
    assert (pictures[1][144:160, 176:192] != GREEN).any()


def ldtk_project():
    def tile(x, y, number, **more):
        return {"px": [x, y], "src": [number * 16, 0], "t": number, "f": 0, "a": 1, **more}

    heap = [tile(32, 16, 0), tile(32, 16, 2, a=0.5), tile(72, 20, 1), tile(80, 16, 4, f=3), tile(64, 0, 4, f=1)]
    layers = [
        ldtk_layer("Trim", "AutoLayer", autoLayerTiles=heap, __tilesetDefUid=5),
        ldtk_layer("Fine", "Tiles", 8, gridTiles=[tile(104, 8, 3)], __tilesetDefUid=5),
        ldtk_layer("Off", "Tiles", gridTiles=[tile(0, 0, 3)], __tilesetDefUid=5, visible=False),
    ]
    coin = ldtk_entity("Coin", 6, 2) | {"__tile": {"tilesetUid": 5, "x": 64, "y": 0, "w": 16, "h": 16}}
    place = {"topLeftPx": [0, 0], "scale": [2, 2], "cropRect": [32, 0, 8, 4]}
    level = ldtk_level(entities=[coin], layers=layers, __bgColor="#102030", bgRelPath="set.png", __bgPos=place)
    project = json.loads(ldtk(level))
    project["defs"]["tilesets"][0] |= {"relPath": "set.png", "tileGridSize": 16, "enumTags": []}
    project["defs"]["layers"][0]["intGridValues"][0]["color"] = "#AA5500"
    return json.dumps(project)


def test_an_ldtk_level_has_its_stacked_tiles_colours_and_background(tmp_path):
    busy = noise(16, 16, 1)
    plain = np.repeat(np.tile([(*each, 255) for each in COLORS], (16, 1, 1)), 16, axis=1)
    graph = bare_graph({"one": {"file": "m.ldtk", "layers": {"Off": "ignore"}}})
    graph["entities"]["Coin"] = COIN
    files = {"m.ldtk": ldtk_project(), "set.png": png(np.concatenate([plain, busy], axis=1))}
    built = gallery(graph, tmp_path, art=True, files=files)
    assert [each for each in built.diagnostics if each.code == "W_NOT_IMPORTED"] == []
    assert len(built.game.levels[0].rows) == 4  # A finer layer that is only art does not make the cells finer.
    (canvas,) = by_sketch(built, [take("one")])
    expected = np.full((64, 128, 3), BEHIND)
    expected[:8, :16], expected[48:, :96], expected[48:, 112:] = RED, (170, 85, 0), (170, 85, 0)
    expected[8:24, 104:120] = BLUE
    expected[16:32, 32:48], expected[20:36, 72:88] = (120, 95, 45), GREY
    expected[16:32, 80:96], expected[:16, 64:80] = busy[::-1, ::-1, :3], busy[:, ::-1, :3]
    expected[32:48, 96:112] = busy[..., :3]
    assert np.array_equal(canvas[64:128, 96:224], expected)


def test_a_vast_or_distant_object_costs_no_more_than_the_view(tmp_path):
    things = '<object gid="3" x="0" y="4e9" width="4e9" height="4e9"/><object gid="4" x="-4e9" y="4e9"/>'
    text = tmx(SET, f'<objectgroup name="More">{things}</objectgroup>', start())
    built = gallery(bare_graph({"one": "m.tmx"}), tmp_path, {"m.tmx": text, "set.png": strip(*COLORS)})
    assert (np.asarray(draw_level(built.game, built.game.levels[0], built.assets)) == RED).all()


def test_too_much_art_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(baking, "MOST_TILES", COLUMNS * ROWS)
    assert checked(tmp_path, tmx(SET, FLOOR, start()))[1] == []
    assert [each.code for each in checked(tmp_path, tmx(SET, FLOOR, one_tile("More"), start()))[1]] == ["E_LIMIT"]
    far = tileset(1, "set.png", inside='<tileoffset x="70000" y="0"/>')
    assert [each.code for each in checked(tmp_path, tmx(far, FLOOR, start()))[1]] == ["E_LIMIT"]


def test_art_is_no_part_of_what_the_playtest_reads(tmp_path):
    def slices(*parts, **keys):
        game, _ = checked(tmp_path, tmx(SET, one_tile("solid"), *parts, start()), **keys)
        return cut(game, Files(tmp_path))["playtest"]

    assert slices(look="theme") == slices() == slices(FLOOR, one_tile("Over", 'opacity="0.5"'), hide=["solid"])


def test_painting_the_tileset_builds_only_its_page_and_the_pack(tmp_path):
    checked(tmp_path, tmx(SET, FLOOR, start()))
    ran(tmp_path, "web")
    pack = (tmp_path / "build/web/index.pck").read_bytes()
    (tmp_path / "set.png").write_bytes(strip(*COLORS[::-1]))
    assert {name.partition(".")[0] for name in ran(tmp_path, "web")} == {"validate", "sprites:map", "godot", "web"}
    assert (tmp_path / "build/web/index.pck").read_bytes() != pack


def test_words_say_what_they_cannot_change_in_a_drawn_map(tmp_path):
    graph = bare_graph({"one": {"file": "m.tmx", "layers": {"Coins": "Coin"}}})
    graph["entities"]["Coin"] = COIN
    write_game(tmp_path, graph, {"m.tmx": tmx(SET, FLOOR, one_tile("Coins"), start()), "set.png": strip(*COLORS)})
    with pytest.raises(GamekilnError, match="cannot take Coin out of the map of one"):
        tweak(tmp_path, "remove coins")
    assert tweak(tmp_path, "night colors").notes == ["the map's own art stays as it is in one"]
    graph["levels"].append({"map": ["Pc"], "legend": {"P": "Player", "c": "Coin"}})
    write_game(tmp_path, graph)
    assert "cannot take Coin out of the map of one" in tweak(tmp_path, "remove coins").notes[0]
