"""Frames of replays, as a player would see them, with or without a display.

The engine plays headless and says what it would draw, and painting.py paints that. So a frame is the same on every
machine. Only if something in it cannot be painted is a screen looked for, on which the engine draws it all itself.
"""

import json
import os
import re
import select
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from PIL import Image

from gamekiln.engine.addon import FOLDER, NOT_CODE
from gamekiln.engine.pack import read_pack, with_extras
from gamekiln.engine.process import has_display
from gamekiln.graph.model import Game
from gamekiln.playtest.engine_run import PATIENCE, Cancelled, play
from gamekiln.playtest.painting import Painter, decoded
from gamekiln.playtest.replay import Replay
from gamekiln.system.child_process import tied_process
from gamekiln.system.errors import GamekilnError

_OPTIONS = (f"--driver=res://{FOLDER}/bots/film.gd", "--present")
_XVFB_START_SECONDS = 10
_MOST_NAMED = 5
_DRAWING = (
    rb"draw_(?:arc|char|circle|colored_polygon|dashed_line|ellipse|line|mesh|multiline|multimesh|polygon|polyline"
    rb"|primitive|rect|set_transform|string|style_box|texture|(?:lcd|msdf)_texture)"
    rb"(?:_arc|_colors|_matrix|_rect|_region|_string|_outline)*"
)
"""CanvasItem's drawing methods."""
_DRAWING_CALL = re.compile(rb"%s|\b(%s)\(" % (NOT_CODE, _DRAWING))
_DRAWING_DECLARED = re.compile(rb"\bfunc\s+(%s)\(" % _DRAWING)
_PEN_CALL = b'get_meta(&"kiln_pen", Engine.get_meta(&"kiln_pen")).record(&"%s", '


class Take(NamedTuple):
    replay: Replay
    ticks: Sequence[int]
    """In order. They may lie past the end of the replay, or of the game."""
    still: bool = False
    """Leaves out the wipe that opens a level, and waits for an ending screen to come in."""


class Shot(NamedTuple):
    """What bots/film.gd tells of one frame: a `png` with a screen, and what bots/sketch.gd says without."""

    level: str
    canvas: Sequence[int]
    scale: float
    """The window's pixels to one of the canvas's."""
    png: str = ""
    marks: Sequence[Sequence[Any]] = ()
    pictures: Mapping[str, str] = {}
    missing: Sequence[str] = ()


class Film:
    """Frames are painted one at a time, since all of a long run would not fit in memory."""

    def __init__(self, shots: Sequence[Shot], window: tuple[int, int]) -> None:
        self.shots, self._window, self._painter = shots, window, Painter()
        for shot in shots:
            self._painter.learn(shot.pictures)

    def picture(self, shot: Shot) -> Image.Image:
        """The game's window. The canvas's last row and column may hang over its edge."""
        width, height = shot.canvas
        canvas = decoded(shot.png).convert("RGB") if shot.png else self._painter.paint((width, height), shot.marks)
        return fitted(canvas, (round(width * shot.scale), round(height * shot.scale))).crop((0, 0, *self._window))


def film(game: Game, pack: bytes, godot: Sequence[str], takes: Sequence[Take], cancelled: Cancelled = None) -> Film:
    """A shot for each tick of each take, from one engine."""
    filmed = sketched(game, pack, godot, takes, cancelled)
    if any(shot.missing for shot in filmed.shots):
        return photographed(game, pack, godot, takes, cancelled) or filmed
    return filmed


def sketched(game: Game, pack: bytes, godot: Sequence[str], takes: Sequence[Take], cancelled: Cancelled = None) -> Film:
    scripts, unheard = _with_pens(read_pack(pack))
    played = play(with_extras(pack, ("bots",), scripts), godot, _OPTIONS, PATIENCE, cancelled, orders=_orders(takes))
    if len(played.results) != sum(len(take.ticks) for take in takes):
        problem = played.problem or ("the engine hung" if played.hung else "the engine quit")
        raise GamekilnError(f"no picture of the run could be made: {problem}", "try it with `doit play --replay FILE`")
    shots = [Shot(**each | {"missing": each["missing"] + unheard}) for each in played.results]
    return Film(shots, game.settings.viewport)


def photographed(
    game: Game, pack: bytes, godot: Sequence[str], takes: Sequence[Take], cancelled: Cancelled = None
) -> Film | None:
    """`None` if there is no screen that the engine can draw on."""
    for screen in (_virtual_screen(game.settings.viewport), _own_screen()):
        with screen as variables:
            if variables is not None:
                filming = with_extras(pack, ("bots",))
                played = play(filming, godot, _OPTIONS, PATIENCE, cancelled, variables, _orders(takes))
                if len(played.results) == sum(len(take.ticks) for take in takes):
                    return Film([Shot(**each) for each in played.results], game.settings.viewport)
    return None


def missing_note(shots: Sequence[Shot]) -> str:
    """What these frames lack, or nothing."""
    missing = sorted({each for shot in shots for each in shot.missing})
    named = ", ".join(missing[:_MOST_NAMED]) + (", and more" if missing[_MOST_NAMED:] else "")
    advice = "For the whole picture, install Xvfb and Mesa's OpenGL, or use a desktop."
    return f"Not drawn, since there is no screen here: {named}. {advice}" if missing else ""


def _orders(takes: Sequence[Take]) -> bytes:
    orders = [
        {"replay": json.loads(replay.for_engine()), "ticks": [*at], "still": still} for replay, at, still in takes
    ]
    return json.dumps(orders).encode()


def _with_pens(packed: Mapping[str, bytes]) -> tuple[dict[str, bytes], list[str]]:
    """The scripts that draw, made to tell bots/sketch.gd; and what they may draw that it will not hear of."""
    scripts = {path: source for path, source in packed.items() if path.lower().endswith(".gd")}
    own = {path: source for path, source in scripts.items() if not path.startswith(FOLDER)}
    # A call of the game's own function by such a name cannot be told from one of the engine's.
    taken = {name for source in own.values() for name in _DRAWING_DECLARED.findall(source)}
    unheard = [f"the game's calls of {name.decode()}(), which is a name of its own too" for name in taken]
    unheard += [f"what {path} sends to RenderingServer" for path in own if b"Server.canvas_item_add" in own[path]]

    def told(source: bytes, left: set[bytes]) -> bytes:
        return _DRAWING_CALL.sub(lambda call: _PEN_CALL % call[1] if call[1] not in {None, *left} else call[0], source)

    drawing = {path: source for path, source in scripts.items() if b"draw_" in source}
    return {path: told(source, taken if path in own else set()) for path, source in drawing.items()}, unheard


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
