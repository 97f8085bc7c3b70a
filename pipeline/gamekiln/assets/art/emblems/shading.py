"""Paints a drawing as pixel art of any size: each part is puffed up, lit from the top left, and outlined."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from gamekiln.assets.art.color import mix, parse, shade
from gamekiln.assets.art.emblems.drawings import Drawing, Numbers, Part, Shape
from gamekiln.assets.art.png import Pixels

Mask = NDArray[np.bool_]
Field = NDArray[np.float32]

INKS = {
    "steel": "#b4c2dc",
    "iron": "#6c7596",
    "gold": "#ffbe38",
    "brass": "#d9963c",
    "wood": "#a8683c",
    "leather": "#7a4a38",
    "bone": "#eadcc0",
    "skin": "#f5b58c",
    "red": "#e83c4c",
    "fire": "#ff7a2b",
    "yellow": "#ffe45c",
    "green": "#54bb4f",
    "blue": "#4a8cf0",
    "ice": "#7fe3ff",
    "violet": "#a262e8",
    "pink": "#ff8fae",
    "white": "#f4f6ff",
    "black": "#261d3d",
}
OUTLINE = (23, 16, 40)
MARGIN = 7
"""Pixels round the drawing's square, for the outline and for parts that sway."""
_FINE = 4
_SUN = (-0.48, -0.66, 0.58)
_BANDS = np.array([-0.12, 0.36, 0.74, 0.955])
_TONES = np.array([-1.7, -0.9, 0, 0.8, 1.7], np.float32)
_SMALL = 26
"""Below this size there is no room for lines between parts."""


@dataclass(frozen=True)
class _Lit:
    part: Part
    mask: Mask
    tones: Field


def paint(drawing: Drawing, size: int, color: str | None = None, mirrored: bool = False, frames: int = 1) -> Pixels:
    """A stack of square frames, `size` and two margins wide. `color` takes the place of the main ink."""
    lit = [_lit(part, size, mirrored) for part in drawing.parts]
    inks = {**INKS, "main": color or drawing.color}
    colors = [parse(inks.get(each.part.ink, each.part.ink)) for each in lit]
    stack = []
    for frame in range(frames):
        owner, tones = _assembled(lit, size, frame / frames if frames > 1 else None)
        keys, where = np.unique(owner * 256 + np.rint(tones.clip(-4, 3) * 10 + 128).astype(int), return_inverse=True)
        table = [(*shade(colors[key // 256], (key % 256 - 128) / 10), 255) for key in keys.tolist()]
        pixels = np.array(table, np.uint8)[where.reshape(owner.shape)] * (owner >= 0)[..., None].astype(np.uint8)
        pixels[grown(owner >= 0) & (owner < 0)] = (*mix(OUTLINE, parse(inks["main"]), 0.08), 255)
        stack.append(pixels)
    return np.stack(stack)


def grown(mask: Mask) -> Mask:
    return mask | np.roll(mask, 1, 0) | np.roll(mask, -1, 0) | np.roll(mask, 1, 1) | np.roll(mask, -1, 1)


def _assembled(lit: list[_Lit], size: int, time: float | None) -> tuple[NDArray[np.int64], Field]:
    """For each pixel, the part that shows and its steps of light."""
    owner = np.full(lit[0].mask.shape, -1)
    tones = np.zeros(owner.shape, np.float32)
    body = owner >= 0
    for number, each in enumerate(lit):
        part, (right, down, delay) = each.part, each.part.motion
        swing = 0 if time is None else (1 - math.cos(math.tau * (time - delay))) / 2
        shift = round(down * swing), round(right * swing)
        mask, own = np.roll(each.mask, shift, (0, 1)), np.roll(each.tones, shift, (0, 1))
        if "on" in part.styles:
            owner[mask & body] = number
            tones[mask & body] += part.light
            continue
        if not part.styles & {"flat", "glow", "soft"}:
            line = grown(mask) & ~mask if size >= _SMALL else np.zeros_like(mask)
            tones[np.roll(mask, (1 + size // 40, 1 + size // 70), (0, 1)) & ~line] -= 0.7
            tones[line] = np.minimum(tones[line] - 1, -2.8)
        body = body if "flat" in part.styles else mask
        owner[mask], tones[mask] = number, own[mask] + part.light
    return owner, tones


def _lit(part: Part, size: int, mirrored: bool) -> _Lit:
    side = size + 2 * MARGIN
    image = Image.new("L", (side * _FINE, side * _FINE))
    for shape in part.shapes:
        _draw(ImageDraw.Draw(image), shape, size * _FINE / 100)
    fine = np.asarray(image) > 0
    if "both" in part.styles:
        fine = fine | fine[:, ::-1]
    fine = fine[:, ::-1] if mirrored else fine
    mask = fine.reshape(side, _FINE, side, _FINE).sum((1, 3)) >= _FINE * _FINE * 0.44
    if part.styles & {"flat", "on"} or not mask.any():
        return _Lit(part, mask, np.zeros(mask.shape, np.float32))
    depth = _depth(fine, mask)
    deepest = float(depth.max())
    if "glow" in part.styles:
        return _Lit(part, mask, np.digitize(depth / deepest, [0.34, 0.68]).astype(np.float32) * 1.1)
    if "plate" in part.styles:
        height = np.minimum(depth, max(size / 28, 1.3))
    elif "ridge" in part.styles:
        height = depth * 0.8
    else:
        height = _blurred(np.sqrt(depth * (2 * deepest - depth).clip(0)) * 0.8, int(deepest / 3))
    down, right = np.gradient(height)
    light = (-right * _SUN[0] - down * _SUN[1] + _SUN[2]) / np.sqrt(right**2 + down**2 + 1)
    y, x = np.indices(mask.shape)
    if "rough" in part.styles and size >= _SMALL:
        light += (_blurred(np.random.default_rng(size).random(mask.shape, np.float32), 1) - 0.5) * 1.1
    if "scaly" in part.styles and size >= _SMALL:
        across = (x + y // 4 * 3) % 6
        light -= 0.3 * (y % 4 == np.array([1, 2, 3, 3, 3, 2])[across])
    tones = _TONES[np.digitize(light, _BANDS)]
    return _Lit(part, mask, np.minimum(tones, 0.8) if "matt" in part.styles else tones)


def _depth(fine: Mask, mask: Mask) -> Field:
    """Each pixel's distance from the true edge, which is known more finely than the pixels."""
    edge = (np.argwhere(grown(fine) & ~fine)[::3].astype(np.float32) + 0.5) / _FINE
    inside = np.argwhere(mask).astype(np.float32) + 0.5
    apart = (inside[:, :1] - edge[:, 0]) ** 2 + (inside[:, 1:] - edge[:, 1]) ** 2
    depth = np.zeros(mask.shape, np.float32)
    depth[mask] = np.sqrt(apart.min(axis=1))
    return depth


def _blurred(values: Field, times: int) -> Field:
    for axis in (0, 1) * times:
        values = np.asarray((np.roll(values, 1, axis) + values + np.roll(values, -1, axis)) / np.float32(3))
    return values


def _draw(pen: ImageDraw.ImageDraw, shape: Shape, scale: float) -> None:
    def fill(points: list[Numbers]) -> None:
        start = MARGIN * _FINE - 0.5
        pen.polygon([(round(start + x * scale), round(start + y * scale)) for x, y in points], 0 if shape.cut else 255)

    _OUTLINES[shape.kind](list(shape.points), fill)


Fill = Callable[[list[Numbers]], None]


def _round(x: float, y: float, wide: float, high: float | None = None, turn: float = 0) -> list[Numbers]:
    spin = complex(math.cos(math.radians(turn)), math.sin(math.radians(turn)))
    rim = (complex(wide * math.cos(n * math.tau / 36), (high or wide) * math.sin(n * math.tau / 36)) for n in range(37))
    return [(x + (each * spin).real, y + (each * spin).imag) for each in rim]


def _smoothed(points: list[Numbers], closed: bool) -> list[Numbers]:
    """Chaikin's corner cutting. A point that is given three times stays sharp."""
    for _ in range(3):
        cut = [
            tuple(a + (b - a) * share for a, b in zip(one, other, strict=True))
            for one, other in pairwise(points + points[: int(closed)])
            for share in (0.25, 0.75)
        ]
        points = cut if closed else [points[0], *cut, points[-1]]
    return points


def _line(points: list[Numbers], fill: Fill) -> None:
    for (x, y, thick), (to_x, to_y, to_thick) in pairwise(points):
        length = math.hypot(to_x - x, to_y - y) or 1
        right, down = (y - to_y) / length, (to_x - x) / length
        ends = ((x, y, thick), (to_x, to_y, to_thick), (to_x, to_y, -to_thick), (x, y, -thick))
        fill([(each[0] + right * each[2], each[1] + down * each[2]) for each in ends])
    for point in points:
        fill(_round(*point))


def _thick(points: list[Numbers]) -> list[Numbers]:
    """A point with no thickness has that of the one before."""
    for index, point in enumerate(points):
        points[index] = (*point, points[index - 1][2])[:3] if index else point
    return points


def _star(points: list[Numbers], fill: Fill) -> None:
    x, y, outer, inner, count = points[0]
    tips = ((inner if n % 2 else outer, n * math.pi / count) for n in range(int(2 * count)))
    fill([(x + reach * math.sin(angle), y - reach * math.cos(angle)) for reach, angle in tips])


def _ring(points: list[Numbers], fill: Fill) -> None:
    x, y, outer, inner = points[0]
    fill(_round(x, y, outer) + _round(x, y, inner)[::-1])


def _ovals(points: list[Numbers], fill: Fill) -> None:
    for point in points:
        fill(_round(*point))


def _boxes(points: list[Numbers], fill: Fill) -> None:
    for left, top, right, bottom in points:
        fill([(left, top), (right, top), (right, bottom), (left, bottom)])


_OUTLINES: dict[str, Callable[[list[Numbers], Fill], None]] = {
    "oval": _ovals,
    "box": _boxes,
    "poly": lambda points, fill: fill(points),
    "blob": lambda points, fill: fill(_smoothed(points, closed=True)),
    "line": lambda points, fill: _line(_thick(points), fill),
    "curve": lambda points, fill: _line(_smoothed(_thick(points), closed=False), fill),
    "star": _star,
    "ring": _ring,
}
