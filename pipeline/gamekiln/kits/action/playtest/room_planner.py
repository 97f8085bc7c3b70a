"""The plans of a region's rooms. What one room needs is looked for in them all."""

from collections.abc import Sequence

from gamekiln.graph.manifest.traits import arms_of
from gamekiln.graph.model import Level, Resolved
from gamekiln.graph.rules import ast
from gamekiln.playtest.bots.endings import is_death, led_to
from gamekiln.playtest.bots.needs import Need
from gamekiln.playtest.bots.planner import LevelPlan, Planner, Step
from gamekiln.playtest.bots.rulebook import RuleBook, builtins

_CARRIED = ("score", "var", "item")


class Exit(Resolved):
    """A rule that leads to another room. Doorways and edges are seen in play."""

    step: int
    to: str
    """Empty if it may be any of several."""


class RoomPlan(LevelPlan):
    """Its goals win the game or leave the region."""

    exits: tuple[Exit, ...]
    gifts: tuple[int, ...]
    """They give a key, or make the player stronger, and cost nothing."""
    wares: tuple[int, ...]
    """They make the player stronger, and take some of an item, a variable or the score."""
    roots: tuple[int, ...]
    """They win or open a way, so whatever they need is worth fetching from other rooms."""


def plan_region(book: RuleBook, region: Sequence[str]) -> dict[str, RoomPlan]:
    planners = {level.name: _RoomPlanner(book, level, region) for level in book.game.levels if level.name in region}
    plans = {name: planner.plan("") for name, planner in planners.items()}
    keys = sorted({kind for planner in planners.values() for kind, _ in planner.locks()})
    rooms = {name: planner.as_room(plans[name], keys) for name, planner in planners.items()}
    supplies: dict[tuple[object, ...], dict[str, tuple[int, ...]]] = {}
    # The steps that supply one need have needs of their own.
    while fresh := {
        _key(need): need
        for planner in planners.values()
        for step in planner.steps
        for need in step.needs
        if need.subject in _CARRIED and _key(need) not in supplies
    }:
        for key, need in fresh.items():
            supplies[key] = {name: steps for name, each in planners.items() if (steps := each.supplies(need))}

    def supplied(step: Step) -> Step:
        needs = (need.model_copy(update={"supplies": supplies.get(_key(need))}) for need in step.needs)
        return step.model_copy(update={"needs": tuple(needs)})

    return {
        name: room.model_copy(update={"steps": tuple(map(supplied, planners[name].steps))})
        for name, room in rooms.items()
    }


def _key(need: Need) -> tuple[object, ...]:
    return need.subject, need.name, need.operator, need.value


class _RoomPlanner(Planner):
    def __init__(self, book: RuleBook, level: Level, region: Sequence[str]) -> None:
        super().__init__(book, level)
        self.region = region
        self.useful = [rule for rule in self.useful if not is_death(book, rule) or rule not in book.endings(level)]

    def as_room(self, plan: LevelPlan, keys: Sequence[str]) -> RoomPlan:
        book, endings = self.book, self.book.endings(self.level)
        exits = [
            Exit(step=index, to=places[0] if len(places := led_to(book, self.level, rule)) == 1 else "")
            for rule in self.useful
            if rule in endings and not self._leads_on(rule)
            for index in self._steps_for(rule)
        ]
        improving = self._of_rules(
            [rule for rule in self.useful if self._improves_player(rule) and rule not in endings]
        )
        wares = [index for index in improving if any(map(_is_price, self.steps[index].needs))]
        gifts = [index for index in improving if index not in wares]
        gifts += [self._plain("touch", name) for kind in keys for name in self._items_of(kind)]
        # These too when they run as the room is entered, since one can leave and come back.
        opening = [rule for rule in self.useful if self._changes_room(rule)]
        roots = [*plan.goals, *(each.step for each in exits), *(x for rule in opening for x in self._steps_for(rule))]
        for key, count in self.locks():
            roots.append(len(self.steps))
            self.steps.append(Step(verb="wait", needs=(Need(subject="item", name=key, operator=">=", value=count),)))
        doors = (name for name in self.cast if "door" in book.traits[name])
        openers = {name: self._of_rules([rule for rule in self.useful if self._opens(rule, name)]) for name in doors}
        fields = dict(plan) | {
            "openers": plan.openers | openers,
            "key_sources": plan.key_sources | {key: self._item_sources(key) for key, _ in self.locks()},
        }
        return RoomPlan(**fields, exits=tuple(exits), gifts=tuple(gifts), wares=tuple(wares), roots=tuple(roots))

    def locks(self) -> list[tuple[str, float]]:
        """The kind of key that each takes, and how many. The item that an attack needs opens ways in any room."""
        locks = [traits[kind] for _, traits in self._placed for kind in ("lock", "door") if kind in traits]
        locks += [{"key": item} for item in arms_of(self.book.traits[self.book.player]).values()]
        return sorted({(str(lock["key"]), float(lock.get("count") or 1)) for lock in locks if lock.get("key")})

    def supplies(self, need: Need) -> tuple[int, ...]:
        return self._helpers(need)

    def _leads_on(self, rule: ast.ParsedRule) -> bool:
        is_last = not self.game.level_after(self.level.name)
        wins = any(builtins(rule, "win")) or (is_last and any(builtins(rule, "next_level")))
        return wins or not set(led_to(self.book, self.level, rule)).issubset(self.region)

    def _improves_player(self, rule: ast.ParsedRule) -> bool:
        changes = (action for action in rule.actions if isinstance(action, ast.SetParameter))
        is_done_by_player = rule.event.menu or rule.event.entity not in ("", *self.game.players)
        return bool(is_done_by_player) and any(self.book.target(rule, x.target) == self.book.player for x in changes)

    def _changes_room(self, rule: ast.ParsedRule) -> bool:
        others = (name for name in self.cast if name not in self.game.players)
        is_built = self.book.made_by(rule) or any(builtins(rule, "teleport", "teleport_to", "set_terrain"))
        return bool(is_built) or any(self._opens(rule, name) for name in others if self._may_bar(name))

    def _may_bar(self, name: str) -> bool:
        return self.game.entities[name].body == "static" or "door" in self.book.traits[name]


def _is_price(need: Need) -> bool:
    return need.subject in _CARRIED and need.operator in (">", ">=")
