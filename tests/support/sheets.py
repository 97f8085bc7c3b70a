"""Frames that tests can tell apart after they have been imported."""

import numpy as np


def figure(number, left=4, top=4):
    """A 16x16 frame with a 6x10 body, known by its red channel."""
    frame = np.zeros((16, 16, 4), np.uint8)
    frame[top : top + 10, left : left + 6] = (number, 90, 40, 255)
    frame[top, left] = 0
    return frame


def sheet_of(*rows):
    return np.vstack([np.hstack([figure(n) if n else figure(1) * 0 for n in row]) for row in rows])


def numbers(packed):
    return {clip: [int(frame[..., 0].max()) for frame in packed.frames(clip)] for clip in packed.sheet.animations}
