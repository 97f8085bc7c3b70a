"""Reads the rules as a player would: what has to be done to set each one off, and what it brings about."""

import math
from collections.abc import Iterable, Iterator
from typing import Literal, get_args

from gamekiln.graph.manifest.spec import Manifest, Words, listed
from gamekiln.graph.manifest.traits import tags_of, traits_of
from gamekiln.graph.model import Components, Game, Level
from gamekiln.graph.rules import ast, vocabulary
from gamekiln.graph.rules.analysis import plain_rules, possible_names, possible_values
from gamekiln.graph.rules.parser import parse_rules
from gamekiln.graph.rules.values import Value, text

Verb = Literal["touch", "defeat", "open"]

ANY_ENTITY = ANY_ITEM = "*"
ENDINGS = ("win", "next_level", "goto_level")


class RuleBook:
    def __init__(self, game: Game, manifest: Manifest) -> None:
        self.game, self.manifest = game, manifest
        self.player = game.player
        self._groups = game.groups()
        self._entity_values: dict[str, list[Value] | None] = {}
        self.traits = {name: traits_of(entity.components, manifest) for name, entity in game.entities.items()}
        shared = plain_rules(parse_rules(game.rules, game, manifest), game)
        own = {level.name: plain_rules(parse_rules(level.rules, game, manifest), game) for level in game.levels}
        self._rules = {name: shared + rules for name, rules in own.items()}
        self.every_rule = [*shared, *(rule for rules in own.values() for rule in rules)]
        used = {component for entity in game.entities.values() for component in entity.components}
        used |= game.scripts.keys() & manifest.keys()  # One script may attach another.
        self.has_unknowns = not (
            all(manifest[component].is_understood for component in used)
            and all(self.declared(action) is not None for rule in self.every_rule for action in rule.actions)
        )
        """The game uses something that does not declare itself to the audit, and so may do anything."""
        self.has_own_code = self.has_unknowns or bool(game.scripts)
        """What the bots go by. They need not take a script's word for it, since they can try."""

    def rules(self, level: Level) -> list[ast.ParsedRule]:
        return self._rules[level.name]

    def endings(self, level: Level) -> list[ast.ParsedRule]:
        return [rule for rule in self.rules(level) if any(builtins(rule, *ENDINGS))]

    def declared(self, part: ast.Action | ast.Event) -> Words | None:
        """What an action or a component's signal tells the audit; `None` if it tells it nothing."""
        match part:
            case ast.Builtin(name):
                return {} if vocabulary.action(name).audited else None
            case (
                ast.MethodCall(component=component, method=member)
                | ast.SetParameter(component=component, name=member)
                | ast.Event("entity", component=component, signal=member)
            ):
                return self.manifest[component].declared(member)
        return None

    def says(self, part: ast.Action | ast.Event, word: str) -> bool:
        return word in (self.declared(part) or ())

    def having(self, word: str, components: Iterable[str]) -> bool:
        """Whether one of these components has the word in the tag of its class."""
        return any(word in (self.manifest[name].declared() or ()) for name in components)

    def plays(self, component: str, *kinds: str) -> bool:
        """Whether the component has one of these kinds of `@role` or `@traversal`."""
        return any(kind in kinds for kind, _ in tags_of(self.manifest[component]))

    def verb(self, event: ast.Event) -> Verb | None:
        """What the player does to the event's entity to raise it; `None` if it may come about in some other way."""
        words = self.declared(event)
        if not words or event.entity in self.game.players:
            return None
        if "by" in words and self.game.entities[event.entity].components[event.component][words["by"]] != "player":
            return None
        return next((verb for verb in get_args(Verb) if verb in words), None)

    def target(self, rule: ast.ParsedRule, target: ast.Expr, sure: bool = False) -> str:
        """The name of the entity that an action is aimed at, or ANY_ENTITY."""
        event = rule.event
        match target:
            case ast.EntityRef(name):
                return name
            case ast.Emitter():
                return event.entity
            case ast.EventArgument(_, index) if self.verb(event):
                # Text names an entity too.
                is_entity = self.manifest[event.component].signals[event.signal].arguments[index].type == "Node"
                if not sure or (is_entity and not self.says(event, "by") and not self.says(event, "anyone")):
                    return self.player
        return ANY_ENTITY

    def removed(self, rule: ast.ParsedRule, sure: bool = False) -> set[str]:
        return {self.target(rule, action.arguments[0], sure) for action in builtins(rule, "destroy")}

    def changed(self, rule: ast.ParsedRule, sure: bool = False) -> set[tuple[str, str]]:
        """The entities and components on which the rule calls a method or sets a parameter. Shutting opens no way."""
        return {
            (self.target(rule, action.target, sure), action.component)
            for action in rule.actions
            if not isinstance(action, ast.Builtin) and not self._shuts(action)
        }

    def _shuts(self, action: ast.MethodCall | ast.SetParameter) -> bool:
        if isinstance(action, ast.MethodCall) and self.declared(action) is None:
            return action.method in ("close", "stop")  # Good enough for warnings and for the bots.
        return self.says(action, "shuts")

    def acts_on(self, rule: ast.ParsedRule, entity: str) -> bool:
        return not {entity, ANY_ENTITY}.isdisjoint(self.removed(rule) | {name for name, _ in self.changed(rule)})

    def assigned(self, rule: ast.ParsedRule) -> Iterator[tuple[ast.SetParameter, set[str]]]:
        """The rule's changes to parameters that name an entity, each with the names that it may give."""
        for action in rule.actions:
            if (
                isinstance(action, ast.SetParameter)
                and self.manifest[action.component].parameters[action.name].refers == "entity"
            ):
                yield action, self._names(action.value)

    def kinds(self, name: str) -> list[str]:
        """Those that an entity's name, a tag or a placement's name stands for."""
        return self._groups.get(name, [name])

    def values(self, value: ast.Expr) -> list[Value] | None:
        """All that it can come to, besides null; None if that is not known."""
        if not isinstance(value, ast.EntityVar) or self.has_unknowns:
            return possible_values(value, self.game)
        if value.name not in self._entity_values:
            holders = [each.vars for each in self.game.entities.values()]
            holders += [each.vars for level in self.game.levels for each in level.placements]
            found: list[list[Value] | None] = [[each[value.name]] for each in holders if value.name in each]
            for action in (action for rule in self.every_rule for action in entity_writes(rule, value.name)):
                found.append(
                    possible_values(action.arguments[2], self.game) if action.name == "set_entity_var" else None
                )
            self._entity_values[value.name] = None if None in found else [x for each in found for x in each or ()]
        return self._entity_values[value.name]

    def texts(self, value: ast.Expr) -> set[str] | None:
        values = self.values(value)
        return None if values is None else set(map(text, values))

    def spawns(self, rule: ast.ParsedRule) -> list[str]:
        """Each entity as often as the rule may spawn it."""
        actions = builtins(rule, "spawn", "spawn_at")
        return [name for action in actions for name in self._names(action.arguments[0]) - {self.player}]

    def gives(self, rule: ast.ParsedRule) -> Iterator[tuple[str, ast.Builtin]]:
        """Each kind of item that an action may add to; ANY_ITEM where that is not known."""
        for action in builtins(rule, "add_item"):
            kinds = self.texts(action.arguments[0])
            yield from ((kind, action) for kind in ([ANY_ITEM] if kinds is None else sorted(kinds)))

    def _names(self, value: ast.Expr) -> set[str]:
        """The entities that a value may name: all, unless its values are known or it is a variable set to such."""
        values = [value]
        if isinstance(value, ast.Var) and not self.has_unknowns:
            settings = (action for rule in self.every_rule for action in builtins(rule, "set_var"))
            values = [action.arguments[1] for action in settings if name_in(action) in (value.name, None)]
        found = [self.texts(each) for each in values]
        return {name for name in self.game.entities if any(each is None or name in each for each in found)}

    def made_by(self, rule: ast.ParsedRule) -> set[str]:
        """The entities that it spawns, or sets a spawner or a weapon to make."""
        spawned = set(self.spawns(rule))
        return spawned.union(*(names for action, names in self.assigned(rule) if self.says(action, "makes")))

    def menus_opened(self, rule: ast.ParsedRule) -> set[str]:
        names = (action.arguments[0] for action in builtins(rule, "open_menu"))
        return {menu for name in names for menu in possible_names(name, self.game.menus, self.game)}

    def wired_by(self, rule: ast.ParsedRule) -> set[str]:
        """The entities that it makes the target of a switch, by setting one or by making one."""
        made = (self.traits[name] for name in self.made_by(rule))
        wired = self.targets_of(traits["switch"].get("target") for traits in made if "switch" in traits)
        for action in (each for each in rule.actions if isinstance(each, ast.SetParameter)):
            if dict(self.manifest[action.component].traversals).get("switch", {}).get("target") == action.name:
                wired |= self._names(action.value) | self.targets_of(self.texts(action.value) or ())
        return wired

    def targets_of(self, targets: Iterable[object]) -> set[str]:
        """The kinds that switches with these targets may work."""
        return {kind for each in targets for name in listed(each) for kind in self.kinds(name)}

    def products(self, components: Components) -> Iterator[tuple[str, float]]:
        """What an entity with these components makes, and the most of each."""
        for component, values in components.items():
            for member, words in self.manifest[component].audit.items():
                if "makes" in words and isinstance(values[member], list):
                    yield from ((each, 1 if self.plays(component, "drops") else math.inf) for each in values[member])
                elif "makes" in words and values[member]:
                    yield values[member], values.get(words.get("limit", "")) or math.inf


def builtins(rule: ast.ParsedRule, *names: str) -> Iterator[ast.Builtin]:
    return (action for action in rule.actions if isinstance(action, ast.Builtin) and action.name in names)


def name_in(action: ast.Builtin) -> str | None:
    """The entity, level, timer or variable that an action names first; `None` if it is worked out in play."""
    first = action.arguments[0]
    return first.value if isinstance(first, ast.Constant) and isinstance(first.value, str) else None


def writes(rule: ast.ParsedRule, variable: str) -> bool:
    return any(name_in(action) in (variable, None) for action in builtins(rule, "set_var", "add_var"))


def entity_writes(rule: ast.ParsedRule, variable: str) -> list[ast.Builtin]:
    actions = builtins(rule, *vocabulary.ON_ONE_ENTITY.values())
    return [action for action in actions if action.arguments[1] == ast.Constant(variable)]
