"""The contact sheet of `doit review`: each level from above, and then its findings, doors, stairs and rooms."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from gamekiln.assets.models.model import Surface
from gamekiln.assets.models.raster import Size, Vector
from gamekiln.assets.models.render import Eye, placed
from gamekiln.generators.calls import Origin
from gamekiln.generators.layout import Layout, Volume
from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.graph.manifest.spec import Manifest
from gamekiln.graph.model import Game
from gamekiln.kits.spatial.audit.audit import located
from gamekiln.kits.spatial.level.engine_data import bounds
from gamekiln.kits.spatial.pictures import LevelPictures
from gamekiln.playtest.poster import (
    BAD,
    FAINT,
    GOOD,
    INK,
    OUTLINE,
    PAPER,
    UNSURE,
    Poster,
    Rgb,
    lettering,
    level_name,
    tag,
)
from gamekiln.system.files import Files

_WIDTH, _GAP, _CAPTION = 1600, 8, 28
_OVERVIEW, _CLOSE_UP = (796, 560), (394, 246)
MOST_CLOSE_UPS = 120
"""For all levels together. Each takes a fifth of a second or so."""
_MARGIN = 10.0
"""Metres shown beyond the things in a level, where its ground goes on."""
_EAVES = 0.9
_SEVERITIES = {"error": BAD, "warning": UNSURE}
_ALL_ROUND = [(yaw, pitch) for pitch in (25, 5, 55) for yaw in (25, -25, 155, -155, 70, -70, 110, -110)]


class Mark(NamedTuple):
    number: int
    found: Diagnostic
    at: Vector


class CloseUp(NamedTuple):
    caption: str
    eye: Eye
    color: Rgb = INK


def draw_review(game: Game, assets: Mapping[str, bytes], manifest: Manifest, files: Files) -> bytes:
    findings = [Mark(number, *each) for number, each in enumerate(located(game, manifest, files), 1)]
    poster = Poster(_WIDTH)
    poster.line((game.name, INK), *([] if findings else [("The audit finds nothing", GOOD)]), scale=3)
    for level in game.levels:
        pictures = LevelPictures(game, level, assets, files)
        marks = [each for each in findings if each.found.path == level.path]
        poster.skip()
        poster.line((level_name(level), INK), scale=3)
        for number, found, _ in marks:
            place = f"{found.file}:{found.line}"
            heading = f"{number}. {found.code}", _SEVERITIES[found.severity]
            poster.line(heading, (place, FAINT), (f"{found.message}.", INK), (found.hint, FAINT))
        contents = pictures.contents()
        poster.add(_row(_overviews(pictures, contents, marks)))
        views, most = list(close_ups(pictures, marks)), max(MOST_CLOSE_UPS // len(game.levels), 4)
        tiles = [_close_up(pictures, contents, view, marks) for view in views[:most]]
        for first in range(0, len(tiles), 4):
            poster.add(_row(tiles[first : first + 4]), _GAP)
        if views[most:]:
            poster.line((f"{len(views) - most} more are left out.", FAINT))
    return poster.png()


def close_ups(pictures: LevelPictures, marks: Sequence[Mark]) -> Iterator[CloseUp]:
    layout = pictures.layout
    for number, found, at in marks:
        eyes = [pictures.eye_on(np.add(at, (0, 0.3, 0)), 6, _ALL_ROUND)]
        if gap := next((each for each in layout.openings if math.dist(each.at, at) < 0.01), None):
            # What is wrong with a doorway may be on either side of it.
            top = np.add(at, (0, 0.75 * gap.size[1], 0))
            sides = ([(gap.yaw + side + aside, 12) for aside in (25, -25, 0)] for side in (0, 180))
            eyes = [replace(pictures.eye_on(top, 5, each), target=(top + at) / 2) for each in sides]
        yield from (CloseUp(f"{number}. {found.code}", eye, _SEVERITIES[found.severity]) for eye in eyes)
    for door in layout.doors:
        ways = [(door.yaw + side + aside, 10) for aside in (18, -18, 0) for side in (0, 180)]
        eye = pictures.eye_on(np.add(door.at, (0, door.height / 2, 0)), 2 * max(door.height, door.width / 1.6), ways)
        lock = f"needs {door.key}" if door.key else "locked" if door.locked else ""
        yield CloseUp(_caption(f"Door {door.name}", door.origin, layout, lock), eye)
    for stairs in layout.stairs:
        down = np.subtract(stairs.foot, stairs.top)
        yaw = math.degrees(math.atan2(down[0], down[2]))
        ways = [(yaw + aside, pitch) for pitch in (18, 40) for aside in (35, -35, 60, -60, 0)]
        middle = stairs.top + down / 2 + (0, 0.8, 0)
        eye = pictures.eye_on(middle, 0.9 * math.hypot(*down, stairs.width) + 2, ways)
        yield CloseUp(_caption("Stairs", stairs.origin, layout), eye)
    for volume in layout.volumes:
        what = f"{'Room' if volume.roofed else 'Area'} {volume.name}"
        yield CloseUp(_caption(what, volume.origin, layout), _eye_in(pictures, volume))
    for each in layout.landmarks:
        eye = pictures.eye_on(np.add(each.at, (0, 1, 0)), 12, _ALL_ROUND)
        yield CloseUp(_caption(f"Landmark {each.name}", each.origin, layout), eye)


def _caption(what: str, origin: Origin, layout: Layout, more: str = "") -> str:
    return ", ".join(filter(None, (what.strip(), more, "" if layout.file else f"line {origin[1]}")))


def _eye_in(pictures: LevelPictures, volume: Volume) -> Eye:
    """From high in a corner."""
    width, height, depth = volume.size
    x, y, z = max(width / 2 - 0.7, 0.1), 0.3 * height, max(depth / 2 - 0.7, 0.1)
    if not volume.roofed:
        x, y, z = 1.5 * x, max(y, 0.8 * math.hypot(x, z)), 1.5 * z
    corner, pitch = math.degrees(math.atan2(x, z)), math.degrees(math.atan2(y, math.hypot(x, z)))
    ways = [(volume.yaw + yaw, pitch) for yaw in (corner, -corner, 180 - corner, 180 + corner)]
    return pictures.eye_on(np.add(volume.at, (0, 0.36 * height, 0)), math.hypot(x, y, z), ways, 65)


def _overviews(pictures: LevelPictures, contents: list[Surface], marks: Sequence[Mark]) -> list[Image.Image]:
    layout = pictures.layout
    things: list[Vector] = [place[:3] for _, place in pictures.places()]
    things += [each.at for each in layout.volumes] + [each.at for each in marks]
    low, high = np.array(bounds(layout))
    if things:
        reach = max([_MARGIN, *(max(each.size) / 2 + 1 for each in layout.volumes)])
        least, most = np.array(things).min(0), np.array(things).max(0)
        low, high = low.clip(least - reach, least), high.clip(most, most + reach)
    aspect, is_long = _OVERVIEW[0] / _OVERVIEW[1], high[2] - low[2] > 1.3 * (high[0] - low[0])
    # Whatever the theme, an overview has to be read: no fog, and enough light.
    sky = replace(pictures.sky, fog=0, ambient=np.maximum(pictures.sky.ambient, 0.35))
    opened = _without_roofs(pictures.building, [each for each in layout.volumes if each.roofed])
    views = [
        ("From the south-east", pictures.building, Eye.around(low, high, aspect, 50 if is_long else 25, 32)),
        (
            f"With no roofs. North is {'right' if is_long else 'up'}",
            opened,
            Eye.around(low, high, aspect, 90 * is_long, 78, None),
        ),
    ]
    return [
        _captioned(_marked(pictures.draw(building + contents, eye, _OVERVIEW, sky), eye, marks, True), caption, FAINT)
        for caption, building, eye in views
    ]


def _without_roofs(surfaces: list[Surface], rooms: Sequence[Volume]) -> list[Surface]:
    """What lies wholly above a room goes, and so a floor above it too."""
    for room in rooms:
        half, kept = np.divide(room.size, 2) + _EAVES, []
        for whole, local in zip(
            surfaces, placed(placed(surfaces, np.negative(room.at)), (0, 0, 0), -room.yaw), strict=True
        ):
            x, y, z = local.positions.T
            is_over = (np.abs(x) < half[0]) & (np.abs(z) < half[2]) & (y > room.size[1] - 0.05)
            kept.append(replace(whole, triangles=whole.triangles[~is_over[whole.triangles].all(1)]))
        surfaces = kept
    return surfaces


def _close_up(pictures: LevelPictures, contents: list[Surface], view: CloseUp, marks: Sequence[Mark]) -> Image.Image:
    image = pictures.draw(pictures.building + contents, view.eye, _CLOSE_UP)
    reach = 0.8 * math.dist(view.eye.position, view.eye.target)
    near = [each for each in marks if math.dist(each.at, view.eye.target) < reach]
    return _captioned(_marked(image, view.eye, near, False), view.caption, view.color)


def _marked(image: Image.Image, eye: Eye, marks: Sequence[Mark], with_codes: bool) -> Image.Image:
    taken: list[tuple[int, int, int, int]] = []
    size: Size = image.size
    for number, found, at in marks:
        x, y, depth = eye.project(at, size).tolist()
        if depth > 0 and 0 <= x < size[0] and 0 <= y < size[1]:
            color, pen = _SEVERITIES[found.severity], ImageDraw.Draw(image)
            pen.ellipse((x - 19, y - 19, x + 19, y + 19), outline=OUTLINE, width=7)
            pen.ellipse((x - 17, y - 17, x + 17, y + 17), outline=color, width=3)
            tag(image, f"{number}. {found.code}" if with_codes else str(number), color, (x, y - 17), taken)
    return image


def _captioned(image: Image.Image, caption: str, color: Rgb) -> Image.Image:
    tile, words = Image.new("RGB", (image.width, image.height + _CAPTION), PAPER), lettering(caption, color, 2)
    tile.paste(image)
    tile.paste(words, (2, image.height + 2), words)
    return tile


def _row(tiles: Sequence[Image.Image]) -> Image.Image:
    row = Image.new("RGB", (_WIDTH, tiles[0].height), PAPER)
    for at, tile in enumerate(tiles):
        row.paste(tile, (at * (tile.width + _GAP), 0))
    return row
