"""The `levels` stage: the GLB that the game draws, the one to open in Blender, and what the engine reads."""

import json
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from gamekiln.assets.models.model import Material, Model, Surface
from gamekiln.assets.models.posing import flat_shaded
from gamekiln.assets.models.writer import write_glb
from gamekiln.generators.layout import Layout
from gamekiln.graph.model import Level
from gamekiln.kits.spatial.level.engine_data import door_node, engine_data, placed_models
from gamekiln.kits.spatial.level.layout import layout_of, parsed
from gamekiln.kits.spatial.level.mesher import Mesh, letters, seen_parts
from gamekiln.system.files import Files


def bake_level(name: str, given: dict[str, Any], files: Files) -> dict[str, bytes]:
    """From a level's slice, its files by their paths under build/."""
    layout = parsed(given["layout"])
    data = json.dumps(engine_data(layout, given["models"]), separators=(",", ":"))
    return {f"assets/levels/{name}.layout": data.encode(), f"assets/levels/{name}.glb": write_glb(_joined(layout))}


def level_slice(level: Level) -> dict[str, Any]:
    return {"layout": level.own["layout"], "models": placed_models(level)}


def level_model(level: Level) -> Model:
    return _joined(layout_of(level))


def _joined(layout: Layout) -> Model:
    parts = seen_parts(layout)
    groups = Mesh(parts, layout).surfaces([0 if part.door is None else part.door + 1 for part in parts])
    model = Model()
    model.add("level", surfaces=by_material([*groups.get(0, []), *map(letters, layout.signs)]))
    for at, door in enumerate(layout.doors):
        surfaces = [replace(each, positions=each.positions - door.hinge) for each in groups.get(at + 1, [])]
        model.add(door_node(at), translation=door.hinge, surfaces=by_material(surfaces))
    return model


def by_material(surfaces: Iterable[Surface]) -> list[Surface]:
    groups: dict[Material, list[Surface]] = {}
    for each in surfaces:
        groups.setdefault(each.material, []).append(flat_shaded(each) if each.normals is None else each)
    return [_as_one(group) for group in groups.values()]


def _as_one(group: list[Surface]) -> Surface:
    counts = [len(each.positions) for each in group]

    def gathered(name: str, width: int, usual: float) -> Any:
        arrays = [getattr(each, name) for each in group]
        filled = (np.full((n, width), usual) if it is None else it for n, it in zip(counts, arrays, strict=True))
        return None if all(it is None for it in arrays) else np.concatenate(list(filled))

    firsts = np.cumsum(counts) - counts
    triangles = np.concatenate([each.triangles + first for each, first in zip(group, firsts, strict=True)])
    rest = gathered("normals", 3, 0), gathered("uvs", 2, 0), gathered("colors", 4, 1)
    return Surface(gathered("positions", 3, 0), triangles, group[0].material, *rest)
