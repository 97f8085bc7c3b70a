"""What a vista can have indoors. Fields are as `canvas.Element` describes."""

from dataclasses import dataclass

import numpy as np

from gamekiln.assets.art.scenery.canvas import Canvas
from gamekiln.assets.art.scenery.inks import grids
from gamekiln.assets.art.scenery.noise import speckle


@dataclass(frozen=True)
class Wall:
    """Courses of blocks or boards, up to `level`. `colors` are the joint's, and then those that a block may have."""

    colors: str
    block: tuple[int, int]
    level: float = 1
    stagger: float = 0.5

    def paint(self, canvas: Canvas) -> None:
        joint, *shades = canvas.inks(self.colors)
        across = max(1, round(canvas.width / self.block[0]))
        row, down = np.divmod(canvas.height - 1 - canvas.y.astype(int), self.block[1])
        x = canvas.x + (row % 2 * self.stagger * self.block[0]).astype(int)
        column, before = x * across // canvas.width, (x - 1) * across // canvas.width
        blocks = np.array(shades)[(speckle(column % across, row, 4) ** 2 * len(shades)).astype(int)]
        top = canvas.row(self.level)
        inks = np.where((column != before) | (down == 0) | (canvas.y == top), joint, blocks)
        canvas.stamp(0, 0, inks * (canvas.y >= top))


@dataclass(frozen=True)
class Arcade:
    """Pillars that carry arches whose crowns are at `level`. `colors` are their shadow, body and light."""

    colors: str
    count: int
    pillar: int
    level: float
    pitch: float = 1
    """How high an arch is for its width. Near 0 it is a beam."""

    def paint(self, canvas: Canvas) -> None:
        shadow, body, light = canvas.inks(self.colors)
        bay = canvas.width / self.count
        x = (canvas.x + bay / 3) % bay - bay / 2
        span = max(2.0, (bay - self.pillar * canvas.unit) / 2)
        spring = canvas.row(self.level) + span * self.pitch
        out = np.hypot(x, np.maximum(spring - canvas.y, 0) / self.pitch) - span
        out = out + 3 * ((canvas.y >= spring) & (canvas.y < spring + 5))
        joint = ((canvas.height - canvas.y) % 14 == 0) & (self.pitch > 0.5)
        inks = np.select([(out < 3) & (x > 0), (out < 3) | joint], [light, shadow], body)
        canvas.stamp(0, 0, inks * (out >= 0))


@dataclass(frozen=True)
class Fittings:
    """Windows, banners or lamps in a row, drawn in digits of `colors`, with their tops at `level`."""

    colors: str
    figures: str
    count: int
    level: float
    hung: bool = False
    """Each one's first row goes on up to the ceiling."""

    def paint(self, canvas: Canvas) -> None:
        inks, figures, top = canvas.inks(self.colors), grids(self.figures), canvas.row(self.level)
        for index, left in enumerate(canvas.spread(self.count, 0)):
            rows = figures[index % len(figures)]
            figure = np.array([[0 if digit == "." else inks[int(digit)] for digit in row] for row in rows], np.uint8)
            canvas.stamp(left, top, figure)
            if self.hung:
                canvas.stamp(left, 0, np.tile(figure[:1], (max(0, top), 1)))
