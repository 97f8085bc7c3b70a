"""Frames of a replay: from the engine where it can draw, and else redrawn from where it says that things are."""

import base64
import io
import json
import os
import select
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from gamekiln.assets.art.scenery.picture import draw_level
from gamekiln.assets.art.sprites.sheet import image_path, parse_sheet, sheet_path
from gamekiln.engine.pack import with_extras
from gamekiln.engine.process import has_display
from gamekiln.engine.shapes import polygon
from gamekiln.graph.model import Game, Resolved
from gamekiln.graph.words import all_words
from gamekiln.playtest.engine_run import PATIENCE, play
from gamekiln.playtest.poster import FAINT, GOOD, INK, OUTLINE, PAPER, Poster, Rgb, lettering
from gamekiln.playtest.replay import TICKS_PER_SECOND, Replay, replay_pack
from gamekiln.system.bundled import ADDON
from gamekiln.system.child_process import tied_process
from gamekiln.system.errors import GamekilnError

REDRAWN_NOTE = (
    "The engine had no screen to draw on, so the frames are redrawn from its positions, without effects. "
    "For the real picture, install Xvfb and Mesa's OpenGL, or use a desktop."
)
_DRIVER = "film.gd"
_CONTACT_FRAMES, _CONTACT_COLUMNS, _CONTACT_WIDTH = 8, 4, 480
_XVFB_START_SECONDS = 10


class Figure(Resolved):
    entity: str
    layer: int
    clip: str = ""
    frame: int = 0
    pose: tuple[float, float, float, float, float, float]
    """The two rows of the matrix that takes its own pixels, counted from its centre, to the world's."""


class Shot(Resolved):
    """What bots/film.gd tells of one frame: `png` with a screen, and `view` and `figures` without."""

    level: str
    score: int
    lives: int
    won: bool
    png: str = ""
    view: tuple[int, int, int, int] = (0, 0, 0, 0)
    figures: tuple[Figure, ...] = ()


class Redrawer:
    """Draws a frame with no display and no OpenGL, from the engine's account of it and the game's own art."""

    def __init__(self, game: Game, assets: Mapping[str, bytes]) -> None:
        self._game, self._assets = game, dict(assets)
        self._looks: dict[tuple[str, str, int], Image.Image] = {}

    def draw(self, shot: Shot) -> Image.Image:
        level = next(level for level in self._game.levels if level.name == shot.level)
        picture = draw_level(self._game, level, self._assets, view=shot.view, entities=False)
        for figure in sorted(shot.figures, key=lambda figure: figure.layer):
            self._place(picture, figure, shot.view[:2])
        scale = self._game.settings.pixel_size
        game, kinds = self._game, {item.kind for item in self._game.hud}
        words = all_words(game)
        counts = {"lives": shot.lives, "score": shot.score}
        texts = [words[kind].replace(f"{{{kind}}}", str(count)) for kind, count in counts.items() if kind in kinds]
        _caption(picture, "   ".join(texts), INK, scale, centred=False)
        if shot.won:
            _caption(picture, words["won"], GOOD, 3 * scale, centred=True)
        return picture.resize((picture.width // scale, picture.height // scale), Image.Resampling.NEAREST)

    def _place(self, picture: Image.Image, figure: Figure, corner: tuple[int, int]) -> None:
        key = figure.entity, figure.clip, figure.frame
        look = self._looks[key] = self._looks.get(key) or self._look(figure)
        pose = np.array(figure.pose).reshape(2, 3)
        turn, half = pose[:, :2], np.array(look.size) / 2
        if abs(np.linalg.det(turn)) < 1e-3:
            return
        reach, back = np.ceil(np.abs(turn) @ half), np.linalg.inv(turn)
        source = np.column_stack([back, half - back @ reach])
        posed = look.transform((int(2 * reach[0]), int(2 * reach[1])), Image.Transform.AFFINE, source.ravel().tolist())
        left, top = (pose[:, 2] - reach - corner).round().astype(int).tolist()
        picture.paste(posed, (left, top), posed)

    def _look(self, figure: Figure) -> Image.Image:
        if figure.clip and sheet_path(figure.entity) in self._assets:
            sheet = parse_sheet(self._assets[sheet_path(figure.entity)])
            (column, row), (width, height) = sheet.animations[figure.clip].frames[figure.frame], sheet.frame_size
            image = Image.open(io.BytesIO(self._assets[image_path(figure.entity)])).convert("RGBA")
            return image.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))
        shape = self._game.drawn()[figure.entity].shape
        image = Image.new("RGBA", (max(1, round(shape.size[0])), max(1, round(shape.size[1]))))
        ImageDraw.Draw(image).polygon(
            [(x + image.width / 2, y + image.height / 2) for x, y in polygon(shape)], shape.color
        )
        return image


def _caption(picture: Image.Image, text: str, color: Rgb, scale: int, centred: bool) -> None:
    shadow, words = lettering(text, OUTLINE, scale), lettering(text, color, scale)
    left, top = ((picture.width - words.width) // 2, picture.height // 4) if centred else (6 * scale, 3 * scale)
    for right, down in ((-1, 0), (1, 0), (0, -1), (0, 1), (1, 1)):
        picture.paste(shadow, (left + right * scale, top + down * scale), shadow)
    picture.paste(words, (left, top), words)


class Film(NamedTuple):
    shots: list[Shot]
    picture: Callable[[Shot], Image.Image]
    """Frames are made one at a time, since all of a long run would not fit in memory."""
    redrawn: bool


def film(
    game: Game,
    assets: Mapping[str, bytes],
    pack: bytes,
    replay: Replay,
    ticks: Sequence[int],
    godot: Sequence[str],
    cancelled: Callable[[], bool],
) -> Film:
    """One shot for each tick, which may lie a little past the replay's end."""
    extra = {_DRIVER: (ADDON / "bots" / _DRIVER).read_bytes(), "film.json": json.dumps([*ticks]).encode()}
    filming = with_extras(replay_pack(pack, replay), (), extra)
    options = [f"--driver=res://{_DRIVER}", "--present", "--skip-title"]
    for screen in (_virtual_screen(game.settings.viewport), _own_screen()):
        with screen as variables:
            if variables is not None:
                played = play(filming, godot, options, PATIENCE, cancelled, screen=variables)
                if len(played.results) == len(ticks):
                    return Film([Shot.model_validate(each) for each in played.results], _photograph, redrawn=False)
    played = play(filming, godot, options, PATIENCE, cancelled)
    if len(played.results) != len(ticks):
        problem = played.problem or ("the engine hung" if played.hung else "the engine quit")
        raise GamekilnError(
            f"the winning run could not be filmed: {problem}", "try it with `doit play --replay win.json`"
        )
    return Film([Shot.model_validate(each) for each in played.results], Redrawer(game, assets).draw, redrawn=True)


def _photograph(shot: Shot) -> Image.Image:
    return Image.open(io.BytesIO(base64.b64decode(shot.png))).convert("RGB")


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


def frame_size(game: Game, width: int) -> tuple[int, int]:
    return width, max(1, round(width * game.settings.viewport[1] / game.settings.viewport[0]))


def encode_gif(filmed: Film, size: tuple[int, int], fps: int) -> bytes:
    """One palette and no dithering, so that what stands still costs nothing and does not flicker."""
    samples = [fitted(filmed.picture(shot), size) for shot in filmed.shots[:: max(1, len(filmed.shots) // 12)]]
    swatch = Image.new("RGB", (size[0], size[1] * len(samples)))
    for index, sample in enumerate(samples):
        swatch.paste(sample, (0, index * size[1]))
    palette = swatch.quantize(255, Image.Quantize.MEDIANCUT)
    frames = (
        fitted(filmed.picture(shot), size).quantize(palette=palette, dither=Image.Dither.NONE) for shot in filmed.shots
    )
    # A GIF counts in hundredths of a second, so the rounding is spread over the frames.
    delays = [10 * (round((index + 1) * 100 / fps) - round(index * 100 / fps)) for index in range(len(filmed.shots))]
    buffer = io.BytesIO()
    next(frames).save(
        buffer, "GIF", save_all=True, append_images=frames, duration=delays if len(delays) > 1 else delays[0], loop=0
    )
    return buffer.getvalue()


def contact_ticks(last_tick: int) -> list[int]:
    """From just after the opening wipe to just before the win."""
    first = min(TICKS_PER_SECOND * 2 // 3, last_tick // 3)
    return [
        first + (last_tick - first - first // 5) * index // (_CONTACT_FRAMES - 1) for index in range(_CONTACT_FRAMES)
    ]


def draw_contact_sheet(game: Game, filmed: Film, ticks: Sequence[int]) -> bytes:
    width, height = frame_size(game, _CONTACT_WIDTH)
    poster = Poster(_CONTACT_COLUMNS * (width + 8) - 8)
    poster.line((game.name, INK), ("The winning run", GOOD), scale=3)
    poster.skip()
    for first in range(0, len(ticks), _CONTACT_COLUMNS):
        row = Image.new("RGB", (poster.width, height + 26), PAPER)
        for column, shot in enumerate(filmed.shots[first : first + _CONTACT_COLUMNS]):
            place = f"   {shot.level}" if len(game.levels) > 1 else ""
            caption = lettering(f"{ticks[first + column] / TICKS_PER_SECOND:.1f} s{place}", FAINT, 2)
            row.paste(fitted(filmed.picture(shot), (width, height)), (column * (width + 8), 0))
            row.paste(caption, (column * (width + 8), height + 2), caption)
        poster.add(row)
    return poster.png()
