"""The page itself. Its files are served by the names that they have in the package, and by no others."""

import html
import json
from functools import cache
from pathlib import Path
from string import Template

from gamekiln.studio.guard import Refusal

_FOLDER = Path(__file__).parent / "page"
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def index(token: str) -> str:
    return Template((_FOLDER / "index.html").read_text(encoding="utf-8")).substitute(token=html.escape(token))


def part(name: str) -> tuple[bytes, str]:
    if name == "font.js":
        return _font(), _TYPES[".js"]
    if path := _parts().get(name):
        return path.read_bytes(), _TYPES[path.suffix]
    raise Refusal(404, "the page has no such file")


@cache
def _parts() -> dict[str, Path]:
    return {path.relative_to(_FOLDER).as_posix(): path for path in _FOLDER.rglob("*") if path.suffix in _TYPES}


@cache
def _font() -> bytes:
    """The games' own pixel font, as a module: each character's rows."""
    from gamekiln.assets.art.ui.font import glyphs

    drawn = {names: ["".join(".#"[ink] for ink in row) for row in mask.tolist()] for names, mask in glyphs().items()}
    return f"export default {json.dumps({each: rows for names, rows in drawn.items() for each in names})};".encode()
