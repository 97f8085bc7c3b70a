"""Lets doit find a stage by one of its files, in a task's `file_dep` or on the command line.

No stage can declare `targets`: most of them are known only once it has run.
"""

import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from doit.action import CmdAction
from doit.exceptions import TaskFailed
from doit.task import Task

from gamekiln.tasks.actions import Run, StageTask
from gamekiln.tasks.own.dodo_file import variables
from gamekiln.tasks.own.links import OwnTasks, Place, made_by, real
from gamekiln.tasks.pipeline import COMMANDS, DODO
from gamekiln.tasks.workspace import has_own_code

# For a `file_dep` that only `calc_dep` or `create_after` will bring to light.
_WELL_KNOWN = ("graph.json", "godot/project.godot", "web/index.html", "web/index.pck", "playtest/report.json")


def link_outputs(
    tasks: Sequence[Task], own: OwnTasks | None, top: Path, games: Mapping[str, Path], run: Run
) -> Iterator[Task]:
    """Adds to the tasks' `task_dep`, and yields a task for each word of the command line that needs one."""
    labels = {real(root): label for label, root in games.items()}

    def names(places: Sequence[Place]) -> list[str]:
        found = (run.name(stage, "" if stage in COMMANDS else labels[root]) for root, stage in places)
        return list(dict.fromkeys(found))

    if own:
        for task in tasks:
            task.task_dep += names(sorted(own.tasks[task.name].reads_built))
    paths = list(run.selected)
    if any(task.calc_dep or task.loader for task in tasks):
        paths += [
            (root / "build" / path).relative_to(top).as_posix() for root in games.values() for path in _WELL_KNOWN
        ]
    for number, path in enumerate(dict.fromkeys(paths)):
        if not (own and real(path) in own.targets) and (after := names(made_by(real(path), top, labels))):
            actions = [(_insist, [path, after[0]])]
            yield StageTask(f"_file:{number}", actions, DODO, targets=[path], task_dep=after, uptodate=[True])
    taken = {*map(run.name, run.names), *(task.name.partition(":")[0] for task in tasks)}
    for word in dict.fromkeys(run.selected):
        name, label, *part = [*word.split(":"), ""]
        if label and name not in taken and label in games and has_own_code(games[label]):
            command = [sys.executable, "-m", "doit", *(["-a"] if run.force else []), ":".join([name, *part[:-1]])]
            command += variables()
            yield Task(word, [CmdAction(command, cwd=games[label], shell=False)], io={"capture": run.echo})


def _insist(path: str, stage: str) -> TaskFailed | None:
    return None if os.path.exists(path) else TaskFailed(f"{stage} has run, and it makes no {path}")
