"""The graph's tables, with every cell held against its column."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from gamekiln.graph import limits
from gamekiln.graph.manifest.spec import Parameter
from gamekiln.graph.model import Column, Table
from gamekiln.graph.parameters import BadValue, canonical
from gamekiln.graph.parts import is_remark, known_keys, read_part
from gamekiln.graph.paths import Path
from gamekiln.graph.report import shown
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.names import check_words
from gamekiln.graph.source import ColumnSource, TableSource
from gamekiln.graph.suggest import did_you_mean, fold, match, quote
from gamekiln.graph.tables import PARAMETER_TYPES, column_type, type_hint
from gamekiln.graph.text import composed

Columns = Mapping[str, Mapping[str, Any]]
_NAME = Column(type="text")


class _Rules(NamedTuple):
    """What a column asks of its cells."""

    column: Column
    value: Parameter
    default: Any = None
    """None if every row must give it."""
    takes_one: bool = False
    """One value may stand for a list of it."""


def resolve_tables(raw: dict[str, Any], context: Context, of_kit: Mapping[str, Columns]) -> dict[str, Table]:
    """The tables `of_kit` are there even if the graph has none, and the graph may add columns to theirs."""
    report = context.report
    raw = {name: each for name, each in raw.items() if isinstance(each, dict) or not is_remark(name)}
    if report.refused(("tables",)) or not report.within_limit(("tables",), len(raw), limits.TABLES, "tables"):
        context.doubtful_tables.add("tables")
        return {}
    check_words("table", ((name, ("tables", name)) for name in raw), report)
    for name in [each for each in raw if each not in of_kit]:
        if proper := match(name, of_kit):
            report.error("E_NAME", ("tables", name), f"this table is called {quote(proper)}", "rename it", key=True)
            context.doubtful_tables.add(f"tables.{proper}")
            del raw[name]
    raw = {name: {} for name in of_kit} | raw
    sources = {name: _source(raw[name], of_kit.get(name, {}), ("tables", name), context) for name in sorted(raw)}
    # Rows may name rows that come later, in this table or another.
    names = {name: _row_names(source.rows, ("tables", name, "rows"), context) for name, source in sources.items()}
    context.doubtful_tables.update(f"tables.{name}" for name in sources if report.failed(("tables", name)))
    return {name: _TableReader(name, names, context).read(each, of_kit.get(name, {})) for name, each in sources.items()}


def _source(raw: Any, of_kit: Columns, path: Path, context: Context) -> TableSource:
    if of_kit and isinstance(raw, list):
        context.report.error("E_TABLE", path, "a table is not a list", 'write {"rows": [...]}')
        raw = {}
    if of_kit and isinstance(raw, dict) and not match("columns", raw):
        raw = raw | {"columns": {}}
    source = read_part(TableSource, raw, path, context.report)
    own = {name: column for name, column in source.columns.items() if not match(name, of_kit)}
    for name in sorted(source.columns.keys() - own.keys()):
        message = f"in this genre, {path[-1]} already has the column {match(name, of_kit)}"
        context.report.error("E_TABLE", (*path, "columns", name), message, "remove it here", key=True)
    given = {name: {key: each[key] for key in each if key != "description"} for name, each in of_kit.items()}
    return source.model_copy(update={"columns": own | given})


def _row_names(rows: list[Any], path: Path, context: Context) -> list[str]:
    names, seen = [], set()
    for at, row in enumerate(rows):
        name = row.get(match("name", row) or "name") if isinstance(row, dict) else None
        if name is not None and not (isinstance(name, str) and name.strip()):
            context.report.error(
                "E_TABLE", (*path, at, "name"), f"a row cannot be named {shown(name)}", "write a word in quotes"
            )
            name = None
        names.append(composed(name or ""))
        if names[-1] and fold(names[-1]) in seen:
            context.report.error(
                "E_TABLE", (*path, at, "name"), f"there is already a row {quote(names[-1])}", "rename one of them"
            )
        seen.add(fold(names[-1]))
    return names


class _TableReader:
    def __init__(self, name: str, row_names: dict[str, list[str]], context: Context) -> None:
        self.name, self.row_names, self.context, self.report = name, row_names, context, context.report
        self.path: Path = ("tables", name)
        self._named = {table: dict.fromkeys(filter(None, names)) for table, names in row_names.items()}

    def read(self, source: TableSource, of_kit: Collection[str]) -> Table:
        path = (*self.path, "columns")
        written = {name: raw for name, raw in source.columns.items() if not is_remark(name) or self._is_column(raw)}
        if not self.report.within_limit(path, len(written), limits.COLUMNS, "columns"):
            written = {}
        check_words("column", ((name, (*path, name)) for name in written), self.report)
        columns = {name: self._column(name, written[name], (*path, name)) for name in sorted(written)}
        columns.pop(match("name", columns) or "", None)
        columns |= {name: each._replace(takes_one=True) for name in of_kit if (each := columns.get(name))}
        known = {name: each for name, each in columns.items() if each}
        if self.report.failed(path):
            self.context.doubtful_tables.add(f"tables.{self.name}")
        rows: list[dict[str, Any]] = []
        cells = len(source.rows) * len(columns)
        if not self.report.refused(path) and self.report.within_limit(self.path, cells, limits.CELLS, "cells"):
            rows = [self._row(raw, at, columns) for at, raw in enumerate(source.rows)]
        return Table(columns={"name": _NAME} | {name: each.column for name, each in known.items()}, rows=tuple(rows))

    @staticmethod
    def _is_column(raw: Any) -> bool:
        """A column may be called `comment`."""
        return isinstance(raw, dict) or (isinstance(raw, str) and column_type(raw) is not None)

    def _column(self, name: str, raw: Any, path: Path) -> _Rules | None:
        report = self.report
        place = path if isinstance(raw, str) else (*path, "type")
        if not isinstance(raw, str | dict):
            hint = 'write its type, such as "int", or {"type": "int", "default": 0}'
            report.error("E_TABLE", path, f"a column cannot be {shown(raw)}", hint)
            return None
        source = read_part(ColumnSource, {"type": raw} if isinstance(raw, str) else raw, path, report)
        column = None if report.refused(place) else self._type(source.type, place)
        if column is None:
            return None
        if fold(name) == "name" and (column != _NAME or source.model_fields_set != {"type"}):
            report.error("E_TABLE", path, "every table has the column name, which is plain text", "remove it here")
        kind = PARAMETER_TYPES.get(column.type, "String")
        for key, types in (("min", ("number", "int")), ("max", ("number", "int")), ("choices", ("text",))):
            if getattr(source, key) not in (None, []) and column.type not in types:
                report.error("E_TABLE", (*path, key), f"a column of {column.type} has no {key}", "remove it", key=True)
        if source.min is not None and source.max is not None and source.min > source.max:
            report.error("E_TABLE", (*path, "max"), "max is less than min", "swap them")
        if report.failed(path):
            return None
        value = Parameter(
            name,
            kind,
            minimum=source.min,
            maximum=source.max,
            choices=tuple(map(composed, source.choices)),
            optional=source.default == "",
        )
        rules = _Rules(column, value)
        if source.default is None:
            return rules
        default = self._cell(rules, source.default, (*path, "default"))
        return None if report.failed(path) else rules._replace(default=default)

    def _type(self, written: str, path: Path) -> Column | None:
        column = column_type(written)
        if column is None:
            self.report.error("E_TABLE", path, f"there is no column type {quote(written)}", type_hint(written))
        elif column.type == "row":
            if table := match(column.table, self.row_names):
                return column.model_copy(update={"table": table})
            message = f"there is no table {quote(column.table)}" if column.table else "this does not say which table"
            hint = did_you_mean(column.table, self.row_names) if column.table else 'write "row of TABLE"'
            self.report.error("E_REFERENCE", path, message, hint)
            return None
        return column

    def _row(self, raw: Any, at: int, columns: dict[str, _Rules | None]) -> dict[str, Any]:
        path = (*self.path, "rows", at)
        row = {"name": self.row_names[self.name][at]} | {name: each.default for name, each in columns.items() if each}
        if not isinstance(raw, dict):
            self.report.error("E_TABLE", path, f"a row cannot be {shown(raw)}", 'write {"COLUMN": value, ...}')
            return row
        problem = f"{self.name} has no column"
        given = dict(known_keys(raw, ["name", *columns], path, self.report, "E_TABLE", problem))
        for name, rules in columns.items():
            if rules and given.get(name) is not None:
                row[name] = self._cell(rules, given[name], (*path, name))
            elif rules and rules.default is None:
                hint = f'add "{name}", or give that column a "default"'
                self.report.error("E_TABLE", (*path, name), f"this row has no {name}", hint)
        return row

    def _cell(self, rules: _Rules, raw: Any, path: Path) -> Any:
        if not rules.column.is_list:
            return self._value(rules, raw, path)
        if isinstance(raw, list):
            return [self._value(rules, each, (*path, at)) for at, each in enumerate(raw)]
        if rules.takes_one and isinstance(raw, str):
            return [self._value(rules, raw, path)]
        self.report.error("E_TABLE", path, f"{rules.value.name} cannot be {shown(raw)}", "write a list [...]")
        return []

    def _value(self, rules: _Rules, raw: Any, path: Path) -> Any:
        column = rules.column
        try:
            value = canonical(rules.value, raw)
        except BadValue as failure:
            self.report.error("E_TABLE", path, failure.message, failure.hint)
            return None
        if column.type == "color":
            return value.removesuffix("ff") if len(value) == len("#rrggbbaa") else value
        if column.type not in ("entity", "sound", "level", "row") or (value == "" and rules.value.optional):
            return value
        known: Collection[str] = self._named[column.table] if column.table else self.context.defined[column.type]
        if name := match(value, known):
            return name
        if f"tables.{column.table}" not in self.context.doubtful_tables:
            problem = f"{column.table} has no row" if column.table else f"there is no {column.type}"
            hint = did_you_mean(value, known, "" if known or not column.table else 'give its rows a "name"')
            hint = hint if value else 'to allow an empty one, give the column "default": ""'
            self.report.error("E_REFERENCE", path, f"{problem} {quote(value)}", hint)
        return value
