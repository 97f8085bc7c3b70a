"""A theme's TileSet, and the cells of a TileMapLayer."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from gamekiln.assets.art.scenery.formats import Tileset
from gamekiln.engine import layout
from gamekiln.engine.scene import Resource
from gamekiln.engine.text import Value, construct, points

_DATA_FORMAT = bytes(2)
_WORDS_PER_CELL = 6
_ONE_WAY_THICKNESS = 0.25


@lru_cache(maxsize=32)
def tile_set(tileset: Tileset) -> bytes:
    """Solid tiles collide as whole squares, which a TileMapLayer merges into shapes with no seams."""
    resource = Resource()
    half = tileset.tile_pixels / 2
    size = construct("Vector2i", (tileset.tile_pixels, tileset.tile_pixels))
    square, ledge = (
        points([(-half, -half), (half, -half), (half, bottom), (-half, bottom)])
        for bottom in (half, tileset.tile_pixels * _ONE_WAY_THICKNESS - half)
    )
    source: dict[str, Value] = {
        "texture": resource.load(layout.asset(tileset.image)),
        "texture_region_size": size,
        "use_texture_padding": False,
    }
    for tile in range(tileset.count):
        name = f"{tile % tileset.columns}:{tile // tileset.columns}/0"
        source[name] = 0
        if tile in tileset.solid:
            source[f"{name}/physics_layer_0/polygon_0/points"] = square
        elif tile in tileset.oneway:
            source[f"{name}/physics_layer_0/polygon_0/points"] = ledge
            source[f"{name}/physics_layer_0/polygon_0/one_way"] = True
    atlas = resource.embed("TileSetAtlasSource", source)
    return resource.encode("TileSet", {"tile_size": size, "physics_layer_0/collision_layer": 1, "sources/0": atlas})


def tile_map_data(cells: NDArray[np.int16], origin: tuple[int, int], atlas_columns: int) -> bytes:
    """For each tile: its cell, its source, its place in the atlas and its alternative, as 16-bit words."""
    rows, columns = np.nonzero(cells >= 0)
    words = np.zeros((len(rows), _WORDS_PER_CELL), "<i2")
    words[:, 0], words[:, 1] = columns + origin[0], rows + origin[1]
    words[:, 4], words[:, 3] = np.divmod(cells[rows, columns], atlas_columns)
    return _DATA_FORMAT + words.tobytes()
