"""The parts of a level's scene that any kit can use: its root, its backdrop and its tile layers."""

import math
from collections.abc import Mapping
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from gamekiln.assets.art.scenery.dress import NO_TILE, dress
from gamekiln.assets.art.scenery.formats import LAYERS, Backdrop, Tileset, read_backdrop
from gamekiln.assets.art.scenery.own_parallax import making_way
from gamekiln.assets.art.scenery.request import scenery_request
from gamekiln.engine import layout
from gamekiln.engine.map_art import add_map_art
from gamekiln.engine.parallax import add_parallax
from gamekiln.engine.scene import ROOT, Properties, Resource, Scene
from gamekiln.engine.text import Value, color, construct, points, vector
from gamekiln.graph.model import Camera, Game, Level

TERRAIN = "Terrain"
_DATA_FORMAT = bytes(2)
_WORDS_PER_CELL = 6
_ONE_WAY_THICKNESS = 0.25
_BEHIND_EVERYTHING = -100
_OVER_ENTITIES = 3
_IGNORES_MOUSE = 2
_DIRECTIONS = {"right": (1, 0), "left": (-1, 0), "up": (0, -1), "down": (0, 1)}
_WIDEST_VIEW = 3
"""How many times wider than the game's viewport a window can be and still be filled by the backdrop."""


def start_level(
    game: Game, level: Level, assets: Mapping[str, bytes], script: str = "", own: Properties | None = None
) -> Scene:
    """A scene with the level's root and its backdrop. `script` extends KilnLevel, and `own` is what it exports."""
    backdrop = making_way(read_backdrop(scenery_request(game, level).key, assets), game, level)
    scene = Scene()
    root: dict[str, Value] = {
        "script": scene.load(script or layout.runtime_script("level")),
        **(own or {}),
        "title": level.title or None,
        "graph_path": level.path,
        "rules": layout.res(layout.level_rules(level.name)) if level.rules else None,
        "camera": _camera(game, level.camera),
        "look": {"background": color(backdrop.color), "theme": level.theme},
    }
    scene.node("Level", "Node2D", None, root)
    view = max(game.settings.viewport) / game.settings.zoom * _WIDEST_VIEW
    _add_backdrop(scene, backdrop, view)
    add_parallax(scene, "Backdrop/Layers", level.parallax, view)
    return scene


def _camera(game: Game, camera: Camera) -> Value:
    if camera.mode == "follow":
        return None
    tile = game.settings.tile_size
    return {
        "at": vector(*((cell + 0.5) * tile for cell in camera.at)) if camera.at else None,
        "direction": vector(*_DIRECTIONS[camera.direction]),
        "edge": camera.edge,
        "mode": camera.mode,
        "size": vector(*camera.size),
        "speed": float(camera.speed),
    }


def add_tile_layers(scene: Scene, game: Game, level: Level, assets: Mapping[str, bytes]) -> None:
    """The level's rows as a layer named Terrain, and the theme's decoration."""
    dressing = dress(game, level, assets)
    tileset = dressing.tileset
    for layer in (each for each in dressing.layers if each.name == TERRAIN or not level.art):
        properties: dict[str, Value] = {
            "z_index": _OVER_ENTITIES if layer.name == "Front" else None,
            "visible": False if level.art else None,
            "scale": vector(tileset.scale, tileset.scale),
            "tile_set": scene.load(layout.tile_set(scenery_request(game, level).key), "TileSet"),
            "collision_enabled": None if layer.name == TERRAIN else False,
            "tile_map_data": _tile_map_data(layer.cells, layer.origin, tileset.columns),
        }
        scene.node(layer.name, "TileMapLayer", ROOT, properties)
    if level.art:
        add_map_art(scene, level.art, layout.kit_script(game.kit, "view/map_art"))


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


@lru_cache(maxsize=32)
def tile_set(tileset: Tileset) -> bytes:
    """Solid tiles collide as whole squares, which a TileMapLayer merges into shapes with no seams."""
    resource = Resource()
    size = construct("Vector2i", (tileset.tile_pixels, tileset.tile_pixels))
    source: dict[str, Value] = {
        "texture": resource.load(layout.asset(tileset.image)),
        "texture_region_size": size,
        "use_texture_padding": False,
    }

    def add(tiles: range, heights: tuple[float, float] | None = None, oneway: bool = False, seconds: float = 0) -> None:
        own: dict[str, Value] = {}
        if tiles.step > 1:
            own = {"animation_speed": round(1 / seconds, 3), "animation_frames_count": tiles.step}
        own["0"] = 0
        if heights:
            own["0/physics_layer_0/polygon_0/points"] = _collider(tileset.tile_pixels, heights, oneway)
            own["0/physics_layer_0/polygon_0/one_way"] = oneway or None
        for tile in tiles:
            row, column = divmod(tile, tileset.columns)
            source.update({f"{column}:{row}/{key}": value for key, value in own.items()})

    add(tileset.solid, (1, 1))
    add(tileset.oneway, (1, 1), oneway=True)
    add(range(tileset.oneway.stop, tileset.count))
    for coat in tileset.coats:
        add(
            range(coat.first, coat.first + coat.count * coat.frames, coat.frames),
            coat.heights,
            coat.oneway,
            coat.seconds,
        )
    properties: dict[str, Value] = {
        "tile_size": size,
        "physics_layer_0/collision_layer": 1,
        "sources/0": resource.embed("TileSetAtlasSource", source),
        "metadata/dressing": _dressing(tileset),
    }
    return resource.encode("TileSet", properties)


def _collider(side: int, heights: tuple[float, float], oneway: bool) -> Value:
    half = side / 2
    left, right = (half - height * side for height in heights)
    bottom = side * _ONE_WAY_THICKNESS - half if oneway else half
    return points(dict.fromkeys([(-half, left), (half, right), (half, bottom), (-half, bottom)]))


def _dressing(tileset: Tileset) -> Value:
    """What the view needs to lay the tiles again when a cell changes."""
    wanted = {"on", "layer", "joins", "deep", "first", "phases", "frames"}
    return {
        "coats": [coat.model_dump(include=wanted) | {"table": bytes.fromhex(coat.table)} for coat in tileset.coats],
        "colors": {name: color(text) for name, text in tileset.colors},
        "columns": tileset.columns,
        "floor": NO_TILE if tileset.floor is None else tileset.floor,
        "front_z": _OVER_ENTITIES,
        "layers": LAYERS,
        "props": [
            {"first": prop.first, "place": prop.place, "size": construct("Vector2i", (prop.columns, prop.rows))}
            for prop in tileset.props
        ],
    }


def _tile_map_data(cells: NDArray[np.int16], origin: tuple[int, int], atlas_columns: int) -> bytes:
    """For each tile: its cell, its source, its place in the atlas and its alternative, as 16-bit words."""
    rows, columns = np.nonzero(cells >= 0)
    words = np.zeros((len(rows), _WORDS_PER_CELL), "<i2")
    words[:, 0], words[:, 1] = columns + origin[0], rows + origin[1]
    words[:, 4], words[:, 3] = np.divmod(cells[rows, columns], atlas_columns)
    return _DATA_FORMAT + words.tobytes()
