"""Long work that the page starts, follows and may cancel: one job for each game at a time."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal

from gamekiln.graph.diagnostics import Diagnostic, DiagnosticError, error, has_errors
from gamekiln.live.events import Channel, Event
from gamekiln.live.game import LiveGame
from gamekiln.live.waiting import Changes, in_thread
from gamekiln.system.errors import GamekilnError
from gamekiln.tasks.folder import CHECK


@dataclass(frozen=True)
class JobView:
    steps: tuple[str, ...]
    step: int = 0
    state: Literal["running", "cancelling", "done", "failed", "cancelled"] = "running"
    label: str = ""
    done: float = 0
    total: float = 0
    notes: list[str] = field(default_factory=list)
    problems: list[Diagnostic] = field(default_factory=list)
    started: float = field(default_factory=time.time)
    """It tells one job from the next."""
    had_work: bool = False
    """False if all that it was asked for was up to date."""
    file: str = ""
    """What it made to be downloaded."""
    is_outdated: bool = False
    """The game has changed since it ended."""


@dataclass(frozen=True)
class JobChanged(Event):
    job: JobView


class Job:
    def __init__(self, game: LiveGame, channel: Channel, steps: tuple[str, ...]) -> None:
        self.game = game
        self.view = JobView(steps)
        self.changes = Changes()
        self.ended_with: object = None
        self._channel = channel

    @property
    def is_running(self) -> bool:
        return self.view.state in ("running", "cancelling")

    def cancelled(self) -> bool:
        return self.view.state == "cancelling" or self.game.status == "gone"

    def show(self, view: JobView) -> None:
        self.view = view
        self._channel.publish(JobChanged(self.game.name, view))
        self.changes.notify()

    def add(self, notes: Sequence[str] = (), problems: Sequence[Diagnostic] = ()) -> None:
        self.show(replace(self.view, notes=[*self.view.notes, *notes], problems=[*self.view.problems, *problems]))


Step = Callable[[Job], Awaitable[None]]


class Jobs:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._latest: dict[str, Job] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def view(self, game: LiveGame) -> JobView | None:
        job = self._latest.get(game.name)
        if not job or job.game is not game:
            return None
        return replace(job.view, is_outdated=not job.is_running and job.ended_with != _edition(game))

    def start(self, game: LiveGame, steps: Mapping[str, Step]) -> JobView:
        if (job := self._latest.get(game.name)) and job.is_running:
            raise GamekilnError(f"{game.name} is still busy", "wait for that to end, or cancel it")
        job = self._latest[game.name] = Job(game, self._channel, tuple(steps))
        task = asyncio.create_task(_run(job, list(steps.values())))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return job.view

    def cancel(self, game: LiveGame) -> None:
        if (job := self._latest.get(game.name)) and job.is_running:
            job.show(replace(job.view, state="cancelling"))

    async def stop(self, game: LiveGame) -> None:
        self.cancel(game)
        if job := self._latest.get(game.name):
            await job.changes.until(lambda: not job.is_running)


def task_step(stage: str, options: Mapping[str, int] | None = None) -> Step:
    async def step(job: Job) -> None:
        loop = asyncio.get_running_loop()
        await job.game.changes.until(lambda: job.game.status != "building")

        def progress(label: str, done: float, total: float) -> None:
            loop.call_soon_threadsafe(lambda: job.show(replace(job.view, label=label, done=done, total=total)))

        run = partial(
            job.game.builder.session.run, [stage], cancelled=job.cancelled, progress=progress, options=options
        )
        result = await in_thread(run)
        job.game.ran = result.ran or job.game.ran
        if stage == CHECK and not result.cancelled:
            job.game.note_checks(result)
        notes = [note for outcome in result.ran if outcome.stage == stage for note in outcome.notes]
        errors = [each for each in result.diagnostics if each.severity == "error"]
        job.view = replace(job.view, had_work=job.view.had_work or any(not each.idle for each in result.ran))
        job.add(notes, errors)
        if stage == "tune":  # What it wrote is built before the job ends, and so does not outdate it.
            job.game.touch()
            await job.game.changes.until(lambda: not job.game.is_busy or job.game.status == "gone")

    return step


def _edition(game: LiveGame) -> object:
    return game.build and game.build.id, game.status == "broken"


async def _run(job: Job, steps: list[Step]) -> None:
    try:
        for at, step in enumerate(steps):
            if job.cancelled() or has_errors(job.view.problems):
                break
            job.show(replace(job.view, step=at, label="", done=0, total=0))
            await step(job)
    except asyncio.CancelledError:
        job.view = replace(job.view, state="cancelling")  # The studio is closing: this stops the engines.
        raise
    except DiagnosticError as problem:
        job.add(problems=problem.diagnostics)
    except GamekilnError as problem:
        job.add(problems=[error("E_BUILD", "", problem.message, problem.hint)])
    except Exception as problem:
        job.add(problems=[error("E_BUILD", "", f"it stopped: {type(problem).__name__}: {problem}", "try again")])
    failed, job.ended_with = has_errors(job.view.problems), _edition(job.game)
    job.show(replace(job.view, state="cancelled" if job.cancelled() else "failed" if failed else "done"))
