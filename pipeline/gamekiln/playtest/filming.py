"""Frames of replays, as a player would see them, with or without a display.

The engine plays headless and says what it would draw, and painting.py paints that. So a frame is the same on every
machine. Only if something in it cannot be painted is a screen looked for, on which the engine draws it all itself.
"""

import json
import os
import select
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from PIL import Image

from gamekiln.engine.log import ScriptError, has_problems, script_errors
from gamekiln.engine.process import has_display
from gamekiln.graph.model import Game
from gamekiln.playtest.engine_run import PATIENCE, Cancelled
from gamekiln.playtest.film_pack import photographer, sketcher
from gamekiln.playtest.painting import Painter, decoded
from gamekiln.playtest.replay import Replay
from gamekiln.playtest.run_server import RunServer, Served, give_back, take
from gamekiln.playtest.scripted import is_reusable
from gamekiln.system.child_process import tied_process
from gamekiln.system.errors import GamekilnError

if TYPE_CHECKING:
    from gamekiln.playtest.scene_painting import ScenePainter

_XVFB_START_SECONDS = 10
_MOST_NAMED = 5


class Take(NamedTuple):
    replay: Replay
    ticks: list[int]
    """In order. They may lie past the end of the replay, or of the game."""
    still: bool = False
    """Leaves out the wipe that opens a level, and lets the last move and an ending screen finish."""


class Shot(NamedTuple):
    """What bots/film.gd tells of one frame: a `png` with a screen, and what bots/sketch.gd says without."""

    level: str
    digest: str
    window: Sequence[int]
    canvas: Sequence[int]
    scale: float
    """The window's pixels to one of the canvas's."""
    png: str = ""
    marks: str = ""
    """JSON, which takes a tenth of the memory until it is read."""
    pictures: Mapping[str, str] = {}
    missing: Sequence[str] = ()
    lacks_font: bool = False
    scene: str = ""
    """JSON too: what is seen in depth, behind the marks."""
    meshes: Mapping[str, Any] = {}


class Film:
    """Frames are painted one at a time, since all of a long run would not fit in memory."""

    def __init__(self, shots: Sequence[Shot]) -> None:
        self.shots, self._painter = shots, Painter()
        for shot in shots:
            self._painter.learn(shot.pictures)

    def picture(self, shot: Shot, shown_at: tuple[int, int] | None = None) -> Image.Image:
        """The game's window. The canvas's last row and column may hang over its edge.

        What has depth is slow to paint, so it is painted no finer than the size that it will be `shown_at`.
        """
        width, height = shot.canvas
        under = (
            self._scene_painter.paint(json.loads(shot.scene), shown_at or (width, height), 1) if shot.scene else None
        )
        canvas = decoded(shot.png) if shot.png else self._painter.paint((width, height), json.loads(shot.marks), under)
        size = round(width * shot.scale), round(height * shot.scale)
        return fitted(canvas.convert("RGB"), size).crop((0, 0, shot.window[0], shot.window[1]))

    @cached_property
    def _scene_painter(self) -> "ScenePainter":
        from gamekiln.playtest.scene_painting import ScenePainter

        painter = ScenePainter()
        for shot in self.shots:
            painter.learn(shot.meshes)
        return painter


def film(game: Game, pack: bytes, godot: Sequence[str], takes: Sequence[Take], cancelled: Cancelled = None) -> Film:
    """A shot for each tick of each take, from one engine."""
    filmed = sketched(game, pack, godot, takes, cancelled)
    if any(shot.missing for shot in filmed.shots):
        return photographed(game, pack, godot, takes, cancelled) or filmed
    return filmed


def sketched(game: Game, pack: bytes, godot: Sequence[str], takes: Sequence[Take], cancelled: Cancelled = None) -> Film:
    """After stills the engine is kept, since more are likely to be wanted."""
    server, is_kept = take(pack, godot, PATIENCE, sketcher), False
    try:
        served = _serve(server, takes, cancelled)
        errors = script_errors(served.finished.log)
        if served.result is None:
            stopped = "the engine hung" if served.finished.timed_out else "the engine quit"
            problem = errors[0].message if errors else stopped
            raise GamekilnError(f"no picture could be made: {problem}", "try the run with `doit play --replay FILE`")
        is_kept = takes[0].still and is_reusable(game, pack) and not has_problems(served.finished.log)
    finally:
        give_back(server) if is_kept else server.close()
    failed = [f"what could not be sketched ({each.message})" for each in errors if _is_of_sketching(each)]
    return Film([Shot(**each | {"missing": each["missing"] + failed[:1]}) for each in served.result["shots"]])


def photographed(
    game: Game, pack: bytes, godot: Sequence[str], takes: Sequence[Take], cancelled: Cancelled = None
) -> Film | None:
    """`None` if there is no screen that the engine can draw on."""
    for screen in (_virtual_screen(game.settings.viewport), _own_screen()):
        with screen as variables:
            if variables is not None:
                with closing(RunServer(pack, godot, photographer, variables)) as server:
                    if result := _serve(server, takes, cancelled).result:
                        return Film([Shot(**each) for each in result["shots"]])
    return None


def missing_note(shots: Sequence[Shot]) -> str:
    """What these frames lack, or nothing."""
    missing = sorted({each for shot in shots for each in shot.missing})
    named = ", ".join(missing[:_MOST_NAMED]) + (", and more" if missing[_MOST_NAMED:] else "")
    advice = "The engine draws everything itself on a desktop, or where Xvfb and Mesa's OpenGL are installed."
    notes = [f"The picture lacks {named}. {advice}"] * bool(missing)
    if any(shot.lacks_font for shot in shots):
        notes.append("Some letters are left out of the picture, since no font on this machine has them.")
    return " ".join(notes)


def _is_of_sketching(error: ScriptError) -> bool:
    """The game's own errors are for the run to report."""
    return error.message.startswith("Parse Error") or any("/bots/" in frame.file for frame in error.frames[:1])


def _serve(server: RunServer, takes: Sequence[Take], cancelled: Cancelled) -> Served:
    orders = [each._asdict() | {"replay": json.loads(each.replay.for_engine())} for each in takes]
    served = server.serve(json.dumps(orders).encode(), PATIENCE, cancelled)
    if served.finished.cancelled:
        raise GamekilnError("the filming was cancelled")
    return served


@contextmanager
def _virtual_screen(size: tuple[int, int]) -> Iterator[dict[str, str] | None]:
    """Tried first, as it opens no window and is always the game's own size."""
    program = shutil.which("Xvfb") if sys.platform == "linux" else None
    if program is None:
        yield None
        return
    command = [program, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", f"{size[0]}x{size[1]}x24"]
    with tied_process(command, os.environ, tempfile.gettempdir()) as server:
        assert server.stdout
        with server.stdout as output:
            number = _display_number(output.fileno())
            try:
                yield {"DISPLAY": f":{number}", "WAYLAND_DISPLAY": ""} if number else None
            finally:
                server.terminate()  # Unlike a kill, this lets it remove its socket.
                with suppress(subprocess.TimeoutExpired):
                    server.wait(2)


def _display_number(output: int) -> str:
    said = b""
    while select.select([output], [], [], _XVFB_START_SECONDS)[0] and (more := os.read(output, 4096)):
        said += more
        if number := next(filter(bytes.isdigit, said.split(b"\n")[:-1]), None):
            return number.decode()
    return ""


@contextmanager
def _own_screen() -> Iterator[dict[str, str] | None]:
    yield {} if has_display() else None


def fitted(picture: Image.Image, size: tuple[int, int]) -> Image.Image:
    """Pixels stay square and sharp at whole multiples, and as near to it as can be at other sizes."""
    factor = -(-size[0] // picture.width)
    enlarged = picture.resize((picture.width * factor, picture.height * factor), Image.Resampling.NEAREST)
    return enlarged.resize(size, Image.Resampling.BOX)
