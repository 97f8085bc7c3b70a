"""Diagnostics as text for a terminal. Builds print their stored warnings through this, so it stays light."""

import unicodedata
from collections import Counter
from collections.abc import Iterable

from gamekiln.graph import limits
from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files

_EXCERPT = 110
_STYLES = {"error": "1;31", "warning": "1;33", "faint": "2"}


def render(diagnostic: Diagnostic, files: Files | None = None, *, color: bool = False) -> str:
    """With `files`, the source line is shown, with a caret under the place."""

    def styled(text: str, style: str) -> str:
        return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if color else text

    place = ":".join(str(part) for part in (diagnostic.file, diagnostic.line, diagnostic.column) if part)
    label = styled(f"{diagnostic.severity} {diagnostic.code}", diagnostic.severity)
    lines = [
        f"{_visible(place)}{': ' if place else ''}{label}: "
        + "\n  ".join(map(_visible, diagnostic.message.split("\n")))
    ]
    source = source_line(diagnostic, files) if files else None
    if source and source.strip():
        shown, caret = _excerpt(source, (diagnostic.column or 1) - 1)
        number = str(diagnostic.line)
        lines.append(styled(f"  {number} | ", "faint") + shown)
        lines.append(styled(f"  {' ' * len(number)} | ", "faint") + " " * caret + styled("^", diagnostic.severity))
    if diagnostic.path:
        lines.append(styled(f"  at {_visible(diagnostic.path)}", "faint"))
    if diagnostic.hint:
        lines.append(f"  hint: {_visible(diagnostic.hint)}")
    return "\n".join(lines)


def summary(diagnostics: Iterable[Diagnostic]) -> str:
    counts = Counter(diagnostic.severity for diagnostic in diagnostics)
    parts = [f"{count} {severity}{'s' * (count != 1)}" for severity, count in sorted(counts.items())]
    return ", ".join(parts) or "no problems"


def source_line(diagnostic: Diagnostic, files: Files) -> str | None:
    from gamekiln.graph.text import read_text

    if not diagnostic.file or not diagnostic.line:
        return None
    try:
        lines = read_text(files, diagnostic.file, limits.GRAPH_BYTES).split("\n", diagnostic.line)
    except GamekilnError:
        return None
    line = lines[diagnostic.line - 1] if diagnostic.line <= len(lines) else None
    return None if line and "\0" in line else line  # A binary file has no lines to show.


def _excerpt(line: str, at: int) -> tuple[str, int]:
    """The part of a line around a character, and how many terminal cells come before that character."""
    start = min(at, len(line) - len(line.lstrip()))
    cut = at - start > _EXCERPT - 20
    start = at - _EXCERPT // 2 if cut else start
    lead = "..." if cut else ""
    tail = "..." if len(line) > start + _EXCERPT else ""
    return lead + _visible(line[start : start + _EXCERPT]) + tail, len(lead) + _width(_visible(line[start:at]))


def _visible(text: str) -> str:
    """Control characters in a user's file must not act on the terminal."""
    return "".join((" " if each == "\t" else "?") if unicodedata.category(each) == "Cc" else each for each in text)


def _width(text: str) -> int:
    shown = (each for each in text if unicodedata.category(each) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in shown)
