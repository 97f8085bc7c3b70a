"""Renaming and deleting an entity, a level, a table or a kind of terrain, wherever the game's files name it."""

import re
from collections.abc import Iterator
from typing import Any

from pydantic import Field

from gamekiln.graph import edit
from gamekiln.graph.model import Game, GeneratedSprite, Validation
from gamekiln.graph.patches import IN_ORDER
from gamekiln.graph.paths import Path
from gamekiln.graph.suggest import fold, match
from gamekiln.graph.text import decode
from gamekiln.studio.graph_edit import Draft, must_be_new
from gamekiln.studio.grids import map_of, remove_doors, repaint
from gamekiln.studio.guard import Refusal
from gamekiln.studio.levels import level_path, listed_name, name_every_level
from gamekiln.studio.maps import written_maps
from gamekiln.studio.mentions import SECTIONS, Finder, Kind, Mention
from gamekiln.studio.owning import ask, own
from gamekiln.studio.sources import Edit, Sources, Stored, items, levels, member
from gamekiln.system.errors import GamekilnError
from gamekiln.validation.validate import validate

_MOST_LISTED = 8
_NEEDY = re.compile(r"(.*\.)?rules\[[0-9]+\]|.*\.components\.\w+")


class Delete(Edit):
    kind: Kind
    name: str


class Rename(Delete):
    to: str = Field(min_length=1, max_length=64)


def rename(sources: Sources, wish: Rename) -> Stored:
    sources.label = f"Rename {wish.name} to {wish.to}"
    draft, path = _start(sources, wish)
    others = [name for name in _names(draft, wish.kind) if name != wish.name]
    must_be_new(wish.to, others, wish.kind)
    if wish.kind == "entity":
        keep_look(draft, wish.name, wish.name)
        _spell_out_defaults(draft, wish.name)
    found = list(_mentions(draft, wish, wish.to))
    for file, mention in found:
        if not mention.is_key:
            draft.change(file, edit.set_value, mention.place, mention.renamed)
    for file, mention in sorted(found, key=lambda each: -len(each[1].place)):
        if mention.is_key:
            draft.change(file, edit.rename_key, mention.place, mention.renamed)
    if wish.kind == "entity" and wish.name in draft.game.entities:
        _keep_on_maps(draft, wish.name, wish.to)
    if wish.kind == "level" and not match("levels", draft.graph):
        draft.set((*path, "name"), wish.to)
    _tell_of_scripts(draft, wish.name)
    return draft.store()


def delete(sources: Sources, wish: Delete) -> Stored:
    sources.label = f"Delete {wish.name}"
    draft, path = _start(sources, wish)
    if wish.kind == "entity" and wish.name == draft.game.player:
        raise GamekilnError(f"{wish.name} is the player, and a game needs one")
    if wish.kind == "level" and len(_names(draft, "level")) == 1:
        raise GamekilnError("a game needs a level", "add another one first")
    goes = _clear_maps(draft, wish) if wish.kind in ("entity", "terrain") else []
    if wish.kind == "entity":
        _spell_out_defaults(draft, wish.name)
        _free_heirs(draft, wish.name)
    files = _own_files(draft, wish.name) if wish.kind == "level" else []
    for other in _names(draft, "level") if wish.kind == "level" else ():
        if other != wish.name and remove_doors(draft, other, other, wish.name):
            goes.append(f"what leads to it from {other}")
    own_file, own_place = draft.home(path)
    parts = {(file, each.part) for file, each in _mentions(draft, wish, "_") if each.part}
    # What lies inside something that goes anyway is not worth a word.
    outer = {(file, part.place) for file, part in parts} | {(own_file, own_place)}
    parts = {
        (f, part) for f, part in parts if not any((f, part.place[:end]) in outer for end in range(len(part.place)))
    }
    for file, part in sorted(parts, key=lambda each: _order(*each[1].place), reverse=True):
        if part.place:
            draft.change(file, edit.remove_value, part.place)
        else:
            draft.write(file, None)
    draft.remove(path)
    for file in files:
        draft.write(file, None)
    goes += _remove_broken(draft)
    if goes := [*goes, *sorted({part.words for _, part in parts if not part.words.endswith("in the legend")})]:
        ask(wish, f"Delete {wish.name}? This goes with it: {_listing(goes)}.", "Delete")
    _tell_of_scripts(draft, wish.name)
    return draft.store()


def remove_component(draft: Draft, entity: str, component: str, wish: Edit) -> None:
    draft.remove(("entities", entity, "components", component))
    if goes := _remove_broken(draft):
        ask(wish, f"Take {component} from {entity}? This goes with it: {_listing(goes)}.", "Remove")


def _remove_broken(draft: Draft) -> list[str]:
    """The rules and components that cannot do without what was taken, as trying the game shows. Tells which."""
    goes = set()
    while broken := _broken_parts(draft):
        for path in sorted(broken, key=lambda each: _order(*each), reverse=True):
            value = draft.get(path)
            whose = path[1] if path[0] == "entities" else "a placement"
            goes.add(f"the rule on {member(value, 'on')}" if path[-2] == "rules" else f"the {path[-1]} of {whose}")
            draft.remove(path)
    return sorted(goes)


def _broken_parts(draft: Draft) -> set[Path]:
    places = (_NEEDY.match(each.path) for each in _tried(draft).diagnostics if each.severity == "error")
    steps = (re.findall(r"\[([0-9]+)\]|([^.\[]+)", place[0]) for place in places if place)
    paths = {tuple(int(index) if index else key for index, key in each) for each in steps}
    return {path for path in paths if draft.get(path) is not None}


def _tried(draft: Draft) -> Validation:
    patches = None if draft.sources.is_hand_written else dict.fromkeys(IN_ORDER, b"")
    return validate(draft.view.files, patch_texts=patches, run_generators=True, audited=False)


def _keep_on_maps(draft: Draft, old: str, new: str) -> None:
    """An editor's map goes on using the old name, for an object, a tile or a layer, so `mapping` must translate it."""

    def count(game: Game | None, name: str) -> int:
        return sum(each.entity == name for level in game.levels for each in level.placements) if game else -1

    if not any(each.locked for each in written_maps(draft.view)):
        return
    wanted, placed = count(draft.game, old), count(_tried(draft).game, new)
    for table in ("objects", "values", "layers"):
        if placed < wanted and draft.get(path := ("mapping", table, old)) is None:
            before = dict(draft.written)
            draft.set(path, new)
            if (now := count(_tried(draft).game, new)) > placed:
                placed = now
            else:
                draft.go_back(before)
    if placed < wanted:
        raise GamekilnError(
            f"a map that is made elsewhere places {old} by that name", "keep the name, or change that map's script"
        )


def _listing(words: list[str]) -> str:
    return "; ".join(words[:_MOST_LISTED] + [f"{len(words) - _MOST_LISTED} more"] * (len(words) > _MOST_LISTED))


def keep_look(draft: Draft, original: str, name: str) -> None:
    """A drawing follows its entity's name, so under another name it has to be written down."""
    entity = draft.game.entities.get(original)
    if entity and isinstance(entity.sprite, GeneratedSprite):
        drawn = entity.sprite.model_dump(mode="json", exclude={"source"}, exclude_none=True)
        draft.set(("entities", name, "sprite"), {"generate": drawn})


def _start(sources: Sources, wish: Delete) -> tuple[Draft, Path]:
    sources.must_be_as_seen(*wish.seen)
    generated = () if sources.is_hand_written else member(sources.unpatched.graph, "entities")
    is_generated = wish.kind == "entity" and wish.name in generated
    draft = Draft(own(sources, as_list=True) if is_generated or wish.kind == "level" else sources)
    draft.keeps_levels = is_generated
    if wish.kind == "level":
        wish.name = listed_name(sources, wish.name)
        name_every_level(draft)
        return draft, level_path(draft, wish.name)
    if wish.name not in _names(draft, wish.kind):
        raise Refusal(404, f"there is no such {wish.kind}")
    return draft, (SECTIONS[wish.kind], wish.name)


def _names(draft: Draft, kind: Kind) -> list[str]:
    return [name for name, _, _ in levels(draft.graph)] if kind == "level" else list(draft.get((SECTIONS[kind],)) or ())


def _mentions(draft: Draft, wish: Delete, new: str) -> Iterator[tuple[str, Mention]]:
    tags = [tag for each in (draft.get(("entities",)) or {}).values() for tag in items(each, "tags")]
    is_tag = wish.kind == "entity" and wish.name in tags and wish.name not in draft.game.entities
    finder = Finder(wish.kind, wish.name, new, draft.manifest, draft.get(("tables",)), draft.editor.phrases, is_tag)
    reading = draft.view.patched
    for file in (*reading.files, *draft.patch_files):
        search = finder.in_level if file in reading.level_files else finder.in_graph
        yield from ((file, each) for each in search(draft.document(file)))
    for folder, within in (("checks", finder.in_check), ("replays", finder.in_recording)):
        for name in draft.sources.files.names(folder, ".json"):
            file = f"{folder}/{name}"
            yield from ((file, each) for each in within(draft.document(file), name.removesuffix(".json")))


def _order(*place: str | int) -> list[tuple[int, str]]:
    return [(step, "") if isinstance(step, int) else (-1, step) for step in place]


def _spell_out_defaults(draft: Draft, name: str) -> None:
    """A parameter may name the entity by its default alone, as a weapon's does its bullet."""
    for owner in list(draft.get(("entities",))):
        for component in draft.get(("entities", owner, "components")) or ():
            spec = draft.manifest.get(match(component, draft.manifest) or "")
            for each in spec.parameters.values() if spec else ():
                path = ("entities", owner, "components", component, each.name)
                if each.refers == "entity" and each.default == name and draft.get(path) is None:
                    draft.set(path, name)


def _free_heirs(draft: Draft, name: str) -> None:
    """What extended it keeps all that it had."""
    for heir, bases in draft.view.patched.family.bases.items():
        if bases[0] == name:
            whole = {key: value for key, value in draft.get(("entities", heir)).items() if fold(key) != "extends"}
            file, place = draft.home(("entities", heir))
            draft.change(file, edit.update_value, place, whole)
            draft.notes.append(f"{heir} started from {name}, and keeps what it had of it.")


def _clear_maps(draft: Draft, wish: Delete) -> list[str]:
    def becomes(found: Any, cell: str) -> str:
        swatch = found.legend.get(cell)
        return "" if swatch and swatch.entity == wish.name and not swatch.under else cell

    notes = len(draft.notes)
    counts = {name: repaint(draft, name, becomes) for name in _names(draft, "level")}
    del draft.notes[notes:]
    return [f"{count} on the map of {name}" for name, count in counts.items() if count]


def _own_files(draft: Draft, name: str) -> list[str]:
    """The level's file and its text map, unless another level has them too."""

    def files(level: str) -> set[str]:
        found = map_of(draft, level, locked_too=True)
        file, place = draft.home(found.path)
        return {*[file] * (not place), *[found.file] * (not found.locked and not found.place)}

    shared = {file for other in _names(draft, "level") if other != name for file in files(other)}
    return sorted(file for file in files(name) - shared if not file.startswith(".."))


def _tell_of_scripts(draft: Draft, name: str) -> None:
    """A script is the user's code, and is not rewritten."""
    files = draft.sources.files
    for folder, suffix in (("components", ".gd"), ("generators", ".py")):
        for file in (f"{folder}/{each}" for each in files.names(folder, suffix)):
            if re.search(rf"""["']{re.escape(name)}["']""", decode(files.read(file)).text):
                draft.notes.append(f"Your script {file} still names {name}.")
