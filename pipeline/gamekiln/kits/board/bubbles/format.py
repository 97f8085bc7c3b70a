"""What a bubble shooter adds to the graph: kinds of bubble, the launcher, and levels on a hexagonal map."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any, ClassVar

from gamekiln.assets.art.catalog import name_words, tints
from gamekiln.assets.art.color import distance, parse
from gamekiln.assets.art.sprites.source import load_kind
from gamekiln.graph.controls import POINTER
from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.graph.kit import Format
from gamekiln.graph.model import Action, Entity, Game, GeneratedSprite, Level, Shape, SpriteFacts
from gamekiln.graph.paths import Path
from gamekiln.graph.resolve.components import with_defaults
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.entities import read_entity, says, with_look
from gamekiln.graph.resolve.levels import Shared
from gamekiln.graph.resolve.map_data import Legend
from gamekiln.graph.source import GraphSource
from gamekiln.graph.suggest import match
from gamekiln.kits.board.bubbles.maps import read_legend, read_level
from gamekiln.kits.board.bubbles.source import PLAIN_SYMBOLS, SYMBOLS, BubbleLevelSource, BubbleSource, Symbol
from gamekiln.kits.board.bubbles.words import SOUNDS, WORDS

COMPONENT = "res://addons/gamekiln/kits/board/bubbles/component.gd"
LAUNCHER = "Launcher"
MOST_KINDS = 250
"""The runtime keeps each bubble in one byte."""
PLAYED = ("matches", "blast", "clears_row", "holds", "goal", "chance", "points")
_DRAWING = "bubble"


class BubblesFormat(Format):
    entity_source = BubbleSource
    level_source = BubbleLevelSource
    implied = ("Bubble", LAUNCHER)
    variables = ("shots", "left", "loaded", "next")
    words = WORDS
    cameras = ("follow",)
    abilities = ("position",)
    actions = (
        Action(name="fire", keys=("Space", "X", "Up", "W"), pad=("A", "RT", "RB")),
        Action(name="swap", keys=("C", "Down", "S", "MouseRight"), pad=("B", "X", "LB")),
    )
    codes: ClassVar[Mapping[str, str]] = {"W_LOOK_ALIKE": "Two colours of bubble in one level have the same symbol."}

    def entity(self, name: str, raw: Any, context: Context) -> Entity:
        source, given = read_entity(name, raw, BubbleSource, context)
        path, written = ("entities", name), source.model_fields_set
        is_called_so = match(LAUNCHER, (name, *context.family.bases.get(name, ()))) is not None
        launcher = source.launcher or (is_called_so and "launcher" not in written)
        own: dict[str, Any] = {"launcher": launcher}
        if launcher:
            for key in sorted(written & {*PLAYED, "symbol"}):
                message = f"`{key}` is for bubbles, and {name} is the launcher"
                context.report.error("E_SCHEMA", (*path, key), message, "remove it", key=True)
            wish: dict[str, Any] = {"kind": "toad", **({"color": source.color} if source.color else {})}
        else:
            is_special = source.blast or source.clears_row or source.holds or source.goal
            own |= source.model_dump(include=set(PLAYED))
            own |= {"matches": source.matches or ("none" if is_special else "own")}
            if source.chance and own["matches"] == "own":
                hint = 'remove it, or make this a special bubble, such as with "matches": "any"'
                message = "a colour is dealt only while it is on the board, so it has no chance of its own"
                context.report.error("E_SCHEMA", (*path, "chance"), message, hint)
            named = (tints()[word] for word in name_words(name) if word in tints() and own["matches"] == "own")
            own["symbol"] = source.symbol or _special_symbol(own)
            own["color"] = source.color or next(named, None)
            wish = {"kind": _DRAWING}
        built_in = LAUNCHER if launcher else "Bubble"
        components = with_defaults({built_in: {}} | given, (*path, "components"), context)
        shape = Shape(color=source.color or own.get("color") or "#c4c7d1")
        entity = Entity(body="static", anchor="centred", shape=shape, components=components, own=own)
        entity = with_look(name, _with_drawing(source, wish), entity, SpriteFacts(body="static"), context)
        asked = source.sprite.get("generate") if isinstance(source.sprite, dict) else None
        if isinstance(asked, dict) and match("color", asked) and isinstance(entity.sprite, GeneratedSprite):
            return entity.model_copy(update={"own": own | {"color": entity.sprite.color}})
        return entity

    def cast(self, entities: dict[str, Entity], context: Context) -> str:
        report = context.report
        report.within_limit(("entities",), len(entities), MOST_KINDS, "entities")
        launchers = [name for name, each in entities.items() if each.own["launcher"] and not context.family.heirs(name)]
        for name in launchers[1:2]:
            hint = 'keep one, or give the other "launcher": false'
            report.error("E_PLAYER", ("entities", name), f"{launchers[0]} is already the launcher", hint, key=True)
        dealt = [name for name, each in entities.items() if each.own.get("chance")]
        if (total := sum(entities[name].own["chance"] for name in dealt)) > 1:
            message = f"the chances of the special bubbles add up to {total:g}"
            report.error("E_SCHEMA", ("entities", dealt[-1], "chance"), message, "keep their sum at 1 or less")
        return ""

    def used_actions(self, game: Game) -> Collection[str]:
        return ["left", "right", "fire", POINTER]

    def legend(self, source: GraphSource, entities: dict[str, Entity], context: Context) -> Legend:
        return read_legend(source.legend, entities, ("legend",), context)

    def level(self, name: str, source: BubbleLevelSource, shared: Shared, path: Path, context: Context) -> Level:
        return read_level(name, source, shared, path, context)

    def finish(self, game: Game, source: GraphSource, context: Context) -> Game:
        for script in context.library.own.values():
            if script.extends == "Component":
                message, hint = "a bubble shooter has no class Component", f'write: extends "{COMPONENT}"'
                context.report.add(Diagnostic("error", "E_SCRIPT", "", message, hint, script.spec.file, 1, 1))
        entities = _with_symbols(game.entities)
        _check_symbols(entities, game.levels, context)
        launchers = [name for name, each in entities.items() if each.own["launcher"]]
        launcher = next((name for name in launchers if not context.family.heirs(name)), None)
        if launcher is None:
            launcher = LAUNCHER + "_" * (match(LAUNCHER, entities) is not None)
            entities[launcher] = self.entity(launcher, {"launcher": True}, context)
        dealt = {name for name, each in entities.items() if each.own.get("chance")}
        context.kit_spawns |= {
            launcher,
            *dealt,
            *(each for level in game.levels for each in level.own.get("opening", ())),
        }
        context.named |= dealt
        sounds = dict(sorted((SOUNDS | game.sounds).items()))
        return game.model_copy(update={"entities": entities, "sounds": sounds, "own": {"launcher": launcher}})

    def schema(self, definitions: Mapping[str, Any]) -> dict[str, Any]:
        return {"meaning": {"type": "string"}}


def _with_drawing(source: BubbleSource, wish: dict[str, Any]) -> BubbleSource:
    """Every entity is drawn, whatever its name, unless it says otherwise."""
    sprite = {"generate": {}} if source.sprite is None or says(source.sprite, "auto") else source.sprite
    given = sprite.get("generate") if isinstance(sprite, dict) else None
    if not isinstance(given, dict) or match("kind", given):
        return source
    return source.model_copy(update={"sprite": sprite | {"generate": wish | given}})


def _is_drawn(entity: Entity) -> bool:
    """As a bubble with a symbol, and not with a sprite of its own."""
    return not entity.own["launcher"] and isinstance(entity.sprite, GeneratedSprite) and entity.sprite.kind == _DRAWING


def _special_symbol(own: Mapping[str, Any]) -> Symbol | None:
    by_key: dict[str, Symbol] = {"goal": "chick", "blast": "bomb", "clears_row": "bolt", "holds": "peg"}
    by_match: dict[str, Symbol] = {"any": "rainbow", "none": "stone"}
    return next((symbol for key, symbol in by_key.items() if own[key]), by_match.get(own["matches"]))


def _with_symbols(entities: Mapping[str, Entity]) -> dict[str, Entity]:
    """Each colour gets a symbol that no other has, if one is left: the one whose usual colour is nearest to its own."""
    usual = dict(zip(SYMBOLS, load_kind(_DRAWING).colors, strict=True))
    bubbles = {name: each.own for name, each in entities.items() if _is_drawn(each)}
    symbols = {name: own["symbol"] for name, own in bubbles.items() if own["symbol"]}

    def unlikeness(name: str, symbol: Symbol) -> float:
        color = bubbles[name]["color"]
        return distance(parse(color), parse(usual[symbol])) if color else float("inf")

    while waiting := [name for name in bubbles if name not in symbols]:
        uses = Counter(symbols.values())
        free = [each for each in PLAIN_SYMBOLS if uses[each] == min(uses[other] for other in PLAIN_SYMBOLS)]
        name, symbol = min(((name, each) for name in waiting for each in free), key=lambda pair: unlikeness(*pair))
        symbols[name] = symbol
    found = dict(entities)
    for name, symbol in symbols.items():
        entity, color = entities[name], bubbles[name]["color"] or usual[symbol]
        assert entity.sprite
        sprite = entity.sprite.model_copy(update={"seed": SYMBOLS.index(symbol), "color": color})
        shape = entity.shape.model_copy(update={"color": color})
        found[name] = entity.model_copy(
            update={"own": entity.own | {"symbol": symbol}, "sprite": sprite, "shape": shape}
        )
    return found


def _check_symbols(entities: Mapping[str, Entity], levels: tuple[Level, ...], context: Context) -> None:
    told = set()
    for level in levels:
        seen: dict[str, str] = {}
        for name in sorted({each.entity for each in level.placements}):
            symbol = entities[name].own["symbol"] if _is_drawn(entities[name]) else None
            if symbol in PLAIN_SYMBOLS and (other := seen.setdefault(symbol, name)) != name:
                if name not in told:
                    message = f"{other} and {name} both have a {symbol}, so only colour tells them apart"
                    context.report.warning("W_LOOK_ALIKE", ("entities", name), message, "give one another `symbol`")
                told.add(name)
