"""Tells a game's folder from a workspace."""

import codecs
import os
from pathlib import Path

from gamekiln.system.files import MAIN_SOURCES

GAMES = "games"
VERSION_FILE = ".gamekiln-version"
_IMPORT_LINE = b"from gamekiln.dodo import *"


def has_main_source(folder: Path) -> bool:
    return any(os.path.exists(f"{folder}/{name}") for name in MAIN_SOURCES)


def has_own_code(folder: Path) -> bool:
    """Whether its dodo.py holds more than the import line."""
    try:
        lines = (folder / "dodo.py").read_bytes().removeprefix(codecs.BOM_UTF8).splitlines()
    except OSError:
        return False
    return any(line.partition(b"#")[0].strip() not in (b"", _IMPORT_LINE) for line in lines)


def is_workspace(folder: Path) -> bool:
    return not has_main_source(folder) and (folder / GAMES).is_dir()


def workspace_of(game: Path) -> Path | None:
    top = game.parent.parent
    return top if game.parent.name == GAMES and (top / "dodo.py").is_file() else None


def shown_path(game: Path, path: str) -> str:
    """A path in the game as a terminal can open it: at a workspace's top, from there."""
    try:
        return (game / path).relative_to(Path.cwd()).as_posix()
    except (ValueError, OSError):
        return path
