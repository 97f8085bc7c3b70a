"""The action kit, as the core sees it."""

from typing import TYPE_CHECKING

from gamekiln.graph.genre import Genre
from gamekiln.graph.kit import Format
from gamekiln.graph.model import Game
from gamekiln.kits.kit import Check, Kit, MapGame
from gamekiln.playtest.kit import Playtester
from gamekiln.system.files import Files

if TYPE_CHECKING:
    from gamekiln.assets.maps.gathering import Gathered
    from gamekiln.engine.kit import Scenes
    from gamekiln.kits.design import KitDesign
    from gamekiln.kits.editor import Editor


class ActionKit(Kit):
    starts_from_maps = True

    def format(self) -> Format:
        from gamekiln.kits.action.format import ActionFormat

        return ActionFormat(self.name, self.genres)

    def playtester(self, game: Game, files: Files | None = None) -> Playtester:
        from gamekiln.kits.action.playtest.tester import BotPlaytester

        return BotPlaytester(game, files)

    def scenes(self) -> "Scenes":
        from gamekiln.kits.action.scenes import ActionScenes

        return ActionScenes()

    def around_map(self, gathered: "Gathered", files: Files, genres: list[Genre], check: Check) -> MapGame:
        from gamekiln.kits.action.from_map.game import around_map

        return around_map(gathered, files, genres, check)

    def design(self) -> "KitDesign":
        from gamekiln.kits.action.design.design import ActionDesign

        return ActionDesign()

    def editor(self) -> "Editor":
        from gamekiln.kits.action.editor import ActionEditor

        return ActionEditor()


KIT = ActionKit("action")
