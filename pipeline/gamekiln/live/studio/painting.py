"""The map painter: a level's map as it is written, and painted cells put back into the file that holds it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from pydantic import Field

from gamekiln.design.origin import GRAPH
from gamekiln.errors import GamekilnError
from gamekiln.files import Outputs, digest, normalize
from gamekiln.graph import edit, limits
from gamekiln.graph.model import EMPTY, Game, Level, Placement
from gamekiln.graph.patches import OVERRIDES
from gamekiln.graph.paths import Path, spell
from gamekiln.graph.resolve.legend import TERRAIN, symbol
from gamekiln.graph.suggest import match
from gamekiln.graph.text import cells, decode, read_text
from gamekiln.live.studio.guard import Body, Refusal, inside
from gamekiln.live.studio.parameters import overridden
from gamekiln.live.studio.rules import member
from gamekiln.live.studio.sources import Edit, Sources, Stored, Versions

_LINE_END = re.compile(r"(\r\n|\r|\n)")
_EDITORS = {".tmx": "Tiled", ".tmj": "Tiled", ".json": "Tiled or LDtk", ".ldtk": "LDtk"}


@dataclass(frozen=True)
class Swatch:
    """What a character of the legend stands for."""

    terrain: str = EMPTY
    entity: str | None = None


@dataclass(frozen=True)
class WrittenMap:
    level: str
    path: Path
    source: Any
    """The level, with tuning and overrides laid over it."""
    legend: dict[str, Swatch]
    grid: list[list[str]]
    file: str
    """Where painting it is stored."""
    locked: str = ""
    """Why it cannot be painted."""


@dataclass
class MapView:
    versions: Versions
    levels: list[str]
    level: str
    path: str
    file: str
    locked: str
    grid: list[list[str]]
    legend: list[tuple[str, Swatch]]
    is_hand_written: bool
    tile_size: int = 32
    built_rows: tuple[str, ...] = ()
    """The terrain of the last good build, which `picture` shows."""
    picture: str = ""
    placed: list[Placement] = field(default_factory=list)
    """What stands in the level without being on the grid."""


class Cell(Body):
    column: int = Field(ge=0, lt=limits.MAP_SIDE)
    row: int = Field(ge=0)
    symbol: str


class Paint(Edit):
    level: str
    cells: list[Cell] = Field(min_length=1)


def describe(sources: Sources, game: Game | None, name: str) -> MapView:
    maps = list(_maps(sources))
    if not maps:
        raise GamekilnError("the graph has no level", "add `level`, or a list of `levels`")
    found = next((each for each in maps if each.level == name), maps[0])
    view = MapView(
        versions=sources.versions(GRAPH, OVERRIDES, *([] if found.locked else [found.file])),
        levels=[each.level for each in maps],
        level=found.level,
        path=spell(found.path),
        file=found.file,
        locked=found.locked,
        grid=[[symbol(cell) for cell in row] for row in found.grid],
        legend=list(found.legend.items()),
        is_hand_written=sources.is_hand_written,
    )
    if game and (level := next((each for each in game.levels if each.name == found.level), None)):
        _add_built(view, game, level)
    return view


def paint(sources: Sources, wish: Paint) -> Stored:
    found = next((each for each in _maps(sources) if each.level == wish.level), None)
    if found is None:
        raise Refusal(404, "there is no such level")
    if found.locked:
        raise GamekilnError(found.locked)
    text, grid = sources.open(found.file), _painted(found, wish.cells)
    rows = {at: "".join(row) for at, row in enumerate(grid) if row != found.grid[at]}
    if found.file == OVERRIDES:
        place = ("level",) if found.path == ("level",) else ("levels", found.level)
        return sources.store({OVERRIDES: overridden(sources, (*place, "map"), ["".join(row) for row in grid])})
    if found.file == GRAPH:
        for at, row in rows.items():
            text = edit.set_value(text, (*found.path, "map", at), row, GRAPH)
    else:
        text = _with_lines(text, rows, found.file)
    return sources.store(_with_moved_placements(sources, found, grid, {found.file: text}))


def _maps(sources: Sources) -> Iterator[WrittenMap]:
    graph = sources.graph()
    levels = member(graph, "levels")
    if isinstance(levels, list):
        for at, level in enumerate(levels):
            yield _map(sources, graph, level, str(member(level, "name") or f"level{at + 1}"), ("levels", at))
    elif level := member(graph, "level"):
        yield _map(sources, graph, level, str(member(level, "name") or "main"), ("level",))


def _map(sources: Sources, graph: Any, level: Any, name: str, path: Path) -> WrittenMap:
    written = member(level, "map")
    legend = {EMPTY: Swatch()} | _legend(graph, member(graph, "legend")) | _legend(graph, member(level, "legend"))
    if locked := _why_locked(sources, written):
        return WrittenMap(name, path, level, {}, [], "", locked)
    if isinstance(written, str):
        file = normalize(written)
        rows = [row.rstrip() for row in read_text(sources.files, file, limits.GRAPH_BYTES).rstrip().split("\n")]
    else:
        patch = sources.overrides()
        patched = member(patch, "level") if path == ("level",) else member(member(patch, "levels"), name)
        file, rows = GRAPH if sources.is_hand_written and member(patched, "map") is None else OVERRIDES, written
    return WrittenMap(name, path, level, legend, [cells(row) for row in rows], file)


def _why_locked(sources: Sources, written: Any) -> str:
    if isinstance(written, list):
        readable = written and all(isinstance(row, str) for row in written)
        return "" if readable else "This map's rows cannot be read. Mend them in a text editor."
    file = written if isinstance(written, str) else member(written, "generator") or member(written, "file")
    if not isinstance(file, str):
        return "This level has no map that can be read. Mend it in a text editor."
    suffix = "." + file.lower().rpartition(".")[2]
    if suffix == ".py":
        return f"{file} generates this map, so it cannot be painted. Edit that script, and the map follows."
    if suffix in _EDITORS or not isinstance(written, str):
        editor = _EDITORS.get(suffix, "its editor")
        return f"This map comes from {file}, so it cannot be painted. Save it in {editor}, and the map follows."
    try:
        inside(sources.top, sources.files.root / normalize(file))
    except (Refusal, ValueError):
        return f"{file} lies outside {sources.top.name}, so it cannot be painted. Use a text editor."
    return ""


def _legend(graph: Any, written: Any) -> dict[str, Swatch]:
    entities = member(graph, "entities")
    swatches = {}
    for key, value in written.items() if isinstance(written, dict) else ():
        word = str(member(value, "entity") or value)
        name = match(word, [*(entities if isinstance(entities, dict) else ()), *TERRAIN]) or word
        if symbol(key) != " ":
            swatches[symbol(key)] = Swatch(TERRAIN[name]) if name in TERRAIN else Swatch(entity=name)
    return swatches


def _add_built(view: MapView, game: Game, level: Level) -> None:
    view.tile_size, view.built_rows = game.settings.tile_size, level.rows
    look = game.settings.model_dump_json() + level.model_dump_json(exclude={"placements", "rules"})
    view.picture = f"levels/{level.name}/picture?v={digest(look.encode())[:12]}"
    if view.locked:
        view.grid = [list(row) for row in level.rows]
        view.legend = [(terrain, Swatch(terrain)) for terrain in TERRAIN.values()]
        view.placed = list(level.placements)
        return
    legend = dict(view.legend)
    for each in level.placements:
        row = view.grid[each.row] if each.row < len(view.grid) else []
        if each.column < len(row) and legend.get(row[each.column], Swatch()).entity != each.entity:
            view.placed.append(each)


def _painted(found: WrittenMap, painted: list[Cell]) -> list[list[str]]:
    """Painting past the right edge widens the map. A map whose empty cells are spaces stays one."""
    blank = EMPTY if any(EMPTY in row for row in found.grid) or not any(" " in row for row in found.grid) else " "
    grid = [list(row) for row in found.grid]
    for cell in painted:
        if cell.row >= len(grid) or cell.symbol not in found.legend:
            raise GamekilnError(f"{cell.symbol!r} cannot be painted in row {cell.row}", "use the legend, on the map")
        row = grid[cell.row]
        row += [blank] * (cell.column + 1 - len(row))
        row[cell.column] = blank if cell.symbol == EMPTY else cell.symbol
    width = max(map(len, grid))
    widened = blank == EMPTY and width > max(map(len, found.grid))
    return [row + [blank] * (width - len(row)) for row in grid] if widened else grid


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
    listed = member(found.source, "placements") if sources.is_hand_written else None
    for at, placement in enumerate(listed if isinstance(listed, list) else ()):
        left = next((old for cell, (old, _) in changes.items() if list(cell) == member(placement, "at")), None)
        arrived = next((cell for cell, (_, new) in changes.items() if new == left), None)
        if arrived and member(placement, "entity") is None:
            del changes[arrived]
            text = written.get(GRAPH) or sources.open(GRAPH)
            written = written | {GRAPH: edit.set_value(text, (*found.path, "placements", at, "at"), arrived, GRAPH)}
    return written
