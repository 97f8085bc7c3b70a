"""The Layout of a level that was modelled. Its objects' names call the same words as a script does."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from gamekiln.assets.models.model import Floats
from gamekiln.generators.layout import Layout
from gamekiln.generators.level3d import Level
from gamekiln.generators.level3d.materials import INVISIBLE
from gamekiln.generators.level3d.plan import Pen, flag
from gamekiln.generators.level3d.shapes import hull
from gamekiln.generators.level3d.walls import add_door
from gamekiln.graph.resolve.context import Warn
from gamekiln.graph.suggest import fold, quote
from gamekiln.kits.spatial.level.facets import solids_of
from gamekiln.kits.spatial.level.objects import SOLID, Object, read_objects
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files

_CUBE = np.indices((2, 2, 2)).reshape(3, -1).T * 2.0 - 1
"""An empty that Blender shows as a cube."""
_PROPERTIES = {"lamp": ("color", "range", "energy", "toward", "angle"), "model": ("height", "solid")}


def modelled_layout(files: Files, path: str, warn: Warn) -> Layout:
    objects = read_objects(files, path, warn)
    level = Level(kill_y=next((each.at[1] for each in objects if each.role == "kill_y"), None))
    level._plan.origin = level._plan.fixed_origin = path, 1
    for at, each in enumerate(objects):
        try:
            _add(level, at, objects)
        except GamekilnError as problem:
            raise GamekilnError(f"in {path}, {quote(each.name)}: {problem.message}", problem.hint) from None
    if not level._plan.lists["parts"]:
        hint = 'end the names of its floors and walls with -col, as in "Ground-col"'
        raise GamekilnError(f"nothing in {quote(path)} is solid", hint)
    return Layout.model_validate(level._data() | {"file": path})


def _add(level: Level, number: int, objects: Sequence[Object]) -> None:
    it, pen = objects[number], level._pen
    given = {key: it.properties[key] for key in _PROPERTIES.get(it.role, ()) if key in it.properties}
    match it.role:
        case role if role in SOLID and it.door is None:
            solids = solids_of(it.surfaces, "conv" in role) if it.surfaces else []
            if not it.surfaces and "only" in role and (cube := hull(_points([it]).tolist())):
                solids = [(cube, [])]
            for shape, seams in solids:
                pen.part(it.name, shape, INVISIBLE, True, seams=seams)
        case "spawn":
            level.spawn(it.at, turn=it.yaw)
        case "entity":
            level._put(it.stem or it.name, it.at, it.yaw, it.properties.get("name"), *_parameters(it.properties))
        case "lamp":
            level.lamp(it.at, bulb=False, **given)
        case "model":
            level.model(it.stem, it.at, turn=it.yaw, **given)
        case "spot":
            level.spot(it.stem, it.at, turn=it.yaw)
        case "landmark":
            level.landmark(it.stem, it.at)
        case "volume" | "room":
            foot, size = _box(_points([it]), pen.to(it.at, it.yaw))
            level.volume(it.stem, foot.at, size, roofed=it.role == "room", turn=foot.yaw)
        case "gap":
            foot, size = _box(_points([it]), pen.to(it.at, it.yaw))
            pen.plan.add("openings", kind="hole", at=foot.at, yaw=foot.yaw, size=size)
        case "link":
            stops = sorted((each for each in objects if each.parent == number), key=lambda each: _counting(each.name))
            ways = {key: it.properties.get(key, False) for key in ("jump", "both_ways")}
            level.link(*(pen.to(each.at).mark(each.name) for each in stops), **ways)
        case "door":
            _door(it, [each for each in objects if each.door == number and each.surfaces], pen)


def _door(it: Object, leaf: Sequence[Object], pen: Pen) -> None:
    if not leaf:
        raise GamekilnError("a door needs a mesh", "give the name to the door's leaf")
    points = _points([it] if it.surfaces else leaf)
    sill, size = _box(points, pen.to(it.at, it.yaw))
    if size[2] > size[0]:
        sill, size = _box(points, pen.to(it.at, it.yaw + 90))
    if sill.local(it.at)[0] > size[0] / 4:  # It is hinged on the side that has its origin.
        sill = sill.to((0, 0, 0), 180)
    given = it.properties
    name = None if it.is_copy or fold(it.stem) in ("", "door") else it.stem
    way = int(flag("sliding", given.get("sliding", False)))
    add_door(sill, given.get("name", name), size, way, given.get("key") or None, given.get("locked", False))
    pen.plan.add("openings", kind="door", at=sill.at, yaw=sill.yaw, size=size, is_doorway=True)


def _points(objects: Sequence[Object]) -> Floats:
    meshes = [surface.positions for each in objects for surface in each.surfaces]
    return np.concatenate(meshes or [_CUBE @ objects[0].matrix[:3, :3].T + objects[0].matrix[:3, 3]])


def _box(points: Floats, pen: Pen) -> tuple[Pen, tuple[float, ...]]:
    """A pen at the foot of the box that holds some points and is turned as this pen is, and the box's size."""
    local = (points - pen.at) @ np.array([Pen(pen.plan, yaw=pen.yaw).turned(axis) for axis in np.eye(3).tolist()]).T
    low, high = local.min(axis=0), local.max(axis=0)
    foot = pen.to([(low[0] + high[0]) / 2, low[1], (low[2] + high[2]) / 2])
    return foot, tuple(np.maximum(high - low, 0.02).round(4).tolist())


def _parameters(properties: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Variables and components, from custom properties such as `vars.mood` and `Health.max_health`."""
    groups: dict[str, dict[str, Any]] = {}
    for key, value in properties.items():
        group, dot, name = key.partition(".")
        if dot:
            groups.setdefault(group, {})[name] = _as_meant(value)
    return groups.pop("vars", {}), groups


def _as_meant(value: Any) -> Any:
    """Blender has no lists of points and, before 3.5, no true or false; so text that is JSON for those counts."""
    if isinstance(value, str) and (value in ("true", "false") or value.startswith("[")):
        with suppress(ValueError, RecursionError):
            return json.loads(value)
    return value


def _counting(name: str) -> list[tuple[str, int]]:
    """So that stop 10 comes after stop 9."""
    return [(word, int(digits or 0)) for word, digits in re.findall(r"(\D*)(\d{0,18})", name)]
