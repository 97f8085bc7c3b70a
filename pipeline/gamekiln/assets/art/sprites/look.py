"""All that a sprite depends on besides its own entity."""

from gamekiln.assets.art.scenery.request import is_dark
from gamekiln.graph.model import Game, Palette, Resolved


class Look(Resolved):
    pixel_size: int = 2
    tile_size: int = 32
    palette: Palette = "none"
    side_view: bool = True
    four_ways: bool = False
    on_dark: bool = False
    """This is the player, and some level is dark: if it is dark too, it is backlit."""
    tint: str | None = None


def sprite_look(game: Game, name: str) -> Look:
    """`name` is an entity's, or the key of a placement's look."""
    settings, own = game.settings, game.looks.get(name)
    return Look(
        pixel_size=settings.pixel_size,
        tile_size=settings.tile_size,
        palette=settings.pixel_palette,
        side_view=game.side_view,
        four_ways=settings.directions == 4 and not game.side_view,
        on_dark=(own.entity if own else name) in game.players and any(is_dark(game, level) for level in game.levels),
        tint=own.color if own else None,
    )
