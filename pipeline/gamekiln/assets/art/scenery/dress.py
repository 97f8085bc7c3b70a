"""Chooses a tile for every cell of a level. A choice depends only on the cells near it, so edits stay local."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gamekiln.assets.art.scenery import autotile
from gamekiln.assets.art.scenery.autotile import ENCLOSED, NW, E, N, S, W
from gamekiln.assets.art.scenery.formats import LAYERS, NO_SHAPE, PHASES, Place, Prop, Tileset, read_tileset
from gamekiln.assets.art.scenery.noise import Mask, Whole, speckle, swell
from gamekiln.assets.art.scenery.request import SceneryRequest, scenery_request
from gamekiln.graph.model import EMPTY, ONEWAY, SOLID, Edge, Game, Level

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
    cells = _coated(tileset, codes, (0, 0))

    ground, vacant = _among(codes, tileset.ground), codes == ord(EMPTY)
    around = autotile.neighbours(ground)
    vacant[[placed.row for placed in level.placements], [placed.column for placed in level.placements]] = False
    enclosed = ground & (around == ENCLOSED)
    if request.side_view:
        cells["Props"] = _scatter(tileset, seed, vacant, {"standing": around & S > 0, "hanging": around & N > 0})
        cells["Details"] = _scatter(tileset, seed, enclosed, {"buried": enclosed})
    else:
        plain = ~ground
        if tileset.floor is not None:
            patches = _patches(tileset, seed, ~_among(codes, EMPTY + ONEWAY))
            # The floor runs on under the edges of walls, to show at their rounded corners.
            shown = ~ground | (around & (N | E | S | W) != N | E | S | W)
            floor = patches.astype(np.int16) * np.int16(PHASES) + _phase(codes.shape, (0, 0)) + np.int16(tileset.floor)
            cells["Floor"] = np.where(shown, floor, np.int16(NO_TILE))
            plain = (patches == 0) & (around & (N | W | NW) == 0)
        cells["Props"] = _scatter(tileset, seed, vacant & plain, {"floor": plain})
        cells["Details"] = _scatter(tileset, seed, enclosed, {"roof": enclosed})
    layers = [TileLayer(name, tiles) for name, tiles in cells.items() if name == "Terrain" or tiles.max() >= 0]
    # Seen from above, walls all round would hide the game's own pictures behind the map.
    if request.side_view or all(layer.front for layer in level.parallax):
        layers += _surround(request, tileset, codes, level.edges)
    return Dressing(tileset, tuple(sorted(layers, key=lambda layer: LAYERS.index(layer.name))))


def _among(codes: Whole, characters: str) -> Mask:
    wanted = np.zeros(256, np.bool_)
    wanted[list(characters.encode())] = True
    return wanted.take(codes)


def _phase(shape: tuple[int, ...], origin: tuple[int, int]) -> Cells:
    rows, columns = (np.arange(start, start + count) & 1 for start, count in zip(origin[::-1], shape, strict=True))
    phase: Cells = np.add.outer(rows * 2, columns, dtype=np.int16)
    return phase


def _coated(tileset: Tileset, codes: Whole, origin: tuple[int, int]) -> dict[str, Cells]:
    """The tiles of the terrain itself, by layer."""
    layers = {"Terrain": np.full(codes.shape, NO_TILE, np.int16)}
    phase = _phase(codes.shape, origin)
    for coat in tileset.coats:
        where = _among(codes, coat.on)
        if not where.any():
            continue
        around = np.zeros(codes.shape, np.uint8)
        for joined in set(coat.joins):
            sides = sum(1 << bit for bit, each in enumerate(coat.joins) if each == joined)
            around |= autotile.neighbours(_among(codes, joined)) & np.uint8(sides)
        shapes = np.frombuffer(bytes.fromhex(coat.table), np.uint8).take(around).astype(np.int16)
        where &= shapes != NO_SHAPE
        if coat.deep:
            shapes += autotile.deep_corners(_among(codes, coat.joins[2]) & (around == ENCLOSED))
        tiles = (shapes * coat.phases + phase % coat.phases) * coat.frames + coat.first
        np.copyto(layers.setdefault(coat.layer, np.full(codes.shape, NO_TILE, np.int16)), tiles, where=where)
    return layers


def _surround(request: SceneryRequest, tileset: Tileset, codes: Whole, edges: Sequence[Edge]) -> list[TileLayer]:
    """Continues the ground past the edges of a map smaller than the view, which would otherwise float."""
    height, width = codes.shape
    columns, rows = (
        max(0, math.ceil(view * request.pixel_size / request.tile_size) - length)
        for view, length in zip(request.view, (width, height), strict=True)
    )
    above = rows
    # The ground keeps to the bottom, so a taller window adds only sky.
    if request.side_view and _among(codes[0], tileset.ground).any():
        above = max(0, math.ceil(request.view[1] * _TALLEST_VIEW * request.pixel_size / request.tile_size) - height)
    if not (columns or above):
        return []
    if request.side_view:
        wider = autotile.extended(codes, columns, above)[: above + height + rows]
        liquids = "".join(coat.on for coat in tileset.coats if coat.layer == "Front")
        inlaid = "".join(coat.joins[0] for coat in tileset.coats if coat.deep)
        plain = np.where(_among(wider, inlaid), ord(SOLID), ord(EMPTY))
        wider = np.where(_among(wider, tileset.ground + liquids), wider, plain).astype(np.uint8)
    else:
        # Seen from above, every edge of a map is a wall, drawn or not.
        wider = np.pad(codes, ((rows, rows), (columns, columns)), constant_values=ord(SOLID))
        for edge in edges:
            _lead_on(wider, edge, (columns, rows), tileset.ground)
    origin = (-columns, -above)
    coated = _coated(tileset, wider, origin)
    cells = np.maximum(coated["Terrain"], coated.get("Front", NO_TILE))
    if edges and not request.side_view and tileset.floor is not None:
        cells = np.where(wider == ord(EMPTY), _phase(wider.shape, origin) + np.int16(tileset.floor), cells)
    cells[above : above + height, columns : columns + width] = NO_TILE
    return [TileLayer("Surround", cells, origin)] if cells.max() >= 0 else []


def _lead_on(wider: Whole, edge: Edge, margins: tuple[int, int], ground: str) -> None:
    """Opens the wall round a map where a way leads into the next room."""
    is_sideways = edge.side in ("left", "right")
    depth, before = margins if is_sideways else margins[::-1]
    lines = (wider if is_sideways else wider.T)[:, :: 1 if edge.side in ("left", "up") else -1]
    for at in set(range(edge.first, edge.last + 1)).difference(edge.walls):
        if chr(lines[before + at, depth]) not in ground:
            lines[before + at, :depth] = ord(EMPTY)


def _patches(tileset: Tileset, seed: int, avoided: Mask) -> Whole:
    """The shape of the floor in each cell: which of its corners lie in a patch."""
    height, width = avoided.shape
    beside = autotile.corner_bits(autotile.extended(avoided.view(np.uint8), 1, 1)) > 0
    in_patch = (swell(width + 1, height + 1, (3.3, 2.6), seed, wrap=False) < tileset.patch_cover) & ~beside
    return autotile.corner_bits(in_patch.view(np.uint8))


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
