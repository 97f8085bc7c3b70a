"""Reads the drawings under kinds/, rigs/ and features/. docs/sprites.md describes the files.

A file is `key: value` lines, then `[sections]`. Sections are parsed only when something is painted.
"""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from gamekiln.system.errors import GamekilnError

_FOLDER = os.path.dirname(__file__)
_SUFFIX = ".txt"

Stretches = tuple[tuple[int, int], ...]
"""The runs of columns or rows (start, end) that are repeated or cut short to reach another size."""


class Section(NamedTuple):
    title: list[str]
    arguments: list[str]
    lines: list[str]


class Document(NamedTuple):
    fields: dict[str, str]
    body: str

    def words(self, key: str) -> tuple[str, ...]:
        return tuple(self.fields.get(key, "").split())

    def sections(self) -> Iterator[Section]:
        for block in self.body.split("\n[") if self.body else ():
            heading, *lines = block.split("\n")
            title, _, arguments = heading.partition("]")
            yield Section(title.split(), arguments.split(), [line for line in lines if line and line[0] != "#"])


class Guise(NamedTuple):
    """What a word in an entity's name makes of a kind."""

    color: str | None = None
    features: tuple[str, ...] = ()


class Kind(NamedTuple):
    name: str
    about: str
    role: str
    """`creature`, `pickup`, `projectile` or `prop`."""
    size: tuple[int, int]
    girth: int
    """The width of a moving body's collider: less than the drawing's where head or arms stick out."""
    colors: tuple[str, ...]
    """The usual colour, then those that seeds choose from."""
    words: Mapping[str, Guise]
    components: tuple[str, ...]
    """An entity with one of these, and no telling name, is of this kind."""
    repeat_x: Stretches
    repeat_y: Stretches
    fills_tiles: bool
    lineage: Mapping[str, Document]
    """The rigs that it builds on, then its own file."""
    document: Document
    """The fields of the whole lineage."""


@dataclass(frozen=True)
class Feature:
    name: str
    about: str
    words: tuple[str, ...]
    document: Document


@cache
def names_in(folder: str) -> tuple[str, ...]:
    files = os.listdir(os.path.join(_FOLDER, folder))
    return tuple(sorted(name.removesuffix(_SUFFIX) for name in files if name.endswith(_SUFFIX)))


@cache
def read_document(*path: str) -> Document:
    with open(os.path.join(_FOLDER, *path) + _SUFFIX, "rb", buffering=0) as stream:
        head, _, body = stream.read().decode("utf-8").replace("\r", "").partition("\n[")
    pairs = (line.partition(":") for line in head.replace("\n  ", " ").split("\n") if line and line[0] != "#")
    return Document({key: value.strip() for key, _, value in pairs}, body)


@cache
def load_kind(name: str) -> Kind:
    _require(name, "kinds", "sprite kind")
    lineage = {name: read_document("kinds", name)}
    while rig := next(iter(lineage.values())).fields.get("rig"):
        lineage = {rig: read_document("rigs", rig)} | lineage
    merged = Document({key: value for document in lineage.values() for key, value in document.fields.items()}, "")
    fields = merged.fields
    named = "unnamed" not in merged.words("traits")
    words = dict.fromkeys((name, *merged.words("words")) if named else (), Guise())
    for key in fields:
        if key.startswith("as "):
            color, *features = merged.words(key)
            words |= dict.fromkeys(key.split()[1:], Guise(None if color == "-" else color, tuple(features)))
    size = pair(fields["size"], "x")
    return Kind(
        name=name,
        about=fields["about"],
        role=fields["role"],
        size=size,
        girth=int(fields.get("girth", size[0])),
        colors=merged.words("color"),
        words=words,
        components=merged.words("components"),
        repeat_x=tuple(map(pair, merged.words("repeat x"))),
        repeat_y=tuple(map(pair, merged.words("repeat y"))),
        fills_tiles="tiled" in merged.words("traits"),
        lineage=lineage,
        document=merged,
    )


@cache
def load_feature(name: str) -> Feature:
    _require(name, "features", "sprite feature")
    document = read_document("features", name)
    return Feature(name, document.fields["about"], document.words("words"), document)


def pair(text: str, separator: str = ",") -> tuple[int, int]:
    first, second = text.split(separator)
    return int(first), int(second)


def _require(name: str, folder: str, what: str) -> None:
    if name not in names_in(folder):
        from gamekiln.graph.suggest import did_you_mean

        hint = did_you_mean(name, names_in(folder))
        raise GamekilnError(f"there is no {what} called {name!r}", hint or "`gamekiln sprites kinds` lists them")
