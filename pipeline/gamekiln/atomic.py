"""Writes that a reader, a crash or a full disk never sees half done."""

import os
import stat
import threading
from contextlib import suppress
from pathlib import Path

PARTIAL_SUFFIX = ".gamekiln-partial"


def partial_path(path: Path | str) -> str:
    """A name beside `path` that no other writer uses."""
    name = f".{os.getpid()}-{threading.get_ident():x}-{os.urandom(3).hex()}{PARTIAL_SUFFIX}"
    return os.path.join(os.path.dirname(path), name)


def write_atomic(path: Path | str, data: bytes) -> None:
    """Replace the file's content in one step, keeping its permissions and any link that points at it."""
    if os.path.islink(path):
        path = os.path.realpath(path)
    partial = partial_path(path)
    try:
        try:
            _write(partial, data)
        except FileNotFoundError:
            os.makedirs(os.path.dirname(partial), exist_ok=True)
            _write(partial, data)
        with suppress(FileNotFoundError):
            os.chmod(partial, stat.S_IMODE(os.stat(path).st_mode))
        os.replace(partial, path)
    except BaseException:
        with suppress(OSError):
            os.unlink(partial)
        raise


def _write(path: str, data: bytes) -> None:
    with open(path, "wb") as stream:
        stream.write(data)
