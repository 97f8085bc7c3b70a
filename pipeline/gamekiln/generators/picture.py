"""A small RGBA canvas that needs no library, so that a generator starts quickly."""

import base64
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from gamekiln.generators.calls import number, shown, whole
from gamekiln.system.errors import GamekilnError

Color = str | None
"""`#rgb`, `#rrggbb` or `#rrggbbaa`; None is clear."""

MAX_SIDE = 4096
_OPAQUE = 128
_FAR = 4 * MAX_SIDE


class Picture:
    """Pixels from (0, 0) at the top left, clear at first. Whatever is drawn over the edge is cut off."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = whole("width", width, 1, MAX_SIDE), whole("height", height, 1, MAX_SIDE)
        self._rgba = bytearray(self.width * self.height * 4)

    @classmethod
    def from_rows(cls, rows: Sequence[str], palette: Mapping[str, str]) -> "Picture":
        """One character to a pixel. Dots and spaces are clear."""
        if isinstance(rows, str) or not rows or not all(isinstance(row, str) for row in rows):
            raise GamekilnError(f"rows cannot be {shown(rows)}", "give a list of texts, one for each row")
        picture = cls(max(map(len, rows)), len(rows))
        for y, row in enumerate(rows):
            for x, letter in enumerate(row):
                if letter not in palette and letter not in ". ":
                    raise GamekilnError(f"{letter!r}, in row {y}, is not in the palette", "give it a colour")
                picture[x, y] = palette.get(letter)
        return picture

    def __getitem__(self, at: tuple[int, int]) -> Color:
        x, y = whole("x", at[0]), whole("y", at[1])
        if not (0 <= x < self.width and 0 <= y < self.height):
            return None
        start = (y * self.width + x) * 4
        pixel = self._rgba[start : start + 4]
        return "#" + pixel[: 3 if pixel[3] == 255 else 4].hex() if pixel[3] else None

    def __setitem__(self, at: tuple[int, int], color: Color) -> None:
        self._span(whole("x", at[0]), whole("y", at[1]), 1, _rgba(color))

    def pixels(self) -> list[tuple[int, int]]:
        """The (x, y) of every opaque pixel, row by row."""
        return [(at % self.width, at // self.width) for at, alpha in enumerate(self._rgba[3::4]) if alpha >= _OPAQUE]

    def rect(self, x: int, y: int, width: int, height: int, color: Color) -> None:
        x, y, width, ink = whole("x", x), whole("y", y), whole("width", width, 0), _rgba(color)
        for row in range(max(y, 0), min(y + whole("height", height, 0), self.height)):
            self._span(x, row, width, ink)

    def ellipse(self, x: float, y: float, radius_x: float, radius_y: float, color: Color) -> None:
        """Filled, around the point (x, y). The middle of the first pixel is (0.5, 0.5)."""
        x, y, ink = number("x", x, -_FAR, _FAR), number("y", y, -_FAR, _FAR), _rgba(color)
        radius_x, radius_y = number("radius_x", radius_x, 0, _FAR), number("radius_y", radius_y, 0, _FAR)
        for row in range(self.height):
            if abs(row + 0.5 - y) < radius_y:
                half = radius_x * (1 - ((row + 0.5 - y) / radius_y) ** 2) ** 0.5
                first, last = -int((half + 0.5 - x) // 1), int((x + half - 0.5) // 1)
                self._span(first, row, last - first + 1, ink)

    def line(self, x0: float, y0: float, x1: float, y1: float, color: Color) -> None:
        x0, y0, x1, y1 = (number("a line's end", each, -_FAR, _FAR) for each in (x0, y0, x1, y1))
        steps = max(round(abs(x1 - x0)), round(abs(y1 - y0)), 1)
        for step in range(steps + 1):
            x, y = x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps
            self[int((x + 0.5) // 1), int((y + 0.5) // 1)] = color

    def outline(self, color: Color) -> None:
        """Colours every clear pixel that touches the drawing."""
        drawn = set(self.pixels())
        for at in {(x + dx, y + dy) for x, y in drawn for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1))} - drawn:
            self[at] = color

    def _span(self, x: int, y: int, length: int, ink: bytes) -> None:
        left, right = max(x, 0), min(x + length, self.width)
        if 0 <= y < self.height and left < right:
            self._rgba[(y * self.width + left) * 4 : (y * self.width + right) * 4] = ink * (right - left)


def frame_data(frame: Any) -> dict[str, Any]:
    """A Picture, a Pillow image or a numpy array, as JSON."""
    if isinstance(frame, Picture):
        width, height, rgba = frame.width, frame.height, bytes(frame._rgba)
    elif hasattr(frame, "convert") and hasattr(frame, "mode"):
        (width, height), rgba = frame.size, frame.convert("RGBA").tobytes()
    elif getattr(frame, "dtype", None) == "uint8" and frame.shape[2:] == (4,):
        (height, width), rgba = frame.shape[:2], frame.tobytes()
    else:
        hint = "use a Picture, a Pillow image, or a numpy array of uint8 with the shape (height, width, 4)"
        raise GamekilnError(f"a frame cannot be {shown(frame)}", hint)
    size = whole("a frame's width", width, 1, MAX_SIDE), whole("a frame's height", height, 1, MAX_SIDE)
    return {"size": size, "rgba": base64.b64encode(rgba).decode()}


def picture_of(data: Mapping[str, Any]) -> Picture:
    picture = Picture(*data["size"])
    picture._rgba[:] = base64.b64decode(data["rgba"])
    return picture


def _rgba(color: Color) -> bytes:
    ink = bytes(4) if color is None else _parse(color) if isinstance(color, str) else None
    if ink is None:
        raise GamekilnError(f"{shown(color)} is not a colour", 'write one such as "#29adff", or None for clear')
    return ink


@lru_cache(maxsize=4096)
def _parse(color: str) -> bytes | None:
    if not re.fullmatch(r"#([0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})", color):
        return None
    digits = "".join(digit * 2 for digit in color[1:]) if len(color) == 4 else color[1:]
    return bytes.fromhex(digits.ljust(8, "f"))
