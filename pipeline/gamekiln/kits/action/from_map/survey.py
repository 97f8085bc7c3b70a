"""A map's levels as the guesses see them: which tiles are where, what each is called, and what it looks like."""

import io
import posixpath
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from gamekiln.assets.art.catalog import NAME_WORD
from gamekiln.assets.maps.art.tiled import in_sheet
from gamekiln.assets.maps.canvas import Cell
from gamekiln.assets.maps.csv_map import is_csv, read_csv
from gamekiln.assets.maps.drawing import Drawing, Layer, Thing, Value
from gamekiln.assets.maps.ldtk import read_ldtk
from gamekiln.assets.maps.nodes import Node
from gamekiln.assets.maps.tiled import GID, Tilesets, read_tiled
from gamekiln.assets.maps.tmx import read_tiled_file
from gamekiln.assets.maps.worlds import Member, is_ldtk, is_world, members, open_map
from gamekiln.graph import limits
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, beside

Words = frozenset[str]
_MOST_PIXELS = 2**26
_LOWEST = 5


def words_of(*names: str) -> Words:
    """Each word, with and without a plural's s, and each pair of words joined: `OneWay` has `oneway`."""
    found: set[str] = set()
    for name in names:
        words = [word.lower() for word in NAME_WORD.findall(name)]
        found.update(words, (one + other for one, other in pairwise(words)))
    return frozenset(found | {word.removesuffix("s") for word in found})


@dataclass
class Tile:
    """One tile of a tileset, however it is flipped; or one value of a grid."""

    key: str
    """What a mapping can call it."""
    value: Value
    picture: tuple[Node, int] | None = None
    """The tile that has its own picture, or its tileset and its number there."""

    @cached_property
    def words(self) -> Words:
        owner = self.picture[0] if self.picture else None
        own = posixpath.basename(owner.text("image")).rpartition(".")[0] if owner and "id" in owner else ""
        return words_of(own, *(name for name in self.value.names if ":" not in name))

    @cached_property
    def shape(self) -> str:
        shape = next((each.value for each in self.value.traits() if each.name == "shape" and each.built_in), "none")
        return "" if shape == "none" else str(shape)


@dataclass
class Grid:
    """The tile layers of one name, in every level."""

    name: str
    words: Words
    kind: str
    """`tiles`, or `values` for numbers that are there to mean something."""
    tiles: dict[str, Tile] = field(default_factory=dict)
    cells: dict[tuple[int, int, int], str] = field(default_factory=dict)
    """A tile's key, by level, column and row."""
    area: int = 0
    """The cells of the levels that have this layer."""

    @cached_property
    def where(self) -> dict[str, list[tuple[int, int, int]]]:
        """The cells of each tile."""
        found: dict[str, list[tuple[int, int, int]]] = {key: [] for key in self.tiles}
        for cell, key in self.cells.items():
            found[key].append(cell)
        return found

    def count(self, key: str) -> str:
        return f"{len(self.where[key])} cell{'s' * (len(self.where[key]) != 1)}"

    @property
    def fullness(self) -> float:
        return len(self.cells) / max(self.area, 1)


@dataclass
class SurveyedLevel:
    file: str
    member: Member | None
    """In the file that the graph names, if that has several."""
    drawing: Drawing
    node: Node | None = None
    """LDtk's level."""
    box: tuple[int, int, int, int] = (0, 0, 1, 1)
    """Left, top, right and bottom, in cells; the last two lie outside."""


class Survey:
    def __init__(self, files: Files, main: str, linked: list[str], project: str) -> None:
        self.files, self.main = files, main
        self.is_ldtk = False
        self.levels = [level for file in (main, *linked) for level in self._read(file, project or None)]
        self.grid = min(
            (layer.grid for _, layer in self.layers() if layer.patches), default=self.levels[0].drawing.grid
        )
        self.grids: dict[str, Grid] = {}
        """From the lowest."""
        for at, level in enumerate(self.levels):
            self._add(at, level)
        self._sheets: dict[str, object] = {}

    def layers(self) -> Iterator[tuple[int, Layer]]:
        return ((at, layer) for at, level in enumerate(self.levels) for layer in level.drawing.layers)

    def things(self) -> Iterator[tuple[int, Layer, Thing]]:
        return ((at, layer, thing) for at, layer in self.layers() for thing in layer.things)

    def cell_of(self, thing: Thing) -> Cell:
        """At its feet."""
        xs, ys = zip(*thing.outline, strict=True)
        return int((min(xs) + max(xs)) / 2 // self.grid[0]), int((max(ys) - 0.25 * self.grid[1]) // self.grid[1])

    def tile_of(self, thing: Thing) -> Tile | None:
        gid = thing.node.whole("gid", 0) if thing.node and thing.tile else 0
        return _tile(thing.tile, thing.tilesets, gid) if thing.tile and thing.tile.names else None

    def is_absent(self, tile: Tile) -> bool:
        """Its picture, or its whole tileset."""
        owner = tile.picture[0] if tile.picture else None
        return not (owner and self.has_picture(owner, "image"))

    def has_picture(self, owner: Node, key: str) -> bool:
        return self.files.kind(self._path(owner, key)) == "file"

    def blue_share(self, tile: Tile) -> float:
        """Of its pixels."""
        import numpy as np
        from PIL import Image

        if tile.picture is None or self.is_absent(tile):
            return 0
        owner, number = tile.picture
        if (path := self._path(owner, "image")) not in self._sheets:
            try:
                image = Image.open(io.BytesIO(self.files.read(path)))
                fits = image.width * image.height <= _MOST_PIXELS
                self._sheets[path] = np.asarray(image.convert("RGBA"), np.int16) if fits else None
            except (OSError, ValueError, SyntaxError, GamekilnError, Image.DecompressionBombError):
                self._sheets[path] = None
        if not isinstance(pixels := self._sheets[path], np.ndarray):
            return 0
        if "id" not in owner:
            left, top, width, height = in_sheet(owner, number, pixels.shape[1])
            pixels = pixels[top : top + height, left : left + width]
        red, green, blue, alpha = (pixels[..., at] for at in range(4))
        return float(((blue > red + 50) & (blue >= green) & (blue > 110) & (alpha > 127)).mean()) if red.size else 0

    def _path(self, owner: Node, key: str) -> str:
        return self.files.find(beside(self.main if self.is_ldtk else owner.file, owner.text(key)))

    def _read(self, file: str, project: str | None) -> Iterator[SurveyedLevel]:
        if is_csv(file):
            yield SurveyedLevel(file, None, read_csv(file, self.files, lambda _: False))
            return
        root = read_tiled_file(file, self.files)
        self.is_ldtk |= is_ldtk(root)
        found: list[Member | None] = [*members(root, self.files)] if is_ldtk(root) or is_world(file) else [None]
        if len(found) > limits.LEVELS:
            raise GamekilnError(f"{file} has {len(found)} levels; the limit is {limits.LEVELS}", "split it up")
        for member in found:
            opened = open_map(file, member.name if member else None, self.files)
            drawing = read_ldtk(root, opened.level) if opened.level else read_tiled(opened.root, self.files, project)
            yield SurveyedLevel(file, member, drawing, opened.level)

    def _add(self, at: int, level: SurveyedLevel) -> None:
        present: list[Grid] = []
        used: list[Cell] = []
        for layer in (each for each in level.drawing.layers if each.patches):
            kind = "values" if layer.node is None or "intgrid" in layer.node.text("__type").lower() else "tiles"
            grid = self.grids.setdefault(layer.names[0], Grid(layer.names[0], words_of(*layer.names), kind))
            present.append(grid)
            zoom, keys = round(layer.grid[0] / self.grid[0]), {0: ""}
            for patch in layer.patches:
                for index, number in enumerate(patch.numbers):
                    if number not in keys:
                        value = layer.value_of(number)
                        tile = _tile(value, layer.tilesets, number) if value.names else None
                        keys[number] = grid.tiles.setdefault(tile.key, tile).key if tile else ""
                    if keys[number]:
                        used.append(
                            ((patch.column + index % patch.width) * zoom, (patch.row + index // patch.width) * zoom)
                        )
                        grid.cells[at, *used[-1]] = keys[number]
        size = level.drawing.size
        columns, rows = zip(*used or [(0, 0)], strict=True)
        # An infinite map that is only a strip of ground has a sky all the same.
        level.box = (min(columns), min(*rows, max(rows) - _LOWEST), max(columns) + 1, max(rows) + 1)
        if size:
            level.box = (0, 0, int(size[0] // self.grid[0]), int(size[1] // self.grid[1]))
        for grid in present:
            grid.area += (level.box[2] - level.box[0]) * (level.box[3] - level.box[1])


def _tile(value: Value, tilesets: Tilesets | None, gid: int) -> Tile:
    tileset = tilesets.holding(gid) if tilesets else None
    if tileset is None:
        return Tile(value.label, value)
    number = (gid & GID) - tileset.first
    own = tileset.tiles.get(number)
    owner = own if own and own.text("image") else tileset.node
    return Tile(value.label, value, (owner, number) if owner else None)
