"""Tiled's XML files (maps, tilesets and templates), in the shape of its JSON ones."""

import re
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any
from xml.parsers import expat

from gamekiln.assets.maps.nodes import RESAVE, MapError, Node, json_node
from gamekiln.graph import limits
from gamekiln.graph.paths import Path
from gamekiln.graph.report import Place
from gamekiln.graph.text import decode, with_lf
from gamekiln.system.files import Files

_PLACE = "@place"
_MOST_ELEMENTS = 200_000
"""A polygon's corners count as elements."""
_MOST_TAGS = 1_000_000
"""With those of the layer format that has one for every cell."""
_LAYER_TYPES = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
_LISTS = {"tileset": "tilesets", "tile": "tiles", "object": "objects", "chunk": "chunks"}
_LISTS |= {"objecttype": "objecttypes", "property": "members"}


@dataclass(slots=True)
class _Element:
    tag: str
    attributes: dict[str, str]
    place: Place
    children: list["_Element"] = field(default_factory=list)
    text: list[str] = field(default_factory=list)
    gids: list[str] = field(default_factory=list)


def read_tiled_file(path: str, files: Files) -> Node:
    """By its contents, since people name both formats as they please."""
    return _parse(path, files.read(path))


@lru_cache(maxsize=32)
def _parse(file: str, data: bytes) -> Node:
    text = with_lf(decode(data).text).rstrip("\x1a\x00")
    first, suffix = text.lstrip("\ufeff \t\n")[:1], file.lower().rpartition(".")[2]
    if not first or (suffix in ("tmx", "tsx", "tx") and first not in "<{/"):
        editor = "LDtk" if suffix.startswith("ldtk") else "Tiled"
        message = "this is not a file that Tiled wrote" if first else "the file is empty"
        raise MapError(message, f"save it again in {editor}, or bring back an earlier copy", Place(file))
    if first != "<":
        return json_node(file, data)
    root = _elements(file, text)
    members = _as_json(root) | {"type": root.tag}
    return Node(members, file, partial(_place, members))


def _elements(file: str, text: str) -> _Element:
    if text.count("<") > _MOST_TAGS:
        hint = "choose CSV or Base64 as the map's Tile Layer Format, or split it up"
        raise MapError(f"the file has more than {_MOST_TAGS} tags", hint, Place(file), "E_LIMIT")
    parser = expat.ParserCreate("utf-8")
    parser.buffer_text = True
    body = text.lstrip("\ufeff \t\n")
    lines_before = text.count("\n", 0, len(text) - len(body))
    stack = [_Element("", {}, Place(file))]
    count = sum(text.count(",", *corners.span()) for corners in re.finditer("points=[^=>]*", text))

    def here() -> Place:
        return Place(file, parser.CurrentLineNumber + lines_before, parser.CurrentColumnNumber + 1)

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal count
        parent = stack[-1]
        if tag == "tile" and parent.tag in ("data", "chunk"):  # One for every cell, so they are kept small.
            parent.gids.append(attributes.get("gid", "0"))
            stack.append(parent)
        else:
            count += 1
            stack.append(_Element(tag.rpartition(":")[2], attributes, here()))
            parent.children.append(stack[-1])
        if count > _MOST_ELEMENTS or len(stack) > limits.JSON_DEPTH:
            message = f"the file has more than {_MOST_ELEMENTS} elements, or nests them {limits.JSON_DEPTH} deep"
            raise MapError(message, "split it up", here(), "E_LIMIT")

    def refuse_entity(*_: object) -> None:
        raise MapError("the file declares an XML entity, which Tiled never does", RESAVE, here())

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: stack.pop()
    parser.CharacterDataHandler = lambda characters: stack[-1].text.append(characters)
    parser.EntityDeclHandler = refuse_entity
    try:
        parser.Parse(body.encode(errors="replace"), True)
    except expat.ExpatError as problem:
        place = Place(file, problem.lineno + lines_before, problem.offset + 1)
        raise MapError(f"this is not well-formed XML: {expat.ErrorString(problem.code)}", RESAVE, place) from None
    return stack[0].children[0]


def _as_json(element: _Element) -> dict[str, Any]:
    members: dict[str, Any] = {**element.attributes, _PLACE: element.place}
    if element.tag in ("map", "group"):
        members["layers"] = []
    if element.tag in ("data", "chunk"):
        members |= {"data": element.gids or "".join(element.text), "data_line": element.place.line}
    elif element.tag == "property" and "value" not in members:
        members["value"] = "".join(element.text)
    inner: dict[str, list[Any]] = {}
    for child in element.children:
        if child.tag in _LAYER_TYPES:
            inner.setdefault("layers", []).append(_as_json(child) | {"type": _LAYER_TYPES[child.tag]})
        elif element.tag == "template":
            members[child.tag] = _as_json(child)
        elif child.tag in _LISTS:
            inner.setdefault(_LISTS[child.tag], []).append(_as_json(child))
        elif child.tag == "item":
            inner.setdefault("value", []).append(_as_json(child))
        else:
            members |= _detail(child)
    return members | inner


def _detail(child: _Element) -> dict[str, Any]:
    """What a child element is in JSON, where it is members of its parent."""
    match child.tag:
        case "properties":
            return {"properties": [_as_json(each) for each in child.children]}
        case "data":
            return {key: value for key, value in _as_json(child).items() if key != _PLACE}
        case "polygon" | "polyline":
            pairs = (pair.partition(",") for pair in child.attributes.get("points", "").split())
            return {child.tag: [{"x": x, "y": y} for x, _, y in pairs]}
        case "text":
            return {"text": {"text": "".join(child.text)}}
        case "image":
            size = {f"image{key}": child.attributes.get(key) for key in ("width", "height")}
            return {
                "image": child.attributes.get("source", ""),
                "transparentcolor": child.attributes.get("trans"),
                **size,
            }
        case "tileoffset":
            return {child.tag: _as_json(child)}
        case "animation":
            return {child.tag: [_as_json(each) for each in child.children]}
        case "ellipse" | "point":
            return {child.tag: True}
    return {}


def _place(root: dict[str, Any], path: Path) -> Place:
    value: Any = root
    place: Place = root[_PLACE]
    for step in path:
        try:
            value = value[step]
        except (LookupError, TypeError):
            break
        place = value.get(_PLACE, place) if isinstance(value, dict) else place
    return place
