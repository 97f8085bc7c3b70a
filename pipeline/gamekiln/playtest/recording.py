"""What is made of a film: a GIF and a contact sheet."""

import io
from collections.abc import Sequence

from PIL import Image

from gamekiln.graph.model import Game
from gamekiln.playtest.filming import Film, fitted
from gamekiln.playtest.poster import FAINT, GOOD, INK, PAPER, Poster, lettering
from gamekiln.playtest.replay import TICKS_PER_SECOND

_CONTACT_FRAMES, _CONTACT_COLUMNS, _CONTACT_WIDTH = 8, 4, 480


def frame_size(game: Game, width: int) -> tuple[int, int]:
    return width, max(1, round(width * game.settings.viewport[1] / game.settings.viewport[0]))


def encode_gif(filmed: Film, size: tuple[int, int], fps: int) -> bytes:
    """One palette and no dithering, so that what stands still costs nothing and does not flicker."""
    samples = [fitted(filmed.picture(shot, size), size) for shot in filmed.shots[:: max(1, len(filmed.shots) // 12)]]
    swatch = Image.new("RGB", (size[0], size[1] * len(samples)))
    for index, sample in enumerate(samples):
        swatch.paste(sample, (0, index * size[1]))
    palette = swatch.quantize(255, Image.Quantize.MEDIANCUT)
    if filmed.shots[0].scene:
        # Smooth light has so many shades that the sky would take them all, so most go to what is rare.
        parts = swatch.quantize(110, Image.Quantize.MEDIANCUT), swatch.quantize(145, Image.Quantize.MAXCOVERAGE)
        palette.putpalette([value for part in parts for value in part.getpalette() or ()][: 255 * 3])
    frames = (
        fitted(filmed.picture(shot, size), size).quantize(palette=palette, dither=Image.Dither.NONE)
        for shot in filmed.shots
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
    poster.line((game.name, INK), ("The best run" if game.settings.endless else "The winning run", GOOD), scale=3)
    poster.skip()
    for first in range(0, len(ticks), _CONTACT_COLUMNS):
        row = Image.new("RGB", (poster.width, height + 26), PAPER)
        for column, shot in enumerate(filmed.shots[first : first + _CONTACT_COLUMNS]):
            place = f"   {shot.level}" if len(game.levels) > 1 else ""
            caption = lettering(f"{ticks[first + column] / TICKS_PER_SECOND:.1f} s{place}", FAINT, 2)
            row.paste(fitted(filmed.picture(shot, (width, height)), (width, height)), (column * (width + 8), 0))
            row.paste(caption, (column * (width + 8), height + 2), caption)
        poster.add(row)
    return poster.png()
