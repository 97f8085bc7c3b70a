"""Reads a prompt from left to right, and notes what it states: who is who, how many, and what is ruled out."""

from collections.abc import Collection
from dataclasses import dataclass, field

from gamekiln.assets.art import catalog
from gamekiln.kits.action.design.builtin.nouns import Noun, is_unknown, noun_at
from gamekiln.kits.action.design.builtin.vocabulary import Fact, Token, tokens
from gamekiln.kits.action.design.names import singular

_STATED = ("genre", "unsupported", "palette", "scenery", "terrain", "ability", "hazard", "mechanic", "goal",
           "difficulty", "length", "feel", "juice", "jump", "foe")  # fmt: skip
_MANNERS = ("manner", "flies", "speed", "big", "amount", "all")
_VERBS = ("collect", "fight", "avoid")
_PLACES = ("kingdom", "world", "land", "castle", "city", "temple", "village")
_RELATIVE = ("that", "who", "which", "they")
_INDEFINITE = {"a", "an"}
_YOU = ("you", "i", "youre", "player", "we")
_KEEPS_SUBJECT = ("and", "are", "can", "will", "is", "at", "very", "really", "also", "move", "keep", "to")


@dataclass
class Mention:
    noun: Noun | None
    """None for foes that are only called enemies."""
    count: int | None = None
    about: dict[str, str] = field(default_factory=dict)
    """By the keys in `_MANNERS`, and `sought` for what a verb of collecting names."""


@dataclass
class Reading:
    stated: list[Fact] = field(default_factory=list)
    denied: list[Fact] = field(default_factory=list)
    measures: dict[str, float] = field(default_factory=dict)
    """By unit."""
    hero: Mention | None = None
    foes: list[Mention] = field(default_factory=list)
    items: list[Mention] = field(default_factory=list)
    absent: list[Noun] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)


def read(prompt: str) -> Reading:
    return _Reader(tokens(prompt, "words")).read()


class _Reader:
    def __init__(self, words: list[Token]) -> None:
        self.words, self.found = words, Reading()
        self.cue, self.cue_is_met, self.frees = "none", False, False
        self.negated = False
        self.count: int | None = None
        self.pending: list[Token] = []
        """Words such as `fast` or `jumping`: they describe the noun that comes next, or else the player."""
        self.subject: Mention | None = None
        """The foe that a clause such as `that shoot` is about."""
        self.has_you = False

    def read(self) -> Reading:
        at = 0
        while at < len(self.words):
            is_counted = self.cue == "none" and (self.count or any(word.get("all") for word in self.pending))
            is_wanted = self.cue == "collect" or bool(is_counted)
            noun = noun_at(self.words, at, is_wanted, self._expects_noun(at))
            if noun:
                self._noun(noun, at)
            else:
                self._word(self.words[at], at)
            at += noun.length if noun else 1
        self._settle_pending()
        return self.found

    def _peek(self, at: int) -> Token:
        return self.words[at] if 0 <= at < len(self.words) else Token(".")

    def _before(self, at: int, count: int) -> set[str]:
        """The last few words before that place."""
        return {word.text for word in self.words[max(0, at - count) : at]}

    def _expects_noun(self, at: int) -> bool:
        ends_in_s = self.words[at].text.endswith("s")
        if self.found.items and ends_in_s and "from" in self._before(at, 2):
            self.cue = "avoid" if is_unknown(self.words[at]) else self.cue
            return True
        if self._peek(at + 1).text == "to" and self._peek(at + 2).get("cue") in _VERBS:
            return ends_in_s
        if at == 0 and self._peek(1).get("cue") in _VERBS:
            return True
        if self.cue != "none":
            return not self.cue_is_met or (self._peek(at - 1).text in ("and", "or") and ends_in_s)
        opens = self.found.hero is None and not self.found.foes and bool(self._before(at, 3) & _INDEFINITE)
        following = self._peek(at + 1)
        acts = following.text in (*_RELATIVE, "must", "has") or following.get("cue") in _VERBS
        return self.count is not None or (opens and acts)

    def _word(self, word: Token, at: int) -> None:
        if word.number is not None and not word.facts:
            self._number(word.number, at)
        elif word.get("not") == "yes":
            self.negated = True
        elif word.is_punctuation or word.text in ("and", "or"):
            self._boundary(word, at)
        elif word.text == "free" and self._peek(at - 1).has("hazard", "foe"):
            self.negated = False
        elif not word.facts:
            self.found.unused += [word.text] * (is_unknown(word) or not word.text.endswith("ed"))
        elif self.subject and (self._describes(word) or word.text in (*_RELATIVE, *_KEEPS_SUBJECT)):
            self.subject.about |= {
                fact.key: fact.value for fact in word.facts if fact.key in _MANNERS and not self.negated
            }
            self.negated &= not self._describes(word)
        else:
            self._phrase(word, at)

    def _describes(self, word: Token) -> bool:
        return any(fact.key in ("manner", "flies", "speed") for fact in word.facts)

    def _number(self, number: float, at: int) -> None:
        following, before = self._peek(at + 1), [word.text for word in self.words[max(0, at - 3) : at]]
        unit = following.get("unit")
        if following.text in ("hearts", "heart") and self.cue != "collect":
            unit = "health"
        elif not unit and not noun_at(self.words, at + 1, True, False):
            unit = next((name for name in ("score", "difficulty") if name in " ".join(before).split()), None)
            unit = unit or self._unit_after_adjectives(at + 1)
        if unit:
            self.found.measures.setdefault("points" if unit == "score" else unit, number)
        else:
            self.count = round(number)

    def _unit_after_adjectives(self, at: int) -> str | None:
        """As in `three short snowy levels`."""
        for word in self.words[at : at + 4]:
            is_plural = singular(word.text) != word.text
            if is_plural or word.is_punctuation or word.number is not None or word.get("cue") or word.text == "and":
                return word.get("unit") if is_plural else None
        return None

    def _drop_count(self) -> None:
        if self.count and self.count > 1:
            self.found.unused.append(str(self.count))
        self.count = None

    def _boundary(self, word: Token, at: int) -> None:
        """`no spikes or pits` rules out both; `no spikes and many coins` only one."""
        before, following = self._peek(at - 1), self._peek(at + 1)
        was_denied = any(fact in self.found.denied for fact in before.facts) or any(
            before.text.startswith(noun.head[:-1]) for noun in self.found.absent[-1:]
        )
        listed = following.get("hazard") and before.get("hazard") and self._peek(at + 2).text in (",", "or", ".")
        self.negated = was_denied and bool(word.text == "or" or (word.text in (",", "and") and listed))
        if word.text not in ("and", "or") and not (word.text == "," and self._describes(before) and self.pending):
            self._settle_pending()
        if word.text != "and" or not self._describes(before):
            self.subject = None
        if word.is_punctuation and word.text not in (",", ":"):
            self.cue = "none"

    def _phrase(self, word: Token, at: int) -> None:
        self.has_you |= word.text in _YOU
        self.subject = None
        cue, following = word.get("cue"), self._peek(at + 1)
        if word.get("unit") in ("seconds", "minutes") and self._peek(at - 1).text in ("a", "full", "whole"):
            self.found.measures.setdefault(word.get("unit") or "", 1)
        if word.get("label") == "boss" and not self.negated:
            self._boss(at)
        elif word.get("foe") == "any" and not self.negated and not cue:
            self._foe(Mention(None), at + 1)
        elif self._is_adjective(word, at):
            self.pending.append(word)
        else:
            if cue:
                self._settle_pending()
                has_had_object = self._peek(at - 1).text == "to" and following.is_punctuation
                self.cue, self.cue_is_met = "none" if has_had_object else cue, False
                self.frees = bool(word.get("captive"))
            is_ruled_out = (self.negated and cue != "avoid") or (following.text == "free" and not cue)
            self._state(word, is_ruled_out)
            if not word.get("filler") and cue != "none":
                self.negated = False
            if word.has("hazard", "mechanic") or (word.get("goal") and not cue):
                self._drop_count()
                self.cue_is_met = True
                self.pending = [each for each in self.pending if not each.has("amount", "all")]
        if word.get("foe") and following.text == "free":
            self.found.foes.pop()
            self._state(word, True)

    def _is_adjective(self, word: Token, at: int) -> bool:
        """`with shooting robots` describes the robots, while `a cowboy shooting robots` describes the cowboy."""
        if not any(fact.key in _MANNERS for fact in word.facts) or self.negated or word.get("cue") == "avoid":
            return False
        if not word.get("manner"):
            return True
        before = self._peek(at - 1)
        opens_phrase = (
            before.number is not None or before.text in ("with", "of", "by", "the", "some") or before in self.pending
        )
        opens_phrase |= before.get("cue") in ("fight", "avoid") or (
            before.text in ("and", ",") and bool(self.found.foes)
        )
        is_participle = word.text.endswith(("ing", "y", "ed")) or word.get("manner") == "turret"
        names_foe = noun_at(self.words, at + 1, False, False) or self._peek(at + 1).get("foe")
        return bool(is_participle and names_foe and (opens_phrase or not (word.get("ability") or self.found.hero)))

    def _state(self, word: Token, is_ruled_out: bool = False) -> None:
        if word.text == "reach" and any(each.get("unit") == "points" or each.text == "score" for each in self.words):
            return
        facts = [fact for fact in word.facts if fact.key in _STATED]
        if word.get("goal") == "score_target" or (word.get("manner") == "chaser" and word.get("cue") is None):
            self.cue = "none"
        (self.found.denied if is_ruled_out else self.found.stated).extend(facts)

    def _settle_pending(self) -> None:
        for word in self.pending:
            self._state(word)
            self.found.stated += [fact for fact in word.facts if fact.key == "speed"]
        self.pending = []
        self._drop_count()

    def _boss(self, at: int) -> None:
        if noun_at(self.words, at + 1, False, False):
            self.pending.append(Token("boss", (Fact("big", "boss"),)))
        elif self.found.foes and self.found.foes[-1].noun and self._follows_noun(at):
            self.found.foes[-1].about["big"] = "boss"
        else:
            self._foe(Mention(None, about={"big": "boss"}), at + 1)

    def _follows_noun(self, at: int) -> bool:
        """As in `a dragon boss` or `a dragon as the final boss`."""
        last = self.found.foes[-1].noun
        return last is not None and not last.is_plural and last.head in self._before(at, 3)

    def _noun(self, noun: Noun, at: int) -> None:
        following, found = self._peek(at + noun.length), self.found
        for word in self.words[at : at + noun.length]:
            found.stated += [fact._replace(is_hint=True) for fact in word.facts if fact.key in ("palette", "scenery")]
        is_creature = "creature" in noun.roles
        verb, after = self._peek(at + noun.length + 1), self._peek(at + noun.length + 2)
        if following.text == "to" and verb.get("cue") in _VERBS and (after.is_punctuation or after.text == "and"):
            self.cue = verb.get("cue") or ""  # As in `bats to dodge`.
        if noun.name in ("Hero", "Player") and (following.text in (":", "is", ",") or following.get("cue") == "hero"):
            self.cue = "hero"
        elif self.negated:
            found.absent.append(noun)
        elif self._peek(at - 1).number is not None and noun.head == "heart" and "health" in found.measures:
            pass
        elif self._describes_place(noun, at):
            found.stated.append(Fact("setting", noun.head))
        elif (self.cue == "collect" and not (is_creature and self.cue_is_met and "pickup" not in noun.roles)) or (
            noun.roles == {"pickup"} and not (self.cue == "hero" and not noun.is_plural)
        ):
            self._item(noun)
        elif self._is_hero(noun, at):
            self.pending = [word for word in self.pending if not word.get("big")]
            self._settle_pending()
            found.hero, self.cue = Mention(noun), "none"
        elif is_creature or self.cue in ("fight", "avoid") or self.count:
            self._foe(Mention(noun), at + noun.length)
        else:
            found.unused.append(noun.head)
        self.negated, self.cue_is_met = False, not (self.cue == "hero" and found.hero is None)

    def _describes_place(self, noun: Noun, at: int) -> bool:
        """As in `through a mushroom forest`."""
        following = self._peek(at + noun.length)
        is_place = any(fact.key in ("palette", "terrain") and not fact.is_hint for fact in following.facts)
        is_no_subject = self.cue == "none" and bool(self.found.hero or self._peek(at - 2).get("cue") == "none")
        return not noun.is_plural and (is_place or following.text in _PLACES) and is_no_subject

    def _is_hero(self, noun: Noun, at: int) -> bool:
        following, found = self._peek(at + noun.length), self.found
        is_called_foe = following.get("label") == "boss" or following.get("foe")
        if found.hero or noun.is_plural or (self.count or 0) > 1 or is_called_foe:
            return False
        if any(word.get("big") == "boss" for word in self.pending):
            return False
        if following.get("label") == "foes":
            # A zombie shooter is played against zombies, and a cowboy shooter as a cowboy.
            return following.text in ("shooter", "survival", "survivor") and noun.head in heroes()
        if self.cue in ("fight", "avoid"):
            # In `zombies attack a farmer` the foes came first.
            is_object = not self.has_you and not self.cue_is_met and self._peek(at - 1).text != "by"
            return bool(found.foes) and is_object and noun.head in heroes()
        is_after_you = following.get("manner") == "chaser" and self._peek(at + noun.length + 1).text in ("you", "me")
        return self.cue == "hero" or not (is_after_you or (self.has_you and noun.head not in heroes()))

    def _item(self, noun: Noun) -> None:
        item = self._described(Mention(noun))
        is_one_key = noun.head == "key" and not noun.is_plural
        if is_one_key and any(word.get("mechanic") == "locked_door" for word in self.words):
            # The door comes with its own key.
            self.found.stated.append(Fact("goal", "reach_exit"))
            return
        if self.cue != "collect" and "all" in item.about:
            self.found.stated.append(Fact("goal", "collect_all"))
        if self.cue == "collect":
            item.about["sought"] = "yes"
            if self.frees and not noun.is_plural and item.count is None and "all" not in item.about:
                self.found.stated.append(Fact("goal", "reach_exit"))
                self.found.unused.append(noun.head)
                return
            has_exit = Fact("goal", "reach_exit") in self.found.stated
            self.found.stated.append(
                Fact("goal", "collect_all", is_hint=has_exit and "all" not in item.about and not item.count)
            )
            if item.count is None and not noun.is_plural and noun.head in ("key", "relic", "idol", "amulet", "trophy"):
                item.count = 1
        self.found.items.append(item)

    def _foe(self, foe: Mention, after: int) -> None:
        self.found.foes.append(self._described(foe))
        if self.cue == "fight":
            self.found.stated.append(Fact("fights", "yes"))
            if "all" in foe.about:
                self.found.stated.append(Fact("goal", "defeat_all"))
            elif foe.count:
                self.found.stated.append(Fact("goal", "defeat_all", is_hint=True))
        elif self.cue == "avoid":
            self.found.stated.append(Fact("fights", "no"))
        passive = next((word for word in reversed(self.words[max(0, after - 5) : after]) if word.get("cue")), None)
        if passive and passive.get("cue") == "avoid" and (manner := passive.get("manner")):
            foe.about.setdefault("manner", manner)
        following, noun = self._peek(after), foe.noun
        if noun and not noun.is_plural and foe.count is None and self._before(after, noun.length + 2) & _INDEFINITE:
            foe.count = None if following.get("label") == "foes" or following.get("foe") else 1
        is_participle = following.text.endswith("ing") and (
            self.cue in ("fight", "avoid") or self._peek(after + 1).text in ("at", "you")
        )
        acts = self._describes(following) and (
            is_participle or (self.cue == "none" and not following.text.endswith("ing") and following.get("manner"))
        )
        self.subject = foe if following.text in (*_RELATIVE, "are") or acts else None
        self.cue_is_met = True

    def _described(self, mention: Mention) -> Mention:
        mention.count = self.count
        mention.about |= {fact.key: fact.value for word in self.pending for fact in word.facts if fact.key in _MANNERS}
        self.pending, self.count = [], None
        return mention


def heroes() -> Collection[str]:
    return catalog.kinds()["hero"].words
