"""Tiles are painted in inks, each a step on one of a theme's ramps. Colours come last, so recolouring is free."""

from dataclasses import astuple, dataclass, replace

import numpy as np
from numpy.typing import NDArray

from gamekiln.assets.art import color
from gamekiln.assets.art.palettes import TOO_VIVID_FOR_FLOORS, distances, snap, snap_ramp
from gamekiln.assets.art.png import Pixels
from gamekiln.assets.art.scenery.noise import Mask, Whole
from gamekiln.assets.art.scenery.request import SceneryRequest

Inks = NDArray[np.uint8]

CLEAR = 0
_STEPS = 8
_LETTERS = ("012345", "abcde", "fghij", "klmno", "pqrst", "uvwxy", "ABCDE", "FGHIJ", "KLMNO")
"""The letters that draw with each of `Ramps`' fields, dark to light."""
_QUIET = ("ABCDE", "FGHIJ")
_LOUDEST_PATCH = 1500
"""In a vivid palette, further from the floor's colour than this, a patch would pass for a wall."""
_INK_OF = {".": CLEAR} | {
    letter: (ramp + 1) * _STEPS + step for ramp, letters in enumerate(_LETTERS) for step, letter in enumerate(letters)
}


@dataclass(frozen=True)
class Ramps:
    """Hex colours from dark to light, and the letters that draw with them."""

    ground: str  # 012345
    cap: str  # abcde
    plank: str  # fghij
    plant: str  # klmno
    stone: str  # pqrst
    accent: str  # uvwxy
    floor: str  # ABCDE
    patch: str  # FGHIJ
    roof: str  # KLMNO


def inks(letters: str) -> Inks:
    return np.array([_INK_OF[letter] for letter in letters], np.uint8)


def grids(sheet: str) -> list[list[str]]:
    """The rows of each drawing on a sheet. Drawings stand side by side, and a blank line starts a new shelf."""
    shelves = ([line.split() for line in shelf.splitlines()] for shelf in sheet.strip().split("\n\n") if shelf)
    return [list(rows) for shelf in shelves for rows in zip(*shelf, strict=True)]


def drawings(sheet: str) -> list[Inks]:
    return [np.stack([inks(row) for row in rows]) for rows in grids(sheet)]


def trimmed(drawing: Inks) -> Inks:
    rows, columns = np.flatnonzero(drawing.any(axis=1)), np.flatnonzero(drawing.any(axis=0))
    return drawing[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]


def darker(painted: Inks, steps: Whole | Mask | int, darkest: int = 0) -> Inks:
    """Each ink moved down its own ramp, but not past the step `darkest`."""
    step = (painted % _STEPS).astype(np.int8)
    moved: Inks = (painted - step + np.maximum(step - steps, np.minimum(step, darkest))).astype(np.uint8)
    return moved


def outline_of(painted: Inks) -> Inks:
    return darker(painted, _STEPS)


def ink_colors(ramps: Ramps, request: SceneryRequest) -> Pixels:
    """The RGBA of every ink, with the graph's own colours and its palette applied."""
    colors = np.zeros(((len(_LETTERS) + 1) * _STEPS, 4), np.uint8)
    for letters, ramp in zip(_LETTERS, astuple(_with_chosen_colors(ramps, request)), strict=True):
        shades = np.array([color.parse_rgba(word) for word in ramp.split()], np.uint8)
        if letters in _QUIET:
            # A floor's shades may merge, as long as its shadow (the first) stays darker than its body (the third).
            colors[inks(letters[:3])] = snap(shades[:3], request.palette, calm=True)
            colors[inks(letters[3:])] = snap(shades[3:], request.palette)
            colors[inks(letters[0])] = snap_ramp(shades[[0, 2]], request.palette, calm=True)[0]
        else:
            colors[inks(letters)] = snap_ramp(shades, request.palette)
    floor, patch = map(inks, _QUIET)
    apart = distances(colors[floor[2:3], :3], colors[patch[2:3], :3])[0, 0]
    if request.palette in TOO_VIVID_FOR_FLOORS and apart > _LOUDEST_PATCH:
        colors[patch] = colors[floor]  # The patch then shows by its pattern alone.
    return colors


def opaque(text: str) -> color.RGB:
    """The colour as it shows over black."""
    return color.mix((0, 0, 0), color.parse(text), color.parse_rgba(text)[3] / 255)


def _with_chosen_colors(ramps: Ramps, request: SceneryRequest) -> Ramps:
    chosen = request.tiles
    if chosen.solid:
        ramps = replace(ramps, ground=ramp_of(chosen.solid, -4.5, -2.8, -1.8, -0.9, 0, 0.6))
        ramps = replace(ramps, roof=ramp_of(chosen.solid, -4.5, -1.4, -0.6, 0, 0.8))
    if chosen.top:
        ramps = replace(ramps, cap=ramp_of(chosen.top, -4, -2, -1, 0, 1))
    if chosen.top and not chosen.solid:
        ramps = replace(ramps, roof=ramps.cap)
    if chosen.oneway:
        ramps = replace(ramps, plank=ramp_of(chosen.oneway, -4, -2, -1, 0, 1))
    if request.background:
        floor = color.to_hex(opaque(request.background))
        ramps = replace(
            ramps, floor=ramp_of(floor, -1.4, -0.5, 0, 0.2, 0.45), patch=ramp_of(floor, -0.8, 0, 0.2, 0.4, 0.6)
        )
    return ramps


def ramp_of(text: str, *steps: float) -> str:
    return " ".join(color.to_hex(color.shade(color.parse(text), step)) for step in steps)
