"""A radius about a model's origin that holds it in every pose.

Sampling the clips would miss blends of two clips, and layers at other weights and phases. So each bone gets the range
of its places in all of them, and each vertex is carried up through those ranges as a ball that is sure to hold it.
"""

import math
from typing import NamedTuple

import numpy as np

from gamekiln.assets.models.model import CHANNELS, Floats
from gamekiln.assets.models.posing import compose, unit
from gamekiln.assets.models.rig import Rig


class _Range(NamedTuple):
    """Each middle value, and how far from it any pose can be."""

    translation: Floats
    shift: float
    rotation: Floats
    swing: float
    """The farthest that rotation moves a point which is 1 from the bone."""
    scale: Floats
    growth: Floats
    reach: float
    """The longest translation."""


def bounding_radius(rig: Rig) -> float:
    """The clips must have no CUBICSPLINE tracks, which can overshoot their keys."""
    ranges, radius = _ranges(rig), 0.0
    for joint, (node, bind) in enumerate(zip(rig.skin.joints, rig.skin.inverse_binds, strict=True)):
        # A skinned vertex is a weighted mean of where each of its bones would put it, so no farther out than those.
        centers = rig.positions[((rig.joints == joint) & (rig.weights > 0)).any(axis=1)] @ bind[:3, :3].T + bind[:3, 3]
        slack, distance = np.zeros(len(centers)), np.linalg.norm(centers, axis=1)
        while node >= 0:
            each = ranges[node]
            most = float((np.abs(each.scale) + each.growth).max())
            slack = slack * most + np.linalg.norm(centers * each.growth, axis=1)
            centers = centers * each.scale
            slack += each.swing * np.linalg.norm(centers, axis=1)
            distance = distance * most
            is_loose = slack > distance
            centers[is_loose], slack[is_loose] = 0.0, distance[is_loose]
            centers, slack = centers @ each.rotation.T + each.translation, slack + each.shift
            distance = np.minimum(distance + each.reach, np.linalg.norm(centers, axis=1) + slack)
            node = rig.nodes[node].parent
        radius = max(radius, float(distance.max(initial=0.0)))
    return radius


def _ranges(rig: Rig) -> list[_Range]:
    base = [{channel: [np.array([getattr(node, channel)])] for channel in CHANNELS} for node in rig.nodes]
    added: list[dict[str, list[Floats]]] = [{channel: [] for channel in CHANNELS} for _ in rig.nodes]
    for clip in rig.model.clips:
        for track in clip.tracks:
            (added if clip.additive else base)[track.node][track.channel].append(track.values)
    found = []
    for keys, layers in zip(base, added, strict=True):
        moves, turns, scales = (np.concatenate(keys[channel]) for channel in CHANNELS)
        middle = (moves.min(axis=0) + moves.max(axis=0)) / 2
        pushed = sum(_longest(values) for values in layers["translation"])
        turns = unit(turns * np.where(turns @ turns[0] < 0, -1.0, 1.0)[:, None])
        mean = unit(turns.min(axis=0) + turns.max(axis=0))
        angle = _widest(turns @ mean)
        # A blend takes the short way between two rotations, which beyond this can lie outside their range.
        angle = angle if angle < math.pi / 2 else math.pi
        angle += sum(_widest(values[:, 3]) for values in layers["rotation"])
        low, high = scales.min(axis=0), scales.max(axis=0)
        for values in layers["scale"]:
            factors = np.array([np.minimum(values.min(axis=0), 1), np.maximum(values.max(axis=0), 1)])
            products = np.concatenate([low * factors, high * factors])
            low, high = products.min(axis=0), products.max(axis=0)
        rotation, swing = compose((0, 0, 0), mean, (1, 1, 1))[:3, :3], 2 * math.sin(min(angle, math.pi) / 2)
        shift, reach = _longest(moves - middle) + pushed, _longest(moves) + pushed
        found.append(_Range(middle, shift, rotation, swing, (low + high) / 2, (high - low) / 2, reach))
    return found


def _longest(vectors: Floats) -> float:
    return float(np.linalg.norm(vectors, axis=1).max())


def _widest(cosines: Floats) -> float:
    return 2 * math.acos(min(float(np.abs(cosines).min()), 1.0))
