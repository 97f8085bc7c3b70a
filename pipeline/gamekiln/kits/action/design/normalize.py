"""Turns a weak answer into a brief that can be built and won, and says what it had to change."""

import math
from collections.abc import Iterator
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel

from gamekiln.graph.suggest import closest, match, quote
from gamekiln.kits.action.design import names
from gamekiln.kits.action.design.brief import MOST_ENEMY_KINDS, Brief, Enemy, limits
from gamekiln.kits.action.design.genres import recipe, recipes
from gamekiln.kits.action.design.recipe import Recipe
from gamekiln.kits.design import Fields, fields_of

MOST_ENEMIES = 60
SURVIVAL_SECONDS = (5, 600)
_JUMP_TO_STOMP_A_BOSS = 3


def normalize(answer: Any) -> tuple[Brief, list[str]]:
    """`answer` is any JSON value. A brief that has been through here comes through again unchanged."""
    repairs: list[str] = []
    fields = fields_of(Brief.model_validate(_fitted(Brief, answer, "", repairs)))
    repairs += _settle_genre(fields)
    genre = recipe(fields["genre"])
    for step in (_settle_names, _settle_enemies, _settle_lists, _settle_goal):
        repairs += step(fields, genre)
    return Brief.model_validate(fields), repairs


def _fitted(model: type[BaseModel], raw: Any, place: str, repairs: list[str]) -> Fields:
    """Only those of the values that fit their fields, or can be made to."""
    if isinstance(raw, str) and model is not Brief:
        raw = {next(iter(model.model_fields)): raw}
    if not isinstance(raw, dict):
        repairs.append(f"{place.rstrip('.') or 'the brief'}: not an object, so the defaults are used")
        return {}
    fitted = {}
    for key, value in raw.items():
        name = match(key, model.model_fields)
        if name is None:
            repairs.append(f"{place}{quote(key)}: no such field, so it is left out")
        elif value is not None and (good := _value(model, name, value, place + name, repairs)) is not None:
            fitted[name] = good
    return fitted


def _value(model: type[BaseModel], name: str, value: Any, place: str, repairs: list[str]) -> Any:
    kind: Any = model.model_fields[name].annotation
    if get_origin(kind) is tuple:
        items = value if isinstance(value, list) else [value]
        if (item_kind := get_args(kind)[0]) is not Enemy:
            return list(filter(None, (_choice(get_args(item_kind), item, place, repairs) for item in items)))
        foes = [_fitted(Enemy, each, f"{place}[{at}].", repairs) for at, each in enumerate(items) if not _is_none(each)]
        kept = [foe for foe in foes if "name" in foe][:MOST_ENEMY_KINDS]
        if len(kept) < len(items):
            repairs.append(f"{place}: {len(items) - len(kept)} left out, for no name, a count of 0 or too many kinds")
        return kept
    if get_origin(kind) is Literal:
        return _choice(get_args(kind), value, place, repairs)
    if issubclass(kind, BaseModel):
        return _fitted(kind, value, f"{place}.", repairs)
    good = _text(model, name, value) if kind is str else _truth(value) if kind is bool else _number(model, name, value)
    if good != value:
        repairs.append(f"{place}: {_shown(value)} -> {'the default' if good is None else _shown(good)}")
    return good


def _is_none(enemy: Any) -> bool:
    return isinstance(enemy, dict) and enemy.get("count") == 0


def _choice(choices: tuple[str, ...], value: Any, place: str, repairs: list[str]) -> str | None:
    chosen = (match(value, choices) or closest(value, choices)) if isinstance(value, str) else None
    if chosen != value:
        repairs.append(f"{place}: {_shown(value)} -> {_shown(chosen) if chosen else 'left out'}")
    return chosen


def _text(model: type[BaseModel], name: str, value: Any) -> str | None:
    longest = next((each.max_length for each in model.model_fields[name].metadata if hasattr(each, "max_length")), 80)
    printable = (
        "".join(each for each in " ".join(value.split()) if each.isprintable()) if isinstance(value, str) else ""
    )
    return printable[:longest].strip() or None


def _truth(value: Any) -> bool:
    return str(value).lower() in ("true", "yes", "1")


def _number(model: type[BaseModel], name: str, value: Any) -> float | None:
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        return None
    low, high = limits(model, name)
    if not math.isfinite(number):
        return None
    number = min(max(number, low), high)
    return round(number) if model.model_fields[name].annotation is int else number


def _shown(value: Any) -> str:
    return quote(value) if isinstance(value, str) else str(value)[:40]


def _settle_genre(fields: Fields) -> Iterator[str]:
    given = fields["genre"]
    fields["genre"] = match(given, recipes()) or closest(given, recipes()) or Brief().genre
    if fields["genre"] != given:
        yield f"genre: {quote(given)} -> {quote(fields['genre'])}"


def _settle_names(fields: Fields, genre: Recipe) -> Iterator[str]:
    given = fields["player"]["character"]
    fields["player"]["character"] = names.entity_name(given) or "Hero"
    if fields["player"]["character"] != given:
        yield f"player.character: {quote(given)} -> {quote(fields['player']['character'])}"
    taken: list[str] = []
    named = [("collectible", fields["collectible"], "Coin", "Lost")]
    named += [("enemies", enemy, "Monster", "Rival") for enemy in fields["enemies"]]
    kinds: dict[tuple[Any, ...], Fields] = {}
    for place, thing, usual, prefix in named:
        given, name = thing["name"], names.entity_name(thing["name"]) or usual
        if (twin := kinds.setdefault((name, thing.get("archetype"), thing.get("boss")), thing)) is not thing:
            fields["enemies"] = [enemy for enemy in fields["enemies"] if enemy is not thing]
            twin["count"] = max(twin["count"], thing["count"])
            yield f"enemies: {quote(given)} was listed twice"
            continue
        thing["name"] = names.free_name(name, taken, "Great" if thing.get("boss") else prefix)
        taken.append(thing["name"])
        if thing["name"] != given:
            why = "names are singular PascalCase" if thing["name"] == name else f"{name} is taken"
            yield f"{place}: {quote(given)} -> {quote(thing['name'])} ({why})"


def _settle_enemies(fields: Fields, genre: Recipe) -> Iterator[str]:
    has_boss = False
    for enemy in fields["enemies"]:
        if (native := genre.stand_ins.get(enemy["archetype"])) is not None:
            yield f"{enemy['name']}: {enemy['archetype']} -> {native} (a {genre.name} game has no {enemy['archetype']})"
            enemy["archetype"] = native
        if enemy["boss"] and (has_boss or enemy["count"] > 2):
            enemy["boss"] = False
            yield f"{enemy['name']}: not a boss, since a game has only one"
        elif enemy["boss"] and enemy["count"] > 1:
            enemy["count"] = 1
            yield f"{enemy['name']}: count -> 1, since a game has only one boss"
        has_boss |= enemy["boss"]
    if (total := sum(enemy["count"] for enemy in fields["enemies"])) > MOST_ENEMIES:
        for enemy in fields["enemies"]:
            enemy["count"] = max(1, enemy["count"] * (MOST_ENEMIES - MOST_ENEMY_KINDS) // total)
        yield f"enemies: {total} are thinned out, since a level holds at most {MOST_ENEMIES}"


def _settle_lists(fields: Fields, genre: Recipe) -> Iterator[str]:
    for holder, key, native in (
        (fields["player"], "abilities", genre.abilities),
        (fields, "hazards", genre.hazards),
        (fields, "mechanics", genre.mechanics),
    ):
        if len(set(holder[key])) < len(holder[key]):
            yield f"{key}: repeats are left out"
        for foreign in dict.fromkeys(each for each in holder[key] if each not in native):
            yield f"{key}: {foreign} is left out (a {genre.name} game has none)"
        holder[key] = [each for each in dict.fromkeys(holder[key]) if each in native]


def _settle_goal(fields: Fields, genre: Recipe) -> Iterator[str]:
    goal, player, enemies, collectible = fields["goal"], fields["player"], fields["enemies"], fields["collectible"]

    if goal in ("defeat_all", "survive") and not enemies:
        name = names.free_name("Slime", [collectible["name"]], "Rival")
        enemies.append(Enemy(name=name, archetype=genre.stand_ins.get("walker", "walker")).model_dump())
        yield f"enemies: {name} is added, since the goal {goal} needs a foe"
    has_boss = any(enemy["boss"] for enemy in enemies)
    can_stomp = "stomp" in player["abilities"] and (not has_boss or player["jump_tiles"] >= _JUMP_TO_STOMP_A_BOSS)
    if (goal == "defeat_all" or has_boss) and "shoot" not in player["abilities"] and not can_stomp:
        weapon = "shoot" if has_boss or "stomp" not in genre.abilities else "stomp"
        player["abilities"].append(weapon)
        yield f"abilities: {weapon} is added, since the game cannot be won without defeating foes"
    scores_by_fighting = enemies and {"shoot", "stomp"} & set(player["abilities"])
    if not collectible["count"] and (goal.startswith("collect") or (goal == "score_target" and not scores_by_fighting)):
        collectible["count"] = 10
        yield f"collectible.count: 0 -> 10, since the goal {goal} needs something to collect"
    if goal == "survive" and fields["target"]:
        given, (low, high) = fields["target"], SURVIVAL_SECONDS
        fields["target"] = min(max(given, low), high)
        if fields["target"] != given:
            yield f"target: {given} -> {fields['target']} seconds"
