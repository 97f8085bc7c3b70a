"""The places where a body fits, on a lattice of half tiles.

A place is the lattice column of the body's left edge and the lattice row of its feet. Rounding the body up to whole
steps loses nothing against terrain, whose gaps are whole tiles.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from gamekiln.graph.model import EMPTY, ONEWAY, SOLID
from gamekiln.kits.action.reach.bits import span, under_body
from gamekiln.kits.action.reach.mover import Mover
from gamekiln.kits.action.reach.things import Box

STEPS = 2
"""Lattice steps to a tile."""

_DIGITS = {
    tile: str.maketrans({each: str((2**STEPS - 1) * (each == tile)) for each in (EMPTY, SOLID, ONEWAY)})
    for tile in (SOLID, ONEWAY)
}
"""A cell as one digit that has a bit for each of its steps."""


@dataclass(frozen=True)
class Layout:
    """All that decides where the player can get to; equal layouts share one search."""

    rows: tuple[str, ...]
    tile: int
    mover: Mover
    start: Box
    solids: tuple[Box, ...] = ()
    ledges: tuple[Box, ...] = ()
    """Their tops can be stood on, but they keep nobody out."""
    ladders: tuple[Box, ...] = ()
    springs: tuple[tuple[Box, float], ...] = ()
    ways_out: tuple[Box, ...] = ()
    """Whoever can touch one of these is not trapped."""


class Space:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.step = layout.tile / STEPS
        self.columns, self.rows = len(layout.rows[0]) * STEPS, len(layout.rows) * STEPS
        self.width = max(1, math.ceil(layout.mover.width / self.step - 1e-6))
        self.height = max(1, math.ceil(layout.mover.height / self.step - 1e-6))
        self._solid = self._terrain(SOLID)
        for box in () if layout.mover.slack else layout.solids:
            cells = span(*self._inside(box.left, box.right))
            first, last = self._inside(box.top, box.bottom)
            for row in range(max(first, 0), min(last + 1, self.rows)):
                self._solid[row] |= cells
        self.free = self._fits()
        for box in layout.solids if layout.mover.slack else ():
            self._keep_out(box)

    def floors(self) -> list[int]:
        """The places with something to stand on."""
        tops = self._terrain(ONEWAY)
        tops = [solid | (0 if row % STEPS else tops[row]) for row, solid in enumerate(self._solid)]
        for box in self.layout.ledges:
            row = math.floor(box.top / self.step)
            if 0 <= row < self.rows:
                tops[row] |= span(math.floor(box.left / self.step), math.ceil(box.right / self.step) - 1)
        return [free & under_body(top, self.width) for free, top in zip(self.free, [*tops[1:], 0], strict=True)]

    def sinkable(self) -> list[int]:
        """The places from which the body can go down: all but those on a one-way tile."""
        if self.layout.mover.drops_through:
            return [-1] * self.rows
        tops = self._terrain(ONEWAY)
        return [-1 if row % STEPS else ~under_body(top, self.width) for row, top in enumerate([*tops[1:], 0], 1)]

    def touching(self, box: Box) -> Iterator[tuple[int, int]]:
        """Row by row, the places from which the body may touch the box."""
        mover, step = self.layout.mover, self.step
        places = span(math.floor((box.left - mover.width) / step), math.floor(box.right / step - 1e-6))
        first, last = math.floor(box.top / step), math.ceil((box.bottom + mover.height) / step) - 1
        for row in range(max(first, 0), min(last + 1, self.rows)):
            yield row, places

    def touching_any(self, boxes: Iterable[Box]) -> list[int]:
        rows = [0] * self.rows
        for box in boxes:
            for row, places in self.touching(box):
                rows[row] |= places
        return rows

    def nearest_place(self, box: Box) -> tuple[int, int] | None:
        """The column and row at which a body that starts in this box comes to fit, if it does within a tile."""
        column, row = round(box.left / self.step), round(box.bottom / self.step) - 1
        shifts = [(across, down) for across in range(-STEPS, STEPS + 1) for down in range(-STEPS, STEPS + 1)]
        for across, down in sorted(shifts, key=lambda shift: abs(shift[0]) + abs(shift[1])):
            if 0 <= row + down < self.rows and column + across >= 0 and self.free[row + down] >> column + across & 1:
                return column + across, row + down
        return None

    def cell(self, column: int, row: int) -> tuple[int, int]:
        """The map cell at the middle of the feet of a body in this place."""
        return (column + self.width // 2) // STEPS, row // STEPS

    def _terrain(self, tile: str) -> list[int]:
        bits = [int(row[::-1].translate(_DIGITS[tile]), 2**STEPS) for row in self.layout.rows]
        return [row for row in bits for _ in range(STEPS)]

    def _inside(self, low: float, high: float) -> tuple[int, int]:
        """The steps that an extent covers whole; one too thin for that still blocks at its middle."""
        first, last = math.ceil(low / self.step - 1e-6), math.floor(high / self.step + 1e-6) - 1
        middle = math.floor((low + high) / 2 / self.step)
        return (first, last) if first <= last else (middle, middle)

    def _keep_out(self, box: Box) -> None:
        """A static body can leave a gap of any size. This takes only the places in which the body cannot miss it."""
        mover, step = self.layout.mover, self.step
        first, last = math.floor((box.left - mover.width) / step) + 1, math.floor(box.right / step) - 1
        rows = range(max(0, math.ceil(box.top / step)), math.ceil((box.bottom + mover.height) / step) - 1)
        for row in range(rows.start, min(rows.stop, self.rows)) if first <= last else ():
            self.free[row] &= ~span(first, last)

    def _fits(self) -> list[int]:
        blocked = [under_body(row, self.width) for row in self._solid]
        on_map = span(0, self.columns - self.width)
        free = [0] * self.rows
        for row in range(self.height - 1, self.rows):
            taken = 0
            for above in blocked[row - self.height + 1 : row + 1]:
                taken |= above
            free[row] = on_map & ~taken
        return free
