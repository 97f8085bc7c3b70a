"""The built-in events, values, functions and actions that rules can name."""

from functools import partial
from typing import Literal, NamedTuple

Kind = Literal["any", "number", "text", "entity", "sound", "level", "timer", "variable", "target", "parameter"]


class Slot(NamedTuple):
    name: str
    kind: Kind = "any"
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

    def usage(self, name: str) -> str:
        arguments = [f"[{slot.name}]" if slot.optional else slot.name for slot in self.slots]
        return f"{name}({', '.join(arguments + ['...'] * self.repeats)})"


GAME_EVENTS: dict[str, tuple[str, ...]] = {"ready": ()}

STATE_EVENTS: dict[str, tuple[str, ...]] = {
    "score_changed": ("score",),
    "lives_changed": ("lives",),
    "var_changed": ("name", "value"),
    "second_passed": ("seconds",),
    "game_won": (),
    "game_lost": (),
    "level_started": ("name",),
    "timer_finished": ("name",),
}

EVENT_SOURCES = ("Game", "GameState", "Timer")
STATE = ("score", "lives", "time", "level")
CONSTANTS: dict[str, bool | None] = {"true": True, "false": False, "null": None}
KEYWORDS = ("and", "or", "not", "self", "vars", "event")

_NUMBER = Slot("n", "number")
_SECONDS = Slot("seconds", "number", range=(0, 86400))
_ENTITY = Slot("entity", "entity")
_VARIABLE = Slot("name", "variable")
_TIMER = Slot("name", "timer")

FUNCTIONS: dict[str, Signature] = {
    "count": Signature("How many of the entity are alive.", (_ENTITY,)),
    "randf": Signature("A number from 0 up to 1, drawn from the game's seed."),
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
    "set_var": _audited("Store a value as `vars.NAME`.", (_VARIABLE, Slot("value"))),
    "add_var": _audited("Add to `vars.NAME`.", (_VARIABLE, Slot("delta", "number")), raises=("var_changed",)),
    "win": _audited("End the game with a win."),
    "lose": _audited("End the game with a loss."),
    "restart": _audited("Start again.", raises=("ready", "level_started")),
    "spawn": _audited("Create an entity where the event came from.", (_ENTITY,)),
    "spawn_at": _audited("Create an entity in a cell.", (_ENTITY, Slot("column", "number"), Slot("row", "number"))),
    "destroy": _audited("Remove `self`, `event.ARG`, or every entity of a name.", (Slot("target", "target"),)),
    "shake": _audited("Shake the camera, from 0 to 1.", (Slot("strength", "number", range=(0, 1), clamps=True),)),
    "freeze": _audited("Hold the picture still for a moment.", (_SECONDS,)),
    "sound": _audited("Play a sound.", (Slot("name", "sound"),)),
    "message": _audited("Show a line of text.", (Slot("text", "text"), _SECONDS._replace(optional=True))),
    "next_level": _audited("Go to the next level; after the last one, win."),
    "goto_level": _audited("Go to the level of this name.", (Slot("name", "level"),)),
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
