"""A game's page/ folder: markup for its web page, and files to stand beside that."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from gamekiln.graph.text import read_text
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, is_litter

FOLDER = "page"
_HEAD, _BODY = "head.html", "body.html"


class Markup(NamedTuple):
    """What goes at the end of the page's head, and of its body."""

    head: str = ""
    body: str = ""


def markup(files: Files) -> Markup:
    found = {name.lower(): name for name in files.names(FOLDER, ".html")}
    return Markup(*(read_text(files, f"{FOLDER}/{found[name]}") if name in found else "" for name in (_HEAD, _BODY)))


def extra_names(files: Files) -> list[str]:
    """The other files, by their paths from page/."""
    return [name for name in _walk(files, "") if name.lower() not in (_HEAD, _BODY)]


def _walk(files: Files, under: str) -> Iterator[str]:
    for name in files.names(f"{FOLDER}/{under}"):
        if os.fsencode(name).decode(errors="replace") != name:
            raise GamekilnError(
                f"the name of {FOLDER}/{under}{name!a} is not UTF-8, so no URL can reach it", "rename it"
            )
        if (kind := files.kind(f"{FOLDER}/{under}{name}")) == "folder":
            if (files.root / FOLDER / under).resolve().is_relative_to((files.root / FOLDER / under / name).resolve()):
                raise GamekilnError(f"{FOLDER}/{under}{name} is a link to a folder that it is in", "remove the link")
            yield from _walk(files, f"{under}{name}/")
        elif kind == "file" and not is_litter(name):
            yield under + name
