"""Puts a task's outputs on disk, and clears away what no task makes any more, losing nothing of the user's."""

import os
import shlex
import shutil
import time
from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from gamekiln.atomic import PARTIAL_SUFFIX, move, put_atomic
from gamekiln.bundled import EDITOR_SIDECARS
from gamekiln.files import ABSENT, Outputs
from gamekiln.tasks.folder import GameFolder
from gamekiln.tasks.large_files import place_large_file
from gamekiln.tasks.records import Record
from gamekiln.tasks.stage import Stage
from gamekiln.tasks.workspace import shown_path

PROJECT = "godot/"
"""People open this folder in the Godot editor, so it may hold their work."""
SET_ASIDE = "set-aside"
_LITTER = (".DS_Store", "Thumbs.db", "desktop.ini")


class Shelf:
    """One task's changes under build/."""

    def __init__(self, folder: GameFolder, stage: Stage, part: str) -> None:
        self.folder, self.stage, self.part = folder, stage, part
        self.changed: list[str] = []
        self._set_aside: list[str] = []
        self._vacated: set[str] = set()

    @cached_property
    def _aside_folder(self) -> str:
        return f"{SET_ASIDE}/{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(2).hex()}"

    def commit(self, record: Record, contents: Outputs, copies: dict[str, Path]) -> None:
        """Write the files that differ, then the record. `contents` may lack those that are right already."""
        old = self.folder.record(self.stage.name, self.part) or Record()
        on_disk = self.folder.present(record.outputs)
        wanted = [path for path, found in record.outputs.items() if on_disk.get(path) != found]
        if wanted and self.stage.owns(PROJECT + "project.godot"):
            known = {path: [*old.written(path), record.outputs[path]] for path in wanted}
            intent = replace(old, unfinished="its last run was cut short", half_written=old.half_written | known)
            self.folder.save_record(self.stage.name, self.part, intent)
        for path in wanted:
            self._vacate_folder(path.rpartition("/")[0])
            if path in on_disk:
                self._vacate(path, on_disk[path], old)
            if path in copies:
                place_large_file(self.folder, copies[path], record.outputs[path], Path(self.folder.build, path))
            else:
                put_atomic(f"{self.folder.build}/{path}", contents[path])
            self.changed.append(path)
        if self.part:
            self._remove([path for path in old.outputs | old.half_written if path not in record.outputs], old)
        else:
            self._sweep(record, old)
        self.folder.save_record(self.stage.name, self.part, record)

    def clean(self) -> None:
        old = self.folder.record(self.stage.name, self.part) or Record()
        self._remove([*old.outputs], old)
        if not self.part:
            self._sweep(Record(), old)
        self.folder.drop_record(self.stage.name, self.part)

    def notes(self) -> list[str]:
        if not self._set_aside:
            return []
        names = ", ".join(self._set_aside[:5]) + (" and more" if len(self._set_aside) > 5 else "")
        project, aside, game = (shown_path(self.folder.root, path) for path in ("build/godot", self._aside_folder, "."))
        return [
            f"Your changes in {project} ({names}) were moved to {aside}/, as each build rewrites that folder. To keep "
            "such a change, make it in the graph, components/ or assets/, or take the project over with "
            f"`gamekiln eject {shlex.quote(game)} --project OUT`."
        ]

    def _sweep(self, record: Record, old: Record) -> None:
        keep = set(record.outputs)
        current = self.folder.parts(self.stage.name)
        for part in current:
            keep |= (self.folder.record(self.stage.name, part) or Record()).outputs.keys()
        for part in self.folder.recorded_parts(self.stage.name):
            if part not in current:
                gone = self.folder.record(self.stage.name, part) or Record()
                self._remove([path for path in gone.outputs | gone.half_written if path not in keep], gone)
                self.folder.drop_record(self.stage.name, part)
        former = [path for path in old.outputs if path not in keep]
        self._remove([*dict.fromkeys([*former, *strays(self.folder, self.stage, keep)])], old)

    def _remove(self, paths: list[str], owner: Record) -> None:
        for path in filter(self.stage.owns, paths):
            target = Path(self.folder.build, path)
            self._vacate_folder(path.rpartition("/")[0])
            self._vacate(path, self.folder.answer(f"built:{path}"), owner)
            with suppress(FileNotFoundError, NotADirectoryError):
                for suffix in ("", *(EDITOR_SIDECARS if path.startswith(PROJECT) else ())):
                    target.with_name(target.name + suffix).unlink(missing_ok=True)
            self.changed.append(path)
            with suppress(OSError):  # Up to the first folder that still holds something.
                for parent in Path(path).parents[:-1]:
                    os.rmdir(Path(self.folder.build, parent))

    def _vacate(self, path: str, found: str, owner: Record) -> None:
        """Move out of the way whatever stands at the path and is not our plain file."""
        target = f"{self.folder.build}/{path}"
        edited = found != ABSENT and found not in owner.written(path) and not path.endswith(PARTIAL_SUFFIX)
        if os.path.islink(target) or os.path.isdir(target) or (edited and path.startswith(PROJECT)):
            self._evict(path)

    def _vacate_folder(self, folder: str) -> None:
        if folder and folder not in self._vacated:
            self._vacated.add(folder)
            self._vacate_folder(folder.rpartition("/")[0])
            if os.path.isfile(f"{self.folder.build}/{folder}"):
                self._evict(folder)

    def _evict(self, path: str) -> None:
        source = Path(self.folder.build, path)
        if path.startswith(PROJECT):
            kept = self.folder.root / self._aside_folder / path.removeprefix(PROJECT)
            kept.parent.mkdir(parents=True, exist_ok=True)
            move(source, kept)
            self._set_aside.append(path.removeprefix(PROJECT))
        elif source.is_dir() and not source.is_symlink():
            shutil.rmtree(source)
        else:
            source.unlink()


def strays(folder: GameFolder, stage: Stage, keep: Container[str]) -> Iterator[str]:
    """Files in the stage's places that none of its tasks made. A link leads to a folder of the user's, with none."""
    for place in stage.writes:
        if place.endswith("/"):
            if os.path.islink(f"{folder.build}/{place[:-1]}"):
                continue
            yield from _strays_under(folder.build, place, keep)
        elif place not in keep and os.path.isfile(f"{folder.build}/{place}"):
            yield place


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
        elif entry.name not in _LITTER and not (place.startswith(PROJECT) and path.endswith(EDITOR_SIDECARS)):
            yield path
