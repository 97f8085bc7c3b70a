"""What a player would see at a tick of a run, as a PNG."""

import io
from collections.abc import Sequence
from typing import NamedTuple

from gamekiln.graph.model import Game
from gamekiln.playtest.engine_run import Cancelled
from gamekiln.playtest.filming import Take, film, missing_note
from gamekiln.playtest.replay import Replay
from gamekiln.playtest.scripted import is_reusable


class Screenshot(NamedTuple):
    png: bytes
    note: str
    """What could not be drawn, if anything."""
    digest: str
    """Game.digest() in the picture, which is taken in a run of its own."""


def screenshots(
    game: Game, pack: bytes, godot: Sequence[str], moments: Sequence[tuple[Replay, int]], cancelled: Cancelled = None
) -> list[Screenshot]:
    """One for each replay and tick. A tick may lie past the end of the replay, or of the game."""
    takes, taken = [Take(replay, [tick], still=True) for replay, tick in moments], []
    for batch in [takes] if takes and is_reusable(game, pack) else [[each] for each in takes]:
        filmed = film(game, pack, godot, batch, cancelled)
        for shot in filmed.shots:
            buffer = io.BytesIO()
            filmed.picture(shot).save(buffer, "PNG", compress_level=3)
            taken.append(Screenshot(buffer.getvalue(), missing_note([shot]), shot.digest))
    return taken
