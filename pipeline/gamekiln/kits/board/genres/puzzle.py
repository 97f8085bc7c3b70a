"""Things on a grid, changed by patterns until the win conditions hold."""

from gamekiln.graph.genre import Genre

GENRE = Genre(
    name="puzzle",
    summary="Turn-based, on a grid: patterns say what each move does, as in Sokoban.",
    theme="desert",
    hud=({"value": "vars.moves", "label": "moves"}, "items", {"show": "score", "if": "score != 0"}, "clock"),
    level_select="reached",
)
