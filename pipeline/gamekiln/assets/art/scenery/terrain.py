"""Paints every shape of tile at once. Arrays are (shape, y, x) over 2x2 tiles: the four phases of a texture."""

from dataclasses import replace

import numpy as np

from gamekiln.assets.art.png import Pixels
from gamekiln.assets.art.scenery.autotile import BLOB_OF, CORNER_DEPTHS, NE, NEIGHBOURS, NW, SE, SW, E, N, S, W
from gamekiln.assets.art.scenery.inks import CLEAR, Inks, darker, drawings, inks, outline_of
from gamekiln.assets.art.scenery.materials import Texture, fitted
from gamekiln.assets.art.scenery.noise import Field, Mask, Whole, swell
from gamekiln.assets.art.scenery.request import SceneryRequest
from gamekiln.assets.art.scenery.theme import Theme

_FAR = np.float32(999)
_FROM_NORTH, _FROM_WEST, _FROM_CORNER = 1, 2, 4


def ground_and_platforms(theme: Theme, request: SceneryRequest) -> tuple[Inks, Inks]:
    size = request.art_pixels
    if request.flat_tiles:
        return flat_ground(size), flat_platforms(size)
    return (side_ground if request.side_view else top_walls)(theme, size), platforms(theme, size)


def side_ground(theme: Theme, size: int) -> Inks:
    """Ground seen from the side: a cap on top, an outline around, and darker with depth."""
    y, x = _in_tile(size)
    texture = theme.ground.texture(2 * size)
    painted = darker(texture.inks, _depth_steps(texture, size, 1.45), darkest=1)
    inside = _inside(theme, size, size)
    painted = darker(painted, (inside < 2) & (_open(S) & (y > size - 4) | _open(E) & (x > size - 4)), darkest=1)

    cap = _cap(theme, size)
    # Where the ground runs into a wall, its cap tapers off under the wall.
    taper = (cap != CLEAR).sum(axis=0) - y
    under_wall = _notch(NW, N | W) & (x * 2 < taper) | _notch(NE, N | E) & ((size - 1 - x) * 2 < taper)
    capped = (cap != CLEAR) & (_open(N) | under_wall)
    painted = darker(painted, np.roll(capped, 1, axis=1) & (y > 0), darkest=1)
    painted = np.where(capped, cap, painted)
    return _outlined(painted, inside)


def side_slope(theme: Theme, size: int, heights: tuple[float, float]) -> tuple[Inks, Inks]:
    """Eight shapes, by whether it joins below, left and right. Then what of its cap is in the cell below."""
    y, x = _in_tile(size)
    under = y - _surface(size, heights)[x]
    texture, shapes = theme.ground.texture(2 * size), np.arange(8)
    below, left, right = (shapes >> bit & 1 for bit in range(3))
    corners = np.stack(
        [0 * below, 0 * below, below & left * (heights[0] > 0), below & right * (heights[1] > 0)], axis=1
    )
    painted = darker(texture.inks, _depth_steps(texture, size, 1.45, corners), darkest=1)
    blobs = BLOB_OF[
        N | NW | NE | SW | SE | below * S | (left | (heights[0] == 0)) * W | (right | (heights[1] == 0)) * E
    ]
    inside = _inside(replace(theme, corner=0), size, size)[blobs]
    cap, columns = np.pad(_cap(theme, size)[:size], ((1, 0), (0, 0))), np.arange(2 * size)

    def capped(ground: Inks, depth: Whole) -> Inks:
        here, above = (cap[np.clip(row + 1, 0, size), columns] for row in (depth, depth - 1))
        return np.where(here != CLEAR, here, np.where(above != CLEAR, darker(texture.inks, 1, darkest=1), ground))

    slope = _outlined(capped(painted, under), np.minimum(inside, under))
    return slope, capped(np.zeros((1, 2 * size, 2 * size), np.uint8), under + size)


def flat_slope(theme: Theme, size: int, heights: tuple[float, float]) -> tuple[Inks, Inks]:
    under = np.arange(size)[None, :, None] - _surface(size, heights)
    top = max(1, size // 6)
    return np.where(under < top, inks("d"), inks("4")) * (under >= 0), inks("d") * (under + size < top)


def cut_slope(top: Pixels, fill: Pixels, heights: tuple[float, float]) -> tuple[Pixels, Pixels]:
    """As `side_slope`, in one shape, from a user's tiles: the upper half of their top tile, slanted over their fill."""
    size = len(top)
    under = np.arange(2 * size)[:, None] - _surface(size, heights)
    slanted = top[np.clip(under, 0, size - 1), np.arange(size)] * ((under >= 0) & (under < size // 2))[..., None]
    return np.where((under[:size] >= size // 2)[..., None], fill, slanted[:size])[None], slanted[None, size:]


def _surface(size: int, heights: tuple[float, float]) -> Whole:
    """The first row of ground in each column."""
    left, right = heights
    rows: Whole = np.floor(size - left * size - (right - left) * (np.arange(size) + 0.5)).astype(np.int16)
    return rows


def top_walls(theme: Theme, size: int) -> Inks:
    """Walls seen from above and a little in front: a roof, and a face wherever the south is open."""
    y, _ = _in_tile(size)
    brow = size - max(2, min(size * 7 // 16 + 1, 24))
    texture = theme.roof.texture(2 * size)
    on_roof = _inside(theme, size, brow)
    roof = darker(texture.inks, _depth_steps(texture, size, 0.8), darkest=1)
    roof = np.where(on_roof < 2, inks("O"), roof)
    face = darker(theme.ground.texture(2 * size).inks, (y >= size - 2).astype(int) + (y <= brow), darkest=1)
    painted = np.where(on_roof < 0, face, np.where(on_roof < 1, inks("L"), roof))
    return _outlined(painted, _inside(theme, size, size))


def flat_ground(size: int) -> Inks:
    y, _ = _in_tile(size)
    return np.where(_open(N) & (y < max(1, size // 6)), inks("d"), inks("4"))


def platforms(theme: Theme, size: int) -> Inks:
    """One-way platforms: alone, joined on the left, joined on the right, and joined on both sides."""
    end, middle = (drawing[:size] for drawing in drawings(theme.platform))
    end = end[:, : size // 2]
    painted = np.zeros((4, size, 2, size), np.uint8)
    painted[:, : len(middle)] = middle[:, fitted(middle.shape[1], 2 * size)].reshape(-1, 2, size)
    painted[0::2, : len(end), :, : end.shape[1]] = end[:, None]
    painted[:2, : len(end), :, -end.shape[1] :] = end[:, None, ::-1]
    return np.tile(painted.reshape(4, size, 2 * size), (1, 2, 1))


def flat_platforms(size: int) -> Inks:
    y, _ = _in_tile(size)
    return np.tile(np.where(y < max(1, size // 4), inks("i"), inks(".")), (4, 1, 1))


def _in_tile(size: int) -> tuple[Whole, Whole]:
    """Each pixel's y and x within its own tile."""
    y, x = np.indices((2 * size, 2 * size), np.int16) % size
    return y, x


def _between_corners(corners: Whole, across: Field, down: Field) -> Field:
    """Blends each shape's four corner values."""
    nw, ne, sw, se = corners.T[:, :, None, None].astype(np.float32)
    across, down = across.astype(np.float32), down.astype(np.float32)
    blend: Field = nw + (ne - nw) * across + (sw - nw) * down + (nw - ne - sw + se) * (across * down)
    return blend


def _open(sides: int) -> Mask:
    is_open: Mask = (NEIGHBOURS & sides == 0)[:, None, None]
    return is_open


def _notch(corner: int, sides: int) -> Mask:
    """An inner corner: both sides are solid, and the cell between them is not."""
    notched: Mask = (NEIGHBOURS & (corner | sides) == sides)[:, None, None]
    return notched


def _inside(theme: Theme, size: int, bottom: int) -> Field:
    """How many pixels lie between each pixel and the air; below 0 in the air. An open south side is at `bottom`."""
    y, x = _in_tile(size)
    reach: dict[int, Field] = {N: y * np.float32(1), W: x * np.float32(1)}
    reach |= {S: bottom - 1 - reach[N], E: size - 1 - reach[W]}
    if theme.rough and size >= 8:
        # Wear stops short of a tile's ends, where it must meet any neighbour. The top stays level, to be stood on.
        worn = swell(2 * size, 2 * size, (3, 3), 9) > 0.55
        reach[S] = reach[S] - (worn[:1] & (x > 0) & (x < size - 1))
        for side, column in ((W, 0), (E, size)):
            reach[side] = reach[side] - (worn[:, column, None] & (y > 3) & (y < size - 1))
    inside = np.full((len(NEIGHBOURS), 2 * size, 2 * size), _FAR)
    for side, distance in reach.items():
        np.minimum(inside, distance, out=inside, where=_open(side))
    radius = min(theme.corner, size // 4)
    for corner, first, second in ((NW, N, W), (NE, N, E), (SW, S, W), (SE, S, E)):
        one, other = reach[first], reach[second]
        rounded = radius + 0.4 - np.sqrt(np.maximum(radius - one, 0) ** 2 + np.maximum(radius - other, 0) ** 2)
        np.minimum(
            inside, np.where(np.maximum(one, other) < radius, rounded, _FAR), out=inside, where=_open(first | second)
        )
        np.minimum(inside, np.maximum(one, other), out=inside, where=_notch(corner, first | second))
    return inside


def _outlined(painted: Inks, inside: Field) -> Inks:
    return np.where(inside < 1, outline_of(painted), painted) * (inside >= 0)


def _depth_steps(texture: Texture, size: int, steps_per_tile: float, corners: Whole = CORNER_DEPTHS) -> Whole:
    y, x = _in_tile(size)
    dx, dy = texture.to_centre
    depth = _between_corners(corners, (x + dx + 0.5) / size, (y + dy + 0.5) / size)
    return np.maximum(np.minimum(depth, 2) * steps_per_tile + (texture.luck * 0.8 - 0.45), 0).astype(np.int8)


def _cap(theme: Theme, size: int) -> Inks:
    (strip,) = drawings(theme.cap)
    if len(strip) > size * 2 // 3:
        strip = strip[np.arange(size * 2 // 3) * len(strip) // (size * 2 // 3)]
    cap = np.zeros((size, 2 * size), np.uint8)
    cap[: len(strip)] = strip[:, fitted(strip.shape[1], 2 * size)]
    return np.tile(cap, (2, 1))


def floor(theme: Theme, size: int) -> Inks:
    """The floor of a game seen from above: sixteen shapes, by which corners lie in a patch of the second floor."""
    y, x = _in_tile(size)
    corners = np.arange(16)[:, None] >> np.arange(4) & 1
    if theme.rough:
        cover = _between_corners(corners, (x + 0.5) / size, (y + 0.5) / size)
        within = (cover - 0.5 + (swell(2 * size, 2 * size, (4, 3), 6) - 0.5) * 0.36) * size
    else:
        within = np.full((16, 2 * size, 2 * size), float(size))
        for corner, (down, across) in enumerate((a, b) for a in (y, size - 1 - y) for b in (x, size - 1 - x)):
            np.minimum(
                within, np.maximum(down, across) - size // 2, out=within, where=corners[:, corner, None, None] == 0
            )
    patch = np.where(within < 1, inks("F"), theme.patch.texture(2 * size).inks)
    return np.where(within < 0, theme.floor.texture(2 * size).inks, patch)


def shadows(theme: Theme, size: int) -> Inks:
    """Those of walls on the floor: eight shapes. They are opaque, so that they keep to a classic palette."""
    y, x = _in_tile(size)
    walls = np.arange(8)[:, None, None]
    north, west, corner = (walls & side > 0 for side in (_FROM_NORTH, _FROM_WEST, _FROM_CORNER))
    long, wide = max(1, min(size // 4, 10)), max(1, min(size // 5, 8))
    shaded = north & (y < long) & (corner | (x >= y)) | west & (x < wide) & (corner | (y >= x))
    shaded |= corner & (y < long) & (x < wide)
    return np.where(shaded, darker(theme.floor.texture(2 * size).inks, 2), np.uint8(CLEAR))
