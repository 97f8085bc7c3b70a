"""A graph in the making. Each guess carries its reason, which becomes a comment."""

import textwrap
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gamekiln.graph.tidy import WIDTH, inline


class Noted(NamedTuple):
    value: Any
    comment: str


@dataclass
class Draft:
    side_view: bool
    entities: dict[str, Any] = field(default_factory=dict)
    tables: dict[str, dict[str, Any]] = field(
        default_factory=lambda: {"layers": {}, "values": {}, "objects": {}, "properties": {}}
    )
    hide: dict[str, str] = field(default_factory=dict)
    """Why, by layer."""
    roles: dict[str, str] = field(default_factory=dict)
    """Of each entity."""
    told: dict[str, list[str]] = field(default_factory=dict)
    """What to tell the author, by subject."""

    def enter(self, table: str, key: str, value: Any, comment: str = "") -> None:
        """The first guess stands."""
        self.tables[table].setdefault(key, Noted(value, comment))

    def tell(self, subject: str, text: str) -> None:
        if text not in self.told.setdefault(subject, []):
            self.told[subject].append(text)

    def with_role(self, *roles: str) -> list[str]:
        return [name for name, role in self.roles.items() if role in roles]


def commented(value: Any, indent: str = "", key: str = "") -> str:
    """JSON with comments. A comment stands at the end of its line if it fits there, and else above it."""
    if not isinstance(value, dict | list) or not value:
        return inline(value)
    if not _has_comment(value) and indent and len(f"{indent}{key}{inline(value)},") <= WIDTH:
        return inline(value)
    inner, lines = indent + "  ", []
    pairs = [(f"{inline(name)}: ", each) for name, each in value.items()] if isinstance(value, dict) else []
    pairs = pairs or [("", each) for each in value]
    for at, (head, each) in enumerate(pairs, 1):
        item, comment = each if isinstance(each, Noted) else (each, "")
        line = f"{inner}{head}{commented(item, inner, head)}{',' if at < len(pairs) else ''}"
        comment = "".join(letter if letter.isprintable() else " " for letter in comment)
        if comment and "\n" not in line and len(line) + len(comment) + 5 <= WIDTH + 10:
            lines.append(f"{line}  // {comment}")
        else:
            lines += [*(f"{inner}// {part}" for part in textwrap.wrap(comment, WIDTH - len(inner))), line]
    opener, closer = "{}" if isinstance(value, dict) else "[]"
    return "\n".join([opener, *lines, indent + closer])


def _has_comment(value: Any) -> bool:
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return isinstance(value, Noted) or any(map(_has_comment, items))
