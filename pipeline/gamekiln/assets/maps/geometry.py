"""From an editor's pixels to the level's cells."""

import math
from collections.abc import Iterator
from itertools import pairwise

from gamekiln.assets.maps.drawing import Point
from gamekiln.graph.model import Anchor

Cell = tuple[int, int]
Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""


def in_cells(outline: tuple[Point, ...], grid: Point) -> tuple[Point, ...]:
    return tuple((x / grid[0], y / grid[1]) for x, y in outline)


def box_of(outline: tuple[Point, ...]) -> Box:
    xs, ys = zip(*outline, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def home_cell(outline: tuple[Point, ...], anchor: Anchor) -> Cell:
    """The cell at its feet, its middle or its top. It may be drawn up to half a cell into the ground."""
    left, top, right, bottom = box_of(outline)
    column, inset = math.floor((left + right) / 2), min(0.5, (bottom - top) / 2)
    if anchor == "standing":  # A point that was snapped to the grid lies on the line under the cell that it stands in.
        return column, math.ceil(bottom - inset) - 1
    return column, math.floor(top + inset if anchor == "hanging" else (top + bottom) / 2)


def covered_cells(outline: tuple[Point, ...]) -> Iterator[Cell]:
    """Those whose middle is inside the polygon. A shape too thin for that gets the row or column that it lies in."""
    left, top, right, bottom = box_of(outline)
    columns, rows = _middles(left, right), _middles(top, bottom)
    if not (columns and rows):
        column, row = home_cell(outline, "centred")
        yield from ((x, y) for y in rows or [row] for x in columns or [column])
        return
    edges = list(pairwise((*outline, outline[0])))
    for row in rows:
        y = row + 0.5
        crossings = sorted(a + (c - a) * (y - b) / (d - b) for (a, b), (c, d) in edges if (b <= y) != (d <= y))
        for start, end in zip(crossings[::2], crossings[1::2], strict=True):
            yield from ((column, row) for column in _middles(start, end))


def _middles(start: float, end: float) -> range:
    return range(math.ceil(start - 0.5), math.ceil(end - 0.5))
