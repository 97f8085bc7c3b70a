import io
import json
import string

import numpy as np
from PIL import Image

from gamekiln.assets.art.palettes import PALETTES
from gamekiln.assets.art.ui.font import glyphs, larger
from gamekiln.assets.art.ui.sheets import ui_files

LETTERS = {letter: glyph for names, glyph in glyphs().items() for letter in names}


def pixels(data):
    return np.array(Image.open(io.BytesIO(data)).convert("RGBA"))


def test_it_covers_ascii_and_the_letters_of_european_languages():
    accented = "àâæçéèêëîïôœùûüÿäößñáíóúãõåøąćęłńśźżčďěňřšťůžőűășțğşþð"
    others = "абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєαβγδεζηθικλμνξοπρστυφχψωάέήίόύώ"
    wanted = string.printable[:94] + accented + accented.upper() + others + others.upper() + "¿¡«»“”‘’…—€"
    assert [letter for letter in wanted if letter not in LETTERS] == []


def test_no_two_ascii_characters_and_no_two_accents_look_alike():
    for group in (string.printable[:94], "aàáâãäåāăą", "OÒÓÔÕÖŌŐØ", "iìíîïı"):
        assert len({LETTERS[letter].tobytes() for letter in group}) == len(group)


def test_every_cell_of_the_sheet_holds_its_letter():
    files = ui_files()
    white = (pixels(files["ui/font_1.png"]) == 255).all(axis=2)
    for letter, (x, y, width, height) in json.loads(files["ui/atlas.json"])["glyphs"].items():
        assert np.array_equal(white[y + 1 : y + height - 2, x + 1 : x + width - 1], LETTERS[letter]), letter


def test_a_larger_face_fills_the_steps_of_a_diagonal_instead_of_enlarging_pixels():
    diagonal = np.pad(np.eye(2, dtype=bool), 1)
    assert larger(diagonal)[2:6, 2:6].astype(int).tolist() == [[1, 1, 0, 0], [1, 1, 1, 0], [0, 1, 1, 1], [0, 0, 1, 1]]


def test_a_classic_palette_holds_for_the_icons_too():
    icons = pixels(ui_files("pico8")["ui/icons.png"])
    assert {tuple(color[:3]) for color in icons[icons[..., 3] > 0].tolist()} <= set(PALETTES["pico8"])
