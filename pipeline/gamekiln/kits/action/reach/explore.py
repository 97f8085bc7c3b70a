"""Searches a level from the spawn: footing by footing under gravity, else as one flood."""

from dataclasses import dataclass, field
from functools import lru_cache

from gamekiln.kits.action.reach.bits import spread, under_body
from gamekiln.kits.action.reach.climb import Climb, Footing
from gamekiln.kits.action.reach.space import STEPS, Layout, Space
from gamekiln.kits.action.reach.things import Box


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
