"""Draws a frame of a run with no display and no OpenGL, from the engine's account of it and the game's own art."""

import io
from collections.abc import Mapping

import numpy as np
from PIL import Image, ImageDraw

from gamekiln.assets.art.scenery.picture import draw_level
from gamekiln.assets.art.sprites.paths import image_path, sheet_path
from gamekiln.assets.art.sprites.sheet import parse_sheet
from gamekiln.engine.shapes import polygon
from gamekiln.graph.model import Game, Resolved
from gamekiln.playtest.poster import GOOD, INK, OUTLINE, Rgb, lettering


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
    def __init__(self, game: Game, assets: Mapping[str, bytes]) -> None:
        self._game, self._assets = game, dict(assets)
        self._looks: dict[tuple[str, str, int], Image.Image] = {}

    def draw(self, shot: Shot) -> Image.Image:
        level = next(level for level in self._game.levels if level.name == shot.level)
        picture = draw_level(self._game, level, self._assets, view=shot.view, entities=False)
        for figure in sorted(shot.figures, key=lambda figure: figure.layer):
            self._place(picture, figure, shot.view[:2])
        scale = self._game.settings.pixel_size
        _caption(picture, f"Lives {shot.lives}   Score {shot.score}", INK, scale, centred=False)
        if shot.won:
            _caption(picture, "You win!", GOOD, 3 * scale, centred=True)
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
        if figure.clip:
            sheet = parse_sheet(self._assets[sheet_path(figure.entity)])
            (column, row), (width, height) = sheet.animations[figure.clip].frames[figure.frame], sheet.frame_size
            image = Image.open(io.BytesIO(self._assets[image_path(figure.entity)])).convert("RGBA")
            return image.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))
        shape = self._game.entities[figure.entity].shape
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
