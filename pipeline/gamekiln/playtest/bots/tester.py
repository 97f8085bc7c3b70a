"""What is the same in every kit whose levels are played by bots of three skills."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from gamekiln.graph.codes import SAY_ENDLESS
from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.graph.model import Level
from gamekiln.playtest.bots.key import PlayKey
from gamekiln.playtest.bots.rulebook import RuleBook
from gamekiln.playtest.kit import Disproof, Runs
from gamekiln.system.errors import GamekilnError

if TYPE_CHECKING:
    from gamekiln.playtest.tuner import Knobs, Path


class SkillTester(PlayKey):
    has_win_rates = True

    def findings(self, runs: Mapping[str, Sequence[Any]]) -> list[Diagnostic]:
        from gamekiln.playtest.bots.report import unplayed

        return [found for level in self.game.levels for found in unplayed(level, runs[level.name])]

    def disproof(self, runs: Runs) -> Disproof | None:
        """The audit only warns of this, so that a game which is not finished yet can be played."""
        hint = f'add a rule that does "win()"; {SAY_ENDLESS}'
        book = RuleBook(self.game, self.manifest)
        can_end = book.has_own_code or any(map(book.endings, self.game.levels))
        return None if can_end else Disproof("no rule wins the game", "rules", hint)

    def knobs(self, overridden: Sequence[Path]) -> Knobs:
        from gamekiln.playtest.bots.knobs import find_knobs

        return find_knobs(self.game, self.manifest, overridden)

    def _insist_on(self, name: str, level: Level) -> None:
        """That the level has something of this name to reach."""
        from gamekiln.playtest.bots.planner import cast_of

        book = RuleBook(self.game, self.manifest)
        is_placement = any(name in each.named for each in self.game.levels)
        if name not in level.named and (is_placement or set(book.kinds(name)).isdisjoint(cast_of(book, level))):
            raise GamekilnError(f"the level {level.name} has no {name}", 'name the level that has one with "level"')
