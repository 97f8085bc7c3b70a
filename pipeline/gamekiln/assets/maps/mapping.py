"""The graph's tables of what an editor's layers, values, objects and properties mean."""

import os
import posixpath
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from gamekiln.assets.maps.drawing import LeftOut, Property, Target
from gamekiln.graph.manifest.spec import Parameter
from gamekiln.graph.model import Components
from gamekiln.graph.parameters import ITEM_TYPES
from gamekiln.graph.parts import is_remark, read_part
from gamekiln.graph.paths import Path
from gamekiln.graph.report import shown
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.legend import TERRAIN, own_parameters, resolve_meaning
from gamekiln.graph.resolve.looks import own_look
from gamekiln.graph.resolve.map_data import Meaning
from gamekiln.graph.source import MappingSource, MeaningSource
from gamekiln.graph.suggest import closest, did_you_mean, fold, match, quote
from gamekiln.graph.text import load_document
from gamekiln.system.files import beside, is_relative

T = TypeVar("T")
_IGNORE = "ignore"
_LOOK = ("sprite", "color")
Offset = Callable[[Target], list[float]]
"""From a placement to a point, in cells."""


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
        if isinstance(raw, str) and raw not in self._context.entities and match(raw, [_IGNORE]):
            return Use(None)
        fill = False
        if isinstance(raw, dict) and isinstance(raw.get("fill"), bool):
            raw, fill = {key: value for key, value in raw.items() if key != "fill"}, raw["fill"]
        return Use(resolve_meaning(raw, self._context.entities, path, self._context), fill)


class Parameters:
    """An object's properties, as the parameters of one placement."""

    def __init__(self, mapping: Mapping, left_out: LeftOut, context: Context) -> None:
        self._mapping, self._left_out, self._context = mapping, left_out, context
        self._known: dict[str, dict[str, list[str]]] = {}

    def of(
        self, entity: str, names: tuple[str, ...], properties: Iterable[Property], offset: Offset, path: Path
    ) -> Components:
        context = self._context
        components: Components = {}
        for each in properties:
            if full_name := self._destination(entity, names, each):
                component, _, name = full_name.partition(".")
                value = _converted(each.value, context.library.manifest[component].parameters[name], offset)
                with context.report.pointing_at(each.spot):
                    own = own_parameters(entity, context.entities[entity], {component: {name: value}}, path, context)
                components.setdefault(component, {}).update(own[component])
        return components

    def look(self, entity: str, names: tuple[str, ...], properties: Iterable[Property], under: str, path: Path) -> str:
        """From the properties that the mapping sends to `sprite` or `color`."""
        context = self._context
        given = {word: each for each in properties if (word := self._of_look(entity, names, each))}
        for word in filter(given.__contains__, _LOOK):
            value, spot = given[word].value, given[word].spot
            if word == "sprite" and isinstance(value, str) and is_relative(value) and "." in value:
                # An editor writes a path from its own file, and the graph's start at the file that names the map.
                root, start = context.files.root, posixpath.dirname(context.locator.file_of(path))
                value = os.path.relpath(root / beside(spot().file, value), root / start)
            with context.report.pointing_at(spot):
                source = read_part(MeaningSource, {"entity": entity, word: value}, path, context.report)
                under = own_look(entity, source.sprite, source.color, path, context, under)
        return under

    def _of_look(self, entity: str, names: tuple[str, ...], source: Property) -> str | None:
        wanted, written_at = self._renamed((*names, entity), source)
        is_free = written_at and fold(wanted) not in self._parameters(entity) and not _is_blank(source.value)
        return match(wanted, _LOOK) if is_free else None

    def unused(self, owner: str, names: tuple[str, ...], properties: Iterable[Property]) -> None:
        """Of something that has no parameters: the map, a layer, or terrain."""
        for each in properties:
            if not _is_blank(each.value) and not match(self._renamed(names, each)[0], [_IGNORE]):
                self._name(owner, each, "only entities have parameters.")

    def _destination(self, entity: str, names: tuple[str, ...], source: Property) -> str | None:
        """`Component.parameter`."""
        wanted, written_at = self._renamed((*names, entity), source)
        if written_at and match(wanted, [_IGNORE]):
            return None
        known = self._parameters(entity)
        fitting = known.get(fold(wanted), [])
        if len(fitting) == 1:
            return fitting[0]
        if entity in self._context.doubtful or _is_blank(source.value) or self._of_look(entity, names, source):
            return None
        every = sorted({name for each in known.values() for name in each})
        if written_at and not self._context.report.failed(written_at):
            message = f"{entity} has {'more than one' if fitting else 'no'} parameter {quote(wanted)}"
            self._context.report.error("E_UNKNOWN_PARAM", written_at, message, did_you_mean(wanted, fitting or every))
        elif not written_at:
            near = None if source.built_in else closest(wanted, list(known))
            options = fitting or (known[near] if near else [])
            reason = f"did you mean {' or '.join(options)}?" if options else f"{entity} has no such parameter."
            if match(source.name, _LOOK) and not options:
                reason = f'to make it the look of this one, add "{source.name}": "{fold(source.name)}" to "properties".'
            if source.built_in and source.name == "size":
                reason = f'for one in every cell, map it to {{"entity": "{entity}", "fill": true}}.'
            self._name(entity, source, reason)
        return None

    def _renamed(self, names: tuple[str, ...], source: Property) -> tuple[str, Path | None]:
        entry = self._mapping.properties.find([*(f"{name}.{source.name}" for name in names), source.name])
        return (entry.value, entry.path) if entry else (source.name, None)

    def _name(self, owner: str, source: Property, reason: str) -> None:
        hint = f'{reason} To leave it out, add "{source.name[:60]}": "ignore" to "properties"'
        what = source.name if source.built_in else f"property {quote(source.name)}"
        self._left_out.add(f"the {what} of {owner}", hint, source.spot)

    def _parameters(self, entity: str) -> dict[str, list[str]]:
        """Full names, by each way of writing them."""
        if entity not in self._known:
            known = self._known[entity] = {}
            for component in self._context.entities[entity].components:
                for name in self._context.library.manifest[component].parameters:
                    for spelling in (name, f"{component}.{name}", f"{component}{name}"):
                        known.setdefault(fold(spelling), []).append(f"{component}.{name}")
        return self._known[entity]


def _is_blank(value: Any) -> bool:
    return value in ("", [])


def _converted(value: Any, parameter: Parameter, offset: Offset) -> Any:
    """Editors lack some of the types, so text may stand for any of them."""
    if isinstance(value, Target):
        return [offset(value)] if parameter.type in ITEM_TYPES else offset(value)
    if isinstance(value, list):
        return [offset(item) if isinstance(item, Target) else item for item in value]
    if parameter.type == "String" and isinstance(value, int | float) and not isinstance(value, bool):
        return f"{value:.15g}"
    if not isinstance(value, str) or parameter.type in ("String", "Color"):
        return value
    document = load_document(value.encode(errors="replace"), "")
    parsed = value if document.mistakes else document.value
    if parameter.type == "PackedStringArray" and not isinstance(parsed, list):
        return value.splitlines()
    return parsed
