"""Which version of an outside program a build would use."""

from pathlib import Path

from gamekiln.engine.toolchain import home
from gamekiln.engine.toolchain.godot import find_godot
from gamekiln.engine.toolchain.web_runtime import find_web_runtime, present_web_runtime
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import ABSENT
from gamekiln.system.terminal import progress_bar

_HOMES = ".state/homes.json"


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


def remember_home(build: str) -> None:
    if home.default_homes and home.read_record(Path(build, _HOMES)) != home.default_homes:
        home.write_record(Path(build, _HOMES), home.default_homes)
