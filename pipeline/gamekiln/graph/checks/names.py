"""Names that are only looked at in play, where what is written already shows that they will name nothing."""

import re
from collections.abc import Iterator, Sequence

from gamekiln.graph.checks.scripts import Scripts
from gamekiln.graph.controls import POINTER
from gamekiln.graph.manifest.spec import Manifest
from gamekiln.graph.model import Game
from gamekiln.graph.paths import Path
from gamekiln.graph.report import Report
from gamekiln.graph.resolve.terrain import NAMES
from gamekiln.graph.rules import ast, vocabulary
from gamekiln.graph.rules.analysis import possible_values
from gamekiln.graph.suggest import did_you_mean, quote

Placed = tuple[Path, ast.Expr | ast.Action]
_BROKEN = "state", vocabulary.EVENTS["Terrain"]["broken"].signal


def check_variable_names(nodes: Sequence[Placed], scripts: Scripts, report: Report) -> None:
    """An entity's variable is changed by its whole name, and the game's by its name in quotes. People mix them up."""
    changes = [
        (place, node)
        for place, node in nodes
        if isinstance(node, ast.Builtin) and node.name in vocabulary.ON_ONE_ENTITY
    ]
    may_hold_text = scripts.texts | {
        name.value
        for name, value in (node.arguments for _, node in changes if node.name == "set_var")
        if isinstance(name, ast.Constant) and not (isinstance(value, ast.Constant) and not isinstance(value.value, str))
    }
    for place, node in changes:
        match node.arguments[0]:
            case ast.Var(name) if name not in may_hold_text:
                message = f"this does not change vars.{name}, but takes its value for the name of a variable"
                report.warning("W_NO_EFFECT", place, message, f"write {node.name}('{name}', ...)")
            case ast.Constant(str(name)) if found := re.fullmatch(r"(.+\.)?vars\.(\w+)", name):
                hint = f"write {node.name}({name if found[1] else repr(found[2])}, ...)"
                report.warning("W_NO_EFFECT", place, f"this makes a new variable that is called {quote(name)}", hint)


def check_stored_names(game: Game, rules: Sequence[tuple[ast.Event, Sequence[Placed]]], report: Report) -> None:
    """Text in an entity's variable or a table's cell, which a rule takes for a name."""
    things = [*game.entities, *game.groups()]
    known = {"entity": list(game.entities), "target": things, "group": things, "menu": list(game.menus)}
    known |= {"level": [level.name for level in game.levels], "sound": list(game.sounds)}
    known["terrain"] = [kind.name for kind in game.terrain.values()]
    # A condition may keep it from any text that rules spell out, or from a name that is meant for another rule.
    passed: set[object] = {"", *(name for names in known.values() for name in names)}
    passed.update(node.value for _, nodes in rules for _, node in nodes if isinstance(node, ast.Constant))
    for event, nodes in rules:
        for place, kind, argument in ((place, *each) for place, node in nodes for each in _arguments(node)):
            for name, holder in _stored(argument, event, game) if kind in known else ():
                if isinstance(name, str) and name not in passed:
                    passed.add(name)
                    what = "entity, tag or placement" if known[kind] is things else kind
                    message = f"{holder} is {quote(name)}, and there is no {what} of that name"
                    report.warning("W_NO_EFFECT", place, message, did_you_mean(name, known[kind]))


def check_comparisons(
    game: Game, event: ast.Event | None, nodes: Sequence[Placed], manifest: Manifest, report: Report
) -> None:
    """Those with a name that can never be equal. `event` is None for what the screen shows."""
    levels, kinds = [level.name for level in game.levels], [kind.name for kind in game.terrain.values()]
    for place, node in nodes:
        if not isinstance(node, ast.Comparison) or node.operators not in (("==",), ("!=",)):
            continue
        for one, other in (node.operands, node.operands[::-1]):
            if not (isinstance(other, ast.Constant) and isinstance(name := other.value, str) and name):
                continue
            if one == ast.State("level") and name not in levels:
                report.warning("W_NO_EFFECT", place, f"there is no level {quote(name)}", did_you_mean(name, levels))
            elif _is_terrain(one, event) and name not in kinds:
                hint = did_you_mean(name, [*dict.fromkeys([*kinds, *NAMES])] if name not in NAMES else kinds)
                report.warning("W_NO_EFFECT", place, f"no cell of this game is ever {quote(name)}", hint)
            elif _is_entity(one, event, manifest):
                hint = f"test its kind with is_a(..., {quote(name)})"
                report.warning("W_NO_EFFECT", place, f"an entity never equals the text {quote(name)}", hint)


def _is_terrain(value: ast.Expr, event: ast.Event | None) -> bool:
    if isinstance(value, ast.EventArgument):
        return value.name == "kind" and event is not None and (event.source, event.signal) == _BROKEN
    return isinstance(value, ast.Call) and value.function == "terrain"


def _is_entity(value: ast.Expr, event: ast.Event | None, manifest: Manifest) -> bool:
    if not isinstance(value, ast.EventArgument) or event is None:
        return isinstance(value, ast.Emitter | ast.EntityRef) or value == ast.Call(POINTER, (ast.Constant("entity"),))
    if event.source == "entity":
        return manifest[event.component].signals[event.signal].arguments[value.index].type in ("Node", "Entity")
    return value.name in ("by", "entity")


def _arguments(node: ast.Expr | ast.Action) -> Iterator[tuple[str, ast.Expr]]:
    """Each with the kind of its place."""
    if isinstance(node, ast.Builtin):
        signature = vocabulary.action(node.name)
    elif isinstance(node, ast.Call) and node.function in vocabulary.FUNCTIONS:
        signature = vocabulary.FUNCTIONS[node.function]
    else:
        return
    yield from zip((slot.kind for slot in signature.slots), node.arguments, strict=False)


def _stored(value: ast.Expr, event: ast.Event, game: Game) -> Iterator[tuple[object, str]]:
    """What it is as the game starts, and where that is written."""
    if isinstance(value, ast.Cell):
        yield from ((each, f"a {value.column} in {value.table}") for each in possible_values(value, game) or ())
    elif isinstance(value, ast.EntityVar) and not isinstance(value.target, ast.EventArgument):
        owner = value.target.name if isinstance(value.target, ast.EntityRef) else event.entity
        for level in game.levels:
            for each in level.placements:
                entity = game.entities[each.entity]
                if owner in (each.entity, each.name, *entity.tags):
                    holder = f"vars.{value.name} of the {each.entity} at [{each.column}, {each.row}] in {level.name}"
                    yield each.vars.get(value.name, entity.vars.get(value.name)), holder
