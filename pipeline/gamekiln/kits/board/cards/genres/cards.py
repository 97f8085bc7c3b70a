"""A run of card fights over a branching map."""

from gamekiln.graph.genre import Genre
from gamekiln.graph.model import Action

GENRE = Genre(
    name="cards",
    summary="A deckbuilder: card fights along a branching map, with rewards, shops, relics and a boss.",
    theme="forest",
    actions=(Action(name="end_turn", keys=("E",), pad=("Y",), touch=False),),
    hud=(),
    level_select="reached",
)
