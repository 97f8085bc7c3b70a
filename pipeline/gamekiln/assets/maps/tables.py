"""One table of a mapping: entries by name, and by a property, as in `collides=true`."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from gamekiln.assets.maps.drawing import Property, Target
from gamekiln.assets.maps.nodes import to_number
from gamekiln.assets.maps.shapes import NO_SHAPE
from gamekiln.graph.paths import Path
from gamekiln.graph.suggest import fold

T = TypeVar("T")
ANY = "*"


class Entry(NamedTuple, Generic[T]):
    value: T
    path: Path


class Selector(NamedTuple):
    name: str
    """Folded, and perhaps after a layer's name."""
    value: str

    def fits(self, each: Property) -> bool:
        if self.value == ANY:
            return each.value not in (False, None, "", [], NO_SHAPE)
        values = [*(each.value if isinstance(each.value, list) else [each.value]), *(each.words or ())]
        return any(map(self._is, values))

    def _is(self, value: Any) -> bool:
        if to_number(value) is not None and to_number(self.value) is not None:
            return to_number(value) == to_number(self.value)
        return not isinstance(value, Target) and fold(str(value)) == fold(self.value)


@dataclass
class Table(Generic[T]):
    """Names match as they do everywhere in a graph, in any letter case; an exact match comes first."""

    entries: dict[str, Entry[T]] = field(default_factory=dict)
    selectors: list[tuple[Selector, Entry[T]]] = field(default_factory=list)
    """The first that fits counts."""
    seen: set[str] = field(default_factory=set)
    """The properties that the selectors were held against, as a selector would spell them."""
    _folded: dict[str, Entry[T]] = field(default_factory=dict)

    def add(self, name: str, value: T, path: Path) -> None:
        """A map's own selectors come before those that all maps share."""
        self.entries[name] = entry = Entry(value, path)
        left, equals, right = name.partition("=")
        if equals and left.strip():
            self.selectors.append((Selector(fold(left), right.strip()), entry))
            self.selectors.sort(key=lambda each: each[1].path[0] == "mapping")
        else:
            self._folded[_folded(name)] = entry

    def find(self, names: Iterable[str]) -> Entry[T] | None:
        return next(filter(None, (self.entries.get(name) or self._folded.get(_folded(name)) for name in names)), None)

    def choose(
        self, names: tuple[str, ...], properties: Callable[[], Iterable[Property]], layer: str | None = None
    ) -> Entry[T] | None:
        """Entries for this layer alone come first. A property counts after a name, and before a whole tileset."""
        broad = [name for name in names if name.endswith(f":{ANY}")]
        known = list(properties()) if self.selectors else []
        prefixes = [""] if layer is None else [f"{layer}:", ""]
        self.seen.update(fold(prefix + each.name) for prefix in prefixes for each in known)
        for prefix in prefixes:
            fitting = (
                entry
                for selector, entry in self.selectors
                if any(selector.name == fold(prefix + each.name) and selector.fits(each) for each in known)
            )
            by_name = self.find(prefix + name for name in names if name not in broad)
            if found := by_name or next(fitting, None) or self.find(prefix + name for name in broad):
                return found
        return None

    def chooses_by(self, name: str) -> bool:
        return any(each.name == fold(name) or each.name.endswith(f":{fold(name)}") for each, _ in self.selectors)


def _folded(name: str) -> str:
    """A minus sign is no dash between words."""
    return name.strip() if re.fullmatch(r"\s*(-[0-9]+|[0-9]+-)\s*", name) else fold(name)
