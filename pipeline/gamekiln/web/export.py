"""The web build: a page that starts the engine with the game's pack, from any static host."""

import base64
import html
import json
import re
from pathlib import Path
from string import Template
from typing import TYPE_CHECKING, Any

from gamekiln.engine.toolchain import WebRuntime
from gamekiln.engine.toolchain.home import FILES as ENGINE_FILES
from gamekiln.graph.words import ENGLISH, ON_THE_PAGE, core_words
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, Outputs, digest
from gamekiln.web import own_page
from gamekiln.web.own_page import Markup

if TYPE_CHECKING:
    from gamekiln.graph.model import Game

PAGE = "index.html"
PACK = "index.pck"
LICENSES = "LICENSES.txt"
OWN_NAMES = (PAGE, PACK, LICENSES, *ENGINE_FILES)
START_FROM_SITE = "<script>gamekilnPage.startFromSite();</script>"

_NO_MARKUP = Markup()
_STOCK_ICON = (
    "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 8 8' shape-rendering='crispEdges'%3E"
    "%3Cpath fill='%23ff8a3d' d='M4 0h1v2h1v1h1v4H6v1H2V7H1V3h1v1h1V1h1z'/%3E"
    "%3Cpath fill='%23ffe08a' d='M4 4h1v3H3V5h1z'/%3E%3C/svg%3E"
)
_CONFIG = re.compile(rb'(?<=<script type="application/json" id="config">)[^<]*')


def page_files(game: "Game", files: Files, pack: bytes, runtime: WebRuntime, icon: bytes | None = None) -> Outputs:
    """All of the site but the engine's files."""
    config = engine_config(runtime, "") | _pack_config(pack)
    page = render_page(game.name, config, START_FROM_SITE, own_page.markup(files), game, icon)
    return {PAGE: page, PACK: pack, LICENSES: page_part(LICENSES).encode()} | _extra_files(files)


def _extra_files(files: Files) -> Outputs:
    names = own_page.extra_names(files)
    for name in names:
        if name.partition("/")[0].lower() in map(str.lower, OWN_NAMES):
            hint = "rename it; to change the page, put your markup in page/head.html or page/body.html"
            raise GamekilnError(f"page/{name} has the name of a file that the web build needs for itself", hint)
    return {name: files.read(f"{own_page.FOLDER}/{name}") for name in names}


def build_id(pack: bytes) -> str:
    """What `window.gamekiln.state().build` says while this pack plays."""
    return digest(pack)[:16]


def move_engine(page: bytes, engine_url: str) -> bytes:
    """The same page, looking for the engine in another folder: one that many games can share."""
    return _reconfigured(page, {"engine": _as_folder(engine_url)})


def replace_pack(page: bytes, pack: bytes) -> bytes:
    return _reconfigured(page, _pack_config(pack))


def engine_config(runtime: WebRuntime, engine_url: str) -> dict[str, Any]:
    size = runtime.files["index.wasm"].stat().st_size
    return {"engine": _as_folder(engine_url), "engineVersion": runtime.digest[:16], "engineBytes": size}


def render_page(
    title: str,
    config: dict[str, Any],
    start: str,
    markup: Markup = _NO_MARKUP,
    game: "Game | None" = None,
    icon: bytes | None = None,
) -> bytes:
    """`start` is the markup that gets the game going, once `gamekilnPage` exists. With no `game` it is in English."""
    language = game.settings.language if game else ENGLISH
    every = core_words(language) | (game.words if game else {})
    words = {key.removeprefix(ON_THE_PAGE): text for key, text in every.items() if key.startswith(ON_THE_PAGE)}
    texts = {"title": title, "lang": language, "loading": words["loading"], "no_script": words["needs_javascript"]}
    parts = {"style": page_part("page.css"), "script": page_part("page.js"), "start": start, **markup._asdict()}
    parts |= {name: html.escape(text) for name, text in texts.items()}
    parts["icon"] = png_url(icon) if icon else _STOCK_ICON
    page = Template(page_part(PAGE)).substitute(parts, config=_script_json(config | {"words": words}))
    return page.encode(errors="replace")


def png_url(png: bytes) -> str:
    """In the page itself, so that the single file has it too."""
    return "data:image/png;base64," + base64.b64encode(png).decode()


def page_part(name: str) -> str:
    return (Path(__file__).parent / "page" / name).read_text(encoding="utf-8")


def _pack_config(pack: bytes) -> dict[str, Any]:
    # Browsers hold on to packs, so each build asks for its own URL.
    build = build_id(pack)
    return {"build": build, "pack": f"{PACK}?v={build}"}


def _as_folder(url: str) -> str:
    return url.removesuffix("/") + "/" if url else ""


def _script_json(value: dict[str, Any]) -> str:
    return json.dumps(value, sort_keys=True).replace("<", "\\u003c")


def _reconfigured(page: bytes, changes: dict[str, Any]) -> bytes:
    if not (found := _CONFIG.search(page)):
        raise GamekilnError(f"{PAGE} is not a page that Gamekiln wrote", "run doit web to write it again")
    return page[: found.start()] + _script_json(json.loads(found[0]) | changes).encode() + page[found.end() :]
