"""The classic palettes that `pixel_palette` can hold a whole game to."""

from typing import TYPE_CHECKING

from gamekiln.assets.art.color import RGB, luminance, parse

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from gamekiln.assets.art.png import Pixels

_REPEAT_COST = 1500
_GLARE = 0.01


def _colors(text: str) -> tuple[RGB, ...]:
    return tuple(parse(word) for word in text.split())


PALETTES: dict[str, tuple[RGB, ...]] = {
    # PICO-8, by Lexaloffle.
    "pico8": _colors(
        "000000 1d2b53 7e2553 008751 ab5236 5f574f c2c3c7 fff1e8 ff004d ffa300 ffec27 00e436 29adff 83769c ff77a8 "
        "ffccaa"
    ),
    # Sweetie 16, by GrafxKid.
    "sweetie16": _colors(
        "1a1c2c 5d275d b13e53 ef7d57 ffcd75 a7f070 38b764 257179 29366f 3b5dc9 41a6f6 73eff7 f4f4f4 94b0c2 566c86 "
        "333c57"
    ),
    # Endesga 32, by ENDESGA.
    "endesga32": _colors(
        "be4a2f d77643 ead4aa e4a672 b86f50 733e39 3e2731 a22633 e43b44 f77622 feae34 fee761 63c74d 3e8948 265c42 "
        "193c3e 124e89 0099db 2ce8f5 ffffff c0cbdc 8b9bb4 5a6988 3a4466 262b44 181425 ff0044 68386c b55088 f6757a "
        "e8b796 c28569"
    ),
}


TOO_VIVID_FOR_FLOORS = {"pico8": _colors("ff004d ffa300 ffec27 00e436")}


def _choices(palette: str, calm: bool) -> list[RGB]:
    return [each for each in PALETTES[palette] if not (calm and each in TOO_VIVID_FOR_FLOORS.get(palette, ()))]


def snap(pixels: "Pixels", palette: str, calm: bool = False) -> "Pixels":
    """RGB or RGBA pixels, each moved to the palette's nearest colour. Alpha is kept, and `none` changes nothing."""
    if palette == "none":
        return pixels
    import numpy as np

    colors = np.array(_choices(palette, calm), np.uint8)
    packed = pixels[..., :3].reshape(-1, 3).astype(np.int32) @ np.array([1 << 16, 1 << 8, 1], np.int32)
    distinct, where = np.unique(packed, return_inverse=True)
    channels = (distinct[:, None] >> np.array([16, 8, 0]) & 255).astype(np.uint8)
    snapped = pixels.copy()
    snapped[..., :3] = colors[distances(channels, colors).argmin(axis=1)][where].reshape(*pixels.shape[:-1], 3)
    return snapped


def snap_ramp(ramp: "Pixels", palette: str, calm: bool = False) -> "Pixels":
    """As `snap` for shades from dark to light, but neighbours stay apart where the palette allows, and in order."""
    if palette == "none":
        return ramp
    import numpy as np

    colors = np.array(sorted(_choices(palette, calm), key=luminance), np.uint8)
    before, after = np.indices((len(colors),) * 2)
    step_cost = np.select([after < before, after == before], [1 << 24, _REPEAT_COST])
    costs = distances(ramp[:, :3], colors)
    total, paths = costs[0], [[index] for index in range(len(colors))]
    for cost in costs[1:]:
        through = total[:, None] + step_cost
        paths = [[*paths[best], index] for index, best in enumerate(through.argmin(axis=0).tolist())]
        total = through.min(axis=0) + cost
    snapped = ramp.copy()
    snapped[:, :3] = colors[paths[total.argmin()]]
    return snapped


def distances(first: "Pixels", second: "Pixels") -> "NDArray[np.int32]":
    """How unlike each RGB colour of `first` (rows) looks from each of `second` (columns), measured in Oklab."""
    import numpy as np

    to_cones = np.array([[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.6300]])
    to_lab = np.array([[0.2105, 0.7936, -0.0041], [1.9780, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]])
    # A screen's black is never quite dark, and without that glare nothing would ever be near it.
    rows, columns = (np.cbrt((colors / 255) ** 2.2 @ to_cones.T + _GLARE) @ to_lab.T for colors in (first, second))
    # Whole numbers, so that the last bit of a float never picks the colour.
    apart: NDArray[np.int32] = np.round(((rows[:, None] - columns[None]) ** 2).sum(axis=2) * 1e5).astype(np.int32)
    return apart
