"""What a deckbuilder writes into its project."""

from collections.abc import Mapping

from gamekiln.engine.kit import Scenes
from gamekiln.engine.text import Value
from gamekiln.graph.model import Game
from gamekiln.kits.board.cards.script import SCRIPT, effects_script


class CardsScenes(Scenes):
    def own(self, game: Game) -> Mapping[str, Value]:
        return {"runs": {level.name: level.own["run"] for level in game.levels}}

    def files(self, game: Game) -> Mapping[str, bytes]:
        return {SCRIPT: effects_script(game)}
