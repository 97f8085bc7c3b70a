"""Carries the user's levels, rules and imported files over a change to the brief, and says what became of them."""

from collections.abc import Iterator
from itertools import count
from typing import Any, NamedTuple

from gamekiln.design import owned
from gamekiln.design.origin import ASSEMBLED, design_for
from gamekiln.design.owned import Fields, part, patch_of, title_of
from gamekiln.graph import edit, patches
from gamekiln.graph.diagnostics import Diagnostic
from gamekiln.graph.patches import KEPT, OVERRIDES
from gamekiln.graph.paths import Path
from gamekiln.graph.suggest import fold, match
from gamekiln.graph.tidy import tidy
from gamekiln.kits.design import FINISHED, BriefChange, StoredBrief
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, Outputs
from gamekiln.validation.validate import validate, validate_data

SET_ASIDE = "overrides.previous{}.json"
"""overrides.json as it was before a level had to be made anew."""
_NOT_NAMES = ("map", "sprite", "music", "title", "name", "text", "sounds", KEPT)


class Kept(NamedTuple):
    overrides: bytes
    notes: list[str]
    takes_goal: bool = True
    """Whether any level has the brief's new goal."""


class SetAside(NamedTuple):
    """What it takes for a change to go ahead that one of the user's levels could not live with."""

    levels: str
    reason: str
    copy: str
    sources: Outputs

    def note(self) -> str:
        return f"{self.levels} had to be made anew, since {self.reason}. Yours is in {self.copy}"


def keep(files: Files, overrides: bytes, old: StoredBrief, new: StoredBrief, is_redesign: bool = False) -> Kept:
    """In a redesign, a foe that stands where another did is a new foe, and a new goal may have been drawn by lot."""
    if not patches.body_of(patch_of(overrides)) or (was := graph_from(old)) is None:
        return Kept(overrides, [])
    change = design_for(dict(new)).compare(old, new)
    if is_redesign:
        change = change._replace(renamed={}, follows_goal=False)
    return _keep(files, overrides, was, graph_from(new) or was, change)


def _keep(files: Files, overrides: bytes, was: Fields, now: Fields, change: BriefChange) -> Kept:
    before = patch_of(overrides)
    if KEPT not in before and not (_is_at_risk(before, was, now) and not _errors(files, was, overrides, False)):
        return Kept(_renamed(overrides, change.renamed), [])
    data = owned.own_levels(files, was, overrides, ())
    data = owned.in_a_list(data) if "levels" in now else data
    taken = [*part(patch_of(data), KEPT, "entities"), *(name.lstrip("+") for name in part(before, "entities"))]
    renamed = {old: new for old, new in change.renamed.items() if not match(new, taken)}
    change = change._replace(renamed=renamed)
    made, notes = owned.levels_of(now), []
    own, has_own_list = owned.all_own(patch_of(data)), isinstance(before.get("levels"), list)
    takes_goal = bool(made.keys() - own.keys()) and not has_own_list
    if has_own_list and made.keys() != owned.levels_of(was).keys():
        notes.append("the list of levels is yours, so the brief neither adds to it nor takes from it")
    for name, place in own.items():
        level = part(patch_of(data), *place)
        rules = _following_rules(level, owned.levels_of(was).get(name), made.get(name), change)
        data = edit.set_value(data, (*place, "rules"), rules, OVERRIDES) if rules else data
        takes_goal |= bool(rules)
        missed = [*change.of_levels, *["the new goal"] * (change.has_new_goal and not rules)]
        if name not in made and name in owned.levels_of(was) and not has_own_list:
            notes.append(f"{title_of(name)} is yours, so it stays in the game, though the brief has fewer levels")
        elif missed:
            notes.append(f"{title_of(name)} is yours and stays as it is, so it does not get {_listed(missed)}")
    renaming, data = data, _renamed(data, renamed)
    if data != renaming:
        old, new = next(iter(renamed.items()))
        notes.append(f"what you made for {old} is now for {new}")
    for name, place in own.items():
        data = _without_unused(data, place, now)
        data = _without_stray_parameters(data, place, now, title_of(name), notes)
    data = owned.with_spares(owned.with_spares(data, was), now)
    return Kept(data, [*notes, *_news(patch_of(data), was, now, renamed)], takes_goal)


def rescue(files: Files, was: Fields, brief: StoredBrief) -> Kept | None:
    """For overrides that keep nothing yet, after the brief was edited as text. `was` is the last build's graph."""
    overrides = owned.overrides_in(files)
    patch = patch_of(overrides)
    if not (now := graph_from(brief)) or not _is_at_risk(patch, was, now):
        return None
    # The overrides may have changed along with the brief, as in a checkout, and then they fit it already.
    is_left_out = ("level" in patch and "level" not in now) or ("levels" in patch and "levels" not in now)
    if not (is_left_out or _errors(files, now, overrides)):
        return None
    kept = _keep(files, overrides, was, now, BriefChange({}, ["that change to the brief"]))
    return kept if kept.overrides != overrides else None


def graph_from(brief: StoredBrief) -> Fields | None:
    """None if it makes no game, which the build reports."""
    try:
        return design_for(dict(brief)).assemble(brief, FINISHED, validate_data).graph
    except GamekilnError:
        return None


def _is_at_risk(patch: Fields, was: Fields, now: Fields) -> bool:
    """For overrides that keep nothing yet."""
    places = owned.changed_levels(patch).values()
    is_touched = any(part(patch, *place).keys() & owned.TOUCHED for place in places)
    is_relisted = bool(places) and owned.levels_of(was).keys() != owned.levels_of(now).keys()
    gone = {fold(name) for name in was["entities"] if name not in now["entities"]}
    is_remade = owned.levels_of(was) != owned.levels_of(now) or was["entities"] != now["entities"]
    return is_relisted or bool(gone & owned.names_used(patch)) or (is_touched and is_remade)


def _following_rules(level: Fields, was: Fields | None, now: Fields | None, change: BriefChange) -> list[Fields]:
    """The brief's new rules, for a level that has left the old ones alone and holds all that the new ones need."""
    if not (was and now and level.get("rules") == owned.going_on(was["rules"])):
        return []
    is_wanted = change.follows_goal if change.has_new_goal else bool(change.renamed)
    present = {fold(change.renamed.get(name, name)) for name in owned.placed_in(level)}
    needed = set(owned.names_in(now["rules"])) & {fold(name) for name in owned.placed_in(now)}
    return owned.going_on(now["rules"]) if is_wanted and needed <= present else []


def _renamed(data: bytes, names: dict[str, str]) -> bytes:
    if not names:
        return data
    for path, text in _texts(patch_of(data), ()):
        if (new := owned.with_names(text, names)) != text:
            data = edit.set_value(data, path, new, OVERRIDES)
    for old, name in names.items():
        if changes := part(patch_of(data), "entities", old):
            data = owned.moved(data, ("entities", old), ("entities", name), changes)
    return data


def _texts(value: Any, path: Path) -> Iterator[tuple[Path, str]]:
    """Those that are rules, or just a name."""
    if isinstance(value, str):
        if value.isidentifier() or {"rules", "+rules"} & set(path):
            yield path, value
    elif isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from () if key in _NOT_NAMES else _texts(each, (*path, key))


def _without_unused(data: bytes, place: Path, now: Fields) -> bytes:
    """A character that is not on the map keeps no entity in the game."""
    patch = patch_of(data)
    level, spares = part(patch, *place), part(patch, KEPT, "entities")
    painted = set("".join(map(str, level["map"]))) if isinstance(level["map"], list) else None
    for symbol, name in part(level, "legend").items():
        is_gone = isinstance(name, str) and name in spares and name not in now["entities"]
        if is_gone and painted is not None and symbol not in painted:
            data = edit.remove_value(data, (*place, "legend", symbol), OVERRIDES)
    return data


def _without_stray_parameters(data: bytes, place: Path, now: Fields, title: str, notes: list[str]) -> bytes:
    """A foe that no longer flies has no use for a flight path."""
    patch = patch_of(data)
    level = part(patch, *place)
    for at, (placement, name) in reversed(list(enumerate(owned.listed_in(level)))):
        given = part(placement, "components")
        added = [each.lstrip("+") for each in part(patch, "entities", name, "components")]
        has = [*part(now, "entities", name, "components"), *added]
        had = part(patch, KEPT, "entities", name, "components")
        for component in [each for each in given if match(each, had) and not match(each, has)] if has else ():
            inside = () if placement.keys() == {"at", "components"} and len(given) == 1 else ("components", component)
            data = edit.remove_value(data, (*place, "placements", at, *inside), OVERRIDES)
            if (note := f"{name} has no {component} now, so its values for that are taken out of {title}") not in notes:
                notes.append(note)
    return data


def _news(patch: Fields, was: Fields, now: Fields, renamed: dict[str, str]) -> Iterator[str]:
    own, made = owned.all_own(patch), owned.levels_of(now)
    on_maps = {name for level in owned.levels_of(was).values() for name in level["legend"].values()}
    if dropped := [name for name in owned.spares_needed(now, patch) if name in on_maps]:
        verb = "stays" if len(dropped) == 1 else "stay"
        yield f"the brief no longer has {_listed(dropped)}, which {verb} in the game for your levels, rules or pictures"
    placeable = dict.fromkeys(name for level in made.values() for name in level["legend"].values())
    known = {*on_maps, *renamed.values(), *(name for at in own.values() for name in owned.placed_in(part(patch, *at)))}
    if own and (added := [name for name in placeable if name not in known]):
        yield f"to have {_listed(added)} in {_listed([*map(title_of, own)])}, paint it there"
    for name, place in owned.changed_levels(patch).items():
        if name not in own and name not in made and name in owned.levels_of(was):
            yield f"{title_of(name)} is gone. Your {_listed([*part(patch, *place)])} for it is kept, should it return"


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))


def _findings(files: Files, graph: Fields, overrides: bytes, audited: bool = True) -> list[Diagnostic]:
    text = owned.fitted_text(tidy(graph).encode(), overrides)
    return validate(files, ASSEMBLED, graph_text=text, patch_texts={OVERRIDES: overrides}, audited=audited).diagnostics


def _errors(files: Files, graph: Fields, overrides: bytes, audited: bool = True) -> list[Diagnostic]:
    return [each for each in _findings(files, graph, overrides, audited) if each.severity == "error"]


def out_of_reach(files: Files, old: StoredBrief, new: StoredBrief, kept: Kept) -> str:
    """What the player could get to in the user's levels before the change, and seems not to after it."""

    def found(brief: StoredBrief, overrides: bytes) -> list[str]:
        findings = _findings(files, graph, overrides) if (graph := graph_from(brief)) else []
        return [each.message for each in findings if each.code.endswith("_UNREACHABLE")]

    after = found(new, kept.overrides) if owned.all_own(patch_of(kept.overrides)) else []
    return after[0] if after and len(after) > len(found(old, owned.overrides_in(files))) else ""


def set_aside(files: Files, old: StoredBrief, new: StoredBrief, kept: Kept) -> SetAside | None:
    """None unless the change breaks the game, and does so through the user's levels."""
    own, before = owned.all_own(patch_of(kept.overrides)), owned.overrides_in(files)
    if not (own and (now := graph_from(new)) and (was := graph_from(old))):
        return None
    if is_foreign := was["genre"] != now["genre"]:
        reason = f"it is a {was['genre']} level, and the game is now {now['genre']}"
    elif (errors := _errors(files, now, kept.overrides)) and not _errors(files, was, before):
        reason = errors[0].message
    else:
        return None
    for names in [*([name] for name in owned.owned_levels(patch_of(kept.overrides)) if not is_foreign), [*own]]:
        data = kept.overrides
        for name in names:
            data = owned.without_level(data, own[name])
        if not _errors(files, now, data):
            copies = (SET_ASIDE.format(f"-{number}" if number > 1 else "") for number in count(1))
            copy = next(name for name in copies if files.kind(name) == "absent")
            return SetAside(_listed([*map(title_of, names)]), reason, copy, {copy: before, OVERRIDES: data})
    return None
