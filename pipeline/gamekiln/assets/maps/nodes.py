"""Typed, bounded access to a map file's contents. What is missing or of the wrong type is an error at its own line."""

import json
import math
import re
from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from gamekiln.graph import jsonc, limits
from gamekiln.graph.diagnostics import Diagnostic, FixThereError
from gamekiln.graph.paths import Path
from gamekiln.graph.report import Place, shown
from gamekiln.graph.suggest import quote
from gamekiln.graph.text import load_document
from gamekiln.graph.versions import UPGRADE
from gamekiln.system.files import Files

RESAVE = "open the file in its editor and save it again"
_NEWEST_FORMAT = 1
"""Of both editors."""
_LARGEST = 2**32
_MOST_VALUES = 10_000_000
_SEPARATORS = re.compile(r"[\s,:]*")
_skip_value = json.JSONDecoder().raw_decode
MOST_CELLS = 4 * limits.MAP_CELLS
"""In all the layers of one map together."""


class MapError(FixThereError):
    def __init__(self, message: str, hint: str, place: Place, code: str = "E_MAP") -> None:
        super().__init__([Diagnostic("error", code, "", message, hint, *place)])
        self.args = (message, hint, place, code)


@dataclass(frozen=True, slots=True)
class Node:
    """An object of the file."""

    members: dict[str, Any]
    file: str
    locate: Callable[[Path], Place]
    path: Path = ()

    def __contains__(self, key: str) -> bool:
        return self.members.get(key) is not None

    def place(self, *steps: str | int) -> Place:
        return self.locate((*self.path, *steps))

    def text(self, key: str, default: str | None = "") -> str:
        value = self._get(key, default)
        if not isinstance(value, str):
            raise self.wrong(key, "text")
        return value

    def number(self, key: str, default: float | None = None) -> float:
        number = to_number(self._get(key, default))
        if number is None:
            raise self.wrong(key, "a number")
        return number

    def whole(self, key: str, default: int | None = None, low: int = -_LARGEST) -> int:
        number = self.number(key, default)
        if number % 1 or number < low:
            raise self.wrong(key, "a whole number" + (f" from {low}" if low > -_LARGEST else ""))
        return int(number)

    def flag(self, key: str) -> bool:
        word = str(self._get(key, False)).strip().lower()
        if word not in ("true", "false", "1", "0"):
            raise self.wrong(key, "true or false")
        return word in ("true", "1")

    def pair(self, key: str) -> tuple[float, float]:
        value = self._get(key, None)
        x, y = map(to_number, value) if isinstance(value, list) and len(value) == 2 else (None, None)
        if x is None or y is None:
            raise self.wrong(key, "a pair of numbers")
        return x, y

    def items(self, key: str, default: list[Any] | None = None) -> list[Any]:
        value = self._get(key, default)
        if not isinstance(value, list):
            raise self.wrong(key, "a list")
        return value

    def child(self, key: str) -> "Node":
        value = self._get(key, None)
        if not isinstance(value, dict):
            raise self.wrong(key, "an object")
        return Node(value, self.file, self.locate, (*self.path, key))

    def children(self, key: str, *, required: bool = False) -> list["Node"]:
        items = self.items(key, None if required else [])
        if not all(isinstance(item, dict) for item in items):
            raise self.wrong(key, "a list of objects")
        return [Node(item, self.file, self.locate, (*self.path, key, at)) for at, item in enumerate(items)]

    def check_version(self, key: str, editor: str) -> None:
        major = str(self.members.get(key, "")).partition(".")[0]
        if major.isdecimal() and float(major) > _NEWEST_FORMAT:
            raise MapError(f"this file is in {editor}'s format {major}", UPGRADE, self.place(key), "E_VERSION")

    def wrong(self, key: str, expected: str) -> MapError:
        return MapError(f"{quote(key)} must be {expected}, not {shown(self.members.get(key))}", RESAVE, self.place(key))

    def _get(self, key: str, default: Any) -> Any:
        value = self.members.get(key)
        if value is None and default is None:
            raise MapError(f"{quote(key)} is missing here", RESAVE, self.place())
        return default if value is None else value


def to_number(value: Any) -> float | None:
    """XML has only text, so text counts."""
    try:
        number = math.nan if isinstance(value, bool) else float(value)
    except (TypeError, ValueError, OverflowError):
        return None
    return number if abs(number) <= _LARGEST else None


def read_json_node(path: str, files: Files) -> Node:
    return json_node(path, files.read(path))


@lru_cache(maxsize=16)  # Validation runs at every save, and most saves are of something else.
def json_node(file: str, data: bytes) -> Node:
    document = load_document(data, file, _MOST_VALUES)
    if document.mistakes:
        first = document.diagnostics()[0]
        code = first.code if first.code == "E_LIMIT" else "E_MAP"
        raise MapError(first.message, first.hint, Place(file, first.line or 1, first.column or 1), code)
    if not isinstance(document.value, dict):
        raise MapError(f"the file holds {shown(document.value)}, not a map", "name the editor's file", Place(file))
    return Node(document.value, file, _JsonIndex(file, document.decoded.text).place)


class _JsonIndex:
    """Positions in a large file, found by skipping whole values at the speed of the C parser."""

    def __init__(self, file: str, text: str) -> None:
        self._file, self._text = file, text
        self._children: dict[int, dict[str | int, int]] = {}

    def place(self, path: Path) -> Place:
        at = jsonc.start_of(self._text)
        for step in path:
            if at not in self._children:
                self._children[at] = self._list(at)
            if step not in self._children[at]:
                break
            at = self._children[at][step]
        return Place(self._file, *jsonc.line_and_column(self._text, at))

    def _list(self, at: int) -> dict[str | int, int]:
        text, opener = self._text, self._text[at : at + 1]
        starts: dict[str | int, int] = {}
        at += 1
        try:
            while opener in ("{", "["):
                key: str | int = len(starts)
                if opener == "{":
                    key, at = _skip_value(text, self._next(at))
                start = self._next(at)
                starts[key] = start
                at = _skip_value(text, start)[1]
        except (ValueError, TypeError):  # The closing bracket, or something that only the tolerant reader takes.
            pass
        return starts

    def _next(self, at: int) -> int:
        blank = _SEPARATORS.match(self._text, at)
        return jsonc.skip_blank(self._text, blank.end() if blank else at)


@dataclass
class Budget:
    left: int = MOST_CELLS

    def spend(self, cells: int, spot: Callable[[], Place]) -> None:
        self.left -= cells
        if self.left < 0:
            message = f"the map's layers hold more than {MOST_CELLS} cells together"
            raise MapError(message, "make it smaller, or split it into levels", spot(), "E_LIMIT")


def check_objects(layers: list[Node], key: str) -> None:
    count = 0
    for layer in layers:
        count += len(layer.items(key, []))
        if count > limits.PLACEMENTS:
            message = f"the map holds more than {limits.PLACEMENTS} objects"
            raise MapError(message, "use fewer, or split it into levels", layer.place(), "E_LIMIT")


def whole_numbers(items: list[Any], node: Node, key: str) -> Sequence[int]:
    try:
        return array("I", map(int, items) if items and isinstance(items[0], str) else items)
    except (TypeError, ValueError, OverflowError):
        pass
    numbers = array("I")
    for at, item in enumerate(items):
        number = to_number(item)
        if number is None or number % 1 or not 0 <= number < 2**32:
            raise MapError(f"a cell cannot be {shown(item)}", RESAVE, node.place(key, at))
        numbers.append(int(number))
    return numbers
