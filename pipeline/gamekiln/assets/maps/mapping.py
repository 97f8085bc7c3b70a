"""The graph's tables of what an editor's layers, values, objects and properties mean."""

import os
import posixpath
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from gamekiln.assets.maps.drawing import Flips, LeftOut, Property, Spot, Target
from gamekiln.assets.maps.referring import as_reference, referred_ids
from gamekiln.assets.maps.shapes import NO_SHAPE, turned
from gamekiln.assets.maps.tables import Table
from gamekiln.graph.manifest.spec import Parameter
from gamekiln.graph.model import Components
from gamekiln.graph.parameters import ITEM_TYPES, BadValue, canonical
from gamekiln.graph.parts import is_remark, read_part
from gamekiln.graph.paths import Path
from gamekiln.graph.report import shown
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.editor_level import EditorLevel, Placed, Reference
from gamekiln.graph.resolve.legend import listed_terrain, own_parameters, resolve_meaning, symbol, terrain_beside
from gamekiln.graph.resolve.looks import own_look
from gamekiln.graph.resolve.map_data import Legend, Meaning
from gamekiln.graph.resolve.references import destination_of
from gamekiln.graph.source import MappingSource, MeaningSource
from gamekiln.graph.suggest import closest, did_you_mean, fold, match, quote
from gamekiln.graph.text import load_document
from gamekiln.system.files import beside, is_relative, normalize

_IGNORE, _SHAPE = "ignore", "shape"
_LOOK = ("sprite", "color")
_DRAWN = ("flip_x", "flip_y", "flip_diagonal", "rotation", "background")
Offset = Callable[[Target], list[float]]
"""From a placement to a point, in cells."""


class Use(NamedTuple):
    """What to make of something. No meaning: leave it out, as the graph asks."""

    meaning: Meaning | None
    fill: bool = False
    by_shape: bool = False
    """The terrain is whatever its collision shape is nearest to."""


class Mapping:
    def __init__(self, own: MappingSource, path: Path, context: Context, legend: Legend | None = None) -> None:
        """A `legend` is given for a map whose cells may be characters."""
        self.legend = legend
        self.layers: Table[Use] = Table()
        self.values: Table[Use] = Table()
        self.objects: Table[Use] = Table()
        self.properties: Table[str] = Table()
        self._context = context
        self._by_fold = {fold(name): Meaning(cell) for name, cell in listed_terrain(context).items()}
        self._by_fold |= {fold(name): Meaning(entity=name) for name in context.entities}
        if context.mapping:
            self._read(context.mapping, ("mapping",))
        self._read(own, path)

    def implied(self, names: Iterable[str]) -> Use | None:
        """What is called after an entity or a terrain needs no entry."""
        return next((Use(self._by_fold[fold(name)]) for name in names if fold(name) in self._by_fold), None)

    def in_legend(self, names: tuple[str, ...]) -> Use | None:
        return Use(self.legend[symbol(names[0])]) if self.legend and symbol(names[0]) in self.legend else None

    def chooses_by(self, name: str) -> bool:
        return any(table.chooses_by(name) for table in (self.layers, self.values, self.objects))

    def of_shape(self, kind: str) -> Meaning | None:
        """From above, every shape is a wall."""
        if not kind or match(kind, [NO_SHAPE]):
            return None
        terrain = terrain_beside((), self._context)
        name = match(kind, terrain) if self._context.genre.side_view else None
        return Meaning(terrain[name or "solid"])

    def flipped(self, meaning: Meaning, flips: Flips, left_out: LeftOut, spot: Spot) -> Meaning:
        """A slope or a conveyor that is drawn the other way round runs the other way."""
        kinds = self._context.terrain
        if meaning.entity or not any(flips) or meaning.terrain not in kinds:
            return meaning
        wanted = turned(kind := kinds[meaning.terrain], flips).played()
        for character in (meaning.terrain, *kinds):
            if kinds[character].played() | {"name": kind.name} == wanted:
                return meaning._replace(terrain=character)
        hint = f'add a kind to "terrain" that is like {kind.name} and runs that way, or use a tile that is not flipped'
        left_out.add(f"the flip of a tile of {kind.name}", hint, spot)
        return meaning

    def _read(self, source: MappingSource, path: Path) -> None:
        for key, table in (("layers", self.layers), ("values", self.values), ("objects", self.objects)):
            for name, raw in getattr(source, key).items():
                if not is_remark(name) or (name in ("#", "_") and self.legend is not None and table is self.values):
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
        if isinstance(raw, str) and match(raw, [_SHAPE]) and fold(raw) not in self._by_fold:
            return Use(Meaning(), by_shape=True)
        fill = False
        if isinstance(raw, dict) and isinstance(raw.get("fill"), bool):
            raw, fill = {key: value for key, value in raw.items() if key != "fill"}, raw["fill"]
        return Use(resolve_meaning(raw, self._context.entities, path, self._context), fill)


class Parameters:
    """An object's properties, as the parameters of one placement."""

    def __init__(self, mapping: Mapping, left_out: LeftOut, editor: EditorLevel, context: Context) -> None:
        self._mapping, self._left_out, self._editor, self._context = mapping, left_out, editor, context
        self._known: dict[str, dict[str, list[str]]] = {}
        self.unnamed_project = ""
        """One that was only found. Its defaults are not applied, since the game may have been tuned without them."""

    def of(
        self,
        at: Placed,
        names: tuple[str, ...],
        properties: Iterable[Property],
        under: Components,
        offset: Offset,
        path: Path,
    ) -> tuple[Components, list[Reference]]:
        """`under` is what the mapping gives the placement."""
        context, entity = self._context, at[0]
        components: Components = {}
        references = []
        for each in sorted(properties, key=lambda each: not each.is_default):
            if not (full_name := self._destination(entity, names, each)):
                continue
            component, _, name = full_name.partition(".")
            parameter, given = context.library.manifest[component].parameters[name], under.get(component, {})
            if each.is_default and self.unnamed_project:
                own = given.get(name, context.entities[entity].components[component][name])
                if not _gives(parameter, _converted(each, parameter, offset), own):
                    self._withhold(entity, each)
            elif found := as_reference(each.value, parameter, self._editor, context):
                references.append(Reference(at, component, name, *found, given, each.name, each.spot))
            elif _leads_elsewhere(each.value):
                self._name(entity, each, f"it refers to another level, where {full_name} cannot reach.")
            else:
                value = _converted(each, parameter, offset)
                if not each.is_default or self._takes_default(entity, each, parameter, value):
                    with context.report.pointing_at(each.spot):
                        own = own_parameters(
                            entity, context.entities[entity], {component: {name: value}}, path, context
                        )
                    components.setdefault(component, {}).update(own[component])
        return components, references

    def _takes_default(self, entity: str, source: Property, parameter: Parameter, value: Any) -> bool:
        """Nobody chose it for this object, so one that does not fit is no error."""
        context = self._context
        try:
            value = canonical(parameter, value)
        except BadValue as failure:
            self._name(entity, source, f"as its class's default, {failure.message}.")
            return False
        choices = [*context.defined.get(parameter.refers or "", ()), *(parameter.groups or ())]
        if parameter.refers and isinstance(value, str) and not match(value, choices):
            self._name(
                entity, source, f"its class's default is {quote(value)}, and there is no such {parameter.refers}."
            )
            return False
        return True

    def _withhold(self, entity: str, source: Property) -> None:
        hint = f'to apply the defaults, add "project": "{self.unnamed_project}" to the map; to do without, "none"'
        self._left_out.add(f"the class default {quote(source.name)} of {entity}", hint, source.spot)

    def look(self, entity: str, names: tuple[str, ...], properties: Iterable[Property], under: str, path: Path) -> str:
        """From the properties that the mapping sends to `sprite` or `color`."""
        context = self._context
        given = {word: each for each in properties if (word := self._of_look(entity, names, each))}
        for word in filter(given.__contains__, _LOOK):
            if given[word].is_default and self.unnamed_project:
                self._withhold(entity, given[word])
                continue
            value, spot = given[word].value, given[word].spot
            if word == "sprite" and isinstance(value, str) and is_relative(value) and "." in value:
                value = as_written(beside(spot().file, value), path, context)
            with context.report.pointing_at(spot):
                source = read_part(MeaningSource, {"entity": entity, word: value}, path, context.report)
                under = own_look(entity, source.sprite, source.color, path, context, under)
        return under

    def _of_look(self, entity: str, names: tuple[str, ...], source: Property) -> str | None:
        wanted, written_at = self._renamed((*names, entity), source)
        is_free = written_at and fold(wanted) not in self._parameters(entity) and not _is_blank(source)
        return match(wanted, _LOOK) if is_free else None

    def unused(self, owner: str, names: tuple[str, ...], properties: Iterable[Property], table: str = "") -> None:
        """Of something that has no parameters: the map, a layer, or terrain. `table` could choose it by them."""
        for each in properties:
            if not (_is_blank(each) or self._mapping.chooses_by(each.name)) and not match(
                self._renamed(names, each)[0], [_IGNORE]
            ):
                self._name(owner, each, _way_to_choose(each, table) if table else "only entities have parameters.")

    def _destination(self, entity: str, names: tuple[str, ...], source: Property) -> str | None:
        """`Component.parameter`."""
        wanted, written_at = self._renamed((*names, entity), source)
        if written_at and match(wanted, [_IGNORE]):
            return None
        known = self._parameters(entity)
        fitting = known.get(fold(wanted), [])
        if source.is_default and source.value in ("", []):
            return None
        if len(fitting) == 1:
            return fitting[0]
        if not (written_at or fitting) and referred_ids(source.value) and (way_out := self._way_out(entity)):
            return way_out
        if entity in self._context.doubtful or _is_blank(source) or self._of_look(entity, names, source):
            return None
        if not written_at and self._mapping.chooses_by(source.name):
            return None
        written_at = None if source.is_default else written_at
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

    def _way_out(self, entity: str) -> str | None:
        """A door has one use for a reference, whatever the property is called."""
        specs = (self._context.library.manifest[name] for name in self._context.entities[entity].components)
        return next((f"{spec.name}.{to}" for spec in specs if spec.builtin and (to := destination_of(spec))), None)

    def _renamed(self, names: tuple[str, ...], source: Property) -> tuple[str, Path | None]:
        entry = self._mapping.properties.find([*(f"{name}.{source.name}" for name in names), source.name])
        return (entry.value, entry.path) if entry else (source.name, None)

    def _name(self, owner: str, source: Property, reason: str) -> None:
        hint = f'{reason} To leave it out, add "{source.name[:60]}": "ignore" to "properties"'
        what = source.name if source.built_in else f"property {quote(source.name)}"
        self._left_out.add(f"the {what} of {owner}", hint, source.spot, unless_drawn=source.name in _DRAWN)

    def _parameters(self, entity: str) -> dict[str, list[str]]:
        """Full names, by each way of writing them."""
        if entity not in self._known:
            known = self._known[entity] = {}
            for component in self._context.entities[entity].components:
                for name in self._context.library.manifest[component].parameters:
                    for spelling in (name, f"{component}.{name}", f"{component}{name}"):
                        known.setdefault(fold(spelling), []).append(f"{component}.{name}")
        return self._known[entity]


def as_written(file: str, path: Path, context: Context) -> str:
    """A file of the game, as the graph would name it at `path`: from the folder of the file that holds that place."""
    root, start = context.files.root, posixpath.dirname(context.locator.file_of(path))
    return normalize(os.path.relpath(root / file, root / start))


def _is_blank(source: Property) -> bool:
    return source.value in ("", []) or (source.is_default and not source.value)


def _gives(parameter: Parameter, value: Any, wanted: Any) -> bool:
    try:
        return bool(canonical(parameter, value) == wanted)
    except BadValue:
        return False


def _leads_elsewhere(value: Any) -> bool:
    return any(isinstance(each, Target) and each.elsewhere for each in (value if isinstance(value, list) else [value]))


def _way_to_choose(source: Property, table: str) -> str:
    if not isinstance(source.value, str | int | float):
        return "only entities have parameters."
    name, entry = source.name[:60], f'"{source.name[:60]}={str(source.value)[:60]}": "solid"'
    if isinstance(source.value, bool):
        entry = f'"{name}=true": "solid" or "{name}=false": "empty"'
    return f'to choose by it, add an entry such as {entry} to "{table}".'


def _converted(source: Property, parameter: Parameter, offset: Offset) -> Any:
    """Editors lack some of the types, so text may stand for any of them."""
    value = source.value
    if source.words is not None and parameter.type in ("String", "PackedStringArray"):
        return ",".join(source.words) if parameter.type == "String" else list(source.words)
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
