"""The pixels of a map's own art: its pages, and the sprites of the entities that wear its tiles."""

from collections.abc import Iterator

import numpy as np
from PIL import Image

from gamekiln.assets.art.importers.images import resampled
from gamekiln.assets.art.png import Pixels, encode_png
from gamekiln.assets.art.sprites.pack import Packed, Reel, pack
from gamekiln.assets.maps.art.shown import decoded, lies_within
from gamekiln.graph.map_art import FLIP_X, FLIP_Y, TRANSPOSE, MapSprite, Page, Stamp
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, Outputs

_FPS = 10


def page_files(page: Page, files: Files) -> Outputs:
    rows = -(-(page.starts[-1] + page.stamps[-1].length) // page.columns)
    sheet = np.zeros((rows * page.slot[1], page.columns * page.slot[0], 4), np.uint8)
    for number, stamp in enumerate(page.stamps):
        for at, pixels in enumerate(_frames(stamp, files)):
            left, top, _, _ = page.box(number, at)
            sheet[top : top + pixels.shape[0], left : left + pixels.shape[1]] = pixels
    return {page.image: encode_png(sheet)}


def map_sprite(name: str, sprite: MapSprite, files: Files) -> Packed:
    frames = list(_frames(sprite.stamp, files))
    if sprite.degrees:
        frames = [np.array(Image.fromarray(each).rotate(-sprite.degrees, expand=True)) for each in frames]
    frames = [(each * (1, 1, 1, sprite.alpha)).round().astype(np.uint8) for each in frames]
    durations = [frame.milliseconds * _FPS / 1000 for frame in sprite.stamp.frames] if len(frames) > 1 else []
    whole = np.ones(frames[0].shape[:2], bool)
    packed = pack(name, {"idle": Reel(frames, _FPS, durations=durations)}, scale=sprite.scale, body=whole)
    return Packed(packed.sheet.model_copy(update={"offset": sprite.offset}), packed.pixels)


def _frames(stamp: Stamp, files: Files) -> Iterator[Pixels]:
    width, height = stamp.size
    if stamp.color:
        yield np.full((height, width, 4), list(bytes.fromhex(stamp.color[1:])), np.uint8)
    for path, box, key, _ in stamp.frames:
        picture = decoded(files.read(path), path)
        if not lies_within(box, (picture.shape[1], picture.shape[0])):
            raise GamekilnError(f"{path} became smaller during the build", "build again")
        pixels = picture[box[1] : box[1] + box[3], box[0] : box[0] + box[2]]
        if key:
            pixels = pixels * (pixels != list(bytes.fromhex(key[1:]))).any(axis=2, keepdims=True)
        pixels = pixels.swapaxes(0, 1) if stamp.flips & TRANSPOSE else pixels
        pixels = np.ascontiguousarray(
            pixels[:: -1 if stamp.flips & FLIP_Y else 1, :: -1 if stamp.flips & FLIP_X else 1]
        )
        if pixels.shape[:2] != (height, width):
            grows = width >= pixels.shape[1] and height >= pixels.shape[0]
            pixels = resampled(pixels, width, height, Image.Resampling.NEAREST if grows else Image.Resampling.BOX)
        yield np.tile(pixels, (stamp.copies[1], stamp.copies[0], 1))
