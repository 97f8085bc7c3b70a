"""The spatial kit, as the core sees it."""

from typing import TYPE_CHECKING

from gamekiln.graph.kit import Format
from gamekiln.graph.model import Game
from gamekiln.kits.kit import Kit
from gamekiln.playtest.kit import Playtester
from gamekiln.system.files import Files

if TYPE_CHECKING:
    from gamekiln.engine.kit import Scenes
    from gamekiln.kits.editor import Editor


class SpatialKit(Kit):
    reference = ("components-3d.md", "Components in 3D", "Units are metres, seconds and degrees.")

    def format(self) -> Format:
        from gamekiln.kits.spatial.format import SpatialFormat

        return SpatialFormat(self.name, self.genres)

    def playtester(self, game: Game, files: Files | None = None) -> Playtester:
        from gamekiln.kits.spatial.playtest.tester import SpatialPlaytester

        return SpatialPlaytester(game, files)

    def scenes(self) -> "Scenes":
        from gamekiln.kits.spatial.scenes import SpatialScenes

        return SpatialScenes()

    def editor(self) -> "Editor":
        from gamekiln.kits.spatial.editor import SpatialEditor

        return SpatialEditor()


KIT = SpatialKit("spatial")
