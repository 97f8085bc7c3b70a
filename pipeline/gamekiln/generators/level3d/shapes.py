"""Polyhedra. Each face lists its points anticlockwise from outside, and a ring goes anticlockwise from above."""

import math
import random
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

Point = tuple[float, float, float]
Flat = tuple[float, float]
"""x and z."""

_Triangle = tuple[Point, Point, Point]

_TOLERANCE = 1e-4
_BOX = ((3, 2, 1, 0), (4, 5, 6, 7), (0, 1, 5, 4), (1, 2, 6, 5), (2, 3, 7, 6), (3, 0, 4, 7))


class Shape(NamedTuple):
    points: Sequence[Point]
    faces: Sequence[Sequence[int]]

    def scaled(self, x: float, y: float, z: float) -> "Shape":
        return Shape([(a * x, b * y, c * z) for a, b, c in self.points], self.faces)


def block(left: float, right: float, bottom: float, top: float, back: float, front: float) -> Shape:
    ring = ((left, front), (right, front), (right, back), (left, back))
    return Shape([(x, y, z) for y in (bottom, top) for x, z in ring], _BOX)


def box(width: float, height: float, depth: float, y: float = 0) -> Shape:
    return block(-width / 2, width / 2, y, y + height, -depth / 2, depth / 2)


def loft(*rings: Sequence[Point]) -> Shape:
    """Rings of equal length, from the lowest. Points that coincide become one, which gives cones and wedges."""
    index: dict[Point, int] = {}
    rows = [[index.setdefault(_rounded(point), len(index)) for point in ring] for ring in rings]
    faces = [rows[0][::-1], rows[-1]]
    for low, high in pairwise(rows):
        faces += ([low[at - 1], low[at], high[at], high[at - 1]] for at in range(len(low)))
    distinct = (tuple(dict.fromkeys(face)) for face in faces)
    return Shape(list(index), [face for face in distinct if len(face) > 2])


def prism(outline: Sequence[Flat], bottom: float, top: float) -> Shape:
    return loft(*([(x, y, z) for x, z in outline] for y in (bottom, top)))


def slope(left: float, right: float, front: tuple[float, ...], back: tuple[float, ...]) -> Shape:
    """Between two upright ends, each given as (z, bottom, top)."""
    ends = ((left, front), (right, front), (right, back), (left, back))
    return loft(*([(x, end[level], end[0]) for x, end in ends] for level in (1, 2)))


def lathe(profile: Sequence[tuple[float, float]], sides: int) -> Shape:
    """Turns (radius, y) pairs about the upright axis. A flat side faces south."""
    angles = [math.tau * (side + 0.5) / sides for side in range(sides)]
    return loft(*([(radius * math.sin(a), y, radius * math.cos(a)) for a in angles] for radius, y in profile))


@cache
def ball(sides: int) -> Shape:
    """Of radius 1, resting on y = 0."""
    angles = [math.pi * ring / (sides // 2) for ring in range(sides // 2 + 1)]
    return lathe([(math.sin(angle), 1 - math.cos(angle)) for angle in angles], sides)


@cache
def lump(seed: int) -> Shape:
    """An uneven stone that fills a unit box."""
    chance, points = random.Random(seed), []
    for count, radius, y, wobble in ((5, 0.8, 0, 0), (7, 1, 0.45, 0.15), (4, 0.55, 0.95, 0.08)):
        start = chance.random()
        for at in range(count):
            angle, reach = math.tau * (at + start + chance.random() * 0.4) / count, radius * (1 - chance.random() / 6)
            points.append((reach * math.sin(angle), y + wobble * (2 * chance.random() - 1), reach * math.cos(angle)))
    shape = hull(points)
    assert shape
    return shape.scaled(*(1 / (max(axis) - min(axis)) for axis in zip(*points, strict=True)))


def bend(a: Flat, b: Flat, c: Flat) -> float:
    """Positive where a path turns anticlockwise at b, seen from above."""
    return (b[1] - a[1]) * (c[0] - b[0]) - (b[0] - a[0]) * (c[1] - b[1])


def crosses_itself(outline: Sequence[Flat]) -> bool:
    edges = [(outline[at - 1], corner) for at, corner in enumerate(outline)]
    return len(set(outline)) < len(outline) or any(
        bend(a, b, c) * bend(a, b, d) < 0 and bend(c, d, a) * bend(c, d, b) < 0
        for at, (a, b) in enumerate(edges)
        for c, d in edges[:at]
    )


def tidied(outline: Sequence[Flat]) -> list[Flat]:
    """Anticlockwise, and without the corners that are none."""
    kept = list(outline)
    for at in reversed(range(len(kept))):
        a, b, c = kept[at - 1], kept[at], kept[(at + 1) % len(kept)]
        if abs(bend(a, b, c)) <= _TOLERANCE * math.dist(a, c):
            del kept[at]
    area = sum(bend(kept[0], a, b) for a, b in pairwise(kept[1:]))
    return kept if area > 0 else kept[::-1]


def dents(outline: Sequence[Flat]) -> list[Flat]:
    """The corners of a tidied outline that point inwards."""
    return [b for at, b in enumerate(outline) if bend(outline[at - 1], b, outline[(at + 1) % len(outline)]) < 0]


def convex_pieces(outline: Sequence[Flat]) -> list[list[Flat]]:
    """Clips ears off a tidied outline until what is left is convex."""
    rest, pieces = list(outline), []
    while inward := dents(rest):
        for at, b in enumerate(rest):
            a, c = rest[at - 1], rest[(at + 1) % len(rest)]
            others = (each for each in inward if each not in (a, b, c))
            if bend(a, b, c) > 0 and not any(min(bend(a, b, p), bend(b, c, p), bend(c, a, p)) >= 0 for p in others):
                pieces.append([a, b, c])
                rest = tidied(rest[:at] + rest[at + 1 :])
                break
        else:
            break
    return [*pieces, rest] if len(rest) > 2 else pieces


def hull(given: Sequence[Point]) -> Shape | None:
    """The smallest convex solid around some points. None if they lie in one plane."""
    points = list(dict.fromkeys(map(_rounded, given)))
    a = points[0]
    b = max(points, key=lambda p: math.dist(a, p))
    c = max(points, key=lambda p: math.hypot(*_cross(a, b, p)))
    normal, offset = _plane(a, b, c)
    d = max(points, key=lambda p: abs(_dot(normal, p) - offset))
    if abs(_dot(normal, d) - offset) < 10 * _TOLERANCE:
        return None
    if _dot(normal, d) > offset:
        b, c = c, b
    triangles = {each: _plane(*each) for each in ((a, b, c), (b, a, d), (c, b, d), (a, c, d))}
    # The farthest go first, so that few of those in the middle of a face or an edge ever become corners.
    middle = [sum(axis) / len(points) for axis in zip(*points, strict=True)]
    for point in sorted(points, key=lambda p: -math.dist(p, middle)):
        seen = [each for each, (normal, offset) in triangles.items() if _dot(normal, point) > offset + _TOLERANCE]
        for each in seen:
            del triangles[each]
        triangles |= {(p, q, point): _plane(p, q, point) for p, q in _rim(seen)}
    index: dict[Point, int] = {}
    faces = [[index.setdefault(p, len(index)) for p in face] for flat in _flats(triangles) for face in _joined(flat)]
    return Shape(list(index), faces)


def _flats(triangles: dict[_Triangle, tuple[Point, float]]) -> Iterator[list[_Triangle]]:
    """The triangles that lie side by side in one plane, which is that of the largest."""
    beside = {(each[at], each[at - 1]): each for each in triangles for at in range(3)}
    taken: set[_Triangle] = set()
    for first in sorted(triangles, key=lambda each: -math.hypot(*_cross(*each))):
        if first not in taken:
            taken.add(first)
            (normal, offset), flat = triangles[first], [first]
            for each in flat:
                for other in (beside.get((each[at - 1], each[at]), first) for at in range(3)):
                    if other not in taken and all(abs(_dot(normal, p) - offset) < 5 * _TOLERANCE for p in other):
                        taken.add(other)
                        flat.append(other)
            yield flat


def _joined(triangles: Sequence[Sequence[Point]]) -> Sequence[Sequence[Point]]:
    """One polygon, if they make one."""
    following = dict(_rim(triangles))
    ring = [next(iter(following))]
    while (point := following[ring[-1]]) not in ring:
        ring.append(point)
    return [ring] if len(ring) == len(following) else triangles


def _rim(triangles: Sequence[Sequence[Point]]) -> list[tuple[Point, Point]]:
    edges = dict.fromkeys((each[at - 1], each[at]) for each in triangles for at in range(3))
    return [(p, q) for p, q in edges if (q, p) not in edges]


def _plane(a: Point, b: Point, c: Point) -> tuple[Point, float]:
    x, y, z = _cross(a, b, c)
    length = math.hypot(x, y, z) or 1
    normal = x / length, y / length, z / length
    return normal, _dot(normal, a)


def _cross(a: Point, b: Point, c: Point) -> Point:
    x, y, z, u, v, w = b[0] - a[0], b[1] - a[1], b[2] - a[2], c[0] - a[0], c[1] - a[1], c[2] - a[2]
    return y * w - z * v, z * u - x * w, x * v - y * u


def _dot(a: Point, b: Point) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def _rounded(point: Point) -> Point:
    return round(point[0], 6) + 0.0, round(point[1], 6) + 0.0, round(point[2], 6) + 0.0
