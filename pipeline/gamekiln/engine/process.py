"""Runs Godot: under a time limit, cancellable, tied to this process, and away from the user's own Godot settings."""

import math
import os
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from gamekiln.system.child_process import Finished, run_child
from gamekiln.system.errors import GamekilnError

__all__ = ["Finished", "has_display", "run_godot", "run_windowed"]


def run_godot(
    command: Sequence[str],
    args: Sequence[str],
    *,
    timeout: float,
    cancelled: Callable[[], bool] | None = None,
    headless: bool = True,
    env: Mapping[str, str] | None = None,
    on_line: Callable[[str], None] | None = None,
) -> Finished:
    """One run, in a home of its own that is then thrown away. Paths in `args` must be absolute."""
    with tempfile.TemporaryDirectory(prefix="gamekiln-", ignore_cleanup_errors=True) as home:
        private = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_CACHE_HOME"), home) | _data_variables(home)
        # With large pages, where the C library is GNU's, a start takes a tenth less.
        private["GLIBC_TUNABLES"] = os.environ.get("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1")
        argv = [*command, *(["--headless"] if headless else []), *args]
        return run_child(argv, _environment({**private, **(env or {})}), home, timeout, cancelled, on_line)


def run_windowed(
    command: Sequence[str],
    pack: Path,
    data: Path,
    args: Sequence[str] = (),
    on_line: Callable[[str], None] | None = None,
) -> Finished:
    """Plays a pack in a window until the player closes it. Saved progress is kept under `data`."""
    if not has_display():
        raise GamekilnError("there is no display to open a window on", "run `doit play` to play in a browser")
    data.mkdir(parents=True, exist_ok=True)
    home = str(data.resolve())
    argv = [*command, "--main-pack", str(pack.resolve()), *args]
    return run_child(argv, _environment(_data_variables(home)), home, math.inf, None, on_line)


def has_display() -> bool:
    return sys.platform != "linux" or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def _data_variables(home: str) -> dict[str, str]:
    """The variables from which Godot works out where `user://` is."""
    names = {"win32": ("APPDATA", "LOCALAPPDATA"), "darwin": ("HOME",)}.get(sys.platform, ("XDG_DATA_HOME",))
    return dict.fromkeys(names, home)


def _environment(own: Mapping[str, str]) -> dict[str, str]:
    return {**os.environ, "GODOT_SILENCE_ROOT_WARNING": "1", "NO_COLOR": "1", **own}
