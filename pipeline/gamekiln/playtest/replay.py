"""A run as the inputs that were pressed, which is all that it takes to play it again."""

from typing import Annotated, Literal

from pydantic import Field, ValidationError

from gamekiln.graph.model import Resolved
from gamekiln.graph.text import parse_json
from gamekiln.graph.versions import refuse_newer
from gamekiln.playtest.engine_run import with_player
from gamekiln.system.errors import GamekilnError

FORMAT = 1
TICKS_PER_SECOND = 60
MOST_TICKS = 4 * 3600 * TICKS_PER_SECOND

Inputs = tuple[tuple[Annotated[int, Field(ge=0, lt=2**31)], Annotated[int, Field(ge=1, le=MOST_TICKS)]], ...]
"""Each encoded input frame, with the number of ticks for which it was held."""


class Carried(Resolved):
    """What the player brings into a level."""

    score: int = 0
    lives: int | None = None
    """`None` is the number that the game starts with."""
    vars: dict[str, bool | float | str | None] = Field(default_factory=dict)
    items: dict[str, int] = Field(default_factory=dict)

    def for_engine(self) -> dict[str, object]:
        return {name: value for name, value in self.model_dump().items() if value is not None}


class Segment(Resolved):
    level: str
    inputs: Inputs

    @property
    def ticks(self) -> int:
        return sum(count for _, count in self.inputs)


class Replay(Resolved):
    format: Literal[1] = 1
    segments: tuple[Segment, ...] = Field(min_length=1)
    start: Carried | None = None
    """With this it starts in the first segment's level; without, on the title screen."""

    @property
    def ticks(self) -> int:
        return sum(segment.ticks for segment in self.segments)

    def to_bytes(self) -> bytes:
        return self.model_dump_json().encode() + b"\n"


def read_replay(data: bytes, name: str) -> Replay:
    value = parse_json(data, name, 3 * MOST_TICKS)
    refuse_newer(value, name, "format", FORMAT)
    again = "run `doit playtest` to record it again"
    try:
        replay = Replay.model_validate(value)
    except ValidationError as problem:
        first = problem.errors()[0]
        place = ".".join(map(str, first["loc"])) or "the top"
        raise GamekilnError(f"{name} is not a replay: at {place}, {first['msg'].lower()}", again) from None
    if replay.ticks > MOST_TICKS:
        raise GamekilnError(f"{name} is longer than the limit of {MOST_TICKS // 216_000} hours", again)
    return replay


def replay_pack(pack: bytes, replay: Replay) -> bytes:
    """The game, made to play the replay by itself. No bot is in it."""
    return with_player(pack, {"replay.json": replay.to_bytes()})
