"""Clips for a sprite that came as one still picture."""

import numpy as np

from gamekiln.assets.art.png import Pixels
from gamekiln.assets.art.sprites.pack import Reel

_MARGIN = 3


def animate(picture: Pixels) -> dict[str, Reel]:
    """Breathing, bobbing and leaning, by moving whole rows of the RGBA picture so that its pixels stay square."""
    height = picture.shape[0]
    padded = np.pad(picture, ((_MARGIN, _MARGIN), (_MARGIN, _MARGIN), (0, 0)))
    rows = np.arange(padded.shape[0])
    ground, waist = _MARGIN + height, _MARGIN + height * 3 // 4

    def pose(squash: int = 0, lean: int = 0, rise: int = 0) -> Pixels:
        source = np.where(rows < waist + min(squash, 0), rows - squash, np.maximum(rows, waist))
        frame = padded.take(source, axis=0, mode="clip")
        shifts = np.rint(np.clip((ground - rows) / height, 0, 1) * lean).astype(int)
        leaning = np.stack([np.roll(row, shift, axis=0) for row, shift in zip(frame, shifts, strict=True)])
        return np.roll(leaning, -rise, axis=0)

    return {
        "idle": Reel([pose(), pose(squash=1)], fps=2.5),
        "run": Reel([pose(lean=1), pose(lean=1, rise=1), pose(), pose(squash=1)], fps=10),
        "jump": Reel([pose(squash=-2)], loop=False),
        "fall": Reel([pose(squash=-1)]),
        "hurt": Reel([pose(squash=1, lean=-2)], loop=False),
        "attack": Reel([pose(lean=-1), pose(lean=3)], fps=10, loop=False),
        "die": Reel([pose(squash=height * step // 5) for step in (1, 2, 3)], fps=12, loop=False),
    }
