"""The parts of a playing card: its frame, the ribbon for its name, the gem for its cost, and its back."""

import numpy as np
from PIL import Image, ImageDraw

from gamekiln.assets.art.color import RGB, mix, parse, shade
from gamekiln.assets.art.emblems.drawings import Drawing, Part, Shape, drawing
from gamekiln.assets.art.emblems.request import Emblem
from gamekiln.assets.art.emblems.shading import MARGIN, OUTLINE, paint
from gamekiln.assets.art.png import Pixels

BORDER = 5


def frame(request: Emblem) -> Pixels:
    """Open in the middle. `ground` is the metal of its corners."""
    image = _border(request)
    width, height = request.size
    ImageDraw.Draw(image).rectangle((BORDER, BORDER, width - 1 - BORDER, height - 1 - BORDER), (0, 0, 0, 0))
    return np.asarray(_with_corners(image, parse(request.ground)))


def back(request: Emblem) -> Pixels:
    pixels, color = np.array(_border(request)), _color(request)
    inside = pixels[BORDER:-BORDER, BORDER:-BORDER]
    y, x = np.indices(inside.shape[:2])
    pitch = max(4, request.size[0] // 9)
    inside[..., :3] = shade(color, -2.6)
    inside[((x + y) % pitch == 0) | ((x - y) % pitch == 0), :3] = shade(color, -1.6)
    image = Image.fromarray(pixels)
    badge = Image.fromarray(paint(drawing("star"), request.size[0] * 2 // 5, request.ground)[0])
    image.paste(badge, ((image.width - badge.width) // 2, (image.height - badge.height) // 2), badge)
    return np.asarray(image)


def ribbon(request: Emblem) -> Pixels:
    width, height = request.size
    color = _color(request)
    image = Image.new("RGBA", request.size)
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 3, width - 1, height - 1), shade(color, -2.4), OUTLINE)
    pen.rounded_rectangle((2, 0, width - 3, height - 3), 2, shade(color, -0.9), OUTLINE)
    pen.rectangle((3, 2, width - 4, height // 2 - 2), shade(color, -0.4))
    pen.line((4, 1, width - 5, 1), shade(color, 1.4))
    pen.line((4, height - 4, width - 5, height - 4), shade(color, -2))
    pen.rectangle((3, height - 2, width - 4, height - 1), (*OUTLINE, 90))
    return np.asarray(image)


def gem(request: Emblem) -> Pixels:
    def part(ink: str, light: float, kind: str, numbers: tuple[float, ...], style: str) -> Part:
        return Part(ink, light, (Shape(kind, (numbers,), cut=False),), frozenset([style]), (0, 0, 0))

    parts = [part("gold", 0, "star", (50, 50, 52, 43, 8), "plate"), part("main", -0.4, "oval", (50, 50, 36), "matt")]
    pixels = paint(Drawing("", "", (), parts=parts), request.size[0], request.color)[0]
    return np.ascontiguousarray(pixels[MARGIN - 2 : 2 - MARGIN, MARGIN - 2 : 2 - MARGIN])


def _color(request: Emblem) -> RGB:
    return parse(request.color or "#808080")


def _border(request: Emblem) -> Image.Image:
    width, height = request.size
    color = _color(request)
    image = Image.new("RGBA", request.size)
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((0, 0, width - 1, height - 1), 4, shade(color, -1.6), OUTLINE)
    pen.rounded_rectangle((1, 1, width - 3, height - 3), 3, shade(color, 1.1))
    pen.rounded_rectangle((2, 2, width - 3, height - 3), 2, color)
    pen.rectangle((BORDER - 1, BORDER - 1, width - BORDER, height - BORDER), mix(OUTLINE, color, 0.2))
    for y in range(16, height - 14, 6):
        for x in (2, width - 4):
            pen.line((x, y + 1, x + 1, y), shade(color, -1))
    return image


def _with_corners(image: Image.Image, metal: RGB) -> Image.Image:
    corner = Image.new("RGBA", (14, 14))
    pen = ImageDraw.Draw(corner)
    pen.polygon([(2, 0), (13, 0), (13, 2), (10, 5), (7, 5), (5, 7), (5, 10), (2, 13), (0, 13), (0, 2)], metal, OUTLINE)
    pen.line([(1, 11), (1, 2), (2, 1), (11, 1)], shade(metal, 1.6))
    pen.line([(4, 10), (4, 7), (7, 4), (10, 4)], shade(metal, -1.4))
    for turn, place in enumerate([(0, 0), (0, 1), (1, 1), (1, 0)]):
        turned = corner.rotate(90 * turn)
        image.paste(turned, (place[0] * (image.width - 14), place[1] * (image.height - 14)), turned)
    return image
