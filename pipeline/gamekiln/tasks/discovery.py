"""Finds a workspace's games, among them those whose graph a task is yet to write."""

from collections.abc import Collection, Iterable
from pathlib import Path

from gamekiln.system.files import MAIN_SOURCES, names_in
from gamekiln.tasks.workspace import GAMES, has_main_source, has_own_code, is_workspace, workspace_of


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


def games_in(top: Path, top_targets: Collection[Path] | None = None) -> dict[str, Path]:
    folders = {name: top / GAMES / name for name in names_in(f"{top}/{GAMES}", ())}
    return {name: folder for name, folder in folders.items() if is_game(folder, top_targets)}
