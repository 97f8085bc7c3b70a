"""What a tile's number stands for: its tileset, class and properties. Pictures are never needed."""

import posixpath
from bisect import bisect_right
from dataclasses import dataclass, field

from gamekiln.assets.maps.drawing import Omission, Property, Spot, Value, named
from gamekiln.assets.maps.nodes import Node
from gamekiln.assets.maps.tiled.properties import overlaid, properties_of
from gamekiln.assets.maps.tiled.tmx import read_tiled_file
from gamekiln.graph.suggest import quote
from gamekiln.system.files import Files, beside

_GID = 0x0FFFFFFF
_FLIPS = {"flip_x": 0x80000000, "flip_y": 0x40000000, "flip_diagonal": 0x20000000}


@dataclass
class Tileset:
    first: int
    name: str
    alignment: str = ""
    tiles: dict[int, Node] = field(default_factory=dict)


class Tilesets:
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
        kind, own = (class_of(tile), properties_of(tile)) if tile else ("", ())
        local = f"{tileset.name}:{number - tileset.first}"
        return Value(named(local, str(number), kind, f"{tileset.name}:*"), kind or local, overlaid(flips, own))


def class_of(node: Node) -> str:
    """Tiled 1.9 alone calls it `class`."""
    return node.text("class") or node.text("type")


def referenced(node: Node, key: str, files: Files) -> str | None:
    """The path of the file that a member names, if there is one."""
    name = node.text(key)
    path = files.find(beside(node.file, name), node.file)
    return path if name.isprintable() and files.kind(path) == "file" else None


def _tileset(entry: Node, files: Files, omissions: list[Omission]) -> Tileset:
    first, node = entry.whole("firstgid", low=1), entry
    if source := entry.text("source"):
        path = referenced(entry, "source", files)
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
