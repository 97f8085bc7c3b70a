"""The parts that an entity's components say they play, with `@role` and `@traversal`."""

from typing import Any

from gamekiln.graph.manifest.spec import ComponentSpec, Manifest, Words
from gamekiln.graph.model import Components

Traits = dict[str, dict[str, Any]]
"""By `@traversal` or `@role`: the component's parameters, and the tag's arguments with their values filled in."""


def tags_of(spec: ComponentSpec) -> tuple[tuple[str, Words], ...]:
    return *spec.traversals, *spec.roles.items()


def traits_of(components: Components, manifest: Manifest) -> Traits:
    traits: Traits = {}
    for name, values in components.items():
        for kind, arguments in tags_of(manifest[name]):
            traits[kind] = values | {key: values.get(word, _literal(word)) for key, word in arguments.items()}
    return traits


def arms_of(traits: Traits) -> dict[str, str]:
    """By the role of an attack, the kind of item that a player must hold to use it."""
    return {role: item for role in ("melee", "weapon") if (item := traits.get(role, {}).get("needs_item"))}


def number(trait: dict[str, Any], key: str, default: float = 0) -> float:
    """A game's own component may leave an argument out, or point it at something that is no number."""
    value = trait.get(key, default)
    return float(value) if isinstance(value, int | float) else default


def _literal(word: str) -> float | bool | str:
    try:
        return float(word)
    except ValueError:
        return {"true": True, "false": False}.get(word, word)
