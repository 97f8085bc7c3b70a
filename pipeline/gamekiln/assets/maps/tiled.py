"""A Tiled map's tilesets, layers, objects and properties. tmx.py puts XML into the shape of JSON for this."""

import base64
import math
import posixpath
import re
import sys
import zlib
from array import array
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from gamekiln.assets.maps.drawing import (
    Drawing,
    Layer,
    Omission,
    Patch,
    Point,
    Property,
    Spot,
    Target,
    Thing,
    Value,
    named,
    rectangle,
)
from gamekiln.assets.maps.nodes import RESAVE, Budget, MapError, Node, check_objects, whole_numbers
from gamekiln.assets.maps.tmx import read_tiled_file
from gamekiln.graph.report import Place
from gamekiln.graph.suggest import quote
from gamekiln.system.files import Files, beside

_GID = 0x0FFFFFFF
_FLIPS = {"flip_x": 0x80000000, "flip_y": 0x40000000, "flip_diagonal": 0x20000000}
_ELLIPSE_CORNERS = 24
_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS
_ZSTD_WINDOW = 2**27


@dataclass
class Tileset:
    first: int
    name: str
    alignment: str = ""
    tiles: dict[int, Node] = field(default_factory=dict)


class Tilesets:
    """What a tile's number stands for: its tileset, class and properties. Pictures are never needed."""

    def __init__(self, entries: list[Node], files: Files, omissions: list[Omission]) -> None:
        self._sets = sorted((_tileset(entry, files, omissions) for entry in entries), key=lambda each: each.first)

    def holding(self, gid: int) -> Tileset | None:
        at = bisect_right(self._sets, gid & _GID, key=lambda each: each.first)
        return self._sets[at - 1] if at else None

    def value_of(self, gid: int, spot: Spot) -> Value:
        """A flipped tile is the same tile, with the flip as a property."""
        number, tileset = gid & _GID, self.holding(gid)
        flips = tuple(Property(name, True, spot, built_in=True) for name, bit in _FLIPS.items() if gid & bit)
        if number == 0:  # An empty cell that was flipped along with its neighbours.
            return Value((), "")
        if tileset is None:
            return Value((str(number),), str(number), flips)
        tile = tileset.tiles.get(number - tileset.first)
        kind, own = (_class_of(tile), _properties_of(tile)) if tile else ("", ())
        local = f"{tileset.name}:{number - tileset.first}"
        return Value(named(local, str(number), kind, f"{tileset.name}:*"), kind or local, _overlaid(flips, own))


def _class_of(node: Node) -> str:
    """Tiled 1.9 alone calls it `class`."""
    return node.text("class") or node.text("type")


def _referenced(node: Node, key: str, files: Files) -> str | None:
    """The path of the file that a member names, if there is one."""
    name = node.text(key)
    path = files.find(beside(node.file, name), node.file)
    return path if name.isprintable() and files.kind(path) == "file" else None


def _tileset(entry: Node, files: Files, omissions: list[Omission]) -> Tileset:
    first, node = entry.whole("firstgid", low=1), entry
    if source := entry.text("source"):
        path = _referenced(entry, "source", files)
        if path is None:
            message = f"the tileset {quote(source)} is missing, so its tiles have no classes or properties"
            omissions.append(Omission(message, "copy it to that path, or embed it in the map", entry.place))
            return Tileset(first, posixpath.splitext(posixpath.basename(source))[0])
        node = read_tiled_file(path, files)
    old_style = isinstance(node.members.get("tiles"), dict)  # As Tiled wrote them before 1.2.
    if old_style:
        tiles = {int(key): node.child("tiles").child(key) for key in node.members["tiles"] if key.isdecimal()}
    else:
        tiles = {tile.whole("id"): tile for tile in node.children("tiles")}
    return Tileset(first, node.text("name"), node.text("objectalignment"), tiles)


def read_tiled(root: Node, files: Files) -> Drawing:
    if (kind := root.text("type")).strip().lower() not in ("", "map"):
        raise MapError(f"this file holds {quote(kind)}, not a map", "name the map's own file", root.place())
    root.check_version("version", "Tiled")
    if (orientation := root.text("orientation", "orthogonal")).strip().lower() != "orthogonal":
        hint = "levels are square grids: choose Orthogonal in Tiled's Map Properties"
        raise MapError(f"the map is {quote(orientation)}", hint, root.place("orientation"))
    return _Reader(root, files).drawing()


class _Reader:
    def __init__(self, root: Node, files: Files) -> None:
        self.root, self.files = root, files
        self.grid = root.whole("tilewidth", low=1), root.whole("tileheight", low=1)
        self.infinite = root.flag("infinite")
        self.omissions: list[Omission] = []
        self.tilesets = Tilesets(root.children("tilesets"), files, self.omissions)
        self.budget = Budget()
        self.targets: dict[int, Target] = {}
        self.templates: dict[str, tuple[Node, Tilesets]] = {}

    def drawing(self) -> Drawing:
        root, (width, height) = self.root, self.grid
        size = None if self.infinite else (root.whole("width", low=1) * width, root.whole("height", low=1) * height)
        found = list(self._layers(root, (), (0, 0)))
        check_objects([node for _, node in found], "objects")
        # A property can refer to an object of any layer, so all are found before any is read.
        for layer, node in found:
            for each in node.children("objects"):
                xs, ys = zip(*self._thing(each, layer.offset).outline, strict=True)
                self.targets[each.whole("id", 0)] = Target((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2)
        self.targets.pop(0, None)
        for layer, node in found:
            layer.things = [self._thing(each, layer.offset) for each in node.children("objects")]
        layers = [layer for layer, _ in found]
        return Drawing(root.place, self.grid, size, layers, _properties_of(root), self.omissions)

    def _layers(self, parent: Node, groups: tuple[str, ...], offset: Point) -> Iterator[tuple[Layer, Node]]:
        for node in parent.children("layers", required=True):
            name, kind = node.text("name"), node.text("type", None).strip().lower()
            moved = offset[0] + node.number("offsetx", 0), offset[1] + node.number("offsety", 0)
            names = (name, *named("/".join([*groups, name]), node.text("class"), *reversed(groups)))
            layer = Layer(names, node.place, self.grid, moved, properties=_properties_of(node))
            if kind == "tilelayer":
                layer.patches = _patches(node, self.infinite, self.budget)
                layer.value_of = partial(self.tilesets.value_of, spot=node.place)
            elif kind not in ("objectgroup", "imagelayer", "group"):
                raise MapError(f"there is no type of layer {quote(kind)}", RESAVE, node.place("type"))
            layer.is_picture = kind == "imagelayer" and bool(node.text("image"))
            yield layer, node
            if kind == "group":
                yield from self._layers(node, (*groups, name), moved)

    def _thing(self, own: Node, offset: Point) -> Thing:
        node, tilesets, inherited = self._with_template(own)
        names, kind = [node.text("name")], _class_of(node)
        extras: dict[str, object] = {}
        from_tile: tuple[Property, ...] = ()
        width, height = node.number("width", 0), node.number("height", 0)
        shape = rectangle(0, 0, width, height) if width or height else ((0.0, 0.0),)
        if gid := node.whole("gid", 0, low=0):
            tile, tileset = tilesets.value_of(gid, own.place), tilesets.holding(gid)
            names, from_tile = [*names, kind, tile.label, *tile.names], tile.properties
            shape = _tile_shape(width or self.grid[0], height or self.grid[1], tileset.alignment if tileset else "")
        elif "polygon" in node or "polyline" in node:
            corners = node.children("polygon" if "polygon" in node else "polyline")
            shape = tuple((each.number("x"), each.number("y")) for each in corners) or shape
        elif node.flag("ellipse"):
            turns = (math.tau * at / _ELLIPSE_CORNERS for at in range(_ELLIPSE_CORNERS))
            shape = tuple(((1 + math.cos(turn)) * width / 2, (1 + math.sin(turn)) * height / 2) for turn in turns)
        if "text" in node:
            extras["text"] = node.child("text").text("text")
        rotation = node.number("rotation", 0)
        outline = _turned(shape, rotation, (node.number("x", 0) + offset[0], node.number("y", 0) + offset[1]))
        if "polyline" in node:
            extras["path"] = [Target(x - outline[0][0], y - outline[0][1], relative=True) for x, y in outline[1:]]
            outline = outline[:1]
        elif rotation % 360:
            extras["rotation"] = rotation
        built_in = tuple(Property(name, value, own.place, built_in=True) for name, value in extras.items())
        properties = _overlaid(built_in, from_tile, inherited, _properties_of(own, self.targets))
        return Thing(named(*names, kind), outline, properties, own.place)

    def _with_template(self, own: Node) -> tuple[Node, Tilesets, tuple[Property, ...]]:
        """The object with what it leaves to its template, the tilesets for its tile, and the template's properties."""
        if not own.text("template"):
            return own, self.tilesets, ()
        path = _referenced(own, "template", self.files)
        if path is None:
            message = f"the template {quote(own.text('template'))} is missing"
            raise MapError(message, "copy it to that path, or detach the object from it", own.place("template"))
        if path not in self.templates:
            root = read_tiled_file(path, self.files)
            entries = [root.child("tileset")] if "tileset" in root else []
            self.templates[path] = root.child("object"), Tilesets(entries, self.files, self.omissions)
        template, tilesets = self.templates[path]
        merged = replace(own, members=template.members | own.members)
        return merged, self.tilesets if "gid" in own else tilesets, _properties_of(template)


def _tile_shape(width: float, height: float, alignment: str) -> tuple[Point, ...]:
    """A tile object's position is its bottom left corner, unless its tileset says otherwise."""
    alignment = "bottomleft" if alignment in ("", "unspecified") else alignment
    across = 0 if "left" in alignment else 1 if "right" in alignment else 0.5
    down = 0 if "top" in alignment else 1 if "bottom" in alignment else 0.5
    return rectangle(-across * width, -down * height, width, height)


def _turned(shape: tuple[Point, ...], degrees: float, origin: Point) -> tuple[Point, ...]:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return tuple((round(origin[0] + x * cos - y * sin, 4), round(origin[1] + x * sin + y * cos, 4)) for x, y in shape)


def _properties_of(node: Node, targets: Mapping[int, Target] | None = None) -> tuple[Property, ...]:
    """The members of a class become `name.member`. `targets` says where each object is, by its id."""
    if isinstance(node.members.get("properties"), dict):  # As Tiled wrote them before 1.2.
        return tuple(Property(name, value, node.place) for name, value in _flat("", node.members["properties"]))
    return tuple(_listed("", node, targets or {}))


def _overlaid(*layers: tuple[Property, ...]) -> tuple[Property, ...]:
    """Of properties with one name, the last."""
    return tuple({each.name: each for layer in layers for each in layer}.values())


def _listed(prefix: str, node: Node, targets: Mapping[int, Target]) -> Iterator[Property]:
    for each in node.children("properties"):
        name, value = prefix + each.text("name", None), each.members.get("value")
        if isinstance(value, dict):
            yield from (Property(key, member, each.place) for key, member in _flat(f"{name}.", value))
        elif each.text("type") == "class":
            yield from _listed(f"{name}.", each, targets)
        elif (typed := _typed(each, targets)) is not None:
            yield Property(name, typed, each.place)


def _flat(prefix: str, members: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in members.items():
        yield from _flat(f"{prefix}{name}.", value) if isinstance(value, dict) else [(prefix + name, value)]


def _typed(node: Node, targets: Mapping[int, Target]) -> Any:
    """None for a colour or a reference that is not set."""
    match node.text("type").strip().lower():
        case "int":
            return node.whole("value", 0)
        case "float":
            return node.number("value", 0)
        case "bool":
            return node.flag("value")
        case "object":
            return targets.get(node.whole("value", 0))
        case "color":  # Tiled puts alpha first.
            return re.sub(r"^#(?i:ff|(..))(......)$", r"#\2\1", node.text("value")) or None
        case "list":
            return [_typed(item, targets) for item in node.children("value")] if node.members.get("value") else []
    return node.members.get("value", "")


def _patches(layer: Node, infinite: bool, budget: Budget) -> list[Patch]:
    """The numbers of a tile layer, in any of Tiled's encodings: all of it, or each chunk of an infinite one."""
    encoding, compression = (layer.text(key).strip().lower() for key in ("encoding", "compression"))
    if encoding not in ("", "csv", "base64") or compression not in ("", "zlib", "gzip", "zstd"):
        message = f"the layer is stored as {quote(f'{encoding} {compression}'.strip())}"
        raise MapError(message, "choose CSV or Base64 as the map's Tile Layer Format", layer.place("encoding"))
    data = layer.members.get("data")
    blank = isinstance(data, str) and not data.strip()
    found = []
    for part in layer.children("chunks") if "chunks" in layer or (blank and infinite) else [layer]:
        width, height = part.whole("width", low=0), part.whole("height", low=0)
        budget.spend(width * height, part.place)
        numbers = _numbers(part, encoding, compression, width * height)
        if len(numbers) != width * height:
            amount = "more" if len(numbers) > width * height else f"only {len(numbers)}"
            message = f"this should hold {width}x{height} = {width * height} tiles, and holds {amount}"
            raise MapError(message, RESAVE, part.place("data"))
        if numbers:
            spot = partial(_place, part, encoding == "csv", width)
            found.append(Patch(part.whole("x", 0), part.whole("y", 0), width, numbers, spot))
    return found


def _numbers(part: Node, encoding: str, compression: str, count: int) -> Sequence[int]:
    data = part.members.get("data")
    if not isinstance(data, str):
        return whole_numbers(part.items("data"), part, "data")
    if encoding != "base64":
        return whole_numbers(data.replace(",", " ").split(maxsplit=count + 1)[: count + 1], part, "data")
    try:
        raw = _inflated(base64.b64decode("".join(data.split()), validate=True), compression, count * 4 + 4)
        numbers = array("I", raw)
    except (ValueError, zlib.error):
        raise MapError(f"the layer's {compression or encoding} data is damaged", RESAVE, part.place("data")) from None
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers


def _inflated(data: bytes, compression: str, most: int) -> bytes:
    """Never more than `most` bytes, however much the data would swell to."""
    if compression == "zstd":
        import zstandard

        try:
            return zstandard.ZstdDecompressor(max_window_size=_ZSTD_WINDOW).stream_reader(data).read(most)
        except zstandard.ZstdError as problem:
            raise ValueError(problem) from None
    if not compression:
        return data[:most]
    stream = zlib.decompressobj(_ZLIB_OR_GZIP)
    raw = stream.decompress(data, most)
    if len(raw) < most and not stream.eof:
        raise ValueError("cut short")
    return raw


def _place(part: Node, is_csv: bool, width: int, index: int) -> Place:
    data = part.members["data"]
    if not (is_csv and isinstance(data, str) and "data_line" in part):
        return part.place("data", index)
    lines = [(number, line) for number, line in enumerate(data.split("\n")) if line.strip()]
    row, column = divmod(index, width)
    if row >= len(lines) or lines[row][1].rstrip(", ").count(",") != width - 1:
        return part.place()
    before = lines[row][1].split(",")[:column]
    return Place(part.file, part.whole("data_line") + lines[row][0], sum(map(len, before)) + column + 1)
