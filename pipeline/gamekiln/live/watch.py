"""`doit watch`: serves the game, and swaps each save into it while it runs."""

import asyncio
import ctypes
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from starlette.types import ASGIApp

from gamekiln.engine.toolchain import find_godot, find_web_runtime
from gamekiln.live.console import announce, narrate
from gamekiln.live.hub import Hub
from gamekiln.live.server import create_app
from gamekiln.system.errors import GamekilnError
from gamekiln.system.terminal import progress_bar, tolerate_any_text
from gamekiln.tasks.discovery import is_game
from gamekiln.tasks.workspace import is_workspace
from gamekiln.web.hosting import hosting, listen, open_in_browser, url_of

_M_ARENA_MAX = -8


def watch(
    folder: Path,
    port: int | None = None,
    open_browser: bool = True,
    host: str | None = None,
    poll: bool = False,
    make_app: Callable[[Hub], ASGIApp] = create_app,
    allow_empty: bool = False,
) -> None:
    """Until Ctrl-C. `folder` is a game's, or the top of a workspace (with `allow_empty`, of one to be)."""
    if not (allow_empty or is_game(folder) or is_workspace(folder)):
        raise GamekilnError(f"{folder} holds no graph.json, prompt.txt or games/", "start one with `gamekiln new`")
    tolerate_any_text()
    _share_one_heap()
    with suppress(KeyboardInterrupt), listen(host, port) as listener:
        with progress_bar() as progress:
            find_godot(progress)
            find_web_runtime(progress)
        hub = Hub(folder, poll)
        asyncio.run(_serve(hub, make_app(hub), listener, host, open_browser))


def _share_one_heap() -> None:
    """glibc gives threads heaps of their own, and in time each one swells to the size of a whole build."""
    with suppress(AttributeError, OSError, TypeError):  # Another C library.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


async def _serve(hub: Hub, app: ASGIApp, listener: socket.socket, host: str | None, open_browser: bool) -> None:
    url = url_of(listener)
    with hub.channel.listening() as queue:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(hub.run())
            async with hosting(app, listener, host):
                announce(hub, listener)
                if open_browser:
                    open_in_browser(url)
                await narrate(hub, queue, url)
