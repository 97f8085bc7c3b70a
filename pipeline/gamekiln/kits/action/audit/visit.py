"""What can come about within one level: which things can be got at, and how often each event can happen."""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any

from gamekiln.graph.manifest.traits import Traits, number
from gamekiln.graph.model import Components
from gamekiln.graph.rules import ast
from gamekiln.kits.action.audit import switches
from gamekiln.kits.action.audit.pushes import may_be_pushed
from gamekiln.kits.action.audit.ranges import Range
from gamekiln.kits.action.audit.rooms import Exit, RoomWorld
from gamekiln.kits.action.reach.explore import Reach
from gamekiln.kits.action.reach.mover import Mover
from gamekiln.kits.action.reach.space import STEPS
from gamekiln.kits.action.reach.things import Box, Thing
from gamekiln.kits.action.reach.world import SHOT, LevelWorld, Released
from gamekiln.playtest.bots.rulebook import ANY_ENTITY, ANY_ITEM, RuleBook, Verb, builtins, name_in

TOUCH_MARGIN = 2.0
SURE_MARGIN = 8.0
"""The least that is added to it where a finding has to be certain."""
MOST_LOCK_ROUNDS = 12
"""Each round searches the level again; after this many, keys are no longer counted."""
MANY = 10**6
"""Items, where there is no end to them."""
_REMOVED_BY: tuple[tuple[str, Verb], ...] = (("pickup", "touch"), ("health", "defeat"))


class Visit:
    def __init__(self, book: RuleBook, world: LevelWorld, sure: bool) -> None:
        world = RoomWorld(world) if world.level.room else world
        self.book, self.world, self.sure = book, world, sure
        self.finished = False
        self.fired: dict[str, float] = {}
        self.released: Released = frozenset()
        self.mover = world.sure_mover if sure else world.mover
        # An edge that pushes a player in the air carries a jump further than it could go.
        self.is_unbounded = sure and world.level.camera.mode == "scroll" and world.level.camera.edge != "kill"
        """The player may get past walls, so nothing here is out of reach. Without `sure`, only by a teleport."""
        self.given: Counter[str] = Counter()
        """The most items of each kind that rules give."""
        self._changed: set[tuple[str, str]] = set()
        self._pushing: set[str] = set()
        self._wired: set[str] = set()
        self._switched: set[str] = set()
        self._comes_in_fast = False
        self._removed: set[str] = set()
        self._timers: set[str | None] = set()
        self._menus: set[str] = set()
        self._spawned_by_rule: dict[tuple[str, str], float] = {}
        self._armed_with: set[tuple[str, str]] = set()
        self._spawned: dict[str, float] = {}
        self._keys_spent: dict[str, float] = {}
        self._lock_prices: dict[Thing, float] = {}
        self._lock_rounds = 0
        self._got: dict[tuple[str, Verb], int] = {}
        self.reach = world.reach(self.released, self.mover)
        self.refresh()

    def extent(self) -> tuple[float, ...]:
        """Changes whenever something more has become possible."""
        drops = sum(self.can("defeat", thing) for thing in self.world.things if thing.has("drops"))
        found = len(self.fired), len(self.released), self.mover.floats, len(self._spawned), drops, self.is_unbounded
        return *found, len(self.world.starts) if isinstance(self.world, RoomWorld) else 0, len(self._timers)

    def exits(self) -> list[Exit]:
        return self.world.exits if isinstance(self.world, RoomWorld) else []

    def can_take(self, way: Exit, items: Counter[str]) -> bool:
        if way.is_edge:
            return self.is_unbounded or self.reach.touches(way.thing.box)
        if not self.can("touch", way.thing):
            return False
        door = way.thing.traits.get("door")
        if not door or self.book.has_unknowns or self._is_changed(way.thing.name) or way.thing.names & self._switched:
            return True
        return bool(items[door["key"]] + items[ANY_ITEM] if door["key"] else door["starts_open"])

    def come_in(self, starts: Iterable[Box] = (), fast: bool = False) -> None:
        """With no `starts`, where its player stands. One who comes in `fast` may go further than any jump."""
        world = self.world
        if not isinstance(world, RoomWorld):
            return
        fresh = ({*starts} or {world.player.box}) - world.starts
        self._comes_in_fast |= fast
        if fresh:
            world.starts |= fresh
            self.reach = world.reach(self.released, self.mover)
            self._got.clear()
            # There is no telling on which side of a wall or a door the engine puts one who comes out inside it.
            solids = [thing.box.grown(-1) for thing in world.blocks]
            self.is_unbounded |= self.sure and any(world.is_in_wall(x) or any(map(x.meets, solids)) for x in fresh)

    def take_along(self, other: "Visit") -> None:
        """What rules have done to the player in another room holds here too, and timers may run on."""
        self._changed |= {
            (self.book.player, part) for name, part in other._changed if name in (self.book.player, ANY_ENTITY)
        }
        self._timers |= other._timers
        for key in (key for key in other._armed_with if key not in self._spawned_by_rule):
            self._spawned_by_rule[key] = math.inf

    @property
    def throws(self) -> bool:
        """Whether the player may leave it faster than a jump."""
        return self.mover.floats or self.world.player.has("stomp") or any(x.has("launch") for x in self.world.things)

    def spawned(self) -> dict[str, float]:
        """The most of each entity that can be created in play."""
        return self._spawned

    def can(self, verb: Verb, thing: Thing, reach: Reach | None = None) -> bool:
        if self.is_unbounded:
            return True
        if verb == "open":
            return thing in self.released or (self.sure and not thing.blocks)
        moves = thing.roams or thing.entity.body == "character"
        if self.sure and (moves or verb == "defeat"):
            return True  # It may wander over, fall off the map or be hit by another's shot.
        zone = thing.traits.get("trigger")
        if zone and (zone["group"] != "player" or self._has_allies):
            return True  # Someone else may set it off.
        margin = TOUCH_MARGIN + number(thing.traits.get("pickup", {}), "bob_height")
        if verb == "defeat" and not self.is_armed:
            return False
        pressers = switches.pressers(thing) if verb == "touch" and thing.has("switch") else ["player"]
        if pressers != ["player"] and switches.may_stand_on(self.world, thing, self._spawned, self._pushes_to(thing)):
            return True
        own, box = self.world.player, switches.touched_box(self.world, thing)
        if own.has("melee") and (verb == "defeat" or "blow" in pressers):
            margin += number(own.traits["melee"], "reach") + max(own.entity.shape.size) * self.sure
        elif own.names.union(("player", "anything")).isdisjoint(pressers):
            margin = -math.inf
        if self.sure:  # A traced outline is up to a quarter larger than its collider on each side.
            outlines = sum(max(each.entity.shape.size) for each in (thing, self.world.player) if each.entity.traced)
            margin += max(SURE_MARGIN, self.world.tile / 4, outlines / 4)
            margin += self.world.tile / STEPS * self.mover.on_lattice  # In the air it is between places.
        if margin > 0 and (reach or self.reach).touches(box.grown(margin)):
            return True
        afar = thing.roams or ((verb == "defeat" or "shot" in pressers) and own.has("weapon"))
        return afar and self.world.reach(self.released, SHOT).touches(box if box == thing.box else box.grown(1))

    def _pushes_to(self, plate: Thing) -> Callable[[Thing], bool]:
        box = switches.touched_box(self.world, plate)
        box = box if box == plate.box else box.grown(self.world.tile / 2)
        return lambda block: (
            self.sure
            or block.box.meets(box)
            or (block in self.released and switches.can_be_pushed_to(self.world, self.released, block, box))
        )

    @property
    def _has_allies(self) -> bool:
        """Whether anything but the player can count as of the group "player". A shot joins its shooter's team."""
        entities = self.book.game.entities
        others = {name: entity for name, entity in entities.items() if name != self.book.player}
        teams = {entity.team for entity in others.values() if entity.body == "character"}
        can_shoot = self.sure and any(
            each.team == "player" and "weapon" in self.book.traits[name] for name, each in entities.items()
        )
        return "player" in teams | others.keys() or (can_shoot and any(map(self._is_spawned_character, others)))

    def _is_spawned_character(self, name: str) -> bool:
        return name in self._spawned and self.book.game.entities[name].body == "character"

    @cached_property
    def _has_walkers(self) -> bool:
        return self.sure and sum(entity.body == "character" for entity in self.book.game.entities.values()) > 1

    @cached_property
    def is_armed(self) -> bool:
        attacks = self.book.having("attacks", self.world.player.components)
        return self.book.has_unknowns or attacks or self.world.ground.defeats

    def times(self, event: ast.Event) -> float:
        """The most times that the event can happen."""
        if event.menu:
            return math.inf if event.menu in self._menus or self.book.has_unknowns else 0
        if event.source != "entity":
            happens = event.source != "timer" or bool({event.signal, None} & self._timers) or self.book.has_unknowns
            is_once = (event.source, event.signal) == ("game", "ready") and not self.world.level.room
            return 1 if is_once else math.inf if happens else 0
        present = len(self.world.named.get(event.entity, ())) + self._spawned.get(event.entity, 0)
        verb = self.book.verb(event)
        words = self.book.declared(event) or {}
        if verb is not None and not self._is_changed(event.entity) and not ("anyone" in words and self._has_walkers):
            present = self._gettable(event.entity, verb)
        once = "once" in words and (not words["once"] or self._always(event, words["once"]))
        return present if not present or (once and event.entity != self.book.player) else math.inf

    def count(self, name: str) -> Range:
        counts = [self._count(kind) for kind in self.book.kinds(name)]
        if any(name in level.named for level in self.book.game.levels):
            return Range(0, name in self.world.level.named)
        return Range(sum(each.low for each in counts), sum(each.high for each in counts))

    def _count(self, entity: str) -> Range:
        placed = len(self.world.named.get(entity, ()))
        traits = self.book.traits[entity]
        if {entity, ANY_ENTITY} & self._removed or self._is_changed(entity) or "projectile" in traits:
            gone: float = placed
        elif verbs := [verb for role, verb in _REMOVED_BY if role in traits]:
            gone = max(self._gettable(entity, verb) for verb in verbs)
        else:
            gone = placed * (self.sure and (self.book.game.entities[entity].body == "character" or "lock" in traits))
        return Range(0 if self.book.has_unknowns else max(0, placed - gone), placed + self._spawned.get(entity, 0))

    def collectable_score(self) -> Range:
        return Range(0, sum(item["score"] * count for item, count in self._collectable() if item["score"]))

    def items(self) -> Counter[str]:
        held: Counter[str] = Counter()
        for item, count in self._collectable():
            held[item["kind"]] += int(min(count, MANY))
        return held

    def fire(self, rule: ast.ParsedRule, times: float) -> None:
        book = self.book
        self.fired[rule.key] = times
        self._changed |= book.changed(rule, self.sure)
        self._removed |= book.removed(rule, self.sure)
        self._wired |= book.wired_by(rule)
        self._timers.update(name_in(action) for action in builtins(rule, "start_timer"))
        self._menus |= book.menus_opened(rule)
        spawns = Counter(book.spawns(rule))
        endless = {name for action, names in book.assigned(rule) if book.says(action, "makes") for name in names}
        self._armed_with |= {(rule.key, name) for name in endless}
        for name in book.made_by(rule):
            self._spawned_by_rule[rule.key, name] = math.inf if name in endless else spawns[name] * times
        if not self.is_unbounded and any(builtins(rule, "teleport", "teleport_to")):
            self.is_unbounded = True
            self._got.clear()
        for action in rule.actions:
            if not isinstance(action, ast.Builtin) and book.says(action, "pushes"):
                self._pushing.add(book.target(rule, action.target, self.sure))

    def refresh(self) -> None:
        """Opens what the rules fired so far can open, and searches again if that changes anything."""
        self._spawned = self._count_spawned()
        made = [self.book.traits[name] for name in self._spawned]
        worked = [
            thing
            for thing in self.world.things
            if "switch" in thing.traits and (self.can("touch", thing) or self._is_changed(thing.name))
        ]
        worked = switches.in_effect(worked, self.world, lambda each: bool({each.name, ANY_ENTITY} & self._removed))
        kinds_of = self.book.targets_of
        wired = self._wired | kinds_of(traits["switch"].get("target") for traits in made if "switch" in traits)
        named = wired.union(*map(switches.targets, worked))
        switched, self._switched = kinds_of(named), named
        released = self.released | {thing for thing in self.world.blocks if self._gives_way(thing, named)}
        self._search(released, self.mover.floating() if self._is_empowered(made) else self.mover)
        if self.sure and not self.is_unbounded:
            # A switch that works once, and alone, opens a gate for good.
            plain = Counter(x for each in worked if self._works_once(each) for x in kinds_of(switches.targets(each)))
            every = Counter(x for each in worked for x in kinds_of(switches.targets(each)))
            once = {name for name in switched - wired if plain[name] == every[name] == 1 and not self._is_changed(name)}
            toggled = self._pushing | (switched - once)
            if may_be_pushed(self.book, self.world, self.reach, self._spawned, toggled, once):
                self.is_unbounded = True
                self._got.clear()

    def unlock(self, carried: Counter[str]) -> bool:
        """Opens every lock that can be reached and paid for. Called only when nothing else leads further.

        Whatever is first reached after that lies behind one of them, so at least the cheapest one's keys are spent.
        """
        own, opened = self.items() + self.given, {}
        kinds_here = {thing.traits.get("pickup", {}).get("kind") for thing in self.world.things}
        for thing in self.world.blocks:
            lock = thing.traits.get("lock")
            if lock is None or thing in self.released:
                continue
            kind, counting = str(lock.get("key")), self._lock_rounds < MOST_LOCK_ROUNDS
            if counting and not self.can("touch", thing):
                continue
            price = self._lock_prices.setdefault(thing, self._keys_spent.get(kind, 0) + number(lock, "count", 1))
            held = carried if self.sure or self.world.level.room or kind not in kinds_here else own
            if held[kind] + carried[ANY_ITEM] >= (price if counting else 1):
                opened[thing] = kind, price - number(lock, "count", 1) * (not lock.get("consumes", True))
        if opened:
            kinds = {kind for kind, _ in opened.values()}
            self._keys_spent = {kinds.pop(): min(spent for _, spent in opened.values())} if len(kinds) == 1 else {}
            self._lock_rounds += 1
            self._search(self.released | self._whole_doors(list(opened)), self.mover)
        return bool(opened)

    def keys(self, kind: str) -> list[Thing]:
        return [thing for thing in self.world.things if thing.traits.get("pickup", {}).get("kind") == kind]

    def _whole_doors(self, pending: list[Thing]) -> set[Thing]:
        """Locks of one name that touch each other open together."""
        parts = set(pending)
        while pending:
            lock = pending.pop()
            around = lock.box.grown(1)
            near = (each for each in self.world.in_line_with(around) if each.name == lock.name)
            joined = {each for each in near if each.box.meets(around) and each not in parts}
            parts |= joined
            pending += joined
        return parts

    def _search(self, released: Released, mover: Mover) -> None:
        if (released, mover) != (self.released, self.mover):
            self.released, self.mover = released, mover
            self.reach = self.world.reach(released, mover)
            self._got.clear()

    def _gettable(self, entity: str, verb: Verb) -> float:
        if (entity, verb) not in self._got:
            self._got[entity, verb] = sum(self.can(verb, thing) for thing in self.world.named.get(entity, ()))
        return self._got[entity, verb] + self._spawned.get(entity, 0)

    def _collectable(self) -> list[tuple[dict[str, Any], float]]:
        placed = (each for each in self.world.things if each.has("pickup") and self.can("touch", each))
        every = [
            *((each.traits, 1.0) for each in placed),
            *((self.book.traits[name], n) for name, n in self._spawned.items()),
        ]
        return [(traits["pickup"], count) for traits, count in every if "pickup" in traits]

    def _is_changed(self, entity: str) -> bool:
        return any(name in (entity, ANY_ENTITY) for name, _ in self._changed)

    def _always(self, event: ast.Event, parameter: str) -> bool:
        usual = self.book.game.entities[event.entity].components
        placed = (thing.components for thing in self.world.named.get(event.entity, ()))
        return not self._is_changed(event.entity) and all(each[event.component][parameter] for each in (usual, *placed))

    def _works_once(self, lever: Thing) -> bool:
        switch = lever.traits["switch"]
        return switch.get("mode") == "once" and not switch.get("reset_time") and not self._is_changed(lever.name)

    def _gives_way(self, thing: Thing, switched: set[str]) -> bool:
        if thing.has("push") and ((self.sure and self.world.game.side_view) or self.can("touch", thing)):
            return True
        if thing.names & switched or {thing.name, ANY_ENTITY} & self._removed or self._is_changed(thing.name):
            return True
        is_understood = all(self.book.manifest[name].is_understood for name in thing.components)
        if self.book.has_unknowns and ("gate" in thing.traits or not is_understood):
            return "lock" not in thing.traits
        return thing.has("health") and self.can("defeat", thing)

    def _is_empowered(self, made: list[Traits]) -> bool:
        """Rules have changed how the player moves, or built something to climb: only walls are left as a limit."""
        return (
            any(
                name in (self.book.player, ANY_ENTITY) and self.book.plays(component, "jumper")
                for name, component in self._changed
            )
            or any(self.book.game.entities[name].body == "static" for name in self._spawned)
            or self._comes_in_fast
            or (isinstance(self.world, RoomWorld) and self.world.stands_on_the_room_below)
            or any(traits.keys() & {"launch", "climb"} for traits in made)
            or any(thing.has("push") for thing in self.released)
            or any(self._is_changed(thing.name) and "launch" in thing.traits for thing in self.world.things)
        )

    def _making(self, thing: Thing) -> Components:
        """Its components, less one that drops things if it cannot be defeated."""
        if not thing.has("drops") or self._is_changed(thing.name) or self.can("defeat", thing):
            return thing.components
        return {name: values for name, values in thing.components.items() if not self.book.plays(name, "drops")}

    def _count_spawned(self) -> dict[str, float]:
        spawned: dict[str, float] = {}
        for (_, name), times in self._spawned_by_rule.items():
            spawned[name] = spawned.get(name, 0) + times
        entities = self.book.game.entities
        makers = [(thing.name, self._making(thing), 1.0) for thing in self.world.things]
        makers += [(name, entities[name].components, math.inf) for name in self._spawned.keys() | spawned.keys()]
        for name, components, many in makers:
            endless = self._is_changed(name) or name == self.book.player
            for product, most in self.book.products(components):
                spawned[product] = spawned.get(product, 0) + (math.inf if endless else most * many)
        return {name: count for name, count in spawned.items() if name in entities}
