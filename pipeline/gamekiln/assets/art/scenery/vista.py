"""What a vista can have overhead and on its horizon. Fields are as `canvas.Element` describes."""

from dataclasses import dataclass

import numpy as np

from gamekiln.assets.art import color
from gamekiln.assets.art.scenery.canvas import Canvas
from gamekiln.assets.art.scenery.inks import grids
from gamekiln.assets.art.scenery.noise import Whole, speckle, swell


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


@dataclass(frozen=True)
class Peaks:
    """Mountains with a shadowed and a lit face. With `crater`, they are volcanoes and `snow` is their lava."""

    colors: str
    level: float
    heights: tuple[int, int]
    count: int
    slope: float = 0.85
    snow: str = ""
    crater: bool = False
    jagged: float = 1

    def paint(self, canvas: Canvas) -> None:
        shadow, light = canvas.inks(self.colors)
        base = canvas.row(self.level)
        peaks = [(int(canvas.between(*self.heights) * canvas.unit) + 2, x) for x in canvas.spread(self.count)]
        for height, centre in sorted(peaks, reverse=True):
            half = min(int(height / self.slope) + 8, canvas.width // 2)
            y, x = np.ogrid[:height, -half:half]
            crags = (canvas.wave(19, 2 * half) * 4 + canvas.wave(6, 2 * half) * 1.5) * self.jagged
            outline = np.abs(x) * self.slope + crags * np.minimum(np.abs(x) / 14, 1)
            spine = (canvas.wave(9, height) * self.jagged)[:, None] * np.minimum(y * 0.3, 7) + y * 0.22
            lit = x < spine
            inks = np.where(lit, light, shadow)
            if self.snow:
                snow_shadow, snow_light = canvas.inks(self.snow)
                fingers = canvas.wave(4, 2 * half)
                edge = height * (0.2 + np.maximum(fingers, 0) ** 3 * 0.6 if self.crater else 0.33 + fingers * 0.08)
                inks = np.where(y < edge, np.where(lit, snow_light, snow_shadow), inks)
            if self.crater:
                outline = np.maximum(outline, height * 0.17 + crags * 0.3)
            canvas.stamp(centre - half, base - height, inks * (y >= outline))
        canvas.pixels[base:] = shadow


@dataclass(frozen=True)
class Hills:
    """Rolling ground with a lit rim, or with `terraces` cliffs. `figures` stand on it, drawn in digits of `colors`."""

    colors: str
    level: float
    height: int
    step: int = 90
    terraces: int = 0
    figures: str = ""
    count: int = 0
    hanging: bool = False

    def paint(self, canvas: Canvas) -> None:
        inks = canvas.inks(self.colors)
        rise = canvas.wave(self.step) + canvas.wave(self.step / 3) * 0.2
        if self.terraces:
            stairs = rise * self.terraces
            rise = (np.floor(stairs) + np.clip(stairs % 1 * 4 - 3, 0, 1) * 0.7 + stairs % 1 * 0.3) / self.terraces
        line = (canvas.row(self.level) - rise * self.height * canvas.unit).astype(np.int16)
        if self.hanging:
            canvas.fill(canvas.y < line, inks[1])
            canvas.fill(canvas.y < line - 2, inks[0])
            return
        figures = [_figure(rows, inks) for rows in grids(self.figures)]
        for index, left in enumerate(canvas.spread(self.count) if figures else []):
            figure = figures[index % len(figures)]
            foot = int(line.take(left + np.arange(figure.shape[1]), mode="wrap").max())
            canvas.stamp(left, foot + 1 - len(figure), figure)
        canvas.fill_below(line, inks[1])
        # Slopes that face the light, on the left, catch more of it.
        facing = np.clip(np.roll(line, 5) - np.roll(line, -5), 0, 12)
        canvas.fill_below(line + 2 + facing * 1.5, inks[0])


@dataclass(frozen=True)
class Billows:
    """A bank of round heaps: tree tops, cloud or coral. `colors` are their shadow, body and light."""

    colors: str
    level: float
    radius: int
    height: int = 12
    hanging: bool = False

    def paint(self, canvas: Canvas) -> None:
        shadow, body, light = canvas.inks(self.colors)
        line = canvas.row(self.level) - canvas.wave(70) * self.height * canvas.unit
        size = max(3.0, self.radius * canvas.unit)
        canvas.fill(canvas.y < line.astype(np.int16) if self.hanging else canvas.y >= line.astype(np.int16), shadow)
        heaps = [self._heap(canvas, size * scale, shadow, body, light) for scale in (0.65, 0.8, 1, 1.2)]
        for tier in (0, -1) if self.hanging else (0, 1):
            for index, x in enumerate(canvas.spread(canvas.width / size / 1.35)):
                heap = heaps[int(canvas.between(0, len(heaps)))]
                y = line[x] + (tier + index % 2 * 0.3) * size
                canvas.stamp(x - len(heap) // 2, int(y) - len(heap) // 2, heap)

    @staticmethod
    def _heap(canvas: Canvas, radius: float, shadow: int, body: int, light: int) -> Whole:
        reach = int(radius) + 2
        y, x = np.ogrid[-reach:reach, -reach:reach]
        scallop = np.abs(np.sin(np.arctan2(y, x) * 4.5 + canvas.between(0, 3))) * radius * 0.13
        lit = np.hypot(x + radius * 0.25, y + radius * 0.55) - scallop + np.abs(np.sin(x * 0.7)) * -1.5
        inks: Whole = np.select([lit < radius * 0.42, lit < radius * 0.85], [light, body], shadow)
        return inks * (np.hypot(x, y * 1.1) - scallop < radius * 0.92)


@dataclass(frozen=True)
class Pines:
    """A wood of conifers on a low ridge. `colors` are their shadow and light."""

    colors: str
    level: float
    heights: tuple[int, int]
    count: int

    def paint(self, canvas: Canvas) -> None:
        shadow, light = canvas.inks(self.colors)
        line = canvas.row(self.level) - canvas.wave(110) * 9 * canvas.unit
        trees = []
        for nominal in np.linspace(*self.heights, 5):
            height = int(nominal * canvas.unit) + 4
            tier, half = max(3, height // 7), height // 3 + 2
            y, x = np.ogrid[:height, -half : half + 1]
            width = y * 0.17 + y % tier * 0.5 * np.minimum(1, 0.4 + y / height)
            lit = (x < width * 0.2) & (y % tier + (x & 1) > tier * 0.3) & (y < height * 0.85)
            trees.append(np.where(lit, light, shadow) * (np.abs(x) <= width))
        for column in canvas.spread(self.count / canvas.unit, 1.6):
            tree = trees[int(canvas.between(0, len(trees)))]
            canvas.stamp(column - tree.shape[1] // 2, int(line[column]) + 4 - len(tree), tree)
        canvas.fill_below(line, shadow)


@dataclass(frozen=True)
class Stalks:
    """Trunks, pillars or kelp that rise from the bottom. `colors` are their shadow and light."""

    colors: str
    count: int
    widths: tuple[int, int]
    levels: tuple[float, float] = (1, 1)
    sway: float = 2
    leafy: bool = False

    def paint(self, canvas: Canvas) -> None:
        shadow, light = canvas.inks(self.colors)
        for left in canvas.spread(self.count, 0.9):
            top = min(canvas.row(canvas.between(*self.levels)), canvas.height - 1)
            height, half = canvas.height - top, canvas.between(*self.widths) * canvas.unit / 2
            reach = int(half * 2 + self.sway) + 8
            y, x = np.ogrid[:height, -reach:reach]
            off = x - (canvas.wave(22 if self.leafy else 60, height) * self.sway)[:, None]
            if self.leafy:
                blade = (y + 7 * (off > 0) + np.abs(off) * 1.3) % 14
                shape = (np.abs(off) < 1) | (blade < 6) & (np.abs(off) < np.minimum(half, y / 3) - blade * 0.4)
                lit = (blade < 2) & (np.abs(off) >= 1)
            else:
                width = half * (0.85 + 0.6 * (y / height) ** 4)
                shape = np.abs(off) < width
                lit = off < width * (-0.75 + 0.7 * speckle(x // 2, (y + x // 2 * 5) // 11, left))
            canvas.stamp(left, top, np.where(lit, light, shadow) * shape)


@dataclass(frozen=True)
class Skyline:
    """Towers. `colors` are their wall, their lit edge, and then any number of window lights."""

    colors: str
    level: float
    heights: tuple[int, int]
    widths: tuple[int, int]
    lit: float = 0.3

    def paint(self, canvas: Canvas) -> None:
        wall, edge, *lights = canvas.inks(self.colors)
        base = canvas.row(self.level)
        canvas.pixels[base:] = wall
        for left in canvas.spread(canvas.width / sum(self.widths) * 1.9, 0.8):
            top = base - int(canvas.between(*self.heights) * canvas.unit)
            width, setback = int(canvas.between(*self.widths)), int(canvas.between(0, 3)) * 3
            y, x = np.ogrid[-16 : max(1, canvas.height - top), :width]
            inset = np.minimum(x, width - 1 - x)
            mast = (x == width // 3) & (y > canvas.between(-16, 12))
            shape = (y >= 0) | (y >= -setback * 2) & (inset >= setback + 2) | mast
            pane = (x % 4 < 2) & (y % 5 < 1 + left % 2) & (inset > 2) & (y > 3)
            on = pane & (speckle(x // (4 + left % 3 * 4), y // 5, left) < self.lit)
            inks = np.select([on, (x == 0) | (y == 0)], [lights[left % len(lights)], edge], wall)
            canvas.stamp(left, top - 16, inks * shape)


def _figure(rows: list[str], inks: list[int]) -> Whole:
    return np.array([[0 if digit == "." else inks[int(digit)] for digit in row] for row in rows], np.uint8)
