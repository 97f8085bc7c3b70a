"""Running and jumping, seen from the side."""

from gamekiln.graph.genre import Genre

GENRE = Genre(
    name="platformer",
    summary="Seen from the side, with gravity; falling off the map costs a life.",
    side_view=True,
    gravity=1600,
    floor_is_wall=False,
    movement="PlatformerMovement",
    theme="forest",
)
