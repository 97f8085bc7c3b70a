"""overrides.json and tuning.json: changes laid over a graph, in the graph's own shape.

Objects merge and other values replace. `null` removes a key. `+NAME` creates an entity, a component or a sound, or
appends to a list. A change to something that is not there is left out, with a warning.
"""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from gamekiln.graph import edit, limits
from gamekiln.graph.diagnostics import Diagnostic, DiagnosticError, Severity
from gamekiln.graph.extends import base_of, bases_first, is_heir, model_under
from gamekiln.graph.locate import Locator, Origin
from gamekiln.graph.parts import is_remark
from gamekiln.graph.paths import Path, spell
from gamekiln.graph.report import Finding, shown
from gamekiln.graph.suggest import fold, match, matcher, nearest_or, quote
from gamekiln.graph.text import Document, load_document, parse_json
from gamekiln.graph.tidy import tidy
from gamekiln.graph.versions import UPGRADE, VERSION, why_newer
from gamekiln.system.files import Files

TUNING = "tuning.json"
OVERRIDES = "overrides.json"
IN_ORDER = (TUNING, OVERRIDES)
_REASONS = "reasons"
WAS = "was"
TUNED_FOR = "tuned_for"
KEPT = "kept"
"""Spare copies of what a designed game's own levels need, should its brief drop them."""
_ABOUT_THE_FILE = ("gamekiln", "$schema", _REASONS, WAS, TUNED_FOR, KEPT)
_TUNED_FROM = re.compile(r"\(it was (-?[0-9]+(?:\.[0-9]+)?)\)$")
_LONGEST_NOTED = 100
"""Characters. A whole map is not worth keeping twice."""


class Change(NamedTuple):
    """One value of a patch. A `value` of None removes the key from the graph."""

    path: tuple[str, ...]
    value: Any
    reason: str = ""


def read_changes(files: Files, name: str) -> list[Change]:
    """The changes in a patch file; none if there is no such file."""
    if files.kind(name) == "absent":
        return []
    document = load_document(files.read(name, limits.GRAPH_BYTES), name)
    if not document.decoded.text.strip():
        return []
    if problems := [each for each in patch_problems(document, files) if each.severity == "error"]:
        raise DiagnosticError(problems)
    reasons = _notes(document, _REASONS)
    return [Change(path, value, str(reasons.get(spell(path), ""))) for path, value in leaves_of(document.value)]


def with_changes(existing: bytes | None, changes: Iterable[Change], graph: Any = None) -> bytes:
    """A patch file with these changes added. The rest of it stays as it was written.

    Given the unpatched `graph`, it notes the values that are replaced, so that a later edit to one can be noticed.
    """
    data = existing or tidy({"gamekiln": VERSION}, compact=False).encode()
    for change in changes:
        data = edit.set_value(data, change.path, change.value)
        reason = (_REASONS, spell(change.path))
        data = edit.set_value(data, reason, change.reason) if change.reason else _pruned(data, reason)
        note, was = (WAS, spell(change.path)), value_at(graph, change.path)
        is_whole = isinstance(was, dict) or isinstance(change.value, dict) or any(x[:1] == "+" for x in change.path)
        is_noted = graph is not None and not is_whole and len(json.dumps([was, change.value])) <= _LONGEST_NOTED
        data = edit.set_value(data, note, was) if is_noted else _pruned(data, note)
    return data


def without_change(existing: bytes, path: tuple[str, ...]) -> bytes:
    return _pruned(_pruned(_pruned(existing, path), (_REASONS, spell(path))), (WAS, spell(path)))


def hidden_edits(document: Document, graph: Any, files: Files) -> Iterator[Diagnostic]:
    """The values that have been edited in the unpatched `graph` since the patch replaced them."""
    noted, reasons = _notes(document, WAS), _notes(document, _REASONS)
    for path, value in leaves_of(document.value):
        key = spell(path)
        tuned_from = _TUNED_FROM.search(str(reasons.get(key, "")))
        if not (key in noted or tuned_from) or (now := value_at(graph, path)) in (None, value):
            continue
        if key in noted:
            is_same, hint = now == noted[key], f'write the new value under "{WAS}"'
        else:  # The tuner tells what it started from in its reason, to six digits.
            assert tuned_from
            is_same, hint = isinstance(now, int | float) and f"{now:g}" == tuned_from[1], "run `doit tune` again"
        if not is_same:
            effect = "removes it" if value is None else f"sets it to {shown(value)}"
            message = f"{path[-1]} was changed to {shown(now)} in the graph, to no effect: {document.file} {effect}"
            yield _located(document, files, "warning", "W_HIDDEN_EDIT", path, message, f"remove this entry, or {hint}")


def _notes(document: Document, key: str) -> dict[str, Any]:
    notes = document.value.get(key)
    return notes if isinstance(notes, dict) else {}


def value_at(graph: Any, path: tuple[str, ...]) -> Any:
    """What a change at this path would replace; None if nothing."""
    for at, step in enumerate(path):
        if path[:at] == ("levels",) and isinstance(graph, list):
            graph = {name: graph[index] for name, index in _level_names(graph).items()}
        elif _holds_rows(path[:at]) and isinstance(graph, list):
            graph = {name: graph[index] for name, index in _row_names(graph).items()}
        if not isinstance(graph, dict):
            return None
        graph = graph.get(step if path[at - 1] == "legend" else match(step, graph))
    return graph


def _level_names(levels: list[Any]) -> dict[str, int]:
    return {str(level.get("name", f"level{at + 1}")): at for at, level in enumerate(levels) if isinstance(level, dict)}


def _holds_rows(path: Path) -> bool:
    return len(path) == 3 and path[::2] == ("tables", "rows")


def _row_names(rows: list[Any]) -> dict[str, int]:
    """A row goes by its number, and by its name if it has one."""
    whole = [(at, row) for at, row in enumerate(rows) if isinstance(row, dict)]
    return {str(at): at for at, _ in whole} | {str(row["name"]): at for at, row in whole if "name" in row}


def _pruned(data: bytes, path: tuple[str, ...]) -> bytes:
    """Removes the value, with the objects that held nothing else."""
    holders = [parse_json(data, "the patch")]
    for step in path:
        if not isinstance(holders[-1], dict) or step not in holders[-1]:
            return data
        holders.append(holders[-1][step])
    keep = len(path)
    while keep > 1 and len(holders[keep - 1]) == 1 and not path[keep - 2].startswith("+"):
        keep -= 1
    return edit.remove_value(data, path[:keep])


def body_of(patch: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in patch.items() if key not in _ABOUT_THE_FILE}


def leaves_of(patch: dict[str, Any]) -> Iterator[tuple[tuple[str, ...], Any]]:
    return _leaves(body_of(patch), ())


def outlives_lone_level(patch: dict[str, Any]) -> bool:
    """Whether what it says of `level` holds for the first of several. Rows alone would meet another legend there."""
    level = patch.get("level")
    return isinstance(level, dict) and ("rules" in level or "map" not in level)


def _leaves(patch: dict[str, Any], path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Any]]:
    for key, value in patch.items():
        if isinstance(value, dict) and not key.startswith("+"):
            yield from _leaves(value, (*path, key))
        else:
            yield (*path, key), value


def patch_problems(document: Document, files: Files) -> list[Diagnostic]:
    """What is wrong with the file itself, whatever graph it is laid over."""
    problems = document.diagnostics()
    if document.readable and not isinstance(document.value, dict):
        message, hint = f"expected an object, found {shown(document.value)}", "write {...}, shaped like the graph"
        problems.append(_located(document, files, "error", "E_SCHEMA", (), message, hint))
    elif newer := why_newer(document.value, document.file):
        problems.append(_located(document, files, "error", "E_VERSION", ("gamekiln",), newer, UPGRADE))
    elif key := next((key for key in document.value or () if fold(key.lstrip("+")) == "include"), None):
        message, hint = "a patch cannot change which files are included", "name the file in the graph itself"
        problems.append(_located(document, files, "error", "E_INCLUDE", (key,), message, hint))
    return problems


def _located(
    document: Document, files: Files, severity: Severity, code: str, place: Path, message: str, hint: str
) -> Diagnostic:
    finding = Finding(Diagnostic(severity, code, spell(place), message, hint), on_key=True)
    return replace(Locator(files, document).place(finding), file=document.file)


class Merger:
    """Lays one patch over a graph, without changing either, and notes where each new value came from."""

    def __init__(self, document: Document, files: Files, implied: Collection[str], strict: bool = False) -> None:
        self.document, self.implied = document, implied
        self.files = files
        self.strict = strict
        """A change to what is not there is an error, and any other `null` that removes nothing gets a warning."""
        self.origins: list[Origin] = []
        self.problems: list[Diagnostic] = []
        self._base: Any = None
        """What the entity that is being changed starts from."""

    def apply(self, graph: dict[str, Any]) -> dict[str, Any]:
        patch = body_of(self.document.value)
        is_listed = isinstance(graph.get("levels"), list) and 0 in _level_names(graph["levels"]).values()
        if KEPT in self.document.value and is_listed and outlives_lone_level(patch):
            # The brief has since been given more levels, of which the lone one is now the first.
            first = self._merge(graph["levels"][0], patch.pop("level"), ("levels", 0), ("level",))
            graph = graph | {"levels": [first, *graph["levels"][1:]]}
        return self._merge(graph, patch, (), ())

    def _merge(self, base: dict[str, Any], patch: dict[str, Any], path: Path, place: Path) -> dict[str, Any]:
        merged = dict(base)
        in_legend, spelled = path[-1:] == ("legend",), matcher(base)
        for written, value in patch.items():
            if is_remark(written) and not in_legend:
                continue
            creates = written.startswith("+") and len(written) > 1
            name = written[1:] if creates else written
            key = name if in_legend else spelled(name) or name
            here, there = (*path, key), (*place, written)
            old = merged.get(key)
            if isinstance(value, dict) and not creates and len(here) == 3 and _is_model(here):
                old = model_under(old, value)
            inherited = _held(self._base, here[2:])
            # In an heir, null stands for what it does without.
            is_there = key in merged if inherited is _NOTHING else merged.get(key, True) is not None
            if not is_there and not creates and _must_exist(here, self.implied):
                self._gone(name, merged, there, "remove this change" if value is None else _CREATE.format(name))
            elif not is_there and value is None and self.strict:
                message, hint = f"the graph gives no {quote(name)} here, so this removes nothing", "check its spelling"
                self.problems.append(
                    _located(self.document, self.files, "warning", "W_NO_EFFECT", there, message, hint)
                )
            elif value is None and inherited is not _NOTHING:
                merged[key] = None
            elif value is None:
                merged.pop(key, None)
            elif creates and isinstance(value, list) and isinstance(old, list | None):
                old = old or (inherited if key not in merged and isinstance(inherited, list) else [])
                self.origins += [self._origin((*here, len(old) + at), (*there, at)) for at in range(len(value))]
                merged[key] = old + value
            elif isinstance(value, dict) and isinstance(old, list) and here == ("levels",):
                merged[key] = self._merge_levels(old, value, there)
            elif isinstance(value, dict) and isinstance(old, list) and _holds_rows(here):
                merged[key] = self._merge_rows(old, value, here, there)
            elif isinstance(value, dict) and isinstance(old, dict) and not path and fold(key) == "entities":
                merged[key] = self._merge_entities(old, value, there)
            elif isinstance(value, dict) and isinstance(old, dict) and not _is_one_choice(here, old, value):
                merged[key] = self._merge(old, value, here, there)
            else:
                self.origins.append(self._origin(here, there))
                merges_on = isinstance(value, dict) and not creates and not _is_one_choice(here, {}, value)
                merged[key] = self._merge({}, value, here, there) if merges_on else value
        return merged

    def _merge_entities(self, entities: dict[str, Any], patch: dict[str, Any], place: Path) -> dict[str, Any]:
        """A base is changed before its heirs, so that a change to an heir finds all that it inherits."""
        if not any(map(is_heir, (*entities.values(), *patch.values()))) or len(patch) > limits.ENTITIES:
            return self._merge(entities, patch, ("entities",), place)
        patched = Merger(self.document, self.files, self.implied)._merge(entities, patch, ("entities",), place)
        order, spelled = bases_first(patched), matcher(patched)
        names = {written: spelled(written.removeprefix("+")) or "" for written in patch}
        for written in sorted(patch, key=lambda each: order.index(names[each]) if names[each] else 0):
            name = names[written]
            self._base = base_of(name, patched | entities | {name: patched[name]}) if name else None
            entities = self._merge(entities, {written: patch[written]}, ("entities",), place)
        self._base = None
        return entities

    def _merge_levels(self, levels: list[Any], patch: dict[str, Any], place: Path) -> list[Any]:
        """Levels are changed by name, so that a change outlives a new order."""
        levels, named = list(levels), _level_names(levels)
        for name, value in patch.items():
            at = named.get(match(name, named) or "")
            if at is None:
                self._gone(name, named, (*place, name), 'remove this change, or add the level under "+levels"')
            elif isinstance(value, dict):
                levels[at] = self._merge(levels[at], value, ("levels", at), (*place, name))
            else:
                self.origins.append(self._origin(("levels", at), (*place, name)))
                levels[at] = value
        return levels

    def _merge_rows(self, rows: list[Any], patch: dict[str, Any], path: Path, place: Path) -> list[Any]:
        rows, named = list(rows), _row_names(rows)
        for name, value in patch.items():
            at = named.get(match(name, named) or "")
            if at is None:
                self._gone(name, named, (*place, name), 'remove this change, or add the row under "+rows"')
            elif isinstance(value, dict):
                rows[at] = self._merge(rows[at], value, (*path, at), (*place, name))
            else:
                self.origins.append(self._origin((*path, at), (*place, name)))
                rows[at] = value
        return rows

    def _origin(self, path: Path, place: Path) -> Origin:
        return Origin(spell(path), self.document, place)

    def _gone(self, name: str, present: dict[str, Any], place: Path, otherwise: str) -> None:
        if len(self.problems) < limits.DIAGNOSTICS:
            message, hint = f"the graph has no {quote(name)} here", nearest_or(name, present, otherwise)
            if self.strict:
                found = _located(self.document, self.files, "error", "E_REFERENCE", place, message, hint)
            else:
                message += ", so this change is left out"
                found = _located(self.document, self.files, "warning", "W_PATCH_TARGET", place, message, hint)
            self.problems.append(found)


def _held(holder: Any, path: Path) -> Any:
    for step in path:
        key = match(str(step), holder) if isinstance(holder, dict) else None
        if key is None:
            return _NOTHING
        holder = holder[key]
    return holder if path else _NOTHING


_NOTHING = object()
_CREATE = 'remove this change, or write "+{}" to create it'


def _must_exist(path: Path, implied: Collection[str]) -> bool:
    match path:
        case ("entities", _, "components", component):
            return component not in implied
        case ("entities" | "tables", _) | ("level",) | ("levels",):
            return True
    return False


def _is_model(path: Path) -> bool:
    return [fold(str(step)) for step in path[::2]] == ["entities", "model"]


def _is_one_choice(path: Path, old: dict[str, Any], new: dict[str, Any]) -> bool:
    """A sprite has one source, so another source replaces it. How its file is read can be changed by itself."""
    if "file" in old and not new.keys() & {"file", "generate", "ai", "generator"}:
        return False
    return len(path) == 3 and path[::2] == ("entities", "sprite") and old.keys() != new.keys()
