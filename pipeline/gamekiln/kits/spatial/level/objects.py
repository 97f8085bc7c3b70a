"""A modelled level's objects, and what their names ask for."""

import math
import re
from typing import Any, NamedTuple

from gamekiln.assets.models.model import Floats, Surface
from gamekiln.assets.models.posing import posed, world_matrices
from gamekiln.assets.models.reader import model_of, read_model
from gamekiln.graph.resolve.context import Warn
from gamekiln.kits.spatial.level.blender import exported
from gamekiln.system.files import Files

SUFFIXES = (".glb", ".gltf", ".blend")
SOLID = ("col", "convcol", "colonly", "convcolonly")
_SEEN = ("", "col", "convcol", "door")
_GODOTS = "|".join((*SOLID, "noimp", "navmesh", "occonly"))
_OURS = "entity|door|lamp|model|volume|room|gap|spot|landmark|link"
# Godot also takes _ and $ before its suffixes. Ours need the hyphen, so that a "wall_lamp" is only a mesh.
_NAME = re.compile(rf"(?:(.*?)(?:[-_$]({_GODOTS})|-({_OURS}))|(spawn|kill_y))([\d\s._]*)", re.IGNORECASE | re.DOTALL)


class Object(NamedTuple):
    name: str
    stem: str
    role: str
    """Its name's suffix, `spawn` or `kill_y`."""
    is_copy: bool
    """Blender numbered it."""
    parent: int
    matrix: Floats
    surfaces: list[Surface]
    """In the level's space."""
    properties: dict[str, Any]
    door: int | None
    """The object that is the door which this one is, or is part of."""

    @property
    def is_seen(self) -> bool:
        return self.role in _SEEN

    @property
    def at(self) -> list[float]:
        return [round(float(each), 4) for each in self.matrix[:3, 3]]

    @property
    def yaw(self) -> float:
        return round(math.degrees(math.atan2(-self.matrix[2, 0], self.matrix[0, 0])), 3)


def read_objects(files: Files, path: str, warn: Warn = lambda _: None) -> list[Object]:
    is_blend = path.lower().endswith(".blend")
    model = model_of(exported(files, path), path) if is_blend else read_model(files, path, warn=warn)
    surfaces = iter(posed(model))
    found: list[Object] = []
    for at, (node, matrix) in enumerate(zip(model.nodes, world_matrices(model), strict=True)):
        named, above = _NAME.fullmatch(node.name), found[node.parent] if node.parent >= 0 else None
        stem, role = (named[1] or "", (named[2] or named[3] or named[4]).lower()) if named else (node.name, "")
        # What hangs from an entity only shows the modeller what will be there.
        role = "noimp" if above and above.role in ("noimp", "entity", "spawn", "model") else role
        door = at if role == "door" else above.door if above else None
        own = [next(surfaces) for _ in node.surfaces]
        found.append(
            Object(node.name, stem, role, bool(named and named[5]), node.parent, matrix, own, node.extras, door)
        )
    return found
