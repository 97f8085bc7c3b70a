"""What the board kit adds to the graph: layers, patterns, win conditions and level packs."""

import json
import re
from collections.abc import Collection, Mapping
from typing import Any, ClassVar

from gamekiln.assets.art.catalog import NAME_WORD
from gamekiln.graph.codes import SAY_ENDLESS
from gamekiln.graph.controls import DIRECTIONS, POINTER
from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.graph.kit import Format
from gamekiln.graph.model import Action, Entity, Game, Level, Shape, SpriteFacts
from gamekiln.graph.paths import Path
from gamekiln.graph.resolve.components import with_defaults
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.entities import read_entity, says, with_look
from gamekiln.graph.resolve.levels import NamedLevel, Shared
from gamekiln.graph.resolve.map_data import Legend
from gamekiln.graph.source import GraphSource, Source
from gamekiln.graph.suggest import match
from gamekiln.kits.board.levels import list_levels, read_legend, read_level
from gamekiln.kits.board.patterns import can_be_won, check_bases, created_by, read_names, read_puzzle
from gamekiln.kits.board.phrases import WALL
from gamekiln.kits.board.source import BoardLevelSource, BoardSource, PatternSource, PieceSource, RepeatSource
from gamekiln.kits.board.words import WORDS

COMPONENT = "res://addons/gamekiln/kits/board/component.gd"

_DRAWINGS = {
    "target": "goal target spot mark",
    "slab": "ice tile slab floor",
    "water": "water pond river lava acid",
    "pit": "pit hole",
    "plate": "plate button pad",
    "ball": "boulder rock stone snowball ball",
    "hut": "hut home house",
    "cursor": "cursor",
    "lock": "door gate",
}
"""Kinds of sprite that fill one cell, and the last words of the names that get them."""
_ENDS_A_LEVEL = re.compile(r"\b(win|next_level|goto_level)\s*\(", re.IGNORECASE)


class BoardFormat(Format):
    graph_source = BoardSource
    entity_source = PieceSource
    level_source = BoardLevelSource
    parts: ClassVar[Mapping[str, type[Source]]] = {"rewrite": PatternSource, "repeat": RepeatSource}
    implied = ("Piece",)
    variables = ("moves",)
    usual_legend: ClassVar[Mapping[str, str]] = {"#": "solid"}
    words = WORDS
    cameras = ("follow",)
    abilities = ("position",)
    actions = (
        Action(name="undo", keys=("Z", "Backspace", "U"), pad=("B", "LB"), icon="undo"),
        Action(name="restart", keys=("R",), pad=("Back",), touch=True, icon="restart"),
        Action(name="interact", keys=("Space", "X", "E"), pad=("A",)),
    )
    codes: ClassVar[Mapping[str, str]] = {
        "E_PATTERN": "A puzzle's pattern or condition is not valid, or a pattern never settles."
    }

    def entity(self, name: str, raw: Any, context: Context) -> Entity:
        source, given = read_entity(name, raw, PieceSource, context)
        components = with_defaults({"Piece": {}} | given, ("entities", name, "components"), context)
        # Unless it says otherwise, an entity called Player is the player, and so are its heirs.
        is_called_so = "player" in map(str.lower, (name, *context.family.bases.get(name, ())))
        player = source.player or (is_called_so and "player" not in source.model_fields_set)
        entity = Entity(
            body="character" if player else "area",
            shape=Shape(color="#4db8ff" if player else "#c4c7d1"),
            components=components,
            own={"layer": source.layer, "player": player},
        )
        facts = SpriteFacts(body="character" if player else "static", side_view=False, role="player" if player else "")
        return with_look(name, _with_drawing(name, source), entity, facts, context)

    def cast(self, entities: dict[str, Entity], context: Context) -> str:
        return next((name for name, entity in entities.items() if entity.own["player"]), "")

    def used_actions(self, game: Game) -> Collection[str]:
        puzzle = game.own["puzzle"]
        return [
            *DIRECTIONS * bool(puzzle["players"]),
            *["interact"] * puzzle["acts"],
            *[POINTER] * bool(puzzle["clicks"]),
        ]

    def legend(self, source: GraphSource, entities: dict[str, Entity], context: Context) -> Legend:
        return read_legend({**self.usual_legend, **source.legend}, entities, ("legend",), context)

    def levels(self, source: Any, context: Context) -> list[NamedLevel]:
        return list_levels(source, context)

    def level(self, name: str, source: BoardLevelSource, shared: Shared, path: Path, context: Context) -> Level:
        return read_level(name, source, shared, path, context)

    def finish(self, game: Game, source: BoardSource, context: Context) -> Game:
        names = read_names(source.groups, game, context)
        puzzle = read_puzzle(source, game.entities, names, context)
        _check_scripts(context)
        _check_rules(source, context)
        check_bases(puzzle, game, context)
        _check_ending(puzzle, game, source, context)
        context.kit_spawns |= created_by(puzzle)
        # To event rules, a group is a tag that each of its members has.
        groups = [name for name in names if name not in game.entities and name != WALL]
        entities = {
            name: entity.model_copy(update={"tags": tuple(sorted(each for each in groups if name in names[each]))})
            for name, entity in game.entities.items()
        }
        levels = tuple(_bottom_up(level, puzzle) for level in game.levels)
        own = {"puzzle": puzzle, "budget": source.search_budget}
        return game.model_copy(update={"entities": entities, "levels": levels, "own": own})

    def schema(self, definitions: Mapping[str, Any]) -> dict[str, Any]:
        text = {"type": "string"}
        names = {"type": "array", "items": text, "minItems": 1}
        return {
            "pattern": {"anyOf": [{"$ref": "#/$defs/rewrite"}, {"$ref": "#/$defs/repeat"}]},
            "group": names,
            "meaning": {"anyOf": [{"enum": ["solid", "empty"]}, text, names]},
            "level_or_pack": {"anyOf": [{"$ref": "#/$defs/level"}, text]},
        }


def rules_end(game: Game, level: Level) -> bool:
    """Whether an event rule may end this level, which the solver cannot foresee."""
    rules = (*game.rules, *level.rules)
    return any(_ENDS_A_LEVEL.search(action) for rule in rules for action in rule.all_actions)


def _check_scripts(context: Context) -> None:
    for script in context.library.own.values():
        if script.extends == "Component":
            message, hint = "a puzzle has no class Component", f'write: extends "{COMPONENT}"'
            context.report.add(Diagnostic("error", "E_SCRIPT", "", message, hint, script.spec.file, 1, 1))


def _check_rules(source: BoardSource, context: Context) -> None:
    """Other puzzle engines call their patterns rules."""
    for at, raw in enumerate(source.rules):
        if (isinstance(raw, dict) and match("find", raw)) or (isinstance(raw, str) and "->" in raw):
            hint = 'move it to "patterns"; `rules` are for events, with `on` and `do`'
            context.report.error("E_SCHEMA", ("rules", at), "this is a pattern, and not an event rule", hint)


def _check_ending(puzzle: dict[str, Any], game: Game, source: BoardSource, context: Context) -> None:
    """Event rules are not read yet, so their text is searched."""
    by_rule = _ENDS_A_LEVEL.search(json.dumps([source.rules, source.level, source.levels]))
    if not (context.report.errors or game.settings.endless or game.scripts or by_rule or can_be_won(puzzle)):
        hint = f'add a condition, such as "win": "every Goal has a Crate"; {SAY_ENDLESS}'
        context.report.warning("W_UNWINNABLE", ("win",), "nothing says when a level is solved", hint)


def _bottom_up(level: Level, puzzle: Mapping[str, Any]) -> Level:
    """With its placements in the order in which they are drawn."""
    heights = {name: at for at, layer in enumerate(puzzle["layers"]) for name in layer["objects"]}
    placed = sorted(level.placements, key=lambda each: (heights.get(each.entity, 0), each.row, each.column))
    return level.model_copy(update={"placements": tuple(placed)})


def _with_drawing(name: str, source: PieceSource) -> PieceSource:
    """A Goal is a doorway in a platformer, and a mark on the floor here."""
    last = NAME_WORD.findall(name)[-1:]
    kind = next((kind for kind, words in _DRAWINGS.items() if last and last[0].lower() in words.split()), None)
    sprite = {"generate": {}} if says(source.sprite, "auto") else source.sprite
    wish = sprite.get("generate") if isinstance(sprite, dict) else None
    if kind is None or not isinstance(wish, dict) or match("kind", wish):
        return source
    return source.model_copy(update={"sprite": sprite | {"generate": wish | {"kind": kind}}})
