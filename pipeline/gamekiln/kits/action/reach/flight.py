"""Where one jump can get to. Jumps from one row whose ranges do not meet are followed at once, in the same bits."""

import math
from collections import deque
from typing import NamedTuple

from gamekiln.kits.action.reach.bits import from_runs, runs, spread, widened
from gamekiln.kits.action.reach.space import STEPS, Space

FOLLOWED_DROP = 12 * STEPS
"""Longer falls are all followed together, which keeps the cost linear in tall maps."""


class Flight(NamedTuple):
    top: int
    places: list[int]
    """Row by row, from `top` down."""

    @property
    def bottom(self) -> int:
        return self.top + len(self.places) - 1


class Air:
    """A flight is taken to reach every place within the jump's range that free space joins to the take-off."""

    def __init__(self, space: Space) -> None:
        self.space, self.mover = space, space.layout.mover
        self.sinkable = space.sinkable()
        self._ranges: dict[float, tuple[int, list[int]]] = {}

    def farthest(self, launch: float) -> int:
        """In columns, to either side."""
        return self._range(launch)[1][-1]

    def apart(self, takeoffs: int, launch: float) -> list[int]:
        """The runs of places in as few groups as can each fly together."""
        gap = 2 * self.farthest(launch) + 1
        groups: deque[list[tuple[int, int]]] = deque()
        for first, last in runs(takeoffs):
            groups.append(groups.popleft() if groups and groups[0][-1][1] + gap < first else [])
            groups[-1].append((first, last))
        return list(map(from_runs, groups))

    def fly(self, start: int, takeoffs: int, launch: float) -> Flight:
        """From these places of the row `start`."""
        rise, ranges = self._range(launch)
        top, end = max(0, start - rise), min(self.space.rows, start - rise + len(ranges))
        room, in_range, covered = [], takeoffs, 0
        for free, aside in zip(self.space.free[top:end], ranges[top - start + rise :], strict=False):
            if aside > covered:
                in_range, covered = widened(in_range, aside - covered), aside
            room.append(free & in_range)
        flight = [0] * len(room)
        flight[start - top] = spread(takeoffs, room[start - top])
        self._sweep(flight, room, self.sinkable[top:end])
        return Flight(top, flight)

    def _sweep(self, flight: list[int], room: list[int], sinkable: list[int]) -> None:
        """Up and then down, once for the jump and once for each air jump."""
        for _ in range(1 + self.mover.air_jumps):
            for row in range(len(room) - 2, -1, -1):
                if fresh := flight[row + 1] & room[row] & ~flight[row]:
                    flight[row] |= spread(fresh, room[row])
            for row in range(1, len(room)):
                if fresh := flight[row - 1] & sinkable[row - 1] & room[row] & ~flight[row]:
                    flight[row] |= spread(fresh, room[row])

    def _range(self, launch: float) -> tuple[int, list[int]]:
        """The rows that a take-off rises by, and for each row from there down, the columns that it can go aside."""
        if launch not in self._ranges:
            space, mover = self.space, self.mover
            spare = bool(mover.slack) and not mover.on_lattice
            rise = min(space.rows, math.floor(mover.rise(launch) / space.step) + spare)
            drop = space.rows if mover.slack else FOLLOWED_DROP
            distances = (mover.distance(launch, rows * space.step) / space.step for rows in range(rise, -drop - 1, -1))
            # On the lattice a body needs a whole step of ground at each end of a jump; the real one needs none.
            overhang = mover.width / space.step - space.width + 2 + spare
            self._ranges[launch] = rise, [math.floor(min(each, space.columns) + overhang) for each in distances]
        return self._ranges[launch]
