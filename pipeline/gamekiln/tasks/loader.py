"""The tasks of the folder that doit was started in: one game's, or a workspace's."""

import atexit
import gc
import os
import re
import signal
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from doit.exceptions import InvalidCommand
from doit.task import Task

from gamekiln.tasks import commands
from gamekiln.tasks.actions import Run, doit_params
from gamekiln.tasks.database import Database
from gamekiln.tasks.folder import STATE, GameFolder
from gamekiln.tasks.game_tasks import BUILD, GameTasks
from gamekiln.tasks.pipeline import STAGES
from gamekiln.tasks.reporter import StageReporter
from gamekiln.tasks.workspace import games_in, is_workspace
from gamekiln.terminal import tolerate_any_text, tolerate_interruption

_LOOKING_COMMANDS = {"list", "info", "clean", "forget", "ignore", "help", "tabcompletion", "reset-dep"}


def doit_config() -> dict[str, Any]:
    return {
        "default_tasks": [BUILD],
        "backend": "gamekiln",
        "dep_file": f"build/{STATE}/doit.json",
        "reporter": StageReporter,
        "continue": is_workspace(Path.cwd()),  # One broken game does not stop the rest.
        "verbosity": 2,
    }


def load_tasks() -> Iterator[Task]:
    tolerate_any_text()
    tolerate_interruption()
    _spare_the_start_and_the_exit()
    top, words = Path.cwd(), sys.argv[1:]
    # doit tells a task creator nothing of the command that it is for.
    run = Run(
        force=any(word in ("-a", "--always-execute") for word in words),
        looking=not _LOOKING_COMMANDS.isdisjoint(words),
        echo=any(word.startswith(("-r", "--reporter")) for word in words),
        smokes_here=_smokes_here(words),
        selected=tuple(words),
    )
    if run.looking and sys.platform != "win32":
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Or `doit list | head` would end in a traceback.
    games = (
        {re.sub(r"[:=*]", "_", name): path for name, path in games_in(top).items()} if is_workspace(top) else {"": top}
    )
    StageReporter.games = games
    StageReporter.quiet_tasks = {BUILD, *commands.NAMES}
    Database.own_stages = {*STAGES, *StageReporter.quiet_tasks}
    groups = {} if "" in games else _groups()
    shared: dict[str, str] = {}
    tasks = [*groups.values(), *commands.tasks(top, not run.echo)]
    for label, root in games.items():
        folder = GameFolder(root, shared)
        Database.on_close.append(folder.stamps.save)
        if _wants_preview(words, label):
            from gamekiln.tasks.stages.validate import preview

            folder.preview = preview(folder)
        game = GameTasks(folder, run, label, groups)
        tasks += [*game.tasks(list(STAGES)), game.build_task()]
        for stage, group in groups.items():
            if stage != "play" or len(games) == 1:
                group.task_dep.append(game.name(stage))
    if "play" in words and len(games) > 1:
        raise InvalidCommand(f"Choose the game to play: doit play:{' | play:'.join(list(games)[:8])}")
    if "info" in words and words[-1] != "info" and not words[-1].startswith("-"):
        _check_named(words[-1], tasks)
    yield from tasks


def _spare_the_start_and_the_exit() -> None:
    """A build is mostly imports, which make no garbage, and small arrays, which need no thread pool."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # Looking for them reads every installed package.


def _smokes_here(words: list[str]) -> bool:
    parallel = any(word.startswith(("-n", "--process")) for word in words)
    named = {word.partition(":")[0] for word in words} & {*STAGES, *commands.NAMES}
    return not (parallel or os.environ.get("GAMEKILN_CACHE")) and (not named or "smoke" in named)


def _groups() -> dict[str, Task]:
    group = partial(Task, actions=None, has_subtask=True)
    groups = {name: group(name, doc=stage.doc, params=doit_params(stage.options)) for name, stage in STAGES.items()}
    return groups | {BUILD: group(BUILD, doc="build every game; build:NAME builds one")}


def _wants_preview(words: list[str], label: str) -> bool:
    """`info` and `list` look ahead of `validate`, so that they speak of the graph as it is now."""
    if "info" in words:
        return not label or label in words[-1].split(":")
    return "list" in words and not label


def _check_named(name: str, tasks: list[Task]) -> None:
    stage = name.partition(":")[0]
    names = [task.name for task in tasks]
    if stage in STAGES and name not in names:  # doit itself would end in a traceback.
        from gamekiln.graph.suggest import did_you_mean

        raise InvalidCommand(f"there is no task {name}: {did_you_mean(name, names)}")
