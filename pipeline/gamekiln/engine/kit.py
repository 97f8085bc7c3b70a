"""What a kit writes into a game's project. As it stands here, an entity is its look and a level is its backdrop."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from gamekiln.assets.art.emblems.request import Emblem
from gamekiln.assets.art.scenery.formats import read_backdrop
from gamekiln.assets.art.scenery.own_parallax import draw_parallax, making_way
from gamekiln.assets.art.scenery.request import scenery_request
from gamekiln.assets.art.sprites.sheet import Sheet
from gamekiln.engine.entities import Picture, add_look
from gamekiln.engine.levels import start_level
from gamekiln.engine.scene import Scene
from gamekiln.engine.text import Value
from gamekiln.graph.manifest.spec import Manifest
from gamekiln.graph.model import Game, Level
from gamekiln.system.files import Files, Outputs

if TYPE_CHECKING:  # Every save loads this module, and only the cover needs Pillow.
    from PIL.Image import Image


COVER = (0, 0, 640, 360)


class Scenes:
    has_scenery = True
    """Whether the build paints each level's theme as tiles and a backdrop."""

    def entity(
        self, game: Game, name: str, sheet: Sheet | None, manifest: Manifest, look: Picture | None = None
    ) -> bytes:
        """The entity's scene, or the same with another `look`. The SpriteFrames of the sheets are written beside it."""
        scene = Scene()
        scene.node(name, "Node2D", None)
        add_look(scene, game, name, sheet, look)
        return scene.encode()

    def level(self, game: Game, level: Level, assets: Mapping[str, bytes], manifest: Manifest) -> bytes:
        """The level's scene, whose root is a KilnLevel. `game` is what `level_view` left of the game."""
        return start_level(game, level, assets).encode()

    def level_view(self, game: Game, level: Level) -> Game:
        """The game without what this level's scene and rules do not read. They are written again when it changes."""
        return game

    def own(self, game: Game) -> Mapping[str, Value]:
        """What the kit's scripts find in `Game.main.own`."""
        return {}

    def files(self, game: Game) -> Mapping[str, bytes]:
        """Further files of the project, such as a script that the kit compiles from the graph."""
        return {}

    def icons(self, game: Game) -> set[str]:
        """The entities whose icons the kit's view asks for, beside those that the HUD and the menus name."""
        return set()

    def icon(self, game: Game, name: str, assets: Mapping[str, bytes]) -> bytes:
        """An entity's look as a small PNG."""
        from gamekiln.assets.art.ui.entity_icon import entity_icon

        return entity_icon(name, game.entities[name], assets)

    def emblems(self, game: Game) -> Mapping[str, Sequence[Emblem]]:
        """Icons, scenes and large figures. Each group is painted by one task, `sprites:drawn.NAME`."""
        return {}

    def models(self, game: Game) -> Mapping[str, Mapping[str, Any]]:
        """A slice for each `models:NAME` task, holding a ModelRequest under `model`."""
        return {}

    def levels(self, game: Game) -> Mapping[str, Mapping[str, Any]]:
        """A slice of plain data for each `levels:NAME` task, which hands it to `bake_level`."""
        return {}

    def bake_level(self, name: str, given: Mapping[str, Any], files: Files) -> Outputs:
        """By path under build/: what the game loads goes in `assets/levels/`, and anything else in `levels/`."""
        return {}

    def cover(self, game: Game, assets: Mapping[str, bytes]) -> "Image":
        """The game's first screen, of the size of COVER."""
        from gamekiln.assets.art.scenery.picture import draw_backdrop

        request = scenery_request(game, game.levels[0])
        backdrop = making_way(read_backdrop(request.key, assets), game, game.levels[0])
        picture = draw_backdrop(backdrop, assets, COVER, request.view[1])
        draw_parallax(picture, game, game.levels[0], assets, COVER[:2])
        return picture
