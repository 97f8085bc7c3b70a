"""For whatever reasons about a game's rules: the same rules in fewer forms, and the names that they may work out."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from gamekiln.graph.model import Game
from gamekiln.graph.rules import ast
from gamekiln.graph.rules.evaluate import World, cell_value, evaluate, is_constant
from gamekiln.graph.rules.values import Value, text


def plain_rules(rules: Iterable[ast.ParsedRule], game: Game) -> list[ast.ParsedRule]:
    """Rules with no `else`, whose events and actions name kinds of entity and no tags or placements.

    They can do all that the written rules can, and more: an action on one placement is taken to act on its whole kind.
    """
    groups, tags, found = game.groups(), game.tags(), []

    def kinds(name: str, component: str) -> list[str]:
        if name not in groups:
            return [name]
        return [kind for kind in groups[name] if not component or component in game.entities[kind].components]

    def spread(action: ast.Action) -> Iterator[ast.Action]:
        if not isinstance(action, ast.Builtin) and isinstance(action.target, ast.EntityRef):
            yield from (replace(action, target=ast.EntityRef(x)) for x in kinds(action.target.name, action.component))
        elif (
            isinstance(action, ast.Builtin)
            and action.name == "destroy"
            and isinstance(first := action.arguments[0], ast.EntityRef)
        ):
            yield from (ast.Builtin("destroy", (ast.EntityRef(kind),)) for kind in kinds(first.name, ""))
        else:
            yield action

    for rule in rules:
        event = rule.event
        branches = [("", rule.condition, rule.actions)]
        if rule.condition and rule.otherwise:
            branches.append((" else", ast.Unary("not", rule.condition), rule.otherwise))
        only = event.entity if event.entity in groups and event.entity not in tags else event.only
        for variant, condition, written in branches:
            actions = tuple(each for action in written for each in spread(action))
            for kind in kinds(event.entity, event.component):
                plain = replace(event, entity=kind, only=only)
                variant_of_kind = variant + f" {kind}" * (kind != event.entity)
                found.append(ast.ParsedRule(rule.path, plain, condition, actions, variant=variant_of_kind))
    return found


def possible_values(value: ast.Expr, game: Game) -> list[Value] | None:
    """All that it can come to, besides null; None if that is not known."""
    match value:
        case ast.EntityRef(name):
            return [name]
        case ast.Cell(table, ast.Constant(row), column, None):
            return [evaluate(ast.Cell(table, ast.Constant(row), column), World(tables=game.tables))]
        case ast.Cell(table=table, column=column) | ast.Listed(table=table, column=column):
            rows = game.tables[table]
            return list(map(cell_value, rows.values(column) if column else rows.keys()))
        case ast.Call("len", (ast.Listed(table, None),)):
            return [float(len(game.tables[table].rows))]
        case ast.Call("pick", options):
            found = [possible_values(option, game) for option in options]
            return None if None in found else [each for values in found for each in values or ()]
    return [evaluate(value, World())] if is_constant(value) else None


def possible_names(value: ast.Expr, among: Iterable[str], game: Game) -> set[str]:
    """Those of the names that it may come to."""
    values = possible_values(value, game)
    return set(among) if values is None else set(map(text, values)).intersection(among)
