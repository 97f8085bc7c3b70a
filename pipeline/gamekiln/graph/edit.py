"""Changes one value in a hand-written JSON file, and leaves its comments, layout and encoding alone."""

import json
import re
from collections.abc import Iterator
from typing import Any

from gamekiln.graph.diagnostics import DiagnosticError
from gamekiln.graph.jsonc import Node, skip_blank
from gamekiln.graph.paths import Path, spell
from gamekiln.graph.suggest import match
from gamekiln.graph.text import Decoded, load_document
from gamekiln.graph.tidy import inline, lay_out
from gamekiln.graph.versions import refuse_newer
from gamekiln.system.errors import GamekilnError

_LINE_END = re.compile(r"\r\n|\r|\n")
_REST_OF_LINE = re.compile(r"(?:[ \t]+|/\*[^\r\n]*?\*/|(?://|#)[^\r\n]*)*+")
_KEY = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[“”„].+?[“”"]|[^\s:=]+""")
_INDENT = re.compile(r"[ \t]*")


def set_value(data: bytes, path: Path, value: Any, file: str = "the file") -> bytes:
    """Missing objects on the way are created. An index one past the end of a list appends."""
    editor = _Editor(data, file)
    chain = editor.follow(path)
    node, missing = chain[-1], path[len(chain) - 1 :]
    for step in reversed(missing[1:]):
        value = _holding(step, value, path)
    if not missing:
        return data if _same(node.value, value) else editor.replace(node, value, path[-1] if path else "")
    step = missing[0]
    if isinstance(node.value, dict if isinstance(step, str) else list):
        if isinstance(step, int) and step != len(node.items):
            raise _no_such_item(path)
        return editor.append(node, step, value)
    return editor.replace(node, _holding(step, value, path), "")


def remove_value(data: bytes, path: Path, file: str = "the file") -> bytes:
    """Nothing changes if there is no such value."""
    editor = _Editor(data, file)
    chain = editor.follow(path)
    return editor.remove(chain[-2], chain[-1]) if path and len(chain) > len(path) else data


def update_value(data: bytes, path: Path, value: Any, file: str = "the file") -> bytes:
    """As `set_value`, but only what differs is written again, so comments inside the value stay."""
    editor = _Editor(data, file)
    chain = editor.follow(path)
    return editor.update(chain[-1], value) if len(chain) > len(path) else set_value(data, path, value, file)


def rename_key(data: bytes, path: Path, name: str, file: str = "the file") -> bytes:
    editor = _Editor(data, file)
    return editor.set_key(editor.reach(path), name)


def move_value(data: bytes, path: Path, to: int, file: str = "the file") -> bytes:
    """Makes it number `to` of its list or object. The comments above and beside each value stay with that value."""
    editor = _Editor(data, file)
    editor.reach(path)
    *_, parent, node = editor.follow(path)
    return editor.move(parent, node, to)


def wrap_value(data: bytes, path: Path, key: str | None = None, file: str = "the file") -> bytes:
    """Puts the value, as it is written, into a new list, or under `key` into a new object."""
    editor = _Editor(data, file)
    return editor.wrap(editor.reach(path), key)


def _same(old: Any, new: Any) -> bool:
    return bool(old == new) and inline(old).count("e") == inline(new).count("e")  # To Python, True == 1.


def _holding(step: str | int, value: Any, path: Path) -> Any:
    if isinstance(step, int) and step:
        raise _no_such_item(path)
    return {step: value} if isinstance(step, str) else [value]


def _no_such_item(path: Path) -> GamekilnError:
    return GamekilnError(f"there is no {spell(path)}", "the list is shorter than that")


class _Editor:
    def __init__(self, data: bytes, file: str) -> None:
        document = load_document(data, file)
        if document.mistakes or document.root is None:
            raise DiagnosticError(document.diagnostics())
        refuse_newer(document.value, file)
        self.decoded: Decoded = document.decoded
        self.root = document.root
        self.text = self.decoded.text
        line_end = _LINE_END.search(self.text)
        self.newline = line_end[0] if line_end else "\n"
        first = next(iter(_children(self.root)), None)
        self.step = (self._indent(first.head) if first else "") or "  "

    def follow(self, path: Path) -> list[Node]:
        """The nodes along the path, from the root, as far as they exist."""
        chain = [self.root]
        for at, step in enumerate(path):
            node = chain[-1]
            if isinstance(step, int):
                found = node.items[step] if 0 <= step < len(node.items) else None
            else:
                exact = step in node.members or path[at - 1 : at] == ("legend",) or len(step) < 2
                found = node.members.get(step if exact else match(step, node.members) or step)
            if found is None:
                break
            chain.append(found)
        return chain

    def reach(self, path: Path) -> Node:
        chain = self.follow(path)
        if len(chain) <= len(path):
            raise GamekilnError(f"there is no {spell(path)}")
        return chain[-1]

    def set_key(self, node: Node, name: str) -> bytes:
        key = _KEY.match(self.text, node.head)
        assert key
        return self._spliced((node.head, key.end(), inline(name)))

    def move(self, parent: Node, node: Node, to: int) -> bytes:
        children = _children(parent)
        order = [at for at, each in enumerate(children) if each is not node]
        order.insert(to, next(at for at, each in enumerate(children) if each is node))
        past = [each.end if (comma := self._comma_after(each)) is None else comma + 1 for each in children]
        rests = [(at, self._line_rest(at)) for at in past]
        starts = [self._line_rest(parent.start + 1), *(end for _, end in rests)]
        ends = [each.end for each in children]
        spans = [(end - len(self.text[start:end].lstrip()), end) for start, end in zip(starts, ends, strict=False)]
        # A comment that is moved into the middle of a line would swallow the rest of it.
        moved = [spans, rests] if all(_LINE_END.match(self.text, end) for _, end in rests) else [spans]
        edits = [(*each[at], self._slice(*each[old])) for at, old in enumerate(order) for each in moved]
        return self._spliced(*edits)

    def wrap(self, node: Node, key: str | None) -> bytes:
        opener, closer = "[]" if key is None else "{}"
        label, outer = "" if key is None else f"{inline(key)}: ", self._indent(node.head)
        inner = self._slice(node.start, node.end).replace("\n", "\n" + self.step)
        return self._spliced((node.start, node.end, f"{opener}\n{outer}{self.step}{label}{inner}\n{outer}{closer}"))

    def _slice(self, start: int, end: int) -> str:
        return _LINE_END.sub("\n", self.text[start:end])

    def update(self, node: Node, value: Any) -> bytes:
        return self._spliced(*self._differences(node, value, ""))

    def _differences(self, node: Node, value: Any, key: str) -> Iterator[tuple[int, int, str]]:
        if isinstance(value, dict) and node.members and list(node.members) == list(value):
            for name, member in node.members.items():
                yield from self._differences(member, value[name], name)
        elif isinstance(value, list) and node.items and len(node.items) == len(value):
            for item, each in zip(node.items, value, strict=True):
                yield from self._differences(item, each, "")
        elif not _same(node.value, value):
            yield self._replacement(node, value, key)

    def replace(self, node: Node, value: Any, key: str | int) -> bytes:
        return self._spliced(self._replacement(node, value, key))

    def _replacement(self, node: Node, value: Any, key: str | int) -> tuple[int, int, str]:
        if self._spans_lines(node):
            written = lay_out(value, self._indent(node.head), self.step, key=str(key), force=True)
        elif isinstance(node.value, dict | list) and node.value:
            written = inline(value)
        else:
            written = lay_out(value, self._indent(node.head), self.step, key=str(key))
        return node.start, node.end, written

    def append(self, parent: Node, key: str | int, value: Any) -> bytes:
        label = f"{inline(key)}: " if isinstance(key, str) else ""
        last = _children(parent)[-1] if _children(parent) else None
        comma = self._comma_after(last) if last else None
        own_lines = self._starts_line(last.head) if last else self._spans_lines(parent) or parent is self.root
        if last and not own_lines:
            return self._spliced((last.end, last.end, f", {label}{inline(value)}"))
        if not own_lines:
            return self._spliced((parent.start + 1, parent.start + 1, label + inline(value)))
        indent = self._indent(last.head) if last else self._indent(parent.head) + self.step
        written = f"\n{indent}{label}{lay_out(value, indent, self.step, key=str(key), compact=not label)}"
        if last is None:
            at = self._line_rest(parent.start + 1)
            return self._spliced((at, at, written + ("" if self._spans_lines(parent) else "\n")))
        if comma is not None:
            at = self._line_rest(comma + 1)
            return self._spliced((at, at, written + ","))
        at = self._line_rest(last.end)
        return self._spliced((last.end, last.end, ","), (at, at, written))

    def remove(self, parent: Node, node: Node) -> bytes:
        siblings = _children(parent)
        comma = self._comma_after(node)
        start, end = node.head, node.end if comma is None else comma + 1
        line_end = _LINE_END.match(self.text, self._line_rest(end))
        if self._starts_line(start) and line_end:
            start, end = self._line_start(start), line_end.end()
        elif comma is not None:
            end += len(self._blanks(end))
        edits = [(start, end, "")]
        if comma is None and len(siblings) > 1 and (before := self._comma_after(siblings[-2])) is not None:
            gap = self._blanks(before + 1)
            edits.insert(0, (before, start if before + 1 + len(gap) == start else before + 1, ""))
        return self._spliced(*edits)

    def _spliced(self, *edits: tuple[int, int, str]) -> bytes:
        text = self.text
        for start, end, written in reversed(edits):
            text = text[:start] + self._encodable(written).replace("\n", self.newline) + text[end:]
        return self.decoded.encode(text)

    def _encodable(self, written: str) -> str:
        """Characters that the file's encoding lacks become JSON escapes."""
        encoding = self.decoded.encoding
        return "".join(each if each.encode(encoding, "ignore") else json.dumps(each)[1:-1] for each in written)

    def _comma_after(self, node: Node) -> int | None:
        at = skip_blank(self.text, node.end)
        return at if self.text[at : at + 1] == "," else None

    def _spans_lines(self, node: Node) -> bool:
        return _LINE_END.search(self.text, node.start, node.end) is not None

    def _line_start(self, at: int) -> int:
        return max(self.text.rfind("\n", 0, at), self.text.rfind("\r", 0, at)) + 1

    def _starts_line(self, at: int) -> bool:
        return not self.text[self._line_start(at) : at].strip()

    def _blanks(self, at: int) -> str:
        found = _INDENT.match(self.text, at)
        return found[0] if found else ""

    def _indent(self, at: int) -> str:
        return self._blanks(self._line_start(at))

    def _line_rest(self, at: int) -> int:
        """Past the comments that share the line."""
        found = _REST_OF_LINE.match(self.text, at)
        return found.end() if found else at


def _children(node: Node) -> list[Node]:
    return node.items or list(node.members.values())
