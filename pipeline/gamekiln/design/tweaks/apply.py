"""Carries out a patch on a draft, and tells what it changed and what it broke."""

from collections.abc import Iterator
from typing import Any

from gamekiln.design import names
from gamekiln.design.brief import fields_of
from gamekiln.design.genres.recipes import recipe
from gamekiln.design.origin import BRIEF
from gamekiln.design.tweaks.draft import Draft, Steps
from gamekiln.design.tweaks.edits import ENEMIES, OF_AN_ENTITY, CannotError, Edit, Patch, Rule, Setting
from gamekiln.design.tweaks.history import Difference
from gamekiln.design.tweaks.on_brief import edit_brief, keep_layout
from gamekiln.design.tweaks.on_graph import edit_graph
from gamekiln.design.tweaks.parameters import apply_setting
from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.graph.patches import OVERRIDES, WAS
from gamekiln.graph.suggest import did_you_mean, match, quote
from gamekiln.graph.text import parse_json

_MOVEMENT = {
    "jump": "jump_velocity",
    "speed": "max_speed",
    "dash": "dash_speed",
    "double_jump": "air_jumps",
    "feel": "acceleration",
}
_SETTINGS = {"lives": "lives", "palette": "scenery"}


def apply_patch(draft: Draft, patch: Patch, entity: str = "") -> list[CannotError]:
    """Returns the parts that do not fit the game. With `entity`, anything that reaches beyond it is among them."""
    before, refusals = draft.brief, []
    for part in (*patch.edits, *patch.settings, *patch.rules):
        texts = dict(draft.texts)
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
            draft.texts = texts
            refusals.append(refusal)
    if before and draft.brief != before:
        keep_layout(draft, before)
    return refusals


def _edit(draft: Draft, edit: Edit, entity: str) -> None:
    cast = draft.cast
    known = (*cast.everyone, ENEMIES)
    who = match(edit.who, known) or match(names.entity_name(edit.who), known) or (entity if not edit.who else None)
    who = cast.player if who is None and match(edit.who, (cast.hero, "player")) else who
    if who is None:
        raise CannotError(f"there is no entity {quote(edit.who)}", did_you_mean(edit.who, cast.everyone))
    if entity and (who != entity or edit.aspect not in (*OF_AN_ENTITY, "character")):
        raise CannotError(
            f"the {edit.aspect} of {who if who != entity else 'the game'} is not part of {entity}",
            "ask for it without --entity",
        )
    edit = edit.model_copy(update={"who": "" if who == cast.player else who})
    if entity or not draft.brief or _is_overridden(draft, edit) or not edit_brief(draft, edit):
        edit_graph(draft, edit)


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


def new_findings(before: Draft, after: Draft) -> list[Diagnostic]:
    known = {(each.code, each.path) for each in before.check().diagnostics if each.severity == "warning"}
    return [each for each in after.check().diagnostics if (each.code, each.path) not in known]


def differences(before: Draft, after: Draft) -> list[Difference]:
    """In the brief's own terms, and for overrides.json by what the graph had and now has."""
    found = []
    if (old := before.brief) and (new := after.brief):
        fields: list[dict[str, Any]] = [fields_of(each) | {"seed": each.seed} for each in (old, new)]
        for each in fields:
            each["enemies"] = {foe.pop("name"): foe for foe in each["enemies"]}
        found += [Difference(BRIEF, ".".join(path), *values) for path, *values in _compared(fields[0], fields[1], ())]
    patches = [parse_json(each.texts.get(OVERRIDES, b"").strip() or b"{}", OVERRIDES) for each in (before, after)]
    for path, was, value in _compared(patches[0], patches[1], ()):
        if path == ("+rules",):
            found += [Difference(OVERRIDES, "rules", None, rule) for rule in value[len(was or ()) :]]
        elif path[0] not in ("gamekiln", WAS):
            plain = tuple(step.removeprefix("+") or step for step in path)
            had = _resolved(before, plain)
            found.append(
                Difference(OVERRIDES, ".".join(plain), was if had is None else had, None if value is _NULL else value)
            )
    return [each._replace(old=None) if each.old is _NULL else each for each in found if each.old != each.new]


_NULL = object()


def _compared(old: Any, new: Any, path: Steps) -> Iterator[tuple[Steps, Any, Any]]:
    """None stands for absent, so a patch's own null is `_NULL`."""
    is_whole = bool(path) and (path[-1].startswith("+") or path[-2:-1] == ("enemies",)) and None in (old, new)
    if isinstance(new, dict) and isinstance(old, dict | None) and not is_whole:
        old = old or {}
        for key in {**old, **new}:
            values = [_NULL if key in each and each[key] is None else each.get(key) for each in (old, new)]
            yield from _compared(values[0], values[1], (*path, key))
    elif old != new:
        yield path, old, new


def _resolved(draft: Draft, path: Steps) -> Any:
    game = draft.game.model_dump(mode="json")
    game["levels"] = {level["name"]: level for level in game["levels"]}
    game["level"] = next(iter(game["levels"].values()))
    game["settings"]["scenery"] = game["level"]["theme"]
    for start in (game, draft.written):
        value: Any = start
        for step in path:
            value = value.get(step, value if step == "generate" else None) if isinstance(value, dict) else None
        if isinstance(value, float) and value.is_integer():
            return int(value)
        if value is not None:
            return "present" if isinstance(value, dict) else value
    return None
