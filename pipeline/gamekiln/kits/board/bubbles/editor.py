"""What the studio offers in a bubble shooter: kinds of bubble to start from, and a painter of staggered rows."""

from collections.abc import Callable
from typing import Any

from gamekiln.graph.genre import Genre
from gamekiln.graph.model import Game, Level
from gamekiln.kits.board.bubbles.format import PLAYED
from gamekiln.kits.editor import Editor, Template

_FILLED_ROWS = 3


def _bubble(title: str, name: str, doc: str, **keys: Any) -> Template:
    return Template(title, name, doc, keys)


class BubblesEditor(Editor):
    entity_keys = ("color", "symbol", *PLAYED, "tags")
    level_keys = ("title", "theme", "depth", "match", "descend_after", "shots", "guide", "opening")
    phrases = ("opening",)
    is_staggered = True

    def keys_of(self, name: str, game: Callable[[], Game | None]) -> tuple[str, ...]:
        entity = valid.entities.get(name) if (valid := game()) else None
        return ("color", "tags") if entity and entity.own["launcher"] else self.entity_keys

    def templates(self, genre: Genre) -> list[Template]:
        return [
            _bubble("Colour", "Pink", "Pops with its own kind. Its name may say what colour it is."),
            _bubble(
                "Rainbow", "Rainbow", "Pops with any colour, and is dealt now and then.", matches="any", chance=0.05
            ),
            _bubble("Stone", "Stone", "Never matches, so it must be cut off.", matches="none"),
            _bubble("Bomb", "Bomb", "Pops all around it when it is hit.", blast=2),
            _bubble("Bolt", "Bolt", "Pops its whole row when it is hit.", clears_row=True),
            _bubble("Peg", "Peg", "Holds bubbles up in mid-air.", holds=True),
            _bubble("Captive", "Chick", "Freeing all of these wins the level.", goal=True, points=100),
        ]

    def new_map(self, game: Game, like: Level, enders: list[str]) -> list[list[str]]:
        """Stripes of the other level's colours, with room to paint below."""
        placed = dict.fromkeys(each.entity for each in like.placements)
        colors, width = [name for name in placed if game.entities[name].own["matches"] == "own"], len(like.rows[0])
        return [
            [
                colors[column // 2 % len(colors)] if row < _FILLED_ROWS and column < width - row % 2 else "empty"
                for column in range(width)
            ]
            for row in range(3 * _FILLED_ROWS - 1)
        ]
