"""The spatial kit's scenes: bodies with components, and where a level puts them. Their looks are baked apart."""

import math
from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from gamekiln.assets.art.sprites.sheet import Sheet
from gamekiln.assets.models.request import glb_path
from gamekiln.engine import layout
from gamekiln.engine.entities import Picture, add_components, add_placement
from gamekiln.engine.kit import Scenes
from gamekiln.engine.scene import ROOT, Scene
from gamekiln.engine.text import Value, color, construct, vector
from gamekiln.graph.manifest.spec import Manifest
from gamekiln.graph.model import Game, Level
from gamekiln.kits.spatial.level.bake import bake_level, level_slice
from gamekiln.kits.spatial.models import model_slices
from gamekiln.kits.spatial.skies import level_look
from gamekiln.system.files import Files

if TYPE_CHECKING:
    from PIL.Image import Image


class SpatialScenes(Scenes):
    has_scenery = False

    def models(self, game: Game) -> dict[str, Any]:
        return model_slices(game)

    def levels(self, game: Game) -> dict[str, Any]:
        return {level.name: level_slice(level) for level in game.levels}

    def bake_level(self, name: str, given: Mapping[str, Any], files: Files) -> dict[str, bytes]:
        return bake_level(name, given, files)

    def entity(
        self, game: Game, name: str, sheet: Sheet | None, manifest: Manifest, look: Picture | None = None
    ) -> bytes:
        entity, scene = game.entities[name], Scene()
        model = entity.own.get("model", {})
        body: dict[str, Value] = {
            "script": scene.load(layout.kit_script(game.kit, "entity")),
            "kind": name,
            "body": entity.body,
            "team": entity.team,
            "size": construct("Vector3", entity.own["size"]),
            "shape": entity.own["shape"],
            "color": color(entity.shape.color),
            "model_key": model.get("key"),
            "model_scale": float(model["scale"]) if model else None,
            "model_turn": float(model["turn"]) if model else None,
            "starting_vars": entity.vars or None,
        }
        scene.node(name, "Node3D", None, body)
        add_components(scene, game, name, manifest)
        return scene.encode()

    def level(self, game: Game, level: Level, assets: Mapping[str, bytes], manifest: Manifest) -> bytes:
        scene = Scene()
        root: dict[str, Value] = {
            "script": scene.load(layout.kit_script(game.kit, "level")),
            "title": level.title or None,
            "graph_path": level.path,
            "rules": layout.res(layout.level_rules(level.name)) if level.rules else None,
            "look": level_look(game, level),
        }
        scene.node("Level", "Node3D", None, root)
        parent = scene.node("Entities", "Node3D", ROOT)
        taken: Counter[str] = Counter()
        editable: list[str] = []
        for placement, (x, y, z, yaw, *size) in zip(level.placements, level.own["places"], strict=True):
            # The name identifies a placement from one build to the next, so that `watch` can keep its state.
            name = "_".join([placement.entity, *(str(round(axis * 10)) for axis in (x, y, z))])
            taken[name] += 1
            name += f"~{taken[name]}" if taken[name] > 1 else ""
            place: dict[str, Value] = {
                "position": construct("Vector3", (x, y, z)),
                "facing": _facing(yaw) if yaw else None,
                "size": construct("Vector3", size) if size else None,
            }
            editable += add_placement(scene, game, placement, name, parent, place, manifest)
        return scene.encode(editable=editable)

    def own(self, game: Game) -> Mapping[str, Value]:
        items: dict[str, Value] = dict(_item_looks(game))
        return {"item_icons": items, **({"juice": False} if game.settings.juice == "none" else {})}

    def icons(self, game: Game) -> set[str]:
        has_model = game.player and game.entities[game.player].own.get("model")
        return {name for name in (*_item_looks(game).values(), game.player if has_model else None) if name}

    def icon(self, game: Game, name: str, assets: Mapping[str, bytes]) -> bytes:
        use = game.entities[name].own.get("model")
        if not use or glb_path(use["key"]) not in assets:
            return super().icon(game, name, assets)
        from gamekiln.assets.models.icon import model_icon

        return model_icon(assets[glb_path(use["key"])], use["turn"], name == game.player)

    def cover(self, game: Game, assets: Mapping[str, bytes]) -> "Image":
        from gamekiln.kits.spatial.pictures import draw_cover

        return draw_cover(game, assets)

    def level_view(self, game: Game, level: Level) -> Game:
        # A level's own rules may name any entity, placement, level, table, menu or sound.
        others = [Level(name=each.name, named=each.named) for each in game.levels if each.name != level.name]
        alone = level.model_copy(update={"own": {"places": level.own["places"]}})
        return game.model_copy(update={"rules": (), "levels": (alone, *(others if level.rules else ()))})


def _item_looks(game: Game) -> dict[str, str]:
    """By the kind of item, the first Collectible with a model that gives it. What only heals has none."""
    return {
        item["kind"]: "" if item["heal"] > 0 and item["score"] == 0 else name
        for name, entity in reversed(game.entities.items())
        if (item := entity.components.get("Collectible")) and entity.own.get("model")
    }


def _facing(yaw: float) -> Value:
    """Rounded, since platforms disagree on the last bit of a sine."""
    return vector(*(round(-turn(math.radians(yaw)), 6) + 0.0 for turn in (math.sin, math.cos)))
