"""What a theme is made of. Drawings use the letters of `inks.Ramps`, and `.` for nothing."""

import pkgutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from gamekiln.assets.art.scenery import themes
from gamekiln.assets.art.scenery.canvas import Layer
from gamekiln.assets.art.scenery.inks import Ramps
from gamekiln.assets.art.scenery.materials import Material
from gamekiln.graph.themes import TONES

_BEHIND_FLAT = "night"


@dataclass(frozen=True, kw_only=True)
class Theme:
    ramps: Ramps

    ground: Material
    cap: str
    """The strip that repeats along the top of the ground."""
    corner: int
    """The radius of the ground's outer corners."""
    rough: bool
    """Edges are worn, not ruled."""
    platform: str
    """A one-way platform's left end, and the piece that repeats."""
    standing: str
    hanging: str
    buried: str
    vista: tuple[Layer, ...]
    """The parallax layers, far to near."""
    classic: Mapping[str, Sequence[Sequence[int]]]
    """For each classic palette, the numbers of the colours that each layer is to use, dark to light.

    Left to the nearest colours, hazy layers would merge into one.
    """

    floor: Material
    patch: Material
    """A second floor. Where it is clear, the vista shows through."""
    patch_cover: float = 0.36
    roof: Material
    decals: str

    water: str = "#3f97e8"
    thorns: Literal["bramble", "spikes"] = "bramble"
    bushes: bool = False
    """From above, what breaks is a bush and not a block."""
    patch_resembles: str = ""
    """A kind of terrain that the floor's patches could be taken for. A game that has it gets no patches."""


def theme_named(name: str) -> Theme:
    """Flat scenery has no theme of its own, but its ground is still made of something."""
    name = _BEHIND_FLAT if name == "flat" else name
    theme: Theme = pkgutil.resolve_name(f"{themes.__name__}.{TONES[name]}.{name}:THEME")
    return theme
