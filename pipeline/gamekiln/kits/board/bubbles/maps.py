"""A level's hexagonal map. Every second row is one cell shorter, and lies half a cell to the right."""

from collections.abc import Iterator, Mapping
from typing import Any

from gamekiln.graph import limits
from gamekiln.graph.model import EMPTY, Entity, Level, Placement
from gamekiln.graph.paths import Path
from gamekiln.graph.report import shown
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.legend import resolve_legend
from gamekiln.graph.resolve.levels import Shared, level_look
from gamekiln.graph.resolve.map_data import Legend, MapData, Meaning
from gamekiln.graph.resolve.maps import from_rows, resolve_map
from gamekiln.graph.resolve.terrain import NAMES
from gamekiln.graph.suggest import match
from gamekiln.graph.text import cells, read_text
from gamekiln.kits.board.bubbles.source import BubbleLevelSource

NARROWEST, WIDEST = 5, 30

Cell = tuple[int, int]


def read_legend(raw: dict[str, Any], entities: dict[str, Entity], path: Path, context: Context) -> Legend:
    return resolve_legend(raw, entities, path, context, _meaning)


def _meaning(raw: Any, entities: dict[str, Entity], path: Path, context: Context) -> Meaning:
    if not isinstance(raw, str):
        context.report.error("E_LEGEND", path, f"a map cannot place {shown(raw)}", "write a bubble's name")
    elif match(raw, entities) or not match(raw, NAMES):
        name = bubble_named(raw, entities, path, context, "E_LEGEND")
        return Meaning(entity=name, unknown=name is None)
    elif match(raw, ["empty"]):
        return Meaning()
    else:
        hint = 'for something in the way, define a bubble such as "Stone": {"matches": "none"}'
        context.report.error("E_TERRAIN", path, "a bubble shooter has no terrain", hint)
    return Meaning(unknown=True)


def bubble_named(word: str, entities: Mapping[str, Entity], path: Path, context: Context, code: str) -> str | None:
    name = context.choose(word, entities, "entity", path, code)
    if name and entities[name].own["launcher"]:
        context.report.error(code, path, f"{name} is the launcher, and no bubble", "it takes its place by itself")
        return None
    return name


def read_level(name: str, source: BubbleLevelSource, shared: Shared, path: Path, context: Context) -> Level:
    report, place = context.report, (*path, "map")
    level = level_look(name, source, shared, path, context)
    legend = shared.legend | read_legend(source.legend, shared.entities, (*path, "legend"), context)
    opening = [
        bubble_named(word, shared.entities, (*path, "opening", at), context, "E_REFERENCE")
        for at, word in enumerate(source.opening)
    ]
    if any(report.refused(each) for each in [(*path, "legend"), ("legend",)]):
        return level
    if source.map is None:
        if not report.failed(path):
            report.error("E_SCHEMA", place, "'map' is missing", 'add rows, such as ["RRGGBB", "RGGBB"]')
        return level
    data = _read_map(source.map, legend, place, context)
    if data is None or report.failed(place) or not _fits(data, source, path, context):
        return level
    if data.complete and not report.failed(("entities",)):
        _check_play(data.placements, opening, shared.entities, path, context)
    own = source.model_dump(include={"depth", "match", "descend_after", "shots", "guide"}) | {"opening": opening}
    placed = tuple(Placement(entity=each.entity, column=each.column, row=each.row) for each in data.placements)
    rows = tuple(EMPTY * len(row) for row in data.rows)
    return level.model_copy(update={"rows": rows, "placements": placed, "own": own})


def _read_map(raw: Any, legend: Legend, path: Path, context: Context) -> MapData | None:
    rows = raw
    if isinstance(raw, str) and raw and not any(each.takes(raw) for each in context.media.map_sources()):
        rows, file = None, context.existing_file(raw, path)
        with context.blaming(path):
            rows = file and read_text(context.files, file, limits.GRAPH_BYTES).rstrip().split("\n", limits.MAP_SIDE)
        if rows is None:
            return None
    if not (isinstance(rows, list) and rows and all(isinstance(row, str) and len(row) < 1000 for row in rows)):
        return resolve_map(raw, legend, path, context)
    grid = [cells(row.rstrip()) for row in rows]
    if _is_spaced(grid):
        hint = 'write one character a cell with no spaces, as in "RRGG", "RGG": every second row is shifted for you'
        context.report.error("E_MAP", (*path, 0, 1), "this map has spaces between its cells", hint)
        return None
    width = max(map(len, grid[::2]))
    for row, line in enumerate(grid):
        if row % 2 and line[:1] == [" "] and len(line) == width and not any(" " in each for each in grid[::2]):
            hint = "remove the space: every second row is shifted for you"
            context.report.error("E_MAP", (*path, row, 0), "this row is indented", hint)
            return None
    # To the core, a row that is shorter than the others is a slip.
    filled = [
        "".join(line) + EMPTY * (row % 2 == 1 and len(line) == width - 1 and any(EMPTY in each for each in grid))
        for row, line in enumerate(grid)
    ]
    return from_rows(filled, legend, path, context)


def _is_spaced(grid: list[list[str]]) -> bool:
    """As in `R R G`, ` R G`."""
    return len(grid[0]) > 2 and all(set(line[1 - row % 2 :: 2]) <= {" "} for row, line in enumerate(grid))


def _fits(data: MapData, source: BubbleLevelSource, path: Path, context: Context) -> bool:
    report, place, width = context.report, (*path, "map"), len(data.rows[0])
    if not NARROWEST <= width <= WIDEST:
        hint = f"make it from {NARROWEST} to {WIDEST} cells wide; dots are empty cells"
        report.error("E_LIMIT", place, f"the map is {width} cell{'s' * (width != 1)} wide", hint)
        return False
    for each in [each for each in data.placements if each.column >= width - each.row % 2][:1]:
        message = f"every second row has one cell fewer, so this one ends after {width - 1}"
        report.error("E_MAP", (*place, each.row, each.column), message, "remove this bubble, or widen the other rows")
    for each in [each for each in data.placements if each.row >= source.depth][:1]:
        if not report.failed((*path, "depth")):
            message = f"this bubble is beyond the line, which comes after {source.depth} rows"
            report.error(
                "E_MAP", (*place, each.row, each.column), message, 'remove rows, or raise the level\'s "depth"'
            )
    return not report.failed(path)


def _check_play(
    placed: list[Placement],
    opening: list[str | None],
    entities: Mapping[str, Entity],
    path: Path,
    context: Context,
) -> None:
    report, place = context.report, (*path, "map")
    owns = {(each.column, each.row): entities[each.entity].own for each in placed}
    held = _held(owns)
    if not any(owns[cell]["matches"] == "own" for cell in held):
        hint = "put bubbles of some colours in the first row, and hang the others from those"
        report.error("E_MAP", place, "no bubble of a colour hangs on this map", hint)
        return
    for column, row in [cell for cell in owns if cell not in held][:1]:
        others = len(owns) - len(held) - 1
        message = (
            f"this bubble{f' and {others} more hang' if others else ' hangs'} from nothing, and so will not be there"
        )
        hint = 'join it to the first row, or to a bubble with "holds": true'
        report.warning("W_NO_EFFECT", (*place, row, column), message, hint)
    present = {each.entity for each in placed}
    at_hand = (each.own for name, each in entities.items() if name in (*present, *opening) or each.own.get("chance"))
    if not any(own["blast"] or own["clears_row"] for own in at_hand):
        lasting = _held({cell: own for cell, own in owns.items() if own["matches"] == "none"})
        for column, row in [cell for cell in owns if cell in lasting and owns[cell]["goal"]][:1]:
            message = "this goal can never fall, since what holds it cannot be popped"
            report.warning("W_UNWINNABLE", (*place, row, column), message, "hang it from colours, or add a blast")
    for at, name in enumerate(opening):
        if name and name not in present and entities[name].own["matches"] == "own":
            message = f"{name} is not on the map, and only colours that are there are dealt"
            report.warning("W_NO_EFFECT", (*path, "opening", at), message, "name another, or put it on the map")


def _held(owns: Mapping[Cell, Mapping[str, Any]]) -> set[Cell]:
    held = {cell for cell, own in owns.items() if cell[1] == 0 or own["holds"]}
    edge = set(held)
    while edge:
        edge = {near for cell in edge for near in _neighbours(cell)} & owns.keys() - held
        held |= edge
    return held


def _neighbours(cell: Cell) -> Iterator[Cell]:
    column, row = cell
    yield from ((column - 1, row), (column + 1, row))
    yield from ((column + row % 2 - back, row + down) for back in (0, 1) for down in (-1, 1))
