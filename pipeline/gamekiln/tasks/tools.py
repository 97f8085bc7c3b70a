"""Outside programs, as inputs of the tasks that run them."""

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from gamekiln.engine.toolchain import home
from gamekiln.engine.toolchain.godot import Godot, find_godot, present_godot
from gamekiln.engine.toolchain.web_runtime import WebRuntime, find_web_runtime, present_web_runtime
from gamekiln.graph.diagnostics import Diagnostic, warning
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import ABSENT
from gamekiln.system.terminal import progress_bar

if TYPE_CHECKING:
    from gamekiln.tasks.work import Work

_HOMES = ".state/homes.json"
OTHER_ENGINE = "W_OTHER_ENGINE"


def installed_version(tool: str, build: str) -> str:
    """A tool that cannot be had makes the task stale; running the task then says what is wrong."""
    for settings, place in home.read_record(Path(build, _HOMES)).items():
        home.default_homes.setdefault(settings, str(place))
    try:
        if tool == "web-version":  # A playtest is no reason to download the runtime.
            runtime = present_web_runtime(lambda note: None)
            return runtime.version if runtime else ABSENT
        with progress_bar() as progress:
            return find_godot(progress).version if tool == "godot" else find_web_runtime(progress).digest
    except (GamekilnError, OSError):
        return ABSENT


def give_smoke_a_head_start() -> None:
    """In a first build, the engine can start on another core while Python makes the game."""
    from gamekiln.engine import smoke_engine

    with suppress(GamekilnError, OSError):  # Smoke itself will say what is wrong.
        if godot := present_godot(lambda note: None):
            smoke_engine.stand_by(godot.command)


def godot_for(work: "Work") -> Godot:
    godot = find_godot(work.progress)
    _remember_home(work.folder.build)
    work.depend_on("tool:godot", godot.version)
    return godot


def scheduler_for(work: "Work") -> str:
    """The address of the Dask scheduler that the bots are to run on, if there is one."""
    address: str = work.options["scheduler"] or os.environ.get("GAMEKILN_DASK_SCHEDULER", "")
    return address.strip()


def web_runtime_for(work: "Work") -> WebRuntime:
    runtime = find_web_runtime(work.progress)
    _remember_home(work.folder.build)
    work.depend_on("tool:web", runtime.digest)
    return runtime


def engine_warnings(work: "Work", engine: str) -> list[Diagnostic]:
    """Whether the engine that proved the game is another release than the one that players get."""
    shipped = installed_version("web-version", work.folder.build)
    work.depend_on("tool:web-version", shipped)
    proving = re.sub(r"(\.0)?\.stable.*", "", engine)
    if shipped in (ABSENT, "", proving):
        return []
    message = f"the win was proved on Godot {proving}, but the web build ships Godot {shipped}"
    hint = f"install the export templates of Godot {proving}, or point GODOT_BIN at Godot {shipped}"
    return [warning(OTHER_ENGINE, "", message, hint)]


def _remember_home(build: str) -> None:
    if home.default_homes and home.read_record(Path(build, _HOMES)) != home.default_homes:
        home.write_record(Path(build, _HOMES), home.default_homes)
