"""Runs one game's tasks for watch. Call it from a thread. Whatever goes wrong comes back as a diagnostic."""

import importlib
import os
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from gamekiln.engine.blame import log_diagnostics
from gamekiln.graph.diagnostics import Diagnostic, error
from gamekiln.graph.render import render
from gamekiln.live.builds import Build
from gamekiln.live.inputs import Inputs
from gamekiln.playtest.run_server import dismiss_engines
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import CHECKS, MAIN_SOURCES, RECORDINGS, Files
from gamekiln.tasks.discovery import is_game
from gamekiln.tasks.folder import CHECK, GameFolder
from gamekiln.tasks.messages import located
from gamekiln.tasks.outcome import BuildResult, Outcome
from gamekiln.tasks.pipeline import upstream
from gamekiln.tasks.session import Session
from gamekiln.web import own_page
from gamekiln.web.export import PACK

Cancelled = Callable[[], bool]


class Builder:
    def __init__(self, folder: Path, top: Path | None = None) -> None:
        self.folder = folder
        self.session = Session(folder, top)
        self.page = self._page_sources()
        self.inputs = Inputs()
        self._working_folder = folder
        with suppress(OSError):
            self._working_folder = Path.cwd()
        self._pack = b""
        self._check_inputs: set[Path] = set()
        self._prompt: bytes | None = None

    def web(
        self, offer: Callable[[Build], object], on_layer: Callable[[int], object], cancelled: Cancelled, saved_at: float
    ) -> BuildResult:
        """Each new pack is offered the moment that it is written."""

        def on_outcome(outcome: Outcome) -> None:
            if outcome.ok and f"web/{PACK}" in outcome.changed:
                self._offer_pack(offer, saved_at)

        started_ns = time.time_ns()
        self.inputs.restamp()
        designed: list[Outcome] = []
        for layer in self._early_layers():
            early = self._run("web", cancelled, on_outcome, {"layer": layer})
            if not early.ok:
                break
            designed += [each for each in early.ran if each.stage == "brief"]  # It runs once, and has things to say.
            on_layer(layer)
        result = self._run("web", cancelled, on_outcome)
        result.ran[:0] = designed
        if result.ok:
            self._offer_pack(offer, saved_at)
            self.page = self._page_sources()
        pack = self.folder / "build/web" / PACK  # If it goes, so has build/.
        followed = {
            *result.inputs,
            *self._check_inputs,
            *(self.folder / name for name in (*MAIN_SOURCES, CHECKS, RECORDINGS)),
            *(self.folder / RECORDINGS).glob("*.json"),  # The studio shows whether the proof is stale.
            pack,
        }
        self.inputs.follow(followed, started_ns, result.ok, {*result.targets, pack})
        _warm_up()
        return result

    def smoke(self, cancelled: Cancelled) -> BuildResult:
        """Also runs the user's tasks that make something out of the build."""
        return self._run("smoke", cancelled, sources=False, products=True)

    def checks(self, cancelled: Cancelled) -> tuple[BuildResult, int]:
        """Also gives how many there are."""
        folder = GameFolder(self.folder)
        count = len(folder.check_files())
        if not (count or folder.record(CHECK)):
            return BuildResult(), 0
        try:
            return self._run(CHECK, cancelled, sources=False), count
        finally:
            dismiss_engines()  # The next save makes a pack that they cannot play.

    def follow_checks(self, result: BuildResult, started_ns: int) -> None:
        """Call it while no build runs."""
        self._check_inputs = result.inputs
        self.inputs.follow(result.inputs, started_ns, complete=False)

    def blame(self, log: str, build: Build) -> list[Diagnostic]:
        """The errors in what a browser's engine printed."""
        try:
            found = log_diagnostics(log, build.game, build.files)
            return list(dict.fromkeys(located(self.folder, found)))
        except (GamekilnError, ValueError, KeyError, TypeError):
            return []  # A tab can send anything.

    def lines(self, ran: list[Outcome], diagnostics: list[Diagnostic]) -> list[str]:
        """As doit prints them: a line for each stage that ran, and then the diagnostics."""
        outcomes = [*(replace(each, diagnostics=[]) for each in ran), Outcome("", idle=True, diagnostics=diagnostics)]
        try:
            return self.session.lines(BuildResult(ran=outcomes))
        except OSError:  # Files are named from the working folder, which is gone for the moment.
            return [render(each, Files(self.folder)) for each in diagnostics]

    def _run(
        self,
        stage: str,
        cancelled: Cancelled,
        on_outcome: Callable[[Outcome], None] | None = None,
        options: Mapping[str, int] | None = None,
        sources: bool = True,
        products: bool = False,
    ) -> BuildResult:
        # Building now would make build/, and with it the folder, in the way of whatever is replacing it.
        if not is_game(self.folder):
            return _failure(f"{self.folder.name} has no graph.json or prompt.txt", "watch goes on once it is back")
        try:
            # A process stays in a folder that has been moved away or deleted, not in the new one of that name.
            with suppress(OSError):
                os.chdir(self._working_folder)
            return self.session.run([stage], on_outcome, cancelled, options=options, sources=sources, products=products)
        except GamekilnError as problem:
            return _failure(problem.message, problem.hint)
        except Exception as problem:
            return _failure(f"the build stopped: {type(problem).__name__}: {problem}", "save again to retry")

    def _offer_pack(self, offer: Callable[[Build], object], saved_at: float) -> None:
        with suppress(OSError, GamekilnError):  # build/ was deleted just now. The next save brings it back.
            if (pack := (self.folder / "build/web" / PACK).read_bytes()) != self._pack:
                offer(Build(pack, (self.folder / "build/graph.json").read_bytes(), saved_at))
                self._pack = pack

    def _page_sources(self) -> dict[str, str]:
        """The digest of each file that the last web build took from page/, by its path from there."""
        record, start = GameFolder(self.folder).record("web"), f"file:{own_page.FOLDER}/"
        inputs = record.inputs if record else {}
        return {question.removeprefix(start): found for question, found in inputs.items() if question.startswith(start)}

    def _early_layers(self) -> tuple[int, ...]:
        """The rougher builds that are shown first while a new prompt is being made into a game."""
        try:
            prompt = (self.folder / "prompt.txt").read_bytes()
        except OSError:
            return ()
        before, self._prompt = self._prompt, prompt
        is_new = not (self.folder / "build/web" / PACK).exists() if before is None else prompt != before
        return (0, 1) if is_new else ()


@cache
def _warm_up() -> None:
    """A first build with nothing to do imports no stage, which would leave that to the first save."""
    for stage in upstream(("web",)):
        with suppress(Exception):  # The build that needs it says what is wrong.
            importlib.import_module(f"gamekiln.tasks.stages.{stage}")


def _failure(message: str, hint: str) -> BuildResult:
    return BuildResult(ok=False, diagnostics=[error("E_BUILD", "", message, hint)])
