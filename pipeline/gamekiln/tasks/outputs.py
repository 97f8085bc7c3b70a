"""Puts a task's outputs on disk, and clears away those of its stage that no task makes any more."""

import os
import shutil
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from gamekiln.system.atomic import PARTIAL_SUFFIX, partial_path, put_atomic, rename
from gamekiln.system.bundled import EDITOR_SIDECARS
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Outputs, name_behind, names_in
from gamekiln.system.locks import locked
from gamekiln.tasks.folder import STATE, GameFolder, Record
from gamekiln.tasks.pipeline import Stage
from gamekiln.tasks.workspace import workspace_of
from gamekiln.tasks.written import LISTS, PROJECT, Listed, Writer, read_list

_LITTER = (".DS_Store", "Thumbs.db", "desktop.ini")


class TaskWriter(Writer):
    """One task's changes under build/. A file is ours if a record or a list of its stage says so."""

    def __init__(self, folder: GameFolder, stage: Stage, part: str = "") -> None:
        super().__init__(folder, _list_name(stage, part))
        self.stage, self.part = stage, part

    def is_ours(self, path: str, found: str) -> bool:
        return path.startswith(STATE) or super().is_ours(path, found) or (path, found) in self._written_by_stage

    def commit(self, record: Record, contents: Outputs, copies: dict[str, Path]) -> None:
        """Write the files that differ, then the record. `contents` may lack those that are right already."""
        old = self.folder.record(self.stage.name, self.part)
        on_disk = self.folder.present(record.outputs)
        for path, source in self._sources_among(on_disk, record).items():
            problem = f"build/{path} is the game's own {source}, by way of a link, and the build would write over it"
            raise GamekilnError(problem, "remove the link: the build needs a folder of its own")
        if old and not old.unfinished and record.outputs.keys() - old.outputs.keys():
            # Were the edit taken back after a crash, the old record would be true again, and the new files would stay.
            self.folder.save_record(self.stage.name, self.part, replace(old, unfinished="its last run was cut short"))
        self.announce(record.outputs)
        for path, wanted in record.outputs.items():
            if on_disk.get(path) != wanted:
                self.make_room(path, on_disk.get(path))
                if path in copies:
                    _place_large_file(self.folder, copies[path], wanted, Path(self.folder.build, path))
                else:
                    put_atomic(f"{self.folder.build}/{path}", contents[path])
                self.changed.append(path)
        self._remove_the_rest(record.outputs)
        self.folder.save_record(self.stage.name, self.part, record)

    def clean(self) -> None:
        self._remove_the_rest({})
        self.folder.drop_record(self.stage.name, self.part)

    def remove(self, path: str) -> None:
        if self.stage.owns(path):
            with suppress(NotADirectoryError):
                for suffix in EDITOR_SIDECARS if path.startswith(PROJECT) else ():
                    Path(self.folder.build, path + suffix).unlink(missing_ok=True)
            super().remove(path)

    def _remove_the_rest(self, outputs: dict[str, str]) -> None:
        name = self.stage.name
        gone = [] if self.part else former_parts(self.folder, self.stage)
        former = {path for part in (self.part, *gone) for path in self._paths_of(part)} - outputs.keys()
        if former or not self.part:
            keep = set(outputs)
            for part in {*self.folder.parts(name), ""} - {self.part}:  # A file can pass from one task to another.
                keep |= (self.folder.record(name, part) or Record()).outputs.keys()
            for path in sorted(former - keep):
                self.remove(path)
            for path in [] if self.part else list(strays(self.folder, self.stage, keep)):
                self.remove(path)
        for part in gone:
            self.folder.drop_record(name, part)
            TaskWriter(self.folder, self.stage, part).list_only({})
        self.list_only(outputs)

    def _paths_of(self, part: str) -> set[str]:
        record = self.folder.record(self.stage.name, part) or Record()
        listed = self.listed if part == self.part else read_list(self.folder, _list_name(self.stage, part))
        paths = {path for path, _ in listed} | record.outputs.keys()
        return paths - self._sources_among(paths, record).keys()

    def _sources_among(self, paths: Iterable[str], record: Record) -> dict[str, str]:
        """The outputs that are really files that the task read, as when build/assets is a link to assets/."""
        read = [question.removeprefix("file:") for question in record.inputs if question.startswith("file:")]
        names = {os.path.basename(path) for path in read}
        alike = {path: f"{self.folder.build}/{path}" for path in paths if os.path.basename(path) in names}
        return {
            path: source
            for path, target in alike.items()
            for source in read
            if not os.path.islink(target) and os.path.realpath(self.folder.root / source) == os.path.realpath(target)
        }

    @cached_property
    def _written_by_stage(self) -> Listed:
        written: Listed = set()
        for part in {"", self.part, *self.folder.parts(self.stage.name), *former_parts(self.folder, self.stage)}:
            written |= read_list(self.folder, _list_name(self.stage, part))
            written |= (self.folder.record(self.stage.name, part) or Record()).outputs.items()
        return written


def _list_name(stage: Stage, part: str) -> str:
    return GameFolder.record_path(stage.name, part).removeprefix(f"{STATE}/")


def former_parts(folder: GameFolder, stage: Stage) -> list[str]:
    """Parts that ran once and are no longer in the game."""
    if not stage.parts:
        return []
    listed = (name_behind(name[:-5]) for name in names_in(f"{folder.build}/{LISTS}/{stage.name}", (".part",)))
    return sorted({*listed, *folder.recorded_parts(stage.name)} - {*folder.parts(stage.name)})


def strays(folder: GameFolder, stage: Stage, keep: Container[str]) -> Iterator[str]:
    """What no task made and has to go: a write that was cut short, and in the Godot project any file at all.

    A link leads to a folder of the user's, with none.
    """
    for place in stage.writes:
        if place.endswith("/") and not os.path.islink(f"{folder.build}/{place[:-1]}"):
            yield from _strays_under(folder.build, place, keep)


def _strays_under(build: str, place: str, keep: Container[str]) -> Iterator[str]:
    try:
        with os.scandir(f"{build}/{place}") as listing:
            entries = [entry for entry in listing if place + entry.name not in keep]
    except OSError:
        return
    for entry in entries:
        path = place + entry.name
        if entry.is_dir(follow_symlinks=False):
            if entry.name not in (".godot", ".git"):
                yield from _strays_under(build, path + "/", keep)
        elif path.endswith(PARTIAL_SUFFIX) or (
            place.startswith(PROJECT) and entry.name not in _LITTER and not path.endswith(EDITOR_SIDECARS)
        ):
            yield path


def _place_large_file(folder: GameFolder, source: Path, expected: str, target: Path) -> None:
    """The engine's wasm is 36 MB, so a workspace keeps one copy, and its games' web builds are hard links to that.

    They never link to the toolchain's own copy, which an edit made through the link would damage.
    """
    if top := workspace_of(folder.root):
        with suppress(OSError):  # Not every file system has hard links.
            _replace(target, os.link, _stored(folder, source, expected, top / "build/engine" / expected))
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
