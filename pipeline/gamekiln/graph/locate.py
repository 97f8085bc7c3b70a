"""Finds the file, line and column that a path in the graph stands for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple

from gamekiln.graph import limits
from gamekiln.graph.diagnostics import Diagnostic, warning
from gamekiln.graph.jsonc import ESCAPE, Node, line_and_column
from gamekiln.graph.paths import Path, is_within
from gamekiln.graph.report import Finding
from gamekiln.graph.suggest import fold, match, quote
from gamekiln.graph.text import Document, cells, read_text
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, beside

_INDEX = re.compile(r"\[([0-9]{1,9})\]")
_CELL = re.compile(r"\[([0-9]{1,9})\](?:\[([0-9]{1,9})\])?")
_STEP_END = re.compile(r"[.\[]|\Z")


class Origin(NamedTuple):
    """The value at `path` in the graph was written at `place` in a patch file."""

    path: str
    document: Document
    place: Path


@dataclass
class Locator:
    files: Files
    graph: Document
    origins: list[Origin] = field(default_factory=list)
    """In the order of applying, so the last that fits is the one that counts."""

    def place(self, finding: Finding) -> Diagnostic:
        diagnostic = finding.diagnostic
        if diagnostic.line is not None or diagnostic.file not in (None, self.graph.file):
            return diagnostic
        document, start, rest = self._start(diagnostic.path)
        if start is None:
            return replace(diagnostic, file=document.file, line=1, column=1)
        node, rest = _descend(start, rest)
        cell = _CELL.fullmatch(rest) if isinstance(node.value, str) else None
        offset = finding.offset
        if cell and diagnostic.path.removesuffix(rest).endswith(".map"):
            if in_file := self._in_map_file(diagnostic, node.value, int(cell[1]), int(cell[2] or 0)):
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

    def _start(self, path: str) -> tuple[Document, Node | None, str]:
        for origin in reversed(self.origins):
            if is_within(path, origin.path) or fold(path) == fold(origin.path):
                node = origin.document.root
                for step in origin.place:
                    node = node and (node.items[step] if isinstance(step, int) else node.members[step])
                return origin.document, node, path[len(origin.path) :] if is_within(path, origin.path) else ""
        return self.graph, self.graph.root, f".{path}" if path else ""

    def _in_map_file(self, diagnostic: Diagnostic, name: str, row: int, column: int) -> Diagnostic | None:
        file = self.files.find(beside(self.graph.file, name))
        if file.lower().endswith((".json", ".xml", ".tmx", ".tmj", ".ldtk", ".py")):
            return None  # Its lines are not the map's rows.
        try:
            rows = read_text(self.files, file, limits.GRAPH_BYTES).split("\n")
        except GamekilnError:
            return None
        if row >= len(rows):
            return None
        return replace(diagnostic, file=file, line=row + 1, column=_cell_offset(rows[row], column) + 1)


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
