"""Where the tiles are in a user's tileset, and in which layout: as the graph says, or as far as the picture tells."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from gamekiln.assets.art.png import Pixels
from gamekiln.graph.skin import OwnTileset, TileLayout
from gamekiln.system.errors import GamekilnError

SMALLEST = 4
LAYOUTS = "use one square tile; a row of top, fill and platform; or a 3x3 block with a row of platforms under it"
SHAPES: dict[TileLayout, tuple[int, int]] = {
    "row": (3, 1),
    "block": (3, 4),
    "corners": (5, 4),
    "godot": (12, 4),
    "rpgmaker": (2, 3),
}
"""The columns and rows that each layout reads."""
_GODOT_HOLE = (1, 10)
_WIDEST_GAP = 8


class Grid(NamedTuple):
    size: int
    margin: int = 0
    spacing: int = 0

    def count(self, length: int) -> int:
        return max((length - self.margin + self.spacing) // (self.size + self.spacing), 0)

    def cut(self, image: Pixels) -> Pixels:
        """As (row, column, y, x, channel). A partial last row or column is left out."""
        rows, columns = (
            np.add.outer(self.margin + np.arange(self.count(length)) * (self.size + self.spacing), np.arange(self.size))
            for length in image.shape[:2]
        )
        return image[rows[:, None, :, None], columns[None, :, None, :]]


class Sheet(NamedTuple):
    cells: Pixels
    layout: TileLayout
    doubt: tuple[str, str] | None
    """What may have been misread, and what to write."""


def read_sheet(image: Pixels, given: OwnTileset, tile_size: int) -> Sheet:
    grid, doubt = _grid(image, given, tile_size)
    cells = grid.cut(image)
    column, row = given.at or (0, 0)
    if row >= cells.shape[0] or column >= cells.shape[1]:
        message = f"{given.file} has {cells.shape[1]}x{cells.shape[0]} tiles of {grid.size} pixels"
        raise GamekilnError(f"{message}, so none is at [{column}, {row}]", 'correct "at" or "grid"; both count from 0')
    cells = cells[row:, column:]
    drawn = _drawn(cells)
    layout = given.layout or ("godot" if _is_godots(drawn) else "block" if len(cells) >= 3 else "row")
    if not given.layout and drawn.shape == (3, 2) and drawn[1:].all() and given.grid:
        layout = "rpgmaker"
    columns, rows = SHAPES[layout]
    if not (doubt or given.layout or given.at) and drawn.sum() > drawn[:rows, :columns].sum():
        read = f"the first {min(columns, drawn.shape[1])}x{min(rows, len(drawn))} are read, as a {layout}"
        message = f"{given.file} has {drawn.shape[1]}x{len(drawn)} tiles of {grid.size} pixels, and only {read}"
        doubt = message, _ask(given, f'"grid": {grid.size}, "layout": "{layout}"') + ', with "at" to choose other tiles'
    return Sheet(cells, layout, doubt)


def _ask(given: OwnTileset, keys: str) -> str:
    return f'say how it is laid out, as in {{"file": "{given.file}", {keys}}}'


def _drawn(cells: Pixels) -> np.ndarray:
    return np.asarray(cells[..., 3].any(axis=(2, 3)))


def _is_godots(drawn: np.ndarray) -> bool:
    """Its 47 tiles fill 12x4 cells but for one, which no other layout leaves empty."""
    return drawn.shape == (4, 12) and not drawn[_GODOT_HOLE] and int(drawn.sum()) == 47


def _grid(image: Pixels, given: OwnTileset, tile_size: int) -> tuple[Grid, tuple[str, str] | None]:
    height, width = image.shape[:2]
    if given.grid and (given.margin is not None or given.spacing is not None):
        return Grid(given.grid, given.margin or 0, given.spacing or 0), None
    found = [each for each in _grids_between_gaps(image) if given.grid in (None, each.size)]
    found = [each for each in found if given.margin in (None, each.margin) and given.spacing in (None, each.spacing)]
    if found and given != OwnTileset(file=given.file):
        return found[0], None
    if given.grid:
        over = max(width % given.grid, height % given.grid)
        message = f"{given.file} is {width}x{height}, where touching tiles of {given.grid} leave {over} pixels over"
        return Grid(given.grid), (message, 'give its "margin" and "spacing", even if they are 0') if over else None
    if given.margin or given.spacing or given.at:
        raise GamekilnError(f"the size of the tiles in {given.file} cannot be told", 'add "grid", such as 16')
    if given.layout:
        return Grid(_size_in_layout(given, width, height, tile_size)), None
    if width == 3 * height and height % 4 == 0 and _is_godots(_drawn(Grid(height // 4).cut(image))):
        return Grid(height // 4), None
    # One tile of bars has such gaps too.
    if found and not (width == height and height in (tile_size, tile_size // 2)):
        return _at_gaps(found[0], given, width, height, tile_size)
    size = _usual_size(given, width, height, tile_size)
    if width * 3 == height * 2:
        message = f"{given.file} has the shape of an RPG Maker autotile, but is read as tiles of {size} pixels"
        return Grid(size), (message, _ask(given, '"layout": "rpgmaker"'))
    if size == height > tile_size:
        message = f"{given.file} is read as {'one tile' if width < 2 * size else 'a row of tiles'} of {size} pixels"
        return Grid(size), (message, _ask(given, '"grid": 16, "spacing": 1') + f', or confirm it with "grid": {size}')
    return Grid(size), None


def _at_gaps(gaps: Grid, given: OwnTileset, width: int, height: int, tile_size: int) -> tuple[Grid, tuple[str, str]]:
    """Touching tiles with a clear rim look just like tiles with gaps, so the graph is asked either way."""
    keys = ", ".join(f'"{key}": {value}' for key, value in zip(("grid", "margin", "spacing"), gaps, strict=True))
    step = gaps.size + gaps.spacing
    if width % step == height % step == 0:
        with suppress(GamekilnError):
            size = _usual_size(given, width, height, tile_size)
            hint = f'{_ask(given, keys)}, or keep them with "grid": {size}, "spacing": 0'
            return Grid(size), (f"{given.file} seems to have gaps between its tiles, which will show", hint)
    return gaps, (f"{given.file} is cut at its gaps, into tiles of {gaps.size} pixels", _ask(given, keys))


def _grids_between_gaps(image: Pixels) -> list[Grid]:
    """The grids that fill the picture with only clear pixels between their tiles, the tightest first."""
    ink = image[..., 3] > 0
    lines = [np.asarray(ink.any(axis=axis)) for axis in (1, 0)]
    # A gap follows a tile's last line, which narrows the sizes to try to a few.
    ends = {int(end) + 1 for each in lines for end in np.flatnonzero(each[:-1] & ~each[1:])[:4]}
    found = []
    for spacing in range(1, _WIDEST_GAP + 1):
        for margin in range(_WIDEST_GAP + 1):
            grids = (Grid(end - margin, margin, spacing) for end in sorted(ends) if end - margin >= 2 * SMALLEST)
            found += [grid for grid in grids if all(_fits(grid, each) for each in lines)]
    return sorted(grid for grid in found if max(grid.count(len(each)) for each in lines) > 1)


def _fits(grid: Grid, has_ink: np.ndarray) -> bool:
    count, step = grid.count(len(has_ink)), grid.size + grid.spacing
    if not count or len(has_ink) - (grid.margin + count * step - grid.spacing) not in (0, grid.margin, grid.spacing):
        return False
    within = (np.arange(len(has_ink)) - grid.margin) % step
    inside = (np.arange(len(has_ink)) >= grid.margin) & (within < grid.size)
    edges = has_ink[inside & (within == 0)].any() and has_ink[inside & (within == grid.size - 1)].any()
    return bool(edges) and not has_ink[~inside].any()


def _size_in_layout(given: OwnTileset, width: int, height: int, tile_size: int) -> int:
    assert given.layout
    if given.layout in ("row", "block"):
        return height if given.layout == "row" and height <= width else _usual_size(given, width, height, tile_size)
    columns, rows = SHAPES[given.layout]
    if width % columns or height / (width // columns) not in (rows, 3 if given.layout == "corners" else rows):
        message = f"{given.file} is {width}x{height}, which is not the {columns}x{rows} tiles of that layout"
        raise GamekilnError(message, 'add "grid", with "margin" and "spacing" if there are gaps')
    return width // columns


def _usual_size(given: OwnTileset, width: int, height: int, tile_size: int) -> int:
    """The game's own tile size or half of it if the image suits that, and otherwise what its shape suggests."""
    if height == tile_size <= width:
        return height
    for size in (tile_size, tile_size // 2):
        if size and height % size == 0 and min(width, height) >= 3 * size:
            return size
    if height % 4 == 0 and height * 3 <= width * 4 < height * 4 and height // 4 >= SMALLEST:
        return height // 4
    if height % 3 == 0 and height <= width < height * 4 / 3 and height > tile_size and height // 3 >= 2 * SMALLEST:
        return height // 3
    if SMALLEST <= height <= width:
        return height
    hint = _ask(given, '"layout": "rpgmaker"') if width * 3 == height * 2 else f'{LAYOUTS}; or give its "grid"'
    raise GamekilnError(f"{given.file} is {width}x{height}, which fits no layout of tiles", hint)
