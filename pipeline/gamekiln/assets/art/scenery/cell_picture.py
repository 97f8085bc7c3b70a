"""A user's own picture of one kind of terrain."""

import numpy as np
from PIL import Image

from gamekiln.assets.art.importers.images import keyed, read_image, resampled
from gamekiln.assets.art.png import Pixels
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files

_MAGENTA = (255, 0, 255)
_MOST_FRAMES = 16


def read_cell_picture(path: str, tile_size: int, files: Files) -> Pixels:
    """Its frames at the size of a cell."""
    (image,) = keyed([read_image(path, files)], _MAGENTA)
    height, width = image.shape[:2]
    if width % height or width // height > _MOST_FRAMES:
        hint = f"use one square cell, or a row of up to {_MOST_FRAMES} square frames"
        raise GamekilnError(f"{path} is {width}x{height}, which is not the picture of one cell", hint)
    how = Image.Resampling.NEAREST if height <= tile_size else Image.Resampling.BOX
    frames = np.hsplit(image, width // height)
    return np.array([resampled(np.ascontiguousarray(frame), tile_size, tile_size, how) for frame in frames])
