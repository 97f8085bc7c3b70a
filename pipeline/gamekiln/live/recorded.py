"""Play as a tab recorded it, and the same input without what made no difference. keeping.gd is the other end."""

from collections.abc import Callable, Sequence
from itertools import dropwhile, groupby
from operator import not_
from typing import Annotated, Any, NamedTuple, Self

from pydantic import ConfigDict, Field, model_validator

from gamekiln.graph.controls import BUTTONS, DIRECTIONS
from gamekiln.graph.model import Game, Resolved
from gamekiln.graph.suggest import quote
from gamekiln.playtest.replay import TICKS_PER_SECOND, Carried
from gamekiln.playtest.words import MOST_TICKS, Frame, Inputs, own_actions, read_words, ticks_in, write_words
from gamekiln.system.errors import GamekilnError

UNSTEADY = "does a script use the real clock, Game.tick, or randf() in place of World.rng?"
"""Why the same input might go another way in the same game."""

Name = Annotated[str, Field(max_length=200)]
Tidying = Callable[[Inputs], Inputs]


class Sent(Resolved):
    model_config = ConfigDict(allow_inf_nan=False)


class Take(Sent):
    """Input from the start of a level."""

    level: Name
    start: Carried
    inputs: Inputs
    swapped: bool = False
    """The game has changed since some of it was played."""
    resumed: bool = False
    """It went on from a save in the middle of the level."""

    def insist_on_replayable(self, game: Game) -> None:
        if self.resumed:
            message = f"you went on from a save in the middle of {self.level}, so your first moves were not recorded"
            raise GamekilnError(message, "play it again from the start of the level")
        if all(level.name != self.level for level in game.levels):
            raise GamekilnError(f"the game no longer has the level {quote(self.level)}")
        frames = (frame for frame, _ in self.inputs if isinstance(frame, Frame))
        if gone := {name for frame in frames for name in (*frame.actions, *frame.actions2)} - {*own_actions(game)}:
            raise GamekilnError(f"the game no longer has the action {quote(min(gone))}")

    def carried(self, game: Game) -> Carried:
        """Without the lives if none were lost, so that what is kept follows a change of that setting."""
        return self.start.model_copy(update={"lives": None}) if self.start.lives == game.settings.lives else self.start


class Play(Sent):
    """What a request to keep something holds."""

    def all_takes(self) -> Sequence[Take]:
        raise NotImplementedError

    @model_validator(mode="after")
    def _is_not_too_long(self) -> Self:
        if sum(ticks_in(take.inputs) for take in self.all_takes()) > MOST_TICKS:
            raise ValueError("it is too long")
        return self


class Draft(NamedTuple):
    """A file that is fit to be kept, under `stem` or the first free name like it."""

    folder: str
    stem: str
    data: bytes
    is_same: Callable[[bytes], bool]
    """Whether a file that is there already says the same."""


class Drafts(NamedTuple):
    files: Sequence[Draft]
    remark: str = ""


def seconds(ticks: int) -> str:
    return f"{ticks / TICKS_PER_SECOND:.1f} s"


def tidied(
    parts: Sequence[Inputs], tidyings: Sequence[Tidying], outcome: Callable[[Sequence[Inputs]], object]
) -> Sequence[Inputs]:
    """Applies each tidying that leaves the outcome as it is. Nothing is played unless there is something to tidy."""
    wanted, parts = None, [read_words(write_words(part)) for part in parts]
    for tidying in tidyings:
        if (tidy := [tidying(part) for part in parts]) != parts:
            wanted = wanted or outcome(parts)
            if outcome(tidy) == wanted:
                parts = tidy
    return parts


def tidyings(game: Game) -> list[Tidying]:
    """One key may press two actions, and a mouse aims and points in every tick, whether or not the game cares."""
    unused = {*DIRECTIONS, *BUTTONS} - {*game.controls.used}
    return [
        _dropping(lambda word, _: word in unused),
        _dropping(lambda word, _: word.startswith("aim(")),
        _dropping(lambda word, held: word.startswith("aim(") and "fire" not in held),
        _no_hovering,
    ]


def _dropping(is_dropped: Callable[[str, list[str]], bool]) -> Tidying:
    def tidy(step: str) -> str:
        terms, colon, ticks = step.partition(":")
        words = terms.replace("p2.", "").split("+")
        kept = [term for term, word in zip(terms.split("+"), words, strict=True) if not is_dropped(word, words)]
        return ("+".join(kept) or "wait") + colon + ticks

    return lambda inputs: read_words(" ".join(map(tidy, write_words(inputs).split())))


def _no_hovering(inputs: Inputs) -> Inputs:
    """The pointer goes straight to where it is pressed and let go."""
    tidy: list[tuple[int | Frame, int]] = []
    owed, was_pressed = None, False
    for each, ticks in inputs:
        frame = each if isinstance(each, Frame) else Frame(code=each)
        owed = None if frame.cell else frame.point or owed
        if frame.pressed or was_pressed:
            tidy += [(frame.model_copy(update={"point": owed}), 1), *[(frame, ticks - 1)] * (ticks > 1)]
            owed = None
        else:
            tidy.append((frame.model_copy(update={"point": None}), ticks))
        was_pressed = frame.pressed
    return read_words(write_words(tuple(tidy)))


def no_waiting(inputs: Inputs) -> Inputs:
    """For a game in turns: each move and each gap between two lasts one tick."""
    return tuple((frame, 1) for frame in dropwhile(not_, (frame for frame, _ in groupby(run[0] for run in inputs))))


def gist(state: dict[str, Any]) -> object:
    """What must stay the same when input is tidied: all but the time, and the values inside components."""
    return (
        [state.get(name) for name in ("phase", "level", "score", "lives", "vars", "items")],
        [(each["kind"], each["x"], each["y"]) for each in state.get("entities", ())],
        [{name: value for name, value in each.items() if name != "tick"} for each in state.get("events", ())],
    )
