"""What designing needs of a genre. Each has a `RECIPE` in the `recipe.py` of its own folder."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random

from gamekiln.graph.genre import Genre
from gamekiln.graph.model import Components
from gamekiln.kits.action.design.brief import Ability, Archetype, Brief, Enemy, Hazard, Layout, Mechanic, Terrain
from gamekiln.kits.action.design.sketch import Sketch


@dataclass(frozen=True)
class Recipe:
    facts: Genre
    abilities: tuple[Ability, ...]
    usual_abilities: tuple[Ability, ...]
    hazards: tuple[Hazard, ...]
    mechanics: tuple[Mechanic, ...]
    stand_ins: Mapping[Archetype, Archetype]
    """For each archetype that is foreign to the genre, the nearest that is not."""
    usual_terrains: tuple[Terrain, ...]
    usual_health: int
    dash_speed: float
    player: Callable[[Brief], Components]
    """The components that move the player, and aim its weapon."""
    enemy: Callable[[Enemy, float], Components]
    """The components that move a foe, given how much faster than usual it is."""
    reach: Callable[[Brief, float], tuple[int, ...]]
    """See `Layout.reach`. The number is the share of the player's limit that a level may ask for."""
    sketch: Callable[[Brief, Layout, Random], Sketch]

    @property
    def name(self) -> str:
        return self.facts.name

    def native(self, archetype: str) -> str:
        return next((near for foreign, near in self.stand_ins.items() if foreign == archetype), archetype)
