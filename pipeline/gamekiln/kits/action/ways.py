"""The doors and rules that lead from one level to an entry of another. rooms/rooms.gd follows them in play."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from gamekiln.graph.model import Game, Level, Placement
from gamekiln.graph.placing import components_of
from gamekiln.graph.rules import ast
from gamekiln.graph.rules.analysis import possible_names, possible_values
from gamekiln.graph.rules.values import text
from gamekiln.graph.suggest import match

DOOR = "Doorway"


class Way(NamedTuple):
    level: str
    to: str
    entry: str | None
    """Empty for the door that leads back; None if it is worked out in play."""
    door: Placement | None = None
    """None for a rule, and for a door that is made in play."""


def door_of(game: Game, placement: Placement) -> dict[str, Any] | None:
    return components_of(game, placement)[DOOR] if DOOR in game.entities[placement.entity].components else None


def placed_doors(game: Game, level: Level) -> Iterator[Way]:
    for placement in level.placements:
        if door := door_of(game, placement):
            yield Way(level.name, door["to"] or level.name, door["entry"], placement)


def made_door(game: Game, level: Level, entity: str) -> Way | None:
    """None for a kind of door that leaves it to each placement to say where it leads."""
    door = game.entities[entity].components.get(DOOR, {})
    return Way(level.name, door["to"] or level.name, door["entry"]) if door.get("to") or door.get("entry") else None


def ways_of(game: Game, level: Level, action: ast.Action) -> Iterator[Way]:
    """Of a `goto_level` that names an entry, or of an action that makes a door lead elsewhere."""
    if isinstance(action, ast.SetParameter) and (action.component, action.name) == (DOOR, "to"):
        names = possible_names(action.value, (each.name for each in game.levels), game)
        yield from (Way(level.name, to, None) for to in sorted(names))
    if isinstance(action, ast.Builtin) and action.name == "goto_level" and len(action.arguments) > 1:
        names = possible_names(action.arguments[0], (each.name for each in game.levels), game)
        values = possible_values(action.arguments[1], game)
        entries: Sequence[str | None] = [None] if values is None else sorted(set(map(text, values)))
        for entry in entries:
            # Where the room is worked out too, as from a table, an entry goes with the rooms that have it.
            having = {each.name for each in game.levels if each.name in names and match(entry or "", each.named)}
            yield from (Way(level.name, to, entry) for to in sorted(having or names))


def arrivals(game: Game, way: Way, room: Level) -> list[Placement]:
    """The placements of `room` at which the way may come out; of several doors, play takes the first.

    With none, it comes out where the room's player stands.
    """
    if way.entry is None:
        return [each for each in room.placements if each.name]
    if way.entry:
        name = match(way.entry, room.named)
        return [each for each in room.placements if each.name == name]
    back = [each for each in placed_doors(game, room) if each.to == way.level and each.door != way.door]
    paired = [each for each in back if each.entry and way.door and match(each.entry, [way.door.name])]
    return [each.door for each in paired or back if each.door]
