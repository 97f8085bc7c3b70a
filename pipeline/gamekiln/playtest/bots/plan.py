"""All that the bots are told of a game."""

from collections.abc import Mapping
from typing import Self

from pydantic import SerializeAsAny

from gamekiln.graph.manifest.spec import Words
from gamekiln.graph.manifest.traits import tags_of
from gamekiln.playtest.bots.endings import setbacks
from gamekiln.playtest.bots.planner import LevelPlan
from gamekiln.playtest.bots.rulebook import RuleBook
from gamekiln.playtest.bots.runs import SKILLS, BotRun, Profile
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

    @classmethod
    def of(cls, book: RuleBook, levels: Mapping[str, LevelPlan], regions: tuple[tuple[str, ...], ...] = ()) -> Self:
        manifest = book.manifest
        traits: dict[str, dict[str, Words]] = {
            "attacks": {name: {} for name in manifest if book.having("attacks", [name])}
        }
        for name, spec in manifest.items():
            for kind, arguments in tags_of(spec):
                traits.setdefault(kind, {})[name] = arguments
        return cls(
            kit=book.game.kit,
            levels=dict(levels),
            endless=book.game.settings.endless,
            regions=regions,
            setbacks=setbacks(book),
            traits=traits,
            has_own_code=book.has_own_code,
        )
