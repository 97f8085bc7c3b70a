"""The one place that decodes a user's image, to 8-bit RGBA, and takes out a background saved in a solid colour."""

import io
import struct
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

import numpy as np
from PIL import Image, ImageOps, ImageSequence, UnidentifiedImageError

from gamekiln.assets.art.color import RGB
from gamekiln.assets.art.importers.ase import decode_ase, is_ase
from gamekiln.assets.art.png import Pixels
from gamekiln.assets.art.sprites.trace import Mask
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files

SUFFIXES = (".png", ".gif", ".bmp", ".webp", ".jpg", ".jpeg")
MAX_SIDE = 8192
MAX_PIXELS = 4096 * 4096
"""In all the frames of one sprite."""
MAX_FRAMES = 4096
_FORMATS = ("PNG", "GIF", "BMP", "WEBP", "JPEG")
_PNG_DEPTH_AT = 24
ColorKey = RGB | Literal["auto", "none"]

_CLASSIC_KEYS = ((255, 0, 255), (0, 255, 0), (0, 255, 255), (0, 0, 255), (0, 128, 128))
_MOST_OF_THE_BORDER = 0.7


def read_image(path: str, files: Files) -> Pixels:
    return decode_image(files.read(path), path)


def decode_image(data: bytes, path: str) -> Pixels:
    """Of an animation, the first frame."""
    if is_ase(data):
        return decode_ase(data, path, check_size, only_first=True).frames[0][0]
    with _opened(data, path) as image:
        return _rgba(image, data)


def read_animation(path: str, files: Files) -> list[tuple[Pixels, float]]:
    """Each frame of a GIF, APNG, WebP or Aseprite file with its milliseconds. A still image is one frame."""
    data = files.read(path)
    if is_ase(data):
        return decode_ase(data, path, check_size).frames
    frames: list[tuple[Pixels, float]] = []
    with _opened(data, path) as image:
        for frame in ImageSequence.Iterator(image):
            check_size(path, frame.width, frame.height, len(frames) + 1)
            frames.append((_rgba(frame, data), float(frame.info.get("duration", 0))))
    return frames


def check_size(path: str, width: int, height: int, frames: int = 1) -> None:
    check_frames(path, frames)
    if max(width, height) > MAX_SIDE or width * height * frames > MAX_PIXELS:
        count = f"{frames} or more frames of " if frames > 1 else ""
        raise too_large(path, f": {count}{width}x{height} pixels")


def check_frames(path: str, frames: int) -> None:
    if frames > MAX_FRAMES:
        raise GamekilnError(f"{path} has more than {MAX_FRAMES} frames", "keep only those that the game shows")


def resampled(pixels: Pixels, width: int, height: int, how: Image.Resampling = Image.Resampling.BOX) -> Pixels:
    return np.array(Image.fromarray(pixels).resize((max(1, width), max(1, height)), how))


@contextmanager
def _opened(data: bytes, path: str) -> Iterator[Image.Image]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
                check_size(path, image.width, image.height)
                yield image
    except Image.DecompressionBombError:
        raise too_large(path) from None
    except UnidentifiedImageError:
        raise GamekilnError(f"{path} is not an image that can be read", _what_to_do(data)) from None
    except (OSError, ValueError, SyntaxError, EOFError, IndexError, struct.error):
        raise GamekilnError(f"{path} is damaged or cut short", "export or copy it again") from None


def too_large(path: str, size: str = "") -> GamekilnError:
    return GamekilnError(f"{path} is too large{size}", "scale it down, to no more pixels in all than 4096x4096")


def _what_to_do(data: bytes) -> str:
    if data.startswith(b"version https://git-lfs"):
        return "it is a Git LFS pointer: run `git lfs pull`"
    if data.startswith(b"ASEF"):
        return "it holds Adobe's colour swatches: name a picture"
    return "save it as a PNG"


def _rgba(image: Image.Image, data: bytes) -> Pixels:
    key = image.info.get("transparency")
    if image.mode.startswith("I"):
        # Pillow would clip 16-bit grey to white.
        grey = np.asarray(image)
        pixels = np.dstack([grey >> 8] * 3 + [np.where(grey == key, 0, 255)]).astype(np.uint8)
    elif image.format == "PNG" and data[_PNG_DEPTH_AT] == 16 and isinstance(key, tuple):
        # Pillow reduces the pixels to 8 bits, but not their transparent colour.
        colors = np.asarray(image)
        pixels = np.dstack([colors, np.where((colors == np.array(key) >> 8).all(axis=2), 0, 255)]).astype(np.uint8)
    else:
        upright = ImageOps.exif_transpose(image) if image.format == "JPEG" else None
        pixels = np.array((upright or image).convert("RGBA"))
    pixels[pixels[..., 3] == 0] = 0
    return pixels


def keyed(images: Sequence[Pixels], key: ColorKey = "auto") -> list[Pixels]:
    """`auto` decides once for all the images, from the first, and leaves alone any art that has transparency."""
    if key == "none" or (key == "auto" and any(image[..., 3].min() < 255 for image in images)):
        return list(images)
    if isinstance(key, tuple):
        return [_without(image, _colored(image, key)) for image in images]
    first = images[0]
    red, green, blue = first[0, 0, :3].tolist()
    corner = (red, green, blue)
    matches = _colored(first, corner)
    if corner in _CLASSIC_KEYS and not matches.all():
        return keyed(images, corner)
    # A crate's outline also runs all round the border, but what it surrounds is a full rectangle.
    if border_of(matches).mean() < _MOST_OF_THE_BORDER or _fills_its_box(~reached_from_border(matches)):
        return list(images)
    return [_without(image, reached_from_border(_colored(image, corner))) for image in images]


def border_of(pixels: np.ndarray) -> np.ndarray:
    return np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])


def reached_from_border(passable: Mask) -> Mask:
    """A flood fill that spreads along whole rows, then whole columns, until it stops growing."""
    reached = passable.copy()
    reached[1:-1, 1:-1] = False
    runs = [np.cumsum(~np.pad(lines, ((0, 0), (1, 0))), dtype=np.int32) for lines in (passable, passable.T)]
    height, width = passable.shape
    labels = runs[0].reshape(height, -1)[:, 1:], runs[1].reshape(width, -1)[:, 1:].T
    count = -1
    while count != (count := int(reached.sum())):
        for label in labels:
            wet = np.zeros(label[-1, -1] + 1, bool)
            wet[label[reached]] = True
            reached = wet[label] & passable
    return reached


def _colored(image: Pixels, color: RGB) -> Mask:
    same: Mask = (image[..., 0] == color[0]) & (image[..., 1] == color[1]) & (image[..., 2] == color[2])
    return same


def _fills_its_box(drawn: Mask) -> bool:
    rows, columns = np.flatnonzero(drawn.any(axis=1)), np.flatnonzero(drawn.any(axis=0))
    return not rows.size or bool(drawn[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1].all())


def _without(image: Pixels, background: Mask) -> Pixels:
    return image * ~background[..., None]
