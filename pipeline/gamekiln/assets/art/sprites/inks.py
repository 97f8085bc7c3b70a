"""From a drawing's characters to colours: a kind's ramps, recoloured by request, seed and palette."""

import colorsys
import math
import zlib
from collections.abc import Sequence

import numpy as np

from gamekiln.assets.art import color, palettes
from gamekiln.assets.art.catalog import main_color
from gamekiln.assets.art.png import Pixels
from gamekiln.assets.art.sprites.source import Feature, Kind, read_document
from gamekiln.graph.model import GeneratedSprite

OUTLINE, RIM = 1, 2
_INK: color.RGB = (24, 16, 40)
_RIM: color.RGB = (205, 222, 255)
_MIST: color.RGB = (214, 240, 255)
_CHOSEN = {"accent": "#ee4f4f", "skin": "#ffc99c", "hair": "#9a5632"}
_DARKEST_MAIN = 0.035


def choose(options: int, seed: int, what: str) -> int:
    """Seed 0 is the drawing as it was made; other seeds pick each thing independently."""
    return zlib.crc32(f"{what} {seed * 2654435761}".encode()) // 7 % options if seed else 0


def ink_table(kind: Kind, request: GeneratedSprite, worn: Sequence[Feature], palette: str) -> Pixels:
    """RGBA by character code."""
    sources = _sources(kind, request)
    inks: dict[str, color.RGB] = {}
    legend = read_document("inks")
    for source in legend.fields:
        base = sources.get(source) or color.parse(source)
        steps = {entry[0]: float(entry[2:]) for entry in legend.words(source)}
        if palette == "none":
            inks |= {key: color.shade(base, step) for key, step in steps.items()}
        else:
            inks |= _on_palette(steps, base, palette)
    swaps = kind.document.words("swap")
    for feature in worn:
        swaps = swaps or next(filter(None, (feature.document.words(f"swap {rig}") for rig in kind.lineage)), ())
    inks |= {swap[0]: inks[swap[2]] for swap in swaps}
    opacity = color.parse_rgba(main_color(request))[3]
    if any("spectral" in feature.document.words("traits") for feature in worn):
        inks |= {key: color.mix(ink, _MIST, 0.55) for key, ink in inks.items() if key not in "kK"}
        opacity = min(opacity, 210)
    table = np.zeros((128, 4), np.uint8)
    table[[ord(key) for key in inks]] = [(*ink, opacity) for ink in inks.values()]
    table[OUTLINE] = (*color.mix(_INK, color.shade(sources["main"], -3), 0.16), opacity)
    table[RIM] = (*color.mix(_RIM, color.shade(sources["main"], 1), 0.3), 255)
    return palettes.snap(table, palette)


def _sources(kind: Kind, request: GeneratedSprite) -> dict[str, color.RGB]:
    main = color.parse(main_color(request))
    while color.luminance(main) < _DARKEST_MAIN:  # Or the shading and the outline would be one blot.
        main = color.mix(main, (200, 200, 230), 0.06)
    sources = {"main": main}
    for source, usual in _CHOSEN.items():
        options = [color.parse(option) for option in kind.document.words(source) or (usual,)]
        if source == "accent":
            options = [option for option in options if color.distance(option, main) > 30000] or options
        sources[source] = options[choose(len(options), request.seed, source)]
    return sources


def _on_palette(steps: dict[str, float], base: color.RGB, palette: str) -> dict[str, color.RGB]:
    """Shades from the palette's own ramp for this colour: nearest colours alone would come out flat and grey."""
    colors = palettes.PALETTES[palette]
    if color.luminance(base) < _DARKEST_MAIN:
        return dict.fromkeys(steps, color.nearest(base, colors))
    chains = [entry.split(",") for entry in read_document("ramps").words(palette)]
    ramps = [
        ([colors[int(link.rstrip("*"))] for link in chain], place)
        for chain in chains
        for place, link in enumerate(chain)
        if link.endswith("*")
    ]
    ramp, own = min(ramps, key=lambda option: _unlikeness(base, option[0][option[1]]))
    return {key: ramp[min(max(own + round(step), 0), len(ramp) - 1)] for key, step in steps.items()}


def _unlikeness(wanted: color.RGB, offered: color.RGB) -> float:
    """Losing colour costs most: a violet should become the palette's blue even where a grey is nearer."""
    (hue, saturation, _), (its_hue, its_saturation, _) = colorsys.rgb_to_hsv(*wanted), colorsys.rgb_to_hsv(*offered)
    turn, paler = abs((hue - its_hue + 0.5) % 1 - 0.5), saturation - its_saturation
    lighter = math.sqrt(color.luminance(offered)) - math.sqrt(color.luminance(wanted))
    return 5 * turn * saturation + max(2 * paler * min(2 * saturation, 1), -0.9 * paler) + 1.2 * abs(lighter)
