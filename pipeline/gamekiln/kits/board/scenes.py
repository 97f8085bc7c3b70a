"""The board kit's scenes: things on a grid of tiles, and the puzzle's rules as data."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from gamekiln.assets.art.sprites.sheet import Sheet
from gamekiln.engine import layout
from gamekiln.engine.entities import Picture, add_components, add_look
from gamekiln.engine.kit import COVER, Scenes
from gamekiln.engine.levels import add_tile_layers, start_level
from gamekiln.engine.scene import ROOT, Scene
from gamekiln.engine.text import Value, color, construct, vector
from gamekiln.graph.manifest.spec import Manifest
from gamekiln.graph.model import Game, Level
from gamekiln.graph.placing import position
from gamekiln.kits.board.floors import with_plain_floor

if TYPE_CHECKING:
    from PIL import Image


class BoardScenes(Scenes):
    def entity(
        self, game: Game, name: str, sheet: Sheet | None, manifest: Manifest, look: Picture | None = None
    ) -> bytes:
        scene = Scene()
        script = scene.load(layout.kit_script(game.kit, "thing"))
        scene.node(
            name, "Node2D", None, {"script": script, "kind": name, "color": color(game.entities[name].shape.color)}
        )
        add_look(scene, game, name, sheet, look)
        add_components(scene, game, name, manifest)
        return scene.encode()

    def level(self, game: Game, level: Level, assets: Mapping[str, bytes], manifest: Manifest) -> bytes:
        size = construct("Vector2i", (len(level.rows[0]), len(level.rows)))
        scene = start_level(game, level, assets, layout.kit_script(game.kit, "level"), {"size": size})
        add_tile_layers(scene, game, level, with_plain_floor(game, level, assets))
        parent = scene.node("Entities", "Node2D", ROOT)
        for each in level.placements:
            place = {"position": vector(*position(game, each))}
            scene.instance(f"{each.entity}_{each.column}_{each.row}", layout.entity_scene(each.entity), parent, place)
        return scene.encode()

    def level_view(self, game: Game, level: Level) -> Game:
        # A level's own rules may name any entity, level or sound.
        others = [Level(name=other.name) for other in game.levels if level.rules and other.name != level.name]
        return game.model_copy(
            update={"own": {}, "rules": (), "levels": (level.model_copy(update={"own": {}}), *others)}
        )

    def own(self, game: Game) -> Mapping[str, Value]:
        endless = {"endless": True} if game.settings.endless else {}
        return {"puzzle": game.own["puzzle"], "juice": game.settings.juice != "none", **endless}

    def cover(self, game: Game, assets: Mapping[str, bytes]) -> "Image.Image":
        from gamekiln.kits.board.pictures import draw_cover

        return draw_cover(game, assets, COVER[2:])
