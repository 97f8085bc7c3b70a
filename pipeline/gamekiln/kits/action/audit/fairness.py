"""Warnings about a level's layout that do not by themselves stop the game from being won."""

import math
from collections.abc import Iterator
from dataclasses import replace

from gamekiln.graph.diagnostics import Diagnostic, warning
from gamekiln.graph.manifest.traits import number
from gamekiln.graph.model import EMPTY
from gamekiln.kits.action.audit.progress import Progress
from gamekiln.kits.action.audit.visit import Visit
from gamekiln.kits.action.reach.explore import explore
from gamekiln.kits.action.reach.flight import Air
from gamekiln.kits.action.reach.space import STEPS, Layout, Space
from gamekiln.kits.action.reach.things import Box, Thing
from gamekiln.kits.action.reach.world import LevelWorld

WALLED_SHARE = 0.85
"""A map with this much of its border solid is meant to be closed."""
SURROUNDINGS = 4
"""Tiles around the door."""
CLEARANCE = 4.0
"""The height of a jump is overestimated, so it must top a door by this much to count."""
MOST_DOORS = 40


def spawn_findings(world: LevelWorld) -> Iterator[Diagnostic]:
    reported: set[str] = set()
    for thing in world.things:
        if thing.name in reported or not (thing.entity.body == "character" or thing.has("respawn")):
            continue
        if thing.name in world.game.players and not world.level.has_start:
            continue
        path = world.path(thing.column, thing.row)
        if thing.entity.body == "character" and "fly" not in thing.traits and world.is_in_wall(thing.box):
            width, height = thing.entity.shape.size
            problem = f"{thing.label} starts inside a wall: it is {width:g} by {height:g} px"
            yield warning("W_SPAWN", path, problem, "clear the cells around it, or move it")
        elif _falls(world, thing) and _is_over_pit(world, thing):
            yield warning("W_SPAWN", path, f"{thing.label} starts over a pit", "put ground under it, or move it")
        else:
            continue
        reported.add(thing.name)


def arena_holes(visit: Visit) -> Iterator[Diagnostic]:
    world = visit.world
    if not world.game.floor_is_wall:
        return
    right, bottom = len(world.level.rows[0]) - 1, len(world.level.rows) - 1
    border = [(column, 0) for column in range(right)] + [(right, row) for row in range(bottom)]
    border += [(column, bottom) for column in range(right, 0, -1)] + [(0, row) for row in range(bottom, 0, -1)]
    holes = [cell for cell in border if not world.is_solid(*cell)]
    if len(holes) > len(border) * (1 - WALLED_SHARE):
        return
    openings: list[list[tuple[int, int]]] = []
    for cell in holes:
        if not openings or math.dist(openings[-1][-1], cell) > 1:
            openings.append([])
        openings[-1].append(cell)
    filled = {(thing.column, thing.row) for thing in (*world.things, *(each.thing for each in visit.exits()))}
    for opening in openings:
        if filled.isdisjoint(opening) and visit.reach.touches(world.cell_box(*opening[0])):
            column, row = opening[0]
            problem = f"the wall around the arena has a hole at column {column}, row {row}"
            yield warning("W_ARENA_HOLE", world.path(column, row), problem, "fill it with a solid tile")
            return


def dead_ends(visit: Visit) -> Iterator[Diagnostic]:
    if visit.finished and visit.reach.dead_ends:
        footing = visit.reach.dead_ends[-1]
        column, row = visit.reach.space.cell((footing.first + footing.last) // 2, footing.row)
        problem = f"a player who drops to column {column}, row {row} can neither get out nor lose a life"
        hint = "add a step, a ladder or a spring, or make it a deadly pit"
        yield warning("W_NO_WAY_OUT", visit.world.path(column, row), problem, hint)


def broken_links(visit: Visit) -> Iterator[Diagnostic]:
    world = visit.world
    for link in world.level.links:
        cells = link.start[0] - world.player.column, link.start[1] - world.player.row
        start = world.player.box.moved(cells[0] * world.tile, cells[1] * world.tile)
        reach = explore(replace(world.layout(visit.released, visit.mover), start=start))
        if not reach.touches(world.cell_box(*link.end)):
            ends = f"column {link.start[0]}, row {link.start[1]} to column {link.end[0]}, row {link.end[1]}"
            problem = f"the link {link.label} does not hold: the player cannot get from {ends}"
            yield warning("W_LINK", world.path(*link.start), problem, "join the two places in the level's generator")


def _falls(world: LevelWorld, thing: Thing) -> bool:
    if world.game.floor_is_wall or world.game.settings.gravity <= 0:
        return False
    return thing.has("respawn") or number(thing.traits.get("jumper", {}), "gravity_scale") > 0


def _is_over_pit(world: LevelWorld, thing: Thing) -> bool:
    box = thing.box
    first, last = max(0, math.floor(box.left / world.tile)), math.ceil(box.right / world.tile)
    if any(row[first:last].strip(EMPTY) for row in world.level.rows[thing.row + 1 :]):
        return False
    supports = (each for each in world.in_line_with(box) if each.blocks or each.has("launch", "climb"))
    return not any(
        each.box.left < box.right and each.box.right > box.left and each.row >= thing.row for each in supports
    )


def bypassed_doors(visit: Visit) -> Iterator[Diagnostic]:
    """Only a door's own surroundings count: a long way round is what a shortcut is for, and no fault."""
    world = visit.world
    doors = [
        thing for thing in world.blocks if thing.has("gate", "lock") and not thing.traits.get("gate", {}).get("open")
    ]
    reported: set[str] = set()
    for door in doors[:MOST_DOORS]:
        if door.name in reported or not visit.can("touch", door):
            continue
        doorway = _Doorway(world, door, doors)
        if doorway.has_gap() if world.mover.floats else doorway.can_be_jumped():
            reported.add(door.name)
            problem = f"{door.label} can be {'walked around' if world.mover.floats else 'jumped over'} while it is shut"
            hint = "make its shape larger, or close the gap with solid tiles"
            yield warning("W_DOOR_BYPASS", world.path(door.column, door.row), problem, hint)


def doors_on_the_border(progress: Progress, visit: Visit) -> Iterator[Diagnostic]:
    """One who comes over an edge into a shut door is put down beyond it."""
    world = visit.world
    shut = [x for x in world.blocks if x.has("gate", "lock") and not x.traits.get("gate", {}).get("open")]
    came_from = progress.first_way_in.get(world.level.name)
    ways = progress.visits[came_from].exits() if came_from else []
    starts = [each.starts[0] for each in ways if each.is_edge and each.to == world.level.name]
    for door in [door for door in shut if any(door.box.grown(-1).meets(start) for start in starts)][:1]:
        problem = f"{door.label} does not stop a player who comes from {came_from}, since they come in past it"
        hint = f"move it one cell further in, or into {came_from}"
        yield warning("W_DOOR_BYPASS", world.path(door.column, door.row), problem, hint)


class _Doorway:
    """The piece of the map around one door."""

    def __init__(self, world: LevelWorld, door: Thing, doors: list[Thing]) -> None:
        self.world, self.door = world, door
        margin = SURROUNDINGS + math.ceil(max(door.entity.shape.size) / world.tile)
        self.left, self.top = max(0, door.column - margin), max(0, door.row - 2 * margin)
        rows = world.ground.at_start[self.top : door.row + margin + 1]
        shift = -self.left * world.tile, -self.top * world.tile
        self.box = door.box.moved(*shift)
        self.shut = tuple(each.box.moved(*shift) for each in doors if abs(each.column - door.column) <= 2 * margin)
        cut = tuple(row[self.left : door.column + margin + 1] for row in rows)
        self.layout = Layout(cut, world.tile, world.mover, self.box, self.shut)

    def can_be_jumped(self) -> bool:
        world, door, box = self.world, self.door, self.box
        if box.right - box.left > box.bottom - box.top:
            return False  # A trapdoor or a bridge.
        # Under a wall a door is meant to seal the way. In the open it is a hurdle, at fault if a plain jump clears it.
        under_wall = any(world.is_solid(door.column, row) for row in range(self.top, door.row))
        mover = world.mover if under_wall else world.mover.plain()
        if mover.rise(mover.jump) < box.bottom - self._summit() + CLEARANCE and not mover.wall_jump:
            return False
        space = Space(replace(self.layout, mover=mover))
        over = math.floor((box.left + box.right) / 2 / space.step)
        for side, left in ((-1, box.left - mover.width - space.step / 2), (1, box.right + space.step / 2)):
            start = space.nearest_place(Box(left, box.top, left + mover.width, box.bottom))
            if start and world.is_solid(door.column + side, door.row + 1):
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
            step for step in steps if self.world.is_solid(self.door.column + across * step, self.door.row + down * step)
        )
        return next(walls, SURROUNDINGS + 1)

    def _summit(self) -> float:
        """The top of the door and of any others that are stacked on it."""
        top = self.box.top
        for other in sorted(self.shut, key=lambda box: -box.bottom):
            if other.meets(self.box._replace(top=top).grown(1)):
                top = min(top, other.top)
        return top
