"""Paints the marks that bots/marks.gd lists, pixel for pixel as the engine's renderer would. It knows of no game."""

import base64
import io
import math
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

from PIL import Image

Tint = tuple[float, ...]
"""Red, green, blue and alpha, where 1 changes nothing. They may be larger."""
Points = tuple[tuple[int, int], ...]

_NUDGE = 1e-4
"""A pixel whose centre is on the border of two texels gets the second."""


class Painter:
    def __init__(self) -> None:
        self._pictures: dict[int, Image.Image] = {}
        # Most of a frame is tiles and letters that were painted a moment ago.
        self._patch = lru_cache(maxsize=1024)(self._new_patch)

    def learn(self, pictures: Mapping[str, str]) -> None:
        """PNGs in base 64, by the numbers that marks know them by."""
        for number, png in pictures.items():
            self._pictures[int(number)] = decoded(png).convert("RGBA")

    def paint(
        self, size: tuple[int, int], marks: Iterable[Sequence[Any]], under: Image.Image | None = None
    ) -> Image.Image:
        canvas = under.resize(size, Image.Resampling.BICUBIC) if under else Image.new("RGB", size)
        for kind, tint, numbers, *source in marks:
            xs, ys = numbers[::2], numbers[1::2]
            if kind == "image":
                xs, ys = [*xs, xs[1] + xs[2] - xs[0]], [*ys, ys[1] + ys[2] - ys[0]]
            spill = kind == "line"
            left, top = max(min(xs) - spill, 0), max(min(ys) - spill, 0)
            extent = min(max(xs) + spill, size[0]) - left, min(max(ys) + spill, size[1]) - top
            if min(extent) <= 0:
                continue
            points = tuple((x - left, y - top) for x, y in zip(xs, ys, strict=True))
            if kind == "image":
                patch = self._patch(source[0], tuple(source[1]), points, extent, tuple(tint))
                canvas.paste(patch, (left, top), patch)
            else:
                *color, alpha = (_byte(255 * each) for each in tint)
                canvas.paste(tuple(color), (left, top), (_stroked if spill else _filled)(points, extent, alpha))
        return canvas

    def _new_patch(
        self, number: int, region: Sequence[float], points: Points, extent: tuple[int, int], tint: Tint
    ) -> Image.Image:
        (x, y), across, down = points[:3]
        (a, d), (b, e) = (across[0] - x, across[1] - y), (down[0] - x, down[1] - y)
        area = a * e - b * d
        if not area:
            return Image.new("RGBA", extent)
        left, top, width, height = region
        whole = math.floor(left), math.floor(top), math.ceil(left + width), math.ceil(top + height)
        # From the patch's pixels back to the region's.
        rows = (e * width / area, -b * width / area, left % 1), (-d * height / area, a * height / area, top % 1)
        back = [each for per_x, per_y, at in rows for each in (per_x, per_y, at + _NUDGE - per_x * x - per_y * y)]
        patch = self._pictures[number].crop(whole).transform(extent, Image.Transform.AFFINE, back)
        return patch if tint == (1, 1, 1, 1) else patch.point(_tinting(tint))


def decoded(png: str) -> Image.Image:
    return Image.open(io.BytesIO(base64.b64decode(png)))


def _byte(value: float) -> int:
    return max(0, min(255, round(value)))


@lru_cache(maxsize=256)
def _tinting(tint: Tint) -> list[int]:
    return [_byte(value * factor) for factor in tint for value in range(256)]


@lru_cache(maxsize=256)
def _filled(points: Points, extent: tuple[int, int], alpha: int) -> Image.Image:
    """The pixels whose centres are inside. Pillow's polygons take in those that the outline only touches."""
    crossings: list[list[int]] = [[] for _ in range(extent[1])]
    for (x, y), (to_x, to_y) in zip(points, points[1:] + points[:1], strict=True):
        for row in range(max(min(y, to_y), 0), min(max(y, to_y), extent[1])):
            crossings[row].append(math.ceil(x + (to_x - x) * (row + 0.5 - y) / (to_y - y) - 0.5))
    mask = Image.new("L", extent)
    for row, found in enumerate(map(sorted, crossings)):
        for start, end in zip(found[::2], found[1::2], strict=True):
            mask.paste(alpha, (start, row, end, row + 1))
    return mask


def _stroked(points: Points, extent: tuple[int, int], alpha: int) -> Image.Image:
    """One pixel for each column that a line crosses, or for each row if it is steep."""
    mask = Image.new("L", extent)
    for (x, y), (to_x, to_y) in pairwise(points):
        steps = max(abs(to_x - x), abs(to_y - y))
        for share in ((step + 0.5) / steps for step in range(steps)):
            column, row = math.ceil(x + (to_x - x) * share) - 1, math.ceil(y + (to_y - y) * share) - 1
            mask.paste(alpha, (column, row, column + 1, row + 1))
    return mask
