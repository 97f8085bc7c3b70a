"""Tells a game's folder from a workspace, and finds a workspace's games."""

import os
from pathlib import Path

from gamekiln.files import MAIN_SOURCES, names_in

GAMES = "games"
VERSION_FILE = ".gamekiln-version"


def is_game(folder: Path) -> bool:
    return any(os.path.exists(f"{folder}/{name}") for name in MAIN_SOURCES)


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
