"""Godot's binary resource format."""

import ast
import base64
import re
import struct
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

_FORMAT = (4, 6, 6)  # Engine major and minor, then the format's own version.
_NAMED_IDS_AND_UIDS = 3
_BOOL, _INT, _FLOAT, _STRING, _OBJECT, _ARRAY, _BYTES, _INT64S = 2, 3, 4, 5, 24, 30, 31, 48
_DICTIONARY, _POINTS = 26, 37
_INTERNAL_OBJECT, _EXTERNAL_OBJECT = 2, 3
_STRUCTS = {"Color": (20, "4f"), "Vector2i": (45, "2i")}
_DEFLATE = 1
_BLOCK_BYTES = 256 * 1024
_COMPRESS_FROM_BYTES = 16 * 1024
_SECTION = re.compile(r'^\[(\w+)(?: type="(\w+)")?(?: path="([^"]*)")?(?: id="(\w+)")?.*\]$', re.MULTILINE)
_PROPERTY = re.compile(r"^([\w:/]+) = ", re.MULTILINE)


@dataclass(frozen=True)
class Int64s:
    values: Sequence[int]


@dataclass(frozen=True)
class Earlier:
    """A reference to an earlier resource of the same file."""

    index: int


@dataclass(frozen=True)
class Encoded:
    """A value that is in its binary form already."""

    data: bytes


Value = bool | int | float | str | bytes | Int64s | Earlier | Encoded | list["Value"]


@dataclass(frozen=True)
class BinaryResource:
    type_name: str
    properties: Mapping[str, Value]


def binary_file(
    resources: Sequence[BinaryResource], *, compress: bool = False, external: Sequence[tuple[str, str]] = ()
) -> bytes:
    """The last resource is the file's own. `external` has the type and the path of each other file that it uses."""
    bodies = [_body(resource) for resource in resources]
    compress = compress and sum(map(len, bodies)) >= _COMPRESS_FROM_BYTES
    magic = b"" if compress else b"RSRC"
    head = magic + struct.pack("<5I", 0, 0, *_FORMAT) + _string(resources[-1].type_name)
    # No metadata and no UID, eleven reserved words, no name table.
    head += struct.pack("<QIq44x2I", 0, _NAMED_IDS_AND_UIDS, -1, 0, len(external))
    head += b"".join(_string(type_name) + _string(path) + struct.pack("<q", -1) for type_name, path in external)
    head += struct.pack("<I", len(resources))
    paths = [_string(f"local://{index}") for index in range(len(resources))]
    offset = len(head) + sum(len(path) + 8 for path in paths)
    for path, body in zip(paths, bodies, strict=True):
        head += path + struct.pack("<Q", offset)
        offset += len(body)
    data = b"".join([head, *bodies, b"RSRC"])
    return _compressed(data) if compress else data


def _compressed(data: bytes) -> bytes:
    blocks = [zlib.compress(data[at : at + _BLOCK_BYTES], 1) for at in range(0, len(data) + 1, _BLOCK_BYTES)]
    sizes = struct.pack(f"<{3 + len(blocks)}I", _DEFLATE, _BLOCK_BYTES, len(data), *map(len, blocks))
    return b"".join([b"RSCC", sizes, *blocks, b"RSCC"])


def _string(text: str, flags: int = 0) -> bytes:
    data = text.encode() + b"\0"
    return struct.pack("<I", len(data) | flags) + data


def _body(resource: BinaryResource) -> bytes:
    # The top bit says that the name follows in place, and is not an index into the name table.
    fields = (_string(name, 1 << 31) + _variant(value) for name, value in resource.properties.items())
    return b"".join([_string(resource.type_name), struct.pack("<I", len(resource.properties)), *fields])


def _variant(value: Value) -> bytes:
    match value:
        case bool():
            return struct.pack("<II", _BOOL, value)
        case int():
            return struct.pack("<Ii", _INT, value)
        case float():
            return struct.pack("<If", _FLOAT, value)
        case str():
            return struct.pack("<I", _STRING) + _string(value)
        case bytes():
            return struct.pack("<II", _BYTES, len(value)) + value + bytes(-len(value) % 4)
        case Int64s(values):
            return struct.pack(f"<II{len(values)}q", _INT64S, len(values), *values)
        case Earlier(index):
            return struct.pack("<III", _OBJECT, _INTERNAL_OBJECT, index)
        case Encoded(data):
            return data
    return struct.pack("<II", _ARRAY, len(value)) + b"".join(map(_variant, value))


@lru_cache(maxsize=32)
def from_text(data: bytes) -> bytes:
    """A .tres that Gamekiln wrote, with no other kinds of value than a tile set has."""
    references: dict[str, Value] = {}
    resources: list[BinaryResource] = []
    external: list[tuple[str, str]] = []
    _, _, own_type, _, _, _, *parts = _SECTION.split(data.decode())
    read = cache(lambda text: Encoded(_variant(_value(ast.parse(text, mode="eval").body, references))))
    for at in range(0, len(parts), 5):
        _, type_name, path, name, body = parts[at : at + 5]
        if path:
            references[name] = Encoded(struct.pack("<III", _OBJECT, _EXTERNAL_OBJECT, len(external)))
            external.append((type_name, path))
            continue
        _, *pairs = _PROPERTY.split(body)
        references[name] = Earlier(len(resources))
        resources.append(
            BinaryResource(type_name or own_type, dict(zip(pairs[::2], map(read, pairs[1::2]), strict=True)))
        )
    return binary_file(resources, compress=True, external=external)


def _value(node: ast.expr | None, references: Mapping[str, Value]) -> Value:
    """Godot writes values much as Python does."""
    match node:
        case ast.Name("true" | "false" as word):
            return word == "true"
        case ast.List(items):
            return [_value(item, references) for item in items]
        case ast.Dict(keys, values):
            entries = (_variant(_value(each, references)) for pair in zip(keys, values, strict=True) for each in pair)
            return Encoded(struct.pack("<II", _DICTIONARY, len(keys)) + b"".join(entries))
        case ast.Call(ast.Name(name), arguments):
            return _constructed(name, [ast.literal_eval(each) for each in arguments], references)
    plain: Value = ast.literal_eval(node or "")
    return plain


def _constructed(name: str, arguments: list[Any], references: Mapping[str, Value]) -> Value:
    if name in ("ExtResource", "SubResource"):
        return references[arguments[0]]
    if name == "PackedByteArray":
        return base64.b64decode("".join(arguments))
    if name == "PackedVector2Array":
        return Encoded(struct.pack(f"<II{len(arguments)}f", _POINTS, len(arguments) // 2, *arguments))
    number, form = _STRUCTS[name]
    return Encoded(struct.pack(f"<I{form}", number, *arguments))
