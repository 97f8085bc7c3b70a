"""JSON as people write it, with the position of everything.

Comments, trailing commas, bare keys and other kinds of quote are accepted, and so is a chat's reply with the JSON in a
code fence. After a mistake whose meaning is plain, such as a missing comma, reading goes on, so that one run finds the
other problems too.
"""

import math
import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gamekiln.graph import limits
from gamekiln.graph.paths import Path
from gamekiln.graph.suggest import quote


@dataclass(slots=True)
class Node:
    """A value and its span. `head` is where its key starts, or the value itself if it has none."""

    value: Any
    start: int
    end: int
    head: int = 0
    members: dict[str, "Node"] = field(default_factory=dict)
    items: list["Node"] = field(default_factory=list)


class Mistake(NamedTuple):
    code: str
    offset: int
    message: str
    hint: str
    path: Path = ()


class _Unreadable(Exception):
    pass


BLANK = re.compile(r"(?:[\s\ufeff\u200b\x00\x1a]+|(?://|#)[^\r\n]*|/\*.*?\*/)*+", re.DOTALL)
ESCAPE = re.compile(r"\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}|\\u[0-9a-fA-F]{4}|\\.")
_CURLY = re.compile(r"""[“”„]((?:[^\\\r\n]|\\.)*?)[“”"](?=\s*(?:[:,\]}]|/[/*]|$))""", re.MULTILINE)
_STRINGS = {
    '"': re.compile(r'"((?:[^"\\\r\n]+|\\.)*+)"'),
    "'": re.compile(r"'((?:[^'\\\r\n]+|\\.)*+)'"),
    **dict.fromkeys("“”„", _CURLY),
}
_ANY_STRING = r'"(?:[^"\\\r\n]++|\\.)*+"?'
_FENCES = ("```", "~~~")
_OPENING_FENCE = re.compile(
    r"(?<![^\r\n\ufeff])[ \t]*+(?:```|~~~)[^\r\n{]*+"  # A line that begins with one,
    r"(?=(?:\s++|(?://|#)[^\r\n]*+)*+(?:\{|/\*))"  # unless it holds some other kind of code.
)
_WORD = re.compile(r"[\w$+\-.−]+")
_NUMBER = re.compile(r"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")
_WORDS = {"true": True, "false": False, "null": None}
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "/": "/", "\\": "\\", '"': '"', "'": "'"}


def parse(text: str) -> tuple[Node | None, list[Mistake]]:
    """The tree is None if the text cannot be made sense of."""
    reader = _Reader(text)
    try:
        return reader.document(), reader.mistakes
    except _Unreadable:
        return None, reader.mistakes


def excess(text: str, most_values: int) -> Mistake | None:
    """Where the text comes to hold too much. It is found without building any value."""
    groups = min(most_values, limits.JSON_GROUPS)
    for marks, most, what in ((",", most_values, "values"), ("[{", groups, "lists and objects")):
        if sum(map(text.count, marks)) > most:
            either = re.escape(marks)
            up_to_mark = rf'(?:[^"{either}]++|{_ANY_STRING})*+[{either}]'
            if found := re.match(rf"(?:{up_to_mark}){{{most + 1}}}+", text):
                return _too_many(found.end() - 1, most, what)
    return None


def _too_many(offset: int, most: int, what: str) -> Mistake:
    return Mistake("E_LIMIT", offset, f"the file holds more than {most} {what}", "split it: give each map a file")


def to_number(word: str) -> int | float:
    """1.0 and 1 are the same number, however a formatter spelled it."""
    value = float(word)
    if not math.isfinite(value):
        raise ValueError(word)
    if len(word) < 40 and word.lstrip("+-").isdigit():
        return int(word)
    return int(value) if value.is_integer() and abs(value) < 2**53 else value


def skip_blank(text: str, at: int) -> int:
    found = BLANK.match(text, at)
    return found.end() if found else at


def start_of(text: str) -> int:
    """Where the JSON begins: past any blanks, or past a chat's words and its code fence."""
    at = skip_blank(text, 0)
    if not text.startswith("{", at):
        fences = (fence.end() for fence in _OPENING_FENCE.finditer(text) if fence.end() > at)
        return skip_blank(text, next(fences, at))
    return at


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = start_of(text)
        self.values = 0
        self.mistakes: list[Mistake] = []

    def document(self) -> Node:
        if not self._next():
            raise self._stop(
                0, "the file is empty", "write a JSON object in it; `gamekiln new` makes one to start from"
            )
        root = self._value(())
        if self._next() and not self.text.startswith(_FENCES, self.at):
            raise self._unexpected("the end of the file", "remove this, or a closing bracket before it")
        if second := _OPENING_FENCE.search(self.text, self.at):
            hint = "keep the one that is meant, or merge them"
            raise self._stop(skip_blank(self.text, second.end()), "this is a second block of JSON", hint)
        return root

    def _next(self) -> str:
        self.at = skip_blank(self.text, self.at)
        return self.text[self.at : self.at + 1]

    def _note(self, code: str, offset: int, message: str, hint: str, path: Path) -> None:
        self.mistakes.append(Mistake(code, offset, message, hint, path))
        if len(self.mistakes) >= limits.DIAGNOSTICS:
            raise _Unreadable

    def _stop(self, offset: int, message: str, hint: str, code: str = "E_JSON") -> _Unreadable:
        self.mistakes.append(Mistake(code, offset, message, hint))
        return _Unreadable()

    def _unexpected(self, wanted: str, hint: str) -> _Unreadable:
        ahead = self.text[self.at : self.at + 7]
        if ahead in ("<<<<<<<", "=======", ">>>>>>>"):
            return self._stop(self.at, "a merge conflict is left here", "keep one side and remove the markers")
        if ahead.startswith(_FENCES):
            hint = "copy the whole object, from its first { to its last }"
            return self._stop(self.at, "the JSON in this code fence is not a whole object", hint)
        if ahead.startswith("/*"):
            return self._stop(self.at, "this comment is never closed", "end it with */")
        if ahead.startswith("\\rtf"):
            return self._stop(self.at, "this is rich text, not plain text", "save the file as plain text")
        return self._stop(self.at, f"expected {wanted}, found {quote(ahead[0]) if ahead else 'nothing'}", hint)

    def _value(self, path: Path) -> Node:
        first, start = self._next(), self.at
        self.values += 1
        if len(path) > limits.JSON_DEPTH:
            message = f"brackets are nested more than {limits.JSON_DEPTH} deep"
            raise self._stop(start, message, "flatten this part", "E_LIMIT")
        if self.values > limits.JSON_VALUES:
            self.mistakes.append(_too_many(start, limits.JSON_VALUES, "values"))
            raise _Unreadable
        if first in ("{", "["):
            return self._container(path, first == "{")
        value = self._string(path) if first in _STRINGS else self._word(path)
        return Node(value, start, self.at, start)

    def _word(self, path: Path) -> Any:
        found = _WORD.match(self.text, self.at)
        if not found:
            raise self._unexpected("a value", 'write a number, "text", true, false, [...] or {...}')
        word, start, self.at = found.group().replace("−", "-"), self.at, found.end()
        if word.lower() in _WORDS:
            return _WORDS[word.lower()]
        if _NUMBER.fullmatch(word) or word.lower().lstrip("+-") in ("nan", "inf", "infinity"):
            try:
                return to_number(word)
            except ValueError:
                self._note("E_JSON", start, f"{quote(word)} is not a finite number", "use an ordinary number", path)
                return 0
        hint = "write the number alone, with no unit" if word[0].isdigit() else "put text in double quotes"
        if self._next() not in (",", "}", "]"):
            raise self._stop(start, f"{quote(word)} is not a value", hint)
        self._note("E_JSON", start, f"{quote(word)} is not a value", hint, path)
        return word

    def _string(self, path: Path) -> str:
        start = self.at
        found = _STRINGS[self.text[start]].match(self.text, start)
        if not found:
            raise self._stop(start, "this text is not closed on its line", 'end it with a straight "')
        self.at = found.end()
        if _WORD.match(self.text, self.at):
            hint = 'write a quote inside text as \\", or look for a missing " earlier on the line'
            raise self._stop(self.at - 1, "this quote ends the text too early", hint)
        told = len(self.mistakes)

        def unescape(escape: re.Match[str]) -> str:
            written = escape.group()
            try:
                if len(written) > 2:
                    return bytes.fromhex(written.replace("\\u", "")).decode("utf-16-be")
                return _ESCAPED[written[1]]
            except (KeyError, UnicodeDecodeError):
                if len(self.mistakes) == told:
                    hint = "write a backslash as \\\\, and use / in paths"
                    self._note("E_JSON", start + 1 + escape.start(), f"{written} is not an escape", hint, path)
                return written

        return ESCAPE.sub(unescape, found[1]) if "\\" in found[1] else found[1]

    def _container(self, path: Path, keyed: bool) -> Node:
        node = Node({} if keyed else [], self.at, self.at, self.at)
        closer = "}" if keyed else "]"
        self.at += 1
        while (first := self._next()) != closer:
            if not first:
                message = f"this {self.text[node.start]} is never closed"
                raise self._stop(
                    node.start, message, f"add the missing {closer}, or check that the file was not cut off"
                )
            if first in "}]":
                raise self._unexpected(
                    f"'{closer}'", f"close the {self.text[node.start]} on line {self._line(node)} first"
                )
            if keyed:
                self._member(node, path)
            else:
                node.items.append(self._value((*path, len(node.items))))
                node.value.append(node.items[-1].value)
            self._separator(node, closer)
        self.at += 1
        node.end = self.at
        return node

    def _separator(self, node: Node, closer: str) -> None:
        end, following = self.at, self._next()
        if following == ",":
            self.at += 1
        elif following in _STRINGS or following in ("{", "[") or _WORD.match(following):
            self._note("E_JSON", end, "a comma is missing here", "add a comma after this value", ())
        elif following not in ("", "}", "]"):
            hint = f"add a comma, or close the {self.text[node.start]} on line {self._line(node)}"
            raise self._unexpected(f"',' or '{closer}'", hint)

    def _member(self, node: Node, path: Path) -> None:
        head = self.at
        if self.text[head] in _STRINGS:
            key = self._string(path)
        elif bare := _WORD.match(self.text, head):
            key, self.at = bare.group(), bare.end()
        else:
            raise self._unexpected("a key", f'write "key": value, or close the {{ on line {self._line(node)}')
        if self._next() != ":":
            raise self._unexpected("':'", 'write "key": value')
        self.at += 1
        member = self._value((*path, key))
        member.head = head
        if key in node.members:
            message = f"{quote(key)} is given twice; the first is on line {self._line(node.members[key])}"
            self._note("E_DUPLICATE_KEY", head, message, "merge the two, or remove one", (*path, key))
        else:
            node.members[key] = member
            node.value[key] = member.value

    def _line(self, node: Node) -> int:
        return line_and_column(self.text, node.head)[0]


def line_and_column(text: str, offset: int) -> tuple[int, int]:
    """Both from 1, for text with any kind of line end."""
    breaks = text.count("\n", 0, offset) + text.count("\r", 0, offset) - text.count("\r\n", 0, offset)
    return breaks + 1, offset - max(text.rfind("\n", 0, offset), text.rfind("\r", 0, offset))
