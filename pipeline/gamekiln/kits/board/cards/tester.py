"""A deckbuilder's playtest: bots play whole runs, and further runs weigh each card and relic."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from gamekiln.graph.model import Level
from gamekiln.kits.board.cards.columns import COLUMNS, LOOKS
from gamekiln.playtest.kit import Playtester, Runs, played

if TYPE_CHECKING:
    from gamekiln.graph.diagnostics import Diagnostic
    from gamekiln.playtest.report import LevelReport
    from gamekiln.playtest.runs import Attempt, Plan
    from gamekiln.playtest.tuner import Knobs, Path


class Balancer(Playtester):
    has_win_rates = True

    def play_slice(self, level: Level) -> dict[str, Any]:
        game = self.game
        found = played(game, "controls", "settings", "entities", "levels", "menus", "own", "tables") | {
            "settings": played(game.settings),
            "balance_runs": game.own["balance_runs"],
            "names of the levels": [each.name for each in game.levels],
            f"levels.{level.name}": played(level, "camera", "own") | level.own["run"],
        }
        rules = (*game.rules, *level.rules)
        said = [text for rule in rules for text in (rule.condition or "", *rule.all_actions)]
        said += [
            str(row[x])
            for name, own in COLUMNS.items()
            for row in game.tables[name].rows
            for x in own
            if x not in LOOKS
        ]
        read = "".join("".join(said).lower().split())
        # They are only the fighters' looks, but a rule may name one.
        found |= {f"entities.{name}": played(each, "shape", "traced", "anchor") for name, each in game.entities.items()}
        for name, table in game.tables.items():
            # A rule may read even a column of looks.
            unseen = {each for each in LOOKS if each in COLUMNS.get(name, ()) and f".{each}" not in read}
            found[f"tables.{name}"] = [{key: row[key] for key in row if key not in unseen} for row in table.rows]
        return found | {f"menus.{name}": menu.played() for name, menu in game.menus.items()}

    def may_need_carried(self, level: Level) -> bool:
        """A run brings nothing from the one before, but a rule may."""
        return level is not self.game.levels[0] and bool(self.game.rules or level.rules)

    def plan(self) -> Plan:
        from gamekiln.kits.board.cards.balance import plan

        return plan(self.game)

    def experiments(self, level: Level) -> list[Attempt]:
        from gamekiln.kits.board.cards.balance import trials

        return trials(self.game, level)

    def level_report(self, level: Level, runs: Sequence[Any]) -> LevelReport:
        from gamekiln.kits.board.cards.report import level_report

        return level_report(self.game, level, runs)

    def findings(self, runs: Runs) -> list[Diagnostic]:
        from gamekiln.kits.board.cards.report import findings

        return findings(self.game, runs)

    def knobs(self, overridden: Sequence[Path]) -> Knobs | None:
        from gamekiln.kits.board.cards.knobs import knobs

        return knobs(self.game, overridden)
