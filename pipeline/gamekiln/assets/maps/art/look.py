"""A level in its editor's own art: which layers cover the player, and which tiles are worn by entities."""

from collections.abc import Sequence

import numpy as np

from gamekiln.assets.art.catalog import NAME_WORD
from gamekiln.assets.maps.art.baking import Baker
from gamekiln.assets.maps.art.ldtk import shown_by_ldtk
from gamekiln.assets.maps.art.shown import Image, Pictures, Placed, ShownLayer
from gamekiln.assets.maps.art.tiled import shown_by_tiled
from gamekiln.assets.maps.art.wearing import worn
from gamekiln.assets.maps.canvas import Area, Canvas, Cell, Origin
from gamekiln.assets.maps.drawing import Drawing, Layer, LeftOut, Point
from gamekiln.assets.maps.worlds import OpenedMap
from gamekiln.graph.map_art import MapArt
from gamekiln.graph.paths import Path
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.source import MappingSource
from gamekiln.graph.suggest import did_you_mean, fold, quote

_IN_FRONT = {"above", "fg", "foreground", "front", "over", "overhead", "overlay"}
_TILE_SIZES = range(8, 129)


class MapLook:
    def __init__(
        self, opened: OpenedMap, drawing: Drawing, own: MappingSource, left_out: LeftOut, path: Path, context: Context
    ) -> None:
        self._drawing, self._path, self._context = drawing, path, context
        shared = context.mapping or MappingSource()
        self._fronts = [each for each in (own.front, shared.front) if each]
        hidden = {fold(name) for name in (*own.hide, *shared.hide)}

        def is_hidden(layer: Layer) -> bool:
            return not hidden.isdisjoint(map(fold, layer.names))

        pictures = Pictures(path, left_out, context)
        if opened.level:
            self._shown = shown_by_ldtk(opened.root, opened.level, drawing, pictures, is_hidden)
        else:
            self._shown = shown_by_tiled(opened.root, drawing, pictures, is_hidden)
        self._check_names(own, ["background"] if opened.level else [])
        # What has only a look needs no entry, drawn or not. An IntGrid's values are there to mean something.
        left_out.drawn |= {drawing.spot, *(each.spot for each in drawing.layers if each.is_picture)}
        for layer in self._shown.layers:
            is_tiles = _type_of(layer.source) in ("tilelayer", "tiles")
            left_out.drawn |= {*layer.objects, *([layer.source.spot] if is_tiles else [])}
            if context.report.failed(path):  # A missing picture is one error, and no loss of the objects that show it.
                left_out.drawn |= {each.spot for each in layer.source.things if each.tile}

    def finish(self, canvas: Canvas, area: Area, grid: Point) -> MapArt:
        """Takes what became an entity out of the art, and gives it to that placement as its look."""
        for layer in self._shown.layers:
            self._hand_over(layer, [each for each in canvas.origins if each.layer is layer.source], canvas, grid)
        self._check_scale(grid)
        baker = Baker(grid, self._context.settings.tile_size, (area.left, area.top), self._drawing.spot)
        heights = {layer.spot: at for at, layer in enumerate(self._drawing.layers)}
        front = self._first_in_front(canvas.origins)
        for layer in self._shown.layers:
            spot = layer.source.spot
            baker.add(layer, in_front=heights.get(spot, -1) >= front, is_terrain=spot in canvas.terrain_layers)
        color = self._shown.background
        return baker.art(color[:7] if color and not color.endswith("00") else None)

    def _first_in_front(self, origins: Sequence[Origin]) -> int:
        """One cut through the editor's list of layers, so that the layers keep their order among themselves."""
        layers = self._drawing.layers
        for name in self._fronts:
            named = [at for at, layer in enumerate(layers) if fold(name) in map(fold, layer.names)]
            if named or fold(name) == "none":
                return min(named, default=len(layers))
        with_player = {each.layer.spot for each in origins if self._context.facts[each.entity].role == "player"}
        with_anyone = {each.layer.spot for each in origins if each.thing}
        stood_in = with_player or with_anyone or {each.spot for each in layers if _is_for_objects(each)}
        cuts = [at + 1 for at, layer in enumerate(layers) if layer.spot in stood_in][-1:]
        cuts += (at for at, layer in enumerate(layers) if _is_named_front(layer))
        # With no art under it a cut says nothing, and the ground would hide the player.
        filled = {each.source.spot for each in self._shown.layers if each.picture or any(map(np.size, each.stacks))}
        lowest = next((at for at, layer in enumerate(layers) if layer.spot in filled), 0)
        return min((cut for cut in cuts if cut > lowest), default=len(layers))

    def _hand_over(self, layer: ShownLayer, origins: Sequence[Origin], canvas: Canvas, grid: Point) -> None:
        tiles = _take_tiles(layer, {each.tile for each in origins if each.tile})
        for origin in origins:
            placed = None
            if origin.thing:
                placed = layer.objects.get(origin.thing.spot) or layer.markers.get(origin.thing.spot)
            elif origin.tile in tiles:
                source = layer.source
                x, y = (origin.tile[axis] * source.grid[axis] + source.offset[axis] for axis in (0, 1))
                placed = Placed(tiles[origin.tile], (x, y))
            for cell in origin.cells if placed and origin.entity in self._context.without_own_sprite else ():
                meaning, spot = canvas.entities[cell, origin.entity]
                if placed and not meaning.look:
                    fills = len(origin.cells) > 1
                    own = Placed(placed.image._replace(box=(0, 0, *grid)), (cell[0] * grid[0], cell[1] * grid[1]))
                    look = worn(own if fills else placed, origin.entity, cell, grid, self._path, self._context)
                    canvas.entities[cell, origin.entity] = meaning._replace(look=look), spot
        for thing in filter(None, (each.thing for each in origins)):
            layer.objects.pop(thing.spot, None)

    def _check_names(self, own: MappingSource, others: list[str]) -> None:
        """Only the map's own entries: those of the graph's `mapping` serve other levels too."""
        names = [*dict.fromkeys(name for layer in self._drawing.layers for name in layer.names), *others]
        written: list[tuple[Path, str]] = [(("hide", at), name) for at, name in enumerate(own.hide)]
        written += [(("front",), own.front)] if own.front and fold(own.front) != "none" else []
        for where, name in written:
            if fold(name) not in map(fold, names):
                message, hint = f"the map has no layer {quote(name)}", did_you_mean(name, names, "or remove this")
                self._context.report.warning("W_NO_EFFECT", (*self._path, *where), message, hint)

    def _check_scale(self, grid: Point) -> None:
        tile = self._context.settings.tile_size
        even = [size for size in _TILE_SIZES if all(max(size, side) % min(size, side) == 0 for side in grid)]
        if even and tile not in even:
            best = next((size for size in even if size > tile), even[-1])
            message = (
                f"the map's tiles of {grid[0]:g}x{grid[1]:g} are scaled to {tile}, so their pixels come out uneven"
            )
            self._context.report.warning("W_MAP_SCALE", self._path, message, f'set "tile_size": {best} in "settings"')


def _take_tiles(layer: ShownLayer, cells: set[Cell]) -> dict[Cell, Image]:
    """Removes each cell's own topmost tile, and returns those that are pictures."""
    taken: dict[Cell, Image] = {}
    for at in reversed(range(len(layer.stacks) if cells else 0)):
        stack, gone = layer.stacks[at], []
        for index, (column, row, number) in enumerate(stack.T.tolist()):
            image = layer.image_of(number) if (column, row) in cells and (column, row) not in taken else None
            if image and not image.is_trim:
                taken[column, row] = image
                gone.append(index)
        layer.stacks[at] = np.delete(stack, gone, axis=1)
    return {cell: image for cell, image in taken.items() if image.frames}


def _type_of(layer: Layer) -> str:
    return (layer.node.text("__type") or layer.node.text("type")).strip().lower() if layer.node else ""


def _is_for_objects(layer: Layer) -> bool:
    return _type_of(layer) in ("objectgroup", "entities")


def _is_named_front(layer: Layer) -> bool:
    return any(word.lower() in _IN_FRONT for word in NAME_WORD.findall(layer.names[0]))
