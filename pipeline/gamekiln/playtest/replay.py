"""A run as the inputs that were pressed, which is all that it takes to play it again."""

import json
import os
from pathlib import Path
from typing import Any, Literal

from pydantic import Field, SerializerFunctionWrapHandler, ValidationError, model_serializer

from gamekiln.graph.diagnostics import DiagnosticError
from gamekiln.graph.model import Game, Resolved
from gamekiln.graph.suggest import did_you_mean
from gamekiln.graph.text import parse_json
from gamekiln.graph.versions import refuse_newer
from gamekiln.playtest.engine_run import with_player
from gamekiln.playtest.trail import Trail, plain_values
from gamekiln.playtest.words import MOST_TICKS, Code, Inputs, Ticks, own_actions, read_words, ticks_in, write_words
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, names_in

FORMAT = 2
TICKS_PER_SECOND = 60
_FOLDERS = ("", "build/playtest/", "build/playtest/replays/", "replays/")
_EXAMPLE = '{"format": 2, "segments": [{"level": "one", "input": "right:30"}]}'
_AGAIN = "run `doit playtest` to record it again"


class Carried(Resolved):
    """What the player brings into a level."""

    score: int = 0
    lives: int | None = None
    """`None` is the number that the game starts with."""
    vars: dict[str, bool | float | str | None] = Field(default_factory=dict)
    items: dict[str, int] = Field(default_factory=dict)
    rooms: dict[str, Any] = Field(default_factory=dict)
    """The way in, the player's health and all that rooms remember, as the engine told it."""

    @model_serializer(mode="wrap")
    def _without_empty_rooms(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {name: value for name, value in dump(self).items() if value or name != "rooms"}

    @classmethod
    def reported(cls, told: dict[str, Any]) -> "Carried":
        """From the engine, where a game's own script may have put anything in a variable."""
        return cls.model_validate(told | {"vars": plain_values(told["vars"])})

    def for_engine(self) -> dict[str, object]:
        return {name: value for name, value in self.model_dump().items() if value is not None}


class Segment(Resolved):
    level: str
    inputs: Inputs
    trail: Trail = ()

    @property
    def ticks(self) -> int:
        return ticks_in(self.inputs)


class Replay(Resolved):
    segments: tuple[Segment, ...] = Field(min_length=1)
    start: Carried | None = None
    """With this it starts in the first segment's level; without, on the title screen."""

    @property
    def ticks(self) -> int:
        return sum(segment.ticks for segment in self.segments)

    def to_bytes(self) -> bytes:
        """The file, with a line for each level, and one for its trail."""
        lines = ",\n".join(map(_lines, self.segments))
        start = self.start.model_dump_json() if self.start else "null"
        return f'{{"format": {FORMAT}, "start": {start}, "segments": [\n{lines}\n]}}\n'.encode()

    def for_engine(self) -> bytes:
        """What bots/replay_player.gd reads."""
        return self.model_dump_json(exclude={"segments": {"__all__": {"trail"}}}).encode()


def _lines(segment: Segment) -> str:
    played = json.dumps({"level": segment.level, "input": write_words(segment.inputs)})
    marks = json.dumps([mark if mark.changes else mark[:3] for mark in segment.trail], separators=(",", ":"))
    return f'  {played[:-1]},\n   "trail": {marks}}}' if segment.trail else f"  {played}"


class _Codes(Resolved):
    level: str
    inputs: tuple[tuple[Code, Ticks], ...]


class _Format1(Resolved):
    format: Literal[1] = 1
    segments: tuple[_Codes, ...] = Field(min_length=1)
    start: Carried | None = None


class _Words(Resolved):
    level: str
    input: str
    trail: Trail = ()


class _Format2(Resolved):
    format: Literal[2, "2"]
    segments: tuple[_Words, ...] = Field(min_length=1)
    start: Carried | None = None


def read_replay(data: bytes, name: str, game: Game | None = None) -> Replay:
    """With `game`, every level and action in it must be one of that game's."""
    value = parse_json(data, name, 3 * MOST_TICKS)
    refuse_newer(value, name, "format", FORMAT)
    is_second = isinstance(value, dict) and value.get("format") in (FORMAT, str(FORMAT))
    try:
        stored = _Format2.model_validate(value) if is_second else _Format1.model_validate(value)
    except ValidationError as problem:
        first = problem.errors()[0]
        place = ".".join(map(str, first["loc"])) or "the top"
        hint = f'add "format": {FORMAT}' if b'"input"' in data and not is_second else _AGAIN
        hint = f"write it as in {_EXAMPLE}" if place == "segments" else hint
        raise GamekilnError(f"{name} is not a replay: at {place}, {first['msg'].lower()}", hint) from None
    replay = Replay(segments=tuple(_segment(each, name, game) for each in stored.segments), start=stored.start)
    if replay.ticks > MOST_TICKS:
        raise GamekilnError(f"{name} is longer than the limit of {MOST_TICKS // 216_000} hours", _AGAIN)
    return replay


def find_replay(name: str, root: Path) -> Path | None:
    """The file may be named from the game's folder `root` or its replays/, or as the reports name it."""
    return next(filter(os.path.isfile, (root / folder / name for folder in _FOLDERS)), None)


def load_replay(name: str, root: Path, game: Game) -> Replay:
    """The file may be named from here, or as `find_replay` has it."""
    path = name if os.path.isfile(name) else find_replay(name, root)
    if path is None:
        known = [folder + each for folder in _FOLDERS[2:] for each in names_in(f"{root}/{folder}", (".json",))]
        hint = did_you_mean(name, known) if known else "`doit playtest` and `gamekiln run --record` write replays"
        raise GamekilnError(f"there is no replay {name}", hint)
    try:
        return read_replay(Files(Path()).read(os.path.abspath(path)), name, game)
    except DiagnosticError as problem:
        first = problem.diagnostics[0]
        raise GamekilnError(f"{name}:{first.line}:{first.column}: {first.message}", first.hint) from None


def _segment(stored: _Codes | _Words, name: str, game: Game | None) -> Segment:
    if game and all(level.name != stored.level for level in game.levels):
        hint = did_you_mean(stored.level, [level.name for level in game.levels], f"or {_AGAIN}")
        raise GamekilnError(f"{name} plays the level {stored.level!r}, which this game does not have", hint)
    if isinstance(stored, _Codes):
        return Segment(level=stored.level, inputs=stored.inputs)
    own = own_actions(game) if game else None
    try:
        return Segment(level=stored.level, inputs=read_words(stored.input, own), trail=stored.trail)
    except GamekilnError as problem:
        raise GamekilnError(f"in {name}, level {stored.level}, {problem.message}", problem.hint) from None


def replay_pack(pack: bytes, replay: Replay) -> bytes:
    """The game, made to play the replay by itself. No bot is in it."""
    return with_player(pack, {"replay.json": replay.for_engine()})
