"""Takes the background out of art that was saved with no transparency."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from gamekiln.assets.art.color import RGB
from gamekiln.assets.art.png import Pixels
from gamekiln.assets.art.sprites.trace import Mask

ColorKey = RGB | Literal["auto", "none"]

_CLASSIC_KEYS = ((255, 0, 255), (0, 255, 0), (0, 255, 255), (0, 0, 255), (0, 128, 128))
_MOST_OF_THE_BORDER = 0.7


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
