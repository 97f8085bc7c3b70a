"""Reads a request for a change. A clause with a word that is not understood is handed back, never guessed at."""

import re
from dataclasses import replace
from typing import NamedTuple

from gamekiln.kits.action.design.builtin.clauses import Clause, clauses_in, find_names
from gamekiln.kits.action.design.builtin.meanings import LISTS, PLAYER_WORDS, edits_in
from gamekiln.kits.action.design.builtin.vocabulary import tokens
from gamekiln.kits.action.design.tweaks.edits import OF_AN_ENTITY, Cast, Edit

_TITLE = re.compile(
    r"""\b(?:(?:call|name|rename|title|retitle)\ (?:it|the\ game)(?:\ to)? | (?:change|set)\ the\ (?:title|name)\ to)\s+
    (?: ["“'‘](?P<quoted>.{1,80}?)["”'’](?!\w)
      | (?P<bare>[^,;]{1,80}?)(?=[,;]|\.?$|\ and\ (?-i:[a-z]{4}|(?:add|set|let|no)\b)) )""",
    re.IGNORECASE | re.VERBOSE,
)
_SPELLED_OUT = (
    (r"(?<![\w.])\.(?=\d)", "0."),
    (r"(?<=\d),(?=\d\d?(?!\d))", "."),
    (r"(?<=\bto )[-−](?=\d)", "minus "),
    (r"(?<![\w%])[-−](?=\d)", " down "),
    (r"\+(?=\d)", " up "),
)
"""Signs and decimal marks, which would be lost between words."""
_OF_THE_PLAYER = (*OF_AN_ENTITY, "character")


class Request(NamedTuple):
    edits: list[Edit]
    unread: list[str]


def read_request(text: str, cast: Cast, entity: str = "") -> Request:
    titles = [Edit(aspect="title", word=found["quoted"] or found["bare"]) for found in _TITLE.finditer(text)]
    request = Request(titles, [])
    before = Clause([], False)
    waiting: list[str] = []
    text = _TITLE.sub(",", text)
    for pattern, spelled in _SPELLED_OUT:
        text = re.sub(pattern, spelled, text)
    for clause in clauses_in(tokens(text, "tweaks", "words")):
        find_names(clause, cast)
        # As in `make the robots stop shooting`.
        clause.verb = "remove" if any(word.get("verb") == "remove" for word in clause.rest) else clause.get("verb")
        if clause.get("keep") and not clause.get("way"):
            continue
        is_bare = not clause.content and not clause.get("look")
        if clause.after_and and not clause.verb and clause.words[0].text not in ("a", "an", "more"):
            clause.verb = before.verb if before.verb == "make" or is_bare or any(map(clause.get, LISTS)) else ""
        if is_bare and clause.verb not in ("add", "remove", "swap", "become") and len(clause.who) < 2:
            # As in `slimes and bats move faster`.
            waiting += clause.who or [cast.player] * clause.says(*PLAYER_WORDS)
            before = clause
            continue
        is_player = clause.get("who") == "player"
        carries_on = clause.get("who") == "same" or (
            clause.after_and and before.verb == "make" and not clause.get("verb")
        )
        if not clause.who and not is_player and carries_on and not (before.verb == "remove" or clause.get("level")):
            clause.who = before.who or ([] if entity else _newcomers(request.edits, clause))
        clause.who = [cast.player] if entity and is_player else waiting + clause.who or [entity] * bool(entity)
        edits = edits_in(replace(clause), cast) or _in_halves(clause, cast, entity)
        if not edits and not entity and clause.who == before.who and "it" in _text(clause).split():
            # As in `slimes jump, and make it snowy`, where `it` is the game.
            edits = [each for each in edits_in(replace(clause, who=[]), cast) if each.aspect not in _OF_THE_PLAYER]
        request.edits.extend(edits)
        request.unread.extend([_text(clause)] * (not edits))
        before, waiting = clause, []
    request.unread.extend(waiting)
    return request


def _newcomers(edits: list[Edit], clause: Clause) -> list[str]:
    """Who `them` is in `add bats and make them faster`."""
    added = [each for each in edits if each.aspect == "enemy"][-1:]
    if clause.says("them", "they", "their"):
        return [each.word for each in added] or ["them"]
    is_the_game = clause.get("aspect") not in OF_AN_ENTITY
    return [each.word for each in added if (each.number == 1 or each.word == "boss") and not is_the_game]


def _in_halves(clause: Clause, cast: Cast, entity: str) -> list[Edit]:
    """As in `a candy theme with 4 lives`."""
    first, _, second = _text(clause).partition(" with ")
    if not second:
        return []
    halves = [read_request(half, cast, entity or next(iter(clause.who), "")) for half in (first, second)]
    return [edit for half in halves for edit in half.edits] * all(half.edits and not half.unread for half in halves)


def _text(clause: Clause) -> str:
    return " ".join(word.text for word in clause.words)
