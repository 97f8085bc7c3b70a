"""Bots of three skills play a 3D game."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from gamekiln.graph.model import Level
from gamekiln.playtest.bots.tester import SkillTester

if TYPE_CHECKING:
    from gamekiln.playtest.report import LevelReport
    from gamekiln.playtest.runs import Plan


class SpatialPlaytester(SkillTester):
    def plan(self) -> Plan:
        from gamekiln.kits.spatial.playtest.plan import make_plan

        return make_plan(self.game, self.manifest)

    def plan_to_reach(self, level: Level, name: str) -> Plan:
        from gamekiln.kits.spatial.playtest.plan import make_plan

        self._insist_on(name, level)
        return make_plan(self.game, self.manifest, name)

    def review_map(self, assets: Mapping[str, bytes]) -> bytes:
        from gamekiln.kits.spatial.review import draw_review

        assert self.files
        return draw_review(self.game, assets, self.manifest, self.files)

    def level_report(self, level: Level, runs: Sequence[Any]) -> LevelReport:
        from gamekiln.kits.spatial.playtest.plan import metres
        from gamekiln.playtest.bots.report import level_report

        return level_report(level, runs, self.game.settings, metres)
