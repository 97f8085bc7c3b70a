"""Many polyhedra as one set of arrays, so that meshing, colliders and the audit need no loop over faces."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamekiln.assets.models.model import Floats, Ints
from gamekiln.generators.layout import Part
from gamekiln.generators.level3d.plan import Pen, Plan
from gamekiln.generators.level3d.shapes import Point, box

Flags = NDArray[np.bool_]


class Solids:
    """A corner is a point as one face uses it. It also stands for the edge from there to the face's next corner."""

    def __init__(self, parts: Sequence[Part]) -> None:
        self.parts = parts
        tables = [_corner_table(part.faces) for part in parts]
        point, face, following, twin = np.concatenate([np.zeros((4, 0), int), *tables], axis=1)
        self.points: Floats = np.array([each for part in parts for each in part.points], float).reshape(-1, 3)
        self.point_counts: Ints = np.array([len(part.points) for part in parts], int)
        self.face_counts: Ints = np.array([len(part.faces) for part in parts], int)
        corner_counts = np.array([table.shape[1] for table in tables], int)
        self.corner_part: Ints = np.repeat(np.arange(len(parts)), corner_counts)
        self.face_part: Ints = np.repeat(np.arange(len(parts)), self.face_counts)
        self.point: Ints = point + starts(self.point_counts)[self.corner_part]
        self.face: Ints = face + starts(self.face_counts)[self.corner_part]
        self.next: Ints = following + starts(corner_counts)[self.corner_part]
        self.twin: Ints = twin + starts(corner_counts)[self.corner_part]
        """The same edge in the neighbouring face, where it runs the other way."""
        self.previous: Ints = np.argsort(self.next)
        self.corner_counts: Ints = np.bincount(self.face, minlength=len(self.face_part))
        self.first: Ints = starts(self.corner_counts)
        """Each face's first corner."""
        self.corners: Floats = self.points[self.point]
        spokes = self.corners - self.corners[self.first[self.face]]
        doubled = np.add.reduceat(np.cross(spokes, spokes[self.next]), self.first)
        self.areas: Floats = np.linalg.norm(doubled, axis=1) / 2
        self.normals: Floats = doubled / np.maximum(2 * self.areas, 1e-30)[:, None]
        self.offsets: Floats = np.maximum.reduceat(dot(self.corners, self.normals[self.face]), self.first)
        self.low: Floats = np.minimum.reduceat(self.points, starts(self.point_counts))
        self.high: Floats = np.maximum.reduceat(self.points, starts(self.point_counts))

    def reach(self, parts: Ints, normals: Floats) -> Floats:
        """How far each of these parts goes along its normal."""
        counts = self.point_counts[parts]
        which, points = spread(starts(self.point_counts)[parts], counts)
        found: Floats = np.maximum.reduceat(dot(self.points[points], normals[which]), starts(counts))
        return found


def box_part(name: str, at: Point, yaw: float, size: Sequence[float], **more: Any) -> Part:
    pen, shape = Pen(Plan(("", 1)), at, yaw), box(*size)
    given = {"material": "invisible", "solid": True, "origin": ("", 1), **more}
    return Part(name=name, points=tuple(map(pen.turned, shape.points)), faces=shape.faces, yaw=yaw, **given)


def dot(first: Floats, second: Floats) -> Floats:
    found: Floats = np.einsum("...i,...i->...", first, second)
    return found


def starts(counts: Ints) -> Ints:
    found: Ints = np.cumsum(counts) - counts
    return found


def spread(firsts: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """Lays ranges end to end. Gives, for each item, the range that it is from and its own number."""
    which = np.repeat(np.arange(len(counts)), counts)
    return which, np.arange(len(which)) + (firsts - starts(counts))[which]


@lru_cache(1024)
def _corner_table(faces: tuple[tuple[int, ...], ...]) -> Ints:
    """Four rows: each corner's point, face, next corner and twin."""
    edges = [(point, face[(at + 1) % len(face)]) for face in faces for at, point in enumerate(face)]
    number = {edge: at for at, edge in enumerate(edges)}
    rows: list[tuple[int, ...]] = []
    for index, face in enumerate(faces):
        first = len(rows)
        for at, point in enumerate(face):
            rows.append((point, index, first + (at + 1) % len(face), number[face[(at + 1) % len(face)], point]))
    return np.array(rows, int).T
