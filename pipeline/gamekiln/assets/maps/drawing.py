"""A map as an editor drew it, before the graph has said what anything means. Lengths are the editor's pixels."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gamekiln.assets.maps.nodes import Node
from gamekiln.graph.paths import Path
from gamekiln.graph.report import Place, Report

Point = tuple[float, float]
Spot = Callable[[], Place]
"""Where something is written. Finding that costs time, so it waits until a diagnostic asks."""
_CODE = "W_NOT_IMPORTED"
_MOST_NAMED = 100


class Target(NamedTuple):
    """A property's value that is a point of the map. A parameter gets it in cells from the placement."""

    x: float
    y: float
    relative: bool = False
    """It is already measured from the object."""
    id: str = ""
    """Of the object that it refers to, for a parameter that takes a name."""
    elsewhere: bool = False
    """That object is in another level, so there is no point."""


class Flips(NamedTuple):
    x: bool = False
    y: bool = False
    diagonal: bool = False
    """Before the other two."""

    @classmethod
    def of_tiled(cls, gid: int) -> "Flips":
        return cls(*(bool(gid >> bit & 1) for bit in (31, 30, 29)))


class Property(NamedTuple):
    name: str
    value: Any
    spot: Spot
    built_in: bool = False
    """Made from the object itself, such as its `rotation`, rather than typed as a property."""
    is_default: bool = False
    """Of its class: nobody set it here."""
    words: tuple[str, ...] | None = None
    """The names that an enum's value stands for."""


class Value(NamedTuple):
    """What one number in a grid stands for."""

    names: tuple[str, ...]
    """All that the graph may call it, the most particular first."""
    label: str
    """The one of them to suggest."""
    properties: tuple[Property, ...] = ()
    traits: Callable[[], tuple[Property, ...]] = tuple
    """More to choose it by, which sets no parameter: its `shape`, or LDtk's custom data."""
    flips: Flips = Flips()
    spot: Spot | None = None


class Patch(NamedTuple):
    """A rectangle of a layer's grid, row by row. 0 is nothing."""

    column: int
    row: int
    width: int
    numbers: Sequence[int]
    spot: Callable[[int], Place]
    """By index into `numbers`."""


class Thing(NamedTuple):
    """An object of Tiled's, or an entity of LDtk's."""

    names: tuple[str, ...]
    outline: tuple[Point, ...]
    """A polygon, or one point."""
    properties: tuple[Property, ...]
    spot: Spot
    id: str = ""
    own_name: str = ""
    """What the author called this one alone."""
    tile: Value | None = None
    node: Node | None = None
    tilesets: Any = None
    """These two are for art/: the object with its template's members, and the Tilesets that its tile is in."""


@dataclass
class Layer:
    names: tuple[str, ...]
    """Its own name first, then its path, its class and the groups around it."""
    spot: Spot
    grid: Point
    offset: Point = (0, 0)
    patches: list[Patch] = field(default_factory=list)
    value_of: Callable[[int], Value] = lambda number: Value((str(number),), str(number))
    things: list[Thing] = field(default_factory=list)
    properties: tuple[Property, ...] = ()
    is_picture: bool = False
    """It has only a look: an image layer, or an auto-layer."""
    node: Node | None = None
    tilesets: Any = None


class Omission(NamedTuple):
    message: str
    hint: str
    spot: Spot


@dataclass
class Drawing:
    spot: Spot
    grid: Point
    size: Point | None
    """None for an infinite map."""
    layers: list[Layer]
    properties: tuple[Property, ...] = ()
    omissions: list[Omission] = field(default_factory=list)


def rectangle(left: float, top: float, width: float, height: float) -> tuple[Point, ...]:
    return (left, top), (left + width, top), (left + width, top + height), (left, top + height)


def named(*names: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, names)))


class LeftOut:
    """Names whatever a map file holds and the level does not: once for each kind of thing, with a count."""

    def __init__(self, omissions: list[Omission]) -> None:
        self._omissions = omissions
        self._first: dict[str, tuple[str, Spot]] = {}
        self._counts: Counter[str] = Counter()
        self.drawn: set[Spot] = set()
        """The layers and objects that `"look": "map"` shows."""

    def add(self, what: str, hint: str, spot: Spot, *, unless_drawn: bool = False) -> None:
        if unless_drawn and spot in self.drawn:
            return
        self._first.setdefault(what, (hint, spot))
        self._counts[what] += 1

    def report(self, path: Path, report: Report) -> None:
        found = list(self._omissions)
        for what, (hint, spot) in self._first.items():
            times = f" ({self._counts[what]} times)" if self._counts[what] > 1 else ""
            found.append(Omission(f"{what} is not imported{times}", hint, spot))
        for message, hint, spot in found[:_MOST_NAMED]:
            with report.pointing_at(spot):
                report.warning(_CODE, path, message, hint)
        if len(found) > _MOST_NAMED:
            report.warning(
                _CODE, path, f"{len(found) - _MOST_NAMED} more things are not imported", "see to these first"
            )
