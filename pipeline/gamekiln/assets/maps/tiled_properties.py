"""Tiled's custom properties. A map holds only those that were set: a class's other members are in the project file."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from typing import Any

from gamekiln.assets.maps.drawing import Omission, Property, Spot, Target
from gamekiln.assets.maps.nodes import MapError, Node
from gamekiln.assets.maps.tmx import read_tiled_file
from gamekiln.assets.maps.worlds import folders_above
from gamekiln.graph.report import Place
from gamekiln.graph.suggest import listing, quote
from gamekiln.system.errors import GamekilnError
from gamekiln.system.files import Files, beside, normalize

PROJECT_SUFFIX = ".tiled-project"
Targets = Mapping[int, Target]
"""Where each object is, by its id."""
_MOST_MEMBERS = 2000
"""Of one class, with those of the classes in it."""
_DEEPEST = 16


def class_of(node: Node) -> str:
    """Tiled 1.9 alone calls it `class`."""
    return node.text("class") or node.text("type")


def overlaid(*layers: tuple[Property, ...]) -> tuple[Property, ...]:
    """Of properties with one name, the last that was set; or else the first default, which is the outer class's."""
    found: dict[str, Property] = {}
    for each in (each for layer in layers for each in layer):
        if not (each.is_default and each.name in found):
            found[each.name] = each
    return tuple(found.values())


def types_for(map_file: str, project: str | None, files: Files, omissions: list[Omission]) -> "Types":
    """A project that the graph does not name may be any old file, so a fault in it is only a warning."""
    types = Types(omissions, told=project == "")
    if project:
        types.load(project, files)
    elif project is None and (found := project_for(map_file, files, omissions)):
        try:
            types.load(found, files)
            types.check()
        except GamekilnError as failure:
            problem = failure.diagnostics[0].message if isinstance(failure, MapError) else failure.message
            message = f"the defaults of classes are not imported, since {found} cannot be read: {problem}"
            omissions.append(Omission(message, "save the project again in Tiled", lambda: Place(found)))
            return Types(omissions, told=True)
    return types


def project_for(map_file: str, files: Files, omissions: list[Omission]) -> str | None:
    """A map does not name its project, so this is the nearest. Of several in one folder, the one that lists the map."""
    for folder in folders_above(map_file):
        found = [normalize(f"{folder}/{name}") for name in files.names(folder, PROJECT_SUFFIX)]
        fitting = [each for each in found if lists_map(each, map_file, files)] if found[1:] else found
        if len(fitting) == 1:
            return fitting[0]
        if found:
            message = f"the map may belong to any of {listing(found)}, so the defaults of its classes are not imported"
            omissions.append(Omission(message, 'name one as the map\'s "project"', lambda: Place(map_file)))
            return None
    return None


def lists_map(project: str, map_file: str, files: Files) -> bool:
    try:
        folders = read_tiled_file(project, files).items("folders", [])
    except GamekilnError:
        return False
    starts = (beside(project, str(each)) for each in folders)
    return any(start == "." or map_file.startswith(f"{start}/") for start in starts)


class Types:
    """The classes and enums of a project, and through them the properties of anything in its maps."""

    def __init__(self, omissions: list[Omission], told: bool = False) -> None:
        """`told`: the graph says that there is no project, so no type is missed."""
        self.file = ""
        self._omissions, self._told = omissions, told
        self._types: dict[str, Node] = {}
        self._missed: set[str] = set()
        self._defaults: dict[str, tuple[Property, ...]] = {}

    def load(self, file: str, files: Files) -> None:
        """Before version 1.9, classes were object types, in a file of their own."""
        self.file, root = file, read_tiled_file(file, files)
        roots = [root]
        if name := root.text("objectTypesFile"):
            old = files.find(beside(file, name), file)
            roots.insert(0, read_tiled_file(old, files) if files.kind(old) == "file" else root)
        self._types = {
            each.text("name"): each
            for one in roots
            for key in ("objecttypes", "propertyTypes")
            for each in one.children(key)
        }
        self._types.pop("", None)

    def check(self) -> None:
        for name in self._types:
            self.defaults(name)

    def defaults(self, name: str) -> tuple[Property, ...]:
        """Of a class. An object's class may be any text, so one that the project lacks is no loss."""
        if name not in self._defaults:
            self._defaults[name] = ()
            found: list[Property] = []
            for each in self._members("", name, {}, ()):
                found.append(each)
                if len(found) > _MOST_MEMBERS:
                    message = f"the class {quote(name)} has more than {_MOST_MEMBERS} members"
                    raise MapError(message, "use fewer", self._types[name].place(), "E_LIMIT")
            self._defaults[name] = tuple(found)
        return self._defaults[name]

    def of(self, node: Node, targets: Targets | None = None) -> tuple[Property, ...]:
        """The members of a class become `name.member`."""
        if isinstance(node.members.get("properties"), dict):  # As Tiled wrote them before 1.2.
            return tuple(Property(name, value, node.place) for name, value in _flat("", node.members["properties"]))
        return overlaid(tuple(self._listed("", node, targets or {})))

    def with_class(self, node: Node, name: str) -> tuple[Property, ...]:
        return overlaid(self.defaults(name), self.of(node))

    def _listed(self, prefix: str, node: Node, targets: Targets) -> Iterator[Property]:
        for each in node.children("properties"):
            name, value, kind = prefix + each.text("name", None), each.members.get("value"), _type_name(each)
            if not isinstance(value, dict) and each.text("type") != "class":
                yield from self._single(name, each, targets, each.place)
                continue
            self._miss(kind, "the members that were left at their defaults are", each.place)
            yield from (member._replace(name=f"{name}.{member.name}") for member in self.defaults(kind))
            if isinstance(value, dict):
                yield from self._given(f"{name}.", kind, value, targets, each.place)
            else:
                yield from self._listed(f"{name}.", each, targets)

    def _given(
        self, prefix: str, kind: str, values: dict[str, Any], targets: Targets, spot: Spot
    ) -> Iterator[Property]:
        """JSON gives the members of a class no types, so a reference or a colour is known only from the project."""
        members = {each.text("name"): each for each in self._declared(kind)}
        for name, value in values.items():
            member = members.get(name)
            if isinstance(value, dict):
                yield from self._given(f"{prefix}{name}.", _type_name(member) if member else "", value, targets, spot)
            elif member:
                given = Node(member.members | {"value": value}, member.file, lambda _: spot())
                yield from self._single(prefix + name, given, targets, spot)
            else:
                yield Property(prefix + name, value, spot)

    def _members(self, prefix: str, kind: str, changes: dict[str, Any], around: tuple[str, ...]) -> Iterator[Property]:
        """`changes` are what the class around this one sets."""
        for each in self._declared(kind) if kind not in around and len(around) < _DEEPEST else ():
            name = each.text("name", None)
            value = changes.get(name, each.members.get("default", each.members.get("value")))
            if each.text("type") == "class":
                inner = _merged(each.members.get("value"), changes.get(name))
                yield from self._members(f"{prefix}{name}.", _type_name(each), inner, (*around, kind))
                yield Property(prefix + name, "", each.place, is_default=True)  # It counts toward the limit.
            else:
                member = Node(each.members | {"value": value}, each.file, each.locate, each.path)
                found = self._single(prefix + name, member, {}, each.place)
                yield from (one._replace(is_default=True) for one in found)

    def _declared(self, kind: str) -> list[Node]:
        return self._types[kind].children("members") if kind in self._types else []

    def _single(self, name: str, node: Node, targets: Targets, spot: Spot) -> Iterator[Property]:
        value, kind = _typed(node, targets), _type_name(node)
        enum = self._types.get(kind)
        if enum and isinstance(value, int | str):
            yield Property(name, value, spot, words=_enum_words(enum, value))
        elif value is not None:
            if isinstance(value, int):
                self._miss(kind, "the names of its values are", spot)
            yield Property(name, value, spot)

    def _miss(self, kind: str, what: str, spot: Spot) -> None:
        if kind and kind not in self._types and kind not in self._missed and not self._told:
            self._missed.add(kind)
            lack = f"{posixpath.basename(self.file)} does not have" if self.file else "no project file was found for"
            hint = (
                "copy the .tiled-project into the game's folder, or name it as the map's \"project\"; "
                'to do without, write "project": "none"'
            )
            self._omissions.append(Omission(f"{lack} the type {quote(kind)}, so {what} not imported", hint, spot))


def _type_name(node: Node) -> str:
    """Maps spell it one way, and projects another."""
    return node.text("propertytype") or node.text("propertyType")


def _merged(under: Any, over: Any) -> dict[str, Any]:
    below, above = (dict(each) if isinstance(each, dict) else {} for each in (under, over))
    return below | {
        key: _merged(below.get(key), each) if isinstance(each, dict) else each for key, each in above.items()
    }


def _enum_words(enum: Node, value: int | str) -> tuple[str, ...]:
    names = [str(each) for each in enum.items("values", [])]
    if isinstance(value, str):
        return tuple(filter(None, value.split(",") if enum.flag("valuesAsFlags") else [value]))
    if enum.flag("valuesAsFlags"):
        return tuple(name for bit, name in enumerate(names) if value >> bit & 1)
    return (names[value] if 0 <= value < len(names) else str(value),)


def _flat(prefix: str, members: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in members.items():
        yield from _flat(f"{prefix}{name}.", value) if isinstance(value, dict) else [(prefix + name, value)]


def _typed(node: Node, targets: Targets) -> Any:
    """None for a colour or a reference that is not set."""
    match node.text("type").strip().lower():
        case "int":
            return node.whole("value", 0)
        case "float":
            return node.number("value", 0)
        case "bool":
            return node.flag("value")
        case "object":
            return targets.get(node.whole("value", 0))
        case "color":  # Tiled puts alpha first.
            return re.sub(r"^#(?i:ff|(..))(......)$", r"#\2\1", node.text("value")) or None
        case "list":
            return [_typed(item, targets) for item in node.children("value")] if node.members.get("value") else []
    value = node.members.get("value")
    return "" if value is None else value
