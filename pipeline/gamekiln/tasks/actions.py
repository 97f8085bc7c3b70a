"""A job in doit's terms: its action and its freshness check. Both pickle, so `doit -n` works."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from inspect import Signature
from typing import Any, NamedTuple

from doit.control import ExecNode
from doit.exceptions import BaseFail, TaskFailed, UnmetDependency
from doit.runner import Runner
from doit.task import Task

from gamekiln.system.terminal import Progress, progress_bar
from gamekiln.tasks.folder import CHECK, GameFolder
from gamekiln.tasks.job import Job
from gamekiln.tasks.outcome import Outcome
from gamekiln.tasks.pipeline import STAGES, TASKS, Option, upstream
from gamekiln.tasks.work import Builder, never

_NO_ARGUMENTS = Signature()  # doit asks for a signature at every call, and working one out is slow.


class Run(NamedTuple):
    """What is the same for every task of one run."""

    force: bool = False
    looking: bool = False
    """The command only looks at tasks or tidies them, like `list`, `info` and `clean`."""
    echo: bool = False
    """Another reporter than ours is in use, so each task prints its own notes."""
    smokes_here: bool = False
    """Smoke is among the tasks, and would run in this very process."""
    progress: Progress | None = None
    cancelled: Callable[[], bool] = never
    builder: Builder | None = None
    options: Mapping[str, Any] | None = None
    selected: tuple[str, ...] = ()
    names: Mapping[str, str] = {}
    """What each of our tasks is called. It gives way if the user has a task of its name."""

    def name(self, stage: str, *rest: str) -> str:
        return ":".join(filter(None, (self.names.get(stage, stage), *rest)))

    @property
    def stages(self) -> list[str]:
        """Those of our tasks that were asked for by name."""
        asked = {word.partition(":")[0] for word in self.selected}
        return [stage for stage in TASKS if self.name(stage) in asked]

    @property
    def goes_on_checking(self) -> bool:
        """Whether only checks can follow a failed one. Not so in `doit check:one deploy`, where nothing would stop."""
        start = f"{self.name(CHECK)}:"
        singly = [word.startswith(start) for word in self.selected]
        return all(singly) or not any(singly)


class StageTask(Task):  # type: ignore[misc]
    """One of our tasks. In a workspace, `label` is its game's."""

    def __init__(self, name: str, actions: list[Any] | None, stage: str, label: str = "", **fields: Any) -> None:
        super().__init__(name, actions, **fields)
        self.stage, self.label = stage, label
        self.outcome: Outcome | None = None

    def save_extra_values(self) -> None:
        """The outcome travels as a value, also between processes, but is not for doit to store."""
        super().save_extra_values()
        self.outcome, self.result = self.values.pop("outcome", None), None


class JobFailed(TaskFailed):  # type: ignore[misc]
    def __init__(self, outcome: Outcome, text: str, goes_on: bool = False) -> None:
        super().__init__(text)
        self.outcome, self.goes_on = outcome, goes_on


def _handle_task_error(runner: Runner, node: ExecNode, fail: BaseFail) -> None:
    """doit stops at every failure or at none. After a failed check the others must run, and then nothing more."""
    was_stopping, result = runner._stop_running, runner.final_result
    _doits_own(runner, node, fail)
    if isinstance(fail, JobFailed) and fail.goes_on:
        runner._stop_running = was_stopping
    elif isinstance(fail, UnmetDependency) and getattr(node.task, "stage", "") == CHECK:
        runner.final_result = result  # Or the exit status would be that of a broken build.


_doits_own, Runner._handle_task_error = Runner._handle_task_error, _handle_task_error


@dataclass
class Action:
    job: Job
    run: Run

    __signature__ = _NO_ARGUMENTS

    def __call__(self) -> dict[str, Outcome] | JobFailed:
        if self.run.smokes_here and self.job.stage.name == "brief" and self.job.folder.record("smoke") is None:
            from gamekiln.tasks.tools import give_smoke_a_head_start

            give_smoke_a_head_start()
        with nullcontext(self.run.progress) if self.run.progress else progress_bar() as progress:
            outcome = self.job.run(progress, self.run.cancelled, self.run.force, self.run.builder)
        return Conclusion(self.job.folder, outcome, self.run)()


@dataclass
class Conclusion:
    """Hands an outcome to doit."""

    folder: GameFolder
    outcome: Outcome
    run: Run

    __signature__ = _NO_ARGUMENTS

    def __call__(self) -> dict[str, Outcome] | JobFailed:
        outcome = self.outcome
        if outcome.diagnostics or outcome.notes:
            from gamekiln.tasks import messages

            outcome.diagnostics = messages.located(self.folder.root, outcome.diagnostics)
            if outcome.status == "failed":
                from gamekiln.tasks.failure import after_failure

                after_failure(self.folder, outcome, self.run.stages)
            text = "\n".join(messages.remarks(self.folder.root, outcome))
            if not outcome.ok:
                return JobFailed(outcome, text, outcome.stage == CHECK and self.run.goes_on_checking)
            if self.run.echo:
                print(text)
        return {"outcome": outcome} if outcome.ok else JobFailed(outcome, "cancelled")


class Freshness:
    """doit's `uptodate`. `doit info` prints this object, so its text is the explanation."""

    __signature__ = _NO_ARGUMENTS

    def __init__(self, job: Job, looking: bool) -> None:
        self._job, self._looking = job, looking

    def configure_task(self, task: Task) -> None:
        task.value_savers.append(self._after_run)

    def __call__(self) -> bool:
        return not self._reasons() if self._looking else self._job.is_fresh()

    def __str__(self) -> str:
        return "\n    - ".join(self._reasons())

    def _after_run(self) -> dict[str, Any]:
        self._job.folder.refresh()  # Under -n it ran in another process.
        return {}

    def _reasons(self) -> list[str]:
        """Nothing has run, so what is stale ahead of this task counts too."""
        job, folder = self._job, self._job.folder
        stages = upstream((job.stage.name,))[:-1]
        if folder.preview and "validate" in stages:  # The preview has told what validate will change.
            stages = stages[stages.index("validate") + 1 :]
        tasks = [(STAGES[name], part) for name in stages for part in [*folder.parts(name), ""]]
        tasks += [] if job.part else [(job.stage, part) for part in folder.parts(job.stage.name)]
        earlier = [Job(folder, stage, part, CommandLineOptions(stage.options, [])) for stage, part in tasks]
        return job.why() + [f"{each.name} runs first: {why}" for each in earlier for why in each.why()[:3]]


class CommandLineOptions(Mapping[str, Any]):
    """A stage's options, as given to any of these tasks. doit parses them only after the tasks are made."""

    def __init__(self, declared: tuple[Option, ...], tasks: list[Task]) -> None:
        self._defaults = {option.name: option.default for option in declared}
        self._tasks = tasks

    def __getitem__(self, name: str) -> Any:
        default = self._defaults[name]
        given = (task.options.get(name, default) for task in self._tasks if task.options)
        return next((value for value in given if value != default), default)

    def __iter__(self) -> Iterator[str]:
        return iter(self._defaults)

    def __len__(self) -> int:
        return len(self._defaults)

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


def doit_params(options: tuple[Option, ...]) -> list[dict[str, Any]]:
    return [
        {"name": name, "long": name.replace("_", "-"), "default": default, "type": type(default), "help": text}
        for name, default, text in options
    ]
