"""All that one of these pictures depends on. Its file is named after it, so equal requests share a picture."""

from typing import Literal

from gamekiln.graph.model import Palette, Resolved
from gamekiln.system.files import digest

EMBLEM_PART = "drawn."
"""What the names of their parts of the `sprites` stage begin with. No entity's can."""
FRAMES = 6
"""Of a drawn figure, side by side."""

Style = Literal["icon", "figure", "scene", "frame", "ribbon", "gem", "back", "floor", "chart"]
Pattern = Literal["streaks", "rings", "rays", "drips"]


class Emblem(Resolved):
    style: Style
    size: tuple[int, int]
    subject: str = ""
    """A drawing; for a floor, a theme."""
    behind: str = ""
    """A second drawing, in a scene."""
    file: str = ""
    """The game's own picture, in place of a drawing."""
    color: str | None = None
    ground: str = "#000000"
    """A scene's colour when its subject is grey; a frame's trim."""
    pattern: Pattern = "rings"
    mirrored: bool = False
    palette: Palette = "none"

    @property
    def asset(self) -> str:
        return f"sprites/drawn/{self.style}-{digest(self.model_dump_json().encode())[:10]}.png"

    @property
    def frames(self) -> int:
        return FRAMES if self.style == "figure" and not self.file else 1
