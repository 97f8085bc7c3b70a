"""Makes every shape of tile from the few in a user's image. docs/own-art.md shows the layouts."""

import numpy as np
from PIL import Image

from gamekiln.assets.art.importers.images import keyed, read_image, resampled
from gamekiln.assets.art.png import Pixels
from gamekiln.assets.art.scenery.autotile import NEIGHBOURS, E, N, S, W
from gamekiln.assets.art.scenery.formats import PHASES
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files

_MAGENTA = (255, 0, 255)
_SMALLEST = 4
_LAYOUTS = "use one square tile; a row of top, fill and platform; or a 3x3 block with a row of platforms under it"


def check_tileset(path: str, tile_size: int, files: Files) -> None:
    _cells(path, tile_size, files)


def read_own_tiles(path: str, tile_size: int, files: Files) -> Pixels:
    """The solid and one-way tiles, in the order of `formats.Tileset`."""
    block, planks = _cells(path, tile_size, files)
    half = tile_size // 2
    near, far = slice(0, half), slice(half, None)
    solid = np.zeros((len(NEIGHBOURS), tile_size, tile_size, 4), np.uint8)
    for tile, around in zip(solid, NEIGHBOURS.tolist(), strict=True):
        for rows, row in zip((near, far), _halves(around & N, around & S), strict=True):
            for columns, column in zip((near, far), _halves(around & W, around & E), strict=True):
                tile[rows, columns] = block[row][column][rows, columns]
    joins = [_halves(joined & 1, joined & 2) for joined in range(4)]
    oneway = [np.hstack([planks[left][:, near], planks[right][:, far]]) for left, right in joins]
    return np.concatenate([solid, oneway]).repeat(PHASES, axis=0)


def _halves(before: int, after: int) -> tuple[int, int]:
    """Which of three tiles (start, middle, end) each half is taken from. A run of one takes from both ends."""
    if before and after:
        return 1, 1
    return (2 if before else 0), (0 if after else 2)


def _cells(path: str, tile_size: int, files: Files) -> tuple[list[list[Pixels]], list[Pixels]]:
    """The 3x3 block and the three pieces of platform. Whatever the image lacks is made from what it has."""
    (image,) = keyed([read_image(path, files)], _MAGENTA)
    size = _cell_size(path, image.shape[1], image.shape[0], tile_size)
    how = Image.Resampling.NEAREST if size <= tile_size else Image.Resampling.BOX

    def cell(row: int, column: int, otherwise: Pixels | None) -> Pixels:
        found = image[row * size : (row + 1) * size, column * size : (column + 1) * size]
        if found.shape[:2] == (size, size) and found[..., 3].any():
            return resampled(np.ascontiguousarray(found), tile_size, tile_size, how)
        if otherwise is None:
            where = f"row {row + 1}, column {column + 1}"
            raise GamekilnError(f"{path} has no ground tile at {where}, read as tiles of {size} pixels", _LAYOUTS)
        return otherwise

    is_block = len(image) >= 3 * size
    if is_block:
        fill = cell(1, 1, None)
        block = [[cell(row, column, cell(row, 1, fill)) for column in range(3)] for row in range(3)]
    else:
        top = cell(0, 0, None)
        block = [[top] * 3, *[[cell(0, 1, top)] * 3] * 2]
    thin = block[0][1] * (np.arange(tile_size) < max(2, tile_size // 3))[:, None, None]
    if is_block:
        return block, [cell(3, column, cell(3, 1, cell(3, 0, thin))) for column in range(3)]
    return block, [cell(0, 2, thin)] * 3


def _cell_size(path: str, width: int, height: int, tile_size: int) -> int:
    """The game's own tile size or half of it if the image suits that, and otherwise what its shape suggests."""
    if height == tile_size <= width:
        return height
    for size in (tile_size, tile_size // 2):
        if size and height % size == 0 and min(width, height) >= 3 * size:
            return size
    if height % 4 == 0 and height * 3 <= width * 4 < height * 4 and height // 4 >= _SMALLEST:
        return height // 4
    if height % 3 == 0 and height <= width < height * 4 / 3 and height > tile_size and height // 3 >= 2 * _SMALLEST:
        return height // 3
    if _SMALLEST <= height <= width:
        return height
    raise GamekilnError(f"{path} is {width}x{height}, which fits no layout of tiles", _LAYOUTS)
