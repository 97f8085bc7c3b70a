"""What designing needs of a genre. The graph's registry lists the genres; each has its recipe in a module here."""

import importlib
import os
import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from random import Random

from gamekiln.design.brief import Ability, Archetype, Brief, Enemy, Hazard, Layout, Mechanic, Terrain
from gamekiln.design.levels.sketch import Sketch
from gamekiln.graph.genre import Genre
from gamekiln.graph.model import Components
from gamekiln.kits.action.kit import KIT
from gamekiln.system.errors import GamekilnError


@dataclass(frozen=True)
class Recipe:
    name: str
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
    def facts(self) -> Genre:
        return KIT.genres[self.name]

    def native(self, archetype: str) -> str:
        return next((near for foreign, near in self.stand_ins.items() if foreign == archetype), archetype)


@cache
def recipes() -> Mapping[str, Recipe]:
    written = {module.name for module in pkgutil.iter_modules([os.path.dirname(__file__)])}
    return {name: importlib.import_module(f"{__package__}.{name}").RECIPE for name in KIT.genres if name in written}


def recipe(name: str) -> Recipe:
    return recipes()[name]


class UnsupportedError(GamekilnError):
    """The prompt asks for a kind of game that no recipe makes."""


def cannot_build(what: str) -> UnsupportedError:
    kinds = " or a ".join(f"{name} game ({each.facts.summary.rstrip('.').lower()})" for name, each in recipes().items())
    return UnsupportedError(f"the prompt asks for {what}, which Gamekiln cannot build", f"ask for a {kinds}")
