import numpy as np
import pytest
from PIL import Image

from gamekiln.assets.art.scenery.own_tileset import check_tileset
from gamekiln.assets.art.scenery.picture import draw_level
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files
from tests.support.scenes import scene, scenery_of

MAP = [".......", ".###.#.", ".###...", ".###...", ".......", ".===...", "......."]


def numbered(folder, columns, rows, size, *, spare=0, blank=()):
    """A tileset whose red channel holds 10 * row + column, both from 1."""
    y, x = np.indices((rows * size, columns * size + spare)) // size + 1
    number = 10 * y + x
    pixels = np.dstack([number, number * 0, number * 0, np.where(np.isin(number, blank), 0, 255)])
    Image.fromarray(pixels.astype(np.uint8)).save(folder / "tiles.png")
    game, level = scene(MAP, "flat", tileset="tiles.png", background="#000000")
    return np.asarray(draw_level(game, level, scenery_of(game, level, folder)))[..., 0]


@pytest.mark.parametrize(("size", "spare"), [(32, 0), (16, 0), (16, 9), (18, 5), (70, 0)])
def test_a_block_with_platforms_at_any_size_and_with_a_partial_column(tmp_path, size, spare):
    red = numbered(tmp_path, 3, 4, size, spare=spare)
    assert red[48:144:32, 40:136:32].tolist() == [[11, 12, 13], [21, 22, 23], [31, 32, 33]]
    assert red[162, [34, 80, 126]].tolist() == [41, 42, 43]
    assert red[34:64:28, 162:192:28].tolist() == [[11, 13], [31, 33]]


def test_a_row_is_top_fill_and_platform(tmp_path):
    assert numbered(tmp_path, 3, 1, 16)[[40, 80, 162], 80].tolist() == [11, 12, 13]


def test_one_tile_does_for_everything(tmp_path):
    assert numbered(tmp_path, 1, 1, 32)[[40, 80, 162, 190], 80].tolist() == [11, 11, 11, 0]


def test_empty_cells_are_filled_in(tmp_path):
    red = numbered(tmp_path, 3, 3, 16, blank=(11, 31, 32))
    assert red[[34, 126, 162], 34].tolist() == [12, 22, 12]


@pytest.mark.parametrize(
    ("size", "color", "message"),
    [((16, 200), "red", "16x200, which fits no layout"), ((48, 48), None, "no ground tile at row 2, column 2")],
)
def test_an_unusable_image_says_why(tmp_path, size, color, message):
    Image.new("RGBA", size, color or 0).save(tmp_path / "tiles.png")
    with pytest.raises(GamekilnError, match=message):
        check_tileset("tiles.png", 32, Files(tmp_path))
