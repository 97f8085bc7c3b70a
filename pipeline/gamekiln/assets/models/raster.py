"""Which triangle each pixel sees, and how far away it is.

Triangles stay in homogeneous coordinates, where an edge, the near plane and a cut are each one inequality that is
linear in the pixel. A row of a triangle is then one run of pixels, and nothing has to be clipped into new triangles.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from gamekiln.assets.models.posing import unit

Vector = Sequence[float] | np.ndarray
Size = tuple[int, int]

_ID_BITS = 24
_NEAREST = float(1 << 38)
"""A fragment is one integer, its nearness above its triangle's number, so that the largest one is what is seen."""
_MOST_ROWS, _MOST_FRAGMENTS = 200_000, 2_000_000
"""Worked on at once, which bounds the memory."""


@dataclass(frozen=True)
class Eye:
    """A camera. With `height`, the metres that it sees from top to bottom, it is orthographic."""

    position: Vector
    target: Vector
    fov: float = 60.0
    height: float | None = None
    up: Vector = (0.0, 1.0, 0.0)
    near: float = 0.05

    @staticmethod
    def around(
        low: Vector, high: Vector, aspect: float, yaw: float = 30, pitch: float = 25, fov: float | None = 30
    ) -> "Eye":
        """Frames a box. At yaw 0 it looks along -z, and `pitch` is how far it looks down. No `fov`: orthographic."""
        box = np.array([low, high], float)
        middle, turn, tilt = box.mean(0), math.radians(yaw), math.radians(pitch)
        back = np.array([math.sin(turn) * math.cos(tilt), math.sin(tilt), math.cos(turn) * math.cos(tilt)])
        up = np.cross(back, (math.cos(turn), 0, -math.sin(turn)))
        corners = np.stack(np.meshgrid(*box.T), -1).reshape(8, 3) - middle
        half = 1.04 * np.maximum(np.abs(corners @ up), np.abs(corners @ np.cross(up, back)) / aspect) + 1e-3
        if fov is None:
            return Eye(middle + back * ((corners @ back).max() + 1), middle, height=2 * half.max(), up=up)
        distance = (half / math.tan(math.radians(fov / 2)) + corners @ back).max()
        return Eye(middle + back * distance, middle, fov, up=up, near=distance / 200)

    def axes(self) -> np.ndarray:
        """Right, down and forward, as rows."""
        forward = unit(np.subtract(self.target, self.position, dtype=float))
        right = np.cross(forward, np.asarray(self.up, float))
        right = unit(right) if right @ right > 1e-12 else np.array([1.0, 0.0, 0.0])
        return np.array([right, np.cross(forward, right), forward])

    def zoom(self, size: Size) -> float:
        """Pixels to a metre, a metre away."""
        return size[1] / (self.height or 2 * math.tan(math.radians(self.fov / 2)))

    def project(self, points: Vector | Sequence[Vector], size: Size) -> np.ndarray:
        """The pixel x and y of each point, and its depth, which is negative behind the eye."""
        seen: np.ndarray = (np.asarray(points) - np.asarray(self.position)) @ self.axes().T
        away = 1.0 if self.height else np.maximum(np.abs(seen[..., 2:]), 1e-9)
        seen[..., :2] = seen[..., :2] * self.zoom(size) / away + np.divide(size, 2)
        return seen


class Raster:
    """Triangles, as (n, 3, 3) corners, before an eye. Pixels are numbered row by row."""

    def __init__(self, corners: np.ndarray, eye: Eye, size: Size, cut_above: float | None = None) -> None:
        self._eye, self._size = eye, size
        seen = ((corners.reshape(-1, 3) - eye.position) @ eye.axes().T).reshape(-1, 3, 3)
        depth = seen[..., 2]
        away = (np.ones_like(depth) if eye.height else depth)[..., None]
        self._points = np.concatenate([seen[..., :2] * eye.zoom(size) + away * np.divide(size, 2), away], -1)
        self._edges = np.cross(self._points[:, [1, 2, 0]], self._points[:, [2, 0, 1]])
        self._area = np.einsum("ni,ni->n", self._points[:, 0], self._edges[:, 0])
        self._far = float(depth.max(initial=1)) + 1
        self._nearness = (self._far - depth) / self._far if eye.height else np.full_like(depth, eye.near)
        self._limits = [depth - eye.near] + ([] if cut_above is None else [cut_above - corners[..., 1]])
        self.faces_eye: np.ndarray = self._area < 0
        x, y = self._points[..., 0], self._points[..., 1]
        self._in_view = np.abs(self._area) > 1e-12
        for inside in (*self._limits, x, y, size[0] * away[..., 0] - x, size[1] * away[..., 0] - y):
            self._in_view &= (inside[:, 0] > 0) | (inside[:, 1] > 0) | (inside[:, 2] > 0)

    def nearest(
        self,
        drawn: np.ndarray,
        behind: np.ndarray | None = None,
        keep: Callable[[np.ndarray, np.ndarray], np.ndarray] | None = None,
    ) -> np.ndarray:
        """Each pixel's fragment, or 0: of the triangles `drawn`, past those `behind`, where keep(triangle, pixel)."""
        found = np.zeros(self._size[0] * self._size[1], np.int64)
        for pixels, fragments in self._fragments(np.flatnonzero(drawn & self._in_view)):
            if behind is not None:
                fragments[fragments >= behind[pixels]] = 0
            if keep:
                fragments[~keep(self.triangle(fragments), pixels)] = 0
            np.maximum.at(found, pixels, fragments)
        return found

    @staticmethod
    def triangle(fragments: np.ndarray) -> np.ndarray:
        numbers: np.ndarray = fragments & ((1 << _ID_BITS) - 1)
        return numbers

    def depth(self, fragments: np.ndarray) -> np.ndarray:
        nearness = np.maximum(fragments >> _ID_BITS, 1).astype(np.float32) / np.float32(_NEAREST)
        depth: np.ndarray = (1 - nearness) * self._far if self._eye.height else float(self._eye.near) / nearness
        return depth

    def weights(self, triangles: np.ndarray, pixels: np.ndarray) -> np.ndarray:
        """How much each corner counts at each pixel, with perspective."""
        edges, (y, x) = self._edges.take(triangles, 0), np.divmod(pixels, self._size[0])
        shares = np.abs(edges[..., 0] * (x + 0.5)[:, None] + edges[..., 1] * (y + 0.5)[:, None] + edges[..., 2]) + 1e-30
        weights: np.ndarray = (shares / (shares @ np.ones(3))[:, None]).astype(np.float32)
        return weights

    def _rows(self, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The first row and the number of rows that each triangle may touch."""
        y, away = self._points[chosen, :, 1], self._points[chosen, :, 2]
        clear = self._limits[0][chosen]
        after = [1, 2, 0]
        crosses = (clear > 0) != (clear[:, after] > 0)
        share = clear / np.where(crosses, clear - clear[:, after], 1)
        y = np.concatenate([y, y + share * (y[:, after] - y)], 1)
        away = np.concatenate([away, away + share * (away[:, after] - away)], 1)
        counts = np.concatenate([clear > 0, crosses], 1)
        y = y / np.where(counts, away, 1) - 0.5
        first = np.ceil(np.where(counts, y, np.inf).min(1) - 1e-6).clip(0, self._size[1]).astype(np.int64)
        end = np.ceil(np.where(counts, y, -np.inf).max(1) + 1e-6).clip(0, self._size[1]).astype(np.int64)
        return first, np.maximum(end - first, 0)

    def _fragments(self, chosen: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        first, rows = self._rows(chosen)
        chosen, first, rows = chosen[rows > 0], first[rows > 0], rows[rows > 0]
        for part in _batches(rows, _MOST_ROWS):
            pixel, fragment, step, lengths = self._runs(chosen[part], first[part], rows[part])
            for runs in _batches(lengths, _MOST_FRAGMENTS):
                yield (
                    _counted(pixel[runs], np.ones_like(pixel[runs]), lengths[runs]),
                    _counted(fragment[runs], step[runs], lengths[runs]),
                )

    def _runs(self, chosen: np.ndarray, first: np.ndarray, rows: np.ndarray) -> tuple[np.ndarray, ...]:
        """Each row of each triangle: its first pixel and fragment, the step between fragments, and its length."""
        width, area = self._size[0], self._area[chosen, None, None]
        # Neighbours get exactly opposite numbers for the edge that they share, so no pixel falls between them.
        edges = self._edges[chosen] * np.sign(area)
        lines = [edges[:, side] for side in range(3)]
        for limit in self._limits:
            if (limit[chosen] <= 0).any():
                lines.append(np.einsum("nc,nci->ni", limit[chosen], edges))
        row = _counted(first, np.ones_like(first), rows)
        y, left, right = row + 0.5, np.zeros(len(row)), np.full(len(row), float(width))
        for line in lines:
            flat = np.where(line[:, 1] < 0, -1e-30, 1e-30)
            across, down, offset = (np.repeat(each, rows) for each in (line[:, 0] + flat, line[:, 1], line[:, 2]))
            crossing = np.ceil(-(down * y + offset) / across - 0.5)
            left = np.where(across > 0, np.maximum(left, crossing), left)
            right = np.where(across > 0, right, np.minimum(right, crossing))
        filled = np.flatnonzero(right > left)
        owner, left, right, y = np.repeat(np.arange(len(chosen)), rows)[filled], left[filled], right[filled], y[filled]
        plane = np.einsum("nc,nci->ni", self._nearness[chosen] * _NEAREST, edges / np.abs(area))[owner]
        start = plane[:, 1] * y + plane[:, 2]
        begin, end = ((start + plane[:, 0] * x).clip(4096, _NEAREST) for x in (left + 0.5, right - 0.5))
        step = ((end - begin) / np.maximum(right - left - 1, 1)).astype(np.int64) << _ID_BITS
        fragment = begin.astype(np.int64) << _ID_BITS | chosen[owner]
        return row[filled] * width + left.astype(np.int64), fragment, step, (right - left).astype(np.int64)


def _batches(counts: np.ndarray, most: int) -> Iterator[slice]:
    totals, start = np.cumsum(counts), 0
    while start < len(counts):
        end = max(start + 1, int(np.searchsorted(totals, totals[start] - counts[start] + most, "right")))
        yield slice(start, end)
        start = end


def _counted(starts: np.ndarray, steps: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """start, start + step, ... for each of the runs, end to end."""
    values = np.repeat(steps, lengths)
    lasts = starts + steps * (lengths - 1)
    values[np.cumsum(lengths) - lengths] = starts - np.concatenate([[0], lasts[:-1]])
    return np.cumsum(values, out=values)
