"""What the action kit adds to the graph: bodies and teams, an avatar, maps, and the audit."""

from collections.abc import Mapping
from typing import Any, ClassVar

from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.graph.kit import Format
from gamekiln.graph.manifest.spec import Manifest
from gamekiln.graph.model import Entity, Game, Level
from gamekiln.graph.paths import Path
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.levels import Shared, map_level
from gamekiln.graph.resolve.rules import CheckedRule
from gamekiln.graph.source import MapLevelSource
from gamekiln.kits.action.audit.audit import audit_rules
from gamekiln.kits.action.audit.omissions import missing_parts
from gamekiln.kits.action.cast import check_cast, played_by, used_actions
from gamekiln.kits.action.entities import BodySource, resolve_entity
from gamekiln.kits.action.rooms import join_rooms
from gamekiln.kits.action.verbs import check_verbs, with_attack_word
from gamekiln.kits.action.words import WORDS
from gamekiln.playtest.bots.rulebook import RuleBook
from gamekiln.system.files import Files


class ActionFormat(Format):
    entity_source = BodySource
    level_source = MapLevelSource
    abilities = ("spawn", "position", "teleport", "vars", "terrain", "cells")
    words = WORDS
    implied = ("Juice", "Animator")

    _last_audit: ClassVar[tuple[RuleBook, list[Diagnostic]] | None] = None
    """An edit is tried before it is stored, and then built, so the same game often comes twice in a row."""

    def entity(self, name: str, raw: Any, context: Context) -> Entity:
        return resolve_entity(name, raw, context)

    def is_avatar(self, entity: Entity) -> bool:
        return "PlayerInput" in entity.components

    def cast(self, entities: dict[str, Entity], context: Context) -> str:
        return check_cast(entities, self.genres.values(), context)

    def second_player(self, entities: dict[str, Entity]) -> str:
        seconds = played_by(2, entities)
        return seconds[0] if len(seconds) == 1 else ""

    def used_actions(self, game: Game) -> set[str]:
        return used_actions(game)

    def level(self, name: str, source: MapLevelSource, shared: Shared, path: Path, context: Context) -> Level:
        level = map_level(name, source, shared, path, context)
        if not context.report.failed(path) and any("PlayerInput" in each.components for each in level.placements):
            hint = 'give an entity of its own "PlayerInput": {"player": 2}'
            context.report.error("E_PLAYER", (*path, "map"), "a placement cannot say which player it is", hint)
        return level

    def finish(self, game: Game, source: Any, context: Context) -> Game:
        check_verbs(game, context)
        return with_attack_word(game)

    def join(self, game: Game, shared: list[CheckedRule], by_level: list[list[CheckedRule]], context: Context) -> Game:
        return join_rooms(game, shared, by_level, context)

    def audit(self, game: Game, manifest: Manifest, files: Files) -> list[Diagnostic]:
        last = ActionFormat._last_audit
        if last is None or (last[0].game, last[0].manifest) != (game, manifest):
            book = RuleBook(game, manifest)
            last = ActionFormat._last_audit = book, audit_rules(book)
        return [*last[1], *missing_parts(last[0], files, last[1])]

    def schema(self, definitions: Mapping[str, Any]) -> dict[str, Any]:
        juice = definitions["components"]["properties"]["Juice"]
        return {"juice": {"anyOf": [{"enum": ["none", "default"]}, {"type": "boolean"}, juice]}}
