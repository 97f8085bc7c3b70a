"""Searches a level from the spawn: footing by footing under gravity, else as one flood."""

import math
from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from gamekiln.graph.reach.bits import lowest, runs, span, spread, under_body
from gamekiln.graph.reach.space import STEPS, Layout, Space
from gamekiln.graph.reach.things import Box

FOLLOWED_DROP = 12 * STEPS
"""Longer falls are all followed together, which keeps the cost linear in tall maps."""


class Footing(NamedTuple):
    """A run of places in one row from which the player can take off at one speed."""

    row: int
    first: int
    last: int
    launch: float


@dataclass
class Reach:
    space: Space
    area: list[int]
    dead_ends: list[Footing] = field(default_factory=list)
    """Ground from which the player can neither get back, nor go on, nor lose a life."""

    def touches(self, box: Box) -> bool:
        return any(self.area[row] & places for row, places in self.space.touching(box))

    def cells(self) -> list[int]:
        """For each map row, the lattice columns that the body can cover."""
        space = self.space
        covered = [0] * (space.rows // STEPS)
        for row, places in enumerate(self.area):
            body = under_body(places << space.width - 1, space.width)
            for above in range(max(0, row - space.height + 1), row + 1):
                covered[above // STEPS] |= body
        return covered


@lru_cache(maxsize=48)
def explore(layout: Layout) -> Reach:
    space = Space(layout)
    start = space.nearest_place(layout.start)
    if start is None:
        return Reach(space, [0] * space.rows)
    if layout.mover.floats:
        return Reach(space, flood(space.free, *start))
    return Climb(space).search(*start)


def flood(free: list[int], column: int, row: int) -> list[int]:
    area = [0] * len(free)
    area[row] = spread(1 << column, free[row])
    pending = {row}
    while pending:
        row = pending.pop()
        for beside in (row - 1, row + 1):
            if 0 <= beside < len(free) and (fresh := area[row] & free[beside] & ~area[beside]):
                area[beside] |= spread(fresh, free[beside])
                pending.add(beside)
    return area


class Climb:
    """A flight is taken to reach every place within the jump's range that free space joins to the take-off."""

    def __init__(self, space: Space) -> None:
        self.space, self.mover = space, space.layout.mover
        self.area = [0] * space.rows
        self._floors, self._sinkable = space.floors(), space.sinkable()
        self._ways_out = space.touching_any(space.layout.ways_out)
        self._fallen = [0] * space.rows
        self._ranges: dict[float, tuple[int, list[int]]] = {}
        self._footings = [
            [_footings_in(row, places, launch) for launch, places in takeoffs.items()]
            for row, takeoffs in enumerate(self._find_takeoffs())
        ]

    def search(self, column: int, row: int) -> Reach:
        start = Footing(row, column, column, self.mover.jump)
        sources: dict[Footing, list[Footing]] = {start: []}
        pending, free_to_go = [start], []
        while pending:
            footing = pending.pop()
            landings, escapes = self.fly(footing)
            if escapes or (footing.row == row and footing.first <= column <= footing.last):
                free_to_go.append(footing)
            for landing in landings:
                if landing not in sources:
                    sources[landing] = []
                    pending.append(landing)
                sources[landing].append(footing)
        while free_to_go:
            free_to_go += sources.pop(free_to_go.pop(), ())
        return Reach(
            self.space, self.area, sorted(each for each in sources if self._floors[each.row] >> each.first & 1)
        )

    def fly(self, footing: Footing) -> tuple[list[Footing], bool]:
        """Adds the flight to `area`. Gives the footings that it gets to, and whether it finds a way out."""
        rise, ranges = self._range(footing.launch)
        top, bottom = max(0, footing.row - rise), min(self.space.rows, footing.row - rise + len(ranges)) - 1
        base = max(0, footing.first - ranges[-1])  # Rows are shifted down by this, so their width costs nothing.
        first, last, origin = footing.first - base, footing.last - base, footing.row - rise
        free = self.space.free
        room = [
            free[row] >> base & span(first - ranges[row - origin], last + ranges[row - origin])
            for row in range(top, bottom + 1)
        ]
        flight = [0] * len(room)
        flight[footing.row - top] = spread(span(first, last), room[footing.row - top])
        self._sweep(flight, room, [places >> base for places in self._sinkable[top : bottom + 1]])
        landings: list[Footing] = []
        escapes = bool(flight[-1] << base & ~self._floors[bottom])
        for row, places in enumerate(flight, top):
            if places:
                escapes |= self._visit(row, places << base, landings)
        self._fall(bottom, flight[-1] << base, landings)
        return landings, escapes

    def _sweep(self, flight: list[int], room: list[int], sinkable: list[int]) -> None:
        """Up and then down, once for the jump and once for each air jump."""
        for _ in range(1 + self.mover.air_jumps):
            for row in range(len(room) - 2, -1, -1):
                if fresh := flight[row + 1] & room[row] & ~flight[row]:
                    flight[row] |= spread(fresh, room[row])
            for row in range(1, len(room)):
                if fresh := flight[row - 1] & sinkable[row - 1] & room[row] & ~flight[row]:
                    flight[row] |= spread(fresh, room[row])

    def _fall(self, row: int, places: int, landings: list[Footing]) -> None:
        for below in range(row + 1, self.space.rows):
            places &= self._sinkable[below - 1] & self.space.free[below]
            places = (places | places << 1 | places >> 1) & self.space.free[below] & ~self._fallen[below]
            if not places:
                return
            self._fallen[below] |= places
            self._visit(below, places, landings)

    def _visit(self, row: int, places: int, landings: list[Footing]) -> bool:
        self.area[row] |= places
        for takeoffs, starts, footings in self._footings[row]:
            if hits := places & takeoffs:
                between = footings[bisect_right(starts, lowest(hits)) - 1 : bisect_right(starts, hits.bit_length() - 1)]
                landings += (each for each in between if hits >> each.first & (2 << each.last - each.first) - 1)
        return bool(places & self._ways_out[row])

    def _range(self, launch: float) -> tuple[int, list[int]]:
        """The rows that a take-off rises by, and for each row from there down, the columns that it can go aside."""
        if launch not in self._ranges:
            space, mover = self.space, self.mover
            rise = min(space.rows, math.floor(mover.rise(launch) / space.step) + bool(mover.slack))
            drop = space.rows if mover.slack else FOLLOWED_DROP
            distances = (mover.distance(launch, rows * space.step) / space.step for rows in range(rise, -drop - 1, -1))
            # On the lattice a body needs a whole step of ground at each end of a jump; the real one needs none.
            overhang = mover.width / space.step - space.width + 2 + bool(mover.slack)
            self._ranges[launch] = rise, [math.floor(min(each, space.columns) + overhang) for each in distances]
        return self._ranges[launch]

    def _find_takeoffs(self) -> list[dict[float, int]]:
        space, mover = self.space, self.mover
        takeoffs: list[dict[float, int]] = [defaultdict(int) for _ in range(space.rows)]
        ladders = space.touching_any(space.layout.ladders)
        for row, free in enumerate(space.free):
            if standing := self._floors[row] | ladders[row] & free:
                takeoffs[row][mover.jump] = standing
            if mover.wall_jump and (row % STEPS or mover.slack):
                takeoffs[row][mover.wall_jump] |= free & ~(free << 1 & free >> 1)
        for box, launch in space.layout.springs:
            for row, places in space.touching(box):
                takeoffs[row][launch] |= places & space.free[row]
        return takeoffs


def _footings_in(row: int, places: int, launch: float) -> tuple[int, list[int], list[Footing]]:
    """The places, and the footings that they make up with the first column of each."""
    footings = [Footing(row, first, last, launch) for first, last in runs(places)]
    return places, [each.first for each in footings], footings
