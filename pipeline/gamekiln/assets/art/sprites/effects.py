"""Whole-frame changes that a clip can ask for with `~name` or `~name:amount`. They move pixels and never blend them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from gamekiln.assets.art.png import Pixels


class Box(NamedTuple):
    """Where the body is in a frame."""

    x: int
    y: int
    width: int
    height: int


EYES = np.zeros(128, np.bool_)
EYES[list(b"KW")] = True
_BRIGHTER = np.frombuffer(bytes.maketrans(b"12345abghlmuv", b"34555bchimnvx"), np.uint8)
# The (y, x) of each shard's middle, from -1 to 1 across the body.
_SHARDS = np.array([(-0.7, -0.15), (-0.4, 0.6), (0.25, 0.7), (0.65, 0.15), (0.5, -0.6), (-0.25, -0.7), (0, 0)])


def _sample(frame: Pixels, rows: list[int], columns: list[int]) -> Pixels:
    # A frame's border is empty, so clipping reads nothing from beyond it.
    return frame.take(rows, axis=0, mode="clip").take(columns, axis=1, mode="clip")


def squash(frame: Pixels, box: Box, amount: int) -> Pixels:
    """Lower and wider (or, below 0, taller and thinner), with the feet where they were and the eyes whole."""
    has_eyes = EYES[frame].max(axis=1).tolist()
    waist = box.y + box.height * 0.72
    spare = sorted(range(box.y + 1, box.y + box.height - 1), key=lambda y: (has_eyes[y], abs(y - waist)))[: abs(amount)]
    rows = list(range(frame.shape[0]))
    rows = [0] * amount + [y for y in rows if y not in spare] if amount > 0 else sorted(rows + spare)[-amount:]
    spread, left, right = int(amount / 2), box.x + box.width // 5, box.x + box.width - 2
    columns = [
        min(x + spread, left) if x < left else max(x - spread, right) if x > right else x for x in range(frame.shape[1])
    ]
    return _sample(frame, rows, columns)


def lean(frame: Pixels, box: Box, amount: int) -> Pixels:
    """The top moves forward by `amount` while the feet stay."""
    height, width = frame.shape[:2]
    shifts = np.rint(np.clip((box.y + box.height - 1 - np.arange(height)) / box.height * 1.5, 0, 1) * amount)
    columns = np.clip(np.arange(width) - shifts.astype(int)[:, None], 0, width - 1)
    return np.take_along_axis(frame, columns, axis=1)


def rise(frame: Pixels, box: Box, amount: int) -> Pixels:
    return frame.take(np.arange(frame.shape[0]) + amount, axis=0, mode="clip")


def narrow(frame: Pixels, box: Box, amount: int) -> Pixels:
    """Turned about the upright axis until it is `amount` percent as wide; below 0, seen from behind."""
    middle = box.x + box.width / 2
    columns = [int(middle + (x + 0.5 - middle) * 100 / amount) for x in range(frame.shape[1])]
    return frame.take(columns, axis=1, mode="clip")


def shut(frame: Pixels, box: Box, amount: int) -> Pixels:
    """Closed eyes: each becomes a line along its lower edge, with the face drawn down over the rest."""
    closed = frame.copy()
    eyes = EYES[frame]
    for y, x in np.argwhere(eyes).tolist():
        closed[y, x] = closed[y - 1, x] if eyes[y + 1, x] else ord("K")
    return closed


def shine(frame: Pixels, box: Box, amount: int) -> Pixels:
    """A slanting glint, `amount` percent of the way across."""
    diagonal = np.add.outer(np.arange(frame.shape[0]) - box.y, np.arange(frame.shape[1]) - box.x)
    return np.where(abs(diagonal - (box.width + box.height) * amount / 100) < 1.6, _BRIGHTER[frame], frame)


def glow(frame: Pixels, box: Box, amount: int) -> Pixels:
    return _BRIGHTER[frame]


def topple(frame: Pixels, box: Box, amount: int) -> Pixels:
    """On its back, on the ground."""
    turned = np.rot90(frame[: box.y + box.height, max(box.x - 1, 0) :])
    fallen = np.zeros_like(frame)
    turned = turned[-(box.y + box.height) :, -(box.x + box.width + (box.height - box.width) // 2) :]
    fallen[box.y + box.height - turned.shape[0] : box.y + box.height, : turned.shape[1]] = turned
    return fallen


def scatter(frame: Pixels, box: Box, amount: int) -> Pixels:
    """Broken into shards that fly outward and shrink as `amount` goes from 1 to 3."""
    size = np.array([box.height, box.width])
    points = np.argwhere(frame)
    distances = ((points[:, None] - (box.y, box.x) - (_SHARDS + 1) / 2 * (size - 1)) ** 2).sum(axis=2)
    reach = (min(size) ** 2, max(size) ** 2 / 24, max(size) ** 2 / 150 + 0.3)[amount - 1]
    kept = distances.min(axis=1) <= reach
    points = points[kept]
    flight = np.rint(_SHARDS * (1.6, 3.6, 5.4)[amount - 1] - (1, 0)).astype(int)
    moved = np.clip(points + flight[distances[kept].argmin(axis=1)], 1, np.array(frame.shape) - 2)
    apart = np.zeros_like(frame)
    apart[moved[:, 0], moved[:, 1]] = frame[points[:, 0], points[:, 1]]
    return apart


def retract(frame: Pixels, box: Box, amount: int) -> Pixels:
    """Drawn up into its own top three rows, by `amount` percent."""
    travel, lintel = (box.height - 3) * amount // 100, box.y + 3
    return frame.take([y if y < lintel else y + travel for y in range(frame.shape[0])], axis=0, mode="clip")


EFFECTS: dict[str, Callable[[Pixels, Box, int], Pixels]] = {
    effect.__name__: effect for effect in (squash, lean, rise, narrow, shut, shine, glow, topple, scatter, retract)
}
