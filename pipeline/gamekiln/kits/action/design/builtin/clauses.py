"""Cuts a request into clauses, and finds the entities that each one names."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from gamekiln.kits.action.design import names
from gamekiln.kits.action.design.builtin.vocabulary import Token
from gamekiln.kits.action.design.tweaks.edits import ENEMIES, Cast

_JOINS = ("and", "then", "also", "plus", "but", "or")


@dataclass
class Clause:
    words: list[Token]
    after_and: bool
    who: list[str] = field(default_factory=list)
    rest: list[Token] = field(default_factory=list)
    """The words that name no entity."""
    verb: str = ""

    def get(self, key: str) -> str:
        facts = sorted((fact for word in self.rest for fact in word.facts if fact.key == key), key=lambda f: f.is_hint)
        return facts[0].value if facts else ""

    @property
    def numbers(self) -> list[float]:
        return [word.number for word in self.rest if word.number is not None and not word.facts]

    def says(self, *texts: str) -> bool:
        return any(word.text in texts for word in self.words)

    @property
    def mentions(self) -> int:
        """How many separate runs of words name an entity."""
        return sum(is_name for is_name, _ in groupby(word not in self.rest for word in self.words))

    @property
    def names_one(self) -> bool:
        """As in `add a bat` or `another bat`."""
        return any(
            word.text in ("a", "an", "another") and following not in self.rest
            for word, following in pairwise(self.words)
        )

    @property
    def content(self) -> list[Token]:
        return [word for word in self.rest if not word.has("filler", "verb", "who", "look", "level")]


def clauses_in(words: list[Token]) -> Iterator[Clause]:
    clause = Clause([], False)
    for word in [*words, Token(".")]:
        if word.text in _JOINS or (word.is_punctuation and word.text != "%"):
            if clause.words:
                yield clause
            clause = Clause([], word.text in ("and", "or"))
        else:
            clause.words.append(word)


def find_names(clause: Clause, cast: Cast) -> None:
    spelled = {name.lower(): name for name in cast.everyone}
    groups = {"enemies": [ENEMIES], "boss": list(cast.bosses), "items": list(cast.items)}
    at = 0
    while at < len(clause.words):
        word, pair = clause.words[at], [each.text for each in clause.words[at : at + 2]]
        head = names.singular(word.text)
        if len(pair) == 2 and (whole := spelled.get(pair[0] + names.singular(pair[1]))):
            clause.who.append(whole)
            at += 1
        elif word.has("hazard", "mechanic", "goal", "ability") or word.get("who") == "player":
            clause.rest.append(word)
        elif head in spelled:
            clause.who.append(spelled[head])
        elif found := [name for name in (*cast.foes, *cast.items) if names.words_in(name)[-1:] == [head]]:
            clause.who += found
        elif head in names.words_in(cast.hero)[-1:]:
            clause.who.append(cast.player)
        elif groups.get(word.get("who") or ""):
            clause.who += groups[word.get("who") or ""]
        else:
            clause.rest.append(word)
        at += 1
