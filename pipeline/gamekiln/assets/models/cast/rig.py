"""Hangs shapes on bones, and turns functions of time into clips."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from gamekiln.assets.models.cast.shapes import Point, Shape, euler, joined
from gamekiln.assets.models.model import Model, Offsets, Surface
from gamekiln.assets.models.posing import flat_shaded

Move = dict[str, ArrayLike]
Pose = Mapping[str, Move]
_FPS, _FEWEST_KEYS, _MOST_KEYS = 30, 12, 32


class Rig:
    """Shapes and pivots are given where they are in the whole model. Every rig starts with the bone `Root`."""

    def __init__(self, *shapes: Shape) -> None:
        self.model = Model()
        self._pivots: dict[str, Point] = {}
        self.bone("Root", None, (0, 0, 0), *shapes)

    def bone(self, name: str, parent: str | None, pivot: Point, *shapes: Shape) -> None:
        self._pivots[name] = pivot
        self.model.add(
            name,
            self.model.index(parent) if parent else -1,
            translation=tuple(np.subtract(pivot, self._pivots[parent] if parent else 0.0).tolist()),
            surfaces=_welded(joined(shapes).at(*np.negative(pivot))),
        )

    def pair(self, name: str, parent: str, pivot: Point, *shapes: Shape, left: Shape | None = None) -> None:
        """NAME + L as given, which is at +x, and its mirror image NAME + R. Only the first has `left`."""
        self.bone(name + "L", parent, pivot, *shapes, left or Shape())
        self.bone(name + "R", parent, (-pivot[0], *pivot[1:]), joined(shapes).scale(-1, 1, 1))

    def clip(self, name: str, seconds: float, pose: Callable[[float], Pose]) -> None:
        """`pose` is asked about times from 0 to 1, and may speak of bones that this rig does not have."""

        def offsets(time: float) -> Offsets:
            return {bone: moved for bone, moved in pose(time / seconds).items() if bone in self._pivots}

        count = min(max(_FPS * seconds, _FEWEST_KEYS), _MOST_KEYS)
        self.model.animate(name, seconds, offsets, math.ceil(count / seconds))


def _welded(shape: Shape) -> list[Surface]:
    """One surface for each material, in which vertices that are alike are shared."""
    surfaces = []
    for material in dict.fromkeys(each.material for each in shape.surfaces):
        rows = []
        for each in (each for each in shape.surfaces if each.material == material):
            each = flat_shaded(each) if each.normals is None else each
            rows.append(np.c_[each.positions, each.normals, each.colors][each.triangles.ravel()])
        vertices, corners = np.unique(np.concatenate(rows).round(4) + 0.0, axis=0, return_inverse=True)
        surface = Surface(vertices[:, :3], corners, material, colors=vertices[:, 6:])
        surfaces.append(replace(surface, normals=vertices[:, 3:6] / np.linalg.norm(vertices[:, 3:6], axis=1)[:, None]))
    return surfaces


def move(x: float = 0, y: float = 0, z: float = 0, by: Point | None = None, size: Point | float | None = None) -> Move:
    """Turned by these degrees, as in `euler`, moved `by` metres and scaled by `size`."""
    moved: Move = {"rotation": euler(x, y, z)} if x or y or z else {}
    if by is not None:
        moved["translation"] = by
    if size is not None:
        moved["scale"] = np.ones(3) * size
    return moved


def sides(name: str, x: float = 0, y: float = 0, z: float = 0, swing: float = 0) -> dict[str, Move]:
    """Both of a pair, mirrored. `swing` is added to the left one's x and taken from the right one's."""
    return {name + "L": move(x + swing, y, z), name + "R": move(x - swing, -y, -z)}


def squash(height: float) -> Point:
    """A scale that keeps the volume."""
    return height**-0.5, height, height**-0.5


def wave(time: float, cycles: float = 1, late: float = 0) -> float:
    return math.sin(math.tau * (time * cycles - late))


def keys(time: float, *points: tuple[float, float]) -> float:
    """Eases from each (time, value) to the next."""
    for (start, first), (end, second) in pairwise(points):
        if time <= end:
            share = max(0.0, (time - start) / (end - start))
            return first + (second - first) * share * share * (3 - 2 * share)
    return points[-1][1]


def pulse(time: float, peak: float = 0.25) -> float:
    return keys(time, (0, 0), (peak, 1), (1, 0))


def blink(time: float) -> Move:
    return move(size=(1, keys(time, (0.78, 1), (0.82, 0.1), (0.84, 0.1), (0.89, 1)), 1))


SHUT = move(size=(1, 0.15, 1))
