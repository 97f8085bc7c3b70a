"""Bots of three skills play an action game, and the audit draws its review."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from gamekiln.graph.controls import BUILT_IN_NAMES
from gamekiln.graph.model import PLAIN_TERRAIN, Level
from gamekiln.kits.action.audit.audit import reachable_area
from gamekiln.kits.realtime import attack_actions
from gamekiln.playtest.bots.rulebook import RuleBook
from gamekiln.playtest.bots.tester import SkillTester
from gamekiln.playtest.kit import CAN_END, Ruling, Runs

if TYPE_CHECKING:
    from gamekiln.playtest.replay import Carried
    from gamekiln.playtest.report import LevelReport, Report
    from gamekiln.playtest.runs import Plan

_PLAIN = {each: kind.played() for each, kind in PLAIN_TERRAIN.items()}


class BotPlaytester(SkillTester):
    def _played_terrain(self, level: Level) -> dict[str, Any]:
        """The kinds that may come to be in the level, by character, unless they play as the first three always have."""
        table, cells = self.game.terrain, "".join(level.rows)
        rules = (action for rule in (*self.game.rules, *level.rules) for action in rule.all_actions)
        is_open = self.game.scripts or any("set_terrain" in action for action in rules)
        names = [kind.name for each, kind in table.items() if is_open or each in cells]
        by_name = {kind.name: kind for kind in table.values()}
        for name in names:
            names += [by_name[name].becomes] * (by_name[name].hit_points > 0 and by_name[name].becomes not in names)
        found = {each: kind.played() for each, kind in table.items() if kind.name in names}
        return {each: row for each, row in found.items() if row != _PLAIN.get(each)}

    def play_slice(self, level: Level) -> dict[str, Any]:
        kinds = self._played_terrain(level)
        return super().play_slice(level) | ({"terrain": kinds} if kinds else {})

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

        self._insist_on(name, level)
        return make_plan(self.game, self.manifest, name)

    def rule_out(self, level: Level, name: str, start: Carried | None, runs: Sequence[Any]) -> Ruling:
        from gamekiln.kits.action.audit.ruling import rule_out
        from gamekiln.playtest.bots.planner import cast_of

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
        known = {*BUILT_IN_NAMES, *attack_actions(self.game)}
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

    def level_report(self, level: Level, runs: Sequence[Any]) -> LevelReport:
        from gamekiln.playtest.bots.report import level_report

        return level_report(level, runs, self.game.settings)

    def picture(self, assets: Mapping[str, bytes], runs: Runs, report: Report) -> bytes:
        from gamekiln.kits.action.playtest.heatmap import draw_heatmap

        return draw_heatmap(self.game, assets, runs, report)

    def review_map(self, assets: Mapping[str, bytes]) -> bytes:
        from gamekiln.kits.action.playtest.review import draw_map

        return draw_map(self.game, assets, self.manifest)

    def reachable_area(self, level: Level) -> tuple[str, ...]:
        return reachable_area(self.game, level, self.manifest)
