"""What stands in a level, with the ways in which each thing changes where the player can go."""

from dataclasses import dataclass
from typing import NamedTuple

from gamekiln.graph.manifest.spec import Manifest
from gamekiln.graph.manifest.traits import Traits, traits_of
from gamekiln.graph.model import Components, Entity, Game, Level
from gamekiln.graph.placing import components_of, position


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
