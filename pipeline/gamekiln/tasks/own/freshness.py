"""Holds a task with `file_dep` and `targets` to the stages' standard, where doit alone would call it up to date.

doit misses a change to the task's code, a source saved while the task ran, and a run that was killed half way.
"""

import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from doit.task import Task

from gamekiln.atomic import write_atomic
from gamekiln.bundled import PACKAGE
from gamekiln.files import ABSENT, digest
from gamekiln.tasks.folder import STATE, GameFolder

_CODE = ""
_LIBRARIES = (os.path.dirname(os.__file__) + os.sep, f"{PACKAGE}{os.sep}")


def is_local(path: str) -> bool:
    """Whether the file is the user's, and no part of Python or of an installed package."""
    return not (path.startswith(_LIBRARIES) or "site-packages" in path or "dist-packages" in path)


def track(own: Sequence[Task], folder: GameFolder, looking: bool) -> None:
    if tracked := [task for task in own if task.targets and (task.file_dep or task.calc_dep)]:
        files = (getattr(module, "__file__", None) for name, module in list(sys.modules.items()) if name != "__main__")
        local = {file for file in files if isinstance(file, str) and file.endswith(".py") and is_local(file)}
        code = digest(" ".join(sorted(map(folder.stamps.digest, local))).encode())
        for task in tracked:
            task.update_deps({"uptodate": [_Unchanged(folder, task.name, code, looking)]})


class _Unchanged:
    """One of the task's `uptodate`. It can only make the task stale; the rest is left to doit."""

    def __init__(self, folder: GameFolder, name: str, code: str, looking: bool) -> None:
        self._record = Path(folder.build, STATE, "own", digest(os.fsencode(name))[:32])
        self._folder, self._code, self._looking = folder, code, looking
        self._now: dict[str, str] = {}

    def configure_task(self, task: Task) -> None:
        task.value_savers.append(self._save)

    def __call__(self, task: Task) -> bool | None:
        self._now = {path: self._folder.stamps.digest(path) for path in task.file_dep} | {_CODE: self._code}
        try:
            before = dict(json.loads(self._record.read_bytes()))
        except (OSError, ValueError, TypeError):
            before = {}
        is_whole = all(map(os.path.exists, task.targets))
        if ABSENT in self._now.values() or (before == self._now and is_whole):  # doit names a missing file itself.
            return None
        all_new = before.get(_CODE) != self._code or not is_whole
        task.dep_changed = [path for path in task.file_dep if all_new or before.get(path) != self._now[path]]
        if not self._looking:
            with suppress(OSError):
                self._record.unlink()
        return False

    def __str__(self) -> str:
        return "its code and its file_dep are not those of a finished run"

    def _save(self) -> dict[str, Any]:
        with suppress(OSError):  # Then it merely runs again.
            write_atomic(self._record, json.dumps(self._now).encode())
        return {}
