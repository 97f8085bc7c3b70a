"""Runs a pack headless for the playtester, and stops an engine that has hung.

An engine gets its orders as a file, so it can boot before they are known. This module loads no pydantic, for that.
"""

import atexit
import json
import os
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from gamekiln.engine.background import BackgroundEngine
from gamekiln.engine.log import runtime_reports, script_errors
from gamekiln.engine.pack import read_pack, with_extras
from gamekiln.system.atomic import write_atomic
from gamekiln.system.bundled import ADDON
from gamekiln.system.errors import GamekilnError

PATIENCE = 30.0
"""Seconds that the engine may go without a sign of life. It gives one for every two seconds of play."""

_LAST_WORDS = ("played", "replayed")
_MOST_SCRIPT_ERRORS = 50
_MOST_IDLE_SECONDS = 30
_PLAYER = "replay_player.gd"
_AUTOLOAD = '\n[autoload]\n\nKilnReplay="*res://{}"\n'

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


def bot_driver(kit: str) -> tuple[str]:
    return (f"--driver=res://addons/gamekiln/kits/{kit}/bots/driver.gd",)


def with_bots(pack: bytes) -> bytes:
    return with_extras(pack, ("bots",))


def with_player(pack: bytes, files: Mapping[str, bytes] | None = None, scripts: Sequence[str] = ()) -> bytes:
    """The game, made to play a replay: its orders, or else a replay.json among `files`. No bot is in it.

    The last of `scripts`, which are in bots/, extends the player and takes its place.
    """
    names = [_PLAYER, *scripts]
    player = {name: (ADDON / "bots" / name).read_bytes() for name in names}
    player["project.godot"] = read_pack(pack)["project.godot"] + _AUTOLOAD.format(names[-1]).encode()
    return with_extras(pack, (), {**player, **(files or {})})


def boot(pack: bytes, godot: Sequence[str], options: Sequence[str], count: int = 1) -> None:
    """Has this many engines ready for calls of `play` with the same arguments and some orders."""
    launch = pack, tuple(godot), tuple(options)
    with _booted_lock:
        ready = sum(engine.launch == launch and engine.is_waiting() for engine in _booted)
        _booted.extend(_Engine(*launch, has_orders=True) for _ in range(count - ready))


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
    orders: bytes | None = None,
    on_run: Callable[[], object] | None = None,
) -> Played:
    launch = pack, tuple(godot), tuple(options)
    with _booted_lock:
        engine = next((each for each in _booted if orders and each.launch == launch and each.is_waiting()), None)
        for each in [each for each in _booted if each is engine or not each.is_waiting()]:
            _booted.remove(each)
            if each is not engine:
                each.close()
    engine = engine or _Engine(*launch, has_orders=orders is not None)
    try:
        played = engine.play(orders, patience, cancelled, on_run)
    finally:
        engine.close()
    if cancelled and cancelled():
        raise GamekilnError("the playtest was cancelled")
    return played


class _Engine(BackgroundEngine):
    def __init__(self, pack: bytes, godot: tuple[str, ...], options: tuple[str, ...], has_orders: bool) -> None:
        super().__init__()
        self.launch = pack, godot, options
        self._orders, self._results = self.folder / "orders.json", self.folder / "results.jsonl"
        self._reports: list[dict[str, Any]] = []
        self._errors = 0
        self._heard, self._patience = time.monotonic(), float(_MOST_IDLE_SECONDS)
        self._cancelled: Cancelled = None
        self._on_run: Callable[[], object] | None = None
        self._results.touch()
        files = [f"--results={self._results}", *[f"--orders={self._orders}"] * has_orders]
        self.start(godot, lambda: pack, [*files, *options])

    def is_waiting(self) -> bool:
        """False for one that has ended, or may be about to for having waited so long."""
        return not self.ending.done() and time.monotonic() - self._heard < _MOST_IDLE_SECONDS - 2

    def play(
        self, orders: bytes | None, patience: float, cancelled: Cancelled, on_run: Callable[[], object] | None
    ) -> Played:
        self._on_run = on_run
        self._heard, self._patience, self._cancelled = time.monotonic(), patience, cancelled
        if orders is not None:
            write_atomic(self._orders, orders)
        finished = self.ending.result()
        problems = [
            f"{each.message} ({each.frames[0].file}:{each.frames[0].line})" if each.frames else each.message
            for each in script_errors(finished.log)
        ]
        problems += [str(each.get("message")) for each in self._reports if each.get("type") == "diagnostic"]
        if finished.returncode and not finished.cancelled:
            problems.append(f"the engine exited with status {finished.returncode}")
        hung = finished.cancelled and not self.is_done and self._errors <= _MOST_SCRIPT_ERRORS
        written = self._results.read_text(encoding="utf-8", errors="replace")
        return Played(self._reports, _objects(written.split("\n")), hung, "".join(problems[:1]))

    def hear(self, line: str) -> None:
        self._errors += line.startswith("SCRIPT ERROR")
        for report in runtime_reports(line):
            self._heard = time.monotonic()
            self._reports.append(report)
            if report["type"] in _LAST_WORDS:
                self.is_done = True
            elif report["type"] == "ran" and self._on_run:
                self._on_run()

    def should_stop(self) -> bool:
        silent = time.monotonic() - self._heard > self._patience
        return silent or self._errors > _MOST_SCRIPT_ERRORS or bool(self._cancelled and self._cancelled())


def _objects(lines: Sequence[str]) -> list[dict[str, Any]]:
    """The last line may have been cut short by a kill."""
    found = []
    for line in lines:
        try:
            found.append(json.loads(line))
        except ValueError:
            continue
    return [each for each in found if isinstance(each, dict)]
