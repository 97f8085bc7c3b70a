"""A genre is a preset of a kit. The core reads these facts, and never compares genres' names."""

from dataclasses import dataclass
from typing import Any

from gamekiln.graph.model import Action, LevelSelect
from gamekiln.graph.themes import Theme


@dataclass(frozen=True)
class Genre:
    name: str
    summary: str
    theme: Theme
    side_view: bool = False
    gravity: float = 0
    floor_is_wall: bool = True
    """Otherwise, leaving by the bottom of the map is a deadly fall."""
    movement: str = ""
    """The component that moves this genre's characters, if one does."""
    actions: tuple[Action, ...] = ()
    """Added to the kit's, in place of any of the same name."""
    hud: tuple[Any, ...] = ("health", "lives", "items", "score", "clock", "boss")
    """As a graph would write it, but a `label` is the key of a word, and `clock` shows only if a rule uses time."""
    camera: Any = "follow"
    level_select: LevelSelect = "none"
