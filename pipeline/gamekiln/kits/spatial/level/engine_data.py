"""A level's colliders, doors and lights, as the engine reads them."""

import json
from collections.abc import Sequence
from typing import Any

from gamekiln.generators.layout import Layout
from gamekiln.graph.model import Level
from gamekiln.kits.spatial.level.layout import layout_of
from gamekiln.system.files import digest

_FALL = 10


def engine_layout(level: Level) -> dict[str, Any]:
    return engine_data(layout_of(level), placed_models(level))


def engine_data(layout: Layout, models: list[dict[str, Any]]) -> dict[str, Any]:
    from gamekiln.kits.spatial.level.colliders import Colliders, shut

    low, high = bounds(layout)
    leaves = Colliders([shut(door) for door in layout.doors]).as_data()
    return {
        "colliders": Colliders([part for part in layout.parts if part.solid]).as_data(),
        "doors": [
            door | {"collider": leaves[at], "node": door_node(at)} for at, door in enumerate(_plain(layout.doors))
        ],
        **{key: _plain(getattr(layout, key)) for key in ("lights", "volumes", "stairs", "spots", "landmarks")},
        "links": _plain(layout.links, "names"),
        "signs": _plain(layout.signs, "size", "color", "board"),
        "models": models,
        "min": low,
        "max": high,
        "kill_y": kill_y(layout),
    }


def played_layout(level: Level) -> dict[str, Any]:
    """What can change play. Looks, promises to the audit and line numbers are left out."""
    layout = layout_of(level)
    solids = [(part.points, part.faces, part.seams) for part in layout.parts if part.solid]
    return {
        "solids": digest(json.dumps(solids).encode()),
        "doors": _plain(layout.doors),
        "kill_y": kill_y(layout),
    }


def placed_models(level: Level) -> list[dict[str, Any]]:
    uses, placed = level.own.get("models", []), layout_of(level).models
    names = list(dict.fromkeys(each.name for each in placed))
    return [
        {
            "key": use["key"],
            "at": list(each.at),
            "yaw": (each.yaw + use["turn"]) % 360,
            "scale": use["scale"] * (each.height / use["size"][1] if each.height else 1),
        }
        for each in placed
        for use in [uses[names.index(each.name)]]
    ]


def bounds(layout: Layout) -> tuple[list[float], list[float]]:
    """Of all that is solid."""
    axes = list(zip(*([point for part in layout.parts if part.solid for point in part.points] or [(0, 0, 0)])))  # noqa: B905
    return [min(axis) for axis in axes], [max(axis) for axis in axes]


def kill_y(layout: Layout) -> float:
    return bounds(layout)[0][1] - _FALL if layout.kill_y is None else layout.kill_y


def door_node(number: int) -> str:
    return f"door_{number}"


def _plain(items: Sequence[Any], *left_out: str) -> list[dict[str, Any]]:
    return [each.model_dump(mode="json", exclude={"origin", *left_out}) for each in items]
