"""The bots' runs over a picture of each level from above, with a picture for each storey that they were on."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

from gamekiln.assets.models.render import Eye, Sky, render
from gamekiln.graph.model import Game, Level
from gamekiln.kits.spatial.pictures import LevelPictures
from gamekiln.playtest.bots.heatmap import draw_runs, draw_tags, heatmap_of
from gamekiln.playtest.bots.report import BotReport, Place
from gamekiln.playtest.bots.runs import NOWHERE, SPOTS, BotRun, Spot
from gamekiln.playtest.kit import Runs
from gamekiln.playtest.poster import FAINT, INK, PAPER, Poster, Strip, dimming, lettering
from gamekiln.playtest.report import Report

_WIDTH, _TALLEST = 1200, 1200
_MOST_PIXELS_A_METRE = 40
_MARGIN = 8.0
"""Metres shown beyond the entities and the routes, where the level goes on."""
_HEAD_ROOM = 1.4
_LEAST_SHARE = 0.04
"""Of the routes. A ceiling over less, such as a doorway's, is not lifted off."""
_MOST_STOREYS = 4
_CUT = (44, 48, 66)
_SKY = Sky(sun=(-0.3, 0.9, 0.3), fog=0.0)


@dataclass(frozen=True)
class _Frame:
    """The ground that a picture shows."""

    west: float
    north: float
    size: tuple[int, int]
    scale: float

    def at(self, x: float, z: float) -> tuple[float, float]:
        return (x - self.west) * self.scale, (z - self.north) * self.scale


def draw_heatmap(game: Game, assets: Mapping[str, bytes], runs: Runs, report: Report) -> bytes:
    return heatmap_of(game, runs, report, _WIDTH, partial(_draw_level, game, assets))


def _draw_level(
    game: Game, assets: Mapping[str, bytes], poster: Poster, level: Level, runs: Sequence[BotRun], summary: BotReport
) -> None:
    layout, pictures = json.loads(assets[f"levels/{level.name}.layout"]), LevelPictures(game, level, assets)
    surfaces, places = pictures.building + pictures.contents(), [place[:3] for _, place in pictures.places()]
    points = np.array([point for run in runs for point in run.route] or places)
    frame = _frame(layout, np.vstack([points, places]))
    cuts = storeys(layout["colliders"], points)
    x, z = frame.west + frame.size[0] / frame.scale / 2, frame.north + frame.size[1] / frame.scale / 2
    eye = Eye((x, layout["max"][1] + 50, z), (x, 0, z), height=frame.size[1] / frame.scale, up=(0, 0, -1))
    for (low, high), cut in zip(pairwise([-math.inf, *cuts[:-1], math.inf]), cuts, strict=True):
        if cuts[1:]:
            poster.line((f"Below y = {high:.1f}" if high < math.inf else f"From y = {low:.1f} up", FAINT))
        above = cut if cut < math.inf else None
        image = Image.fromarray(render(surfaces, eye, frame.size, _SKY, cut_above=above, background=(*PAPER, 255)))
        image = image.convert("RGB")
        strip = Strip(image.point(dimming(image)), (0, 0, *frame.size), 1)
        _draw_cut_walls(strip, layout["colliders"], frame, cut)
        _name_entities(strip, pictures, frame, low, high)
        draw_runs(strip, [_from_above(run, frame, low, high) for run in runs])

        def middle(place: Place, low: float = low, high: float = high) -> tuple[float, float]:
            return frame.at(place.cell["x"], place.cell["z"]) if low <= place.cell["y"] < high else NOWHERE

        draw_tags(strip, summary, middle)
        _draw_rulers(strip, frame)
        poster.add(strip.image)


def storeys(colliders: Sequence[dict[str, Any]], points: np.ndarray) -> list[float]:
    """The heights at which to cut the level, lowest first, so that the routes show. The last may be infinite."""
    points = points[:: len(points) // 2000 + 1]
    ceilings = np.full(len(points), np.inf)
    for each in colliders:
        low, high = np.array(each["min"]), np.array(each["max"])
        is_under = ((low <= points) & (points <= high))[:, ::2].all(axis=1) & (points[:, 1] + _HEAD_ROOM <= low[1])
        ceilings[is_under] = np.minimum(ceilings[is_under], low[1])
    cuts: list[float] = []
    least, left = _LEAST_SHARE * len(points), np.ones(len(points), bool)
    while len(cuts) < _MOST_STOREYS - 1 and (covered := np.sort(ceilings[left & np.isfinite(ceilings)])).size > least:
        cuts.append(float(covered[int(least)]) - 0.05)
        left &= points[:, 1] >= cuts[-1]
    return cuts + [math.inf] * int(left.sum() > least)


def _frame(layout: dict[str, Any], points: np.ndarray) -> _Frame:
    low = np.maximum(points.min(axis=0) - _MARGIN, np.minimum(layout["min"], points.min(axis=0)) - 2)
    high = np.minimum(points.max(axis=0) + _MARGIN, np.maximum(layout["max"], points.max(axis=0)) + 2)
    width, depth = (high - low)[::2]
    scale = min(_WIDTH / width, _TALLEST / depth, _MOST_PIXELS_A_METRE)
    return _Frame(low[0], low[2], (max(round(width * scale), 1), max(round(depth * scale), 1)), scale)


def _from_above(run: BotRun, frame: _Frame, low: float, high: float) -> BotRun:
    """With only what happened between two heights, in the picture's pixels."""

    def flat(spot: Spot) -> Spot:
        x, y = frame.at(spot.x, spot.z or 0)
        return spot.model_copy(update={"x": x, "y": y})

    spots = {name: tuple(flat(each) for each in getattr(run, name) if low <= each.y < high) for name in SPOTS}
    route = tuple(frame.at(x, z) if low <= y < high else NOWHERE for x, y, z in run.route)
    return run.model_copy(update={"route": route, **spots})


def _draw_cut_walls(strip: Strip, colliders: Sequence[dict[str, Any]], frame: _Frame, height: float) -> None:
    """Meshes are hollow, so a wall whose top is cut off does not show from above."""
    pen = ImageDraw.Draw(strip.image)
    for each in (each for each in colliders if each["min"][1] < height < each["max"][1]):
        (west, _, north), (east, _, south) = each["min"], each["max"]
        outline = np.array([(west, north), (east, north), (east, south), (west, south)])
        for x, y, z, offset in each["planes"]:
            beyond, kept = outline @ (x, z) + y * height - offset - 1e-4, []
            for at, point in enumerate(outline):
                if (beyond[at - 1] > 0) != (beyond[at] > 0):
                    kept.append(point + (outline[at - 1] - point) * beyond[at] / (beyond[at] - beyond[at - 1]))
                kept += [point] * int(beyond[at] <= 0)
            outline = np.reshape(kept, (-1, 2))
        if len(outline) > 2:
            pen.polygon([frame.at(*point) for point in outline], _CUT, FAINT)


def _name_entities(strip: Strip, pictures: LevelPictures, frame: _Frame, low: float, high: float) -> None:
    """The first of each kind, since a model seen from above is hard to know."""
    firsts = {name: place for name, place in reversed([*pictures.places()]) if low <= place[1] < high}
    for name, place in firsts.items():
        (x, y), label = frame.at(place[0], place[2]), lettering(name, INK, 1)
        strip.image.paste(label, (round(x) + 10, round(y) - label.height), label)


def _draw_rulers(strip: Strip, frame: _Frame) -> None:
    """In metres, since the report names places so."""
    step = next((step for step in (2, 5, 10, 20, 50, 100) if step * frame.scale >= 80), 1000)
    for axis, (name, start) in enumerate((("x", frame.west), ("z", frame.north))):
        for value in range(math.ceil(start / step) * step, math.ceil(start + frame.size[axis] / frame.scale), step):
            along, label = round((value - start) * frame.scale), lettering(f"{name} {value}", FAINT, 1)
            strip.image.paste(FAINT, (0, along, 5, along + 1) if axis else (along, 0, along + 1, 5))
            strip.image.paste(label, (8, along - label.height // 2) if axis else (along - label.width // 2, 5), label)
