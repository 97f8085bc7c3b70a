"""Reads the rules as a player would: what has to be done to set each one off, and what it brings about."""

from collections.abc import Iterator
from typing import Literal

from gamekiln.graph.manifest.spec import Manifest, any_own
from gamekiln.graph.model import Game, Level
from gamekiln.graph.rules import ast
from gamekiln.graph.rules.parser import parse_rule

Deed = Literal["touch", "defeat", "open"]

ANY_ENTITY = "*"
ENDINGS = ("win", "next_level", "goto_level")

_DEEDS: dict[tuple[str, str], Deed] = {
    ("Checkpoint", "reached"): "touch",
    ("Collectible", "collected"): "touch",
    ("CrumblingPlatform", "crumbled"): "touch",
    ("Dialogue", "chosen"): "touch",
    ("Dialogue", "closed"): "touch",
    ("Dialogue", "opened"): "touch",
    ("Spring", "bounced"): "touch",
    ("Switch", "switched_on"): "touch",
    ("TriggerZone", "triggered"): "touch",
    ("Boss", "phase_changed"): "defeat",
    ("Health", "damaged"): "defeat",
    ("Health", "died"): "defeat",
    ("Hurtbox", "hurt"): "defeat",
    ("Gate", "opened"): "open",
    ("Lock", "unlocked"): "open",
}


class Script:
    def __init__(self, game: Game, manifest: Manifest) -> None:
        self.game, self.manifest = game, manifest
        self.player = game.player
        shared = [parse_rule(rule, game, manifest) for rule in game.rules]
        self._rules = {
            level.name: shared + [parse_rule(rule, game, manifest) for rule in level.rules] for level in game.levels
        }
        self.has_own_code = any(any_own(entity.components, manifest) for entity in game.entities.values())

    def rules(self, level: Level) -> list[ast.ParsedRule]:
        return self._rules[level.name]

    def endings(self, level: Level) -> list[ast.ParsedRule]:
        return [rule for rule in self.rules(level) if any(builtins(rule, *ENDINGS))]

    def deed(self, event: ast.Event) -> Deed | None:
        """What the player does to the event's entity to raise it; `None` if it may come about in some other way."""
        if event.source != "entity" or event.entity == self.player:
            return None
        if self.game.entities[event.entity].components[event.component].get("group", "player") != "player":
            return None
        return _DEEDS.get((event.component, event.signal))

    def target(self, rule: ast.ParsedRule, target: ast.Expr) -> str:
        """The name of the entity that an action is aimed at, or ANY_ENTITY."""
        match target:
            case ast.EntityRef(name):
                return name
            case ast.Emitter():
                return rule.event.entity
            case ast.EventArgument() if self.deed(rule.event):
                return self.player
        return ANY_ENTITY

    def removed(self, rule: ast.ParsedRule) -> set[str]:
        return {self.target(rule, action.arguments[0]) for action in builtins(rule, "destroy")}

    def changed(self, rule: ast.ParsedRule) -> set[tuple[str, str]]:
        """The entities and components on which the rule calls a method or sets a parameter. Shutting opens no way."""
        return {
            (self.target(rule, action.target), action.component)
            for action in rule.actions
            if isinstance(action, ast.SetParameter)
            or (isinstance(action, ast.MethodCall) and action.method not in ("close", "stop"))
        }

    def acts_on(self, rule: ast.ParsedRule, entity: str) -> bool:
        return not {entity, ANY_ENTITY}.isdisjoint(self.removed(rule) | {name for name, _ in self.changed(rule)})


def builtins(rule: ast.ParsedRule, *names: str) -> Iterator[ast.Builtin]:
    return (action for action in rule.actions if isinstance(action, ast.Builtin) and action.name in names)


def name_in(action: ast.Builtin) -> str | None:
    """The entity, level, timer or variable that an action names first; `None` if it is worked out in play."""
    first = action.arguments[0]
    return first.value if isinstance(first, ast.Constant) and isinstance(first.value, str) else None


def writes(rule: ast.ParsedRule, variable: str) -> bool:
    return any(name_in(action) in (variable, None) for action in builtins(rule, "set_var", "add_var"))
