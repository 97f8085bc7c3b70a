"""Reads a user's font, of any kind, as pictures of its letters at any size."""

import io
import posixpath
import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from gamekiln.assets.art.importers.images import SUFFIXES, check_size, read_image, resampled
from gamekiln.assets.art.png import Pixels
from gamekiln.assets.art.ui.bmfont import BitmapFont, Character, read_bmfont, with_transparency
from gamekiln.graph.skin import Font
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files

SMALLEST_CAPITAL, LARGEST_CAPITAL = 4, 16
"""In the menus' pixels. The stock font's is 7, and the menus do not fit on the screen with more than this."""
_USUAL_CAPITAL = 8
_LARGEST_AS_DRAWN = 12
_CAPITALS = "HEITLMN0123456789ABCDhl"
_ASCII = "".join(map(chr, range(0x20, 0x7F)))
_IN_NO_FONT = "\U0010ffff"
# These are joined or reordered as they are written, which letters that are drawn one by one cannot be.
_SHAPED = re.compile("[\u0590-\u109f\u1780-\u18af\ufb1d-\ufdff\ufe70-\ufeff]")


class Glyph(NamedTuple):
    pixels: Pixels
    left: int
    top: int
    """From the baseline, so usually below zero."""
    advance: int


def is_shaped(letter: str) -> bool:
    return bool(_SHAPED.match(letter)) or unicodedata.category(letter).startswith("M")


def trimmed(glyph: Glyph) -> Glyph:
    ink = glyph.pixels[..., 3] > 0
    if not ink.any():
        return Glyph(np.zeros((0, 0, 4), np.uint8), 0, 0, glyph.advance)
    (top, bottom), (left, right) = (np.flatnonzero(ink.any(axis=axis))[[0, -1]].tolist() for axis in (1, 0))
    return Glyph(glyph.pixels[top : bottom + 1, left : right + 1], glyph.left + left, glyph.top + top, glyph.advance)


def white(coverage: Pixels) -> Pixels:
    return np.dstack([(coverage > 0) * np.uint8(255)] * 3 + [coverage])


class Typeface(ABC):
    """`size` is in the font's own terms: an em, BMFont's size, or the height of a cell."""

    size: int
    is_colored = False

    @abstractmethod
    def _drawn(self, letter: str, size: int) -> Glyph | None: ...

    def kerning(self, size: int) -> dict[str, int]:
        return {}

    def glyph(self, letter: str, size: int) -> Glyph | None:
        """A font of capitals alone writes small letters with them, and the other way about."""
        if is_shaped(letter):
            return None
        for each in (letter, letter.swapcase())[: 1 + (len(letter.swapcase()) == 1)]:
            if (glyph := self._drawn(each, size)) and (glyph.pixels.size or letter == " "):
                return glyph
        return None

    def capital(self, size: int) -> Glyph:
        """A letter that tells where the capitals' top and foot are. In a font with no Latin, an ideograph."""
        found = next(filter(None, (self.glyph(letter, size) for letter in _CAPITALS + "НΗ国口")), None)
        if found is None:
            raise GamekilnError("the font has no capital letters and no digits", "use a font that is made for text")
        return found

    def size_for(self, capital: int) -> int:
        """The largest at which capitals are no higher."""
        size = min(round(capital * 64 / len(self.capital(64).pixels)) + 2, 64)
        while size > 4 and len(self.capital(size).pixels) > capital:
            size -= 1
        return size


def read_typeface(font: Font, files: Files) -> Typeface:
    suffix = posixpath.splitext(font.file)[1].lower()
    if suffix not in SUFFIXES and (font.grid or font.characters):
        message = f'"grid" and "characters" are for a picture of letters, which {font.file} is not'
        raise GamekilnError(message, "remove them")
    face: Typeface
    if suffix in SUFFIXES:
        face = _Bitmap(_grid_font(font, files), font)
    elif suffix in (".fnt", ".xml", ".txt"):
        face = _Bitmap(read_bmfont(font.file, files), font)
    else:
        face = _Outlines(files.read(font.file), font)
    if not SMALLEST_CAPITAL <= (height := len(face.capital(face.size).pixels)) <= LARGEST_CAPITAL:
        message = f"at size {face.size} the capitals of {font.file} are {height} pixels high in the menus"
        sizes = f"{face.size_for(SMALLEST_CAPITAL + 1)} to {face.size_for(LARGEST_CAPITAL)}"
        raise GamekilnError(
            f"{message}, which take {SMALLEST_CAPITAL} to {LARGEST_CAPITAL}", f'give it a "size" from {sizes}'
        )
    return face


class _Outlines(Typeface):
    """TrueType and OpenType, drawn by FreeType."""

    def __init__(self, data: bytes, font: Font) -> None:
        self._data, self._file = data, font.file
        self._at = cache(self._opened)
        self._smooth = True
        own_size = self._pixel_size()
        self._smooth = own_size is None if font.smooth is None else font.smooth
        self.size = font.size or own_size or self.size_for(_USUAL_CAPITAL)
        if own_size and font.smooth is None and self.size % own_size:
            self._smooth = True  # Off its grid, hard edges would make strokes of uneven width.

    def _pixel_size(self) -> int | None:
        """A pixel font's own size: the first at which no pixel is partly covered. Its double must be so too."""

        def is_crisp(size: int) -> bool:
            drawn = [glyph.pixels[..., 3] for letter in "SRgx2" if (glyph := self.glyph(letter, size))]
            return bool(drawn) and not any(((each > 48) & (each < 208)).any() for each in drawn)

        return next((size for size in range(5, 33) if is_crisp(size) and is_crisp(2 * size)), None)

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError, Image.DecompressionBombError):
            hint = "use a TTF, OTF or BMFont (.fnt) file, or a PNG of letters in a grid"
            if self._data.startswith(b"PK"):
                hint = "it is a zip: unpack it, and name the .ttf or .otf inside"
            elif self._data.startswith(b"version https://git-lfs"):
                hint = "it is a Git LFS pointer: run `git lfs pull`"
            raise GamekilnError(f"{self._file} is not a font that can be read, or is damaged", hint) from None

    def _opened(self, size: int) -> tuple[ImageFont.FreeTypeFont, dict[bool, Glyph]]:
        # The basic layout, since the other depends on which libraries a machine has.
        font = ImageFont.truetype(io.BytesIO(self._data), size, layout_engine=ImageFont.Layout.BASIC)
        return font, {smooth: self._rendered(font, _IN_NO_FONT, smooth) for smooth in (False, True)}

    def _rendered(self, font: ImageFont.FreeTypeFont, letter: str, smooth: bool) -> Glyph:
        mode = "L" if smooth else "1"
        left, top, right, bottom = map(int, font.getbbox(letter, mode, anchor="ls"))
        check_size(self._file, right - left, bottom - top)
        image = Image.new("L", (right - left + 2, bottom - top + 2))
        pen = ImageDraw.Draw(image)
        pen.fontmode = mode
        pen.text((1 - left, 1 - top), letter, 255, font, "ls")
        return trimmed(Glyph(white(np.asarray(image)), left - 1, top - 1, round(font.getlength(letter, mode))))

    def _drawn(self, letter: str, size: int) -> Glyph | None:
        with self._reading():
            font, missing = self._at(size)
            glyph, box = self._rendered(font, letter, self._smooth), missing[self._smooth]
        # FreeType draws the same box for every character that the font lacks.
        return None if box.pixels.size and glyph[1:] == box[1:] and np.array_equal(glyph.pixels, box.pixels) else glyph


class _Bitmap(Typeface):
    def __init__(self, read: BitmapFont, font: Font) -> None:
        self._font, self._smooth = read, font.smooth is not False
        inks = [each.pixels[each.pixels[..., 3] >= 128][:, :3] for each in read.characters.values()]
        seen = np.concatenate([np.zeros((0, 3), np.uint8), *inks])
        self.is_colored = bool(len(seen)) and int(np.ptp(seen, axis=0).max()) > 24
        self.size = font.size or read.size
        if not font.size and len(self.capital(read.size).pixels) > _LARGEST_AS_DRAWN:
            self.size = self.size_for(_USUAL_CAPITAL + 2)

    def kerning(self, size: int) -> dict[str, int]:
        return {pair: round(amount * size / self._font.size) for pair, amount in self._font.kerning.items()}

    def _drawn(self, letter: str, size: int) -> Glyph | None:
        if (found := self._font.characters.get(letter)) is None:
            return None
        pixels = found.pixels if self.is_colored else white(found.pixels[..., 3])
        glyph = trimmed(Glyph(pixels, found.left, found.top - self._font.base, found.advance))
        scale, (height, width) = size / self._font.size, glyph.pixels.shape[:2]
        left, top, right, bottom, advance = (
            round(each * scale) for each in (*glyph[1:3], glyph.left + width, glyph.top + height, glyph.advance)
        )
        if not width:
            return glyph._replace(advance=advance)
        check_size("a letter of the font", right - left, bottom - top)
        how = Image.Resampling.BOX if scale % 1 and self._smooth else Image.Resampling.NEAREST
        return Glyph(resampled(np.ascontiguousarray(glyph.pixels), right - left, bottom - top, how), left, top, advance)


def _grid_font(font: Font, files: Files) -> BitmapFont:
    """Each letter is as wide as its ink. Lines in `characters` are the picture's rows."""
    picture = with_transparency(read_image(font.file, files))
    height, width = picture.shape[:2]
    if font.grid is None:
        hint = f'write {{"file": "{posixpath.basename(font.file)}", "grid": [WIDTH, HEIGHT]}}, with the size of a cell'
        raise GamekilnError(f"{font.file} is a picture, and nothing says where its letters are", hint)
    across, down = font.grid
    columns, rows = width // across, height // down
    if picture[rows * down :, :, 3].any() or picture[:, columns * across :, 3].any():
        message = f"{font.file} is {width}x{height}, which cells of {across}x{down} do not fill"
        raise GamekilnError(message, 'correct "grid"; a cell includes the gap to the next')
    cells = picture[: rows * down, : columns * across].reshape(rows, down, columns, across, 4).swapaxes(1, 2)
    order = _ASCII[: rows * columns] if font.characters is None else font.characters
    if font.characters is None and cells[0, 0, ..., 3].any():
        raise GamekilnError(f"{font.file} does not begin with a space, as ASCII does", 'list its "characters" in order')
    if font.characters is None and rows * columns in (128, 256) and not cells.reshape(-1, down, across, 4)[32].any():
        order = " " * 32 + _ASCII  # A whole code page, whose first characters are not text.
    lines = order.split("\n")
    order = "".join(line.ljust(columns) for line in lines[:-1]) + lines[-1]
    if len(order) > rows * columns or (len(lines) > 1 and max(map(len, lines)) > columns):
        message = f'"characters" lists more than the {columns}x{rows} cells of {font.file}'
        raise GamekilnError(message, 'correct "characters", or "grid"')
    gap, characters = max(1, down // 12), {" ": Character(picture[:0, :0], 0, 0, max(2, round(across * 0.45)))}
    for letter, cell in zip(order, cells.reshape(-1, down, across, 4), strict=False):
        if (glyph := trimmed(Glyph(cell, 0, 0, 0))).pixels.size:
            characters.setdefault(letter, Character(glyph.pixels, 0, glyph.top, glyph.pixels.shape[1] + gap))
    return BitmapFont(down, down, down, characters, {})
