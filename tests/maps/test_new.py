"""gamekiln new --map"""

import io
import json

import pytest
from PIL import Image

from gamekiln.design import scaffold
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files
from gamekiln.validation.validate import validate
from tests.maps.editors import ldtk, ldtk_entity, ldtk_layer
from tests.support.games import gamekiln, snapshot, write_files

SAND, SEA, STONE, WOOD = (230, 210, 140), (40, 90, 200), (90, 90, 90), (140, 90, 40)


def png(*colors):
    image = Image.new("RGB", (16 * len(colors), 16))
    for at, color in enumerate(colors):
        image.paste(color, (16 * at, 0, 16 * at + 16, 16))
    image.save(stream := io.BytesIO(), "png")
    return stream.getvalue()


def sheet(image="t.png", tiles="", first=1, name="t"):
    size = 'tilewidth="16" tileheight="16"'
    return f'<tileset firstgid="{first}" name="{name}" {size}><image source="{image}"/>{tiles}</tileset>'


def thing(name, column, row, inside=""):
    place = f'x="{16 * column}" y="{16 * row}" width="16" height="16"'
    return f'<object id="{column + 20 * row + 1}" name="{name}" {place}><properties>{inside}</properties></object>'


def drawn(tilesets=None, objects="", **layers):
    """Each layer is rows of digits."""
    rows = next(iter(layers.values())).split()
    size = f'width="{len(rows[0])}" height="{len(rows)}"'
    cells = {name: ",".join(text.replace(".", "0").replace(" ", "")) for name, text in layers.items()}
    body = "".join(f'<layer name="{name}" {size}><data encoding="csv">{cells[name]}</data></layer>' for name in cells)
    things = f'<objectgroup name="Things">{objects}</objectgroup>'
    return f'<map {size} tilewidth="16" tileheight="16">{tilesets or sheet()}{body}{things}</map>'


def made(folder, files, genre=None):
    """The game from the first of the files, which has no diagnostics at all."""
    write_files(folder / "from", {"t.png": png(SAND, SEA, STONE, WOOD)} | files)
    sources, told = scaffold.from_map(folder / "from" / next(iter(files)), folder / "game", genre)
    scaffold.write_new(folder / "game", sources)
    game, found = validate(Files(folder / "game"))
    assert not found, (folder / "game/graph.json").read_text(encoding="utf-8")
    return game, "\n".join(told)


def walls(game, at=0):
    return " ".join("".join("#" if game.terrain[cell].is_wall else "." for cell in row) for row in game.levels[at].rows)


def where(level):
    return {each.entity: (each.column, each.row) for each in level.placements}


HILL = "........ ........ ......3. 33333333"
ROOM = "333333 3....3 3....3 333333"
FLOOR = "111111 111111 111111 111111"


def test_the_command_writes_a_game_that_plays_and_says_what_it_guessed(tmp_path):
    objects = thing("coin1", 2, 2, '<property name="points" type="int" value="7"/><property name="mood" value="x"/>')
    write_files(
        tmp_path,
        {"art/t.png": png(SAND, SEA, STONE), "maps/hill.tmx": drawn(sheet("../art/t.png"), objects, Ground=HILL)},
    )
    before = snapshot(tmp_path, "art", "maps")
    said = gamekiln(tmp_path, "new", "game", "--map", "maps/hill.tmx").stdout
    assert "Genre: platformer" in said and "Walls: the layer 'Ground'" in said and "left out: 'mood'" in said
    assert '"look": "map"' in (tmp_path / "game/graph.json").read_text(encoding="utf-8")
    assert snapshot(tmp_path, "art", "maps") == before
    state = json.loads(gamekiln(tmp_path, "run", "game", "--input", "right:20", "--json").stdout)
    assert state["score"] == 7
    assert where(validate(Files(tmp_path / "game")).game.levels[0]).keys() == {"Player", "Coin", "Exit"}
    assert "exists already" in gamekiln(tmp_path, "new", "game", "--map", "maps/hill.tmx", fails=True).stderr


COLLIDES = '<tile id="2"><properties><property name="collides" type="bool" value="true"/></properties></tile>'
SHAPED = '<tile id="2"><objectgroup><object width="16" height="16"/></objectgroup></tile>'


@pytest.mark.parametrize(
    "content",
    [
        drawn(Floor=FLOOR, Walls=ROOM),
        drawn(Floor=FLOOR, Collision=ROOM),
        drawn(sheet(tiles=COLLIDES), A=ROOM.replace(".", "1")),
        drawn(sheet(tiles=SHAPED), A=FLOOR, B=ROOM),
        drawn(A=ROOM.replace(".", "1")),
        drawn(A=FLOOR, B=ROOM),
        drawn(Ground=ROOM.replace(".", "1").replace("3", "2")),
    ],
    ids=["name", "markers", "property", "shape", "rim", "upper layer", "sea"],
)
def test_walls_from_above(tmp_path, content):
    game, _ = made(tmp_path, {"m.tmx": content})
    assert (game.genre, walls(game)) == ("topdown", ROOM.replace("3", "#"))
    assert game.levels[0].art


def test_a_bridge_crosses_the_sea_and_the_maps_own_start_and_exit_stand(tmp_path):
    objects = thing("Starting Point", 0, 0) + thing("Goal", 4, 0)
    game, _ = made(tmp_path, {"m.tmx": drawn(None, objects, Ground="11221 11221", Fringe="..... ..44.")})
    assert (walls(game), where(game.levels[0])) == ("..##. .....", {"Player": (0, 0), "Exit": (4, 0)})


def test_files_from_anywhere_are_copied_and_none_is_lost(tmp_path):
    far = write_files(tmp_path / "far", {"t.png": png(WOOD)}) or tmp_path / "far"
    tilesets = sheet("../a/t.png") + sheet("../b/t.png", first=2, name="b") + sheet(far / "t.png", first=3, name="c")
    files = {
        "maps/m.tmx": drawn(
            tilesets + '<tileset firstgid="4" source="../gone/d.tsx"/>',
            '<object template="../c.tx" x="40" y="8"/>',
            Ground="..... 12343",
        ),
        "maps/d.tsx": sheet("../t.png", name="d"),
        "c.tx": '<template><object type="Coin"/></template>',
        "a/t.png": png(SAND),
        "b/t.png": png(STONE),
        "p.tiled-project": json.dumps(
            {
                "folders": ["maps"],
                "propertyTypes": [{"name": "Coin", "members": [{"name": "score", "type": "int", "value": 6}]}],
            }
        ),
        "unrelated.png": png(SEA, SEA),
    }
    game, told = made(tmp_path, files)
    copied = {each.read_bytes() for each in (tmp_path / "game").rglob("*.png")}
    assert copied == {png(SAND), png(STONE), png(WOOD), png(SAND, SEA, STONE, WOOD)}
    assert game.levels[0].art and "d.tsx beside the map is used" in told
    assert [each.components for each in game.levels[0].placements if each.entity == "Coin"] == [
        {"Collectible": {"score": 6}}
    ]
    assert str(tmp_path) not in (tmp_path / "game/maps/maps/m.tmx").read_text(encoding="utf-8")


def test_without_its_pictures_a_map_gets_a_theme(tmp_path):
    game, told = made(tmp_path, {"m.tmx": drawn(sheet("../art/gone.png"), Ground=HILL)})
    assert game.levels[0].art is None and "art/gone.png" in told


def test_a_map_inside_the_folder_stays_where_it_is(tmp_path):
    write_files(tmp_path, {"t.png": png(SAND, SEA, STONE), "m.tmx": drawn(Ground=HILL)})
    sources, _ = scaffold.from_map(tmp_path / "m.tmx", tmp_path, "top-down")
    assert sources.keys() == {"dodo.py", ".gitignore", "graph.json", "graph.schema.json"}
    scaffold.write_new(tmp_path, sources)
    assert validate(Files(tmp_path)).game.genre == "topdown"
    with pytest.raises(GamekilnError, match="genre 'puzzle'"):
        scaffold.from_map(tmp_path / "m.tmx", tmp_path, "puzzle")


def test_doors_bring_their_maps(tmp_path):
    def door(to, entry):
        return thing(
            "stairs", 4, 2, f'<property name="map" type="file" value="{to}"/><property name="entry" value="{entry}"/>'
        )

    files = {
        "town.tmx": drawn(
            None, thing("start", 1, 1) + thing("back", 3, 2) + door("in/cave.tmx", "way in"), A=FLOOR, Walls=ROOM
        ),
        "in/cave.tmx": drawn(
            sheet("../t.png"),
            thing("way in", 3, 2) + thing("exit", 1, 1) + door("../town.tmx", "back"),
            A=FLOOR,
            Walls=ROOM,
        ),
    }
    game, _ = made(tmp_path, files)
    ways = [each.components["Doorway"] for level in game.levels for each in level.placements if each.entity == "Stairs"]
    assert ways == [{"entry": "way_in", "to": "cave"}, {"entry": "back", "to": "town"}]


def room(name, x, cells, *entities):
    layers = [ldtk_layer("Things", "Entities", entityInstances=entities)]
    layers += [ldtk_layer("Walls", "IntGrid", intGridCsv=[int(cell == "#") for cell in cells.replace(" ", "")])]
    return {"identifier": name, "worldX": x, "worldY": 0, "pxWid": 128, "pxHei": 64, "layerInstances": layers}


@pytest.mark.parametrize(("gap", "are_rooms"), [(".", True), ("#", False)])
def test_the_levels_of_a_world(tmp_path, gap, are_rooms):
    west = room("West", 0, f"######## #......{gap} #......{gap} ########", ldtk_entity("Player", 1, 2))
    east = room("East", 128, "######## .......# .......# ########")
    game, _ = made(tmp_path, {"w.ldtk": ldtk(east, west, worldLayout="GridVania")})
    assert [each.name for each in game.levels] == (["West", "East"] if are_rooms else ["East", "West"])
    assert [each.room for each in game.levels] == [are_rooms] * 2
    assert ["Exit" in where(each) for each in game.levels] == [not are_rooms, True]


def test_a_long_jump_does_not_part_a_world(tmp_path):
    ground = "........ ........ ........ ........ 33...333"
    world = {"maps": [{"fileName": "a.tmx"}, {"fileName": "b.tmx", "x": 128}]}
    maps = {"a.tmx": drawn(objects=thing("Player", 0, 3), Ground=ground), "b.tmx": drawn(Ground=ground)}
    game, _ = made(tmp_path, {"all.world": json.dumps(world), **maps}, "platformer")
    assert [each.room for each in game.levels] == [True, True]


def test_a_tiled_world_with_a_pattern_and_an_infinite_map(tmp_path):
    world = {"patterns": [{"regexp": r"r(\d)_(\d)\.tmx", "multiplierX": 128, "multiplierY": 64}]}
    files = {"all.world": json.dumps(world), "r0_0.tmx": drawn(Ground=HILL), "r1_0.tmx": drawn(Ground=HILL)}
    game, _ = made(tmp_path / "world", files)
    assert [(each.name, each.room, *where(each).keys() - {"Player"}) for each in game.levels] == [
        ("r0_0", True),
        ("r1_0", True, "Exit"),
    ]
    chunk = '<chunk x="-8" y="4" width="8" height="2">0,0,0,0,0,0,0,3,3,3,3,3,3,3,3,3</chunk>'
    layer = f'<layer name="Platforms"><data encoding="csv">{chunk}</data></layer>'
    game, _ = made(
        tmp_path / "far", {"m.tmx": f'<map infinite="1" tilewidth="16" tileheight="16">{sheet()}{layer}</map>'}
    )
    assert where(game.levels[0]) == {"Player": (1, 5), "Exit": (7, 4)}


def test_level_files_and_csv(tmp_path):
    level = room(
        "One", 0, "######## #......# #......# ########", ldtk_entity("Player", 1, 2), ldtk_entity("Player", 3, 2)
    )
    stub = {"identifier": "One", "externalRelPath": "w/One.ldtkl"}
    game, _ = made(tmp_path / "a", {"w.ldtk": ldtk(stub), "w/One.ldtkl": json.dumps(level)})
    assert where(game.levels[0])["Player"] == (1, 2)
    game, _ = made(tmp_path / "b", {"m.csv": "-1;-1;-1;-1\n5;-1;-1;7\n0;0;0;0\n"})
    assert (walls(game), where(game.levels[0])) == (".... .... ####", {"Player": (0, 1), "Exit": (3, 1)})


@pytest.mark.parametrize(("name", "says"), [("m.tmx", "m.tmx, line 1: the file is empty"), ("m.png", "is not a map")])
def test_what_is_no_map_is_refused(tmp_path, name, says):
    write_files(tmp_path, {name: ""})
    with pytest.raises(GamekilnError, match=says):
        scaffold.from_map(tmp_path / name, tmp_path / "game", None)
