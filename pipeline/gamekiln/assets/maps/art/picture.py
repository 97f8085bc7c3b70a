"""A map's own art drawn without the engine, for heatmaps and covers. Every layer lies where the editor has it."""

import io
import math
from collections.abc import Mapping
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from gamekiln.assets.maps.art.cells import unpacked
from gamekiln.graph.map_art import FLIP_X, FLIP_Y, TRANSPOSE, ArtLayer, Figure, MapArt, Size, Vector

View = tuple[int, int, int, int]
_TURNS = (
    (TRANSPOSE, Image.Transpose.TRANSPOSE),
    (FLIP_X, Image.Transpose.FLIP_LEFT_RIGHT),
    (FLIP_Y, Image.Transpose.FLIP_TOP_BOTTOM),
)


def draw_art(picture: Image.Image, art: MapArt, assets: Mapping[str, bytes], view: View, *, in_front: bool) -> None:
    """The layers that are behind the entities, or those in front. `view` is what the picture shows of the world."""
    painter = _Painter(picture, art, assets, view)
    for layer in art.layers:
        if layer.in_front == in_front:
            for stack in layer.stacks:
                painter.tiles(layer, stack)
            for figure in layer.figures:
                painter.figure(layer, figure)


class _Painter:
    def __init__(self, picture: Image.Image, art: MapArt, assets: Mapping[str, bytes], view: View) -> None:
        self._picture, self._art, self._view = picture, art, view
        self._page = cache(lambda page: Image.open(io.BytesIO(assets[art.pages[page].image])).convert("RGBA"))
        self._image = cache(self._new_image)

    def tiles(self, layer: ArtLayer, stack: str) -> None:
        art, cells = self._art, unpacked(stack)
        scale = art.scale[0] * layer.scale[0], art.scale[1] * layer.scale[1]
        reach = max(max(art.pages[each.page].slot) + max(map(abs, each.shift)) for each in art.tiles) * max(art.scale)
        x, y = (
            (cells[axis] + 0.5) * layer.grid[axis] * scale[axis]
            + layer.position[axis] * art.scale[axis]
            - self._view[axis]
            for axis in (0, 1)
        )
        seen = (x > -reach) & (x < self._view[2] + reach) & (y > -reach) & (y < self._view[3] + reach)
        found = zip(cells[1, seen].tolist(), x[seen].tolist(), y[seen].tolist(), cells[2, seen].tolist(), strict=True)
        for _, across, down, number in sorted(
            found, key=lambda each: (each[0], each[1] * (-1 if layer.order == "left" else 1))
        ):
            tile = art.tiles[number]
            image = self._image(tile.page, tile.stamp, tile.flips, scale, _faded(layer, tile.alpha))
            self._paste(image, (across + tile.shift[0] * scale[0], down + tile.shift[1] * scale[1]))

    def figure(self, layer: ArtLayer, figure: Figure) -> None:
        art = self._art
        image = self._image(figure.page, figure.stamp, figure.flips, (1, 1), _faded(layer, figure.alpha))
        scale = art.scale[0] * figure.scale[0], art.scale[1] * figure.scale[1]
        places = []
        for axis in (0, 1):
            at = (layer.position[axis] + figure.position[axis]) * art.scale[axis] - self._view[axis]
            step = image.size[axis] * scale[axis]
            copies = range(-1, math.ceil(self._view[2 + axis] / step) + 1) if layer.repeat[axis] else ()
            places.append([at % step + copy * step for copy in copies] or [at])
        cos, sin = math.cos(math.radians(figure.degrees)), math.sin(math.radians(figure.degrees))
        matrix = np.array([[cos, -sin], [sin, cos]]) * scale
        for place in product(*places):
            self._transform(image, matrix, matrix @ figure.corner + place)

    def _transform(self, image: Image.Image, matrix: NDArray[np.float64], corner: NDArray[np.float64]) -> None:
        """Only the part that is in view is made, however far the picture is stretched."""
        corners = np.array(list(product((0, image.width), (0, image.height)))) @ matrix.T + corner
        first, last = (np.clip(np.round(each), 0, self._picture.size) for each in (corners.min(0), corners.max(0)))
        if (last > first).all():
            back = np.linalg.inv(matrix)
            affine = np.column_stack([back, back @ (first - corner)]).ravel().tolist()
            patch = image.transform((int(last[0] - first[0]), int(last[1] - first[1])), Image.Transform.AFFINE, affine)
            self._picture.paste(patch, (int(first[0]), int(first[1])), patch)

    def _paste(self, image: Image.Image, middle: Vector) -> None:
        corner = math.floor(middle[0] - image.width / 2 + 0.5), math.floor(middle[1] - image.height / 2 + 0.5)
        self._picture.paste(image, corner, image)

    def _new_image(self, page: int, stamp: int, flips: int, scale: Vector, tint: tuple[float, ...]) -> Image.Image:
        left, top, width, height = self._art.pages[page].box(stamp)
        image = self._page(page).crop((left, top, left + width, top + height))
        flips ^= FLIP_X * (scale[0] < 0) | FLIP_Y * (scale[1] < 0)
        for flip, turn in _TURNS:
            image = image.transpose(turn) if flips & flip else image
        size: Size = max(round(width * abs(scale[0])), 1), max(round(height * abs(scale[1])), 1)
        tinted = image.point([round(value * factor) for factor in tint for value in range(256)])
        return tinted.resize(size, Image.Resampling.NEAREST)


def _faded(layer: ArtLayer, alpha: float) -> tuple[float, ...]:
    return *layer.tint[:3], layer.tint[3] * alpha
