"""The game's own pictures as the pack holds them: parallax layers, the title screen's, and the icon."""

from functools import lru_cache

import numpy as np
from PIL import Image

from gamekiln.assets.art.color import to_hex
from gamekiln.assets.art.importers.images import decode_image, keyed, resampled
from gamekiln.assets.art.png import Pixels, encode_indexed_png, encode_png
from gamekiln.graph.skin import ICON, SMALL_ICON, Picture, PictureFacts
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, Outputs

_MAGENTA = (255, 0, 255)
_ICON_SIDES = {ICON: 256, SMALL_ICON: 64}


def picture_facts(path: str, files: Files) -> PictureFacts:
    return _facts(files.read(path), path)


@lru_cache(maxsize=32)
def _facts(data: bytes, path: str) -> PictureFacts:
    """Under `watch`, every save of the graph asks again."""
    pixels = _decoded(data, path)
    if not pixels[..., 3].any():
        raise GamekilnError(f"{path} is wholly transparent", "export it again, with its layers visible")
    sky = to_hex(np.median(pixels[0, :, :3], axis=0).astype(np.uint8).tolist())
    return PictureFacts((pixels.shape[1], pixels.shape[0]), sky if pixels[..., 3].min() == 255 else None)


def _decoded(data: bytes, path: str) -> Pixels:
    """In a picture that was saved with no transparency, pure magenta stands for it."""
    pixels = decode_image(data, path)
    return keyed([pixels], _MAGENTA)[0] if pixels[..., 3].min() == 255 else pixels


def read_picture(path: str, files: Files) -> Pixels:
    return _decoded(files.read(path), path)


def picture_files(picture: Picture, files: Files) -> Outputs:
    return {picture.asset: smallest_png(resampled(read_picture(picture.file, files), *picture.size))}


def icon_files(path: str, files: Files) -> Outputs:
    """Square, with the picture in the middle. Pixel art is enlarged by a whole number."""
    pixels, found = read_picture(path, files), {}
    for name, most in _ICON_SIDES.items():
        times = most / max(pixels.shape[:2])
        height, width = (max(1, round(each * (int(times) or times))) for each in pixels.shape[:2])
        how = Image.Resampling.NEAREST if times >= 1 else Image.Resampling.LANCZOS
        side = max(width, height)
        square = np.zeros((side, side, 4), np.uint8)
        top, left = (side - height) // 2, (side - width) // 2
        square[top : top + height, left : left + width] = resampled(pixels, width, height, how)
        found[name] = smallest_png(square)
    return found


def smallest_png(pixels: Pixels) -> bytes:
    colors, indices = np.unique(np.ascontiguousarray(pixels).view(np.uint32), return_inverse=True)
    if len(colors) > 256:
        return encode_png(pixels)
    return encode_indexed_png(indices.reshape(pixels.shape[:2]).astype(np.uint8), colors.view(np.uint8).reshape(-1, 4))
