"""A game's own font as sheets of letters, which presentation/own_font.gd draws from.

Letters are drawn here and not by the engine, so the web, a desktop and a screenshot show the same pixels, and the pack
holds no more of a font than the game uses. Those that the font lacks come from the stock font.
"""

import json
from functools import cache
from typing import Any

import numpy as np

from gamekiln.assets.art.png import Pixels
from gamekiln.assets.art.ui import font as stock
from gamekiln.assets.art.ui.own_pictures import smallest_png
from gamekiln.assets.art.ui.typefaces import Glyph, Typeface, is_shaped, read_typeface, trimmed, white
from gamekiln.graph.skin import FOLDER, FONT_TABLE, Font
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, Outputs

_STOCK_CAPITAL = stock.BASELINE - stock.CAPITAL_TOP
_SYMBOLS = "▶◀▼▲★♥✓×…—←→↑↓"
"""What the menus draw besides words."""
_POINTERS = "▶◀▼▲"
"""Always the stock font's, which fit the room that a row leaves for them."""
_LARGEST_SHEET = 4096
_MOST_LISTED = 24


def font_doubts(font: Font, said: str, files: Files) -> list[tuple[str, str]]:
    """What the font cannot show of the characters that the game's texts hold, and what shows them instead."""
    face = read_typeface(font, files)
    lacking = [letter for letter in said if letter not in _SYMBOLS and not face.glyph(letter, face.size)]
    doubts = []
    if absent := [letter for letter in lacking if not is_shaped(letter)]:
        others = "Gamekiln's own font" if set(absent) <= _stock_masks().keys() else "Gamekiln's or the player's fonts"
        message = f"{font.file} lacks {_listed(absent)}, so {others} will stand in"
        doubts.append((message, "use a font that has them, or other words"))
    if shaped := list(filter(is_shaped, lacking)):
        message = f"{_listed(shaped)} must be joined to the letters round them, so the player's fonts will draw them"
        doubts.append((message, "nothing need change; to show such words in your font, put them in a picture"))
    return doubts


def _listed(letters: list[str]) -> str:
    more = len(letters) - _MOST_LISTED
    return " ".join(letters[:_MOST_LISTED]) + (f" and {more} more" if more > 0 else "")


def font_files(font: Font | None, characters: str, files: Files) -> Outputs:
    """For text and the two sizes of heading, a sheet of letters over their outlines; and the table of them all."""
    face = read_typeface(font, files) if font else None
    outlined = not (face and face.is_colored) if font is None or font.outline is None else font.outline
    capital = len(face.capital(face.size).pixels) if face else _STOCK_CAPITAL
    # Headings are about as large whatever the size of the text, and whole multiples keep a pixel font sharp.
    multiples = {1: 1, 2: max(round(14 / capital), 2 if capital <= 10 else 1.5), 4: max(round(28 / capital), 2)}
    found: Outputs = {}
    table: dict[str, Any] = {}
    for size, times in multiples.items():
        glyphs, table[str(size)] = _face(face, characters, times)
        sheet, table[str(size)]["glyphs"] = letter_sheet(glyphs, min(size, 2) if outlined else 0)
        table[str(size)]["outline"] = len(sheet) // 2 if outlined else 0
        found[f"{FOLDER}font_{size}.png"] = smallest_png(sheet)
    return found | {FONT_TABLE: json.dumps(table, separators=(",", ":"), sort_keys=True).encode()}


def _face(face: Typeface | None, characters: str, times: float) -> tuple[dict[str, Glyph], dict[str, Any]]:
    """Each glyph's `top` is here from the top of the capitals."""
    own: dict[str, Glyph] = {}
    capital, kerning = round(_STOCK_CAPITAL * times), {}
    if face:
        size = round(face.size * times)
        model = face.capital(size)
        capital = len(model.pixels)
        for letter in sorted({*characters, *_SYMBOLS, " "} - set(_POINTERS)):
            if glyph := face.glyph(letter, size):
                own[letter] = glyph._replace(top=glyph.top - model.top)
        kerning = {pair: amount for pair, amount in face.kerning(size).items() if amount and set(pair) <= own.keys()}
    space = own.pop(" ").advance if " " in own else round(4 * capital / _STOCK_CAPITAL)
    wanted = _stock_masks().keys() & {*characters, *_SYMBOLS} if face else _stock_masks().keys()
    glyphs = {letter: _stock_glyph(letter, capital, not face) for letter in sorted(wanted - own.keys())} | own
    tails = [glyph.top + len(glyph.pixels) - capital for letter in "gjpqy" if (glyph := glyphs.get(letter))]
    line = capital + max(max(tails, default=0) + 3 + capital // 10, 6 if times == 1 else capital // 2)
    return glyphs, {"capital": capital, "line": line, "space": space, "kerning": kerning}


@cache
def _stock_masks() -> dict[str, stock.Mask]:
    return {letter: mask for names, mask in stock.glyphs().items() for letter in names}


def _stock_glyph(letter: str, capital: int, is_alone: bool) -> Glyph:
    """It stands on the baseline; a symbol is level with the middle of the capitals."""
    zoom = max(1, capital // _STOCK_CAPITAL if letter in _POINTERS else round(capital / _STOCK_CAPITAL))
    mask = _stock_masks()[letter]
    advance = (mask.shape[1] + 1) * zoom
    if is_alone and zoom > 1:  # Rounded and bold, as the stock headings are.
        mask = np.pad(stock.larger(mask) if zoom == 2 else stock.larger(stock.larger(mask)), ((0, 0), (0, 1)))
        mask = mask | np.roll(mask, 1, 1)
    else:
        mask = mask.repeat(zoom, 0).repeat(zoom, 1)
    lift = (capital - _STOCK_CAPITAL * zoom) // 2 if letter in _SYMBOLS and letter != "…" else 0
    return trimmed(Glyph(white(mask * np.uint8(255)), 0, capital - stock.BASELINE * zoom - lift, advance))


def letter_sheet(glyphs: dict[str, Glyph], shadow: int) -> tuple[Pixels, dict[str, list[int]]]:
    """Each cell is x, y, width, height, left, top and advance. With a `shadow`, the lower half holds the outlines."""
    shapes = {letter: np.add(glyph.pixels.shape[:2], (2 + shadow, 2)).tolist() for letter, glyph in glyphs.items()}
    area = sum(height * width for height, width in shapes.values())
    across = max(min(round((2.5 * area) ** 0.5), _LARGEST_SHEET), *(width for _, width in shapes.values()))
    cells: dict[str, list[int]] = {}
    x = y = foot = 0
    for letter in sorted(glyphs, key=lambda each: (-shapes[each][0], each)):
        (height, width), glyph = shapes[letter], glyphs[letter]
        if x + width > across:
            x, y = 0, foot
        cells[letter] = [x, y, width, height, glyph.left - 1, glyph.top - 1, glyph.advance]
        x, foot = x + width, max(foot, y + height)
    if max(across, 2 * foot) > _LARGEST_SHEET:
        raise GamekilnError("the font's letters do not fit on one texture", 'give it a smaller "size"')
    sheet = np.zeros((foot, across, 4), np.uint8)
    for letter, (x, y, width, height, *_) in cells.items():
        sheet[y + 1 : y + height - 1 - shadow, x + 1 : x + width - 1] = glyphs[letter].pixels
    if not shadow:
        return sheet, cells
    edge = np.minimum(sheet[..., 3].astype(np.uint16) * 2, 255).astype(np.uint8)
    for axis, steps in ((1, (-1, 0, 1)), (0, range(-1, 1 + shadow))):
        edge = np.maximum.reduce([np.roll(edge, step, axis) for step in steps])
    return np.concatenate([sheet, white(edge)]), cells
