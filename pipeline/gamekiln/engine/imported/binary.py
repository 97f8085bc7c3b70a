"""Godot's binary resource format, for resources that are mostly raw data."""

import struct
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

_FORMAT = (4, 6, 6)  # Engine major and minor, then the format's own version.
_NAMED_IDS_AND_UIDS = 3
_BOOL, _INT, _FLOAT, _OBJECT, _ARRAY, _BYTES, _INT64S = 2, 3, 4, 24, 30, 31, 48
_INTERNAL_OBJECT = 2
_DEFLATE = 1
_BLOCK_BYTES = 256 * 1024
_COMPRESS_FROM_BYTES = 64 * 1024


@dataclass(frozen=True)
class Int64s:
    values: Sequence[int]


@dataclass(frozen=True)
class Earlier:
    """A reference to an earlier resource of the same file."""

    index: int


Value = bool | int | float | bytes | Int64s | Earlier | list["Value"]


@dataclass(frozen=True)
class BinaryResource:
    type_name: str
    properties: Mapping[str, Value]


def encode(resources: Sequence[BinaryResource], *, compress: bool = False) -> bytes:
    """One file. The last resource is the file's own."""
    bodies = [_body(resource) for resource in resources]
    compress = compress and sum(map(len, bodies)) >= _COMPRESS_FROM_BYTES
    magic = b"" if compress else b"RSRC"
    head = magic + struct.pack("<5I", 0, 0, *_FORMAT) + _string(resources[-1].type_name)
    # No metadata and no UID, eleven reserved words, no name table, no external resources.
    head += struct.pack("<QIq44x3I", 0, _NAMED_IDS_AND_UIDS, -1, 0, 0, len(resources))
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
        case bytes():
            return struct.pack("<II", _BYTES, len(value)) + value + bytes(-len(value) % 4)
        case Int64s(values):
            return struct.pack(f"<II{len(values)}q", _INT64S, len(values), *values)
        case Earlier(index):
            return struct.pack("<III", _OBJECT, _INTERNAL_OBJECT, index)
    return struct.pack("<II", _ARRAY, len(value)) + b"".join(map(_variant, value))
