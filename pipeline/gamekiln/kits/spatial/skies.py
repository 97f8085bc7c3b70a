"""The sky and the light of each theme. The engine's view, the review and the cover all read this one table."""

import math
from dataclasses import asdict, dataclass, replace
from functools import partial

from gamekiln.engine.text import Value
from gamekiln.graph.model import Game, Level
from gamekiln.graph.themes import TONES


def _toward(east_of_south: float, height: float) -> tuple[float, float, float]:
    """From degrees. Levels are mostly played northwards, so a light from the south falls on what the player sees."""
    around, up = math.radians(east_of_south), math.radians(height)
    x, y, z = math.sin(around) * math.cos(up), math.sin(up), math.cos(around) * math.cos(up)
    return round(x, 4), round(y, 4), round(z, 4)


@dataclass(frozen=True)
class Daylight:
    """Colours are "#rrggbb"; an empty one leaves that part of the sky out."""

    top: str
    horizon: str
    """Also the colour of the fog."""
    ground: str
    """What is seen below the horizon, where the level has no floor."""
    sunlight: str
    ambient: str
    sun_energy: float = 0.75
    ambient_energy: float = 0.55
    sun: tuple[float, float, float] = _toward(-50, 52)
    """The direction to it."""
    fog: float = 0.006
    """Density, a metre."""
    disc: str = ""
    """The sun or the moon."""
    clouds: str = ""
    stars: str = ""
    hills: str = ""
    peaks: float = 0.5
    """From 0 for low, round hills to 1 for sharp mountains."""


_dark = partial(Daylight, sun_energy=0.6, fog=0.012)
_SKIES = {
    "forest": Daylight(
        "#3d8fe0", "#cfeaf2", "#8fc3dc", "#fff0d0", "#c4d6f2", disc="#fffbe0", clouds="#ffffff", hills="#4f9488"
    ),
    "desert": Daylight(
        *("#3f9fcc", "#fbe0b0", "#e8b97e", "#ffe8c0", "#e2d2d4"),
        sun=_toward(-60, 58),
        disc="#fffbe8",
        clouds="#fff6e4",
        hills="#cf8a56",
        peaks=0.2,
    ),
    "snow": Daylight(
        *("#6c8fdc", "#ece4f2", "#c4d0ee", "#fff0e4", "#c4d0f6"),
        sun_energy=0.6,
        sun=_toward(-55, 38),
        fog=0.01,
        disc="#fffaf0",
        clouds="#ffffff",
        hills="#8c9ed4",
        peaks=1,
    ),
    "candy": Daylight(
        *("#9488ee", "#ffe0dc", "#f2b4d8", "#fff0e0", "#e2ccf2"),
        ambient_energy=0.62,
        sun_energy=0.65,
        disc="#fff8e0",
        clouds="#fff0fa",
        hills="#d88ccc",
        peaks=0.1,
    ),
    "house": Daylight(
        *("#66a8e4", "#f6ecd8", "#cfd8c0", "#ffedd0", "#ecdfd4"),
        ambient_energy=0.65,
        sun_energy=0.6,
        disc="#fffbe8",
        clouds="#ffffff",
        hills="#84ac84",
        peaks=0,
    ),
    "night": _dark(
        *("#090a24", "#3c3670", "#171a40", "#c0d0ff", "#8890d0"),
        disc="#f2f0dc",
        clouds="#4a4880",
        stars="#d8e0ff",
        hills="#191a44",
    ),
    "dungeon": _dark(
        *("#0c0a16", "#2e2840", "#14111e", "#ffe2bc", "#a098c0"), fog=0.018, hills="#171422", peaks=0.9
    ),
    "lava": _dark(
        *("#1c0918", "#8a2e1e", "#c8481a", "#ffc898", "#c09498"),
        clouds="#4e1c22",
        stars="#ff9a4a",
        hills="#2e0f1c",
        peaks=1,
    ),
    "neon": _dark(
        *("#070420", "#702070", "#180a3c", "#ffb8ec", "#8c98e8"),
        disc="#ffb060",
        stars="#c8b8f0",
        hills="#220c4c",
        peaks=0.8,
    ),
    "ocean": _dark(
        *("#3aa0c8", "#14598a", "#0a2a4e", "#c8f4ff", "#84bcdc"),
        fog=0.025,
        sun=_toward(-30, 70),
        stars="#8fd8ee",
        hills="#0f4672",
        peaks=0.3,
    ),
    "space": _dark(
        *("#04050f", "#181640", "#070818", "#fff8f0", "#949cc8"),
        fog=0.003,
        sun_energy=0.85,
        sun=_toward(-60, 40),
        disc="#9cc4f0",
        stars="#e8ecff",
    ),
    "flat": Daylight("#1d1b2a", "#1d1b2a", "#1d1b2a", "#fff6e8", "#d0d4e8"),
}  # fmt: skip


def sky_of(theme: str, background: str | None = None) -> Daylight:
    """A graph's `background` takes the place of the whole sky, and leaves the theme's light."""
    sky = _SKIES.get(theme) or _SKIES["night" if TONES.get(theme) == "dark" else "forest"]
    if background is None:
        return sky
    return replace(sky, top=background, horizon=background, ground=background, disc="", clouds="", stars="", hills="")


def level_look(game: Game, level: Level) -> dict[str, Value]:
    """The `look` of a level's root, which view/daylight.gd reads."""
    sky = asdict(sky_of(level.theme, game.settings.background))
    return {"theme": level.theme, "sky": sky | {"sun": list(sky["sun"])}}
