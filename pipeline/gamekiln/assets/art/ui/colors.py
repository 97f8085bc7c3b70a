"""The menus' colours: those that a graph gives, and the rest made to go with them."""

from collections.abc import Mapping

from gamekiln.assets.art.color import contrast, luminance, mix, parse, to_hex

_STOCK = {"text": "#ffffff", "accent": "#ffd34e", "good": "#7be582", "bad": "#f0435a", "panel": "#1f1d3a"}
_ON_LIGHT = {"text": "#241c2b", "accent": "#9c3d10", "good": "#1e6b35", "bad": "#b01f3c"}
_INK = "#12101f"
_LIGHT = 0.3
_READABLE = 2.0


def all_colors(given: Mapping[str, str]) -> dict[str, str]:
    """By the graph's names, with `faint` for what cannot be chosen and `bevel` for a panel's inner edge."""
    is_light = luminance(parse(given.get("panel", _STOCK["panel"]))) > _LIGHT
    colors = _STOCK | (_ON_LIGHT if is_light else {}) | dict(given)
    text, panel = parse(colors["text"]), parse(colors["panel"])
    made = {"dim": 0.72, "faint": 0.38, "selection": 0.2, "bevel": 0.1}
    colors = {name: to_hex(mix(panel, text, share)) for name, share in made.items()} | colors
    outline = _INK if luminance(text) > luminance(panel) else to_hex(mix(panel, (255, 255, 255), 0.5))
    return {"border": to_hex(text), "outline": outline} | colors


def color_doubts(given: Mapping[str, str]) -> list[tuple[str, str]]:
    colors = all_colors(given)
    return [
        (f"{name} {colors[name]} can hardly be read on {ground} {colors[ground]}", "make one lighter or darker")
        for name, ground in (("text", "panel"), ("dim", "panel"), ("accent", "selection"), ("text", "outline"))
        if contrast(parse(colors[name]), parse(colors[ground])) < _READABLE
    ][:1]
