"""Finds the file, line and column that a path in the graph stands for."""

import os
import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import count, islice
from typing import NamedTuple

from gamekiln.graph import limits
from gamekiln.graph.diagnostics import Diagnostic, warning
from gamekiln.graph.jsonc import ESCAPE, Node, line_and_column
from gamekiln.graph.paths import Path, spell
from gamekiln.graph.report import Finding, Report
from gamekiln.graph.suggest import closest, fold, match, quote
from gamekiln.graph.text import Document, cells, read_text
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, beside, is_relative, normalize

_INDEX = re.compile(r"\[([0-9]{1,9})\]")
_CELL = re.compile(r"\[([0-9]{1,9})\](?:\[([0-9]{1,9})\])?")
_STEP_END = re.compile(r"[.\[]|\Z")
_NAMED = (["entities"], ["sounds"])
_Key = tuple[str, ...]


class Origin(NamedTuple):
    """The value at `path` in the graph was written at `place` in a patch, an included file or a level's file."""

    path: str
    document: Document
    place: Path


@dataclass
class Locator:
    files: Files
    graph: Document
    parts: list[Document] = field(default_factory=list)
    """The included files and the levels' files."""
    _origins: dict[_Key, tuple[int, Origin]] = field(default_factory=dict)
    _added: Iterator[int] = field(default_factory=count)
    _inherited: dict[_Key, str] = field(default_factory=dict)

    def add(self, *origins: Origin) -> None:
        """In the order of applying, since the last that fits is the one that counts."""
        self._origins |= {_key(each.path): (next(self._added), each) for each in origins}

    def move(self, moves: Mapping[Path, Path]) -> None:
        """The value at each key is a copy of the one that was at the other path."""
        inner = [each for _, each in sorted(self._origins.values(), key=lambda each: each[0])]
        inner = [each for each in inner if self._origin(each.path)[0] is each]
        moved = []
        for new, old in moves.items():
            was = spell(old)
            moved.append(Origin(spell(new), self._origin(was)[0].document, self.home(old)[1]))
            deeper = (each for each in inner if each.path.startswith(f"{was}."))
            moved += (each._replace(path=spell(new) + each.path.removeprefix(was)) for each in deeper)
        self.add(*moved)

    def inherit(self, inherited: Mapping[str, str]) -> None:
        self._inherited = {_key(path): base for path, base in inherited.items()}

    def in_base(self, path: str) -> str:
        """The path of an inherited value in the entity that gives it. Any other path stays as it is."""
        while self._inherited and (end := next((at for at in _ends(path) if _key(path[:at]) in self._inherited), 0)):
            path = self._inherited[_key(path[:end])] + path[end:]
        return path

    def home(self, path: Path) -> tuple[str, Path]:
        """The file that holds a value which is not inherited, and its place in that file."""
        origin, rest = self._origin(spell(path))
        outer = next(at for at in range(len(path) + 1) if len(spell(path[:at])) >= len(spell(path)) - len(rest))
        return origin.document.file, (*origin.place, *path[outer:])

    def file_of(self, path: Path) -> str:
        """The file beside which a path that is written there starts."""
        document = self._origin(self.in_base(spell(path)))[0].document
        return document.paths_from or document.file

    def written_at(self, path: str) -> tuple[str, str]:
        """As `home`, for any value, and in words."""
        origin, rest = self._origin(self.in_base(path))
        return origin.document.file, (spell(origin.place) + rest).removeprefix(".")

    def where(self, path: Path) -> str:
        found = self.place(Finding(warning("", spell(path), ""), on_key=True))
        return f"{found.file}, line {found.line}"

    def place(self, finding: Finding, *, inherits: bool = True) -> Diagnostic:
        diagnostic = finding.diagnostic
        if diagnostic.line is not None or diagnostic.file not in (None, self.graph.file):
            return diagnostic
        origin, rest = self._origin(self.in_base(diagnostic.path) if inherits else diagnostic.path)
        document, start = origin.document, origin.document.root
        for step in origin.place:
            start = start and (start.items[step] if isinstance(step, int) else start.members[step])
        if start is None:
            return replace(diagnostic, file=document.file, line=1, column=1)
        node, rest = _descend(start, rest)
        cell = _CELL.fullmatch(rest) if isinstance(node.value, str) else None
        offset = finding.offset
        if cell and diagnostic.path.removesuffix(rest).endswith(".map"):
            if in_file := self._in_map_file(
                diagnostic, beside(document.paths_from or document.file, node.value), int(cell[1]), int(cell[2] or 0)
            ):
                return in_file
        elif cell and ".map[" in diagnostic.path:
            offset = _cell_offset(node.value, int(cell[1]))
        text = document.decoded.text
        if finding.on_key or isinstance(node.value, dict | list):
            at = node.head
        elif offset is not None and isinstance(node.value, str):
            at = _offset_in_source(text, node, offset)
        else:
            at = node.start
        line, column = line_and_column(text, at)
        return replace(diagnostic, file=document.file, line=line, column=column)

    def _origin(self, path: str) -> tuple[Origin, str]:
        """With the rest of the path."""
        ends = _ends(path) if self._origins else ()
        fitting = [(*self._origins[key], path[at:]) for at in ends if (key := _key(path[:at])) in self._origins]
        if fitting:
            return max(fitting, key=lambda each: each[0])[1:]
        return Origin("", self.graph, ()), f".{path}" if path else ""

    def _in_map_file(self, diagnostic: Diagnostic, name: str, row: int, column: int) -> Diagnostic | None:
        file = self.files.find(name)
        if file.lower().endswith((".json", ".xml", ".tmx", ".tmj", ".ldtk", ".py")):
            return None  # Its lines are not the map's rows.
        try:
            rows = read_text(self.files, file, limits.GRAPH_BYTES).split("\n")
        except GamekilnError:
            return None
        if row >= len(rows):
            return None
        return replace(diagnostic, file=file, line=row + 1, column=_cell_offset(rows[row], column) + 1)


def named_file(locator: Locator, name: str, path: Path, report: Report, code: str = "E_ASSET") -> str | None:
    """The path from the game's folder of what is named at `path`. A name starts from the file that it is in."""
    files, holder = locator.files, locator.file_of(path)
    if not is_relative(name):
        hint = f"copy the file into the game's folder, and write its path from {holder} with forward slashes"
        report.error(code, path, f"{quote(name)} is not a path relative to the graph", hint)
        return None
    file = beside(holder, name)
    if file.lower().startswith("build/"):
        message = f"{quote(file)} is in build/, which is not committed and may be deleted"
        report.error(code, path, message, "move the file to assets/, and name it there")
        return None
    if files.kind(real := files.find(file)) != "absent":
        if real != file:
            report.add(letter_case_warning(file, real, spell(path)))
        return real
    report.error(code, path, f"there is no file {quote(file)}", _other_file(files, holder, name))
    return None


def _other_file(files: Files, holder: str, name: str) -> str:
    start = posixpath.dirname(holder)
    if start and files.kind(from_top := files.find(name)) != "absent":
        meant = normalize(os.path.relpath(files.root / from_top, files.root / start))
        return f"paths in {holder} start at its own folder: write {quote(meant)}"
    folder, base = posixpath.split(normalize(name))
    here = beside(holder, folder or ".")
    beside_it = files.names(here)
    for other in beside_it if base else ():
        if other != "build" and files.kind(posixpath.join(here, other, base)) != "absent":
            return f"did you mean {quote(posixpath.join(folder, other, base))}?"
    if near := closest(base, [each for each in beside_it if normalize(posixpath.join(here, each)) != holder]):
        return f"did you mean {quote(posixpath.join(folder, near))}?"
    return f"paths in {holder} start at its own folder" if start else "paths start at the graph's folder"


def letter_case_warning(written: str, real: str, path: str = "") -> Diagnostic:
    message = f"{quote(written)} is {quote(real)} on disk"
    return warning("W_LETTER_CASE", path, message, "use the same letter case in both, as other tools may insist on it")


def miscased_paths(files: Files) -> Iterator[Diagnostic]:
    """A warning for each path in a map, a sheet or a script that was found in another letter case."""
    for (file, written), real in islice(files.miscased.items(), limits.DIAGNOSTICS):
        text = read_text(files, file)
        wrong = [step for step, right in zip(written.split("/"), real.split("/"), strict=True) if step != right]
        places = (re.search(rf"""(?<=["'/\\]){re.escape(step)}["'/\\]""", text) for step in reversed(wrong))
        line, column = line_and_column(text, next((found.start() for found in places if found), 0))
        yield replace(letter_case_warning(written, real), file=file, line=line, column=column)


def _ends(path: str) -> Iterator[int]:
    """Where each step of a path may end."""
    return (end.start() for end in islice(_STEP_END.finditer(path, 1), 4 * limits.JSON_DEPTH))


def _key(path: str) -> _Key:
    """Keys may be spelled loosely, but an entity's or a sound's name and a map's character are exact."""
    steps: list[str] = []
    for step in path.split("."):
        steps.append(step if steps in _NAMED or steps[-1:] == ["legend"] else fold(step))
    return tuple(steps)


def _descend(node: Node, rest: str) -> tuple[Node, str]:
    """As far along the path as the file goes. Keys may hold dots, and may be spelled in another letter case."""
    while rest:
        if index := _INDEX.match(rest):
            if int(index[1]) >= len(node.items):
                break
            node, rest = node.items[int(index[1])], rest[index.end() :]
            continue
        steps = [rest[1 : end.start()] for end in islice(_STEP_END.finditer(rest, 1), limits.JSON_DEPTH)]
        step = next((each for each in reversed(steps) if each in node.members), steps[0])
        key = match(step, node.members)
        if key is None:
            break
        node, rest = node.members[key], rest[1 + len(step) :]
    return node, rest


def _cell_offset(row: str, column: int) -> int:
    return sum(map(len, cells(row)[:column]))


def _offset_in_source(text: str, node: Node, offset: int) -> int:
    """An escape such as \\" is one character of the value, and several of the file."""
    at = node.start + 1 + offset
    for escape in ESCAPE.finditer(text, node.start + 1, node.end):
        if escape.start() >= at:
            break
        at += len(escape[0]) - 1
    return min(at, node.end - 1)
