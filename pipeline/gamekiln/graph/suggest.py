"""Matching what was typed against the names that exist."""

import difflib
import unicodedata
from collections.abc import Callable, Collection
from itertools import islice

_LISTED = 12
_LONGEST_WORD = 80


def fold(word: str) -> str:
    """A name without the differences that people do not mean: letter case and width, spaces, - and _."""
    return unicodedata.normalize("NFKC", word).casefold().replace("_", "").replace("-", "").replace(" ", "")


def match(word: str, choices: Collection[str]) -> str | None:
    """The one choice that `word` spells."""
    return word if word in choices else matcher(choices)(word)


def matcher(choices: Collection[str]) -> Callable[[str], str | None]:
    """`match`, for many words against the same choices."""
    by_fold: dict[str, str | None] = {}

    def find(word: str) -> str | None:
        if word in choices:
            return word
        for choice in () if by_fold else choices:
            folded = fold(choice)
            by_fold[folded] = None if folded in by_fold else choice
        return by_fold.get(fold(word))

    return find


def closest(word: str, choices: Collection[str]) -> str | None:
    """The choice that `word` is most likely a slip for."""
    by_fold = {fold(choice): choice for choice in choices}
    folded = fold(word[:_LONGEST_WORD])
    near = difflib.get_close_matches(folded, by_fold, n=1, cutoff=0.62)
    near = near or [other for other in by_fold if len(folded) >= 4 and folded in other]
    return by_fold[near[0]] if near else None


def did_you_mean(word: str, choices: Collection[str], otherwise: str = "") -> str:
    """A hint: the nearest choice, else the list of them, followed by `otherwise`."""
    listed = f"choose from {listing(choices)}" if choices else ""
    return nearest_or(word, choices, "; ".join(filter(None, [listed, otherwise])))


def nearest_or(word: str, choices: Collection[str], otherwise: str) -> str:
    near = closest(word, choices)
    return f"did you mean {quote(near)}?" if near else otherwise


def listing(choices: Collection[str]) -> str:
    more = f" and {len(choices) - _LISTED} more" if len(choices) > _LISTED else ""
    return ", ".join(islice(choices, _LISTED)) + more


def quote(word: str) -> str:
    """The user's text inside a message: short, and with nothing invisible."""
    shown = word if len(word) <= 60 else word[:57] + "..."
    return "'" + "".join(each if each.isprintable() else ascii(each)[1:-1] for each in shown) + "'"
