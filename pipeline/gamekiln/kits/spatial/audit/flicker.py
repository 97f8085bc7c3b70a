"""Faces that lie in one plane, look the same way and differ, so that the renderer cannot tell which is in front."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from gamekiln.assets.models.model import Floats, Ints
from gamekiln.generators.calls import Origin
from gamekiln.generators.level3d.shapes import Flat, bend
from gamekiln.kits.spatial.audit.rays import Space
from gamekiln.kits.spatial.audit.site import Finding, Site, at
from gamekiln.kits.spatial.level.colliders import Colliders
from gamekiln.kits.spatial.level.mesher import face_materials, grain, seen_parts
from gamekiln.kits.spatial.level.solids import Solids, dot

_SAME_PLANE = 0.004
_LEAST_AREA = 0.02
_LEAST_WIDTH = 0.03
_MOST_PAIRS = 20_000
_BATCH = 512


def flicker(site: Site) -> Iterator[Finding]:
    layout = site.layout
    parts = seen_parts(layout)
    solids = Solids(parts)
    materials = face_materials(solids, layout)[0]
    turned = np.rint(grain(solids, materials, layout) * 10).astype(int) * (np.abs(solids.normals[:, 1]) > 0.999)
    opaque = [part for part in parts if part.door is None and not layout.materials[part.material].glass]
    cover = Space(Colliders(opaque))
    told: set[Origin] = set()

    def origin(face: int) -> Origin:
        return parts[int(solids.face_part[face])].origin

    pairs = (sorted(each, key=origin) for each in islice(_neighbours(solids, materials * 1000 + turned), _MOST_PAIRS))
    while batch := list(islice((each for each in pairs if origin(each[1]) not in told), _BATCH)):
        for faces, where in _in_sight(batch, solids, cover, site.space):
            earlier, later = (parts[solids.face_part[face]] for face in faces)
            other = "another from this line" if earlier.origin == later.origin else site.told(earlier, later.origin)
            message = f"this {later.name} and {other} share a face at {at(where)}, which will flicker"
            alike = "turn them alike" if materials[faces[0]] == materials[faces[1]] else "give them one material"
            told.add(later.origin)
            yield Finding("W_FLICKER", later.origin, where, message, f"move or resize one by 0.02, or {alike}")


def _in_sight(
    pairs: list[list[int]], solids: Solids, cover: Space, floors: Space
) -> Iterator[tuple[list[int], list[float]]]:
    """The pairs that overlap where nothing covers them, each with such a point."""
    overlaps = [_overlap(solids, *faces) for faces in pairs]
    owner = np.repeat(np.arange(len(pairs)), [len(each) for each in overlaps])
    normals = solids.normals[[faces[0] for faces in pairs]][owner]
    points = np.concatenate(overlaps) + normals * 2 * _SAME_PLANE
    distinct, copies = np.unique(points.round(3), axis=0, return_inverse=True)
    is_seen = ~cover.hits(distinct, distinct)[copies.ravel()]
    # An underside is seen only from a floor below it.
    under = is_seen & (normals[:, 1] < -0.9)
    is_seen[under] = floors.hits(points[under] - (0, 0.1, 0), points[under] - (0, 1000, 0))
    for index, sample in zip(*np.unique(owner[is_seen], return_index=True), strict=True):
        yield pairs[index], points[is_seen][sample].tolist()


def _neighbours(solids: Solids, looks: Ints) -> Iterator[tuple[int, int]]:
    """Pairs of faces in one plane that look different, and whose boxes overlap."""
    faces = np.flatnonzero(solids.areas >= _LEAST_AREA)
    if not len(faces):
        return
    coarse = np.rint(solids.normals * 100).astype(int) @ (201 * 201, 201, 1)
    # A small face's normal is too rough to place its plane far from the origin, so the largest that is like it serves.
    by_size = np.argsort(-solids.areas, kind="stable")
    ways, largest = np.unique(coarse[by_size], return_index=True)
    offsets = dot(solids.corners[solids.first], solids.normals[by_size[largest]][np.searchsorted(ways, coarse)])
    faces = faces[np.lexsort((offsets[faces], coarse[faces]))]
    firsts = np.flatnonzero(np.append(True, (np.diff(coarse[faces]) != 0) | (np.diff(offsets[faces]) > _SAME_PLANE)))
    mixed = np.minimum.reduceat(looks[faces], firsts) != np.maximum.reduceat(looks[faces], firsts)
    low, high = (each.reduceat(solids.corners, solids.first) for each in (np.minimum, np.maximum))
    for first, last in zip(firsts[mixed], np.append(firsts[1:], len(faces))[mixed], strict=True):
        plane = faces[first:last]
        across = np.argsort(np.abs(solids.normals[plane[0]]))[:2]
        for start in range(0, len(plane), _BATCH):
            some = plane[start : start + _BATCH, None]
            meets = (looks[some] < looks[plane]) & (np.abs(offsets[some] - offsets[plane]) <= _SAME_PLANE)
            for axis in across:
                shared = np.minimum(high[some, axis], high[plane, axis]) - np.maximum(low[some, axis], low[plane, axis])
                meets &= shared > _LEAST_WIDTH
            rows, columns = np.nonzero(meets)
            yield from zip(some[rows, 0].tolist(), plane[columns].tolist(), strict=True)


def _overlap(solids: Solids, first: int, second: int) -> Floats:
    """Some points that two faces share; none if they share too little to see."""
    normal = solids.normals[first]
    facing = int(np.abs(normal).argmax())
    u, v = (facing + 2) % 3, (facing + 1) % 3
    u, v = (u, v) if normal[facing] > 0 else (v, u)
    rings = [solids.corners[solids.first[face] :][: solids.corner_counts[face]].tolist() for face in (first, second)]
    shared: list[Flat] = [(point[u], point[v]) for point in rings[0]]
    other: list[Flat] = [(point[u], point[v]) for point in rings[1]]
    for index, end in enumerate(other):
        sides = [bend(other[index - 1], end, point) for point in shared]
        kept: list[Flat] = []
        for corner, point in enumerate(shared):
            if sides[corner - 1] * sides[corner] < 0:
                (x, z), t = shared[corner - 1], sides[corner - 1] / (sides[corner - 1] - sides[corner])
                kept.append((x + (point[0] - x) * t, z + (point[1] - z) * t))
            kept += [point] if sides[corner] >= 0 else []
        shared = kept
    area = sum(bend(shared[0], shared[index - 1], point) for index, point in enumerate(shared)) / 2
    around = sum(abs(complex(*point) - complex(*shared[index - 1])) for index, point in enumerate(shared))
    if area < _LEAST_AREA or 2 * area < _LEAST_WIDTH * around:
        return np.zeros((0, 3))
    points = np.zeros((len(shared), 3))
    points[:, [u, v]] = shared
    points[:, facing] = (solids.offsets[first] - points @ normal) / normal[facing]
    middle = points.mean(axis=0)
    return np.concatenate([[middle], middle + (points - middle) * 0.45, middle + (points - middle) * 0.9])
