"""The `levels` stage: the GLB that the game draws, the one to open in Blender, and what the engine reads."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from gamekiln.assets.models.model import Material, Model, Surface
from gamekiln.assets.models.posing import flat_shaded
from gamekiln.assets.models.writer import write_glb
from gamekiln.generators.layout import Layout
from gamekiln.generators.layout import Material as Stuff
from gamekiln.generators.level3d.materials import INVISIBLE
from gamekiln.graph.model import Level
from gamekiln.kits.spatial.level.engine_data import door_node, engine_data, placed_models
from gamekiln.kits.spatial.level.layout import layout_of, parsed
from gamekiln.kits.spatial.level.mesher import Mesh, letters, seen_parts
from gamekiln.kits.spatial.level.named import named_model
from gamekiln.kits.spatial.level.objects import read_objects
from gamekiln.system.files import Files


def bake_level(name: str, given: Mapping[str, Any], files: Files) -> dict[str, bytes]:
    """From a level's slice, its files by their paths under build/."""
    layout = parsed(given["layout"])
    data = json.dumps(engine_data(layout, given["models"]), separators=(",", ":"))
    made = {
        f"assets/levels/{name}.layout": data.encode(),
        f"assets/levels/{name}.glb": write_glb(joined(layout, files)),
    }
    return made if layout.file else made | {f"levels/{name}.glb": write_glb(named_model(layout))}


def level_slice(level: Level) -> dict[str, Any]:
    return {"layout": level.own["layout"], "models": placed_models(level)}


def level_model(level: Level, files: Files | None = None) -> Model:
    """Without the game's files, a modelled level is shown by its colliders."""
    layout = layout_of(level)
    if layout.file and files is None:
        layout = layout.model_copy(update={"file": "", "materials": {INVISIBLE: Stuff(color="#b3aea6")}})
    return joined(layout, files)


def joined(layout: Layout, files: Files | None) -> Model:
    """A node for the level and one for each door, each with a surface for each material."""
    groups = _modelled(layout, files) if layout.file and files else _meshed(layout)
    model = Model()
    model.add("level", surfaces=by_material(groups.get(0, [])))
    for at, door in enumerate(layout.doors):
        surfaces = [replace(each, positions=each.positions - door.hinge) for each in groups.get(at + 1, [])]
        model.add(door_node(at), translation=door.hinge, surfaces=by_material(surfaces))
    return model


def _meshed(layout: Layout) -> dict[int, list[Surface]]:
    """By door, counted from 1; what stands still is at 0."""
    parts = seen_parts(layout)
    groups = Mesh(parts, layout).surfaces([0 if part.door is None else part.door + 1 for part in parts])
    groups.setdefault(0, []).extend(map(letters, layout.signs))
    return groups


def _modelled(layout: Layout, files: Files) -> dict[int, list[Surface]]:
    objects = read_objects(files, layout.file)
    doors = [None, *(at for at, each in enumerate(objects) if each.role == "door")]
    groups: dict[int, list[Surface]] = {}
    for each in (each for each in objects if each.is_seen):
        groups.setdefault(doors.index(each.door), []).extend(each.surfaces)
    return groups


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
