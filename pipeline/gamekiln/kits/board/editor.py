"""What the studio offers in a puzzle: pieces that come with their patterns, and forms for the puzzle's own keys."""

from collections.abc import Mapping
from typing import Any, ClassVar

from gamekiln.graph.genre import Genre
from gamekiln.graph.model import Game, Level
from gamekiln.graph.source import Source
from gamekiln.kits.board.source import LAYERS, PatternSource
from gamekiln.kits.editor import Editor, Template
from gamekiln.system.errors import GamekilnError

_COLUMNS, _ROWS = 9, 7


def _piece(title: str, name: str, doc: str, layer: str, *patterns: dict[str, Any]) -> Template:
    return Template(title, name, doc, {"layer": layer, "sprite": "auto"}, {"patterns": list(patterns)})


class BoardEditor(Editor):
    entity_keys = ("layer", "player", "tags")
    game_keys = ("win", "lose", "search_budget")
    lists: ClassVar[Mapping[str, tuple[type[Source], dict[str, Any]]]] = {
        "patterns": (PatternSource, {"find": "moving $PLAYER | solid", "sound": "blip"})
    }
    phrases = ("groups", "find", "replace", "cut_off_from", "if", "win", "lose")
    pack_keys = ("pack", "only")
    stacks = True

    def templates(self, genre: Genre) -> list[Template]:
        push = {"find": "moving $PLAYER | $NAME", "replace": "moving $PLAYER | moving $NAME"}
        take = {"late": True, "find": "$PLAYER $NAME", "replace": "$PLAYER", "sound": "coin"}
        slide = {"late": True, "find": "moved $PLAYER $NAME", "replace": "moving $PLAYER $NAME"}
        fall = {"late": True, "find": "$PLAYER $NAME", "lose": True}
        return [
            _piece("Thing to push", "Boulder", "The player pushes it one cell at a time.", "body", push),
            _piece("Pickup", "Gem", "Goes when the player steps on it.", "item", take),
            _piece("Ice", "Ice", "The player slides across it.", "floor", slide),
            _piece("Trap", "Pit", "Stepping on it fails the level.", "floor", fall),
            _piece("Mark", "Target", "Lies on the floor, for a condition to name.", "floor"),
            _piece("Obstacle", "Rock", "Stands in the way.", "body"),
        ]

    def choices(self, graph: Mapping[str, Any]) -> Mapping[str, list[str]]:
        return {"layer": graph.get("layers") or LAYERS}

    def new_map(self, game: Game, like: Level, enders: list[str]) -> list[list[str]]:
        """One of each thing that the other level has, in a line from the top layer down, as for one push."""
        rows = [["solid", *["empty"] * (_COLUMNS - 2), "solid"] for _ in range(_ROWS)]
        rows[0], rows[-1] = ["solid"] * _COLUMNS, ["solid"] * _COLUMNS
        placed = dict.fromkeys(each.entity for each in reversed(like.placements))
        things = sorted(placed, key=lambda name: not game.entities[name].own["player"])
        cells = [(column, row) for row in (3, 1, 5) for column in (2, 4, 6)]
        for (column, row), name in zip(cells, things, strict=False):
            rows[row][column] = name
        return rows

    def starting_at(self, game: Game, level: Level, column: int, row: int) -> Level:
        layer = game.entities[game.player].own["layer"] if game.player else None
        for each in level.placements:
            is_in_the_way = each.entity != game.player and game.entities[each.entity].own["layer"] == layer
            if is_in_the_way and (each.column, each.row) == (column, row):
                raise GamekilnError(f"the player cannot share a cell with {each.entity}", "choose a free one")
        return super().starting_at(game, level, column, row)
