"""Every stored file says which version of its format it is in. One that says nothing is in the first."""

from contextlib import suppress
from typing import Any

from gamekiln.graph.suggest import match
from gamekiln.system.errors import GamekilnError

VERSION = 1
"""Of the files that say so under the key `gamekiln`: graphs, patches, briefs, tweak history and recorded calls."""
UPGRADE = "upgrade Gamekiln"


def why_newer(content: Any, file: str, key: str = "gamekiln", known: int = VERSION) -> str | None:
    """Why a file from a later Gamekiln cannot be read, if that is what it is."""
    written = content.get(match(key, content)) if isinstance(content, dict) else None
    with suppress(ValueError):
        if (version := float(str(written))) > known:
            return f"{file} is in format {version:g}, from a newer Gamekiln; this one reads format {known}"
    return None


def refuse_newer(content: Any, file: str, key: str = "gamekiln", known: int = VERSION) -> None:
    if newer := why_newer(content, file, key, known):
        raise GamekilnError(newer, UPGRADE)
