"""Chooses a tile for every cell of a level. A choice depends only on the cells near it, so edits stay local."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gamekiln.assets.art.scenery import autotile
from gamekiln.assets.art.scenery.autotile import ENCLOSED, NW, E, N, S, W
from gamekiln.assets.art.scenery.formats import ONEWAY_TILES, PHASES, Place, Prop, Tileset, read_tileset
from gamekiln.assets.art.scenery.noise import Mask, Whole, speckle, swell
from gamekiln.assets.art.scenery.request import SceneryRequest, scenery_request
from gamekiln.assets.art.scenery.terrain import FROM_CORNER, FROM_NORTH, FROM_WEST
from gamekiln.graph.model import ONEWAY, SOLID, Game, Level

Cells = NDArray[np.int16]
NO_TILE = -1
_TALLEST_VIEW = 1.5
"""The picture is enlarged by a whole number, so a wide window shows up to this many times the view's height."""


@dataclass(frozen=True)
class TileLayer:
    name: str
    cells: Cells
    """Tile ids by row and column."""
    origin: tuple[int, int] = (0, 0)
    """The level's column and row of the first cell."""


@dataclass(frozen=True)
class Dressing:
    tileset: Tileset
    layers: tuple[TileLayer, ...]
    """Back to front. Only the one named Terrain collides."""


def dress(game: Game, level: Level, assets: Mapping[str, bytes]) -> Dressing:
    request = scenery_request(game, level)
    tileset, seed = read_tileset(request.key, assets), game.settings.seed
    codes = np.frombuffer("".join(level.rows).encode(), np.uint8).reshape(len(level.rows), -1)
    solid, oneway = codes == ord(SOLID), codes == ord(ONEWAY)
    around = autotile.neighbours(solid)
    phase = _phase(solid.shape, (0, 0))
    terrain = _solid_tiles(solid, around, phase)
    terrain[oneway] = _platform_tiles(oneway, phase)

    vacant = ~(solid | oneway)
    vacant[[placed.row for placed in level.placements], [placed.column for placed in level.placements]] = False
    enclosed = solid & (around == ENCLOSED)
    if request.side_view:
        below: list[TileLayer] = []
        props = _scatter(tileset, seed, vacant, {"standing": around & S > 0, "hanging": around & N > 0})
        details = _scatter(tileset, seed, enclosed, {"buried": enclosed})
    else:
        below, plain = _floor_layers(tileset, seed, solid, around, phase)
        props = _scatter(tileset, seed, vacant & plain, {"floor": plain})
        details = _scatter(tileset, seed, enclosed, {"roof": enclosed})
    layers = [*below, TileLayer("Props", props), *_surround(request, solid), TileLayer("Terrain", terrain)]
    layers.append(TileLayer("Details", details))
    return Dressing(tileset, tuple(layer for layer in layers if layer.name == "Terrain" or layer.cells.max() >= 0))


def _phase(shape: tuple[int, ...], origin: tuple[int, int]) -> Cells:
    rows, columns = (np.arange(start, start + count) & 1 for start, count in zip(origin[::-1], shape, strict=True))
    phase: Cells = np.add.outer(rows * 2, columns, dtype=np.int16)
    return phase


def _tiles(where: Mask, first: int, shapes: Whole, phase: Cells) -> Cells:
    return np.where(where, shapes.astype(np.int16) * np.int16(PHASES) + phase + np.int16(first), np.int16(NO_TILE))


def _solid_tiles(solid: Mask, around: Whole, phase: Cells) -> Cells:
    return _tiles(solid, 0, autotile.shapes(around, solid & (around == ENCLOSED)), phase)


def _platform_tiles(oneway: Mask, phase: Cells) -> Whole:
    beside = autotile.extended(oneway.view(np.uint8), 1, 0)
    joins = (beside[:, :-2] + 2 * beside[:, 2:])[oneway].astype(np.int16)
    tiles: Whole = ONEWAY_TILES.start + joins * PHASES + phase[oneway]
    return tiles


def _surround(request: SceneryRequest, solid: Mask) -> list[TileLayer]:
    """Continues the ground past the edges of a map smaller than the view, which would otherwise float."""
    columns, rows = (
        max(0, math.ceil(view * request.pixel_size / request.tile_size) - length)
        for view, length in zip(request.view, solid.shape[::-1], strict=True)
    )
    above = rows
    if request.side_view and solid[0].any():  # The ground keeps to the bottom, so a taller window adds only sky.
        above = max(0, math.ceil(request.view[1] * _TALLEST_VIEW * request.pixel_size / request.tile_size) - len(solid))
    if not (columns or above):
        return []
    if request.side_view:
        wider = autotile.extended(solid.view(np.uint8), columns, above)[: above + len(solid) + rows] > 0
    else:
        # Seen from above, every edge of a map is a wall, drawn or not.
        wider = np.pad(solid, ((rows, rows), (columns, columns)), constant_values=True)
    origin = (-columns, -above)
    cells = _solid_tiles(wider, autotile.neighbours(wider), _phase(wider.shape, origin))
    cells[above : above + solid.shape[0], columns : columns + solid.shape[1]] = NO_TILE
    return [TileLayer("Surround", cells, origin)]


def _floor_layers(
    tileset: Tileset, seed: int, solid: Mask, around: Whole, phase: Cells
) -> tuple[list[TileLayer], Mask]:
    """The floor and its shadows, and the cells where it is plain enough for a decal."""
    if tileset.floor is None or tileset.shadows is None:
        return [], ~solid
    height, width = solid.shape
    walls = autotile.extended(solid.view(np.uint8), 1, 1)
    by_wall = autotile.corner_bits(walls) > 0
    in_patch = (swell(width + 1, height + 1, (3.3, 2.6), seed, wrap=False) < tileset.patch_cover) & ~by_wall
    patches = autotile.corner_bits(in_patch.view(np.uint8))
    casting = (around & N > 0) * FROM_NORTH + (around & W > 0) * FROM_WEST + (around & NW > 0) * FROM_CORNER
    # The floor runs on under the edges of walls, to show at their rounded corners.
    floor = _tiles(~solid | (around & (N | E | S | W) != N | E | S | W), tileset.floor, patches, phase)
    shadows = _tiles(~solid & (casting > 0), tileset.shadows, casting, phase)
    return [TileLayer("Floor", floor), TileLayer("Shadows", shadows)], (patches == 0) & (casting == 0)


def _scatter(tileset: Tileset, seed: int, room: Mask, holds: Mapping[Place, Mask]) -> Cells:
    """Props in the cells of `room`. `holds` marks, for each place, the cells in which a prop can take root."""
    cells = np.full(room.shape, NO_TILE, np.int16)
    free = room.copy()
    for salt, (place, hold) in enumerate(holds.items()):
        props = [prop for prop in tileset.props if prop.place == place]
        rows, columns = np.nonzero(hold & room)
        limits = np.cumsum([prop.chance for prop in props])
        choice = np.searchsorted(limits, speckle(columns, rows, seed * 2 + salt))
        wanted = np.flatnonzero(choice < len(props))
        rows, columns, choice = rows[wanted], columns[wanted], choice[wanted]
        for index, prop in enumerate(props):
            if prop.rows * prop.columns > 1:
                _place_large(prop, rows[choice == index], columns[choice == index], hold, free, cells)
        small = np.array([prop.first if prop.rows * prop.columns == 1 else NO_TILE for prop in props], np.int16)
        fits = free[rows, columns] & (small[choice] != NO_TILE)
        cells[rows[fits], columns[fits]] = small[choice[fits]]
        free[rows[fits], columns[fits]] = False
    return cells


def _place_large(prop: Prop, rows: Whole, columns: Whole, hold: Mask, free: Mask, cells: Cells) -> None:
    # Starting on multiples of its own size keeps two of a kind from overlapping.
    lefts = columns - columns % prop.columns
    if prop.place not in ("standing", "hanging"):
        rows = rows - rows % prop.rows
    tops = rows - (prop.rows - 1) * (prop.place == "standing")
    on_map = (tops >= 0) & (tops + prop.rows <= free.shape[0]) & (lefts + prop.columns <= free.shape[1])
    y = tops[on_map, None, None] + np.arange(prop.rows)[:, None]
    x = lefts[on_map, None, None] + np.arange(prop.columns)
    fits = free[y, x].all(axis=(1, 2)) & hold[rows[on_map, None, None], x].all(axis=(1, 2))
    cells[y[fits], x[fits]] = prop.first + np.arange(prop.rows * prop.columns).reshape(prop.rows, prop.columns)
    free[y[fits], x[fits]] = False
