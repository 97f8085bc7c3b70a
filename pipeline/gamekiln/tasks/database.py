"""doit's state file, for users' own tasks and `doit ignore`. Gamekiln's tasks keep a record each instead.

doit's own backends stop for good at a damaged file, and lose one process's results to another's.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from doit.globals import Globals

from gamekiln.system.atomic import write_atomic
from gamekiln.system.locks import locked
from gamekiln.tasks.folder import STATE

FILE = f"build/{STATE}/doit.json"

forgetters: dict[str, Callable[[], None]] = {}
"""Filled only for commands like `doit forget`: doit also calls `remove` for each task behind a failed one."""
on_close: list[Callable[[], None]] = []


def attach() -> None:
    """Makes doit call `forgetters` and `on_close`, whichever backend the user has chosen."""
    if (manager := Globals.dep_manager) is None:
        return
    remove, remove_all, close = manager.remove, manager.remove_all, manager.close

    def forget(task: str) -> None:
        if task in forgetters:
            forgetters[task]()
        remove(task)

    def forget_all() -> None:
        for forgetter in forgetters.values():
            forgetter()
        remove_all()

    def finish() -> None:
        while on_close:
            on_close.pop()()
        close()

    manager.remove, manager.remove_all, manager.close = forget, forget_all, finish


def flush() -> None:
    """Lets other processes see what has run so far."""
    if Globals.dep_manager and isinstance(Globals.dep_manager.backend, Database):
        Globals.dep_manager.backend.dump()


class Database:
    desc = "a JSON file that survives damage and several writers"

    def __init__(self, name: str, codec: object = None, *, module_name: str | None = None) -> None:
        self.name = name
        self._path = Path(name).absolute() if name else None
        self._tasks = self._load()
        self._touched: set[str] = set()

    def get(self, task: str, key: str) -> Any:
        return self._tasks.get(task, {}).get(key)

    def set(self, task: str, key: str, value: Any) -> None:
        state = self._tasks.setdefault(task, {})
        # A task with no values and no `file_dep`, as each of ours is, has nothing worth a write.
        if key != "checker:" and (value or state.get(key)):
            self._touched.add(task)
        state[key] = value

    def in_(self, task: str) -> bool:
        return task in self._tasks

    def remove(self, task: str) -> None:
        if self._tasks.pop(task, None) is not None:
            self._touched.add(task)

    def remove_all(self) -> None:
        for task in list(self._tasks):
            self.remove(task)

    def dump(self) -> None:
        touched, self._touched = self._touched, set()
        if self._path and touched:
            with suppress(OSError), locked(self._path.with_suffix(".lock")):  # Failing, the tasks merely run again.
                tasks = {task: state for task, state in self._load().items() if task not in touched}
                tasks |= {task: self._tasks[task] for task in touched if task in self._tasks}
                write_atomic(self._path, json.dumps(tasks, default=str).encode())

    def _load(self) -> dict[str, dict[str, Any]]:
        try:
            tasks = json.loads(self._path.read_bytes()) if self._path else {}
            return {task: state for task, state in tasks.items() if isinstance(state, dict)}
        except (OSError, ValueError, AttributeError):
            return {}
