"""Finds the things that a sentence names: `three red dragons` is a RedDragon."""

from typing import NamedTuple

from gamekiln.assets.art import catalog
from gamekiln.kits.action.design.builtin.vocabulary import Token, noun_roles
from gamekiln.kits.action.design.names import entity_name, singular

_ARTICLES = ("a", "an", "the")
_NOT_NOUN_ENDINGS = ("ing", "ed", "ly", "ous", "ful", "est")
_SHORTEST_GUESS = 3


class Noun(NamedTuple):
    name: str
    head: str
    """Its last word, in the singular."""
    roles: frozenset[str]
    """What the sprite catalog can draw it as; nothing if it was only guessed to be a noun."""
    is_plural: bool
    length: int
    """In tokens."""


def noun_at(tokens: list[Token], at: int, is_wanted: bool, guess: bool) -> Noun | None:
    """`is_wanted`: something to collect is expected here. With `guess`, a word that is in no list will do."""
    end = at
    while end < len(tokens) and end - at < 3 and _may_describe(tokens, end, is_wanted):
        end += 1
        if _is_plural(tokens[end - 1]) and _roles(tokens, end - 1, is_wanted):
            break
    may_guess = guess and end < len(tokens) and _is_guessable(tokens, end)
    if may_guess and (end == at or (is_wanted and _goes_on(tokens, end))):
        end += 1
    else:
        while end > at and not _roles(tokens, end - 1, is_wanted):
            end -= 1
    if end == at:
        return None
    words = [token.text for token in tokens[at:end]][-2:]
    words = words[:1] if words[-1] == "hero" else words
    roles = _roles(tokens, end - 1, is_wanted)
    return Noun(entity_name(" ".join(words)), singular(words[-1]), roles, _is_plural(tokens[end - 1]), end - at)


def is_unknown(token: Token) -> bool:
    known = token.facts or token.number is not None or token.is_punctuation
    return not known and singular(token.text) not in catalog.vocabulary()


def _roles(tokens: list[Token], at: int, is_wanted: bool) -> frozenset[str]:
    token = tokens[at]
    roles = noun_roles().get(singular(token.text), frozenset()) & {"creature", "pickup"}
    if token.text == "fire" or (token.text in catalog.tints() and not (is_wanted and "pickup" in roles)):
        return frozenset()
    if singular(token.text) == "treasure":
        return frozenset({"pickup"})
    if token.text == "flies" and at and "creature" in noun_roles().get(tokens[at - 1].text, ()):
        return frozenset()
    if token.facts:
        # A word such as `candy` or `tower` is a thing only where the sentence plainly uses it as one.
        is_thing = (is_wanted and "pickup" in roles) or ("creature" in roles and _is_plural(token))
        is_grammar = token.has("filler", "foe", "unit") or token.get("ability") == "shoot"
        return roles if is_thing and (not is_grammar or token.text == "shooters") else frozenset()
    following = tokens[at + 1].text if at + 1 < len(tokens) else ""
    may_be_verb = token.text.removesuffix("s") in ("guard", "duck", "pilot", "haunt", "charge")
    return frozenset() if may_be_verb and following in (*_ARTICLES, "it", "them", "you") else roles


def _may_describe(tokens: list[Token], at: int, is_wanted: bool) -> bool:
    token = tokens[at]
    is_look = token.text in catalog.tints() or (token.text in catalog.vocabulary() and not token.facts)
    return bool(_roles(tokens, at, is_wanted)) or (is_look and not token.get("filler"))


def _is_plural(token: Token) -> bool:
    return singular(token.text) != token.text


def _goes_on(tokens: list[Token], at: int) -> bool:
    """As in `star bits`."""
    return _is_plural(tokens[at]) and not _is_plural(tokens[at - 1])


def _is_guessable(tokens: list[Token], at: int) -> bool:
    """The last word of a run of unknown ones, or the first plural in it."""
    token = tokens[at]
    is_prop = not token.facts and _is_plural(token) and singular(token.text) in noun_roles()
    if not (is_unknown(token) or is_prop) or not token.text.isascii() or len(token.text) < _SHORTEST_GUESS:
        return False
    if token.text.endswith(_NOT_NOUN_ENDINGS) and not token.text.endswith("ling"):
        return False
    if _is_plural(token) or at + 1 == len(tokens):
        return True
    following = tokens[at + 1]
    if is_unknown(following):
        return following.text.endswith(("ing", "ed")) or (
            _is_plural(following) and at > 0 and tokens[at - 1].text in ("a", "an")
        )
    return not (_may_describe(tokens, at + 1, True) or following.has("foe", "hazard", "palette"))
