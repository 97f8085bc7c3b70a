"""Collects terrain and entities at any cells, negative ones too, and cuts the level out of them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from gamekiln.assets.maps.drawing import Spot
from gamekiln.assets.maps.geometry import Cell
from gamekiln.assets.maps.nodes import MapError
from gamekiln.graph import limits
from gamekiln.graph.model import EMPTY, SOLID, Placement
from gamekiln.graph.report import Place
from gamekiln.graph.resolve.map_data import Meaning

KEEP = " "
"""In a stroke: leave this cell as it is."""
_HEADROOM = 5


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


class Canvas:
    def __init__(self) -> None:
        self.strokes: list[Stroke] = []
        self.entities: dict[tuple[Cell, str], tuple[Meaning, Spot]] = {}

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
