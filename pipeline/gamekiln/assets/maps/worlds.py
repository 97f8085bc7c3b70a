"""Files that hold several levels, and where each level lies: LDtk projects, and Tiled's .world files."""

import math
import posixpath
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from gamekiln.assets.maps.drawing import Omission, Point
from gamekiln.assets.maps.nodes import MapError, Node, read_json_node
from gamekiln.assets.maps.tmx import read_tiled_file
from gamekiln.graph import limits
from gamekiln.graph.suggest import did_you_mean, listing, match, quote
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, beside, normalize, portable

WORLD_SUFFIX = ".world"
_MAP_SUFFIXES = (".tmx", ".tmj", ".json", ".xml")
_PATTERN_SECONDS = 2


class Member(NamedTuple):
    """One level of a file."""

    name: str
    """What the graph's `level` calls it."""
    node: Node
    """LDtk's level, perhaps only a stub; or the entry of a Tiled world."""
    world: str
    corner: Point | None
    """In the editor's pixels."""
    file: str = ""
    """A Tiled world's map."""


class OpenedMap(NamedTuple):
    root: Node
    """Tiled's map, or LDtk's project."""
    level: Node | None = None
    """LDtk's level, with its layers."""
    member: Member | None = None
    omissions: tuple[Omission, ...] = ()


def is_ldtk(root: Node) -> bool:
    return "defs" in root or "layerInstances" in root or root.file.lower().endswith((".ldtk", ".ldtkl"))


def is_world(file: str) -> bool:
    return file.lower().endswith(WORLD_SUFFIX)


def open_map(file: str, wanted: str | None, files: Files) -> OpenedMap:
    root = read_tiled_file(file, files)
    if not (is_ldtk(root) or is_world(file)):
        return OpenedMap(root, member=_in_some_world(file, files))
    found = members(root, files)
    member = chosen(found, wanted, file)
    omissions: tuple[Omission, ...] = ()
    if wanted is None and (others := [each.name for each in found[1:]]):
        message = f"only the first level, {quote(member.name)}, is imported, and not {listing(others)}"
        omissions = (Omission(message, 'choose one with "level", or take them all with "level": "*"', root.place),)
    if not member.file:
        return OpenedMap(root, _with_layers(member.node, files), member, omissions)
    if not member.file.isprintable() or files.kind(member.file) != "file":
        hint = "copy it to that path, or take it out of the world in Tiled"
        raise MapError(f"the world's map {quote(member.file)} is missing", hint, member.node.place())
    return OpenedMap(read_tiled_file(member.file, files), None, member, omissions)


def members(root: Node, files: Files) -> list[Member]:
    """In the editor's order."""
    if is_world(root.file):
        found, hint = _tiled_members(root, files), "add one in Tiled, or mend the pattern"
    elif "layerInstances" in root:
        raise GamekilnError(f"{root.file} is one level of a project", 'name the .ldtk file, and add "level"')
    elif is_ldtk(root):
        root.check_version("jsonVersion", "LDtk")
        found, hint = list(_ldtk_members(root, "", root)), "add one in LDtk"
        for world in root.children("worlds"):
            found += _ldtk_members(world, f"{world.text('identifier')}/", root)
    else:
        raise GamekilnError("a Tiled map is one level", 'remove "level", or name the .world file')
    if not found:
        raise MapError(f"the {'world' if is_world(root.file) else 'project'} has no levels", hint, root.place())
    return found


def chosen(found: list[Member], wanted: str | None, file: str) -> Member:
    if wanted is None:
        return found[0]
    levels = {each.name: each for each in found}
    fitting = [name for name, each in levels.items() if any(match(wanted, [word]) for word in _spellings(each))]
    name = wanted if wanted in levels else fitting[0] if len(fitting) == 1 else None
    if name is None:
        message = f"{file} has {'more than one' if fitting else 'no'} level {quote(wanted)}"
        raise GamekilnError(message, did_you_mean(wanted, fitting or levels))
    return levels[name]


def short_name(member: Member) -> str:
    name = member.name.rpartition("/")[2]
    return posixpath.splitext(name)[0] if member.file else name


def level_name(text: str) -> str:
    """The nearest that a graph's level can be called."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    name = re.sub(r"[^A-Za-z0-9_-]+", "_", plain).lstrip("_-")[:56].rstrip("_") or "room"
    return name if portable(name) == name else f"{name}_room"


def folders_above(file: str) -> Iterator[str]:
    """From its own up to the game's. Outside the game's folder, only its own."""
    folder = posixpath.dirname(file)
    yield folder or "."
    while folder and not file.startswith("../") and folder != posixpath.dirname(folder):
        folder = posixpath.dirname(folder)
        yield folder or "."


def _spellings(member: Member) -> tuple[str, ...]:
    return member.name, member.name.rpartition("/")[2], short_name(member)


def _ldtk_members(world: Node, prefix: str, project: Node) -> Iterator[Member]:
    """In a linear layout the file has no positions: levels follow one another, flush at the top or the left."""
    layout, along = world.text("worldLayout").strip().lower(), 0
    grid = project.whole("defaultGridSize", 16, low=1)
    for level in world.children("levels"):
        corner: Point | None = None
        if layout.startswith("linear"):
            upright = layout == "linearvertical"
            corner = (0, along) if upright else (along, 0)
            along += math.ceil(level.number("pxHei" if upright else "pxWid", 0) / grid) * grid
        elif "worldX" in level and "worldY" in level:
            corner = level.number("worldX"), level.number("worldY")
        depth = level.whole("worldDepth", 0)
        yield Member(prefix + level.text("identifier", None), level, f"{prefix}{depth or ''}", corner)


def _with_layers(level: Node, files: Files) -> Node:
    """With "Save levels to separate files", the project has only a stub."""
    if "layerInstances" in level or not (name := level.text("externalRelPath")):
        return level
    path = files.find(beside(level.file, name), level.file)
    if not name.isprintable() or files.kind(path) != "file":
        hint = "copy the project's folder of .ldtkl files along with it"
        raise MapError(f"the level's file {quote(path)} is missing", hint, level.place("externalRelPath"))
    return read_json_node(path, files)


def _tiled_members(world: Node, files: Files) -> list[Member]:
    found: dict[str, Member] = {}
    for entry in world.children("maps"):
        name = normalize(entry.text("fileName", None))
        file = files.find(beside(world.file, name), world.file)
        found.setdefault(file, Member(name, entry, "", (entry.number("x", 0), entry.number("y", 0)), file))
    for pattern in world.children("patterns"):
        for member in _matching(pattern, files):
            found.setdefault(member.file, member)
    if len(found) > limits.PLACEMENTS:
        raise MapError(f"the world has more than {limits.PLACEMENTS} maps", "split it up", world.place(), "E_LIMIT")
    return list(found.values())


def _matching(pattern: Node, files: Files) -> list[Member]:
    """The maps beside the world whose names hold a column and a row, in reading order."""
    import regex

    hint = 'write two groups, for x and y, as in "map-(\\\\d+)-(\\\\d+)\\\\.tmx"'
    names = files.names(posixpath.dirname(pattern.file) or ".", *_MAP_SUFFIXES)
    try:
        expression = regex.compile(pattern.text("regexp", None)[:1000])
        hits = [(name, expression.search(name, timeout=_PATTERN_SECONDS)) for name in names]
    except (regex.error, TimeoutError, RecursionError) as problem:
        raise MapError(f"this pattern cannot be used: {problem}", hint, pattern.place("regexp")) from None
    if expression.groups != 2:
        raise MapError(f"this pattern has {expression.groups} groups, not 2", hint, pattern.place("regexp"))
    found = []
    for name, hit in hits:
        if hit and all(re.fullmatch(r"[-+]?[0-9]{1,9}", each or "") for each in hit.groups()):
            x, y = (
                int(number) * pattern.number(f"multiplier{axis}", 1) + pattern.number(f"offset{axis}", 0)
                for number, axis in zip(hit.groups(), "XY", strict=True)
            )
            found.append(((y, x), Member(name, pattern, "", (x, y), beside(pattern.file, name))))
    return [member for _, member in sorted(found, key=lambda each: each[0])]


def _in_some_world(file: str, files: Files) -> Member | None:
    """A map does not name its world, so those around it are asked. The graph names none of them, so none may fail."""
    for folder in folders_above(file):
        for name in files.names(folder, WORLD_SUFFIX):
            with suppress(GamekilnError):
                found = _tiled_members(read_json_node(normalize(f"{folder}/{name}"), files), files)
                if member := next((each for each in found if each.file == file), None):
                    return member
    return None
