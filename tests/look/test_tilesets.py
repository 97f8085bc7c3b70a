import numpy as np
import pytest

from gamekiln.assets.art.scenery.autotile import CORNERS, NE, NEIGHBOURS, NW, SE, SW, E, N, S, W
from gamekiln.assets.art.scenery.formats import PHASES
from gamekiln.assets.art.scenery.own_tileset import read_own_tiles
from gamekiln.system.files import Files
from gamekiln.validation.validate import validate
from tests.look.fonts import encoded
from tests.support.games import small_graph, write_game

ALL = N | E | S | W
EDGE, FILL = (255, 200, 0, 255), (90, 40, 160, 255)


def tile(around, size=16):
    """Ground with a rim along each open side, and a dot in each inner corner."""
    pixels = np.full((size, size, 4), FILL)
    near, far, whole = slice(0, 2), slice(-2, None), slice(None)
    parts = {N: (near, whole), S: (far, whole), W: (whole, near), E: (whole, far)}
    for bit, part in (parts | {NW: (near, near), NE: (near, far), SW: (far, near), SE: (far, far)}).items():
        if not around & bit:
            pixels[part] = EDGE
    return pixels


def sheet(rows, margin=0, spacing=0, gap=(0, 0, 0, 0)):
    step = 16 + spacing
    pixels = np.full((len(rows) * step - spacing + 2 * margin, len(rows[0]) * step - spacing + 2 * margin, 4), gap)
    for y, row in enumerate(rows):
        for x, around in enumerate(row):
            if around is not None:
                pixels[margin + y * step :, margin + x * step :][:16, :16] = tile(around)
    return pixels


def filled(sides):
    return sides | sum(corner for corner, pair in CORNERS.items() if sides & pair == pair)


BLOCK = [[filled(down | across) for across in (E, E | W, W)] for down in (S, N | S, N)]
WITH_HOLE = [[*BLOCK[0], 255 - SE, 255 - SW], [*BLOCK[1], 255 - NE, 255 - NW], [*BLOCK[2], None, None]]
RPG_MAKER = [[0, ALL], [filled(E | S), filled(W | S)], [filled(E | N), filled(W | N)]]
# The template as Godot 3 numbers it: nine bits in reading order, of which the middle one is the tile itself.
GODOT = [
    [sum(bit for at, bit in enumerate((NW, N, NE, W, 0, E, SW, S, SE)) if n >> at & 1) if n else None for n in row]
    for row in (
        (144, 176, 184, 152, 187, 440, 248, 190, 432, 506, 504, 216),
        (146, 178, 186, 154, 434, 510, 507, 218, 438, 254, 0, 251),
        (18, 50, 58, 26, 182, 447, 255, 155, 446, 511, 443, 219),
        (16, 48, 56, 24, 250, 62, 59, 442, 54, 63, 191, 27),
    )
]


def checked(folder, pixels, given):
    tileset = {"file": "t.png"} | given if given else "t.png"
    write_game(folder, small_graph(settings={"tileset": tileset}), {"t.png": encoded(pixels)})
    return validate(Files(folder), audited=False)


def solid_tiles(folder, pixels, given):
    game, found = checked(folder, pixels, given)
    assert [each for each in found if given or "is cut at its gaps" not in each.message] == []
    return read_own_tiles(game.levels[0].tileset, 32, Files(folder))[::PHASES, ::2, ::2][: len(NEIGHBOURS)]


@pytest.mark.parametrize(
    ("pixels", "given"),
    [
        (sheet(WITH_HOLE), {"layout": "corners"}),
        (sheet(WITH_HOLE, 1, 2), {"layout": "corners"}),
        (sheet([[255] * 6] + [[255, *row] for row in WITH_HOLE]), {"layout": "corners", "grid": 16, "at": [1, 1]}),
        (sheet(GODOT), None),
        (sheet(GODOT, 0, 1), None),
        (sheet(RPG_MAKER), {"layout": "rpgmaker"}),
        (sheet(RPG_MAKER), {"grid": 16}),
    ],
)
def test_each_layout_gives_every_shape_with_its_inner_corners(tmp_path, pixels, given):
    assert np.array_equal(solid_tiles(tmp_path, pixels, given), [tile(around) for around in NEIGHBOURS])


@pytest.mark.parametrize(
    ("pixels", "given"),
    [
        (sheet(BLOCK, 0, 1), None),
        (sheet(BLOCK, 2, 2), None),
        (sheet(BLOCK, 1, 1, (255, 0, 255, 255)), None),
        (sheet(BLOCK, 0, 1), {"grid": 16}),
        (sheet(BLOCK, 1, 2, (9, 9, 9, 255)), {"grid": 16, "margin": 1, "spacing": 2}),
    ],
)
def test_gaps_between_tiles_are_left_out(tmp_path, pixels, given):
    no_inner_corners = [tile(around | NW | NE | SW | SE) for around in NEIGHBOURS]
    assert np.array_equal(solid_tiles(tmp_path, pixels, given), no_inner_corners)


@pytest.mark.parametrize(
    ("pixels", "given", "code", "said"),
    [
        (sheet(BLOCK, 0, 1, (9, 9, 9, 255)), None, "W_LOOK", "read as one tile of 50 pixels"),
        (sheet(BLOCK, 0, 1, (9, 9, 9, 255)), {"grid": 16}, "W_LOOK", "leave 2 pixels over"),
        (sheet(BLOCK, 1, 2), None, "W_LOOK", '"grid": 16, "margin": 1, "spacing": 2'),
        (sheet(BLOCK, 0, 1), None, "W_LOOK", "is cut at its gaps, into tiles of 16 pixels"),
        (np.pad(sheet(BLOCK, 0, 1), [(0, 1), (0, 1), (0, 0)]), None, "W_LOOK", 'keep them with "grid": 17'),
        (sheet(WITH_HOLE), None, "W_LOOK", "has 5x3 tiles of 16 pixels, and only the first 3x3 are read"),
        (sheet(RPG_MAKER), None, "E_ASSET", '"layout": "rpgmaker"'),
        (sheet(BLOCK), {"layout": "godot"}, "E_ASSET", "not the 12x4 tiles"),
        (sheet(BLOCK), {"grid": 16, "layout": "corners"}, "E_ASSET", "no ground tile at row 1, column 4"),
        (sheet(BLOCK), {"grid": 16, "at": [3, 0]}, "E_ASSET", "none is at [3, 0]"),
        (sheet(BLOCK), {"spacing": 1}, "E_ASSET", 'add "grid"'),
    ],
)
def test_a_doubt_is_never_silent(tmp_path, pixels, given, code, said):
    (found,) = checked(tmp_path, pixels, given).diagnostics
    assert (found.code, found.path) == (code, "settings.tileset")
    assert said in f"{found.message} {found.hint}"
