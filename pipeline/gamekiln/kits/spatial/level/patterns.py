"""The grey tiles that give materials their grain. They are laid by position, so they run on from part to part."""

from functools import cache
from typing import Any

import numpy as np

from gamekiln.assets.art.png import encode_indexed_png
from gamekiln.assets.models.model import Floats, Texture

METRES = {"speckles": 8, "strata": 8, "ripples": 6, "blocks": 4, "tiles": 4, "plates": 4}
USUAL_METRES = 2
UNDIRECTED = ("plain", "speckles", "strata", "ripples")
"""Those that need not turn with their part."""
_SIDE = 128
_GREYS = 32
_DARKEST = 0.6


@cache
def texture(pattern: str) -> Texture | None:
    if pattern == "plain":
        return None
    shades = np.rint((np.clip(_light(pattern), _DARKEST, 1) - _DARKEST) / (1 - _DARKEST) * (_GREYS - 1))
    palette = np.full((_GREYS, 4), 255, np.uint8)
    palette[:, :3] = np.rint(np.linspace(_DARKEST, 1, _GREYS) * 255)[:, None]
    return Texture(encode_indexed_png(shades.astype(np.uint8), palette))


def _light(pattern: str) -> Any:
    match pattern:
        case "speckles":
            return 1 - 0.09 * _noise(4, 4) - 0.05 * _noise(16, 16) - 0.035 * _noise(64, 64)
        case "strata":
            return 1 - 0.07 * np.floor(3 * _noise(3, 16)) - 0.05 * _noise(32, 32)
        case "ripples":
            return 0.84 + 0.16 * np.abs(2 * (2 * _noise(4, 6) % 1) - 1) ** 3
        case "blocks":
            return _courses(4, 8, 0.5, 0.11, 0.76) - 0.03 * _noise(32, 32)
        case "bricks":
            return _courses(4, 8, 0.5, 0.14, 0.72)
        case "planks":
            return _courses(1, 8, 0.375, 0.11, 0.72) - 0.05 * _noise(4, 64)
        case "shingles":
            return _courses(8, 8, 0.5, 0.1, 0.8) - 0.12 * (1 - np.arange(_SIDE)[:, None] % 16 / 15)
        case "tiles":
            y, x = np.indices((_SIDE, _SIDE)) * 4 // _SIDE
            return np.subtract(_courses(4, 4, 0, 0.04, 0.82), 0.08 * ((x + y) % 2))
    y, x = np.indices((_SIDE, _SIDE)) % (_SIDE // 2)
    rivets: Floats = 0.2 * (np.isin(x, (5, 6, 58, 59)) & np.isin(y, (5, 6, 58, 59)))
    return _courses(2, 2, 0, 0.07, 0.7) - rivets


def _courses(across: int, rows: int, shift: float, variety: float, joint: float) -> Floats:
    """Rows of pieces, each row moved along by `shift` of a piece."""
    y, x = np.indices((_SIDE, _SIDE))
    width, height = _SIDE // across, _SIDE // rows
    x = (x + (y // height * shift * width).astype(int)) % _SIDE
    pieces = 1 - variety * _chance(across, rows)[y // height, x // width]
    return np.where((x % width == 0) | (y % height == 0), joint, pieces)


def _noise(across: int, down: int) -> Floats:
    """Smooth, from 0 to 1, and the same at opposite edges."""
    values = _chance(across, down)
    for count in (down, across):
        cell, share = np.divmod(np.arange(_SIDE) * count, _SIDE)
        t = (share / _SIDE)[:, None]
        t = t * t * (3 - 2 * t)
        values = (values[cell] * (1 - t) + values[(cell + 1) % count] * t).T
    return values


def _chance(across: int, down: int) -> Floats:
    """A hash, since numpy does not promise that its random numbers stay the same."""
    mixed = np.arange(across * down, dtype=np.uint32).reshape(down, across) + np.uint32(across * 7919 + down)
    for _ in range(3):
        mixed = (mixed ^ (mixed >> np.uint32(15))) * np.uint32(0x2C1B3C6D)
    found: Floats = (mixed >> np.uint32(8)) / 2**24
    return found
