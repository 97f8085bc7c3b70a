"""Tells whoever listens of the source files that Gamekiln saves of its own accord, so that the studio can undo them."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple


class Save(NamedTuple):
    """None stands for a file that is not there."""

    before: bytes | None
    after: bytes | None


Saves = dict[str, Save]
"""By each file's path from the game's folder."""

listeners: list[Callable[[Path, Saves], None]] = []


def announce(folder: Path, saves: Saves) -> None:
    for listener in listeners:
        listener(folder, saves)


def contents(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None
