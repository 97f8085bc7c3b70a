"""Gives the smoke run a head start.

Most of a smoke run is the engine starting and compiling the runtime, and neither depends on the game. So an engine
can do that on another core while the game is still being built, and be handed the pack when there is one.
"""

import atexit
import math
import shutil
import tempfile
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path

from gamekiln.atomic import write_atomic
from gamekiln.engine import layout
from gamekiln.engine.addon import addon_files
from gamekiln.engine.pack import write_pack
from gamekiln.engine.process import Finished, run_godot
from gamekiln.engine.scene import Scene
from gamekiln.engine.text import assignments

_SCENE = "standby.tscn"
_POLL_SECONDS = 0.02
_waiting: list["Standby"] = []


def smoke_arguments(pack: Path) -> list[str]:
    driver = layout.res(layout.runtime_script("smoke_run"))
    return ["--main-pack", str(pack.resolve()), "--fixed-fps", "60", "--", f"--driver={driver}"]


def start(command: Sequence[str]) -> None:
    """Call this when a smoke run in this process is likely. An engine that is never used ends with the process."""
    if not _waiting:
        _waiting.append(Standby(command))


def take(command: Sequence[str], pack_files: Mapping[str, bytes]) -> "Standby | None":
    """The waiting engine, if there is one and it has compiled the same runtime as this pack holds."""
    try:
        engine = _waiting.pop()
    except IndexError:
        return None
    if engine.suits(command, pack_files):
        return engine
    engine.close()
    return None


@atexit.register
def stop() -> None:
    while _waiting:
        _waiting.pop().close()


class Standby:
    """An engine that runs the addon alone until a pack appears in its folder."""

    def __init__(self, command: Sequence[str]) -> None:
        self._command = tuple(command)
        self._scripts = {path: data for path, data in addon_files().items() if path.endswith(".gd")}
        self._folder = Path(tempfile.mkdtemp(prefix="gamekiln-"))
        self._pack = self._folder / "game.pck"
        self._stop = threading.Event()
        self._result: Future[Finished] = Future()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def suits(self, command: Sequence[str], pack_files: Mapping[str, bytes]) -> bool:
        same_scripts = all(pack_files.get(path) == data for path, data in self._scripts.items())
        return same_scripts and tuple(command) == self._command and not self._result.done()

    def run(self, pack: bytes, timeout: float, cancelled: Callable[[], bool] | None) -> Finished:
        deadline = time.monotonic() + timeout
        timed_out = stopped = False
        try:
            write_atomic(self._pack, pack)
            while self._thread.is_alive() and not (timed_out or stopped):
                self._thread.join(_POLL_SECONDS)
                timed_out, stopped = time.monotonic() > deadline, cancelled is not None and cancelled()
        finally:
            self.close()
        return replace(self._result.result(), timed_out=timed_out, cancelled=stopped)

    def close(self) -> None:
        self._stop.set()
        self._thread.join()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _run(self) -> None:
        try:
            bare = self._folder / "standby.pck"
            bare.write_bytes(write_pack(self._project()))
            args = smoke_arguments(bare)
            self._result.set_result(run_godot(self._command, args, timeout=math.inf, cancelled=self._stop.is_set))
        except Exception as error:
            self._result.set_exception(error)

    def _project(self) -> dict[str, bytes]:
        scene = Scene()
        script = scene.load(layout.runtime_script("smoke_standby"))
        scene.node("Standby", "Node", None, {"script": script, "pack": self._pack.as_posix()})
        main = assignments({"run/main_scene": layout.res(_SCENE)})
        settings = f"config_version=5\n[application]\n{main}[autoload]\n{assignments(layout.AUTOLOADS)}"
        return {**self._scripts, _SCENE: scene.encode(), layout.SETTINGS: settings.encode()}
