"""Randomness that depends only on a position, so it is the same on every machine and wherever a map is edited."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.floating[Any]]
Whole = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]


def speckle(x: Whole, y: Whole, seed: int) -> Field:
    """An unrelated value from 0 up to 1 for each point."""
    mixed = x.astype(np.uint32) * np.uint32(0x9E3779B1) + y.astype(np.uint32) * np.uint32(0x85EBCA77)
    mixed += np.uint32((seed * 0xC2B2AE3D + 0x27D4EB2F) & 0xFFFFFFFF)
    for multiplier in (0x7FEB352D, 0x846CA68B):
        mixed ^= mixed >> np.uint32(15)
        mixed *= np.uint32(multiplier)
    values: Field = (mixed >> np.uint32(8)).astype(np.float32) / (1 << 24)
    return values


def swell(width: int, height: int, step: tuple[float, float], seed: int, *, wrap: bool = True) -> Field:
    """Smooth values from 0 to 1 that turn about every `step` points. With `wrap`, opposite edges meet."""
    left, right, across = _lattice(width, step[0], wrap)
    above, below, down = _lattice(height, step[1], wrap)
    knots = speckle(np.arange(right.max() + 1)[None], np.arange(below.max() + 1)[:, None], seed)
    rows = knots[:, left] * (1 - across) + knots[:, right] * across
    values: Field = rows[above] * (1 - down[:, None]) + rows[below] * down[:, None]
    return values


def _lattice(length: int, step: float, wrap: bool) -> tuple[Whole, Whole, Field]:
    count = max(2, round(length / step))
    position = np.arange(length) * count / length if wrap else np.arange(length) / step
    before = position.astype(np.intp)
    part = (position - before).astype(np.float32)
    return before, (before + 1) % count if wrap else before + 1, part * part * (3 - 2 * part)
