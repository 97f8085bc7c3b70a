"""One game under watch: it rebuilds after each save, keeps the last good build, and checks it once it plays."""

import asyncio
import time
from contextlib import AbstractAsyncContextManager, nullcontext
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.live import events
from gamekiln.live.builder import Builder
from gamekiln.live.builds import Build
from gamekiln.live.waiting import Changes, in_thread
from gamekiln.tasks.folder import CHECK
from gamekiln.tasks.outcome import BuildResult, Outcome

Status = Literal["waiting", "building", "checking", "ready", "broken", "gone"]

# One save raises several events within a millisecond or two. A branch switch raises them for longer.
_QUIET_SECONDS = 0.004
_LONGEST_BURST_SECONDS = 0.25
# A build that fails may have read a file between an editor's truncating and writing it.
_GRACE_SECONDS = 0.12
# A short build is let finish even if it is out of date, or a dragged slider would show nothing until it stops.
_WORTH_CANCELLING_SECONDS = 0.5
_SMOKE_DELAY_SECONDS = 0.4
_LONGEST_SWAP_SECONDS = 15
_MOST_BROWSER_DIAGNOSTICS = 10


class Viewer(Protocol):
    @property
    def is_behind(self) -> bool:
        """Whether it has yet to play the latest build."""


class Checks(NamedTuple):
    """How the last run of the game's checks went."""

    total: int = 0
    failed: tuple[str, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()


class LiveGame:
    """Lives on the event loop. Whoever shows its state waits on `changes`."""

    def __init__(
        self, name: str, folder: Path, channel: events.Channel, background: asyncio.Semaphore, top: Path | None = None
    ) -> None:
        self.name = name
        self.folder = folder
        self.channel = channel
        self.builder = Builder(folder, top)
        self.changes = Changes()
        self.viewers: set[Viewer] = set()
        self.status: Status = "waiting"
        self.build: Build | None = None
        self.diagnostics: list[Diagnostic] = []
        self.browser_diagnostics: list[Diagnostic] = []
        self.checks = Checks()
        self.check_failures: dict[str, list[Diagnostic]] = {}
        self.ran: list[Outcome] = []
        """The tasks of the last save that ran any."""
        self._untold: dict[str, Outcome] = {}
        """Tasks that finished in a build which a newer save then overtook."""
        self._background = background
        self._saves = 0
        self._built_saves = -1
        self._saved_at = time.monotonic()

    def touch(self) -> None:
        """A source has changed, or may have."""
        self._saved_at = time.monotonic()
        self._saves += 1
        self.changes.notify()

    def note_checks(self, result: BuildResult) -> None:
        """Of a run of all the checks. One that failed runs every time, so none is missed."""
        failed = (each for each in result.ran if each.stage == CHECK and each.status == "failed")
        self.check_failures = {each.part: each.diagnostics for each in failed}

    def close(self) -> None:
        self._set_status("gone")

    async def built(self) -> None:
        """Returns once every save so far has ended in a build or in diagnostics."""
        await self.changes.until(lambda: self._built_saves == self._saves)

    @property
    def is_busy(self) -> bool:
        return self._built_saves != self._saves

    async def run(self) -> None:
        checking: asyncio.Task[None] | None = None
        try:
            await self._first_build()
            while True:
                if not self.is_busy:
                    checking = asyncio.create_task(self._check()) if self.status == "checking" else None
                    await self.changes.until(lambda: self.is_busy)
                    if checking:
                        checking.cancel()
                await self._let_burst_end()
                await self._rebuild()
        finally:
            self._saves += 1  # Stops whatever still runs in a thread.
            if checking:
                checking.cancel()

    async def hear_browser(self, build_id: str | None, log: str) -> None:
        """Tell of the errors in a tab's console, each once for a build."""
        build = self.build
        if not build or build.id != build_id or len(self.browser_diagnostics) >= _MOST_BROWSER_DIAGNOSTICS:
            return
        found = await in_thread(partial(self.builder.blame, log, build))
        if build is self.build and (new := [each for each in found if each not in self.browser_diagnostics]):
            self.browser_diagnostics = [*self.browser_diagnostics, *new]
            self.channel.publish(events.BrowserFailed(self.name, new, self.builder.lines([], new)))
            self.changes.notify()

    async def _first_build(self) -> None:
        """Games take turns, except one that somebody is looking at or working on."""
        turn = asyncio.create_task(self._background.acquire())
        turn.add_done_callback(lambda _: self.changes.notify())
        try:
            await self.changes.until(lambda: turn.done() or self.viewers or self._saves)
            if not turn.done():
                turn.cancel()
            await self._rebuild()
        finally:
            if not turn.cancel() and not turn.cancelled():
                self._background.release()

    async def _let_burst_end(self) -> None:
        deadline = time.monotonic() + _LONGEST_BURST_SECONDS
        while await self._saved_again(self._saves, _QUIET_SECONDS) and time.monotonic() < deadline:
            pass

    async def _saved_again(self, saves: int, seconds: float) -> bool:
        return await self.changes.until(lambda: self._saves != saves, seconds)

    async def _rebuild(self) -> None:
        saves, started = self._saves, time.monotonic()
        self._set_status("building")
        self.channel.publish(events.Building(self.name))
        loop = asyncio.get_running_loop()

        def offer(build: Build) -> None:
            loop.call_soon_threadsafe(self._adopt, build)

        def on_layer(layer: int) -> None:
            loop.call_soon_threadsafe(self.channel.publish, events.Layer(self.name, layer))

        def cancelled() -> bool:
            return self._saves != saves and time.monotonic() - started > _WORTH_CANCELLING_SECONDS

        result = await in_thread(partial(self.builder.web, offer, on_layer, cancelled, self._saved_at))
        if result.cancelled or (not result.ok and await self._saved_again(saves, _GRACE_SECONDS)):
            self._untold |= {each.task: each for each in result.ran if each.ok}
            return
        again = {each.task for each in result.ran}
        result.ran[:0] = [each for task, each in self._untold.items() if task not in again]
        self._untold = {}
        self._built_saves = saves
        self._finish("web", result, "checking")

    def _adopt(self, build: Build) -> None:
        self.build = build
        self.browser_diagnostics = []
        self.channel.publish(events.NewPack(self.name, build.id))
        self.changes.notify()

    async def _check(self) -> None:
        """The smoke run waits for the tabs, since it would compete with them for the processor."""
        saves = self._saves
        await self.changes.until(lambda: not any(each.is_behind for each in self.viewers), _LONGEST_SWAP_SECONDS)
        await asyncio.sleep(_SMOKE_DELAY_SECONDS)
        async with self._turn_to_check():
            result = await in_thread(partial(self.builder.smoke, lambda: self._saves != saves))
        if self._saves == saves and not result.cancelled:
            self._finish("smoke", result, "ready")
            if result.ok:
                await self._run_checks(saves)

    async def _run_checks(self, saves: int) -> None:
        """A failed check is not a broken game, so it changes neither the status nor the diagnostics."""
        started_ns = time.time_ns()
        async with self._turn_to_check():
            result, total = await in_thread(partial(self.builder.checks, lambda: self._saves != saves))
        if self._saves != saves or result.cancelled:
            return
        self.builder.follow_checks(result, started_ns)
        self.note_checks(result)
        found = [each for each in result.diagnostics if each not in self.diagnostics]
        news = [each for each in found if each.severity == "error" or each not in self.checks.diagnostics]
        lines = self.builder.lines(result.ran, news)
        self.checks = Checks(total, tuple(each.part or each.task for each in result.ran if not each.ok), tuple(found))
        if total:
            self.channel.publish(events.Finished(self.name, CHECK, result.ok, found, lines))
        self.changes.notify()

    def _turn_to_check(self) -> AbstractAsyncContextManager[object]:
        return nullcontext() if self.viewers else self._background

    def _finish(self, stage: str, result: BuildResult, status_if_ok: Status) -> None:
        # A warning is printed when it first appears, not after every save.
        news = [each for each in result.diagnostics if each.severity == "error" or each not in self.diagnostics]
        lines = self.builder.lines(result.ran, news)
        self.diagnostics = result.diagnostics
        # With the last good sources put back nothing has to run, and what failed meanwhile no longer stands.
        standing = [each for each in self.ran if each.ok]
        self.ran = [*standing, *result.ran] if stage == "smoke" else result.ran or standing
        self.channel.publish(events.Finished(self.name, stage, result.ok, result.diagnostics, lines))
        self._set_status(status_if_ok if result.ok else "broken")

    def _set_status(self, status: Status) -> None:
        self.status = status
        self.changes.notify()
