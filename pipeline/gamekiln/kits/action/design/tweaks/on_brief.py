"""Edits that a designed game's brief can hold."""

from collections.abc import Iterator
from typing import Any, get_args

from pydantic import BaseModel

from gamekiln.graph.paths import Path
from gamekiln.graph.suggest import listing, match, quote
from gamekiln.kits.action.design import names
from gamekiln.kits.action.design.brief import (
    MOST_ENEMY_KINDS,
    Brief,
    Collectible,
    Enemy,
    Length,
    Player,
    StoredBrief,
    limits,
)
from gamekiln.kits.action.design.builtin.designer import habits
from gamekiln.kits.action.design.builtin.vocabulary import typical_of
from gamekiln.kits.action.design.genres import recipe
from gamekiln.kits.action.design.goals import target_of
from gamekiln.kits.action.design.normalize import normalize
from gamekiln.kits.action.design.tweaks.edits import ENEMIES, Edit, whole, worked_out
from gamekiln.kits.design import CannotError, Draft, Fields, fields_of

_OF_THE_PLAYER = {"jump": "jump_tiles", "speed": "speed_scale", "health": "health", "lives": "lives"}
_RESHAPING = ("length", "terrain", "mechanics", "seed")


def edit_brief(draft: Draft, edit: Edit) -> bool:
    """False if the brief has no field for it."""
    old = draft.brief
    fields = fields_of(old) | {"seed": old.seed}
    if not (_change_game(fields, edit, old, draft.notes) or _change_cast(fields, edit, old, draft.notes)):
        return False
    seed = fields.pop("seed")
    new, repairs = normalize(fields)
    standing = normalize(fields_of(old))[1]
    draft.notes += [f"also {repair}" for repair in repairs if repair not in standing]
    for path, value in _differences(fields_of(old) | {"seed": old.seed}, fields_of(new) | {"seed": seed}, ()):
        draft.set_in_brief(path, value)
    return True


def keep_layout(draft: Draft, before: StoredBrief) -> None:
    """Notes in the brief what its terrain was made from, if the changed brief would by itself give another."""
    now = draft.brief
    is_reshaped = any(getattr(now, key) != getattr(before, key) for key in _RESHAPING)
    old = None if is_reshaped else draft.assemble(before).layout
    assembly = draft.assemble(now.model_copy(update={"layout": old}))
    draft.notes += assembly.notes
    is_needed = assembly.layout == old and old != draft.assemble(now.model_copy(update={"layout": None})).layout
    draft.set_in_brief(("layout",), assembly.layout.model_dump(mode="json") if is_needed else None)


def _change_game(fields: Fields, edit: Edit, old: Brief, notes: list[str]) -> bool:
    genre = recipe(old.genre)
    match edit.aspect:
        case "difficulty" | "levels":
            _calculate(fields, Brief, edit.aspect, edit, notes)
        case "target":
            if old.goal not in ("survive", "score_target"):
                raise CannotError(f"the goal {old.goal} has no time or score to change")
            if edit.word in ("survive", "score_target") and edit.word != old.goal:
                raise CannotError(
                    f"the goal {old.goal} has no {'time' if edit.word == 'survive' else 'score'} to change"
                )
            fields["target"] = target_of(old)
            _calculate(fields, Brief, "target", edit, notes)
        case "length" if not edit.word:
            lengths = get_args(Length)
            step = 1 if worked_out(1, edit.operation, edit.number) > 1 else -1
            fields["length"] = lengths[min(max(lengths.index(old.length) + step, 0), len(lengths) - 1)]
        case "palette":
            is_space = edit.word.lower() == "space"
            fields |= (
                {"scenery": "space"} if is_space else {"scenery": "auto", "palette": _chosen(edit, _choices("palette"))}
            )
        case "length" | "terrain" | "feel" | "juice" | "goal":
            fields[edit.aspect] = _chosen(edit, _choices(edit.aspect))
            fields["target"] = fields["target"] if fields["goal"] == old.goal else 0
        case "title":
            fields["title"] = edit.word
        case "layout":
            fields["seed"] = (fields["seed"] + 1) % 2**63
        case "hazard":
            _toggle(fields["hazards"], edit, genre.hazards)
        case "mechanic":
            _toggle(fields["mechanics"], edit, genre.mechanics)
        case _:
            return False
    return True


def _change_cast(fields: Fields, edit: Edit, old: Brief, notes: list[str]) -> bool:
    genre, player = recipe(old.genre), fields["player"]
    foes = [foe for foe in fields["enemies"] if edit.who in (ENEMIES, foe["name"])]
    match edit.aspect:
        case "jump" | "speed" | "health" | "lives" if not edit.who:
            if (edit.aspect == "jump" and not genre.facts.side_view) or (
                edit.aspect == "speed" and edit.operation in ("set", "add")
            ):
                return False
            _calculate(player, Player, _OF_THE_PLAYER[edit.aspect], edit, notes)
        case "ability" if not edit.who:
            _toggle(player["abilities"], edit, genre.abilities)
        case "character":
            is_item = edit.who == old.collectible.name
            for thing in [fields["collectible"]] if is_item else foes if edit.who else [player]:
                thing["name" if edit.who else "character"] = names.entity_name(edit.word) or edit.word
        case "enemy" if edit.operation != "remove":
            _add_foe(fields, edit, old)
        case "enemy":
            fields["enemies"] = [
                foe for foe in fields["enemies"] if foe["name"] not in (edit.who, names.entity_name(edit.word))
            ]
        case "count":
            _count(fields, foes, edit, old, notes)
        case "behaviour" if foes:
            for foe in foes:
                foe |= _behaving(foe, edit)
        case _:
            return False
    return True


def _calculate(holder: Fields, model: type[BaseModel], key: str, edit: Edit, notes: list[str]) -> None:
    low, high = limits(model, key)
    wanted = worked_out(holder[key], edit.operation, edit.number)
    new = min(max(wanted, low), high)
    if new != wanted:
        notes.append(f"{key} goes from {low:g} to {high:g}, so it is {new:g} rather than {wanted:g}")
    holder[key] = whole(holder[key], new) if model.model_fields[key].annotation is int else round(new, 3)


def _choices(key: str) -> tuple[str, ...]:
    return get_args(Brief.model_fields[key].annotation)


def _chosen(edit: Edit, choices: tuple[str, ...]) -> str:
    if chosen := match(edit.word, choices):
        return chosen
    raise CannotError(
        f"this game can have no {edit.aspect} {quote(edit.word)}", f"choose from {listing(choices)}" if choices else ""
    )


def _toggle(listed: list[str], edit: Edit, choices: tuple[str, ...]) -> None:
    if edit.operation == "remove":
        listed[:] = [each for each in listed if not match(edit.word, [each])]
    elif (chosen := _chosen(edit, choices)) not in listed:
        listed.append(chosen)


def _add_foe(fields: Fields, edit: Edit, old: Brief) -> None:
    is_boss = edit.word.lower() == "boss"
    name = typical_of("boss", old.palette)[0] if is_boss else names.entity_name(edit.word)
    if not name or (is_boss and old.boss):
        raise CannotError("the game has a boss already" if name else "the new foe has no name")
    if same := next((foe for foe in fields["enemies"] if foe["name"] == name), None):
        same["count"] += round(edit.number) or 2
    elif len(fields["enemies"]) == MOST_ENEMY_KINDS:
        raise CannotError(f"a brief holds at most {MOST_ENEMY_KINDS} kinds of foe", "remove one first")
    else:
        usual, flies = habits(name)
        foe = {"name": name, "archetype": recipe(old.genre).native("shooter" if is_boss else usual), "flies": flies}
        fields["enemies"].append(foe | {"count": 1 if is_boss else round(edit.number) or 4, "boss": is_boss})


def _count(fields: Fields, foes: list[Fields], edit: Edit, old: Brief, notes: list[str]) -> None:
    troops = [foe for foe in foes if not foe["boss"]]
    if edit.who == old.collectible.name:
        _calculate(fields["collectible"], Collectible, "count", edit, notes)
    elif edit.operation == "remove" or (edit.operation == "set" and edit.number == 0 and foes):
        fields["enemies"] = [foe for foe in fields["enemies"] if foe not in foes]
    elif troops:
        for at, foe in enumerate(troops):
            # A number of enemies is shared out among their kinds.
            share = (int(edit.number) + at) // len(troops) if edit.operation in ("set", "add") else edit.number
            _calculate(foe, Enemy, "count", edit.model_copy(update={"number": share}), notes)
    elif edit.who == ENEMIES:
        _add_foe(fields, Edit(aspect="enemy", word=typical_of("foes", old.palette)[0]), old)
    else:
        raise CannotError(f"the brief does not count {edit.who or 'that'}", "name a foe or the collectible")


def _behaving(foe: Fields, edit: Edit) -> Fields:
    way = _chosen(edit, ("flies", "boss", *get_args(Enemy.model_fields["archetype"].annotation)))
    if way in ("flies", "boss"):
        return {way: edit.operation != "remove"} | ({"count": 1} if way == "boss" else {})
    if edit.operation == "remove":
        return (
            {"archetype": "walker"}
            if foe["archetype"] == way or (way, foe["archetype"]) == ("shooter", "turret")
            else {}
        )
    return {} if (way, foe["archetype"]) == ("shooter", "turret") else {"archetype": way}


def _differences(old: Any, new: Any, path: Path) -> Iterator[tuple[Path, Any]]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in new.items():
            yield from _differences(old[key], value, (*path, key))
    elif path == ("enemies",) and 0 < len(old) <= len(new):
        for at, foe in enumerate(new):
            yield from _differences(old[at] if at < len(old) else None, foe, (*path, at))
    elif old != new:
        yield path, new
