"""The kind of terrain that is nearest to a tile's collision shape, and what a flip makes of a slope."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product
from typing import Any

from gamekiln.assets.maps.drawing import Flips, Point
from gamekiln.graph.model import TerrainKind

Outline = tuple[Point, ...]
"""In a cell of one by one."""
NO_SHAPE = "none"
_SLOPES = {
    "slope_up": (0.0, 1.0),
    "slope_down": (1.0, 0.0),
    "slope_up_low": (0.0, 0.5),
    "slope_up_high": (0.5, 1.0),
    "slope_down_high": (1.0, 0.5),
    "slope_down_low": (0.5, 0.0),
}
"""The height of the ground at the left and at the right."""
_SAMPLES = 16
_SLACK = 0.1
"""The share of the cell in which a shape drawn by hand may differ from a slope."""
_LEDGE_TOP, _LEDGE_BOTTOM = 0.25, 0.65
_Mask = frozenset[tuple[int, int]]


def kind_of_shape(outlines: Sequence[Outline], flips: Flips) -> str:
    """Seen from the side. A shape that is no slope and no ledge fills its cell."""
    if not outlines:
        return NO_SHAPE
    mask = _mask(tuple(tuple(_flipped(point, flips) for point in outline) for outline in outlines))
    blocks = {"solid": (1.0, 1.0), "half": (0.5, 0.5), "low": (0.25, 0.25), "high": (0.75, 0.75), "": (0.0, 0.0)}
    misses = {name: len(mask ^ _mask((_ground(*heights),))) for name, heights in (blocks | _SLOPES).items()}
    nearest = min(misses, key=misses.__getitem__)
    if nearest in _SLOPES and misses[nearest] <= _SLACK * _SAMPLES**2:
        return nearest
    columns, rows = {column for column, _ in mask}, {row for _, row in mask}
    is_wide = len(columns) >= _SAMPLES / 2
    is_ledge = is_wide and min(rows) <= _LEDGE_TOP * _SAMPLES and max(rows) < _LEDGE_BOTTOM * _SAMPLES
    return "oneway" if is_ledge else "solid"


def slanted_cells(outline: Outline) -> Iterator[tuple[int, int]]:
    """Those through which an edge runs about as steeply as some slope. The outline is in cells."""
    for (a, b), (c, d) in pairwise((*outline, outline[0])):
        if 0.3 * abs(c - a) < abs(d - b) < 1.5 * abs(c - a):
            for column in range(math.floor(min(a, c)), math.ceil(max(a, c))):
                yield column, math.floor(b + (d - b) * (column + 0.5 - a) / (c - a))


def slope_in(cell: tuple[int, int], outline: Outline) -> str:
    """The slope that a large shape makes in one cell, or nothing."""
    kind = kind_of_shape([tuple((x - cell[0], y - cell[1]) for x, y in outline)], Flips())
    return kind if kind in _SLOPES else ""


def under_line(line: Outline) -> Outline:
    """An open line stands for the ground below it; a level one for a ledge."""
    (left, start), (right, end) = line[0], line[-1]
    heights = [y for _, y in line]
    bottom = max(heights) + 2 / _SAMPLES if max(heights) - min(heights) < 0.2 else 1.0
    return line if (left, start) == (right, end) else (*line, (right, bottom), (left, bottom))


def turned(kind: TerrainKind, flips: Flips) -> TerrainKind:
    """What it would be if its slope and its push were flipped too. A slope that ends up on the ceiling is a wall."""
    x, y = kind.push[::-1] if flips.diagonal else kind.push
    changes: dict[str, Any] = {"push": (-x if flips.x else x, -y if flips.y else y)}
    if kind.slope and (flips.y or flips.diagonal):
        slope = _SLOPES.get(kind_of_shape([_ground(*kind.slope)], flips))
        changes |= {"slope": slope, "solid": slope is None}
    elif kind.slope and flips.x:
        changes["slope"] = kind.slope[::-1]
    return kind.model_copy(update=changes)


def _ground(left: float, right: float) -> Outline:
    return (0, 1), (0, 1 - left), (1, 1 - right), (1, 1)


def _flipped(point: Point, flips: Flips) -> Point:
    x, y = point[::-1] if flips.diagonal else point
    return 1 - x if flips.x else x, 1 - y if flips.y else y


@lru_cache(maxsize=1024)
def _mask(outlines: tuple[Outline, ...]) -> _Mask:
    found: set[tuple[int, int]] = set()
    for outline, row in product(outlines, range(_SAMPLES)):
        y = (row + 0.49) / _SAMPLES  # Off the middle, so that no sample lies on a diagonal.
        edges = pairwise((*outline, outline[0]))
        crossings = sorted(a + (c - a) * (y - b) / (d - b) for (a, b), (c, d) in edges if (b <= y) != (d <= y))
        for start, end in zip(crossings[::2], crossings[1::2], strict=True):
            found.update((column, row) for column in range(_SAMPLES) if start <= (column + 0.5) / _SAMPLES < end)
    return frozenset(found)
