"""`"extends": "Slime"`: an entity that starts from another. Objects merge, other values replace, and `null` removes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from gamekiln.graph import limits
from gamekiln.graph.diagnostics import Diagnostic, Severity
from gamekiln.graph.parts import is_remark
from gamekiln.graph.paths import Path, spell
from gamekiln.graph.report import Finding, shown
from gamekiln.graph.suggest import closest, did_you_mean, fold, match, matcher, nearest_or, quote

EXTENDS = "extends"
_SPRITE_SOURCES = ("generate", "ai", "generator", "file")
_USERS_KEYS = ("args", "vars")
"""Objects whose keys are the user's own words, in which letter case matters and null is a value."""


@dataclass
class Family:
    """Who extends whom in one graph."""

    graph: Any
    """With every entity written out in full."""
    bases: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """Of each heir, nearest first."""
    inherited: dict[str, str] = field(default_factory=dict)
    """For a path in an heir, the path in its base that the value came from."""
    orphans: set[str] = field(default_factory=set)
    """Heirs whose base is not known, because of an error."""
    findings: list[Finding] = field(default_factory=list)

    def heirs(self, base: str) -> list[str]:
        return [name for name, bases in self.bases.items() if base in bases]


def family_of(graph: Any) -> Family:
    key = match("entities", graph) if isinstance(graph, dict) else None
    entities = graph[key] if key else None
    if not isinstance(entities, dict) or len(entities) > limits.ENTITIES or not any(map(is_heir, entities.values())):
        return Family(graph)
    folder = _Folder(entities)
    return replace(folder.family, graph=graph | {key: {name: folder.whole(name) for name in entities}})


def is_heir(entity: Any) -> bool:
    return isinstance(entity, dict) and entity.get(match(EXTENDS, entity)) is not None


def base_of(name: str, entities: dict[str, Any]) -> Any:
    """What the entity starts from, in full. None if it extends nothing that exists."""
    folder = _Folder(entities)
    folder.whole(name)
    bases = folder.family.bases.get(name)
    return folder.whole(bases[0]) if bases else None


def bases_first(entities: dict[str, Any]) -> list[str]:
    bases = family_of({"entities": entities}).bases
    return sorted(entities, key=lambda name: len(bases.get(name, ())))


def model_in_full(short: str) -> dict[str, Any]:
    """`"hero.glb"` and `"fox"` as objects."""
    return {"file" if re.search(r"[./\\]", short) else "kind": short}


def model_under(old: Any, new: dict[str, Any]) -> Any:
    """What of a model stays under a change. A new height keeps the file; a kind takes none of a file's settings."""
    if isinstance(old, str) and fold(old) != "none":
        old = model_in_full(old)
    if not isinstance(old, dict):
        return None
    before, after = ({"file", "kind"}.intersection(map(fold, each)) for each in (old, new))
    return None if before and after and before.isdisjoint(after) else old


class _Folder:
    def __init__(self, entities: dict[str, Any]) -> None:
        self.family = Family(None)
        self._written = entities
        self._names = [name for name, each in entities.items() if isinstance(each, dict)]
        self._spelled = matcher(set(self._names))
        self._done: dict[str, Any] = {}

    def whole(self, name: str) -> Any:
        line, base = list(self._line(name)), None
        for each in reversed(line):
            if each not in self._done:
                self._done[each] = self._extended(each, base)
            base = each
        return self._done[name]

    def _line(self, name: str | None) -> Iterator[str]:
        """The entity and its bases, as far as one that is done."""
        seen: list[str] = []
        while name is not None:
            if name in seen:
                circle = " extends ".join([*seen[seen.index(name) :], name])
                self._note("error", "E_EXTENDS", ("entities", seen[-1], EXTENDS), circle, "remove one of these")
                return
            yield name
            seen.append(name)
            name = None if name in self._done else self._named_base(name)

    def _named_base(self, name: str) -> str | None:
        entity, place = self._written[name], ("entities", name, EXTENDS)
        if not is_heir(entity):
            return None
        word = entity[match(EXTENDS, entity)]
        if not isinstance(word, str):
            self._note("error", "E_SCHEMA", place, f"extends cannot be {shown(word)}", "write the name of one entity")
            return None
        if base := self._spelled(word):
            return base
        others = [each for each in self._names if each != name]
        self._note("error", "E_EXTENDS", place, f"there is no entity {quote(word)}", did_you_mean(word, others))
        self.family.orphans.add(name)
        return closest(word, others)

    def _extended(self, name: str, base: str | None) -> Any:
        entity = self._written[name]
        if not is_heir(entity):
            return entity
        own = {key: value for key, value in entity.items() if key != match(EXTENDS, entity)}
        if base is None or base in self.family.orphans:
            self.family.orphans.add(name)
        if base is not None:
            self.family.bases[name] = (base, *self.family.bases.get(base, ()))
        return self._over(self._done[base] if base else {}, own, ("entities", name), ("entities", base or ""))

    def _over(self, base: dict[str, Any], own: dict[str, Any], here: Path, there: Path) -> dict[str, Any]:
        merged, left = {}, dict(base)
        holder = fold(str(here[-1])) if len(here) > 2 else ""
        is_users, spelled = any(fold(str(step)) in _USERS_KEYS for step in here[2:]), matcher(base)
        for key, value in own.items():
            name = key if is_users else spelled(key) or key
            is_inherited, old = name in left, left.pop(name, None)
            if value is True and holder == "components":
                value = {}
            if isinstance(value, dict):
                old = model_under(old, value) if len(here) == 2 and fold(key) == "model" else old
                merges = isinstance(old, dict) and not (len(here) == 2 and fold(key) == "sprite" and _other(old, value))
                merged[key] = self._over(old if merges else {}, value, (*here, key), (*there, name))
            elif value is not None or (is_users and not is_inherited):
                merged[key] = value
            elif not is_inherited and not is_remark(key) and here[1] not in self.family.orphans:
                message = f"{here[1]} inherits no {quote(key)} here, so null removes nothing"
                hint = nearest_or(key, base, "remove this" + ", or write {} to add it" * (holder == "components"))
                self._note("warning", "W_NO_EFFECT", (*here, key), message, hint, on_key=True)
        self.family.inherited |= {spell((*here, key)): spell((*there, key)) for key in left}
        return left | merged

    def _note(self, severity: Severity, code: str, path: Path, message: str, hint: str, on_key: bool = False) -> None:
        self.family.findings.append(Finding(Diagnostic(severity, code, spell(path), message, hint), on_key=on_key))


def _other(old: dict[str, Any], new: dict[str, Any]) -> bool:
    """Whether a sprite comes from another source, whose settings have nothing to do with the old one's."""
    before, after = ({fold(key): each[key] for key in each if fold(key) in _SPRITE_SOURCES} for each in (old, new))
    return bool(after) and (before.keys() != after.keys() or before.get("generator") != after.get("generator"))
