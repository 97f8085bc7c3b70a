"""Tiled's custom properties, as plain values."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from gamekiln.assets.maps.drawing import Property, Target
from gamekiln.assets.maps.nodes import Node


def properties_of(node: Node, targets: Mapping[int, Target] | None = None) -> tuple[Property, ...]:
    """The members of a class become `name.member`. `targets` says where each object is, by its id."""
    if isinstance(node.members.get("properties"), dict):  # As Tiled wrote them before 1.2.
        return tuple(Property(name, value, node.place) for name, value in _flat("", node.members["properties"]))
    return tuple(_listed("", node, targets or {}))


def overlaid(*layers: tuple[Property, ...]) -> tuple[Property, ...]:
    """Of properties with one name, the last."""
    return tuple({each.name: each for layer in layers for each in layer}.values())


def _listed(prefix: str, node: Node, targets: Mapping[int, Target]) -> Iterator[Property]:
    for each in node.children("properties"):
        name, value = prefix + each.text("name", None), each.members.get("value")
        if isinstance(value, dict):
            yield from (Property(key, member, each.place) for key, member in _flat(f"{name}.", value))
        elif each.text("type") == "class":
            yield from _listed(f"{name}.", each, targets)
        elif (typed := _typed(each, targets)) is not None:
            yield Property(name, typed, each.place)


def _flat(prefix: str, members: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in members.items():
        yield from _flat(f"{prefix}{name}.", value) if isinstance(value, dict) else [(prefix + name, value)]


def _typed(node: Node, targets: Mapping[int, Target]) -> Any:
    """None for a colour or a reference that is not set."""
    match node.text("type").strip().lower():
        case "int":
            return node.whole("value", 0)
        case "float":
            return node.number("value", 0)
        case "bool":
            return node.flag("value")
        case "object":
            return targets.get(node.whole("value", 0))
        case "color":  # Tiled puts alpha first.
            return re.sub(r"^#(?i:ff|(..))(......)$", r"#\2\1", node.text("value")) or None
        case "list":
            return [_typed(item, targets) for item in node.children("value")] if node.members.get("value") else []
    return node.members.get("value", "")
