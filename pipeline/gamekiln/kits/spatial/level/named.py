"""A script's level with a named object for each part, to open in Blender. The names make it a level again."""

import json
from dataclasses import replace
from typing import Any

import numpy as np

from gamekiln.assets.models.model import Model, Surface, turned
from gamekiln.assets.models.posing import transformed, world_matrices
from gamekiln.generators.layout import Layout, Opening, Part, Volume
from gamekiln.generators.level3d.shapes import Point
from gamekiln.kits.spatial.level.mesher import Mesh, letters, seen_parts


def named_model(layout: Layout) -> Model:
    model = Model()
    parts = [*seen_parts(layout), *(each for each in layout.parts if each.solid and _is_unseen(each, layout))]
    surfaces = Mesh(parts, layout, is_plain=True).surfaces(range(len(parts)))
    leaves: dict[int, list[list[Surface]]] = {}
    for at, part in enumerate(parts):
        suffix = "-convcolonly" if _is_unseen(part, layout) else "-convcol" if part.solid else ""
        if part.door is None:
            _mesh(model, f"{part.name} (line {part.origin[1]}){suffix}", surfaces[at])
        else:
            leaves.setdefault(part.door, []).append(surfaces[at])
    for at, door in enumerate(layout.doors):
        given = {"key": door.key, "locked": door.locked, "sliding": door.type == "sliding"}
        node = _empty(model, f"{door.name or 'door'}-door", door.hinge, door.yaw, given)
        back = np.linalg.inv(world_matrices(Model([model.nodes[node]]))[0])
        leaf, *fittings = ([transformed(each, back) for each in group] for group in leaves.get(at, [[]]))
        model.nodes[node].surfaces = leaf
        model.add("fittings", node, surfaces=[each for group in fittings for each in group])
    for sign in layout.signs:
        _mesh(model, f"letters (line {sign.origin[1]})", [letters(sign)])
    _add_marks(model, layout)
    return model


def _add_marks(model: Model, layout: Layout) -> None:
    for made in layout.placements:
        groups = {"vars": made.vars, **made.components}.items()
        given = {f"{group}.{key}": _property(value) for group, values in groups for key, value in values.items()}
        name = f"{made.entity}-entity" if made.entity else "spawn"
        _empty(model, name, made.at, made.yaw, given | {"name": made.name})
    if layout.kill_y is not None:
        _empty(model, "kill_y", (0, layout.kill_y, 0), 0, {})
    for light in layout.lights:
        toward = light.toward and np.add(light.at, light.toward).tolist()
        given = light.model_dump(include={"color", "range", "energy", "angle"}) | {"toward": toward}
        _empty(model, "light-lamp", light.at, 0, given)
    for placed in layout.models:  # A solid one's box is among the parts.
        _empty(model, f"{placed.name}-model", placed.at, placed.yaw, {"height": placed.height})
    for role, marks in (("spot", layout.spots), ("landmark", layout.landmarks)):
        for mark in marks:
            _empty(model, f"{mark.name}-{role}", mark.at, mark.yaw, {})
    boxes: list[tuple[str, Volume | Opening]] = [
        (f"{each.name}-{'room' if each.roofed else 'volume'}", each) for each in layout.volumes
    ]
    boxes += [(f"{each.kind}-gap", each) for each in layout.openings]
    for name, box in boxes:
        node = _empty(model, name, (box.at[0], box.at[1] + box.size[1] / 2, box.at[2]), box.yaw, {})
        model.nodes[node].scale = [side / 2 for side in box.size]
    for number, link in enumerate(layout.links):
        node = _empty(model, f"way {number + 1}-link", (0, 0, 0), 0, {"jump": link.jump})
        for stop, point in enumerate(link.points):
            model.add(f"stop {number + 1}.{stop + 1}", node, translation=point)


def _mesh(model: Model, name: str, surfaces: list[Surface]) -> None:
    """With its origin in its middle, where Blender turns and scales it from."""
    middle = surfaces[0].positions.mean(axis=0).round(2)
    moved = [replace(each, positions=each.positions - middle) for each in surfaces]
    model.add(name, translation=middle.tolist(), surfaces=moved)


def _empty(model: Model, name: str, at: Point, yaw: float, given: dict[str, Any]) -> int:
    extras = {key: value for key, value in given.items() if value not in (None, "") or "." in key}
    return model.add(name, translation=at, rotation=turned((0, 1, 0), yaw).tolist(), extras=extras)


def _property(value: Any) -> Any:
    return json.dumps(value) if isinstance(value, bool | list) else value


def _is_unseen(part: Part, layout: Layout) -> bool:
    return layout.materials[part.material].glass == 1
