"""The folder that holds the toolchain, the sources it may be filled from, and how a tool lands there."""

import json
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from gamekiln import locks
from gamekiln.atomic import rename, write_atomic
from gamekiln.errors import GamekilnError
from gamekiln.terminal import Progress

SOURCES = ("official", "debian", "npm")
_LAYOUT = "toolchain-1"  # The version of everything stored below it, so that Gamekilns of any age can share a home.

Notes = Callable[[str], None]
"""Hears of each candidate that was passed over, and why."""


class UnavailableError(GamekilnError):
    """One source cannot supply a tool. The next may."""


def home() -> Path:
    if chosen := os.environ.get("GAMEKILN_HOME"):
        return Path(os.path.abspath(os.path.expanduser(chosen)))
    # Not platformdirs: importing it takes longer than all the rest of a build with nothing to do.
    if sys.platform == "win32":
        cache = os.environ.get("LOCALAPPDATA") or "~/AppData/Local"
    elif sys.platform == "darwin":
        cache = "~/Library/Caches"
    else:
        cache = os.environ.get("XDG_CACHE_HOME") or "~/.cache"
    return Path(os.path.abspath(os.path.expanduser(cache)), "gamekiln")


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


def not_found(tool: str, reasons: list[str], hint: str) -> GamekilnError:
    reasons = reasons or ["GAMEKILN_TOOLCHAIN_SOURCES allows no source that has it"]
    return GamekilnError("\n  - ".join([f"{tool} was not found, and could not be fetched:", *reasons]), hint)
