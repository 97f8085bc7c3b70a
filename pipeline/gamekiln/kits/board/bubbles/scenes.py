"""A bubble shooter's scenes: scenery for the well to stand in, and the bubbles and levels as data."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from gamekiln.assets.art.sprites.sheet import Sheet
from gamekiln.engine import layout
from gamekiln.engine.entities import Picture, add_components, add_look
from gamekiln.engine.kit import COVER, Scenes
from gamekiln.engine.levels import add_tile_layers, start_level
from gamekiln.engine.scene import ROOT, Scene
from gamekiln.engine.text import Value, color, vector
from gamekiln.graph.manifest.spec import Manifest
from gamekiln.graph.model import Game, Level
from gamekiln.kits.board.bubbles.board import (
    GROUND_ROW,
    SIDE_COLUMNS,
    fit,
    floor_height,
    ground,
    played_kinds,
    played_level,
)
from gamekiln.kits.board.bubbles.format import LAUNCHER

if TYPE_CHECKING:
    from PIL import Image


class BubblesScenes(Scenes):
    def entity(
        self, game: Game, name: str, sheet: Sheet | None, manifest: Manifest, look: Picture | None = None
    ) -> bytes:
        scene, entity = Scene(), game.entities[name]
        built_in = LAUNCHER if entity.own["launcher"] else "Bubble"
        properties: dict[str, Value] = {
            "script": scene.load(layout.kit_script(game.kit, "thing")),
            "kind": name,
            "built_in": next(each for each in entity.components if manifest[each].builtin and built_in in each),
            "color": color(entity.shape.color),
            "height": float(entity.shape.size[1]),
            "fit": fit(game, name),
        }
        scene.node(name, "Node2D", None, properties)
        add_look(scene, game, name, sheet, look)
        add_components(scene, game, name, manifest)
        return scene.encode()

    def level(self, game: Game, level: Level, assets: Mapping[str, bytes], manifest: Manifest) -> bytes:
        tile = game.settings.tile_size
        at = vector(-SIDE_COLUMNS * tile, (floor_height(level) - GROUND_ROW) * tile)
        scene = start_level(game, level, assets, layout.kit_script(game.kit, "level"), {"ground_at": at})
        add_tile_layers(scene, game, ground(level), assets)
        # The view draws them, at its own pace.
        scene.node("Entities", "Node2D", ROOT, {"visible": False})
        return scene.encode()

    def level_view(self, game: Game, level: Level) -> Game:
        # A level's own rules may name any entity, level or sound.
        others = [Level(name=other.name) for other in game.levels if level.rules and other.name != level.name]
        bare = level.model_copy(update={"placements": (), "own": {"depth": level.own["depth"]}})
        return game.model_copy(update={"rules": (), "levels": (bare, *others)})

    def own(self, game: Game) -> Mapping[str, Any]:
        return {
            "kinds": played_kinds(game),
            "launcher": game.own["launcher"],
            "levels": {level.name: played_level(level) for level in game.levels},
            "guides": {level.name: level.own["guide"] for level in game.levels},
            "juice": game.settings.juice != "none",
        }

    def cover(self, game: Game, assets: Mapping[str, bytes]) -> "Image.Image":
        from gamekiln.kits.board.bubbles.pictures import draw_cover

        return draw_cover(game, assets, COVER[2:])
