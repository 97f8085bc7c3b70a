"""The 62 shapes of solid tile: 47 by which neighbours are solid, and 15 more by which corners lie deep inside."""

import numpy as np

from gamekiln.assets.art.scenery.noise import Mask, Whole

N, E, S, W, NW, NE, SW, SE = (1 << bit for bit in range(8))
ENCLOSED = 255
OFFSETS = {N: (-1, 0), E: (0, 1), S: (1, 0), W: (0, -1), NW: (-1, -1), NE: (-1, 1), SW: (1, -1), SE: (1, 1)}
CORNERS = {NW: N | W, NE: N | E, SW: S | W, SE: S | E}
"""Each corner, in reading order, with the sides that meet there."""


def _without_loose_corners(mask: int) -> int:
    return mask & ~sum(corner for corner, sides in CORNERS.items() if mask & sides != sides)


BLOBS = sorted({_without_loose_corners(mask) for mask in range(256)})
BLOB_OF = np.array([BLOBS.index(_without_loose_corners(mask)) for mask in range(256)], np.int16)

NEIGHBOURS = np.array(BLOBS + [ENCLOSED] * 15)
"""The solid neighbours of each shape."""
CORNER_DEPTHS = np.array(
    [[int(bool(mask & corner)) for corner in CORNERS] for mask in BLOBS]
    + [[1 + (deep >> bit & 1) for bit in range(4)] for deep in range(1, 16)]
)
"""How many tiles each corner of each shape is from the air, counting no further than two."""


def neighbours(cells: Mask) -> Whole:
    """For each cell, the bits of its neighbours that are set. The map's edge continues outwards."""
    height, width = cells.shape
    padded = extended(cells.view(np.uint8), 1, 1)
    bits = np.zeros(cells.shape, np.uint8)
    for bit, (down, right) in OFFSETS.items():
        bits |= padded[1 + down : 1 + down + height, 1 + right : 1 + right + width] * np.uint8(bit)
    return bits


def deep_corners(enclosed: Mask) -> Whole:
    """What to add to the shape of each cell: its corners that have only enclosed cells round them."""
    inner = extended(enclosed.view(np.uint8), 1, 1)
    deep = inner[:-1, :-1] & inner[:-1, 1:] & inner[1:, :-1] & inner[1:, 1:]
    return corner_bits(deep)


def corner_bits(points: Whole) -> Whole:
    """For each cell, its four corners (0 or 1 in `points`) as bits in reading order."""
    return points[:-1, :-1] | points[:-1, 1:] << 1 | points[1:, :-1] << 2 | points[1:, 1:] << 3


def extended(cells: Whole, columns: int, rows: int) -> Whole:
    """The cells with their edges continued outwards; quicker than `np.pad` on a small map."""
    height, width = cells.shape
    taller = cells.take(np.arange(-rows, height + rows), axis=0, mode="clip")
    return taller.take(np.arange(-columns, width + columns), axis=1, mode="clip")
