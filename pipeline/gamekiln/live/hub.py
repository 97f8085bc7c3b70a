"""All the games under watch: one game's folder, or every game of a workspace as they come and go."""

import asyncio
import os
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from gamekiln.live import events
from gamekiln.live.game import LiveGame
from gamekiln.live.inputs import FolderObserver, Stamps
from gamekiln.live.waiting import Changes, in_thread
from gamekiln.system.bundled import ADDON
from gamekiln.tasks.discovery import games_in, is_game
from gamekiln.tasks.workspace import GAMES

_POLL_SECONDS = 0.15
_BACKSTOP_SECONDS = 1.0
# A game that is missing for less than this is only being saved or replaced.
_GONE_SECONDS = 0.8


class Hub:
    def __init__(self, folder: Path, poll: bool = False) -> None:
        self.folder = folder.resolve()
        self.is_workspace = not is_game(self.folder)
        self.channel = events.Channel()
        self.games: dict[str, LiveGame] = {}
        self._poll = poll
        self._tree = self.folder / GAMES if self.is_workspace else self.folder
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._missing_since: dict[str, float] = {}
        self._background = asyncio.Semaphore(1)
        self._wake = Changes()
        self._look_again = False
        self._running = asyncio.TaskGroup()

    async def run(self) -> None:
        """Until cancelled."""
        loop = asyncio.get_running_loop()
        observer = None if self._poll else FolderObserver(partial(self._hear, loop))
        try:
            async with self._running:
                while True:
                    self._look_again = False
                    self.find_games()
                    games = list(self.games.values())
                    listening = observer is not None and await in_thread(partial(self._listen, observer, games))
                    for game in await in_thread(partial(_with_changed_inputs, games)):
                        game.touch()
                    await self._wake.until(lambda: self._look_again, _BACKSTOP_SECONDS if listening else _POLL_SECONDS)
        finally:
            if observer:
                observer.stop()

    def find_games(self) -> None:
        """Bring `games` up to date now, as after making a new one. Only while `run` runs."""
        found = games_in(self.folder) if self.is_workspace else {self.folder.name: self.folder}
        now = time.monotonic()
        self._missing_since = {name: self._missing_since.get(name, now) for name in self.games if name not in found}
        for name in [name for name, since in self._missing_since.items() if now - since > _GONE_SECONDS]:
            self.forget(name)
        for name, folder in found.items():
            if name not in self.games:
                top = self.folder if self.is_workspace else None
                self.games[name] = LiveGame(name, folder, self.channel, self._background, top)
                self._tasks[name] = self._running.create_task(self.games[name].run())
                self.channel.publish(events.GameAdded(name))

    def forget(self, name: str) -> None:
        """Stops all work on a game, as before its folder is moved."""
        self._tasks.pop(name).cancel()
        self.games.pop(name).close()
        self.channel.publish(events.GameRemoved(name))

    def _listen(self, observer: FolderObserver, games: list[LiveGame]) -> bool:
        folders = set[str]().union(*(game.builder.inputs.folders() for game in games))
        return observer.watch([str(self._tree), os.path.realpath(ADDON)], folders)

    def _hear(self, loop: asyncio.AbstractEventLoop, path: str) -> None:
        """Runs in the observer's thread, where most events, a build's own among them, end."""
        touched = [game for game in list(self.games.values()) if game.builder.inputs.concerns(path)]
        near_top = str(self._tree) in (path, os.path.dirname(path) if self.is_workspace else path)
        if touched or near_top:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(self._react, touched, near_top)

    def _react(self, touched: list[LiveGame], near_top: bool) -> None:
        for game in touched:
            game.touch()
        if near_top:
            self._look_again = True
            self._wake.notify()


def _with_changed_inputs(games: list[LiveGame]) -> list[LiveGame]:
    taken: Stamps = {}
    return [game for game in games if not game.is_busy and game.builder.inputs.changed(taken)]
