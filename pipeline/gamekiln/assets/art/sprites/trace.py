"""A collision outline from pixels: always one simple polygon with some area, which is what Godot needs."""

from collections.abc import Callable, Sequence
from itertools import combinations, pairwise

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Corner = tuple[int, int]

MAX_POINTS = 24


def bounds_of(mask: Mask) -> tuple[int, int, int, int]:
    """The x, y, width and height of the set pixels; the whole mask when there are none."""
    columns, rows = np.flatnonzero(mask.any(axis=0)), np.flatnonzero(mask.any(axis=1))
    if not rows.size:
        return 0, 0, mask.shape[1], mask.shape[0]
    return int(columns[0]), int(rows[0]), int(columns[-1] - columns[0] + 1), int(rows[-1] - rows[0] + 1)


def trace(mask: Mask) -> tuple[Corner, ...]:
    """The outline of the set pixels, clockwise on screen, touching all four sides of their bounds.

    Each row (or column, if that hugs the drawing closer) is filled from its first pixel to its last. Holes close and
    loose pieces join, so any drawing gives one polygon.
    """
    x, y, width, height = bounds_of(mask)
    inside = mask[y : y + height, x : x + width] if mask.any() else np.ones_like(mask)
    across, down = _spans(inside), _spans(inside.T)
    if _area(across) <= _area(down):
        sides = _simplified_sides(across)
    else:
        sides = [(b, a) for a, b in reversed(_simplified_sides(down))]
    return tuple((x + a, y + b) for a, b in sides)


def _spans(mask: Mask) -> list[tuple[int, int]]:
    """Each row's start and end, widened where needed to overlap the row before."""
    starts, ends = mask.argmax(axis=1).tolist(), (mask.shape[1] - mask[:, ::-1].argmax(axis=1)).tolist()
    spans: list[tuple[int, int]] = []
    for start, end, filled in zip(starts, ends, np.count_nonzero(mask, axis=1).tolist(), strict=True):
        before = spans[-1] if spans else (start, end)
        spans.append((min(start, before[1] - 1), max(end, before[0] + 1)) if filled else before)
    return spans


def _area(spans: Sequence[tuple[int, int]]) -> int:
    return sum(end - start for start, end in spans)


def _simplified_sides(spans: Sequence[tuple[int, int]]) -> list[Corner]:
    """Down the right side and up the left. Both only ever descend, so the polygon is simple if they never meet."""
    rights, lefts = _side([end for _, end in spans], max), _side([start for start, _ in spans], min)
    tolerance = max(0.9, len(spans) / 48)
    while True:
        right, left = _simplify(rights, tolerance, max(rights)), _simplify(lefts, tolerance, min(lefts))
        if len(right) + len(left) <= MAX_POINTS:
            break
        tolerance *= 1.4
    if not _apart(left, right):
        right, left = [(max(rights)[0], y) for y in (0, len(spans))], [(0, 0), (0, len(spans))]
    return _without_straight_corners(right + left[::-1])


def _side(edges: Sequence[int], outer: Callable[[int, int], int]) -> list[Corner]:
    """One point on every line between rows: the outer of the two rows' ends."""
    return [(outer(edges[max(y - 1, 0)], edges[min(y, len(edges) - 1)]), y) for y in range(len(edges) + 1)]


def _simplify(side: Sequence[Corner], tolerance: float, extreme: Corner) -> list[Corner]:
    """Ramer-Douglas-Peucker, keeping the outermost point."""
    kept = {0, extreme[1], len(side) - 1}
    pending = [(0, extreme[1]), (extreme[1], len(side) - 1)]
    while pending:
        top, bottom = pending.pop()
        if bottom - top < 2:
            continue
        slope = (side[bottom][0] - side[top][0]) / (bottom - top)
        gap, y = max((abs(side[top][0] + slope * (y - top) - x), y) for x, y in side[top + 1 : bottom])
        if gap > tolerance * (1 + slope * slope) ** 0.5:
            kept.add(y)
            pending += [(top, y), (y, bottom)]
    return [side[y] for y in sorted(kept)]


def _apart(left: Sequence[Corner], right: Sequence[Corner]) -> bool:
    lines = np.arange(left[-1][1] + 1)
    left_x, right_x = (np.interp(lines, [y for _, y in side], [x for x, _ in side]) for side in (left, right))
    return bool((right_x - left_x > 0.25).all())


def _without_straight_corners(points: list[Corner]) -> list[Corner]:
    triples = zip(points[-1:] + points[:-1], points, points[1:] + points[:1], strict=True)
    return [b for a, b, c in triples if (b[0] - a[0]) * (c[1] - b[1]) != (b[1] - a[1]) * (c[0] - b[0])]


def is_simple(points: Sequence[tuple[float, float]]) -> bool:
    """Whether a polygon has some area and no two of its edges cross."""

    def side(a: tuple[float, float], b: tuple[float, float], point: tuple[float, float]) -> float:
        return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])

    edges = list(pairwise([*points, *points[:1]]))
    pairs = combinations(edges, 2)
    crossing = any(side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0 for (a, b), (c, d) in pairs)
    return not crossing and sum(side((0, 0), a, b) for a, b in edges) != 0
