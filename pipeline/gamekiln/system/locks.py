"""Locks between processes and threads. The system drops the lock of a process that dies."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

_POLL_SECONDS = 0.005


@contextmanager
def locked(path: Path | str, waiting: Callable[[], None] = lambda: None) -> Iterator[None]:
    """`waiting` is called again and again for as long as another holds the lock, and may raise to give up."""
    from filelock import FileLock, Timeout

    lock = FileLock(path)
    while True:
        try:
            held = lock.acquire(blocking=False)
            break
        except Timeout:
            waiting()
            time.sleep(_POLL_SECONDS)
    with held:
        yield
