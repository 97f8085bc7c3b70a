"""Checks across rules: loops that never end, and rules that wait for what never comes."""

from collections.abc import Iterator, Sequence

from gamekiln.graph.checks.cycles import cycles
from gamekiln.graph.checks.names import Placed, check_comparisons, check_stored_names, check_variable_names
from gamekiln.graph.checks.scripts import Scripts
from gamekiln.graph.model import Components, Game, Level
from gamekiln.graph.paths import Path, spell
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.rules import CheckedRule
from gamekiln.graph.rules import ast, vocabulary
from gamekiln.graph.rules.analysis import possible_names, possible_values
from gamekiln.graph.rules.evaluate import World, evaluate, is_constant
from gamekiln.graph.rules.values import number, text, truth
from gamekiln.graph.suggest import nearest_or, quote
from gamekiln.graph.tables import entities_in


def check_logic(
    game: Game, shared: list[CheckedRule], by_level: list[list[CheckedRule]], shown: Sequence[Placed], context: Context
) -> None:
    """`shown` holds the expressions of the HUD and the menus."""
    rules = [*shared, *(rule for own in by_level for rule in own)]
    for together in [shared, *(shared + own for own in by_level if own)]:
        _check_loops(together, context)
    _check_cells(shared, game.levels, context)
    for level, own in zip(game.levels, by_level, strict=False):
        _check_cells(own, [level], context)
        _check_placements(own, level, game, context)
    for rule in rules:
        for place, node in _nodes(rule):
            if (made := _first_argument(node, "spawn", "spawn_at")) in game.players:
                hint = "the player respawns by itself while lives remain"
                context.report.error("E_RULE_DO", place, f"there can be only one {made}", hint)
    # A rule that has an error could be the one that sets a variable, starts a timer or spawns.
    if not context.report.errors and not context.report.incomplete:
        nodes = [(place, node) for place, expression in shown for node in ast.walk(expression)]
        of_rules = [(rule.parsed.event, list(_nodes(rule))) for rule in rules]
        for event, own_nodes in [(None, nodes), *of_rules]:
            check_comparisons(game, event, own_nodes, context.library.manifest, context.report)
        nodes += [each for _, own_nodes in of_rules for each in own_nodes]
        scripts = Scripts(game, context.files)
        check_variable_names(nodes, scripts, context.report)
        check_stored_names(game, of_rules, context.report)
        if (of_scripts := scripts.names_given_to(r"set_var|add_var|GameState\.vars")) is not None:
            _check_variables(nodes, of_scripts, context)
        if (of_scripts := scripts.names_given_to(r"add_items?|GameState\.items")) is not None:
            _check_items(game, nodes, of_scripts, context)
        _check_events(game, rules, scripts, context)


def _nodes(rule: CheckedRule) -> Iterator[tuple[Path, ast.Expr | ast.Action]]:
    if rule.parsed.condition:
        yield from (((*rule.path, "if"), node) for node in ast.walk(rule.parsed.condition))
    for key, actions in (("do", rule.parsed.actions), ("else", rule.parsed.otherwise)):
        for at, action in enumerate(actions):
            yield from (((*rule.path, key, at), node) for node in ast.walk(action))


def _first_argument(node: ast.Expr | ast.Action, *actions: str) -> str | None:
    """The name given to one of these actions; `*` if it is only known when the rule runs."""
    if not isinstance(node, ast.Builtin) or node.name not in actions:
        return None
    return str(node.arguments[0].value) if isinstance(node.arguments[0], ast.Constant) else "*"


def _sure_to_raise(rule: ast.ParsedRule) -> list[tuple[Path, str]]:
    do = [(("do", at), event) for at, event in _raised_by(rule.actions)]
    otherwise = [(("else", at), event) for at, event in _raised_by(rule.otherwise)]
    if rule.condition is None or is_constant(rule.condition):
        return [*(do if rule.condition is None or truth(evaluate(rule.condition, World())) else otherwise)]
    return [(place, event) for place, event in do if any(event == other for _, other in otherwise)]


def _raised_by(actions: Sequence[ast.Action]) -> Iterator[tuple[int, str]]:
    for at, action in enumerate(actions):
        if isinstance(action, ast.Builtin):
            if action.name in ("wait", "win", "lose"):
                return
            amounts = [number(evaluate(each, World())) if is_constant(each) else 0 for each in action.arguments[-1:]]
            if all(amounts) and (action.name != "add_item" or amounts[0] >= 1):  # Taking items stops at none.
                yield from ((at, event) for event in vocabulary.action(action.name).raises)


def _check_loops(rules: list[CheckedRule], context: Context) -> None:
    """Only loops that are certain. The running game stops the others."""
    raised: dict[str, dict[str, Path]] = {}
    for rule in rules:
        if (
            rule.parsed.event.source in ("game", "state")
            and not rule.parsed.event.only
            and not context.report.failed(rule.path)
        ):
            for place, event in _sure_to_raise(rule.parsed):
                raised.setdefault(rule.parsed.event.signal, {}).setdefault(event, (*rule.path, *place))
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
        if isinstance(node, ast.Builtin) and node.name in ("spawn_at", "teleport"):
            for (axis, size), given in zip(sizes.items(), node.arguments[1:], strict=True):
                if is_constant(given) and not -1 < (cell := number(evaluate(given, World()))) < size:
                    message = f"{axis} {cell:g} is outside the map, so the nearest {axis} inside is used"
                    context.report.warning("W_CLAMPED", place, message, f"use a {axis} from 0 to {size - 1}")
        elif isinstance(node, ast.Builtin) and node.name == "set_terrain":
            for (axis, size), given in zip(sizes.items(), node.arguments, strict=False):
                if is_constant(given) and not 0 <= (cell := number(evaluate(given, World()))) < size:
                    message = f"{axis} {cell:g} is outside the map, so this changes nothing"
                    context.report.warning("W_NO_EFFECT", place, message, f"use a {axis} from 0 to {size - 1}")


def _check_placements(rules: list[CheckedRule], level: Level, game: Game, context: Context) -> None:
    elsewhere = {name for other in game.levels for name in other.named} - level.named.keys() if rules else set()
    for rule in rules if elsewhere and not context.report.errors and not context.report.incomplete else ():
        names = [((*rule.path, "on"), rule.parsed.event.entity)]
        names += [(place, node.name) for place, node in _nodes(rule) if isinstance(node, ast.EntityRef)]
        names += [(place, node.entity) for place, node in _nodes(rule) if isinstance(node, ast.Count)]
        for place, name in (each for each in names if each[1] in elsewhere):
            message = f"{name} is the name of a placement in another level, and of none in this one"
            context.report.warning("W_NO_EFFECT", place, message, "give a placement here that name")


def _check_items(game: Game, nodes: list[Placed], of_scripts: set[str], context: Context) -> None:
    """Any parameter's text may be the kind of item that its component gives."""
    read = [(place, node.kind) for place, node in nodes if isinstance(node, ast.Item)]
    read += [(place, kind) for place, node in nodes if (kind := _taken(node))]
    if not read:
        return
    given = of_scripts | {
        value
        for parts in _parameters(game)
        for values in parts.values()
        for value in values.values()
        if isinstance(value, str)
    }
    for _, node in nodes:
        if isinstance(node, ast.SetParameter) and isinstance(node.value, ast.Constant):
            given.add(text(node.value.value))
        elif isinstance(node, ast.Builtin) and node.name == "add_item" and not _taken(node):
            if (kinds := possible_values(node.arguments[0], game)) is None:
                return
            given.update(map(text, kinds))
    told = set(given)
    for place, kind in read:
        if isinstance(kind, ast.Constant) and (name := text(kind.value)) not in told:
            told.add(name)
            hint = nearest_or(name, sorted(given), f"give some with add_item('{name}', 1)")
            context.report.warning(
                "W_UNSET_VAR", place, f"nothing gives the item {quote(name)}, so it is always 0", hint
            )


def _taken(node: ast.Expr | ast.Action) -> ast.Expr | None:
    """The kind of item that this can only take away."""
    match node:
        case ast.Builtin("add_item", (kind, amount)) if is_constant(amount) and number(evaluate(amount, World())) < 0:
            return kind
    return None


def _parameters(game: Game) -> list[Components]:
    placed = [placement.components for level in game.levels for placement in level.placements]
    return [entity.components for entity in game.entities.values()] + placed


def _check_variables(nodes: list[Placed], of_scripts: set[str], context: Context) -> None:
    written = {name for _, node in nodes if (name := _first_argument(node, "set_var", "add_var"))}
    written |= {*context.kit_vars, *of_scripts}
    told = set(written)
    for place, node in nodes if "*" not in written else ():
        if isinstance(node, ast.Var) and node.name not in told:
            told.add(node.name)
            hint = nearest_or(node.name, sorted(written), f"set it with set_var('{node.name}', ...)")
            if owners := [name for name, entity in context.entities.items() if node.name in entity.vars]:
                hint = f"for an entity's own, write {owners[0]}.vars.{node.name} or self.vars.{node.name}"
            context.report.warning("W_UNSET_VAR", place, f"no rule sets vars.{node.name}, so it is always 0", hint)


def _check_events(game: Game, rules: list[CheckedRule], scripts: Scripts, context: Context) -> None:
    actions = [action for rule in rules for action in (*rule.parsed.actions, *rule.parsed.otherwise)]
    timers = sorted({name for action in actions if (name := _first_argument(action, "start_timer"))})
    if scripts.names_given_to("start_timer|timer_finished|menus") != set():
        return  # They reach past the documented calls.
    _check_screen(game, actions, timers, context)
    spawned = scripts.names_given_to(r"spawn\w*|create|instantiate")
    appearing = _appearing(game, actions, context) | (set(game.entities) if spawned is None else spawned)
    appearing |= {name for name, kinds in game.groups().items() if not appearing.isdisjoint(kinds)}
    for rule in rules:
        event, place = rule.parsed.event, (*rule.path, "on")
        if event.source == "timer" and event.signal not in timers:
            hint = nearest_or(event.signal, timers, f"start it with start_timer('{event.signal}', seconds)")
            context.report.warning("W_NO_EFFECT", place, f"no rule starts the timer {event.signal}", hint)
        elif event.source == "entity" and event.entity not in appearing:
            message = f"{event.entity} is never placed or spawned, so this rule never runs"
            context.report.warning("W_NO_EFFECT", place, message, "put it on a map, or remove the rule")


def _check_screen(game: Game, actions: list[ast.Action], timers: list[str], context: Context) -> None:
    openings = (each for each in actions if isinstance(each, ast.Builtin) and each.name == "open_menu")
    opened = {name for each in openings for name in possible_names(each.arguments[0], game.menus, game)}
    for name in sorted(game.menus.keys() - opened):
        hint = f"add a rule with open_menu('{name}')"
        context.report.warning("W_NO_EFFECT", ("menus", name), f"no rule opens the menu {name}", hint, key=True)
    for name in (item.value for item in game.hud if item.kind == "timer" and item.value not in timers):
        hint = nearest_or(name, timers, f"start it with start_timer('{name}', seconds)")
        context.report.warning(
            "W_NO_EFFECT", ("hud",), f"the HUD shows the timer {quote(name)}, which no rule starts", hint
        )


def _appearing(game: Game, actions: list[ast.Action], context: Context) -> set[str]:
    names = {placement.entity for level in game.levels for placement in level.placements} | context.kit_spawns
    manifest = context.library.manifest
    for action in actions:
        if isinstance(action, ast.Builtin) and action.name in ("spawn", "spawn_at"):
            names |= possible_names(action.arguments[0], game.entities, game)
        elif isinstance(action, ast.SetParameter):
            refers = manifest[action.component].parameters[action.name].refers
            if refers == "entity":
                names |= possible_names(action.value, game.entities, game)
            elif refers == "table":
                names |= entities_in(possible_names(action.value, game.tables, game), game.tables)
    for components in _parameters(game):
        for component, values in components.items():
            parameters = manifest[component].parameters
            for key in (key for key in values if parameters[key].refers == "entity"):
                names.update(parameters[key].names(values[key]))
            names |= entities_in(
                (value for key, value in values.items() if parameters[key].refers == "table"), game.tables
            )
    return names
