"""Column types as they are written, and what components and levels draw from tables."""

import re
from collections.abc import Iterable, Mapping
from typing import get_args

from gamekiln.graph.manifest.spec import Parameter
from gamekiln.graph.model import Column, Table
from gamekiln.graph.suggest import did_you_mean, match, quote

COLUMN_TYPES: tuple[str, ...] = get_args(Column.model_fields["type"].annotation)
PARAMETER_TYPES = {"number": "float", "int": "int", "flag": "bool", "color": "Color"}
"""A cell of any other type is a String."""
_OTHER_NAMES = {"float": "number", "integer": "int", "string": "text", "bool": "flag", "boolean": "flag"}
_OTHER_NAMES |= {"colour": "color", "entities": "entity"} | {f"{name}s": name for name in COLUMN_TYPES}
_TYPE = re.compile(r"(list\s+of\s+)?(\w+)(?:\s+of\s+(\w+))?", re.IGNORECASE)


def column_type(written: str) -> Column | None:
    """Of `int`, `row of shop` or `list of entity`. A bare `row` is left for the caller to judge."""
    found = _TYPE.fullmatch(written.strip())
    name = found and match(found[2], [*COLUMN_TYPES, *_OTHER_NAMES])
    if not found or not name or (found[3] and _OTHER_NAMES.get(name, name) != "row"):
        return None
    return Column.model_validate(
        {"type": _OTHER_NAMES.get(name, name), "table": found[3] or "", "is_list": bool(found[1])}
    )


def type_hint(written: str) -> str:
    choices = [*(name for name in COLUMN_TYPES if name != "row"), "row of TABLE", "list of TYPE"]
    return did_you_mean(written.split()[-1] if written.split() else "", choices)


def unmet_need(parameter: Parameter, name: str, table: Table) -> tuple[str, str] | None:
    """The problem and its fix, if the table lacks a column that the parameter's component reads."""
    for column, written, optional in parameter.columns:
        wanted, given = column_type(written), table.columns.get(column)
        assert wanted
        if given is None and not optional:
            message = f"{parameter.name} needs a table with the column {quote(column)}, and {name} has none"
            return message, f'add "{column}": "{wanted}" to its columns'
        if given and not _fits(given, wanted):
            message = f"{parameter.name} needs the column {quote(column)} to be {wanted}, and in {name} it is {given}"
            return message, f'make its type "{wanted}"'
    return None


def _fits(given: Column, wanted: Column) -> bool:
    is_same = given.type == wanted.type or (given.type, wanted.type) == ("int", "number")
    return is_same and given.is_list == wanted.is_list and wanted.table in ("", given.table)


def with_linked(names: Iterable[str], tables: Mapping[str, Table]) -> list[str]:
    """Those of the names that are tables, and the tables whose rows they lead to."""
    found = tables.keys() & set(names)
    while more := {column.table for name in found for column in tables[name].columns.values()} - found - {""}:
        found |= more
    return sorted(found)


def entities_in(names: Iterable[str], tables: Mapping[str, Table]) -> set[str]:
    """The entities that these tables name, themselves or through other tables."""
    linked = (tables[name] for name in with_linked(names, tables))
    columns = ((table, name) for table in linked for name, column in table.columns.items() if column.type == "entity")
    return {value for table, name in columns for value in table.values(name) if value}
