"""Long work that the page starts, follows and may cancel: one job for each game at a time."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal

from gamekiln.graph.diagnostics import Diagnostic, DiagnosticError, error, has_errors
from gamekiln.live.events import Channel, Event
from gamekiln.live.game import LiveGame
from gamekiln.live.waiting import in_thread
from gamekiln.system.errors import GamekilnError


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


@dataclass(frozen=True)
class JobChanged(Event):
    job: JobView


class Job:
    def __init__(self, game: LiveGame, channel: Channel, steps: tuple[str, ...]) -> None:
        self.game = game
        self.view = JobView(steps)
        self._channel = channel

    @property
    def is_running(self) -> bool:
        return self.view.state in ("running", "cancelling")

    def cancelled(self) -> bool:
        return self.view.state == "cancelling" or self.game.status == "gone"

    def show(self, view: JobView) -> None:
        self.view = view
        self._channel.publish(JobChanged(self.game.name, view))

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
        return job.view if job and job.game is game else None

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


def task_step(stage: str, options: Mapping[str, int] | None = None) -> Step:
    async def step(job: Job) -> None:
        loop = asyncio.get_running_loop()

        def progress(label: str, done: float, total: float) -> None:
            loop.call_soon_threadsafe(lambda: job.show(replace(job.view, label=label, done=done, total=total)))

        run = partial(
            job.game.builder.session.run, [stage], cancelled=job.cancelled, progress=progress, options=options
        )
        result = await in_thread(run)
        job.game.ran = result.ran or job.game.ran
        notes = [note for outcome in result.ran if outcome.stage == stage for note in outcome.notes]
        errors = [each for each in result.diagnostics if each.severity == "error"]
        job.add(notes if result.ran else ["Nothing that affects play has changed, so nothing ran."], errors)

    return step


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
    failed = has_errors(job.view.problems)
    job.show(replace(job.view, state="cancelled" if job.cancelled() else "failed" if failed else "done"))
