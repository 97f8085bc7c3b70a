"""Painted cells, put back into the file that holds the map."""

import re

from pydantic import Field

from gamekiln.design.origin import GRAPH
from gamekiln.graph import edit, limits
from gamekiln.graph.model import EMPTY
from gamekiln.graph.patches import OVERRIDES
from gamekiln.graph.text import decode
from gamekiln.studio.guard import Body, Refusal
from gamekiln.studio.maps import WrittenMap, written_maps
from gamekiln.studio.overrides import level_place, overridden
from gamekiln.studio.sources import Edit, Sources, Stored
from gamekiln.studio.written import items, member
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Outputs

_LINE_END = re.compile(r"(\r\n|\r|\n)")


class Run(Body):
    """Cells in a row, from `column` to the right."""

    column: int = Field(ge=0, lt=limits.MAP_SIDE)
    row: int = Field(ge=0)
    symbol: str
    length: int = Field(1, ge=1, le=limits.MAP_SIDE)


class Paint(Edit):
    level: str
    runs: list[Run] = Field(min_length=1)
    width: int | None = Field(None, ge=1)
    """Columns beyond it that end up empty are cut off. That undoes a stroke which widened the map."""


def paint(sources: Sources, wish: Paint) -> Stored:
    found = next((each for each in written_maps(sources) if each.level == wish.level), None)
    if found is None:
        raise Refusal(404, "there is no such level")
    if found.locked:
        raise GamekilnError(found.locked)
    text, grid = sources.open(found.file), _narrowed(_painted(found, wish.runs), wish.width)
    rows = {at: "".join(row) for at, row in enumerate(grid) if row != found.grid[at]}
    if found.file == OVERRIDES:
        place = level_place(found.level, found.path == ("level",))
        return sources.store({OVERRIDES: overridden(sources, (*place, "map"), ["".join(row) for row in grid])})
    if found.file == GRAPH:
        for at, row in rows.items():
            text = edit.set_value(text, (*found.path, "map", at), row, GRAPH)
    else:
        text = _with_lines(text, rows, found.file)
    return sources.store(_with_moved_placements(sources, found, grid, {found.file: text}))


def _painted(found: WrittenMap, runs: list[Run]) -> list[list[str]]:
    """Painting past the right edge widens the map. A map whose empty cells are spaces stays one."""
    blank = EMPTY if any(EMPTY in row for row in found.grid) or not any(" " in row for row in found.grid) else " "
    grid = [list(row) for row in found.grid]
    for run in runs:
        if run.row >= len(grid) or run.symbol not in found.legend:
            raise GamekilnError(f"{run.symbol!r} cannot be painted in row {run.row}", "use the legend, on the map")
        row, end = grid[run.row], run.column + run.length
        row += [blank] * (end - len(row))
        row[run.column : end] = [blank if run.symbol == EMPTY else run.symbol] * run.length
    width = max(map(len, grid))
    widened = blank == EMPTY and width > max(map(len, found.grid))
    return [row + [blank] * (width - len(row)) for row in grid] if widened else grid


def _narrowed(grid: list[list[str]], width: int | None) -> list[list[str]]:
    if width is None:
        return grid
    inked = (at + 1 for row in grid for at in range(width, len(row)) if row[at] not in (EMPTY, " "))
    kept = max(inked, default=width)
    return [row[:kept] for row in grid]


def _with_lines(data: bytes, rows: dict[int, str], file: str) -> bytes:
    decoded = decode(data)
    pieces = _LINE_END.split(decoded.text)
    for at, row in rows.items():
        pieces[2 * at] = row
    try:
        return decoded.encode("".join(pieces))
    except UnicodeEncodeError:
        raise GamekilnError(f"the encoding of {file} lacks that character", "save the file as UTF-8") from None


def _with_moved_placements(sources: Sources, found: WrittenMap, grid: list[list[str]], written: Outputs) -> Outputs:
    """A sign that is rubbed out in one cell and painted in another takes its own parameters along."""
    changes = {
        (column, row): (old[column] if column < len(old) else EMPTY, cell)
        for row, (old, new) in enumerate(zip(found.grid, grid, strict=True))
        for column, cell in enumerate(new)
        if column >= len(old) or old[column] != cell
    }
    for at, placement in enumerate(items(found.source, "placements") if sources.is_hand_written else ()):
        left = next((old for cell, (old, _) in changes.items() if list(cell) == member(placement, "at")), None)
        arrived = next((cell for cell, (_, new) in changes.items() if new == left), None)
        if arrived and member(placement, "entity") is None:
            del changes[arrived]
            text = written.get(GRAPH) or sources.open(GRAPH)
            written = written | {GRAPH: edit.set_value(text, (*found.path, "placements", at, "at"), arrived, GRAPH)}
    return written
