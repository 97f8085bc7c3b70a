"""Where a model's nodes and vertices are at a moment of a clip."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from gamekiln.assets.models.model import CHANNELS, NO_OFFSET, Channel, Clip, Floats, Model, Surface, Track, offset
from gamekiln.assets.models.model import multiply as multiply
from gamekiln.assets.models.model import turned as turned

Locals = dict[Channel, Floats]
"""Each node's place within its parent, indexed by time and then by node."""


def posed(
    model: Model, clip: Clip | str | None = None, time: float = 0.0, layers: Mapping[str, float] | None = None
) -> list[Surface]:
    """Every surface in the model's own space, node by node. `layers` weighs additive clips, by name."""
    world = world_matrices(model, clip, time, layers)
    found = []
    for index, node in enumerate(model.nodes):
        for surface in node.surfaces:
            matrices = world[index][None]
            if node.skin and surface.joints is not None and surface.weights is not None:
                bones = world[node.skin.joints] @ node.skin.inverse_binds
                matrices = (bones[surface.joints] * surface.weights[:, :, None, None]).sum(axis=1)
            found.append(replace(transformed(surface, matrices), joints=None, weights=None))
    return found


def transformed(surface: Surface, matrices: Floats) -> Surface:
    """By one matrix, or by one for each vertex. A mirrored surface keeps its outside out."""
    matrices = matrices.reshape(-1, 4, 4)
    positions = (matrices[:, :3, :3] * surface.positions[:, None, :]).sum(axis=2) + matrices[:, :3, 3]
    x, y, z = matrices[:, :3, 0], matrices[:, :3, 1], matrices[:, :3, 2]
    cofactors = np.stack([np.cross(y, z), np.cross(z, x), np.cross(x, y)], axis=2)
    is_mirrored = bool((x * cofactors[:, :, 0]).sum() < 0)
    normals = surface.normals
    if normals is not None:
        normals = unit((cofactors * normals[:, None, :]).sum(axis=2)) * (-1 if is_mirrored else 1)
    triangles = surface.triangles[:, ::-1] if is_mirrored else surface.triangles
    return replace(surface, positions=positions, normals=normals, triangles=triangles)


def flat_shaded(surface: Surface) -> Surface:
    """With three vertices of its own for each triangle, and the triangle's normal on them."""
    flat = surface.of_vertices(surface.triangles.ravel(), np.arange(surface.triangles.size))
    a, b, c = flat.positions[0::3], flat.positions[1::3], flat.positions[2::3]
    normals = unit(np.cross(b - a, c - a))
    normals[~normals.any(axis=1)] = (0, 1, 0)
    flat.normals = np.repeat(normals, 3, axis=0)
    return flat


def world_matrices(
    model: Model, clip: Clip | str | None = None, time: float = 0.0, layers: Mapping[str, float] | None = None
) -> Floats:
    playing = model.clip(clip) if isinstance(clip, str) else clip
    times = np.array([time], np.float64)
    pose = local_poses(model, playing, times)
    for name, weight in (layers or {}).items():
        layer = model.clip(name)
        lay_over(pose, layer, times % layer.length if layer.length else times, weight)
    found: Floats = chained(model, pose)[0]
    return found


def local_poses(model: Model, clip: Clip | None, times: Floats) -> Locals:
    """An additive clip is shown on the rest pose."""
    pose: Locals = {}
    for channel in CHANNELS:
        rest = np.array([getattr(node, channel) for node in model.nodes], np.float64)
        pose[channel] = np.tile(rest.reshape(-1, len(NO_OFFSET[channel])), (len(times), 1, 1))
    if clip and clip.additive:
        lay_over(pose, clip, times, 1.0)
    elif clip:
        for track in clip.tracks:
            pose[track.channel][:, track.node] = sample(track, times)
    return pose


def lay_over(pose: Locals, layer: Clip, times: Floats, weight: float) -> None:
    for track in layer.tracks:
        values, none = sample(track, times), np.array(NO_OFFSET[track.channel])
        if track.channel == "rotation":
            values = unit(none + (np.where(values[:, 3:] < 0, -values, values) - none) * weight)
        else:
            values = none + (values - none) * weight
        pose[track.channel][:, track.node] = offset(track.channel, pose[track.channel][:, track.node], values)


def chained(model: Model, pose: Locals) -> Floats:
    """Each node's matrix in the model's space, indexed by time and then by node."""
    world = compose(pose["translation"], pose["rotation"], pose["scale"])
    for index, node in enumerate(model.nodes):
        if node.parent >= 0:
            world[:, index] = world[:, node.parent] @ world[:, index]
    return world


def sample(track: Track, times: Floats) -> Floats:
    """Before its first key and after its last, a track holds still."""
    keys = track.times
    before = np.clip(np.searchsorted(keys, times, side="right") - 1, 0, len(keys) - 1)
    after = np.minimum(before + 1, len(keys) - 1)
    span = (keys[after] - keys[before])[:, None]
    t = np.clip((times - keys[before])[:, None] / np.where(span > 0, span, np.inf), 0.0, 1.0)
    found: Floats
    if track.interpolation == "CUBICSPLINE":
        rows = track.values.reshape(len(keys), 3, -1)
        found = (2 * t**3 - 3 * t**2 + 1) * rows[before, 1] + (t**3 - 2 * t**2 + t) * span * rows[before, 2]
        found += (3 * t**2 - 2 * t**3) * rows[after, 1] + (t**3 - t**2) * span * rows[after, 0]
    elif track.interpolation == "STEP":
        found = track.values[before]
    elif track.channel == "rotation":
        found = _slerp(unit(track.values[before]), unit(track.values[after]), t)
    else:
        found = track.values[before] * (1 - t) + track.values[after] * t
    return unit(found) if track.channel == "rotation" else found


def _slerp(start: Floats, end: Floats, t: Floats) -> Floats:
    cosine = (start * end).sum(axis=1, keepdims=True)
    angle = np.maximum(np.arccos(np.minimum(np.abs(cosine), 1.0)), 1e-6)
    found: Floats = start * np.sin((1 - t) * angle) + np.where(cosine < 0, -end, end) * np.sin(t * angle)
    return found


def compose(translation: ArrayLike, rotation: ArrayLike, scale: ArrayLike) -> Floats:
    """A matrix, or an array of them."""
    x, y, z, w = np.moveaxis(np.asarray(rotation, np.float64), -1, 0)
    rows = [
        [1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
        [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
        [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)],
    ]
    matrix = np.zeros((*x.shape, 4, 4))
    matrix[..., :3, :3] = np.moveaxis(np.array(rows), (0, 1), (-2, -1)) * np.asarray(scale)[..., None, :]
    matrix[..., :3, 3] = translation
    matrix[..., 3, 3] = 1.0
    return matrix


def decompose(matrix: Floats) -> tuple[Floats, Floats, Floats]:
    """Its translation, rotation and scale. Shear is lost."""
    scale = np.linalg.norm(matrix[:3, :3], axis=0) * (-1 if np.linalg.det(matrix[:3, :3]) < 0 else 1)
    (xx, xy, xz), (yx, yy, yz), (zx, zy, zz) = np.where(scale != 0, matrix[:3, :3] / (scale + (scale == 0)), np.eye(3))
    # Each row is the quaternion times one of its own parts, and the largest part loses the least precision.
    rows = np.array(
        [
            [1 + xx - yy - zz, xy + yx, xz + zx, zy - yz],
            [xy + yx, 1 - xx + yy - zz, yz + zy, xz - zx],
            [xz + zx, yz + zy, 1 - xx - yy + zz, yx - xy],
            [zy - yz, xz - zx, yx - xy, 1 + xx + yy + zz],
        ]
    )
    return matrix[:3, 3], unit(rows[np.argmax(rows.diagonal())]), scale


def unit(vectors: Floats) -> Floats:
    """Zero stays zero."""
    lengths = np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True))
    found: Floats = vectors / np.where(lengths > 0, lengths, 1.0)
    return found
