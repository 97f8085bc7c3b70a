"""Rays and capsules against colliders, many at a time, by the same test as the engine's."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gamekiln.assets.models.model import Floats, Ints
from gamekiln.generators.layout import Part
from gamekiln.kits.spatial.level.colliders import Colliders
from gamekiln.kits.spatial.level.solids import Flags, dot, spread, starts

_BATCH = 512


class Capsule(NamedTuple):
    radius: float = 0
    height: float = 0


RAY = Capsule()


class Crossings(NamedTuple):
    """A row for each time that a ray meets a collider. `enter` and `leave` are shares of the ray's length."""

    ray: Ints
    collider: Ints
    enter: Floats
    leave: Floats
    up: Floats
    """The y of the normal where it enters."""


class Span(NamedTuple):
    """The heights at which feet would be inside one solid."""

    low: float
    high: float
    up: float
    part: Part


class Space:
    def __init__(self, *groups: Colliders) -> None:
        self.groups = groups

    def plus(self, parts: Sequence[Part]) -> "Space":
        return Space(*self.groups, Colliders(parts)) if parts else self

    def hits(self, start: Floats, end: Floats) -> Flags:
        """Whether each ray meets a solid, or starts in one."""
        hit = np.zeros(len(start), bool)
        for group in self.groups:
            for found in _crossings(group, start, end, RAY):
                hit[found.ray] = True
        return hit

    def columns(self, points: Floats, capsule: Capsule = RAY) -> list[list[Span]]:
        """What the capsule would meet above and below each point."""
        columns: list[list[Span]] = [[] for _ in points]
        for group in (each for each in self.groups if each.parts):
            top, bottom = group.high[:, 1].max() + capsule.height + 1, group.low[:, 1].min() - capsule.height - 1
            start, end = points.copy(), points.copy()
            start[:, 1], end[:, 1] = top, bottom
            for found in _crossings(group, start, end, capsule):
                high, low = (top + share * (bottom - top) - capsule.height / 2 for share in (found.enter, found.leave))
                rows = (each.tolist() for each in (found.ray, low, high, found.up, found.collider))
                for ray, *span, collider in zip(*rows, strict=True):
                    columns[ray].append(Span(span[0], span[1], span[2], group.parts[collider]))
        return columns

    def points_within(self, low: Floats, high: Floats) -> Floats:
        """The corners of every solid that reaches into a box."""
        found: list[Floats] = [np.zeros((0, 3))]
        for group in self.groups:
            near = ((group.low <= high) & (group.high >= low)).all(axis=1)
            found.append(group.solids.points[np.repeat(near, group.solids.point_counts)])
        return np.concatenate(found)


def _crossings(group: Colliders, starts_at: Floats, ends_at: Floats, capsule: Capsule) -> Iterator[Crossings]:
    half = np.array([capsule.radius, capsule.height / 2, capsule.radius]) + 1e-4
    for first in range(0, len(starts_at), _BATCH):
        start, end = starts_at[first : first + _BATCH], ends_at[first : first + _BATCH]
        low, high = np.minimum(start, end) - half, np.maximum(start, end) + half
        near = np.flatnonzero(((group.low <= high.max(axis=0)) & (group.high >= low.min(axis=0))).all(axis=1))
        if not len(near):
            continue
        meets = np.ones((len(start), len(near)), bool)
        for axis in range(3):
            meets &= (group.low[near, axis] <= high[:, axis, None]) & (group.high[near, axis] >= low[:, axis, None])
        ray, collider = np.nonzero(meets)
        collider = near[collider]
        pair, plane = spread(group.firsts[collider], group.counts[collider])
        normals, firsts, rays = group.normals.take(plane, axis=0), starts(group.counts[collider]), ray[pair]
        before = dot(start.take(rays, axis=0), normals) - group.offsets[plane]
        if capsule.radius:
            before -= capsule.radius + (capsule.height / 2 - capsule.radius) * np.abs(normals[:, 1])
        closing = dot((start - end).take(rays, axis=0), normals)
        is_along = np.abs(closing) < 1e-9
        share = before / np.where(is_along, 1, closing)
        # A ray may run along a face, but a capsule that only grazes one passes.
        stays_out = is_along & (before > (-1e-3 if capsule.radius else 1e-4))
        entering = np.where(stays_out, np.inf, np.where(~is_along & (closing > 0), share, -np.inf))
        enter = np.maximum.reduceat(entering, firsts)
        leave = np.minimum.reduceat(np.where(~is_along & (closing < 0), share, np.inf), firsts)
        up = np.maximum.reduceat(np.where(entering >= enter[pair], normals[:, 1], -1), firsts)
        met = (enter <= leave) & (enter <= 1) & (leave >= 0)
        yield Crossings(ray[met] + first, collider[met], enter[met], leave[met], up[met])
