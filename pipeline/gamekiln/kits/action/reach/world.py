"""One level as the search sees it, for any set of doors that are open and platforms that are running."""

import math
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from gamekiln.graph.manifest.spec import Manifest
from gamekiln.graph.manifest.traits import number, traits_of
from gamekiln.graph.model import EMPTY, ONEWAY, Game, Level
from gamekiln.kits.action.reach.explore import Reach, explore
from gamekiln.kits.action.reach.ground import Ground
from gamekiln.kits.action.reach.mover import Mover
from gamekiln.kits.action.reach.space import STEPS, Layout
from gamekiln.kits.action.reach.things import Box, Thing, things_in

SURE_SLACK = 0.15
PLAIN_SLACK = 0.05
"""Enough for one plain jump between fixed tiles, where only a slip round a ceiling's corner adds to the estimate."""
LARGEST_SURE_CLIMB = 20_000
"""In a map of more cells, only walls make a finding certain: the search with slack is not linear."""
WALL_OVERLAP = 4.0
"""A body that starts this little way into a wall is simply pushed out."""
SHOT = Mover(1, 1, flies=True)

Released = frozenset[Thing]


class LevelWorld:
    def __init__(self, game: Game, level: Level, manifest: Manifest, cast: Collection[str] = ()) -> None:
        """`cast` names all the entities that can be in the level, and asks for as close a `sure_mover` as is safe."""
        self.game, self.level = game, level
        self._cast = cast
        self.tile = game.settings.tile_size
        self._manifest = manifest
        self.things = things_in(game, level, manifest)
        self.named: dict[str, list[Thing]] = {}
        for thing in self.things:
            self.named.setdefault(thing.name, []).append(thing)
        self.player = self.named[game.player][0]
        self.ground = Ground(game, level, manifest)
        self.mover = self._on_this_ground(Mover.of(self.player, game.settings.gravity))
        self.blocks = [thing for thing in self.things if thing.blocks]
        self.ways_out: tuple[Box, ...] = ()

    def _on_this_ground(self, mover: Mover) -> Mover:
        ground = self.ground
        mover = replace(mover, speed=mover.speed * ground.fastest, flies=mover.flies or ground.may_take_wing)
        # The search goes up a slope or through water by jumps, which the player does not need.
        is_weak = not mover.floats and ground.ladders and mover.rise(mover.jump) < self.tile
        return mover.floating() if is_weak else mover

    def path(self, column: int, row: int) -> str:
        return f"{self.level.path}.map[{row}][{column}]"

    def cell_box(self, column: int, row: int) -> Box:
        return Box(0, 0, self.tile, self.tile).moved(column * self.tile, row * self.tile)

    def is_solid(self, column: int, row: int) -> bool:
        rows = self.level.rows
        return 0 <= row < len(rows) and 0 <= column < len(rows[0]) and self._is_wall[rows[row][column]]

    @cached_property
    def _is_wall(self) -> dict[str, bool]:
        return {character: kind.is_wall for character, kind in self.game.terrain.items()}

    def is_in_wall(self, body: Box) -> bool:
        box = body.grown(-WALL_OVERLAP)
        rows = range(math.floor(box.top / self.tile), math.ceil(box.bottom / self.tile))
        return any(self.is_solid(column, row) for row in rows for column in self._columns(box))

    def in_line_with(self, box: Box) -> Iterator[Thing]:
        """The things over, under or in a box, and some beside it. One may come more than once."""
        return (thing for column in self._columns(box) for thing in self._by_column.get(column, ()))

    @cached_property
    def _by_column(self) -> dict[int, list[Thing]]:
        found: dict[int, list[Thing]] = {}
        for thing in self.things:
            for column in self._columns(thing.box):
                found.setdefault(column, []).append(thing)
        return found

    def _columns(self, box: Box) -> range:
        return range(math.floor(box.left / self.tile), math.ceil(box.right / self.tile))

    @cached_property
    def throws(self) -> dict[str, list[str]]:
        """The roles by which the player can be thrown further than it jumps, each with the entities that can do it."""
        own, entities = self.player.traits, self.game.entities
        names = (name for name in self._cast or entities if name != self.player.name)
        cast = {name: traits_of(entities[name].components, self._manifest) for name in names}
        found = {
            role: [name for name, traits in cast.items() if role in own and traits.keys() & others]
            for role, others in (("hurtbox", {"hitbox", "melee"}), ("stomp", {"hurtbox"}))
        }
        found["weapon"] = [self.player.name] * (number(own.get("weapon", {}), "recoil") > 0)
        return {role: names for role, names in found.items() if names}

    @cached_property
    def sure_mover(self) -> Mover:
        """Gets everywhere that the real player can, by any trick."""
        too_large = len(self.level.rows) * len(self.level.rows[0]) > LARGEST_SURE_CLIMB
        # The search takes springs and ladders to stand still, and knows no wall jump off a door that can open.
        unplaced = any(thing.roams and thing.has("launch", "climb") for thing in self.things)
        tricks = unplaced or (self.mover.wall_jump and self.blocks) or "roam" in self.player.traits
        jumps_plainly = self.mover == self.mover.plain() and not self.mover.floats
        is_plain = bool(self._cast) and jumps_plainly and all(map(self._is_plain, self.things))
        mover = replace(self.mover, slack=PLAIN_SLACK if is_plain else SURE_SLACK, on_lattice=is_plain)
        return mover.floating() if self.throws or tricks or too_large or not self.ground.is_plain else mover

    def _is_plain(self, thing: Thing) -> bool:
        is_between = thing.blocks and (thing.roams or thing.box.top % (self.tile / STEPS))
        return not (is_between or thing.has("launch", "climb"))

    def reach(self, released: Released, mover: Mover) -> Reach:
        return explore(self.layout(released, mover))

    def reach_if_all_broke(self, released: Released) -> Reach:
        """With only walls for a limit, and without the breakable ones that nothing in the game can break."""
        layout = self.layout(released, self.mover.floating())
        return explore(replace(layout, rows=self.ground.plan(self.mover.flies, without=self.ground.unbroken)))

    def layout(self, released: Released, mover: Mover) -> Layout:
        solids = tuple(thing.box for thing in self.blocks if thing not in released and _keeps_out(thing))
        rows = self.ground.plan(mover.flies)
        if mover.slack and not self.game.floor_is_wall:
            rows = self._with_underside(rows)
        walls = Layout(rows, self.tile, mover, self.player.box, solids)
        if mover.floats:
            return walls
        ledges = [box for thing in self.blocks for box in self._positions(thing, thing in released)]
        # A ladder fills the height of its cell, and its top can be stood on.
        ladders = tuple(
            thing.box._replace(top=min(thing.box.top, thing.row * self.tile)) for thing in self._having("climb")
        )
        ledges += self.ground.ledges
        # A wall that may be there can be jumped off.
        ladders += self.ground.ladders + self.ground.ledges * bool(mover.wall_jump)
        springs = [(thing.box, number(thing.traits["launch"], "speed")) for thing in self._having("launch")]
        springs += self.ground.springs
        if stomp := self.player.traits.get("stomp"):
            prey = (thing for thing in self.things if "hurtbox" in thing.traits and thing is not self.player)
            springs += [(thing.box._replace(bottom=thing.box.top + 1), stomp["bounce_velocity"]) for thing in prey]
        ways_out = (*self.ways_out, *(box.grown(1) for box in self.ground.hazards))
        return replace(walls, ledges=(*ledges, *ladders), ladders=ladders, springs=tuple(springs), ways_out=ways_out)

    def _having(self, trait: str) -> Iterator[Thing]:
        return (thing for thing in self.things if trait in thing.traits)

    def _positions(self, thing: Thing, running: bool) -> Iterator[Box]:
        yield thing.box
        carry = thing.traits.get("carry")
        if carry is None or not (running or carry.get("starts_moving", True)):
            return
        path = carry.get("path")
        points = [(0, 0), *(each for each in path if isinstance(each, list | tuple))] if isinstance(path, list) else []
        widest = len(self.level.rows) + len(self.level.rows[0])
        for (x, y), (to_x, to_y) in pairwise(points + points[:1] * (carry.get("mode") == "loop")):
            steps = math.ceil(min(max(abs(to_x - x), abs(to_y - y)), widest) * STEPS)
            for share in (step / steps for step in range(1, steps + 1)):
                yield thing.box.moved((x + (to_x - x) * share) * self.tile, (y + (to_y - y) * share) * self.tile)

    def _with_underside(self, rows: tuple[str, ...]) -> tuple[str, ...]:
        """A player who can jump in the air can dip below the map, round a narrow pillar and back up."""
        mover = self.mover
        if not (mover.floats or mover.air_jumps or mover.wall_jump):
            return rows
        widest = len(rows[0]) if mover.floats else replace(mover, slack=0).distance(mover.jump, 0) / self.tile
        pillars = rows[-1].replace(ONEWAY, EMPTY).split(EMPTY)
        underside = EMPTY.join(each if len(each) > widest else EMPTY * len(each) for each in pillars)
        return rows + (underside,) * (1 + math.ceil(mover.height / self.tile))


def _keeps_out(thing: Thing) -> bool:
    return not thing.has("carry", "crumble", "fly") and not thing.traits.get("gate", {}).get("open")
