"""Locked doors that nothing can open."""

from collections.abc import Iterator
from functools import cached_property

from gamekiln.graph.checks.scripts import Scripts
from gamekiln.graph.manifest.spec import Manifest
from gamekiln.graph.manifest.traits import traits_of
from gamekiln.graph.model import Components, Game, Level
from gamekiln.graph.rules import ast
from gamekiln.graph.rules.parser import parse_rules
from gamekiln.graph.suggest import match, nearest_or, quote
from gamekiln.kits.spatial.audit.site import Finding
from gamekiln.kits.spatial.level.layout import layout_of
from gamekiln.playtest.bots.rulebook import ANY_ITEM, RuleBook
from gamekiln.system.files import Files

_DOOR = "Door"


class Locks:
    def __init__(self, game: Game, manifest: Manifest, files: Files) -> None:
        self._game, self._manifest, self._files = game, manifest, files

    def never_opened(self, level: Level) -> Iterator[Finding]:
        for door in (each for each in layout_of(level).doors if each.locked):
            if self._is_opened_by_code(door.name, level) or (door.key and {door.key, ANY_ITEM} & self._given):
                continue
            what = f"the door {quote(door.name)}" if door.name else "this door"
            if door.key:
                message = f"{what} needs the item {quote(door.key)}, and nothing gives it"
                yield Finding("W_NO_KEY", door.origin, door.at, message, self._how_to_give(door.key))
            else:
                hint = f"give it a key, or call {door.name or 'its name'}.open() in a rule"
                yield Finding(
                    "W_NO_KEY", door.origin, door.at, f"{what} is locked with no key, and no rule opens it", hint
                )

    def _how_to_give(self, key: str) -> str:
        kinds = {name: self._kind(entity.components) for name, entity in self._game.entities.items()}
        if holders := [name for name, kind in kinds.items() if kind == key]:
            return f"place a {holders[0]}"
        if (entity := match(key, kinds)) and kinds[entity]:
            return f"a key is a pickup's `kind`, and that of {entity} is {quote(kinds[entity])}"
        return nearest_or(key, sorted(self._given), f"place a Collectible of that `kind`, or add_item('{key}', 1)")

    def _is_opened_by_code(self, name: str, level: Level) -> bool:
        if self._scripts.names_given_to(r"open|unlock|toggle|is_locked|doors") != set():
            return True
        for rule in parse_rules([*self._game.rules, *level.rules], self._game, self._manifest):
            for action in (*rule.actions, *rule.otherwise):
                if isinstance(action, ast.Builtin):
                    target = action.arguments[0] if action.name == "destroy" else None
                    acts = isinstance(target, ast.EntityRef) or rule.event.component == _DOOR
                else:
                    target, acts = action.target, action.component == _DOOR and not self._book.says(action, "shuts")
                if target and acts and (not isinstance(target, ast.EntityRef) or target.name in (name, _DOOR)):
                    return True
        return any(
            {name, _DOOR} & self._book.targets_of([traits["switch"].get("target")])
            for traits in (traits_of(each, self._manifest) for each in self._appearing)
            if "switch" in traits
        )

    @cached_property
    def _given(self) -> set[str]:
        """Items are carried from level to level, so any level may give one."""
        given = {kind for rule in self._book.every_rule for kind, _ in self._book.gives(rule)}
        of_scripts = self._scripts.names_given_to(r"add_items?|GameState\.items")
        given |= {ANY_ITEM} if of_scripts is None else of_scripts
        return given | {kind for components in self._appearing if (kind := self._kind(components))}

    @cached_property
    def _appearing(self) -> list[Components]:
        """The components of all that is placed, and of all that those, rules or scripts may make."""
        game, book = self._game, self._book
        found = [
            {
                name: values | each.components.get(name, {})
                for name, values in game.entities[each.entity].components.items()
            }
            for level in game.levels
            for each in level.placements
        ]
        spawned = self._scripts.names_given_to(r"spawn\w*|create|instantiate")
        names = {name for rule in book.every_rule for name in book.made_by(rule)}
        names |= set(game.entities) if spawned is None else spawned
        done: set[str] = set()
        while new := (names | {name for each in found for name, _ in book.products(each)}) - done:
            done |= new
            found += (game.entities[name].components for name in sorted(new) if name in game.entities)
        return found

    def _kind(self, components: Components) -> str:
        return str(traits_of(components, self._manifest).get("pickup", {}).get("kind", ""))

    @cached_property
    def _book(self) -> RuleBook:
        return RuleBook(self._game, self._manifest)

    @cached_property
    def _scripts(self) -> Scripts:
        return Scripts(self._game, self._files)
