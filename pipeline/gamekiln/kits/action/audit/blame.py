"""Traces a goal that cannot be met back to its first cause, and puts that into words."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from gamekiln.graph.manifest.traits import number
from gamekiln.graph.rules import ast
from gamekiln.kits.action.audit import switches
from gamekiln.kits.action.audit.progress import Progress
from gamekiln.kits.action.audit.rooms import Exit
from gamekiln.kits.action.audit.visit import Visit
from gamekiln.kits.action.reach.bits import runs
from gamekiln.kits.action.reach.explore import Reach
from gamekiln.kits.action.reach.space import STEPS
from gamekiln.kits.action.reach.things import Thing
from gamekiln.kits.action.reach.world import SHOT
from gamekiln.kits.action.ways import ways_of
from gamekiln.playtest.bots.rulebook import ENDINGS, Verb, builtins, name_in, writes


class Cause(NamedTuple):
    code: str
    """The code that it has as a warning."""
    path: str
    message: str
    hint: str
    thing: Thing | None = None


class Blame:
    def __init__(self, progress: Progress, visit: Visit, followed: set[str | Thing] | None = None) -> None:
        self.progress, self.visit, self.world = progress, visit, visit.world
        self.book = progress.book
        self._followed: set[str | Thing] = set() if followed is None else followed

    def way_in(self) -> Cause | None:
        """Why the player never gets to this room: the last door or edge on the way that is in a room they do get to."""
        visits, entered = self.progress.visits, self.progress.entered
        behind = [self.world.level.name]
        for name in behind:
            ways = [(visit, way) for visit in visits.values() for way in visit.exits() if way.to == name]
            # Of an edge's cells, the middle one is the likeliest to be what was meant.
            for visit, way in ways[len(ways) // 2 :] + ways[: len(ways) // 2]:
                if visit.world.level.name in entered and not way.needs_opening:
                    return Blame(self.progress, visit, self._followed)._exit(way)
                behind += {visit.world.level.name}.difference(behind, entered)
            for visit in (visits[each] for each in entered):
                for rule in self.book.rules(visit.world.level):
                    leads = any(
                        way.to == name for x in rule.actions for way in ways_of(self.book.game, visit.world.level, x)
                    )
                    if leads and rule.key not in self._followed and _may_run_in(rule, visit):
                        return Blame(self.progress, visit, self._followed).rule(rule)
        return None

    def _exit(self, way: Exit) -> Cause:
        thing, door = way.thing, way.thing.traits.get("door")
        if not door or not self.visit.can("touch", thing):
            return self.thing(thing, "touch")
        problem, hint = "nothing opens it", f"add a rule or a Switch that opens {thing.name}"
        if thing in self._followed:
            problem, hint = "what opens it lies beyond it", "move that to this side of the door"
        elif cause := self._opener(thing, door["key"]):
            return cause
        elif door["key"]:
            problem, hint = f"the player can have no item of the kind '{door['key']}'", "put one before it"
        return self._at(thing, "W_LOCKED_OUT", f"{thing.label}, which leads to {way.to}, stays shut: {problem}", hint)

    def _elsewhere(self) -> Iterator["Blame"]:
        """For each other room, if this is one."""
        for visit in self.progress.visits.values() if self.world.level.room else ():
            if visit is not self.visit and visit.world.level.room:
                yield Blame(self.progress, visit, self._followed)

    @property
    def _is_entered(self) -> bool:
        return self.world.level.name in self.progress.entered

    def level(self) -> Cause:
        endings = self.book.endings(self.world.level)
        waiting = [rule for rule in endings if rule.key not in self.visit.fired]
        # Rules shared by all levels may wait for things that only other levels have.
        waiting.sort(key=lambda rule: rule.event.source == "entity" and rule.event.entity not in self.world.named)
        if waiting:
            return self.rule(waiting[0])
        problem = f"no rule in the level {self.world.level.name} leads on to a win"
        return Cause("W_UNWINNABLE", self.world.level.path, problem, "add a rule that calls next_level() or win()")

    def rule(self, rule: ast.ParsedRule) -> Cause:
        self._followed.add(rule.key)
        if not self._is_entered and (cause := self.way_in()):
            return cause
        event = rule.event
        if self.visit.times(event) and rule.condition is not None:
            return self._condition(rule, rule.condition)
        verb, things = self.book.verb(event), self.world.named.get(event.entity)
        if verb and things:
            return self._shut(things[0], things[0]) if verb == "open" else self.thing(things[0], verb)
        if event.menu:
            for other in self.book.rules(self.world.level):
                if event.menu in self.book.menus_opened(other) and other.key not in self._followed:
                    return self.rule(other)
            problem, hint = f"nothing opens the menu {event.menu}", f"call open_menu('{event.menu}')"
        elif event.source == "timer":
            for other in self.book.rules(self.world.level):
                if event.signal in map(name_in, builtins(other, "start_timer")) and other.key not in self._followed:
                    return self.rule(other)
            problem, hint = f"nothing starts the timer {event.signal}", f"call start_timer('{event.signal}', SECONDS)"
        else:
            problem, hint = f"the level {self.world.level.name} has no {event.entity}", "put one on the map"
        return Cause("W_UNWINNABLE", f"{rule.path}.on", f"this rule never runs: {problem}", hint)

    def thing(self, thing: Thing, verb: Verb) -> Cause:
        world, visit = self.world, self.visit
        if not self._is_entered:
            problem = f"{thing.label} cannot be reached: nothing leads to {world.level.name}"
            return self.way_in() or self._at(thing, "W_UNREACHABLE", problem, "lead a door or an edge there")
        if verb == "defeat" and not visit.is_armed:
            problem = f"{thing.label} cannot be defeated: {world.player.name} has no way to attack"
            return self._at(thing, "W_UNWINNABLE", problem, "give the player Stomp, a Weapon or Melee")
        if door := self.door_before(thing, verb):
            return self._shut(door, thing)
        if verb == "touch" and thing.has("switch") and (cause := self._unpressed(thing)):
            return cause
        everything = frozenset(each for each in world.blocks if self._is_door(each)) | visit.released
        lost = f"{thing.label} cannot be reached"
        if world.reach(everything, visit.mover.floating()).touches(thing.box):
            mover = world.mover
            up, across = mover.rise(mover.jump) / world.tile, mover.distance(mover.jump, 0) / world.tile
            jump = f"{up:.1f} tiles up or {across:.1f}"
            problem = f"{lost}: it is too high or too far for a jump, which goes at most {jump} across"
            return self._at(thing, "W_UNREACHABLE", problem, "move it, add a platform, or raise jump_velocity")
        through_cracks = world.reach(everything, replace(SHOT, flies=world.mover.flies))
        if through_cracks.touches(thing.box):
            column, row = self._gap(thing, world.reach(everything, visit.mover.floating()), through_cracks)
            size = f"{world.mover.width:g} by {world.mover.height:g} px"
            problem = f"{lost}: the gap at column {column}, row {row} is too narrow for the player, who is {size}"
            return self._at(thing, "W_NARROW_GAP", problem, "widen the gap, or give the player a smaller shape")
        if world.ground.unbroken and world.reach_if_all_broke(everything).touches(thing.box):
            problem = f"{lost}: it is behind breakable tiles that nothing can break"
            return self._at(thing, "W_UNREACHABLE", problem, "give the player what their broken_by names, or move it")
        if world.reach(everything, SHOT).touches(thing.box):
            problem = f"{lost}: the way to it is over tiles that stop feet"
            return self._at(thing, "W_UNREACHABLE", problem, "bridge them, on the map or with set_terrain, or move it")
        return self._at(thing, "W_UNREACHABLE", f"{lost}: it is walled in", "open a way to it, or move it")

    def _unpressed(self, switch: Thing) -> Cause | None:
        """Why, if it is not simply out of the player's reach."""
        pressers, world = switches.pressers(switch), self.world
        if world.player.names.union(("player", "anything")).isdisjoint(pressers):
            problem = f"{switch.label} cannot be pressed: it takes {' or '.join(pressers)}, and none can get to it"
            return self._at(switch, "W_UNREACHABLE", problem, 'move it or what should press it, or change its "by"')
        beside = ((switch.column + x, switch.row + y) for x, y in ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)))
        size = range(len(world.level.rows[0])), range(len(world.level.rows))
        if all(world.is_solid(x, y) for x, y in beside if x in size[0] and y in size[1]):
            problem = f"{switch.label} cannot be reached: it is walled in, with no floor beside it"
            return self._at(switch, "W_UNREACHABLE", problem, "move it to the face of the wall")
        return None

    def door_before(self, thing: Thing, verb: Verb) -> Thing | None:
        """The door or stopped platform that keeps the player from a thing which could otherwise be got at."""
        world, visit = self.world, self.visit
        doors = [each for each in world.blocks if each not in visit.released and self._is_door(each)]

        def helps(opened: list[Thing]) -> bool:
            return visit.can(verb, thing, world.reach(visit.released | set(opened), visit.mover))

        if not doors or not helps(doors):
            return None
        met = [each for each in doors if visit.can("touch", each)] or doors
        kinds = {each.name: each for each in reversed(met)}.values()
        needed = (door for door in kinds if not helps([each for each in doors if each.name != door.name]))
        return next(needed, met[0])

    def _is_door(self, thing: Thing) -> bool:
        return thing.has("gate", "lock", "carry") or bool(self._rules_opening(thing))

    def _rules_opening(self, door: Thing) -> list[ast.ParsedRule]:
        return [rule for rule in self.book.rules(self.world.level) if self.book.acts_on(rule, door.name)]

    def _shut(self, door: Thing, behind: Thing) -> Cause:
        start = f"{behind.label} cannot be reached: it is behind {door.label}"
        if door is behind:
            start = f"{door.label} never opens"
        if door in self._followed:
            problem = f"{start}, which it is needed to open"
            return self._at(
                behind, "W_LOCKED_OUT", problem, f"move the {behind.name} to the near side of the {door.name}"
            )
        lock = door.traits.get("lock")
        if cause := self._opener(door, str(lock.get("key")) if lock else ""):
            return cause
        if lock:
            wanted = f"{number(lock, 'count', 1):g} of the kind '{lock.get('key')}'"
            problem, hint = f"{start}; too few keys are left for it, as it takes {wanted}", "put another key before it"
        else:
            problem, hint = f"{start}; nothing opens or starts it", f"add a rule or a Switch that acts on {door.name}"
        return self._at(behind, "W_LOCKED_OUT", problem, hint)

    def _opener(self, door: Thing, key: str) -> Cause | None:
        """Why what would open the door does not, if there is such a thing."""
        self._followed.add(door)
        openers = [each for each in self.world.things if each.has("switch") and door.names & {*switches.targets(each)}]
        for opener in openers + (self.visit.keys(key) if key else []):
            if not self.visit.can("touch", opener):
                return self.thing(opener, "touch")
        for rule in self._rules_opening(door):
            if rule.key not in self._followed:
                return self.rule(rule)
        return self._item(key) if key else None

    def _condition(self, rule: ast.ParsedRule, condition: ast.Expr) -> Cause:
        while isinstance(condition, ast.Logic):
            condition = next(
                each for each in condition.operands if not self.progress.value(self.visit, rule, each).may_hold
            )
        path = f"{rule.path}.if"
        facts: dict[str, str] = {}  # With a hint each. They are the answer only if no part has a deeper cause.
        for part in ast.walk(condition):
            match part:
                case ast.State("score") | ast.EventArgument("score"):
                    return self._score(path)
                case ast.Count(entity):
                    for thing in (each for kind in self.book.kinds(entity) for each in self.world.named.get(kind, ())):
                        verb: Verb = "touch" if thing.has("pickup") else "defeat"
                        if thing.has("pickup", "health") and not self.visit.can(verb, thing):
                            return self.thing(thing, verb)
                    fact = f"there are always {_between(*self.visit.count(entity))} of {entity}"
                    facts[fact] = "change the number, or the map"
                case ast.Var(name):
                    for blame in (self, *self._elsewhere()):
                        for other in blame._waiting():
                            if writes(other, name):
                                return blame.rule(other)
                    fact = f"vars.{name} is always {_between(*self.progress.read(self.visit, rule, part))}"
                    facts[fact] = f"check the rules that set vars.{name}"
                case ast.Item(ast.Constant(str(kind))):
                    if cause := self._item(kind):
                        return cause
                    fact = f"items.{kind} is always {_between(*self.progress.read(self.visit, rule, part))}"
                    facts[fact] = f"lower the number, or give the player more of the kind '{kind}'"
        truth = "always true, so its else never runs" if rule.variant.startswith(" else") else "never true"
        problem = f"this condition is {truth}" + (f": {', and '.join(facts)}" if facts else "")
        return Cause("W_UNWINNABLE", path, problem, next(iter(facts.values()), "correct the condition"))

    def _item(self, kind: str) -> Cause | None:
        """Why there is no more of it, if some is out of reach or a rule that gives it never runs."""
        return next(filter(None, (blame._item_here(kind) for blame in (self, *self._elsewhere()))), None)

    def _waiting(self) -> list[ast.ParsedRule]:
        """The rules that have not run. Of a room's, only those that wait for something that it has."""
        done = self.visit.fired.keys() | self._followed
        rules = [rule for rule in self.book.rules(self.world.level) if rule.key not in done]
        return [rule for rule in rules if _may_run_in(rule, self.visit)] if self.world.level.room else rules

    def _item_here(self, kind: str) -> Cause | None:
        for thing in self.visit.keys(kind):
            if not self.visit.can("touch", thing):
                return self.thing(thing, "touch")
        for thing in (each for each in self.world.things if each.has("drops") and not self.visit.can("defeat", each)):
            dropped = (self.book.traits[name] for name, _ in self.book.products(thing.components))
            if any(traits.get("pickup", {}).get("kind") == kind for traits in dropped):
                return self.thing(thing, "defeat")
        for rule in self._waiting():
            if kind in dict(self.book.gives(rule)):
                return self.rule(rule)
        return None

    def _score(self, path: str) -> Cause:
        problem = f"this condition needs more score than can be had: at most {self.progress.totals.score.high:g}"
        scoring = {rule.event.entity for rule in self.book.rules(self.world.level) if any(builtins(rule, "add_score"))}
        for thing in self.world.things:
            item = thing.traits.get("pickup")
            if item and (item["score"] or thing.name in scoring) and not self.visit.can("touch", thing):
                problem += f", as {thing.label} cannot be reached"
                break
        return Cause("W_SCORE", path, problem, "lower the target, or add things that score")

    def _gap(self, thing: Thing, fitting: Reach, through_cracks: Reach) -> tuple[int, int]:
        """The cell at the edge of where the player fits from which the cracks lead most directly to the thing."""
        inside, cracks = fitting.cells(), through_cracks.cells()
        edges = []
        for row in range(len(self.world.level.rows)):
            beside = inside[row] << STEPS | inside[row] >> STEPS | inside[max(row - 1, 0)]
            beside |= inside[min(row + 1, len(inside) - 1)]
            edges += [(first // STEPS, row) for first, _ in runs(beside & cracks[row] & ~inside[row])]
        here = thing.column, thing.row
        return min(edges, key=lambda cell: math.dist(cell, here), default=here)

    def _at(self, thing: Thing, code: str, message: str, hint: str) -> Cause:
        return Cause(code, self.world.path(thing.column, thing.row), message, hint, thing)


def why_not_won(progress: Progress) -> Cause:
    visits = [progress.visits[name] for name in progress.entered]
    stuck = next((each for each in visits if not each.finished), visits[-1])
    if not stuck.world.level.room:
        return Blame(progress, stuck).level()
    # Every room can be left, so the question is what would end them all: best a rule about something that is there.
    rooms = [*visits, *(each for each in progress.visits.values() if each not in visits)]
    waiting = [
        (visit, rule)
        for visit in rooms
        for rule in progress.book.rules(visit.world.level)
        if visit.world.level.room and rule.key not in visit.fired and _may_run_in(rule, visit)
        if any(len(each.arguments) < 2 for each in builtins(rule, *ENDINGS))
    ]
    waiting.sort(key=lambda each: each[1].event.source != "entity")
    return Blame(progress, waiting[0][0]).rule(waiting[0][1]) if waiting else Blame(progress, stuck).level()


def _may_run_in(rule: ast.ParsedRule, visit: Visit) -> bool:
    return (
        rule.event.source != "entity" or rule.event.entity in visit.world.named or rule.event.entity in visit.spawned()
    )


def _between(low: float, high: float) -> str:
    return f"{low:g}" if low == high else f"at least {low:g}" if high == math.inf else f"from {low:g} to {high:g}"
