"""What the spatial kit adds to the graph: models and sizes, levels from scripts, and the audit."""

from collections.abc import Mapping
from typing import Any, ClassVar

from gamekiln.assets.models.cast.catalog import KINDS
from gamekiln.graph.controls import DIRECTIONS
from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.graph.kit import Format
from gamekiln.graph.manifest.spec import Manifest
from gamekiln.graph.model import Entity, Game, Level
from gamekiln.graph.paths import Path
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.levels import Shared
from gamekiln.graph.resolve.rules import CheckedRule
from gamekiln.kits.realtime import (
    attack_actions,
    check_attacks_and_drops,
    check_makers,
    check_player,
    every_use,
    report_no_player,
)
from gamekiln.kits.spatial.audit.audit import CODES, audit
from gamekiln.kits.spatial.clips import with_played_clips
from gamekiln.kits.spatial.controls import WORDS
from gamekiln.kits.spatial.doors import DOOR, check_no_door_is_made, door_kind, with_doors, without_unused_doors
from gamekiln.kits.spatial.entities import BodySource, resolve_entity
from gamekiln.kits.spatial.level.resolve import resolve_level
from gamekiln.kits.spatial.level.source import SpatialLevelSource
from gamekiln.kits.spatial.models import ModelSource
from gamekiln.system.files import Files


class SpatialFormat(Format):
    entity_source = BodySource
    level_source = SpatialLevelSource
    parts: ClassVar = {"model_object": ModelSource}
    abilities = ("spawn", "position", "teleport", "vars", "depth")
    cameras = ("follow",)
    words = WORDS
    codes = CODES
    implied = ("Animator", "Camera", "Juice")

    def entity(self, name: str, raw: Any, context: Context) -> Entity:
        return resolve_entity(name, raw, context)

    def is_avatar(self, entity: Entity) -> bool:
        return "PlayerInput" in entity.components

    def cast(self, entities: dict[str, Entity], context: Context) -> str:
        players = [name for name, entity in entities.items() if self.is_avatar(entity)]
        if not players and not context.doubtful:
            report_no_player("no entity has PlayerInput", context)
        check_player(players, "keep it on one; a 3D game has one player", ["Movement"], entities, context)
        check_makers(entities, context)
        entities[door_kind(entities)] = DOOR
        return players[0] if len(players) == 1 else ""

    def used_actions(self, game: Game) -> set[str]:
        used = {*DIRECTIONS, *attack_actions(game)}
        rules = str([game.rules, *(level.rules for level in game.levels)])
        for name, movement, _ in every_use(game, "Movement"):
            if name == game.player:
                used |= {"jump", "dash"} if movement["dash_speed"] or "dash_speed" in rules else {"jump"}
        return used | {"interact" for _ in every_use(game, "Dialogue")}

    def level(self, name: str, source: SpatialLevelSource, shared: Shared, path: Path, context: Context) -> Level:
        for key in ("tileset", "parallax"):
            if getattr(source, key) is not None:
                hint = 'take it out; "theme" chooses the sky'
                context.report.error("E_SCHEMA", (*path, key), f"a 3D level has no {key}", hint, key=True)
        level = resolve_level(name, source, shared, path, context)
        context.lost_names |= any(context.report.refused((*path, key)) for key in ("script", "file"))
        return with_doors(level, door_kind(shared.entities))

    def finish(self, game: Game, source: Any, context: Context) -> Game:
        check_attacks_and_drops(game, context)
        if "Weapon" not in (game.entities[game.player].components if game.player else ()):
            game = game.model_copy(update={"words": {"action_fire": game.words["attack"]} | game.words})
        return game if context.lost_names else without_unused_doors(game)

    def join(self, game: Game, shared: list[CheckedRule], by_level: list[list[CheckedRule]], context: Context) -> Game:
        game = super().join(game, shared, by_level, context)
        rules = [*shared, *(rule for own in by_level for rule in own)]
        check_no_door_is_made(game, rules, context.report)
        return with_played_clips(game, rules, context.report)

    def audit(self, game: Game, manifest: Manifest, files: Files) -> list[Diagnostic]:
        return audit(game, manifest, files)

    def schema(self, definitions: Mapping[str, Any]) -> dict[str, Any]:
        return {"model": {"anyOf": [{"enum": [*KINDS, "none"]}, {"type": "string"}, {"$ref": "#/$defs/model_object"}]}}
