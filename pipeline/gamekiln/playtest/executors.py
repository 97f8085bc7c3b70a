"""Where bots play. `playtest` and `tune` hand their attempts to an executor, and get the same runs from any of them."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from gamekiln.engine.toolchain.godot import Godot
from gamekiln.playtest.engine_run import PATIENCE, cores
from gamekiln.playtest.jobs import Job, make_jobs, run_job
from gamekiln.playtest.proof import Proof, prove
from gamekiln.playtest.replay import Replay
from gamekiln.playtest.runs import Attempt, Plan, Run


class Executor(Protocol):
    def slots(self) -> int:
        """How many engines it can run at once."""

    def run(self, jobs: Sequence[Job], pack: bytes, cancelled: Callable[[], bool]) -> Iterable[list[Run]]:
        """The runs of each job, as they finish. Raises GamekilnError once cancelled."""


@dataclass(frozen=True)
class LocalExecutor:
    """One engine process for each core."""

    godot: Sequence[str]

    def slots(self) -> int:
        return cores()

    def run(self, jobs: Sequence[Job], pack: bytes, cancelled: Callable[[], bool]) -> Iterator[list[Run]]:
        left = threading.Event()

        def should_stop() -> bool:
            return left.is_set() or cancelled()

        with ThreadPoolExecutor(self.slots()) as pool:
            try:
                started = [pool.submit(run_job, job, pack, self.godot, should_stop) for job in jobs]
                for future in as_completed(started):
                    yield future.result()
            finally:
                left.set()  # After Ctrl-C, or one job's failure, the other engines stop too.


@contextmanager
def open_executor(godot: Godot, scheduler: str = "", patience: float = PATIENCE) -> Iterator[Executor]:
    """Local processes, unless the address of a Dask scheduler is given."""
    if not scheduler:
        yield LocalExecutor(godot.command)
        return
    from gamekiln.playtest.cluster import connect

    with connect(scheduler, godot.version, patience) as executor:
        yield executor


@dataclass(frozen=True)
class Bots:
    """An executor, with the terms that hold for all of one task's runs."""

    executor: Executor
    patience: float = PATIENCE
    cancelled: Callable[[], bool] = lambda: False
    on_progress: Callable[[int, int], None] = lambda done, total: None

    def play(self, plan: Plan, pack: bytes, attempts: Sequence[Attempt]) -> list[Run]:
        """One run for each attempt, in order."""
        jobs = make_jobs(pack, plan, attempts, self.executor.slots())
        timed = [job.model_copy(update={"timeout": self.patience}) for job in jobs]
        runs: dict[tuple[str, str, int], Run] = {}
        self.on_progress(0, len(attempts))
        for finished in self.executor.run(timed, pack, self.cancelled):
            runs |= {(run.level, run.profile, run.seed): run for run in finished}
            self.on_progress(len(runs), len(attempts))
        return [runs[each.level, each.profile, each.seed] for each in attempts]

    def prove(
        self, plan: Plan, pack: bytes, godot: Sequence[str], runs: Sequence[Run], previous: Replay | None
    ) -> Proof:
        """Any further runs go to the executor, but the replay is always checked by this machine's engine."""
        more = partial(self.play, plan, pack)
        return prove(
            plan,
            pack,
            godot,
            runs=runs,
            previous=previous,
            cancelled=self.cancelled,
            patience=self.patience,
            play_more=more,
        )
