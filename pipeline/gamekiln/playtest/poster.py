"""The layout that the heatmap and the review share: a heading, a legend, and levels cut into strips of one width."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw

from gamekiln.assets.art.png import encode_png
from gamekiln.assets.art.scenery.picture import View, draw_level
from gamekiln.assets.art.ui import font
from gamekiln.graph.model import Game, Level

Rgb = tuple[int, int, int]
Point = tuple[float, float]
Mark = Callable[[ImageDraw.ImageDraw, Point], None]

PAPER, INK, FAINT, OUTLINE = (18, 20, 31), (240, 242, 248), (146, 153, 178), (10, 10, 18)
GOOD, BAD, UNSURE = (98, 226, 140), (255, 84, 96), (255, 200, 72)

_MARGIN, _GAP = 24, 12
_NARROWEST, _WIDEST = 1000, 1920
_MOST_PIXELS = 12_000_000
"""For all levels together, as drawn."""
_RULER = 16
_SHADE, _DIMMED = (12, 14, 30), 62


@dataclass(frozen=True)
class Strip:
    """A view of a level, scaled down if need be, to be drawn on."""

    image: Image.Image
    view: View
    shrink: int

    def at(self, x: float, y: float) -> Point:
        return (x - self.view[0]) / self.shrink, (y - self.view[1]) / self.shrink


class Poster:
    """Grows downward, a line or a strip at a time."""

    def __init__(self, width: int) -> None:
        self.width = max(_NARROWEST, width)
        self._pieces: list[tuple[Image.Image, int]] = []
        self._bottom = _MARGIN

    def add(self, image: Image.Image, gap: int = _GAP) -> None:
        self._pieces.append((image, self._bottom))
        self._bottom += image.height + gap

    def skip(self) -> None:
        self._bottom += _GAP

    def line(self, *spans: tuple[str, Rgb], scale: int = 2) -> None:
        """Words in several colours, wrapped at the poster's edge."""
        words = [lettering(word, color, scale) for text, color in spans for word in text.split()]
        self._flow(words, 4 * scale, 2)

    def legend(self, entries: Sequence[tuple[Mark, str]]) -> None:
        items = []
        for mark, label in entries:
            text = lettering(label, FAINT, 2)
            item = Image.new("RGB", (text.width + 36, text.height + 4), PAPER)
            mark(ImageDraw.Draw(item, "RGBA"), (14, item.height / 2))
            item.paste(text, (36, 0), text)
            items.append(item.convert("RGBA"))
        self._flow(items, 26, 4)

    def strip(self, strip: Strip, tile_size: int) -> None:
        """With the map's column numbers under it, since reports and diagnostics name cells."""
        self.add(strip.image, 0)
        ruler = Image.new("RGB", (strip.image.width, _RULER), PAPER)
        step = next(step for step in (5, 10, 20, 50, 100, 1000) if step * tile_size / strip.shrink >= 80)
        first = math.ceil(strip.view[0] / tile_size / step) * step
        for column in range(first, (strip.view[0] + strip.view[2]) // tile_size, step):
            x, number = round(strip.at((column + 0.5) * tile_size, 0)[0]), lettering(str(column), FAINT, 1)
            ruler.paste(FAINT, (x, 0, x + 1, 4))
            ruler.paste(number, (x - number.width // 2 + 1, 3), number)
        self.add(ruler, _GAP // 2)

    def png(self) -> bytes:
        sheet = Image.new("RGB", (self.width + 2 * _MARGIN, self._bottom + _MARGIN - _GAP), PAPER)
        for image, top in self._pieces:
            sheet.paste(image, (_MARGIN, top))
        return encode_png(np.asarray(sheet), 1)

    def _flow(self, items: list[Image.Image], spacing: int, gap: int) -> None:
        while items:
            row, x = Image.new("RGB", (self.width, items[0].height), PAPER), 0
            while items and (x == 0 or x + items[0].width <= self.width):
                item = items.pop(0)
                row.paste(item, (x, 0), item)
                x += item.width + spacing
            self.add(row, gap)


class Atlas:
    """Chooses one scale and one width for all of a game's levels."""

    def __init__(self, game: Game, assets: Mapping[str, bytes]) -> None:
        self._game, self._assets = game, assets
        sizes = [self._size(level) for level in game.levels]
        widest, area = max(width for width, _ in sizes), sum(width * height for width, height in sizes)
        self._shrink = max(1 if widest <= 2 * _WIDEST else 2, math.ceil(math.sqrt(area / _MOST_PIXELS)))
        self.width = max(self._strip_width(level) for level in game.levels) // self._shrink + 1

    def strips(self, level: Level) -> Iterator[Strip]:
        """The level as the game shows it, dimmed by as much as it takes for marks to stand out."""
        (width, height), step = self._size(level), self._strip_width(level)
        table: list[int] = []
        for left in range(0, width, step):
            view = (left, 0, min(step, width - left), height)
            image = self._draw(level, view)
            table = table or dimming(image)
            yield Strip(image.point(table), view, self._shrink)

    def _draw(self, level: Level, view: View) -> Image.Image:
        if self._shrink == 1:
            return draw_level(self._game, level, self._assets, view=view)
        left, _, width, height = view
        image, block = Image.new("RGB", (-(-width // self._shrink), -(-height // self._shrink))), 1024 * self._shrink
        # In blocks, since a huge map at full size would not fit in memory.
        for y in range(0, height, block):
            for x in range(0, width, block):
                part = (left + x, y, min(block, width - x), min(block, height - y))
                drawn = draw_level(self._game, level, self._assets, view=part)
                image.paste(drawn.reduce(self._shrink), (x // self._shrink, y // self._shrink))
        return image

    def _size(self, level: Level) -> tuple[int, int]:
        tile = self._game.settings.tile_size
        return len(level.rows[0]) * tile, len(level.rows) * tile

    def _strip_width(self, level: Level) -> int:
        """Only a long level is cut up: an arena is easier to read whole."""
        (width, height), tile = self._size(level), self._game.settings.tile_size
        count = math.ceil(width / self._shrink / _WIDEST) if width > 2.5 * height else 1
        return math.ceil(width / tile / count) * tile


def dimming(image: Image.Image) -> list[int]:
    brightness = float(np.asarray(image.resize((32, 16), Image.Resampling.NEAREST).convert("L")).mean())
    shade = min(max(1 - _DIMMED / max(brightness, 1), 0.1), 0.6)
    return [round(value + (dark - value) * shade) for dark in _SHADE for value in range(256)]


def level_name(level: Level) -> str:
    return f"{level.title} ({level.name})" if level.title else level.name


def lettering(text: str, color: Rgb, scale: int) -> Image.Image:
    """Text in the game's own font, on a clear ground."""
    ink = font.written(text[:200], scale)
    image = Image.new("RGBA", ink.shape[::-1], color)
    image.putalpha(Image.fromarray(ink))
    return image


def tag(image: Image.Image, text: str, color: Rgb, below: Point, taken: list[tuple[int, int, int, int]]) -> None:
    """A label above a point, moved to stay in the picture and clear of the labels in `taken`."""
    words = lettering(text, INK, 2)
    width, height = words.width + 10, words.height + 2
    left = round(max(0, min(below[0] - width / 2, image.width - width)))
    upward = range(round(below[1]) - height - 16, 0, -6)
    tops = [*upward, *range(round(below[1]) + 16, image.height - height, 6)]
    boxes = ((left, top, left + width, top + height) for top in tops)
    box = next((box for box in boxes if not any(_overlap(box, other) for other in taken)), None)
    if box:
        pen = ImageDraw.Draw(image, "RGBA")
        pen.line((below[0], box[3] if box[3] < below[1] else box[1], *below), (*color, 160), 1)
        pen.rounded_rectangle(box, 4, (*OUTLINE, 225), color)
        image.paste(words, (left + 6, box[1]), words)
        taken.append(box)


def _overlap(a: tuple[int, int, int, int], b: tuple[int, int, int, int]) -> bool:
    return a[0] <= b[2] and b[0] <= a[2] and a[1] <= b[3] and b[1] <= a[3]
