"""Holds a task with `targets` to the stages' standard: never wrongly up to date, and never losing an edit.

doit alone misses a change to the task's code, a source saved while the task ran, and a run that was killed half way.
"""

import json
import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from doit.exceptions import TaskFailed
from doit.task import Task

from gamekiln.system.atomic import write_atomic
from gamekiln.system.bundled import PACKAGE
from gamekiln.system.files import ABSENT, digest
from gamekiln.tasks.folder import STATE, GameFolder
from gamekiln.tasks.own.links import real
from gamekiln.tasks.workspace import GAMES
from gamekiln.tasks.written import new_aside_folder, remove_empty_parents

_LIBRARIES = (os.path.dirname(os.__file__) + os.sep, f"{PACKAGE}{os.sep}")


@dataclass
class OwnRecord:
    """Digests, by path from the dodo.py's folder."""

    files: dict[str, str] = field(default_factory=dict)
    code: dict[str, str] = field(default_factory=dict)
    targets: dict[str, str] = field(default_factory=dict)
    finished: bool = True


def read_record(root: Path, name: str) -> OwnRecord | None:
    try:
        return OwnRecord(**json.loads(_record_path(root, name).read_bytes()))
    except (OSError, ValueError, TypeError):
        return None


def last_reads(root: Path, name: str) -> set[Path]:
    """Also what only a run brings to light: files from `calc_dep`, and modules that an action imports."""
    record = read_record(root, name) or OwnRecord()
    return {real(root / path) for path in (*record.files, *record.code)}


def is_local(path: str) -> bool:
    """Whether the file is the user's, and no part of Python or of an installed package."""
    return not (path.startswith(_LIBRARIES) or "site-packages" in path or "dist-packages" in path)


def track(own: Sequence[Task], folder: GameFolder, looking: bool) -> None:
    tracked = [task for task in own if task.targets and type(task) is Task]
    code = _code(folder) if tracked else {}
    for task in tracked:
        task.__class__ = _TrackedTask  # doit has no hook around a task's actions.
        task.tracker = _Tracker(folder, task.name, code, looking)
        if task.file_dep or task.calc_dep:
            task.update_deps({"uptodate": [task.tracker]})


class _TrackedTask(Task):  # type: ignore[misc]
    tracker: "_Tracker"

    def execute(self, stream: Any) -> Any:
        tracker = self.tracker
        record = read_record(tracker.folder.root, self.name) or OwnRecord()
        record.files, record.finished = tracker.digests(self.file_dep), False
        tracker.save(record)
        with ExitStack() as stack:
            try:
                stack.enter_context(tracker.keeping_edits(self.targets, record))
            except OSError as problem:
                return TaskFailed(f"an edited target of {self.name} cannot be set aside: {problem}")
            failure = super().execute(stream)
        record.code, record.targets = _code(tracker.folder) | tracker.code, tracker.digests(self.targets)
        record.finished = failure is None
        tracker.save(record)
        return failure


@dataclass
class _Tracker:
    folder: GameFolder
    name: str
    code: dict[str, str]
    looking: bool

    def __call__(self, task: Task) -> bool | None:
        """As one of the task's `uptodate`. It can only make the task stale; the rest is left to doit."""
        record, files = read_record(self.folder.root, self.name), self.digests(task.file_dep)
        if record is None:  # doit may know of a run from before this record was kept.
            if not self.looking:
                self.save(OwnRecord(files, self.code))
            return None
        is_sound = record.finished and self.digests(record.code) == record.code
        if ABSENT in files.values() or (is_sound and record.files == files):  # doit names a missing file itself.
            return None
        all_new = not (is_sound and all(map(os.path.exists, task.targets)))
        task.dep_changed = [path for path in files if all_new or record.files.get(path) != files[path]]
        return False

    def __str__(self) -> str:
        return "its code and its file_dep are not those of a finished run"

    def digests(self, paths: Iterable[str]) -> dict[str, str]:
        return {path: self.folder.stamps.digest(os.path.join(self.folder.root, path)) for path in paths}

    def save(self, record: OwnRecord) -> None:
        with suppress(OSError):  # Then doit alone decides.
            write_atomic(_record_path(self.folder.root, self.name), json.dumps(asdict(record)).encode())

    @contextmanager
    def keeping_edits(self, targets: Sequence[str], record: OwnRecord) -> Iterator[None]:
        """Copies each target that the task is not known to have written, and drops the copy if it stays the same."""
        root, aside = self.folder.root, new_aside_folder()
        edited = {path: found for path, found in self.digests(targets).items() if found != record.targets.get(path)}
        copies: dict[str, Path] = {}
        for path, found in edited.items():
            file = real(root / path)
            inside = file.relative_to(real(root) if file.is_relative_to(real(root)) else file.anchor)
            if found == ABSENT or inside.parts[0] == "build" or inside.parts[:3:2] == (GAMES, "build"):
                continue
            copies[path] = root / aside / inside
            copies[path].parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(root / path, copies[path])
        yield
        for path, found in self.digests(copies).items():
            if found == edited[path]:
                copies[path].unlink()
                remove_empty_parents(root, copies[path].relative_to(root))
            else:
                print(f"{self.name} wrote over {path}, which was not as it last left it. A copy is in {aside}/.")


def _code(folder: GameFolder) -> dict[str, str]:
    files = (
        getattr(module, "__file__", None) for name, module in list(sys.modules.items()) if not name.endswith("main__")
    )
    local = (Path(file) for file in files if isinstance(file, str) and file.endswith(".py") and is_local(file))
    # From the folder where that can be done, so that moving a workspace reruns nothing.
    paths = (
        os.path.relpath(file, folder.root) if file.absolute().drive == folder.root.drive else str(file)
        for file in local
    )
    return {path: folder.stamps.digest(os.path.join(folder.root, path)) for path in paths}


def _record_path(root: Path, name: str) -> Path:
    return root / "build" / STATE / "own" / digest(os.fsencode(name))[:32]
