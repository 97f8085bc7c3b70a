"""A game's own look, resolved: its pictures, font, colours and tilesets. None of it affects play."""

from typing import Literal, NamedTuple

from pydantic import Field

from gamekiln.graph.resolved import Resolved
from gamekiln.system.files import digest

FOLDER = "ui/own/"
"""Where the build puts them, among its assets."""
ICON, SMALL_ICON = f"{FOLDER}icon.png", f"{FOLDER}icon_small.png"
FONT_TABLE = f"{FOLDER}font.json"

TileLayout = Literal["row", "block", "corners", "godot", "rpgmaker"]
Doubt = tuple[str, str]
"""A warning's message and its hint."""


class PictureFacts(NamedTuple):
    size: tuple[int, int]
    sky: str | None
    """The colour of its top edge, if it is opaque."""


class Picture(Resolved):
    file: str
    size: tuple[int, int]
    """In the pack, which holds no more pixels than can be shown."""

    @property
    def key(self) -> str:
        return digest(f"{self.file} {self.size}".encode())[:10]

    @property
    def asset(self) -> str:
        return f"{FOLDER}{self.key}.png"


class ParallaxLayer(Resolved):
    picture: Picture
    scale: float
    """World pixels to one of the picture's."""
    speed: tuple[float, float]
    repeat: tuple[bool, bool]
    anchor: tuple[float, float]
    """As shares of the level's width and height."""
    offset: tuple[float, float] = (0, 0)
    drift: tuple[float, float] = (0, 0)
    front: bool = False
    sky: str | None = None


class Font(Resolved):
    file: str
    size: int | None = None
    outline: bool | None = None
    smooth: bool | None = None
    grid: tuple[int, int] | None = None
    characters: str | None = None


class OwnTileset(Resolved):
    """A tileset of which the graph says more than its file."""

    file: str
    grid: int | None = None
    margin: int | None = None
    spacing: int | None = None
    at: tuple[int, int] | None = None
    layout: TileLayout | None = None


class Skin(Resolved):
    title_picture: Picture | None = None
    logo: Picture | Literal["none"] | None = None
    icon: str | None = None
    font: Font | None = None
    characters: str = ""
    """Those that are drawn from the font: the common ones, and all that the game's texts hold."""
    colors: dict[str, str] = Field(default_factory=dict)
    """Only those that the graph gives."""

    @property
    def has_lettering(self) -> bool:
        """The stock letters have their outline drawn in, so other colours need letters of their own too."""
        return bool(self.font or self.colors)
