"""Starts a process that cannot outlive this one, even if this one is killed outright."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

_OUTPUT: dict[str, Any] = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}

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
