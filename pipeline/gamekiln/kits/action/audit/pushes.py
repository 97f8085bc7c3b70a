"""The ways in which the player can be put on the far side of a wall, which the search for its reach does not follow.

A body that finds itself inside something solid is moved to the nearest free place, whatever lies between.
"""

from collections.abc import Collection

from gamekiln.kits.action.reach.explore import Reach
from gamekiln.kits.action.reach.things import Box
from gamekiln.kits.action.reach.world import LevelWorld
from gamekiln.playtest.bots.rulebook import ANY_ENTITY, RuleBook


def may_be_pushed(
    book: RuleBook, world: LevelWorld, reach: Reach, spawned: Collection[str], toggled: set[str], toggled_once: set[str]
) -> bool:
    """`toggled` names the gates that may open and close in play, and `toggled_once` those that change just once."""
    player = world.player
    if book.having("not_player", player.components) or player.name in spawned or _is_wedged(world, player.box):
        return True
    if world.ground.may_close:
        return True
    for name in spawned:
        if world.game.entities[name].body == "static" or "respawn" in book.traits[name]:
            return True
    for thing in world.things:
        gate, carry = thing.traits.get("gate"), thing.traits.get("carry")
        closes = gate and (toggled & {thing.name, ANY_ENTITY} or (gate.get("open") and thing.name in toggled_once))
        # Even a one-way platform lifts its rider into a ceiling.
        crushes = carry and (
            closes or not carry.get("oneway") or "crumble" in thing.traits or not _is_level(carry.get("path"))
        )
        if thing.blocks and (crushes or (closes and reach.touches(thing.box))):
            return True
        if "respawn" in thing.traits and (thing.roams or _respawns_astray(world, reach, thing.box)):
            return True
    return False


def _is_level(path: object) -> bool:
    return isinstance(path, list) and all(isinstance(point, list | tuple) and not point[1] for point in path)


def _respawns_astray(world: LevelWorld, reach: Reach, checkpoint: Box) -> bool:
    """A checkpoint can be touched at its edge, from the other side of something."""
    width, height = world.player.entity.shape.size
    x = (checkpoint.left + checkpoint.right) / 2
    y = checkpoint.bottom - height / 2 if world.game.side_view else (checkpoint.top + checkpoint.bottom) / 2
    is_astray = _is_wedged(world, Box.around(x, y, width, height)) or not reach.touches(Box.around(x, y, 1, 1))
    return is_astray and reach.touches(checkpoint.grown(world.tile / 4))


def _is_wedged(world: LevelWorld, box: Box) -> bool:
    return world.is_in_wall(box) or any(each.blocks and each.box.meets(box) for each in world.in_line_with(box))
