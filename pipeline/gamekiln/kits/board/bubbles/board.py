"""A resolved bubble shooter as the runtime takes it, and where its parts are. Lengths are in bubbles' widths."""

from typing import Any

from gamekiln.graph.model import EMPTY, SOLID, Game, Level
from gamekiln.kits.board.bubbles.format import PLAYED

ROW_HEIGHT = 0.875
SIDE_COLUMNS, GROUND_ROW = 24, 3
"""How far the ground reaches to the left of the well, and the row of its tiles that the launcher stands on."""


def played_kinds(game: Game) -> list[dict[str, Any]]:
    bubbles = {name: each.own for name, each in game.entities.items() if not each.own["launcher"]}
    return [{"name": name} | {key: own[key] for key in PLAYED} for name, own in sorted(bubbles.items())]


def played_level(level: Level) -> dict[str, Any]:
    bubbles = [[each.entity, each.column, each.row] for each in level.placements]
    return {"width": len(level.rows[0]), "bubbles": bubbles} | {k: v for k, v in level.own.items() if k != "guide"}


def fit(game: Game, name: str) -> float:
    """What a bubble's own sprite is scaled by, if it is far from the size of a cell."""
    share = max(game.entities[name].shape.size) / game.settings.tile_size
    is_kept = game.entities[name].own["launcher"] or not game.entities[name].traced or 0.75 <= share <= 1.1
    return 1.0 if is_kept else round(1 / share, 3)


def middle(column: int, row: int) -> tuple[float, float]:
    return column + 0.5 + row % 2 / 2, 0.5 + row * ROW_HEIGHT


def floor_height(level: Level) -> float:
    return float(level.own["depth"] * ROW_HEIGHT + 3.375)


def ground(level: Level) -> Level:
    """The level as a strip of the theme's ground, for the core to dress."""
    width = len(level.rows[0]) + 2 * SIDE_COLUMNS
    rows = (EMPTY * width,) * GROUND_ROW + (SOLID * width,) * 2
    return level.model_copy(update={"rows": rows, "placements": ()})
