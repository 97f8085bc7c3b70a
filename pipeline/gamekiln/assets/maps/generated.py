"""A level's map from a generator."""

from functools import partial
from typing import Any

from gamekiln.generators.results import LevelResult
from gamekiln.generators.runner import Runner
from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.graph.model import Link, Placement
from gamekiln.graph.parts import read_part
from gamekiln.graph.paths import Path
from gamekiln.graph.report import Place
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.generators import may_run, resolve_generator
from gamekiln.graph.resolve.legend import own_parameters, terrain_beside
from gamekiln.graph.resolve.looks import own_look
from gamekiln.graph.resolve.map_data import Legend, MapData
from gamekiln.graph.resolve.maps import from_rows
from gamekiln.graph.source import MeaningSource
from gamekiln.graph.suggest import match, quote

_LOOK = ("sprite", "color")


def from_generator(raw: Any, legend: Legend, path: Path, context: Context, runner: Runner) -> MapData | None:
    generator = resolve_generator(raw, path, context)
    if generator is None or not may_run(generator, path, context):
        return None
    result = runner.run(generator, LevelResult, context.files)
    origins = {each.cell: each.origin for each in result.placements}

    def line_of(column: int, row: int, about: Diagnostic) -> Place:
        links = (link for link in result.links if link.start == (column, row) and link.label in about.message)
        return Place(*next((link.origin for link in links), origins.get((column, row), result.origin)))

    context.report.trace_cells(path, line_of)
    if result.uses_legend:
        with context.report.pointing_at(partial(Place, *result.origin)):
            return from_rows(list(result.rows), legend, path, context)
    links = [Link(label=each.label, start=each.start, end=each.end) for each in result.links]
    data = MapData(_rows(result, path, context), links=links, how_to_place=f"call place() for it in {generator.script}")
    _place(result, data, path, context)
    return data


def _rows(result: LevelResult, path: Path, context: Context) -> list[str]:
    characters, table = terrain_beside((), context), {}
    for each in result.kinds:
        with context.report.pointing_at(partial(Place, *each.origin)):
            name = context.choose(each.name, characters, "terrain", path, "E_REFERENCE")
        table[ord(each.cell)] = characters[name or "empty"]
    return [row.translate(table) for row in result.rows]


def _place(result: LevelResult, data: MapData, path: Path, context: Context) -> None:
    report = context.report
    taken: set[tuple[int, int, str]] = set()
    faulty_lines = set()
    for each in result.placements:
        if each.origin in faulty_lines:  # A loop would repeat its mistake.
            continue
        (column, row), errors = each.cell, report.errors
        cell = (*path, row, column)
        with report.pointing_at(partial(Place, *each.origin)):
            name = context.choose(each.entity, context.entities, "entity", cell, "E_REFERENCE")
            if name and (column, row, name) in taken:
                report.error("E_PLACEMENT", cell, f"this cell already has a {quote(name)}", "place one to a cell")
            elif name:
                taken.add((column, row, name))
                entity = context.entities[name]
                look = {
                    key: each.components[key]
                    for key in _LOOK
                    if not match(key, entity.components) and key in each.components
                }
                given = {key: value for key, value in each.components.items() if key not in look}
                own = own_parameters(name, entity, given, cell, context)
                key = _look(name, look, cell, context) if look else ""
                data.placements.append(Placement(entity=name, column=column, row=row, components=own, look=key))
        if report.errors > errors:
            faulty_lines.add(each.origin)
            data.complete = False


def _look(name: str, given: dict[str, Any], cell: Path, context: Context) -> str:
    source = read_part(MeaningSource, {"entity": name, **given}, cell, context.report)
    # A game's files must be known without running its code, for `changed` and `new --graph`.
    if source.sprite not in (None, "auto", "none") and not (
        isinstance(source.sprite, dict) and [*source.sprite] == ["generate"]
    ):
        hint = 'write {"generate": {...}}; for a picture of your own, return rows and put it in the legend'
        context.report.error("E_GENERATOR", cell, "a generator can only place sprites that Gamekiln draws", hint)
        return ""
    return own_look(name, source.sprite, source.color, cell, context)
