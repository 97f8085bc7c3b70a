"""Locks between processes and threads. The system drops the lock of a process that dies."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

_POLL_SECONDS = 0.005


@contextmanager
def locked(path: Path | str, waiting: Callable[[], None] = lambda: None) -> Iterator[None]:
    """`waiting` is called again and again for as long as another holds the lock, and may raise to give up."""
    with ExitStack() as held:
        while not _try_to_lock(os.fspath(path), held):
            waiting()
            time.sleep(_POLL_SECONDS)
        yield


def _try_to_lock(path: str, held: ExitStack) -> bool:
    """filelock takes longer to import than most tasks take to run, so it serves only where there is no flock."""
    if sys.platform == "win32":
        return _try_filelock(path, held)
    import fcntl

    try:
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o666)
    except FileNotFoundError:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o666)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as problem:
        os.close(descriptor)
        return not isinstance(problem, BlockingIOError) and _try_filelock(path, held)
    held.callback(os.close, descriptor)
    held.callback(fcntl.flock, descriptor, fcntl.LOCK_UN)  # A child forked meanwhile would keep it.
    return True


def _try_filelock(path: str, held: ExitStack) -> bool:
    from filelock import FileLock, Timeout

    try:
        # Where the mere presence of a file is the lock, it cannot be the file that flock was tried on.
        held.enter_context(FileLock(f"{path}.held").acquire(blocking=False))
    except Timeout:
        return False
    return True
