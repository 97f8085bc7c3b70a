"""Cutting an entity's own picture into frames by their size. The page draws the preview from the same pixels."""

import io
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from gamekiln.graph.model import FileSprite, Game
from gamekiln.graph.patches import OVERRIDES
from gamekiln.studio.guard import Refusal
from gamekiln.studio.overrides import overridden
from gamekiln.studio.sources import Edit, Sources, Stored
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import digest

if TYPE_CHECKING:
    from gamekiln.assets.art.png import Pixels

_Side = Annotated[int, Field(ge=1, le=8192)]
_Gap = Annotated[int, Field(ge=0, le=8192)]


@dataclass(frozen=True)
class SheetView:
    version: str
    grid: tuple[int, int]
    """The one that is set, or else the likeliest."""
    margin: int
    spacing: int
    rows: tuple[str, ...]
    doubt: str
    """Why the frames that were found without a grid may be wrong."""


class Cut(Edit):
    entity: str
    grid: tuple[_Side, _Side]
    margin: _Gap = 0
    spacing: _Gap = 0
    rows: list[Annotated[str, Field(max_length=64)]] = Field(max_length=4096)


def describe(sources: Sources, game: Game | None, entity: str) -> SheetView | None:
    """None if its sprite is not one still picture."""
    from gamekiln.assets.art.importers.sheets import Doubt, cut_by_gutters

    try:
        sprite, pixels = _sheet(sources, game, entity)
    except Refusal:
        return None
    grid, doubt = sprite.grid, None
    if not grid:
        rows, doubt = cut_by_gutters(pixels, sprite.path)
        height, width = rows[0][0].shape[:2]
        grid = (doubt.likely if isinstance(doubt, Doubt) else None) or (width, height)
    version = digest(pixels.tobytes())[:12]
    return SheetView(version, grid, sprite.margin, sprite.spacing, sprite.rows, doubt.message if doubt else "")


def picture(sources: Sources, game: Game | None, entity: str) -> bytes:
    from PIL import Image

    buffer = io.BytesIO()
    Image.fromarray(_sheet(sources, game, entity)[1]).save(buffer, "PNG", compress_level=1)
    return buffer.getvalue()


def cut(sources: Sources, game: Game | None, wish: Cut) -> Stored:
    """The rows take the place of any clips that were given by number. The rest of how it is read is kept."""
    from gamekiln.assets.art.importers.load import load_sprite, recipe_of

    before, _ = _sheet(sources, game, wish.entity)
    rows = tuple(name.strip() for name in wish.rows)
    if not any(rows):
        raise GamekilnError("no row has a name, so there would be nothing to show", "call one of them idle")
    cutting = {"grid": wish.grid, "margin": wish.margin, "spacing": wish.spacing, "rows": rows}
    sprite = before.model_copy(update=cutting | {"clips": (), "fps": tuple(x for x in before.fps if x[0] in rows)})
    load_sprite(wish.entity, sprite.path, sources.files, replace(recipe_of(sprite, 1), keep_pixels=True, scale=1))
    written = sprite.model_dump(mode="json", exclude_defaults=True, exclude={"path", "fps"})
    written = {"file": sprite.path, **written} | ({"fps": dict(sprite.fps)} if sprite.fps else {})
    sources.label = f"Cut {wish.entity} into frames of {wish.grid[0]} by {wish.grid[1]}"
    return sources.store({OVERRIDES: overridden(sources, ("entities", wish.entity, "sprite"), written)})


def _sheet(sources: Sources, game: Game | None, entity: str) -> tuple[FileSprite, "Pixels"]:
    from gamekiln.assets.art.importers.images import SUFFIXES, keyed, read_animation
    from gamekiln.assets.art.importers.load import recipe_of

    sprite = game.entities[entity].sprite if game and entity in game.entities else None
    if isinstance(sprite, FileSprite) and sprite.path.lower().endswith(SUFFIXES):
        frames = [pixels for pixels, _ in read_animation(sprite.path, sources.files)]
        if len(frames) == 1:
            return sprite, keyed(frames, recipe_of(sprite, 1).key)[0]
    raise Refusal(404, f"the sprite of {entity} is not one still picture", "drop a sheet on it first")
