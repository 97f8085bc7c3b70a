"""Bots of three skills play a 3D game."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from gamekiln.graph.controls import BUILT_IN_NAMES
from gamekiln.graph.model import Entity, Level
from gamekiln.kits.realtime import attack_actions
from gamekiln.kits.spatial.controls import ACTIONS
from gamekiln.kits.spatial.doors import door_keys
from gamekiln.kits.spatial.level.engine_data import played_layout
from gamekiln.playtest.bots.rulebook import RuleBook
from gamekiln.playtest.bots.tester import SkillTester
from gamekiln.playtest.kit import CAN_END, Runs

if TYPE_CHECKING:
    from gamekiln.playtest.report import LevelReport, Report
    from gamekiln.playtest.runs import Plan


class SpatialPlaytester(SkillTester):
    def _played_level(self, level: Level) -> Level:
        own = {name: value for name, value in level.own.items() if name not in ("layout", "models")}
        return level.model_copy(update={"own": own | {"layout": played_layout(level)}})

    def _played_entity(self, name: str, level: Level) -> Entity:
        """A model counts where it can be hit, or where a rule or a component of the game's own can ask about it."""
        entity = self.game.entities[name]
        own = {key: value for key, value in entity.own.items() if key not in ("model", "shape")}
        is_target = "Hurtbox" in entity.components and name != self.game.player
        animator = self.manifest.get("Animator")
        is_watched = animator and not self._said(level).isdisjoint({"Animator", *animator.readable, *animator.signals})
        if (model := entity.own.get("model")) and (is_target or is_watched or self.game.scripts):
            own["model"] = {key: model[key] for key in ("plays_as", "scale", "turn", "clips", "layers")}
        return entity.model_copy(update={"own": own})

    def _keys_taken(self, level: Level) -> set[str]:
        return super()._keys_taken(level) | door_keys(level)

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

    def picture(self, assets: Mapping[str, bytes], runs: Runs, report: Report) -> bytes:
        from gamekiln.kits.spatial.playtest.heatmap import draw_heatmap

        return draw_heatmap(self.game, assets, runs, report)

    def notes(self) -> list[str]:
        game = self.game
        known = {*BUILT_IN_NAMES, *attack_actions(game), *(each.name for each in ACTIONS)}
        own = ", ".join(name for name in game.controls.used if name not in known)
        can_end = game.settings.endless and any(map(RuleBook(game, self.manifest).endings, game.levels))
        notes = {f"The bots tap {own} only where a rule that leads on waits for it.": own, CAN_END: can_end}
        return [note for note, applies in notes.items() if applies]
