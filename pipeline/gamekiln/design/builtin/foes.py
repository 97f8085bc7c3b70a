"""The foes of a brief: those that a prompt names, and locals where it names none."""

from random import Random
from typing import Any

from gamekiln.design import names
from gamekiln.design.brief import MOST_ENEMY_KINDS
from gamekiln.design.builtin.reading import Mention, Reading
from gamekiln.design.builtin.vocabulary import Fact, natives, trait
from gamekiln.design.genres.recipes import Recipe

AMOUNTS = {"many": 1.8, "few": 0.55}
_SHARE_IF_ARMED = 0.7
"""Foes that shoot are worth more than one that does not."""


def foes_of(reading: Reading, genre: Recipe, palette: str, crowd: float, rng: Random) -> list[dict[str, Any]]:
    """`crowd` is how many there are in all, where the prompt does not say."""
    named: dict[tuple[str, bool], Mention] = {}
    for mention in reading.foes:
        if mention.noun:
            earlier = named.get(key := (mention.noun.name, _is_boss(mention)), mention)
            named[key] = Mention(mention.noun, mention.count or earlier.count, earlier.about | mention.about)
    troops = {name: mention for (name, is_boss), mention in named.items() if not is_boss}
    bosses = {name: mention for (name, is_boss), mention in named.items() if is_boss}
    vague = [mention for mention in reading.foes if not mention.noun]
    if not bosses and (boss := next(filter(_is_boss, vague), None)):
        bosses = {rng.choice(natives("boss", palette)): boss}
    is_peaceful = Fact("foe", "any") in reading.denied or Fact("foe", "none") in reading.stated
    if not troops and not is_peaceful:
        troops = _locals(reading, next((each for each in vague if not _is_boss(each)), Mention(None)), palette, rng)
    troops = dict(list(troops.items())[: MOST_ENEMY_KINDS - bool(bosses)])
    return [_foe(name, each, genre, crowd / max(1, len(troops))) for name, each in (*troops.items(), *bosses.items())]


def _locals(reading: Reading, about: Mention, palette: str, rng: Random) -> dict[str, Mention]:
    """Up to three that each behave in another way."""
    absent = {noun.head for noun in (*reading.absent, reading.hero.noun if reading.hero else None) if noun}
    allowed = [name for name in natives("foes", palette) if absent.isdisjoint(names.words_in(name))]
    unlike = {habits(name): name for name in rng.sample(allowed, len(allowed))}
    picked = list(unlike.values())[: min(3, about.count or 3)]
    shares = [(about.count + at) // len(picked) if about.count else None for at in range(len(picked))]
    return {name: Mention(None, share, about.about) for name, share in zip(picked, shares, strict=True)}


def habits(name: str) -> tuple[str, bool]:
    """The usual archetype of such a creature, and whether it flies."""
    head = names.words_in(name)[-1]
    return trait("archetype", head) or "walker", trait("flies", head) == "yes"


def _is_boss(mention: Mention) -> bool:
    if mention.noun is None or mention.about.get("big") == "boss":
        return mention.about.get("big") == "boss"
    is_alone = not mention.noun.is_plural and (mention.count or 1) == 1
    return is_alone and ("big" in mention.about or trait("rules", mention.noun.head) == "yes")


def _foe(name: str, mention: Mention, genre: Recipe, share: float) -> dict[str, Any]:
    about, is_boss = mention.about, _is_boss(mention)
    usual, flies = habits(name)
    archetype = about.get("manner") or ("shooter" if is_boss else genre.native(usual))
    share *= AMOUNTS.get(about.get("amount", ""), 1) * (_SHARE_IF_ARMED if archetype in ("shooter", "turret") else 1)
    return {
        "name": name,
        "archetype": archetype,
        "count": 1 if is_boss else mention.count or max(2, round(share)),
        "speed": about.get("speed", "normal"),
        "flies": "flies" in about or (flies and about.get("manner") not in ("walker", "turret")),
        "boss": is_boss,
    }
