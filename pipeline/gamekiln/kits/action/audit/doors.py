"""Finds doors that do not keep the player out.

Only a door's own surroundings count: a long way round is what a shortcut is for, and no fault.
"""

import math
from collections.abc import Iterator
from dataclasses import replace

from gamekiln.graph.diagnostics import Diagnostic, warning
from gamekiln.kits.action.audit.visit import Visit
from gamekiln.kits.action.reach.flight import Air
from gamekiln.kits.action.reach.space import STEPS, Layout, Space
from gamekiln.kits.action.reach.stage import Stage
from gamekiln.kits.action.reach.things import Box, Thing

SURROUNDINGS = 4
"""Tiles around the door."""
CLEARANCE = 4.0
"""The height of a jump is overestimated, so it must top a door by this much to count."""
MOST_DOORS = 40


def bypassed_doors(visit: Visit) -> Iterator[Diagnostic]:
    stage = visit.stage
    doors = [
        thing
        for thing in stage.blocks
        if thing.traits.keys() & {"gate", "lock"} and not thing.traits.get("gate", {}).get("open")
    ]
    reported: set[str] = set()
    for door in doors[:MOST_DOORS]:
        if door.name in reported or not visit.can("touch", door):
            continue
        doorway = _Doorway(stage, door, doors)
        if doorway.has_gap() if stage.mover.floats else doorway.can_be_jumped():
            reported.add(door.name)
            problem = f"{door.label} can be {'walked around' if stage.mover.floats else 'jumped over'} while it is shut"
            hint = "make its shape larger, or close the gap with solid tiles"
            yield warning("W_DOOR_BYPASS", stage.path(door.column, door.row), problem, hint)


class _Doorway:
    """The piece of the map around one door."""

    def __init__(self, stage: Stage, door: Thing, doors: list[Thing]) -> None:
        self.stage, self.door = stage, door
        margin = SURROUNDINGS + math.ceil(max(door.entity.shape.size) / stage.tile)
        self.left, self.top = max(0, door.column - margin), max(0, door.row - 2 * margin)
        rows = stage.level.rows[self.top : door.row + margin + 1]
        shift = -self.left * stage.tile, -self.top * stage.tile
        self.box = door.box.moved(*shift)
        self.shut = tuple(each.box.moved(*shift) for each in doors if abs(each.column - door.column) <= 2 * margin)
        cut = tuple(row[self.left : door.column + margin + 1] for row in rows)
        self.layout = Layout(cut, stage.tile, stage.mover, self.box, self.shut)

    def can_be_jumped(self) -> bool:
        stage, door, box = self.stage, self.door, self.box
        if box.right - box.left > box.bottom - box.top:
            return False  # A trapdoor or a bridge.
        # Under a wall a door is meant to seal the way. In the open it is a hurdle, at fault if a plain jump clears it.
        under_wall = any(stage.is_solid(door.column, row) for row in range(self.top, door.row))
        mover = stage.mover if under_wall else stage.mover.plain()
        if mover.rise(mover.jump) < box.bottom - self._summit() + CLEARANCE and not mover.wall_jump:
            return False
        space = Space(replace(self.layout, mover=mover))
        over = math.floor((box.left + box.right) / 2 / space.step)
        for side, left in ((-1, box.left - mover.width - space.step / 2), (1, box.right + space.step / 2)):
            start = space.nearest_place(Box(left, box.top, left + mover.width, box.bottom))
            if start and stage.is_solid(door.column + side, door.row + 1):
                flight = Air(space).fly(start[1], 1 << start[0], mover.jump)
                if any(places >> over & 1 for places in flight.places[: start[1] - flight.top]):
                    return True
        return False

    def has_gap(self) -> bool:
        """Whether the player fits between the door and the ends of the wall that it is set in."""
        lines = [(self._to_wall(-x, -y), self._to_wall(x, y), x, y) for x, y in ((1, 0), (0, 1))]
        before, after, across, down = min(lines, key=lambda line: line[0] + line[1])
        if before + after > SURROUNDINGS + 1:
            return False
        space = Space(self.layout)
        # The body lies over the step at the door's middle, which even a thin door blocks.
        column = (self.door.column - self.left) * STEPS + STEPS // 2 - space.width // 2
        row = (self.door.row - self.top) * STEPS + STEPS // 2 + (space.height - 1) // 2
        places = ((column + across * step, row + down * step) for step in range(-before * STEPS, after * STEPS))
        return any(x >= 0 and 0 <= y < space.rows and space.free[y] >> x & 1 for x, y in places)

    def _to_wall(self, across: int, down: int) -> int:
        steps = range(1, SURROUNDINGS + 1)
        walls = (
            step for step in steps if self.stage.is_solid(self.door.column + across * step, self.door.row + down * step)
        )
        return next(walls, SURROUNDINGS + 1)

    def _summit(self) -> float:
        """The top of the door and of any others that are stacked on it."""
        top = self.box.top
        for other in sorted(self.shut, key=lambda box: -box.bottom):
            if other.meets(self.box._replace(top=top).grown(1)):
                top = min(top, other.top)
        return top
