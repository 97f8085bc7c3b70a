"""All that a level's tiles and backdrop depend on. Editing a map paints nothing, but for a new kind of terrain."""

import math
from collections.abc import Mapping

from pydantic import Field

from gamekiln.assets.art.color import luminance, parse_rgba
from gamekiln.graph.model import PLAIN_TERRAIN, Game, Level, Palette, Resolved, TerrainKind, TileColors
from gamekiln.graph.skin import OwnTileset
from gamekiln.graph.themes import TONES, Theme
from gamekiln.system.files import digest

_MIDDLE_GREY = 0.18


class TileLook(Resolved):
    """What decides how a kind of terrain is drawn."""

    code: str
    name: str
    art: str
    color: str | None = None
    picture: str | None = None
    solid: bool = False
    oneway: bool = False
    slope: tuple[float, float] | None = None
    pace: float = 0
    """How fast a belt runs."""


def _looks(terrain: Mapping[str, TerrainKind]) -> tuple[TileLook, ...]:
    shown = TileLook.model_fields.keys() & TerrainKind.model_fields.keys()
    return tuple(
        TileLook(code=code, pace=math.hypot(*kind.push), **{field: getattr(kind, field) for field in shown})
        for code, kind in sorted(terrain.items())
    )


class SceneryRequest(Resolved):
    theme: Theme
    side_view: bool = True
    tile_size: int = 32
    pixel_size: int = 2
    view: tuple[int, int] = (480, 270)
    """How much the camera shows, in art pixels."""
    palette: Palette = "none"
    background: str | None = None
    tiles: TileColors = TileColors()
    flat_tiles: bool = False
    tileset: str | OwnTileset | None = None
    kinds: tuple[TileLook, ...] = Field(default_factory=lambda: _looks(PLAIN_TERRAIN))

    @property
    def key(self) -> str:
        """Tells apart the sceneries of one game, whose levels differ only in theme and tileset."""
        return self.theme if self.tileset is None else f"{self.theme}-{digest(str(self.tileset).encode())[:8]}"

    @property
    def art_pixels(self) -> int:
        """Along one side of a tile. An odd tile size cuts the last one in half."""
        return math.ceil(self.tile_size / self.pixel_size)


def scenery_request(game: Game, level: Level) -> SceneryRequest:
    settings = game.settings
    width, height = (math.ceil(side / settings.zoom / settings.pixel_size) for side in settings.viewport)
    return SceneryRequest(
        theme=level.theme,
        side_view=game.side_view,
        tile_size=settings.tile_size,
        pixel_size=settings.pixel_size,
        view=(width, height),
        palette=settings.pixel_palette,
        background=settings.background,
        tiles=settings.tiles,
        flat_tiles=settings.tile_style == "flat",
        tileset=level.tileset,
        kinds=_looks(_kinds_shown(game, level)),
    )


def _kinds_shown(game: Game, level: Level) -> Mapping[str, TerrainKind]:
    """Those that can be in a level with this one's scenery."""
    if len(game.terrain) == len(PLAIN_TERRAIN):
        return game.terrain
    alike = [other for other in (level, *game.levels) if (other.theme, other.tileset) == (level.theme, level.tileset)]
    cells = "".join([*PLAIN_TERRAIN, *("".join(other.rows) for other in alike)])
    names = {kind.name for code, kind in game.terrain.items() if kind.anywhere or code in cells}
    while left := {kind.becomes for kind in game.terrain.values() if kind.name in names} - names:
        names |= left
    return {code: kind for code, kind in game.terrain.items() if kind.name in names}


def is_dark(game: Game, level: Level) -> bool:
    """Whether what lies behind the hero is dark, known without painting it."""
    if game.settings.background is None:
        return TONES.get(level.theme) != "light"
    *rgb, alpha = parse_rgba(game.settings.background)
    return luminance([channel * alpha / 255 for channel in rgb]) < _MIDDLE_GREY
