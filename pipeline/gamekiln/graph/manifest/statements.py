"""Cuts a GDScript file into its top-level statements, each with the doc comment above it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

STRING = r'"""(?:[^\\]|\\.)*?(?:"""|\Z)|"(?:[^"\\\n]|\\.)*+"?|\'(?:[^\'\\\n]|\\.)*+\'?'
_MARK = re.compile(rf"{STRING}|#[^\n]*|\\\n|[\n()\[\]{{}}]", re.DOTALL)
_SPLIT = re.compile(rf"{STRING}|:=|[=!<>]=|[()\[\]{{}},:=]", re.DOTALL)


class Statement(NamedTuple):
    """A blank line has no code and no doc; a line that is only a doc comment has no code."""

    line: int
    code: str
    doc: str | None = None


class Unbalanced(Exception):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(line, message)
        self.line, self.message = line, message


def statements(source: str) -> Iterator[Statement]:
    """Indented lines are bodies, and are passed over."""
    source += "\n"
    line, first_line, start, at = 1, 1, 0, 0
    opened: list[tuple[str, int]] = []
    pieces: list[str] = []
    doc = None
    for mark in _MARK.finditer(source):
        text = mark[0]
        if text in "([{":
            opened.append((text, line))
        elif text in ")]}":
            if not opened or opened.pop()[0] + text not in ("()", "[]", "{}"):
                raise Unbalanced(line, f"this {text} closes nothing")
        elif text[0] in "#\\":
            pieces.append(source[at : mark.start()])
            at = mark.end()
            doc = text[2:].strip() if text.startswith("##") else doc
        elif text == "\n" and not opened:
            code = "".join([*pieces, source[at : mark.start()]]).strip()
            if source[start] not in " \t":
                yield Statement(first_line, code, doc)
            start = at = mark.end()
            pieces, doc, first_line = [], None, line + 1
        line += text.count("\n")
    if opened:
        raise Unbalanced(opened[-1][1], f"this {opened[-1][0]} is never closed")


def split(code: str, *separators: str) -> list[str]:
    """Cut at the separators that stand outside all strings and brackets."""
    parts, start, depth = [], 0, 0
    for mark in _SPLIT.finditer(code):
        depth += (mark[0] in "([{") - (mark[0] in ")]}")
        if depth == 0 and mark[0] in separators:
            parts.append(code[start : mark.start()].strip())
            start = mark.end()
    return [*parts, code[start:].strip()]


def bracketed(code: str) -> tuple[list[str], str]:
    """The arguments in the brackets that `code` starts with, and what follows them."""
    if code.startswith("("):
        depth = 0
        for mark in _SPLIT.finditer(code):
            depth += (mark[0] in "([{") - (mark[0] in ")]}")
            if depth == 0:
                return [each for each in split(code[1 : mark.start()], ",") if each], code[mark.end() :].strip()
    return [], code
