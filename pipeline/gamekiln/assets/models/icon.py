"""A model at the size of the HUD's icons."""

from functools import lru_cache

import numpy as np

from gamekiln.assets.art.png import encode_png
from gamekiln.assets.models.posing import posed
from gamekiln.assets.models.reader import model_of
from gamekiln.assets.models.render import Eye, Sky, placed, render

_SIDE, _OUTLINE = 13, (26, 24, 38, 255)
_FLAT_LIGHT = Sky(sun=(-0.4, 0.6, 0.7), sunlight=(0.45, 0.43, 0.4), ambient=(0.7, 0.7, 0.74))


@lru_cache(maxsize=64)
def model_icon(glb: bytes, turn: float, as_portrait: bool) -> bytes:
    """From the front, once `turn` has made it face -z. A portrait of something tall is its upper half."""
    surfaces = placed(posed(model_of(glb, "a baked model")), (0, 0, 0), turn + 180)
    points = np.concatenate([each.positions for each in surfaces])
    (low, high), size = (points.min(0), points.max(0)), np.ptp(points, axis=0)
    if as_portrait and size[1] > 1.2 * size[0]:
        points = points[points[:, 1] > low[1] + size[1] / 2]
        low, high = points.min(0), points.max(0)
    eye = Eye.around(low, high, 1, 0, 0, None)
    pixels = render(surfaces, eye, (_SIDE, _SIDE), _FLAT_LIGHT, samples=4, background=(0, 0, 0, 0))
    # Hard edges and an outline, as the stock icons have.
    pixels = np.pad(pixels, ((1, 1), (1, 1), (0, 0)))
    solid = pixels[..., 3] >= min(96, max(pixels[..., 3].max(), 1))
    around = np.any([np.roll(solid, step, axis) for step in (-1, 1) for axis in (0, 1)], 0)
    pixels[..., 3], pixels[~solid], pixels[around & ~solid] = 255, 0, _OUTLINE
    return encode_png(pixels)
