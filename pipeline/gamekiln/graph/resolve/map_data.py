"""What a map's reader is given, and what it gives back."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gamekiln.graph.map_art import MapArt
from gamekiln.graph.model import EMPTY, Components, Link, Placement, Variables
from gamekiln.graph.paths import Path


class Meaning(NamedTuple):
    """Terrain, or an entity with the parameters in which it differs from its kind."""

    terrain: str = EMPTY
    entity: str | None = None
    components: Components | None = None
    unknown: bool = False
    """It has an error, so it might have been meant as anything."""
    vars: Variables | None = None
    name: str = ""
    look: str = ""
    others: tuple[str, ...] = ()
    """More entities in the same cell, for a kit whose legends stack them."""

    def placed(self, column: int, row: int) -> Placement:
        assert self.entity
        own = {"components": self.components or {}, "vars": self.vars or {}, "name": self.name, "look": self.look}
        return Placement.model_validate({"entity": self.entity, "column": column, "row": row, **own})


Legend = dict[str, Meaning]


class WorldPlace(NamedTuple):
    """Where an editor has a level among others. Those with one `file` and `world` can be neighbours."""

    file: str
    world: str
    x: int
    y: int
    """Of its top left corner, in cells."""
    join: bool | None = None
    """What the graph says about joining them, if anything."""


class LevelNotes(NamedTuple):
    """What joining levels needs to know of one, besides the level itself."""

    path: Path
    edges: dict[str, Any]
    """As they are written."""
    place: WorldPlace | None
    lacks: dict[str, str]
    """The players that it does not place, each with how to place one."""
    listed: dict[tuple[int, int], Path]
    """Where its list of placements speaks of a cell."""


@dataclass
class MapData:
    rows: list[str]
    """Terrain alone, all rows of one width."""
    placements: list[Placement] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    complete: bool = True
    """False if an error may have hidden some placement."""
    how_to_place: str = "give it a character in the legend, and put that on the map"
    place: WorldPlace | None = None
    art: MapArt | None = None
