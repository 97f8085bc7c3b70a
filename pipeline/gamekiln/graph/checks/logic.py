"""Checks across rules: loops that never end, and rules that wait for what never comes."""

from collections.abc import Iterator, Sequence

from gamekiln.graph.checks.cycles import cycles
from gamekiln.graph.model import Game, Level
from gamekiln.graph.paths import Path, spell
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.rules import CheckedRule
from gamekiln.graph.rules import ast
from gamekiln.graph.rules.evaluate import World, evaluate, is_constant
from gamekiln.graph.rules.values import number, truth
from gamekiln.graph.rules.vocabulary import ACTIONS
from gamekiln.graph.suggest import nearest_or


def check_logic(game: Game, shared: list[CheckedRule], by_level: list[list[CheckedRule]], context: Context) -> None:
    rules = [*shared, *(rule for own in by_level for rule in own)]
    for together in [shared, *(shared + own for own in by_level if own)]:
        _check_loops(together, context)
    _check_cells(shared, game.levels, context)
    for level, own in zip(game.levels, by_level, strict=False):
        _check_cells(own, [level], context)
    for rule in rules:
        for place, node in _nodes(rule):
            if game.player and _first_argument(node, "spawn", "spawn_at") == game.player:
                hint = "the player respawns by itself while lives remain"
                context.report.error("E_RULE_DO", place, f"there can be only one {game.player}", hint)
    # A game's own scripts can set variables, start timers and spawn, and so could a rule that has an error.
    if not game.scripts and not context.report.errors and not context.report.incomplete:
        _check_variables(rules, context)
        _check_events(game, rules, context)


def _nodes(rule: CheckedRule) -> Iterator[tuple[Path, ast.Expr | ast.Action]]:
    if rule.parsed.condition:
        yield from (((*rule.path, "if"), node) for node in ast.walk(rule.parsed.condition))
    for at, action in enumerate(rule.parsed.actions):
        yield from (((*rule.path, "do", at), node) for node in ast.walk(action))


def _first_argument(node: ast.Expr | ast.Action, *actions: str) -> str | None:
    """The name given to one of these actions; `*` if it is only known when the rule runs."""
    if not isinstance(node, ast.Builtin) or node.name not in actions:
        return None
    return str(node.arguments[0].value) if isinstance(node.arguments[0], ast.Constant) else "*"


def _sure_to_raise(rule: ast.ParsedRule) -> Iterator[tuple[int, str]]:
    if rule.condition and not (is_constant(rule.condition) and truth(evaluate(rule.condition, World()))):
        return
    for at, action in enumerate(rule.actions):
        if isinstance(action, ast.Builtin):
            if action.name in ("wait", "win", "lose"):
                return
            amounts = action.arguments[-1:]
            if all(is_constant(each) and number(evaluate(each, World())) for each in amounts):
                yield from ((at, event) for event in ACTIONS[action.name].raises)


def _check_loops(rules: list[CheckedRule], context: Context) -> None:
    """Only loops that are certain. The running game stops the others."""
    raised: dict[str, dict[str, Path]] = {}
    for rule in rules:
        if rule.parsed.event.source in ("game", "state") and not context.report.failed(rule.path):
            for at, event in _sure_to_raise(rule.parsed):
                raised.setdefault(rule.parsed.event.signal, {}).setdefault(event, (*rule.path, "do", at))
    for loop in cycles(raised):
        places = [raised[event][following] for event, following in zip(loop, loop[1:] + loop[:1], strict=True)]
        through = f" through {', '.join(spell(place[:-2]) for place in places[1:])}" if places[1:] else ""
        message = f"this sets off {loop[0]} again{through}, so the rule never stops"
        context.report.error("E_RULE_LOOP", places[0], message, 'add an "if" that ends it, or use another event')


def _check_cells(rules: list[CheckedRule], levels: Sequence[Level], context: Context) -> None:
    maps = [level.rows for level in levels if level.rows]
    if not maps or context.report.errors or context.report.incomplete:
        return
    sizes = {"column": max(len(rows[0]) for rows in maps), "row": max(map(len, maps))}
    for place, node in (each for rule in rules for each in _nodes(rule)):
        if isinstance(node, ast.Builtin) and node.name == "spawn_at":
            for (axis, size), given in zip(sizes.items(), node.arguments[1:], strict=True):
                if is_constant(given) and not -1 < (cell := number(evaluate(given, World()))) < size:
                    message = f"{axis} {cell:g} is outside the map, so the nearest {axis} inside is used"
                    context.report.warning("W_CLAMPED", place, message, f"use a {axis} from 0 to {size - 1}")


def _check_variables(rules: list[CheckedRule], context: Context) -> None:
    nodes = [each for rule in rules for each in _nodes(rule)]
    written = {name for _, node in nodes if (name := _first_argument(node, "set_var", "add_var"))}
    told = set(written)
    for place, node in nodes if "*" not in written else ():
        if isinstance(node, ast.Var) and node.name not in told:
            told.add(node.name)
            hint = nearest_or(node.name, sorted(written), f"set it with set_var('{node.name}', ...)")
            context.report.warning("W_UNSET_VAR", place, f"no rule sets vars.{node.name}, so it is always 0", hint)


def _check_events(game: Game, rules: list[CheckedRule], context: Context) -> None:
    actions = [action for rule in rules for action in rule.parsed.actions]
    timers = sorted({name for action in actions if (name := _first_argument(action, "start_timer"))})
    appearing = _appearing(game, actions, context)
    for rule in rules:
        event, place = rule.parsed.event, (*rule.path, "on")
        if event.source == "timer" and event.signal not in timers:
            hint = nearest_or(event.signal, timers, f"start it with start_timer('{event.signal}', seconds)")
            context.report.warning("W_NO_EFFECT", place, f"no rule starts the timer {event.signal}", hint)
        elif event.source == "entity" and event.entity not in appearing:
            message = f"{event.entity} is never placed or spawned, so this rule never runs"
            context.report.warning("W_NO_EFFECT", place, message, "put it on a map, or remove the rule")


def _appearing(game: Game, actions: list[ast.Action], context: Context) -> set[str]:
    placements = [placement for level in game.levels for placement in level.placements]
    names = {placement.entity for placement in placements}
    names.update(filter(None, (_first_argument(action, "spawn", "spawn_at") for action in actions)))
    manifest = context.library.manifest
    for action in actions:
        if (
            isinstance(action, ast.SetParameter)
            and manifest[action.component].parameters[action.name].refers == "entity"
        ):
            names.update([str(action.value.value)] if isinstance(action.value, ast.Constant) else game.entities)
    for components in [entity.components for entity in game.entities.values()] + [
        each.components for each in placements
    ]:
        for component, values in components.items():
            parameters = manifest[component].parameters
            names.update(str(value) for key, value in values.items() if parameters[key].refers == "entity")
    return names
