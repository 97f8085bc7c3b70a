"""KEY.rig, which model/model.gd reads: three values in Godot's own encoding, each loaded only when it is needed.

First the figures and names; then the skeleton and the clips' keys; then the hit mesh, in small clusters of triangles.
"""

import struct
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from gamekiln.assets.models.keys import TICKS_A_SECOND
from gamekiln.assets.models.model import CHANNELS, Clip, Floats, Ints
from gamekiln.assets.models.rig import Rig
from gamekiln.system.files import digest

_CLUSTER_TRIANGLES = 40
"""So that a byte can count through a cluster's vertices."""
_BOOL, _INT, _FLOAT, _STRING, _VECTOR3, _QUATERNION, _TRANSFORM, _DICTIONARY, _ARRAY = 1, 2, 3, 4, 9, 15, 18, 27, 28
_BYTES, _INTS, _FLOATS, _VECTORS = 29, 30, 32, 36


class _Encoded(NamedTuple):
    data: bytes


def rig_file(rig: Rig, header: Mapping[str, Any], offset: Floats, zones: Ints, look: bytes) -> bytes:
    """`look` is the GLB. The first value has a digest of both files, by which a running game knows a new bake."""
    skeleton: dict[str, Any] = {
        "names": [node.name for node in rig.nodes],
        "parents": _packed(_INTS, [node.parent for node in rig.nodes]),
        "offset": _value(_VECTOR3, offset),
        **{str(channel): _rows(channel, [getattr(node, channel) for node in rig.nodes]) for channel in CHANNELS},
        "joints": _packed(_INTS, rig.skin.joints),
        "binds": [_value(_TRANSFORM, [*bind[:3, :3].ravel(), *bind[:3, 3]]) for bind in rig.skin.inverse_binds],
        "tracks": {clip.name: _tracks(clip) for clip in rig.model.clips},
    }
    heaviest = rig.heaviest(rig.joints)
    clusters = [_cluster(rig, some, zones) for some in _split(rig, heaviest)]
    hits = {"clusters": clusters, "anchors": list(_anchors(rig, heaviest, zones, len(header["zones"])))}
    rest = _record(skeleton) + _record(hits)
    return _record({**header, "digest": digest(_record(header) + rest + look)[:16]}) + rest


def _tracks(clip: Clip) -> list[Any]:
    return [
        [
            track.node,
            CHANNELS.index(track.channel),
            _packed(_FLOATS, (track.times * TICKS_A_SECOND).round(3)),
            _rows(track.channel, track.values),
            track.interpolation == "STEP",
        ]
        for track in clip.tracks
    ]


def _split(rig: Rig, heaviest: Ints) -> Iterator[Ints]:
    centers = rig.positions[rig.triangles].mean(axis=1)
    waiting = [np.flatnonzero(heaviest == joint) for joint in np.unique(heaviest)]
    while waiting:
        if len(some := waiting.pop()) <= _CLUSTER_TRIANGLES:
            yield some
        else:
            along = centers[some, np.argmax(np.ptp(centers[some], axis=0).round(6))].round(6)
            waiting += np.array_split(some[np.argsort(along, kind="stable")], 2)


def _cluster(rig: Rig, some: Ints, zones: Ints) -> list[Any]:
    """A ball around it as it is bound, the joints that move it, its vertices, their weights, its corners and zones."""
    corners = rig.triangles[some].ravel()
    joints = np.unique(rig.joints[corners][rig.weights[corners] > 0])
    shares = ((rig.joints[corners, :, None] == joints) * rig.weights[corners, :, None]).sum(axis=1)
    rows, order = np.unique(np.hstack([rig.positions[corners], shares]).astype("<f4"), axis=0, return_inverse=True)
    points = rows[:, :3]
    center = (points.min(axis=0) + points.max(axis=0)) / 2
    return [
        _value(_VECTOR3, center),
        float(np.linalg.norm(points - center, axis=1).max()),
        _packed(_INTS, joints),
        _packed(_VECTORS, points),
        _packed(_FLOATS, rows[:, 3:].ravel() if len(joints) > 1 else []),
        _packed(_BYTES, order.ravel()),
        _packed(_BYTES, zones[some]),
    ]


def _anchors(rig: Rig, heaviest: Ints, zones: Ints, count: int) -> Iterator[list[Any]]:
    """For each zone and then for the whole, a joint and a point to aim at: the middle of the largest piece of it.

    The middle of the whole zone may be empty, as between two hands.
    """
    at_rest = rig.vertices()[rig.triangles]
    areas = np.linalg.norm(np.cross(at_rest[:, 1] - at_rest[:, 0], at_rest[:, 2] - at_rest[:, 0]), axis=1) + 1e-12
    centers = rig.positions[rig.triangles].mean(axis=1)
    for zone in range(count + 1):
        inside = zones == zone if (zones == zone).any() else np.ones(len(zones), bool)
        joint = int(np.argmax(np.bincount(heaviest[inside], areas[inside]).astype("<f4")))
        piece = inside & (heaviest == joint)
        yield [joint, _value(_VECTOR3, _on_surface(centers[piece], areas[piece], at_rest[piece]))]


def _on_surface(centers: Floats, areas: Floats, corners: Floats) -> Floats:
    """The middle of a closed piece is inside it. A patch, or two apart on one bone, has its nearest triangle."""
    middle: Floats = np.average(centers, axis=0, weights=areas)
    rest_centers = corners.mean(axis=1)
    a, b, c = np.moveaxis(corners - np.average(rest_centers, axis=0, weights=areas), 1, 0)
    la, lb, lc = (np.linalg.norm(each, axis=1) for each in (a, b, c))
    below = la * lb * lc + (a * b).sum(axis=1) * lc + (b * c).sum(axis=1) * la + (c * a).sum(axis=1) * lb
    winding = np.arctan2((a * np.cross(b, c)).sum(axis=1), below).sum() / (2 * np.pi)
    nearest: Floats = centers[np.argmin(np.linalg.norm(centers - middle, axis=1).astype("<f4"))]
    return middle if abs(winding) > 0.55 else nearest


def _rows(channel: str, rows: ArrayLike) -> Any:
    return [_value(_QUATERNION, row) for row in np.asarray(rows)] if channel == "rotation" else _packed(_VECTORS, rows)


def _value(kind: int, numbers: ArrayLike) -> _Encoded:
    return _Encoded(struct.pack("<I", kind) + np.asarray(numbers, "<f4").tobytes())


def _packed(kind: int, values: ArrayLike) -> _Encoded:
    array = np.asarray(values).astype({_BYTES: "u1", _INTS: "<i4"}.get(kind, "<f4"))
    return _Encoded(struct.pack("<II", kind, len(array)) + array.tobytes() + bytes(-array.nbytes % 4))


def _record(value: Any) -> bytes:
    data = _encode(value)
    return struct.pack("<I", len(data)) + data


def _encode(value: Any) -> bytes:
    match value:
        case _Encoded():
            return value.data
        case bool():
            return struct.pack("<II", _BOOL, value)
        case int():
            return struct.pack("<Ii", _INT, value)
        case float():
            return struct.pack("<If", _FLOAT, value)
        case str():
            text = value.encode()
            return struct.pack("<II", _STRING, len(text)) + text + bytes(-len(text) % 4)
        case Mapping():
            members = (_encode(each) for pair in value.items() for each in pair)
            return struct.pack("<II", _DICTIONARY, len(value)) + b"".join(members)
    return struct.pack("<II", _ARRAY, len(value)) + b"".join(map(_encode, value))
