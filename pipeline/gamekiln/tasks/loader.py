"""The tasks of the folder that doit was started in: one game's or a workspace's, joined to those of its dodo.py."""

import atexit
import gc
import os
import re
import signal
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

from doit import loader as doit_loader
from doit.exceptions import InvalidCommand, TaskFailed
from doit.task import Task

from gamekiln.system.errors import GamekilnError
from gamekiln.system.terminal import tolerate_any_text, tolerate_interruption
from gamekiln.tasks import database
from gamekiln.tasks.actions import Run, StageTask, doit_params
from gamekiln.tasks.discovery import games_in
from gamekiln.tasks.folder import CHECK, GameFolder
from gamekiln.tasks.game_tasks import GameTasks
from gamekiln.tasks.outcome import BuildResult
from gamekiln.tasks.pipeline import BUILD, SERVER_OPTIONS, STAGES, TASKS, Option
from gamekiln.tasks.reporter import StageReporter
from gamekiln.tasks.workspace import has_own_code, is_workspace

if TYPE_CHECKING:
    from gamekiln.tasks.own.joins import Joins
    from gamekiln.tasks.own.links import OwnTasks

CREATOR = "task_gamekiln"
_DEFAULT_TASKS = [BUILD]
_WATCH_OPTIONS = (
    *SERVER_OPTIONS,
    Option("host", False, "let phones on this network play too, and print a QR code"),
    Option("poll", False, "look for changes by polling, where the file system sends no events"),
)
_SINCE = Option("since", "", "only the games that changed since this git revision")


def doit_config() -> dict[str, Any]:
    return {
        "default_tasks": _DEFAULT_TASKS,
        "backend": "gamekiln",
        "dep_file": database.FILE,
        "reporter": StageReporter,
        "continue": is_workspace(Path.cwd()),  # One broken game does not stop the rest.
        "verbosity": 2,
    }


def hook_into_doit(watch: Callable[..., None]) -> None:
    """doit shows a task creator neither the other tasks nor the config, and a dodo.py cannot choose its loader."""
    doit_loader.load_doit_config = partial(_config, doit_loader.load_doit_config)
    doit_loader.load_tasks = partial(_tasks, watch, doit_loader.load_tasks)


def _config(doits_own: Callable[..., dict[str, Any]], namespace: Mapping[str, Any]) -> dict[str, Any]:
    config = doits_own(namespace)
    if CREATOR in namespace:
        config = doit_config() | config
        if config["backend"] != "gamekiln" and config["dep_file"] == database.FILE:
            config["dep_file"] = ".doit.db"
    return config


def _tasks(
    watch: Callable[..., None],
    doits_own: Callable[..., list[Task]],
    namespace: Mapping[str, Any],
    *rest: Any,
    **named: Any,
) -> list[Task]:
    own = doits_own({name: value for name, value in namespace.items() if name != CREATOR}, *rest, **named)
    if CREATOR not in namespace:
        return own
    config = doit_loader.load_doit_config(namespace)
    return Build(own, config, named.get("args", ()), looking=not named.get("allow_delayed")).tasks(watch)


class Build:
    """`seen_to` is a game whose own tasks the process that started this one sees to."""

    def __init__(
        self,
        own: Sequence[Task],
        config: Mapping[str, Any],
        words: Sequence[str],
        looking: bool = False,
        seen_to: Path | None = None,
    ) -> None:
        self._top, self._own, self._seen_to = Path.cwd(), own, seen_to
        targets = {Path(target).resolve() for task in own for target in task.targets}
        found = games_in(self._top, targets) if is_workspace(self._top) else {"": self._top}
        self._games = {re.sub(r"[:=*]", "_", name): path for name, path in found.items()}
        taken = {task.name.partition(":")[0] for task in own}
        # `doit levels` may always have meant a target of that name.
        taken |= {name for task in own for name in task.targets if name in STAGES and STAGES[name].optional}
        names = {name: f"gamekiln-{name}" if name in taken else name for name in TASKS}
        # doit holds this very list by now.
        _DEFAULT_TASKS[:] = [names[BUILD] if name == BUILD else name for name in _DEFAULT_TASKS]
        defaults = config["default_tasks"] or ()
        self._run = _run(config, tuple(words or (() if looking else defaults)), names, looking)
        self.own: OwnTasks | None = None
        if own:
            from gamekiln.tasks.own.links import describe, real

            games = {label: real(root) for label, root in self._games.items()}
            self.own = describe(own, self._top, games, names, defaults)

    def tasks(self, watch: Callable[..., None] | None = None) -> list[Task]:
        """`watch` is the action of that task, which stands above this package."""
        run, games = self._run, self._games
        _prepare_process(run.looking)
        StageReporter.games = games
        database.attach()
        groups = {} if "" in games else _groups(run)
        shared: dict[str, str] = {}
        tasks = [*groups.values(), *_folder_tasks(self._top, run, watch)]
        site = next(task for task in tasks if task.name == run.name("site"))
        for label, root in games.items():
            folder = GameFolder(root, shared)
            database.on_close.append(folder.stamps.save)
            if _wants_preview(sys.argv[1:], label) and run.looking:
                from gamekiln.tasks.stages.validate import preview

                folder.preview = preview(folder)
            game = GameTasks(folder, run, label, groups, self._joins(folder, label))
            tasks += [*game.tasks(list(STAGES)), *game.build_tasks()]
            if game.joins:  # `site` runs the checks by itself, and the user's tasks may write them.
                site.task_dep.append(game.name("_sources", CHECK))
            for stage, group in groups.items():
                if stage != "play" or len(games) == 1:
                    group.task_dep.append(game.name(stage))
        self._check_words(tasks)
        return [*tasks, *self._own_tasks()]

    def _joins(self, folder: GameFolder, label: str) -> "Joins | None":
        own = self.own if self.own and (self.own.targets or self.own.products(folder.root.resolve(), ())) else None
        has_code = bool(label) and has_own_code(folder.root)
        if self._run.looking or not (own or has_code) or folder.root.resolve() == self._seen_to:
            return None
        from gamekiln.tasks.own.joins import Dodo, Joins

        dodos = ([Dodo(self._top, own)] if own else []) + ([Dodo(folder.root)] if has_code else [])
        return Joins(folder, self._run, dodos, label)

    def _own_tasks(self) -> Iterator[Task]:
        if self.own or any("." in word or "/" in word or ":" in word for word in self._run.selected):
            from gamekiln.tasks.own.outputs import link_outputs

            yield from link_outputs(self._own, self.own, self._top, self._games, self._run)
        if self._own:
            from gamekiln.tasks.own.freshness import track

            folder = GameFolder(self._top)
            database.on_close.append(folder.stamps.save)
            track(self._own, folder, self._run.looking)
            yield from self._own

    def _check_words(self, tasks: list[Task]) -> None:
        words, play = self._run.selected, self._run.name("play")
        if play in words and len(self._games) > 1:
            raise InvalidCommand(f"Choose the game to play: doit {play}:{f' | {play}:'.join(list(self._games)[:8])}")
        names = [task.name for task in tasks]
        # doit itself would end in a traceback.
        if "info" in sys.argv and self._run.looking and self._run.stages and words[-1] not in names:
            from gamekiln.graph.suggest import did_you_mean

            raise InvalidCommand(f"there is no task {words[-1]}: {did_you_mean(words[-1], names)}")


def _run(config: Mapping[str, Any], selected: tuple[str, ...], names: dict[str, str], looking: bool) -> Run:
    flags = sys.argv[1:]  # doit does not pass its own options on.
    run = Run(
        force=config.get("always", False) or any(flag in ("-a", "--always-execute") for flag in flags),
        looking=looking,
        echo=config["reporter"] is not StageReporter or any(flag.startswith(("-r", "--reporter")) for flag in flags),
        builder=_build_within_task,
        selected=selected,
        names=names,
    )
    parallel = config.get("num_process") or any(flag.startswith(("-n", "--process")) for flag in flags)
    smokes = not {"smoke", BUILD}.isdisjoint(run.stages)
    return run._replace(smokes_here=smokes and not (parallel or os.environ.get("GAMEKILN_CACHE")))


def _build_within_task(*arguments: Any, **how: Any) -> BuildResult:
    from gamekiln.tasks.session import build

    return build(*arguments, **how)


def _prepare_process(looking: bool) -> None:
    tolerate_any_text()
    tolerate_interruption()
    if looking and sys.platform != "win32":
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Or `doit list | head` would end in a traceback.
    # A build is mostly imports, which make no garbage, and small arrays, which need no thread pool.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # Looking for them reads every installed package.


def _groups(run: Run) -> dict[str, Task]:
    def group(stage: str, **fields: Any) -> Task:
        return StageTask(run.name(stage), None, stage, has_subtask=True, **fields)

    groups = {name: group(name, doc=stage.doc, params=doit_params(stage.options)) for name, stage in STAGES.items()}
    return groups | {BUILD: group(BUILD, doc="build every game; build:NAME builds one")}


def _wants_preview(words: list[str], label: str) -> bool:
    """`info` and `list` look ahead of `validate`, so that they speak of the graph as it is now."""
    if "info" in words:
        return not label or label in words[-1].split(":")
    return "list" in words and not label


def _folder_tasks(top: Path, run: Run, watch: Callable[..., None] | None) -> Iterator[Task]:
    """Those that act on a whole folder, be it one game or a workspace."""

    def task(name: str, call: tuple[Any, list[Any]], doc: str, *options: Option, after: tuple[str, ...] = ()) -> Task:
        params, first, io = doit_params(options), list(map(run.name, after)), {"capture": run.echo}
        return StageTask(run.name(name), [call], name, doc=doc, params=params, task_dep=first, io=io)

    yield task("watch", (_watch, [top, watch]), "serve the game, and put each save into it as it runs", *_WATCH_OPTIONS)
    yield task("ci", (_ci, [top]), "build, smoke, check and prove the games, with reports under build/ci", _SINCE)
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
