"""An editor's references between objects, as names of placements. One may lead to another level, so all are read first.

Only a placement that something refers to gets a name.
"""

import posixpath
import re
from itertools import chain, count
from typing import Any

from gamekiln.graph.manifest.spec import ComponentSpec
from gamekiln.graph.model import Level, Placement
from gamekiln.graph.paths import Path, spell
from gamekiln.graph.resolve.context import Context
from gamekiln.graph.resolve.editor_level import EditorLevel, Placed, Reference
from gamekiln.graph.resolve.names import why_not_a_word
from gamekiln.graph.suggest import did_you_mean, fold, match, quote
from gamekiln.system.files import beside

ENTRY = "entry"
_CODE = "W_NOT_IMPORTED"


def destination_of(spec: ComponentSpec) -> str | None:
    """The parameter that names a level, in a component that also has an `entry` there."""
    levels = (name for name, each in spec.parameters.items() if each.refers == "level")
    return next(levels, None) if ENTRY in spec.parameters else None


def with_references(levels: list[Level], context: Context) -> list[Level]:
    if not context.editor_levels:
        return levels
    _check_entries(context)
    joiner = _Joiner(levels, context)
    for room in joiner.rooms:
        for reference in room.editor.references:
            with context.report.pointing_at(reference.spot):
                joiner.follow(room, reference)
    for level in levels:
        joiner.name_entries(level)
    changed = {room.level.path: room.finished() for room in joiner.rooms}
    return [changed.get(level.path, level) for level in levels]


def _check_entries(context: Context) -> None:
    """The levels of a world share their tables, so an entry has to fit only one of them."""
    levels, home = context.editor_levels.values(), context.locator.written_at
    met = {home(spell(path)) for each in levels for path, problem in each.entries.items() if problem is None}
    for each in levels:
        for path, problem in each.entries.items():
            if problem and home(spell(path)) not in met:
                met.add(home(spell(path)))
                context.report.warning("W_NO_EFFECT", path, *problem, key=True)


class _Room:
    """A level from an editor, while its placements change."""

    def __init__(self, level: Level, path: Path, editor: EditorLevel) -> None:
        self.level, self.path, self.editor = level, path, editor
        self.placements = {(each.entity, each.column, each.row): each for each in level.placements}
        self.named = dict(level.named)
        self.taken = set(map(fold, level.named))

    def called(self, text: str) -> list[str]:
        """The ids of the objects that have this name in the editor."""
        return self.editor.ids.get(fold(text), [])

    def change(self, at: Placed, **changes: Any) -> None:
        self.placements[at] = self.placements[at].model_copy(update=changes)

    def finished(self) -> Level:
        changes = {"placements": tuple(self.placements.values()), "named": dict(sorted(self.named.items()))}
        return self.level.model_copy(update=changes)


class _Joiner:
    def __init__(self, levels: list[Level], context: Context) -> None:
        self._context = context
        by_path = {spell(path[:-1]): (path, each) for path, each in context.editor_levels.items()}
        self.rooms = [_Room(level, *by_path[level.path]) for level in levels if level.path in by_path and level.rows]
        self._by_name = {room.level.name: room for room in self.rooms}
        self._kinds = {fold(name): entity for level in levels for name, entity in level.named.items()}
        self._reserved = {*context.tags, *map(fold, context.defined["entity"])}
        self._is_whole = len(self.rooms) == len(by_path) and not context.report.errors
        self._doors = {
            name: found for name, spec in context.library.manifest.items() if (found := destination_of(spec))
        }

    def follow(self, room: _Room, reference: Reference) -> None:
        if reference.owner not in room.placements:
            return
        spec = self._context.library.manifest[reference.component]
        parameter, to = spec.parameters[reference.parameter], self._doors.get(reference.component)
        is_door = parameter.name in (to, ENTRY) and to is not None
        if reference.text and parameter.refers == "level":
            self._set(room, reference, {parameter.name: self._level_called(room, reference)})
            return
        found = [self._find(room, reference, each, is_door or parameter.refers == "level") for each in reference.ids]
        targets = [(each, id, at) for each, id in filter(None, found) for at in each.editor.objects[id].placed]
        if parameter.refers == "level" or is_door:
            if found[0]:
                entry = {ENTRY: self._name(*targets[0])} if is_door and targets else {}
                self._set(room, reference, {to or parameter.name: found[0][0].level.name} | entry)
        elif targets and parameter.refers == "entity" and parameter.groups is None:
            self._set(room, reference, {parameter.name: targets[0][2][0]})
        elif targets:
            many = parameter.type != "String" or parameter.groups is not None
            names = list(dict.fromkeys(self._name(*each) for each in (targets if many else targets[:1])))
            self._set(room, reference, {parameter.name: ", ".join(names) if parameter.type == "String" else names})

    def name_entries(self, level: Level) -> None:
        """An `entry` that was typed, in the editor or in the graph, may be an object's name in the editor."""
        room = self._by_name.get(level.name)
        for placement in list(room.placements.values()) if room else level.placements:
            for component in self._doors.keys() & self._context.entities[placement.entity].components.keys():
                values = self._values(placement, component)
                there, entry = self._by_name.get(values[self._doors[component]] or level.name), values[ENTRY]
                if there is None or not entry or match(entry, there.named):
                    continue
                targets = [(there, id, at) for id in there.called(entry) for at in there.editor.objects[id].placed]
                if targets and (name := self._name(*targets[0])) != entry and room:
                    own = placement.components.get(component, {}) | {ENTRY: name}
                    at = placement.entity, placement.column, placement.row
                    room.change(at, components=room.placements[at].components | {component: own})

    def _values(self, placement: Placement, component: str) -> dict[str, Any]:
        return self._context.entities[placement.entity].components[component] | placement.components.get(component, {})

    def _find(self, room: _Room, reference: Reference, id: str, anywhere: bool) -> tuple[_Room, str] | None:
        """An object that was not placed still tells which level is meant."""
        there = next((each for each in (room, *self.rooms) if _holds(each, room, id)), None)
        what, report = f"the reference in {quote(reference.property)} of {reference.owner[0]}", self._context.report
        if there is not room and not anywhere:
            hint = "only a door can refer to another level; use a rule and a variable"
            report.warning(_CODE, room.path, f"{what} is not imported, since its object is in another level", hint)
            return None
        if there is None:
            if self._is_whole:
                hint = 'add that level to "levels", or take them all with "level": "*"'
                report.warning(_CODE, room.path, f"{what} leads to a level that the game does not have", hint)
            return None
        if not there.editor.objects[id].placed and self._is_whole:
            label = quote(there.editor.objects[id].label)
            hint = f'map {label} to an entity in "objects"; one with no components will do'
            report.warning(_CODE, room.path, f"{what} is to {label}, which is not placed", hint)
        return there, id

    def _level_called(self, room: _Room, reference: Reference) -> str:
        """By its map's file, or by its name in the editor."""
        text = reference.text
        file, stem = beside(reference.spot().file, text), posixpath.splitext(posixpath.basename(text))[0]
        fitting = [each for each in self.rooms if each.editor.file == file and not each.editor.name]
        fitting = fitting or [each for each in self.rooms if fold(text) in map(fold, _spellings(each.editor))]
        if fitting:
            return fitting[0].level.name
        if self._is_whole:
            hint = did_you_mean(stem, self._context.defined["level"], 'or add it to "levels"')
            self._context.report.error("E_REFERENCE", room.path, f"there is no level {quote(text)}", hint)
        return ""

    def _set(self, room: _Room, reference: Reference, values: dict[str, Any]) -> None:
        """What the graph's `placements` give comes first."""
        components = room.placements[reference.owner].components
        given = components.get(reference.component, {})
        kept = {key: each for key, each in given.items() if key not in values or each != reference.under.get(key)}
        own = dict(sorted((values | kept).items()))
        if own:
            room.change(reference.owner, components=dict(sorted((components | {reference.component: own}).items())))

    def _name(self, room: _Room, id: str, at: Placed) -> str:
        """Its name in the editor if rules could use that, and else one that moving it does not change."""
        if name := room.placements[at].name:
            return name
        context, entity = self._context, at[0]
        own, short = (re.sub(r"\W+", "_", each).strip("_") for each in (room.editor.objects[id].own_name, id[:8]))
        stem = f"{entity[:48]}_{short}"
        name = next(
            each
            for each in chain((own, stem), (f"{stem}_{number}" for number in count(2)))
            if fold(each) not in room.taken
            and fold(each) not in self._reserved
            and self._kinds.get(fold(each), entity) == entity
            and not why_not_a_word(each, "placement", starts_a_name=True)
        )
        name = context.placement_names.setdefault(fold(name), name)
        self._kinds[fold(name)] = room.named[name] = entity
        room.taken.add(fold(name))
        room.change(at, name=name)
        return name


def _holds(there: _Room, room: _Room, id: str) -> bool:
    return there.editor.file == room.editor.file and id in there.editor.objects


def _spellings(editor: EditorLevel) -> tuple[str, ...]:
    base = posixpath.basename(editor.file)
    return (editor.name, editor.name.rpartition("/")[2]) if editor.name else (base, posixpath.splitext(base)[0])
