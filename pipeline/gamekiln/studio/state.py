"""What the studio keeps in memory beside the watch server's own state."""

import asyncio
import secrets
from collections import defaultdict
from collections.abc import Callable
from typing import TypeVar

from starlette.requests import Request

from gamekiln.live.game import LiveGame
from gamekiln.live.hub import Hub
from gamekiln.live.waiting import in_thread
from gamekiln.studio.jobs import Jobs

T = TypeVar("T")


class Studio:
    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        self.token = secrets.token_urlsafe(32)
        self.jobs = Jobs(hub.channel)
        self._turns: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def write(self, game: LiveGame, work: Callable[[], T]) -> T:
        """Changes a game's sources, one change at a time, and starts the build without waiting for a file event."""
        async with self._turns[game.name]:
            result = await in_thread(work)
        game.touch()
        return result


def studio_of(request: Request) -> Studio:
    studio: Studio = request.app.state.studio
    return studio


async def up_to_date(game: LiveGame) -> LiveGame:
    """The game, once every save so far is built. One that somebody asks about jumps the queue of first builds."""
    if game.status == "waiting":
        game.touch()
    await game.changes.until(lambda: not game.is_busy or game.status == "gone")
    return game
