"""The floor of a game seen from above, and the shadows that walls cast on it."""

import numpy as np

from gamekiln.assets.art.scenery.inks import CLEAR, Inks, darker, inks
from gamekiln.assets.art.scenery.noise import swell
from gamekiln.assets.art.scenery.terrain import between_corners, in_tile
from gamekiln.assets.art.scenery.theme import Theme

FROM_NORTH, FROM_WEST, FROM_CORNER = 1, 2, 4


def floor(theme: Theme, size: int) -> Inks:
    """Sixteen shapes, by which corners lie in a patch of the second floor."""
    y, x = in_tile(size)
    corners = np.arange(16)[:, None] >> np.arange(4) & 1
    if theme.rough:
        cover = between_corners(corners, (x + 0.5) / size, (y + 0.5) / size)
        within = (cover - 0.5 + (swell(2 * size, 2 * size, (4, 3), 6) - 0.5) * 0.36) * size
    else:
        within = np.full((16, 2 * size, 2 * size), float(size))
        for corner, (down, across) in enumerate((a, b) for a in (y, size - 1 - y) for b in (x, size - 1 - x)):
            np.minimum(
                within, np.maximum(down, across) - size // 2, out=within, where=corners[:, corner, None, None] == 0
            )
    patch = np.where(within < 1, inks("F"), theme.patch.texture(2 * size).inks)
    return np.where(within < 0, theme.floor.texture(2 * size).inks, patch)


def shadows(theme: Theme, size: int) -> Inks:
    """Eight shapes, by where walls stand. They are opaque, so that they keep to a classic palette."""
    y, x = in_tile(size)
    walls = np.arange(8)[:, None, None]
    north, west, corner = (walls & side > 0 for side in (FROM_NORTH, FROM_WEST, FROM_CORNER))
    long, wide = max(1, min(size // 4, 10)), max(1, min(size // 5, 8))
    shaded = north & (y < long) & (corner | (x >= y)) | west & (x < wide) & (corner | (y >= x))
    shaded |= corner & (y < long) & (x < wide)
    return np.where(shaded, darker(theme.floor.texture(2 * size).inks, 2), np.uint8(CLEAR))
