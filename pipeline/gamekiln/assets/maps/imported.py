"""A level's map from Tiled or LDtk."""

import math
from typing import Any

from gamekiln.assets.maps.canvas import Area
from gamekiln.assets.maps.drawing import Drawing
from gamekiln.assets.maps.interpret import Interpreter
from gamekiln.assets.maps.ldtk import is_ldtk, read_ldtk
from gamekiln.assets.maps.mapping import Mapping
from gamekiln.assets.maps.tiled import read_tiled
from gamekiln.assets.maps.tmx import read_tiled_file
from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.graph.parts import read_part
from gamekiln.graph.paths import Path
from gamekiln.graph.report import Place
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.map_data import MapData
from gamekiln.graph.resolve.maps import fits_limits
from gamekiln.graph.source import EditorMapSource
from gamekiln.graph.suggest import did_you_mean, fold, quote


def from_editor(raw: Any, path: Path, context: Context) -> MapData | None:
    report = context.report
    source = read_part(EditorMapSource, {"file": raw} if isinstance(raw, str) else raw, path, report)
    named_at = path if isinstance(raw, str) else (*path, "file")
    file = None if report.refused(named_at) else context.existing_file(source.file, named_at)
    mapping = Mapping(source, path, context)
    if file is None:
        return None
    root = read_tiled_file(file, context.files)
    if is_ldtk(root):
        drawing = read_ldtk(root, source.level, context.files)
    else:
        drawing = read_tiled(root, context.files)
        if source.level is not None:
            report.error("E_SCHEMA", (*path, "level"), "a Tiled map is one level", 'remove "level"', key=True)
    _check_layer_names(source, mapping, drawing, context)
    reading = Interpreter(drawing, mapping, path, context)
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
    return MapData(canvas.rows(area), canvas.placements(area), complete=complete, how_to_place=how)


def _check_layer_names(source: EditorMapSource, mapping: Mapping, drawing: Drawing, context: Context) -> None:
    """Only the map's own entries: those of the graph's `mapping` serve other levels too."""
    names = list(dict.fromkeys(name for layer in drawing.layers for name in layer.names))
    folded = set(map(fold, names))
    for name, entry in mapping.layers.entries.items():
        if name in source.layers and fold(name) not in folded:
            hint = did_you_mean(name, names, "or remove this entry")
            context.report.warning("W_NO_EFFECT", entry.path, f"the map has no layer {quote(name)}", hint, key=True)
