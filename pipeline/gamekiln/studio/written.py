"""Finding things in a graph as it is written, which may not be a valid one."""

from collections.abc import Iterator
from typing import Any

from gamekiln.graph.paths import Path
from gamekiln.graph.suggest import match


def member(holder: Any, name: str) -> Any:
    """As the graph's reader finds it: letter case does not matter."""
    return holder.get(match(name, holder) or name) if isinstance(holder, dict) else None


def items(holder: Any, name: str) -> list[Any]:
    found = member(holder, name)
    return found if isinstance(found, list) else []


def levels(graph: Any) -> Iterator[tuple[str, Path, Any]]:
    """Each level's name, its path, and itself."""
    for at, level in enumerate(items(graph, "levels")):
        yield str(member(level, "name") or f"level{at + 1}"), ("levels", at), level
    if level := member(graph, "level"):
        yield str(member(level, "name") or "main"), ("level",), level
