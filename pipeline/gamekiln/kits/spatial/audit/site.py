"""One level as the audit sees it, and how its findings are worded."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from gamekiln.generators.calls import Origin
from gamekiln.generators.layout import Part, PlacedEntity
from gamekiln.generators.level3d.plan import spelled
from gamekiln.graph.manifest.spec import Manifest
from gamekiln.graph.manifest.traits import Traits, traits_of
from gamekiln.graph.model import Entity, Game, Level
from gamekiln.graph.suggest import quote
from gamekiln.kits.spatial.audit.march import Walker
from gamekiln.kits.spatial.audit.rays import Space
from gamekiln.kits.spatial.level.colliders import Colliders
from gamekiln.kits.spatial.level.engine_data import kill_y
from gamekiln.kits.spatial.level.layout import layout_of
from gamekiln.kits.spatial.level.solids import box_part

_USUAL_SIZE = (0.7, 1.7, 0.7)


class Finding(NamedTuple):
    code: str
    origin: Origin
    where: Sequence[float]
    message: str
    hint: str


class Thing(NamedTuple):
    """A placed entity."""

    kind: str
    entity: Entity
    traits: Traits
    made: PlacedEntity

    @property
    def size(self) -> Sequence[float]:
        size: Sequence[float] = self.entity.own.get("size") or _USUAL_SIZE
        return size


class Site:
    def __init__(self, game: Game, level: Level, manifest: Manifest) -> None:
        self.layout, self.player = layout_of(level), game.player
        self.things = list(self._things(game, level, manifest))
        hero = next((each for each in self.things if each.kind == game.player), None)
        size, movement = (hero.size, hero.traits.get("walk", {})) if hero else (_USUAL_SIZE, {})
        self.walker = Walker.of(size, game.settings.gravity, movement)
        facts = [(each.kind, each.entity.body, each.size, each.traits) for each in self.things]
        self._key = level.own["layout"], repr((self.player, self.walker, facts))

    def __eq__(self, other: object) -> bool:
        """Equal sites have the same findings."""
        return isinstance(other, Site) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    @cached_property
    def kill_y(self) -> float:
        return kill_y(self.layout)

    @cached_property
    def space(self) -> Space:
        """With the doors open."""
        return Space(Colliders([part for part in self.layout.parts if part.solid]))

    @cached_property
    def furnished(self) -> Space:
        """With the static entities too. They may be stood on; but they may also go, so they count as no obstacle."""
        still = (each for each in self.things if each.entity.body == "static")
        return self.space.plus(
            [box_part(it.kind, it.made.at, it.made.yaw, it.size, origin=it.made.origin) for it in still]
        )

    def told(self, part: Part | None, beside: Origin) -> str:
        """A part, as a message at another line names it."""
        assert part
        if self.layout.file:
            return quote(part.name)
        file, line = part.origin
        return f"the {part.name} of line {line}" + ("" if file == beside[0] else f" in {file}")

    def _things(self, game: Game, level: Level, manifest: Manifest) -> Iterator[Thing]:
        for placement, made in zip(level.placements, self.layout.placements, strict=False):
            entity = game.entities[placement.entity]
            own = {name: values | placement.components.get(name, {}) for name, values in entity.components.items()}
            yield Thing(placement.entity, entity, traits_of(own, manifest), made)


def at(point: Sequence[float]) -> str:
    return spelled([round(float(each), 1) for each in point])
