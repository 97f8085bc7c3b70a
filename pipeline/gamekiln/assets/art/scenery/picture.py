"""A level as the game shows it, drawn without the engine: for heatmaps, reviews and thumbnails."""

import io
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from gamekiln.assets.art.scenery.dress import TileLayer, dress
from gamekiln.assets.art.scenery.formats import Backdrop, Tileset, backdrop_path, read_backdrop, tileset_path
from gamekiln.assets.art.scenery.own_parallax import draw_parallax, making_way
from gamekiln.assets.art.scenery.request import scenery_request
from gamekiln.assets.art.sprites.sheet import image_path, parse_sheet, sheet_path
from gamekiln.assets.maps.art.picture import draw_art
from gamekiln.graph.model import Game, Level, Shape
from gamekiln.graph.placing import position
from gamekiln.system.files import Files

View = tuple[int, int, int, int]
"""Left, top, width and height, in world pixels."""


def draw_level(
    game: Game, level: Level, assets: Mapping[str, bytes], *, view: View | None = None, entities: bool = True
) -> Image.Image:
    """The whole level or a view of it. Scenery that `assets` lacks is painted, and a missing sprite is its shape."""
    if tileset_path(scenery_request(game, level).key) not in assets:
        level = level.model_copy(update={"tileset": None})
    if level.art and not all(page.image in assets for page in level.art.pages):
        level = level.model_copy(update={"art": None})
    request, assets = scenery_request(game, level), dict(assets)
    if tileset_path(request.key) not in assets:
        from gamekiln.assets.art.scenery.tileset import tileset_files

        drawn = tuple(kind.model_copy(update={"picture": None}) for kind in request.kinds)
        assets |= tileset_files(request.model_copy(update={"kinds": drawn}), Files(Path()))
    if backdrop_path(request.key) not in assets:
        from gamekiln.assets.art.scenery.backdrop import backdrop_files

        assets |= backdrop_files(request)
    view = view or (0, 0, len(level.rows[0]) * request.tile_size, len(level.rows) * request.tile_size)
    picture = draw_backdrop(making_way(read_backdrop(request.key, assets), game, level), assets, view, request.view[1])
    draw_parallax(picture, game, level, assets, view[:2])
    dressing = dress(game, level, assets)
    atlas = np.asarray(_open(assets[dressing.tileset.image]))
    for layer in () if level.art else dressing.layers:
        _draw_tiles(picture, layer, dressing.tileset, atlas, view)
    if level.art:
        draw_art(picture, level.art, assets, view, in_front=False)
    if entities:
        _draw_entities(picture, game, level, assets, view)
    if level.art:
        draw_art(picture, level.art, assets, view, in_front=True)
    return picture


def draw_backdrop(backdrop: Backdrop, assets: Mapping[str, bytes], view: View, painted_height: int) -> Image.Image:
    """The horizon keeps to the bottom of a view that is not as high as the backdrop was painted."""
    left, top, width, height = view
    picture = Image.new("RGB", (width, height), backdrop.color)
    for layer in backdrop.layers:
        image = _scaled(_open(assets[layer.image]), backdrop.scale)
        rows = range(-round(top * layer.scroll[1]) % image.height - image.height, height, image.height)
        for y in rows if layer.repeat_y else [height + (layer.top - painted_height) * backdrop.scale]:
            for x in range(-round(left * layer.scroll[0]) % image.width - image.width, width, image.width):
                picture.paste(image, (x, y), image)
    return picture


def _draw_tiles(picture: Image.Image, layer: TileLayer, tileset: Tileset, atlas: np.ndarray, view: View) -> None:
    pixels, size = tileset.tile_pixels, tileset.tile_pixels * tileset.scale
    left, top = view[0] - layer.origin[0] * size, view[1] - layer.origin[1] * size
    column, row = max(0, left // size), max(0, top // size)
    cells = layer.cells[row : max(0, (top + view[3]) // size + 1), column : max(0, (left + view[2]) // size + 1)]
    tiles = atlas.reshape(-1, pixels, tileset.columns, pixels, 4).swapaxes(1, 2).reshape(-1, pixels, pixels, 4)
    # A row at a time, so that a huge level costs little more memory than its picture.
    for index in np.flatnonzero((cells >= 0).any(axis=1)).tolist():
        strip = tiles[cells[index]] * (cells[index] >= 0)[:, None, None, None]
        image = _scaled(Image.fromarray(strip.swapaxes(0, 1).reshape(pixels, -1, 4)), tileset.scale)
        picture.paste(image, (column * size - left, (row + index) * size - top), image)


def _draw_entities(picture: Image.Image, game: Game, level: Level, assets: Mapping[str, bytes], view: View) -> None:
    drawn, names = game.drawn(), {each.look or each.entity for each in level.placements}
    looks = {name: entity_look(name, drawn[name].shape, assets) for name in names}
    for placement in level.placements:
        image, (right, down) = looks[placement.look or placement.entity]
        x, y = position(game, placement)
        corner = round(x + right - image.width / 2) - view[0], round(y + down - image.height / 2) - view[1]
        picture.paste(image, corner, image)


def entity_look(name: str, shape: Shape, assets: Mapping[str, bytes]) -> tuple[Image.Image, tuple[float, float]]:
    """An entity at rest, and the offset of that image's centre."""
    description = sheet_path(name)
    if description not in assets:
        return _shape_image(shape), (0, 0)
    sheet = parse_sheet(assets[description])
    column, row = (sheet.animations.get("idle") or next(iter(sheet.animations.values()))).frames[0]
    width, height = sheet.frame_size
    box = column * width, row * height, (column + 1) * width, (row + 1) * height
    return _scaled(_open(assets[image_path(name)]).crop(box), sheet.scale), sheet.offset


def _shape_image(shape: Shape) -> Image.Image:
    width, height = (max(1, round(side)) for side in shape.size)
    image = Image.new("RGBA", (width, height))
    pen = ImageDraw.Draw(image)
    if shape.type in ("triangle", "spikes"):
        teeth = max(1, round(width / height)) if shape.type == "spikes" else 1
        pen.polygon([(width * i / teeth / 2, 0 if i % 2 else height) for i in range(2 * teeth + 1)], shape.color)
    elif shape.type != "none":
        radius = 0 if shape.type == "rect" else min(width, height) / 2
        pen.rounded_rectangle((0, 0, width - 1, height - 1), radius, shape.color)
    return image


def _open(data: bytes) -> Image.Image:
    return Image.open(io.BytesIO(data)).convert("RGBA")


def _scaled(image: Image.Image, scale: float) -> Image.Image:
    size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
    return image.resize(size, Image.Resampling.NEAREST)
