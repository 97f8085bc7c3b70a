"""Reads things.txt and figures.txt, and finds a drawing by the words of a name. Needs neither numpy nor Pillow."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from gamekiln.assets.art.catalog import tints

Numbers = tuple[float, ...]
SHAPES = ("oval", "box", "poly", "blob", "line", "curve", "star", "ring")
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_SHORTEST_PIECE = 3


@dataclass(frozen=True)
class Shape:
    kind: str
    points: tuple[Numbers, ...]
    cut: bool


@dataclass(frozen=True)
class Part:
    """Shapes that are shaded as one body."""

    ink: str
    light: float
    shapes: tuple[Shape, ...]
    styles: frozenset[str]
    motion: Numbers
    """How far it sways right and down, and how late in the cycle."""


@dataclass
class Drawing:
    name: str
    color: str
    words: tuple[str, ...]
    height: int = 0
    """Of a figure, in pixels. A thing has none of its own."""
    parts: list[Part] = field(default_factory=list)


@cache
def things() -> Mapping[str, Drawing]:
    return _read("things.txt")


@cache
def figures() -> Mapping[str, Drawing]:
    return _read("figures.txt")


def drawing(name: str) -> Drawing:
    return things().get(name) or figures()[name]


def named(text: str, *among: Mapping[str, Drawing]) -> list[str]:
    """The drawings that the words of a text ask for, in order. Where two have a word, the earlier table's is taken."""
    by_word = {word: each.name for table in reversed(among) for each in table.values() for word in each.words}
    return list(dict.fromkeys(by_word[word] for word in words_in(text) if word in by_word))


def tint_in(text: str, but: tuple[str, ...] = ()) -> str | None:
    return next((tints()[word] for word in words_in(text) if word in tints() and word not in but), None)


@cache
def vocabulary() -> frozenset[str]:
    return frozenset(tints()).union(*(each.words for each in (*things().values(), *figures().values())))


def words_in(text: str) -> list[str]:
    """The known words: `Ice Daggers`, `ice_dagger` and `Icedagger` all give ice and dagger."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return [word for piece in _WORD.findall(plain) for word in _known(piece.lower())]


def _known(piece: str) -> list[str]:
    known = vocabulary()
    forms = [piece, *(piece.removesuffix(end) for end in ("s", "es", "ing", "ed", "d"))]
    whole = [[form] for form in forms if form in known]
    cuts = ((form, cut) for form in forms for cut in range(_SHORTEST_PIECE, len(form) - _SHORTEST_PIECE + 1))
    halves = [[form[:cut], form[cut:]] for form, cut in cuts if {form[:cut], form[cut:]} <= known]
    return next(iter(whole + halves), [])


def _read(file: str) -> dict[str, Drawing]:
    found: list[Drawing] = []
    motion: Numbers = (0, 0, 0)
    for line in Path(__file__).with_name(file).read_text(encoding="utf-8").splitlines():
        first, *rest = line.split() or [";"]
        if first.startswith("["):
            height = int(rest.pop(1)) if rest[1:] and rest[1].isdigit() else 0
            found.append(Drawing(first[1:-1], rest[0], (first[1:-1], *rest[1:]), height))
            motion = (0, 0, 0)
        elif first == "sway":
            motion = _numbers(rest[0])
        elif first != ";":
            found[-1].parts.append(_part(first, rest, motion))
    return {each.name: each for each in found}


def _part(paint: str, words: list[str], motion: Numbers) -> Part:
    ink, light = re.split(r"(?=[+-])|$", paint)[:2]
    shapes: list[tuple[str, list[Numbers]]] = []
    styles = set()
    for word in words:
        if word.lstrip("-") in SHAPES:
            shapes.append((word, []))
        elif word.isalpha():
            styles.add(word)
        else:
            shapes[-1][1].extend([_numbers(word.rstrip("!"))] * (3 if word.endswith("!") else 1))
    made = tuple(Shape(kind.lstrip("-"), tuple(points), kind.startswith("-")) for kind, points in shapes)
    return Part(ink, float(light or 0), made, frozenset(styles), motion)


def _numbers(text: str) -> Numbers:
    return tuple(map(float, text.split(",")))
