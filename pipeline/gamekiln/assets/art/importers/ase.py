"""Aseprite's own file, `.aseprite` or `.ase`: its visible layers, flattened frame by frame, and its tags."""

import struct
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from gamekiln.assets.art.importers.blending import MODES, lay_over
from gamekiln.assets.art.png import Pixels
from gamekiln.system.errors import GamekilnError

ASE_SUFFIXES = (".aseprite", ".ase")
DIRECTIONS = ("forward", "reverse", "pingpong", "pingpong_reverse")
_MAGIC, _FRAME_MAGIC, _HEADER_BYTES = b"\xe0\xa5", 0xF1FA, 128
_OLD_PALETTE, _SIX_BIT_PALETTE, _PALETTE = 0x0004, 0x0011, 0x2019
_LAYER, _CEL, _TAGS, _TILESET = 0x2004, 0x2005, 0x2018, 0x2023
_LAYERS_HAVE_OPACITY, _GROUPS_BLEND = 1, 2
_VISIBLE, _BACKGROUND, _REFERENCE = 1, 8, 64
_GROUP, _TILEMAP = 1, 2
_RAW, _LINKED, _COMPRESSED, _TILES = range(4)
_EXTERNAL, _EMBEDDED = 1, 2
_MOST_NESTING = 64
_MOST_WORK = 4 * 4096 * 4096
"""In pixels unpacked or drawn. A few bytes of a file can ask for any amount of either."""
_CHUNK_WORK, _CEL_WORK = 128, 1024


class Tag(NamedTuple):
    name: str
    first: int
    last: int
    direction: str = "forward"
    repeat: int = 0
    """0 is for ever. Each way of a ping-pong counts as one."""


class Drawing(NamedTuple):
    frames: list[tuple[Pixels, float]]
    """Each with its milliseconds."""
    tags: list[Tag]


class _Cursor:
    def __init__(self, data: memoryview) -> None:
        self.rest = data

    def take(self, count: int) -> memoryview:
        if not 0 <= count <= len(self.rest):
            raise ValueError("cut short")
        taken, self.rest = self.rest[:count], self.rest[count:]
        return taken

    def numbers(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack(f"<{layout}", self.take(struct.calcsize(f"<{layout}")))

    def text(self) -> str:
        return str(self.take(*self.numbers("H")), "utf-8", "replace")


@dataclass
class _Layer:
    number: int = -1
    shown: bool = True
    is_background: bool = False
    mode: str = "normal"
    opacity: int = 255
    tileset: int = 0
    children: list["_Layer"] | None = None
    """Of a group that is flattened by itself before it is blended."""


class _Cel(NamedTuple):
    left: int
    top: int
    opacity: int
    z_index: int
    kind: int
    content: memoryview


@dataclass
class _Frame:
    milliseconds: int
    palette: Pixels
    cels: dict[int, _Cel] = field(default_factory=dict)


def is_ase(data: bytes) -> bool:
    return data[4:6] == _MAGIC and not data.startswith((b"BM", b"RIFF", b"\xff\xd8"))


def decode_ase(
    data: bytes, path: str, check_size: Callable[[str, int, int, int], None], only_first: bool = False
) -> Drawing:
    try:
        document = _Document(memoryview(data), path)
        count = 1 if only_first else document.count
        check_size(path, document.width, document.height, count)
        document.read_frames()
        frames = [(document.flattened(frame), float(frame.milliseconds)) for frame in document.frames[:count]]
    except (ValueError, LookupError, zlib.error):
        raise GamekilnError(f"{path} is damaged or cut short", "save or copy it again") from None
    return Drawing(frames, document.tags)


class _Document:
    def __init__(self, data: memoryview, path: str) -> None:
        self.path, self.body, self.work = path, _Cursor(data), 0
        header = _Cursor(self.body.take(_HEADER_BYTES)).numbers("6x4HIH8xB")
        self.count, self.width, self.height, self.depth, self.flags, self.speed, self.clear_index = header
        if self.depth not in (8, 16, 32) or not (self.count and self.width and self.height):
            raise ValueError("no such sprite")
        self.frames: list[_Frame] = []
        self.tags: list[Tag] = []
        self.layers: list[_Layer] = []
        self.stack: list[_Layer] = []
        self.open_groups = [(True, self.stack)]
        """At each depth: whether it shows, and the list that its layers join."""
        self.tilesets: dict[int, _Cursor] = {}
        self.tiles: dict[int, Pixels] = {}

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > _MOST_WORK:
            raise GamekilnError(f"{self.path} is too large: its layers hold too many pixels", "flatten or crop a copy")

    def read_frames(self) -> None:
        palette, has_new_palette = np.zeros((256, 4), np.uint8), False
        for _ in range(self.count):
            chunks = _Cursor(self.body.take(self.body.numbers("I")[0] - 4))
            magic, old_count, milliseconds, count = chunks.numbers("3H2xI")
            if magic != _FRAME_MAGIC:
                raise ValueError("no frame")
            frame = _Frame(milliseconds or self.speed, palette := palette.copy())
            for _ in range(count or old_count):
                self.spend(_CHUNK_WORK)
                size, kind = chunks.numbers("IH")
                chunk = _Cursor(chunks.take(size - 6))
                if kind == _LAYER:
                    self._add_layer(chunk)
                elif kind == _CEL:
                    layer, left, top, opacity, form, z_index = chunk.numbers("HhhBHh5x")
                    frame.cels[self.layers[layer].number] = _Cel(left, top, opacity, z_index, form, chunk.rest)
                elif kind == _TAGS:
                    self.tags += self._tags(chunk)
                elif kind == _TILESET:
                    self.tilesets[chunk.numbers("I")[0]] = chunk
                elif kind == _PALETTE:
                    has_new_palette = True
                    self._set_colors(palette, chunk)
                elif kind in (_OLD_PALETTE, _SIX_BIT_PALETTE) and not has_new_palette:
                    self._set_old_colors(palette, chunk, kind == _SIX_BIT_PALETTE)
            self.frames.append(frame)

    def _add_layer(self, chunk: _Cursor) -> None:
        flags, kind, depth, mode, opacity = chunk.numbers("3H4xHB3x")
        chunk.text()
        shown, siblings = self.open_groups[depth]
        del self.open_groups[depth + 1 :]
        layer = _Layer(len(self.layers), shown and flags & (_VISIBLE | _REFERENCE) == _VISIBLE)
        layer.is_background = bool(flags & _BACKGROUND)
        if self.flags & _LAYERS_HAVE_OPACITY and not layer.is_background:
            layer.mode, layer.opacity = MODES[mode], opacity
        if kind == _TILEMAP:
            (layer.tileset,) = chunk.numbers("I")
        if kind == _GROUP and depth < _MOST_NESTING:
            layer.children = [] if self.flags & _GROUPS_BLEND else None
            self.open_groups.append((layer.shown, siblings if layer.children is None else layer.children))
        self.layers.append(layer)
        if layer.shown:
            siblings.append(layer)

    def _tags(self, chunk: _Cursor) -> Iterator[Tag]:
        for _ in range(chunk.numbers("H8x")[0]):
            self.spend(_CEL_WORK)
            first, last, direction, repeat = chunk.numbers("HHBH10x")
            yield Tag(chunk.text(), first, last, DIRECTIONS[direction], repeat)

    def _set_colors(self, palette: Pixels, chunk: _Cursor) -> None:
        first, last = chunk.numbers("4xII8x")
        for index in range(first, min(last + 1, len(palette))):
            self.spend(_CHUNK_WORK // 4)
            has_name, *palette[index] = chunk.numbers("H4B")
            if has_name & 1:
                chunk.text()

    def _set_old_colors(self, palette: Pixels, chunk: _Cursor, six_bits: bool) -> None:
        index = 0
        for _ in range(chunk.numbers("H")[0]):
            self.spend(_CHUNK_WORK)
            skipped, count = chunk.numbers("BB")
            colors = np.frombuffer(chunk.take(3 * (count or 256)), np.uint8).reshape(-1, 3)
            index += skipped
            palette[index : index + len(colors), :3] = colors << 2 | colors >> 4 if six_bits else colors
            palette[index : index + len(colors), 3] = 255
            index += len(colors)

    def flattened(self, frame: _Frame, layers: list[_Layer] | None = None) -> Pixels:
        def order(layer: _Layer) -> tuple[int, int]:
            z_index = frame.cels[layer.number].z_index if layer.number in frame.cels else 0
            return layer.number + z_index, z_index

        layers = self.stack if layers is None else layers
        self.spend(len(layers) * 16)
        canvas = np.zeros((self.height, self.width, 4), np.uint8)
        for layer in sorted(layers, key=order):
            if layer.children:
                self.spend(self.width * self.height + _CEL_WORK)
                lay_over(canvas, self.flattened(frame, layer.children), 0, 0, layer.mode, layer.opacity)
            elif cel := frame.cels.get(layer.number):
                pixels = self._colored(self._stored(cel, layer), layer, frame.palette)
                lay_over(canvas, pixels, cel.left, cel.top, layer.mode, (cel.opacity * layer.opacity + 127) // 255)
        canvas[canvas[..., 3] == 0] = 0
        return canvas

    def _stored(self, cel: _Cel, layer: _Layer) -> Pixels:
        """Rows of pixels, each of as many bytes as the file's colour mode takes."""
        if cel.kind == _LINKED:
            cel = self.frames[_Cursor(cel.content).numbers("H")[0]].cels[layer.number]
        content = _Cursor(cel.content)
        width, height = content.numbers("HH")
        if cel.kind == _TILES:
            return self._tiled(content, width, height, self._tileset(layer.tileset))
        if cel.kind not in (_RAW, _COMPRESSED):
            raise ValueError("no such cel")
        return self._unpacked(content, (height, width, self.depth // 8), cel.kind == _COMPRESSED)

    def _unpacked(self, content: _Cursor, shape: tuple[int, int, int], compressed: bool = True) -> Pixels:
        self.spend(shape[0] * shape[1] + _CEL_WORK + len(content.rest) // 16)
        size = shape[0] * shape[1] * shape[2]
        data = zlib.decompressobj().decompress(content.rest, size) if compressed and size else content.take(size)
        return np.frombuffer(data, np.uint8).reshape(shape)

    def _tileset(self, number: int) -> Pixels:
        if number not in self.tiles:
            chunk = self.tilesets[number]
            flags, count, width, height = chunk.numbers("IIHH16x")
            name = chunk.text()
            if not flags & _EMBEDDED:
                message = f"{self.path} keeps its tileset {name!r} in another file"
                raise GamekilnError(message, "in Aseprite, convert the tilemap to an ordinary layer")
            chunk.take(12 if flags & _EXTERNAL else 4)
            column = self._unpacked(chunk, (count * height, width, self.depth // 8))
            self.tiles[number] = column.reshape(-1, height, width, self.depth // 8)
        return self.tiles[number]

    def _tiled(self, content: _Cursor, columns: int, rows: int, tiles: Pixels) -> Pixels:
        bits, number_mask, flip_x, flip_y, diagonal = content.numbers("H4I10x")
        if bits not in (8, 16, 32):
            raise ValueError("no such tilemap")
        _, height, width, depth = tiles.shape
        self.spend(rows * columns * (height * width + 4))
        cells = self._unpacked(content, (rows, columns, bits // 8)).view(f"<u{bits // 8}")[..., 0].astype(np.uint32)
        numbers = cells & number_mask
        placed = tiles[np.where(numbers < len(tiles), numbers, 0)]
        placed[numbers >= len(tiles)] = self.clear_index if depth == 1 else 0
        if width == height:
            placed[cells & diagonal != 0] = placed[cells & diagonal != 0].swapaxes(1, 2)
        placed[cells & flip_x != 0] = placed[cells & flip_x != 0][:, :, ::-1]
        placed[cells & flip_y != 0] = placed[cells & flip_y != 0][:, ::-1]
        pixels: Pixels = placed.swapaxes(1, 2).reshape(rows * height, columns * width, depth)
        return pixels

    def _colored(self, stored: Pixels, layer: _Layer, palette: Pixels) -> Pixels:
        if self.depth == 32:
            return stored
        if self.depth == 16:
            return stored[..., [0, 0, 0, 1]]
        colors = palette.copy()
        if not layer.is_background:
            colors[self.clear_index] = 0
        return colors[stored[..., 0]]
