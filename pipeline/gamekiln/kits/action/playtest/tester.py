"""Bots of three skills play an action game, and the audit draws its review."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from gamekiln.graph.codes import SAY_ENDLESS
from gamekiln.graph.controls import BUILT_IN_NAMES
from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.graph.model import Level
from gamekiln.kits.action.audit.audit import reachable_area
from gamekiln.kits.action.audit.rulebook import RuleBook
from gamekiln.kits.action.playtest.key import PlayKey
from gamekiln.kits.action.verbs import melee_actions
from gamekiln.playtest.kit import CAN_END, Disproof, Ruling, Runs
from gamekiln.system.errors import GamekilnError

if TYPE_CHECKING:
    from gamekiln.playtest.replay import Carried
    from gamekiln.playtest.report import LevelReport, Report
    from gamekiln.playtest.runs import Plan
    from gamekiln.playtest.tuner import Knobs, Path


class BotPlaytester(PlayKey):
    has_win_rates = True

    @cached_property
    def regions(self) -> tuple[tuple[str, ...], ...]:
        game = self.game
        rules = (*game.rules, *(rule for level in game.levels for rule in level.rules))
        has_jumps = any("goto_level" in action for rule in rules for action in rule.all_actions)
        if not (has_jumps or any(level.room for level in game.levels)):
            return ()
        from gamekiln.kits.action.playtest.regions import find_regions

        return find_regions(RuleBook(game, self.manifest))

    def plan(self) -> Plan:
        from gamekiln.kits.action.playtest.plan import make_plan

        return make_plan(self.game, self.manifest)

    def plan_to_reach(self, level: Level, name: str) -> Plan:
        from gamekiln.kits.action.playtest.plan import make_plan
        from gamekiln.kits.action.playtest.planner import cast_of

        book = RuleBook(self.game, self.manifest)
        is_placement = any(name in each.named for each in self.game.levels)
        if name not in level.named and (is_placement or set(book.kinds(name)).isdisjoint(cast_of(book, level))):
            raise GamekilnError(f"the level {level.name} has no {name}", 'name the level that has one with "level"')
        return make_plan(self.game, self.manifest, name)

    def rule_out(self, level: Level, name: str, start: Carried | None, runs: Sequence[Any]) -> Ruling:
        from gamekiln.kits.action.audit.ruling import rule_out
        from gamekiln.kits.action.playtest.planner import cast_of

        book = RuleBook(self.without_idle_scripts(), self.manifest)
        return rule_out(book, {each.name: cast_of(book, each) for each in self.game.levels}, level, name, start)

    def notes(self) -> list[str]:
        game, notes = self.game, []
        if game.second_player:
            notes.append(f"The bots play {game.player} alone, and {game.second_player} stands still.")
        if game.settings.endless:
            return notes + self._endless_notes()
        if own := self._tapped_actions():
            notes.append(f"The bots tap {', '.join(own)} only where a rule on the way to a win waits for it.")
        if game.controls.pointer:
            notes.append("The bots do not use the pointer.")
        return notes

    def _tapped_actions(self) -> list[str]:
        """The game's own, but for one that swings: the bots fight with that."""
        known = {*BUILT_IN_NAMES, *melee_actions(self.game)}
        return [name for name in self.game.controls.used if name not in known]

    def _endless_notes(self) -> list[str]:
        from gamekiln.kits.action.playtest.plan import make_plan

        ways = {level.survival for level in make_plan(self.game, self.manifest).levels.values()}
        own = self._tapped_actions()
        pointer, book = self.game.controls.pointer, RuleBook(self.game, self.manifest)
        notes = {
            "The bots do not know how this game moves: they try presses, and see 1.5 s ahead.": "search" in ways,
            "The bots click only on the player.": pointer and "search" in ways,
            "The bots do not use the pointer.": pointer and "pilot" in ways,
            f"The bots tap {', '.join(own)} only where a rule that scores waits for it.": own and "pilot" in ways,
            CAN_END: any(map(book.endings, self.game.levels)),
        }
        return [note for note, applies in notes.items() if applies]

    def findings(self, runs: Mapping[str, Sequence[Any]]) -> list[Diagnostic]:
        from gamekiln.kits.action.playtest.report import unplayed

        return [found for level in self.game.levels for found in unplayed(level, runs[level.name])]

    def disproof(self, runs: Runs) -> Disproof | None:
        """The audit only warns of this, so that a game which is not finished yet can be played."""
        hint = f'add a rule that does "win()"; {SAY_ENDLESS}'
        book = RuleBook(self.game, self.manifest)
        can_end = book.has_own_code or any(map(book.endings, self.game.levels))
        return None if can_end else Disproof("no rule wins the game", "rules", hint)

    def level_report(self, level: Level, runs: Sequence[Any]) -> LevelReport:
        from gamekiln.kits.action.playtest.report import level_report

        return level_report(level, runs, self.game.settings)

    def picture(self, assets: Mapping[str, bytes], runs: Runs, report: Report) -> bytes:
        from gamekiln.kits.action.playtest.heatmap import draw_heatmap

        return draw_heatmap(self.game, assets, runs, report)

    def review_map(self, assets: Mapping[str, bytes]) -> bytes:
        from gamekiln.kits.action.playtest.review import draw_map

        return draw_map(self.game, assets, self.manifest)

    def reachable_area(self, level: Level) -> tuple[str, ...]:
        return reachable_area(self.game, level, self.manifest)

    def knobs(self, overridden: Sequence[Path]) -> Knobs:
        from gamekiln.kits.action.playtest.knobs import find_knobs

        return find_knobs(self.game, self.manifest, overridden)
