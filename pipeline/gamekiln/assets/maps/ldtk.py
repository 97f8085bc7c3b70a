"""One level of an LDtk project."""

import re
from collections.abc import Iterator
from functools import cache, partial
from typing import Any

from gamekiln.assets.maps.drawing import (
    Drawing,
    Flips,
    Layer,
    Patch,
    Property,
    Target,
    Thing,
    Value,
    named,
    rectangle,
)
from gamekiln.assets.maps.nodes import RESAVE, Budget, MapError, Node, check_objects, whole_numbers
from gamekiln.graph.suggest import quote
from gamekiln.graph.text import load_document

_FLIPPED = 2**40
"""A tile's flips are kept above its number."""


def read_ldtk(project: Node, level: Node) -> Drawing:
    instances = level.children("layerInstances", required=True)
    check_objects(instances, "entityInstances")
    definitions, budget = project.child("defs"), Budget()
    things = (thing for instance in instances for thing in _outlines(instance))
    targets = {
        each.text("iid"): Target((box[0][0] + box[2][0]) / 2, (box[0][1] + box[2][1]) / 2, id=each.text("iid"))
        for each, box in things
    }
    # LDtk lists the top layer first.
    layers = [_layer(instance, definitions, targets, budget) for instance in reversed(instances)]
    grid = project.whole("defaultGridSize", 16, low=1)
    properties = _fields(level, grid, (0, 0), targets)
    if picture := level.text("bgRelPath"):
        properties += (Property("background", picture, level.place),)
    size = level.whole("pxWid", low=1), level.whole("pxHei", low=1)
    return Drawing(level.place, (grid, grid), size, layers, properties)


def _layer(instance: Node, definitions: Node, targets: dict[str, Target], budget: Budget) -> Layer:
    grid, offset = instance.whole("__gridSize", low=1), _offset(instance)
    layer = Layer((instance.text("__identifier", None),), instance.place, (grid, grid), offset, node=instance)
    match instance.text("__type", None).strip().lower():
        case "intgrid":
            width, height = instance.whole("__cWid", low=1), instance.whole("__cHei", low=1)
            budget.spend(width * height, instance.place)
            numbers = whole_numbers(instance.items("intGridCsv"), instance, "intGridCsv")
            if len(numbers) != width * height:
                message = f"this should hold {width}x{height} = {width * height} cells, and holds {len(numbers)}"
                raise MapError(message, RESAVE, instance.place("intGridCsv"))
            layer.patches = [Patch(0, 0, width, numbers, partial(instance.place, "intGridCsv"))]
            layer.value_of = partial(_grid_value, _defined(definitions, "layers", instance.whole("layerDefUid", -1)))
        case "tiles":
            layer.patches = [_tile(tile, grid) for tile in instance.children("gridTiles")]
            tileset = _defined(definitions, "tilesets", instance.whole("__tilesetDefUid", -1))
            layer.value_of = partial(_tile_value, tileset)
        case "entities":
            for entity, outline in _outlines(instance):
                tags = (str(tag) for tag in entity.items("__tags", []))
                names = named(entity.text("__identifier", None), *tags)
                fields = _fields(entity, grid, offset, targets)
                layer.things.append(Thing(names, outline, fields, entity.place, entity.text("iid"), node=entity))
        case "autolayer":
            layer.is_picture = bool(instance.items("autoLayerTiles", []))
        case other:
            raise MapError(f"there is no type of layer {quote(other)}", RESAVE, instance.place("__type"))
    return layer


def _offset(instance: Node) -> tuple[float, float]:
    return instance.number("__pxTotalOffsetX", 0), instance.number("__pxTotalOffsetY", 0)


def _defined(definitions: Node, kind: str, uid: int) -> Node | None:
    return next((each for each in definitions.children(kind) if each.whole("uid") == uid), None)


def _grid_value(definition: Node | None, number: int) -> Value:
    name = group = ""
    for value in definition.children("intGridValues") if definition else ():
        if definition and value.whole("value", 0) == number:
            found = _defined(definition, "intGridValuesGroups", value.whole("groupUid", 0))
            name, group = value.text("identifier"), found.text("identifier") if found else ""
    return Value(named(str(number), name, group), name or str(number))


def _tile(tile: Node, grid: int) -> Patch:
    x, y = tile.pair("px")
    # Tiles count from 0, which in a patch is nothing.
    number = tile.whole("t", low=0) + 1 + (tile.whole("f", 0) & 3) * _FLIPPED
    return Patch(int(x // grid), int(y // grid), 1, [number], lambda _: tile.place())


def _tile_value(tileset: Node | None, number: int) -> Value:
    flips, tile = divmod(number - 1, _FLIPPED)
    enums = tileset.children("enumTags") if tileset else []
    tags = [each.text("enumValueId") for each in enums if tile in each.items("tileIds", [])]

    @cache
    def traits() -> tuple[Property, ...]:
        notes = (each for each in (tileset.children("customData") if tileset else ()) if each.whole("tileId") == tile)
        return tuple(Property(*pair, each.place) for each in notes for pair in _custom_data(each.text("data")))

    return Value(named(str(tile), *tags), tags[0] if tags else str(tile), (), traits, Flips(flips & 1 > 0, flips > 1))


def _custom_data(text: str) -> list[tuple[str, Any]]:
    """It is free text. People write a JSON object, `name=value` or `name: value` a line, or a bare word for true."""
    if text.lstrip().startswith("{"):
        document = load_document(text.encode(errors="replace"), "")
        if isinstance(document.value, dict):
            return list(document.value.items())
    parts = (re.split("[=:]", part, maxsplit=1) for part in re.split("[\n,;]", text) if part.strip())
    return [(name.strip(' \r"'), value[0].strip(' \r"') if value else True) for name, *value in parts]


def _outlines(instance: Node) -> Iterator[tuple[Node, tuple[tuple[float, float], ...]]]:
    left, top = _offset(instance)
    for entity in instance.children("entityInstances"):
        (x, y), (across, down) = entity.pair("px"), entity.pair("__pivot")
        width, height = entity.number("width"), entity.number("height")
        yield entity, rectangle(left + x - across * width, top + y - down * height, width, height)


def _fields(owner: Node, grid: int, offset: tuple[float, float], targets: dict[str, Target]) -> tuple[Property, ...]:
    def plain(value: Any, field: Node) -> Any:
        if isinstance(value, list):
            return [plain(item, field) for item in value if item is not None]
        if not isinstance(value, dict):
            return value
        node = Node(value, field.file, field.locate, field.path)
        if "cx" in node:
            return Target(offset[0] + (node.whole("cx") + 0.5) * grid, offset[1] + (node.whole("cy") + 0.5) * grid)
        wanted = node.text("entityIid")
        return targets.get(wanted, Target(0, 0, id=wanted, elsewhere=True)) if wanted else value

    fields = (field for field in owner.children("fieldInstances") if "__value" in field)
    return tuple(
        Property(each.text("__identifier", None), plain(each.members["__value"], each), each.place) for each in fields
    )
