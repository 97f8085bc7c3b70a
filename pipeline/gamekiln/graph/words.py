"""The words of the built-in menus and of the web page. Each file in languages/ holds them all in one language."""

import json
import os
from collections.abc import Mapping, Sequence
from functools import cache

from gamekiln.graph.model import Game

ENGLISH = "en"
ON_THE_PAGE = "page_"
"""What the key of a word begins with if the web page shows it, and not the game."""

Translations = Mapping[str, Mapping[str, str]]
"""Words by language, and then by key."""

_FOLDER = os.path.join(os.path.dirname(__file__), "languages")


@cache
def languages() -> list[str]:
    return sorted(name.removesuffix(".json") for name in os.listdir(_FOLDER) if name.endswith(".json"))


def translations(keys: Sequence[str], by_language: Mapping[str, Sequence[str]]) -> Translations:
    """From one row of texts for each language, in the order of `keys`."""
    return {language: dict(zip(keys, texts, strict=True)) for language, texts in by_language.items()}


def base_language(tag: str) -> str:
    """`pt` for `pt-BR`."""
    return tag.partition("-")[0]


def core_words(language: str) -> dict[str, str]:
    """English stands in for what the language lacks."""
    base = base_language(language)
    return _read(ENGLISH) | (_read(base) if base in languages() else {})


def all_words(game: Game) -> dict[str, str]:
    """The core's in the game's language, under its kit's and its author's."""
    return core_words(game.settings.language) | game.words


@cache
def _read(language: str) -> dict[str, str]:
    with open(os.path.join(_FOLDER, f"{language}.json"), encoding="utf-8") as stream:
        words: dict[str, str] = json.load(stream)
    return words
