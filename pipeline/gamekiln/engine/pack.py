"""Writes and reads Godot's pack (.pck): a project's files in one, with every asset in its imported form."""

import hashlib
import re
import struct
from collections.abc import Iterable, Mapping, Sequence

from gamekiln.engine.addon import CLASS_CACHE, class_cache, extra_files
from gamekiln.engine.imported import packed_form, read_as_files
from gamekiln.engine.layout import EXPORT_PRESETS, KEPT_AS_IT_IS
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Outputs

_READS_MP3 = re.compile(rb"AudioStreamMP3\.(?:new|load_from_)")
"""A script that makes its own stream needs the file itself, and not its imported form."""
_HEADER = struct.Struct("<4s5I2Q72x")
_ENTRY = struct.Struct("<2Q16sI")
_MAGIC = b"GDPC"
_FORMAT = 3
_OLDEST_ENGINE = (4, 6, 0)
_RELATIVE_OFFSETS = 2
_REMOVAL = 2
_ALIGNMENT = 16


def write_pack(project: Mapping[str, bytes], extras: Sequence[str] = ()) -> bytes:
    """The pack of a project. `extras` names tool folders of the addon to add, such as `live` or `bots`."""
    return _archive(_packed({}, {**project, **extra_files(extras, project)}))


def with_extras(pack: bytes, extras: Sequence[str], files: Mapping[str, bytes] | None = None) -> bytes:
    """A finished pack, with tool folders of the addon and any other files added."""
    packed = read_pack(pack)
    return _archive(_packed(packed, {**extra_files(extras, packed), **(files or {})}))


def patch_pack(packed: Mapping[str, bytes], removed: Iterable[str]) -> bytes:
    """A pack to load over a running one: files as `read_pack` gives them, and paths that are to disappear."""
    gone = frozenset(removed)
    return _archive({**packed, **dict.fromkeys(gone, b"")}, gone)


def read_pack(pack: bytes) -> Outputs:
    try:
        magic, version, _, _, _, _, base, at = _HEADER.unpack_from(pack)
        if (magic, version) != (_MAGIC, _FORMAT):
            raise ValueError
        (count,) = struct.unpack_from("<I", pack, at)
        at += 4
        files: Outputs = {}
        for _ in range(count):
            (length,) = struct.unpack_from("<I", pack, at)
            path = pack[at + 4 : at + 4 + length].rstrip(b"\0").decode()
            offset, size, _, _ = _ENTRY.unpack_from(pack, at + 4 + length)
            files[path] = pack[base + offset : base + offset + size]
            at += 4 + length + _ENTRY.size
    except (ValueError, OverflowError, struct.error):
        raise GamekilnError("the pack is damaged, or in a newer format", "run doit to write it again") from None
    return files


def _packed(packed: Outputs, sources: Mapping[str, bytes]) -> Outputs:
    for path, data in sources.items():
        if path != EXPORT_PRESETS and not path.endswith(KEPT_AS_IT_IS):
            packed |= packed_form(path, data)
    if any(_READS_MP3.search(data) for path, data in sources.items() if path.startswith("components/")):
        packed |= {path: data for path, data in sources.items() if path.lower().endswith(".mp3")}
    packed |= read_as_files(sources)
    packed[CLASS_CACHE] = class_cache(packed)
    return packed


def _archive(files: Mapping[str, bytes], removed: frozenset[str] = frozenset()) -> bytes:
    body: list[bytes] = []
    directory = [struct.pack("<I", len(files))]
    offset = 0
    for path in sorted(files):
        data, name = files[path], path.encode()
        name += bytes(-len(name) % 4)
        checksum = hashlib.md5(data, usedforsecurity=False).digest()
        flags = _REMOVAL if path in removed else 0
        directory += (struct.pack("<I", len(name)), name, _ENTRY.pack(offset, len(data), checksum, flags))
        padding = bytes(-len(data) % _ALIGNMENT)
        body += (data, padding)
        offset += len(data) + len(padding)
    header = _HEADER.pack(_MAGIC, _FORMAT, *_OLDEST_ENGINE, _RELATIVE_OFFSETS, _HEADER.size, _HEADER.size + offset)
    return b"".join([header, *body, *directory])
