"""Whether a switch can be pressed: by the player, from beside the wall that it is in, by a block or by a hit."""

import math
from collections.abc import Callable, Collection

from gamekiln.graph.manifest.spec import listed
from gamekiln.graph.model import SOLID
from gamekiln.kits.action.reach.things import Box, Thing
from gamekiln.kits.action.reach.world import LevelWorld, Released

_WAYS = ((1, 0), (-1, 0), (0, 1), (0, -1))


def pressers(switch: Thing) -> list[str]:
    return listed(switch.traits["switch"].get("pressers", "player"))


def targets(switch: Thing) -> list[str]:
    return listed(switch.traits["switch"].get("target"))


def touched_box(world: LevelWorld, thing: Thing) -> Box:
    """A button that is set in a wall is pressed at the wall's face."""
    if "pressers" not in thing.traits.get("switch", ()):
        return thing.box
    box, tile = thing.box.grown(-0.05), world.tile
    columns = range(math.floor(box.left / tile), math.ceil(box.right / tile))
    rows = range(math.floor(box.top / tile), math.ceil(box.bottom / tile))
    if all(world.is_solid(column, row) for row in rows for column in columns):
        return Box(columns.start * tile, rows.start * tile, columns.stop * tile, rows.stop * tile)
    return thing.box


def may_stand_on(world: LevelWorld, switch: Thing, spawned: Collection[str], can_push: Callable[[Thing], bool]) -> bool:
    """Whether something that presses it, besides the player, may get onto it."""
    words, game = pressers(switch), world.game
    names = {*words, *(kind for word in words for kind in game.groups().get(word, ()))}
    if not names.isdisjoint(spawned) or (spawned and "enemy" in words):
        return True
    for thing in world.things:
        is_named = not thing.names.isdisjoint(words)
        if thing.has("push"):
            if (is_named or "anything" in words) and can_push(thing):
                return True
        elif thing is not world.player and (
            (is_named and thing is not switch)
            or (thing.entity.body == "character" and thing.entity.team == "enemy" and "enemy" in words)
        ):
            return True
    return False


def can_be_pushed_to(world: LevelWorld, released: Released, block: Thing, plate: Box) -> bool:
    """Only walls and shut doors count: a block needs a free cell ahead of it, and one behind for the pusher."""
    start = block.column, block.row
    seen, pending = {start}, [start]
    columns, rows = range(len(world.level.rows[0])), range(len(world.level.rows))
    layout = world.layout(released, world.mover)

    def is_free(column: int, row: int) -> bool:
        middle = world.cell_box(column, row).grown(-world.tile / 4)
        is_open = column in columns and row in rows and layout.rows[row][column] != SOLID
        return is_open and not any(map(middle.meets, layout.solids))

    while pending:
        column, row = pending.pop()
        if block.box.moved((column - start[0]) * world.tile, (row - start[1]) * world.tile).meets(plate):
            return True
        for x, y in _WAYS:
            # From the side it may fall, or be carried by a lift.
            is_pushed = is_free(column - x, row - y) or (world.game.side_view and (y or _has_lifts(world)))
            rises = world.game.side_view and y < 0 and not _has_lifts(world)
            if (cell := (column + x, row + y)) not in seen and is_free(*cell) and is_pushed and not rises:
                seen.add(cell)
                pending.append(cell)
    return False


def in_effect(worked: list[Thing], world: LevelWorld, removed: Callable[[Thing], bool]) -> list[Thing]:
    """Of the switches that can be worked, those that are not held back by another which has to be on as well."""
    joint = [each for each in world.things if each.traits.get("switch", {}).get("joint") == "all"]
    stuck = {tuple(targets(each)) for each in joint if each not in worked and not removed(each)}
    return [each for each in worked if each not in joint or tuple(targets(each)) not in stuck]


def _has_lifts(world: LevelWorld) -> bool:
    return any(thing.has("carry") for thing in world.blocks)
