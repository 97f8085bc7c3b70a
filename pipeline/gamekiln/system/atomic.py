"""Writes that a reader, a crash or a full disk never sees half done."""

import errno
import os
import shutil
import stat
import time
from contextlib import suppress
from pathlib import Path

PARTIAL_SUFFIX = ".gamekiln-partial"
_NEW_FILE = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
_IN_USE = (5, 32)  # Windows' "access is denied" and "used by another process".
# Many short pauses, about two seconds in all: a busy reader leaves only short gaps.
_PAUSES = (0.002,) * 50 + (0.02,) * 95


def partial_path(path: Path | str) -> str:
    """A name beside `path` that no other writer uses."""
    text = os.fspath(path)
    folder = text[: max(text.rfind("/"), text.rfind(os.sep)) + 1]
    return f"{folder}.{os.urandom(8).hex()}{PARTIAL_SUFFIX}"


def write_atomic(path: Path | str, data: bytes) -> None:
    """Replace the file's content in one step, keeping its permissions and any link that points at it."""
    try:
        status = os.lstat(path)
        if stat.S_ISLNK(status.st_mode):
            path = os.path.realpath(path)
            status = os.stat(path)
    except FileNotFoundError:
        put_atomic(path, data)
    else:
        put_atomic(path, data, stat.S_IMODE(status.st_mode))


def put_atomic(path: Path | str, data: bytes, mode: int | None = None) -> None:
    """Put a new file at the path in one step, whatever was there."""
    partial = partial_path(path)
    try:
        try:
            _write(partial, data)
        except FileNotFoundError:
            os.makedirs(os.path.dirname(partial), exist_ok=True)
            _write(partial, data)
        if mode is not None:
            os.chmod(partial, mode)
        rename(partial, path)
    except BaseException:
        with suppress(OSError):
            os.unlink(partial)
        raise


def rename(source: Path | str, target: Path | str) -> None:
    """`os.replace`, for a file or a folder. Windows refuses while anyone is reading either, so that is waited out."""
    for pause in _PAUSES:
        try:
            return os.replace(source, target)
        except OSError as error:
            if getattr(error, "winerror", None) not in _IN_USE:
                raise
        time.sleep(pause)
    return os.replace(source, target)


def move(source: Path | str, target: Path | str) -> None:
    """`rename`, or a copy and a removal if the two are on different disks."""
    try:
        rename(source, target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        shutil.move(source, target)


def _write(path: str, data: bytes) -> None:
    # A build writes hundreds of small files, and a file object would add a third to the cost of each.
    descriptor = os.open(path, _NEW_FILE, 0o666)
    try:
        written = os.write(descriptor, data)
        while written < len(data):
            written += os.write(descriptor, memoryview(data)[written:])
    finally:
        os.close(descriptor)
