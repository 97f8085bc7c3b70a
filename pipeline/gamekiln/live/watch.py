"""`doit watch`: serves the game, swaps each save into it while it runs, and tells of that in the terminal."""

import asyncio
import ctypes
import io
import ipaddress
import re
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from starlette.types import ASGIApp

from gamekiln.engine.toolchain import find_godot, find_web_runtime
from gamekiln.live import events
from gamekiln.live.hub import Hub
from gamekiln.live.server import create_app, game_path
from gamekiln.system.errors import GamekilnError
from gamekiln.system.terminal import progress_bar, tolerate_any_text
from gamekiln.tasks.discovery import is_game
from gamekiln.tasks.workspace import is_workspace
from gamekiln.web.hosting import hosting, listen, open_in_browser, url_of

_M_ARENA_MAX = -8
# Text from a browser must not be able to steer the terminal. Colours are let through.
_CONTROL = re.compile(r"(?!\x1b\[[\d;]*m)[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtual", "vethernet", "hyper-v", "tun", "utun")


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


def announce(hub: Hub, listener: socket.socket) -> None:
    print(f"Watching {hub.folder.name} at {url_of(listener)}  (Ctrl-C stops)", flush=True)
    bound = ipaddress.ip_address(listener.getsockname()[0])
    if bound.is_loopback:
        return
    addresses = _network_addresses(bound.version) if bound.is_unspecified else [str(bound)]
    if not addresses:
        print("This machine is on no network, so no phone can reach it.", flush=True)
        return
    urls = [url_of(listener, address) for address in addresses]
    print(f"Anyone on this network can play it. On a phone, open {' or '.join(urls)}", flush=True)
    print(qr_code(urls[0]), flush=True)


def qr_code(url: str) -> str:
    """Black on white in a terminal of any colours. Piped, it is plain text for a dark background."""
    import segno

    text = io.StringIO()
    has_blocks = (sys.stdout.encoding or "").lower().startswith("utf")
    segno.make_qr(url).terminal(text, compact=has_blocks, border=2)
    lines = text.getvalue().splitlines()
    return "\n".join(f"\x1b[97;40m{line}\x1b[0m" if sys.stdout.isatty() else line for line in lines)


def _network_addresses(version: int) -> list[str]:
    """The likeliest first: a real adapter before a container's bridge, and a home network before any other."""
    import ifaddr

    found = []
    for adapter in ifaddr.get_adapters():
        for entry in adapter.ips:
            address = ipaddress.ip_address(entry.ip if isinstance(entry.ip, str) else entry.ip[0])
            if address.version == version and not (address.is_loopback or address.is_link_local):
                is_virtual = adapter.nice_name.lower().startswith(_VIRTUAL)
                found.append((is_virtual, not str(address).startswith("192.168."), str(address)))
    return [address for _, _, address in sorted(found)]


async def narrate(hub: Hub, queue: asyncio.Queue[events.Event], url: str) -> None:
    while True:
        event = await queue.get()
        prefix = f"[{event.game}] " if hub.is_workspace else ""
        for line in "\n".join(_lines(event, url if hub.is_workspace else "")).splitlines():
            print(_CONTROL.sub("?", prefix + line), flush=True)


def _lines(event: events.Event, workspace_url: str) -> list[str]:
    match event:
        case events.GameAdded() if workspace_url:
            return [workspace_url.removesuffix("/") + game_path(event.game)]
        case events.GameRemoved():
            return ["removed"]
        case events.Finished():
            return event.lines
        case events.Playing(seconds=float(seconds)):
            return [f"playing {seconds * 1000:.0f} ms after the save"]
        case events.Reloading():
            return [f"reloading the page: {event.reason}"]
        case events.Kept():
            return [f"kept {event.file}" + f", from {event.guest}" * bool(event.guest)]
        case events.BrowserFailed():
            return ["in the browser:", *event.lines]
    return []
