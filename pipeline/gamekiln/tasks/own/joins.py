"""Puts the user's tasks before and after one game's stages.

Which files a stage reads is known only by trying it, and one made file may name the next. So a hidden task stands
before each stage that reads sources. It tries the stage, runs the tasks whose targets were asked for, and tries again.
"""

import importlib
import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from doit.task import DelayedLoader, Task

from gamekiln.graph.diagnostics import error, warning
from gamekiln.system.errors import GamekilnError
from gamekiln.tasks import database
from gamekiln.tasks.actions import Conclusion, Run, StageTask
from gamekiln.tasks.folder import CHECK, GameFolder
from gamekiln.tasks.job import Job
from gamekiln.tasks.outcome import Outcome
from gamekiln.tasks.own import dodo_file
from gamekiln.tasks.own.freshness import last_reads
from gamekiln.tasks.own.links import OwnTasks, Tie, real
from gamekiln.tasks.pipeline import DEFAULT_STAGES, DODO, STAGES, upstream
from gamekiln.tasks.work import CancelledError, Work


@dataclass
class Dodo:
    """One dodo.py's part in a game's build."""

    folder: Path
    own: OwnTasks | None = None
    """Given if this very process has loaded the tasks. Otherwise a child process runs them."""
    done: list[str] = field(default_factory=list)


class _FailedError(Exception):
    pass


Step = Callable[[Outcome], list[str]]
"""Adds what it runs to the outcome. It is called again after the tasks that it returns, until it returns none."""


class Joins:
    def __init__(self, folder: GameFolder, run: Run, dodos: Sequence[Dodo], label: str = "") -> None:
        """`dodos` has the workspace's before the game's."""
        self._folder, self._run, self._dodos, self._label = folder, run, dodos, label
        self._root = real(folder.root)
        self.read: set[Path] = set()
        """What the tasks that took part read, and what their dodo.py did."""
        self.written: set[Path] = set()

    def before(self, stage: str, name: str, after: list[str]) -> Task:
        return self._waiting(name, partial(self._make_sources, stage), after, Outcome(DODO, status="current"))

    def products(self, name: str, after: list[str], shipped: bool = False) -> Task:
        """With `shipped`, the tasks that add to the web build, and no others."""
        return self._waiting(name, partial(self._make_products, shipped), after, Outcome(DODO, status="current"))

    def note_products(self) -> None:
        """Adds to `read` and `written` what the products would, without making them."""
        for dodo in self._dodos:
            with suppress(_FailedError, GamekilnError, CancelledError):
                own = self._tasks_of(dodo, Outcome(DODO))
                self._note(dodo, own, own.products(self._root, self._recorded_questions()))

    def _waiting(self, name: str, step: Step, after: list[str], outcome: Outcome) -> Task:
        loader = DelayedLoader(partial(self._go_on, name, step, outcome))
        return StageTask(name, None, DODO, self._label, task_dep=after, loader=loader)

    def _go_on(self, name: str, step: Step, outcome: Outcome) -> Task:
        try:
            if first := step(outcome):
                return self._waiting(name, step, first, outcome)
        except _FailedError:
            outcome.status = "failed"
        except CancelledError:
            outcome.status = "cancelled"
        except (GamekilnError, OSError) as problem:
            outcome.status = "failed"
            outcome.diagnostics.append(error("E_BUILD", "", str(problem)))
        database.flush()  # `share` may go on to ask a child process about the same tasks.
        is_news = outcome.status != "current" or bool(outcome.notes or outcome.diagnostics)
        actions = [Conclusion(self._folder, outcome, self._run)] if is_news else None
        return StageTask(name, actions, DODO, self._label, uptodate=[not is_news], io={"capture": self._run.echo})

    def _make_sources(self, stage: str, outcome: Outcome) -> list[str]:
        tasks = [(dodo, self._tasks_of(dodo, outcome)) for dodo in self._dodos]
        while any(task.writes and name not in dodo.done for dodo, own in tasks for name, task in own.tasks.items()):
            questions, is_fresh = _try_stage(self._folder, stage, self._run)
            outcome.asked += questions
            for tie in (Tie.NAMED, Tie.LISTED, Tie.MAKES_FOLDER):
                if wanted := self._wanted(tasks, stage, questions, tie):
                    break
            else:
                outcome.notes += [] if is_fresh else self._left_out(tasks, stage, questions)
                break
            if first := self._start(*wanted, outcome):
                return first
        return []

    def _wanted(
        self, tasks: list[tuple[Dodo, OwnTasks]], stage: str, questions: list[str], tie: Tie
    ) -> tuple[Dodo, OwnTasks, list[str]] | None:
        """The workspace's tasks go first, and may also make what the game's own read."""
        wanted = None
        for dodo, own in reversed(tasks):
            names = own.writers(self._root, questions, tie)
            if names := [
                name for name in names if name not in dodo.done and not own.runs_after(name, self._root, stage)
            ]:
                wanted = dodo, own, names
                questions = [*questions, *(f"file:{path}" for path in own.reads(names))]
        return wanted

    def _left_out(self, tasks: list[tuple[Dodo, OwnTasks]], stage: str, questions: list[str]) -> list[str]:
        return [
            f"{stage} reads a target of your task {name}, which itself waits for {stage}. So it runs only by name."
            for _, own in tasks
            for name in own.writers(self._root, questions)
            if own.runs_after(name, self._root, stage)
        ]

    def _make_products(self, shipped: bool, outcome: Outcome) -> list[str]:
        questions = self._recorded_questions()
        for dodo in reversed(self._dodos):
            own = self._tasks_of(dodo, outcome)
            names = (own.shipped if shipped else own.products)(self._root, questions)
            names = [name for name in names if not self._clashes(name, own.tasks[name].writes, outcome)]
            self._note(dodo, own, names)
            if dodo.own is None:  # The sources were made in an earlier run, as under watch.
                dodo.done += own.with_needs(own.writers(self._root, questions))
            if (names := [name for name in names if name not in dodo.done]) and self._start(dodo, own, names, outcome):
                return names
        return []

    def _clashes(self, name: str, targets: set[Path], outcome: Outcome) -> bool:
        ours = sorted(path for path in self._folder.outputs("web") if real(f"{self._folder.build}/{path}") in targets)
        if ours:
            hint = "give it another target; to change the page, use page/head.html and page/body.html"
            found = warning("W_NO_EFFECT", "", f"your task {name} is not run, as web writes build/{ours[0]} too", hint)
            outcome.diagnostics += [] if found in outcome.diagnostics else [found]
        return bool(ours)

    def _start(self, dodo: Dodo, own: OwnTasks, names: list[str], outcome: Outcome) -> list[str]:
        """Runs the tasks, or returns them if they are this process's to run."""
        request = dodo_file.Request(names, self._root, list(dodo.done), self._run.force)
        dodo.done += own.with_needs(names)
        if dodo.own is not None:
            return names
        try:
            self._add(dodo_file.run(dodo.folder, request, self._run.cancelled), outcome)
        finally:
            self._note(dodo, own, names)
        self._folder.refresh()
        return []

    def _tasks_of(self, dodo: Dodo, outcome: Outcome) -> OwnTasks:
        if dodo.own is not None:
            return dodo.own
        reply = dodo_file.load(dodo.folder, self._run.cancelled)
        self.read |= reply.loaded
        if reply.own is None:
            self.read.add(dodo.folder)  # It may import a module that is yet to be written.
            self._add(dodo_file.outcome_of(reply), outcome)
        return reply.own or OwnTasks()

    def _note(self, dodo: Dodo, own: OwnTasks, names: Iterable[str]) -> None:
        for name in own.with_needs(names):
            reads = own.tasks[name].reads | last_reads(dodo.folder, name)
            self.read |= {path for path in reads if not path.is_relative_to(real(self._folder.build))}
            self.written |= own.tasks[name].writes

    def _add(self, ran: Outcome, outcome: Outcome) -> None:
        outcome.part = ", ".join(filter(None, (outcome.part, ran.part)))
        outcome.seconds += ran.seconds
        outcome.notes += ran.notes
        outcome.diagnostics += [
            replace(found, file=Path(os.path.relpath(found.file, self._root)).as_posix())
            if found.file and os.path.isabs(found.file)
            else found
            for found in ran.diagnostics
        ]
        if not ran.ok:
            raise _FailedError
        outcome.status = "made" if outcome.part else "current"

    def _recorded_questions(self) -> list[str]:
        records = (self._folder.record(stage) for stage in upstream(DEFAULT_STAGES))
        return [question for record in records if record for question in record.inputs]


def _try_stage(folder: GameFolder, stage: str, run: Run) -> tuple[list[str], bool]:
    """What the stage would ask if it ran now, and whether it is fresh."""
    parts = folder.parts(stage) if stage == CHECK else []  # Each check reads sources of its own.
    jobs = [Job(folder, STAGES[stage], part) for part in ["", *parts]]
    if all(job.is_fresh() for job in jobs):
        return [question for job in jobs if job.record for question in job.record.inputs], True
    work = Work(folder, stage, cancelled=run.cancelled)
    with suppress(Exception):  # The real run says what is wrong.
        importlib.import_module(f"gamekiln.tasks.stages.{stage}").read_sources(work)
    work.stop_if_cancelled()
    return list(work.inputs), False
