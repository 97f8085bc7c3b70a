"""What a level from an editor leaves to be settled once all levels are read."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gamekiln.graph.paths import Path
from gamekiln.graph.report import Place

Placed = tuple[str, int, int]
"""A placement's entity, column and row."""


class EditorObject(NamedTuple):
    label: str
    own_name: str
    placed: list[Placed]
    """What it became: nothing, one placement, or one in each cell that it fills."""


class Reference(NamedTuple):
    """A parameter of one placement that is to name other objects, or a level."""

    owner: Placed
    component: str
    parameter: str
    ids: tuple[str, ...]
    text: str
    """In place of ids: what the editor calls a level."""
    under: dict[str, Any]
    """The component's parameters from the mapping, which give way."""
    property: str
    spot: Callable[[], Place]


@dataclass
class EditorLevel:
    file: str
    """Within which its objects' ids hold."""
    name: str = ""
    """In a file of several levels."""
    objects: dict[str, EditorObject] = field(default_factory=dict)
    ids: dict[str, list[str]] = field(default_factory=dict)
    """Of the objects that have a name of their own, by its folded spelling."""
    references: list[Reference] = field(default_factory=list)
    entries: dict[Path, tuple[str, str] | None] = field(default_factory=dict)
    """For entries of its tables that must fit something: None, or else the message and the hint."""
