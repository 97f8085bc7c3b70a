"""A layer's cells as text, since a list of numbers would make the resolved graph slow to read."""

import base64
import zlib

import numpy as np
from numpy.typing import NDArray

Cells = NDArray[np.int64]
"""Three rows: each cell's column, its row, and the number of its tile."""


def packed(cells: Cells) -> str:
    steps = np.diff(cells, prepend=0)  # Neighbours differ little, which compresses well.
    return base64.b64encode(zlib.compress(steps.astype("<i4").tobytes())).decode()


def unpacked(text: str) -> Cells:
    steps = np.frombuffer(zlib.decompress(base64.b64decode(text)), "<i4")
    return steps.reshape(3, -1).cumsum(axis=1, dtype=np.int64)
