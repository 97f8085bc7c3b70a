"""Carries out a patch on a draft."""

from gamekiln.graph.suggest import did_you_mean, match, quote
from gamekiln.kits.action.design import names
from gamekiln.kits.action.design.builtin.requests import read_request
from gamekiln.kits.action.design.genres import recipe
from gamekiln.kits.action.design.questions import patch_question
from gamekiln.kits.action.design.tweaks.edits import ENEMIES, OF_AN_ENTITY, Cast, Edit, Patch, Rule, Setting
from gamekiln.kits.action.design.tweaks.on_brief import edit_brief, keep_layout
from gamekiln.kits.action.design.tweaks.on_graph import apply_setting, edit_graph
from gamekiln.kits.design import CannotError, Draft, Steps, Tweaks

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
    cast = Cast.of(draft)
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


def _entity_named(draft: Draft, name: str) -> str | None:
    cast = Cast.of(draft)
    return match(name, cast.everyone) or (cast.player if match(name, [cast.hero]) else None)


def _read(draft: Draft, text: str, entity: str) -> tuple[Patch, list[str]]:
    edits, unread = read_request(text, Cast.of(draft), entity)
    return Patch(edits=tuple(edits)), unread


def _remakes_levels(patch: Patch) -> bool:
    return any(edit.aspect in ("layout", "length", "levels", "terrain", "mechanic", "goal") for edit in patch.edits)


TWEAKS = Tweaks(_entity_named, _read, apply_patch, _remakes_levels, patch_question)
