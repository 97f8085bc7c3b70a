"""doit in a warm process, for watch mode, the studio and commands that need a build."""

from collections.abc import Callable, Mapping, Sequence
from io import StringIO
from pathlib import Path
from typing import Any

from doit.control import TaskControl
from doit.dependency import Dependency
from doit.exceptions import BaseFail, TaskFailed, UnmetDependency
from doit.reporter import ZeroReporter
from doit.runner import Runner
from doit.task import Task

from gamekiln.graph.diagnostics import Diagnostic, error
from gamekiln.system.bundled import ADDON
from gamekiln.system.files import source_paths
from gamekiln.system.terminal import Progress, no_progress
from gamekiln.tasks import messages
from gamekiln.tasks.actions import JobFailed, Run
from gamekiln.tasks.database import Database
from gamekiln.tasks.folder import GameFolder
from gamekiln.tasks.game_tasks import GameTasks
from gamekiln.tasks.job import Job
from gamekiln.tasks.outcome import BuildResult, Outcome
from gamekiln.tasks.own.joins import Dodo, Joins
from gamekiln.tasks.pipeline import DODO, STAGES, upstream
from gamekiln.tasks.work import never
from gamekiln.tasks.workspace import has_own_code


class Session:
    """The game's own tasks take part, and those of the workspace at `top` if the session was started there."""

    def __init__(self, folder: Path, top: Path | None = None) -> None:
        self.folder = folder.absolute()
        self._dodo_folders = [top.absolute(), self.folder] if top else [self.folder]

    def run(
        self,
        stages: Sequence[str],
        on_outcome: Callable[[Outcome], None] | None = None,
        cancelled: Callable[[], bool] = never,
        progress: Progress = no_progress,
        options: Mapping[str, Any] | None = None,
        *,
        sources: bool = True,
        products: bool = False,
        shipped: bool = False,
    ) -> BuildResult:
        """A stage may be one part, as in `check:NAME`.

        Without `sources`, the user's tasks that make them are taken to have run. `products` come after `stages`:
        those of a plain `doit`, or with `shipped`, those that add to the web build.
        """
        folder = GameFolder(self.folder)
        options = {"skip_others": True, **(options or {})}  # See stages/check.py.
        run = Run(progress=progress, cancelled=cancelled, builder=build, options=options, selected=tuple(stages))
        dodos = [Dodo(each) for each in self._dodo_folders if has_own_code(each)]
        joins = Joins(folder, run, dodos)
        needed = upstream(tuple(run.stages))
        tasks = list(GameTasks(folder, run, joins=joins if dodos and sources else None).tasks(needed))
        last = [joins.products("_products", list(stages), shipped)] if dodos and products else []
        control = TaskControl(tasks + last)
        control.process([*stages, *(task.name for task in last)])
        collector = _Collector(on_outcome)
        status = Runner(Dependency(Database, ""), collector).run_all(control.task_dispatcher())

        result = BuildResult(status == 0, any(ran.status == "cancelled" for ran in collector.ran), ran=collector.ran)
        asked = [question for outcome in result.ran for question in outcome.asked]
        standing: list[Diagnostic] = []
        for name in collector.skipped + [ran.task for ran in result.ran if ran.status == "current"]:
            stage, _, part = name.partition(":")
            if record := folder.record(stage, part):
                asked += record.inputs
                standing += [Diagnostic(**warning) for warning in record.warnings]
        result.diagnostics = [found for outcome in result.ran for found in outcome.diagnostics]
        result.diagnostics += messages.located(self.folder, standing)
        if result.ok and not products:
            joins.note_products()
        result.inputs = {ADDON, *(self.folder / path for path in source_paths(asked)), *joins.read}
        result.inputs |= {each / DODO for each in self._dodo_folders}
        result.targets = joins.written
        return result

    def lines(self, result: BuildResult) -> list[str]:
        return messages.run_lines(self.folder, result.ran)

    def is_stale(self, stage: str) -> bool:
        """Whether anything but its options has changed since the stage last ran. Earlier stages count as they are."""
        folder = GameFolder(self.folder)
        jobs = (Job(folder, STAGES[stage], part) for part in [*folder.parts(stage), ""])
        return any(not each.question.startswith("option:") for job in jobs for each in job.differences())

    def history(self) -> list[Outcome]:
        """The last finished run of each task."""
        folder = GameFolder(self.folder)
        records = [(stage, part, folder.record(stage, part)) for stage in STAGES for part in [*folder.parts(stage), ""]]
        return [
            Outcome(stage, part, seconds=record.seconds, why=record.why, idle=record.is_idle)
            for stage, part, record in records
            if record
        ]


def build(folder: Path, stages: Sequence[str], top: Path | None = None, **how: Any) -> BuildResult:
    return Session(folder, top).run(stages, **how)


class _Collector(ZeroReporter):  # type: ignore[misc]
    def __init__(self, on_outcome: Callable[[Outcome], None] | None) -> None:
        super().__init__(StringIO(), {})
        self.ran: list[Outcome] = []
        self.skipped: list[str] = []
        self._on_outcome = on_outcome

    def skip_uptodate(self, task: Task) -> None:
        self.skipped.append(task.name)

    def add_success(self, task: Task) -> None:
        if task.outcome:
            self._add(task.outcome)

    def add_failure(self, task: Task, fail: BaseFail) -> None:
        if isinstance(fail, JobFailed):
            self._add(fail.outcome)
        elif not isinstance(fail, UnmetDependency):
            stage, _, part = task.name.partition(":")
            hint = "" if isinstance(fail, TaskFailed) else "this is a fault in Gamekiln: please report it"
            fault = error("E_BUILD", "", fail.get_msg().strip(), hint)
            self._add(Outcome(stage, part, "failed", diagnostics=[fault]))

    def _add(self, outcome: Outcome) -> None:
        self.ran.append(outcome)
        if self._on_outcome:
            self._on_outcome(outcome)
