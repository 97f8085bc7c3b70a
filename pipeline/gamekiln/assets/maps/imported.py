"""A level's map from Tiled or LDtk."""

import math
from collections import Counter
from functools import partial
from itertools import groupby, product
from typing import Any

from gamekiln.assets.maps.canvas import KEEP, Area, Canvas, Cell, Stroke, box_of, covered_cells, home_cell, in_cells
from gamekiln.assets.maps.drawing import Drawing, Layer, LeftOut, Patch, Point, Property, Spot, Target, Thing, Value
from gamekiln.assets.maps.ldtk import read_ldtk
from gamekiln.assets.maps.mapping import Entry, Mapping, Parameters, Use
from gamekiln.assets.maps.nodes import Budget, MapError
from gamekiln.assets.maps.tiled import read_tiled
from gamekiln.assets.maps.worlds import Member, is_world, open_map
from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.graph.parts import read_part
from gamekiln.graph.paths import Path
from gamekiln.graph.report import Place
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.legend import merged_components
from gamekiln.graph.resolve.map_data import MapData, Meaning, WorldPlace
from gamekiln.graph.resolve.maps import fits_limits
from gamekiln.graph.source import EditorMapSource
from gamekiln.graph.suggest import did_you_mean, fold, listing, quote

_MEANINGS = '"solid", "oneway", an entity or "ignore"'
_MOST_VALUES = 65536
_DOUBLE_COST = 200
"""In cells of the budget: a doubled entity is no placement, so the limit on those would never stop them."""
_SIZE_SLACK = 1.5
"""Cells by which an object may be larger than its entity before that counts as meant."""


def from_editor(raw: Any, path: Path, context: Context) -> MapData | None:
    report = context.report
    source = read_part(EditorMapSource, {"file": raw} if isinstance(raw, str) else raw, path, report)
    named_at = path if isinstance(raw, str) else (*path, "file")
    file = None if report.refused(named_at) else context.existing_file(source.file, named_at)
    mapping = Mapping(source, path, context)
    if file is None:
        return None
    opened = open_map(file, source.level, context.files)
    drawing = read_ldtk(opened.root, opened.level) if opened.level else read_tiled(opened.root, context.files)
    drawing.omissions += opened.omissions
    if source.level is not None and not (opened.level or is_world(file)):
        report.error("E_SCHEMA", (*path, "level"), "a Tiled map is one level", 'remove "level"', key=True)
    _check_layer_names(source, mapping, drawing, context)
    reading = _Interpreter(drawing, mapping, path, context)
    canvas = reading.canvas
    if drawing.size:
        width, height = (math.ceil(drawing.size[axis] / reading.grid[axis]) for axis in (0, 1))
        area = Area(0, 0, width, height)
    else:
        area = canvas.used_area(context.genre.side_view) or Area(0, 0, 1, 1)
    with report.pointing_at(drawing.spot):
        if not fits_limits(area.width, area.height, path, context):
            return None
    for what, spot in canvas.outside(area):
        reading.left_out.add(f"{what} outside the map", "move it in, or make the map larger", spot)
    reading.left_out.report(path, report)

    def written_at(column: int, row: int, about: Diagnostic) -> Place:
        return canvas.written_at((column + area.left, row + area.top), about.message) or drawing.spot()

    report.trace_cells(path, written_at)
    complete = not (report.failed(path) or report.failed(("mapping",)))
    how = 'give an object its name in the editor, or map one to it in "objects"'
    data = MapData(canvas.rows(area), canvas.placements(area), complete=complete, how_to_place=how)
    data.place = _place_in_world(opened.member, reading.grid, area, source.join)
    return data


def _place_in_world(member: Member | None, grid: Point, area: Area, join: bool | None) -> WorldPlace | None:
    if member is None or member.corner is None:
        return None
    x, y = (math.floor(member.corner[axis] / grid[axis] + 0.5) for axis in (0, 1))
    return WorldPlace(member.node.file, member.world, x + area.left, y + area.top, join)


def _check_layer_names(source: EditorMapSource, mapping: Mapping, drawing: Drawing, context: Context) -> None:
    """Only the map's own entries: those of the graph's `mapping` serve other levels too."""
    names = list(dict.fromkeys(name for layer in drawing.layers for name in layer.names))
    folded = set(map(fold, names))
    for name, entry in mapping.layers.entries.items():
        if name in source.layers and fold(name) not in folded:
            hint = did_you_mean(name, names, "or remove this entry")
            context.report.warning("W_NO_EFFECT", entry.path, f"the map has no layer {quote(name)}", hint, key=True)


class _Interpreter:
    """Puts a drawing's layers on the canvas, as the graph's mapping says."""

    def __init__(self, drawing: Drawing, mapping: Mapping, path: Path, context: Context) -> None:
        self.canvas = Canvas()
        self.left_out = LeftOut(drawing.omissions)
        self._mapping, self._path, self._context = mapping, path, context
        self._parameters = Parameters(mapping, self.left_out, context)
        self._budget = Budget()
        layers = [each for each in drawing.layers if not self._is_ignored(each)]
        self.grid: Point = min((each.grid for each in layers if each.patches), default=drawing.grid)
        """The editor's pixels to a cell: those of its finest grid."""
        self._parameters.unused("the map", (), drawing.properties)
        for layer in layers:
            self._layer(layer)

    def _is_ignored(self, layer: Layer) -> bool:
        entry = self._mapping.layers.find(layer.names)
        return entry is not None and entry.value.meaning is None

    def _use(self, own: Entry[Use] | None, names: tuple[str, ...], layer: Layer) -> Use | None:
        """What the graph says comes before what a name suggests, and the particular before the layer's."""
        entry = own or self._mapping.layers.find(layer.names)
        return entry.value if entry else self._mapping.implied((*names, *layer.names))

    def _layer(self, layer: Layer) -> None:
        name = layer.names[0]
        self._parameters.unused(f"the layer {quote(name)}", layer.names, layer.properties)
        if layer.is_picture:
            hint = f'the theme or "tileset" gives a level its look; add "{name[:60]}": "ignore" to "layers"'
            self.left_out.add(f"the picture layer {quote(name)}", hint, layer.spot)
        if layer.patches:
            self._grid(layer)
        for thing in layer.things:
            self._thing(thing, layer)

    def _grid(self, layer: Layer) -> None:
        zoom = layer.grid[0] / self.grid[0]
        if zoom % 1:
            message = f"this layer's grid of {layer.grid[0]:g} does not fit the finest one, of {self.grid[0]:g}"
            raise MapError(message, 'make it a multiple of that, or map the layer to "ignore"', layer.spot())
        shift = [layer.offset[axis] / self.grid[axis] for axis in (0, 1)]
        meanings = self._meanings(layer)
        if meanings and any(each % 1 for each in shift):
            hint = "it is moved to the nearest cell; make its offset a whole number of tiles"
            self.left_out.add(f"the exact offset of the layer {quote(layer.names[0])}", hint, layer.spot)
        for patch in layer.patches if meanings else ():
            self._budget.spend(len(patch.numbers) * int(zoom) ** 2, layer.spot)
            corner = patch.column * int(zoom) + round(shift[0]), patch.row * int(zoom) + round(shift[1])
            self._patch(patch, corner, int(zoom), meanings)

    def _meanings(self, layer: Layer) -> dict[int, tuple[Meaning, Value]]:
        """Of each number in the layer that has one. The others are named."""
        counts: Counter[int] = Counter()
        for patch in layer.patches:
            counts.update(patch.numbers)
        del counts[0]
        if len(counts) > _MOST_VALUES:
            raise MapError(
                f"the layer has more than {_MOST_VALUES} different tiles", "use fewer", layer.spot(), "E_LIMIT"
            )
        meanings, unmapped = {}, Counter[str]()
        for number, count in counts.items():
            value = layer.value_of(number)
            spellings = [*(f"{layer.names[0]}:{name}" for name in value.names), *value.names]
            use = self._use(self._mapping.values.find(spellings), value.names, layer) if value.names else Use(None)
            if use is None:
                unmapped[value.label] += count
            elif use.meaning and not use.meaning.unknown:
                meanings[number] = use.meaning, value
                if not use.meaning.entity:  # Terrain is drawn afresh, so it has no use for flips.
                    typed = [each for each in value.properties if not each.built_in]
                    self._parameters.unused("a tile of terrain", value.names, typed)
        if unmapped:
            name, cells = layer.names[0], f"{unmapped.total()} cells, with {listing(unmapped)}"
            what = f"part of the layer {quote(name)}" if meanings else f"the layer {quote(name)}"
            hint = f'map "{name[:60]}" in "layers", or these in "values", to {_MEANINGS}'
            self.left_out.add(f"{what} ({cells})", hint, layer.spot)
        return meanings

    def _patch(self, patch: Patch, corner: Cell, zoom: int, meanings: dict[int, tuple[Meaning, Value]]) -> None:
        present = set(patch.numbers)
        placing = {number for number in present if number in meanings and meanings[number][0].entity}
        terrain = dict.fromkeys(present, KEEP * zoom)
        terrain |= {number: meanings[number][0].terrain * zoom for number in present - placing if number in meanings}
        for row, start in enumerate(range(0, len(patch.numbers), patch.width)):
            line = patch.numbers[start : start + patch.width]
            cells, top = "".join(map(terrain.__getitem__, line)), corner[1] + row * zoom
            if not cells.isspace():
                spot = partial(_in_patch, patch, start, zoom)
                self.canvas.strokes += (Stroke(corner[0], top + down, cells, spot) for down in range(zoom))
            for at, number in enumerate(line if not placing.isdisjoint(line) else ()):
                if number in placing:
                    (meaning, value), left = meanings[number], corner[0] + at * zoom
                    area = list(product(range(left, left + zoom), range(top, top + zoom)))
                    self._place(meaning, value.names, value.properties, area, partial(patch.spot, start + at))

    def _thing(self, thing: Thing, layer: Layer) -> None:
        use = self._use(self._mapping.objects.find(thing.names), thing.names, layer)
        if use is None:
            where = f"the layer {quote(layer.names[0])}"
            what = f"the object {quote(thing.names[0])}" if thing.names else f"an object without a name in {where}"
            hint = f'map it in "objects", or {where} in "layers", to {_MEANINGS}'
            self.left_out.add(what, hint if thing.names else f"name it, or map {where} to {_MEANINGS}", thing.spot)
        if use is None or use.meaning is None or use.meaning.unknown:
            return
        outline, meaning = in_cells(thing.outline, self.grid), use.meaning
        left, top, right, bottom = box_of(outline)
        if meaning.entity and not use.fill:
            entity, tile = self._context.entities[meaning.entity], self._context.settings.tile_size
            size = [right - left, bottom - top]
            stretched = any(
                drawn > own / tile + _SIZE_SLACK for drawn, own in zip(size, entity.shape.size, strict=True)
            )
            extra = [Property("size", size, thing.spot, built_in=True)] if stretched else []
            cell = home_cell(outline, entity.anchor if self._context.genre.side_view else "centred")
            self._place(meaning, thing.names, (*extra, *thing.properties), [cell], thing.spot)
            return
        self._budget.spend(math.ceil((bottom - top + 1) * (right - left + 4 * len(outline))), thing.spot)
        properties = tuple(each for each in thing.properties if not (each.built_in and each.name != "path"))
        if meaning.entity:
            self._place(meaning, thing.names, properties, list(covered_cells(outline)), thing.spot)
            return
        self._parameters.unused("an object of terrain", thing.names, properties)
        for row, group in groupby(covered_cells(outline), key=lambda cell: cell[1]):
            columns = {column for column, _ in group}
            cells = "".join(meaning.terrain if at in columns else KEEP for at in range(min(columns), max(columns) + 1))
            self.canvas.strokes.append(Stroke(min(columns), row, cells, lambda _: thing.spot()))

    def _place(
        self, meaning: Meaning, names: tuple[str, ...], properties: tuple[Property, ...], cells: list[Cell], spot: Spot
    ) -> None:
        assert meaning.entity
        look = self._parameters.look(meaning.entity, names, properties, meaning.look, self._path)
        for cell in cells:
            own = self._parameters.of(meaning.entity, names, properties, partial(self._offset, cell), self._path)
            components = merged_components(meaning.components or {}, own)
            if not self.canvas.place(cell, meaning._replace(components=components, look=look), spot):
                self._budget.spend(_DOUBLE_COST, spot)
                self.left_out.add(f"a second {meaning.entity} in one cell", "move it to a cell of its own", spot)

    def _offset(self, cell: Cell, target: Target) -> list[float]:
        x, y = target.x / self.grid[0], target.y / self.grid[1]
        return [round(x, 4), round(y, 4)] if target.relative else [math.floor(x) - cell[0], math.floor(y) - cell[1]]


def _in_patch(patch: Patch, start: int, zoom: int, at: int) -> Place:
    return patch.spot(start + at // zoom)
