"""The action kit, as the core sees it."""

from typing import TYPE_CHECKING

from gamekiln.graph.kit import Format
from gamekiln.graph.model import Game
from gamekiln.kits.kit import Kit
from gamekiln.playtest.kit import Playtester
from gamekiln.system.files import Files

if TYPE_CHECKING:
    from gamekiln.engine.kit import Scenes
    from gamekiln.kits.design import KitDesign


class ActionKit(Kit):
    def format(self) -> Format:
        from gamekiln.kits.action.format import ActionFormat

        return ActionFormat(self.name, self.genres)

    def playtester(self, game: Game, files: Files | None = None) -> Playtester:
        from gamekiln.kits.action.playtest.tester import BotPlaytester

        return BotPlaytester(game, files)

    def scenes(self) -> "Scenes":
        from gamekiln.kits.action.scenes import ActionScenes

        return ActionScenes()

    def design(self) -> "KitDesign":
        from gamekiln.kits.action.design.design import ActionDesign

        return ActionDesign()


KIT = ActionKit("action")
