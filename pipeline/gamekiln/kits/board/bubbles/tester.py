"""Bots of three skills play each level of a bubble shooter."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from gamekiln.graph.model import Level
from gamekiln.kits.board.bubbles.board import played_kinds, played_level
from gamekiln.playtest.kit import Playtester, Runs, played

if TYPE_CHECKING:
    from gamekiln.playtest.report import LevelReport, Report
    from gamekiln.playtest.runs import Plan
    from gamekiln.playtest.tuner import Knobs, Path

_CHANGES_COURSE = re.compile(r"\b(win|lose|restart|next_level|goto_level|add_lives)\s*\(")
_READS_CARRIED = re.compile(
    r"\b(vars(?!\.(shots|left|loaded|next)\b)|items|score|lives|add_lives|(var|item|score|lives)_changed)\b"
)


class BubblesTester(Playtester):
    has_win_rates = True

    def play_slice(self, level: Level) -> dict[str, Any]:
        game = self.game
        found = played(game, "controls", "settings", "entities", "levels", "menus") | {
            "kinds of bubble": played_kinds(game),
            "settings": played(game.settings),
            "is the last level": level.name == game.levels[-1].name,
            f"levels.{level.name}": played(level, "camera", "own", "rows", "placements") | played_level(level),
        }
        for name, each in game.entities.items():
            found[f"entities.{name}"] = played(each, "shape", "traced", "anchor", "own")
        if any("goto_level" in action for rule in (*game.rules, *level.rules) for action in rule.all_actions):
            found["names of the levels"] = [each.name for each in game.levels]
        return found | {f"menus.{name}": menu.played() for name, menu in game.menus.items()}

    def may_need_carried(self, level: Level) -> bool:
        """The board reads nothing that is carried, but a rule that does may end the level."""
        rules = (*self.game.rules, *level.rules)
        said = " ".join(text for rule in rules for text in (rule.on, rule.condition or "", *rule.all_actions))
        return level is not self.game.levels[0] and bool(_CHANGES_COURSE.search(said) and _READS_CARRIED.search(said))

    def plan(self) -> Plan:
        from gamekiln.kits.board.bubbles.report import ShootingPlan

        levels = dict.fromkeys(level.name for level in self.game.levels)
        return ShootingPlan(kit=self.game.kit, levels=levels, endless=self.game.settings.endless)

    def notes(self) -> list[str]:
        return ["The bots see the loaded bubble and the next, as a player does, and guess at the rest."]

    def level_report(self, level: Level, runs: Sequence[Any]) -> LevelReport:
        from gamekiln.kits.board.bubbles.report import level_report

        return level_report(level, runs)

    def picture(self, assets: Mapping[str, bytes], runs: Runs, report: Report) -> bytes | None:
        from gamekiln.kits.board.bubbles.pictures import draw_levels

        return draw_levels(self.game, assets, runs, report)

    def knobs(self, overridden: Sequence[Path]) -> Knobs | None:
        from gamekiln.kits.board.bubbles.report import knobs

        return knobs(self.game, overridden)
