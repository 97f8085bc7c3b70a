"""The facts that differ between genres. The core asks here and never compares genre names."""

import importlib
import pkgutil
from dataclasses import dataclass
from functools import cache

from gamekiln.graph.themes import Theme


@dataclass(frozen=True)
class Genre:
    name: str
    summary: str
    side_view: bool
    gravity: float
    floor_is_wall: bool
    """Otherwise, leaving by the bottom of the map is a deadly fall."""
    movement: str
    """The component that moves this genre's characters."""
    theme: Theme


@cache
def _genres() -> dict[str, Genre]:
    modules = sorted(module.name for module in pkgutil.iter_modules(importlib.import_module(__package__).__path__))
    found = [importlib.import_module(f"{__package__}.{name}").GENRE for name in modules if name != "registry"]
    return {each.name: each for each in found}


def names() -> tuple[str, ...]:
    return tuple(_genres())


def genre(name: str) -> Genre:
    return _genres()[name]
