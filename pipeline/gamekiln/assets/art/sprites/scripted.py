"""Sprites that a generator draws, and the clips and hit zones that generators add to any sprite."""

import base64
from dataclasses import replace

import numpy as np

from gamekiln.assets.art.importers.clips import with_standard_names
from gamekiln.assets.art.png import Pixels
from gamekiln.assets.art.sprites.pack import Packed, Reel, pack
from gamekiln.assets.art.sprites.posing import posed
from gamekiln.assets.art.sprites.sheet import Zone
from gamekiln.assets.art.sprites.trace import trace
from gamekiln.generators.failure import GeneratorError
from gamekiln.generators.results import Additions, Frame, PixelZone, SpriteResult
from gamekiln.generators.runner import Runner
from gamekiln.graph.model import Generator
from gamekiln.system.files import Files

_OPAQUE = 128
_MOST_ZONES = 16


def scripted_sprite(name: str, generator: Generator, pixel_size: int, files: Files, runner: Runner) -> Packed:
    result = runner.run(generator, SpriteResult, files)
    idle = result.clips["idle"]
    width, height = idle.frames[0].size
    for clip_name, clip in result.clips.items():
        for number, frame in enumerate(clip.frames):
            if frame.size != (width, height):
                message = f"frame {number} of {clip_name!r} is {frame.size[0]}x{frame.size[1]} pixels"
                raise GeneratorError(message, f"draw every frame at the first one's {width}x{height}", clip.origin)
    reels = {key: Reel(list(map(_pixels, clip.frames)), clip.fps, clip.loop) for key, clip in result.clips.items()}
    if not (reels["idle"].frames[0][..., 3] >= _OPAQUE).any():
        hint = "draw the body in it: its opaque pixels are what collides"
        raise GeneratorError("the first frame of 'idle' is empty", hint, idle.origin)
    return pack(name, with_standard_names(reels), scale=result.scale or pixel_size, anchor=result.anchor)


def with_additions(packed: Packed, generators: tuple[Generator, ...], files: Files, runner: Runner) -> Packed:
    """Each script sees the sprite as it was drawn. Poses add up, in order."""
    left, top, width, height = (max(round(each), 0) for each in packed.sheet.box)
    body = packed.frames("idle")[0][top : top + height, left : left + width]
    picture = {"size": body.shape[1::-1], "rgba": base64.b64encode(body.tobytes()).decode()}
    results = [runner.run(generator, Additions, files, picture) for generator in generators]
    zones = list(packed.sheet.zones)
    for zone in (zone for result in results for zone in result.zones):
        if any(zone.name == other.name for other in zones):
            raise GeneratorError(f"there is already a zone named {zone.name!r}", "name each one apart", zone.origin)
        if len(zones) == _MOST_ZONES:
            raise GeneratorError(f"a sprite has at most {_MOST_ZONES} zones", "join some of them", zone.origin)
        zones.append(_traced(zone, body, left, top))
    packed = replace(packed, sheet=packed.sheet.model_copy(update={"zones": tuple(zones)}))
    for clip in (clip for result in results for clip in result.clips):
        packed = posed(packed, clip)
    return packed


def _traced(zone: PixelZone, body: Pixels, left: int, top: int) -> Zone:
    height, width = body.shape[:2]
    mask = np.zeros((height, width), np.bool_)
    for x, y in zone.pixels:
        if x >= width or y >= height:
            message = f"the pixel ({x}, {y}) of {zone.name!r} is outside the body, which is {width}x{height}"
            raise GeneratorError(message, "choose from body.pixels()", zone.origin)
        mask[y, x] = body[y, x, 3] >= _OPAQUE
    if not mask.any():
        raise GeneratorError(f"the zone {zone.name!r} covers nothing drawn", "choose from body.pixels()", zone.origin)
    return Zone(name=zone.name, factor=zone.factor, polygon=tuple((x + left, y + top) for x, y in trace(mask)))


def _pixels(frame: Frame) -> Pixels:
    return np.frombuffer(base64.b64decode(frame.rgba), np.uint8).reshape(frame.size[1], frame.size[0], 4)
