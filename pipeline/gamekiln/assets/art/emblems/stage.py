"""The parts of the `sprites` stage that paint a kit's emblems, or fit the game's own pictures in their place."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from PIL import Image, ImageOps

from gamekiln.assets.art.emblems import frames, scenes
from gamekiln.assets.art.emblems.drawings import drawing
from gamekiln.assets.art.emblems.request import Emblem
from gamekiln.assets.art.emblems.shading import MARGIN, paint
from gamekiln.assets.art.palettes import snap
from gamekiln.assets.art.png import Pixels
from gamekiln.assets.art.ui.own_pictures import read_picture, smallest_png
from gamekiln.system.files import Files, Outputs


def emblem_files(requests: Iterable[Emblem], files: Files) -> Outputs:
    return {
        each.asset: _encoded(_fitted(read_picture(each.file, files), each), each) if each.file else _painted(each)
        for each in requests
    }


@lru_cache(maxsize=1024)
def _painted(request: Emblem) -> bytes:
    """Under `watch`, one new picture does not cost the others again."""
    painters = {"icon": _icon, "figure": _figure, "scene": scenes.scene, "floor": scenes.floor, "chart": scenes.chart}
    painters |= {"frame": frames.frame, "ribbon": frames.ribbon, "gem": frames.gem, "back": frames.back}
    return _encoded(painters[request.style](request), request)


def _encoded(pixels: Pixels, request: Emblem) -> bytes:
    return smallest_png(snap(pixels, request.palette))


def _icon(request: Emblem) -> Pixels:
    pixels = paint(drawing(request.subject), request.size[0], request.color)[0]
    return np.ascontiguousarray(pixels[MARGIN - 2 : 2 - MARGIN, MARGIN - 2 : 2 - MARGIN])


def _figure(request: Emblem) -> Pixels:
    """Its foot is the square's, so that what floats goes on floating."""
    stack = paint(drawing(request.subject), request.size[1], request.color, request.mirrored, request.frames)
    rows, columns = (np.flatnonzero(stack[..., 3].any(axis=axes)) for axes in ((0, 2), (0, 1)))
    foot = max(rows[-1] + 1, stack.shape[1] - MARGIN)
    return np.hstack(list(stack[:, rows[0] : foot, columns[0] : columns[-1] + 1]))


def _fitted(pixels: Pixels, request: Emblem) -> Pixels:
    """A scene is filled, and anything else is fitted. Pixel art is enlarged by a whole number."""
    image = Image.fromarray(pixels)
    fills = request.style == "scene" and pixels[..., 3].min() == 255
    if not fills:
        image = image.crop(image.getbbox())
    times = (max if fills else min)(want / have for want, have in zip(request.size, image.size, strict=True))
    if times >= 1:
        whole = int(np.ceil(times) if fills else times)
        image = image.resize((image.width * whole, image.height * whole), Image.Resampling.NEAREST)
    else:
        image = (ImageOps.cover if fills else ImageOps.contain)(image, request.size, Image.Resampling.LANCZOS)
    if request.style != "scene":
        return np.asarray(image)
    ground = scenes.ground(request)
    ground.alpha_composite(image.crop(_middle(image, request.size)))
    return np.asarray(ground)


def _middle(image: Image.Image, size: tuple[int, int]) -> tuple[int, int, int, int]:
    left, top = (image.width - size[0]) // 2, (image.height - size[1]) // 2
    return left, top, left + size[0], top + size[1]
