"""Turns a model's picture into pixel art: no background, cropped, fitted, 16 colours and an outline."""

import numpy as np
from PIL import Image

from gamekiln.assets.art import color
from gamekiln.assets.art.importers.images import border_of, reached_from_border, resampled
from gamekiln.assets.art.png import Pixels
from gamekiln.assets.art.sprites.trace import Mask
from gamekiln.system.errors import GamekilnError

COLORS = 16
_TOLERANCE = (24, 70)
"""How far from the background's colour a pixel may be and still belong to it, in a clean and in a noisy picture."""
_SPECK = 0.02
_WIDER = 1.4
"""A drawing may be this much wider than its collider, rather than shrink."""


def cut_out(picture: Pixels, path: str) -> Pixels:
    """The subject alone, cropped."""
    subject: Mask = picture[..., 3] >= 128
    if border_of(subject).mean() > 0.5:
        subject = ~reached_from_border(_like_background(picture[..., :3].astype(np.int16)))
        # The outermost pixels are part background, and would show as a pale fringe.
        subject &= ~grown(~subject)
    rows, columns = (_extent(subject.sum(axis=axis)) for axis in (1, 0))
    if subject[rows, columns].sum() < 16:
        raise GamekilnError(f"{path} shows nothing but background", "change the prompt or the seed")
    return np.dstack([picture[..., :3], subject * np.uint8(255)])[rows, columns]


def pixel_art(subject: Pixels, width: float, height: float) -> Pixels:
    """The subject at about that size in art pixels, outline included."""
    scale = min((height - 2) / subject.shape[0], (width * _WIDER - 2) / subject.shape[1])
    rows, columns = (max(2, round(side * scale)) for side in subject.shape[:2])
    small = np.pad(resampled(subject, columns, rows, Image.Resampling.LANCZOS), ((1, 1), (1, 1), (0, 0)))
    body = small[..., 3] >= min(110, small[..., 3].max())
    # Coverage rather than a median cut, which would lose small bright things such as eyes.
    reduced = Image.fromarray(small[body][None, :, :3]).quantize(COLORS - 1, Image.Quantize.MAXCOVERAGE, kmeans=2)
    colors = np.asarray(reduced.convert("RGB"))[0]
    red, green, blue = colors.mean(axis=0).astype(int).tolist()
    art = np.zeros_like(small)
    art[grown(body)] = (*color.shade((red, green, blue), -7), 255)
    art[body, :3] = colors
    return art


def grown(mask: Mask) -> Mask:
    padded = np.pad(mask, 1)
    return mask | padded[:-2, 1:-1] | padded[2:, 1:-1] | padded[1:-1, :-2] | padded[1:-1, 2:]


def _like_background(colors: np.ndarray) -> Mask:
    """Backgrounds are seldom as flat as asked, so the colour expected is a plane fitted to the border."""
    y, x = np.indices(colors.shape[:2])
    places = np.dstack([np.ones_like(x), x, y])
    border = border_of(colors)
    off = np.abs(border - np.median(border, axis=0)).max(axis=1)
    # Where the subject touches the border, it is no evidence of the background.
    plain = off <= max(np.median(off) * 2.5, _TOLERANCE[0])
    plane = np.linalg.lstsq(border_of(places)[plain], border[plain], rcond=None)[0]
    apart = np.abs(colors - np.round(places @ plane)).max(axis=2)
    like: Mask = apart <= np.clip(np.median(border_of(apart)) * 4, *_TOLERANCE)
    return like


def _extent(counts: np.ndarray) -> slice:
    """From the first to the last run of lines that holds more than a stray speck."""
    edges = np.flatnonzero(np.diff(counts > 0, prepend=False, append=False)).reshape(-1, 2).tolist()
    kept = [(start, end) for start, end in edges if counts[start:end].sum() > counts.sum() * _SPECK]
    return slice(kept[0][0], kept[-1][1]) if kept else slice(0, 0)
