"""Colour arithmetic for pixel art: hue-shifted ramps and contrast. Needs neither numpy nor Pillow."""

import colorsys
from collections.abc import Sequence
from functools import lru_cache

RGB = tuple[int, int, int]
RGBA = tuple[int, int, int, int]

_SHADOW_HUE = 255 / 360
_LIGHT_HUE = 55 / 360


def parse_rgba(text: str) -> RGBA:
    """`#rrggbb` or `#rrggbbaa`."""
    red, green, blue, *alpha = bytes.fromhex(text.removeprefix("#"))
    return red, green, blue, alpha[0] if alpha else 255


def parse(text: str) -> RGB:
    return parse_rgba(text)[:3]


def to_hex(color: Sequence[int]) -> str:
    return "#" + bytes(color).hex()


def mix(first: RGB, second: RGB, amount: float) -> RGB:
    """`first` at 0, `second` at 1."""
    red, green, blue = (round(a + (b - a) * amount) for a, b in zip(first, second, strict=True))
    return red, green, blue


@lru_cache(maxsize=4096)
def shade(color: RGB, steps: float) -> RGB:
    """The colour in light (above 0) or shadow (below 0). Light leans to yellow and shadow to violet."""
    if not steps:
        return color
    hue, saturation, value = colorsys.rgb_to_hsv(*(channel / 255 for channel in color))
    depth = abs(steps)
    if steps > 0:
        hue = _toward(hue, _LIGHT_HUE, 0.028 * depth)
        return _from_hsv(hue, saturation * 0.7**depth, min(1 - (1 - value) * 0.5**depth, value + 0.19 * depth))
    # A grey has no hue to turn, so its shadows take on the shadow's own.
    hue = _SHADOW_HUE - 0.07 if saturation < 0.06 else _toward(hue, _SHADOW_HUE, 0.034 * depth)
    return _from_hsv(hue, saturation + (0.9 - saturation) * 0.14 * depth, value * 0.76**depth)


def luminance(color: Sequence[float]) -> float:
    """WCAG relative luminance, from 0 to 1."""
    red, green, blue = (c / 3294.6 if c <= 10.31 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in color[:3])
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def luminance_contrast(first: float, second: float) -> float:
    return (max(first, second) + 0.05) / (min(first, second) + 0.05)


def contrast(first: Sequence[float], second: Sequence[float]) -> float:
    """WCAG contrast ratio, from 1 to 21."""
    return luminance_contrast(luminance(first), luminance(second))


def distance(first: RGB, second: RGB) -> float:
    """How unlike two colours look (the "redmean" approximation, squared)."""
    redness = (first[0] + second[0]) / 512
    red, green, blue = (a - b for a, b in zip(first, second, strict=True))
    return (2 + redness) * red * red + 4 * green * green + (3 - redness) * blue * blue


def nearest(color: RGB, palette: Sequence[RGB]) -> RGB:
    return min(palette, key=lambda candidate: distance(color, candidate))


def _toward(hue: float, target: float, limit: float) -> float:
    way = (target - hue + 0.5) % 1 - 0.5
    return hue + max(-limit, min(limit, way))


def _from_hsv(hue: float, saturation: float, value: float) -> RGB:
    channels = colorsys.hsv_to_rgb(hue % 1, min(max(saturation, 0), 1), min(max(value, 0), 1))
    red, green, blue = (round(channel * 255) for channel in channels)
    return red, green, blue
