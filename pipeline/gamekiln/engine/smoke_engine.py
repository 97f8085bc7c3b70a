"""The engine of a smoke run, which can be given a head start.

Most of a smoke run is the engine starting and compiling the runtime, and neither depends on the game. So an engine
can do that on another core while the game is still being built, and be handed the pack when there is one.
"""

import atexit
import math
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from gamekiln.engine import layout
from gamekiln.engine.addon import addon_files
from gamekiln.engine.background import BackgroundEngine
from gamekiln.engine.imported import packed_form
from gamekiln.engine.log import runtime_reports
from gamekiln.engine.pack import write_pack
from gamekiln.engine.process import Finished
from gamekiln.engine.scene import Properties, Scene
from gamekiln.engine.text import assignments
from gamekiln.system.atomic import write_atomic

_SCENE = "standby.tscn"
_waiting: list["SmokeEngine"] = []


def stand_by(command: Sequence[str], kit: str) -> None:
    """Call this when this process is likely to smoke a game of that kit. An unused engine ends with the process."""
    if not _waiting:
        _waiting.append(SmokeEngine(command, None, kit))


def take(command: Sequence[str], pack_files: Mapping[str, bytes]) -> "SmokeEngine | None":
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
def dismiss() -> None:
    while _waiting:
        _waiting.pop().close()


class SmokeEngine(BackgroundEngine):
    """With no pack, it runs the addon alone until `run` gives it one."""

    def __init__(self, command: Sequence[str], pack: bytes | None, kit: str) -> None:
        super().__init__()
        self._command = tuple(command)
        self._awaited = None if pack else self.folder / "game.pck"
        addon = {} if pack else addon_files(kit, rooms=False)
        self._scripts = {path: data for path, data in addon.items() if path.endswith(".gd")}
        self._deadline = math.inf
        self._cancelled: Callable[[], bool] = lambda: False
        driver = layout.res(layout.runtime_script("smoke_run"))
        self.start(command, lambda: pack or self._standby_pack(kit, driver), [f"--driver={driver}"])

    def suits(self, command: Sequence[str], pack_files: Mapping[str, bytes]) -> bool:
        same_scripts = all(packed_form(*script).items() <= pack_files.items() for script in self._scripts.items())
        return same_scripts and tuple(command) == self._command and not self.ending.done()

    def run(self, pack: bytes, timeout: float, cancelled: Callable[[], bool] | None) -> Finished:
        self._deadline, self._cancelled = time.monotonic() + timeout, cancelled or self._cancelled
        try:
            if self._awaited:
                write_atomic(self._awaited, pack)
            finished = self.ending.result()
            stopped = finished.cancelled and not self.is_done
        finally:
            self.close()
        timed_out = stopped and time.monotonic() > self._deadline
        return replace(finished, timed_out=timed_out, cancelled=stopped and not timed_out)

    def hear(self, line: str) -> None:
        if any(report["type"] == "finished" for report in runtime_reports(line)):
            self.is_done = True

    def should_stop(self) -> bool:
        return time.monotonic() > self._deadline or self._cancelled()

    def _standby_pack(self, kit: str, driver: str) -> bytes:
        assert self._awaited
        scene = Scene()
        script = scene.load(layout.runtime_script("smoke_standby"))
        ahead = [layout.res(path) for path in self._scripts if path.startswith(layout.builtin_component(kit, ""))]
        own: Properties = {"script": script, "pack": self._awaited.as_posix(), "scripts": [*ahead, driver]}
        scene.node("Standby", "Node", None, own)
        main = assignments({"run/main_scene": layout.res(_SCENE)})
        settings = f"config_version=5\n[application]\n{main}[autoload]\n{assignments(layout.autoloads(kit))}"
        return write_pack({**self._scripts, _SCENE: scene.encode(), layout.SETTINGS: settings.encode()})
