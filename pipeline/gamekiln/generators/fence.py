"""Keeps a script from reading, by accident, a file that is not in its task's key. It is no defence against malice."""

import errno
import os
import sys
from typing import Any

import gamekiln

_SYSTEM = ("/dev", "/proc", "/sys")
_READS = ("open", "os.listdir", "os.scandir")


class UndeclaredError(PermissionError):
    """An OSError, so that a library which only tries a settings file goes on without it."""


def fence(scratch: str, game: str) -> None:
    """From now on only the scratch folder and Python's own installation can be opened."""
    installed = [sys.prefix, sys.base_prefix, *filter(None, sys.path), *gamekiln.__path__, *_SYSTEM]
    allowed = {_folder(each): True for each in (scratch, *installed)} | {_folder(game): False}
    # The innermost folder decides: a virtual environment may be inside the game, and a game inside an installation.
    folders = sorted(allowed, key=len, reverse=True)

    def check(event: str, arguments: tuple[Any, ...]) -> None:
        if event in _READS and isinstance(arguments[0], str | bytes | os.PathLike):
            name = os.fsdecode(arguments[0])
            path = _folder(name)
            if name != os.devnull and not next((allowed[each] for each in folders if path.startswith(each)), False):
                raise UndeclaredError(errno.EACCES, "not declared in FILES", name)

    sys.addaudithook(check)


def _folder(path: str) -> str:
    return os.path.join(os.path.normcase(os.path.abspath(path)), "")
