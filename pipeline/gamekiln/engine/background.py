"""An engine that runs beside this process's own work, so that it can boot before its job is known."""

import math
import shutil
import tempfile
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from pathlib import Path

from gamekiln.engine.process import Finished, run_godot


class BackgroundEngine:
    """Subclasses hand it work as files in `folder`, hear what it prints, and say when it has to stop."""

    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="gamekiln-"))
        self.is_done = False
        """Setting this ends the engine at once: an orderly exit takes longer than a short job."""
        self.ending: Future[Finished] = Future()

    def start(
        self,
        command: Sequence[str],
        pack: Callable[[], bytes],
        options: Sequence[str],
        screen: Mapping[str, str] | None = None,
    ) -> None:
        """With `screen`, the variables that name a display, the engine draws in a silent window there."""

        def run() -> None:
            try:
                file = self.folder / "main.pck"
                file.write_bytes(pack())
                window = [] if screen is None else ["--audio-driver", "Dummy", "--disable-vsync"]
                finished = run_godot(
                    command,
                    [*window, "--main-pack", str(file), "--fixed-fps", "60", "--", *options],
                    timeout=math.inf,
                    cancelled=lambda: self.is_done or self.should_stop(),
                    headless=screen is None,
                    env=screen,
                    on_line=self.hear,
                )
                self.ending.set_result(finished)
            except Exception as error:
                self.ending.set_exception(error)

        threading.Thread(target=run, daemon=True).start()

    def hear(self, line: str) -> None:
        raise NotImplementedError

    def should_stop(self) -> bool:
        raise NotImplementedError

    def close(self) -> None:
        self.is_done = True
        self.ending.exception()
        shutil.rmtree(self.folder, ignore_errors=True)
