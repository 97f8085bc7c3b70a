"""What `tables.waves[0].enemy` names. A row or a column that is known now must exist."""

from typing import NamedTuple

from gamekiln.graph import limits
from gamekiln.graph.model import Table
from gamekiln.graph.rules import ast
from gamekiln.graph.rules.evaluate import World, evaluate, is_constant
from gamekiln.graph.rules.scope import AlreadyReported, Names
from gamekiln.graph.rules.tokens import RuleError, Token
from gamekiln.graph.rules.values import text
from gamekiln.graph.suggest import did_you_mean, listing, match, quote

_USAGE = "write tables.NAME[ROW].COLUMN"


class Step(NamedTuple):
    """`.NAME`, or `[INDEX]` with its first token."""

    token: Token
    inside: ast.Expr | None = None


def read_table(start: Token, steps: list[Step], names: Names) -> ast.Cell | ast.Listed:
    if not steps or steps[0].inside:
        raise RuleError(start.start, "this names no table", _USAGE)
    if len(steps) > limits.EXPRESSION_DEPTH:
        raise RuleError(start.start, "this name has too many parts", "keep a row's name in a variable")
    if "tables" in names.scope.doubtful:
        raise AlreadyReported
    tables = names.scope.tables
    name = names.pick(steps[0].token, tables, "there is no table", 'define it under "tables"')
    if len(steps) == 1:
        return ast.Listed(name)
    _check_known(name, names)
    row = _row(name, tables[name], steps[1], names)
    if len(steps) == 2:
        hint = f"add one of its columns: {listing(tables[name].columns)}"
        raise RuleError(steps[1].token.start, "a whole row is not a value", hint)
    return _cell(name, row, steps[2:], names)


def _check_known(table: str, names: Names) -> None:
    if f"tables.{table}" in names.scope.doubtful:
        raise AlreadyReported


def _row(name: str, table: Table, step: Step, names: Names) -> ast.Expr:
    token, index = step
    known = [row["name"] for row in table.rows if row["name"]]
    if index is None or (token.kind == "string" and index == ast.Constant(token.text)):
        if match(token.text, table.columns) and not match(token.text, known):
            raise RuleError(token.start, f"{quote(token.text)} is a column, and the row comes first", _USAGE)
        return ast.Constant(names.pick(token, known, f"{name} has no row", "a number goes in brackets: [0]"))
    if is_constant(index):
        key = evaluate(index, World())
        if isinstance(key, str) and key not in known:
            raise RuleError(token.start, f"{name} has no row {quote(key)}", did_you_mean(key, known))
        if not isinstance(key, str) and not (type(key) is float and 0 <= key < len(table.rows)):
            hint = f"its rows count from 0 to {len(table.rows) - 1}" if table.rows else "give it rows"
            raise RuleError(token.start, f"{name} has no row {text(key) or 'null'}", hint)
    return index


def _cell(name: str, row: ast.Expr, steps: list[Step], names: Names) -> ast.Cell | ast.Listed:
    """From the column on. A cell that names a row leads on to that row's columns."""
    _check_known(name, names)
    columns = names.scope.tables[name].columns
    step, *rest = steps
    if step.inside:
        raise RuleError(step.token.start, "expected a column", _USAGE)
    column = names.pick(step.token, columns, f"{name} has no column")
    cell = ast.Cell(name, row, column)
    if columns[column].is_list:
        if not rest:
            return ast.Listed(name, row, column)
        step, *rest = rest
        if not step.inside:
            raise RuleError(step.token.start, f"{column} is a list", f"say which of its values: {column}[0]")
        cell = ast.Cell(name, row, column, step.inside)
    if rest and not columns[column].table:
        raise RuleError(rest[0].token.start, f"{column} has no parts: it is a {columns[column].type}", "remove this")
    return _cell(columns[column].table, cell, rest, names) if rest else cell
