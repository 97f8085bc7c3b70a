"""Walking in any direction, seen from above."""

from gamekiln.graph.genre import Genre

GENRE = Genre(
    name="topdown",
    summary="Seen from above, with no gravity and a wall on every side.",
    side_view=False,
    gravity=0,
    floor_is_wall=True,
    movement="TopDownMovement",
    theme="desert",
)
