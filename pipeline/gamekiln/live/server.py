"""The watch server's routes. Everything is served from memory, by a fixed name, or by one that a build has listed."""

import asyncio
import html
import os
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from string import Template
from typing import Any
from urllib.parse import quote

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, Response
from starlette.routing import BaseRoute, Match, Route, WebSocketRoute
from starlette.types import Scope
from starlette.websockets import WebSocket

from gamekiln.engine.addon import extra_files
from gamekiln.engine.toolchain import find_web_runtime
from gamekiln.engine.toolchain.home import FILES as ENGINE_FILES
from gamekiln.live.game import LiveGame
from gamekiln.live.hub import Hub
from gamekiln.live.tab import GONE, serve_tab
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, digest
from gamekiln.web import own_page
from gamekiln.web.export import PACK, PAGE, engine_config, render_page

# The studio may frame a game. Other sites may not.
PAGE_HEADERS = {"Cache-Control": "no-store", "Content-Security-Policy": "frame-ancestors 'self'"}
_FOREVER = {"Cache-Control": "max-age=31536000, immutable"}
_SCRIPTS = ("toolbar.js", "overlay.js", "swap.js", "rewind.js", "keep.js", "client.js")
_STYLES = ("toolbar.css", "overlay.css", "rewind.css")
_TYPES = {".js": "text/javascript", ".wasm": "application/wasm"}


def create_app(hub: Hub, routes: Sequence[BaseRoute] = ()) -> Starlette:
    """`routes` come first, so they can take over a path such as `/`."""
    ours: list[BaseRoute] = [Route("/games.json", _games), WebSocketRoute("/events", _events)]
    ours += [Route(f"/{name}", _engine_file) for name in ENGINE_FILES]
    if hub.is_workspace:
        ours.append(Route("/", _game_list))
    for base in ["/games/{game}"] if hub.is_workspace else ["/games/{game}", ""]:
        ours += [Route(f"{base}/", _page), Route(f"{base}/{PAGE}", _page), Route(f"{base}/{PACK}", _pack)]
        ours.append(Route(f"{base}/keep", _keep, methods=["POST"]))
        ours += [WebSocketRoute(f"{base}/live", _live), _PageFileRoute(f"{base}/{{name:path}}", _page_file)]
    app = Starlette(routes=[*routes, *ours])
    app.state.hub = hub
    return app


def hub_of(connection: HTTPConnection) -> Hub:
    hub: Hub = connection.app.state.hub
    return hub


def game_of(connection: HTTPConnection) -> LiveGame:
    """The game that a route's `{game}` names."""
    hub = hub_of(connection)
    if game := hub.games.get(connection.path_params.get("game", hub.folder.name)):
        return game
    raise HTTPException(404, "There is no such game.")


def game_path(name: str) -> str:
    return f"/games/{quote(name, safe='', errors='replace')}/"


def game_summary(game: LiveGame) -> dict[str, Any]:
    return {
        "name": game.name,
        "url": game_path(game.name),
        "status": game.status,
        "build": game.build.id if game.build else None,
        "diagnostics": [each.to_json() for each in game.diagnostics],
    }


@cache
def static_text(name: str) -> str:
    return (Path(__file__).parent / "static" / name).read_text(encoding="utf-8")


def _live_page(game: LiveGame) -> tuple[bytes, str]:
    """The page, and a version that differs whenever a tab that holds an older one must load it again."""
    scripts = "".join(f"<script>\n{static_text(name)}</script>" for name in _SCRIPTS)
    start = f"<style>\n{''.join(map(static_text, _STYLES))}</style>{scripts}"
    config = engine_config(find_web_runtime(), "/") | {"game": digest(os.fsencode(game.folder))[:16]}
    live_code = [code for _, code in sorted(extra_files(["live"]).items())]
    version = digest(b"".join([render_page("", config, start), *live_code]))[:16]
    markup = own_page.Markup()
    with suppress(GamekilnError):  # The build says what is wrong.
        markup = own_page.markup(Files(game.folder))
    return render_page(
        game.name, config | {"version": version}, start, markup, game.build.game if game.build else None
    ), version


class _PageFileRoute(Route):
    """Matches only the files of a game's page/, so that any other path gets the answer that it would without it."""

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        match, found = super().matches(scope)
        hub, named = scope["app"].state.hub, found.get("path_params", {})
        game = hub.games.get(named.get("game", hub.folder.name))
        return (match, found) if game and named.get("name") in game.builder.page else (Match.NONE, {})


def _page_file(request: Request) -> Response:
    path = game_of(request).folder / "build/web" / request.path_params["name"]
    return FileResponse(path, headers=PAGE_HEADERS) if path.is_file() else Response(status_code=404)


async def _page(request: Request) -> Response:
    return HTMLResponse(_live_page(game_of(request))[0], headers=PAGE_HEADERS)


async def _pack(request: Request) -> Response:
    if not (build := game_of(request).build):
        raise HTTPException(404, "The game has not been built yet.")
    return Response(build.pack, media_type="application/octet-stream", headers=PAGE_HEADERS)


def _engine_file(request: Request) -> Response:
    runtime = find_web_runtime()
    path = runtime.files[request.url.path.removeprefix("/")]
    headers = _FOREVER if "v" in request.query_params else PAGE_HEADERS
    return FileResponse(path, media_type=_TYPES[path.suffix], headers=headers)


async def _live(socket: WebSocket) -> None:
    try:
        game = game_of(socket)
    except HTTPException:
        await socket.close()
    else:
        await serve_tab(socket, game, _live_page(game)[1])


async def _keep(request: Request) -> Response:
    from gamekiln.live.keeper import KEEPER  # Late, so that watch starts without the playtester.

    return await KEEPER.answer(request, game_of(request))


async def _games(request: Request) -> Response:
    games = hub_of(request).games
    return JSONResponse([game_summary(games[name]) for name in sorted(games)], headers=PAGE_HEADERS)


async def _game_list(request: Request) -> Response:
    page = Template(static_text("games.html")).safe_substitute(workspace=html.escape(hub_of(request).folder.name))
    return HTMLResponse(page.encode(errors="replace"), headers=PAGE_HEADERS)


async def _events(socket: WebSocket) -> None:
    async def forward() -> None:
        with suppress(*GONE):
            while True:
                await socket.send_json((await queue.get()).to_json())

    with hub_of(socket).channel.listening() as queue:
        await socket.accept()
        forwarding = asyncio.create_task(forward())
        try:
            while (await socket.receive())["type"] != "websocket.disconnect":
                pass
        finally:
            forwarding.cancel()
