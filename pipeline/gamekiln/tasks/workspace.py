"""Tells a game's folder from a workspace, and finds a workspace's games."""

import codecs
import os
from pathlib import Path

from gamekiln.files import MAIN_SOURCES, names_in

GAMES = "games"
VERSION_FILE = ".gamekiln-version"
_IMPORT_LINE = b"from gamekiln.dodo import *"


def is_game(folder: Path) -> bool:
    if any(os.path.exists(f"{folder}/{name}") for name in MAIN_SOURCES):
        return True
    # A task of its own may be yet to write the graph.
    return not (folder / GAMES).is_dir() and any(name.encode() in _own_code(folder) for name in MAIN_SOURCES)


def has_own_code(folder: Path) -> bool:
    """Whether its dodo.py holds more than the import line."""
    return bool(_own_code(folder))


def _own_code(folder: Path) -> bytes:
    try:
        lines = (folder / "dodo.py").read_bytes().removeprefix(codecs.BOM_UTF8).splitlines()
    except OSError:
        return b""
    return b"".join(line for line in lines if line.partition(b"#")[0].strip() not in (b"", _IMPORT_LINE))


def is_workspace(folder: Path) -> bool:
    return not is_game(folder) and (folder / GAMES).is_dir()


def games_in(top: Path) -> dict[str, Path]:
    folders = {name: top / GAMES / name for name in names_in(f"{top}/{GAMES}", ())}
    return {name: folder for name, folder in folders.items() if is_game(folder)}


def workspace_of(game: Path) -> Path | None:
    top = game.parent.parent
    return top if game.parent.name == GAMES and (top / "dodo.py").is_file() else None


def shown_path(game: Path, path: str) -> str:
    """A path in the game as a terminal can open it: at a workspace's top, from there."""
    try:
        return (game / path).relative_to(Path.cwd()).as_posix()
    except (ValueError, OSError):
        return path
