"""What a kit adds to the graph. As it stands here, a kit has no avatar, no map and no audit."""

from collections.abc import Collection, Mapping
from typing import Any, ClassVar

from gamekiln.graph.controls import DIRECTIONS
from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.graph.genre import Genre
from gamekiln.graph.manifest.spec import Manifest
from gamekiln.graph.model import Action, CameraMode, Entity, Game, Level, SpriteFacts
from gamekiln.graph.paths import Path
from gamekiln.graph.resolve.components import with_defaults
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.entities import read_entity, with_look
from gamekiln.graph.resolve.legend import resolve_legend
from gamekiln.graph.resolve.levels import NamedLevel, Shared, level_look, level_sources
from gamekiln.graph.resolve.map_data import Legend
from gamekiln.graph.resolve.rules import CheckedRule
from gamekiln.graph.rules import ast
from gamekiln.graph.rules.vocabulary import Ability
from gamekiln.graph.source import EntitySource, GraphSource, LevelSource, Source
from gamekiln.graph.words import Translations
from gamekiln.system.files import Files


class Format:
    """A kit's methods report their problems to `context.report`, and go on with what is left."""

    graph_source: ClassVar[type[GraphSource]] = GraphSource
    entity_source: ClassVar[type[EntitySource]] = EntitySource
    level_source: ClassVar[type[LevelSource]] = LevelSource
    parts: ClassVar[Mapping[str, type[Source]]] = {}
    """The models behind the `part(NAME)` fields of those three, for the schema."""
    columns: ClassVar[Mapping[str, Mapping[str, Mapping[str, Any]]]] = {}
    """Tables that every game has, and whose rows the graph gives: their columns as written, with a `description`."""
    implied: ClassVar[tuple[str, ...]] = ()
    """Components that an entity gets unasked, which a patch may therefore change without creating."""
    actions: ClassVar[tuple[Action, ...]] = ()
    """Added to the built-in actions, in place of any of the same name."""
    usual_legend: ClassVar[Mapping[str, str]] = {}
    """What map characters stand for unless a legend says otherwise. The kit's `legend` applies it."""
    codes: ClassVar[Mapping[str, str]] = {}
    """The kit's own diagnostic codes, beside those of codes.py."""

    abilities: ClassVar[tuple[Ability, ...]] = ()
    """What the kit's World can do for rules. A rule that needs anything else is an error."""

    variables: ClassVar[tuple[str, ...]] = ()
    """The game's variables that the kit itself sets."""
    cameras: ClassVar[tuple[CameraMode, ...]] = ("follow", "rooms", "scroll", "fixed")
    """The modes that the kit's view can show."""
    words: ClassVar[Translations] = {}
    """What the kit shows beside the core's words. English stands in for a language that it lacks."""

    def __init__(self, kit: str, genres: Mapping[str, Genre]) -> None:
        self.kit, self.genres = kit, genres

    def entity(self, name: str, raw: Any, context: Context) -> Entity:
        source, given = read_entity(name, raw, self.entity_source, context)
        entity = Entity(components=with_defaults(given, ("entities", name, "components"), context))
        return with_look(name, source, entity, SpriteFacts(side_view=context.genre.side_view), context)

    def is_avatar(self, entity: Entity) -> bool:
        """Of several heirs that a player could control, those that nothing places are left out of the game."""
        return False

    def cast(self, entities: dict[str, Entity], context: Context) -> str:
        """Checks the entities against one another. Gives the avatar's name, or "" if there is none."""
        return ""

    def legend(self, source: GraphSource, entities: dict[str, Entity], context: Context) -> Legend:
        """The map characters that all levels share."""
        return resolve_legend(source.legend, entities, ("legend",), context)

    def second_player(self, entities: dict[str, Entity]) -> str:
        """The name of a second avatar, which is played with `keys2` and the second pad."""
        return ""

    def used_actions(self, game: Game) -> Collection[str]:
        """The built-in actions that the kit's scripts read in this game, and POINTER if they read the pointer."""
        return DIRECTIONS

    def levels(self, source: GraphSource, context: Context) -> list[NamedLevel]:
        """Asked before the entities are read, since they may name levels."""
        return level_sources(source, self.level_source, context.report)

    def level(self, name: str, source: Any, shared: Shared, path: Path, context: Context) -> Level:
        """The level without its rules. `source` is a `level_source`."""
        return level_look(name, source, shared, path, context)

    def finish(self, game: Game, source: Any, context: Context) -> Game:
        """Reads the kit's own top-level keys from its `graph_source`, into `game.own`."""
        return game

    def join(self, game: Game, shared: list[CheckedRule], by_level: list[list[CheckedRule]], context: Context) -> Game:
        """Makes rooms of the levels that lead into one another. The game has its rules by now."""
        for rule in (*shared, *(rule for own in by_level for rule in own)):
            for action in (*rule.parsed.actions, *rule.parsed.otherwise):
                if isinstance(action, ast.Builtin) and action.name == "goto_level" and len(action.arguments) > 1:
                    problem = "in this genre, a level has no entries"
                    context.report.error("E_RULE_DO", rule.path, problem, "give goto_level only the level's name")
        return game

    def audit(self, game: Game, manifest: Manifest, files: Files) -> list[Diagnostic]:
        """What can be told without playing, of a game that has no error."""
        return []

    def schema(self, definitions: Mapping[str, Any]) -> dict[str, Any]:
        """JSON Schema definitions to add to the core's, or to put in their place."""
        return {}
