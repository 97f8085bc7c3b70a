"""The edits that one clause of a request asks for. Each reader accounts for all its words, or for none."""

from typing import Any

from gamekiln.art import catalog
from gamekiln.design import names
from gamekiln.design.builtin.clauses import Clause
from gamekiln.design.builtin.nouns import noun_at
from gamekiln.design.builtin.vocabulary import Token, noun_roles
from gamekiln.design.tweaks.edits import ENEMIES, Cast, Edit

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
LISTS = ("ability", "hazard", "mechanic")


def edits_in(clause: Clause, cast: Cast) -> list[Edit]:
    for reader in (_goal, _shots, _casting, _amount, _choices):
        if readings := reader(clause, cast):
            targets = ["" if who == cast.player else who for who in clause.who] or [""]
            return [Edit.model_validate({"who": who} | fields) for who in targets for fields in readings]
    return []


Readings = list[dict[str, Any]]


def _goal(clause: Clause, cast: Cast) -> Readings:
    texts = [word.text for word in clause.words]
    if not {"goal", "win", "objective"} & set(texts) and clause.get("goal") != "survive":
        return []
    if clause.get("way") or any(
        not word.facts and word.number is None and word.text != "objective" for word in clause.rest
    ):
        return []
    wants = {word.get("goal") for word in clause.rest} | {
        "collect_all" for word in clause.rest if word.get("cue") == "collect"
    }
    both = ["collect_all_then_exit"] * ({"collect_all", "reach_exit"} <= wants and not clause.get("unit"))
    goal = next(
        iter(
            both
            + [each for each in ("survive", "score_target", "defeat_all", "collect_all", "reach_exit") if each in wants]
        ),
        None,
    )
    if goal is None:
        return []
    clause.who = []
    amounts = [
        number * (60 if clause.get("unit") == "minutes" else 1)
        for number in clause.numbers
        if goal in ("survive", "score_target")
    ]
    return [{"aspect": "goal", "word": goal}, *({"aspect": "target", "number": amount} for amount in amounts[:1])]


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
        if (word.number is None and not any(map(word.get, ("instead", "hero", "cue")))) or word.get("manner")
    ]
    manners = [word for word in words if word.get("manner") or word.get("flies") or word.get("aspect") == "jump"]
    words = [word for word in words if word not in manners]
    if not clause.content and clause.who and clause.verb in ("add", "remove") and clause.get("who") != "boss":
        return [
            {"aspect": "count", "operation": "remove"}
            if clause.verb == "remove"
            else {"aspect": "count", "operation": "percent", "number": 50}
        ]
    wants_boss = clause.get("who") == "boss"
    noun = noun_at(words, 0, is_wanted=bool(set(clause.who) & set(cast.items)), guess=False) if words else None
    if (noun.length if noun else 0) < len(words) or not (noun or wants_boss):
        return []
    name = noun.name if noun else ""
    is_hero = clause.get("hero") or clause.get("who") == "player" or clause.who == [cast.player]
    if noun and (
        is_hero
        or (
            clause.who
            and clause.who != [ENEMIES]
            and (clause.verb in ("swap", "become", "make") or clause.get("instead"))
        )
    ):
        return [{"aspect": "character", "word": name}] * (clause.verb not in ("add", "remove"))
    if clause.verb not in ("add", "") or (noun and "creature" not in noun.roles) or clause.who not in ([], [ENEMIES]):
        return []
    clause.who = []
    is_one = noun and not noun.is_plural and any(word.text in ("a", "an") for word in clause.words)
    ways = [word.get("manner") or ("flies" if word.get("flies") else "hopper") for word in manners] + [
        "boss"
    ] * wants_boss
    added = {
        "aspect": "enemy",
        "operation": "add",
        "word": name,
        "number": next(iter(clause.numbers), 1 if is_one else 0),
    }
    if not name:
        return [added | {"word": "boss"}]
    return [added, *({"aspect": "behaviour", "who": name, "word": way} for way in ways)]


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
    if any(
        word.number is None and word not in (*shoots, *units, *hard) and not any(map(word.get, keys))
        for word in clause.content
    ):
        return []
    stated = {
        word.get("aspect") for word in clause.rest for fact in word.facts if fact.key == "aspect" and not fact.is_hint
    }
    way = {"up": 1, "down": -1}.get(clause.get("way"), 0) * (-1 if clause.get("too") else 1)
    if any(word.text in ("less", "fewer") for word in clause.rest):
        way = -1
    if hard:
        return [{"aspect": "difficulty", "operation": "add", "number": -1 if int(clause.get("difficulty")) > 2 else 1}]
    aspect = _aspect(clause, cast, bool(shoots), units)
    if len(stated - {"count"}) > 1 or not aspect:
        return []
    if aspect == "layout":
        return [{"aspect": aspect}]
    if aspect == "juice":
        return [{"aspect": aspect, "word": "subtle" if way < 0 or clause.verb == "remove" else "wild"}]
    if (
        aspect == "jump"
        and clause.who
        and clause.who != [cast.player]
        and not (way or clause.numbers or clause.get("times"))
    ):
        return [{"aspect": "behaviour", "word": "hopper", "operation": "remove" if clause.verb == "remove" else "set"}]
    arithmetic = _arithmetic(clause, aspect, way)
    return [{"aspect": aspect, "operation": arithmetic[0], "number": arithmetic[1]}] if arithmetic else []


def _aspect(clause: Clause, cast: Cast, shoots: bool, units: list[Token]) -> str:
    aspect, has_who = clause.get("aspect"), bool(clause.who) and clause.who != [cast.player]
    if shoots:
        return "fire_rate" if aspect in ("speed", "fire_rate", "count", "") and len(clause.content) > 1 else ""
    if units:
        return "health" if units[0].text == "hearts" else "points" if has_who else "target"
    if clause.get("level") and not has_who:
        return {"size": "length", "count": "levels", "": "levels", "health": "difficulty"}.get(aspect, aspect)
    if aspect in ("difficulty", "lives") and has_who:
        return "health"
    if (
        aspect == "health"
        and not clause.who
        and clause.get("who") != "player"
        and clause.get("aspect")
        and any(word.text == "tougher" for word in clause.rest)
    ):
        return "difficulty"
    return (aspect or "count") if has_who else "" if aspect == "count" else aspect


def _arithmetic(clause: Clause, aspect: str, way: int) -> tuple[str, float] | None:
    number = clause.numbers[-1] if clause.numbers else None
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


def _choices(clause: Clause, cast: Cast) -> Readings:
    readings: Readings = []
    operation = "remove" if clause.verb == "remove" else "set"
    is_player = clause.get("who") == "player" or clause.who == [cast.player]
    is_foe = bool(clause.who) and not is_player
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
        elif key and key != "goal" and operation == "set" and not is_foe:
            value = word.get(key) or ""
            readings.append(
                {"aspect": key, "number": int(value)}
                if key == "difficulty"
                else {"aspect": "palette" if key == "scenery" else key, "word": value}
            )
        elif not (
            word.get("degree") or (word.text == "more" and any(map(clause.get, ("feel", "juice")))) or word.get("moves")
        ):
            return []
    return readings
