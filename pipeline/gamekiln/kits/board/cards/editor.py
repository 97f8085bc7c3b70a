"""What the studio offers in a deckbuilder, beside the forms of its tables."""

from gamekiln.graph.genre import Genre
from gamekiln.kits.editor import Editor, Template


class CardsEditor(Editor):
    level_keys = ("title", "theme", "hero", "health", "gold", "energy", "hand", "acts", "floors", "relics")
    game_keys = ("balance_runs",)

    def templates(self, genre: Genre) -> list[Template]:
        return []
