"""Turns the task graph into one game's doit tasks."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from doit.exceptions import TaskFailed
from doit.task import DelayedLoader, Task

from gamekiln.system.atomic import write_atomic
from gamekiln.system.files import source_paths
from gamekiln.tasks import database
from gamekiln.tasks.actions import Action, CommandLineOptions, Freshness, Run, StageTask, doit_params
from gamekiln.tasks.folder import CHECK, PLAN, STATE, GameFolder, is_shared
from gamekiln.tasks.job import Job
from gamekiln.tasks.pipeline import BUILD, DEFAULT_STAGES, STAGES, Stage, upstream
from gamekiln.tasks.stamps import joint_stamp

if TYPE_CHECKING:
    from gamekiln.tasks.own.joins import Joins

_SETTLED = f"{STATE}/settled"


@dataclass
class GameTasks:
    """In a workspace, `label` is the game's name, and `groups` are the tasks that stand for every game's."""

    folder: GameFolder
    run: Run
    label: str = ""
    groups: Mapping[str, Task] = field(default_factory=dict)
    joins: "Joins | None" = None

    def name(self, stage: str, part: str = "") -> str:
        return self.run.name(stage, self.label, part)

    def tasks(self, stages: list[str]) -> Iterator[Task]:
        for name in stages:
            after = [self.name(earlier) for earlier in STAGES[name].after]
            if self.joins and STAGES[name].sources:
                yield self.joins.before(name, hidden := self.name("_sources", name), list(after))
                after.append(hidden)
            yield from self._stage_tasks(STAGES[name], after)

    def build_tasks(self) -> Iterator[Task]:
        """What `doit` alone runs."""
        after = [self.name(stage) for stage in DEFAULT_STAGES]
        if self.run.looking:
            database.forgetters[self.name(BUILD)] = partial(self.forget, *STAGES)
        if self.joins:
            yield self.joins.products(hidden := self.name("_products"), after)
            yield self._build_task([*after, hidden])
        elif self.run.looking or self.run.force or not self.label:
            yield self._build_task(after)
        else:
            loader = DelayedLoader(partial(self._build_unless_settled, after))
            yield StageTask(self.name(BUILD), None, BUILD, self.label, loader=loader)

    def _build_unless_settled(self, after: list[str]) -> Task:
        if _is_settled(self.folder):
            return self._build_task([])
        database.on_close.append(partial(_settle, self.folder))
        return self._build_task(after)

    def _build_task(self, after: list[str]) -> Task:
        fields = {"uptodate": [True], "doc": "everything through web and smoke", "subtask_of": self._top(BUILD)}
        return StageTask(self.name(BUILD), None, BUILD, self.label, task_dep=after, **fields)

    def forget(self, *stages: str) -> None:
        for stage in stages:
            for part in [*self.folder.recorded_parts(stage), ""]:
                Job(self.folder, STAGES[stage], part).forget()

    def _stage_tasks(self, stage: Stage, after: list[str]) -> Iterator[Task]:
        given_to = [self.groups[stage.name]] if stage.name in self.groups else []
        options: Mapping[str, Any] = CommandLineOptions(stage.options, given_to)
        if self.run.options is not None:
            options = {**options, **self.run.options}
        if self.run.looking or not stage.parts:
            tasks = list(self._with_parts(stage, options, after))
        else:
            # The parts are known only once validate has run, or the user's tasks that write checks.
            first = after[-1] if stage.name == CHECK else self.name("validate")
            loader = DelayedLoader(partial(self._with_parts, stage, options, after), executed=first)
            loader.basename = name = self.name(stage.name)
            named = dict.fromkeys(word for word in self.run.selected if word.startswith(f"{name}:") and "*" not in word)
            if stage.name == CHECK:  # For `check:*`, and for a user's task that waits for one check.
                named |= dict.fromkeys(self.name(CHECK, part) for part in self.folder.parts(CHECK))
            delayed = partial(StageTask, stage=stage.name, label=self.label, loader=loader)
            tasks = [delayed(word, [partial(self._no_such_part, stage, word)]) for word in named]
            tasks.append(delayed(name, None, params=doit_params(stage.options), doc=stage.doc))
        given_to.insert(0, tasks[-1])
        yield from tasks

    def _with_parts(self, stage: Stage, options: Mapping[str, Any], after: list[str]) -> Iterator[Task]:
        parts = self.folder.parts(stage.name) if stage.parts else []
        for part in parts:
            earlier = self.folder.slice(stage.name, part).get("after", ()) if stage.ordered else ()
            waits_for = after + [self.name(stage.name, other) for other in earlier]
            yield self._task(Job(self.folder, stage, part, options), waits_for)
        yield self._task(Job(self.folder, stage, "", options), after + [self.name(stage.name, part) for part in parts])

    def _task(self, job: Job, after: list[str]) -> Task:
        stage, name, looking = job.stage, self.name(job.stage.name, job.part), self.run.looking
        task = StageTask(
            name,
            [Action(job, self.run)],
            stage.name,
            self.label,
            task_dep=after,
            uptodate=[Freshness(job, looking)],
            clean=[Clean(job)] if looking else (),
            # A worker of `doit -n` runs no exit handlers. A session keeps its engines for its next run.
            teardown=[_dismiss_engines] if stage.name == CHECK and job.part and self.run.options is None else (),
            subtask_of=self.name(stage.name) if job.part else self._top(stage.name),
            has_subtask=stage.parts and not job.part,
            params=() if job.part else doit_params(stage.options),
            doc=None if job.part else stage.doc,
            # Capturing swaps sys.stdout, which threads cannot share.
            io={"capture": self.run.echo},
            meta={"last ran because": job.record.why} if looking and job.record else None,
        )
        if looking:
            database.forgetters[name] = job.forget if job.part else partial(self.forget, stage.name)
        return task

    def _top(self, stage: str) -> str | None:
        return self.run.name(stage) if self.label else None

    def _no_such_part(self, stage: Stage, name: str) -> TaskFailed:
        from gamekiln.graph.suggest import closest, did_you_mean

        start, parts = f"{self.name(stage.name)}:", self.folder.parts(stage.name)
        near = closest(name.removeprefix(start), parts)
        hint = did_you_mean(name, [start + near]) if near else did_you_mean("", [start + part for part in parts])
        return TaskFailed(f"there is no task {name}\n  hint: {hint or f'{start[:-1]} has nothing to run here'}")


class Clean:
    def __init__(self, job: Job) -> None:
        self._job = job

    def __call__(self) -> None:
        for note in self._job.clean():
            print(note)

    def __str__(self) -> str:
        return "<remove its outputs"  # doit drops the first character.


def _dismiss_engines() -> None:
    from gamekiln.playtest.run_server import dismiss_engines

    dismiss_engines()


def _is_settled(folder: GameFolder) -> bool:
    """Whether no file that the default tasks' keys looked at has been touched since `_settle` found them all fresh."""
    try:
        stamp, paths, answers = json.loads(folder.read_built(_SETTLED) or b"")
        untouched = stamp and joint_stamp(str(folder.root), paths) == stamp
        return bool(untouched) and all(folder.answer(question) == answer for question, answer in answers.items())
    except (ValueError, TypeError, AttributeError):
        return False


def _settle(folder: GameFolder) -> None:
    """Remembers that a game had nothing to do, so that a large workspace need not visit its every task to see so."""
    folder.refresh()
    before = [(job.name, job.record) for job in _default_jobs(folder)]
    paths, answers = _consulted(folder)
    stamp = joint_stamp(str(folder.root), paths)
    # Stamp first and check afterwards, so that an edit at any moment fails one or the other.
    folder.refresh()
    jobs = _default_jobs(folder)
    if stamp and [(job.name, job.record) for job in jobs] == before and all(job.is_fresh() for job in jobs):
        with suppress(OSError):
            write_atomic(Path(folder.build, _SETTLED), json.dumps([stamp, paths, answers]).encode())


def _default_jobs(folder: GameFolder) -> list[Job]:
    stages = upstream(DEFAULT_STAGES)
    return [Job(folder, STAGES[stage], part) for stage in stages for part in [*folder.parts(stage), ""]]


def _consulted(folder: GameFolder) -> tuple[list[str], dict[str, str]]:
    inputs: dict[str, str] = {}
    built = {PLAN}
    for job in _default_jobs(folder):
        built |= {folder.record_path(job.stage.name, job.part), *(place.rstrip("/") for place in job.stage.writes)}
        if record := job.record:
            inputs |= record.inputs
            built |= {*record.outputs, *(each[6:] for each in record.inputs if each.startswith("built:"))}
    # A folder's stamp moves when a file is added to it.
    parents = {path.rpartition("/")[0] for path in built} - {""}
    folders = {path.rsplit("/", depth)[0] for path in parents for depth in range(path.count("/") + 1)} - {STATE}
    paths = source_paths(inputs) | {f"build/{path}" for path in built | folders}
    return sorted(paths), {question: answer for question, answer in inputs.items() if is_shared(question)}
