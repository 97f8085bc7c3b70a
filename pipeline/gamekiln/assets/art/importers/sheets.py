"""Cuts a sheet into rows of frames: along a grid, or along the transparent gutters between them."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from gamekiln.assets.art.importers.images import MAX_FRAMES, check_frames
from gamekiln.assets.art.png import Pixels
from gamekiln.assets.art.sprites.trace import Mask
from gamekiln.system.errors import GamekilnError

_Span = tuple[int, int]
_FAINT = 8
_FRAGMENT = 0.4
"""A run shorter than this share of the longest is a loose part of its neighbour: a spark, a hat, a shadow."""


@dataclass(frozen=True)
class Grid:
    width: int
    height: int
    margin: int = 0
    spacing: int = 0


def cut_by_grid(sheet: Pixels, grid: Grid, path: str) -> list[list[Pixels]]:
    """Every whole cell. What is left over at the right or the bottom is ignored."""
    height, width = sheet.shape[:2]
    lefts = range(grid.margin, width - grid.width + 1, grid.width + grid.spacing)
    tops = range(grid.margin, height - grid.height + 1, grid.height + grid.spacing)
    if not 0 < len(lefts) * len(tops) <= MAX_FRAMES:
        raise GamekilnError(
            f"{path} is {width}x{height}, which makes {len(lefts) * len(tops)} cells of {grid.width}x{grid.height}",
            "give --grid the size of one frame in pixels",
        )
    return [[sheet[top : top + grid.height, left : left + grid.width] for left in lefts] for top in tops]


def cut_by_gutters(sheet: Pixels, path: str) -> list[list[Pixels]]:
    drawn = sheet[..., 3] > _FAINT
    bands = _runs(drawn.max(axis=1))
    if not bands:
        return [[sheet]]
    rows: list[list[_Span]] = []
    for top, bottom in bands:
        rows.append(_runs(drawn[top:bottom].max(axis=0)))
        check_frames(path, sum(map(len, rows)))
    if len(bands) == 1 and _is_tight_strip(drawn, rows[0]):
        return [np.split(sheet, sheet.shape[1] // sheet.shape[0], axis=1)]
    # Where frames lie on an even grid, its cells keep them where the artist put them, so bobs and lunges survive.
    cell_rows = _even_cells([bands], sheet.shape[0]) or [bands]
    cell_columns = _even_cells(rows, sheet.shape[1]) or rows
    return [
        [sheet[top:bottom, left:right] for left, right in columns]
        for (top, bottom), columns in zip(cell_rows[0], cell_columns, strict=True)
    ]


def _runs(drawn: Mask) -> list[_Span]:
    edges = np.flatnonzero(np.diff(drawn, prepend=False, append=False)).tolist()
    runs = list(zip(edges[::2], edges[1::2], strict=True))
    least = max((end - start for start, end in runs), default=0) * _FRAGMENT
    index = 0
    while index < len(runs):
        start, end = runs[index]
        before = start - runs[index - 1][1] if index else len(drawn)
        after = runs[index + 1][0] - end if index + 1 < len(runs) else len(drawn)
        if end - start >= least or min(before, after) > least:
            index += 1
            continue
        index -= before <= after
        runs[index : index + 2] = [(runs[index][0], runs[index + 1][1])]
    return runs


def _even_cells(lines: list[list[_Span]], length: int) -> list[list[_Span]] | None:
    """The cells of the coarsest even division of `length` that holds each run in a cell of its own."""
    most = max(map(len, lines))
    for count in range(most, 2 * most + 1):
        size = length // count
        cells = [[(start // size * size, start // size * size + size) for start, _ in runs] for runs in lines]
        inside = all(
            run[1] <= cell[1] for pair in zip(lines, cells, strict=True) for run, cell in zip(*pair, strict=True)
        )
        if length % count == 0 and inside and all(a != b for line in cells for a, b in pairwise(line)):
            return cells
        if size == 1:
            break
    return None


def _is_tight_strip(drawn: Mask, runs: list[_Span]) -> bool:
    """Square frames in a row, some of which touch. A long platform differs: it is solid across the cuts."""
    height, width = drawn.shape
    if width % height or width < 3 * height or max(end - start for start, end in runs) <= height:
        return False
    cuts = np.arange(height, width, height)
    return bool((drawn[:, cuts - 1] & drawn[:, cuts]).mean() < drawn.mean() / 2)
