"""Engines that play many runs in a row, and are kept between them. bots/run_server.gd is the other end.

This module loads no pydantic, so that an engine can boot while the rest is imported.
"""

import atexit
import json
import math
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from gamekiln.engine.background import BackgroundEngine
from gamekiln.engine.log import game_output, runtime_reports
from gamekiln.engine.pack import read_pack
from gamekiln.engine.process import Finished
from gamekiln.playtest.engine_run import Cancelled, with_player
from gamekiln.system.atomic import put_atomic

_SCRIPTS = ("run_witness.gd", "run_server.gd")
_WITHOUT_TEXT = ("--text-driver", "Dummy")
"""Getting ready to lay out text is a twentieth of a start. With nothing shown, only a game's own code could need it."""
_OWN_FOLDERS = ("assets/", "components/")
_MOST_IDLE = 4
_MOST_PRINTED_LINES = 2000
_MOST_LOG_BYTES = 4 * 2**20
"""All that an engine has printed is kept until it ends, so one that has printed this much is not used again."""

_idle: list["RunServer"] = []
_idle_lock = threading.Lock()


class Served(NamedTuple):
    result: dict[str, Any] | None
    """None if the engine hung, failed or was cancelled."""
    finished: Finished
    """Its log since the run before, and how it ended if it did."""
    printed: list[str]
    """By the game's own scripts, in this run."""


Role = Callable[[bytes], tuple[bytes, Sequence[str]]]
"""From a game's pack, the one with a script that takes the orders, and the options that it needs."""


def own_scripts(pack: bytes) -> list[bytes]:
    files = ((path.lower(), data) for path, data in read_pack(pack).items())
    return [data for path, data in files if path.endswith(".gd") and path.startswith(_OWN_FOLDERS)]


def _player(pack: bytes) -> tuple[bytes, Sequence[str]]:
    return with_player(pack, scripts=_SCRIPTS), ()


class RunServer(BackgroundEngine):
    def __init__(
        self, pack: bytes, godot: Sequence[str], role: Role = _player, screen: Mapping[str, str] | None = None
    ) -> None:
        super().__init__()
        self.launch = pack, tuple(godot), role
        self._orders, self._result = self.folder / "orders.json", self.folder / "result.json"
        self._lines: list[str] = []
        self._marks: dict[str, int] = {}
        """The number of lines at which this run was `begun`, and at which it `ran`."""
        self._log_bytes = 0
        self._heard, self._patience = time.monotonic(), math.inf
        self._cancelled: Cancelled = None
        self._status = "ready"
        self._news = threading.Condition()
        self.ending.add_done_callback(lambda _: self._become("ended"))
        playable, options = role(pack)
        command = [*godot, *_WITHOUT_TEXT] if role is _player and not own_scripts(pack) else godot
        files = [f"--orders={self._orders}", f"--results={self._result}"]
        self.start(command, lambda: playable, [*files, *options], screen)

    def is_as_new(self, patience: float) -> bool:
        """Waits until it has tidied up after its last run. False if it could not."""
        with self._news:
            self._news.wait_for(lambda: self._status != "ran", patience)
        return self._status == "ready" and self._log_bytes < _MOST_LOG_BYTES

    def serve(self, orders: bytes, patience: float, cancelled: Cancelled) -> Served:
        with self._news:
            if self._marks:
                self._lines, self._marks = [], {}
            self._heard, self._patience, self._cancelled = time.monotonic(), patience, cancelled
            self._status = "playing" if self._status == "ready" else self._status
            put_atomic(self._orders, orders)
            self._news.wait_for(lambda: self._status != "playing")
        lines = self._lines[: self._marks.get("ran")]
        log, printed = "\n".join(lines), game_output(lines[self._marks.get("begun", 0) :])[-_MOST_PRINTED_LINES:]
        if "ran" in self._marks:
            return Served(json.loads(self._result.read_text("utf-8", "replace")), Finished(0, log), printed)
        ended = self.ending.result()
        hung = ended.cancelled and time.monotonic() - self._heard > patience
        return Served(None, replace(ended, log=log, timed_out=hung, cancelled=ended.cancelled and not hung), printed)

    def hear(self, line: str) -> None:
        self._log_bytes += len(line) + 1
        kind = next((report["type"] for report in runtime_reports(line)), "")
        if kind in ("begun", "playing"):
            self._heard = time.monotonic()
        elif kind == "ran":
            self._patience, self._cancelled = math.inf, None
        else:
            self._lines.append(line)
        if kind in ("begun", "ran"):
            self._marks[kind] = len(self._lines)
        if kind in ("ran", "ready", "spent"):
            self._become(kind)

    def should_stop(self) -> bool:
        return time.monotonic() - self._heard > self._patience or bool(self._cancelled and self._cancelled())

    def _become(self, status: str) -> None:
        with self._news:
            self._status = status
            self._news.notify_all()


def stand_by(pack: bytes, godot: Sequence[str], role: Role = _player) -> None:
    """Starts an engine for the next run of this pack, unless one is waiting."""
    with _idle_lock:
        is_waiting = any(each.launch == (pack, tuple(godot), role) for each in _idle)
    if not is_waiting:
        give_back(RunServer(pack, godot, role))


def take(pack: bytes, godot: Sequence[str], patience: float, role: Role = _player) -> RunServer:
    """An engine that is new or as good as new. Close it or give it back."""
    while True:
        with _idle_lock:
            server = next((each for each in reversed(_idle) if each.launch == (pack, tuple(godot), role)), None)
            if server is None:
                break
            _idle.remove(server)
        if server.is_as_new(patience):
            return server
        server.close()
    return RunServer(pack, godot, role)


def give_back(server: RunServer) -> None:
    with _idle_lock:
        _idle.append(server)
        oldest = _idle.pop(0) if len(_idle) > _MOST_IDLE else None
    if oldest:
        oldest.close()


@atexit.register
def dismiss_engines(pack: bytes | None = None) -> None:
    """Ends those that wait with this pack, or all that wait."""
    with _idle_lock:
        leaving = [each for each in _idle if pack is None or each.launch[0] == pack]
        _idle[:] = [each for each in _idle if each not in leaving]
    for server in leaving:
        server.is_done = True
    for server in leaving:
        server.close()
