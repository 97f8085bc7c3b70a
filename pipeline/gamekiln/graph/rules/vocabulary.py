"""The built-in events, values, functions and actions that rules can name."""

from functools import partial
from typing import Literal, NamedTuple

Ability = Literal["spawn", "position", "teleport", "vars", "terrain", "cells", "depth"]
ABILITIES: dict[Ability, str] = {
    "spawn": "rules cannot create or remove entities",
    "position": "rules cannot read where an entity is",
    "teleport": "rules cannot move an entity",
    "vars": "entities have no variables",
    "terrain": "there are no kinds of terrain",
    "cells": "rules cannot put an entity in a cell",
    "depth": "the world is flat",
}
"""What not every kit's World can do, each with how to say so."""


class Slot(NamedTuple):
    name: str
    kind: str = "any"
    """`any`, `number` or `text`; `target` or `group`; `timer`, `variable`, `item` or `parameter`; `list`;
    or a kind of name that `Scope.defined` holds, such as `entity`, `sound` or `level`."""
    optional: bool = False
    range: tuple[float, float] | None = None
    clamps: bool = False
    """A number outside the range is worth a warning only: the nearest one inside is used."""


class Signature(NamedTuple):
    doc: str
    slots: tuple[Slot, ...] = ()
    repeats: bool = False
    """The last argument may be given any number of times."""
    raises: tuple[str, ...] = ()
    """The Game and GameState events that it sets off every time."""
    audited: bool = False
    """The audit knows all that this action does. A game that uses any other gets no error from it."""
    needs: Ability | None = None
    draws: bool = False
    """It takes a number from the level's generator."""

    def usage(self, name: str) -> str:
        arguments = [f"[{slot.name}]" if slot.optional else slot.name for slot in self.slots]
        return f"{name}({', '.join(arguments + ['...'] * self.repeats)})"


class Happening(NamedTuple):
    """An event that comes from no entity: a signal of the runtime's GameState."""

    signal: str
    arguments: tuple[str, ...] = ()
    of: str = ""
    """A kind of name in `Scope.defined`. The event is then SOURCE.NAME.EVENT, and NAME is its first argument."""


STATE_EVENTS: dict[str, tuple[str, ...]] = {
    "score_changed": ("score",),
    "lives_changed": ("lives",),
    "var_changed": ("name", "value"),
    "item_changed": ("kind", "count"),
    "second_passed": ("seconds",),
    "game_won": (),
    "game_lost": (),
    "level_started": ("name",),
    "timer_finished": ("name",),
}

EVENTS: dict[str, dict[str, Happening]] = {
    "Game": {"ready": Happening("ready")},
    "GameState": {name: Happening(name, arguments) for name, arguments in STATE_EVENTS.items()},
    "Input": {
        name: Happening(f"action_{name}", ("action", "player", "by"), of="action") for name in ("pressed", "released")
    },
    "Pointer": {
        name: Happening(f"pointer_{name}", ("column", "row", "x", "y", "entity")) for name in ("clicked", "released")
    },
    "Terrain": {"broken": Happening("terrain_broken", ("column", "row", "kind", "by"))},
    "Menu": {
        "chosen": Happening("menu_chosen", ("menu", "option"), of="menu"),
        "closed": Happening("menu_closed", ("menu",), of="menu"),
    },
}
"""By source. `Timer` is a source too, whose events the graph names."""

STATE = ("score", "lives", "time", "level")
CONSTANTS: dict[str, bool | None] = {"true": True, "false": False, "null": None}
COLLECTIONS = ("vars", "items", "tables")
COORDINATES = ("x", "y", "column", "row")
SPACE_COORDINATES = ("x", "y", "z")
POINTER_PARTS = (*COORDINATES, "pressed", "entity")

FIRST_WORDS = frozenset(
    {"and", "or", "not", "self", "vars", "event", "score", "lives", "time", "level", "true", "false", "null"}
    | {"Game", "GameState", "Timer"}
)
"""The words that a rule could start a name with in the first release. Never add to them: any other word gives way
to a name of the graph's, in every letter case, which is how a new word breaks no game."""

_NUMBER = Slot("n", "number")
_SECONDS = Slot("seconds", "number", range=(0, 86400))
_ENTITY = Slot("entity", "entity")
_GROUP = Slot("entity", "group")
_TARGET = Slot("target", "target")
_CELL = (Slot("column", "number"), Slot("row", "number"))
_VARIABLE = Slot("name", "variable")
_TIMER = Slot("name", "timer")

FUNCTIONS: dict[str, Signature] = {
    "count": Signature("How many of the entity, or with the tag, are alive.", (_GROUP,)),
    "is_a": Signature("Whether the target is of this kind, or has this tag or name.", (_TARGET, _GROUP)),
    "is_held": Signature(
        "Whether the action's button is down.",
        (Slot("action", "action"), Slot("player", "number", optional=True, range=(1, 2))),
    ),
    "distance": Signature("Pixels between the nearest two.", (_TARGET, Slot("other", "target")), needs="position"),
    "terrain": Signature("The name of a cell's kind of terrain.", _CELL, needs="terrain"),
    "randf": Signature("A number from 0 up to 1, drawn from the game's seed.", draws=True),
    "randi": Signature(
        "A whole number from low to high, both included.", (Slot("low", "number"), Slot("high", "number")), draws=True
    ),
    "pick": Signature("One of the values, or of a list, at random.", (Slot("value"),), repeats=True, draws=True),
    "len": Signature("How many rows a table has, or values a list.", (Slot("list", "list"),)),
    "min": Signature("The smallest.", (_NUMBER, _NUMBER), repeats=True),
    "max": Signature("The largest.", (_NUMBER, _NUMBER), repeats=True),
    "abs": Signature("The number without its sign.", (_NUMBER,)),
    "floor": Signature("The whole number at or below it.", (_NUMBER,)),
    "str": Signature("The value as text.", (Slot("value"),)),
}

_audited = partial(Signature, audited=True)

ACTIONS: dict[str, Signature] = {
    "add_score": _audited("Add to the score.", (_NUMBER,), raises=("score_changed",)),
    "add_lives": _audited("Add to the lives left.", (_NUMBER,), raises=("lives_changed",)),
    "add_item": _audited(
        "Give items, or take them if n is negative.", (Slot("kind", "item"), _NUMBER), raises=("item_changed",)
    ),
    "set_var": _audited("Store a value as `vars.NAME`, or in `self.vars.NAME`.", (_VARIABLE, Slot("value"))),
    "add_var": _audited(
        "Add to `vars.NAME`, or to `self.vars.NAME`.", (_VARIABLE, Slot("delta", "number")), raises=("var_changed",)
    ),
    "win": _audited("End the game with a win."),
    "lose": _audited("End the game with a loss."),
    "restart": _audited("Start again.", raises=("ready", "level_started")),
    "spawn": _audited("Create an entity where the event came from.", (_ENTITY,), needs="spawn"),
    "spawn_at": _audited("Create an entity in a cell.", (_ENTITY, *_CELL), needs="cells"),
    "destroy": _audited("Remove `self`, `event.ARG`, or every entity of a name or tag.", (_TARGET,), needs="spawn"),
    "teleport": _audited("Move the target to a cell.", (_TARGET, *_CELL), needs="cells"),
    "teleport_to": _audited("Move the target to another entity.", (_TARGET, Slot("other", "target")), needs="teleport"),
    "set_terrain": _audited("Make a cell another kind.", (*_CELL, Slot("kind", "terrain")), needs="terrain"),
    "shake": _audited("Shake the camera, from 0 to 1.", (Slot("strength", "number", range=(0, 1), clamps=True),)),
    "freeze": _audited("Hold the picture still for a moment.", (_SECONDS,)),
    "sound": _audited("Play a sound.", (Slot("name", "sound"),)),
    "message": _audited("Show a line of text.", (Slot("text", "text"), _SECONDS._replace(optional=True))),
    "open_menu": _audited("Stop the game, and offer a menu of choices.", (Slot("name", "menu"),)),
    "next_level": _audited("Go to the next level that has a player; after the last one, win."),
    "goto_level": _audited(
        "Go to the level of this name. With an entry, it is a room, and the player comes out at that placement.",
        (Slot("name", "level"), Slot("entry", "text", optional=True)),
    ),
    "wait": _audited("Put off the rest of this rule's actions.", (_SECONDS,)),
    "start_timer": _audited(
        "Raise `Timer.NAME` after a time, and again and again if `repeat` is true.",
        (_TIMER, _SECONDS, Slot("repeat", optional=True)),
    ),
    "stop_timer": _audited("Cancel a timer.", (_TIMER,)),
    "set_param": _audited(
        "Change a parameter, given as `ENTITY.COMPONENT.PARAMETER`.", (Slot("parameter", "parameter"), Slot("value"))
    ),
}

ON_ONE_ENTITY = {"set_var": "set_entity_var", "add_var": "add_entity_var"}
"""What these two are parsed to when given an entity's variable. They then take a target, a name and a value."""


def action(name: str) -> Signature:
    """Of a parsed action."""
    return _audited("") if name in ON_ONE_ENTITY.values() else ACTIONS[name]
