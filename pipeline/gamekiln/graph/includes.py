"""A graph that is spread over files: `include`, and levels in files of their own.

Top-level lists are joined and top-level objects merge by name. Anything that two files both give is an error.
"""

from collections.abc import Callable, Collection, Iterator
from itertools import islice
from typing import Any

from gamekiln.graph import limits
from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.graph.locate import Locator, Origin, named_file
from gamekiln.graph.parts import is_remark
from gamekiln.graph.paths import Path, spell
from gamekiln.graph.report import Finding, Report, TooManyErrors, shown
from gamekiln.graph.suggest import closest, fold, listing, match, quote
from gamekiln.graph.text import Document, load_document
from gamekiln.graph.versions import UPGRADE, why_newer
from gamekiln.system.errors import GamekilnError

INCLUDE = "include"
_ABOUT_THE_FILE = ("$schema", "gamekiln", "spawnpoint")
_JSON = (".json", ".jsonc", ".json5")
_EDITORS_KEYS = ("tilewidth", "tiledversion", "__header__", "layerInstances")


class Gatherer:
    """Reads the other files of one graph, and tells the locator where each value came from."""

    def __init__(self, locator: Locator, keys: Collection[str]) -> None:
        """`keys` are those that the top of a graph can have."""
        self.locator, self._keys = locator, keys
        self.problems: list[Diagnostic] = []
        self.is_whole = True
        """Otherwise a part is missing, and checking the rest would only report what follows from that."""
        self.level_files: set[str] = set()
        self._included: set[str] = set()
        self._bytes = 0

    def with_includes(self, document: Document) -> Any:
        if not isinstance(document.value, dict):
            return document.value
        if not match(INCLUDE, document.value):
            unknown = (key for key in document.value if not match(key, self._keys) and not is_remark(key))
            if slip := next((key for key in islice(unknown, 20) if closest(key, self._keys) == INCLUDE), None):
                message, hint = f"there is no key {quote(slip)}", f"did you mean {quote(INCLUDE)}?"
                self._fail(self.locator, "E_SCHEMA", (slip,), message, hint, key=True)
            return document.value
        graph: dict[str, Any] = {}
        try:
            self._include(document, graph, (document.file,))
        except TooManyErrors:
            self.is_whole = False
        return graph

    def with_levels(self, graph: Any) -> Any:
        """Each level that is the name of a JSON file becomes what that file holds. A kit may read other names."""
        if not isinstance(graph, dict):
            return graph
        graph = dict(graph)
        for key, value in graph.items():
            if fold(key) == "level":
                graph[key] = self._level(value, (key,))
            elif fold(key) == "levels" and isinstance(value, list) and len(value) <= limits.LEVELS:
                graph[key] = [self._level(each, (key, at)) for at, each in enumerate(value)]
        return graph

    def _include(self, document: Document, graph: dict[str, Any], chain: tuple[str, ...]) -> None:
        """What a file includes comes before what it holds itself."""
        own = Locator(self.locator.files, document)
        key = match(INCLUDE, document.value)
        for name, place in self._listed(own, key) if key else ():
            file = self._find(own, name, place)
            if file in chain:
                circle = " includes ".join([*chain[chain.index(file) :], file])
                self._error(own, "E_INCLUDE", place, circle, "remove this; one file may use what any other holds")
            elif file and file not in self._included:
                self._included.add(file)
                if len(self._included) > limits.INCLUDES:
                    self._fail(own, "E_LIMIT", place, f"more than {limits.INCLUDES} files are included", "join some")
                    raise TooManyErrors
                if included := self._read(own, file, place):
                    self._include(included, graph, (*chain, file))
        for written in document.value:
            is_note = is_remark(written) or (len(chain) > 1 and match(written, _ABOUT_THE_FILE))
            if written != key and not is_note and (top := self._top_key(own, written, len(chain) > 1)):
                self._merge(graph, (top,), document.value[written], own, (written,))

    def _listed(self, own: Locator, key: str) -> Iterator[tuple[str, Path]]:
        value = own.graph.value[key]
        for at, each in enumerate(value if isinstance(value, list) else [] if value is None else [value]):
            place: Path = (key, at) if isinstance(value, list) else (key,)
            if len(self.problems) >= limits.DIAGNOSTICS:
                raise TooManyErrors
            if isinstance(each, str) and each:
                yield each, place
            else:
                self._fail(own, "E_SCHEMA", place, f"include cannot hold {shown(each)}", 'write ["cast.json"]')

    def _top_key(self, own: Locator, written: str, is_included: bool) -> str | None:
        name = match(written, self._keys)
        if name is None and is_included:
            value, near = own.graph.value[written], closest(written, self._keys)
            if match("map", own.graph.value):
                hint = 'if this file is a level, name it under "levels" and not under "include"'
            elif isinstance(value, dict) and any(match(key, ("components", "extends", "sprite")) for key in value):
                hint = 'an included file has the shape of a graph: put entities inside "entities": {...}'
            else:
                hint = f"did you mean {quote(near)}?" if near else f"choose from {listing(self._keys)}; or remove it"
            if self.is_whole:
                self._fail(own, "E_SCHEMA", (written,), f"there is no key {quote(written)}", hint, key=True)
            return None
        return name or written

    def _merge(self, holder: dict[str, Any], path: Path, value: Any, own: Locator, place: Path) -> None:
        key = str(path[-1])
        merges = (len(path) == 1 and key != "level") or (len(path) == 2 and path[0] == "mapping")
        if value is None and len(path) == 1:
            return
        if key not in holder:
            holder[key] = type(value)() if merges and isinstance(value, dict | list) else value
            self.locator.add(Origin(spell(path), own.graph, place))
            if holder[key] is value:
                return
        old = holder[key]
        if merges and isinstance(old, list) and isinstance(value, list):
            for at, item in enumerate(value):
                self.locator.add(Origin(spell((*path, len(old))), own.graph, (*place, at)))
                old.append(item)
        elif merges and isinstance(old, dict) and isinstance(value, dict):
            same: Callable[[str], str] = (
                str if key == "legend" else str.lower if key in ("entities", "sounds") else fold
            )
            earlier = {same(name): name for name in old}
            for name, member in value.items():
                if key == "legend" or not is_remark(name) or isinstance(member, dict):
                    self._merge(old, (*path, earlier.get(same(name)) or name), member, own, (*place, name))
        elif not is_remark(key) or path[0] == "legend":
            self._clash(path, own, place)

    def _clash(self, path: Path, own: Locator, place: Path) -> None:
        message = f"{quote(spell(path))} is given twice; the other is in {self.locator.where(path)}"
        hints = {
            "entities": 'rename or remove one; to start from the other, give this a new name and "extends"',
            "level": 'write "levels": [...] in both',
        }
        hint = hints.get(str(path[0]), "keep one of them")
        self._error(own, "E_DUPLICATE_KEY", place, message, hint, key=True)

    def _level(self, value: Any, path: Path) -> Any:
        if not isinstance(value, str) or not value.lower().endswith(_JSON):
            return value
        file = self._find(self.locator, value, path)
        document = self._read(self.locator, file, path) if file else None
        if document is None:
            return value
        if not document.value.keys().isdisjoint(_EDITORS_KEYS):
            hint = f'write {{"map": "{value}"}}'
            self._fail(self.locator, "E_SCHEMA", path, f"{file} is an editor's map, and not a level", hint)
        elif wrapper := match("level", document.value) or match("levels", document.value):
            message, hint = "a level's file holds the level alone", 'take its keys out of this, or "include" the file'
            self._fail(Locator(self.locator.files, document), "E_SCHEMA", (wrapper,), message, hint, key=True)
        self.locator.add(Origin(spell(path), document, ()))
        self.level_files.add(document.file)
        return {key: each for key, each in document.value.items() if not match(key, _ABOUT_THE_FILE)}

    def _find(self, holder: Locator, name: str, path: Path) -> str | None:
        report = Report()
        file = named_file(holder, name, path, report, "E_FILE")
        self.problems += map(holder.place, report.findings)
        self.is_whole &= file is not None
        return file

    def _read(self, holder: Locator, file: str, path: Path) -> Document | None:
        files = self.locator.files
        try:
            data = files.read(file, limits.GRAPH_BYTES) if self._bytes <= limits.WHOLE_GRAPH_BYTES else None
        except GamekilnError as failure:
            code = "E_LIMIT" if files.seen.get(f"file:{file}") == "too large" else "E_FILE"
            self._fail(holder, code, path, failure.message, failure.hint)
            return None
        self._bytes += len(data or b"")
        if data is None or self._bytes > limits.WHOLE_GRAPH_BYTES:
            message = f"the graph's files hold more than {limits.WHOLE_GRAPH_BYTES // 2**20} MB together"
            if data:
                self._fail(holder, "E_LIMIT", path, message, "move large maps into text files")
            return None
        document = load_document(data, file)
        own = Locator(files, document)
        self.locator.parts.append(document)
        self.problems += document.diagnostics()
        if not document.readable:
            self.is_whole = False
        elif not isinstance(document.value, dict):
            hint = 'write {...}; a list goes under its key, as in {"rules": [...]}'
            self._fail(own, "E_SCHEMA", (), f"expected an object, found {shown(document.value)}", hint)
        elif newer := why_newer(document.value, file):
            self._fail(own, "E_VERSION", ("gamekiln",), newer, UPGRADE)
        else:
            return document
        return None

    def _fail(self, holder: Locator, code: str, path: Path, message: str, hint: str, *, key: bool = False) -> None:
        self.is_whole = False
        self._error(holder, code, path, message, hint, key=key)

    def _error(self, holder: Locator, code: str, path: Path, message: str, hint: str, *, key: bool = False) -> None:
        if len(self.problems) < limits.DIAGNOSTICS:
            found = Diagnostic("error", code, spell(path), message, hint)
            self.problems.append(holder.place(Finding(found, on_key=key)))
