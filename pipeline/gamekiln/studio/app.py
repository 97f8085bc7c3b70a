"""The watch server, with the studio's routes in front of its own."""

from pathlib import Path

from starlette.applications import Starlette

from gamekiln.live.hub import Hub
from gamekiln.live.server import create_app
from gamekiln.live.watch import watch
from gamekiln.studio.routes import routes
from gamekiln.studio.state import Studio


def studio(folder: Path, port: int | None = None, open_browser: bool = True) -> None:
    """Until Ctrl-C. `folder` is a workspace, a game's folder, or one that has no game yet."""
    watch(folder, port, open_browser, make_app=_make_app, allow_empty=True)


def _make_app(hub: Hub) -> Starlette:
    app = create_app(hub, routes())
    app.state.studio = Studio(hub)
    return app
