"""doit's state file, for users' own tasks and `doit ignore`. Gamekiln's tasks keep a record each instead.

doit's own backends stop for good at a damaged file, and lose one process's results to another's.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar

from gamekiln.atomic import write_atomic
from gamekiln.locks import locked


class Database:
    desc = "a JSON file that survives damage and several writers"

    own_stages: ClassVar[set[str]] = set()
    """Tasks of these stages store nothing here."""
    forgetters: ClassVar[dict[str, Callable[[], None]]] = {}
    """Filled only for commands like `doit forget`: doit also calls `remove` for each task behind a failed one."""
    on_close: ClassVar[list[Callable[[], None]]] = []

    def __init__(self, name: str, codec: object = None, *, module_name: str | None = None) -> None:
        self.name = name
        self._path = Path(name).absolute() if name else None
        self._tasks = self._load()
        self._touched: set[str] = set()

    def get(self, task: str, key: str) -> Any:
        return self._tasks.get(task, {}).get(key)

    def set(self, task: str, key: str, value: Any) -> None:
        if key == "ignore:" or task.partition(":")[0] not in self.own_stages:
            self._tasks.setdefault(task, {})[key] = value
            self._touched.add(task)

    def in_(self, task: str) -> bool:
        return task in self._tasks

    def remove(self, task: str) -> None:
        if task in self.forgetters:
            self.forgetters[task]()
        if self._tasks.pop(task, None) is not None:
            self._touched.add(task)

    def remove_all(self) -> None:
        for task in [*self.forgetters, *self._tasks]:
            self.remove(task)

    def dump(self) -> None:
        while self._path and self.on_close:
            self.on_close.pop()()
        if self._path and self._touched:
            with suppress(OSError), locked(self._path.with_suffix(".lock")):  # Failing, the tasks merely run again.
                tasks = {task: state for task, state in self._load().items() if task not in self._touched}
                tasks |= {task: self._tasks[task] for task in self._touched if task in self._tasks}
                write_atomic(self._path, json.dumps(tasks, default=str).encode())

    def _load(self) -> dict[str, dict[str, Any]]:
        try:
            tasks = json.loads(self._path.read_bytes()) if self._path else {}
            return {task: state for task, state in tasks.items() if isinstance(state, dict)}
        except (OSError, ValueError, AttributeError):
            return {}
