"""A grid of numbers or words: Tiled's CSV export, a layer of LDtk's simple export, or a spreadsheet."""

import csv
import io
import posixpath
import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from functools import partial

from gamekiln.assets.maps.drawing import Drawing, Flips, Layer, Patch, Value
from gamekiln.assets.maps.nodes import MapError
from gamekiln.graph import limits
from gamekiln.graph.report import Place
from gamekiln.graph.suggest import quote
from gamekiln.graph.text import composed, read_text
from gamekiln.system.files import Files

_SEPARATORS = "\t;,|"
_NAMED_SEPARATOR = re.compile(r'"?sep=(.)"?[;,\t]*\n', re.IGNORECASE)
_WHOLE = re.compile(r"([-+]?[0-9]{1,10})(?:[.,]0*)?")
_NOTHING = ("", ".", "-1")
_Row = tuple[int, list[str]]
"""With its line."""


def is_csv(file: str) -> bool:
    return file.lower().endswith((".csv", ".tsv"))


def read_csv(file: str, files: Files, has_entry: Callable[[str], bool]) -> Drawing:
    """Tiled's empty cell is -1 and its first tile 0; LDtk's empty cell is 0. The file and the graph tell which."""
    text = read_text(files, file, 4 * limits.GRAPH_BYTES).rstrip("\x1a\x00")
    separator, rows = _rows(file, text)
    width = _width(file, rows)
    words = {cell: _plain(cell) for _, cells in rows for cell in cells} | {"": ""}
    nothing = {*_NOTHING, *([] if "-1" in words.values() or has_entry("0") else ["0"])}
    values = [word for word in dict.fromkeys(words.values()) if word not in nothing]
    number = {word: at for at, word in enumerate(values, 1)}
    numbers = [number.get(words[cell], 0) for _, cells in rows for cell in [*cells, *[""] * width][:width]]

    def spot(index: int) -> Place:
        (line, _), column = rows[index // width], index % width
        before = text.split("\n", line)[line - 1].split(separator)[:column]
        return Place(file, line, sum(map(len, before)) + len(before) + 1)

    def value_of(at: int) -> Value:
        return _value(values[at - 1])._replace(spot=lambda: spot(numbers.index(at)))

    start = partial(Place, file)
    layer = Layer((posixpath.splitext(posixpath.basename(file))[0],), start, (1, 1), value_of=value_of)
    layer.patches = [Patch(0, 0, width, numbers, spot)]
    return Drawing(start, (1, 1), (width, len(rows)), [layer])


def _rows(file: str, text: str) -> tuple[str, list[_Row]]:
    named = _NAMED_SEPARATOR.match(text)
    lines = text.count("\n") / 2
    # A tab or a semicolon on most lines is the separator, whatever commas stand in the cells.
    separator = named[1] if named else next((each for each in _SEPARATORS if text.count(each) > lines), ",")
    if text.count(separator) > limits.MAP_CELLS or lines > limits.MAP_SIDE:
        hint = f"keep it to {limits.MAP_SIDE} cells a side and {limits.MAP_CELLS} in all, or split it into levels"
        raise MapError("the map is too large", hint, Place(file), "E_LIMIT")
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        rows = [(reader.line_num, [cell.strip() for cell in row]) for row in reader][bool(named) :]
    except csv.Error as problem:
        hint = "look for a stray quotation mark, or export it again"
        raise MapError(f"this is not CSV: {problem}", hint, Place(file, reader.line_num)) from None
    rows = [(line, cells) for line, cells in rows if cells[1:] or any(cells)]
    if not any(any(cells) for _, cells in rows):
        raise MapError("the file is empty", "export the map again", Place(file))
    return separator, _trimmed(rows)


def _trimmed(rows: list[_Row]) -> list[_Row]:
    """Where every cell is written out, blank rows and columns around them are a spreadsheet's or LDtk's padding."""
    used = [(line, cells) for line, cells in rows if any(cells)]
    spans = [[at for at, cell in enumerate(cells) if cell] for _, cells in used]
    is_full = all(len(span) == span[-1] - span[0] + 1 for span in spans)
    if not is_full or not _writes_empties(used):
        return rows
    left = min(span[0] for span in spans)
    return [(line, cells[left : span[-1] + 1]) for (line, cells), span in zip(used, spans, strict=True)]


def _width(file: str, rows: list[_Row]) -> int:
    """A short row may be a title or a slip, so it is never padded in a map that writes out its empty cells."""
    widths = Counter(len(cells) for _, cells in rows)
    usual = max(widths, key=lambda width: (widths[width], width))
    if _writes_empties(rows):
        for line, cells in rows:
            if len(cells) != usual and (len(cells) < usual or any(cells[usual:])):
                message = f"the row that starts with {quote(cells[0])} has {len(cells)} cells, and most have {usual}"
                hint = "give every row as many cells, and remove any title or note: each line is a row of the map"
                raise MapError(message, hint, Place(file, line))
        return usual
    if max(widths) * len(rows) > limits.MAP_CELLS:
        raise MapError("the map is too large", f"keep it to {limits.MAP_CELLS} cells", Place(file), "E_LIMIT")
    return max(widths)


def _writes_empties(rows: list[_Row]) -> bool:
    return any(_plain(cell) in (".", "-1", "0") for cell in {cell for _, cells in rows for cell in cells})


def _plain(cell: str) -> str:
    whole = _WHOLE.fullmatch(unicodedata.normalize("NFKC", cell).replace("\u2212", "-"))
    return str(int(whole[1])) if whole else composed(cell)


def _value(word: str) -> Value:
    """Tiled keeps a tile's flips in the top bits of its number, which can make it negative."""
    number = int(word) if _WHOLE.fullmatch(word) else 0
    if abs(number) < 2**28:
        return Value((word,), word)
    tile = str(number & 0x0FFFFFFF)
    return Value((tile,), tile, flips=Flips.of_tiled(number))
