"""The edits that one clause of a request asks for. Each reader accounts for all its words, or for none."""

from itertools import pairwise, takewhile
from typing import Any

from gamekiln.assets.art import catalog
from gamekiln.kits.action.design import names
from gamekiln.kits.action.design.builtin.clauses import Clause
from gamekiln.kits.action.design.builtin.nouns import noun_at
from gamekiln.kits.action.design.builtin.vocabulary import Token, noun_roles
from gamekiln.kits.action.design.tweaks.edits import ENEMIES, OF_AN_ENTITY, Cast, Edit

_STEPS = {"bit": 10, "": 20, "much": 50}
_CHOICES = (
    "ability",
    "hazard",
    "mechanic",
    "scenery",
    "palette",
    "terrain",
    "feel",
    "juice",
    "goal",
    "difficulty",
    "length",
)
_GOALS = ("survive", "score_target", "defeat_all", "collect_all", "reach_exit")
"""Of several that a clause names, the first here is meant."""
LISTS = ("ability", "hazard", "mechanic")
PLAYER_WORDS = ("player", "hero", "character")
_PLACING = ("up", "down", "raise", "lower", "higher", "high", "low", "drop")
_WHOLE_GAME = ("game", "world", "everything", "things")
_LARGEST_SCALE = 6


def edits_in(clause: Clause, cast: Cast) -> list[Edit]:
    if clause.get("beyond") or _names_one_level(clause):
        return []
    for reader in (_goal, _shots, _casting, _amount, _choices):
        if readings := reader(clause, cast):
            targets = [cast.as_who(who) for who in clause.who] or [""]
            if reader in (_shots, _amount, _choices):
                # A boss that the game lacks is not the player.
                targets = [word.text for word in clause.rest if word.get("who") in ("boss", "items")] or targets
            return [Edit.model_validate({"who": who} | fields) for who in targets for fields in readings]
    return []


def _names_one_level(clause: Clause) -> bool:
    """As in `level 2`. An edit is made to every level."""
    return any(
        (word.text in ("level", "stage", "map") and following.number is not None and not clause.get("percent"))
        or (word.text in ("first", "second", "third", "last", "final") and following.get("level"))
        for word, following in pairwise(clause.words)
    )


Readings = list[dict[str, Any]]


def _goal(clause: Clause, cast: Cast) -> Readings:
    if not clause.says("goal", "win", "objective") and clause.get("goal") != "survive":
        return []
    if clause.verb == "remove" or clause.get("not") or clause.says("boss"):
        return []
    unknown = [word for word in clause.rest if not word.facts and word.number is None and word.text != "objective"]
    if clause.get("way") or unknown:
        return []
    wants = {word.get("goal") for word in clause.rest}
    if any(word.get("cue") == "collect" for word in clause.rest):
        wants.add("collect_all")
    goal = next((each for each in _GOALS if each in wants), None)
    if {"collect_all", "reach_exit"} <= wants and not clause.get("unit"):
        goal = "collect_all_then_exit"
    if goal is None or len(clause.numbers) > (goal in ("survive", "score_target")):
        return []
    clause.who = []
    amounts = [number * (60 if clause.get("unit") == "minutes" else 1) for number in clause.numbers]
    return [{"aspect": "goal", "word": goal}, *({"aspect": "target", "number": amount} for amount in amounts)]


def _shots(clause: Clause, cast: Cast) -> Readings:
    """`shoot ice arrows`."""
    content = clause.content
    if len(content) < 2 or content[0].get("ability") != "shoot" or clause.verb == "remove":
        return []
    thing = [names.singular(word.text) for word in content[1:]]
    if not all(word in catalog.vocabulary() for word in thing) or thing[-1] not in noun_roles():
        return []
    return [{"aspect": "projectile", "word": names.entity_name(" ".join(thing))}]


def _casting(clause: Clause, cast: Cast) -> Readings:
    """Who comes, who goes, and who turns into whom."""
    words = [
        word
        for word in clause.content
        if (word.number is None and not word.has("instead", "hero", "cue")) or word.get("manner")
    ]
    manners = [word for word in words if word.has("manner", "flies") or word.get("aspect") == "jump"]
    words = [word for word in words if word not in manners]
    if not clause.content and clause.who and clause.verb in ("add", "remove") and clause.get("who") != "boss":
        if clause.get("look") or clause.says("stop", "this one", "that one") or clause.mentions > 1:
            return []
        if clause.names_one:
            return [{"aspect": "count", "operation": "add", "number": -1 if clause.verb == "remove" else 1}]
        if clause.verb == "remove" and not clause.says("some", "few"):
            return [{"aspect": "count", "operation": "remove"}]
        return [{"aspect": "count", "operation": "percent", "number": -50 if clause.verb == "remove" else 50}]
    wants_boss = clause.get("who") == "boss"
    noun = noun_at(words, 0, is_wanted=bool(set(clause.who) & set(cast.items)), guess=False) if words else None
    if (noun.length if noun else 0) < len(words) or not (noun or wants_boss):
        return []
    name = noun.name if noun else ""
    is_hero = clause.get("hero") or clause.get("who") == "player" or clause.who == [cast.player]
    is_hero = is_hero or clause.get("cue") == "hero"
    is_swap = clause.verb in ("swap", "become", "make") or clause.get("instead")
    if noun and (is_hero or (is_swap and clause.who not in ([], [ENEMIES]))):
        return [{"aspect": "character", "word": name}] * (not manners and _becomes(clause, words[0], bool(is_hero)))
    if noun and not _is_brought_in(clause, words[-1], noun.is_plural):
        return []
    if not noun and clause.verb != "add" and not clause.says("a"):
        return []
    if clause.verb not in ("add", "") or (noun and "creature" not in noun.roles) or clause.who not in ([], [ENEMIES]):
        return []
    clause.who = []
    is_one = noun and not noun.is_plural and clause.says("a", "an")
    ways = [word.get("manner") or ("flies" if word.get("flies") else "hopper") for word in manners]
    ways += ["boss"] * wants_boss
    count = clause.numbers[0] if clause.numbers else 1 if is_one else 0
    added = {"aspect": "enemy", "operation": "add", "word": name, "number": count}
    if not name:
        return [added | {"word": "boss"}]
    return [added, *({"aspect": "behaviour", "who": name, "word": way} for way in ways)]


def _becomes(clause: Clause, noun: Token, is_hero: bool) -> bool:
    """`turn the bats into owls`, but not `make the bats eat owls` nor `turn the owls into bats`."""
    if clause.verb in ("add", "remove") or clause.numbers or clause.says("have", "has", "get", "gets", "needs"):
        return False
    if any(word.get("cue") in ("collect", "fight", "avoid") for word in clause.rest):
        return False
    is_named_first = any(word not in clause.rest for word in clause.words[: clause.words.index(noun)])
    return is_hero or is_named_first != clause.says("instead of", "rather than", "in place of")


def _is_brought_in(clause: Clause, noun: Token, is_plural: bool) -> bool:
    """`3 ghosts` or `add a ghost`, but not `ghost mode` nor `ghost 0.2`."""
    after = clause.words[clause.words.index(noun) + 1 :]
    if any(word.number is not None or word.text in ("mode", "tile", "tiles") or word.get("look") for word in after):
        return False
    if clause.get("cue") == "collect" or clause.get("instead") or len(clause.numbers) > 1:
        return False
    if clause.numbers:
        return clause.numbers[0] >= 1 and clause.numbers[0] % 1 == 0
    return is_plural or clause.verb == "add" or clause.says("a", "an")


def _amount(clause: Clause, cast: Cast) -> Readings:
    shoots = [word for word in clause.content if word.get("ability") == "shoot"]
    units = [
        word
        for word in clause.content
        if word.get("unit") in ("points", "seconds", "minutes")
        or word.get("goal") == "survive"
        or word.text == "hearts"
    ]
    hard = [word for word in clause.content if word.get("difficulty") and clause.get("too")]
    keys = ("aspect", "way", "times", "share", "factor", "percent", "degree", "too")
    others = [word for word in clause.content if word not in (*shoots, *units, *hard)]
    if any(word.number is None and not word.has(*keys) for word in others):
        return []
    stated = {
        word.get("aspect") for word in clause.rest for fact in word.facts if fact.key == "aspect" and not fact.is_hint
    }
    way = {"up": 1, "down": -1}.get(clause.get("way"), 0) * (-1 if clause.get("too") else 1)
    if any(word.text in ("less", "fewer") for word in clause.rest):
        way = -1
    if hard and clause.who not in ([], [cast.player]):
        return [
            {"aspect": "danger", "operation": "percent", "number": -20 if int(clause.get("difficulty")) > 2 else 20}
        ]
    if hard:
        return [{"aspect": "difficulty", "operation": "add", "number": -1 if int(clause.get("difficulty")) > 2 else 1}]
    aspect = _aspect(clause, cast, bool(shoots), units)
    if len(stated - {"count"}) > 1 or not aspect or _means_another_thing(clause, cast, aspect, stated):
        return []
    if aspect == "layout":
        return [{"aspect": aspect}]
    if aspect == "juice":
        # A brief has three steps of it, and none of them is off.
        way = way or int(clause.verb == "add")
        is_plain = way and not (clause.numbers or clause.get("times") or clause.verb == "remove")
        return [{"aspect": aspect, "word": "subtle" if way < 0 else "wild"}] if is_plain else []
    is_of_others = clause.who not in ([], [cast.player])
    if aspect == "jump" and is_of_others and not (way or clause.numbers or clause.get("times")):
        return [{"aspect": "behaviour", "word": "hopper", "operation": "remove" if clause.verb == "remove" else "set"}]
    arithmetic = _arithmetic(clause, aspect, way)
    if not arithmetic or (aspect == "size" and arithmetic[0] in ("set", "add") and arithmetic[1] > _LARGEST_SCALE):
        return []
    goal = _goal_measured(clause) if aspect == "target" else ""
    return [{"aspect": aspect, "operation": arithmetic[0], "number": arithmetic[1], "word": goal}]


def _goal_measured(clause: Clause) -> str:
    """Seconds are no target for a score, nor points for a time."""
    if clause.get("unit") == "points" or clause.says("target score", "score target"):
        return "score_target"
    return "" if clause.says("target") and not clause.get("unit") else "survive"


def _means_another_thing(clause: Clause, cast: Cast, aspect: str, stated: set[str | None]) -> bool:
    """Each word is known, yet together they do not ask for more or less of that aspect."""
    others = [who for who in clause.who if who != cast.player]
    is_of_pace = any(word.get("aspect") == "speed" and word.get("way") for word in clause.rest)
    is_remark = clause.says("is", "are") and clause.says("low", "high", "fast", "slow")
    is_of_nobody = not clause.who and clause.get("who") != "player"
    named = [word.text for word in clause.words if word not in clause.rest or word.text in PLAYER_WORDS]
    opens_with_player = named and named[0] in PLAYER_WORDS
    return any(
        (
            len(clause.numbers) > 1 and not (clause.says("from") and clause.says("to")),  # 1/2 speed
            is_of_pace and aspect not in ("speed", "fire_rate"),  # jump faster
            (others or aspect == "fire_rate")
            and not (stated or is_of_pace)
            and clause.says(*_PLACING),  # move the bats up
            clause.mentions > 1,  # bats drop more stars
            is_remark and not (clause.get("too") or clause.numbers),  # the jump is low
            others and clause.says("than") and not clause.says("now"),  # faster than the bats
            others and opens_with_player,  # the player hurts bats more
            aspect == "damage"
            and clause.says("take", "takes", "taken", "taking", "from", "get", "gets", "die", "dies"),
            aspect in OF_AN_ENTITY and is_of_nobody and (aspect == "size" or clause.says(*_WHOLE_GAME)),
            aspect != "jump" and clause.says("tile", "tiles", "block", "blocks"),
            aspect == "target" and (stated - {"target"} or not (clause.numbers or (stated and clause.get("way")))),
            aspect in ("lives", "levels") and clause.says("no"),
            clause.get("look"),  # a faster background
        )
    )


def _aspect(clause: Clause, cast: Cast, shoots: bool, units: list[Token]) -> str:
    aspect, has_who = clause.get("aspect"), bool(clause.who) and clause.who != [cast.player]
    if aspect == "count" and clause.says("less", "more") and not clause.says("many", "number", "amount", "count"):
        # In `less tough` the first word only gives the way.
        aspect = next(
            (word.get("aspect") or "" for word in clause.rest if word.get("aspect") not in (None, "count")), aspect
        )
    if shoots:
        if any(names.singular(word.text) in ("bullet", "shot", "projectile", "laser") for word in clause.content):
            return ""
        return "fire_rate" if aspect in ("speed", "fire_rate", "count", "") and len(clause.content) > 1 else ""
    if units:
        return "health" if units[0].text == "hearts" else "points" if has_who else "target"
    if clause.get("level") and not has_who:
        return {"size": "length", "count": "levels", "": "levels", "health": "difficulty"}.get(aspect, aspect)
    if aspect in ("difficulty", "lives") and has_who:
        return "health" if aspect == "lives" else "danger"
    if aspect == "danger" and not has_who:
        return "difficulty"
    is_of_nobody = not clause.who and clause.get("who") != "player"
    if aspect == "health" and is_of_nobody and any(word.text == "tougher" for word in clause.rest):
        return "difficulty"
    return (aspect or "count") if has_who else "" if aspect == "count" else aspect


def _arithmetic(clause: Clause, aspect: str, way: int) -> tuple[str, float] | None:
    number = clause.numbers[-1] if clause.numbers else 1 if clause.names_one and aspect == "count" else None
    texts = [word.text for word in clause.words]
    is_goal = any(text == "to" and word.number is not None for text, word in zip(texts, clause.words[1:], strict=False))
    way = way or {"remove": -1, "add": int("give" not in texts or number is None)}.get(clause.verb, 0)
    if share := clause.get("share"):
        return ("percent", way * int(share)) if way and "to" not in texts else ("multiply", int(share) / 100)
    if factor := float(clause.get("times") or 0) or (number if clause.get("factor") else None):
        return "multiply", 1 / factor if way < 0 and factor > 1 else factor
    if number is not None and clause.get("percent"):
        return ("percent", way * number) if way and not is_goal else ("multiply", number / 100)
    if number is not None:
        number *= 60 if clause.get("unit") == "minutes" else 1
        is_step = way and not is_goal and "high" not in texts
        return ("add", way * number) if is_step else ("set", number)
    if not way or (clause.verb == "remove" and not clause.get("way") and aspect not in ("lives", "levels")):
        return None
    if aspect in ("difficulty", "length", "lives", "levels"):
        return "add", way * (2 if clause.get("degree") == "much" else 1)
    step = _STEPS[clause.get("degree")] * (2 if aspect in ("count", "size", "health", "damage", "points") else 1)
    return "percent", way * min(step, 100 if way > 0 else 60)


def _is_about_a_target(clause: Clause, cast: Cast) -> bool:
    """In `let me shoot the bats` it is not the bats that shoot."""
    if not set(clause.who) - {cast.player} or not clause.mentions:
        return False
    before = takewhile(lambda word: word in clause.rest, clause.words)
    return any(word.text in ("shoot", "fire", "dash", "chase", "follow") for word in before)


def _choices(clause: Clause, cast: Cast) -> Readings:
    readings: Readings = []
    operation = "remove" if clause.verb == "remove" else "set"
    is_player = clause.who == [cast.player] if clause.who else clause.get("who") == "player"
    is_foe = bool(clause.who) and not is_player
    asks_for_a_thing = clause.get("verb") == "add" and not (clause.get("look") or clause.says("put", "give"))
    if clause.mentions > 1 or _is_about_a_target(clause, cast):
        return []
    for word in clause.content:
        stated = {fact.key for fact in word.facts if not fact.is_hint or (fact.key == "palette" and clause.get("look"))}
        key = next((key for key in _CHOICES if key in stated), None)
        if (is_foe or is_player) and word.text in catalog.tints() and not word.get("ability"):
            readings.append({"aspect": "color", "word": catalog.tints()[word.text]})
        elif word.get("ability") == "stomp" and clause.who == [ENEMIES]:
            clause.who = []
            readings.append({"aspect": "ability", "operation": operation, "word": "stomp"})
        elif is_foe and (way := word.get("manner") or ("flies" if word.get("flies") else None)):
            readings.append({"aspect": "behaviour", "operation": operation, "word": way})
        elif key in LISTS and not is_foe:
            listed = [fact.value for fact in word.facts if fact.key == key]
            readings += [
                {"aspect": key, "operation": "remove" if operation == "remove" else "add", "word": each}
                for each in listed
            ]
        elif key in ("palette", "terrain") and asks_for_a_thing:
            return []  # `add lava` asks for a thing, not for its colours.
        elif key and key != "goal" and operation == "set" and not is_foe:
            value = word.get(key) or ""
            readings.append(
                {"aspect": key, "number": int(value)}
                if key == "difficulty"
                else {"aspect": "palette" if key == "scenery" else key, "word": value}
            )
        elif not (word.has("degree", "moves") or (word.text == "more" and any(map(clause.get, ("feel", "juice"))))):
            return []
    return readings
