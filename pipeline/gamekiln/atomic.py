"""Writes that a reader, a crash or a full disk never sees half done."""

import os
import stat
from contextlib import suppress
from pathlib import Path

PARTIAL_SUFFIX = ".gamekiln-partial"
_NEW_FILE = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)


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
        os.replace(partial, path)
    except BaseException:
        with suppress(OSError):
            os.unlink(partial)
        raise


def _write(path: str, data: bytes) -> None:
    # A build writes hundreds of small files, and a file object would add a third to the cost of each.
    descriptor = os.open(path, _NEW_FILE, 0o666)
    try:
        written = os.write(descriptor, data)
        while written < len(data):
            written += os.write(descriptor, memoryview(data)[written:])
    finally:
        os.close(descriptor)
