"""What every local server needs: a port, a guard against other sites, and a way to run."""

import asyncio
import errno
import ipaddress
import socket
import threading
import webbrowser
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from urllib.parse import urlsplit

import uvicorn
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from gamekiln.system.errors import GamekilnError

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 8060
_PORTS_TRIED = 20
# In our own words, since on Windows `os.strerror` has none for a socket's errors.
_REFUSALS = {errno.EADDRINUSE: "it is already in use", errno.EACCES: "it is reserved, or needs an administrator"}


def listen(host: str | None, port: int | None) -> socket.socket:
    """A listening socket on `port`. With none given: the default port, or the first free one after it."""
    host = host or LOOPBACK
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    candidates = [port] if port is not None else [*range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TRIED), 0]
    for candidate in candidates:
        try:
            listener = socket.create_server((host, candidate), family=family)
        except OverflowError:
            raise GamekilnError(f"{port} is not a port number", "choose one from 1024 to 65535") from None
        except OSError as error:
            if error.errno not in _REFUSALS:
                hint = "give one of this machine's own addresses, or 0.0.0.0 for all of them"
                raise GamekilnError(f"cannot listen on {host}: it is not an address of this machine", hint) from None
            reason = _REFUSALS[error.errno]
        else:
            # Without this a swap's small last packet can wait 40 ms for an acknowledgement.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise GamekilnError(f"cannot use port {port}: {reason}", "choose another, or leave out --port to get a free one")


def url_of(listener: socket.socket, address: str | None = None) -> str:
    bound, port = listener.getsockname()[:2]
    address = address or {"0.0.0.0": LOOPBACK, "::": "::1"}.get(bound, bound)
    return f"http://{f'[{address}]' if ':' in address else address}:{port}/"


def open_in_browser(url: str) -> None:
    # Some browsers keep the launcher busy until they are closed.
    threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()


class SameSiteOnly:
    """Refuses what another site could make a browser send: a foreign Origin, or its own name pointed at this port."""

    def __init__(self, app: ASGIApp, host: str | None = None) -> None:
        self._app = app
        self._shared = host not in (None, LOOPBACK, "::1", "localhost")
        self._names = {"localhost"}
        if host and self._shared:
            machine = socket.gethostname().lower()
            self._names |= {host.lower(), machine, f"{machine.removesuffix('.local')}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not (refusal := self._refusal(Headers(scope=scope))):
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await PlainTextResponse(refusal, 403)(scope, receive, send)

    def _refusal(self, headers: Headers) -> str:
        host = headers.get("host", "").lower()
        if not self._is_ours(host):
            return "This server does not answer to that host name. Use the address that it printed."
        if headers.get("origin", f"http://{host}").lower() not in (f"http://{host}", f"https://{host}"):
            return "This server does not answer requests from other sites."
        return ""

    def _is_ours(self, host: str) -> bool:
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return "@" not in host and (name in self._names or ipaddress.ip_address(name).is_loopback or self._shared)
        except ValueError:
            return False


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # Ctrl-C belongs to whoever runs the server.


def _server(app: ASGIApp, host: str | None) -> _Server:
    config = uvicorn.Config(
        SameSiteOnly(app, host),
        lifespan="off",
        log_config=None,
        log_level="error",
        access_log=False,
        proxy_headers=False,
        ws_per_message_deflate=False,
        ws_max_size=4 * 2**20,
        timeout_graceful_shutdown=1,
    )
    return _Server(config)


@asynccontextmanager
async def hosting(app: ASGIApp, listener: socket.socket, host: str | None = None) -> AsyncIterator[None]:
    """Serve `app` on the running event loop for the length of the block."""
    server = _server(app, host)
    task = asyncio.create_task(server.serve([listener]))
    try:
        yield
    finally:
        server.should_exit = True
        await task


@contextmanager
def hosting_in_thread(app: ASGIApp, listener: socket.socket) -> Iterator[None]:
    server = _server(app, None)
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    try:
        yield
    finally:
        server.should_exit = True
        thread.join()
