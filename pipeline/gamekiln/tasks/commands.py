"""Tasks that act on a whole folder, be it one game or a workspace."""

from collections.abc import Callable, Iterator
from functools import wraps
from pathlib import Path
from typing import Any

from doit.exceptions import TaskFailed
from doit.task import Task

from gamekiln.system.errors import GamekilnError
from gamekiln.tasks.actions import Run, StageTask, doit_params
from gamekiln.tasks.discovery import games_in
from gamekiln.tasks.pipeline import SERVER_OPTIONS, Option
from gamekiln.tasks.workspace import is_workspace

_WATCH_OPTIONS = (
    *SERVER_OPTIONS,
    Option("host", False, "let phones on this network play too, and print a QR code"),
    Option("poll", False, "look for changes by polling, where the file system sends no events"),
)
_SINCE = Option("since", "", "only the games that changed since this git revision")


def tasks(top: Path, run: Run, watch: Callable[..., None] | None) -> Iterator[Task]:
    def task(name: str, call: tuple[Any, list[Any]], doc: str, *options: Option, after: tuple[str, ...] = ()) -> Task:
        params, first, io = doit_params(options), list(map(run.name, after)), {"capture": run.echo}
        return StageTask(run.name(name), [call], name, doc=doc, params=params, task_dep=first, io=io)

    yield task("watch", (_watch, [top, watch]), "serve the game, and put each save into it as it runs", *_WATCH_OPTIONS)
    yield task("ci", (_ci, [top]), "build, smoke and prove the games, with reports under build/ci", _SINCE)
    yield task("site", (_site, [top]), "write a gallery of the games, build/site", after=("web", "cover"))


def _without_traceback(action: Callable[..., None]) -> Callable[..., TaskFailed | None]:
    @wraps(action)
    def guarded(*arguments: Any, **options: Any) -> TaskFailed | None:
        try:
            action(*arguments, **options)
        except (GamekilnError, OSError) as problem:
            return TaskFailed(str(problem))
        return None

    return guarded


@_without_traceback
def _watch(top: Path, watch: Callable[..., None] | None, port: int, no_open: bool, host: bool, poll: bool) -> None:
    if watch is None:
        raise GamekilnError("a task that is part of a build cannot wait for watch", "take watch out of its task_dep")
    watch(top, port or None, not no_open, "0.0.0.0" if host else None, poll)


@_without_traceback
def _ci(top: Path, since: str) -> None:
    from gamekiln.tasks.ci import run_ci

    run_ci(top, since)


@_without_traceback
def _site(top: Path) -> None:
    from gamekiln.tasks.site import write_site

    write_site(top, games_in(top) if is_workspace(top) else {top.name: top})
