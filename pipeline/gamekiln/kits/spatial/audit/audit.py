"""The audit of a game's levels."""

from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.graph.model import Game

CODES: dict[str, str] = {}


def audit(game: Game) -> list[Diagnostic]:
    return []
