"""What a generator adds to a model: additive clips, and hit zones by triangle."""

import base64
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from gamekiln.assets.models.keys import straightened
from gamekiln.assets.models.model import Clip, Track, multiply
from gamekiln.assets.models.posing import decompose, unit, world_matrices
from gamekiln.assets.models.rig import Rig
from gamekiln.assets.models.zones import Zones
from gamekiln.generators.order import GeneratorError
from gamekiln.generators.results import BoneClip, ModelAdditions


class Layer(NamedTuple):
    clip: Clip
    loop: bool
    weight: float


class Added(NamedTuple):
    layers: list[Layer]
    zones: Zones | None


def body_of(rig: Rig, clips: Sequence[str]) -> dict[str, Any]:
    """What the script's `Body` is made from."""
    points, world = rig.vertices().round(6) + 0.0, world_matrices(rig.model).round(6) + 0.0
    a, b, c = np.moveaxis(points[rig.triangles], 1, 0)
    numbers = np.zeros(len(rig.nodes))
    numbers[rig.bones] = np.arange(1, len(rig.bones) + 1)
    parts = np.repeat(np.arange(len(rig.surfaces)), [len(surface.triangles) for surface in rig.surfaces])
    rows = np.column_stack([(a + b + c) / 3, unit(np.cross(b - a, c - a)), numbers[rig.owners], parts])

    def parent_of(index: int) -> str | None:
        while (index := rig.nodes[index].parent) >= 0 and not numbers[index]:
            pass
        return rig.nodes[index].name if index >= 0 else None

    return {
        "bones": [[rig.nodes[index].name, parent_of(index), world[index, :3, 3].tolist()] for index in rig.bones],
        "clips": list(clips),
        "parts": rig.parts,
        "low": points.min(axis=0).tolist(),
        "high": points.max(axis=0).tolist(),
        "triangles": base64.b64encode(rows.astype("<f4").tobytes()).decode(),
    }


def checked(result: ModelAdditions, rig: Rig, label: str) -> Added:
    layers = [Layer(straightened(_clip(each, rig), rig, label), each.loop, each.weight) for each in result.layers]
    if not result.zones:
        return Added(layers, None)
    given = result.zones[0]
    zones = np.frombuffer(base64.b64decode(given.triangles), np.uint8).astype(np.int64)
    if len(zones) != len(rig.triangles) or zones.max() >= len(given.names):
        raise GeneratorError("these zones do not fit the model", "leave names that start with _ alone", given.origin)
    return Added(layers, (list(given.names), zones))


def _clip(layer: BoneClip, rig: Rig) -> Clip:
    """A script speaks in the model's axes, since a bone's own differ from one exporter to the next."""
    world, tracks = world_matrices(rig.model), []
    for bone, samples in layer.bones:
        index, rows = rig.model.index(bone), np.array(samples)
        times, rest = np.linspace(0, layer.seconds, len(rows)), decompose(world[index])[1]
        moves = rows[:, :3] @ np.linalg.pinv(world[rig.nodes[index].parent, :3, :3]).T
        turns = multiply(multiply(rest * (-1, -1, -1, 1), unit(rows[:, 3:7])), rest)
        tracks += [Track(index, "translation", times, moves), Track(index, "rotation", times, turns)]
        tracks.append(Track(index, "scale", times, rows[:, [7, 7, 7]]))
    return Clip(layer.name, tracks, additive=True)
