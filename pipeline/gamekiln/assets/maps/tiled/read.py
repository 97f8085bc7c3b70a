"""A Tiled map's layers and objects."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from gamekiln.assets.maps.drawing import Drawing, Layer, Omission, Point, Property, Target, Thing, named, rectangle
from gamekiln.assets.maps.grids import Budget, check_objects
from gamekiln.assets.maps.nodes import RESAVE, MapError, Node
from gamekiln.assets.maps.tiled.cells import patches
from gamekiln.assets.maps.tiled.properties import overlaid, properties_of
from gamekiln.assets.maps.tiled.tilesets import Tilesets, class_of, referenced
from gamekiln.assets.maps.tiled.tmx import read_tiled_file
from gamekiln.graph.suggest import quote
from gamekiln.system.files import Files

_ELLIPSE_CORNERS = 24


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
        return Drawing(root.place, self.grid, size, layers, properties_of(root), self.omissions)

    def _layers(self, parent: Node, groups: tuple[str, ...], offset: Point) -> Iterator[tuple[Layer, Node]]:
        for node in parent.children("layers", required=True):
            name, kind = node.text("name"), node.text("type", None).strip().lower()
            moved = offset[0] + node.number("offsetx", 0), offset[1] + node.number("offsety", 0)
            names = (name, *named("/".join([*groups, name]), node.text("class"), *reversed(groups)))
            layer = Layer(names, node.place, self.grid, moved, properties=properties_of(node))
            if kind == "tilelayer":
                layer.patches = patches(node, self.infinite, self.budget)
                layer.value_of = partial(self.tilesets.value_of, spot=node.place)
            elif kind not in ("objectgroup", "imagelayer", "group"):
                raise MapError(f"there is no type of layer {quote(kind)}", RESAVE, node.place("type"))
            layer.is_picture = kind == "imagelayer" and bool(node.text("image"))
            yield layer, node
            if kind == "group":
                yield from self._layers(node, (*groups, name), moved)

    def _thing(self, own: Node, offset: Point) -> Thing:
        node, tilesets, inherited = self._with_template(own)
        names, kind = [node.text("name")], class_of(node)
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
        properties = overlaid(built_in, from_tile, inherited, properties_of(own, self.targets))
        return Thing(named(*names, kind), outline, properties, own.place)

    def _with_template(self, own: Node) -> tuple[Node, Tilesets, tuple[Property, ...]]:
        """The object with what it leaves to its template, the tilesets for its tile, and the template's properties."""
        if not own.text("template"):
            return own, self.tilesets, ()
        path = referenced(own, "template", self.files)
        if path is None:
            message = f"the template {quote(own.text('template'))} is missing"
            raise MapError(message, "copy it to that path, or detach the object from it", own.place("template"))
        if path not in self.templates:
            root = read_tiled_file(path, self.files)
            entries = [root.child("tileset")] if "tileset" in root else []
            self.templates[path] = root.child("object"), Tilesets(entries, self.files, self.omissions)
        template, tilesets = self.templates[path]
        merged = replace(own, members=template.members | own.members)
        return merged, self.tilesets if "gid" in own else tilesets, properties_of(template)


def _tile_shape(width: float, height: float, alignment: str) -> tuple[Point, ...]:
    """A tile object's position is its bottom left corner, unless its tileset says otherwise."""
    alignment = "bottomleft" if alignment in ("", "unspecified") else alignment
    across = 0 if "left" in alignment else 1 if "right" in alignment else 0.5
    down = 0 if "top" in alignment else 1 if "bottom" in alignment else 0.5
    return rectangle(-across * width, -down * height, width, height)


def _turned(shape: tuple[Point, ...], degrees: float, origin: Point) -> tuple[Point, ...]:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return tuple((round(origin[0] + x * cos - y * sin, 4), round(origin[1] + x * sin + y * cos, 4)) for x, y in shape)
