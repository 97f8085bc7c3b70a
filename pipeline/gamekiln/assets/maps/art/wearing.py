"""A tile of the map as the look of the placement that it became."""

import math

from gamekiln.assets.maps.art.shown import Placed
from gamekiln.assets.maps.canvas import Cell
from gamekiln.assets.maps.drawing import Point
from gamekiln.graph.map_art import TRANSPOSE, MapSprite, Stamp
from gamekiln.graph.model import OwnLook
from gamekiln.graph.paths import Path
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.looks import kept

_LARGEST_SIDE = 2048


def worn(placed: Placed, entity: str, cell: Cell, grid: Point, path: Path, context: Context) -> str:
    """Its key among the game's looks."""
    image, tile = placed.image, context.settings.tile_size
    width, height = (abs(image.box[2 + axis]) * tile / grid[axis] for axis in (0, 1))
    own = image.frames[0].box[2:][:: -1 if image.flips & TRANSPOSE else 1]
    across, down = width / own[0], height / own[1]
    # A sprite has one scale, so the rest of a stretch goes into its pixels.
    shared = min(across, down) if across % 1 or down % 1 else math.gcd(int(across), int(down))
    scale = round(max(shared, 1, max(width, height) / _LARGEST_SIDE), 4)
    stamp = Stamp(image.frames, (max(round(width / scale), 1), max(round(height / scale), 1)), image.flips)
    offset = _offset(placed, entity, cell, grid, context)
    sprite = MapSprite(stamp=stamp, scale=scale, degrees=placed.degrees % 360, alpha=image.alpha, offset=offset)
    return kept(OwnLook(entity=entity, sprite=sprite), path, context)


def _offset(placed: Placed, name: str, cell: Cell, grid: Point, context: Context) -> tuple[float, float]:
    """The entity goes to the nearest cell, and its picture goes with it. One that was on the grid stays put."""
    entity, tile = context.entities[name], context.settings.tile_size
    left, top, width, height = placed.image.box
    cos, sin = math.cos(math.radians(placed.degrees)), math.sin(math.radians(placed.degrees))
    x, y = left + width / 2, top + height / 2
    middle = placed.position[0] + x * cos - y * sin, placed.position[1] + x * sin + y * cos
    extent = abs(width * cos) + abs(height * sin), abs(width * sin) + abs(height * cos)
    cells = [0.0, 0.0]
    for axis in (0, 1) if entity.body != "character" else ():  # A character turns round, so it keeps to its middle.
        half = 0.5 * (1 - max(round(extent[axis] / grid[axis]), 1) % 2)
        cells[axis] = round(middle[axis] / grid[axis] - cell[axis] - 0.5 - half) + half
    if context.genre.side_view:
        if entity.anchor == "standing":
            cells[1] = (1 - extent[1] / grid[1]) / 2
        cells[1] -= (1 - entity.shape.size[1] / tile) / 2  # From the side, every placement stands on its cell's floor.
    return round(cells[0] * tile, 3), round(cells[1] * tile, 3)
