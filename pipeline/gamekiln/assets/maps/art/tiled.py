"""What Tiled shows of a map."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from gamekiln.assets.maps.art.shown import (
    WHITE,
    Image,
    Pictures,
    Placed,
    Shown,
    ShownLayer,
    Tint,
    cells_of,
    color_of,
    is_visible,
    lies_within,
    opacity_of,
)
from gamekiln.assets.maps.drawing import Drawing, Layer, Point, Spot, Thing
from gamekiln.assets.maps.nodes import Node
from gamekiln.assets.maps.tiled import GID, Tileset, Tilesets, tile_shape
from gamekiln.graph.map_art import FLIP_X, FLIP_Y, TRANSPOSE, Frame
from gamekiln.graph.paths import Path
from gamekiln.graph.suggest import quote

_FLIPS = {0x80000000: FLIP_X, 0x40000000: FLIP_Y, 0x20000000: TRANSPOSE}
_ORDERS = ("right-down", "right-up", "left-down", "left-up")
_FOR_EVER = 3_600_000
"""Tiled stops on a frame that has no duration."""


class _Inherited(NamedTuple):
    """What a group hands down to its layers."""

    visible: bool = True
    tint: Tint = WHITE
    parallax: Point = (1, 1)

    def within(self, node: Node) -> "_Inherited":
        own = bytes.fromhex((color_of(node, "tintcolor") or "#ffffffff")[1:])
        red, green, blue, alpha = (each * channel / 255 for each, channel in zip(self.tint, own, strict=True))
        parallax = self.parallax[0] * node.number("parallaxx", 1), self.parallax[1] * node.number("parallaxy", 1)
        tint = red, green, blue, alpha * opacity_of(node, "opacity")
        return _Inherited(self.visible and is_visible(node), tint, parallax)


def shown_by_tiled(root: Node, drawing: Drawing, pictures: Pictures, is_hidden: Callable[[Layer], bool]) -> Shown:
    tiles = _Tiles(drawing.grid, pictures)
    order = root.text("renderorder", _ORDERS[0]).strip().lower()
    if order not in _ORDERS:
        raise root.wrong("renderorder", " or ".join(_ORDERS))
    origin = root.number("parallaxoriginx", 0), root.number("parallaxoriginy", 0)
    groups: dict[Path, _Inherited] = {root.path: _Inherited()}
    found = []
    for layer in drawing.layers:
        node = layer.node
        assert node
        own = groups[node.path] = groups[node.path[:-2]].within(node)
        if not own.visible or is_hidden(layer):
            continue
        if (mode := node.text("mode", "normal")) != "normal":
            hint = "it is drawn as a normal layer; set its Blend Mode to Normal"
            pictures.left_out.add(f"the blend mode {quote(mode)} of a layer", hint, layer.spot)
        shown = ShownLayer(layer, own.tint, parallax=own.parallax, parallax_origin=origin, order=order)
        if layer.patches:
            shown.stacks = [cells_of(layer.patches)]
            shown.image_of = cache(partial(tiles.in_cell, layer.tilesets, layer.spot))
        elif layer.is_picture and (picture := pictures.named_by(node, "image")):
            box = (0, 0, *picture[1])
            # Early versions of Tiled kept a picture's offset in `x` and `y`.
            corner = (0, 0) if "offsetx" in node else (node.number("x", 0), node.number("y", 0))
            shown.picture = Placed(Image((Frame(picture[0], box, color_of(node, "transparentcolor")),), box), corner)
            shown.repeat = node.flag("repeatx"), node.flag("repeaty")
        placed = [(thing.spot, each) for thing in layer.things if (each := tiles.as_object(thing, layer.offset))]
        if node.text("draworder").strip().lower() != "index":
            placed.sort(key=lambda each: each[1].position[1])
        shown.objects = dict(placed)
        found.append(shown)
    return Shown(found, color_of(root, "backgroundcolor") or None)


class _Tiles:
    def __init__(self, grid: Point, pictures: Pictures) -> None:
        self._grid, self._pictures = grid, pictures
        self._refused: set[str] = set()

    def in_cell(self, tilesets: Tilesets, spot: Spot, gid: int) -> Image | None:
        """A tile stands on the bottom left corner of its cell."""
        if not (found := self._found(tilesets, gid, spot)):
            return None
        sheet, size, frames = found
        fills_cell = sheet.text("tilerendersize") == "grid"
        return _fitted(frames, size, gid, sheet, (0, self._grid[1]), self._grid if fills_cell else size)

    def as_object(self, thing: Thing, offset: Point) -> Placed | None:
        node = thing.node
        assert node
        if not is_visible(node) or not (found := self._found(thing.tilesets, node.whole("gid", 0), thing.spot)):
            return None
        sheet, size, frames = found
        width, height = node.number("width", 0) or size[0], node.number("height", 0) or size[1]
        foot = tile_shape(width, height, sheet.text("objectalignment"))[3]
        image = _fitted(frames, size, node.whole("gid"), sheet, foot, (width, height))
        position = node.number("x", 0) + offset[0], node.number("y", 0) + offset[1]
        return Placed(image._replace(alpha=opacity_of(node, "opacity")), position, node.number("rotation", 0))

    def _found(self, tilesets: Tilesets, gid: int, spot: Spot) -> tuple[Node, Point, tuple[Frame, ...]] | None:
        """Its tileset, its own size, and what it shows."""
        if not gid & GID:
            return None
        if (tileset := tilesets.holding(gid)) is None:
            self._pictures.left_out.add("the picture of a tile that is in no tileset", "erase it in Tiled", spot)
            return None
        if tileset.node is None:
            if tileset.name not in self._refused:
                self._refused.add(tileset.name)
                message = f"the tileset {quote(tileset.name)} is missing, so its tiles cannot be drawn"
                self._pictures.error(message, 'copy it to that path, or remove "look": "map"', tileset.spot or spot)
            return None
        number = (gid & GID) - tileset.first
        if (still := self._frame(tileset, number, spot)) is None:
            return None
        frames = []
        for step in tileset.tiles[number].children("animation") if number in tileset.tiles else ():
            if frame := self._frame(tileset, step.whole("tileid", low=0), step.place):
                frames.append(frame._replace(milliseconds=step.whole("duration", low=0) or _FOR_EVER))
        return tileset.node, still.box[2:], tuple(frames) or (still,)

    def _frame(self, tileset: Tileset, number: int, spot: Spot) -> Frame | None:
        sheet = tileset.node
        assert sheet
        tile = tileset.tiles.get(number)
        owner = tile if tile and tile.text("image") else sheet
        if owner.text("image"):
            if (picture := self._pictures.named_by(owner, "image")) is None:
                return None
            path, size = picture
            box = in_sheet(sheet, number, size[0]) if owner is sheet else _in_own_picture(owner, size)
            if lies_within(box, size):
                return Frame(path, box, color_of(owner, "transparentcolor"))
        hint = "its tileset has no such tile any more: erase it in Tiled, or put the tileset's picture back as it was"
        self._pictures.left_out.add(f"the picture of the tile {quote(f'{tileset.name}:{number}')}", hint, spot)
        return None


def in_sheet(sheet: Node, number: int, picture_width: int) -> tuple[int, int, int, int]:
    """Tiled counts the columns in the picture as it is now, whatever the tileset's file says."""
    width, height = sheet.whole("tilewidth", low=1), sheet.whole("tileheight", low=1)
    margin, spacing = sheet.whole("margin", 0, low=0), sheet.whole("spacing", 0, low=0)
    row, column = divmod(number, max((picture_width - margin + spacing) // (width + spacing), 1))
    return margin + column * (width + spacing), margin + row * (height + spacing), width, height


def _in_own_picture(tile: Node, size: tuple[int, int]) -> tuple[int, int, int, int]:
    return tile.whole("x", 0), tile.whole("y", 0), tile.whole("width", size[0]), tile.whole("height", size[1])


def _fitted(frames: tuple[Frame, ...], own: Point, gid: int, tileset: Node, foot: Point, size: Point) -> Image:
    """A tile in a box of `size`, whose bottom left corner is at `foot` even when it is transposed."""
    flips = sum(flip for bit, flip in _FLIPS.items() if gid & bit)
    across, down = size[0] / own[0], size[1] / own[1]
    if tileset.text("fillmode") == "preserve-aspect-fit":
        across = down = min(across, down)
    offset = tileset.child("tileoffset") if "tileoffset" in tileset else None
    x, y = (offset.number("x", 0) * across, offset.number("y", 0) * down) if offset else (0, 0)
    width, height = own[0] * across, own[1] * down
    if flips & TRANSPOSE:
        width, height, size = height, width, size[::-1]
    return Image(
        frames, (foot[0] + x + (size[0] - width) / 2, foot[1] + y - (size[1] + height) / 2, width, height), flips
    )
