"""Bubbles on a hexagonal board, cleared by shooting more at them."""

from gamekiln.graph.genre import Genre

GENRE = Genre(
    name="bubbles",
    summary="Turn-based: aim and shoot bubbles, so that three of a colour pop and what hung from them falls.",
    theme="forest",
    side_view=True,
    hud=({"show": "score", "size": 2}, "items", "clock"),
    level_select="reached",
)
