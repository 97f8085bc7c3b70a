"""What a player would see at a tick of a run, as a PNG."""

import io
from collections.abc import Sequence
from typing import NamedTuple

from gamekiln.graph.model import Game
from gamekiln.playtest.engine_run import Cancelled
from gamekiln.playtest.filming import Take, film, missing_note
from gamekiln.playtest.replay import Replay


class Screenshot(NamedTuple):
    png: bytes
    note: str
    """What could not be drawn, if anything."""


def screenshots(
    game: Game, pack: bytes, godot: Sequence[str], moments: Sequence[tuple[Replay, int]], cancelled: Cancelled = None
) -> list[Screenshot]:
    """One for each replay and tick, from one engine. A tick may lie past the end of the replay, or of the game."""
    if not moments:
        return []
    filmed = film(game, pack, godot, [Take(replay, [tick], still=True) for replay, tick in moments], cancelled)
    taken = []
    for shot in filmed.shots:
        buffer = io.BytesIO()
        filmed.picture(shot).save(buffer, "PNG", compress_level=3)
        taken.append(Screenshot(buffer.getvalue(), missing_note([shot])))
    return taken
