"""Outside programs, as inputs of the tasks that run them."""

import os
import re
from contextlib import suppress

from gamekiln.engine.toolchain.godot import Godot, find_godot, present_godot
from gamekiln.engine.toolchain.web_runtime import WebRuntime, find_web_runtime
from gamekiln.graph.diagnostics import Diagnostic, warning
from gamekiln.system.bundled import ADDON
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import ABSENT, names_in
from gamekiln.tasks.tool_versions import installed_version, remember_home
from gamekiln.tasks.work import Work

OTHER_ENGINE = "W_OTHER_ENGINE"


def give_smoke_a_head_start() -> None:
    """In a first build, the engine can start on another core while Python makes the game."""
    from gamekiln.engine import smoke_engine

    with suppress(GamekilnError, OSError):  # Smoke itself will say what is wrong.
        if godot := present_godot(lambda note: None):
            # The game's kit is not known yet. If it is another, smoke starts an engine of its own.
            smoke_engine.stand_by(godot.command, names_in(f"{ADDON}/kits", ())[0])


def godot_for(work: Work) -> Godot:
    godot = find_godot(work.progress)
    remember_home(work.folder.build)
    work.depend_on("tool:godot", godot.version)
    return godot


def scheduler_for(work: Work) -> str:
    """The address of the Dask scheduler that the bots are to run on, if there is one."""
    address: str = work.options["scheduler"] or os.environ.get("GAMEKILN_DASK_SCHEDULER", "")
    return address.strip()


def web_runtime_for(work: Work) -> WebRuntime:
    runtime = find_web_runtime(work.progress)
    remember_home(work.folder.build)
    work.depend_on("tool:web", runtime.digest)
    return runtime


def engine_warnings(work: Work, engine: str) -> list[Diagnostic]:
    """Whether the engine that proved the game is another release than the one that players get."""
    shipped = installed_version("web-version", work.folder.build)
    work.depend_on("tool:web-version", shipped)
    proving = re.sub(r"(\.0)?\.stable.*", "", engine)
    if shipped in (ABSENT, "", proving):
        return []
    message = f"the win was proved on Godot {proving}, but the web build ships Godot {shipped}"
    hint = f"install the export templates of Godot {proving}, or point GODOT_BIN at Godot {shipped}"
    return [warning(OTHER_ENGINE, "", message, hint)]
