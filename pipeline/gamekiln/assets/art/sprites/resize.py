"""Brings a stack of frames to another size without leaving the pixel grid."""

from itertools import cycle, islice, pairwise

import numpy as np
from numpy.typing import NDArray

from gamekiln.assets.art.png import Pixels
from gamekiln.assets.art.smoothing import doubled
from gamekiln.assets.art.sprites.effects import EYES
from gamekiln.assets.art.sprites.source import Kind, Stretches


def resized(frames: Pixels, kind: Kind, size: tuple[int, int]) -> Pixels:
    """`frames` (the body's mask, then the poses) have the kind's body in their middle; the result has it at `size`."""
    if size == kind.size:
        return frames
    if not (kind.repeat_x or kind.repeat_y):
        return _scaled(frames, kind.size, size)
    columns = _lines(frames.shape[2], kind.size[0], size[0], kind.repeat_x)
    rows = _lines(frames.shape[1], kind.size[1], size[1], kind.repeat_y)
    return frames.take(rows, axis=1, mode="clip").take(columns, axis=2, mode="clip")


def _scaled(frames: Pixels, drawn: tuple[int, int], size: tuple[int, int]) -> Pixels:
    width, height = drawn
    for _ in range(2):
        if size[0] > width and size[1] > height:
            frames, width, height = doubled(frames), width * 2, height * 2
    eyes = EYES[frames[1]]
    columns = _favouring(_lines(frames.shape[2], width, size[0]), eyes.sum(axis=0).tolist())
    rows = _favouring(_lines(frames.shape[1], height, size[1]), eyes.sum(axis=1).tolist())
    scaled = frames.take(rows, axis=1, mode="clip").take(columns, axis=2, mode="clip")
    # Shrinking skips lines, yet the body must still reach all four sides.
    y, x = np.nonzero(frames[0])
    top, left = (len(rows) - size[1]) // 2, (len(columns) - size[0]) // 2
    body = np.zeros_like(scaled[0])
    body[top : top + size[1], left : left + size[0]] = scaled[0, top : top + size[1], left : left + size[0]]
    body[top + _spread(y, size[1]), left + _spread(x, size[0])] = 1
    scaled[0] = body
    return scaled


def _spread(places: NDArray[np.intp], length: int) -> NDArray[np.intp]:
    """The same places on a line of another length, the outermost ones at its ends."""
    spread: NDArray[np.intp] = np.rint((places - places.min()) * (length - 1) / np.ptp(places)).astype(np.intp)
    return spread


def _lines(total: int, length: int, wanted: int, stretches: Stretches = ()) -> list[int]:
    """For each new row or column, the old one that it shows."""
    margin = (total - length) // 2
    extras = [(wanted - length + index) // len(stretches) for index in range(len(stretches))]
    if stretches and all(extra >= start - end for extra, (start, end) in zip(extras, stretches, strict=True)):
        lines = list(range(total))
        for extra, (start, end) in reversed(list(zip(extras, stretches, strict=True))):
            stretch = slice(margin + start, margin + end)
            lines[stretch] = islice(cycle(lines[stretch]), end - start + extra)
        return lines
    new_margin = -(-margin * wanted // length)
    lines = [margin + (2 * line + 1) * length // (2 * wanted) for line in range(-new_margin, wanted + new_margin)]
    lines[new_margin], lines[new_margin + wanted - 1] = margin, margin + length - 1
    return lines


def _favouring(lines: list[int], eyes: list[int]) -> list[int]:
    """Where shrinking would skip a line through the eyes, it skips the one before instead."""
    kept = list(lines)
    for index, (line, following) in enumerate(pairwise(lines)):
        if 0 <= line < following - 1 < len(eyes) and eyes[line + 1] > eyes[line]:
            kept[index] = line + 1
    return kept
