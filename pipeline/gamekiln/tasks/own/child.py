"""The process that dodo_file.py starts: doit itself, answering in a file."""

import os
import pickle
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.util import source_from_cache
from io import StringIO
from pathlib import Path
from typing import Any

from doit.cmd_base import DodoTaskLoader
from doit.doit_cmd import DoitMain
from doit.exceptions import BaseFail, UnmetDependency
from doit.reporter import ZeroReporter
from doit.task import Task

from gamekiln.tasks import database, loader
from gamekiln.tasks.actions import JobFailed, StageTask
from gamekiln.tasks.own.dodo_file import Reply, Request, fault, variables
from gamekiln.tasks.own.freshness import is_local
from gamekiln.tasks.own.links import OwnTasks, real


class _Reads:
    """Notes the files that Python opens and the folders that it lists, while `on`."""

    def __init__(self, found: set[Path]) -> None:
        self._found, self._is_on = found, False
        sys.addaudithook(self._hear)

    @contextmanager
    def on(self) -> Iterator[None]:
        self._is_on = True
        try:
            yield
        finally:
            self._is_on = False

    def _hear(self, event: str, arguments: tuple[Any, ...]) -> None:
        if not self._is_on or event not in ("open", "os.listdir", "os.scandir") or isinstance(arguments[0], int):
            return
        if event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR):
            return
        path = os.fsdecode(arguments[0] or ".")
        if sys._getframe(1).f_code.co_filename.startswith("<frozen importlib"):
            if event != "open":  # It lists every folder that a module might be in.
                return
            with suppress(ValueError):
                path = source_from_cache(path)
        if is_local(os.path.abspath(path)) and (
            os.path.isfile(path) or os.path.isdir(path) or not os.path.exists(path)
        ):
            self._found.add(real(path))


class _Loader(DodoTaskLoader):  # type: ignore[misc]
    def __init__(self, request: Request, reply: Reply) -> None:
        super().__init__()
        self._request, self._reply, self._reads = request, reply, _Reads(reply.loaded)

    def setup(self, opt_values: dict[str, Any]) -> None:
        with self._reads.on():
            super().setup({"dodoFile": "dodo.py", "cwdPath": None, "seek_file": False})
        self.namespace.pop(loader.CREATOR, None)

    def load_doit_config(self) -> dict[str, Any]:
        """The user's settings hold, but for how the tasks are run and reported. Their database may be in use."""
        self._config: dict[str, Any] = loader.doit_config() | super().load_doit_config()
        ours = {"backend": "gamekiln", "dep_file": database.FILE, "reporter": _Reporter(self._reply), "outfile": None}
        return {**self._config, **ours, "default_tasks": [], "num_process": 0, "continue": False, "pdb": False}

    def load_tasks(self, cmd: Any, pos_args: list[str]) -> list[Task]:
        with self._reads.on():
            own: list[Task] = super().load_tasks(cmd, pos_args)
        build = loader.Build(own, self._config, pos_args, seen_to=self._request.game)
        self._reply.own = build.own or OwnTasks()
        tasks = build.tasks()
        for task in own:
            if task.name in self._request.done:
                task.file_dep, task.task_dep, task.calc_dep, task.targets = set(), [], set(), []
                task.uptodate = [(True, None, None)]
            elif self._request.force:
                task.update_deps({"uptodate": [False]})
        return tasks


class _Reporter(ZeroReporter):  # type: ignore[misc]
    def __init__(self, reply: Reply) -> None:
        super().__init__(StringIO(), {})
        self._reply = reply

    def add_success(self, task: Task) -> None:
        if isinstance(task, StageTask):
            self._reply.notes += task.outcome.notes if task.outcome else []
        elif task.actions:
            self._reply.ran.append(task.name)
            database.flush()  # A newer save may end this process at any moment.

    def add_failure(self, task: Task, fail: BaseFail) -> None:
        if isinstance(fail, JobFailed):
            self._reply.notes += fail.outcome.notes
            self._reply.diagnostics += fail.outcome.diagnostics
        elif not isinstance(fail, UnmetDependency):
            self._reply.ran.append(task.name)
            if task.verbosity == 0:  # Otherwise it has been printed already.
                self._reply.notes += [action.err.rstrip() for action in task.actions if action.err]
            self._reply.diagnostics.append(
                fault(Path.cwd(), f"task {task.name} failed", fail.get_msg(), self._reply.loaded)
            )


def main(mailbox: Path) -> int:
    request, reply = pickle.loads(mailbox.read_bytes()), Reply()
    sys.argv[1:] = ["run", *variables(), *request.names]
    status: int = DoitMain(_Loader(request, reply)).run(sys.argv[1:])
    mailbox.write_bytes(pickle.dumps(reply))
    return status


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
