"""One entry of `levels` that stands for every level of a world. It is written out before anything reads the graph."""

from contextlib import suppress
from typing import Any

from gamekiln.assets.maps.csv_map import is_csv
from gamekiln.assets.maps.sources import editor_map, names_whole_world
from gamekiln.assets.maps.tmx import read_tiled_file
from gamekiln.assets.maps.worlds import Member, chosen, is_ldtk, is_world, level_name, members, short_name
from gamekiln.graph import limits
from gamekiln.graph.locate import Locator
from gamekiln.graph.paths import Path
from gamekiln.graph.suggest import fold, match
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import beside, is_relative

_Identity = tuple[str, str]
"""A Tiled map's file; or an LDtk project's, and the level's name."""


def spread(entries: list[tuple[Path, Any]], locator: Locator) -> list[tuple[Path, Any]]:
    """Each level, with the path of the entry that it comes from. One that cannot be read stays, to be reported."""
    worlds = {path: _taken_by(entry, path, locator) for path, entry in entries if names_whole_world(entry)}
    every = {_of(member): member for levels in worlds.values() for member in levels}
    alone = {path: _identity(entry, path, locator) for path, entry in entries if path not in worlds}
    names = {str(each.get(match("name", each))).lower() for _, each in entries if isinstance(each, dict)}
    taken = set(alone.values())
    found: list[tuple[Path, Any]] = []
    for path, entry in entries:
        if (listed := alone.get(path)) and listed in every:  # Listed by itself, it is still a part of its world.
            found.append((path, _joined(entry if match("name", entry) else _named(entry, every[listed], names))))
        elif not worlds.get(path):
            found.append((path, entry))
        for member in worlds.get(path, ()):
            if _of(member) not in taken and len(found) <= limits.LEVELS:
                taken.add(_of(member))
                found.append((path, _joined(_named(entry, member, names), level=member.name)))
    return found


def _of(member: Member) -> _Identity:
    return (member.file, "") if member.file else (member.node.file, member.name)


def _file_and_level(entry: Any, path: Path, locator: Locator) -> tuple[str, str | None]:
    source = {fold(key): value for key, value in editor_map(entry).items()}
    name, level = source.get("file"), source.get("level")
    if not isinstance(name, str) or not is_relative(name) or not isinstance(level, str | None):
        raise GamekilnError("this names no file")
    return locator.files.find(beside(locator.file_of((*path, "map", "file")), name)), level


def _identity(entry: Any, path: Path, locator: Locator) -> _Identity | None:
    with suppress(GamekilnError):
        file, level = _file_and_level(entry, path, locator)
        if is_csv(file):
            return None
        root = read_tiled_file(file, locator.files)
        return _of(chosen(members(root, locator.files), level, file)) if is_ldtk(root) or is_world(file) else (file, "")
    return None


def _taken_by(entry: Any, path: Path, locator: Locator) -> list[Member]:
    with suppress(GamekilnError):
        file, level = _file_and_level(entry, path, locator)
        world = fold((level or "").strip().removesuffix("*"))
        found = members(read_tiled_file(file, locator.files), locator.files)
        return [each for each in found if fold(each.name).startswith(world)]
    return []


def _joined(entry: dict[str, Any], **changes: str) -> dict[str, Any]:
    source = editor_map(entry)
    source = source | {match(key, source) or key: value for key, value in changes.items()}
    return entry | {match("map", entry) or "map": {match("join", source) or "join": True} | source}


def _named(entry: dict[str, Any], member: Member, names: set[str]) -> dict[str, Any]:
    """The entry's own name, if it has one, goes before the level's."""
    key = match("name", entry) or "name"
    if not isinstance(prefix := entry.get(key) or "", str):
        return entry
    short, full = (level_name(f"{prefix}_{each}") for each in (short_name(member), member.name))
    options = (short, *([] if member.file else [full]), *(f"{short}_{number}" for number in range(2, len(names) + 3)))
    name = next(each for each in options if each.lower() not in names)
    names.add(name.lower())
    return entry | {key: name}
