"""One parallax layer while it is painted. Everything wraps around sideways, so layers repeat with no seam."""

import random
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from gamekiln.assets.art.color import RGB, parse
from gamekiln.assets.art.scenery.noise import Field, Mask, Whole, swell

_DESIGN_HEIGHT = 270
_BAYER = (np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]], np.float32) + 0.5) / 16


class Canvas:
    def __init__(self, width: int, height: int, seed: str) -> None:
        self.width, self.height = width, height
        self.pixels = np.zeros((height, width), np.uint8)
        self.colors: list[RGB] = [(0, 0, 0)]
        self.x, self.y = np.arange(width, dtype=np.int16), np.arange(height, dtype=np.int16)[:, None]
        self.unit = min(max(height / _DESIGN_HEIGHT, 0.3), 2)
        """Sizes are given for a view 270 pixels high, and multiplied by this."""
        self._random = random.Random(seed)

    def above(self, height: int) -> "Canvas":
        """A canvas to stack on this one, with the same inks and sizes."""
        other = Canvas(self.width, height, str(self._random.random()))
        other.colors, other.unit = self.colors, self.unit
        return other

    def ink(self, color: RGB) -> int:
        if color not in self.colors[1:]:
            self.colors.append(color)
        return self.colors.index(color, 1)

    def inks(self, colors: str) -> list[int]:
        return [self.ink(parse(word)) for word in colors.split()]

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self._random.random()

    def row(self, level: float) -> int:
        """The row at that share of the view's height, from the bottom."""
        return round(self.height * (1 - level))

    def spread(self, count: float, jitter: float = 0.7) -> list[int]:
        """Columns that are about evenly apart."""
        total, start = max(1, round(count)), self.between(0, self.width)
        return [int(start + (i + self.between(0, jitter)) * self.width / total) % self.width for i in range(total)]

    def wave(self, step: float, length: int | None = None) -> Field:
        """Smooth values from -1 to 1, along the width unless a length is given."""
        values: Field = swell(length or self.width, 1, (step, 1), int(self.between(0, 1e6)))[0] * 2 - 1
        return values

    def dither(self, top: int, bottom: int) -> Field:
        """Ordered thresholds from 0 to 1 for those rows."""
        thresholds: Field = np.tile(_BAYER, self.width // 4)[np.arange(top, bottom) % 4]
        return thresholds

    def stamp(self, left: int, top: int, inks: Whole) -> None:
        """Paints where `inks` is not 0."""
        inks = inks[max(0, -top) : max(0, self.height - top), : self.width]
        top, left = max(0, top), left % self.width
        for start, part in ((left, inks[:, : self.width - left]), (0, inks[:, self.width - left :])):
            if part.size:
                target = self.pixels[top : top + part.shape[0], start : start + part.shape[1]]
                np.copyto(target, part, where=part != 0, casting="unsafe")

    def fill(self, where: Mask, ink: int) -> None:
        np.copyto(self.pixels, np.uint8(ink), where=where)

    def fill_below(self, line: Field | Whole, ink: int) -> None:
        self.fill(self.y >= line.astype(np.int16), ink)


class Element(Protocol):
    """Something in a vista. Colours are hex, dark to light; a `level` is a share of the height, from the bottom."""

    def paint(self, canvas: Canvas) -> None: ...


@dataclass(frozen=True)
class Layer:
    name: str
    scroll: float
    """0 stays with the view, and 1 moves with the level."""
    elements: tuple[Element, ...]
    drift: float = 0
    overhead: tuple[Element, ...] = ()
    """What a taller screen, such as an upright phone, shows above the view. Levels are shares of that height."""
