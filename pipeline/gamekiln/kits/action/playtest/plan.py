"""All that the bots are told of a game."""

from pydantic import SerializeAsAny

from gamekiln.graph.manifest.spec import Manifest, Words
from gamekiln.graph.model import Game
from gamekiln.kits.action.audit.rulebook import RuleBook
from gamekiln.kits.action.playtest.planner import LevelPlan, Planner
from gamekiln.kits.action.playtest.regions import find_regions, setbacks
from gamekiln.kits.action.playtest.room_planner import plan_region
from gamekiln.kits.action.playtest.runs import SKILLS, BotRun, Profile
from gamekiln.kits.action.reach.things import tags_of
from gamekiln.playtest.runs import Plan


class BotPlan(Plan):
    run_type = BotRun
    retries = (1, 3, 8)

    levels: dict[str, SerializeAsAny[LevelPlan]]
    setbacks: dict[str, list[str]]
    """By level, the earlier ones that a death sends the player back to."""
    traits: dict[str, dict[str, Words]]
    """By kind of `@traversal` or `@role`, and under `attacks`, the components that have it, with its arguments."""
    profiles: dict[str, Profile] = SKILLS
    has_own_code: bool
    """Or anything else that may win the game with no rule to say so."""

    def has_goal(self) -> bool:
        return not self.endless and (self.has_own_code or any(level.goals for level in self.levels.values()))


def make_plan(game: Game, manifest: Manifest, seeks: str = "") -> BotPlan:
    """With `seeks`, a name of entities, the goal is to touch one and not to finish the level."""
    book = RuleBook(game, manifest)
    traits: dict[str, dict[str, Words]] = {"attacks": {name: {} for name in manifest if book.having("attacks", [name])}}
    for name, spec in manifest.items():
        for kind, arguments in tags_of(spec):
            traits.setdefault(kind, {})[name] = arguments
    regions = () if seeks else find_regions(book)
    rooms = {name: plan for region in regions for name, plan in plan_region(book, region).items()}
    return BotPlan(
        kit=game.kit,
        levels={level.name: rooms.get(level.name) or Planner(book, level).plan(seeks) for level in game.levels},
        endless=game.settings.endless,
        regions=regions,
        setbacks=setbacks(book),
        traits=traits,
        has_own_code=book.has_own_code,
    )
