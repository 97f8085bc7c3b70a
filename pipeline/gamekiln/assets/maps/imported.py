"""A level's map from Tiled or LDtk."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import groupby, product
from typing import Any

from gamekiln.assets.maps.canvas import (
    KEEP,
    Area,
    Canvas,
    Cell,
    Origin,
    Stroke,
    box_of,
    covered_cells,
    home_cell,
    in_cells,
)
from gamekiln.assets.maps.csv_map import is_csv, read_csv
from gamekiln.assets.maps.drawing import Drawing, Layer, LeftOut, Patch, Point, Property, Spot, Target, Thing, Value
from gamekiln.assets.maps.ldtk import read_ldtk
from gamekiln.assets.maps.mapping import Mapping, Parameters, Use, as_written
from gamekiln.assets.maps.nodes import Budget, MapError
from gamekiln.assets.maps.shapes import slanted_cells, slope_in
from gamekiln.assets.maps.tables import Entry
from gamekiln.assets.maps.tiled import read_tiled
from gamekiln.assets.maps.tiled_properties import project_for
from gamekiln.assets.maps.worlds import Member, is_world, open_map
from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.graph.parts import read_part
from gamekiln.graph.paths import Path
from gamekiln.graph.report import Place
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.editor_level import EditorLevel, EditorObject, Placed
from gamekiln.graph.resolve.legend import merged_components
from gamekiln.graph.resolve.map_data import Legend, MapData, Meaning, WorldPlace
from gamekiln.graph.resolve.maps import fits_limits
from gamekiln.graph.source import EditorMapSource
from gamekiln.graph.suggest import did_you_mean, fold, listing, match, quote

_MEANINGS = '"solid", "oneway", an entity or "ignore"'
_MOST_VALUES = 65536
_DOUBLE_COST = 200
"""In cells of the budget: a doubled entity is no placement, so the limit on those would never stop them."""
_SHAPE_COST = 20
_SIZE_SLACK = 1.5
"""Cells by which an object may be larger than its entity before that counts as meant."""


def from_editor(raw: Any, legend: Legend, path: Path, context: Context) -> MapData | None:
    report = context.report
    source = read_part(EditorMapSource, {"file": raw} if isinstance(raw, str) else raw, path, report)
    named_at = path if isinstance(raw, str) else (*path, "file")
    file = None if report.refused(named_at) else context.existing_file(source.file, named_at)
    mapping = Mapping(source, path, context, legend if is_csv(source.file) else None)
    project = _project(source, path, context)
    if file is None:
        return None
    opened = None if is_csv(file) else open_map(file, source.level, context.files)
    if opened is None:
        drawing = read_csv(file, context.files, lambda word: bool(mapping.values.find([word]) or word in legend))
    else:
        root, level = opened.root, opened.level
        drawing = read_ldtk(root, level) if level else read_tiled(root, context.files, project)
        drawing.omissions += opened.omissions
    if source.level is not None and not (opened and (opened.level or is_world(file))):
        message = f"a {'Tiled' if opened else 'CSV'} map is one level"
        report.error("E_SCHEMA", (*path, "level"), message, 'remove "level"', key=True)
    member = opened.member if opened else None
    editor = EditorLevel(opened.root.file if opened else file, member.name if member and not member.file else "")
    left_out, look = LeftOut(drawing.omissions), None
    if opened and (source.look or (context.mapping and context.mapping.look)) == "map":
        from gamekiln.assets.maps.art.look import MapLook

        look = MapLook(opened, drawing, source, left_out, path, context)
    elif source.look == "map":
        report.warning("W_NO_EFFECT", (*path, "look"), "a CSV map names no pictures", 'remove "look"', key=True)
    found = project_for(editor.file, context.files, []) if project is None and opened and not opened.level else None
    unnamed = as_written(found, path, context) if found else ""
    reading = _Interpreter(drawing, mapping, left_out, editor, unnamed, path, context)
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
    art = look.finish(canvas, area, reading.grid) if look else None
    reading.left_out.report(path, report)

    def written_at(column: int, row: int, about: Diagnostic) -> Place:
        return canvas.written_at((column + area.left, row + area.top), about.message) or drawing.spot()

    report.trace_cells(path, written_at)
    complete = not (report.failed(path) or report.failed(("mapping",)))
    how = 'give an object its name in the editor, or map one to it in "objects"'
    data = MapData(canvas.rows(area), canvas.placements(area), complete=complete, how_to_place=how, art=art)
    data.place = _place_in_world(member, reading.grid, area, source.join)
    editor.entries = dict(_own_entries(source, mapping, drawing))
    context.editor_levels[path] = _moved_in(editor, area)
    return data


def _place_in_world(member: Member | None, grid: Point, area: Area, join: bool | None) -> WorldPlace | None:
    if member is None or member.corner is None:
        return None
    x, y = (math.floor(member.corner[axis] / grid[axis] + 0.5) for axis in (0, 1))
    return WorldPlace(member.node.file, member.world, x + area.left, y + area.top, join)


def _project(source: EditorMapSource, path: Path, context: Context) -> str | None:
    """Tiled's project file, or "" for none. None is for the reader to look."""
    name, place = source.project, (*path, "project")
    if name is None and context.mapping:
        name, place = context.mapping.project, ("mapping", "project")
    if name is None:
        return None
    return "" if match(name, ["none"]) or context.report.failed(place) else context.existing_file(name, place) or ""


def _moved_in(editor: EditorLevel, area: Area) -> EditorLevel:
    """From the canvas's cells to the level's."""

    def moved(at: Placed) -> Placed:
        return at[0], at[1] - area.left, at[2] - area.top

    for each in editor.objects.values():
        each.placed[:] = [moved(at) for at in each.placed if area.holds(*at[1:])]
    editor.references = [each._replace(owner=moved(each.owner)) for each in editor.references]
    return editor


def _own_entries(
    source: EditorMapSource, mapping: Mapping, drawing: Drawing
) -> Iterator[tuple[Path, tuple[str, str] | None]]:
    """Only the map's own: those of the graph's `mapping` serve other levels too."""
    names = list(dict.fromkeys(name for layer in drawing.layers for name in layer.names))
    folded = set(map(fold, names))
    for table, own in (
        (mapping.layers, source.layers),
        (mapping.values, source.values),
        (mapping.objects, source.objects),
    ):
        selectors = {entry.path: selector for selector, entry in table.selectors}
        for name, entry in ((name, entry) for name, entry in table.entries.items() if name in own):
            if table is mapping.layers and fold(name) in folded:
                yield entry.path, None
            elif selector := selectors.get(entry.path):
                word = name.partition("=")[0].strip()
                hint = did_you_mean(
                    word, sorted(each for each in table.seen if ":" not in each), "or remove this entry"
                )
                problem = f"nothing here has a property {quote(word)}", hint.removeprefix("or ")
                yield entry.path, None if selector.name in table.seen else problem
            elif table is mapping.layers:
                hint = did_you_mean(name, names, "or remove this entry")
                yield entry.path, (f"the map has no layer {quote(name)}", hint)


class _Interpreter:
    """Puts a drawing's layers on the canvas, as the graph's mapping says."""

    def __init__(
        self,
        drawing: Drawing,
        mapping: Mapping,
        left_out: LeftOut,
        editor: EditorLevel,
        unnamed_project: str,
        path: Path,
        context: Context,
    ) -> None:
        self.canvas = Canvas()
        self.left_out = left_out
        self._mapping, self._path, self._context = mapping, path, context
        self._parameters = Parameters(mapping, self.left_out, editor, context)
        self._parameters.unnamed_project = unnamed_project
        self._editor = editor
        for thing in (thing for layer in drawing.layers for thing in layer.things if thing.id):
            editor.objects[thing.id] = EditorObject(next(iter(thing.names), "an object"), thing.own_name, [])
            if thing.own_name:
                editor.ids.setdefault(fold(thing.own_name), []).append(thing.id)
        self._budget = Budget()
        layers = [each for each in drawing.layers if not self._is_ignored(each)]
        if len({each.grid for each in layers}) > 1:  # What is only art has no say in the size of a cell.
            layers = [each for each in layers if each.spot not in left_out.drawn or self._meanings(each)]
        self.grid: Point = min((each.grid for each in layers if each.patches), default=drawing.grid)
        """The editor's pixels to a cell: those of its finest grid."""
        self._parameters.unused("the map", (), drawing.properties)
        for layer in layers:
            self._layer(layer)

    def _entry_of(self, layer: Layer) -> Entry[Use] | None:
        return self._mapping.layers.choose(layer.names, lambda: layer.properties)

    def _is_ignored(self, layer: Layer) -> bool:
        entry = self._entry_of(layer)
        return entry is not None and entry.value.meaning is None

    def _use(self, own: Entry[Use] | None, names: tuple[str, ...], layer: Layer) -> Use | None:
        """What the graph says comes before what a name suggests, and the particular before the layer's."""
        if own is None and self._mapping.legend and (use := self._mapping.in_legend(names)):
            return use
        entry = own or self._entry_of(layer)
        return entry.value if entry else self._mapping.implied((*names, *layer.names))

    def _of_tile(self, value: Value, layer: Layer) -> Use | None:
        entry = self._mapping.values.choose(value.names, lambda: (*value.properties, *value.traits()), layer.names[0])
        use = self._use(entry, value.names, layer)
        if use and use.by_shape:
            drawn = next((each for each in value.traits() if fold(each.name) == "shape"), None)
            use = Use(self._mapping.of_shape(str(drawn.value) if drawn else ""))
            if drawn and drawn.built_in:  # Tiled's shapes were flipped with the tile.
                return use
        if use and use.meaning:
            return use._replace(meaning=self._mapping.flipped(use.meaning, value.flips, self.left_out, layer.spot))
        return use

    def _layer(self, layer: Layer) -> None:
        name = layer.names[0]
        self._parameters.unused(f"the layer {quote(name)}", layer.names, layer.properties, "layers")
        if layer.is_picture:
            hint = f'to show it, add "look": "map"; or else add "{name[:60]}": "ignore" to "layers"'
            self.left_out.add(f"the picture layer {quote(name)}", hint, layer.spot, unless_drawn=True)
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
            self._patch(layer, patch, corner, int(zoom), meanings)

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
        first: Spot | None = None
        for number, count in counts.items():
            value = layer.value_of(number)
            use = self._of_tile(value, layer) if value.names else Use(None)
            if use is None:
                unmapped[value.label] += count
                first = first or value.spot
            elif use.meaning and not use.meaning.unknown:
                meanings[number] = use.meaning, value
                if not use.meaning.entity:  # Terrain is drawn afresh, so it has no use for flips.
                    typed = [each for each in value.properties if not each.built_in]
                    self._parameters.unused("a tile of terrain", value.names, typed, "values")
        if unmapped:
            name, cells = layer.names[0], f"{unmapped.total()} cells, with {listing(unmapped)}"
            what = f"part of the layer {quote(name)}" if meanings else f"the layer {quote(name)}"
            hint = f'map "{name[:60]}" in "layers", or these in "values", to {_MEANINGS}'
            self.left_out.add(f"{what} ({cells})", hint, first or layer.spot, unless_drawn=True)
        return meanings

    def _patch(
        self, layer: Layer, patch: Patch, corner: Cell, zoom: int, meanings: dict[int, tuple[Meaning, Value]]
    ) -> None:
        present = set(patch.numbers)
        placing = {number for number in present if number in meanings and meanings[number][0].entity}
        terrain = dict.fromkeys(present, KEEP * zoom)
        terrain |= {number: meanings[number][0].terrain * zoom for number in present - placing if number in meanings}
        for row, start in enumerate(range(0, len(patch.numbers), patch.width)):
            line = patch.numbers[start : start + patch.width]
            cells, top = "".join(map(terrain.__getitem__, line)), corner[1] + row * zoom
            if not cells.isspace():
                self.canvas.terrain_layers.add(layer.spot)
                spot = partial(_in_patch, patch, start, zoom)
                self.canvas.strokes += (Stroke(corner[0], top + down, cells, spot) for down in range(zoom))
            for at, number in enumerate(line if not placing.isdisjoint(line) else ()):
                if number in placing:
                    (meaning, value), left = meanings[number], corner[0] + at * zoom
                    area = list(product(range(left, left + zoom), range(top, top + zoom)))
                    self._place(meaning, value.names, value.properties, area, partial(patch.spot, start + at))
                    self.canvas.origins.append(
                        Origin(str(meaning.entity), area, layer, tile=(patch.column + at, patch.row + row))
                    )

    def _thing(self, thing: Thing, layer: Layer) -> None:
        use = self._use(self._mapping.objects.choose(thing.names, partial(_traits, thing)), thing.names, layer)
        if use is None:
            where = f"the layer {quote(layer.names[0])}"
            what = f"the object {quote(thing.names[0])}" if thing.names else f"an object without a name in {where}"
            hint = f'map it in "objects", or {where} in "layers", to {_MEANINGS}'
            self.left_out.add(
                what, hint if thing.names else f"name it, or map {where} to {_MEANINGS}", thing.spot, unless_drawn=True
            )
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
            self._place(meaning, thing.names, (*extra, *thing.properties), [cell], thing.spot, thing.id)
            self.canvas.origins.append(Origin(meaning.entity, [cell], layer, thing))
            return
        self._budget.spend(math.ceil((bottom - top + 1) * (right - left + 4 * len(outline))), thing.spot)
        properties = tuple(each for each in thing.properties if not (each.built_in and each.name != "path"))
        if meaning.entity:
            covered = list(covered_cells(outline))
            self._place(meaning, thing.names, properties, covered, thing.spot, thing.id)
            self.canvas.origins.append(Origin(meaning.entity, covered, layer, thing))
            return
        self._parameters.unused("an object of terrain", thing.names, properties, "objects")
        cells = dict.fromkeys(covered_cells(outline), meaning.terrain)
        if use.by_shape:
            kinds = self._shaped(thing, outline, list(cells))
            cells = {cell: found.terrain for cell, kind in kinds.items() if (found := self._mapping.of_shape(kind))}
        elif thing.tile:
            cells = dict.fromkeys(
                cells, self._mapping.flipped(meaning, thing.tile.flips, self.left_out, thing.spot).terrain
            )
        for row, group in groupby(sorted(cells, key=lambda cell: cell[::-1]), key=lambda cell: cell[1]):
            first, *_, last = 2 * [column for column, _ in group]
            line = "".join(cells.get((column, row), KEEP) for column in range(first, last + 1))
            self.canvas.strokes.append(Stroke(first, row, line, lambda _: thing.spot()))

    def _shaped(self, thing: Thing, outline: tuple[Point, ...], cells: list[Cell]) -> dict[Cell, str]:
        """A tile object has its tile's shape. Any other is its own, with slopes where its edges slant."""
        if thing.tile:
            return dict.fromkeys(cells, str(next((each.value for each in thing.tile.traits()), "")))
        slanted = set(slanted_cells(outline))
        self._budget.spend(len(slanted) * _SHAPE_COST * len(outline), thing.spot)
        return dict.fromkeys(cells, "solid") | {cell: kind for cell in slanted if (kind := slope_in(cell, outline))}

    def _place(
        self,
        meaning: Meaning,
        names: tuple[str, ...],
        properties: tuple[Property, ...],
        cells: list[Cell],
        spot: Spot,
        id: str = "",
    ) -> None:
        assert meaning.entity
        look = self._parameters.look(meaning.entity, names, properties, meaning.look, self._path)
        under = meaning.components or {}
        for cell in cells:
            at, offset = (meaning.entity, *cell), partial(self._offset, cell)
            own, references = self._parameters.of(at, names, properties, under, offset, self._path)
            if self.canvas.place(cell, meaning._replace(components=merged_components(under, own), look=look), spot):
                self._editor.references += references
            else:
                self._budget.spend(_DOUBLE_COST, spot)
                self.left_out.add(f"a second {meaning.entity} in one cell", "move it to a cell of its own", spot)
            if id:
                self._editor.objects[id].placed.append(at)

    def _offset(self, cell: Cell, target: Target) -> list[float]:
        x, y = target.x / self.grid[0], target.y / self.grid[1]
        return [round(x, 4), round(y, 4)] if target.relative else [math.floor(x) - cell[0], math.floor(y) - cell[1]]


def _traits(thing: Thing) -> tuple[Property, ...]:
    return *thing.properties, *(thing.tile.traits() if thing.tile else ())


def _in_patch(patch: Patch, start: int, zoom: int, at: int) -> Place:
    return patch.spot(start + at // zoom)
