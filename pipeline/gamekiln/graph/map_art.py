"""A level's own art, from Tiled or LDtk, as the engine will hold it. It says which parts of which pictures go where,
and holds no pixels, so painting a tileset changes none of it.

Lengths are texture pixels. These are tuples and not models because a map has thousands of them.
"""

import json
from typing import Literal, NamedTuple

from gamekiln.graph.resolved import Resolved
from gamekiln.system.files import digest

FLIP_X, FLIP_Y, TRANSPOSE = 1, 2, 4
"""As in both Tiled and Godot, a picture is transposed before it is flipped."""
Size = tuple[int, int]
Vector = tuple[float, float]


class Frame(NamedTuple):
    """A rectangle of one of the author's pictures."""

    path: str
    box: tuple[int, int, int, int]
    key: str = ""
    """The colour that stands for transparent."""
    milliseconds: int = 0


class Stamp(NamedTuple):
    """A still or an animation: flipped, and then brought to its size."""

    frames: tuple[Frame, ...]
    size: Size
    flips: int = 0
    color: str = ""
    """What it is filled with, if it has no frames."""
    copies: Size = (1, 1)
    """A small picture that repeats is first laid side by side, so that fewer are drawn."""

    @property
    def length(self) -> int:
        return len(self.frames) or 1


class Page(NamedTuple):
    """One texture: a grid of slots, numbered row by row. An animation has slots that follow one another."""

    slot: Size
    columns: int
    stamps: tuple[Stamp, ...]
    starts: tuple[int, ...]
    """Each stamp's first slot."""

    @property
    def key(self) -> str:
        """By what it shows, so that levels share equal pages."""
        return digest(json.dumps(self).encode())[:10]

    @property
    def image(self) -> str:
        return f"maps/{self.key}.png"

    def box(self, stamp: int, frame: int = 0) -> tuple[int, int, int, int]:
        row, column = divmod(self.starts[stamp] + frame, self.columns)
        return column * self.slot[0], row * self.slot[1], *self.slot


class Tile(NamedTuple):
    page: int
    stamp: int
    shift: Size = (0, 0)
    """From the middle of its cell to its own."""
    flips: int = 0
    alpha: float = 1


class Figure(NamedTuple):
    """A picture that keeps to no grid."""

    page: int
    stamp: int
    position: Vector
    corner: Vector = (0, 0)
    """Its top left, from `position`, before it is scaled and turned."""
    scale: Vector = (1, 1)
    degrees: float = 0
    flips: int = 0
    alpha: float = 1


class ArtLayer(NamedTuple):
    name: str
    position: Vector = (0, 0)
    scale: Vector = (1, 1)
    tint: tuple[float, float, float, float] = (1, 1, 1, 1)
    in_front: bool = False
    is_terrain: bool = False
    """Its tiles are what the level's terrain was read from."""
    parallax: Vector = (1, 1)
    parallax_origin: Vector = (0, 0)
    """It lies at its `position` while the middle of the view is here."""
    grid: Size = (1, 1)
    stacks: tuple[str, ...] = ()
    """Cells, as `assets/maps/art/cells.py` packs them. LDtk may put several tiles in one cell, one in each stack."""
    order: str = ""
    """`right` or `left` if tiles overlap. Then rows are drawn from the top, each in that direction."""
    figures: tuple[Figure, ...] = ()
    repeat: tuple[bool, bool] = (False, False)


class MapArt(NamedTuple):
    scale: Vector
    """World pixels to a texture pixel."""
    background: str | None
    pages: tuple[Page, ...]
    tiles: tuple[Tile, ...]
    layers: tuple[ArtLayer, ...]


class MapSprite(Resolved):
    """A tile that placed an entity, as that placement's look."""

    source: Literal["map"] = "map"
    stamp: Stamp
    scale: float = 1
    degrees: float = 0
    alpha: float = 1
    offset: Vector = (0, 0)
    """World pixels from the entity to the middle of the picture."""
