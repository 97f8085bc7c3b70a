"""Progress and text on the user's terminal, for the edges of the program."""

import io
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from types import TracebackType

Progress = Callable[[str, float, float], None]
"""How a stage tells of long work: what it is doing, how much is done, and of how much (0 when unknown)."""

_QUIET_SECONDS = 0.4


def no_progress(label: str, done: float, total: float) -> None:
    pass


def tolerate_any_text() -> None:
    """Under an ASCII locale or an old Windows code page, a game's name must not crash the report."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def tolerate_interruption() -> None:
    """Ctrl-C is how a long task is cancelled, so it ends in a word and not in a traceback."""

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if issubclass(kind, KeyboardInterrupt):
            print("Interrupted.", file=sys.__stderr__)
        else:
            sys.__excepthook__(kind, error, trace)

    sys.excepthook = report


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar once the work proves slow; one plain line per step when the output is piped."""
    started = time.monotonic()
    show: Progress | None = None

    with ExitStack() as stack:

        def report(label: str, done: float, total: float) -> None:
            nonlocal show
            if time.monotonic() - started >= _QUIET_SECONDS:
                show = show or (stack.enter_context(_bar()) if _is_terminal() else _plain_lines())
                show(label, done, total)

        yield report


def _is_terminal() -> bool:
    return sys.__stderr__ is not None and sys.__stderr__.isatty()


def _plain_lines() -> Progress:
    told: set[str] = set()

    def show(label: str, done: float, total: float) -> None:
        if label not in told:
            told.add(label)
            print(f"{label} ...", file=sys.__stderr__, flush=True)

    return show


@contextmanager
def _bar() -> Iterator[Progress]:
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TimeElapsedColumn(),
    )
    console = Console(file=sys.__stderr__)
    with progress.Progress(
        *columns, console=console, transient=True, redirect_stdout=False, redirect_stderr=False
    ) as bar:
        task = bar.add_task("")
        yield lambda label, done, total: bar.update(task, description=label, completed=done, total=total or None)
