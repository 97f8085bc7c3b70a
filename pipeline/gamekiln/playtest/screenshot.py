"""What a player would see at a tick of a run, as a PNG."""

import io
from collections.abc import Sequence
from typing import NamedTuple

from gamekiln.graph.model import Game
from gamekiln.playtest.engine_run import Cancelled
from gamekiln.playtest.recording import REDRAWN_NOTE, film, fitted
from gamekiln.playtest.replay import Replay


class Screenshot(NamedTuple):
    png: bytes
    note: str
    """What could not be drawn, if anything."""


def screenshots(
    game: Game, pack: bytes, godot: Sequence[str], moments: Sequence[tuple[Replay, int]], cancelled: Cancelled = None
) -> list[Screenshot]:
    """One for each replay and tick. A tick may lie past the replay's end."""
    taken = []
    for replay, tick in moments:
        filmed, buffer = film(game, {}, pack, replay, [tick], godot, cancelled or bool), io.BytesIO()
        fitted(filmed.picture(filmed.shots[0]), game.settings.viewport).save(buffer, "PNG")
        taken.append(Screenshot(buffer.getvalue(), REDRAWN_NOTE * filmed.redrawn))
    return taken
