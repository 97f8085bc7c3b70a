"""Writes a graph the way a person would lay it out: short things on one line, and a map one row to a line."""

import json
from typing import Any

WIDTH = 110
_ONE_ITEM_A_LINE = ("map", "entities", "components", "rules", "levels", "placements")


def tidy(value: Any, *, compact: bool = True) -> str:
    """Without `compact`, every key has a line of its own, which is what merges best."""
    return lay_out(value, "", "  ", compact=compact, force=True) + "\n"


def inline(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False)


def lay_out(value: Any, indent: str, step: str, *, key: str = "", compact: bool = True, force: bool = False) -> str:
    """`value`, written after `key` on a line that starts with `indent`."""
    if not value or not isinstance(value, dict | list | tuple):
        return inline(value)
    keyed = isinstance(value, dict)
    spread = force or (keyed and not compact) or (key in _ONE_ITEM_A_LINE and len(value) > 1)
    if not spread and not _holds_spread(value) and len(indent) + len(key) + 4 + len(line := inline(value)) <= WIDTH:
        return line
    inner = indent + step
    if isinstance(value, dict):
        lines = [
            f"{inline(name)}: {lay_out(item, inner, step, key=name, compact=compact)}" for name, item in value.items()
        ]
    else:
        lines = [lay_out(item, inner, step) for item in value]
    opener, closer = "{}" if keyed else "[]"
    return f"{opener}\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}{closer}"


def _holds_spread(value: Any) -> bool:
    if isinstance(value, dict):
        lists = (
            item for key, item in value.items() if key in _ONE_ITEM_A_LINE and isinstance(item, dict | list | tuple)
        )
        return any(len(item) > 1 for item in lists) or any(map(_holds_spread, value.values()))
    return isinstance(value, list | tuple) and any(map(_holds_spread, value))
