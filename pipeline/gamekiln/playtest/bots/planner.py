"""What the rules ask of a player, as data for the bots: for one level, the rules read backwards from the win."""

from collections.abc import Collection, Iterator
from typing import Literal

from gamekiln.graph.controls import POINTER, SYSTEM
from gamekiln.graph.manifest.traits import arms_of, traits_of
from gamekiln.graph.model import Components, Level, Resolved
from gamekiln.graph.placing import components_of
from gamekiln.graph.rules import ast
from gamekiln.graph.tables import entities_in
from gamekiln.playtest.bots.needs import Need, alternatives
from gamekiln.playtest.bots.rulebook import ANY_ITEM, RuleBook, Verb, builtins, entity_writes, name_in, writes
from gamekiln.playtest.replay import TICKS_PER_SECOND

BASE_SECONDS = 120
MOST_SECONDS = 3600
_OPENING = ("teleport", "teleport_to", "set_terrain")


class Step(Resolved):
    """Something to do to an entity, once the needs are met."""

    verb: Verb | Literal["wait", "break"]
    """What it breaks is any tile."""
    entity: str = ""
    needs: tuple[Need, ...] = ()
    spawns: bool = False
    """More of the entity may turn up."""
    action: str = ""
    """It is tapped: at the entity, or with none, wherever the bot is."""


class LevelPlan(Resolved):
    """Numbers are indexes into `steps`."""

    steps: tuple[Step, ...]
    goals: tuple[int, ...]
    openers: dict[str, tuple[int, ...]]
    """By the name of the solid entity that they open, start or remove."""
    upgrades: tuple[int, ...]
    """They change how the player moves, teleport something, change terrain, or build something to stand on."""
    key_sources: dict[str, tuple[int, ...]]
    """By the kind of item that they give, or whose pickup they spawn."""
    fatal: tuple[str, ...]
    protected: tuple[str, ...]
    good_answers: dict[str, tuple[str | float, ...]]
    bad_answers: dict[str, tuple[str | float, ...]]
    bad_options: dict[str, tuple[int, ...]]
    """By menu, the options that lose the game or hurt the player."""
    max_ticks: int
    survival: Literal["", "pilot", "search"] = ""
    """How an endless game is played: by the pilot that knows the player's movement, or by trying presses."""
    scoring: tuple[int, ...] = ()
    """In an endless game, they add to the score."""
    actions: tuple[str, ...] = ()
    """What a search may press."""
    has_chores: bool = False
    """It may have blocks to push, or switches that take more than a touch."""
    healers: tuple[str, ...] = ()
    """Harmless things that may drop health."""


def cast_of(book: RuleBook, level: Level) -> list[str]:
    """The names of all the entities that can be in the level."""
    game = book.game
    if book.has_own_code:
        return list(game.entities)
    names = {placement.entity for placement in level.placements}
    names |= {name for rule in book.rules(level) for name in book.made_by(rule) | book.wired_by(rule)}
    names |= {name for placement in level.placements for name in _named_by(placement.components, book)}
    while True:
        known = names & game.entities.keys()
        names = known.union(*(_named_by(game.entities[name].components, book) for name in known))
        if names & game.entities.keys() == known:
            return sorted(known)


def _named_by(components: Components, book: RuleBook) -> Iterator[str]:
    for component, values in components.items():
        for key, value in values.items():
            parameter = book.manifest[component].parameters[key]
            if parameter.refers == "entity":
                yield from parameter.names(value)
            elif parameter.refers == "table":
                yield from entities_in([value], book.game.tables)


class Planner:
    def __init__(self, book: RuleBook, level: Level) -> None:
        self.book, self.level, self.game = book, level, book.game
        self.cast = cast_of(book, level)
        self.rules = [rule for rule in book.rules(level) if rule.event.entity in ("", *self.cast)]
        self.useful = [rule for rule in self.rules if not self._is_ruinous(rule) and _can_be_raised(rule.event)]
        self.steps: list[Step] = []
        self._of_rule: dict[str, tuple[int, ...]] = {}
        self._good_answers: dict[str, list[str | float]] = {}
        self._dropping: list[str] = []
        self._placed = [
            (
                each.entity,
                traits_of(components_of(self.game, each), book.manifest)
                if each.components
                else book.traits[each.entity],
            )
            for each in level.placements
        ]
        self._present = [*self._placed, *((name, book.traits[name]) for name in self.cast)]

    def plan(self, seeks: str) -> LevelPlan:
        sought = [seeks] if seeks in self.level.named else self.book.kinds(seeks) if seeks else []
        goals = tuple(self._plain("touch", name) for name in sought if name in (*self.cast, *self.level.named))
        if not seeks:
            goals = tuple(index for rule in self.useful if self._leads_on(rule) for index in self._steps_for(rule))
        solid = self._solids()
        openers = {name: self._of_rules([rule for rule in self.useful if self._opens(rule, name)]) for name in solid}
        abilities = (name for name in self.book.manifest if self.book.plays(name, "walk", "roam", "melee"))
        moves = {(self.book.player, name) for name in abilities}
        upgrades = self._of_rules([rule for rule in self.useful if moves & self.book.changed(rule)]) + self._sources(
            solid
        )
        upgrades += self._of_rules([rule for rule in self.useful if any(builtins(rule, *_OPENING))])
        keys = self._keys() | set(arms_of(self.book.traits[self.book.player]).values())
        hearts = [name for name in self.cast if self.book.traits[name].get("pickup", {}).get("heal")]
        key_sources = {kind: self._item_sources(kind) for kind in sorted(keys)}
        survival, controls = self._survival(), self.game.controls
        scoring = self._helpers(Need(subject="score")) if survival == "pilot" and not seeks else ()
        actions = [name for name in controls.used if name not in SYSTEM] + [POINTER] * controls.pointer
        ruinous = [rule for rule in self.rules if self._is_ruinous(rule)]
        always = [rule for rule in ruinous if rule.condition is None and not self._is_talk(rule.event)]
        if seeks:  # A way out would end the search, and what is sought is worth dying for.
            always += [rule for rule in self.book.endings(self.level) if rule.condition is None]
            always = [rule for rule in always if {_source(rule.event), rule.event.entity}.isdisjoint(sought)]
        bad_answers: dict[str, list[str | float]] = {}
        for rule in ruinous:
            bad_answers.setdefault(rule.event.entity, []).extend(_answers(rule))
        return LevelPlan(
            steps=tuple(self.steps),
            goals=goals,
            openers={name: steps for name, steps in openers.items() if steps},
            upgrades=tuple(index for index in upgrades if self.steps[index].entity or not self.steps[index].action),
            key_sources=key_sources,
            fatal=tuple(_source(rule.event) for rule in always if self.book.verb(rule.event) == "touch"),
            protected=tuple(_source(rule.event) for rule in always if self.book.verb(rule.event) == "defeat"),
            good_answers={name: tuple(answers) for name, answers in self._good_answers.items() if answers},
            bad_answers={name: tuple(answers) for name, answers in bad_answers.items() if answers},
            bad_options={
                name: tuple(_option(rule) for rule in ruinous if rule.event.menu == name) for name in self.game.menus
            },
            max_ticks=self._seconds() * TICKS_PER_SECOND,
            survival=survival,
            scoring=scoring,
            actions=tuple(actions) if survival == "search" else (),
            has_chores=any(traits.keys() & {"push", "switch"} for _, traits in self._present),
            healers=tuple(name for name, kind in self._droppers(hearts) if self.game.entities[kind].team == "neutral"),
        )

    def _solids(self) -> list[str]:
        """The entities that may be in the way."""
        return [name for name in self.cast if self.game.entities[name].body == "static"]

    def _keys(self) -> set[str]:
        """The kinds of item that open something."""
        return {str(traits["lock"].get("key")) for _, traits in self._placed if "lock" in traits}

    def _survival(self) -> Literal["", "pilot", "search"]:
        """A pilot is quick and knows its way about, but only if things move as it expects."""
        book, player = self.book, self.game.entities[self.book.player]
        if not self.game.settings.endless:
            return ""
        moves = {(book.player, name) for name in player.components if book.plays(name, "walk", "roam")}
        calls = (
            (book.target(rule, action.target), action.component)
            for rule in self.rules
            for action in rule.actions
            if isinstance(action, ast.MethodCall)
        )
        is_steered = not moves.isdisjoint(calls) or not all(book.manifest[x].is_understood for x in player.components)
        # From above, the pilot dodges whatever it sees moving. From the side it has to foresee a whole jump.
        return "search" if not moves or is_steered or (self.game.side_view and book.has_unknowns) else "pilot"

    def _is_talk(self, event: ast.Event) -> bool:
        return event.source == "entity" and self.book.plays(event.component, "dialogue")

    def _opens(self, rule: ast.ParsedRule, solid: str) -> bool:
        return self.book.acts_on(rule, solid) or solid in self.book.wired_by(rule)

    def _leads_on(self, rule: ast.ParsedRule) -> bool:
        """A way back to an earlier level is no goal, unless there is no other."""
        order = [level.name for level in self.game.levels]
        earlier = order[: order.index(self.level.name) + 1]

        def goes_forward(ending: ast.ParsedRule) -> bool:
            jumps = (self.book.texts(each.arguments[0]) for each in builtins(ending, "goto_level"))
            return any(builtins(ending, "win", "next_level")) or any(to is None or to - {"", *earlier} for to in jumps)

        endings = self.book.endings(self.level)
        return rule in endings and (goes_forward(rule) or not any(map(goes_forward, endings)))

    def _is_ruinous(self, rule: ast.ParsedRule) -> bool:
        player = self.book.player
        return (
            any(builtins(rule, "lose", "restart"))
            or player in self.book.removed(rule)
            or any(
                isinstance(action, ast.MethodCall)
                and action.method in ("kill", "damage")
                and self.book.target(rule, action.target) == player
                for action in rule.actions
            )
        )

    def _of_rules(self, rules: list[ast.ParsedRule]) -> tuple[int, ...]:
        # What a level does as it starts is over before a player can act, unless it waits.
        to_come = (rule for rule in rules if rule.event.source != "game" or any(builtins(rule, "wait")))
        return tuple(index for rule in to_come for index in self._steps_for(rule))

    def _steps_for(self, rule: ast.ParsedRule) -> tuple[int, ...]:
        """One step for each way of meeting the condition. They are numbered first, as rules may need one another."""
        if rule.key not in self._of_rule:
            ways = alternatives(rule, self.book.values)
            if rule.event.source == "timer":
                ways = [(*way, Need(subject="timer", name=rule.event.signal)) for way in ways]
            elif rule.event.menu:
                ways = [(*way, Need(subject="menu", name=rule.event.menu, value=_option(rule))) for way in ways]
            first = len(self.steps)
            self.steps += [Step(verb="wait")] * len(ways)
            self._of_rule[rule.key] = tuple(range(first, first + len(ways)))
            self._good_answers.setdefault(rule.event.entity, []).extend(_answers(rule))
            verb = self._verb(rule.event)
            for index, way in enumerate(ways, first):
                needs = [need.model_copy(update={"steps": self._helpers(need)}) for need in way]
                if rule.event.source == "state" and rule.event.signal.startswith("action_"):
                    self.steps[index] = self._press(rule, needs)
                elif (rule.event.source, rule.event.signal) == ("state", "terrain_broken"):
                    self.steps[index] = Step(verb="break", needs=tuple(needs))
                else:
                    self.steps[index] = self._step(verb, _source(rule.event), needs)
        return self._of_rule[rule.key]

    def _press(self, rule: ast.ParsedRule, needs: list[Need]) -> Step:
        """If the condition measures a distance, the place to press is at whatever it is measured to."""
        parts = ast.walk(rule.condition) if rule.condition else ()
        measures = (part for part in parts if isinstance(part, ast.Call) and part.function == "distance")
        ends = (end for measure in measures for end in measure.arguments)
        places = [end.name for end in ends if isinstance(end, ast.EntityRef) and end.name not in self.game.players]
        step = self._step("touch" if places else "wait", places[0] if places else "", needs)
        return step.model_copy(update={"action": rule.event.only})

    def _verb(self, event: ast.Event) -> Verb | Literal["wait"]:
        if verb := self.book.verb(event):
            return verb
        if event.source != "entity" or event.entity == self.book.player or self.book.manifest[event.component].builtin:
            return "wait"
        return "defeat" if "hurtbox" in self.book.traits[event.entity] else "touch"

    def _step(self, verb: Verb | Literal["wait"], entity: str, needs: list[Need]) -> Step:
        spawns = any(traits.get("spawner", {}).get("entity") == entity for _, traits in self._present)
        if not spawns and (sources := self._sources([entity])) and all(name != entity for name, _ in self._placed):
            needs = [*needs, Need(subject="count", name=entity, operator=">", value=0, steps=sources)]
        if verb == "wait":
            return Step(verb=verb, needs=tuple(needs))
        return Step(verb=verb, entity=entity, needs=tuple(needs), spawns=spawns)

    def _plain(self, verb: Literal["touch", "defeat"], entity: str) -> int:
        step = self._step(verb, entity, [])
        if step not in self.steps:
            self.steps.append(step)
        return self.steps.index(step)

    def _helpers(self, need: Need) -> tuple[int, ...]:
        """The steps that change what the need is about."""
        if need.subject == "score":
            items = {name for name, traits in self._present if traits.get("pickup", {}).get("score")}
            scoring = self._of_rules([rule for rule in self.useful if any(map(_is_gain, builtins(rule, "add_score")))])
            scoring += tuple(self._plain("defeat", name) for name, _ in self._droppers(items))
            return (*scoring, *(self._plain("touch", name) for name in sorted(items)))
        if need.subject == "var":
            return self._of_rules([rule for rule in self.useful if writes(rule, need.name) and _helps(rule, need)])
        if need.subject == "timer":
            starts = (rule for rule in self.useful if need.name in map(name_in, builtins(rule, "start_timer")))
            return self._of_rules(list(starts))
        if need.subject == "menu":
            return self._of_rules([rule for rule in self.useful if need.name in self.book.menus_opened(rule)])
        if need.subject == "item" and not need.is_met_by(0.0):
            pickups = {name for name, traits in self._present if traits.get("pickup", {}).get("kind") == need.name}
            return (*self._item_sources(need.name), *(self._plain("touch", name) for name in sorted(pickups)))
        if need.subject == "entity_var":
            return self._of_rules([rule for rule in self.useful if entity_writes(rule, need.name.partition(".")[2])])
        kinds = [kind for kind in self.book.kinds(need.name) if kind in self.cast]
        if need.subject != "count" or not kinds:
            return ()
        if need.operator in (">", ">=", "!="):
            return self._sources(kinds)
        return tuple(index for kind in kinds for index in self._removers(kind, need.name))

    def _removers(self, kind: str, counted: str) -> tuple[int, ...]:
        traits = self.book.traits[kind]
        direct = [
            self._plain("touch" if "pickup" in traits else "defeat", counted if counted in self.level.named else kind)
        ]
        removing = self._of_rules([rule for rule in self.useful if self.book.acts_on(rule, kind)])
        return (*direct * bool(traits.keys() & {"pickup", "hurtbox"}), *removing)

    def _sources(self, entities: list[str]) -> tuple[int, ...]:
        made = self._of_rules([rule for rule in self.useful if not self.book.made_by(rule).isdisjoint(entities)])
        # One that drops its own sort, or is dropped in a ring, must not be asked for again.
        droppers = [name for name, _ in self._droppers(entities) if name not in self._dropping]
        self._dropping += droppers
        made += tuple(self._plain("defeat", name) for name in droppers)
        del self._dropping[len(self._dropping) - len(droppers) :]
        return made

    def _droppers(self, entities: Collection[str]) -> list[tuple[str, str]]:
        """What may leave one of them behind: each as the name of its placement or its kind, and as its kind."""
        own = [each for each in self.level.placements if each.components]
        every = [(each.name or each.entity, each.entity, components_of(self.game, each)) for each in own]
        every += [(name, name, self.game.entities[name].components) for name in self.cast if name != self.book.player]
        dropped = (
            (name, kind)
            for name, kind, components in every
            for part, values in components.items()
            if self.book.plays(part, "drops") and any(x in entities for x, _ in self.book.products({part: values}))
        )
        return list(dict.fromkeys(dropped))

    def _item_sources(self, kind: str) -> tuple[int, ...]:
        def gives(rule: ast.ParsedRule) -> bool:
            return any(given in (kind, ANY_ITEM) and _is_gain(action) for given, action in self.book.gives(rule))

        return self._sources(self._items_of(kind)) + self._of_rules(list(filter(gives, self.useful)))

    def _items_of(self, kind: str) -> list[str]:
        return [name for name in self.cast if self.book.traits[name].get("pickup", {}).get("kind") == kind]

    def _extent(self) -> float:
        """The level's width and length together, in tiles."""
        return len(self.level.rows) + len(self.level.rows[0])

    def _seconds(self) -> int:
        """Ample time to cross the map several times, deal with everything on it, and sit out the longest wait."""
        waits = (need.value for step in self.steps for need in step.needs if need.subject == "time")
        delays = (
            argument.value
            for rule in self.rules
            for action in builtins(rule, "wait", "start_timer")
            for argument in action.arguments
            if isinstance(argument, ast.Constant)
        )
        longest = max((each for each in (*waits, *delays) if isinstance(each, float)), default=0)
        size, camera = self._extent(), self.level.camera
        scrolling = size * self.game.settings.tile_size / camera.speed if camera.mode == "scroll" else 0
        return int(min(MOST_SECONDS, BASE_SECONDS + size + 2 * len(self._placed) + longest + 2 * scrolling))


def _can_be_raised(event: ast.Event) -> bool:
    """A bot has no pointer. It could click what a person cannot see, and the win would prove nothing."""
    return event.source != "state" or not event.signal.startswith("pointer_")


def _source(event: ast.Event) -> str:
    """The placement that the event must come from, or else the kind of entity."""
    return event.entity and (event.only or event.entity)


def _option(rule: ast.ParsedRule) -> int:
    """The number of the menu's option that a rule waits for, or -1."""
    for part in ast.walk(rule.condition) if rule.condition else ():
        match part:
            case ast.Comparison((ast.EventArgument("option"), ast.Constant(float(number))), ("==",)):
                return int(number)
    return -1


def _is_gain(action: ast.Builtin) -> bool:
    amount = action.arguments[-1]
    return not isinstance(amount, ast.Unary) and not (
        isinstance(amount, ast.Constant) and isinstance(amount.value, float) and amount.value <= 0
    )


def _helps(rule: ast.ParsedRule, need: Need) -> bool:
    """False for a rule that only ever sets the variable to a wrong value."""
    changes = [action for action in builtins(rule, "set_var", "add_var") if name_in(action) in (need.name, None)]
    return any(
        action.name == "add_var"
        or not isinstance(value := action.arguments[1], ast.Constant)
        or need.is_met_by(value.value)
        for action in changes
    )


def _answers(rule: ast.ParsedRule) -> list[str | float]:
    """The choices, by text or by index, that a rule on a dialogue waits for."""
    parts = ast.walk(rule.condition) if rule.condition and rule.event.signal == "chosen" else ()
    return [
        operand.value
        for part in parts
        if isinstance(part, ast.Comparison) and part.operators == ("==",)
        if any(isinstance(operand, ast.EventArgument) for operand in part.operands)
        for operand in part.operands
        if isinstance(operand, ast.Constant) and isinstance(operand.value, str | float)
    ]
