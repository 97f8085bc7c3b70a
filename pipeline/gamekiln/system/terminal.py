"""Progress and text on the user's terminal, for the edges of the program."""

import io
import re
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from types import TracebackType

Progress = Callable[[str, float, float], None]
"""How a stage tells of long work: what it is doing, how much is done, and of how much (0 when unknown)."""

_QUIET_SECONDS = 0.4
_REMINDER_SECONDS = 20
# GitHub's runner obeys a line that starts with `::` after any white space, and `##[name` anywhere in a line.
_COMMAND_START = re.compile(r"((?:\A|[\r\n])[^\S\r\n]*):(?=:)")
_OLD_COMMAND_START = re.compile(r"##\[(?=[A-Za-z])")


class WorkflowCommand(str):
    """A line that is meant for GitHub's runner, and so is printed as it is."""

    def __str__(self) -> str:
        return self  # print() asks for this, and would otherwise get a plain string.


def defused(text: str) -> str:
    """Text that starts no workflow command in a CI log. JSON keeps its meaning."""
    if isinstance(text, WorkflowCommand):
        return text
    return _OLD_COMMAND_START.sub(r"##\\u005b", _COMMAND_START.sub(r"\1:\\", text))


def guard_log(on: bool = True) -> ExitStack:
    """Defuse all that is written to the standard streams, or stop doing so. In a `with`, only for that block."""
    undo = ExitStack()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # The stream is changed in place, since doit took hold of it before Gamekiln was loaded.
            undo.callback(setattr, stream, "write", stream.write)
            vars(stream)["write"] = partial(_write_defused if on else type(stream).write, stream)
    return undo


def _write_defused(stream: io.TextIOWrapper, text: str) -> int:
    type(stream).write(stream, defused(text))
    return len(text)


def no_progress(label: str, done: float, total: float) -> None:
    pass


def tolerate_any_text() -> None:
    """A game's name must not crash the report under an ASCII locale or an old Windows code page, nor steer CI."""
    guard_log()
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
    """A bar once the work proves slow; when the output is piped, a line per step, and more for a long one."""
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
    told: dict[str, float] = {}

    def show(label: str, done: float, total: float) -> None:
        now, is_new = time.monotonic(), label not in told
        if is_new or (0 < done < total and now - told[label] >= _REMINDER_SECONDS):
            told[label] = now
            print(defused(f"{label} ..." + ("" if is_new else f" {done / total:.0%}")), file=sys.__stderr__, flush=True)

    return show


@contextmanager
def _bar() -> Iterator[Progress]:
    from rich import progress
    from rich.console import Console
    from rich.table import Column

    # A long label is cut short, and never the bar or the clock.
    columns = (
        progress.TextColumn("{task.description}", markup=False, table_column=Column(no_wrap=True, max_width=52)),
        progress.BarColumn(),
        progress.TimeElapsedColumn(table_column=Column(no_wrap=True)),
    )
    console = Console(file=sys.__stderr__)
    with progress.Progress(
        *columns, console=console, transient=True, redirect_stdout=False, redirect_stderr=False
    ) as bar:
        task = bar.add_task("")
        yield lambda label, done, total: bar.update(task, description=label, completed=done, total=total or None)
