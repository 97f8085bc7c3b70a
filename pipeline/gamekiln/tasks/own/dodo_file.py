"""A dodo.py seen from outside. Its code runs in a process of its own, in its own folder, as under `doit`."""

import math
import os
import pickle
import re
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import names_in
from gamekiln.system.locks import locked
from gamekiln.tasks.folder import STATE
from gamekiln.tasks.outcome import Outcome
from gamekiln.tasks.own.freshness import last_reads
from gamekiln.tasks.own.links import OwnTasks, real
from gamekiln.tasks.pipeline import DODO
from gamekiln.tasks.stamps import Stamps
from gamekiln.tasks.work import CancelledError, never

_INSIDE = "GAMEKILN_INSIDE_TASKS_OF"
_FRAME = re.compile(r'File "(.+)", line (\d+)')


@dataclass
class Request:
    """With no task named, the child only loads them."""

    names: Sequence[str] = ()
    game: Path | None = None
    """The game whose sources the parent sees to."""
    done: Sequence[str] = ()
    """Tasks that have had their turn in this build."""
    force: bool = False


@dataclass
class Reply:
    own: OwnTasks | None = None
    """None if dodo.py does not load."""
    loaded: set[Path] = field(default_factory=set)
    """The files read and the folders listed on the way to its tasks: dodo.py, and what it imports, for a start."""
    ran: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)


# Watch asks after every save, and starting Python takes longer than the rest of the build.
_descriptions: dict[Path, tuple[list[str], Reply]] = {}
_finished: dict[tuple[Path, str], list[str]] = {}


def load(folder: Path, cancelled: Callable[[], bool] = never) -> Reply:
    """No action runs."""
    state, reply = _descriptions.get(folder, ([], Reply()))
    before = {path: _state(path) for path in (folder, folder / DODO, *sorted(reply.loaded))}
    if reply.own is None or list(before.values()) != state:
        started = time.time_ns()
        reply = _ask(folder, Request(), cancelled)
        paths = dict.fromkeys((folder, folder / DODO, *sorted(reply.loaded)))
        _descriptions[folder] = [before.get(path) or _state(path, started) for path in paths], reply
    return reply


def run(folder: Path, request: Request, cancelled: Callable[[], bool] = never) -> Outcome:
    """Runs those of the named tasks that are stale."""

    def waiting() -> None:
        if cancelled():
            raise CancelledError

    if str(real(folder)) in os.environ.get(_INSIDE, "").splitlines():  # One of them has started this very process.
        return Outcome(DODO, status="current")
    started, described = time.perf_counter(), load(folder, cancelled)
    own = described.own or OwnTasks()
    names = own.with_needs(name for name in request.names if name in own.tasks)
    chain, known = [own.tasks[name] for name in names], [last_reads(folder, name) for name in names]
    reads = sorted(described.loaded.union(*(task.reads for task in chain), *known))
    key = folder, "\n".join(request.names)
    writes = sorted(path for task in chain for path in task.writes)
    before = list(map(_state, reads))
    is_plain = all(task.by_files and not task.after - task.reads_built for task in chain) and not request.force
    if chain and is_plain and _finished.get(key) == before + list(map(_state, writes)):
        return Outcome(DODO, status="current")
    _finished.pop(key, None)
    with locked(folder / "build" / STATE / "locks/own.lock", waiting):
        reply = _ask(folder, request, cancelled)
    if not reply.diagnostics:
        _finished[key] = before + list(map(_state, writes))
    return outcome_of(reply, time.perf_counter() - started)


def variables() -> list[str]:
    """The `name=value` words that doit was given, for `get_var`."""
    return [word for word in sys.argv[1:] if "=" in word and not word.startswith("-")]


def outcome_of(reply: Reply, seconds: float = 0) -> Outcome:
    outcome = Outcome(DODO, ", ".join(reply.ran), seconds=seconds, notes=reply.notes, diagnostics=reply.diagnostics)
    outcome.status = "failed" if reply.diagnostics else "made" if reply.ran else "current"
    return outcome


def fault(folder: Path, what: str, text: str, files: Iterable[Path]) -> Diagnostic:
    """An error at the last line of the user's code that a traceback names, or else in dodo.py."""
    ours = set(files)
    frames = [(real(file), int(line)) for file, line in _FRAME.findall(text) if real(file) in ours]
    file, line = frames[-1] if frames else (real(folder / DODO), None)
    cause = next((each.strip() for each in reversed(text.splitlines()) if each.strip()), "it stopped")
    message, hint = f"{what}: {cause.removeprefix('ERROR: ')}", "running doit in that folder shows all that it says"
    return Diagnostic("error", "E_BUILD", "", message, hint, str(file), line, 1 if line else None)


def _ask(folder: Path, request: Request, cancelled: Callable[[], bool]) -> Reply:
    from gamekiln.system.child_process import run_child

    with tempfile.TemporaryDirectory(prefix="gamekiln-") as scratch:
        mailbox = Path(scratch, "message")
        mailbox.write_bytes(pickle.dumps(request))
        # -B: looking at a game leaves nothing in it. -P: doit puts the folder on the path itself, once it has started.
        argv = [sys.executable, "-B", "-P", "-u", "-m", "gamekiln.tasks.own.child", str(mailbox)]
        env = os.environ | {"PYTHONIOENCODING": "utf-8", _INSIDE: f"{os.environ.get(_INSIDE, '')}\n{real(folder)}"}
        done = run_child([*argv, *variables()], env, str(folder), math.inf, cancelled)
        if done.cancelled:
            raise CancelledError
        reply = pickle.loads(mailbox.read_bytes())
    if not isinstance(reply, Reply):
        raise GamekilnError(f"{folder / DODO} ended Python before its tasks were done", "run doit there to see why")
    if done.returncode and not reply.diagnostics:
        reply.own, reply.diagnostics = None, [fault(folder, f"{DODO} does not load", done.log, reply.loaded)]
    elif request.names:
        reply.notes[:0] = filter(None, [done.log.rstrip()])
    return reply


def _state(path: Path, unchanged_since: int | None = None) -> str:
    """What is at the path. Given a time, something that never matches if that may have changed since."""
    if unchanged_since is not None and path.exists() and path.stat().st_mtime_ns >= unchanged_since:
        return "unknown"
    return "/".join(["", *names_in(str(path), ())]) if path.is_dir() else Stamps().digest(str(path))
