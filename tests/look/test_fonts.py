import io
import json

import numpy as np
import pytest
from PIL import Image, ImageFont

from gamekiln.assets.art.ui.skin import skin_files, skin_slices
from gamekiln.system.files import Files
from gamekiln.validation.validate import validate
from tests.look.fonts import LETTERS, bmfont, encoded, grid, mask, truetype
from tests.support.games import small_graph, write_game

IN_GRID = {"file": "letters.png", "grid": 8, "characters": "HST"}


def checked(folder, font, files, **changes):
    write_game(folder, small_graph(settings={"font": font}, **changes), files)
    return validate(Files(folder))


def baked(folder, font, files):
    """The table, and a function from a letter and a size to its pixels."""
    game, found = checked(folder, font, files)
    assert game, found
    made = skin_files(skin_slices(game)["own.font"], Files(folder))
    table = json.loads(made["ui/own/font.json"])

    def pixels(letter, size=1):
        x, y, width, height = table[str(size)]["glyphs"][letter][:4]
        cell = Image.open(io.BytesIO(made[f"ui/own/font_{size}.png"])).convert("RGBA")
        cell = cell.crop((x, y, x + width, y + height))
        return np.asarray(cell.crop(cell.getbbox()))

    return table, pixels


@pytest.mark.parametrize(
    ("font", "files"),
    [
        ("f.ttf", {"f.ttf": truetype()}),
        (IN_GRID, {"letters.png": grid()}),
        (IN_GRID, {"letters.png": grid((0, 0, 0, 255), (255, 255, 255, 255))}),
        (IN_GRID, {"letters.png": grid((20, 90, 200, 255), (255, 0, 255, 255))}),
        ("f.fnt", {"f.fnt": bmfont(), "letters.png": grid()}),
        ("f.fnt", {"f.fnt": bmfont().replace("\n", "\r\n").encode("utf-16"), "letters.png": grid()}),
        ("f.fnt", {"f.fnt": bmfont("xml"), "letters.png": grid(ground=(0, 0, 0, 255))}),
        ("f.fnt", {"f.fnt": bmfont("binary"), "letters.png": grid()}),
        ("a/f.fnt", {"a/f.fnt": bmfont(page="C:\\My fonts\\letters.png"), "a/letters.png": grid()}),
    ],
    ids=range(9),
)
def test_every_kind_of_font_gives_the_same_letters(tmp_path, font, files):
    table, pixels = baked(tmp_path, font, files)
    for letter in LETTERS:
        assert np.array_equal(pixels(letter), mask(letter)[..., None] * np.full(4, 255))
        assert np.array_equal(pixels(letter, 2)[..., 3] > 0, mask(letter).repeat(2, 0).repeat(2, 1))
        assert table["1"]["glyphs"][letter][4:] == [-1, -1, mask(letter).shape[1] + 1]
    assert table["1"]["capital"] == 6
    assert table["1"]["kerning"] == ({"TH": -1} if str(font).endswith(".fnt") else {})
    assert np.array_equal(pixels("h"), pixels("H"))
    assert pixels("A").shape[:2] == (7, 5), "from the stock font, and not the font's block for what it lacks"


def test_an_outline_font_is_smooth_and_takes_a_size(tmp_path):
    files = {"f.ttf": ImageFont.load_default(10).font_bytes}
    usual, pixels = baked(tmp_path, "f.ttf", files)
    assert usual["1"]["capital"] == 8
    assert len(np.unique(pixels("S")[..., 3])) > 8
    large, pixels = baked(tmp_path, {"file": "f.ttf", "size": 18, "smooth": False, "outline": False}, files)
    assert 11 < large["1"]["capital"] < large["2"]["capital"] < large["4"]["capital"]
    assert set(np.unique(pixels("S")[..., 3])) == {0, 255}
    assert not large["1"]["outline"]


def test_what_a_font_lacks_is_a_warning_at_its_line(tmp_path):
    game, found = checked(tmp_path, "f.ttf", {"f.ttf": ImageFont.load_default(10).font_bytes}, name="Tea 茶 שי")
    assert game
    assert [(each.code, each.path) for each in found] == [("W_LOOK", "settings.font")] * 2
    assert "f.ttf lacks 茶, so" in found[0].message
    assert "י ש must be joined" in found[1].message
    assert found[0].line


def test_the_warning_is_about_what_is_shown_and_not_about_names(tmp_path):
    rules = [{"on": "Exit.triggered", "do": ["message('Tea & cake')", "set_var('a_b', 2 * 3)", "win()"]}]
    order = "".join(sorted({*map(chr, range(0x21, 0x7F))} - {*"&@_*"}))
    font = {"file": "letters.png", "grid": 8, "characters": order}
    cells = encoded(np.tile(np.pad(mask("H"), ((1, 1), (2, 2))), len(order)) * 255)
    _, (found,) = checked(tmp_path, font, {"letters.png": cells}, rules=rules, hud=[{"label": "@"}])
    assert "letters.png lacks & @, so" in found.message


@pytest.mark.parametrize(
    ("font", "files", "said"),
    [
        ("f.ttf", {}, "there is no file 'f.ttf'"),
        ("f.ttf", {"f.ttf": truetype()[:90]}, "not a font that can be read"),
        ("f.ttf", {"f.ttf": b"PK\3\4"}, "it is a zip"),
        ({"file": "f.ttf", "size": 40}, {"f.ttf": truetype()}, 'give it a "size" from'),
        ({"file": "f.ttf", "grid": 8}, {"f.ttf": truetype()}, "are for a picture"),
        ("letters.png", {"letters.png": grid()}, "nothing says where its letters are"),
        (IN_GRID | {"grid": 5}, {"letters.png": grid()}, "cells of 5x5 do not fill"),
        (IN_GRID | {"characters": "HSTU"}, {"letters.png": grid()}, "lists more than the 3x1 cells"),
        ({"file": "letters.png", "grid": 8}, {"letters.png": grid()}, "does not begin with a space"),
        ("f.fnt", {"f.fnt": bmfont()}, "needs the picture 'letters.png'"),
        ("f.fnt", {"f.fnt": bmfont().replace("x=16", "x=99"), "letters.png": grid()}, "outside its picture"),
        ("f.fnt", {"f.fnt": bmfont().replace("x=16", "x=no"), "letters.png": grid()}, "where a number belongs"),
        ("f.fnt", {"f.fnt": bmfont("binary")[:70], "letters.png": grid()}, "cut short"),
        ("f.fnt", {"f.fnt": "hello"}, "not a BMFont file"),
        (7, {}, "expected a file"),
    ],
    ids=range(15),
)
def test_a_bad_font_is_one_placed_error(tmp_path, font, files, said):
    game, (found,) = checked(tmp_path, font, files)
    assert game is None
    assert (found.path, bool(found.line)) == ("settings.font", True)
    assert said in f"{found.message} {found.hint}"
