"""What an editor shows of a map, in its own pixels, and the pictures that it takes that from."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from gamekiln.assets.art.importers.images import decode_image
from gamekiln.assets.art.png import Pixels
from gamekiln.assets.maps.art.cells import Cells
from gamekiln.assets.maps.drawing import Layer, LeftOut, Patch, Point, Spot
from gamekiln.assets.maps.nodes import Node
from gamekiln.graph.map_art import Frame, Size
from gamekiln.graph.paths import Path
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.suggest import quote
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import beside, is_relative

Tint = tuple[float, float, float, float]
WHITE: Tint = (1, 1, 1, 1)


class Image(NamedTuple):
    """A tile or a picture, where it is drawn."""

    frames: tuple[Frame, ...]
    box: tuple[float, float, float, float]
    """Left, top, width and height, once it is flipped: from its cell's top left, or from its object's position."""
    flips: int = 0
    alpha: float = 1
    color: str = ""
    """For a plain square, which has no frames."""
    is_trim: bool = False
    """It is there because of the cells around it, as a tuft of grass is."""


class Placed(NamedTuple):
    image: Image
    position: Point
    degrees: float = 0


@dataclass
class ShownLayer:
    source: Layer
    tint: Tint = WHITE
    scale: float = 1
    parallax: Point = (1, 1)
    parallax_origin: Point = (0, 0)
    stacks: list[Cells] = field(default_factory=list)
    image_of: Callable[[int], Image | None] = lambda number: None
    order: str = "right-down"
    objects: dict[Spot, Placed] = field(default_factory=dict)
    """In the order of drawing, by the `spot` of the thing that each shows. They include the layer's offset."""
    markers: dict[Spot, Placed] = field(default_factory=dict)
    """Likewise, but only for an entity to wear: LDtk's entities are no decoration."""
    picture: Placed | None = None
    repeat: tuple[bool, bool] = (False, False)


class Shown(NamedTuple):
    layers: list[ShownLayer]
    """Those that are visible, from the bottom up."""
    background: str | None


class Pictures:
    """Finds and checks each picture once. Only those that are drawn are asked for."""

    def __init__(self, path: Path, left_out: LeftOut, context: Context) -> None:
        self.left_out = left_out
        self._path, self._context = path, context
        self._found: dict[tuple[str, str], tuple[str, Size] | None] = {}

    def named_by(self, node: Node, key: str) -> tuple[str, Size] | None:
        """Its path and its size, or None after an error."""
        name = node.text(key)
        if (node.file, name) not in self._found:
            try:
                self._found[node.file, name] = self._read(name, node.file)
            except GamekilnError as problem:
                self._found[node.file, name] = None
                self.error(problem.message, problem.hint, lambda: node.place(key))
        return self._found[node.file, name]

    def error(self, message: str, hint: str, spot: Spot) -> None:
        with self._context.report.pointing_at(spot):
            self._context.report.error("E_ASSET", self._path, message, hint)

    def _read(self, name: str, named_in: str) -> tuple[str, Size]:
        files = self._context.files
        if not is_relative(name):
            hint = "copy it into the game's folder, and choose it there in the editor"
            raise GamekilnError(f"the picture {quote(name)} has a path that only one computer knows", hint)
        path = files.find(beside(named_in, name), named_in)
        if files.kind(path) != "file":
            raise GamekilnError(f"the picture {path} is missing", 'copy it to that path, or remove "look": "map"')
        height, width = decoded(files.read(path), path).shape[:2]
        return path, (width, height)


@lru_cache(maxsize=8)  # Every level of a world reads the same tileset, at every save.
def decoded(data: bytes, path: str) -> Pixels:
    return decode_image(data, path)


def cells_of(patches: Sequence[Patch]) -> Cells:
    found = [np.zeros((3, 0), np.int64)]
    for patch in patches:
        numbers = np.asarray(patch.numbers, np.int64)
        rows, columns = np.divmod(filled := np.flatnonzero(numbers), patch.width)
        found.append(np.stack([columns + patch.column, rows + patch.row, numbers[filled]]))
    return np.concatenate(found, axis=1)


def color_of(node: Node, key: str) -> str:
    """As `#rrggbbaa`, or "" if there is none. Editors put alpha first, and Tiled may leave out the `#`."""
    if not (text := node.text(key).strip().lower()):
        return ""
    if not (found := re.fullmatch(r"#?([0-9a-f]{2})?([0-9a-f]{6})", text)):
        raise node.wrong(key, "a colour")
    return f"#{found[2]}{found[1] or 'ff'}"


def opacity_of(node: Node, key: str) -> float:
    return min(max(node.number(key, 1), 0), 1)


def is_visible(node: Node) -> bool:
    return "visible" not in node or node.flag("visible")


def lies_within(box: tuple[int, int, int, int], size: Size) -> bool:
    left, top, width, height = box
    return min(left, top) >= 0 and min(width, height) > 0 and left + width <= size[0] and top + height <= size[1]
