"""Serves a finished web build on this machine, as a static host would."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from gamekiln.system.errors import GamekilnError
from gamekiln.web.export import PACK, PAGE, replace_pack
from gamekiln.web.hosting import hosting_in_thread, listen, open_in_browser, url_of

# The next game served on this port has files of the same names.
_ALWAYS_CHECK = {"Cache-Control": "no-cache"}


class _Site(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        # Only the ETag counts: another game's page may well be older than the one the browser holds.
        scope["headers"] = [header for header in scope["headers"] if header[0] != b"if-modified-since"]
        response = await super().get_response(path, scope)
        response.headers.update(_ALWAYS_CHECK)
        return response


@contextmanager
def serving(folder: Path, port: int | None = 0, pack: bytes | None = None) -> Iterator[str]:
    """The URL of `folder` for the length of the block. `pack` plays in place of the folder's own, as a replay does."""
    if not folder.is_dir():
        raise GamekilnError(f"there is no web build in {folder}", "run doit web first")
    routes: list[BaseRoute] = []
    if pack is not None:
        page = Response(replace_pack((folder / PAGE).read_bytes(), pack), 200, _ALWAYS_CHECK, "text/html")
        routes += [Route("/", page), Route(f"/{PAGE}", page), Route(f"/{PACK}", Response(pack, 200, _ALWAYS_CHECK))]
    # A build's engine files may be links into the toolchain.
    routes.append(Mount("/", _Site(directory=folder, html=True, follow_symlink=True)))
    with listen(None, port) as listener:
        url = url_of(listener)
        with hosting_in_thread(Starlette(routes=routes), listener):
            yield url


def play(folder: Path, port: int | None = None, open_browser: bool = True, pack: bytes | None = None) -> None:
    """Serve the game until Ctrl-C."""
    with suppress(KeyboardInterrupt), serving(folder, port, pack) as url:
        print(f"Playing at {url}  (Ctrl-C stops)", flush=True)
        if open_browser:
            open_in_browser(url)
        while True:
            time.sleep(3600)
