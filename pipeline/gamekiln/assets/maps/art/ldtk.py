"""What LDtk shows of a level. Its files hold the tiles that its rules gave, so no rule is run here."""

from collections.abc import Callable
from itertools import product

import numpy as np

from gamekiln.assets.maps.art.shown import (
    Image,
    Pictures,
    Placed,
    Shown,
    ShownLayer,
    cells_of,
    color_of,
    is_visible,
    lies_within,
    opacity_of,
)
from gamekiln.assets.maps.drawing import Drawing, Layer, Point, Spot, Thing
from gamekiln.assets.maps.nodes import RESAVE, MapError, Node
from gamekiln.graph.map_art import FLIP_X, FLIP_Y, Frame

_DEEPEST = 256
_WIDEST = 16
_SMALLEST_SCALE = 0.01


def shown_by_ldtk(
    project: Node, level: Node, drawing: Drawing, pictures: Pictures, is_hidden: Callable[[Layer], bool]
) -> Shown:
    reader = _Reader(project.child("defs"), pictures)
    backdrop = Layer(("background",), level.place, drawing.grid)
    found = [] if is_hidden(backdrop) else _background(level, backdrop, pictures)
    middle = level.number("pxWid") / 2, level.number("pxHei") / 2
    for layer in drawing.layers:
        if layer.node and is_visible(layer.node) and not is_hidden(layer):
            found.append(reader.layer(layer, layer.node, middle))
    return Shown(found, color_of(level, "__bgColor") or None)


def _background(level: Node, layer: Layer, pictures: Pictures) -> list[ShownLayer]:
    if not level.text("bgRelPath") or not (picture := pictures.named_by(level, "bgRelPath")):
        return []
    path, (width, height) = picture
    box, scale, corner = (0, 0, width, height), (1.0, 1.0), (0.0, 0.0)
    repeats = level.text("bgPos") == "Repeat"
    if "__bgPos" in level and not repeats:
        place = level.child("__bgPos")
        crop = Node(dict(zip("xywh", place.items("cropRect"), strict=False)), place.file, place.locate, place.path)
        left, top = (min(max(round(crop.number(key)), 0), side - 1) for key, side in (("x", width), ("y", height)))
        across, down = (max(round(crop.number(key)), 1) for key in "wh")
        box = left, top, min(across, width - left), min(down, height - top)
        scale, corner = place.pair("scale"), place.pair("topLeftPx")
    image = Image((Frame(path, box),), (0, 0, box[2] * scale[0], box[3] * scale[1]))
    return [ShownLayer(layer, picture=Placed(image, corner), repeat=(repeats, repeats))]


class _Reader:
    def __init__(self, definitions: Node, pictures: Pictures) -> None:
        self._pictures = pictures
        self._layers, self._tilesets, self._entities = (
            {each.whole("uid"): each for each in definitions.children(kind)}
            for kind in ("layers", "tilesets", "entities")
        )

    def layer(self, layer: Layer, instance: Node, middle: Point) -> ShownLayer:
        shown = ShownLayer(layer, (1, 1, 1, opacity_of(instance, "__opacity")))
        definition = self._layers.get(instance.whole("layerDefUid", -1))
        if definition:
            depth = definition.number("parallaxFactorX", 0), definition.number("parallaxFactorY", 0)
            shown.parallax = 1 - depth[0], 1 - depth[1]
            if definition.flag("parallaxScaling"):
                shown.scale = max(1 - depth[0], _SMALLEST_SCALE)
            else:
                shown.parallax_origin = middle
        if tiles := instance.children("autoLayerTiles") + instance.children("gridTiles"):
            self._stack(shown, tiles, instance.whole("__tilesetDefUid", -1), _trimming_rules(definition))
        elif definition and "intGridCsv" in instance and "__tilesetDefUid" not in instance:
            colors = {each.whole("value", 0): color_of(each, "color") for each in definition.children("intGridValues")}
            shown.stacks = [cells_of(layer.patches)]
            shown.image_of = {at: Image((), (0, 0, *layer.grid), color=each) for at, each in colors.items() if each}.get
        shown.markers = {thing.spot: each for thing in layer.things if (each := self._marker(thing))}
        return shown

    def _stack(self, shown: ShownLayer, tiles: list[Node], tileset: int, trimming: set[int]) -> None:
        """Each tile goes into the lowest stack that is above all the earlier tiles that it overlaps."""
        grid = int(shown.source.grid[0])
        if (sheet := self._tilesets.get(tileset)) is None or not sheet.text("relPath"):
            hint = 'give the layer a tileset with a picture of your own, or add it to "hide"'
            self._pictures.left_out.add("the art of a layer whose tileset is no file", hint, shown.source.spot)
            return
        side = sheet.whole("tileGridSize", grid, low=1)
        if side > _WIDEST * grid:
            message = f"the tileset's tiles are more than {_WIDEST} of this layer's cells wide"
            raise MapError(message, "give the layer a coarser grid", shown.source.spot(), "E_LIMIT")
        numbers: dict[Image, int] = {}
        heights: dict[tuple[int, ...], int] = {}
        stacks: list[list[tuple[int, int, int]]] = []
        for tile in tiles:
            (x, y), (left, top) = map(round, tile.pair("px")), map(round, tile.pair("src"))
            if not (frame := self._frame(sheet, (left, top, side, side), tile.place)):
                continue
            column, row = (x + side // 2) // grid, (y + side // 2) // grid
            box, flips = (x - column * grid, y - row * grid, side, side), tile.whole("f", 0) & (FLIP_X | FLIP_Y)
            is_trim = any(rule in trimming for rule in tile.items("d", [])[:1] if isinstance(rule, int))
            image = Image((frame,), box, flips, opacity_of(tile, "a"), is_trim=is_trim)
            covered = list(product(*(range(at // grid, (at + side - 1) // grid + 1) for at in (x, y))))
            height = max(heights.get(cell, 0) for cell in covered)
            heights |= dict.fromkeys(covered, height + 1)
            if height == _DEEPEST:
                message = f"more than {_DEEPEST} tiles of this layer lie one over another"
                raise MapError(message, "let fewer of them overlap", tile.place(), "E_LIMIT")
            if height == len(stacks):
                stacks.append([])
            stacks[height].append((column, row, numbers.setdefault(image, len(numbers))))
        shown.stacks = [np.array(stack, np.int64).T for stack in stacks]
        shown.image_of, shown.order = list(numbers).__getitem__, ""

    def _marker(self, thing: Thing) -> Placed | None:
        entity = thing.node
        assert entity
        tile = entity.child("__tile") if "__tile" in entity else None
        sheet = self._tilesets.get(tile.whole("tilesetUid", -1)) if tile else None
        if tile is None or sheet is None or not sheet.text("relPath"):
            return None
        box = tile.whole("x"), tile.whole("y"), tile.whole("w"), tile.whole("h")
        if not (frame := self._frame(sheet, box, thing.spot)):
            return None
        definition = self._entities.get(entity.whole("defUid", -1))
        room = entity.number("width"), entity.number("height")
        across, down = room[0] / box[2], room[1] / box[3]
        mode = definition.text("tileRenderMode", "FitInside") if definition else "FitInside"
        if mode.startswith("FullSize"):
            across = down = 1
        elif mode == "FitInside":
            across = down = min(across, down)
        (pivot_x, pivot_y), width, height = entity.pair("__pivot"), box[2] * across, box[3] * down
        corner = (room[0] - width) * pivot_x, (room[1] - height) * pivot_y
        return Placed(Image((frame,), (*corner, width, height)), thing.outline[0])

    def _frame(self, sheet: Node, box: tuple[int, int, int, int], spot: Spot) -> Frame | None:
        if (picture := self._pictures.named_by(sheet, "relPath")) is None:
            return None
        if lies_within(box, picture[1]):
            return Frame(picture[0], box)
        self._pictures.left_out.add(f"a tile that lies outside {picture[0]}", RESAVE, spot)
        return None


def _trimming_rules(definition: Node | None) -> set[int]:
    """The rules that do not ask for a value in the cell that they put a tile in."""
    found = set()
    for group in definition.children("autoRuleGroups") if definition else ():
        for rule in group.children("rules"):
            pattern = rule.items("pattern", [])
            if not (pattern and isinstance(wanted := pattern[len(pattern) // 2], int) and wanted > 0):
                found.add(rule.whole("uid", -1))
    return found
