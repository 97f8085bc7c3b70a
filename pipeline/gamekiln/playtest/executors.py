"""Where bots play: here or on a Dask cluster. `playtest` and `tune` get the same runs from either."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol

from gamekiln import __version__
from gamekiln.engine.toolchain.godot import Godot, find_godot
from gamekiln.playtest.engine_run import PATIENCE, cores
from gamekiln.playtest.jobs import Job, make_jobs, run_job
from gamekiln.playtest.own_wins import Recording
from gamekiln.playtest.proof import Proof, prove
from gamekiln.playtest.replay import Replay
from gamekiln.playtest.runs import Attempt, Plan, Run
from gamekiln.system.bundled import ADDON
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import digest

_CONNECT_SECONDS = 10
_POLL_SECONDS = 0.02
_REPORT_SECONDS = 0.5
_LOOK_FOR_WORKERS_SECONDS = 1.0
_OR_LOCALLY = "or leave out --scheduler and GAMEKILN_DASK_SCHEDULER to play on this machine"


class Executor(Protocol):
    def slots(self) -> int:
        """How many engines it can run at once."""

    def run(self, jobs: Sequence[Job], pack: bytes, cancelled: Callable[[], bool]) -> Iterable[list[Run] | int]:
        """The runs of each job, as they finish, and meanwhile how many have been played in all.

        Raises GamekilnError once cancelled.
        """


@dataclass(frozen=True)
class LocalExecutor:
    """One engine process for each core."""

    godot: Sequence[str]

    def slots(self) -> int:
        return cores()

    def run(self, jobs: Sequence[Job], pack: bytes, cancelled: Callable[[], bool]) -> Iterator[list[Run] | int]:
        left = threading.Event()
        played: list[None] = []

        def should_stop() -> bool:
            return left.is_set() or cancelled()

        with ThreadPoolExecutor(self.slots()) as pool:
            try:
                count = partial(played.append, None)
                waiting = {pool.submit(run_job, job, pack, self.godot, should_stop, count) for job in jobs}
                while waiting:
                    done, waiting = wait(waiting, _REPORT_SECONDS, FIRST_COMPLETED)
                    yield from (future.result() for future in done)
                    yield len(played)
            finally:
                left.set()  # After Ctrl-C, or one job's failure, the other engines stop too.


@contextmanager
def open_executor(godot: Godot, scheduler: str = "", patience: float = PATIENCE) -> Iterator[Executor]:
    """Local processes, unless the address of a Dask scheduler is given."""
    if not scheduler:
        yield LocalExecutor(godot.command)
        return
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
        played = 0
        for news in self.executor.run(timed, pack, self.cancelled):
            if isinstance(news, int):
                played = news
            else:
                runs |= {(run.level, run.profile, run.seed): run for run in news}
            self.on_progress(max(played, len(runs)), len(attempts))
        return [runs[each.level, each.profile, each.seed] for each in attempts]

    def prove(
        self,
        plan: Plan,
        pack: bytes,
        godot: Sequence[str],
        runs: Sequence[Run],
        previous: Replay | None,
        recordings: Sequence[Recording] = (),
    ) -> Proof:
        """Any further runs go to the executor, but the replay is always checked by this machine's engine."""
        more = partial(self.play, plan, pack)
        return prove(
            plan,
            pack,
            godot,
            runs=runs,
            previous=previous,
            recordings=recordings,
            cancelled=self.cancelled,
            patience=self.patience,
            play_more=more,
        )


@contextmanager
def connect(address: str, godot_version: str, patience: float) -> Iterator["DaskExecutor"]:
    try:
        import distributed
    except ImportError:
        raise GamekilnError("running bots on a cluster needs Dask", 'pip install "gamekiln[cluster]"') from None
    open_client: Any = distributed.Client
    try:
        client = open_client(address, timeout=min(patience, _CONNECT_SECONDS), set_as_default=False)
    except (OSError, ValueError, RuntimeError, TypeError) as problem:
        message = f"the Dask scheduler at {address} cannot be reached: {problem}"
        raise GamekilnError(message, f"check the address, such as tcp://HOST:8786, {_OR_LOCALLY}") from None
    with client:
        yield DaskExecutor(client, address, _setup(godot_version), patience)


class DaskExecutor:
    """Workers share no disk with the build: each has Gamekiln and Godot, and is sent the pack."""

    def __init__(self, client: Any, address: str, setup: str, patience: float) -> None:
        self._client, self._address, self._setup, self._patience = client, address, setup, patience
        self._packs: dict[str, Any] = {}

    def slots(self) -> int:
        with self._reporting():
            return max(1, sum(self._client.nthreads().values()))

    def run(self, jobs: Sequence[Job], pack: bytes, cancelled: Callable[[], bool]) -> Iterator[list[Run]]:
        with self._reporting():
            sent = self._sent(pack)
            waiting = [self._client.submit(_work, job, sent, self._setup, pure=False) for job in jobs]
            workers_seen = time.monotonic()
            try:
                while waiting:
                    if cancelled():
                        raise GamekilnError("the playtest was cancelled")
                    for future in [future for future in waiting if future.done()]:
                        # A result dies with its worker until it is fetched, and is then played again.
                        if (runs := _fetched(future)) is not None:
                            waiting.remove(future)
                            yield runs
                    workers_seen = self._check_workers(workers_seen)
                    time.sleep(_POLL_SECONDS)
            finally:
                if waiting and self._client.status == "running":
                    self._client.cancel(waiting)

    def _sent(self, pack: bytes) -> Any:
        """The pack is a task named by its hash: a worker fetches it once, and the scheduler can always resend it."""
        name = f"gamekiln-pack-{digest(pack)}"
        if name not in self._packs:
            self._packs[name] = self._client.submit(bytes, pack, key=name)
        return self._packs[name]

    def _check_workers(self, last_seen: float) -> float:
        absent = time.monotonic() - last_seen
        if absent < _LOOK_FOR_WORKERS_SECONDS:
            return last_seen
        if self._client.nthreads():
            return time.monotonic()
        if absent > self._patience:
            message = f"the Dask scheduler at {self._address} has had no workers for {self._patience:g} s"
            raise GamekilnError(message, f"start some with `dask worker {self._address}`, {_OR_LOCALLY}")
        return last_seen

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except GamekilnError:
            raise
        except Exception as problem:  # Dask passes on whatever a worker or a connection raised.
            message = f"the Dask cluster at {self._address} failed: {type(problem).__name__}: {problem}"
            hint = f"check that it is up and that each worker has Gamekiln {__version__}, {_OR_LOCALLY}"
            raise GamekilnError(message, hint) from None


def _fetched(future: Any) -> list[Run] | None:
    try:
        runs: list[Run] = future.result(timeout=_LOOK_FOR_WORKERS_SECONDS)
    except TimeoutError:
        if future.status == "error":
            raise
        return None
    return runs


def _work(job: Job, pack: bytes, expected_setup: str) -> list[Run]:
    """What a worker does."""
    import distributed

    worker: Any = distributed.get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    godot = find_godot()
    if (setup := _setup(godot.version)) != expected_setup:
        message = f"the worker {worker.name} has {setup}, but this build has {expected_setup}"
        raise GamekilnError(message, "install the same versions everywhere, or their runs would differ")
    return run_job(job, pack, godot.command, lambda: task.state == "cancelled")


def _setup(godot_version: str) -> str:
    """All that a run depends on besides the job and the pack. Any build of one Godot release will do."""
    scripts = sorted((path.relative_to(ADDON).as_posix(), path) for path in ADDON.glob("**/bots/**/*.gd"))
    bots = digest(b"".join(path.read_bytes().replace(b"\r\n", b"\n") for _, path in scripts))
    return f"Gamekiln {__version__} (bots {bots[:8]}) and Godot {godot_version.partition('.stable')[0]}"
