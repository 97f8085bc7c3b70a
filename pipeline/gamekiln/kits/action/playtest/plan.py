"""The plan of an action game: of each level, or of each room as a part of its region."""

from gamekiln.graph.manifest.spec import Manifest
from gamekiln.graph.model import Game
from gamekiln.kits.action.playtest.regions import find_regions
from gamekiln.kits.action.playtest.room_planner import plan_region
from gamekiln.playtest.bots.plan import BotPlan
from gamekiln.playtest.bots.planner import Planner
from gamekiln.playtest.bots.rulebook import RuleBook


def make_plan(game: Game, manifest: Manifest, seeks: str = "") -> BotPlan:
    """With `seeks`, a name of entities, the goal is to touch one and not to finish the level."""
    book = RuleBook(game, manifest)
    regions = () if seeks else find_regions(book)
    rooms = {name: plan for region in regions for name, plan in plan_region(book, region).items()}
    levels = {level.name: rooms.get(level.name) or Planner(book, level).plan(seeks) for level in game.levels}
    return BotPlan.of(book, levels, regions)
