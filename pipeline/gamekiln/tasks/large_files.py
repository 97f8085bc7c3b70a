"""The engine's wasm is 36 MB. A workspace keeps one copy, and its games' web builds are hard links to that."""

import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from gamekiln.system.atomic import partial_path, rename
from gamekiln.system.locks import locked
from gamekiln.tasks.folder import GameFolder
from gamekiln.tasks.workspace import workspace_of

_STORE = "build/engine"


def place_large_file(folder: GameFolder, source: Path, expected: str, target: Path) -> None:
    """Never links to the toolchain's own copy, which an edit made through the link would damage."""
    if top := workspace_of(folder.root):
        with suppress(OSError):  # Not every file system has hard links.
            _replace(target, os.link, _stored(folder, source, expected, top / _STORE / expected))
            return
    _replace(target, shutil.copyfile, source)


def _stored(folder: GameFolder, source: Path, expected: str, stored: Path) -> Path:
    # Each new link moves the file's stamp, so check it once a run, not once a game.
    if f"stored:{stored}" not in folder.shared:
        with locked(stored.with_name(".lock")):
            if folder.stamps.digest(str(stored)) != expected:
                _replace(stored, shutil.copyfile, source)
        folder.shared[f"stored:{stored}"] = expected
    return stored


def _replace(target: Path, create: Callable[[Path, Path], object], source: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = Path(partial_path(target))
    try:
        create(source, partial)
        rename(partial, target)
    finally:
        partial.unlink(missing_ok=True)
