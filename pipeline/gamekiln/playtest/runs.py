"""What comes of one bot playing one level. Places are in world pixels."""

from typing import Literal

from gamekiln.graph.model import Resolved
from gamekiln.playtest.replay import TICKS_PER_SECOND, Carried, Inputs, Replay, Segment

ROUTE_INTERVAL = 6
"""Ticks between the points of a route."""

Outcome = Literal["won", "lost", "timeout", "stuck", "hung", "error"]


class Spot(Resolved):
    tick: int
    x: int
    y: int


class Death(Spot):
    cause: str
    """An entity's name (for a shot, the shooter's), `fall` or `rule`."""


class MissedJump(Spot):
    late: bool
    """Jump was pressed after the ground had run out."""


class Pickup(Spot):
    entity: str


class GivenUp(Spot):
    entity: str


class Attempt(Resolved):
    level: str
    profile: str
    seed: int
    """Seeds the bot's mistakes. The game always runs with its own seed, so that any win is a win of the real game."""
    carried: Carried = Carried()


class Run(Attempt):
    outcome: Outcome
    detail: str = ""
    ticks: int = 0
    score: int = 0
    lives: int = 0
    jumps: int = 0
    deaths: tuple[Death, ...] = ()
    hits: tuple[Death, ...] = ()
    """Damage that did not kill."""
    missed_jumps: tuple[MissedJump, ...] = ()
    stuck: tuple[Spot, ...] = ()
    pickups: tuple[Pickup, ...] = ()
    given_up: tuple[GivenUp, ...] = ()
    route: tuple[tuple[int, int], ...] = ()
    inputs: Inputs = ()

    @property
    def won(self) -> bool:
        """The level was finished: the game went on to another, or was won."""
        return self.outcome == "won"

    @property
    def seconds(self) -> float:
        return self.ticks / TICKS_PER_SECOND

    def segment(self) -> Segment:
        return Segment(level=self.level, inputs=self.inputs)

    def replay(self) -> Replay:
        return Replay(segments=(self.segment(),), start=self.carried)
