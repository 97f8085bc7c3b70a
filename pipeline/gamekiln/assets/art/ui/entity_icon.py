"""An entity's look at the size of an icon, for the HUD and for menus."""

import io
from collections.abc import Mapping

import numpy as np
from PIL import Image, ImageDraw

from gamekiln.assets.art.png import encode_png
from gamekiln.assets.art.sprites.sheet import image_path, parse_sheet, sheet_path
from gamekiln.assets.art.ui.sheets import COLORS
from gamekiln.graph.model import Entity, Shape

LARGEST = 16
_SHAPE_SIDE = 11


def entity_icon(name: str, entity: Entity, assets: Mapping[str, bytes]) -> bytes:
    data = assets.get(sheet_path(name)) if entity.sprite else None
    image = _first_frame(data, assets[image_path(name)]) if data else _swatch(entity.shape)
    return encode_png(np.asarray(image))


def _first_frame(sheet_data: bytes, picture: bytes) -> Image.Image:
    sheet = parse_sheet(sheet_data)
    clip = sheet.animations.get("idle") or next(iter(sheet.animations.values()))
    (column, row), (width, height) = clip.frames[0], sheet.frame_size
    image = Image.open(io.BytesIO(picture)).convert("RGBA")
    image = image.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))
    image = image.crop(image.getchannel("A").getbbox())
    if max(image.size) > LARGEST:
        image.thumbnail((LARGEST, LARGEST), Image.Resampling.BOX, None)
        # Soft edges would be a blur among pixel art.
        image.putalpha(image.getchannel("A").point(lambda alpha: 255 * (alpha >= 96)))
    return image


def _swatch(shape: Shape) -> Image.Image:
    image, last = Image.new("RGBA", (_SHAPE_SIDE, _SHAPE_SIDE)), _SHAPE_SIDE - 1
    pen = ImageDraw.Draw(image)
    if shape.type in ("triangle", "spikes"):
        pen.polygon([(0, last), (last // 2, 0), (last, last)], shape.color, COLORS["k"])
    elif shape.type in ("circle", "capsule"):
        pen.ellipse((0, 0, last, last), shape.color, COLORS["k"])
    else:
        pen.rectangle((0, 0, last, last), shape.color, COLORS["k"])
    return image
