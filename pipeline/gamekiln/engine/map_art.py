"""A level's own art as nodes: a TileMapLayer for each tile layer, and sprites for objects and pictures."""

import math
import re
from collections import Counter, defaultdict

import numpy as np

from gamekiln.assets.maps.art.cells import unpacked
from gamekiln.engine import layout
from gamekiln.engine.scene import ROOT, Scene
from gamekiln.engine.text import Code, Value, construct, string_name, vector
from gamekiln.graph.map_art import FLIP_X, FLIP_Y, ArtLayer, Figure, MapArt, Page, Size, Tile, Vector
from gamekiln.graph.model import Game

_OVER_ENTITIES = 10
_FLIPS_AT_BIT = 12
_REPEATS = 2
_DATA_FORMAT = bytes(2)
_NOT_IN_NAMES = re.compile(r'[.:@/"%\x00-\x1f]')


def canvas_pixel_size(game: Game) -> int:
    """World pixels to one of the canvas's. A map's own pixels may be finer than those that Gamekiln draws."""
    size = game.settings.pixel_size
    return 1 if any(side % size for level in game.levels if level.art for side in level.art.scale) else size


def add_map_art(scene: Scene, art: MapArt, script: str) -> None:
    """A node named Map. `script` is the kit's, to move layers for parallax and to redraw the cells that change."""
    root = scene.node("Map", "Node2D", ROOT, {"scale": _unless(art.scale, 1), "script": scene.load(script)})
    tile_set, taken = _TileSets(scene, art), Counter[str]()
    for layer in art.layers:
        name = _NOT_IN_NAMES.sub("_", layer.name[:80]).strip() or "Layer"
        while taken.update([name]) or taken[name] > 1:
            name += f" {taken[name]}"
        common: dict[str, Value] = {
            "modulate": construct("Color", layer.tint) if layer.tint != (1, 1, 1, 1) else None,
            "z_index": _OVER_ENTITIES if layer.in_front else None,
            "position": _unless(layer.position, 0),
            "scale": _unless(layer.scale, 1),
        }
        notes: dict[str, Value] = {
            "metadata/is_terrain": layer.is_terrain or None,
            "metadata/parallax": _unless(layer.parallax, 1),
            "metadata/parallax_origin": vector(*layer.parallax_origin) if layer.parallax != (1, 1) else None,
        }
        if layer.stacks:
            node = scene.node(name, "TileMapLayer", root, common | tile_set.properties(layer, 0) | notes)
            for at in range(1, len(layer.stacks)):
                scene.node(f"Stack{at + 1}", "TileMapLayer", node, tile_set.properties(layer, at))
        else:
            node = scene.node(name, "Node2D", root, common | notes)
            for at, figure in enumerate(layer.figures):
                _add_figure(scene, f"Picture{at + 1}", node, figure, art.pages[figure.page], layer.repeat)


def _unless(pair: Vector, default: float) -> Code | None:
    return None if pair == (default, default) else vector(*pair)


def _add_figure(scene: Scene, name: str, parent: str, figure: Figure, page: Page, repeat: tuple[bool, bool]) -> None:
    texture, frames = scene.load(layout.asset(page.image)), page.stamps[figure.stamp].frames
    properties: dict[str, Value] = {
        "modulate": construct("Color", (1, 1, 1, figure.alpha)) if figure.alpha != 1 else None,
        "position": _unless(figure.position, 0),
        "rotation": math.radians(figure.degrees) or None,
        "scale": _unless(figure.scale, 1),
        "centered": False,
        "offset": _unless(figure.corner, 0),
        "flip_h": bool(figure.flips & FLIP_X) or None,
        "flip_v": bool(figure.flips & FLIP_Y) or None,
    }
    regions = [construct("Rect2", page.box(figure.stamp, at)) for at in range(len(frames))]
    if len(frames) == 1:
        properties |= {"texture": texture, "region_enabled": True, "region_rect": regions[0]}
        if any(repeat):
            properties |= {"texture_repeat": _REPEATS, "metadata/repeat": vector(*repeat)}
        scene.node(name, "Sprite2D", parent, properties)
        return
    unit = frames[0].milliseconds  # Godot starts as if the first frame had a duration of 1.
    steps: list[Value] = [
        {
            "duration": frame.milliseconds / unit,
            "texture": scene.embed("AtlasTexture", {"atlas": texture, "region": region}),
        }
        for frame, region in zip(frames, regions, strict=True)
    ]
    clip: Value = {"frames": steps, "loop": True, "name": string_name("default"), "speed": 1000 / unit}
    properties |= {"sprite_frames": scene.embed("SpriteFrames", {"animations": [clip]}), "autoplay": "default"}
    scene.node(name, "AnimatedSprite2D", parent, properties)


class _TileSets:
    """All have the same tiles, and differ in their grid. A tile that is moved or faded is an alternative."""

    def __init__(self, scene: Scene, art: MapArt) -> None:
        self._scene, self._art = scene, art
        self._sources: dict[int, dict[str, Value]] = {}
        forms: dict[tuple[int, int], dict[tuple[Size, float], int]] = defaultdict(dict)
        words = []
        for tile in art.tiles:
            known = forms[tile.page, tile.stamp]
            is_new = (tile.shift, tile.alpha) not in known
            form = known.setdefault((tile.shift, tile.alpha), len(known))
            row, column = divmod(art.pages[tile.page].starts[tile.stamp], art.pages[tile.page].columns)
            if is_new:
                self._define(tile, column, row, form)
            words.append((tile.page, column, row, form | tile.flips << _FLIPS_AT_BIT))
        self._words = np.array(words, "<i2")
        self._made: dict[Size, Code] = {}

    def properties(self, layer: ArtLayer, stack: int) -> dict[str, Value]:
        columns, rows, tiles = unpacked(layer.stacks[stack])
        return {
            "y_sort_enabled": bool(layer.order) or None,
            "tile_map_data": _DATA_FORMAT
            + np.column_stack([columns, rows, self._words[tiles]]).astype("<i2").tobytes(),
            "tile_set": self._for_grid(layer.grid),
            "x_draw_order_reversed": layer.order == "left" or None,
            "collision_enabled": False,
        }

    def _for_grid(self, grid: Size) -> Code:
        if grid not in self._made:
            # A source can be in only one tile set, and the scene would share equal ones if they had one name.
            name = {"resource_name": f"{grid[0]}x{grid[1]}"}
            sources = {
                f"sources/{page}": self._scene.embed("TileSetAtlasSource", name | source)
                for page, source in sorted(self._sources.items())
            }
            self._made[grid] = self._scene.embed("TileSet", {"tile_size": construct("Vector2i", grid), **sources})
        return self._made[grid]

    def _define(self, tile: Tile, column: int, row: int, form: int) -> None:
        page, name = self._art.pages[tile.page], f"{column}:{row}"
        if tile.page not in self._sources:
            self._sources[tile.page] = {
                "texture": self._scene.load(layout.asset(page.image)),
                "texture_region_size": construct("Vector2i", page.slot),
                "use_texture_padding": False,
            }
        source, frames = self._sources[tile.page], page.stamps[tile.stamp].frames
        if len(frames) > 1 and form == 0:
            source[f"{name}/animation_columns"] = page.columns if len(frames) > page.columns else None
            for at, frame in enumerate(frames):
                source[f"{name}/animation_frame_{at}/duration"] = frame.milliseconds / 1000
        source[f"{name}/{form}"] = 0
        if tile.shift != (0, 0):
            source[f"{name}/{form}/texture_origin"] = construct("Vector2i", (-tile.shift[0], -tile.shift[1]))
        if tile.alpha != 1:
            source[f"{name}/{form}/modulate"] = construct("Color", (1, 1, 1, tile.alpha))
