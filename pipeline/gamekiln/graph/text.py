"""Reading users' text files, however they were saved. Every reader of such a file starts here."""

import json
import re
import unicodedata
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from gamekiln.graph import jsonc, limits
from gamekiln.graph.diagnostics import Diagnostic, DiagnosticError
from gamekiln.graph.paths import spell
from gamekiln.system.files import MAX_FILE_BYTES, Files

_BYTE_ORDERS = {b"\xff": "-le", b"\xfe": "-be", b"\x00": "-be"}
"""By a mark's first byte. An edited file is written back in the order that it had."""
_LEGACY = ("cp1252", "latin_1")
"""Windows-1252 leaves five bytes without a meaning, and Latin-1 none."""
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_LONG_NUMBER = re.compile("[0-9]{39}")
_GROUPS = (dict, list)


class Decoded(NamedTuple):
    text: str
    encoding: str
    bom: bytes = b""
    guessed: bool = False

    def encode(self, text: str) -> bytes:
        """Other text, saved the same way."""
        return self.bom + text.encode(self.encoding)


def decode(data: bytes) -> Decoded:
    """Never fails: bytes that are not Unicode are read as Windows-1252."""
    from charset_normalizer import from_bytes

    # The library rates a sample by how much it looks like prose, which turns a map or a short prompt into Chinese.
    # So it gets no sample and one form of Unicode, and takes the first encoding in which every byte is valid.
    form = json.detect_encoding(data)
    bom = data[: len("".encode(form))]
    encodings = [form.removesuffix("-sig") + _BYTE_ORDERS.get(bom[:1], ""), *_LEGACY]
    found = from_bytes(data[len(bom) :], steps=1, chunk_size=0, cp_isolation=encodings, preemptive_behaviour=False)[0]
    guessed = found.encoding in _LEGACY
    return Decoded(str(found), found.encoding if guessed else encodings[0], bom, guessed)


def composed(text: str) -> str:
    """One spelling for accents, which macOS and some keyboards write as marks of their own."""
    return unicodedata.normalize("NFC", text)


def with_lf(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_text(files: Files, path: str, limit: int = MAX_FILE_BYTES) -> str:
    return with_lf(decode(files.read(path, limit)).text).rstrip("\x1a\x00")


def cells(row: str) -> list[str]:
    """The visible characters of a row: an emoji or an accented letter is one, whatever it is made of."""
    if row.isascii():
        return list(row)
    import regex

    return regex.findall(r"\X", row)


@dataclass
class Document:
    """A JSON file. Positions are worked out only when something asks for one."""

    file: str
    decoded: Decoded
    value: Any = None
    readable: bool = True
    mistakes: list[jsonc.Mistake] = field(default_factory=list)
    paths_from: str = ""
    """The file beside which the paths in it start, if that is not this one."""

    @cached_property
    def root(self) -> jsonc.Node | None:
        return jsonc.parse(self.decoded.text)[0]

    def diagnostics(self) -> list[Diagnostic]:
        text = self.decoded.text
        found = [
            Diagnostic("error", code, spell(path), message, hint, self.file, *jsonc.line_and_column(text, offset))
            for code, offset, message, hint, path in self.mistakes
        ]
        if self.decoded.guessed and self.readable:
            first = next((at for at, character in enumerate(text) if not character.isascii()), 0)
            message = "the file is not valid Unicode, so some characters were guessed"
            hint = "if this one looks wrong, save the file as UTF-8"
            place = jsonc.line_and_column(text, first)
            found.append(Diagnostic("warning", "W_ENCODING", "", message, hint, self.file, *place))
        return found


def load_document(data: bytes, file: str, most_values: int = limits.JSON_VALUES) -> Document:
    document = Document(file, decode(data))
    if excess := jsonc.excess(document.decoded.text, most_values):
        document.root, document.mistakes, document.readable = None, [excess], False
        return document
    try:
        document.value = _strict_json(document.decoded.text)
    except (ValueError, RecursionError):
        document.root, document.mistakes = jsonc.parse(document.decoded.text)
        document.readable = document.root is not None
        document.value = document.root.value if document.root else None
    return document


def parse_json(data: bytes, file: str, most_values: int = limits.JSON_VALUES) -> Any:
    document = load_document(data, file, most_values)
    if document.mistakes:
        raise DiagnosticError(document.diagnostics())
    return document.value


def read_json(files: Files, path: str, limit: int = MAX_FILE_BYTES) -> Any:
    return parse_json(files.read(path, limit), path)


def _strict_json(text: str) -> Any:
    """The fast way, for clean files. It refuses whatever the tolerant reader would have something to say about."""
    number, integer = jsonc.to_number, _integer if _LONG_NUMBER.search(text) else int
    value = json.loads(text, object_pairs_hook=_unique, parse_float=number, parse_constant=number, parse_int=integer)
    if _SURROGATE.search(text):
        json.dumps(value, ensure_ascii=False).encode()  # Fails on half of a pair.
    layer = [value]
    for _ in range(limits.JSON_DEPTH):
        groups = (each.values() if isinstance(each, dict) else each for each in layer if type(each) in _GROUPS)
        layer = [child for group in groups for child in group if type(child) in _GROUPS]
        if not layer:
            return value
    raise ValueError("too deep")


def _integer(word: str) -> int | float:
    return int(word) if len(word) < 40 else jsonc.to_number(word)


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        raise ValueError("duplicate key")
    return members
