"""A bubble shooter drawn without the engine: its cover, and each level with its win rates."""

from collections.abc import Mapping

from PIL import Image, ImageDraw

from gamekiln.assets.art.scenery.picture import draw_level, entity_look
from gamekiln.graph.model import Game, Level
from gamekiln.kits.board.bubbles.board import GROUND_ROW, ROW_HEIGHT, SIDE_COLUMNS, fit, floor_height, ground, middle
from gamekiln.playtest.kit import Runs
from gamekiln.playtest.poster import BAD, FAINT, GOOD, INK, PAPER, UNSURE, Poster, lettering
from gamekiln.playtest.report import VERDICTS, Report
from gamekiln.playtest.runs import by_profile

_WIDTH, _GAP, _LINE, _CARD = 1500, 20, 26, 360
_GLASS, _WOOD, _EDGE = (24, 18, 58, 220), (184, 120, 67), (29, 20, 48)


def draw_cover(game: Game, assets: Mapping[str, bytes], size: tuple[int, int]) -> Image.Image:
    level = game.levels[0]
    height = round((floor_height(level) + 1.75) * game.settings.tile_size)
    picture = _draw(game, level, assets, (height * size[0] // size[1], height))
    return picture.resize(size, Image.Resampling.LANCZOS)


def draw_levels(game: Game, assets: Mapping[str, bytes], runs: Runs, report: Report) -> bytes:
    poster = Poster(_WIDTH)
    colors = {True: GOOD, False: BAD, None: UNSURE}
    poster.line((game.name, INK), (VERDICTS[report.winnable], colors[report.winnable]), scale=3)
    poster.skip()
    columns = (_WIDTH + _GAP) // (_CARD + _GAP)
    for first in range(0, len(game.levels), columns):
        row = Image.new("RGB", (_WIDTH, _CARD + 4 * _LINE + 8), PAPER)
        for column, level in enumerate(game.levels[first : first + columns]):
            row.paste(_card(game, level, assets, runs), (column * (_CARD + _GAP), 0))
        poster.add(row, _GAP)
    return poster.png()


def _card(game: Game, level: Level, assets: Mapping[str, bytes], runs: Runs) -> Image.Image:
    side = round(max(floor_height(level) + 1.75, len(level.rows[0]) + 1) * game.settings.tile_size)
    card = Image.new("RGB", (_CARD, _CARD + 4 * _LINE + 8), PAPER)
    card.paste(_draw(game, level, assets, (side, side)).resize((_CARD, _CARD), Image.Resampling.LANCZOS), (0, _LINE))
    words = lettering(level.title or level.name, INK, 2)
    card.paste(words, (0, 0), words)
    for line, (name, tally) in enumerate(by_profile(runs[level.name]).items(), 1):
        top, words = _CARD + line * _LINE + 8, lettering(f"{name} {tally.wins}/{tally.runs}", FAINT, 2)
        card.paste(words, (0, top), words)
        card.paste(BAD, (_CARD // 2, top + 8, _CARD, top + 20))
        card.paste(GOOD, (_CARD // 2, top + 8, round(_CARD / 2 * (1 + (tally.win_rate or 0))), top + 20))
    return card


def _draw(game: Game, level: Level, assets: Mapping[str, bytes], size: tuple[int, int]) -> Image.Image:
    tile, width, floor = game.settings.tile_size, len(level.rows[0]), floor_height(level)
    left, top = (size[0] - width * tile) // 2, round(size[1] - (floor + 0.75) * tile)
    view = SIDE_COLUMNS * tile - left, round((GROUND_ROW - floor) * tile) - top, *size
    picture = draw_level(game, ground(level), assets, view=view)
    pen, right, foot, post = ImageDraw.Draw(picture, "RGBA"), left + width * tile, top + floor * tile, tile // 2
    pen.rectangle((left, top, right, foot), _GLASS)
    for box in ((left - post, top, left, foot), (right, top, right + post, foot)):
        pen.rectangle(box, _WOOD, _EDGE, 2)
    pen.rectangle((left - post, top - post, right + post, top), _WOOD, _EDGE, 2)
    line = top + (level.own["depth"] * ROW_HEIGHT + 0.2) * tile
    for dash in range(left + 4, right, post):
        pen.line((dash, line, dash + post / 2, line), (255, 255, 255, 110), 2)
    launcher = game.own["launcher"]
    stands = floor - game.entities[launcher].shape.size[1] / tile / 2
    shown = [(each.entity, *middle(each.column, each.row)) for each in level.placements]
    shown += [(launcher, width / 2, stands), (level.placements[0].entity, width / 2, floor - 2.125)]
    looks = {name: entity_look(name, game.entities[name].shape, assets) for name in {each[0] for each in shown}}
    for name, x, y in shown:
        image, (across, down) = looks[name]
        scale = fit(game, name)
        image = image.resize((round(image.width * scale), round(image.height * scale)), Image.Resampling.NEAREST)
        corner = round(left + x * tile + across - image.width / 2), round(top + y * tile + down - image.height / 2)
        picture.paste(image, corner, image)
    return picture
