"""Collects what validation finds, and keeps it to one error per cause."""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from typing import Any, NamedTuple

from gamekiln.graph import limits
from gamekiln.graph.diagnostics import Diagnostic, Severity
from gamekiln.graph.paths import Path, spell
from gamekiln.graph.suggest import quote

_CELL = re.compile(r"(.*\.map)\[([0-9]+)\]\[([0-9]+)\]")


class Place(NamedTuple):
    """Somewhere in a file other than the graph."""

    file: str
    line: int = 1
    column: int = 1


CellTracer = Callable[[int, int, Diagnostic], Place]
"""Where the cell at a column and row was made."""


class Finding(NamedTuple):
    diagnostic: Diagnostic
    offset: int | None = None
    """The character meant, inside a string."""
    on_key: bool = False


class TooManyErrors(Exception):
    """Going on would cost time and tell the user nothing."""


class Report:
    def __init__(self) -> None:
        self.findings: list[Finding] = []
        self.errors = 0
        self.incomplete = False
        """A generator was not run, so the game is not known."""
        self._pointer: Callable[[], Place] | None = None
        self._tracers: dict[str, CellTracer] = {}
        self._misspelled: dict[Path, str] = {}
        self._failed: set[Path] = set()
        self._holds_failure: set[Path] = set()
        self._silenced: set[Path] = set()

    def error(
        self, code: str, path: Path, message: str, hint: str, *, offset: int | None = None, key: bool = False
    ) -> None:
        self._add("error", code, path, message, hint, offset, key)
        self.refuse(path)

    def refuse(self, path: Path) -> None:
        """The value here is left out, so nothing should be concluded from its absence."""
        self._failed.add(path)
        self._holds_failure.update(path[:length] for length in range(len(path) + 1))

    def warning(self, code: str, path: Path, message: str, hint: str, *, key: bool = False) -> None:
        self._add("warning", code, path, message, hint, None, key)

    def _add(
        self, severity: Severity, code: str, path: Path, message: str, hint: str, offset: int | None, key: bool
    ) -> None:
        if path not in self._silenced:
            typed = tuple(self._misspelled.get(path[: at + 1], step) for at, step in enumerate(path))
            self.add(Diagnostic(severity, code, spell(typed), message, hint), offset, key)

    def add(self, diagnostic: Diagnostic, offset: int | None = None, on_key: bool = False) -> None:
        if diagnostic.severity == "warning" and len(self.findings) >= limits.DIAGNOSTICS:
            return
        if diagnostic.line is None and (place := self._pointer() if self._pointer else self._traced(diagnostic)):
            diagnostic = replace(diagnostic, file=place.file, line=place.line, column=place.column)
        self.findings.append(Finding(diagnostic, offset, on_key))
        self.errors += diagnostic.severity == "error"
        if self.errors >= limits.DIAGNOSTICS:
            raise TooManyErrors

    @contextmanager
    def pointing_at(self, place: Callable[[], Place]) -> Iterator[None]:
        """What is reported meanwhile was written there, not in the graph."""
        outer, self._pointer = self._pointer, place
        try:
            yield
        finally:
            self._pointer = outer

    def here(self) -> AbstractContextManager[None]:
        """For an error that can only be told later: points once more at where this was written."""
        place = self._pointer() if self._pointer else None
        return self.pointing_at(lambda: place) if place else nullcontext()

    def trace_cells(self, map_path: Path, tracer: CellTracer) -> None:
        """For a map whose rows are not lines of a file."""
        self._tracers[spell(map_path)] = tracer

    def _traced(self, diagnostic: Diagnostic) -> Place | None:
        cell = _CELL.fullmatch(diagnostic.path)
        return (
            self._tracers[cell[1]](int(cell[3]), int(cell[2]), diagnostic)
            if cell and cell[1] in self._tracers
            else None
        )

    def silence(self, path: Path) -> None:
        """The value here has a syntax error, which says all there is to say about it."""
        self._silenced.add(path)

    def read_as(self, path: Path, typed: str) -> None:
        """Checking goes on as if the key `typed` were the last step of `path`."""
        self._misspelled[path] = typed

    def failed(self, path: Path) -> bool:
        """Whether there is an error at this place or inside it."""
        return path in self._holds_failure

    def refused(self, path: Path) -> bool:
        """Whether this value, or one that holds it, was thrown out whole."""
        return any(path[:length] in self._failed for length in range(1, len(path) + 1))

    def within_limit(self, path: Path, count: int, limit: int, what: str) -> bool:
        if count > limit:
            self.error("E_LIMIT", path, f"there are {count} {what}; the limit is {limit}", f"use fewer {what}")
        return count <= limit


def shown(value: Any) -> str:
    """A JSON value as a message names it."""
    match value:
        case None:
            return "null"
        case bool():
            return str(value).lower()
        case str():
            return f"the text {quote(value)}"
        case dict():
            return "an object"
        case list() if len(value) > 4 or not all(isinstance(item, int | float) for item in value):
            return "this list"
    return str(value)
