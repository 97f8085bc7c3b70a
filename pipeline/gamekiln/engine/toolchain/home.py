"""The folder that holds the toolchain, the sources it may be filled from, what they deliver, and how that lands."""

import json
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from gamekiln.system import locks
from gamekiln.system.atomic import rename, write_atomic
from gamekiln.system.errors import GamekilnError
from gamekiln.system.terminal import Progress

SOURCES = ("official", "debian", "npm")
_LAYOUT = "toolchain-1"  # The version of everything stored below it, so that Gamekilns of any age can share a home.
_HOME_SETTINGS = ("HOME", "XDG_CACHE_HOME", "USERPROFILE", "LOCALAPPDATA")
_DAY = 24 * 3600
_WAITS = (600, _DAY / 8, _DAY, 7 * _DAY)  # Seconds, after each failure in a row to go back to the official source.

default_homes: dict[str, str] = {}
"""By the settings that decide it. A build keeps a copy, which spares a run with nothing to do loading platformdirs."""
_decided: set[Path] = set()

Notes = Callable[[str], None]
"""Hears of each candidate that was passed over, and why."""
FROM_DEBIAN = "Debian's package"


class UnavailableError(GamekilnError):
    """One source cannot supply a tool. The next may."""


def home() -> Path:
    if chosen := os.environ.get("GAMEKILN_HOME"):
        return Path(os.path.abspath(os.path.expanduser(chosen)))
    settings = repr([sys.platform, *map(os.environ.get, _HOME_SETTINGS)])
    if settings not in default_homes:
        default_homes[settings] = _default_home()
    return Path(default_homes[settings])


def _default_home() -> str:
    from platformdirs import user_cache_dir

    # On macOS earlier versions ignored XDG_CACHE_HOME, and what they stored must still be found.
    if sys.platform == "darwin" and os.path.isdir(earlier := os.path.expanduser("~/Library/Caches/gamekiln")):
        return earlier
    return os.path.abspath(user_cache_dir("gamekiln", appauthor=False, opinion=False))


def place(name: str) -> Path:
    return home() / _LAYOUT / name


def allowed_sources(*able: str) -> list[str]:
    """Those of the sources able to supply a tool that the user allows, in the user's order."""
    chosen = os.environ.get("GAMEKILN_TOOLCHAIN_SOURCES", "").lower().replace(",", " ").split() or SOURCES
    if unknown := [name for name in chosen if name not in SOURCES]:
        raise GamekilnError(
            f"GAMEKILN_TOOLCHAIN_SOURCES names {unknown[0]!r}, which is not a source",
            f"use some of {','.join(SOURCES)}, in the order to try them",
        )
    return [name for name in dict.fromkeys(chosen) if name in able]


def read_record(path: Path) -> dict[str, Any]:
    """A missing or damaged record is an empty one."""
    try:
        record = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return {}
    return record if isinstance(record, dict) else {}


def write_record(path: Path, record: dict[str, Any]) -> None:
    write_atomic(path, json.dumps(record, indent=1).encode())


@contextmanager
def locked(name: str, progress: Progress) -> Iterator[None]:
    """One installer at a time."""
    waiting = partial(progress, "Waiting for another Gamekiln that is fetching the toolchain", 0, 0)
    try:
        with locks.locked(place(f"{name}.lock"), waiting):
            yield
    except OSError as error:
        raise GamekilnError(
            f"the toolchain cannot be written to {home()}: {error.strerror or error}",
            "set GAMEKILN_HOME to a folder that you can write to, with 1 GB free",
        ) from None


@contextmanager
def installing(name: str) -> Iterator[tuple[Path, Path]]:
    """A folder that becomes `place(name)` in one step if all goes well, and one for scratch. Hold the lock."""
    work = place(f"{name}.partial")
    shutil.rmtree(work, ignore_errors=True)
    staged, scratch = work / "staged", work / "scratch"
    try:
        for folder in (staged, scratch):
            folder.mkdir(parents=True)
        yield staged, scratch
        if place(name).exists():
            rename(place(name), work / "replaced")
        rename(staged, place(name))
    finally:
        shutil.rmtree(work, ignore_errors=True)


def leave_fallback(tool: str, source: str, install: Callable[[], object], progress: Progress) -> bool:
    """Try the official source again if that is due, and tell whether it was. `source` is the fallback in use or ''."""
    path = _failure_path(tool)
    if path in _decided:  # A process keeps to one copy, so that the tasks of a build agree.
        return False
    _decided.add(path)
    if allowed_sources("official", source) != ["official", source] or not _is_due(path):
        return False
    if not os.access(path.parent, os.W_OK):  # Neither the download nor a failure could be kept.
        return False
    with suppress(GamekilnError), locked(tool, progress):
        if _is_due(path):
            failure = {"count": _count(read_record(path)) + 1, "time": time.time(), "reason": "it was cut short"}
            try:
                install()
                failure = {}
            except UnavailableError as error:
                failure["reason"] = error.message
            finally:
                write_record(path, failure)
    return True


def official_failure(tool: str) -> str:
    """Why the last try to leave a fallback failed."""
    return str(read_record(_failure_path(tool)).get("reason", ""))


def forget_failure(tool: str) -> None:
    """Make a try due now."""
    with suppress(OSError):
        _failure_path(tool).unlink()


def _failure_path(tool: str) -> Path:
    return place(f"{tool}-official.failed.json")


def _count(failure: dict[str, Any]) -> int:
    return max(0, count) if isinstance(count := failure.get("count"), int) else 0


def _is_due(path: Path) -> bool:
    failure = read_record(path)
    if not (count := _count(failure)) or not isinstance(failure.get("time"), float):
        return True
    return not 0 <= time.time() - failure["time"] < _WAITS[:count][-1]


def not_found(tool: str, reasons: list[str], hint: str) -> GamekilnError:
    reasons = reasons or ["GAMEKILN_TOOLCHAIN_SOURCES allows no source that has it"]
    return GamekilnError("\n  - ".join([f"{tool} was not found, and could not be fetched:", *reasons]), hint)


class Unpacked(NamedTuple):
    """An engine as a source leaves it, by paths relative to its folder. Some bring their own dynamic loader."""

    origin: str
    program: str
    loader: str = ""
    libraries: tuple[str, ...] = ()

    def command(self, folder: Path) -> tuple[str, ...]:
        if not self.loader:
            return (str(folder / self.program),)
        libraries = ":".join(str(folder / library) for library in self.libraries)
        return (str(folder / self.loader), "--library-path", libraries, str(folder / self.program))


FILES = ("index.audio.position.worklet.js", "index.audio.worklet.js", "index.js", "index.wasm")
TEMPLATE = "web_nothreads_release.zip"


class Fetched(NamedTuple):
    files: dict[str, bytes]
    origin: str
    version: str
    notice: str = ""


def read_template(archive: bytes, prefix: str = "godot") -> dict[str, bytes]:
    """The runtime's files out of an export template, under the names that an exported game gives them."""
    import io
    import zipfile
    import zlib

    try:
        with zipfile.ZipFile(io.BytesIO(archive)) as template:
            return {name: template.read(prefix + name.removeprefix("index")) for name in FILES}
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError) as error:
        raise UnavailableError(f"it is not a whole web export template ({error})") from None
