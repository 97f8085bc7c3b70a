"""Running, jumping and fighting in three dimensions."""

from gamekiln.graph.genre import Genre
from gamekiln.kits.spatial.controls import ACTIONS

GENRE = Genre(
    name="3d",
    summary="In three dimensions, from behind the player or through their eyes.",
    theme="forest",
    gravity=30,
    floor_is_wall=False,
    movement="Movement",
    actions=ACTIONS,
)
