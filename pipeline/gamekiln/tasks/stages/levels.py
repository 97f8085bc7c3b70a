"""One level's meshes and colliders, for a kit whose levels are baked."""

from typing import Any

from gamekiln.kits.registry import kits
from gamekiln.system.files import Outputs
from gamekiln.tasks.work import ASSETS, Work


def run(work: Work) -> Outputs:
    return _bake(work, work.part, work.slice()) if work.part else {}


def make(work: Work, part: str, given: dict[str, Any]) -> Outputs:
    """The assets that a slice asks for."""
    baked = _bake(work, part, given)
    return {path.removeprefix(ASSETS): data for path, data in baked.items() if path.startswith(ASSETS)}


def _bake(work: Work, part: str, given: dict[str, Any]) -> Outputs:
    own = {key: value for key, value in given.items() if key != "kit"}
    return kits()[given["kit"]].scenes().bake_level(part, own, work.files)
