"""Adding, copying and reordering levels, and taking them out of a pack."""

import posixpath
import re
from collections.abc import Iterator
from itertools import count
from typing import Any, Literal

from gamekiln.design.origin import GRAPH
from gamekiln.design.owned import FIRST, LONE
from gamekiln.graph import edit
from gamekiln.graph.model import SOLID, Level
from gamekiln.graph.paths import Path, is_within, spell
from gamekiln.graph.suggest import fold, match
from gamekiln.studio.graph_edit import Draft, must_be_new, value_at
from gamekiln.studio.grids import Run, map_of, remove_doors, with_runs, write_grid
from gamekiln.studio.guard import Refusal
from gamekiln.studio.legend import Speller
from gamekiln.studio.owning import ask, own
from gamekiln.studio.sources import Edit, Sources, Stored, items, levels, member
from gamekiln.system.errors import GamekilnError

_WINS = re.compile(r"\s*win\s*\(\s*\)\s*", re.IGNORECASE)
_ENDS = re.compile(r"\b(win|next_level|goto_level)\s*\(", re.IGNORECASE)


class AddLevel(Edit):
    name: str
    like: str
    """The level that it is a copy of, or else takes its legend and its way of ending from."""
    is_copy: bool = False


class MoveLevel(Edit):
    name: str
    by: Literal[-1, 1]


def level_path(draft: Draft, name: str) -> Path:
    for each, path, _ in levels(draft.graph):
        if each == name:
            return path
    raise Refusal(404, "there is no such level")


def listed_name(sources: Sources, name: str) -> str:
    """A lone level from a prompt has another name once it is one of a list."""
    return FIRST if name == LONE and not sources.is_hand_written and "level" in sources.patched.graph else name


def add(sources: Sources, wish: AddLevel) -> Stored:
    sources.label = f"Add the level {wish.name}"
    sources.must_be_as_seen(*wish.seen)
    like = listed_name(sources, wish.like)
    draft = Draft(own(sources, like, as_list=True))
    _refuse_packs(draft)
    must_be_new(wish.name, [name for name, _, _ in levels(draft.graph)], "level")
    if sources.is_hand_written:
        _lead_on(draft)
        _into_a_list(draft)
    fresh = None if wish.is_copy else _fresh(draft, like, wish.name)
    if fresh:
        draft.append(("levels",), fresh)
    else:
        _copy(draft, like, wish.name)
    return draft.store()


def move(sources: Sources, wish: MoveLevel) -> Stored:
    sources.label = f"Move {wish.name} {'earlier' if wish.by < 0 else 'later'}"
    sources.must_be_as_seen(*wish.seen)
    draft = Draft(own(sources))
    name_every_level(draft)
    path = level_path(draft, wish.name)
    to = int(path[-1]) + wish.by if len(path) > 1 else -1
    if not 0 <= to < len(items(draft.graph, "levels")):
        raise GamekilnError(f"{wish.name} can go no further that way")
    if max(to, to - wish.by) == len(items(draft.graph, "levels")) - 1:
        _lead_on(draft)
    draft.move(path, ("levels", to))
    return draft.store()


def unpack(sources: Sources, wish: Edit) -> Stored:
    sources.label = "Take the levels out of their pack"
    sources.must_be_as_seen(*wish.seen)
    draft = Draft(sources)
    ask(wish, "The levels are copied into the game, and no longer follow the pack's file, which stays.", "Copy them")
    game = draft.game
    _into_a_list(draft)
    for _, path, entry in reversed(list(levels(draft.graph))):
        if not is_pack(draft, entry):
            continue
        was = spell(path) if match("levels", sources.patched.graph) else "level"
        kept = {key: value for key, value in _members(entry) if fold(key) not in draft.editor.pack_keys}
        file, place = draft.entry(path)
        draft.change(file, edit.remove_value, place)
        for at, level in enumerate((each for each in game.levels if is_within(each.path, was)), int(place[-1])):
            speller = Speller(draft, member(entry, "legend"))
            rows = speller.rows(_cells(level))
            whole = (
                {"name": level.name} | kept | {"name": level.name, "title": level.title} | speller.own | {"map": rows}
            )
            end = len(value_at(draft.document(file), place[:-1]))
            draft.change(file, edit.set_value, (*place[:-1], end), whole)
            draft.change(file, edit.move_value, (*place[:-1], end), at)
    return draft.store()


def is_pack(draft: Draft, entry: Any) -> bool:
    return isinstance(entry, str) or any(member(entry, key) for key in draft.editor.pack_keys)


def name_every_level(draft: Draft) -> None:
    """One with no name is called after its place in the list, which is about to change."""
    _refuse_packs(draft)
    for name, path, level in list(levels(draft.graph)):
        if not member(level, "name") and path != ("level",):
            draft.set((*path, "name"), name)


def _refuse_packs(draft: Draft) -> None:
    listed = list(levels(draft.graph))
    if any(is_pack(draft, entry) for _, _, entry in listed):
        raise GamekilnError("this game takes levels from a pack", "take them out of it first")
    if len({draft.home(path) for _, path, _ in listed}) < len(listed):
        raise GamekilnError("this game's levels are those of an editor's world", "change them in that editor")


def _members(entry: Any) -> Any:
    return entry.items() if isinstance(entry, dict) else ()


def _cells(level: Level) -> list[list[Any]]:
    cells: list[list[Any]] = [["solid" if cell == SOLID else [] for cell in row] for row in level.rows]
    for each in level.placements:
        cells[each.row][each.column].append(each.entity)
    return [[cell or "empty" for cell in row] for row in cells]


def _into_a_list(draft: Draft) -> None:
    """The lone level keeps its name, by which patches and checks now know it."""
    if match("levels", draft.graph):
        return
    name, path, level = next(levels(draft.graph))
    if isinstance(level, dict) and not is_pack(draft, level):
        draft.set((*path, "name"), name)
    holders = [(*draft.entry(path), None), *((file, path, name) for file in draft.patch_files)]
    checks = [f"checks/{each}" for each in draft.sources.files.names("checks", ".json")]
    for file, place, key in [*holders, *((file, ("overrides", "level"), name) for file in checks)]:
        if value_at(draft.document(file), place) is not None:
            draft.change(file, edit.wrap_value, place, key)
            draft.change(file, edit.rename_key, place, "levels")
    for file in draft.patch_files:
        for notes in ("reasons", "was"):
            for key in member(draft.document(file), notes) or ():
                if key.startswith("level."):
                    draft.change(file, edit.rename_key, (notes, key), f"levels.{name}{key.removeprefix('level')}")


def _lead_on(draft: Draft) -> None:
    """What won the game in its last level must now lead to the next. After the last, that wins too."""
    listed = list(levels(draft.graph))
    holders = [listed[-1][1], *[()] * (len(listed) == 1)]
    for path, action in [each for holder in holders for each in _actions(draft, holder)]:
        if _WINS.fullmatch(action):
            draft.set(path, "next_level()")
            draft.notes[:] = ["What won the game now leads to the next level, and wins after the last."]


def _actions(draft: Draft, holder: Path) -> Iterator[tuple[Path, str]]:
    for at, rule in enumerate(items(draft.get(holder), "rules")):
        for key in ("do", "else"):
            path, value = (*holder, "rules", at, key), member(rule, key)
            if isinstance(value, list):
                yield from (((*path, step), str(each)) for step, each in enumerate(value))
            elif value:
                yield path, str(value)


def _fresh(draft: Draft, like: str, name: str) -> dict[str, Any] | None:
    game, source = draft.game, draft.get(level_path(draft, like))
    level = next(each for each in game.levels if each.name == like)
    own_rules = [rule for rule in items(source, "rules") if _ENDS.search(repr(rule))]
    endings = [rule for rule in (*items(draft.graph, "rules"), *own_rules) if _ENDS.search(repr(rule))]
    words = {
        fold(word) for rule in endings for word in re.findall(r"\w+", f"{member(rule, 'on')} {member(rule, 'if')}")
    }
    placed = dict.fromkeys(each.entity for each in level.placements)
    enders = [each for each in placed if words & {fold(each), *map(fold, game.entities[each].tags)}]
    cells = draft.editor.new_map(
        game, level, [each for each in enders if each not in (game.player, game.second_player)]
    )
    if cells is None:
        return None
    plain = {key: value for key, value in _members(member(source, "legend")) if not isinstance(value, dict)}
    speller = Speller(draft, plain)
    rows = speller.rows(cells)
    return {"name": name, "title": title_from(name), **speller.own, "map": rows} | (
        {"rules": own_rules} if own_rules else {}
    )


def title_from(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[0-9])|[_-]+", " ", name).strip().capitalize()


def _copy(draft: Draft, like: str, name: str) -> None:
    """It is written beside the other, so that the files that it names are found. It joins no rooms."""
    found = map_of(draft, like, locked_too=True)
    (file, place), (holder, entry) = draft.home(found.path), draft.entry(found.path)
    changed: dict[str, Any] = {"name": name, "title": title_from(name)}
    if not found.locked and not found.place:
        map_file = _free_file(draft, found.file, name)
        draft.write(map_file, draft.read(found.file))
        changed["map"] = posixpath.relpath(map_file, posixpath.dirname(file) or ".")
    if place:
        written = value_at(draft.document(file), place)
        copy: Any = changed | {key: value for key, value in written.items() if fold(key) not in (*changed, "edges")}
    else:
        own_file = _free_file(draft, file, name)
        draft.write(own_file, draft.read(file))
        draft.change(own_file, edit.remove_value, ("edges",))
        for key, value in changed.items():
            draft.change(own_file, edit.set_value, (key,), value)
        copy = posixpath.relpath(own_file, posixpath.dirname(holder) or ".")
    if posixpath.dirname(holder) == posixpath.dirname(GRAPH):
        draft.append(("levels",), copy)
    else:
        name_every_level(draft)
        draft.change(holder, edit.set_value, (*entry[:-1], len(value_at(draft.document(holder), entry[:-1]))), copy)
    draft.copy_patches(found.path, name)
    if remove_doors(draft, name, like) or member(found.source, "edges"):
        draft.notes.append(f"{name} has none of the ways that lead from {like} to other rooms.")
    _place_player(draft, like, name)


def _place_player(draft: Draft, like: str, name: str) -> None:
    """A room need not place the player, but a level by itself must. It starts where one came into the room."""
    found, player = map_of(draft, name, locked_too=True), draft.game.player
    symbols = [symbol for symbol, swatch in found.legend.items() if player and swatch.entity == player]
    listed = [member(each, "entity") for each in items(found.source, "placements")]
    if symbols and player not in listed and not any(cell in symbols for row in found.grid for cell in row):
        placed = next(each for each in draft.game.levels if each.name == like).placements
        runs = [Run(column=each.column, row=each.row, symbol=symbols[0]) for each in placed if each.entity == player]
        write_grid(draft, found, with_runs(found, runs))


def _free_file(draft: Draft, beside: str, name: str) -> str:
    folder, suffix = posixpath.dirname(beside), posixpath.splitext(beside)[1]
    names = (posixpath.join(folder, f"{name}{f'-{at}' * (at > 1)}{suffix}") for at in count(1))
    return next(each for each in names if draft.view.files.kind(draft.view.files.find(each)) == "absent")
