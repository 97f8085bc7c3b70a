"""A level's doors, as placements of an entity that every 3D game has, so that rules reach them as any other."""

from collections.abc import Iterable, Mapping

from gamekiln.graph.model import Entity, Game, Level, Placement, Shape
from gamekiln.graph.paths import Path
from gamekiln.graph.report import Report
from gamekiln.graph.resolve.rules import CheckedRule
from gamekiln.graph.rules import ast
from gamekiln.graph.rules.analysis import possible_values
from gamekiln.graph.suggest import match
from gamekiln.kits.spatial.level.layout import layout_of

DOOR = Entity(
    body="static",
    shape=Shape(type="none"),
    components={"Door": {"index": -1}},
    own={"size": (1.0, 1.0, 1.0), "shape": "none"},
)


def door_kind(entities: Mapping[str, Entity]) -> str:
    """The game's own names come first."""
    names = ("Door", "LevelDoor", "DoorOfTheLevel")
    return next(name for name in names if entities.get(name) == DOOR or not match(name, entities))


def with_doors(level: Level, kind: str) -> Level:
    """A door's place goes on with its width, height and thickness."""
    doors = layout_of(level).doors
    placements = (
        Placement(entity=kind, column=0, row=0, name=door.name, components={"Door": {"index": index}})
        for index, door in enumerate(doors)
    )
    places = [[*door.at, door.yaw, door.width, door.height, door.thickness] for door in doors]
    return level.model_copy(
        update={
            "placements": (*level.placements, *placements),
            "named": dict(sorted((level.named | {door.name: kind for door in doors if door.name}).items())),
            "own": level.own | {"places": level.own["places"] + places},
        }
    )


def refuse_door(kind: str, path: Path, report: Report) -> None:
    """A door's shape is in its level's layout, so one that is made any other way has none."""
    hint = "call door() on a wall in the level's script, or make an entity of your own with Lock or Gate"
    report.error("E_REFERENCE", path, f"{kind} stands for the level's doors, and cannot be placed or made", hint)


def check_no_door_is_made(game: Game, rules: Iterable[CheckedRule], report: Report) -> None:
    kind = door_kind(game.entities)
    for rule in rules:
        for action in (*rule.parsed.actions, *rule.parsed.otherwise):
            match action:
                case ast.Builtin(name="spawn") if kind in (possible_values(action.arguments[0], game) or ()):
                    refuse_door(kind, rule.path, report)


def door_keys(level: Level) -> set[str]:
    return {door.key for door in layout_of(level).doors if door.key}


def without_unused_doors(game: Game) -> Game:
    kind = door_kind(game.entities)
    if any(each.entity == kind for level in game.levels for each in level.placements):
        return game
    return game.model_copy(update={"entities": {name: each for name, each in game.entities.items() if name != kind}})
