"""How a model stands: where its feet are, how much room it takes and which way it faces."""

import re
from typing import NamedTuple

import numpy as np

from gamekiln.assets.models.model import Clip, Floats
from gamekiln.assets.models.posing import world_matrices
from gamekiln.assets.models.rig import Rig

_LEFT = re.compile(r"[Ll]eft|LEFT|(^|[ ._:-])[Ll]($|[ ._-])")
_RIGHT = re.compile(r"[Rr]ight|RIGHT|(^|[ ._:-])[Rr]($|[ ._-])")
_THINNEST = 0.01
_ON_THE_GROUND = 0.03


class Stance(NamedTuple):
    offset: Floats
    """What puts the middle of its feet at the origin."""
    size: tuple[float, float, float]
    faces_back: bool
    """It faces -z, against glTF's rule."""


def stance(rig: Rig, idle: Clip | None, is_animated: bool, is_ours: bool) -> Stance:
    """A figure is measured as it idles, since at rest its arms are often spread."""
    at_rest, points = rig.vertices(), rig.vertices(idle)
    if np.ptp(points, axis=0).max() < np.ptp(at_rest, axis=0).max() / 4:  # Its clip starts by growing.
        points = at_rest
    low, high = points.min(axis=0), points.max(axis=0)
    offset = np.array([-(low[0] + high[0]) / 2, -low[1], -(low[2] + high[2]) / 2])
    if is_animated:  # Its author has put its origin where it turns.
        offset[[0, 2]] *= (low[[0, 2]] > 0) | (high[[0, 2]] < 0)
        offset[1] *= min(abs(low[1]), abs(at_rest[:, 1].min())) > _ON_THE_GROUND * (high[1] - low[1]) or high[1] <= 0
    offset = (offset * (not is_ours)).astype("<f4").astype(np.float64) + 0.0
    size = np.array([high[0] - low[0], high[1] + offset[1], high[2] - low[2]])
    if len(rig.bones) > 4:
        size[[0, 2]] = np.minimum(size[[0, 2]], 2 * _bulk((points + offset)[rig.triangles]))
    width, height, depth = (float(f"{side:.5g}") for side in np.maximum(size, max(_THINNEST * size.max(), 1e-6)))
    return Stance(offset, (width, height, depth), not is_ours and _faces_back(rig))


def _bulk(corners: Floats) -> Floats:
    """How far out in x and in z nine tenths of its surface lies, which leaves out a sword or a tail."""
    areas = np.linalg.norm(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]), axis=1)
    reach = np.abs(corners[:, :, [0, 2]]).max(axis=1)
    order = np.argsort(reach, axis=0, kind="stable")
    last = (np.cumsum(areas[order], axis=0) >= 0.9 * areas.sum()).argmax(axis=0)
    found: Floats = reach[order[last, [0, 1]], [0, 1]]
    return found


def _faces_back(rig: Rig) -> bool:
    """Facing +z, a figure has its left side toward +x."""
    across = world_matrices(rig.model)[:, 0, 3]
    left, right = ([across[at] for at in rig.bones if side.search(rig.nodes[at].name)] for side in (_LEFT, _RIGHT))
    return bool(left and right and np.mean(right) - np.mean(left) > 0.02 * np.ptp(rig.vertices(), axis=0).max())
