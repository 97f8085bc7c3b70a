"""What the bots are told of a 3D game, and how their limits are measured in metres."""

from typing import Literal

from gamekiln.graph.manifest.spec import Manifest
from gamekiln.graph.model import Game
from gamekiln.kits.spatial.doors import door_keys
from gamekiln.kits.spatial.level.engine_data import bounds
from gamekiln.kits.spatial.level.layout import layout_of
from gamekiln.playtest.bots.plan import BotPlan
from gamekiln.playtest.bots.planner import Planner
from gamekiln.playtest.bots.rulebook import RuleBook
from gamekiln.playtest.bots.runs import SKILLS, Profile, Spot

_MOST_EXTENT = 400
_PIXELS_A_METRE = 20
"""By the players' sizes, so that each skill is as fallible as it is in 2D."""


class SpatialPlan(BotPlan):
    profiles: dict[str, Profile] = {  # noqa: RUF012
        name: each.model_copy(
            update={"caution": each.caution / _PIXELS_A_METRE, "misjudgement": each.misjudgement / _PIXELS_A_METRE}
        )
        for name, each in SKILLS.items()
    }


class _Planner(Planner):
    def _extent(self) -> float:
        """In metres, and twice over, since there is ground to cover and not only a line."""
        low, high = bounds(layout_of(self.level))
        return 2 * min(sum(high) - sum(low), _MOST_EXTENT)

    def _keys(self) -> set[str]:
        return super()._keys() | door_keys(self.level)

    def _survival(self) -> Literal["", "pilot"]:
        return "pilot" if self.game.settings.endless else ""


def make_plan(game: Game, manifest: Manifest, seeks: str = "") -> SpatialPlan:
    """With `seeks`, a name of entities, the goal is to touch one and not to finish the level."""
    book = RuleBook(game, manifest)
    return SpatialPlan.of(book, {level.name: _Planner(book, level).plan(seeks) for level in game.levels})


def metres(spot: Spot) -> dict[str, int]:
    return {"x": round(spot.x), "y": round(spot.y), "z": round(spot.z or 0)}
