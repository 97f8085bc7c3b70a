"""A static gallery of many games, which share one copy of the engine."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from pathlib import Path
from string import Template
from typing import NamedTuple
from urllib.parse import quote

from gamekiln.engine.toolchain.fetched import FILES as ENGINE_FILES
from gamekiln.web.export import LICENSES, PACK, PAGE, move_engine, page_part

_COVER = "cover.png"


class Exhibit(NamedTuple):
    folder_name: str
    title: str
    genre: str
    levels: int
    cover: bytes
    web_build: Path
    extras: Sequence[str] = ()
    """The files that came from its page/."""


def gallery_files(title: str, exhibits: Iterable[Exhibit]) -> Iterator[tuple[str, bytes]]:
    """One file at a time, so that memory does not grow with the number of games."""
    cards: list[str] = []
    for exhibit in exhibits:
        build, place = exhibit.web_build, f"games/{exhibit.folder_name}"
        if not cards:
            yield from ((f"engine/{name}", (build / name).read_bytes()) for name in (*ENGINE_FILES, LICENSES))
        yield f"{place}/{PAGE}", move_engine((build / PAGE).read_bytes(), "../../engine/")
        yield from ((f"{place}/{name}", (build / name).read_bytes()) for name in (PACK, *exhibit.extras))
        if _COVER not in exhibit.extras:
            yield f"{place}/{_COVER}", exhibit.cover
        cards.append(_card(exhibit, quote(place)))
    page = Template(page_part("gallery.html")).substitute(title=escape(title), cards="\n".join(cards))
    yield PAGE, page.encode(errors="replace")


def _card(exhibit: Exhibit, url: str) -> str:
    about = f"{exhibit.genre} &middot; {exhibit.levels} levels" if exhibit.levels > 1 else exhibit.genre
    picture = f'<img src="{url}/{_COVER}" alt="" loading="lazy">'
    return f'<a href="{url}/{PAGE}">{picture}<h2>{escape(exhibit.title)}</h2><p>{about}</p></a>'
