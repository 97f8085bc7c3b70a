"""Follows the rules and the reachable area together, until nothing more can come about.

Everything here only grows: a door that can open counts as open for good. With `sure`, the result holds whatever a real
player can do, so what it lacks is impossible. Without, it is the best estimate.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from gamekiln.graph.rules import ast
from gamekiln.graph.rules.values import number
from gamekiln.kits.action.audit.ranges import ANYTHING, ZERO, Range, evaluate
from gamekiln.kits.action.audit.rooms import starts_of
from gamekiln.kits.action.audit.visit import MANY, Visit
from gamekiln.kits.action.reach.things import Box, Thing
from gamekiln.kits.action.reach.world import LevelWorld
from gamekiln.kits.action.ways import made_door, ways_of
from gamekiln.playtest.bots.rulebook import ANY_ITEM, RuleBook, builtins, name_in

ROUNDS_BEFORE_UNBOUNDED = 6


@dataclass
class Totals:
    """The ranges that the quantities carried from level to level can take."""

    score: Range = ZERO
    variables: dict[str | None, Range] = field(default_factory=dict)
    """`None` stands for a name that is worked out in play."""
    items: Counter[str] = field(default_factory=Counter)
    spawned: list[dict[str, float]] = field(default_factory=list)
    """Not carried, but it can grow without end as they can."""


class Progress:
    def __init__(
        self,
        book: RuleBook,
        worlds: list[LevelWorld],
        *,
        sure: bool,
        entered: Sequence[str] = (),
        brought: Totals | None = None,
    ) -> None:
        """Play starts in the first level with nothing, or else in each of `entered`, with what is `brought`."""
        self.book, self.sure = book, sure
        self.visits = {world.level.name: Visit(book, world, sure) for world in worlds}
        self.entered = [*entered] or [worlds[0].level.name]
        self.won = False
        self.lost_track = False
        """A rule has set a parameter that the audit knows only at the value in the graph."""
        self.totals = self._brought = brought or Totals()
        self._revisits = False
        self.first_way_in: dict[str, str] = {}
        """The level from which each was first entered."""
        for name in self.entered:
            self.visits[name].come_in()
        self._settle()

    def read(self, visit: Visit, rule: ast.ParsedRule, expression: ast.Expr) -> Range:
        match expression:
            case ast.State("score"):
                return self.totals.score
            case ast.EventArgument("score") if rule.event.source == "state":
                return self.totals.score
            case ast.Var(name) if None not in self.totals.variables and not self.book.has_unknowns:
                return self.totals.variables.get(name, ZERO)
            case ast.Count(entity):
                return visit.count(entity)
            case ast.Item(ast.Constant(str(kind))) if not self.book.has_unknowns:
                held = self.totals.items[kind] + self.totals.items[ANY_ITEM]
                return Range(0, held if held < MANY else math.inf)
            case ast.Cell() | ast.EntityVar() | ast.Call():
                values = self.book.values(expression)
                if values is not None and not any(isinstance(each, str) for each in values):
                    numbers = [0.0, *map(number, values)]  # A row or an entity may not be there.
                    return Range(min(numbers), max(numbers))
        return ANYTHING

    def value(self, visit: Visit, rule: ast.ParsedRule, expression: ast.Expr) -> Range:
        return evaluate(expression, lambda each: self.read(visit, rule, each))

    def _settle(self) -> None:
        growing = 0
        while True:
            before = self._extent(), self.totals
            self.totals = self._round()
            if self._extent() != before[0]:
                growing = 0
            elif self.totals != before[1] or self.totals.spawned != [self.visits[x].spawned() for x in self.entered]:
                growing += 1
                if growing > ROUNDS_BEFORE_UNBOUNDED:  # Rules feed one another, so the numbers have no limit.
                    self._revisits = True
                    self.totals = Totals(ANYTHING, {None: ANYTHING}, self.totals.items, self.totals.spawned)
            # A level at a time, since what a lock opens may lead further in the levels after it.
            elif not any(self.visits[name].unlock(self.totals.items) for name in self.visits if name in self.entered):
                return

    def _extent(self) -> tuple[bool, list[tuple[float, ...]]]:
        return self._revisits, [self.visits[name].extent() for name in self.entered]

    def _round(self) -> Totals:
        brought = self._brought
        totals = Totals(ANYTHING if self.book.has_unknowns else brought.score, {**brought.variables}, +brought.items)
        added: dict[str | None, Range] = {}
        for name in self.entered:  # Grows as levels are entered.
            visit = self.visits[name]
            again = math.inf if self._revisits else 1
            totals.spawned.append(visit.spawned())
            totals.score = totals.score.plus(visit.collectable_score().repeated(again))
            totals.items.update({kind: MANY if self._revisits else count for kind, count in visit.items().items()})
            visit.given.clear()
            for rule in self.book.rules(visit.world.level):
                times = visit.times(rule.event)
                if times and (rule.condition is None or self.value(visit, rule, rule.condition).may_hold):
                    visit.fire(rule, times * again)
                    self._tally(visit, rule, times * again, totals, added)
                    self._move_on(visit, rule)
                    self._follow_entries(visit, rule)
                    self.lost_track |= any(self.book.says(action, "fixed") for action in rule.actions)
            totals.items.update(visit.given)
            visit.refresh()
            if visit.world.level.room:
                self._leave_room(visit)
        for variable, delta in added.items():
            totals.variables[variable] = totals.variables.get(variable, ZERO).plus(delta)
        if None in self.totals.variables:
            return Totals(totals.score.including(self.totals.score), {None: ANYTHING}, totals.items, totals.spawned)
        return totals

    def _tally(
        self, visit: Visit, rule: ast.ParsedRule, times: float, totals: Totals, added: dict[str | None, Range]
    ) -> None:
        for action in builtins(rule, "add_score", "set_var", "add_var"):
            amount = self.value(visit, rule, action.arguments[-1])
            if action.name == "add_score":
                totals.score = totals.score.plus(amount.repeated(times))
            elif action.name == "add_var":
                added[name_in(action)] = added.get(name_in(action), ZERO).plus(amount.repeated(times))
            else:
                totals.variables[name_in(action)] = totals.variables.get(name_in(action), ZERO).including(amount)
        for kind, action in self.book.gives(rule):
            most = self.value(visit, rule, action.arguments[1]).repeated(times).high
            visit.given[kind] += int(min(most, MANY))
        if any(self.book.plays(component, "pickup") for _, component in self.book.changed(rule)):
            totals.score = ANYTHING

    def _move_on(self, visit: Visit, rule: ast.ParsedRule) -> None:
        order = list(self.visits)
        here = order.index(visit.world.level.name)
        for action in builtins(rule, "win", "next_level", "goto_level"):
            visit.finished = True
            if action.name == "goto_level" and len(action.arguments) > 1:
                continue
            if action.name == "goto_level":
                named = self.book.texts(action.arguments[0])
                following = [name for name in order if named is None or name in named]
                self._revisits |= any(order.index(name) <= here for name in following)
            else:
                later = [name for name in order[here + 1 :] if self.visits[name].world.level.has_start]
                following = later[:1] if action.name == "next_level" else []
                self.won |= not following
            for name in following:
                self._enter(visit, name)

    def _follow_entries(self, visit: Visit, rule: ast.ParsedRule) -> None:
        for action in rule.actions:
            for way in ways_of(self.book.game, visit.world.level, action):
                self._enter(visit, way.to, starts_of(self.book.game, way))
                # Where a door that was changed comes out is not followed.
                self.visits[way.to].is_unbounded |= isinstance(action, ast.SetParameter)
            if (
                isinstance(action, ast.SetParameter)
                and self.book.plays(action.component, "door")
                and action.name == "entry"
            ):
                for to in {each.to for each in visit.exits() if not each.is_edge}:
                    self.visits[to].is_unbounded = True

    def _leave_room(self, visit: Visit) -> None:
        game = self.book.game
        taken: dict[tuple[str, bool], list[Box]] = {}
        for way in visit.exits():
            if (way.to in self.entered or not way.needs_opening) and visit.can_take(way, self.totals.items):
                starts = way.starts or [self.visits[way.to].world.player.box]
                taken.setdefault((way.to, way.is_edge), []).extend(starts)
        for (name, is_edge), boxes in taken.items():
            visit.finished = True
            self._enter(visit, name, boxes, is_edge and game.side_view and (self.sure or visit.throws))
        for made in filter(None, (made_door(game, visit.world.level, name) for name in visit.spawned())):
            self._enter(visit, made.to, starts_of(game, made))

    def _enter(self, visit: Visit, name: str, starts: Sequence[Box] = (), fast: bool = False) -> None:
        there = self.visits[name]
        if name not in self.entered:
            self.entered.append(name)
            self.first_way_in[name] = visit.world.level.name
        there.come_in(starts, fast)
        if visit.world.level.room and there.world.level.room:
            there.take_along(visit)
            # What a room remembers is had only once, unless something in it comes back.
            self._revisits |= self.sure or any(
                thing.has("resets") and _gives(self.book, thing) for thing in there.world.things
            )


def _gives(book: RuleBook, thing: Thing) -> bool:
    return thing.has("pickup", "drops", "spawner") or any(rule.event.entity == thing.name for rule in book.every_rule)
