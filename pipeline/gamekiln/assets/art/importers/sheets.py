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
_UNEVEN = 1.7
_LEAST_SIDE = 8
_REPEATS = ((0.9, 0.85), (0.7, 0.45), (0.5, 0.12))
"""How much strips must overlap, and how much of their width may then run across the cut, to pass for frames."""


@dataclass(frozen=True)
class Grid:
    width: int
    height: int
    margin: int = 0
    spacing: int = 0


class Doubt(GamekilnError):
    """The frames that were found may not be the sheet's own."""

    likely: tuple[int, int] | None = None


def cut_by_grid(sheet: Pixels, grid: Grid, path: str) -> list[list[Pixels]]:
    """Every whole cell. What is left over at the right or the bottom is ignored."""
    height, width = sheet.shape[:2]
    lefts = range(grid.margin, width - grid.width + 1, grid.width + grid.spacing)
    tops = range(grid.margin, height - grid.height + 1, grid.height + grid.spacing)
    if not 0 < len(lefts) * len(tops) <= MAX_FRAMES:
        raise GamekilnError(
            f"{path} is {width}x{height}, which makes {len(lefts) * len(tops)} cells of {grid.width}x{grid.height}",
            "give the grid as the size of one frame in pixels",
        )
    return [[sheet[top : top + grid.height, left : left + grid.width] for left in lefts] for top in tops]


def left_over(sheet: Pixels, grid: Grid, path: str) -> GamekilnError | None:
    """A grid that leaves some of the drawing out is probably not the sheet's own."""
    height, width = sheet.shape[:2]
    right, bottom = (
        length - (length - grid.margin + grid.spacing) % (side + grid.spacing)
        for length, side in ((width, grid.width), (height, grid.height))
    )
    if max(sheet[:, right:, 3].max(initial=0), sheet[bottom:, :, 3].max(initial=0)) <= _FAINT:
        return None
    message = f"{path} is {width}x{height}, and a grid of {grid.width}x{grid.height} leaves out some of its drawing"
    return GamekilnError(message, "check the grid, the margin and the spacing, or crop the image")


def cut_by_gutters(sheet: Pixels, path: str) -> tuple[list[list[Pixels]], GamekilnError | None]:
    """The rows of frames, and the reason to doubt them, if there is one."""
    drawn = sheet[..., 3] > _FAINT
    bands = _runs(drawn.max(axis=1))
    if not bands:
        return [[sheet]], None
    rows: list[list[_Span]] = []
    for top, bottom in bands:
        rows.append(_runs(drawn[top:bottom].max(axis=0)))
        check_frames(path, sum(map(len, rows)))
    if len(bands) == 1 and _is_tight_strip(drawn, rows[0]):
        side = sheet.shape[0]
        squares = np.split(sheet, sheet.shape[1] // side, axis=1)
        return [squares], _doubt(path, "its frames touch", squares, (_period(drawn.T, sheet.shape[1]) or side, side))
    # Where frames lie on an even grid, its cells keep them where the artist put them, so bobs and lunges survive.
    cell_rows = _even_cells([bands], sheet.shape[0]) or [bands]
    cell_columns = _even_cells(rows, sheet.shape[1]) or rows
    cut = [
        [sheet[top:bottom, left:right] for left, right in columns]
        for (top, bottom), columns in zip(cell_rows[0], cell_columns, strict=True)
    ]
    frames = [frame for row in cut for frame in row]
    heights, widths = ([frame.shape[axis] for frame in frames] for axis in (0, 1))
    finer = _period(drawn.T, max(widths)), _period(drawn, max(heights))
    if any(finer):
        likely = finer[0] or max(widths), finer[1] or max(heights)
        return cut, _doubt(path, "it may hold smaller frames that touch", frames, likely)
    if any(max(sides) >= _UNEVEN * min(sides) for sides in (heights, widths)):
        return cut, _doubt(path, "its drawings differ in size, and lie on no grid", frames, None)
    return cut, None


def _doubt(path: str, why: str, frames: list[Pixels], likely: tuple[int, int] | None) -> GamekilnError:
    height, width = (max(frame.shape[axis] for frame in frames) for axis in (0, 1))
    size = "{}x{}".format(*likely) if likely else "WIDTHxHEIGHT"
    doubt = Doubt(
        f"{path} was read as {len(frames)} frame{'s' * (len(frames) > 1)} of {width}x{height}, but {why}",
        f'give the frame size: "sprite": {{"file": ..., "grid": "{size}"}}, or --grid {size} to `sprites import`',
    )
    doubt.likely = likely
    return doubt


def _period(drawn: Mask, found: int) -> int | None:
    """A height well under `found` at which the outline repeats down the sheet, and narrows between the repeats."""
    length, fullest = len(drawn), int(drawn.sum(axis=1).max())
    likely = []
    for size in range(_LEAST_SIDE, int(found / _UNEVEN) + 1):
        if length % size:
            continue
        strips = drawn.reshape(-1, size, drawn.shape[1])
        # Rows of a sheet differ in length, so only where both strips hold something are they compared.
        filled = strips.max(axis=1, keepdims=True)
        both = filled[1:] & filled[:-1]
        if both.sum() < filled[1:].sum() / 3 or not both.any():
            continue
        alike = (strips[1:] & strips[:-1]).sum() / ((strips[1:] | strips[:-1]) & both).sum()
        joined = (strips[1:, 0] & strips[:-1, -1]).sum(axis=1).mean() / fullest
        if any(alike >= least_alike and joined <= most_joined for least_alike, most_joined in _REPEATS):
            likely.append((round(float(joined), 1), size))
    return min(likely)[1] if likely else None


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
