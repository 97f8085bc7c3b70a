"""Fills a brief from what a prompt states. Whatever it leaves open is drawn by lot, so no two prompts give one game."""

import re
from collections.abc import Sequence
from random import Random
from typing import Any, get_args

from gamekiln.kits.action.design import names
from gamekiln.kits.action.design.brief import MOST_ENEMY_KINDS, Brief, Palette
from gamekiln.kits.action.design.builtin.reading import Mention, Reading, read
from gamekiln.kits.action.design.builtin.vocabulary import Fact, trait, typical_of
from gamekiln.kits.action.design.genres import cannot_build, recipe, recipes
from gamekiln.kits.action.design.normalize import normalize
from gamekiln.kits.action.design.recipe import Recipe
from gamekiln.kits.design import Design

_TITLE = re.compile(
    r"""\b(?:called|titled|entitled|named|call\ it|name\ it)\s+
    (?: ["“'‘](?P<quoted>.{1,80}?)["”'’](?!\w)
      | (?P<bare>(?-i:[A-Z0-9][\w'’-]*(?:\ (?:(?:of|the|and)\ )*[A-Z0-9][\w'’-]*)*)) )""",
    re.IGNORECASE | re.VERBOSE,
)
_TITLES = (
    "{hero} of {place}",
    "The {items} of {place}",
    "{hero} in {place}",
    "Beyond {place}",
    "{hero} and the {items}",
)
_SIZE = {"short": 0.6, "medium": 1.0, "long": 1.5}
AMOUNTS = {"many": 1.8, "few": 0.55}
_SHARE_IF_ARMED = 0.7
"""Foes that shoot are worth more than one that does not."""


def design(prompt: str) -> Design:
    named = _TITLE.search(prompt)
    reading = read(_TITLE.sub(",", prompt))
    choices = _Choices(reading, Random(prompt))
    notes = ["designed by the built-in designer, since GAMEKILN_LLM_BASE_URL names no model server"]
    if foreign := choices.values("unsupported"):
        if not any(fact.key == "genre" and not fact.is_hint for fact in reading.stated):
            raise cannot_build(f"a {foreign[0]} game", foreign[0])
        notes.append(f"Gamekiln cannot build a {foreign[0]} game from a sentence, so that part is left out")
    fields = choices.fields()
    brief, repairs = normalize(fields | ({"title": named["quoted"] or named["bare"]} if named else {}))
    if unused := list(dict.fromkeys(reading.unused)):
        notes.append(f"words that it could not use: {', '.join(unused[:30])}")
        if not (reading.stated or reading.hero or reading.foes or reading.items):
            notes.append("it reads only English and understood nothing here, so this game was drawn by lot")
    mentions = filter(None, (reading.hero, *reading.foes, *reading.items[:1]))
    if strangers := [each.noun.name for each in mentions if each.noun and not each.noun.roles]:
        notes.append(f"there is no drawing of {', '.join(strangers)}, so a stand-in is used")
    return Design(brief, repairs, notes)


def _item_rank(item: Mention) -> tuple[bool, ...]:
    return item.count is not None, "sought" in item.about, bool(item.noun and item.noun.roles)


class _Choices:
    def __init__(self, reading: Reading, rng: Random) -> None:
        self.reading, self.rng = reading, rng
        self.genre = self._genre()
        self.length = self.first("length") or "medium"
        self.difficulty = self._difficulty()
        self.palette = self._palette()

    def values(self, key: str) -> list[str]:
        """What was stated, and then what was hinted at."""
        facts = sorted((fact for fact in self.reading.stated if fact.key == key), key=lambda fact: fact.is_hint)
        return list(dict.fromkeys(fact.value for fact in facts if not self.denies(key, fact.value)))

    def first(self, key: str) -> str | None:
        return next(iter(self.values(key)), None)

    def denies(self, key: str, value: str) -> bool:
        return Fact(key, value) in self.reading.denied

    def fields(self) -> dict[str, Any]:
        measures, goal = self.reading.measures, self._goal()
        enemies, collectible = self._enemies(goal), self._collectible(goal)
        hero = self.reading.hero.noun.name if self.reading.hero and self.reading.hero.noun else self._native("hero")
        seconds = measures.get("seconds", 0) + 60 * measures.get("minutes", 0)
        if seconds and goal != "survive":
            self.reading.unused.append(f"{seconds:g} seconds")
        player = {
            "character": hero,
            "abilities": self._abilities(hero, bool(enemies)),
            "jump_tiles": measures.get("tiles") or float(self.first("jump") or 3.5),
            "speed": self.first("speed") or "normal",
            "health": measures.get("health") or self.genre.usual_health + (self.difficulty == 1),
            "lives": measures.get("lives") or (5 if self.difficulty == 1 else 3),
        }
        in_space = (self.first("scenery") or self._implied("scenery")) and not self._is_stated("palette")
        words = {
            "hero": names.spaced(hero),
            "items": names.plural(collectible["name"]).title(),
            "place": self._native("place"),
        }
        hazards = self._some("hazard", [each for each in self.genre.hazards if self.difficulty > 1])
        half = (len(self.genre.mechanics) + self.rng.randrange(2)) // 2
        terrains = [each for each in self.genre.usual_terrains if each != "islands" or "pits" in hazards]
        return {
            "title": self.rng.choice(_TITLES[:: 1 if collectible["count"] else 2][:4]).format(**words),
            "genre": self.genre.name,
            "palette": self.palette,
            "scenery": "space" if in_space else "auto",
            "terrain": self.first("terrain") or self.rng.choice(terrains),
            "goal": goal,
            "target": round({"survive": seconds, "score_target": measures.get("points", 0)}.get(goal, 0)),
            "difficulty": self.difficulty,
            "length": self.length,
            "levels": measures.get("levels", 1),
            "feel": self.first("feel") or ("floaty" if in_space and self.genre.facts.side_view else "snappy"),
            "juice": self.first("juice") or ("subtle" if self.denies("juice", "wild") else "normal"),
            "player": player,
            "enemies": enemies,
            "collectible": collectible,
            "hazards": hazards,
            "mechanics": self._some("mechanic", self.rng.sample(self.genre.mechanics, half)),
        }

    def _is_stated(self, key: str) -> bool:
        return any(fact.key == key and not fact.is_hint for fact in self.reading.stated)

    def _genre(self) -> Recipe:
        if self._is_stated("genre"):
            return recipe(self.values("genre")[0])
        hints = [fact.value for fact in self.reading.stated if fact.key == "genre"]
        hero = self.reading.hero.noun if self.reading.hero else None
        hints += filter(None, [trait("genre", hero.head) if hero else None])
        usual = Brief.model_fields["genre"].default
        return recipe(max(recipes(), key=lambda name: (hints.count(name), name == usual)))

    def _difficulty(self) -> int:
        opposite = [2 if int(fact.value) > 3 else 3 for fact in self.reading.denied if fact.key == "difficulty"]
        return round(
            self.reading.measures.get("difficulty") or int(self.first("difficulty") or next(iter(opposite), 2))
        )

    def _palette(self) -> str:
        allowed = [each for each in get_args(Palette) if not self.denies("palette", each)] or ["forest"]
        implied = self._implied("palette")
        return self.first("palette") or (implied if implied and implied in allowed else self.rng.choice(allowed))

    def _implied(self, key: str) -> str | None:
        """By who is there: penguins mean snow."""
        mentions = filter(None, (self.reading.hero, *self.reading.foes, *self.reading.items))
        heads = [*self.values("setting"), *(each.noun.head for each in mentions if each.noun)]
        return next(filter(None, (trait(key, head) for head in heads)), None)

    def _native(self, key: str) -> str:
        return self.rng.choice(typical_of(key, self.palette))

    def _goal(self) -> str:
        goals = self.values("goal")
        sure = [fact.value for fact in self.reading.stated if fact.key == "goal" and not fact.is_hint]
        if "points" in self.reading.measures:
            return "score_target"
        is_timed = self.reading.measures.keys() & {"seconds", "minutes"}
        if ("survive" in sure and "reach_exit" not in sure) or (is_timed and ("survive" in sure or not sure)):
            return "survive"
        if "collect_all" in sure and "reach_exit" in sure:
            return "collect_all_then_exit"
        ranked = [goal for goal in ("score_target", "defeat_all", "reach_exit", "collect_all") if goal in sure] + goals
        fights = self.first("fights") == "yes" and not self.genre.facts.side_view
        return ranked[0] if ranked else "defeat_all" if fights else "reach_exit"

    def _abilities(self, hero: str, has_foes: bool) -> list[str]:
        chosen = self.values("ability")
        only_avoids = self.values("fights") == ["no"]
        if has_foes and not {"shoot", "stomp"} & set(chosen) and not (only_avoids and not self.genre.facts.side_view):
            throws = self.first("fights") == "yes" and any(trait("throws", word) for word in names.words_in(hero))
            chosen += ["shoot"] if throws and not self.denies("ability", "shoot") else self.genre.usual_abilities
        return [each for each in chosen if not self.denies("ability", each)]

    def _some(self, key: str, usual: Sequence[str]) -> list[str]:
        return self.values(key) or [each for each in usual if not self.denies(key, each)]

    def _enemies(self, goal: str) -> list[dict[str, Any]]:
        roominess = 0.7 if goal == "survive" else 1 if self.genre.facts.side_view else 1.6
        crowd = (5 + 1.5 * self.difficulty) * _SIZE[self.length] * roominess
        return foes_of(self.reading, self.genre, self.palette, crowd, self.rng)

    def _collectible(self, goal: str) -> dict[str, Any]:
        likeliest = sorted(self.reading.items, key=_item_rank, reverse=True)
        item, *others = likeliest or [Mention(None)]
        name = item.noun.name if item.noun else self._native("item")
        self.reading.unused += [each.noun.head for each in others if each.noun and each.noun.name != name]
        if not item.noun and any("pickup" in noun.roles for noun in self.reading.absent):
            return {"name": name, "count": 0}
        usual = {"survive": 10, "collect_all": 18, "collect_all_then_exit": 15}.get(goal, 30)
        count = round(usual * _SIZE[self.length] * AMOUNTS.get(item.about.get("amount", ""), 1))
        stated = next(
            (each.count for each in self.reading.items if each.count and each.noun and each.noun.name == name), None
        )
        return {"name": name, "count": stated or count}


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
        bosses = {rng.choice(typical_of("boss", palette)): boss}
    is_peaceful = Fact("foe", "any") in reading.denied or Fact("foe", "none") in reading.stated
    if not troops and not is_peaceful:
        troops = _locals(reading, next((each for each in vague if not _is_boss(each)), Mention(None)), palette, rng)
    troops = dict(list(troops.items())[: MOST_ENEMY_KINDS - bool(bosses)])
    return [_foe(name, each, genre, crowd / max(1, len(troops))) for name, each in (*troops.items(), *bosses.items())]


def _locals(reading: Reading, about: Mention, palette: str, rng: Random) -> dict[str, Mention]:
    """Up to three that each behave in another way."""
    absent = {noun.head for noun in (*reading.absent, reading.hero.noun if reading.hero else None) if noun}
    allowed = [name for name in typical_of("foes", palette) if absent.isdisjoint(names.words_in(name))]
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
