"""Searches a level from the spawn: footing by footing under gravity, else as one flood."""

from bisect import insort
from collections import defaultdict
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from gamekiln.kits.action.reach.bits import runs, spread, under_body, widened
from gamekiln.kits.action.reach.flight import Air, Flight
from gamekiln.kits.action.reach.space import STEPS, Layout, Space
from gamekiln.kits.action.reach.things import Box


class Footing(NamedTuple):
    """A run of places in one row from which the player can take off."""

    row: int
    first: int
    last: int


@dataclass(eq=False, slots=True)
class _Lane:
    """The footings of one row that give one upward speed."""

    row: int
    launch: float
    unreached: int
    waiting: int = 0
    """Reached, and not yet jumped from."""
    groups: list["_Group"] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class _Group:
    """Footings of a lane that are too far apart for their flights to meet."""

    row: int
    takeoffs: int
    flight: Flight | None = None
    ranges: int = 0
    """The columns within range of those that were reached: one run for each."""


class Climb:
    """The search under gravity, with all the footings of a row as the bits of one integer."""

    def __init__(self, space: Space, column: int, row: int) -> None:
        self.area = [0] * space.rows
        self._space, self._air, self._start = space, Air(space), (column, row)
        self._floors = space.floors()
        self._fallen = [0] * space.rows
        self._lanes = [
            [_Lane(at, launch, places) for launch, places in by_speed.items() if places]
            for at, by_speed in enumerate(_find_takeoffs(space, self._floors))
        ]
        # The lowest lane goes first, so that those above it are reached by the row and not one footing at a time.
        self._pending = [_Lane(row, space.layout.mover.jump, 0, 1 << column)]
        while self._pending:
            self._take_off(self._pending.pop())

    def dead_ends(self) -> list[Footing]:
        """Ground from which the player can neither get back, nor go on, nor lose a life."""
        groups = [group for lanes in self._lanes for lane in lanes for group in lane.groups if group.flight]
        stuck = {group: group.ranges for group in groups}
        freed: dict[int, int] = {}
        landing_in: list[list[tuple[_Group, int]]] = [[] for _ in self._lanes]

        def free(group: _Group, columns: int) -> None:
            if ranges := spread(columns, stuck[group]):
                stuck[group] ^= ranges
                freed[group.row] = freed.get(group.row, 0) | ranges & group.takeoffs

        ways_out, (column, start_row) = self._space.touching_any(self._space.layout.ways_out), self._start
        for group in groups:
            assert group.flight
            bottom, lowest = group.flight.bottom, group.flight.places[-1]
            escapes = lowest & (~self._floors[bottom] | self._sinking(bottom))
            for row, places in enumerate(group.flight.places, group.flight.top):
                escapes |= places & ways_out[row]
                if places and self._lanes[row]:
                    landing_in[row].append((group, places))
            free(group, escapes | (group.takeoffs & 1 << column if group.row == start_row else 0))
        while freed:
            footings = freed.pop(row := max(freed))
            for group, places in landing_in[row]:
                if stuck[group] and (landed := places & footings):
                    free(group, landed)
        found = (Footing(group.row, *run) for group in groups for run in runs(stuck[group] & group.takeoffs))
        return sorted(each for each in found if self._floors[each.row] >> each.first & 1)

    def _take_off(self, lane: _Lane) -> None:
        fresh, lane.waiting = lane.waiting, 0
        if not lane.groups:
            lane.groups = [_Group(lane.row, each) for each in self._air.apart(lane.unreached | fresh, lane.launch)]
        for group in lane.groups:
            if footings := group.takeoffs & fresh:
                flight = group.flight = group.flight or self._air.fly(lane.row, group.takeoffs, lane.launch)
                ranges = widened(footings, self._air.farthest(lane.launch))
                group.ranges |= ranges
                for row, places in enumerate(flight.places, flight.top):
                    if places := places & ranges:
                        self._arrive(row, places)
                self._fall(flight.bottom, flight.places[-1] & ranges)

    def _fall(self, row: int, places: int) -> None:
        while places := places & self._sinking(row):
            row += 1
            places = widened(places, 1) & self._space.free[row] & ~self._fallen[row]
            self._fallen[row] |= places
            self._arrive(row, places)

    def _arrive(self, row: int, places: int) -> None:
        self.area[row] |= places
        for lane in self._lanes[row]:
            if places & lane.unreached:
                if not lane.waiting:
                    insort(self._pending, lane, key=lambda each: each.row)
                footings = spread(places, lane.unreached)
                lane.unreached ^= footings
                lane.waiting |= footings

    def _sinking(self, row: int) -> int:
        return self._air.sinkable[row] & self._space.free[row + 1] if row + 1 < self._space.rows else 0


def _find_takeoffs(space: Space, floors: list[int]) -> list[dict[float, int]]:
    """For each row, the places to take off from, by their upward speed."""
    mover = space.layout.mover
    takeoffs: list[dict[float, int]] = [defaultdict(int) for _ in range(space.rows)]
    ladders = space.touching_any(space.layout.ladders)
    for row, free in enumerate(space.free):
        if standing := floors[row] | ladders[row] & free:
            takeoffs[row][mover.jump] = standing
        if mover.wall_jump and (row % STEPS or mover.slack):
            takeoffs[row][mover.wall_jump] |= free & ~(free << 1 & free >> 1)
    for box, launch in space.layout.springs:
        for row, places in space.touching(box):
            takeoffs[row][launch] |= places & space.free[row]
    return takeoffs


@dataclass
class Reach:
    space: Space
    area: list[int]
    dead_ends: list[Footing] = field(default_factory=list)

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
    climb = Climb(space, *start)
    return Reach(space, climb.area, climb.dead_ends())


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
