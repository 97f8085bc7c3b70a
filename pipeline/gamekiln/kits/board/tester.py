"""The solver is a puzzle's playtester."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.graph.model import Level
from gamekiln.kits.board.format import rules_end
from gamekiln.kits.board.patterns import can_be_won, created_by
from gamekiln.playtest.kit import CAN_END, Disproof, Playtester, Ruling, Runs, played
from gamekiln.system.errors import GamekilnError

if TYPE_CHECKING:
    from gamekiln.playtest.replay import Carried
    from gamekiln.playtest.report import LevelReport, Report
    from gamekiln.playtest.runs import Plan

_CHANGES_COURSE = re.compile(r"\b(win|lose|restart|next_level|goto_level|add_lives)\s*\(")
_READS_CARRIED = re.compile(r"\b(vars(?!\.moves\b)|items|score|lives|add_lives|(var|item|score|lives)_changed)\b")


class Solver(Playtester):
    def play_slice(self, level: Level) -> dict[str, Any]:
        game = self.game
        found = played(game, "controls", "settings", "entities", "levels", "menus", "own") | {
            "patterns": game.own["puzzle"],
            "search_budget": game.own["budget"],
            "settings": played(game.settings),
            "is the last level": level.name == game.levels[-1].name,
            f"levels.{level.name}": played(level, "camera", "own"),
        }
        found |= {f"entities.{name}": played(each, "shape", "traced", "anchor") for name, each in game.entities.items()}
        if any("goto_level" in action for rule in (*game.rules, *level.rules) for action in rule.all_actions):
            found["names of the levels"] = [each.name for each in game.levels]
        return found | {f"menus.{name}": menu.played() for name, menu in game.menus.items()}

    def may_need_carried(self, level: Level) -> bool:
        """Patterns read nothing that is carried, but a rule that does may spoil a solution."""
        if level is self.game.levels[0]:
            return False
        rules = (*self.game.rules, *level.rules)
        said = " ".join(text for rule in rules for text in (rule.on, rule.condition or "", *rule.all_actions))
        return bool(_CHANGES_COURSE.search(said) and _READS_CARRIED.search(said))

    def plan(self) -> Plan:
        from gamekiln.kits.board.report import CarryingPlan, SearchPlan

        levels = dict.fromkeys(level.name for level in self.game.levels)
        plan = CarryingPlan if any(map(self.may_need_carried, self.game.levels)) else SearchPlan
        return plan(
            kit=self.game.kit, levels=levels, endless=self.game.settings.endless, budget=self.game.own["budget"]
        )

    def plan_to_reach(self, level: Level, name: str) -> Plan:
        puzzle, kinds = self.game.own["puzzle"], self.game.groups().get(name, [name])
        if not puzzle["players"]:
            raise GamekilnError("this puzzle has no player to reach anything", 'ask "winnable" instead')
        if not set(kinds).isdisjoint(puzzle["players"]):
            raise GamekilnError(f"{name} is the player", "name what it is to reach")
        if created_by(puzzle).union(each.entity for each in level.placements).isdisjoint(kinds):
            raise GamekilnError(f"the level {level.name} has no {name}", 'name the level that has one with "level"')
        return self.plan().model_copy(update={"seeks": name})

    def rule_out(self, level: Level, name: str, start: Carried | None, runs: Sequence[Any]) -> Ruling:
        from gamekiln.kits.board.ruling import rule_out

        return rule_out(self.without_idle_scripts(), level, name, runs)

    def notes(self) -> list[str]:
        game = self.game
        if not game.settings.endless:
            return []
        can_end = can_be_won(game.own["puzzle"]) or any(rules_end(game, level) for level in game.levels)
        return ["The bots make three moves a second, and look one move ahead.", *[CAN_END] * can_end]

    def disproof(self, runs: Runs) -> Disproof | None:
        from gamekiln.kits.board.report import disproof

        return disproof(self.game, runs)

    def findings(self, runs: Runs) -> list[Diagnostic]:
        from gamekiln.kits.board.report import findings, unplayed

        return (unplayed if self.game.settings.endless else findings)(self.game, runs)

    def level_report(self, level: Level, runs: Sequence[Any]) -> LevelReport:
        from gamekiln.kits.board.report import endless_report, level_report

        if self.game.settings.endless:
            return endless_report(level, runs)
        return level_report(self.game, level, runs[0])

    def picture(self, assets: Mapping[str, bytes], runs: Runs, report: Report) -> bytes | None:
        from gamekiln.kits.board.pictures import draw_solutions

        return None if report.endless else draw_solutions(self.game, assets, runs, report)
