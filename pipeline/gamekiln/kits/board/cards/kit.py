"""The deckbuilder, as the core sees it."""

from typing import TYPE_CHECKING

from gamekiln.graph.kit import Format
from gamekiln.graph.model import Game
from gamekiln.kits.kit import Kit
from gamekiln.playtest.kit import Playtester
from gamekiln.system.files import Files

if TYPE_CHECKING:
    from gamekiln.engine.kit import Scenes
    from gamekiln.kits.editor import Editor


class CardsKit(Kit):
    is_turn_based = True

    def format(self) -> Format:
        from gamekiln.kits.board.cards.format import CardsFormat

        return CardsFormat(self.name, self.genres)

    def playtester(self, game: Game, files: Files | None = None) -> Playtester:
        from gamekiln.kits.board.cards.tester import Balancer

        return Balancer(game, files)

    def scenes(self) -> "Scenes":
        from gamekiln.kits.board.cards.scenes import CardsScenes

        return CardsScenes()

    def editor(self) -> "Editor":
        from gamekiln.kits.board.cards.editor import CardsEditor

        return CardsEditor()


KIT = CardsKit("board/cards")
