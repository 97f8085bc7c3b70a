"""Convex solids as planes, inside which n·p <= d. The engine and the audit get the same numbers from here."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from gamekiln.assets.models.model import Floats, Ints
from gamekiln.assets.models.posing import unit
from gamekiln.generators.layout import Leaf, Part
from gamekiln.kits.spatial.level.solids import Solids, box_part, dot, starts

_AXES = np.concatenate([np.eye(3), -np.eye(3)])
_SHARP = -0.02


class Colliders:
    """A body is swept as a point, against planes that are pushed out by its size. At a sharp edge that would leave a
    long spike, so each solid's faces are followed by bevels: planes that only touch it."""

    def __init__(self, parts: Sequence[Part]) -> None:
        self.parts, self.solids = parts, Solids(parts)
        solids, count = self.solids, len(parts)
        here, there = solids.normals[solids.face], solids.normals[solids.face[solids.twin]]
        sharp = (dot(here, there) < _SHARP) & (np.arange(len(here)) < solids.twin)
        seams = np.array([(at, *normal) for at, part in enumerate(parts) for normal in part.seams]).reshape(-1, 4)
        owners = [solids.face_part, np.repeat(np.arange(count), 6), solids.corner_part[sharp], seams[:, 0].astype(int)]
        owner = np.concatenate(owners)
        normals = [solids.normals, np.tile(_AXES, (count, 1)), unit(here[sharp] + there[sharp]), seams[:, 1:]]
        normal = np.concatenate(normals).round(6) + 0.0
        coarse = np.rint(normal * 1000).astype(int) + 1000
        _, kept = np.unique(((owner * 2001 + coarse[:, 0]) * 2001 + coarse[:, 1]) * 2001 + coarse[:, 2], True)
        kept = np.sort(kept[normal[kept].any(axis=1)])
        kept = kept[np.argsort(owner[kept], kind="stable")]
        self.normals: Floats = normal[kept]
        self.offsets: Floats = solids.reach(owner[kept], self.normals).round(5) + 0.0
        self.counts: Ints = np.bincount(owner[kept], minlength=count)
        self.firsts: Ints = starts(self.counts)
        self.faces: Ints = np.bincount(owner[kept[kept < len(solids.normals)]], minlength=count)
        self.low, self.high = solids.low, solids.high

    def as_data(self) -> list[dict[str, Any]]:
        planes = np.column_stack([self.normals, self.offsets]).tolist()
        columns = (each.tolist() for each in (self.firsts, self.counts, self.faces, self.low, self.high))
        return [
            {"planes": planes[first : first + count], "faces": faces, "min": low, "max": high}
            for first, count, faces, low, high in zip(*columns, strict=True)
        ]


def shut(door: Leaf) -> Part:
    return box_part("door", door.at, door.yaw, (door.width, door.height, door.thickness), origin=door.origin)
