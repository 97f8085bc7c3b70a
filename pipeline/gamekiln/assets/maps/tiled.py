"""A Tiled map's tilesets, layers, objects and properties. tmx.py puts XML into the shape of JSON for this."""

import base64
import math
import posixpath
import sys
import zlib
from array import array
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial

from gamekiln.assets.maps.canvas import in_cells
from gamekiln.assets.maps.drawing import (
    Drawing,
    Flips,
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
from gamekiln.assets.maps.shapes import NO_SHAPE, kind_of_shape, under_line
from gamekiln.assets.maps.tiled_properties import Types, class_of, overlaid, types_for
from gamekiln.assets.maps.tmx import read_tiled_file
from gamekiln.graph.report import Place
from gamekiln.graph.suggest import fold, quote
from gamekiln.system.files import Files, beside

GID = 0x0FFFFFFF
_ELLIPSE_CORNERS = 24
_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS
_ZSTD_WINDOW = 2**27


@dataclass
class Tileset:
    first: int
    name: str
    alignment: str = ""
    tiles: dict[int, Node] = field(default_factory=dict)
    node: Node | None = None
    """None if its file is missing."""
    spot: Spot | None = None


class Tilesets:
    """What a tile's number stands for: its tileset, class, properties and shape. Pictures are never needed."""

    def __init__(self, entries: list[Node], files: Files, omissions: list[Omission], types: Types, grid: Point) -> None:
        self.sets = sorted((_tileset(entry, files, omissions) for entry in entries), key=lambda each: each.first)
        self._types, self._grid = types, grid

    def holding(self, gid: int) -> Tileset | None:
        at = bisect_right(self.sets, gid & GID, key=lambda each: each.first)
        return self.sets[at - 1] if at else None

    def tile(self, gid: int) -> Node | None:
        tileset = self.holding(gid)
        return tileset.tiles.get((gid & GID) - tileset.first) if tileset else None

    def value_of(self, gid: int, spot: Spot) -> Value:
        """A flipped tile is the same tile, with the flip as a property."""
        number, tileset, tile, flips = gid & GID, self.holding(gid), self.tile(gid), Flips.of_tiled(gid)
        flipped = tuple(Property(f"flip_{way}", True, spot, built_in=True) for way, on in flips._asdict().items() if on)
        if number == 0:  # An empty cell that was flipped along with its neighbours.
            return Value((), "")
        if tileset is None:
            return Value((str(number),), str(number), flipped, flips=flips)
        kind, own = (class_of(tile), self._types.with_class(tile, class_of(tile))) if tile else ("", ())
        local = f"{tileset.name}:{number - tileset.first}"
        names = named(local, str(number), kind, f"{tileset.name}:*")
        traits = cache(lambda: (Property("shape", self._shape(tile, tileset, flips), spot, built_in=True),))
        return Value(names, kind or local, overlaid(flipped, own), traits, flips)

    def _shape(self, tile: Node | None, tileset: Tileset, flips: Flips) -> str:
        """A tile that is larger than the map's stands on its cell, and only that part counts."""
        if tile is None or tileset.node is None:
            return NO_SHAPE
        groups = [tile.child("objectgroup")] if "objectgroup" in tile else tile.children("layers")
        objects = [each for group in groups for each in group.children("objects")]
        height = tile.number("height", tile.number("imageheight", tileset.node.number("tileheight", self._grid[1])))
        outlines = []
        for each in objects:
            origin = each.number("x", 0), each.number("y", 0) + self._grid[1] - height
            outline = in_cells(_turned(_outline(each), each.number("rotation", 0), origin), self._grid)
            outlines += [under_line(outline) if "polyline" in each else outline] if outline[1:] else []
        kind = kind_of_shape(outlines, flips)
        marks = [(class_of(each), *(one.name for one in self._types.of(each) if one.value is True)) for each in objects]
        return "oneway" if kind == "solid" and all("oneway" in map(fold, each) for each in marks) else kind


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
            return Tileset(first, posixpath.splitext(posixpath.basename(source))[0], spot=entry.place)
        node = read_tiled_file(path, files)
    old_style = isinstance(node.members.get("tiles"), dict)  # As Tiled wrote them before 1.2.
    if old_style:
        tiles = {int(key): node.child("tiles").child(key) for key in node.members["tiles"] if key.isdecimal()}
    else:
        tiles = {tile.whole("id"): tile for tile in node.children("tiles")}
    return Tileset(first, node.text("name"), node.text("objectalignment"), tiles, node)


def read_tiled(root: Node, files: Files, project: str | None = None) -> Drawing:
    """`project` is its file, or "" for none. By default it is looked for."""
    if (kind := root.text("type")).strip().lower() not in ("", "map"):
        raise MapError(f"this file holds {quote(kind)}, not a map", "name the map's own file", root.place())
    root.check_version("version", "Tiled")
    if (orientation := root.text("orientation", "orthogonal")).strip().lower() != "orthogonal":
        hint = "levels are square grids: choose Orthogonal in Tiled's Map Properties"
        raise MapError(f"the map is {quote(orientation)}", hint, root.place("orientation"))
    return _Reader(root, files, project).drawing()


class _Reader:
    def __init__(self, root: Node, files: Files, project: str | None) -> None:
        self.root, self.files = root, files
        self.grid = root.whole("tilewidth", low=1), root.whole("tileheight", low=1)
        self.infinite = root.flag("infinite")
        self.omissions: list[Omission] = []
        self.types = types_for(root.file, project, files, self.omissions)
        self.tilesets = Tilesets(root.children("tilesets"), files, self.omissions, self.types, self.grid)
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
                number = each.whole("id", 0)
                self.targets[number] = Target((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2, id=str(number))
        self.targets.pop(0, None)
        for layer, node in found:
            layer.things = [self._thing(each, layer.offset) for each in node.children("objects")]
        layers = [layer for layer, _ in found]
        return Drawing(
            root.place, self.grid, size, layers, self.types.with_class(root, root.text("class")), self.omissions
        )

    def _layers(self, parent: Node, groups: tuple[str, ...], offset: Point) -> Iterator[tuple[Layer, Node]]:
        for node in parent.children("layers", required=True):
            name, kind = node.text("name"), node.text("type", None).strip().lower()
            moved = offset[0] + node.number("offsetx", 0), offset[1] + node.number("offsety", 0)
            names = (name, *named("/".join([*groups, name]), node.text("class"), *reversed(groups)))
            layer = Layer(
                names, node.place, self.grid, moved, properties=self.types.with_class(node, node.text("class"))
            )
            layer.node, layer.tilesets = node, self.tilesets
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
        names, kind, shape = [node.text("name")], class_of(node), _outline(node)
        extras: dict[str, object] = {}
        tile: Value | None = None
        from_tile: tuple[Property, ...] = ()
        if gid := node.whole("gid", 0, low=0):
            tile, tileset = tilesets.value_of(gid, own.place), tilesets.holding(gid)
            names, from_tile = [*names, kind, tile.label, *tile.names], tile.properties
            width, height = node.number("width", 0) or self.grid[0], node.number("height", 0) or self.grid[1]
            shape = tile_shape(width, height, tileset.alignment if tileset else "")
        if kind and (of_tile := tilesets.tile(gid)):  # Its own class takes the place of its tile's.
            from_tile = overlaid(tuple(each for each in from_tile if each.built_in), self.types.of(of_tile))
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
        defaults = self.types.defaults(kind)
        properties = overlaid(built_in, defaults, from_tile, inherited, self.types.of(own, self.targets))
        return Thing(
            named(*names, kind),
            outline,
            properties,
            own.place,
            str(own.whole("id", 0) or ""),
            names[0],
            tile,
            node=node,
            tilesets=tilesets,
        )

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
            self.templates[path] = (
                root.child("object"),
                Tilesets(entries, self.files, self.omissions, self.types, self.grid),
            )
        template, tilesets = self.templates[path]
        merged = replace(own, members=template.members | own.members)
        return merged, self.tilesets if "gid" in own else tilesets, self.types.of(template)


def _outline(node: Node) -> tuple[Point, ...]:
    """From the object's own position, before it is turned."""
    width, height = node.number("width", 0), node.number("height", 0)
    shape = rectangle(0, 0, width, height) if width or height else ((0.0, 0.0),)
    if "polygon" in node or "polyline" in node:
        corners = node.children("polygon" if "polygon" in node else "polyline")
        return tuple((each.number("x"), each.number("y")) for each in corners) or shape
    if node.flag("ellipse"):
        turns = (math.tau * at / _ELLIPSE_CORNERS for at in range(_ELLIPSE_CORNERS))
        return tuple(((1 + math.cos(turn)) * width / 2, (1 + math.sin(turn)) * height / 2) for turn in turns)
    return shape


def tile_shape(width: float, height: float, alignment: str) -> tuple[Point, ...]:
    """A tile object's position is its bottom left corner, unless its tileset says otherwise."""
    alignment = "bottomleft" if alignment in ("", "unspecified") else alignment
    across = 0 if "left" in alignment else 1 if "right" in alignment else 0.5
    down = 0 if "top" in alignment else 1 if "bottom" in alignment else 0.5
    return rectangle(-across * width, -down * height, width, height)


def _turned(shape: tuple[Point, ...], degrees: float, origin: Point) -> tuple[Point, ...]:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return tuple((round(origin[0] + x * cos - y * sin, 4), round(origin[1] + x * sin + y * cos, 4)) for x, y in shape)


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
