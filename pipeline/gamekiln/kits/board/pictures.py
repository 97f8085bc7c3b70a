"""A puzzle drawn without the engine: its cover, and each level's solution."""

import math
import re
import textwrap
from collections.abc import Mapping, Sequence
from itertools import cycle, pairwise

from PIL import Image, ImageDraw

from gamekiln.assets.art.scenery.picture import View, draw_level
from gamekiln.graph.model import Game, Level
from gamekiln.kits.board.floors import with_plain_floor
from gamekiln.kits.board.report import PuzzleReport, Route, counted
from gamekiln.playtest.kit import Runs
from gamekiln.playtest.poster import BAD, FAINT, GOOD, INK, OUTLINE, PAPER, UNSURE, Point, Poster, Rgb, lettering
from gamekiln.playtest.report import VERDICTS, Report

_WIDTH, _GAP, _LINE, _CAPTION = 1500, 20, 26, 56
_ARROWS = {"up": "↑", "down": "↓", "left": "←", "right": "→", "interact": "*"}
_CARD = 480
"""The side of the square that each level is fitted into."""
_MOST_FULL_SIZE = 24
_COLORS = {True: GOOD, False: BAD, None: UNSURE}
_PLAYER: Rgb = (255, 255, 255)
_OTHERS: tuple[Rgb, ...] = ((255, 200, 72), (82, 224, 255), (255, 120, 200), (140, 255, 130), (255, 138, 80))


def draw_cover(game: Game, assets: Mapping[str, bytes], size: tuple[int, int]) -> Image.Image:
    level = game.levels[0]
    width, height = _extent(game, level)
    room = min(size[0] / width, size[1] / height)
    scale = math.floor(room * 2) / 2 or room
    seen = math.ceil(size[0] / scale), math.ceil(size[1] / scale)
    picture = _draw(game, level, assets, ((width - seen[0]) // 4 * 2, (height - seen[1]) // 4 * 2, *seen))
    return picture.resize(size, Image.Resampling.NEAREST)


def draw_solutions(game: Game, assets: Mapping[str, bytes], runs: Runs, report: Report) -> bytes:
    poster = Poster(_WIDTH)
    poster.line((game.name, INK), (VERDICTS[report.winnable], _COLORS[report.winnable]), scale=3)
    if game.player:
        poster.line(("White is the player's route, and colours are other things'. Each starts at its dot.", FAINT))
    poster.skip()
    side = _CARD if len(game.levels) <= _MOST_FULL_SIZE else _CARD * 3 // 4
    columns = (_WIDTH + _GAP) // (side + _GAP)
    pairs = list(zip(game.levels, report.levels, strict=True))
    for first in range(0, len(pairs), columns):
        cards = []
        for level, found in pairs[first : first + columns]:
            assert isinstance(found, PuzzleReport)
            cards.append(_card(game, level, assets, found, runs[level.name][0].routes, side))
        row = Image.new("RGB", (_WIDTH, max(card.height for card in cards)), PAPER)
        for column, card in enumerate(cards):
            row.paste(card, (column * (side + _GAP), 0))
        poster.add(row, _GAP)
    return poster.png()


def _card(
    game: Game, level: Level, assets: Mapping[str, bytes], found: PuzzleReport, routes: tuple[Route, ...], side: int
) -> Image.Image:
    width, height = _extent(game, level)
    room = side / max(width, height)
    scale = min(math.floor(room * 2) / 2, 2) or room
    board = _draw(game, level, assets, (0, 0, width, height))
    board = board.resize((round(width * scale), round(height * scale)), Image.Resampling.NEAREST)
    if found.winnable:
        board = board.point(lambda value: value * 0.72)
        _draw_routes(board, routes, game.own["puzzle"]["players"], game.settings.tile_size * scale)
        _draw_clicks(board, found.solution or "", game.settings.tile_size * scale)
    arrows = "".join(_ARROWS.get(move, "") for move in (found.solution or "").split())
    spelled = textwrap.wrap(" ".join(textwrap.wrap(arrows, 5)), side // 16, max_lines=6, placeholder=" ...")
    card = Image.new("RGB", (side, board.height + _CAPTION + len(spelled) * _LINE), PAPER)
    card.paste(board, (0, _CAPTION))
    result = found.result.title() if found.solution_length is None else counted(found.solution_length, "move")
    lines = ((found.label, INK), (f"{result}, {counted(found.expansions, 'expansion')}", _COLORS[found.winnable]))
    below = [(text, FAINT) for text in spelled]
    for top, block in ((0, lines), (_CAPTION + board.height, below)):
        for line, (text, color) in enumerate(block):
            words = lettering(text, color, 2)
            card.paste(words, (0, top + line * _LINE), words)
    return card


def _draw_routes(board: Image.Image, routes: tuple[Route, ...], players: list[str], tile: float) -> None:
    pen, colors = ImageDraw.Draw(board), cycle(_OTHERS)
    for route in sorted(routes, key=lambda each: each.entity in players):
        is_player = route.entity in players
        points = [(x * tile, y * tile) for x, y in _in_lane(route.cells, 0.2 if is_player else 0.06)]
        legs = [leg for leg in pairwise(points) if math.dist(*leg) > tile / 2]
        weight = max(1, round(tile / (24 if is_player else 14)))
        for color, more in ((OUTLINE, 2), (_PLAYER if is_player else next(colors), 0)):
            pen.line(points, color, weight + more, "curve")
            (x, y), radius = points[0], tile / 10 + more / 2
            pen.ellipse((x - radius, y - radius, x + radius, y + radius), color)
            for (x, y), end in legs if is_player else ():
                pen.polygon(_arrowhead((x, y), ((x + end[0]) / 2, (y + end[1]) / 2), tile / 11 + more), color)
            pen.polygon(_arrowhead(points[-2], points[-1], tile / 6 + more), color)


def _draw_clicks(board: Image.Image, solution: str, tile: float) -> None:
    """Each clicked cell gets the numbers of those moves."""
    numbers: dict[tuple[int, int], list[str]] = {}
    for number, move in enumerate(solution.split(), 1):
        if cell := re.fullmatch(r"click\((\d+),(\d+)\)", move):
            numbers.setdefault((int(cell[1]), int(cell[2])), []).append(str(number))
    for (column, row), listed in numbers.items():
        words = lettering(",".join(listed), INK, 2 if tile >= 32 else 1)
        x, y = round((column + 0.5) * tile - words.width / 2), round((row + 0.5) * tile - words.height / 2)
        ImageDraw.Draw(board).rounded_rectangle((x - 4, y + 2, x + words.width + 2, y + words.height), 4, OUTLINE)
        board.paste(words, (x, y), words)


def _in_lane(cells: Sequence[tuple[int, int]], aside: float) -> list[Point]:
    """The corners of a route that keeps to the right, so that a way there and back shows as two lines."""
    points: list[Point] = []
    before = (0.0, 0.0)
    for (x, y), end in pairwise(cells):
        length = math.dist((x, y), end)
        lane = ((y - end[1]) / length * aside, (end[0] - x) / length * aside)
        if not points or lane == (-before[0], -before[1]):
            points.append((x + 0.5 + lane[0], y + 0.5 + lane[1]))
        elif lane == before:
            points.pop()
        else:
            points[-1] = (points[-1][0] + lane[0], points[-1][1] + lane[1])
        points.append((end[0] + 0.5 + lane[0], end[1] + 0.5 + lane[1]))
        before = lane
    return points


def _arrowhead(start: Point, end: Point, size: float) -> list[Point]:
    angle = math.atan2(end[1] - start[1], end[0] - start[0])
    return [(end[0] + size * math.cos(angle + turn), end[1] + size * math.sin(angle + turn)) for turn in (0, 2.4, -2.4)]


def _extent(game: Game, level: Level) -> tuple[int, int]:
    return len(level.rows[0]) * game.settings.tile_size, len(level.rows) * game.settings.tile_size


def _draw(game: Game, level: Level, assets: Mapping[str, bytes], view: View) -> Image.Image:
    return draw_level(game, level, with_plain_floor(game, level, assets), view=view)
