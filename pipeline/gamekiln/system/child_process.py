"""Runs a program under a time limit, cancellable, and tied to this process."""

import os
import queue
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import IO

from gamekiln.system.errors import GamekilnError
from gamekiln.system.process_group import tied_process

MAX_LOG_BYTES = 32 * 1024 * 1024
_POLL_SECONDS = 0.02
_CHUNK_BYTES = 65536


@dataclass(frozen=True)
class Finished:
    """How a run ended. Godot can exit with 0 after script errors, so read the log too."""

    returncode: int
    log: str
    timed_out: bool = False
    cancelled: bool = False
    flooded: bool = False
    """It was stopped for printing more than MAX_LOG_BYTES."""


def run_child(
    argv: Sequence[str],
    env: Mapping[str, str],
    cwd: str,
    timeout: float,
    cancelled: Callable[[], bool] | None = None,
    on_line: Callable[[str], None] | None = None,
) -> Finished:
    """`env` is the child's whole environment."""
    deadline = time.monotonic() + timeout
    log = _Log(on_line)
    chunks: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    timed_out = stopped = flooded = False
    with ExitStack() as stack:
        try:
            process = stack.enter_context(tied_process(argv, env, cwd))
        except OSError as error:
            raise GamekilnError(f"{argv[0]} cannot be started: {error.strerror}", "run `gamekiln doctor`") from None
        threading.Thread(target=_pump, args=(process.stdout, chunks), daemon=True).start()
        closed = False
        while not (timed_out or stopped or flooded):
            try:
                chunk = chunks.get(timeout=0.001 if closed else _POLL_SECONDS)
                closed = not chunk
                log.add(chunk)
            except queue.Empty:
                pass
            if closed and process.poll() is not None:
                break
            timed_out, flooded = time.monotonic() > deadline, len(log.data) > MAX_LOG_BYTES
            stopped = cancelled is not None and cancelled()
    return Finished(process.returncode, log.text(), timed_out, stopped, flooded)


def _pump(stream: IO[bytes], chunks: queue.SimpleQueue[bytes]) -> None:
    """A thread does the reading, since Windows cannot wait on a pipe with a time limit."""
    with stream:
        while chunk := os.read(stream.fileno(), _CHUNK_BYTES):
            chunks.put(chunk)
    chunks.put(b"")


class _Log:
    def __init__(self, on_line: Callable[[str], None] | None) -> None:
        self.data = bytearray()
        self._on_line = on_line
        self._reported = 0

    def add(self, chunk: bytes) -> None:
        self.data += chunk
        while self._on_line and (end := self.data.find(b"\n", self._reported)) >= 0:
            self._on_line(self.data[self._reported : end].decode(errors="replace").rstrip("\r"))
            self._reported = end + 1

    def text(self) -> str:
        return self.data.decode(errors="replace").replace("\r\n", "\n")
