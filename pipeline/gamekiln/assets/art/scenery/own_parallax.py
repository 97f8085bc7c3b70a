"""A level's own parallax pictures, in the place of its theme's backdrop."""

import io
from collections.abc import Mapping
from typing import TYPE_CHECKING

from gamekiln.assets.art.scenery.formats import Backdrop
from gamekiln.graph.model import Game, Level

if TYPE_CHECKING:  # Every save loads this module.
    from PIL.Image import Image


def replaces_backdrop(level: Level) -> bool:
    return any(not layer.front for layer in level.parallax) or bool(level.art and level.art.background)


def making_way(backdrop: Backdrop, game: Game, level: Level) -> Backdrop:
    """Only a colour is left. Above a sky that is lower than the view, it is that of the sky's top edge."""
    if not replaces_backdrop(level):
        return backdrop
    sky = next((layer.sky for layer in level.parallax if not layer.front), level.art and level.art.background)
    color = backdrop.color if game.settings.background or not sky else sky
    return backdrop.model_copy(update={"layers": (), "color": color})


def draw_parallax(
    picture: "Image", game: Game, level: Level, assets: Mapping[str, bytes], corner: tuple[int, int]
) -> None:
    """Those behind the level, placed as camera.gd does. `corner` is the picture's top left in the level."""
    from PIL import Image

    cells = (len(level.rows[0]), len(level.rows)) if level.rows else (0, 0)
    for layer in level.parallax:
        if layer.front or layer.picture.asset not in assets:
            continue
        width, height = (max(1, round(side * layer.scale)) for side in layer.picture.size)
        places = []
        for axis, (side, view) in enumerate(zip((width, height), picture.size, strict=True)):
            rest = (cells[axis] * game.settings.tile_size - view) * layer.anchor[axis]
            moved = (rest - corner[axis]) * layer.speed[axis] + layer.offset[axis]
            start = round((view - side) * layer.anchor[axis] + moved)
            places.append(range(start % side - side, view, side) if layer.repeat[axis] else range(start, start + 1))
        image = Image.open(io.BytesIO(assets[layer.picture.asset])).convert("RGBA")
        image = image.resize((width, height), Image.Resampling.NEAREST)
        for y in places[1]:
            for x in places[0]:
                picture.paste(image, (x, y), image)
