"""One scene for each level: its backdrop, its tile layers and its placements."""

import math
from collections import Counter
from collections.abc import Mapping

from gamekiln.assets.art.scenery.dress import dress
from gamekiln.assets.art.scenery.formats import Backdrop, read_backdrop
from gamekiln.assets.art.scenery.request import scenery_request
from gamekiln.engine import layout
from gamekiln.engine.entities import parameters
from gamekiln.engine.scene import ROOT, Scene
from gamekiln.engine.text import Value, color, construct, vector
from gamekiln.engine.tiles import tile_map_data
from gamekiln.graph.manifest.spec import Manifest
from gamekiln.graph.model import Game, Level
from gamekiln.graph.placing import position

TERRAIN = "Terrain"
_BEHIND_EVERYTHING = -100
_IGNORES_MOUSE = 2
_WIDEST_VIEW = 3
"""How many times wider than the game's viewport a window can be and still be filled by the backdrop."""


def level_scene(game: Game, level: Level, assets: Mapping[str, bytes], manifest: Manifest) -> bytes:
    key = scenery_request(game, level).key
    backdrop = read_backdrop(key, assets)
    scene = Scene()
    root: dict[str, Value] = {
        "script": scene.load(layout.kit_script("action", "level")),
        "title": level.title or None,
        "graph_path": level.path,
        "size": construct("Vector2i", (len(level.rows[0]), len(level.rows))),
        "rules": layout.res(layout.level_rules(level.name)) if level.rules else None,
        "look": {"background": color(backdrop.color), "theme": level.theme},
    }
    scene.node("Level", "Node2D", None, root)
    _add_backdrop(scene, backdrop, max(game.settings.viewport) / game.settings.zoom * _WIDEST_VIEW)
    dressing = dress(game, level, assets)
    tileset = dressing.tileset
    for layer in dressing.layers:
        properties: dict[str, Value] = {
            "scale": vector(tileset.scale, tileset.scale),
            "tile_set": scene.load(layout.tile_set(key), "TileSet"),
            "collision_enabled": None if layer.name == TERRAIN else False,
            "tile_map_data": tile_map_data(layer.cells, layer.origin, tileset.columns),
        }
        scene.node(layer.name, "TileMapLayer", ROOT, properties)
    return scene.encode(editable=_add_placements(scene, game, level, manifest))


def _add_backdrop(scene: Scene, backdrop: Backdrop, view: float) -> None:
    parent = scene.node("Backdrop", "Node2D", ROOT)
    sky = scene.node("Sky", "CanvasLayer", parent, {"layer": _BEHIND_EVERYTHING})
    fill = {"anchor_right": 1.0, "anchor_bottom": 1.0, "mouse_filter": _IGNORES_MOUSE}
    scene.node("Color", "ColorRect", sky, {**fill, "color": color(backdrop.color)})
    layers = scene.node("Layers", "Node2D", parent)
    for layer in backdrop.layers:
        width, height = (side * backdrop.scale for side in layer.size)
        motion: dict[str, Value] = {
            "scroll_scale": vector(*layer.scroll),
            "repeat_size": vector(width, height if layer.repeat_y else 0),
            "autoscroll": vector(layer.drift, 0) if layer.drift else None,
            # Half of the copies go on each side of the view's corner.
            "repeat_times": 2 * math.ceil(view / (min(width, height) if layer.repeat_y else width)),
        }
        picture: dict[str, Value] = {
            "position": vector(0, layer.top * backdrop.scale),
            "scale": vector(backdrop.scale, backdrop.scale),
            "texture": scene.load(layout.asset(layer.image)),
            "centered": False,
        }
        scene.node("Picture", "Sprite2D", scene.node(layer.name.title(), "Parallax2D", layers, motion), picture)


def _add_placements(scene: Scene, game: Game, level: Level, manifest: Manifest) -> list[str]:
    """Returns the nodes that have parameters of their own."""
    parent = scene.node("Entities", "Node2D", ROOT)
    customised: list[str] = []
    taken: Counter[str] = Counter()
    for placement in level.placements:
        # The name identifies a placement from one build to the next, so that `watch` can keep its state.
        name = f"{placement.entity}_{placement.column}_{placement.row}"
        taken[name] += 1
        name += f"-{taken[name]}" if taken[name] > 1 else ""
        place = {"position": vector(*position(game, placement))}
        node = scene.instance(name, layout.entity_scene(placement.entity), parent, place)
        for component, values in placement.components.items():
            scene.override(component, node, parameters(manifest[component], values))
        if placement.components:
            customised.append(node)
    return customised
