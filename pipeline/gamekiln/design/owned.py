"""Levels of a designed game that the user has touched. They are stored whole in overrides.json, and the brief's
graph is fitted around them, so that they outlive any change to it."""

import copy
import re
import string
from collections.abc import Collection, Iterator
from typing import Any

from gamekiln.design.origin import ASSEMBLED, design_for
from gamekiln.graph import edit, patches
from gamekiln.graph.patches import KEPT, OVERRIDES, TUNING
from gamekiln.graph.paths import Path
from gamekiln.graph.suggest import fold, match
from gamekiln.graph.text import decode, load_document, parse_json
from gamekiln.graph.tidy import tidy
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files

Fields = dict[str, Any]
Place = tuple[str, ...]

LONE, FIRST = "main", "level1"
"""What the first level is called, alone and in a list."""
OWN_PARTS = ("map", "legend", "placements", "rules")
TOUCHED = {"map", "placements", "+placements"}
"""A patch that gives any of these depends on where things are in the level."""
_WINS, _GOES_ON = "win()", "next_level()"
"""After the last level the second wins too, so it is right wherever a level ends up."""
_NAME = re.compile(r"""(["'])(.*?)\1|(\w+)""")


def overrides_in(files: Files) -> bytes:
    """Empty if there are none, or they cannot be read, which validation reports."""
    try:
        return files.read(OVERRIDES) if files.kind(OVERRIDES) == "file" else b""
    except GamekilnError:
        return b""


def patch_of(overrides: bytes) -> Fields:
    return part(load_document(overrides, OVERRIDES).value) if overrides else {}


def part(holder: Any, *path: str | int) -> Fields:
    """The object at that path in a patch, which may not be a valid one; an empty one if there is none."""
    for step in path:
        if isinstance(step, int):
            holder = _list(holder)[step]
        else:
            holder = holder.get(match(step, holder) or step) if isinstance(holder, dict) else None
    return holder if isinstance(holder, dict) else {}


def is_unkept(overrides: bytes) -> bool:
    """Whether they hold levels or rules, and no copy of what those need."""
    patch = patch_of(overrides)
    return KEPT not in patch and bool(patch.keys() & {"level", "levels", "rules", "+rules"})


def changed_levels(patch: Fields) -> dict[str, Place]:
    """Where a patch changes each level, by the name that the level has in a list."""
    lone: dict[str, Place] = {FIRST: ("level",)} if part(patch, "level") else {}
    listed = {name: ("levels", name) for name in part(patch, "levels")}
    return listed | (lone if "map" in part(patch, "level") or FIRST not in listed else {})


def owned_levels(patch: Fields) -> dict[str, Place]:
    places = changed_levels(patch) if KEPT in patch else {}
    return {name: place for name, place in places.items() if {"map", "rules"} <= part(patch, *place).keys()}


def listed_levels(patch: Fields) -> dict[str, Path]:
    """Those that a patch adds to the brief's, or gives in their place."""
    return {
        str(level.get("name", f"level{at + 1}")): (key, at)
        for key in ("levels", "+levels")
        for at, level in enumerate(map(part, _list(patch.get(key))))
        if "map" in level
    }


def all_own(patch: Fields) -> dict[str, Path]:
    return {**owned_levels(patch), **listed_levels(patch)}


def levels_of(graph: Fields) -> dict[str, Fields]:
    """Those of a brief's graph, each with its goal's rules and its whole legend."""
    listed = _as_list(graph)
    return {each["name"]: each | {"legend": listed["legend"]} for each in listed["levels"]}


def fitted_text(assembled: bytes, overrides: bytes) -> bytes:
    """The graph that overrides.json is laid over."""
    patch = patch_of(overrides) if KEPT.encode() in overrides.replace(b"\0", b"") else {}
    return tidy(fitted(parse_json(assembled, ASSEMBLED), patch)).encode() if KEPT in patch else assembled


def fitted(assembled: Fields, patch: Fields) -> Fields:
    graph, owned = copy.deepcopy(assembled), owned_levels(patch)
    if "level" in graph and (patch.get("levels") or patch.get("+levels")):
        graph = _as_list(graph)
    if "levels" in graph:
        _add_missing(graph["levels"], owned, bool(patch.get("+levels")))
    elif owned:
        del graph["rules"][design_for(graph).level_rules_start(graph) :]
    for level in graph.get("levels") or [graph["level"]]:
        if place := owned.get(match(level.get("name", FIRST), owned) or ""):
            generated = graph.get("legend", {}) | level.get("legend", {})
            level["legend"] = level.get("legend", {}) | _hidden(generated, part(patch, *place, "legend"))
            for key in ("placements", "rules"):
                level.pop(key, None)
    _forget(graph, [name for name, entity in part(patch, "entities").items() if entity is None])
    if listed := [part(patch, *place, "legend") for place in listed_levels(patch).values()]:
        taken = {symbol for legend in listed for symbol in legend}
        for legend in listed:
            graph["legend"] |= _hidden(graph["legend"], legend, taken)
    spares = spares_needed(graph, patch)
    graph["entities"] |= spares
    graph["rules"] += [rule for rule in _list(part(patch, KEPT).get("rules")) if _subject(rule) in spares]
    # A rule of the brief's about what is nowhere would only give a warning that the user can do nothing about.
    absent = _absent(graph, patch) if all_own(patch) else ()
    graph["rules"] = [rule for rule in graph["rules"] if _subject(rule) not in absent]
    return graph


def _forget(graph: Fields, deleted: list[str]) -> None:
    """What the user has deleted or renamed is there for the patch to remove, and nothing of the brief's names it."""
    gone = set(map(fold, deleted))
    graph["entities"] = {name: {} for name in deleted} | graph["entities"]
    graph["rules"] = [rule for rule in graph["rules"] if gone.isdisjoint(names_in(rule))]
    for holder in (graph, *(graph.get("levels") or [graph["level"]])):
        for symbol, meaning in holder.get("legend", {}).items():
            holder["legend"][symbol] = meaning if gone.isdisjoint(names_in(meaning)) else "empty"


def _absent(graph: Fields, patch: Fields) -> set[str]:
    """The entities that no level places, and that nothing else could bring in."""
    made, places = graph.get("levels") or [graph["level"]], changed_levels(patch)
    made = [] if isinstance(patch.get("levels"), list) else made
    made = made + [part(patch, *place) for place in listed_levels(patch).values()]
    levels = [level | part(patch, *places.get(str(level.get("name", FIRST)), ("",))) for level in made]
    legends = [part(graph, "legend") | part(patch, "legend") | part(level, "legend") for level in made]
    placed = list(map(placed_in, levels, legends))
    components = [values for each in graph["entities"].values() for values in part(each, "components").values()]
    given = [value for values in components for value in part(values).values()]
    actions = [part(rule).get("do") for level in levels for rule in _list(level.get("rules"))]
    rest = patches.body_of(patch) | dict.fromkeys(("level", "levels", "+levels", "legend"))
    named = set(names_in([[*map(list, placed)], actions, rest]))
    return {name for name in graph["entities"] if fold(name) not in named and name not in given}


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _entity(meaning: Any) -> str:
    return str(meaning.get("entity") if isinstance(meaning, dict) else meaning)


def placed_in(level: Fields, shared: Fields | None = None) -> set[str]:
    """What a level's map and its placements name."""
    legend = (shared or {}) | part(level, "legend")
    rows = level.get("map")
    painted = set("".join(map(str, rows))) if isinstance(rows, list) else legend.keys()
    listed = (each for key in ("placements", "+placements") for each in _list(level.get(key)))
    return {_entity(each) for symbol, each in legend.items() if symbol[:1] in painted} | set(map(_entity, listed))


def listed_in(level: Fields) -> Iterator[tuple[Fields, str]]:
    """Each of a level's `placements`, with its entity; an empty name if that cannot be told."""
    for each in map(part, _list(level.get("placements"))):
        try:
            column, row = each["at"]
            yield each, _entity(each.get("entity") or level["legend"][level["map"][row][column]])
        except (KeyError, IndexError, TypeError, ValueError):
            yield each, ""


def _as_list(graph: Fields) -> Fields:
    if "level" not in graph:
        return graph
    level, start = dict(graph["level"]), design_for(graph).level_rules_start(graph)
    listed = {"legend": level.pop("legend"), "rules": graph["rules"][:start]}
    listed["levels"] = [{"name": FIRST, **level, "rules": graph["rules"][start:]}]
    return {key: value for key, value in graph.items() if key != "level"} | listed


def _add_missing(levels: list[Fields], owned: Collection[str], is_followed: bool) -> None:
    """Makes room for the user's levels that the brief no longer has."""
    missing = sorted(name for name in owned if not match(name, [each["name"] for each in levels]))
    if missing or is_followed:
        levels[-1]["rules"] = going_on(levels[-1].get("rules", []))
    levels += [{"name": name, "title": title_of(name)} for name in missing]


def title_of(name: str) -> str:
    return re.sub(r"^level(?=\d)", "Level ", FIRST if name == LONE else name)


def going_on(rules: list[Fields]) -> list[Fields]:
    return [rule | {"do": _GOES_ON} if rule["do"] == _WINS else rule for rule in rules]


def _hidden(generated: Fields, own: Fields, taken: Collection[str] = ()) -> Fields:
    """New characters for the entities whose own mean something else in the user's level."""
    meant, taken = list((generated | own).values()), {*generated, *own, *taken}
    free = (each for each in string.ascii_letters + string.digits if each not in taken)
    hidden = [name for symbol, name in generated.items() if name not in meant and own.get(symbol) is not None]
    return dict(zip(free, hidden, strict=False))


def spares_needed(graph: Fields, patch: Fields) -> Fields:
    """The kept entities that the graph lacks, and that something of the user's names or gives a picture."""
    gone = {name: each for name, each in part(patch, KEPT, "entities").items() if not match(name, graph["entities"])}
    needed: Fields = {}
    named = names_used(patch)
    while found := {name: each for name, each in gone.items() if fold(name) in named and name not in needed}:
        needed |= found
        named |= set(names_in([part(each, "components") for each in found.values()]))
    return needed


def names_used(patch: Fields) -> set[str]:
    body = patches.body_of(patch)
    entities = part(body, "entities")
    others = [part(each, "components") for each in entities.values()]
    bases = [part(each).get("extends") for each in entities.values()]
    drawn = [
        name for name, each in entities.items() if "sprite" in part(each) and "generate" not in part(each, "sprite")
    ]
    return set(names_in([body | {"entities": None}, others, bases, drawn]))


def names_in(value: Any) -> Iterator[str]:
    """Whatever may be an entity's name, folded. A sentence in a rule names nothing."""
    if isinstance(value, str):
        yield from (fold(found[3] or found[2]) for found in _NAME.finditer(value))
    elif isinstance(value, dict | list):
        inside = (each for key, each in value.items() if key != "map") if isinstance(value, dict) else value
        for each in inside:
            yield from names_in(each)


def with_names(text: str, new_names: dict[str, str]) -> str:
    def renamed(found: re.Match[str]) -> str:
        name, mark = found[3] or found[2], found[1] or ""
        return mark + new_names.get(name, name) + mark

    return _NAME.sub(renamed, text)


def _subject(rule: Any) -> str:
    return str(part(rule).get("on")).partition(".")[0]


def own_levels(files: Files, assembled: Fields, overrides: bytes, names: Collection[str]) -> bytes:
    """overrides.json with these levels in it, whole. So are any that had only their rows there."""
    from gamekiln.validation.reading import read_graph

    data = patches.with_changes(overrides if decode(overrides).text.strip() else None, [])
    if "levels" in assembled and KEPT in patch_of(data):
        data = in_a_list(data)
    patch, made = patch_of(data), levels_of(assembled)
    text = fitted_text(tidy(assembled).encode(), data)
    now = read_graph(files, ASSEMBLED, text, {OVERRIDES: data, TUNING: b""}).sound().graph
    is_lone, owned = "level" in now, owned_levels(patch)
    if not isinstance(patch.get("levels"), list):
        for level in [now["level"]] if is_lone else now["levels"]:
            name = FIRST if is_lone else str(part(level).get("name"))
            place = ("level",) if is_lone else ("levels", name)
            is_wanted = (is_lone and bool(names)) or name in names or part(patch, *place).keys() & TOUCHED
            if not is_wanted or (name not in made and name not in owned):
                continue
            whole = {"map": level["map"], "legend": now.get("legend", {}) | level.get("legend", {})}
            whole |= {"placements": level.get("placements", []), "rules": level.get("rules", [])}
            if name not in owned:
                whole["rules"] = _own_rules(made[name]["rules"], whole["rules"], is_lone, patch)
            data = _with_level(data, place, whole, part(patch, *place))
    for at in listed_levels(patch).values():
        data = _with_level(data, at, {"legend": now["legend"] | part(patch, *at, "legend")}, part(patch, *at))
    return with_spares(data, assembled)


def _own_rules(made: list[Fields], present: list[Any], is_lone: bool, patch: Fields) -> list[Any]:
    """A lone level's goal is among the game's rules, unless the patch has replaced those."""
    goal = made if is_lone and "rules" not in patch else []
    return going_on(goal) + [going_on([rule])[0] if rule in made else rule for rule in present]


def _with_level(data: bytes, place: Path, whole: Fields, written: Fields) -> bytes:
    """What is written there already stays as it is, with its comments."""
    for key, value in whole.items():
        if key == "legend" and key in written:
            for symbol in [each for each in value if each not in part(written, key)]:
                data = edit.set_value(data, (*place, key, symbol), value[symbol], OVERRIDES)
        elif written.get(key) != value:
            data = edit.set_value(data, (*place, key), value, OVERRIDES)
        if f"+{key}" in written:
            data = edit.remove_value(data, (*place, f"+{key}"), OVERRIDES)
    return data


def with_spares(data: bytes, assembled: Fields) -> bytes:
    """Keeps a copy of each of the brief's entities that the user's work names, with the rules about it."""
    patch = patch_of(data)
    kept = part(patch, KEPT)
    spares = part(kept, "entities") | assembled["entities"]
    needed = spares_needed({"entities": {}}, patch | {KEPT: {"entities": spares}})
    rules = [rule for rule in _list(kept.get("rules")) if _subject(rule) not in assembled["entities"]]
    rules += _as_list(assembled)["rules"]
    new = {"entities": needed, "rules": [rule for rule in rules if _subject(rule) in needed]}
    return data if new == kept else edit.set_value(data, (KEPT,), new, OVERRIDES)


def in_a_list(data: bytes) -> bytes:
    """What a patch says of the lone level, it now says of the first."""
    patch = patch_of(data)
    if not patches.outlives_lone_level(patch) or isinstance(patch.get("levels"), list):
        return data
    return moved(data, ("level",), ("levels", FIRST), part(patch, "level") | part(patch, "levels", FIRST))


def moved(data: bytes, old: Place, new: Place, value: Any) -> bytes:
    return edit.set_value(patches.without_change(data, old), new, value, OVERRIDES)


def is_part_of_level(patch: Fields, path: Place) -> bool:
    """Of one that is the user's, whose parts stand or fall together."""
    places = owned_levels(patch).values()
    return any(path[: len(at) + 1] == (*at, key) for at in places for key in OWN_PARTS)


def without_level(data: bytes, place: Path) -> bytes:
    """The brief makes the level again. Its music and the like stay. One of a list goes with the whole list."""
    for path in [place[:1]] if isinstance(place[-1], int) else [(*place, key) for key in OWN_PARTS]:
        data = patches.without_change(data, tuple(map(str, path)))
    patch = patch_of(data)
    is_needed = spares_needed({"entities": {}}, patch) or {"level", "levels", "+levels"} & patch.keys()
    return data if is_needed else edit.remove_value(data, (KEPT,), OVERRIDES)
