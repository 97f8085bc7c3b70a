"""The words of the built-in menus and of the web page. Each file in languages/ holds them all in one language."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from gamekiln.graph.model import Game

ENGLISH = "en"
ON_THE_PAGE = "page_"
"""What the key of a word begins with if the web page shows it, and not the game."""

Translations = Mapping[str, Mapping[str, str]]
"""Words by language, and then by key."""


class LanguageFiles(Translations):
    """The folder languages/ beside a module, where a stage's key covers it. A file is read when it is asked for."""

    def __init__(self, beside: str) -> None:
        self._folder = os.path.join(os.path.dirname(beside), "languages")

    def __getitem__(self, language: str) -> dict[str, str]:
        if language not in _languages_in(self._folder):
            raise KeyError(language)
        return _read(os.path.join(self._folder, f"{language}.json"))

    def __iter__(self) -> Iterator[str]:
        return iter(_languages_in(self._folder))

    def __len__(self) -> int:
        return len(_languages_in(self._folder))


_CORE = LanguageFiles(beside=__file__)


def languages() -> list[str]:
    return list(_CORE)


def translations(keys: Sequence[str], by_language: Mapping[str, Sequence[str]]) -> Translations:
    """From one row of texts for each language, in the order of `keys`."""
    return {language: dict(zip(keys, texts, strict=True)) for language, texts in by_language.items()}


def base_language(tag: str) -> str:
    """`pt` for `pt-BR`."""
    return tag.partition("-")[0]


def core_words(language: str) -> dict[str, str]:
    """English stands in for what the language lacks."""
    return {**_CORE[ENGLISH], **_CORE.get(base_language(language), {})}


def all_words(game: Game) -> dict[str, str]:
    """The core's in the game's language, under its kit's and its author's."""
    return core_words(game.settings.language) | game.words


@cache
def _languages_in(folder: str) -> list[str]:
    return sorted(name.removesuffix(".json") for name in os.listdir(folder) if name.endswith(".json"))


@cache
def _read(path: str) -> dict[str, str]:
    with open(path, encoding="utf-8") as stream:
        words: dict[str, str] = json.load(stream)
    return words
