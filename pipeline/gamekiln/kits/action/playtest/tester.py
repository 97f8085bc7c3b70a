"""Bots of three skills play an action game, and the audit draws its review."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from gamekiln.graph.model import Level
from gamekiln.kits.action.audit.audit import reachable_area
from gamekiln.kits.action.audit.script import Script
from gamekiln.kits.action.playtest import key
from gamekiln.playtest.kit import Disproof, Playtester, Runs
from gamekiln.playtest.replay import Carried

if TYPE_CHECKING:
    from gamekiln.playtest.report import LevelReport, Report
    from gamekiln.playtest.runs import Plan
    from gamekiln.playtest.tuner import Knobs, Path


class BotPlaytester(Playtester):
    has_win_rates = True

    def play_slice(self, level: Level) -> dict[str, Any]:
        return key.play_slice(self.game, level)

    def colliders(self, level: Level) -> list[str]:
        return key.cast(self.game, level)

    def may_need_carried(self, level: Level) -> bool:
        return key.may_need_carried(self.game, level)

    def noticed_start(self, level: Level, carried: Carried) -> Carried:
        assert self.files
        return key.noticed_start(self.game, level, carried, self.files)

    def plan(self) -> Plan:
        from gamekiln.kits.action.playtest.plan import make_plan

        return make_plan(self.game, self.manifest)

    def disproof(self, runs: Runs) -> Disproof | None:
        """The audit lets this pass, since an endless game is valid."""
        hint = 'add a rule that does "win()"; an endless game can go out with `doit share --unproved`'
        script = Script(self.game, self.manifest)
        can_end = script.has_own_code or any(map(script.endings, self.game.levels))
        return None if can_end else Disproof("no rule wins the game", "rules", hint)

    def level_report(self, level: Level, runs: Sequence[Any]) -> LevelReport:
        from gamekiln.kits.action.playtest.report import level_report

        return level_report(level, runs, self.game.settings.tile_size)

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
