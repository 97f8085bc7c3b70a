"""The bots' routes and troubles, drawn over a kit's pictures of the levels."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise

import numpy as np
from PIL import Image, ImageDraw

from gamekiln.graph.model import Game, Level
from gamekiln.playtest.bots.report import BotReport, Place
from gamekiln.playtest.bots.runs import NOWHERE, ROUTE_INTERVAL, BotRun, Spot
from gamekiln.playtest.poster import (
    BAD,
    FAINT,
    GOOD,
    INK,
    OUTLINE,
    UNSURE,
    Point,
    Poster,
    Rgb,
    Strip,
    tag,
)
from gamekiln.playtest.report import Report, survival_in_brief, win_rate

ROUTE_COLORS = {"novice": (255, 176, 64), "average": (96, 190, 255), "expert": (120, 255, 170)}

_HEAT = np.array(
    [(120, 20, 140, 0), (200, 30, 110, 130), (255, 70, 40, 190), (255, 170, 40, 215), (255, 250, 190, 235)]
)
_HEAT_RADIUS, _HEAT_GRAIN = 22, 4
"""In pixels of the picture."""
_HIT_WEIGHT = 0.3
_MOST_ROUTES, _MOST_TAGS = 12, 8
_LONGEST_STRIDE = 200
"""Between two points of a route, in world pixels. Anything longer is a respawn."""


def heatmap_of(
    game: Game,
    runs: Mapping[str, Sequence[BotRun]],
    report: Report,
    width: int,
    draw: Callable[[Poster, Level, Sequence[BotRun], BotReport], None],
) -> bytes:
    """`draw` adds a level's pictures to the poster, with `draw_runs` and `draw_tags` over each."""
    poster = Poster(width)
    verdict = FAINT if report.endless else {True: GOOD, False: BAD, None: UNSURE}[report.winnable]
    poster.line((game.name, INK), (report.verdict, verdict), scale=3)
    figures = {name: f"won {win_rate(each)}" for name, each in report.profiles.items()}
    if report.endless:
        figures = {name: f"scored {survival_in_brief(each)}" for name, each in report.endless.profiles.items()}
    poster.legend(
        [(partial(_route_sample, color=ROUTE_COLORS[name]), f"{name} {text}") for name, text in figures.items()]
    )
    poster.legend(
        [
            (_glow, "danger"),
            (_death, "death"),
            (_hit, "hurt"),
            (_missed_jump, "missed jump"),
            (_stuck, "stuck"),
            (_given_up, "given up"),
        ]
    )
    for level, summary in zip(game.levels, report.levels, strict=True):
        assert isinstance(summary, BotReport)
        poster.skip()
        here = [run.within(level.name) for run in runs[level.name]]
        if len(game.levels) > 1:
            figures = {name: f"{x.wins}/{x.runs}" for name, x in summary.profiles.items() if summary.runs}
            if summary.survival is not None:
                figures = {name: survival_in_brief(each) for name, each in summary.survival.items()}
            poster.line((summary.label, INK), *((f"{name} {x}", ROUTE_COLORS[name]) for name, x in figures.items()))
        draw(poster, level, here, summary)
    return poster.png()


def draw_runs(strip: Strip, runs: Sequence[BotRun]) -> None:
    """Their places are in the strip's world pixels."""
    _draw_heat(strip, runs)
    _draw_routes(strip, runs)
    _draw_events(strip, runs)


def _draw_heat(strip: Strip, runs: Sequence[BotRun]) -> None:
    """Full heat is one death for every two runs, so that pictures of different games compare."""
    events = [(each, 1.0) for run in runs for each in run.deaths]
    events += [(each, _HIT_WEIGHT) for run in runs for each in run.hits]
    if not events:
        return
    centres = np.array([strip.at(spot.x, spot.y) for spot, _ in events])
    along = [np.arange(0, side, _HEAT_GRAIN) + _HEAT_GRAIN / 2 for side in strip.image.size]
    across, down = (np.exp(-((along[axis] - centres[:, axis, None]) ** 2) / (2 * _HEAT_RADIUS**2)) for axis in (0, 1))
    heat = np.einsum("e,ey,ex->yx", [weight for _, weight in events], down, across, optimize=True)
    level = np.clip(heat / max(2, len(runs) / 2), 0, 1) ** 0.6 * (len(_HEAT) - 1)
    colors = np.dstack([np.interp(level, range(len(_HEAT)), channel) for channel in _HEAT.T]).round().astype(np.uint8)
    glow = Image.fromarray(colors)
    if box := glow.getbbox():
        part = glow.crop(box)
        part = part.resize((part.width * _HEAT_GRAIN, part.height * _HEAT_GRAIN), Image.Resampling.BILINEAR)
        strip.image.paste(part, (box[0] * _HEAT_GRAIN, box[1] * _HEAT_GRAIN), part)


def _draw_routes(strip: Strip, runs: Sequence[BotRun]) -> None:
    pen = ImageDraw.Draw(strip.image, "RGBA")
    for lane, (profile, color) in enumerate(ROUTE_COLORS.items()):
        shown = [run for run in runs if run.profile == profile][:_MOST_ROUTES]
        opacity = round(255 / max(1, len(shown)) ** 0.35)
        for life in (life for run in shown for life in _lives(run) if NOWHERE not in life):
            # Each profile is a little off the true line, or the last one drawn would hide the others.
            points = [(x, y + 3 * (lane - 1)) for x, y in (strip.at(*point) for point in _smoothed(life))]
            pen.line(points, (*color, opacity), 2)


def _lives(run: BotRun) -> Iterator[list[Point]]:
    deaths = {(death.tick - 1) // ROUTE_INTERVAL: (death.x, death.y) for death in run.deaths}
    life: list[Point] = []
    for index, (x, y) in enumerate(run.route):
        point = x, y
        if life and (life[-1] in deaths.values() or math.dist(life[-1], point) > _LONGEST_STRIDE):
            yield life
            life = []
        life += [point, deaths[index]] if index in deaths else [point]
    yield life


def _smoothed(points: list[Point]) -> list[Point]:
    """Cuts the corners, so that a jump sampled ten times a second looks like an arc."""
    cut = [(a[0] + (b[0] - a[0]) * t, a[1] + (b[1] - a[1]) * t) for a, b in pairwise(points) for t in (0.25, 0.75)]
    return points[:1] + cut + points[-1:]


def _draw_events(strip: Strip, runs: Sequence[BotRun]) -> None:
    pen = ImageDraw.Draw(strip.image, "RGBA")
    marks = (
        ("hits", _hit),
        ("missed_jumps", _missed_jump),
        ("stuck", _stuck),
        ("given_up", _given_up),
        ("deaths", _death),
    )
    for name, mark in marks:
        spots: list[Spot] = [spot for run in runs for spot in getattr(run, name)]
        for x, y in (strip.at(spot.x, spot.y) for spot in spots):
            mark(pen, (x, min(y, strip.image.height - 9)))


def draw_tags(strip: Strip, level: BotReport, middle: Callable[[Place], Point]) -> None:
    taken: list[tuple[int, int, int, int]] = []
    labels = [(place, place.what, BAD) for place in level.deaths[:_MOST_TAGS]]
    labels += [(place, f"gave up on {place.what}", UNSURE) for place in level.given_up[:3]]
    for place, text, color in labels:
        x, y = strip.at(*middle(place))
        if 0 <= x < strip.image.width:
            tag(strip.image, f"{text} x{place.count}" if place.count > 1 else text, color, (x, y - 6), taken)


def _route_sample(pen: ImageDraw.ImageDraw, at: Point, color: Rgb) -> None:
    pen.line([(at[0] + step, at[1] - 5 + step**2 / 14) for step in range(-12, 13, 3)], color, 3)


def _glow(pen: ImageDraw.ImageDraw, at: Point) -> None:
    for radius, color in zip((12, 9, 6, 3), _HEAT[1:].tolist(), strict=True):
        pen.ellipse(_around(at, radius), tuple(color))


def _death(pen: ImageDraw.ImageDraw, at: Point) -> None:
    x, y = at
    for color, reach, width in ((OUTLINE, 7, 7), (INK, 5, 3)):
        pen.line((x - reach, y - reach, x + reach, y + reach), color, width)
        pen.line((x - reach, y + reach, x + reach, y - reach), color, width)


def _hit(pen: ImageDraw.ImageDraw, at: Point) -> None:
    pen.ellipse(_around(at, 4), BAD, OUTLINE)


def _missed_jump(pen: ImageDraw.ImageDraw, at: Point) -> None:
    pen.regular_polygon((*at, 8), 3, fill=(255, 236, 110), outline=OUTLINE)


def _stuck(pen: ImageDraw.ImageDraw, at: Point) -> None:
    pen.rectangle(_around(at, 6), (208, 130, 255), OUTLINE, 2)


def _given_up(pen: ImageDraw.ImageDraw, at: Point) -> None:
    pen.ellipse(_around(at, 11), outline=UNSURE, width=3)


def _around(at: Point, radius: float) -> tuple[float, float, float, float]:
    return at[0] - radius, at[1] - radius, at[0] + radius, at[1] + radius
