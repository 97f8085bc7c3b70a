"""Turns the task graph into one game's doit tasks."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from doit.exceptions import TaskFailed
from doit.task import DelayedLoader, Task

from gamekiln.tasks.actions import Action, CommandLineOptions, Freshness, Run, doit_params
from gamekiln.tasks.database import Database
from gamekiln.tasks.folder import GameFolder
from gamekiln.tasks.job import Job
from gamekiln.tasks.pipeline import DEFAULT_STAGES, STAGES
from gamekiln.tasks.settled import is_settled, settle
from gamekiln.tasks.stage import Stage

BUILD = "build"


class GameTasks:
    """In a workspace, `label` is the game's name, and `groups` are the tasks that stand for every game's."""

    def __init__(self, folder: GameFolder, run: Run, label: str = "", groups: Mapping[str, Task] | None = None) -> None:
        self.folder, self.run, self.label, self._groups = folder, run, label, groups or {}

    def name(self, stage: str, part: str = "") -> str:
        return ":".join(filter(None, (stage, self.label, part)))

    def tasks(self, stages: list[str]) -> Iterator[Task]:
        for stage in stages:
            yield from self._stage_tasks(STAGES[stage])

    def build_task(self) -> Task:
        """What `doit` alone runs."""
        if self.run.looking:
            Database.forgetters[self.name(BUILD)] = partial(self.forget, *STAGES)
        if self.run.looking or self.run.force or not self.label:
            return self._build_task(DEFAULT_STAGES)
        return Task(self.name(BUILD), None, loader=DelayedLoader(self._build_unless_settled))

    def _build_unless_settled(self) -> Task:
        if is_settled(self.folder):
            return self._build_task(())
        Database.on_close.append(partial(settle, self.folder))
        return self._build_task(DEFAULT_STAGES)

    def _build_task(self, stages: tuple[str, ...]) -> Task:
        after, doc = [self.name(stage) for stage in stages], "everything through web and smoke"
        return Task(self.name(BUILD), None, task_dep=after, uptodate=[True], doc=doc, subtask_of=self._top(BUILD))

    def forget(self, *stages: str) -> None:
        for stage in stages:
            for part in [*self.folder.recorded_parts(stage), ""]:
                Job(self.folder, STAGES[stage], part).forget()

    def _stage_tasks(self, stage: Stage) -> Iterator[Task]:
        given_to = [self._groups[stage.name]] if stage.name in self._groups else []
        options: Mapping[str, Any] = CommandLineOptions(stage.options, given_to)
        if self.run.options is not None:
            options = {**options, **self.run.options}
        if self.run.looking or not stage.parts:
            tasks = list(self._with_parts(stage, options))
        else:
            # The parts are known only once validate has run, so doit makes the real tasks then.
            loader = DelayedLoader(partial(self._with_parts, stage, options), executed=self.name("validate"))
            loader.basename = name = self.name(stage.name)
            named = dict.fromkeys(word for word in self.run.selected if word.startswith(f"{name}:") and "*" not in word)
            tasks = [Task(word, [partial(self._no_such_part, stage, word)], loader=loader) for word in named]
            tasks.append(Task(name, None, loader=loader, params=doit_params(stage.options), doc=stage.doc))
        given_to.insert(0, tasks[-1])
        yield from tasks

    def _with_parts(self, stage: Stage, options: Mapping[str, Any]) -> Iterator[Task]:
        after = [self.name(name) for name in stage.after]
        parts = self.folder.parts(stage.name) if stage.parts else []
        for part in parts:
            earlier = self.folder.slice(stage.name, part).get("after", ()) if stage.ordered else ()
            waits_for = after + [self.name(stage.name, other) for other in earlier]
            yield self._task(Job(self.folder, stage, part, options), waits_for)
        yield self._task(Job(self.folder, stage, "", options), after + [self.name(stage.name, part) for part in parts])

    def _task(self, job: Job, after: list[str]) -> Task:
        stage, name, looking = job.stage, self.name(job.stage.name, job.part), self.run.looking
        task = Task(
            name,
            [Action(job, self.run)],
            task_dep=after,
            uptodate=[Freshness(job, looking)],
            clean=[Clean(job)] if looking else (),
            subtask_of=self.name(stage.name) if job.part else self._top(stage.name),
            has_subtask=stage.parts and not job.part,
            params=() if job.part else doit_params(stage.options),
            doc=None if job.part else stage.doc,
            # Capturing swaps sys.stdout, which threads cannot share.
            io={"capture": self.run.echo},
            meta={"last ran because": job.record.why} if looking and job.record else None,
        )
        if looking:
            Database.forgetters[name] = job.forget if job.part else partial(self.forget, stage.name)
        return task

    def _top(self, stage: str) -> str | None:
        return stage if self.label else None

    def _no_such_part(self, stage: Stage, name: str) -> TaskFailed:
        from gamekiln.graph.suggest import did_you_mean

        choices = [self.name(stage.name, part) for part in self.folder.parts(stage.name)]
        return TaskFailed(f"there is no task {name}\n  hint: {did_you_mean(name, choices)}")


class Clean:
    def __init__(self, job: Job) -> None:
        self._job = job

    def __call__(self) -> None:
        for note in self._job.clean():
            print(note)

    def __str__(self) -> str:
        return "<remove its outputs"  # doit drops the first character.
