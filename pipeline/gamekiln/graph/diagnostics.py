"""A problem found in a game, with its place and its fix."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any, Literal

from gamekiln.system.errors import GamekilnError

Severity = Literal["error", "warning"]


@dataclass(frozen=True)
class Diagnostic:
    """`path` is the place in the graph. Later stages give only that; file, line and column are then looked up."""

    severity: Severity
    code: str
    path: str
    message: str
    hint: str = ""
    file: str | None = None
    line: int | None = None
    column: int | None = None

    def to_json(self) -> dict[str, Any]:
        return asdict(self)


def error(code: str, path: str, message: str, hint: str = "") -> Diagnostic:
    return Diagnostic("error", code, path, message, hint)


def warning(code: str, path: str, message: str, hint: str = "") -> Diagnostic:
    return Diagnostic("warning", code, path, message, hint)


def has_errors(diagnostics: Iterable[Diagnostic]) -> bool:
    return any(diagnostic.severity == "error" for diagnostic in diagnostics)


class DiagnosticError(GamekilnError):
    """A stage stopped because of these diagnostics."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = list(diagnostics)
        super().__init__("; ".join(found.message for found in self.diagnostics if found.severity == "error"))
        self.args = (self.diagnostics,)  # So that it survives pickling.


class FixThereError(DiagnosticError):
    """A fault in a script or a map that the graph names. It is shown at its own line, not at the graph's."""
