"""The names that a rule may use, and how a dotted name finds its component."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Literal

from gamekiln.graph.controls import SYSTEM
from gamekiln.graph.manifest.spec import ComponentSpec, Manifest
from gamekiln.graph.model import Game, Table
from gamekiln.graph.rules.ast import Event
from gamekiln.graph.rules.tokens import RuleError, Token
from gamekiln.graph.rules.vocabulary import ABILITIES, FIRST_WORDS, Ability
from gamekiln.graph.suggest import did_you_mean, listing, match, quote

MemberKind = Literal["signal", "method", "property", "parameter"]
LOST_TAGS = "entities.*.tags"
"""In `Scope.doubtful` when some entity's tags could not be read."""
_READY = Event("game", "ready")


class AlreadyReported(Exception):
    """The rule leans on something that has an error of its own."""


@dataclass(frozen=True)
class Scope:
    manifest: Manifest
    entities: Mapping[str, Collection[str]] = field(default_factory=dict)
    """Component names by entity."""
    defined: Mapping[str, Collection[str]] = field(default_factory=dict)
    """The graph's names by their kind: `entity`, `sound`, `level`, `table`, `action`, `menu`."""
    groups: Mapping[str, Collection[str]] = field(default_factory=dict)
    """The entities that each tag, and each placement's name, stands for."""
    variables: Mapping[str, Collection[str]] = field(default_factory=dict)
    """Variable names by entity."""
    tables: Mapping[str, Table] = field(default_factory=dict)
    event: Event | None = _READY
    """None when the event could not be read."""
    doubtful: Collection[str] = ()
    """Entities and groups that could not be read whole, and such tables as `tables.NAME`."""
    abilities: Collection[Ability] = tuple(ABILITIES)
    row: tuple[str, int] | None = None
    """The table and the row that `row` stands for, in an option of a menu."""
    only_shown: bool = False
    """The expression is worked out whenever the screen is drawn, so it must not change how the game goes."""

    @classmethod
    def of(cls, game: Game, manifest: Manifest) -> "Scope":
        levels = [level.name for level in game.levels]
        actions = [each.name for each in game.controls.actions if each.name not in SYSTEM]
        return cls(
            manifest,
            {name: entity.components for name, entity in game.entities.items()},
            {
                "entity": game.entities,
                "sound": game.sounds,
                "level": levels,
                "table": game.tables,
                "action": actions,
                "menu": game.menus,
                "terrain": [kind.name for kind in game.terrain.values()],
            },
            game.groups(),
            {name: entity.vars for name, entity in game.entities.items()},
            game.tables,
        )

    def kinds(self, name: str | None) -> Collection[str]:
        """The entities that a name stands for; all of them if there is no name."""
        return self.entities if name is None else [name] if name in self.entities else self.groups[name]


class Names:
    """Resolves tokens in a scope, and remembers the ones that were not spelled as defined."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.respelled: dict[Token, str] = {}

    def pick(self, token: Token, choices: Collection[str], problem: str, otherwise: str = "") -> str:
        name = match(token.text, choices)
        if name is None:
            raise RuleError(token.start, f"{problem} {quote(token.text)}", did_you_mean(token.text, choices, otherwise))
        if name != token.text:
            self.respelled[token] = name
        return name

    def head(self, token: Token, words: Collection[str], problem: str) -> str:
        """The first part of a name: an entity, a group, or one of these words of the language.

        An entity comes before a group, and both before any word that the first release did not have.
        """
        first = [*self.scope.entities, *(word for word in words if word in FIRST_WORDS)]
        for choices in (first, self.scope.groups):
            if match(token.text, choices):
                return self.pick(token, choices, problem)
        if LOST_TAGS in self.scope.doubtful and not match(token.text, words):
            raise AlreadyReported
        later = (word for word in words if word not in FIRST_WORDS)
        return self.pick(token, [*first, *self.scope.groups, *later], problem)

    def is_own(self, name: str) -> bool:
        """Whether it is, in any letter case, an entity, a tag or a placement of the graph's."""
        return bool(match(name, self.scope.entities) or match(name, self.scope.groups))

    def components(self, entity: str | None) -> Collection[str]:
        entities = self.scope.entities
        if entity is not None and entity in entities:
            return entities[entity]
        return sorted({name for kind in self.scope.kinds(entity) for name in entities[kind]})

    def has_member(self, entity: str | None, tokens: list[Token]) -> bool:
        """Whether a component has a claim on the name, which comes before that of `x` or `vars`."""
        present = [name for name in self.components(entity) if name in self.scope.manifest]
        if len(tokens) == 1:
            present = [name for each in present for name in _members(self.scope.manifest[each], "property")]
        return match(tokens[0].text, set(present)) is not None

    def member(self, entity: str | None, tokens: list[Token], kind: MemberKind) -> tuple[ComponentSpec, str]:
        """`[Component.]member` of an entity or a group, or of whichever entity an event hands over."""
        try:
            return self._member(entity, tokens, kind)
        except RuleError:
            if self._is_doubtful(entity):
                raise AlreadyReported from None
            raise

    def variable(self, entity: str | None, token: Token) -> str:
        known = sorted({name for kind in self.scope.kinds(entity) for name in self.scope.variables.get(kind, ())})
        if token.text in known:
            return token.text
        if self._is_doubtful(entity) or (entity is None and self.scope.doubtful):
            raise AlreadyReported
        hint = did_you_mean(token.text, known, f'give the entity "vars": {{"{token.text}": 0}}')
        raise RuleError(token.start, f"{entity or 'the entity'} has no variable {quote(token.text)}", hint)

    def _is_doubtful(self, entity: str | None) -> bool:
        return entity is not None and any(each in self.scope.doubtful for each in (entity, *self.scope.kinds(entity)))

    def _member(self, entity: str | None, tokens: list[Token], kind: MemberKind) -> tuple[ComponentSpec, str]:
        manifest, present = self.scope.manifest, self.components(entity)
        owner = entity or "the entity"
        if len(tokens) > 2:
            raise RuleError(tokens[2].start, "this name has too many parts", f"write Entity.Component.{kind}")
        if len(tokens) == 2:
            owner = self.pick(tokens[0], present, f"{owner} has no component")
            present = [owner]
        specs = [manifest[name] for name in present if name in manifest]
        offered = sorted({name for spec in specs for name in _members(spec, kind)})
        last = tokens[-1]
        is_variable = any(last.text in self.scope.variables.get(each, ()) for each in self.scope.kinds(entity))
        if is_variable and kind in ("property", "parameter") and not match(last.text, offered):
            hint = f"it is a variable: write .vars.{last.text} in place of .{last.text}" + ", and use set_var" * (
                kind == "parameter"
            )
            raise RuleError(last.start, f"{owner} has no {kind} {quote(last.text)}", hint)
        elsewhere = [spec.name for spec in manifest.values() if last.text in _members(spec, kind)]
        if elsewhere and not match(last.text, offered):
            hint = f"it belongs to {listing(elsewhere)}; add that component, or name another entity"
            raise RuleError(last.start, f"{owner} has no {kind} {quote(last.text)}", hint)
        name = self.pick(last, offered, f"{owner} has no {kind}", "`gamekiln components` lists them all")
        holders = [spec for spec in specs if name in _members(spec, kind)]
        # The game's own component comes first, so that a member added to a built-in one breaks no rule.
        holders = [spec for spec in holders if not spec.builtin] or holders
        if len(holders) > 1:
            hint = "say which: " + " or ".join(f"{spec.name}.{name}" for spec in holders)
            raise RuleError(last.start, f"more than one component of {owner} has the {kind} {quote(name)}", hint)
        return holders[0], name


def _members(spec: ComponentSpec, kind: MemberKind) -> Collection[str]:
    if kind == "property":
        return [*spec.parameters, *spec.readable]
    return spec.signals if kind == "signal" else spec.methods if kind == "method" else spec.parameters
