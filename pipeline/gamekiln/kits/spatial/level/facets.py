"""Convex solids for a modelled mesh: one for each closed convex piece, and otherwise a thin one under each face."""

from collections.abc import Iterator, Sequence

import numpy as np

from gamekiln.assets.models.model import Floats, Ints, Surface
from gamekiln.assets.models.posing import unit
from gamekiln.generators.level3d.plan import MOST
from gamekiln.generators.level3d.shapes import Point, Shape, hull, loft
from gamekiln.kits.spatial.level.solids import dot
from gamekiln.system.errors import GamekilnError

_THICKNESS = 0.02
_FLAT = 0.002
_MOST_HULL_POINTS = 512

Solid = tuple[Shape, list[Point]]
"""A shape and its seams."""


def solids_of(surfaces: Sequence[Surface], as_one: bool) -> Iterator[Solid]:
    corners = np.concatenate([each.positions[each.triangles].reshape(-1, 3) for each in surfaces])
    if len(corners) > 6 * MOST["parts"]:
        raise GamekilnError(f"it has {len(corners) // 3} triangles", "give it a simpler twin that ends in -colonly")
    points, triangles = np.unique(corners.round(4) + 0.0, axis=0, return_inverse=True)
    if as_one and len(points) > _MOST_HULL_POINTS:
        message = f"it has {len(points)} vertices, and a convex collider may have {_MOST_HULL_POINTS}"
        raise GamekilnError(message, "give it a simpler twin that ends in -convcolonly")
    if as_one and len(points) and (shape := hull(points.tolist())):
        yield shape, []
        return
    for piece in _pieces(triangles.reshape(-1, 3), len(points)):
        a, b, c = points[piece].transpose(1, 0, 2)
        doubled = np.cross(b - a, c - a)
        longest = np.linalg.norm([b - a, c - b, a - c], axis=2).max(axis=0)
        is_real = np.linalg.norm(doubled, axis=1) > _FLAT * longest
        own, normals = points[np.unique(piece)], unit(doubled[is_real])
        is_convex = len(own) <= _MOST_HULL_POINTS and _is_closed(piece)
        is_convex = is_convex and bool((own @ normals.T - dot(normals, a[is_real]) <= _FLAT).all())
        if is_convex and (shape := hull(own.tolist())):
            yield shape, []
        else:
            yield from _facets(points, piece[is_real].tolist(), normals)


def _pieces(triangles: Ints, count: int) -> list[Ints]:
    """The triangles that hang together."""
    leader = list(range(count))

    def find(point: int) -> int:
        while leader[point] != point:
            leader[point] = leader[leader[point]]
            point = leader[point]
        return point

    for a, b, c in triangles.tolist():
        leader[find(b)] = find(a)
        leader[find(c)] = find(a)
    labels = np.array([find(point) for point in triangles[:, 0].tolist()], int)
    order = np.argsort(labels, kind="stable")
    return np.split(triangles[order], np.flatnonzero(np.diff(labels[order])) + 1) if len(order) else []


def _is_closed(triangles: Ints) -> bool:
    edges = {(each[at - 1], each[at]) for each in triangles.tolist() for at in range(3)}
    return all((b, a) in edges for a, b in edges)


def _facets(points: Floats, triangles: list[list[int]], normals: Floats) -> Iterator[Solid]:
    """Two triangles that make a flat convex quad become one facet.

    Pushed out by a body's size, a facet would stand proud of a ridge. Its neighbour's plane, as a seam, trims that off.
    """
    owner = {(each[at - 1], each[at]): number for number, each in enumerate(triangles) for at in range(3)}
    taken: set[int] = set()
    for number, ring in enumerate(triangles):
        if number in taken:
            continue
        taken.add(number)
        normal = normals[number]
        for at in range(3):
            other = owner.get((ring[at], ring[at - 1]), number)
            if other not in taken and normal @ normals[other] > 1 - 1e-7:
                quad = [*ring[:at], sum(triangles[other]) - ring[at] - ring[at - 1], *ring[at:]]
                edges = points[quad] - points[quad[-1:] + quad[:-1]]
                if (np.cross(edges, edges[[1, 2, 3, 0]]) @ normal > 1e-6).all():
                    ring = quad
                    taken.add(other)
                    break
        top, seams = points[ring], []
        for at in range(len(ring)):
            beside = normals[owner.get((ring[at], ring[at - 1]), number)]
            if 0 < normal @ beside < 1 - 1e-5 and ((top - top[at]) @ beside).max() < _FLAT:
                seams.append(tuple(beside.round(6).tolist()))
        yield loft((top - normal * _THICKNESS).tolist(), top.tolist()), seams
