"""Finds the engine: GODOT_BIN, then PATH, then an earlier download, then a new one."""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from gamekiln.engine.toolchain import home
from gamekiln.engine.toolchain.home import FROM_DEBIAN, Notes, UnavailableError, Unpacked
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import digest
from gamekiln.system.terminal import Progress, no_progress

OLDEST = (4, 6)
_PROGRAM_NAMES = ("godot", "godot4", "godot-4", "godot3")
_INSIDE_APP = "Contents/MacOS/Godot"
_VERSION = r"(?m)^(\d+)\.(\d+)(?:\.\d+)?\.[a-z]\S*"
_RECEIPT = "receipt.json"


class Godot(NamedTuple):
    command: tuple[str, ...]
    version: str
    origin: str

    @property
    def program(self) -> str:
        return self.command[-1]


def find_godot(progress: Progress = no_progress, notes: Notes | None = None) -> Godot:
    reasons: list[str] = []
    found = present_godot(reasons.append)
    source = "debian" if found and found.origin.startswith(FROM_DEBIAN) else ""
    if home.leave_fallback("godot", source, lambda: _return_to_official(progress), progress):
        found = present_godot(lambda _: None)
    if notes:
        for reason in reasons:
            notes(reason)
    return found or _fetch(progress, reasons)


def present_godot(notes: Notes) -> Godot | None:
    """The engine, if this machine has one. Starts no process unless the program is new or has changed."""
    if chosen := os.environ.get("GODOT_BIN"):
        return _chosen(chosen)
    for command, origin in (*_on_path(), *_installed()):
        try:
            return Godot(command, _suitable_version(command), origin)
        except UnavailableError as error:
            notes(f"passed over {command[-1]}: {error.message}")
    return None


def _chosen(setting: str) -> Godot:
    path = os.path.expanduser(setting.strip('"'))
    if os.path.isfile(inside := os.path.join(path, _INSIDE_APP)):
        path = inside
    hint = "point it at the program of Godot 4.6 or later, or unset it to have one fetched"
    if not (program := shutil.which(path)):
        problem = "is not a program that can be run" if os.path.exists(path) else "does not exist"
        raise GamekilnError(f"GODOT_BIN is {setting}, which {problem}", hint)
    command = (_with_console(os.path.abspath(program)),)
    try:
        return Godot(command, _suitable_version(command), "GODOT_BIN")
    except UnavailableError as error:
        raise GamekilnError(f"GODOT_BIN is {setting}: {error.message}", hint) from None


def _with_console(program: str) -> str:
    """On Windows only the console twin of the program writes a log that can be read."""
    twin = program[:-4] + "_console.exe"
    return twin if program.lower().endswith(".exe") and os.path.isfile(twin) else program


def _on_path() -> Iterator[tuple[tuple[str, ...], str]]:
    # Every folder is searched: a Godot 3 early on PATH must not hide a Godot 4 behind it.
    suffixes = (".exe", ".cmd", ".bat") if sys.platform == "win32" else ("",)
    for folder in dict.fromkeys(filter(os.path.isabs, os.get_exec_path())):
        for name in _PROGRAM_NAMES:
            for suffix in suffixes:
                program = os.path.join(folder, name + suffix)
                if os.access(program, os.X_OK) and os.path.isfile(program):
                    yield (_with_console(program),), "PATH"
    if sys.platform == "darwin" and os.path.isfile(program := f"/Applications/Godot.app/{_INSIDE_APP}"):
        yield (program,), "Applications"


def _installed() -> Iterator[tuple[tuple[str, ...], str]]:
    for source in home.allowed_sources("official", "debian"):
        folder = home.place(f"godot-{source}")
        try:
            unpacked = Unpacked(**home.read_record(folder / _RECEIPT))
        except TypeError:
            continue
        yield unpacked.command(folder), unpacked.origin


def _suitable_version(command: tuple[str, ...]) -> str:
    version = _remembered_version(command)
    _require_recent(version)
    return version


def _require_recent(version: str) -> None:
    major, minor = map(int, version.split(".")[:2])
    if major != OLDEST[0] or minor < OLDEST[1]:
        name = f"Godot {major}.{minor}" if major == OLDEST[0] else f"Godot {major}"
        raise UnavailableError(f"it is {name} ({version}), and Gamekiln needs 4.6 or a later 4.x")


def _remembered_version(command: tuple[str, ...]) -> str:
    try:
        status = os.stat(command[-1])
    except OSError as error:
        raise UnavailableError(f"it cannot be read: {error.strerror}") from None
    stamp = [status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino]
    memo = home.place(f"versions/{digest(os.fsencode(command[-1]))[:24]}.json")
    record = home.read_record(memo)
    if record.get("stamp") == stamp and re.match(r"\d+\.\d+\.", known := str(record.get("version"))):
        return known
    version = _ask_version(command)
    with suppress(OSError):  # A home that cannot be written only makes this slower.
        home.write_record(memo, {"stamp": stamp, "version": version})
    return version


def _ask_version(command: tuple[str, ...]) -> str:
    import subprocess

    try:
        # Godot 3 prints its version and then exits with an error, so only the text counts.
        answer = subprocess.run([*command, "--version"], stdin=subprocess.DEVNULL, capture_output=True, timeout=60)
    except subprocess.TimeoutExpired:
        raise UnavailableError("it did not answer --version within a minute") from None
    except OSError as error:
        raise UnavailableError(f"it does not start: {error.strerror}") from None
    if match := re.search(_VERSION, answer.stdout.decode(errors="replace")):
        return match[0]
    said = (answer.stderr or answer.stdout).decode(errors="replace").strip()[:200] or "nothing"
    raise UnavailableError(f"it does not answer as Godot does; to --version it says {said}")


def _fetch(progress: Progress, reasons: list[str]) -> Godot:
    with home.locked("godot", progress):
        if found := present_godot(lambda _: None):
            return found
        for source in home.allowed_sources("official", "debian"):
            try:
                return _install(source, _telling(progress, reasons))
            except UnavailableError as error:
                reasons.append(f"{source}: {error.message}")
    raise home.not_found("Godot 4.6", reasons, "install Godot 4.6 or later, and put it on PATH or name it in GODOT_BIN")


def _return_to_official(progress: Progress) -> None:
    from gamekiln.engine.toolchain import official

    official.require_reachable()
    _install("official", progress)


def _install(source: str, progress: Progress) -> Godot:
    from gamekiln.engine.toolchain import debian, official

    fetch, name = {"official": official.fetch_godot, "debian": debian.fetch_godot}[source], f"godot-{source}"
    with home.installing(name) as (staged, scratch):
        unpacked = fetch(staged, scratch, progress)
        _require_recent(_ask_version(unpacked.command(staged)))
        home.write_record(staged / _RECEIPT, unpacked._asdict())
    command = unpacked.command(home.place(name))
    return Godot(command, _suitable_version(command), unpacked.origin)


def _telling(progress: Progress, reasons: list[str]) -> Progress:
    """Someone who has a Godot already should hear why another is being fetched."""
    why = f" ({reasons[0]})" if reasons and reasons[0].startswith("passed over") else ""
    return lambda label, done, total: progress(label + why, done, total)
