"""The seam between a level's `map` and its terrain. Text is read here; `Media` brings the other sources."""

from collections import Counter
from typing import Any

from gamekiln.graph import limits
from gamekiln.graph.model import EMPTY, SOLID
from gamekiln.graph.paths import Path
from gamekiln.graph.report import shown
from gamekiln.graph.resolve.context import Context, MapSource
from gamekiln.graph.resolve.legend import symbol
from gamekiln.graph.resolve.map_data import Legend, MapData, Meaning
from gamekiln.graph.suggest import quote
from gamekiln.graph.text import cells, read_text

_LONGEST_ROW = 32 * limits.MAP_SIDE
"""No real character is made of more than a few dozen code points, so a longer row need not be cut up to be refused."""


def resolve_map(raw: Any, legend: Legend, path: Path, context: Context) -> MapData | None:
    for source in (*context.media.map_sources(), *SOURCES):
        if source.takes(raw):
            with context.blaming(path):
                return source.read(raw, legend, path, context)
            return None
    hint = 'write a list of rows, or the path of a text file, a Tiled or LDtk file or a generator: "levels/one.txt"'
    context.report.error("E_SCHEMA", path, f"a map cannot be {shown(raw)}", hint)
    return None


def fits_limits(width: int, height: int, path: Path, context: Context) -> bool:
    if max(width, height) > limits.MAP_SIDE or width * height > limits.MAP_CELLS:
        hint = f"keep it to {limits.MAP_SIDE} cells a side and {limits.MAP_CELLS} in all, or split it into levels"
        context.report.error("E_LIMIT", path, f"the map is too large, with at least {width}x{height} cells", hint)
        return False
    return True


def from_rows(rows: list[Any], legend: Legend, path: Path, context: Context) -> MapData | None:
    report = context.report
    for at, row in enumerate(rows):
        if not isinstance(row, str):
            report.error("E_SCHEMA", (*path, at), f"a row cannot be {shown(row)}", 'write it as text: "..P..#"')
            return None
    if not any(rows):
        report.error("E_MAP", path, "the map is empty", 'give it rows, such as [".P.", "###"]')
        return None
    grid: list[str | list[str]] = []
    for row in rows:
        grid.append(row if row.isascii() or len(row) > _LONGEST_ROW else cells(row))
        if not fits_limits(len(grid[-1]), len(rows), path, context):
            return None
    data = _read_cells(grid, max(map(len, grid)), legend, path, context)
    if data and not report.failed(path):
        _check_widths(grid, path, context)
    return data


def from_text_file(name: str, legend: Legend, path: Path, context: Context) -> MapData | None:
    file = context.existing_file(name, path)
    if file is None:
        return None
    rows = read_text(context.files, file, limits.GRAPH_BYTES).rstrip().split("\n", limits.MAP_SIDE)
    return from_rows([row.rstrip() for row in rows], legend, path, context)


SOURCES = [
    MapSource(lambda raw: isinstance(raw, list), from_rows),
    MapSource(lambda raw: isinstance(raw, str) and bool(raw), from_text_file),
]


def _read_cells(
    grid: list[str | list[str]], width: int, legend: Legend, path: Path, context: Context
) -> MapData | None:
    known = {".": Meaning(), " ": Meaning()} | legend
    data = MapData([], complete=not any(meaning.unknown for meaning in legend.values()))
    meanings: dict[str, Meaning] = {}
    terrain: dict[str, str] = {}
    for row, line in enumerate(grid):
        present = set(line)
        for cell in sorted(present - meanings.keys(), key=line.index):
            if symbol(cell) not in known:
                _unknown_cell(cell, legend, (*path, row, line.index(cell)), context)
                data.complete = False
            meanings[cell] = known.get(symbol(cell), Meaning())
            terrain[cell] = meanings[cell].terrain
        data.rows.append("".join(map(terrain.__getitem__, line)).ljust(width, EMPTY))
        if any(meanings[cell].entity for cell in present):
            for column, cell in enumerate(line):
                if meanings[cell].entity:
                    data.placements.append(meanings[cell].placed(column, row))
                    data.placements += (Meaning(entity=other).placed(column, row) for other in meanings[cell].others)
            if len(data.placements) > limits.PLACEMENTS:
                message = f"the map places more than {limits.PLACEMENTS} entities"
                context.report.error("E_LIMIT", path, message, "place fewer, or split it into levels")
                return None
    _fill_under_entities(data, context)
    return data


def _fill_under_entities(data: MapData, context: Context) -> None:
    """A character is an entity or terrain, so a fish would leave a dry cell. It takes the kind around it."""
    table, cells = context.terrain, "".join(data.rows)
    fluid = {each for each, kind in table.items() if not (kind.is_ground or kind.damage) and each in cells} - {EMPTY}
    taken = {(each.column, each.row) for each in data.placements} if fluid else set()
    beyond: dict[tuple[int, int, int, int], str] = {}
    for across, down in ((-1, 0), (1, 0), (0, -1), (0, 1)):  # The first cell that way with no entity in it.
        for column, row in sorted(taken, reverse=across + down > 0):
            x, y = column + across, row + down
            cell = data.rows[y][x] if 0 <= y < len(data.rows) and 0 <= x < len(data.rows[y]) else SOLID
            beyond[column, row, across, down] = beyond.get((x, y, across, down), cell)
    for column, row in taken:
        left, right, up, below = (beyond[column, row, *way] for way in ((-1, 0), (1, 0), (0, -1), (0, 1)))
        # From the side, the surface of a pool has air over it.
        around = [left, right, below, *[up] * (up != EMPTY or not context.genre.side_view)]
        for kind in sorted(fluid.intersection(around)):
            if kind == left == right or kind == up == below or (around.count(kind) > 1 and EMPTY not in around):
                data.rows[row] = data.rows[row][:column] + kind + data.rows[row][column + 1 :]


def _unknown_cell(cell: str, legend: Legend, path: Path, context: Context) -> None:
    if cell == "\t":
        context.report.error("E_MAP", path, "a tab has no fixed width in a map", "replace it with dots or spaces")
        return
    if not cell.isprintable():
        hint = "delete this invisible character"
    elif cell.swapcase() in legend:
        hint = f"did you mean {quote(cell.swapcase())}?"
    else:
        example = {"#": '"solid"', "=": '"oneway"'}.get(cell, '"solid", "oneway" or an entity')
        hint = f"add it to the legend as {example}, or write . for an empty cell"
    context.report.error("E_MAP", path, f"{quote(cell)} is not in the legend", hint)


def _check_widths(grid: list[str | list[str]], path: Path, context: Context) -> None:
    """Rows are padded. Where dots mark the empty cells, an odd row is a slip, unless all rows are trimmed."""
    grid = [line if list(line[:2]) != ["."] else "" for line in grid]  # A lone dot stands for an empty row.
    widths = Counter(len(line) for line in grid if line) or Counter([0])
    usual = max(widths, key=lambda width: (widths[width], width))
    odd = [row for row, line in enumerate(grid) if line and len(line) != usual]
    trimmed = len(odd) >= widths[usual] and not any(line[-1] == "." for line in grid if line)
    if odd and not trimmed and any("." in line for line in grid):
        length = len(grid[odd[0]])
        others = f" ({len(odd) - 1} more rows differ too)" if len(odd) > 1 else ""
        message = f"this row has {length} cells and most have {usual}{others}; short rows end in empty cells"
        hint = (
            f"add {usual - length} cells" if length < usual else f"remove {length - usual} cells, or widen the others"
        )
        context.report.warning("W_MAP_WIDTH", (*path, odd[0], min(length, usual)), message, hint)
