"""What a vista can have overhead. Fields are as `canvas.Element` describes."""

from dataclasses import dataclass

import numpy as np

from gamekiln.assets.art import color
from gamekiln.assets.art.scenery.canvas import Canvas
from gamekiln.assets.art.scenery.noise import swell


@dataclass(frozen=True)
class Sky:
    """Bands from the top of the view down to `level`, dithered where they meet."""

    colors: str
    level: float = 0.25
    bands: int = 12

    def paint(self, canvas: Canvas) -> None:
        stops = [color.parse(word) for word in self.colors.split()]
        places = np.linspace(0, len(stops) - 1.001, self.bands).tolist()
        inks = np.array([canvas.ink(color.mix(stops[int(at)], stops[int(at) + 1], at % 1)) for at in places], np.uint8)
        depth = canvas.y / max(1, canvas.row(self.level)) * (self.bands - 1)
        band = (depth + (canvas.dither(0, canvas.height)[:, :4] - 0.5) * 0.3 + 0.3).astype(int)
        canvas.pixels[:] = np.tile(inks[np.minimum(band, self.bands - 1)], canvas.width // 4)


@dataclass(frozen=True)
class Specks:
    """Stars, snow, embers or bubbles: single pixels, far too small to be taken for a pickup or a shot."""

    colors: str
    count: int
    level: float = 0
    glints: int = 0

    def paint(self, canvas: Canvas) -> None:
        inks = canvas.inks(self.colors)
        dim, bright = inks[0], inks[-1]
        glint = np.array([[0, dim, 0], [dim, bright, dim], [0, dim, 0]])
        for index in range(round(self.count * canvas.unit)):
            x, y = int(canvas.between(0, canvas.width)), int(canvas.between(0, canvas.row(self.level)))
            canvas.pixels[y, x] = inks[int(canvas.between(0, 1) ** 2 * len(inks))]
            if index < self.glints:
                canvas.stamp(x - 1, y - 1, glint)


@dataclass(frozen=True)
class Disc:
    """A sun, moon or planet. `colors` are its shadow, body and light."""

    colors: str
    across: float
    level: float
    radius: int
    halo: str = ""
    craters: int = 0
    belts: bool = False
    slats: bool = False
    ring: str = ""

    def paint(self, canvas: Canvas) -> None:
        shadow, body, light = canvas.inks(self.colors)
        radius = self.radius * canvas.unit
        reach = int(radius * 2.2) + 1
        y, x = np.ogrid[-reach:reach, -reach:reach]
        out = np.hypot(x + 0.5, y + 0.5) / radius
        inks = np.zeros(out.shape, np.uint8)
        for index, ink in enumerate(halo := canvas.inks(self.halo)):
            inks[out < 1 + 0.22 * (len(halo) - index)] = ink
        lit = np.hypot(x + radius * 0.3, y + radius * 0.3) / radius
        if self.belts:
            lit = lit + canvas.wave(3, 4 * reach)[(y - x // 5 + 2 * reach)] * 0.3
        if self.slats:
            lit = (y + x * 0) / radius + 1.2
        face = np.select([lit < 0.8, lit < 1.12], [light, body], shadow)
        for _ in range(self.craters):
            cx, cy, size = canvas.between(-0.7, 0.7), canvas.between(-0.7, 0.7), canvas.between(0.08, 0.2)
            face = np.where(np.hypot(x / radius - cx, y / radius - cy) < size, np.where(lit < 0.8, body, shadow), face)
        shown = (out < 1) & ~(self.slats & (y % 7 < (y / radius + 0.5) * 3))
        inks[shown] = face[shown]
        for index, ink in enumerate(canvas.inks(self.ring)):
            around = np.hypot(x, (y - x * 0.2) * 4.2) / radius - 1.35 - index * 0.2
            inks[(around > 0) & (around < 0.2) & ((out >= 1) | (y > x * 0.2))] = ink
        canvas.stamp(int(canvas.width * self.across) - reach, canvas.row(self.level) - reach, inks)


@dataclass(frozen=True)
class Clouds:
    """Heaps with flat undersides. `colors` are their shadow and light."""

    colors: str
    count: int
    levels: tuple[float, float]
    size: tuple[int, int] = (70, 16)

    def paint(self, canvas: Canvas) -> None:
        shadow, light = canvas.inks(self.colors)
        for left in canvas.spread(self.count):
            scale = canvas.between(0.6, 1.25) * canvas.unit
            width, height = (int(side * scale) + 4 for side in self.size)
            y, x = np.ogrid[-height - 2 : 0, -height : width + height]
            along = np.linspace(0, 1, max(4, round(width / height * 1.6)))
            sizes = (0.25 + 0.75 * np.sin(along * np.pi) ** 2) * [canvas.between(0.55, 1) * height for _ in along]
            centre, radius = (along * width)[:, None, None], sizes[:, None, None]
            heap = (((x - centre) / 1.3) ** 2 + (y + radius * 0.25) ** 2 < (radius * 0.8) ** 2).any(axis=0)
            lit = (((x - centre + 2) / 1.3) ** 2 + (y + radius * 0.55 + 1) ** 2 < (radius * 0.62) ** 2).any(axis=0)
            canvas.stamp(left, canvas.row(canvas.between(*self.levels)) - height, np.where(lit, light, shadow) * heap)


@dataclass(frozen=True)
class Rays:
    """Slanting shafts of light that fade out by `level`."""

    color: str
    count: int
    level: float = 0.2

    def paint(self, canvas: Canvas) -> None:
        bottom = max(1, canvas.row(self.level))
        reach = np.zeros(canvas.width, np.float32)
        for left in canvas.spread(self.count):
            reach[(left + np.arange(int(canvas.between(6, 30)))) % canvas.width] = canvas.between(0.6, 1)
        y = canvas.y[:bottom]
        strength = (reach[(canvas.x + y // 2) % canvas.width] - y / np.float32(bottom)) * 2
        canvas.stamp(0, 0, (strength > canvas.dither(0, bottom)) * np.uint8(canvas.inks(self.color)[0]))


@dataclass(frozen=True)
class Nebula:
    """A wandering band of glow, brightest in its middle."""

    colors: str
    level: float
    thickness: int
    grain: tuple[int, int] = (40, 22)

    def paint(self, canvas: Canvas) -> None:
        inks = np.array([0, *canvas.inks(self.colors)], np.uint8)
        half = max(2, int(self.thickness * canvas.unit))
        top, size = canvas.row(self.level) - half, (canvas.width, 2 * half)
        y = np.arange(-half, half, dtype=np.float32)[:, None] / half
        seed = int(canvas.between(0, 1e6))
        gas = swell(*size, self.grain, seed) + swell(*size, (self.grain[0] / 3, self.grain[1] / 3), seed + 1) * 0.4
        glow = (1 - np.abs(y - canvas.wave(130) * 0.4) / 0.6) * (0.3 + gas * 0.7) * (len(inks) - 1)
        glow += (canvas.dither(top, top + 2 * half) - 0.5) * 0.5
        canvas.stamp(0, top, inks.take(glow.astype(np.int8), mode="clip"))
