"""A picture of each map, with what collides, what can be reached and what the audit finds."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

import numpy as np
from PIL import Image, ImageDraw

from gamekiln.assets.art.sprites.sheet import parse_sheet, sheet_path
from gamekiln.engine.shapes import Polygon, polygon
from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.graph.manifest.spec import Manifest
from gamekiln.graph.manifest.traits import traits_of
from gamekiln.graph.model import Game, Level, Shape
from gamekiln.graph.placing import position
from gamekiln.kits.action.audit.audit import audit, reachable_area
from gamekiln.playtest.poster import (
    BAD,
    FAINT,
    GOOD,
    INK,
    OUTLINE,
    UNSURE,
    Atlas,
    Point,
    Poster,
    Rgb,
    Strip,
    level_name,
    tag,
)

_ROLES = {"player": (90, 220, 255), "harmful": BAD, "blocks": (255, 150, 240), "touched": (255, 226, 100)}
_ONE_WAY = (255, 176, 64)
_REACHED = (70, 255, 140)
_SEVERITIES = {"error": BAD, "warning": UNSURE}
_CELL = re.compile(r"(.*)\.map\[(\d+)\]\[(\d+)\]")


def draw_map(game: Game, assets: Mapping[str, bytes], manifest: Manifest) -> bytes:
    findings = audit(game, manifest)
    atlas, tile = Atlas(game, assets), game.settings.tile_size
    poster = Poster(atlas.width)
    poster.line((game.name, INK), *([] if findings else [("The audit finds nothing", GOOD)]), scale=3)
    lines = {"solid": INK, "one-way": _ONE_WAY} | _ROLES
    poster.legend(
        [(_area_sample, "reachable"), *((partial(_box_sample, color=color), name) for name, color in lines.items())]
    )
    for number, found in enumerate(findings, 1):
        poster.line(
            (f"{number}. {found.code}", _SEVERITIES[found.severity]), (f"{found.message}.", INK), (found.hint, FAINT)
        )
    for level in game.levels:
        poster.skip()
        if len(game.levels) > 1:
            poster.line((level_name(level), INK))
        reached, cells = _grid(reachable_area(game, level, manifest)) == ord("*"), _grid(level.rows)
        for strip in atlas.strips(level):
            _draw_terrain(strip, cells, reached, game)
            _draw_bodies(strip, game, level, assets, manifest)
            _draw_findings(strip, level, findings, tile)
            poster.strip(strip, tile)
    return poster.png()


def _grid(rows: Sequence[str]) -> np.ndarray:
    return np.frombuffer("".join(rows).encode(), np.uint8).reshape(len(rows), -1)


def _draw_terrain(strip: Strip, cells: np.ndarray, reached: np.ndarray, game: Game) -> None:
    """Worked out for each pixel of the strip, so that the cost does not grow with the map."""
    tile = game.settings.tile_size
    x, y = strip.view[0] + np.arange(strip.image.width) * strip.shrink, np.arange(strip.image.height) * strip.shrink
    columns, rows = np.minimum(x // tile, cells.shape[1] - 1), np.minimum(y // tile, cells.shape[0] - 1)
    kinds, area = cells[np.ix_(rows, columns)], reached[np.ix_(rows, columns)]

    def having(field: str) -> np.ndarray:
        return np.isin(kinds, [ord(each) for each, kind in game.terrain.items() if getattr(kind, field)])

    solid = having("is_wall")
    for character, kind in game.terrain.items():
        if kind.slope:
            ground = np.interp(x % tile + 0.5, (0, tile), kind.slope) * tile
            solid |= (kinds == ord(character)) & ((tile - 0.5 - y % tile)[:, None] < ground)
    area &= ~solid
    tops = (rows != np.concatenate([[-1] * 3, rows])[: len(rows)])[:, None] & having("oneway")
    for mask, color, opacity in (
        (area, _REACHED, 56),
        (_rim(area), _REACHED, 150),
        (_rim(solid), INK, 230),
        (tops, _ONE_WAY, 255),
        (_rim(having("damage")), _ROLES["harmful"], 230),
        (_rim(having("hit_points")), _ROLES["blocks"], 230),
    ):
        strip.image.paste(color, mask=Image.fromarray(mask.astype(np.uint8) * opacity))


def _rim(mask: np.ndarray) -> np.ndarray:
    wide = np.pad(mask, 2, "edge")
    rim: np.ndarray = mask & ~(wide[:-4, 2:-2] & wide[4:, 2:-2] & wide[2:-2, :-4] & wide[2:-2, 4:])
    return rim


def _draw_bodies(strip: Strip, game: Game, level: Level, assets: Mapping[str, bytes], manifest: Manifest) -> None:
    pen = ImageDraw.Draw(strip.image, "RGBA")
    outlines = {
        name: list(_colliders(game, name, assets, manifest)) for name in {each.entity for each in level.placements}
    }
    for placement in level.placements:
        x, y = position(game, placement)
        for outline, color in outlines[placement.entity]:
            points = [strip.at(x + right, y + down) for right, down in outline]
            pen.polygon(points, (*color, 40))
            pen.line([*points, points[0]], color, 2 if strip.shrink == 1 else 1)


def _colliders(game: Game, name: str, assets: Mapping[str, bytes], manifest: Manifest) -> Iterator[tuple[Polygon, Rgb]]:
    """Whatever moves or blocks does so as its box; touches use the exact shape or the traced outline."""
    entity, sheet = game.entities[name], assets.get(sheet_path(name))
    traits = traits_of(entity.components, manifest)
    is_harmful = entity.team == "enemy" or "hitbox" in traits
    color = _ROLES["player" if name in game.players else "harmful" if is_harmful else "touched"]
    if entity.body != "area":
        yield polygon(Shape(size=entity.shape.size)), _ROLES["blocks"] if entity.body == "static" else color
    if entity.body == "area" or traits.keys() & {"hitbox", "hurtbox"}:
        yield list(parse_sheet(sheet).outline()) if sheet and entity.traced else polygon(entity.shape), color


def _draw_findings(strip: Strip, level: Level, findings: Sequence[Diagnostic], tile: int) -> None:
    taken: list[tuple[int, int, int, int]] = []
    for number, found in enumerate(findings, 1):
        if (cell := _CELL.fullmatch(found.path)) and cell[1] == level.path:
            x, y = strip.at((int(cell[3]) + 0.5) * tile, (int(cell[2]) + 0.5) * tile)
            if 0 <= x < strip.image.width:
                color, pen = _SEVERITIES[found.severity], ImageDraw.Draw(strip.image)
                pen.ellipse((x - 27, y - 27, x + 27, y + 27), outline=OUTLINE, width=7)
                pen.ellipse((x - 25, y - 25, x + 25, y + 25), outline=color, width=3)
                tag(strip.image, f"{number}. {found.code}", color, (x, y - 25), taken)


def _area_sample(pen: ImageDraw.ImageDraw, at: Point) -> None:
    pen.rectangle((at[0] - 9, at[1] - 9, at[0] + 9, at[1] + 9), (*_REACHED, 80), (*_REACHED, 170), 2)


def _box_sample(pen: ImageDraw.ImageDraw, at: Point, color: Rgb) -> None:
    pen.rectangle((at[0] - 9, at[1] - 9, at[0] + 9, at[1] + 9), outline=color, width=2)
