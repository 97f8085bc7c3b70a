"""The vocabulary of model generators. This is a public interface.

Everything is in the units and axes of the model's file, as it stands at rest: y is up, and most models face +z.
"""

import base64
import math
import struct
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from gamekiln.generators.calls import caller, number, one_of, shown, text, whole
from gamekiln.graph.suggest import did_you_mean
from gamekiln.system.errors import GamekilnError

__all__ = ["Body", "Bone", "Pose", "PoseClip", "Triangle", "Zones", "turn"]

Point = tuple[float, float, float]
MAX_ZONES = 256
_AXES = {"x": (1.0, 0.0, 0.0), "y": (0.0, 1.0, 0.0), "z": (0.0, 0.0, 1.0)}
_UNIT_SLACK = 1e-3
_LOOP_SLACK = 1e-3
_FAR = 1e6
_body: "Body | None" = None
"""A script has a process to itself, and so one model."""


class Bone(NamedTuple):
    name: str
    parent: str | None
    position: Point


class Triangle(NamedTuple):
    center: Point
    normal: Point
    bone: str
    """The one that weighs most on its vertices. Empty in a model with no bones."""
    part: str
    """The name of the object that it belongs to."""


class Body:
    """What `generate` is given: the model at rest, without its hidden parts."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        global _body
        _body, self._data = self, data
        self.bones = {name: Bone(name, parent, (x, y, z)) for name, parent, (x, y, z) in data["bones"]}
        self.clips: tuple[str, ...] = tuple(data["clips"])
        self.low: Point = tuple(data["low"])
        self.high: Point = tuple(data["high"])

    @cached_property
    def triangles(self) -> tuple[Triangle, ...]:
        bones, parts = ["", *self.bones], self._data["parts"]
        rows = struct.iter_unpack("<8f", base64.b64decode(self._data["triangles"]))
        return tuple(Triangle(row[:3], row[3:6], bones[int(row[6])], parts[int(row[7])]) for row in rows)


def turn(axis: str | Sequence[float], degrees: float) -> tuple[float, float, float, float]:
    """The rotation about "x", "y", "z" or any direction, anticlockwise as seen from that direction's tip."""
    direction = _AXES[one_of("axis", axis, _AXES)] if isinstance(axis, str) else _numbers("an axis", axis, 3)
    if not (length := math.hypot(*direction)):
        raise GamekilnError("an axis cannot be (0, 0, 0)", 'use "x", "y", "z" or a direction')
    half = math.radians(number("degrees", degrees, -_FAR, _FAR)) / 2
    x, y, z = (part / length * math.sin(half) for part in direction)
    return x, y, z, math.cos(half)


@dataclass(frozen=True)
class Pose:
    """A change to one bone. The default changes nothing."""

    rotation: Sequence[float] = (0.0, 0.0, 0.0, 1.0)
    """A quaternion, (x, y, z, w), such as `turn` gives."""
    move: Sequence[float] = (0.0, 0.0, 0.0)
    scale: float = 1.0

    def __post_init__(self) -> None:
        self._row()

    def _row(self) -> list[float]:
        rotation = _numbers("a rotation", self.rotation, 4)
        if abs((length := math.hypot(*rotation)) - 1) > _UNIT_SLACK:
            hint = 'make it with turn("y", degrees), or divide each number by that length'
            raise GamekilnError(f"the rotation {shown(self.rotation)} is not of unit length, but {length:.4g}", hint)
        row = [*_numbers("move", self.move, 3), *rotation, number("scale", self.scale, 0, 100)]
        # Rounded, so that the last bit of a platform's sine never reaches the game.
        return [round(value, 6) + 0.0 for value in row]


class PoseClip:
    """An additive clip. `pose(t)`, for t from 0 to 1 with both included, gives a Pose or a rotation for some bones.

    One that loops must end as it starts, and has `weight` until a rule weighs it. Any other waits to be played.
    """

    def __init__(
        self,
        name: str,
        pose: Callable[[float], Mapping[str, Pose | Sequence[float]]],
        *,
        seconds: float = 1,
        samples: int = 24,
        loop: bool = True,
        weight: float = 1,
    ) -> None:
        if not callable(pose):
            raise GamekilnError(f"pose must be a function of t, not {shown(pose)}", "pass it without calling it")
        name, samples = text("name", name), whole("samples", samples, 1, 600)
        poses = [_rows(pose(at / samples), at / samples) for at in range(samples + 1)]
        for at, each in enumerate(poses):
            for bone in sorted(each.keys() ^ poses[0].keys()):
                has, lacks = (0, at / samples) if bone in poses[0] else (at / samples, 0)
                message = f"the bone {shown(bone)} comes and goes: pose({has:g}) has it, and pose({lacks:g}) does not"
                raise GamekilnError(message, "return the same bones for every t; Pose() leaves one as it is")
        for bone in poses[0] if loop else ():
            if not _alike(poses[0][bone], poses[-1][bone]):
                hint = "make pose(1) equal pose(0), as sin(2 * pi * t) does, or pass loop=False"
                raise GamekilnError(f"the clip {shown(name)} loops, but {shown(bone)} does not end as it starts", hint)
        self._data = {
            "name": name,
            "seconds": number("seconds", seconds, 0.02, 60),
            "loop": bool(loop),
            "weight": number("weight", weight, 0, 1),
            "bones": [[bone, [each[bone] for each in poses]] for bone in sorted(poses[0])],
            "origin": caller(),
        }


class Zones:
    """Hit zones. `triangles` has a byte for each of `body.triangles`: the place in `names` of that one's zone."""

    def __init__(self, names: Sequence[str], triangles: Iterable[int]) -> None:
        if isinstance(names, str) or not isinstance(names, Sequence):
            raise GamekilnError(f"names cannot be {shown(names)}", 'write a list, such as ["body", "eye"]')
        whole("the number of zones", len(names), 1, MAX_ZONES)
        for at, name in enumerate(names):
            if text("a zone's name", name) in names[:at]:
                raise GamekilnError(f"the zone {shown(name)} is named twice", "give each zone one name")
        if isinstance(triangles, str) or not isinstance(triangles, Iterable):
            raise GamekilnError(f"triangles cannot be {shown(triangles)}", "give a number for each of body.triangles")
        places = (int(each) if isinstance(each, bool) else each for each in triangles)
        data = bytes(whole("a triangle's zone", each, 0, len(names) - 1) for each in places)
        if _body and len(data) != len(_body.triangles):
            message = f"the model has {len(_body.triangles)} triangles, and these zones are for {len(data)}"
            raise GamekilnError(message, "give a number for each of body.triangles")
        self._data = {"names": list(names), "triangles": base64.b64encode(data).decode(), "origin": caller()}


def _rows(given: object, t: float) -> dict[str, list[float]]:
    if not isinstance(given, Mapping):
        raise GamekilnError(f"pose({t:g}) gave {shown(given)}", 'return bones by name: {"tail": turn("y", 20)}')
    for bone in given:
        if not isinstance(bone, str) or (_body and bone not in _body.bones):
            hint = did_you_mean(str(bone), _body.bones if _body else ()) or "this model has no bones"
            raise GamekilnError(f"pose({t:g}) names the unknown bone {shown(bone)}", hint)
    return {bone: (each if isinstance(each, Pose) else Pose(each))._row() for bone, each in given.items()}


def _numbers(name: str, values: Any, count: int) -> list[float]:
    if isinstance(values, str) or not hasattr(values, "__len__") or len(values) != count:
        raise GamekilnError(f"{name} is {count} numbers, not {shown(values)}", f"write ({', '.join('xyzw'[:count])})")
    return [number(f"each part of {name}", each, -_FAR, _FAR) for each in values]


def _alike(first: list[float], last: list[float]) -> bool:
    """A quaternion and its negative are one rotation."""
    opposite = [*last[:3], *(-part for part in last[3:7]), last[7]]
    return min(math.dist(first, last), math.dist(first, opposite)) <= _LOOP_SLACK


def returned(items: list[Any]) -> dict[str, Any] | None:
    """What a script returned, as data. None if it is not what a model's generator may return."""
    if not all(isinstance(each, Zones | PoseClip) for each in items):
        return None
    return {
        "zones": [each._data for each in items if isinstance(each, Zones)],
        "layers": [each._data for each in items if isinstance(each, PoseClip)],
    }
