"""Changing a level's cells: painting them, resizing the map, and taking along whatever is tied to a cell."""

import re
from collections.abc import Callable, Iterator
from typing import Any, Literal

from pydantic import Field

from gamekiln.graph import edit, limits
from gamekiln.graph.model import EMPTY, Placement
from gamekiln.graph.paths import Path
from gamekiln.graph.suggest import fold
from gamekiln.graph.text import decode
from gamekiln.studio.graph_edit import Draft
from gamekiln.studio.guard import Body, Refusal
from gamekiln.studio.maps import WrittenMap, written_maps
from gamekiln.studio.owning import ask, own
from gamekiln.studio.sources import Edit, Sources, Stored, items, levels, member
from gamekiln.system.errors import GamekilnError

Grid = list[list[str]]
_LINE_END = re.compile(r"(\r\n|\r|\n)")
_MOST_AT_ONCE = 200
_NAMES_A_CELL = re.compile(r"\b(spawn_at|teleport|set_terrain|terrain)\s*\(|\.(column|row|x|y)\b", re.IGNORECASE)


class Run(Body):
    """Cells in a row, from `column` to the right."""

    column: int = Field(ge=0, lt=limits.MAP_SIDE)
    row: int = Field(ge=0)
    symbol: str
    length: int = Field(1, ge=1, le=limits.MAP_SIDE)


class Paint(Edit):
    level: str
    runs: list[Run] = Field(min_length=1)


class Resize(Edit):
    """Cells to add on each side; fewer than none takes some away."""

    level: str
    by: dict[Literal["left", "right", "up", "down"], int]


def map_of(draft: Draft, level: str, locked_too: bool = False) -> WrittenMap:
    found = next((each for each in written_maps(draft.view) if each.level == level), None)
    if found is None:
        raise Refusal(404, "there is no such level")
    if found.locked and not locked_too:
        raise GamekilnError(found.locked)
    return found


def paint(sources: Sources, wish: Paint) -> Stored:
    draft = painted(sources, wish.level, wish.runs)
    for file in draft.written if sources.is_hand_written else ():
        sources.open(file)
    return draft.store()


def painted(sources: Sources, level: str, runs: list[Run]) -> Draft:
    draft = Draft(own(sources, level))
    found = map_of(draft, level)
    grid = with_runs(found, runs)
    write_grid(draft, found, grid)
    _follow_cells(draft, found, grid)
    return draft


def _blank(found: WrittenMap) -> str:
    """A map whose empty cells are spaces stays one."""
    return EMPTY if any(EMPTY in row for row in found.grid) or not any(" " in row for row in found.grid) else " "


def with_runs(found: WrittenMap, runs: list[Run]) -> Grid:
    """Painting past the right edge widens the map."""
    blank, grid = _blank(found), [list(row) for row in found.grid]
    for run in runs:
        if run.row >= len(grid) or run.symbol not in found.legend:
            raise GamekilnError(f"{run.symbol!r} cannot be painted in row {run.row}", "use the legend, on the map")
        row, end = grid[run.row], run.column + run.length
        row += [blank] * (end - len(row))
        row[run.column : end] = [blank if run.symbol == EMPTY else run.symbol] * run.length
    width = max(map(len, grid))
    widened = blank == EMPTY and width > max(map(len, found.grid))
    return [row + [blank] * (width - len(row)) for row in grid] if widened else grid


def write_grid(draft: Draft, found: WrittenMap, grid: Grid, top: int = 0) -> None:
    """`top` is how many rows are new above the old ones. Comments beside rows stay with them."""
    rows = ["".join(map(found.as_written, row)) for row in grid]
    if not found.place:
        return draft.write(found.file, _with_lines(draft.read(found.file), rows, len(found.grid), found.file))
    bottom = len(grid) - len(found.grid) - top
    for at in [*range(len(found.grid) - 1, len(found.grid) + min(bottom, 0) - 1, -1), *range(-top - 1, -1, -1)]:
        draft.change(found.file, edit.remove_value, (*found.place, at))
    for at in range(len(found.grid) + min(top, 0) + min(bottom, 0), len(grid)):
        draft.change(found.file, edit.set_value, (*found.place, at), "")
    for _ in range(top):
        draft.change(found.file, edit.move_value, (*found.place, len(grid) - 1), 0)
    return draft.change(found.file, edit.update_value, found.place, rows)


def _with_lines(data: bytes, rows: list[str], had: int, file: str) -> bytes:
    decoded = decode(data)
    pieces = _LINE_END.split(decoded.text)
    if len(rows) == had:
        for at, row in enumerate(rows):
            pieces[2 * at] = pieces[2 * at] if pieces[2 * at].rstrip() == row else row
    else:
        pieces[: 2 * had - 1] = [(pieces[1:2] or ["\n"])[0].join(rows)]
    try:
        return decoded.encode("".join(pieces))
    except UnicodeEncodeError:
        raise GamekilnError(f"the encoding of {file} lacks that character", "save the file as UTF-8") from None


def _follow_cells(draft: Draft, found: WrittenMap, grid: Grid) -> None:
    """A sign that is moved in one stroke takes its own values along. They go when it is painted over."""
    changes = {
        (column, row): (old[column] if column < len(old) else EMPTY, cell)
        for row, (old, new) in enumerate(zip(found.grid, grid, strict=True))
        for column, cell in enumerate(new)
        if column >= len(old) or old[column] != cell
    }
    arrivals = {cell: new for cell, (_, new) in changes.items()}
    for path, placement in _placements(found):
        cell = tuple(member(placement, "at") or ())
        if cell not in changes or member(placement, "entity") is not None:
            continue
        left, came = changes[cell]
        was = found.legend[left].entity if left in found.legend else None
        if arrived := next((each for each, new in arrivals.items() if new == left), None):
            del arrivals[arrived]
            draft.set((*path, "at"), list(arrived))
        elif was and (came not in found.legend or found.legend[came].entity != was):
            draft.remove(path)
            draft.notes.append(f"The {was} at {list(cell)} had values of its own, which went with it.")


def _placements(found: WrittenMap) -> Iterator[tuple[Path, Any]]:
    """The last first, so that one can be removed on the way."""
    for at, each in reversed(list(enumerate(items(found.source, "placements")))):
        yield (*found.path, "placements", at), each


def repaint(draft: Draft, level: str, becomes: Callable[[WrittenMap, str], str]) -> int:
    """Changes characters all over a map, and tells how many cells that was."""
    found = map_of(draft, level, locked_too=True)
    grid = [[becomes(found, cell) for cell in row] for row in found.grid]
    grid = [[_blank(found) if cell == "" else cell for cell in row] for row in grid]
    changed = sum(a != b for old, new in zip(found.grid, grid, strict=True) for a, b in zip(old, new, strict=True))
    if changed:
        write_grid(draft, found, grid)
        _follow_cells(draft, found, grid)
    return changed


def remove_doors(draft: Draft, level: str, like: str, to: str | None = None) -> int:
    """Takes from a level what, in the built level `like`, leads to that one or else to any. Tells how many."""

    def leads(placement: Placement) -> bool:
        own = [
            (draft.manifest[name], values) for name, values in placement.components.items() if name in draft.manifest
        ]
        named = [
            value for spec, values in own for key, value in values.items() if spec.parameters[key].refers == "level"
        ]
        return to in named if to else any(named)

    built = next(each for each in draft.game.levels if each.name == like)
    doors = {(each.column, each.row) for each in built.placements if leads(each)}
    found = map_of(draft, level, locked_too=True)
    if doors and not found.locked:
        runs = [Run(column=column, row=row, symbol=EMPTY) for column, row in doors]
        write_grid(draft, found, with_runs(found, runs))
    for path, placement in _placements(found):
        if tuple(member(placement, "at")) in doors:
            draft.remove(path)
    return len(doors)


def resize(sources: Sources, wish: Resize) -> Stored:
    sources.label = f"Resize {wish.level}"
    sources.must_be_as_seen(*wish.seen)
    draft = Draft(own(sources, wish.level))
    found = map_of(draft, wish.level)
    left, right, top, bottom = (wish.by.get(side, 0) for side in ("left", "right", "up", "down"))
    width, height = max(map(len, found.grid)), len(found.grid)
    if max(map(abs, (left, right, top, bottom))) > _MOST_AT_ONCE:
        raise GamekilnError(f"a side can move by {_MOST_AT_ONCE} cells at a time")
    columns, rows = range(-left, width + right), range(-top, height + bottom)
    if min(width + min(left, 0) + min(right, 0), height + min(top, 0) + min(bottom, 0)) < 1:
        raise GamekilnError("that would leave nothing of the map", f"it has {width} columns and {height} rows")
    cells = {(x, y): cell for y, row in enumerate(found.grid) for x, cell in enumerate(row)}
    is_staggered = draft.editor.is_staggered
    if is_staggered and top % 2:
        raise GamekilnError("every second row is shifted, so the top moves two rows at a time", "use an even number")
    shut = {(columns[-1], y) for y in rows if is_staggered and y % 2}
    lost = {
        at: found.legend.get(cell)
        for at, cell in cells.items()
        if not (at[0] in columns and at[1] in rows) or at in shut
    }
    cells = {at: cell for at, cell in cells.items() if at not in shut}
    things = {swatch.entity for swatch in lost.values() if swatch and swatch.entity}
    blank = _blank(found)
    write_grid(draft, found, [[cells.get((x, y), blank) for x in columns] for y in rows], top)
    for path, placement in _placements(found):
        x, y = member(placement, "at")
        if x in columns and y in rows:
            draft.set((*path, "at"), [x + left, y + top])
        else:
            things |= {member(placement, "entity")} - {None}
            draft.remove(path)
    if things:
        ask(wish, f"That cuts off {', '.join(sorted(things))}.", "Resize")
    if left or top:
        _shift_the_rest(draft, found, left, top)
    return draft.store()


def _shift_the_rest(draft: Draft, found: WrittenMap, left: int, top: int) -> None:
    if at := member(member(found.source, "camera"), "at"):
        draft.set((*found.path, "camera", "at"), [max(0, at[0] + left), max(0, at[1] + top)])
    for name, path, level in list(levels(draft.graph)):
        for side, edge in (member(level, "edges") or {}).items():
            to = member(edge, "to") or edge
            by = top if fold(side) in ("left", "right") else left
            by *= (name == found.level) - (isinstance(to, str) and fold(to) == fold(found.level))
            if by:
                draft.set((*path, "edges", side), {"to": to, "offset": (member(edge, "offset") or 0) + by})
    if _NAMES_A_CELL.search(repr([member(draft.graph, "rules"), member(found.source, "rules")])):
        draft.notes.append("The cells have new numbers. Look over the rules that name a column or a row.")
