"""The three kinds of player, and what happens to one in a level. Lengths are in world pixels, or in 3D, in metres."""

from typing import Any

from pydantic import SerializerFunctionWrapHandler, model_serializer

from gamekiln.graph.model import Resolved
from gamekiln.playtest.runs import EXPERT, Run

ROUTE_INTERVAL = 6
"""Ticks between the points of a route."""
NOWHERE = (-10_000, -10_000)
SPOTS = ("deaths", "hits", "missed_jumps", "stuck", "pickups", "given_up")


class Profile(Resolved):
    """The bots plan alike, and differ in how well they see and press."""

    reaction_time: float
    """Seconds before it notices something new."""
    timing_error: float
    """The standard deviation, in seconds, of the moment of a jump."""
    caution: float
    """The distance that it tries to keep from enemies and shots."""
    misjudgement: float
    """The standard deviation of where it thinks they are."""
    aim_error: float
    """The standard deviation of its aim, in degrees."""
    greed: float
    """Tiles, or metres, that it goes out of its way for a pickup that it does not need."""
    tries: int = 0
    """Changes to its plan that it can try at one look, where it has to search."""


SKILLS = {
    "novice": Profile(
        reaction_time=0.4, timing_error=0.08, caution=0, misjudgement=16, aim_error=12, greed=4, tries=30
    ),
    "average": Profile(
        reaction_time=0.22, timing_error=0.035, caution=3, misjudgement=7, aim_error=5, greed=3, tries=60
    ),
    EXPERT: Profile(
        reaction_time=0.08, timing_error=0.005, caution=6, misjudgement=0.5, aim_error=0.5, greed=0, tries=150
    ),
}


class Spot(Resolved):
    level: str = ""
    tick: int
    x: int | float
    y: int | float
    z: float | None = None

    @model_serializer(mode="wrap")
    def _without_missing_z(self, serialize: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {name: value for name, value in serialize(self).items() if value is not None}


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


class BotRun(Run):
    """It may also end as `lost`, `timeout` or `stuck`."""

    lives: int = 0
    jumps: int = 0
    deaths: tuple[Death, ...] = ()
    hits: tuple[Death, ...] = ()
    """Damage that did not kill."""
    missed_jumps: tuple[MissedJump, ...] = ()
    stuck: tuple[Spot, ...] = ()
    pickups: tuple[Pickup, ...] = ()
    given_up: tuple[GivenUp, ...] = ()
    route: tuple[tuple[int | float, ...], ...] = ()
    idle: tuple[int, int] | None = None
    """In an endless game, the ticks and the score of one who presses nothing."""
    went_astray: bool = False
    """Its inputs did not do in a replay what they did in the search."""

    @property
    def lives_lost(self) -> int:
        return len(self.deaths)

    def within(self, level: str) -> "BotRun":
        """With only what happened in one level of a region. Elsewhere the route is at NOWHERE."""
        if not self.visits:
            return self
        here = [name == level for name, ticks in self.visits for _ in range(ticks)][::ROUTE_INTERVAL]
        route = tuple(point if is_here else NOWHERE for point, is_here in zip(self.route, here, strict=False))
        spots = {name: tuple(each for each in getattr(self, name) if each.level == level) for name in SPOTS}
        return self.model_copy(update={"route": route, **spots})

    def rank(self) -> tuple[float, ...]:
        return len(self.deaths), self.profile != EXPERT, len(self.hits), self.ticks
