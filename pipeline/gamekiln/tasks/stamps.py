"""File digests, remembered for as long as the file system vouches that the file is untouched."""

import hashlib
import json
import os
import stat
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from gamekiln.system.atomic import write_atomic
from gamekiln.system.files import ABSENT, digest

# A second write within one tick of the file system's clock would leave the same stamp.
_FINE_TICK_NS = 30_000_000
_COARSE_TICK_NS = 3_000_000_000
# Windows has no change time, and a tool can set the other times back, so there only huge files go by their stamp.
_SMALLEST_STAMPED = 8 * 2**20 if os.name == "nt" else 0
_MOST_REMEMBERED = 20_000
_MOST_SAVED = 1_000
_CHUNK_BYTES = 2**16

_known: dict[str, str] = {}


class Stamps:
    """A stamp includes the inode's change time, which moves on every write and cannot be set back."""

    def __init__(self, file: str | None = None) -> None:
        self._file = file
        self._used: dict[str, str] = {}

    @cached_property
    def _saved(self) -> dict[str, str]:
        return _load(self._file) if self._file else {}

    def digest(self, path: str) -> str:
        try:
            status = os.stat(path)
            stamp = _stamp(status)
            found = self._saved.get(stamp) or _known.get(stamp)
            if found is None:
                if not stat.S_ISREG(status.st_mode):
                    return ABSENT
                settled = _has_settled(status)
                found = _file_digest(path)
                if not settled:
                    return found
                if len(_known) > _MOST_REMEMBERED:
                    _known.clear()
                _known[stamp] = found
        except (OSError, ValueError):
            return ABSENT
        self._used[stamp] = found
        return found

    def remembered(self, stamp: str | None, subject: str, work_out: Callable[[], str]) -> str:
        """Something that follows from the files that a joint stamp stands for."""
        if stamp is None:
            return work_out()
        key = f"{stamp} {subject}"
        self._used[key] = self._saved.get(key) or work_out()
        return self._used[key]

    def save(self) -> None:
        if self._file and self._used and not self._used.keys() <= self._saved.keys():
            body = json.dumps(self._used if len(self._saved) > _MOST_SAVED else self._saved | self._used).encode()
            with suppress(OSError):  # Losing this costs only time.
                if os.path.isdir(os.path.dirname(self._file)):
                    write_atomic(Path(self._file), hashlib.sha256(body).digest() + body)


def joint_stamp(top: str, paths: Iterable[str]) -> str | None:
    """One stamp for many files, present or not; None if any of them is too fresh to go by its stamp."""
    stamps = []
    for path in paths:
        try:
            status = os.stat(f"{top}/{path}")
        except OSError:
            stamps.append(path)
            continue
        if not _has_settled(status):
            return None
        stamps.append(f"{path} {_stamp(status)}")
    return digest(os.fsencode("\n".join(stamps)))


def _file_digest(path: str) -> str:
    checksum, descriptor = hashlib.sha256(), os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0))
    try:
        while chunk := os.read(descriptor, _CHUNK_BYTES):
            checksum.update(chunk)
    finally:
        os.close(descriptor)
    return checksum.hexdigest()


def _stamp(status: os.stat_result) -> str:
    return f"{status.st_dev} {status.st_ino} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def _has_settled(status: os.stat_result) -> bool:
    tick = _FINE_TICK_NS if status.st_ctime_ns % 10_000_000 else _COARSE_TICK_NS
    return status.st_size >= _SMALLEST_STAMPED and time.time_ns() - status.st_ctime_ns > tick


def _load(file: str) -> dict[str, str]:
    try:
        with open(file, "rb") as stream:
            checksum, body = stream.read(32), stream.read()
    except OSError:
        return {}
    stamps: dict[str, str] = json.loads(body) if hashlib.sha256(body).digest() == checksum else {}
    return stamps
