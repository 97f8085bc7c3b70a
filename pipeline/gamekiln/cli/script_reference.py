"""The reference of what a game's own GDScript may call: every member whose doc comment says `@api`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gamekiln.graph.manifest.statements import statements
from gamekiln.system.bundled import ADDON

_TITLE = re.compile(r"(?m)^## @api_name (.+)$")
_NOISE = re.compile(r"^(@export\w*(\(.*?\))? )?(static )?(var|func|const) | -> void|:$")


class Entry(NamedTuple):
    name: str
    usage: str
    doc: str


def script_api() -> dict[str, list[Entry]]:
    """By the name through which a script reaches them, which `@api_name` gives at the top of their file."""
    found: dict[str, list[Entry]] = {}
    for path in sorted(ADDON.rglob("*.gd")):
        source = path.read_text(encoding="utf-8")
        if title := _TITLE.search(source):
            found.setdefault(title[1], []).extend(_entries(source))
    return dict(sorted(found.items(), key=lambda each: each[0].lower()))


def _entries(source: str) -> Iterator[Entry]:
    doc: list[str] = []
    for _, code, comment in statements(source):
        if comment is not None and not code:
            doc.append(comment)
            continue
        if code and doc and doc[-1].endswith("@api"):
            usage = _NOISE.sub("", " ".join(code.split()))
            usage = re.sub(r"(?<=[( ])_", "", usage) if "func " in code else usage.partition(" = ")[0]
            name = re.split(r"\W", usage.removeprefix("signal "))[0]
            yield Entry(name, usage, " ".join(doc).removesuffix("@api").strip())
        doc = []
