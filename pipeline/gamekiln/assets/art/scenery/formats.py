"""The descriptions stored beside a tileset's and a backdrop's images."""

from collections.abc import Mapping
from typing import Literal

from gamekiln.graph.model import Resolved

Place = Literal["standing", "hanging", "buried", "floor", "roof"]
"""Where a prop goes: on the ground, under a ceiling, inside the ground, or seen from above on a floor or a wall."""

PHASES = 4
"""Textures repeat every 2x2 tiles, so each shape of tile comes in four."""
SOLID_TILES = range(62 * PHASES)
ONEWAY_TILES = range(SOLID_TILES.stop, SOLID_TILES.stop + 4 * PHASES)
NO_SHAPE = 255
LAYERS = ("Floor", "Shadows", "Behind", "Surface", "Depths", "Props", "Surround", "Terrain", "Details", "Trim", "Front")
"""A level's layers of tiles, back to front. Only Front is over the entities."""


class Coat(Resolved):
    """What some kinds of terrain show in one layer. `dress.py` lays it, and `view/tiles.gd` again in play."""

    on: str
    """The characters of the cells that have it."""
    layer: str
    joins: tuple[str, ...]
    """For each of the eight neighbours, in the order of `autotile`'s bits, the characters that it runs on into."""
    table: str
    """In hex, the shape for each set of joined neighbours, or NO_SHAPE."""
    deep: bool = False
    """It has the fifteen shapes that darken with depth."""
    first: int
    count: int
    """How many tiles it adds to the atlas, each followed by its other frames. With none, it uses another's."""
    phases: int = PHASES
    frames: int = 1
    seconds: float = 0
    """How long a frame shows."""
    heights: tuple[float, float] | None = None
    """How much of the cell collides, at its left and right."""
    oneway: bool = False


class Prop(Resolved):
    place: Place
    first: int
    """Its top left tile; the others follow in reading order."""
    columns: int
    rows: int
    chance: float
    """The share of cells that try to grow one."""


class Tileset(Resolved):
    format: Literal[1] = 1
    image: str
    tile_pixels: int
    scale: int
    columns: int
    count: int
    floor: int | None = None
    """The first of the floor's tiles, if it has any."""
    shadows: int | None = None
    patch_cover: float = 0
    props: tuple[Prop, ...] = ()
    coats: tuple[Coat, ...] = ()
    colors: tuple[tuple[str, str], ...] = ()
    """The names of kinds, each with its main colour."""
    ground: str = ""
    """The characters of the cells that props grow from."""

    @property
    def solid(self) -> range:
        return SOLID_TILES

    @property
    def oneway(self) -> range:
        return ONEWAY_TILES


class BackdropLayer(Resolved):
    name: str
    image: str
    size: tuple[int, int]
    top: int = 0
    scroll: tuple[float, float]
    drift: float = 0
    repeat_y: bool = False


class Backdrop(Resolved):
    format: Literal[1] = 1
    color: str
    scale: int
    layers: tuple[BackdropLayer, ...] = ()


def tileset_path(key: str) -> str:
    return f"tiles/{key}.json"


def backdrop_path(key: str) -> str:
    return f"backdrops/{key}/backdrop.json"


def read_tileset(key: str, assets: Mapping[str, bytes]) -> Tileset:
    return Tileset.model_validate_json(assets[tileset_path(key)])


def read_backdrop(key: str, assets: Mapping[str, bytes]) -> Backdrop:
    return Backdrop.model_validate_json(assets[backdrop_path(key)])
