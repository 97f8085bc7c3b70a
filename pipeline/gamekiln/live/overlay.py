"""Errors as the page's overlay shows them, each with its line of source."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.graph.text import read_text
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files

_MOST_ENTRIES = 30
_CONTEXT = 60


def overlay_entries(folder: Path, diagnostics: Iterable[Diagnostic]) -> list[dict[str, Any]]:
    files = Files(folder)
    errors = [each for each in dict.fromkeys(diagnostics) if each.severity == "error"]
    return [
        each.to_json() | {"place": _place(each), "excerpt": _excerpt(each, files)} for each in errors[:_MOST_ENTRIES]
    ]


def _place(diagnostic: Diagnostic) -> str:
    position = ":".join(str(part) for part in (diagnostic.file, diagnostic.line, diagnostic.column) if part)
    return f"{position}  {diagnostic.path}".strip()


def _excerpt(diagnostic: Diagnostic, files: Files) -> dict[str, str] | None:
    """The line, cut in three around the word at fault."""
    if not (diagnostic.file and diagnostic.line):
        return None
    try:
        line = read_text(files, diagnostic.file).split("\n")[diagnostic.line - 1]
    except (GamekilnError, IndexError):
        return None
    start = end = (diagnostic.column or 1) - 1
    while end < min(len(line), start + _CONTEXT) and (end == start or line[end] not in " \t,:}]"):
        end += 1
    before = line[max(0, start - _CONTEXT) : start].lstrip()
    return {"before": before, "at": line[start:end], "after": line[end : end + _CONTEXT]}
