"""The pixel font: drawn letters, accented letters composed from them, and larger faces grown from both."""

import unicodedata
from functools import cache

import numpy as np
from numpy.typing import NDArray

from gamekiln.assets.art.smoothing import doubled
from gamekiln.assets.art.ui.drawings import Drawing, read_drawings

Mask = NDArray[np.bool_]

HEIGHT = 12
CAPITAL_TOP, BASELINE = 3, 10
"""Rows of a glyph. Those above the capitals are for their accents."""
MARKS_ABOVE = {
    "\u0300": "GRAVE",
    "\u0301": "ACUTE",
    "\u0302": "CIRCUMFLEX",
    "\u0303": "TILDE",
    "\u0304": "MACRON",
    "\u0306": "BREVE",
    "\u0307": "DOT",
    "\u0308": "DIAERESIS",
    "\u030a": "RING",
    "\u030b": "DOUBLE",
    "\u030c": "CARON",
}
MARKS_BELOW = {"\u0326": "COMMA", "\u0327": "CEDILLA", "\u0328": "OGONEK"}
DOTLESS = {"i": "ı", "і": "ı", "j": "ȷ"}
ACCENTED = (*range(0xC0, 0x180), *range(0x218, 0x21C), *range(0x386, 0x3CF), *range(0x400, 0x460))
"""Latin-1, Latin Extended-A, Romanian, Greek and Cyrillic."""


def glyphs() -> dict[str, Mask]:
    """Each glyph, HEIGHT rows high, by the characters that share it."""
    drawn = {names: _glyph(drawing) for names, drawing in read_drawings("font.txt").items()}
    letters = {letter: glyph for names, glyph in drawn.items() for letter in names}
    accents = {name: _mask(drawing) for name, drawing in read_drawings("accents.txt").items()}
    for letter in map(chr, ACCENTED):
        parts = unicodedata.normalize("NFD", letter)
        if len(parts) != 2 or parts[0] not in letters:
            continue
        base, mark = parts[0], parts[1]
        if mark in MARKS_BELOW:
            drawn[letter] = _with_accent(letters[base], accents[MARKS_BELOW[mark]], BASELINE)
        elif mark in MARKS_ABOVE:
            glyph = letters[DOTLESS.get(base, base)]
            top = int(glyph.any(axis=1).argmax())
            drawn[letter] = _with_accent(glyph, accents[MARKS_ABOVE[mark]], top - 3)
    return drawn


def written(text: str, scale: int) -> Mask:
    """One line of text, for pictures that are drawn without the engine."""
    letters, gap = _letters(), np.zeros((HEIGHT, 1), bool)
    parts = [part for letter in text for part in (letters.get(letter, letters["?"]), gap)]
    return np.hstack(parts or [gap]).repeat(scale, 0).repeat(scale, 1)


def lacking(text: str) -> str:
    """The characters that `written` shows as question marks."""
    return "".join(dict.fromkeys(letter for letter in text if letter not in _letters()))


@cache
def _letters() -> dict[str, Mask]:
    return {letter: glyph for names, glyph in glyphs().items() for letter in names} | {" ": np.zeros((HEIGHT, 3), bool)}


def larger(mask: Mask) -> Mask:
    """Twice the size. Smoothing may only add ink, which keeps the square corners of letters such as E."""
    return doubled(mask) | mask.repeat(2, axis=0).repeat(2, axis=1)


def _mask(drawing: Drawing) -> Mask:
    ink: Mask = np.frombuffer("".join(drawing).encode(), np.uint8).reshape(len(drawing), -1) == ord("#")
    return ink


def _glyph(drawing: Drawing) -> Mask:
    glyph = np.zeros((HEIGHT, len(drawing[0])), bool)
    glyph[CAPITAL_TOP : CAPITAL_TOP + len(drawing)] = _mask(drawing)
    return glyph


def _with_accent(glyph: Mask, accent: Mask, row: int) -> Mask:
    width = max(glyph.shape[1], accent.shape[1])
    result = np.zeros((HEIGHT, width), bool)
    for part, top in ((glyph, 0), (accent, row)):
        left = (width - part.shape[1] + 1) // 2
        result[top : top + len(part), left : left + part.shape[1]] |= part
    return result
