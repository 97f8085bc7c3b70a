"""From what an editor shows to what the engine holds: tiles and figures, on pages with only what the level uses."""

import math
from collections import Counter, defaultdict
from typing import Any

import numpy as np

from gamekiln.assets.maps.art.cells import Cells, packed
from gamekiln.assets.maps.art.shown import Image, Placed, ShownLayer
from gamekiln.assets.maps.drawing import Point, Spot
from gamekiln.assets.maps.nodes import MapError
from gamekiln.graph.map_art import FLIP_Y, TRANSPOSE, ArtLayer, Figure, MapArt, Page, Size, Stamp, Tile, Vector

MOST_TILES = 1_000_000
MOST_PIXELS = 4 * 4096 * 4096
_PAGE_SIDE = 2048
_LARGEST_SIDE = 8192
_MOST_FORMS = 4000
"""Of one tile. Godot numbers them in 12 bits."""
_FARTHEST = 32000
"""And cells in 16."""
_SMALLEST_REPEAT = 64


class Baker:
    """Art that is finer than the game's pixels is shrunk here, smoothly. Coarser art is enlarged by the engine."""

    def __init__(self, grid: Point, tile_size: int, corner: tuple[int, int], spot: Spot) -> None:
        self._shrink = min(tile_size / grid[0], 1), min(tile_size / grid[1], 1)
        self._scale = max(tile_size / grid[0], 1), max(tile_size / grid[1], 1)
        self._corner = corner[0] * grid[0], corner[1] * grid[1]
        self._spot = spot
        # Until the pages are laid out, a tile's or a figure's `stamp` is its number here.
        self._stamps: dict[tuple[Stamp, Size, bool], int] = {}
        self._tiles: dict[Tile, int] = {}
        self._layers: list[ArtLayer] = []
        self._count = 0

    def add(self, shown: ShownLayer, *, in_front: bool, is_terrain: bool) -> None:
        layer = ArtLayer(
            shown.source.names[0],
            tint=shown.tint,
            in_front=in_front,
            is_terrain=is_terrain,
            parallax=shown.parallax,
            parallax_origin=self._placed(shown.parallax_origin),
            repeat=shown.repeat,
        )
        if shown.stacks:
            layer = self._with_tiles(layer, shown)
        elif shown.picture:
            figure = self._figure(shown.picture, shown.repeat)
            layer = layer._replace(position=self._shrunk(shown.source.offset), figures=(figure,))
        else:
            layer = layer._replace(figures=tuple(self._figure(each) for each in shown.objects.values()))
        if layer.stacks or layer.figures:
            self._layers.append(layer)

    def art(self, background: str | None) -> MapArt:
        if sum(slot[0] * slot[1] * stamp.length for stamp, slot, _ in self._stamps) > MOST_PIXELS:
            raise self._too_much(f"the map's art has more than {MOST_PIXELS} pixels", "use smaller or fewer pictures")
        if max(Counter(tile.stamp for tile in self._tiles).values(), default=0) > _MOST_FORMS:
            raise self._too_much(f"one tile is moved or faded in more than {_MOST_FORMS} ways", "vary it less")
        pages, places = self._pages()
        tiles = tuple(tile._replace(**places[tile.stamp]) for tile in self._tiles)
        layers = tuple(
            layer._replace(figures=tuple(each._replace(**places[each.stamp]) for each in layer.figures))
            for layer in self._layers
        )
        return MapArt(self._scale, background, pages, tiles, layers)

    def _with_tiles(self, layer: ArtLayer, shown: ShownLayer) -> ArtLayer:
        source = shown.source
        exact, grid = self._shrunk(source.grid), self._pixels(source.grid)
        numbers = np.unique(np.concatenate([stack[2] for stack in shown.stacks])).tolist()
        images = {number: image for number in numbers if (image := shown.image_of(number))}
        overlaps = any(_spills(image, source.grid) for image in images.values())
        # Godot draws rows only from the top down. For the other way the layer is written upside down, and mirrored.
        mirrored = overlaps and shown.order.endswith("up")
        known = np.array(
            [self._tile(images[each], source.grid, mirrored) if each in images else -1 for each in numbers]
        )
        stacks = []
        for columns, rows, own in shown.stacks:
            tiles = known[np.searchsorted(numbers, own)]
            columns, rows = (
                columns - int(self._corner[0] // source.grid[0]),
                rows - int(self._corner[1] // source.grid[1]),
            )
            cells = np.stack([columns, -1 - rows if mirrored else rows, tiles])[:, tiles >= 0]
            if cells.size:
                stacks.append(self._packed(cells, source.spot))
        scale = shown.scale * exact[0] / grid[0], shown.scale * exact[1] / grid[1] * (-1 if mirrored else 1)
        order = shown.order.partition("-")[0] if overlaps else ""
        position = self._shrunk(source.offset)
        return layer._replace(position=position, scale=scale, grid=grid, stacks=tuple(stacks), order=order)

    def _packed(self, cells: Cells, spot: Spot) -> str:
        self._count += cells.shape[1]
        if self._count > MOST_TILES:
            raise self._too_much(f"the map draws more than {MOST_TILES} tiles", "split it into levels")
        if np.abs(cells[:2]).max() > _FARTHEST:
            message = f"this layer has a tile more than {_FARTHEST} cells from the level"
            raise MapError(message, "erase it", spot(), "E_LIMIT")
        return packed(cells)

    def _tile(self, image: Image, cell: Point, mirrored: bool) -> int:
        left, top, width, height = image.box
        flips = image.flips
        if mirrored:
            top, flips = cell[1] - top - height, flips ^ FLIP_Y
        grid, size, corner = self._pixels(cell), self._pixels((width, height)), self._shrunk((left, top))
        # Godot centres a tile on its cell, so a spare pixel keeps an odd one off the half pixels.
        slot = size[0] + (size[0] - grid[0]) % 2, size[1] + (size[1] - grid[1]) % 2
        shift = round(corner[0]) + (slot[0] - grid[0]) // 2, round(corner[1]) + (slot[1] - grid[1]) // 2
        if max(map(abs, shift)) > _LARGEST_SIDE:
            raise self._too_much(f"a tile is drawn more than {_LARGEST_SIDE} pixels from its cell", "lower its offset")
        # Only a square in the middle of its cell is flipped by the engine as it is by the editors.
        by_engine = flips if size == slot == size[::-1] and shift == (0, 0) else 0
        stamp = self._stamp(Stamp(image.frames, size, flips - by_engine, image.color), slot)
        return self._tiles.setdefault(Tile(0, stamp, shift, by_engine, image.alpha), len(self._tiles))

    def _figure(self, placed: Placed, repeat: tuple[bool, bool] | None = None) -> Figure:
        """A picture layer's has a page to itself, which can repeat, and which other levels can share."""
        image = placed.image
        baked = image.flips if image.flips & TRANSPOSE else 0
        own = image.frames[0].box[2:]
        size = self._pixels(own[::-1] if baked else own)
        across, down = (math.ceil(_SMALLEST_REPEAT / size[at]) if repeat and repeat[at] else 1 for at in (0, 1))
        stamp = Stamp(image.frames, size, baked, copies=(across, down))
        number = self._stamp(stamp, (size[0] * across, size[1] * down), alone=repeat is not None)
        (left, top), (width, height) = self._shrunk(image.box[:2]), self._shrunk(image.box[2:])
        scale = width / size[0] or 1, height / size[1] or 1
        corner = left / scale[0], top / scale[1]
        position = self._placed(placed.position)
        return Figure(0, number, position, corner, scale, placed.degrees, image.flips - baked, image.alpha)

    def _stamp(self, stamp: Stamp, slot: Size, *, alone: bool = False) -> int:
        return self._stamps.setdefault((stamp, slot, alone), len(self._stamps))

    def _pages(self) -> tuple[tuple[Page, ...], dict[int, dict[str, Any]]]:
        """And for each stamp, its page and its number there."""
        groups: dict[tuple[Size, int], list[tuple[Stamp, int]]] = defaultdict(list)
        for (stamp, slot, alone), number in self._stamps.items():
            groups[slot, number if alone else -1].append((stamp, number))
        pages: list[Page] = []
        places = {}
        for (slot, _), members in groups.items():
            slots = sum(stamp.length for stamp, _ in members)
            longest = max(stamp.length for stamp, _ in members)
            columns = max(min(_PAGE_SIDE // slot[0], max(math.ceil(math.sqrt(slots)), longest)), 1)
            if max(slot[0], math.ceil(longest / columns) * slot[1]) > _LARGEST_SIDE:
                message = f"a tile or its animation needs a texture of more than {_LARGEST_SIDE} pixels a side"
                raise self._too_much(message, "use smaller or fewer frames")
            sheets: list[list[tuple[Stamp, int]]] = [[]]
            free = 0
            for stamp, number in sorted(members):
                # Godot finds an animation's frames only in one row, or in rows that start at the first column.
                free += -free % columns if free % columns + stamp.length > columns else 0
                if sheets[-1] and math.ceil((free + stamp.length) / columns) * slot[1] > _PAGE_SIDE:
                    sheets.append([])
                    free = 0
                places[number] = {"page": len(pages) + len(sheets) - 1, "stamp": len(sheets[-1])}
                sheets[-1].append((stamp, free))
                free += stamp.length
            pages += (Page(slot, columns, *zip(*sheet, strict=True)) for sheet in sheets)
        return tuple(pages), places

    def _shrunk(self, lengths: Point) -> Vector:
        return lengths[0] * self._shrink[0], lengths[1] * self._shrink[1]

    def _placed(self, point: Point) -> Vector:
        return self._shrunk((point[0] - self._corner[0], point[1] - self._corner[1]))

    def _pixels(self, lengths: Point) -> Size:
        width, height = self._shrunk(lengths)
        return max(round(width), 1), max(round(height), 1)

    def _too_much(self, message: str, hint: str) -> MapError:
        return MapError(message, hint, self._spot(), "E_LIMIT")


def _spills(image: Image, cell: Point) -> bool:
    left, top, width, height = image.box
    return min(left, top) < 0 or left + width > cell[0] or top + height > cell[1]
