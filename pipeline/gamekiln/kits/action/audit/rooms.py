"""A room as the audit sees it: entered in several places, and left by doors and edges."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from gamekiln.graph.model import Border, Edge, Entity, Game, Level
from gamekiln.graph.placing import cell_position
from gamekiln.graph.resolve.edges import OPPOSITE, border, border_cell, is_wall, may_open
from gamekiln.kits.action.reach.explore import Footing, Reach, explore
from gamekiln.kits.action.reach.mover import Mover
from gamekiln.kits.action.reach.space import Layout, Space
from gamekiln.kits.action.reach.things import Box, Thing
from gamekiln.kits.action.reach.world import LevelWorld, Released
from gamekiln.kits.action.ways import Way, arrivals, placed_doors


class Exit(NamedTuple):
    """A door, or one cell of an edge."""

    thing: Thing
    to: str
    starts: tuple[Box, ...]
    """Where the player may come out. With none, it is where that room's player stands."""
    needs_opening: bool = False
    """A wall is beyond it, which can be removed from the other side."""

    @property
    def is_edge(self) -> bool:
        return not self.thing.components


class RoomWorld(LevelWorld):
    """The same level, searched from `starts` in place of where its player stands."""

    def __init__(self, world: LevelWorld) -> None:
        vars(self).update(vars(world))
        self.starts: frozenset[Box] = frozenset()

    def reach(self, released: Released, mover: Mover) -> Reach:
        return _explore_from(self.layout(released, mover), self.starts)

    @cached_property
    def exits(self) -> list[Exit]:
        return exits_of(self)

    @cached_property
    def stands_on_the_room_below(self) -> bool:
        """That is a floor which the search of jumps does not know."""
        below = (at for edge in self.level.edges if edge.side == "down" for at in edge.walls)
        return self.game.side_view and any(not is_wall(self.game, self.level.rows[-1][at]) for at in below)


def exits_of(world: LevelWorld) -> list[Exit]:
    game, level = world.game, world.level
    things = {(thing.name, thing.column, thing.row): thing for thing in world.things}
    found = [
        Exit(things[way.door.entity, way.door.column, way.door.row], way.to, starts_of(game, way))
        for way in placed_doors(game, level)
        if way.door
    ]
    return found + [each for edge in level.edges for each in _along(world, edge)]


def starts_of(game: Game, way: Way) -> tuple[Box, ...]:
    found = arrivals(game, way, _level(game, way.to))
    size = game.entities[game.player].shape.size
    return tuple(
        Box.around(*cell_position(game, game.player, each.column, each.row), *size)
        for each in (found if way.entry is None else found[:1])
    )


def _level(game: Game, name: str) -> Level:
    return next(level for level in game.levels if level.name == name)


def _along(world: LevelWorld, edge: Edge) -> Iterator[Exit]:
    game, level, tile = world.game, world.level, world.tile
    far, own, walls = _level(game, edge.to), border(level, edge.side), set(edge.walls)
    beyond = border(far, OPPOSITE[edge.side])
    width, height = world.player.entity.shape.size
    for at in range(edge.first, edge.last + 1):
        if not all(
            not is_wall(game, cell) or may_open(game, each, cell)
            for each, cell in ((level, own[at]), (far, beyond[at + edge.shift]))
        ):
            continue
        column, row = border_cell(level, edge.side, at)
        strip = _against(world.cell_box(column, row), edge.side, tile - 2, tile - 2, 1)
        thing = Thing(f"way to {edge.to}", Entity(body="area"), column, row, strip, {}, {})
        cell = world.cell_box(*border_cell(far, OPPOSITE[edge.side], at + edge.shift))
        yield Exit(thing, edge.to, (_against(cell, OPPOSITE[edge.side], width, height),), at in walls)


def _against(cell: Box, side: Border, width: float, height: float, depth: float = 0) -> Box:
    """A box of this size, or only this deep, that stands in a cell and touches one side of it."""
    if side in ("left", "right"):
        left = cell.left if side == "left" else cell.right - (depth or width)
        return Box(left, cell.bottom - height - depth, left + (depth or width), cell.bottom - depth)
    top, middle = cell.top if side == "up" else cell.bottom - (depth or height), (cell.left + cell.right) / 2
    return Box(middle - width / 2, top, middle + width / 2, top + (depth or height))


@lru_cache(maxsize=48)
def _explore_from(layout: Layout, starts: frozenset[Box]) -> Reach:
    """A start that is reached from an earlier one adds nothing. Under gravity the player may come in still rising, so
    that holds only for one straight below it."""
    space = Space(layout)
    area = [0] * space.rows
    dead_ends: set[Footing] = set()
    from_above: dict[float, list[int]] = {}
    for start in sorted(starts, key=lambda box: (box.top, box.left)):
        place = space.nearest_place(start)
        known = area if layout.mover.floats else from_above.get(start.left)
        if place and not (known and known[place[1]] >> place[0] & 1):
            reach = explore(replace(layout, start=start))
            from_above[start.left] = reach.area
            area = [one | other for one, other in zip(area, reach.area, strict=True)]
            dead_ends.update(reach.dead_ends)
    return Reach(space, area, sorted(dead_ends))
