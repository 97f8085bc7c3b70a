"""Reading users' text files, however they were saved. Every reader of such a file starts here."""

import codecs
import json
import re
import unicodedata
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from gamekiln.files import MAX_FILE_BYTES, Files
from gamekiln.graph import jsonc, limits
from gamekiln.graph.diagnostics import Diagnostic, DiagnosticError
from gamekiln.graph.paths import spell

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
# Without a mark, wide encodings show by where the zero bytes of the first, ASCII, characters fall.
_WIDE = {"x000": "utf-32-le", "000x": "utf-32-be", "x0x0": "utf-16-le", "0x0x": "utf-16-be"}
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_LONG_NUMBER = re.compile("[0-9]{39}")
_GROUPS = (dict, list)
_STRAY_BYTE = re.compile("[\udc80-\udcff]")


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
    bom, encoding = next(((mark, name) for mark, name in _BOMS if data.startswith(mark)), (b"", ""))
    encoding = encoding or _WIDE.get("".join("x" if byte else "0" for byte in data[:4]), "utf-8")
    body = data[len(bom) :]
    try:
        return Decoded(body.decode(encoding), encoding, bom)
    except UnicodeDecodeError:
        if encoding != "utf-8":
            return Decoded(body.decode(encoding, "replace"), encoding, bom, guessed=True)
    # A UTF-8 file with a few pasted legacy bytes keeps the characters that were right.
    partly = body.decode("utf-8", "surrogateescape")
    text = _STRAY_BYTE.sub(lambda stray: bytes([ord(stray[0]) - 0xDC00]).decode("cp1252", "replace"), partly)
    legacy = not bom and "\ufffd" not in text and len(text) == len(body)
    return Decoded(text, "cp1252" if legacy else "utf-8", bom, guessed=True)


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
