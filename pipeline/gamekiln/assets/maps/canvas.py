"""From an editor's pixels to cells. The canvas collects them anywhere, negative ones too, and cuts the level out."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from gamekiln.assets.maps.drawing import Layer, Point, Spot, Thing
from gamekiln.assets.maps.nodes import MapError
from gamekiln.graph import limits
from gamekiln.graph.model import EMPTY, SOLID, Anchor, Placement
from gamekiln.graph.report import Place
from gamekiln.graph.resolve.map_data import Meaning

Cell = tuple[int, int]
Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""
KEEP = " "
"""In a stroke: leave this cell as it is."""
_HEADROOM = 5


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


class Stroke(NamedTuple):
    """Part of one row."""

    column: int
    row: int
    cells: str
    spot: Callable[[int], Place]
    """By index into `cells`."""


class Area(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    def holds(self, column: int, row: int) -> bool:
        return 0 <= column - self.left < self.width and 0 <= row - self.top < self.height


class Origin(NamedTuple):
    """The object, or the cell of a layer's own grid, that placed some entities."""

    entity: str
    cells: list[Cell]
    layer: Layer
    thing: Thing | None = None
    tile: Cell | None = None


class Canvas:
    def __init__(self) -> None:
        self.strokes: list[Stroke] = []
        self.entities: dict[tuple[Cell, str], tuple[Meaning, Spot]] = {}
        self.origins: list[Origin] = []
        self.terrain_layers: set[Spot] = set()

    def place(self, cell: Cell, meaning: Meaning, spot: Spot) -> bool:
        """False if the cell already has one."""
        assert meaning.entity
        if (cell, meaning.entity) in self.entities:
            return False
        if len(self.entities) == limits.PLACEMENTS:
            raise MapError(f"the map places more than {limits.PLACEMENTS} entities", "place fewer", spot(), "E_LIMIT")
        self.entities[cell, meaning.entity] = meaning, spot
        return True

    def used_area(self, side_view: bool) -> Area | None:
        """Around all that is drawn. The level's top is a wall, so an open sky gets room to jump in."""
        cells = [cell for cell, _ in self.entities]
        for column, row, text, _ in self.strokes:
            cells += [(column + len(text) - len(text.lstrip(KEEP)), row), (column + len(text.rstrip(KEEP)) - 1, row)]
        if not cells:
            return None
        columns, rows = zip(*cells, strict=True)
        area = Area(min(columns), min(rows), max(columns) - min(columns) + 1, max(rows) - min(rows) + 1)
        roofed = area.width > limits.MAP_SIDE or self.rows(area._replace(height=1)) == [SOLID * area.width]
        above = _HEADROOM if side_view and not roofed else 0
        return area._replace(top=area.top - above, height=area.height + above)

    def rows(self, area: Area) -> list[str]:
        rows = [bytearray(EMPTY.encode() * area.width) for _ in range(area.height)]
        for column, row, text, _ in self.strokes:
            if 0 <= row - area.top < area.height:
                at = column - area.left
                for run in text.split(KEEP):
                    start, end = max(at, 0), min(at + len(run), area.width)
                    if start < end:
                        rows[row - area.top][start:end] = run[start - at : end - at].encode()
                    at += len(run) + 1
        return [row.decode() for row in rows]

    def placements(self, area: Area) -> list[Placement]:
        return [
            meaning.placed(column - area.left, row - area.top)
            for ((column, row), _), (meaning, _) in self.entities.items()
            if area.holds(column, row)
        ]

    def outside(self, area: Area) -> list[tuple[str, Spot]]:
        found = [(entity, spot) for (cell, entity), (_, spot) in self.entities.items() if not area.holds(*cell)]
        for stroke in self.strokes:
            ends = len(stroke.cells) - len(stroke.cells.lstrip(KEEP)), len(stroke.cells.rstrip(KEEP)) - 1
            beyond = [at for at in ends if not area.holds(stroke.column + at, stroke.row)]
            found += [("terrain", partial(stroke.spot, at)) for at in beyond[:1]]
        return found

    def written_at(self, cell: Cell, about: str) -> Place | None:
        """Of the entity in a cell, above all one that `about` names; or else of its terrain."""
        here = [(name not in about, spot) for (at, name), (_, spot) in self.entities.items() if at == cell]
        if here:
            return min(here, key=lambda each: each[0])[1]()
        for column, row, text, spot in reversed(self.strokes):
            if row == cell[1] and 0 <= cell[0] - column < len(text):
                return spot(cell[0] - column)
        return None
