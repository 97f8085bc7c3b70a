"""Paints the layers behind a level."""

import numpy as np

from gamekiln.assets.art import color
from gamekiln.assets.art.palettes import PALETTES, distances, snap
from gamekiln.assets.art.png import Pixels, encode_indexed_png
from gamekiln.assets.art.scenery.canvas import Canvas
from gamekiln.assets.art.scenery.formats import Backdrop, BackdropLayer, backdrop_path
from gamekiln.assets.art.scenery.inks import darker, ink_colors, opaque
from gamekiln.assets.art.scenery.request import SceneryRequest
from gamekiln.assets.art.scenery.theme import Theme, theme_named
from gamekiln.system.files import Outputs

_WIDTH = 512
_OVERHEAD = 0.72
"""How far a vista goes on above the view, as a share of the view's width: enough for an upright phone."""
_FLAT_COLOR = "#1d2136"
_OWN_HUE = 0.1
"""How much of its own colour a vista keeps when the graph chooses the background."""
_NEAR_BLACK = 0.02

Painted = tuple[BackdropLayer, bytes]


def backdrop_files(request: SceneryRequest) -> Outputs:
    """An image for each parallax layer, and their description, in `backdrops/KEY/`."""
    clear = opaque(request.background or _FLAT_COLOR)
    painted: list[Painted] = []
    if request.theme != "flat":
        theme = theme_named(request.theme)
        see_through = not theme.patch.texture(2 * request.art_pixels).inks.all()
        painted, clear = _vista(theme, request) if request.side_view or see_through else _beyond_walls(theme, request)
    backdrop = Backdrop(
        color=color.to_hex(snap(np.array(clear, np.uint8), request.palette).tolist()),
        scale=request.pixel_size,
        layers=tuple(layer for layer, _ in painted),
    )
    description = {backdrop_path(request.key): backdrop.model_dump_json().encode()}
    return description | {layer.image: image for layer, image in painted}


def _vista(theme: Theme, request: SceneryRequest) -> tuple[list[Painted], color.RGB]:
    painted, sky = [], None
    zenith: color.RGB = (0, 0, 0)
    for index, layer in enumerate(theme.vista):
        # What stays with the view is as wide as the view, or there would be two suns.
        width = _WIDTH if layer.scroll else max(_WIDTH, request.view[0] + -request.view[0] % 4)
        canvas = Canvas(width, request.view[1], f"{request.theme} {layer.name}")
        for element in layer.elements:
            element.paint(canvas)
        above = canvas.above(round(min(request.view[0], _WIDTH) * _OVERHEAD / 4) * 4 * bool(layer.overhead))
        for element in layer.overhead:
            element.paint(above)
        pixels = np.concatenate([above.pixels, canvas.pixels])
        sky = sky or canvas.colors[canvas.pixels[canvas.height // 3, 0]]
        colors = canvas.colors
        if request.background:
            colors = [_tinted(own, sky, opaque(request.background)) for own in colors]
        elif request.palette != "none":
            chosen = [PALETTES[request.palette][number] for number in theme.classic[request.palette][index]]
            colors = _in_classic(colors, chosen, is_sky=index == 0)
        rows = np.flatnonzero(pixels.any(axis=1)).tolist()
        if not rows:
            continue
        if pixels[0].all():  # A still taller view goes on upwards in the colour of the picture's top edge.
            zenith = colors[np.bincount(pixels[0]).argmax()]
        pixels = pixels[rows[0] : rows[-1] + 1]
        described = BackdropLayer(
            name=layer.name,
            image=_image_path(request, layer.name),
            size=(width, len(pixels)),
            top=rows[0] - above.height,
            scroll=(layer.scroll, 0),
            drift=layer.drift,
        )
        painted.append((described, encode_indexed_png(pixels, snap(_with_alpha(colors), request.palette))))
    return painted, zenith


def _beyond_walls(theme: Theme, request: SceneryRequest) -> tuple[list[Painted], color.RGB]:
    """What lies outside a map seen from above: more of its walls' tops, in the dark."""
    texture = darker(theme.roof.texture(2 * request.art_pixels).inks, 2)
    pixels = np.tile(texture, (-(-256 // len(texture)),) * 2)
    colors = ink_colors(theme.ramps, request)
    size = (len(pixels), len(pixels))
    layer = BackdropLayer(name="Beyond", image=_image_path(request, "Beyond"), size=size, scroll=(1, 1), repeat_y=True)
    red, green, blue = colors[texture.min(), :3].tolist()
    return [(layer, encode_indexed_png(pixels, colors))], (red, green, blue)


def _image_path(request: SceneryRequest, name: str) -> str:
    return f"backdrops/{request.key}/{name.lower()}.png"


def _tinted(own: color.RGB, sky: color.RGB, background: color.RGB) -> color.RGB:
    """A shade of the background, as much lighter or darker than it as `own` is than the theme's sky."""
    lighter = color.luminance(own) ** 0.45 - color.luminance(sky) ** 0.45
    if color.luminance(background) < _NEAR_BLACK:
        lighter = abs(lighter)
    return color.mix(color.shade(background, lighter * (1.5 if lighter > 0 else 5)), own, min(abs(lighter), _OWN_HUE))


def _in_classic(colors: list[color.RGB], chosen: list[color.RGB], *, is_sky: bool) -> list[color.RGB]:
    """A sky takes the nearest of the chosen colours. Any other layer spreads its own over them, by lightness."""
    if is_sky:
        return [chosen[at] for at in distances(np.array(colors, np.uint8), np.array(chosen, np.uint8)).argmin(axis=1)]
    ranked = sorted(colors[1:], key=color.luminance)
    step = (len(chosen) - 1) / max(1, len(ranked) - 1)
    return [colors[0], *(chosen[round(ranked.index(own) * step)] for own in colors[1:])]


def _with_alpha(colors: list[color.RGB]) -> Pixels:
    return np.array([(*rgb, 255 if index else 0) for index, rgb in enumerate(colors)], np.uint8)
