"""The graph's tables of what an editor's layers, values, objects and properties mean."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from gamekiln.graph.parts import is_remark
from gamekiln.graph.paths import Path
from gamekiln.graph.report import shown
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.legend import TERRAIN, resolve_meaning
from gamekiln.graph.resolve.map_data import Meaning
from gamekiln.graph.source import MappingSource
from gamekiln.graph.suggest import fold, match

T = TypeVar("T")
IGNORE = "ignore"


class Use(NamedTuple):
    """What to make of something. No meaning: leave it out, as the graph asks."""

    meaning: Meaning | None
    fill: bool = False


class Entry(NamedTuple, Generic[T]):
    value: T
    path: Path


@dataclass
class Table(Generic[T]):
    """Names match as they do everywhere in a graph, in any letter case; an exact match comes first."""

    entries: dict[str, Entry[T]] = field(default_factory=dict)
    _folded: dict[str, Entry[T]] = field(default_factory=dict)

    def add(self, name: str, value: T, path: Path) -> None:
        self.entries[name] = self._folded[fold(name)] = Entry(value, path)

    def find(self, names: Iterable[str]) -> Entry[T] | None:
        return next(filter(None, (self.entries.get(name) or self._folded.get(fold(name)) for name in names)), None)


class Mapping:
    def __init__(self, own: MappingSource, path: Path, context: Context) -> None:
        self.layers: Table[Use] = Table()
        self.values: Table[Use] = Table()
        self.objects: Table[Use] = Table()
        self.properties: Table[str] = Table()
        self._context = context
        self._by_fold = {fold(name): Meaning(cell) for name, cell in TERRAIN.items()}
        self._by_fold |= {fold(name): Meaning(entity=name) for name in context.entities}
        if context.mapping:
            self._read(context.mapping, ("mapping",))
        self._read(own, path)

    def implied(self, names: Iterable[str]) -> Use | None:
        """What is called after an entity or a terrain needs no entry."""
        return next((Use(self._by_fold[fold(name)]) for name in names if fold(name) in self._by_fold), None)

    def _read(self, source: MappingSource, path: Path) -> None:
        for key, table in (("layers", self.layers), ("values", self.values), ("objects", self.objects)):
            for name, raw in getattr(source, key).items():
                if not is_remark(name):
                    table.add(name, self._use(raw, (*path, key, name)), (*path, key, name))
        for name, raw in source.properties.items():
            if isinstance(raw, str):
                self.properties.add(name, raw, (*path, "properties", name))
            else:
                hint = 'write a parameter as "COMPONENT.PARAMETER", or "ignore"'
                self._context.report.error(
                    "E_SCHEMA", (*path, "properties", name), f"this cannot be {shown(raw)}", hint
                )

    def _use(self, raw: Any, path: Path) -> Use:
        if isinstance(raw, str) and raw not in self._context.entities and match(raw, [IGNORE]):
            return Use(None)
        fill = False
        if isinstance(raw, dict) and isinstance(raw.get("fill"), bool):
            raw, fill = {key: value for key, value in raw.items() if key != "fill"}, raw["fill"]
        return Use(resolve_meaning(raw, self._context.entities, path, self._context), fill)
