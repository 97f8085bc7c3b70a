"""Small Tiled and LDtk files, and a game that imports one."""

import json

from gamekiln.system.files import Files
from gamekiln.validation.validate import validate
from tests.support.games import small_graph, write_game

ROWS = ["........", "...==...", "........", "######.#"]
GIDS = [".#=".index(cell) for row in ROWS for cell in row]
CSV = "\n" + ",\n".join(",".join(str(".#=".index(cell)) for cell in row) for row in ROWS) + "\n"
TILESET = '<tileset firstgid="1" name="blocks"><tile id="0" type="solid"/><tile id="1" class="oneway"/></tileset>'
HERO = '<object id="1" name="Player" x="0" y="32" width="16" height="16"/>'


def tmx(data=f'<data encoding="csv">{CSV}</data>', objects="", more="", tileset=TILESET, attributes=""):
    """The rows of the usual data are on lines 5 to 8, and `objects` starts on line 11."""
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" width="8" height="4" tilewidth="16" tileheight="16" {attributes}>
{tileset}
<layer name="Ground" width="8" height="4">{data}</layer>
<objectgroup name="Things">{HERO}
{objects}</objectgroup>{more}
</map>"""


def tmj(layer=None, objects=(), **changes):
    hero = {"id": 1, "name": "Player", "x": 0, "y": 32, "width": 16, "height": 16}
    layers = [
        {"type": "tilelayer", "name": "Ground", "width": 8, "height": 4, **(layer or {"data": GIDS})},
        {"type": "objectgroup", "name": "Things", "objects": [hero, *objects]},
    ]
    tileset = {"firstgid": 1, "name": "blocks", "tiles": [{"id": 0, "type": "solid"}, {"id": 1, "type": "oneway"}]}
    size = {"width": 8, "height": 4, "tilewidth": 16, "tileheight": 16}
    return json.dumps({"type": "map", **size, "tilesets": [tileset], "layers": layers} | changes, indent=1)


def ldtk_layer(name, kind, grid=16, **members):
    size = {"__cWid": 128 // grid, "__cHei": 64 // grid, "__gridSize": grid}
    return {"__identifier": name, "__type": kind, "layerDefUid": 1, **size, **members}


def ldtk_entity(name, column, row, **fields):
    return {
        "__identifier": name,
        "iid": f"{name}-{column}",
        "px": [column * 16 + 8, row * 16 + 16],
        "__pivot": [0.5, 1],
        "width": 16,
        "height": 16,
        "fieldInstances": [{"__identifier": key, "__value": value} for key, value in fields.items()],
    }


def ldtk_level(name="One", entities=(), layers=(), **changes):
    things = ldtk_layer("Things", "Entities", entityInstances=[ldtk_entity("Player", 0, 2), *entities])
    instances = [things, *layers, ldtk_layer("Ground", "IntGrid", intGridCsv=GIDS)]
    return {"identifier": name, "pxWid": 128, "pxHei": 64, "layerInstances": instances} | changes


def ldtk(*levels, **changes):
    values = [{"value": 1, "identifier": "rock", "groupUid": 7}, {"value": 2, "identifier": "oneway"}]
    definitions = {
        "layers": [{"uid": 1, "intGridValues": values, "intGridValuesGroups": [{"uid": 7, "identifier": "solid"}]}],
        "tilesets": [{"uid": 5, "enumTags": [{"enumValueId": "Coin", "tileIds": [0, 3]}]}],
    }
    return json.dumps({"jsonVersion": "1.5.3", "defs": definitions, "levels": levels} | changes, indent=1)


def map_graph(source, **changes):
    graph = small_graph(level={"map": source}, rules=[{"on": "Game.ready", "do": "win()"}])
    graph["entities"] |= {
        "Sign": {"body": "area", "components": {"Dialogue": {}}},
        "Lift": {"body": "static", "components": {"MovingPlatform": {}}},
        "Ladder": {"body": "area", "components": {"Ladder": {}}},
    }
    return graph | changes


def imported(folder, name, content, files=None, **mapping):
    """The level, or None, and the diagnostics."""
    write_game(folder, map_graph({"file": name, **mapping} if mapping else name), {name: content, **(files or {})})
    game, found = validate(Files(folder))
    return game and game.levels[0], found


def placed(level):
    """All but the player."""
    others = (each for each in level.placements if each.entity != "Player")
    return [(each.entity, each.column, each.row, *each.components.values()) for each in others]
