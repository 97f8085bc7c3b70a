"""A game's language, and the words that it puts in place of the built-in ones."""

import re
from typing import Any

from gamekiln.graph.controls import KEYS
from gamekiln.graph.parts import known_keys
from gamekiln.graph.report import Report, shown
from gamekiln.graph.suggest import closest, did_you_mean, listing, quote
from gamekiln.graph.text import composed
from gamekiln.graph.words import ENGLISH, ON_THE_PAGE, Translations, base_language, core_words, languages

LONGEST_WORD = 300
_PLACEHOLDER = re.compile(r"\{\w+\}")
_TAG = re.compile(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*")
_NAMES = {
    "en": ("English",),
    "de": ("German", "Deutsch"),
    "es": ("Spanish", "Español"),
    "fr": ("French", "Français"),
    "it": ("Italian", "Italiano"),
    "pt": ("Portuguese", "Português"),
    "ru": ("Russian", "Русский"),
    "ja": ("Japanese", "日本語"),
}


def resolve_language(written: str, report: Report) -> str:
    """A language tag, such as `de` or `pt-BR`, as a web page wants it."""
    if _TAG.fullmatch(written):
        base, *rest = re.split("[-_]", written)
        return "-".join([base.lower(), *(part.upper() if len(part) == 2 else part for part in rest)])
    codes = {name: code for code, names in _NAMES.items() for name in names}
    near = closest(written, codes)
    hint = f"did you mean {quote(codes[near])}?" if near else f"use one such as {listing(languages())}"
    report.error("E_SCHEMA", ("settings", "language"), f"{quote(written)} is not a language's code", hint)
    return ENGLISH


def english_words(of_kit: Translations) -> dict[str, str]:
    """Every word that a graph may give. A key that no language renames shows as what is printed on it."""
    words = core_words(ENGLISH) | dict(of_kit.get(ENGLISH, {}))
    keys = {f"key_{name.lower()}": name for name in KEYS.values() if name.isalpha() and len(name) > 1}
    return words | {key: name for key, name in keys.items() if key not in words}


def resolve_words(written: dict[str, Any], language: str, of_kit: Translations, report: Report) -> dict[str, str]:
    """The kit's words in the game's language, and the author's."""
    words = {**of_kit.get(ENGLISH, {}), **of_kit.get(base_language(language), {})}
    english = english_words(of_kit)
    given = {}
    for key, text in known_keys(written, english, ("words",), report, "E_SCHEMA", "there is no built-in word"):
        if not isinstance(text, str) or len(text) > LONGEST_WORD:
            hint = f"use text of up to {LONGEST_WORD} characters, in place of {quote(english[key])}"
            report.error("E_SCHEMA", ("words", key), f"{key} cannot be {shown(text)}", hint)
        else:
            _check_placeholders(key, text, english[key], report)
            given[key] = composed(text)
    missing = [key for key in english if key not in given and not key.startswith((ON_THE_PAGE, "key_"))]
    if base_language(language) not in languages() and missing and not report.failed(("words",)):
        message = f"Gamekiln has no words in {quote(language)}, so these stay in English: {listing(missing)}"
        hint = f'give them under "words", or choose from {listing(languages())}'
        report.warning("W_WORDS", ("settings", "language"), message, hint)
    return dict(sorted((words | given).items()))


def _check_placeholders(key: str, text: str, english: str, report: Report) -> None:
    offered = _PLACEHOLDER.findall(english)
    for found in _PLACEHOLDER.finditer(text):
        if found[0] not in offered:
            hint = did_you_mean(found[0], offered, "" if offered else "it has none, so remove the braces")
            message = f"{key} has no placeholder {found[0]}"
            report.error("E_SCHEMA", ("words", key), message, hint, offset=found.start())
            return
    for lost in (each for each in offered if each not in text):
        report.warning("W_WORDS", ("words", key), f"{key} leaves out {lost}", f"add it, as in {quote(english)}")
