"""Makes every shape of tile from those in a user's image. docs/own-look.md shows the layouts."""

from collections.abc import Callable

import numpy as np
from PIL import Image

from gamekiln.assets.art.importers.images import keyed, read_image, resampled
from gamekiln.assets.art.png import Pixels
from gamekiln.assets.art.scenery.autotile import CORNERS, NE, NEIGHBOURS, NW, SE, SW, E, N, S, W
from gamekiln.assets.art.scenery.formats import PHASES
from gamekiln.assets.art.scenery.tile_grid import LAYOUTS, Sheet, read_sheet
from gamekiln.graph.skin import OwnTileset
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files

_MAGENTA = (255, 0, 255)
_GODOT = """
    s  es  esw  sw  nesw1 esw4    esw3    nesw2 es4    nesw34   esw34  sw3
    ns nes nesw nsw nes4  nesw234 nesw134 nsw3  nes24  nesw23   -      nesw13
    n  ne  new  nw  nes2  nesw124 nesw123 nsw1  nesw24 nesw1234 nesw14 nsw13
    .  e   ew   w   nesw3 new2    new1    nesw4 ne2    new12    nesw12 nw1
"""
"""Godot's template of 47: each tile's solid neighbours, by their sides and by their corners in reading order."""
_BITS = {"n": N, "e": E, "s": S, "w": W, "1": NW, "2": NE, "3": SW, "4": SE, ".": 0}
_HOLE = {SE: (0, 3), SW: (0, 4), NE: (1, 3), NW: (1, 4)}
"""Where the tile with each inner corner is in the `corners` layout: the four stand round a hole."""

Cell = Callable[[int, int, Pixels | None], Pixels]
"""The tile at a row and column; or if that is empty, the one given; or if none is, an error."""


def check_tileset(tileset: str | OwnTileset, tile_size: int, files: Files) -> tuple[str, str] | None:
    """What may have been misread, and what to write."""
    return _read(tileset, tile_size, files)[1]


def read_own_tiles(tileset: str | OwnTileset, tile_size: int, files: Files) -> Pixels:
    """The solid and one-way tiles, in the order of `formats.Tileset`."""
    return _read(tileset, tile_size, files)[0].repeat(PHASES, axis=0)


def _read(tileset: str | OwnTileset, tile_size: int, files: Files) -> tuple[Pixels, tuple[str, str] | None]:
    given = OwnTileset(file=tileset) if isinstance(tileset, str) else tileset
    (image,) = keyed([read_image(given.file, files)], _MAGENTA)
    sheet = read_sheet(image, given, tile_size)
    cell = _cells(sheet, given, tile_size)
    if sheet.layout == "godot":
        places = ((divmod(at, 12), name) for at, name in enumerate(_GODOT.split()) if name != "-")
        tiles = {sum(_BITS[each] for each in name): cell(*place, None) for place, name in places}
        solid = [tiles[around] for around in NEIGHBOURS.tolist()]
        planks = [_thin(tiles[around]) for around in (E, E | W, W)]
    else:
        block, inner, planks = _block(sheet, cell)
        solid = [_of_quarters(block, inner, around) for around in NEIGHBOURS.tolist()]
    half = tile_size // 2
    joins = [_halves(joined & 1, joined & 2) for joined in range(4)]
    oneway = [np.hstack([planks[left][:, :half], planks[right][:, half:]]) for left, right in joins]
    return np.array(solid + oneway), sheet.doubt


def _of_quarters(block: list[list[Pixels]], inner: dict[int, Pixels], around: int) -> Pixels:
    tile = np.zeros_like(block[0][0])
    near, far = slice(0, len(tile) // 2), slice(len(tile) // 2, None)
    corners = iter(CORNERS.items())
    for rows, row in zip((near, far), _halves(around & N, around & S), strict=True):
        for columns, column in zip((near, far), _halves(around & W, around & E), strict=True):
            corner, sides = next(corners)
            is_inner = corner in inner and around & (sides | corner) == sides
            tile[rows, columns] = (inner[corner] if is_inner else block[row][column])[rows, columns]
    return tile


def _halves(before: int, after: int) -> tuple[int, int]:
    """Which of three tiles (start, middle, end) each half is taken from. A run of one takes from both ends."""
    if before and after:
        return 1, 1
    return (2 if before else 0), (0 if after else 2)


def _cells(sheet: Sheet, given: OwnTileset, tile_size: int) -> Cell:
    rows, columns, size = sheet.cells.shape[:3]
    how = Image.Resampling.NEAREST if size <= tile_size else Image.Resampling.BOX

    def cell(row: int, column: int, otherwise: Pixels | None) -> Pixels:
        if row < rows and column < columns and sheet.cells[row, column, ..., 3].any():
            return resampled(np.ascontiguousarray(sheet.cells[row, column]), tile_size, tile_size, how)
        if otherwise is None:
            left, top = given.at or (0, 0)
            where = f"row {top + row + 1}, column {left + column + 1}"
            hint = f'the layout "{sheet.layout}" needs one there; correct "layout", "grid" or "at"'
            message = f"{given.file} has no ground tile at {where}, read as tiles of {size} pixels"
            raise GamekilnError(message, hint if given.layout or given.at else LAYOUTS)
        return otherwise

    return cell


def _block(sheet: Sheet, cell: Cell) -> tuple[list[list[Pixels]], dict[int, Pixels], list[Pixels]]:
    """The 3x3 block, the tiles with inner corners, and three pieces of platform. What the image lacks is made up."""
    if sheet.layout == "row":
        top = cell(0, 0, None)
        return [[top] * 3, *[[cell(0, 1, top)] * 3] * 2], {}, [cell(0, 2, _thin(top))] * 3
    if sheet.layout == "rpgmaker":
        # An island of 2x2 tiles, which is 4x4 quarters. A tile's first half comes from an even one of them.
        island = np.vstack([np.hstack([cell(row, column, None) for column in (0, 1)]) for row in (1, 2)])
        size = len(island) // 2
        first, second = np.arange(size // 2), np.arange(size // 2, size)
        spans = [np.r_[first, second], np.r_[size + first, second], np.r_[size + first, size + second]]
        block = [[island[np.ix_(rows, columns)] for columns in spans] for rows in spans]
        return block, dict.fromkeys(CORNERS, cell(0, 1, block[1][1])), [_thin(each) for each in block[0]]
    fill = cell(1, 1, None)
    block = [[cell(row, column, cell(row, 1, fill)) for column in range(3)] for row in range(3)]
    inner = {corner: cell(*place, None) for corner, place in _HOLE.items() if sheet.layout == "corners"}
    return block, inner, [cell(3, column, cell(3, 1, cell(3, 0, _thin(block[0][1])))) for column in range(3)]


def _thin(tile: Pixels) -> Pixels:
    return tile * (np.arange(len(tile)) < max(2, len(tile) // 3))[:, None, None]
