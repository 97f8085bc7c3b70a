"""Runs a program under a time limit, cancellable, and unable to outlive this process even if that is killed."""

import os
import queue
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from typing import IO, Any

from gamekiln.system.errors import GamekilnError

_OUTPUT: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
MAX_LOG_BYTES = 32 * 1024 * 1024
_POLL_SECONDS = 0.02
_CHUNK_BYTES = 65536

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _EXTENDED_LIMITS = 9
    _KILL_ON_JOB_CLOSE = 0x2000
    _SET_QUOTA_AND_TERMINATE = 0x0101
    _LIMITS_BYTES = 144 if sys.maxsize > 2**32 else 112
    _LIMIT_FLAGS_WORD = 4

    @contextmanager
    def tied_process(argv: Sequence[str], env: Mapping[str, str], cwd: str) -> Iterator[subprocess.Popen[bytes]]:
        """Windows ends a job's processes when the last handle to the job closes, and only we hold one."""
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = wintypes.HANDLE
        job = wintypes.HANDLE(kernel.CreateJobObjectW(None, None))
        limits = (wintypes.DWORD * (_LIMITS_BYTES // 4))()
        limits[_LIMIT_FLAGS_WORD] = _KILL_ON_JOB_CLOSE
        kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, limits, _LIMITS_BYTES)
        process = None
        try:
            process = subprocess.Popen(argv, env=env, cwd=cwd, **_OUTPUT)
            handle = wintypes.HANDLE(kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, process.pid))
            kernel.AssignProcessToJobObject(job, handle)
            kernel.CloseHandle(handle)
            yield process
        finally:
            kernel.CloseHandle(job)
            if process:
                process.kill()
                process.wait()

else:

    @contextmanager
    def tied_process(argv: Sequence[str], env: Mapping[str, str], cwd: str) -> Iterator[subprocess.Popen[bytes]]:
        """A guard leads a new process group, and kills the group when its input closes, as it does when we die.

        The guard starts first, so the process is never unguarded. It also catches what a wrapper script starts.
        """
        guard_argv = ["/bin/sh", "-c", "trap '' HUP INT TERM; read _; kill -s KILL 0"]
        quiet = subprocess.DEVNULL
        with subprocess.Popen(guard_argv, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, process_group=0) as guard:
            process = None
            try:
                process = subprocess.Popen(argv, env=env, cwd=cwd, process_group=guard.pid, **_OUTPUT)
                yield process
            finally:
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(guard.pid, signal.SIGKILL)
                if process:
                    process.wait()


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
