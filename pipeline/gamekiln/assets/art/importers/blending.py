"""Lays one layer of a drawing over another, in any of Aseprite's blend modes."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from gamekiln.assets.art.png import Pixels

_Colors = NDArray[np.floating]
_TINY = 1e-6
_ROWS_AT_ONCE = 128


def _hard_light(under: _Colors, over: _Colors) -> _Colors:
    return np.where(over < 0.5, 2 * under * over, 1 - 2 * (1 - under) * (1 - over))


def _soft_light(under: _Colors, over: _Colors) -> _Colors:
    lighter = np.where(under <= 0.25, ((16 * under - 12) * under + 4) * under, np.sqrt(under))
    return under + (2 * over - 1) * np.where(over <= 0.5, under * (1 - under), lighter - under)


def _luminosity(colors: _Colors) -> _Colors:
    return (colors @ np.array([0.3, 0.59, 0.11], np.float32))[..., None]


def _as_bright_as(colors: _Colors, model: _Colors) -> _Colors:
    """What would then lie outside 0 to 1 is drawn towards grey."""
    level, tint = _luminosity(model), colors - _luminosity(colors)
    room_below = level / np.maximum(-tint.min(axis=-1, keepdims=True), _TINY)
    room_above = (1 - level) / np.maximum(tint.max(axis=-1, keepdims=True), _TINY)
    fitted: _Colors = level + tint * np.minimum(1, np.minimum(room_below, room_above))
    return fitted


def _as_vivid_as(colors: _Colors, model: _Colors) -> _Colors:
    spread, wanted = (np.ptp(each, axis=-1, keepdims=True) for each in (colors, model))
    stretched: _Colors = (colors - colors.min(axis=-1, keepdims=True)) * wanted / np.maximum(spread, _TINY)
    return stretched


_MIXES: dict[str, Callable[[_Colors, _Colors], _Colors]] = {
    "multiply": np.multiply,
    "screen": lambda under, over: under + over - under * over,
    "overlay": lambda under, over: _hard_light(over, under),
    "darken": np.minimum,
    "lighten": np.maximum,
    "color_dodge": lambda under, over: under / np.maximum(1 - over, _TINY),
    "color_burn": lambda under, over: 1 - (1 - under) / np.maximum(over, _TINY),
    "hard_light": _hard_light,
    "soft_light": _soft_light,
    "difference": lambda under, over: np.abs(under - over),
    "exclusion": lambda under, over: under + over - 2 * under * over,
    "hsl_hue": lambda under, over: _as_bright_as(_as_vivid_as(over, under), under),
    "hsl_saturation": lambda under, over: _as_bright_as(_as_vivid_as(under, over), under),
    "hsl_color": lambda under, over: _as_bright_as(over, under),
    "hsl_luminosity": _as_bright_as,
    "addition": np.add,
    "subtract": np.subtract,
    "divide": lambda under, over: under / np.maximum(over, _TINY),
}
MODES = ("normal", *_MIXES)
"""As exported JSON names them, in the order that native files number them."""


def lay_over(
    canvas: Pixels, layer: Pixels, left: int = 0, top: int = 0, mode: str = "normal", opacity: int = 255
) -> None:
    layer = layer[max(0, -top) :, max(0, -left) :]
    room = canvas[max(0, top) :, max(0, left) :][: layer.shape[0], : layer.shape[1]]
    for row in range(0, room.shape[0] if room.size else 0, _ROWS_AT_ONCE):
        under = room[row : row + _ROWS_AT_ONCE]
        over = layer[row : row + len(under), : under.shape[1]].copy()
        over[..., 3] = (over[..., 3].astype(np.uint16) * opacity + 127) // 255
        if mode in _MIXES:
            below, above = (each.astype(np.float32) / 255 for each in (under, over))
            mixed = _MIXES[mode](below[..., :3], above[..., :3]).clip(0, 1)
            # Where nothing lies beneath, the layer keeps its own colour.
            over[..., :3] = np.rint(255 * (above[..., :3] + (mixed - above[..., :3]) * below[..., 3:]))
        under[:] = np.asarray(Image.alpha_composite(Image.fromarray(under), Image.fromarray(over)))
