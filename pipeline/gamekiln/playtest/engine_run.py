"""Runs a pack headless for the playtester, and stops an engine that has hung.

An engine gets its orders as a file, so it can boot before they are known. This module loads no pydantic, for that.
"""

import atexit
import json
import math
import os
import shutil
import tempfile
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Any, NamedTuple

from gamekiln.atomic import write_atomic
from gamekiln.bundled import ADDON
from gamekiln.engine.log import script_errors
from gamekiln.engine.pack import read_pack, with_extras
from gamekiln.engine.process import Finished, run_godot
from gamekiln.errors import GamekilnError

PATIENCE = 30.0
"""Seconds that the engine may go without a sign of life. It gives one for every two seconds of play."""
BOT_DRIVER = ("--driver=res://addons/gamekiln/bots/driver.gd",)

_MARK = "GAMEKILN "
_LAST_WORDS = ("played", "replayed")
_MOST_SCRIPT_ERRORS = 50
_MOST_IDLE_SECONDS = 30
_PLAYER = "replay_player.gd"
_AUTOLOAD = f'\n[autoload]\n\nKilnReplay="*res://{_PLAYER}"\n'

Cancelled = Callable[[], bool] | None

_booted: list["_Engine"] = []
_booted_lock = threading.Lock()


class Played(NamedTuple):
    reports: list[dict[str, Any]]
    results: list[dict[str, Any]]
    """What the driver wrote to its results file."""
    hung: bool
    problem: str
    """The first script error or guard's message, if there was any."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def with_bots(pack: bytes) -> bytes:
    return with_extras(pack, ("bots",))


def with_player(pack: bytes, files: Mapping[str, bytes] | None = None) -> bytes:
    """The game, made to play a replay: its orders, or else a replay.json among `files`. No bot is in it."""
    player = {
        _PLAYER: (ADDON / "bots" / _PLAYER).read_bytes(),
        "project.godot": read_pack(pack)["project.godot"] + _AUTOLOAD.encode(),
    }
    return with_extras(pack, (), {**player, **(files or {})})


def boot(pack: bytes, godot: Sequence[str], options: Sequence[str], count: int = 1) -> None:
    """Has this many engines ready for calls of `play` with the same arguments and some orders."""
    launch = pack, tuple(godot), tuple(options)
    with _booted_lock:
        ready = sum(engine.launch == launch and engine.is_waiting() for engine in _booted)
        _booted.extend(_Engine(*launch, None, has_orders=True) for _ in range(count - ready))


@atexit.register
def dismiss_booted() -> None:
    with _booted_lock:
        while _booted:
            _booted.pop().close()


def play(
    pack: bytes,
    godot: Sequence[str],
    options: Sequence[str],
    patience: float,
    cancelled: Cancelled = None,
    screen: Mapping[str, str] | None = None,
    orders: bytes | None = None,
) -> Played:
    """With `screen`, the variables that name a display, the engine draws in a silent window there."""
    launch = pack, tuple(godot), tuple(options)
    with _booted_lock:
        engine = next((each for each in _booted if orders and each.launch == launch and each.is_waiting()), None)
        for each in [each for each in _booted if each is engine or not each.is_waiting()]:
            _booted.remove(each)
            if each is not engine:
                each.close()
    engine = engine or _Engine(*launch, screen, has_orders=orders is not None)
    try:
        played = engine.play(orders, patience, cancelled)
    finally:
        engine.close()
    if cancelled and cancelled():
        raise GamekilnError("the playtest was cancelled")
    return played


class _Engine:
    def __init__(
        self,
        pack: bytes,
        godot: tuple[str, ...],
        options: tuple[str, ...],
        screen: Mapping[str, str] | None,
        has_orders: bool,
    ) -> None:
        self.launch = pack, godot, options
        self._folder = Path(tempfile.mkdtemp(prefix="gamekiln-"))
        self._orders, self._results = self._folder / "orders.json", self._folder / "results.jsonl"
        self._reports: list[dict[str, Any]] = []
        self._errors, self._done = 0, False
        self._heard, self._patience = time.monotonic(), float(_MOST_IDLE_SECONDS)
        self._cancelled: Cancelled = None
        self._ending: Future[tuple[Finished, str]] = Future()
        self._thread = threading.Thread(target=self._run, args=(screen, has_orders), daemon=True)
        self._thread.start()

    def is_waiting(self) -> bool:
        """False for one that has ended, or may be about to for having waited so long."""
        return not self._ending.done() and time.monotonic() - self._heard < _MOST_IDLE_SECONDS - 2

    def play(self, orders: bytes | None, patience: float, cancelled: Cancelled) -> Played:
        self._heard, self._patience, self._cancelled = time.monotonic(), patience, cancelled
        if orders is not None:
            write_atomic(self._orders, orders)
        finished, written = self._ending.result()
        problems = [
            f"{each.message} ({each.frames[0].file}:{each.frames[0].line})" if each.frames else each.message
            for each in script_errors(finished.log)
        ]
        problems += [str(each.get("message")) for each in self._reports if each.get("type") == "diagnostic"]
        if finished.returncode and not finished.cancelled:
            problems.append(f"the engine exited with status {finished.returncode}")
        hung = finished.cancelled and not self._done and self._errors <= _MOST_SCRIPT_ERRORS
        return Played(self._reports, _objects(written.split("\n")), hung, "".join(problems[:1]))

    def close(self) -> None:
        self._done = True
        self._thread.join()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _run(self, screen: Mapping[str, str] | None, has_orders: bool) -> None:
        pack, godot, options = self.launch
        try:
            pack_file = self._folder / "game.pck"
            pack_file.write_bytes(pack)
            self._results.touch()
            arguments = [] if screen is None else ["--audio-driver", "Dummy", "--disable-vsync"]
            arguments += ["--main-pack", str(pack_file), "--fixed-fps", "60", "--", f"--results={self._results}"]
            finished = run_godot(
                godot,
                [*arguments, *options, *[f"--orders={self._orders}"] * has_orders],
                timeout=math.inf,
                cancelled=self._should_stop,
                headless=screen is None,
                env=screen,
                on_line=self._listen,
            )
            self._ending.set_result((finished, self._results.read_text(encoding="utf-8", errors="replace")))
        except Exception as error:
            self._ending.set_exception(error)

    def _listen(self, line: str) -> None:
        self._errors += line.startswith("SCRIPT ERROR")
        if line.startswith(_MARK):
            self._heard = time.monotonic()
            for report in _objects([line.removeprefix(_MARK)]):
                self._reports.append(report)
                # An orderly exit would take a tenth of a short job's time.
                self._done = self._done or report.get("type") in _LAST_WORDS

    def _should_stop(self) -> bool:
        silent = time.monotonic() - self._heard > self._patience
        return self._done or silent or self._errors > _MOST_SCRIPT_ERRORS or bool(self._cancelled and self._cancelled())


def _objects(lines: Sequence[str]) -> list[dict[str, Any]]:
    """The last line may have been cut short by a kill, and a game's own code may print anything."""
    found = []
    for line in lines:
        try:
            found.append(json.loads(line))
        except ValueError:
            continue
    return [each for each in found if isinstance(each, dict)]
