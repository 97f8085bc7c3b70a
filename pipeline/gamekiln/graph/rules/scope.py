"""The names that a rule may use, and how a dotted name finds its component."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Literal

from gamekiln.graph.manifest.spec import ComponentSpec, Manifest
from gamekiln.graph.model import Game
from gamekiln.graph.rules.ast import Event
from gamekiln.graph.rules.tokens import RuleError, Token
from gamekiln.graph.suggest import did_you_mean, listing, match, quote

MemberKind = Literal["signal", "method", "property", "parameter"]
_READY = Event("game", "ready")


class AlreadyReported(Exception):
    """The rule leans on something that has an error of its own."""


@dataclass(frozen=True)
class Scope:
    manifest: Manifest
    entities: Mapping[str, Collection[str]] = field(default_factory=dict)
    """Component names by entity."""
    sounds: Collection[str] = ()
    levels: Collection[str] = ()
    event: Event | None = _READY
    """None when the event could not be read."""
    doubtful: Collection[str] = ()
    """Entities whose components could not all be read."""

    @classmethod
    def of(cls, game: Game, manifest: Manifest) -> "Scope":
        entities = {name: entity.components for name, entity in game.entities.items()}
        return cls(manifest, entities, game.sounds, [level.name for level in game.levels])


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

    def member(self, entity: str | None, tokens: list[Token], kind: MemberKind) -> tuple[ComponentSpec, str]:
        """`[Component.]member` of an entity, or of whichever entity an event hands over."""
        try:
            return self._member(entity, tokens, kind)
        except RuleError:
            if entity in self.scope.doubtful:
                raise AlreadyReported from None
            raise

    def _member(self, entity: str | None, tokens: list[Token], kind: MemberKind) -> tuple[ComponentSpec, str]:
        manifest, entities = self.scope.manifest, self.scope.entities
        present = entities[entity] if entity else sorted({name for each in entities.values() for name in each})
        owner = entity or "the entity"
        if len(tokens) > 2:
            raise RuleError(tokens[2].start, "this name has too many parts", f"write Entity.Component.{kind}")
        if len(tokens) == 2:
            owner = self.pick(tokens[0], present, f"{owner} has no component")
            present = [owner]
        specs = [manifest[name] for name in present if name in manifest]
        offered = sorted({name for spec in specs for name in _members(spec, kind)})
        last = tokens[-1]
        elsewhere = [spec.name for spec in manifest.values() if last.text in _members(spec, kind)]
        if elsewhere and not match(last.text, offered):
            hint = f"it belongs to {listing(elsewhere)}; add that component, or name another entity"
            raise RuleError(last.start, f"{owner} has no {kind} {quote(last.text)}", hint)
        name = self.pick(last, offered, f"{owner} has no {kind}", "`gamekiln components` lists them all")
        holders = [spec for spec in specs if name in _members(spec, kind)]
        if len(holders) > 1:
            hint = "say which: " + " or ".join(f"{spec.name}.{name}" for spec in holders)
            raise RuleError(last.start, f"more than one component of {owner} has the {kind} {quote(name)}", hint)
        return holders[0], name


def _members(spec: ComponentSpec, kind: MemberKind) -> Collection[str]:
    if kind == "property":
        return [*spec.parameters, *spec.readable]
    return spec.signals if kind == "signal" else spec.methods if kind == "method" else spec.parameters
