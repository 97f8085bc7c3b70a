"""The solids that the cast is put together from. Colours are `#rrggbb`, and lengths are metres."""

import math
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from gamekiln.assets.models.model import Floats, Material, Surface, linear, multiply, turned
from gamekiln.assets.models.posing import compose, transformed, unit

Point = Sequence[float]
MATTE, GLOSS = Material("matte"), Material("gloss", metallic=0.25, roughness=0.4)
INK, WHITE, GOLD, STEEL, IRON = "#232033", "#fffaf0", "#ffc83d", "#cdd6e4", "#4b4f66"
WOOD, LEATHER, SKIN, BLUSH, STONE = "#9a6238", "#6f4430", "#ffcfa3", "#ff9d8a", "#a3a7b8"
_CREASE = 0.62
"""Faces are shaded as one curve where the cosine between them is more than this."""


def mix(color: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(color[1:7]), bytes.fromhex(other[1:7]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def darker(color: str, share: float = 0.3) -> str:
    return mix(color, "#241538", share)


def lighter(color: str, share: float = 0.4) -> str:
    return mix(color, "#fffbe8", share)


def euler(x: float = 0, y: float = 0, z: float = 0) -> Floats:
    """Degrees about z, then x, then y. A positive x tips the top forward."""
    return multiply(turned((0, 1, 0), y), multiply(turned((1, 0, 0), x), turned((0, 0, 1), z)))


@dataclass(frozen=True)
class Shape:
    surfaces: tuple[Surface, ...] = ()

    def __add__(self, other: "Shape") -> "Shape":
        return Shape(self.surfaces + other.surfaces)

    def _by(self, move: Point = (0, 0, 0), turn: Point = (0, 0, 0), scale: Point = (1, 1, 1)) -> "Shape":
        matrix = compose(move, euler(*turn), scale)
        return Shape(tuple(transformed(each, matrix) for each in self.surfaces))

    def at(self, x: float = 0, y: float = 0, z: float = 0) -> "Shape":
        return self._by(move=(x, y, z))

    def turn(self, x: float = 0, y: float = 0, z: float = 0) -> "Shape":
        return self._by(turn=(x, y, z))

    def scale(self, x: float, y: float | None = None, z: float | None = None) -> "Shape":
        return self._by(scale=(x, x if y is None else y, x if z is None else z))

    def both(self) -> "Shape":
        """With its mirror image on the other side."""
        return self + self.scale(-1, 1, 1)

    def ring(self, count: int, start: float = 0) -> "Shape":
        return joined(self.turn(y=start + 360 * step / count) for step in range(count))

    def on(self, size: Point, yaw: float, pitch: float = 0) -> "Shape":
        """Stuck, facing outward, on a `ball` of that size."""
        across, up = math.radians(yaw), math.radians(pitch)
        way = np.array([math.sin(across) * math.cos(up), math.sin(up), math.cos(across) * math.cos(up)])
        x, y, z = unit(way / size)
        return self.turn(-math.degrees(math.asin(y)), math.degrees(math.atan2(x, z))).at(*way * size / 2)

    def gloss(self) -> "Shape":
        return Shape(tuple(replace(each, material=GLOSS) for each in self.surfaces))

    def glow(self, color: str, strength: float = 0.8) -> "Shape":
        shine = tuple(round(part * strength, 4) for part in linear(color)[:3])
        material = Material(f"glow {color[1:]}", (*[max(0.15, 1.15 - strength)] * 3, 1.0), emissive=shine)
        return Shape(tuple(replace(each, material=material) for each in self.surfaces))

    def flat(self) -> "Shape":
        return Shape(tuple(replace(each, normals=None) for each in self.surfaces))

    def fade(self, color: str, low: float, high: float) -> "Shape":
        """All of that colour at the height `low`, and none of it at `high`."""
        faded = []
        for each in self.surfaces:
            assert each.colors is not None
            share = ((each.positions[:, 1:2] - low) / (high - low)).clip(0, 1)
            faded.append(replace(each, colors=each.colors * share + np.array(linear(color)) * (1 - share)))
        return Shape(tuple(faded))


def joined(shapes: Iterable[Shape]) -> Shape:
    return sum(shapes, Shape())


def _skin(rings: Floats, colors: str | Sequence[str]) -> Shape:
    """Joins loops of points, each anticlockwise about the way from the first to the last. One colour, or one a band."""
    bands, sides = len(rings) - 1, rings.shape[1]
    here = np.arange(bands * sides).reshape(bands, sides)
    after = np.roll(here, -1, axis=1)
    triangles = np.stack([here, after, after + sides, here, after + sides, here + sides], -1).reshape(-1, 3)
    paints = np.array([linear(color) for color in ([colors] * bands if isinstance(colors, str) else colors)])
    corners = rings.reshape(-1, 3)[triangles].round(6) + 0.0
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    real = np.abs(normals).sum(1) > 1e-9
    points, normals = corners[real].reshape(-1, 3), np.repeat(unit(normals[real]), 3, axis=0)
    sides_out = [unit(np.roll(corners[real], step, axis=1) - corners[real]) for step in (1, 2)]
    angles = np.arccos((sides_out[0] * sides_out[1]).sum(2).clip(-1, 1)).ravel()
    place = np.unique(points, axis=0, return_inverse=True)[1].ravel()
    smooth = unit(((place[:, None] == place) & (normals @ normals.T > _CREASE)) @ (normals * angles[:, None]))
    paints = np.repeat(np.repeat(paints, 2 * sides, axis=0)[real], 3, axis=0)
    return Shape((Surface(points, np.arange(len(points)), MATTE, smooth, colors=paints),))


def _circle(sides: int) -> tuple[Floats, Floats]:
    angles = (np.arange(sides) + 0.5) * math.tau / sides
    return np.sin(angles), np.cos(angles)


def lathe(profile: Sequence[Point], colors: str | Sequence[str], sides: int = 12) -> Shape:
    """(radius, height) pairs from the bottom up, spun about y."""
    x, z = _circle(sides)
    return _skin(np.array([np.stack([x * radius, np.full(sides, y), z * radius], 1) for radius, y in profile]), colors)


def post(radius: float, height: float, color: str, top: float | None = None, sides: int = 10) -> Shape:
    """Stands on the origin. With a `top` of 0 it is a cone."""
    return lathe([(0, 0), (radius, 0), (radius if top is None else top, height), (0, height)], color, sides)


def ball(size: float | Point, color: str, sides: int = 0) -> Shape:
    width, height, depth = (size, size, size) if isinstance(size, int | float) else size
    largest = max(width, height, depth)
    sides = sides or (6 if largest < 0.07 else 8 if largest < 0.26 else 12 if largest < 0.5 else 16)
    angles = np.linspace(0, math.pi, sides // 2 + 2)
    return lathe([(math.sin(a) / 2, -math.cos(a) / 2) for a in angles], color, sides).scale(width, height, depth)


def hoop(radius: float, thickness: float, color: str, sides: int = 12) -> Shape:
    angles = np.linspace(0, math.tau, 7)
    return lathe([(radius + math.sin(a) * thickness / 2, -math.cos(a) * thickness / 2) for a in angles], color, sides)


def box(size: Point, color: str, bevel: float = 0.0) -> Shape:
    """About the origin, with its edges cut back by `bevel`."""
    x, y, z = (each / 2 for each in size)

    def loop(height: float, inset: float) -> list[Point]:
        a, b = (0.0, 0.0) if inset < 0 else (x - bevel, z - bevel)
        out = bevel if inset == 0 else 0.0
        corners = [(a, b + out), (a + out, b), (a + out, -b), (a, -b - out)]
        return [(side * across, height, side * along) for side in (1, -1) for across, along in corners]

    loops = [loop(-y, -1), loop(-y, 1), loop(bevel - y, 0), loop(y - bevel, 0), loop(y, 1), loop(y, -1)]
    shape = _skin(np.array(loops), color)
    return shape if bevel > 0.2 * min(size) else shape.flat()


def tube(points: Sequence[Point], colors: str | Sequence[str], sides: int = 8) -> Shape:
    """Through (x, y, z, radius) points, and closed at both ends."""
    path, (sin, cos) = np.array(points, float), _circle(sides)
    ways = unit(np.gradient(path[:, :3], axis=0))
    across = np.eye(3)[np.argmin(np.abs(ways[0]))]
    loops = []
    for (*middle, radius), way in zip(path, ways, strict=True):
        across = unit(across - way * (across @ way))
        loops.append(middle + radius * (sin[:, None] * across + cos[:, None] * np.cross(across, way)))
    first, last = (np.tile(path[end, :3], (sides, 1)) for end in (0, -1))
    bands = colors if isinstance(colors, str) else [colors[0], *colors, colors[-1]]
    return _skin(np.array([first, *loops, last]), bands)


def plate(outline: Sequence[Point], thickness: float, color: str, bulge: float = 0.0, inner: float = 0.0) -> Shape:
    """An anticlockwise (x, y) outline that can all be seen from the origin, facing z.

    Each face rises by `bulge`, to a copy of the outline that is `inner` times its size.
    """
    half, flat = thickness / 2, np.array(outline, float)
    steps = [
        (0, -half - bulge),
        (inner, -half - bulge),
        (1, -half),
        (1, half),
        (inner, half + bulge),
        (0, half + bulge),
    ]
    return _skin(np.array([np.c_[flat * size, np.full(len(flat), z)] for size, z in steps]), color).flat()


def pointed(count: int, outer: float, inner: float, lean: float = 0) -> list[Point]:
    """The outline of a star or a saw."""
    steps = [(step + lean * (step % 2), inner if step % 2 else outer) for step in range(2 * count)]
    return [
        (-radius * math.sin(step * math.pi / count), radius * math.cos(step * math.pi / count))
        for step, radius in steps
    ]


def lump(size: Point, color: str, seed: int, rough: float = 0.13, sides: int = 7) -> Shape:
    """A faceted, uneven ball: a rock, or leaves."""
    chance, loops, bands = random.Random(seed), [], sides // 2 + 2
    for band in range(bands + 1):
        tilt, uneven = math.pi * band / bands, rough if 0 < band < bands else 0
        angles = (np.arange(sides) - band / 2) * math.tau / sides
        loop = np.stack(
            [np.sin(angles) * math.sin(tilt), np.full(sides, -math.cos(tilt)), np.cos(angles) * math.sin(tilt)], 1
        )
        loops.append(loop * np.array([[1 + uneven * (2 * chance.random() - 1)] for _ in angles]) * size / 2)
    return _skin(np.array(loops), color).flat()


def eye(size: float, color: str = INK) -> Shape:
    """A dark oval with a glint."""
    glint = ball((size * 0.3, size * 0.3, size * 0.15), "#ffffff", 6).at(size * 0.1, size * 0.2, size * 0.15)
    return ball((size * 0.72, size, size * 0.4), color, 8) + glint


def glare(size: float, brow: str = INK, white: str = WHITE) -> Shape:
    """The left eye of something that means harm."""
    pupil = eye(size * 0.62).at(-size * 0.08, -size * 0.04, size * 0.14)
    frown = box((size * 1.15, size * 0.26, size * 0.34), brow, size * 0.07).turn(z=22).at(0, size * 0.43, size * 0.1)
    return ball((size * 0.9, size, size * 0.42), white, 10) + pupil + frown
