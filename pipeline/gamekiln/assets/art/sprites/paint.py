"""Paints a generated sprite: poses, then size, outline and colour, all frames at once."""

from itertools import cycle, islice, pairwise

import numpy as np
from numpy.typing import NDArray

from gamekiln.assets.art import color
from gamekiln.assets.art.catalog import ART_PIXEL, art_size, main_color
from gamekiln.assets.art.png import Pixels
from gamekiln.assets.art.smoothing import doubled
from gamekiln.assets.art.sprites.effects import EYES
from gamekiln.assets.art.sprites.inks import OUTLINE, RIM, ink_table
from gamekiln.assets.art.sprites.look import Look
from gamekiln.assets.art.sprites.pack import Packed, Reel, pack
from gamekiln.assets.art.sprites.puppet import WAYS, Puppet
from gamekiln.assets.art.sprites.sheet import Anchor
from gamekiln.assets.art.sprites.source import Kind, Stretches, load_feature, load_kind
from gamekiln.assets.art.sprites.trace import bounds_of
from gamekiln.graph.model import GeneratedSprite, Shape

BRIGHT = 0.35
"""The luminance that has 3:1 contrast with the brightest of the dark backdrops."""
_BRIGHT_SHARE = 0.2
_KEPT_DIM = b"abk"
# The pixels below, right of, left of and above the outline; then, for a large figure, deeper from the top and left.
_EDGES = ((OUTLINE, 1, 1), (OUTLINE, 1, 2), (OUTLINE, -1, 2), (OUTLINE, -1, 1), *((RIM, 1, 1), (RIM, 1, 2)) * 8)


def paint(name: str, request: GeneratedSprite, look: Look, shape: Shape | None = None) -> Packed:
    """`shape` is a collider that the graph chose itself, which the drawing should suit."""
    kind = load_kind(request.kind)
    traits = kind.document.words("traits")
    wanted = {*request.features, *kind.document.words("wears")} - set(kind.document.words("has"))
    worn = sorted(map(load_feature, wanted), key=lambda feature: (int(feature.document.fields["layer"]), feature.name))
    puppet = Puppet(kind, worn, request.seed)
    views = {"": puppet}
    if look.four_ways and "turns" in kind.document.fields:
        views |= {f"_{way}": Puppet(kind, worn, request.seed, way) for way in WAYS}
    motions = {clip + suffix: motion for suffix, view in views.items() for clip, motion in view.motions.items()}
    posed = [
        view.frame(pose, index % 2 == 1)
        for view in views.values()
        for motion in view.motions.values()
        for index, pose in enumerate(motion.poses)
    ]
    codes = _resized(
        _cropped(np.stack([puppet.body(), *posed]), 0), kind, art_size(kind, request, look.tile_size, shape)
    )
    if look.pixel_size < ART_PIXEL:
        codes = doubled(codes)
    codes = _cropped(codes, 1)
    body, codes = codes[0] != 0, codes[1:]
    inks = ink_table(kind, request, worn, look.palette)
    if "flat" not in traits:
        _outline(codes, upright="stacked" not in traits)
    if look.on_dark:
        _light_edges(codes, inks)
    frames = iter(inks.view(np.uint32)[:, 0].take(codes)[..., None].view(np.uint8))
    reels = {}
    for clip, motion in motions.items():
        beats = [pose.beats for pose in motion.poses]
        reels[clip] = Reel([next(frames) for _ in beats], motion.fps, motion.loop, beats if max(beats) > 1 else ())
    stands = look.side_view and "floats" not in traits
    anchor: Anchor = "bottom" if stands else "center"
    return pack(name, reels, scale=look.pixel_size, anchor=anchor, body=body, color=main_color(request))


def _cropped(frames: Pixels, border: int) -> Pixels:
    """Cut evenly from opposite sides, so that the body stays in the middle and a mirrored sprite stays in place."""
    _, height, width = frames.shape
    x, y, used_width, used_height = bounds_of(np.asarray(frames.any(axis=0)))
    cut_x, cut_y = min(x, width - x - used_width), min(y, height - y - used_height)
    kept = frames[:, cut_y : height - cut_y, cut_x : width - cut_x]
    framed = np.zeros((len(frames), kept.shape[1] + 2 * border, kept.shape[2] + 2 * border), np.uint8)
    framed[:, border : border + kept.shape[1], border : border + kept.shape[2]] = kept
    return framed


def _outline(frames: Pixels, upright: bool) -> None:
    """One pixel wide at any size. Without `upright`, none above or below, so that copies join."""
    drawn = frames != 0
    near = np.zeros_like(drawn)
    near[:, :, 1:] |= drawn[:, :, :-1]
    near[:, :, :-1] |= drawn[:, :, 1:]
    if upright:
        near[:, 1:] |= drawn[:, :-1]
        near[:, :-1] |= drawn[:, 1:]
    frames[near & ~drawn] = OUTLINE


def _light_edges(frames: Pixels, inks: Pixels) -> None:
    """Backlight a dark figure, one side after another, until enough of it shows against a dark backdrop."""
    bright = np.array([bool(ink[3]) and color.luminance(ink) >= BRIGHT for ink in inks.tolist()])
    dim = ~bright & ~EYES
    dim[[0, OUTLINE, *_KEPT_DIM]] = False
    for code, step, axis in _EDGES:
        if bright[frames[0]].sum() >= _BRIGHT_SHARE * np.count_nonzero(frames[0]):
            return
        frames[(np.roll(frames, step, axis) == code) & dim[frames]] = RIM


def _resized(frames: Pixels, kind: Kind, size: tuple[int, int]) -> Pixels:
    """Brings the kind's body, in the middle of `frames` (its mask, then the poses), to `size` on the pixel grid."""
    if size == kind.size:
        return frames
    if not (kind.repeat_x or kind.repeat_y):
        return _scaled(frames, kind.size, size)
    columns = _lines(frames.shape[2], kind.size[0], size[0], kind.repeat_x)
    rows = _lines(frames.shape[1], kind.size[1], size[1], kind.repeat_y)
    return frames.take(rows, axis=1, mode="clip").take(columns, axis=2, mode="clip")


def _scaled(frames: Pixels, drawn: tuple[int, int], size: tuple[int, int]) -> Pixels:
    width, height = drawn
    for _ in range(2):
        if size[0] > width and size[1] > height:
            frames, width, height = doubled(frames), width * 2, height * 2
    eyes = EYES[frames[1]]
    columns = _favouring(_lines(frames.shape[2], width, size[0]), eyes.sum(axis=0).tolist())
    rows = _favouring(_lines(frames.shape[1], height, size[1]), eyes.sum(axis=1).tolist())
    scaled = frames.take(rows, axis=1, mode="clip").take(columns, axis=2, mode="clip")
    # Shrinking skips lines, yet the body must still reach all four sides.
    y, x = np.nonzero(frames[0])
    top, left = (len(rows) - size[1]) // 2, (len(columns) - size[0]) // 2
    body = np.zeros_like(scaled[0])
    body[top : top + size[1], left : left + size[0]] = scaled[0, top : top + size[1], left : left + size[0]]
    body[top + _spread(y, size[1]), left + _spread(x, size[0])] = 1
    scaled[0] = body
    return scaled


def _spread(places: NDArray[np.intp], length: int) -> NDArray[np.intp]:
    """The same places on a line of another length, the outermost ones at its ends."""
    spread: NDArray[np.intp] = np.rint((places - places.min()) * (length - 1) / np.ptp(places)).astype(np.intp)
    return spread


def _lines(total: int, length: int, wanted: int, stretches: Stretches = ()) -> list[int]:
    """For each new row or column, the old one that it shows."""
    margin = (total - length) // 2
    extras = [(wanted - length + index) // len(stretches) for index in range(len(stretches))]
    if stretches and all(extra >= start - end for extra, (start, end) in zip(extras, stretches, strict=True)):
        lines = list(range(total))
        for extra, (start, end) in reversed(list(zip(extras, stretches, strict=True))):
            stretch = slice(margin + start, margin + end)
            lines[stretch] = islice(cycle(lines[stretch]), end - start + extra)
        return lines
    new_margin = -(-margin * wanted // length)
    lines = [margin + (2 * line + 1) * length // (2 * wanted) for line in range(-new_margin, wanted + new_margin)]
    lines[new_margin], lines[new_margin + wanted - 1] = margin, margin + length - 1
    return lines


def _favouring(lines: list[int], eyes: list[int]) -> list[int]:
    """Where shrinking would skip a line through the eyes, it skips the one before instead."""
    kept = list(lines)
    for index, (line, following) in enumerate(pairwise(lines)):
        if 0 <= line < following - 1 < len(eyes) and eyes[line + 1] > eyes[line]:
            kept[index] = line + 1
    return kept
