"""Small scenes: a subject that glows against a patterned ground; and the floor that figures stand on."""

import colorsys
import zlib
from dataclasses import astuple

import numpy as np
from PIL import Image

from gamekiln.assets.art.color import RGB, mix, parse, shade
from gamekiln.assets.art.emblems.drawings import drawing
from gamekiln.assets.art.emblems.request import Emblem
from gamekiln.assets.art.emblems.shading import OUTLINE, grown, paint
from gamekiln.assets.art.png import Pixels
from gamekiln.assets.art.scenery.inks import drawings, ink_colors, trimmed
from gamekiln.assets.art.scenery.noise import Field, speckle, swell
from gamekiln.assets.art.scenery.request import SceneryRequest
from gamekiln.assets.art.scenery.theme import theme_named

PROP_ROOM = 40
"""Rows above a floor's far edge, for what stands on it."""
_DITHER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) / 16 - 0.47
_GREY = 0.3
_SPARKS = 9


def scene(request: Emblem) -> Pixels:
    width, height = request.size
    subject, picture, ramp = drawing(request.subject), ground(request), _ramp(request)
    side = round(height * (1.15 if subject.height else 0.8))
    middle = (width // 2, height // 2 + side // 9 * bool(subject.height))
    for way in (-1, 1) if request.behind else ():
        small = paint(drawing(request.behind), round(height * 0.5), request.color, way < 0)[0]
        _lay(picture, small, (middle[0] + way * width * 3 // 10, middle[1] + way * height // 8), ramp[0])
    _lay(picture, paint(subject, side, None if request.behind else request.color)[0], middle, ramp[5])
    return np.asarray(picture)


def ground(request: Emblem) -> Image.Image:
    ramp = _ramp(request)
    seed = zlib.crc32(f"{request.subject} {request.behind} {request.color}".encode()) % 1000
    pixels = _banded(_light(request, seed) * 3.6, ramp)
    sparks = np.arange(_SPARKS * request.size[0] // 80)
    places = 2 + speckle(sparks[:, None], np.arange(2)[None], seed) * (np.array(request.size) - 4)
    for spark, (x, y) in enumerate(places.astype(int).tolist()):
        arm = spark % 3 == 0
        pixels[y - arm : y + arm + 1, x, :3] = pixels[y, x - arm : x + arm + 1, :3] = ramp[4 + spark % 2]
    return Image.fromarray(pixels).copy()


def _ramp(request: Emblem) -> list[RGB]:
    leading = request.behind or request.subject
    own = parse(request.color or (drawing(leading).color if leading else request.ground))
    glow = mix(own, parse(request.ground), 0.85 if colorsys.rgb_to_hsv(*own)[1] < _GREY else 0.2)
    dark = [mix(OUTLINE, shade(glow, steps), share) for steps, share in ((-3, 0.4), (-3, 0.8), (-2, 0.9), (-1, 0.9))]
    return [*dark, glow, shade(glow, 1.5)]


def _light(request: Emblem, seed: int) -> Field:
    """From 0 to 1, brightest behind the subject."""
    width, height = request.size
    y, x = np.indices((height, width))
    right, down = (x - width / 2) / height, (y - height / 2) / height
    far = np.hypot(right, down)
    patterns = {
        "rays": (np.sin(np.arctan2(down, right) * 10 + seed) > 0) * 0.24,
        "rings": (np.sin(far * 26 + seed) > 0.3) * 0.18,
        "streaks": (speckle((x + y) // 3, (x - y + (x + y) // 3 * 17) // 40, seed) > 0.62) * 0.26,
        "drips": (y > speckle(x // 4, x * 0, seed) * height * 0.8) * 0.22 - 0.2,
    }
    light: Field = 1.05 - far * 1.05 + patterns[request.pattern]
    return light


def _banded(steps: Field, ramp: list[RGB]) -> Pixels:
    y, x = np.indices(steps.shape)
    chosen = np.rint(steps + _DITHER[y % 4, x % 4] * 0.45).clip(0, len(ramp) - 1).astype(int)
    return np.asarray(np.array([(*each, 255) for each in ramp], np.uint8)[chosen])


def _lay(picture: Image.Image, pixels: Pixels, middle: tuple[int, int], halo: RGB) -> None:
    drawn = pixels[..., 3] > 0
    pixels = pixels.copy()
    pixels[grown(drawn) & ~drawn] = (*halo, 255)
    image = Image.fromarray(pixels)
    picture.paste(image, (middle[0] - image.width // 2, middle[1] - image.height // 2), image)


def floor(request: Emblem) -> Pixels:
    """Flagstones of the theme's ground that grow toward the eye and sink into the dark. Its two sides meet."""
    width, height = request.size
    theme = theme_named(request.subject)
    stones, cap = ([parse(f"#{word}") for word in ramp.split()] for ramp in astuple(theme.ramps)[:2])
    y, x = np.indices((height - PROP_ROOM, width))
    depth = np.log1p(y / 9) * 3.4
    course = depth.astype(int)
    count = np.maximum(24 - course * 2, 5)
    along = (x / width + speckle(course, course * 0, 3)) * count + (swell(width, len(y), (9, 4), 5) - 0.5) * 0.12
    stone = speckle(along.astype(int) % count, course, 7)
    joint = (course != np.roll(course, -1, 0)) | (along.astype(int) != (along + count / width).astype(int))
    steps = 4.7 - y / 32 + stone * 0.8 - joint * 1.3 + np.roll(joint, 1, 0) * 0.5
    paved = _banded(steps, [mix(stones[0], OUTLINE, 0.5), *stones])
    drift = swell(width, len(y), (46, 7), 11) + swell(width, len(y), (9, 3), 12) * 0.22 - y / 75 + 0.38
    covered = (drift > 0.36) | (y < 4)
    paved[np.roll(covered, 1, 0) & ~covered, :3] = cap[0]
    lit = 1.3 + np.minimum(drift, 1.3) * 1.0 - y / 70 + (y == 0) - ~np.roll(covered, -1, 0) * 0.8
    paved[covered] = _banded(lit + (speckle(x // 2, y, 9) > 0.95) * 0.8, cap)[covered]
    paved[-1] = paved[-1, 0]
    picture = Image.fromarray(np.concatenate([np.zeros((PROP_ROOM, width, 4), np.uint8), paved]))
    colors = ink_colors(theme.ramps, SceneryRequest(theme="flat"))
    props = [colors[trimmed(each)] for each in drawings(theme.standing)] if request.subject != "flat" else []
    for index in range(12 * bool(props)):
        prop = Image.fromarray(props[index % len(props)])
        left = (index * width // 12 + index * 29 % 23) % (width - prop.width)
        picture.paste(prop, (left, PROP_ROOM + 2 + index % 3 - prop.height), prop)
    return np.asarray(picture)


def chart(request: Emblem) -> Pixels:
    """Faint coasts and contours, to lay over a map's paper. Opposite sides meet."""
    width, height = request.size
    land = swell(width, height, (64, 48), 2) * 0.75 + swell(width, height, (16, 12), 4) * 0.25
    level = np.digitize(land, [0.5, 0.58, 0.7])
    shore = (level != np.roll(level, 1, 0)) | (level != np.roll(level, 1, 1))
    y, x = np.indices(land.shape)
    ripple = (level == 0) & (y % 8 == x // 2 % 2) & (speckle(np.asarray(x // 8), np.asarray(y // 8), 6) > 0.86)
    pixels = np.full((height, width, 4), (*parse(request.ground), 0), np.uint8)
    pixels[..., 3] = np.where(shore | ripple, 44, level * 12)
    return pixels
