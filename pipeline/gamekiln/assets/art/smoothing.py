"""Enlarges pixel art without enlarging its steps."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Ink = TypeVar("Ink", np.uint8, np.bool_)


def doubled(inks: NDArray[Ink]) -> NDArray[Ink]:
    """One picture or a stack of them at twice the size, with diagonals kept smooth (the Scale2x rule)."""
    *stack, height, width = inks.shape
    padded = np.pad(inks, [(0, 0)] * len(stack) + [(1, 1), (1, 1)], mode="edge")
    above, below = padded[..., :-2, 1:-1], padded[..., 2:, 1:-1]
    left, right = padded[..., 1:-1, :-2], padded[..., 1:-1, 2:]
    corner = (above != below) & (left != right)
    result = np.empty((*stack, height * 2, width * 2), inks.dtype)
    for y, vertical in enumerate((above, below)):
        for x, horizontal in enumerate((left, right)):
            result[..., y::2, x::2] = np.where(corner & (vertical == horizontal), vertical, inks)
    return result
