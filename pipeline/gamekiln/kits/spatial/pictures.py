"""A level as it starts, drawn with no engine: for the cover and the review."""

import io
import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from PIL import Image

from gamekiln.assets.models.cast import shapes
from gamekiln.assets.models.model import Surface, linear
from gamekiln.assets.models.posing import posed
from gamekiln.assets.models.raster import Size, Vector
from gamekiln.assets.models.render import Eye, Lamp, Sky, placed, render
from gamekiln.assets.models.request import glb_path
from gamekiln.engine.kit import COVER
from gamekiln.graph.model import Entity, Game, Level
from gamekiln.kits.spatial.audit.rays import Space
from gamekiln.kits.spatial.level.bake import level_model
from gamekiln.kits.spatial.level.colliders import Colliders, shut
from gamekiln.kits.spatial.level.engine_data import placed_models
from gamekiln.kits.spatial.level.layout import layout_of
from gamekiln.kits.spatial.models import shown_model
from gamekiln.kits.spatial.skies import sky_of
from gamekiln.system.files import Files

_SHARES = np.linspace(1, 0.2, 9)
"""Of the distance that an eye would like, to be tried in turn."""


class LevelPictures:
    """An entity whose model is not among the assets, as after a failed build, is drawn as a box."""

    def __init__(self, game: Game, level: Level, assets: Mapping[str, bytes], files: Files | None = None) -> None:
        self.layout, self._game, self._level, self._assets = layout_of(level), game, level, assets
        self._models: dict[str, list[Surface]] = {}
        baked = f"levels/{level.name}.glb"
        if files is None and baked in assets:
            from gamekiln.assets.models.reader import model_of

            self.building = posed(model_of(assets[baked], baked))
        else:
            self.building = posed(level_model(level, files))
        day = sky_of(level.theme, game.settings.background)
        light = _color(day.sunlight, day.sun_energy), _color(day.ambient, day.ambient_energy)
        self.sky = Sky(_color(day.top), _color(day.horizon), _color(day.ground), day.sun, *light, day.fog)
        self._lamps = [
            Lamp(each.at, _color(each.color, each.energy), each.range, each.toward, each.angle)
            for each in self.layout.lights
        ]

    def places(self) -> Iterator[tuple[str, Sequence[float]]]:
        """Each entity's name, and its x, y, z and yaw."""
        return zip((each.entity for each in self._level.placements), self._level.own["places"], strict=True)

    def contents(self, player_turn: float = 0) -> list[Surface]:
        found = []
        for use in placed_models(self._level):
            found += placed(self._model(use), use["at"], use["yaw"], use["scale"])
        for name, (x, y, z, yaw, *_) in self.places():
            turn = player_turn if name == self._game.player else 0
            found += placed(self._look(self._game.entities[name]), (x, y, z), yaw + turn)
        return found

    def draw(
        self, surfaces: Sequence[Surface], eye: Eye, size: Size, sky: Sky | None = None, samples: int = 1
    ) -> Image.Image:
        return Image.fromarray(render(surfaces, eye, size, sky or self.sky, self._lamps, samples)).convert("RGB")

    def eye_on(self, target: Vector, distance: float, ways: Sequence[tuple[float, float]], fov: float = 55) -> Eye:
        """From the first of the (yaw, pitch) that has a clear view, or the clearest. Yaw 0 looks from the south."""
        yaw, pitch = np.radians(ways).T
        backs = np.stack([np.sin(yaw) * np.cos(pitch), np.sin(pitch), np.cos(yaw) * np.cos(pitch)], 1)
        tried = np.tile(backs, (len(_SHARES), 1))
        lengths = np.repeat(_SHARES * distance, len(backs))[:, None]
        # The ray starts a little way off, since the target may be a wall or a door.
        is_blocked = self._space.hits(target + tried * min(0.6, distance / 8), target + tried * (lengths + 0.3))
        best = int(np.argmin(is_blocked))
        return Eye(target + tried[best] * lengths[best], target, min(85.0, fov * (distance / lengths[best, 0]) ** 0.6))

    @cached_property
    def _space(self) -> Space:
        solids = [part for part in self.layout.parts if part.solid]
        return Space(Colliders([*solids, *map(shut, self.layout.doors)]))

    def _model(self, use: Mapping[str, Any]) -> list[Surface]:
        if use["key"] not in self._models:
            is_baked = glb_path(use["key"]) in self._assets
            self._models[use["key"]] = posed(shown_model(use, self._assets)) if is_baked else []
        return self._models[use["key"]]

    def _look(self, entity: Entity) -> list[Surface]:
        use = entity.own.get("model")
        if use and self._model(use):
            return placed(self._model(use), (0, 0, 0), use["turn"], use["scale"])
        return _plain(entity)


def _plain(entity: Entity) -> list[Surface]:
    size = entity.own["size"]
    if "model" not in entity.own and entity.own["shape"] == "none":
        return []
    solid = shapes.ball if entity.own["shape"] in ("ball", "capsule") else shapes.box
    return list(solid(size, entity.shape.color[:7]).at(y=size[1] / 2).surfaces)


def draw_portrait(entity: Entity, assets: Mapping[str, bytes]) -> bytes:
    """From the front, on nothing."""
    use = entity.own.get("model")
    is_baked = use and glb_path(use["key"]) in assets
    surfaces = (
        placed(posed(shown_model(use, assets)), (0, 0, 0), use["turn"] + 180) if use and is_baked else _plain(entity)
    )
    points = np.concatenate([each.positions for each in surfaces] or [np.eye(3)])
    eye = Eye.around(points.min(0), points.max(0), 1, yaw=-25, pitch=15)
    buffer = io.BytesIO()
    Image.fromarray(render(surfaces, eye, (256, 256), background=(0, 0, 0, 0))).save(buffer, "PNG", compress_level=1)
    return buffer.getvalue()


def draw_cover(game: Game, assets: Mapping[str, bytes]) -> Image.Image:
    """Over the player's shoulder, as the first level starts. The player looks back, to be seen."""
    pictures = LevelPictures(game, game.levels[0], assets)
    x, y, z, yaw = next((place for name, place in pictures.places() if name == game.player), (0, 0, 0, 0))
    height = game.entities[game.player].own["size"][1] if game.player else 1.6
    ways = [(yaw + aside, 9) for aside in (0, 25, -25, 60, -60, 180)]
    eye = pictures.eye_on(np.array([x, y + 0.95 * height, z]), 2.9 * height, ways, 50)
    right, _, forward = eye.axes()
    eye = Eye(eye.position, eye.position + forward + 0.28 * right, eye.fov)
    facing = math.degrees(math.atan2(forward[0], forward[2])) + 15
    return pictures.draw(pictures.building + pictures.contents(facing - yaw), eye, COVER[2:], samples=2)


def _color(text: str, energy: float = 1) -> list[float]:
    return [energy * each for each in linear(text)[:3]]
