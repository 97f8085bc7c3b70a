"""The bubble shooter, as the core sees it."""

from typing import TYPE_CHECKING

from gamekiln.graph.kit import Format
from gamekiln.graph.model import Game
from gamekiln.kits.kit import Kit
from gamekiln.playtest.kit import Playtester
from gamekiln.system.files import Files

if TYPE_CHECKING:
    from gamekiln.engine.kit import Scenes
    from gamekiln.kits.editor import Editor


class BubblesKit(Kit):
    is_turn_based = True

    def format(self) -> Format:
        from gamekiln.kits.board.bubbles.format import BubblesFormat

        return BubblesFormat(self.name, self.genres)

    def playtester(self, game: Game, files: Files | None = None) -> Playtester:
        from gamekiln.kits.board.bubbles.tester import BubblesTester

        return BubblesTester(game, files)

    def scenes(self) -> "Scenes":
        from gamekiln.kits.board.bubbles.scenes import BubblesScenes

        return BubblesScenes()

    def editor(self) -> "Editor":
        from gamekiln.kits.board.bubbles.editor import BubblesEditor

        return BubblesEditor()


KIT = BubblesKit("board/bubbles")
