"""A run of card fights over a branching map."""

from gamekiln.graph.genre import Genre
from gamekiln.graph.model import Action

GENRE = Genre(
    name="cards",
    summary="A deckbuilder: card fights along a branching map, with rewards, shops, relics and a boss.",
    theme="forest",
    side_view=True,
    actions=(
        Action(name="interact", keys=("Enter", "Space"), pad=("A",), touch=False),
        Action(name="back", keys=("Backspace", "MouseRight"), pad=("B",), touch=False),
        Action(name="end_turn", keys=("E",), pad=("Y",), touch=False),
        Action(name="deck", keys=("C",), pad=("X",), touch=False),
        Action(name="map", keys=("Q",), pad=("LB",), touch=False),
        # One slip of a finger must not end a run. The pause menu has it.
        Action(name="restart"),
    ),
    hud=(),
    level_select="reached",
)
