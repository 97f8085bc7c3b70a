"""Reads the word lists, and turns a sentence into tokens that carry what each word or phrase says."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from gamekiln.assets.art import catalog
from gamekiln.kits.action.design.names import singular

_PIECE = re.compile(r"[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+(?:\.[0-9]+)?|[^\W\d_]+|[.,;:!?%()]")
_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_NUMBERS = {word: value for value, word in enumerate(f"{_SMALL} seventeen eighteen nineteen".split())}
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_NUMBERS |= {word: 20 + 10 * at for at, word in enumerate(_TENS)} | {"single": 1, "couple": 2, "pair": 2, "trio": 3}
_MULTIPLES = {"dozen": 12, "hundred": 100, "thousand": 1000}
_LARGEST = 1e9


class Fact(NamedTuple):
    key: str
    value: str
    is_hint: bool = False


class Token(NamedTuple):
    text: str
    facts: tuple[Fact, ...] = ()
    number: float | None = None

    def get(self, key: str) -> str | None:
        return next((fact.value for fact in self.facts if fact.key == key), None)

    def has(self, *keys: str) -> bool:
        return any(map(self.get, keys))

    @property
    def is_punctuation(self) -> bool:
        return not self.text[:1].isalnum()


Phrases = Mapping[str, list[tuple[list[str], tuple[Fact, ...]]]]
"""By first word."""


def tokens(sentence: str, *lists: str) -> list[Token]:
    """The longest phrase wins; then one that is spelled as it was typed; then the earlier list."""
    plain = "".join(each for each in unicodedata.normalize("NFKD", sentence) if not unicodedata.combining(each))
    plain = re.sub(r"['’`]s\b|['’`]", "", plain.lower()).replace("&", " and ")
    words = _PIECE.findall(plain)
    forms = [_forms(word) for word in words]
    found, at = [], 0
    while at < len(words):
        matches = [
            (len(phrase), phrase == words[at : at + len(phrase)], facts)
            for name in lists
            for form in forms[at]
            for phrase, facts in _phrases(name).get(form, ())
            if len(phrase) <= len(words) - at and all(word in forms[at + step] for step, word in enumerate(phrase))
        ]
        length, _, facts = max(matches, key=lambda match: match[:2], default=(0, False, ()))
        spelled, number = _number(words[at : at + 6])
        if spelled > length:
            length, facts = spelled, ()
        found.append(Token(" ".join(words[at : at + max(1, length)]), facts, number if spelled == length else None))
        at += max(1, length)
    return found


@lru_cache(maxsize=1024)
def trait(key: str, word: str) -> str | None:
    """Of the word itself, or else of the kind of sprite that it names."""
    table = _traits()
    kind = catalog.kind_named(word)
    return table.get((key, word)) or (table.get((key, kind.name)) if kind else None)


def typical_of(key: str, palette: str) -> list[str]:
    return [word for (each, word), value in _listed_traits() if (each, value) == (key, palette)]


@cache
def noun_roles() -> Mapping[str, frozenset[str]]:
    """For each word of the sprite catalog, what it can name: `creature`, `pickup`, `projectile` or `prop`."""
    roles: dict[str, frozenset[str]] = {}
    for kind in catalog.kinds().values():
        for word in kind.words:
            roles[word] = roles.get(word, frozenset()) | {kind.role}
    return roles


def _forms(word: str) -> tuple[str, ...]:
    stems = [word.removesuffix(ending) for ending in ("ing", "ed") if word.endswith(ending) and len(word) > 4]
    verbs = [form for stem in stems for form in (stem, stem + "e", stem[:-1] if stem[-1] == stem[-2] else stem)]
    return tuple(dict.fromkeys((word, singular(word), word.removesuffix("s") if len(word) > 3 else word, *verbs)))


def _number(words: list[str]) -> tuple[int, float | None]:
    """How many of the words spell a number, and that number."""
    if words[0][0] in "0123456789":
        return 1, min(float(words[0].replace(",", "")), _LARGEST)
    if words[:3] == ["half", "a", "dozen"]:
        return 3, 6
    if words[:3] == ["half", "a", "minute"]:
        return 2, 0.5
    used, total = 0, 0
    for word in words:
        if word in _MULTIPLES:
            total = (total or 1) * _MULTIPLES[word]
        elif word in _NUMBERS and (not used or (total >= 20 and total % 10 == 0)):
            total += _NUMBERS[word]
        else:
            break
        used += 1
    return used, total if used else None


def _entries(name: str) -> Iterator[tuple[tuple[Fact, ...], list[str]]]:
    text = Path(__file__).with_name(f"{name}.txt").read_text(encoding="utf-8")
    for line in text.replace("\n  ", " ").split("\n"):
        if line and line[0] != "#":
            head, _, phrases = line.partition(": ")
            pairs = (fact.split("=") for fact in head.split())
            yield tuple(Fact(key, value.rstrip("?"), value.endswith("?")) for key, value in pairs), phrases.split(", ")


@cache
def _phrases(name: str) -> Phrases:
    table: dict[str, list[tuple[list[str], tuple[Fact, ...]]]] = {}
    for facts, phrases in _entries(name):
        for words in map(str.split, phrases):
            table.setdefault(words[0], []).append((words, facts))
    return table


@cache
def _listed_traits() -> list[tuple[tuple[str, str], str]]:
    return [((fact.key, word), fact.value) for (fact,), words in _entries("traits") for word in words]


@cache
def _traits() -> Mapping[tuple[str, str], str]:
    return dict(_listed_traits())
