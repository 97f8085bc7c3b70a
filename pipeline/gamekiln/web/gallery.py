"""A static gallery of many games, which share one copy of the engine."""

import json
from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import quote

from gamekiln.engine.toolchain.home import FILES as ENGINE_FILES
from gamekiln.graph.skin import SMALL_ICON
from gamekiln.web.export import LICENSES, OWN_NAMES, PACK, PAGE, move_engine, page_part, png_url

_COVER = "cover.png"


def gallery_files(title: str, games: Iterable[tuple[str, Path, Iterable[str]]]) -> Iterator[tuple[str, bytes]]:
    """Takes each game's name, build folder and files in web/. One file at a time, so that memory stays small."""
    entries: list[str] = []
    for folder_name, build, made in games:
        web, place, extras = build / "web", f"games/{folder_name}", sorted(set(made).difference(OWN_NAMES))
        graph, cover = json.loads((build / "graph.json").read_bytes()), (build / _COVER).read_bytes()
        if not entries:
            yield from ((f"engine/{name}", (web / name).read_bytes()) for name in (*ENGINE_FILES, LICENSES))
        yield f"{place}/{PAGE}", move_engine((web / PAGE).read_bytes(), "../../engine/")
        yield from ((f"{place}/{name}", (web / name).read_bytes()) for name in (PACK, *extras))
        if _COVER not in extras:
            yield f"{place}/{_COVER}", cover
        genre = f"endless {graph['genre']}" if graph["settings"]["endless"] else graph["genre"]
        icon = (build / "assets" / SMALL_ICON).read_bytes() if graph.get("skin", {}).get("icon") else b""
        entries.append(_card(graph["name"], genre, len(graph["levels"]), quote(place), icon))
    page = Template(page_part("gallery.html")).substitute(title=escape(title), entries="\n".join(entries))
    yield PAGE, page.encode(errors="replace")


def _card(title: str, genre: str, levels: int, url: str, icon: bytes) -> str:
    about = f"{genre} &middot; {levels} levels" if levels > 1 else genre
    picture = f'<img src="{url}/{_COVER}" alt="" loading="lazy">'
    badge = f'<img src="{png_url(icon)}" alt="">' if icon else ""
    return f'<a href="{url}/{PAGE}">{picture}<h2>{badge}{escape(title)}</h2><p>{about}</p></a>'
