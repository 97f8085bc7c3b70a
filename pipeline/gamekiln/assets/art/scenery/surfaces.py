"""Paints the terrain that is not ground: water, lava, pits, ice, belts, thorns and blocks that break.

Arrays are (frame, shape, y, x), over one tile or over the 2x2 of a texture. `uvwxy` draw in the kind's own colour.
"""

import numpy as np

from gamekiln.assets.art.scenery.autotile import BLOBS, CORNERS, E, N, S, W
from gamekiln.assets.art.scenery.inks import Inks, darker, drawings, inks
from gamekiln.assets.art.scenery.materials import Cobbles, Strewn
from gamekiln.assets.art.scenery.noise import Field, Mask, swell
from gamekiln.assets.art.scenery.theme import Theme
from gamekiln.assets.art.smoothing import doubled

FRAMES = 4
_CLEAR, _DARK, _SHADE, _BODY, _LIGHT, _GLINT = inks(".uvwxy")
_RIPPLES = ("wwxxww wwwwww", "wxxxxw wwvvww", "wxyyxw xwvvwx", "wwwwww xwwwwx")
_OBJECTS = """
    .uuuuuuuuuuuuuu. .uuuuuuuuuuuuuu. .....uuuuuu..... ......y....y.... ...y.......y.... ...y.......y....
    uyyyyyyvyyyyyyxu uyyyyyyyvyyyyyxu ...uuwyyxxwuu... .y...uyu..uxu... ..uyu.....uyu... ..uyu.....uyu...
    uyxxxxxuyxxxxxvu uyxxxxxxuxxxxxwu ..uwyyxxxwxxwu.. .uxuuuxwuuuwu..y ..uyu.....uyu... ..uyu.....uyu...
    uyxxxxxvuyxxxxvu uyxxxxxuyxxxxxwu .uwyxxwxwwxyxwu. ..uwxxwwwxxwuuxu .uxywu...uxywu.. ..uyu.....uyu...
    uyxwxxxxuyxxwxvu uyxwxxxuyxxxwxwu .uxxxwvwyxwwwvu. .uxwvuuuvvuwxwu. .uxxwu...uxxwu.. .uxywu...uxywu..
    uxwwwwwuvwwwwwvu uyxxxxuvuuxxxxwu uwxwwvwyxxwwvwvu yxwvu.y.uu.uvwu. uxxxwvu.uxxxwvu. .uxywu...uxywu..
    uvvuuvuuuvvvuvvu uvuuxuyxyyuuxuvu uxywwwxxwwvwxxwu .uwvuuxu...uuwwu uwwwvvu.uwwwvvu. .uxywu...uxywu..
    uyyyyuyyyuuuyyxu uyyyuyxxxxyyuywu uxxxwvwwwvwxxwvu ..uwxxwwuuuxxwvu .uuuyu...uuuyu.. .uxxwu...uxxwu..
    uyxxuyxxxxxuyxvu uyxxxxxwxxxxxxwu uwxwwwvvwvwwwwvu .yuuvvuwxxxwvuxy ...uyu.....uyu.. uxxxwvu.uxxxwvu.
    uyxxuyxxwxxxuxvu uxwwwwwwwwwwwwwu uvwwvwyxwwvwwvvu uxuxwu.uvwvuu.u. ...uyu.....uyu.. uxxxwvu.uxxxwvu.
    uxwwwuwwwwwwuwvu uvvvvvvuvvvvvvvu uvvvwxxxwvwxwvvu .uxwvu.uxwu.uy.. ..uxywu...uxywu. uxxxwvu.uxxxwvu.
    uvvvvuuvvuvuuvvu uwwwwwuwwwwuwwvu .uvvvwwwvvvwvvu. .uwvuuuxwvuuxu.. ..uxxwu...uxxwu. uxxwwvu.uxxwwvu.
    uyyyyyvuyyuyyyxu uwvvvvuwvvvvuvvu .uuvvvvvuvvvvuu. yxwxxxwwvuwxwwuy .uxxxwvu.uxxxwvu uwwwvvu.uwwwvvu.
    uyxxxxxuyxxxxxvu uvvvvvvuvvvvvvvu ..uuuuvuuuvuuuu. .uuvvwvuuxwvuwxu .uwwwvvu.uwwwvvu uuuuuuuuuuuuuuuu
    uxvvvvvvuvvvvvvu uuuuuuuuuuuuuuuu ....uuuuuuuu.... .uxwuuwvuwvu.uwu ..uuuuu...uuuuu. wwwwwwwvwwwwwwwv
    .uuuuuuuuuuuuuu. .uuuuuuuuuuuuuu. ................ uwvvu.uvvvu.uvvu ................ uuuuuuuuuuuuuuuu
"""
_OBJECT_NAMES = ("block", "block above", "bush", "bramble", "spikes above", "spikes")


def thing(name: str, size: int) -> Inks:
    """One that fills its cell, whatever is beside it."""
    drawing = drawings(_OBJECTS)[_OBJECT_NAMES.index(name)]
    while 2 * len(drawing) <= size:
        drawing = doubled(drawing)
    lines = np.rint(np.linspace(0, len(drawing) - 1, size)).astype(int)
    return np.array([[drawing[lines][:, lines]]])


def pool(theme: Theme, size: int, molten: bool = False, hollow: bool = False) -> Inks:
    """Water or lava from above: a bank on the far side, and foam or a hot rim that laps at the shore."""
    inside = _from_shore(theme, size)
    below_bank = np.minimum(inside, _from_shore(theme, size, max(1, min(size // 5, 6))))
    bank = darker(theme.ground.texture(2 * size).inks, 1, darkest=1)
    lapping = swell(2 * size, 2 * size, (5, 5), 3)
    frames = []
    for frame in range(FRAMES):
        reach = 2 + (np.sin(lapping * 7 + frame * np.pi / 2) > 0.2)
        body = _molten(size, frame) if molten else _rippled(size, frame)
        edges = [inside < 0, inside < 1, below_bank < 1, below_bank < 2, below_bank < reach]
        frames.append(
            np.select(edges, [_CLEAR, inks("1"), bank, _LIGHT if molten else _GLINT, _LIGHT], body * (not hollow))
        )
    return np.array(frames, np.uint8)


def pool_veil(theme: Theme, size: int) -> Inks:
    """What of a pool lies in front of a swimmer."""
    inside = np.minimum(_from_shore(theme, size), _from_shore(theme, size, max(1, min(size // 5, 6))))
    return np.array([np.where(inside >= 3, _BODY, _CLEAR)], np.uint8)


def depths(theme: Theme, size: int) -> Inks:
    """Deep water, which lies on a pool and under its shore."""
    inside = _from_shore(theme, size)
    y, x = np.indices((2 * size, 2 * size))
    shown = (inside >= 2) | (inside >= 0) & ((x + y) % 2 == 0)
    return np.array([np.where(shown, _rippled(size, frame), _CLEAR) for frame in range(FRAMES)], np.uint8)


def pit(theme: Theme, size: int) -> Inks:
    """A hole, whose far wall goes down into the dark."""
    inside, drop = _from_shore(theme, size), max(1, size // 7)
    wall = theme.ground.texture(2 * size).inks
    steps = [inside < 0, inside < 1, *(_from_shore(theme, size, drop * step) < 1 for step in (1, 2, 3))]
    shades = [_CLEAR, inks("3"), *(darker(wall, step) for step in (0, 1, 2))]
    return np.array([np.select(steps, shades, _BODY)], np.uint8)


def patch(theme: Theme, size: int) -> Inks:
    """Another floor, such as mud."""
    inside = _from_shore(theme, size)
    body = Strewn("w", "xx.. v.. .xx. vv\n..vv ... v..v ..", 8).texture(2 * size).inks
    return np.array([np.select([inside < 0, inside < 1], [_CLEAR, _SHADE], body)], np.uint8)


def ice(size: int, side_view: bool) -> Inks:
    """A slab, lit along its top and left, with slanting glints."""
    y, x = np.indices((2 * size, 2 * size))
    inside = _from_edge(size, min(2 if side_view else 3, size // 4))
    slant = (x + y) % size * 16 // size
    dashes = swell(2 * size, 2 * size, (7, 7), 8)
    body = np.select([np.isin(slant, (3, 4)) & (dashes > 0.5), (slant == 7) & (dashes > 0.35)], [_GLINT, _LIGHT], _BODY)
    top, bottom = _is_open(N), _is_open(S)
    y, x = y % size, x % size
    rims = [
        inside < 0,
        inside < 1,
        top & (y < (3 if side_view else 2)),
        top & (y < 4 + (dashes > 0.5)) & side_view | _is_open(W) & (x < 2),
        bottom & (y >= size - (3 if side_view else 2)) | _is_open(E) & (x >= size - 2),
    ]
    inks = [_CLEAR, _DARK if side_view else _SHADE, _GLINT, _LIGHT, _SHADE]
    return np.expand_dims(np.select(rims, inks, body), 0).astype(np.uint8)


def liquid(size: int, molten: bool) -> Inks:
    """Water or lava from the side: the surface, then what is under it."""
    y, x = np.indices((2 * size, 2 * size))
    frames = []
    for frame in range(FRAMES):
        wave = np.sin((x / size + frame / FRAMES) * 2 * np.pi) + np.sin((x / size / 2 - frame / FRAMES) * 2 * np.pi) / 2
        under = y % size - np.rint(min(size // 8, 4) + wave * 0.7 * (size >= 8))
        body = _molten(size, frame) if molten else _rippled(size, frame, 16)
        frames.append([np.select([under < 0, under < 1, under < 3], [_CLEAR, _GLINT, _LIGHT], body), body])
    return np.array(frames, np.uint8)


def seepage(body: Inks) -> Inks:
    """A `liquid` behind the worn edges of a block: sixteen shapes, by liquid above, left, right, and being under it."""
    size = body.shape[-1] // 2
    y, x = np.indices((size, size))
    shapes, band = np.arange(16)[:, None, None], max(1, size // 4)
    wet = (shapes & 1 > 0) & (y < band) | (shapes & 2 > 0) & (x < band) | (shapes & 4 > 0) & (x >= size - band)
    return np.array([body[0, np.arange(16) // 8, :size, :size] * wet])


def crest(body: Inks) -> Mask:
    """The line along a `liquid`'s surface."""
    line: Mask = (body == _GLINT) & (np.arange(2) == 0)[:, None, None]
    return line


def belt_period(size: int) -> float:
    """How many pixels a belt moves before it looks the same."""
    return size / max(2, round(size / 8))


def belt(size: int, art: str, side_view: bool) -> Inks:
    """Alone, joined before, joined after, and joined on both sides, going right or down. `klmno` are its arrows."""
    y, x = np.indices((size, size))
    sense = -1 if art.endswith(("left", "up")) else 1
    upright = art.endswith(("up", "down"))
    period, middle = belt_period(size), np.abs(y - (size - 1) / 2)
    shapes = np.arange(4)[:, None, None]
    from_end = np.minimum(np.where(shapes & 1, size, x), np.where(shapes & 2, size, size - 1 - x))
    inside = np.minimum(from_end, np.minimum(y, size - 1 - y))
    frames = []
    for frame in range(FRAMES):
        along = x * sense - frame * period / FRAMES
        arrow = ((along + middle) % period < period / 3.5) & (middle < size * 0.19)
        if side_view and not upright:
            # The lower run of the belt goes back the other way.
            run = np.where(y < size / 2, along, along + frame * period / FRAMES * 2) % period < period / 2
            tread = max(2, size // 4)
            parts = [inside < 1, (y == 1) & run, inside < tread - 1, inside < tread, arrow]
            painted = np.select(parts, [_DARK, _GLINT, np.where(run, _LIGHT, _BODY), _DARK, inks("n")], _SHADE)
        else:
            slat = along % period < period / 8
            parts = [inside < 1, (y == 1) | (y == size - 2), inside < 2, (y == 2), arrow, slat]
            painted = np.select(parts, [_DARK, _LIGHT, _BODY, _DARK, inks("n"), _BODY], _SHADE)
        frames.append(np.where(from_end + np.minimum(y, size - 1 - y) < 1, _CLEAR, painted))
    belts = np.array(frames, np.uint8)
    return belts.swapaxes(2, 3) if upright else belts


def plain(art: str, size: int) -> Inks:
    """The flat style: a block of colour, with a mark on what hurts or breaks."""
    y, x = np.indices((size, size))
    rim, tooth = max(1, size // 8), max(2, size // 2)
    match art:
        case "thorns":
            painted = np.where(np.abs(x % tooth - (tooth - 1) / 2) <= y * tooth / size / 2, _BODY, _CLEAR)
        case "breakable":
            edge = np.minimum(np.minimum(x, y), size - 1 - np.maximum(x, y)) < rim
            painted = np.where(edge | (np.abs(x - y) < rim) | (np.abs(x + y + 1 - size) < rim), _SHADE, _BODY)
        case _:
            painted = np.full((size, size), _BODY)
    return np.array([[painted]], np.uint8)


def _rippled(size: int, frame: int, spacing: int = 11) -> Inks:
    marks = [mark.split() for mark in _RIPPLES[frame:] + _RIPPLES[:frame]]
    return Strewn("w", "\n".join(map(" ".join, zip(*marks, strict=True))), spacing).texture(2 * size).inks


def _molten(size: int, frame: int) -> Inks:
    y, x = np.indices((2 * size, 2 * size))
    crust = Cobbles("xvww", (11, 8), 1.3, seed=2).texture(2 * size).inks
    sway = np.rint(np.sin((y / size + frame / FRAMES) * 2 * np.pi) * 1.2).astype(int)
    return np.take_along_axis(crust, (x + sway) % (2 * size), axis=1)


def _is_open(side: int) -> Mask:
    is_open: Mask = (np.array(BLOBS) & side == 0)[:, None, None]
    return is_open


def _from_edge(size: int, radius: float, lower: int = 0) -> Field:
    """How far each pixel of each of the 47 shapes is inside its edge, with the shape moved down by `lower`."""
    y, x = np.indices((2 * size, 2 * size)) % size
    reach = {N: y - lower, W: x, S: size - 1 - y + lower, E: size - 1 - x}
    masks = np.array(BLOBS)[:, None, None]
    inside = np.full((len(BLOBS), 2 * size, 2 * size), float(size))
    for side, distance in reach.items():
        np.minimum(inside, distance, out=inside, where=masks & side == 0)
    for corner, sides in CORNERS.items():
        one, other = (distance for side, distance in reach.items() if side & sides)
        rounded = radius + 0.4 - np.hypot(np.maximum(radius - one, 0), np.maximum(radius - other, 0))
        np.minimum(inside, rounded, out=inside, where=(masks & sides == 0) & (np.maximum(one, other) < radius))
        notch = np.hypot(np.maximum(one, 0), np.maximum(other, 0))
        np.minimum(inside, notch, out=inside, where=masks & (corner | sides) == sides)
    return inside


def _from_shore(theme: Theme, size: int, lower: int = 0) -> Field:
    if not theme.rough or size < 8:
        return _from_edge(size, min(theme.corner, size // 4), lower)
    worn = np.roll(swell(2 * size, 2 * size, (6, 6), 5), lower, axis=0) > 0.55
    inside: Field = _from_edge(size, size * 0.4, lower) - worn
    return inside
