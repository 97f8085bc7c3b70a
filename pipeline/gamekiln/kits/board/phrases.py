"""Reads the two little languages of a puzzle: a pattern's cells, and a condition on the board."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from gamekiln.graph.suggest import closest, did_you_mean, match, quote

WALL = "solid"
VERBS = ("moving", "moved", "blocked")
STATES = ("still", "acting", "clicked")
COMPASS = ("up", "down", "left", "right")
WAYS = ("forward", "backward", "clockwise", "counterclockwise", "sideways", "anywhere", *COMPASS)
KEYWORDS = ("no", "same", *VERBS, *STATES, *WAYS)

_AMOUNTS = {"every": "every", "all": "every", "each": "every", "some": "some", "any": "some", "no": "no"}
_JOINS = ("on", "has", "have", "with", "in")
_FILLERS = ("a", "an", "the", "is", "are")
_WORD = re.compile(r"\.\.\.|…|->|\w+|[^\s,]")
_GAPS = ("...", "…")
_CONDITIONS = 'write "every X has Y", "some X", "some X on Y", "no X" or "no X on Y"'
_SEVERAL = 'for several, write a list: ["no X", "no Y"]'
_OF_RULES = re.compile(r"\b(vars|items)\.\w|\w+\s*(\(|[<>]|[=!]=)")
_ARROWS = {">": "moving", "<": "moving backward", "^": "moving counterclockwise", "v": "moving clockwise"}

Names = Mapping[str, tuple[str, ...]]
"""The objects that each name stands for: itself, or the members of a group."""


class PhraseError(Exception):
    def __init__(self, offset: int, message: str, hint: str) -> None:
        super().__init__(message)
        self.offset, self.message, self.hint = offset, message, hint


class Term(NamedTuple):
    name: str
    offset: int
    absent: bool = False
    same: bool = False
    verb: str = ""
    way: str = ""


class Cell(NamedTuple):
    terms: tuple[Term, ...]
    offset: int
    gap: bool = False
    """It stands for any number of cells, none included."""


def read_cells(text: str, names: Names) -> list[Cell]:
    cells, start = [], 0
    for piece in text.split("|"):
        words = [(found[0], start + found.start()) for found in _WORD.finditer(piece)]
        gap = bool(words) and words[0][0] in _GAPS
        cells.append(Cell(tuple(_terms(words[gap:], names)), words[0][1] if words else start, gap))
        start += len(piece) + 1
    for at, cell in enumerate(cells):
        if cell.gap and (at in (0, len(cells) - 1) or cells[at - 1].gap):
            raise PhraseError(cell.offset, "... must stand between two ordinary cells", 'write "A | ... | B"')
    return cells


def _terms(words: list[tuple[str, int]], names: Names) -> list[Term]:
    terms: list[Term] = []
    term = None
    for word, offset in words:
        term = term or Term("", offset)
        # An entity may be called Up or Still; the same word in small letters is then the keyword.
        keyword = None if word in names else match(word, KEYWORDS)
        if keyword:
            term = _qualified(term, keyword, offset)
        else:
            terms.append(term._replace(name=_name(word, offset, names, KEYWORDS)))
            term = None
    if term:
        message = f"{quote(words[-1][0])} has nothing after it"
        raise PhraseError(words[-1][1], message, 'such words come before a name, as in "moving Player"')
    return terms


def _qualified(term: Term, word: str, offset: int) -> Term:
    if term.absent or (word == "no" and (term.verb or term.same)):
        raise PhraseError(offset, "`no` goes with a name alone", 'for a thing that is not moving, write "still Crate"')
    if word == "no":
        return term._replace(absent=True)
    if word == "same":
        return term._replace(same=True)
    if word in WAYS:
        if term.verb not in VERBS or term.way != "forward":
            raise PhraseError(offset, f"{quote(word)} follows moving, moved or blocked", f'write "moving {word}"')
        return term._replace(way=word)
    if term.verb:
        raise PhraseError(offset, f"a thing cannot be both {term.verb} and {word}", "keep one of the words")
    return term._replace(verb=word, way="forward" if word in VERBS else "")


def _name(word: str, offset: int, names: Names, others: tuple[str, ...]) -> str:
    if name := match(word, names):
        return name
    if word in _ARROWS:
        raise PhraseError(offset, f"{quote(word)} is not a word of patterns", f'write "{_ARROWS[word]}"')
    if word in _GAPS:
        raise PhraseError(offset, "... comes first in its cell", 'write "A | ... no Crate | B"')
    if word == "->":
        raise PhraseError(offset, "a pattern has two keys", "put what follows the arrow under `replace`")
    if not word.replace("_", "").isalnum():
        hint = 'write names and words only, with | between cells: "moving Player | Crate"'
        raise PhraseError(offset, f"{quote(word)} has no meaning here", hint)
    choices = [*names, *others] if closest(word, [*names, *others]) else list(names)
    raise PhraseError(offset, f"there is no entity or group {quote(word)}", did_you_mean(word, choices))


def read_condition(text: str, names: Names) -> dict[str, object]:
    words = [(found[0], found.start()) for found in _WORD.finditer(text.rstrip(". "))]
    words = [(word, offset) for word, offset in words if word in names or word.lower() not in _FILLERS]
    amount = _AMOUNTS.get(words[0][0].lower()) if words else None
    if found := _OF_RULES.search(text):
        hint = 'put it in an event rule: {"on": "Player.moved", "if": "vars.moves > 20", "do": "lose()"}'
        raise PhraseError(found.start(), "a condition can ask only what is on the board", hint)
    if both := next((offset for word, offset in words if word in ("and", "or") and word not in names), None):
        raise PhraseError(both, "the condition should end here", _SEVERAL)
    if amount is None:
        raise PhraseError(words[0][1] if words else 0, "a condition starts with every, some or no", _CONDITIONS)
    if len(words) > 2 and words[2][0].lower() not in _JOINS:
        raise PhraseError(words[2][1], f"expected `on` or `has`, found {quote(words[2][0])}", _CONDITIONS)
    if len(words) > 4:
        raise PhraseError(words[4][1], "the condition should end here", _SEVERAL)
    if len(words) in (1, 3) or (amount == "every" and len(words) == 2):
        raise PhraseError(len(text), "the condition ends too soon", _CONDITIONS)
    subject, *place = (names[_name(_singular(word, names), offset, names, ())] for word, offset in words[1::2])
    return {"amount": amount, "objects": list(subject), "on": list(place[0]) if place else []}


def _singular(word: str, names: Names) -> str:
    """So that "all Crates on Goals" reads as it sounds."""
    return next((each for each in (word, word.removesuffix("s"), word.removesuffix("es")) if match(each, names)), word)
