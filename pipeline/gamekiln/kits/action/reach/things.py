"""What stands in a level, with the ways in which each thing changes where the player can go."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from gamekiln.graph.manifest.spec import ComponentSpec, Manifest, Words
from gamekiln.graph.model import Components, Entity, Game, Level
from gamekiln.graph.placing import components_of, position

Traits = dict[str, dict[str, Any]]
"""By `@traversal` or `@role`: the component's parameters, and the tag's arguments with their values filled in."""


class Box(NamedTuple):
    """In pixels."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float) -> "Box":
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def meets(self, other: "Box") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.top < other.bottom and other.top < self.bottom
        )

    def moved(self, x: float, y: float) -> "Box":
        return Box(self.left + x, self.top + y, self.right + x, self.bottom + y)


@dataclass(frozen=True, eq=False)
class Thing:
    """One placement."""

    name: str
    entity: Entity
    column: int
    row: int
    box: Box
    components: Components
    traits: Traits
    names: frozenset[str] = frozenset()
    """Its kind, its tags and the placement's own name."""

    @property
    def label(self) -> str:
        return f"the {self.name} at column {self.column}, row {self.row}"

    @property
    def blocks(self) -> bool:
        return self.entity.body == "static" and self.entity.shape.type != "none" and "launch" not in self.traits

    @property
    def roams(self) -> bool:
        """It leaves the ground that it starts on, so the player need not go to it."""
        return self.has("fly", "carry", "chaser", "projectile")

    def has(self, *kinds: str) -> bool:
        return not self.traits.keys().isdisjoint(kinds)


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


def things_in(game: Game, level: Level, manifest: Manifest) -> list[Thing]:
    usual = {name: traits_of(entity.components, manifest) for name, entity in game.entities.items()}
    things = []
    for placement in level.placements:
        name, components = placement.entity, components_of(game, placement)
        entity = game.entities[name]
        box = Box.around(*position(game, placement), *entity.shape.size)
        traits = traits_of(components, manifest) if placement.components else usual[name]
        names = frozenset((name, *entity.tags, placement.name or name))
        things.append(Thing(name, entity, placement.column, placement.row, box, components, traits, names))
    return things


def _literal(word: str) -> float | bool | str:
    try:
        return float(word)
    except ValueError:
        return {"true": True, "false": False}.get(word, word)
