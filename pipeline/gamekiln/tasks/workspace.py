"""Tells a game's folder from a workspace, and finds a workspace's games."""

import codecs
import os
from collections.abc import Collection, Iterable
from pathlib import Path

from gamekiln.system.files import MAIN_SOURCES, names_in

GAMES = "games"
VERSION_FILE = ".gamekiln-version"
_IMPORT_LINE = b"from gamekiln.dodo import *"


def is_game(folder: Path, top_targets: Collection[Path] | None = None) -> bool:
    """Also if a task is yet to write its graph. `top_targets` are the workspace's, where its tasks are loaded."""
    if has_main_source(folder):
        return True
    if not folder.is_dir() or is_workspace(folder):
        return False
    top = workspace_of(folder.absolute()) if top_targets is None else None
    targets = set(top_targets or ())
    for dodo in filter(has_own_code, [folder, top] if top else [folder]):
        from gamekiln.tasks.own import dodo_file

        if own := dodo_file.load(dodo.absolute()).own:
            targets |= own.targets
        elif dodo == folder and folder.parent.name == GAMES:
            return True  # Building it is how the user hears that its dodo.py does not load.
    return any((folder / name).resolve() in targets for name in MAIN_SOURCES)


def writer_of(file: Path, dodo_folders: Iterable[Path]) -> str | None:
    """The user's own task that has this file among its targets."""
    from gamekiln.tasks.own import dodo_file

    loaded = (dodo_file.load(folder.absolute()).own for folder in dodo_folders if has_own_code(folder))
    return next((name for own in loaded if own for name in own.writers(file.parent, [f"file:{file.name}"])), None)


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


def games_in(top: Path, top_targets: Collection[Path] | None = None) -> dict[str, Path]:
    folders = {name: top / GAMES / name for name in names_in(f"{top}/{GAMES}", ())}
    return {name: folder for name, folder in folders.items() if is_game(folder, top_targets)}


def workspace_of(game: Path) -> Path | None:
    top = game.parent.parent
    return top if game.parent.name == GAMES and (top / "dodo.py").is_file() else None


def shown_path(game: Path, path: str) -> str:
    """A path in the game as a terminal can open it: at a workspace's top, from there."""
    try:
        return (game / path).relative_to(Path.cwd()).as_posix()
    except (ValueError, OSError):
        return path
