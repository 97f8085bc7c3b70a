"""Carries out a patch on a draft: in a designed game's brief if that has a field for it, and else in the graph."""

from collections.abc import Iterator
from typing import Any, get_args

from pydantic import BaseModel

from gamekiln.graph.paths import Path
from gamekiln.graph.suggest import did_you_mean, listing, match, quote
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
from gamekiln.kits.action.design.builtin.requests import read_request
from gamekiln.kits.action.design.builtin.vocabulary import typical_of
from gamekiln.kits.action.design.genres import recipe
from gamekiln.kits.action.design.goals import target_of
from gamekiln.kits.action.design.normalize import normalize
from gamekiln.kits.action.design.questions import patch_question
from gamekiln.kits.action.design.tweaks.edits import (
    ENEMIES,
    OF_AN_ENTITY,
    Cast,
    Edit,
    Patch,
    Rule,
    Setting,
    whole,
    worked_out,
)
from gamekiln.kits.action.design.tweaks.on_graph import apply_setting, edit_graph
from gamekiln.kits.action.design.tweaks.on_maps import levels_with, recount
from gamekiln.kits.design import CannotError, Draft, Fields, Steps, Tweaks, fields_of

_MOVEMENT = {
    "jump": "jump_velocity",
    "speed": "max_speed",
    "dash": "dash_speed",
    "double_jump": "air_jumps",
    "feel": "acceleration",
}
_SETTINGS = {"lives": "lives", "palette": "scenery"}
_OF_THE_PLAYER = {"jump": "jump_tiles", "speed": "speed_scale", "health": "health", "lives": "lives"}
_GOALS = ("goal", "target")
_RESHAPING = ("length", "terrain", "mechanics", "seed")


def apply_patch(draft: Draft, patch: Patch, entity: str = "") -> list[CannotError]:
    """Returns the parts that do not fit the game. With `entity`, anything that reaches beyond it is among them."""
    before, refusals = draft.brief, []
    for part in (*patch.edits, *patch.settings, *patch.rules):
        texts, notes = dict(draft.texts), list(draft.notes)
        try:
            if isinstance(part, Edit):
                _edit(draft, part, entity)
                if draft.texts == texts and part.word and part.who != ENEMIES:
                    draft.notes.append(
                        f"already so: {part.aspect} {'without ' * (part.operation == 'remove')}{part.word}"
                    )
            elif isinstance(part, Setting):
                _setting(draft, part, entity)
            elif isinstance(part, Rule):
                _rule(draft, part, entity)
        except CannotError as refusal:
            draft.texts, draft.notes = texts, notes
            refusals.append(refusal)
    if before and draft.brief != before:
        _keep_layout(draft, before)
    return refusals


def _edit(draft: Draft, edit: Edit, entity: str) -> None:
    cast = Cast.of(draft)
    known = (*cast.everyone, ENEMIES)
    who = match(edit.who, known) or match(names.entity_name(edit.who), known) or (entity if not edit.who else None)
    who = cast.player if who is None and match(edit.who, (cast.hero, "player")) else who
    if who is None:
        raise CannotError(f"there is no entity {quote(edit.who)}", did_you_mean(edit.who, cast.everyone))
    if entity and (who != entity or edit.aspect not in (*OF_AN_ENTITY, "character", "count")):
        raise CannotError(
            f"the {edit.aspect} of {who if who != entity else 'the game'} is not part of {entity}",
            "ask for it of the whole game",
        )
    edit = edit.model_copy(update={"who": cast.as_who(who)})
    if edit.aspect == "count" and who in draft.game.players:
        raise CannotError(f"every level needs its one {who}")
    if edit.aspect == "count" and draft.brief and who != ENEMIES and (entity or not _is_counted(draft.brief, who)):
        _count_everywhere(draft, edit)
    elif entity or not draft.brief or _is_overridden(draft, edit) or not _edit_brief(draft, edit):
        edit_graph(draft, edit)


def _is_counted(brief: Brief, name: str) -> bool:
    return name in (brief.collectible.name, *(foe.name for foe in brief.enemies))


def _count_everywhere(draft: Draft, edit: Edit) -> None:
    """Asked of one entity, this reaches the user's own levels too. The brief sees to the others, if it can."""
    own, holding = draft.own_levels(), levels_with(draft.game, edit.who)
    has_others = any(level.name not in own for level in draft.game.levels)
    by_brief = _is_counted(draft.brief, edit.who) and (has_others or edit.operation == "remove")
    if names := [level.name for level in holding if level.name in own or not by_brief]:
        draft.take_over(names)
        recount(draft, edit.who, edit, [level for level in draft.game.levels if level.name in names])
    elif not by_brief:
        raise CannotError(f"no map places {edit.who}", "paint one first")
    if by_brief:
        notes = len(draft.notes)
        _edit_brief(draft, edit, reaches_own=True)
        draft.notes[notes:] = [note for note in draft.notes[notes:] if "does not get" not in note]


def _is_overridden(draft: Draft, edit: Edit) -> bool:
    player: Steps = ("entities", draft.game.player, "components")
    if key := _MOVEMENT.get(edit.word if edit.aspect == "ability" else edit.aspect):
        return draft.is_patched((*player, recipe(draft.game.genre).facts.movement, key))
    if edit.aspect == "health":
        return draft.is_patched((*player, "Health", "max_health"))
    return edit.aspect in _SETTINGS and draft.is_patched(("settings", _SETTINGS[edit.aspect]))


def _setting(draft: Draft, setting: Setting, entity: str) -> None:
    if entity:
        entities = draft.game.entities
        shots = [each.components.get("Weapon", {}).get("projectile") for each in entities.values()]
        shot = entities[entity].components.get("Weapon", {}).get("projectile")
        if not match(setting.entity, [entity, shot] if shot and shots.count(shot) == 1 else [entity]):
            raise CannotError(f"{quote(setting.entity)} is not {entity}, nor a projectile of its alone")
    apply_setting(draft, setting)


def _rule(draft: Draft, rule: Rule, entity: str) -> None:
    if entity and rule.on.partition(".")[0] != entity:
        raise CannotError(f"the rule on {quote(rule.on)} is not about {entity}", f"listen to a signal of {entity}")
    draft.add_rule({"on": rule.on} | ({"if": rule.condition} if rule.condition.strip() else {}) | {"do": [*rule.do]})


def _entity_named(draft: Draft, name: str) -> str | None:
    cast = Cast.of(draft)
    return match(name, cast.everyone) or (cast.player if match(name, [cast.hero]) else None)


def _read(draft: Draft, text: str, entity: str) -> tuple[Patch, list[str]]:
    edits, unread = read_request(text, Cast.of(draft), entity)
    return Patch(edits=tuple(edits)), unread


def _remakes_levels(patch: Patch) -> bool:
    return any(edit.aspect in ("layout", "length", "levels", "terrain", "mechanic", "goal") for edit in patch.edits)


def _edit_brief(draft: Draft, edit: Edit, reaches_own: bool = False) -> bool:
    """False if the brief has no field for it."""
    old, own = draft.brief, draft.own_levels()
    is_all_own = len(own) == len(draft.game.levels)
    fields = fields_of(old) | {"seed": old.seed}
    if not (_change_game(fields, edit, old, draft.notes) or _change_cast(fields, edit, old, draft.notes)):
        return False
    seed = fields.pop("seed")
    new, repairs = normalize(fields)
    standing = normalize(fields_of(old))[1]
    draft.notes += [f"also {repair}" for repair in repairs if repair not in standing]
    for path, value in _differences(fields_of(old) | {"seed": old.seed}, fields_of(new) | {"seed": seed}, ()):
        draft.set_in_brief(path, value)
    if draft.brief != old:
        takes_goal = draft.keep_work(old)
        if edit.aspect == "levels" and is_all_own and len(draft.game.levels) == len(own):
            raise CannotError("the levels are your own, and words leave their number alone", "add or delete one")
        if is_all_own and not reaches_own and (_only_makes_levels(edit) or (edit.aspect in _GOALS and not takes_goal)):
            raise _not_for_own_levels(edit)
    return True


def _only_makes_levels(edit: Edit) -> bool:
    """A new foe or mechanic is more than that: it can then be painted."""
    is_taken_out = edit.aspect in ("enemy", "hazard", "mechanic") and edit.operation == "remove"
    return is_taken_out or edit.word == "pits" or edit.aspect in ("count", "length", "terrain", "layout")


def _not_for_own_levels(edit: Edit) -> CannotError:
    if edit.aspect in _GOALS:
        problem = "your levels have rules of their own, or lack what that goal needs"
        return CannotError(problem, "paint what it needs first, or edit their rules")
    is_of_one = edit.aspect == "count" and edit.who != ENEMIES
    what = f"number of {names.plural(edit.who)}" if is_of_one else edit.word or edit.aspect.replace("count", "foes")
    hint = "paint that yourself" + f", or ask it of {edit.who} alone" * is_of_one
    return CannotError(f"every level is your own, and words for the whole game leave its {what} alone", hint)


def _keep_layout(draft: Draft, before: StoredBrief) -> None:
    """Notes in the brief what its terrain was made from, if the changed brief would by itself give another."""
    now = draft.brief
    is_reshaped = any(getattr(now, key) != getattr(before, key) for key in _RESHAPING)
    old = None if is_reshaped else draft.assemble(before).layout
    assembly = draft.assemble(now.model_copy(update={"layout": old}))
    if len(draft.own_levels()) < len(draft.game.levels):  # The notes tell of levels that the brief makes.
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
        case "palette" if edit.word.lower() == "space":
            fields["scenery"] = "space"
        case "palette":
            fields |= {"scenery": "auto", "palette": _chosen(edit, _choices("palette"))}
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
    is_so = foe["archetype"] == way or (way, foe["archetype"]) == ("shooter", "turret")
    if edit.operation == "remove":
        return {"archetype": "walker"} if is_so else {}
    return {} if is_so else {"archetype": way}


def _differences(old: Any, new: Any, path: Path) -> Iterator[tuple[Path, Any]]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in new.items():
            yield from _differences(old[key], value, (*path, key))
    elif path == ("enemies",) and 0 < len(old) <= len(new):
        for at, foe in enumerate(new):
            yield from _differences(old[at] if at < len(old) else None, foe, (*path, at))
    elif old != new:
        yield path, new


TWEAKS = Tweaks(_entity_named, _read, apply_patch, _remakes_levels, patch_question)
