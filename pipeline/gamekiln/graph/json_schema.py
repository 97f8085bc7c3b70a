"""A JSON Schema for editors, put together from the source models and the manifest."""

from collections.abc import Collection, Mapping
from typing import Any, get_args

from gamekiln.graph import source
from gamekiln.graph.controls import KEYS, PAD
from gamekiln.graph.kit import Format
from gamekiln.graph.manifest.spec import Manifest, Parameter
from gamekiln.graph.model import Border
from gamekiln.graph.parameters import COLOR, ITEM_TYPES
from gamekiln.graph.resolve.camera import CameraSource
from gamekiln.graph.resolve.context import Media
from gamekiln.graph.resolve.hud import STOCK, HudSource
from gamekiln.graph.resolve.media_files import sound_keys
from gamekiln.graph.resolve.menus import MenuSource, OptionSource
from gamekiln.graph.resolve.names import PATTERNS
from gamekiln.graph.resolve.shown import ComputedSource
from gamekiln.graph.resolve.skin import ColorsSource, FontSource, LayerSource, TilesetSource
from gamekiln.graph.resolve.terrain import BLOWS, NAMES, KindSource
from gamekiln.graph.resolve.words import english_words
from gamekiln.graph.tables import COLUMN_TYPES, PARAMETER_TYPES, column_type

Schema = dict[str, Any]

_TEXT: Schema = {"type": "string"}
_VARIABLES: Schema = {"type": "object", "additionalProperties": {"type": ["number", "string", "boolean"]}}
_TYPES: dict[str, Schema] = {
    "bool": {"type": "boolean"},
    "int": {"type": "integer"},
    "float": {"type": "number"},
    "String": _TEXT,
    "Color": {"type": "string", "pattern": COLOR.pattern, "format": "color-hex"},
    "Vector2": {"type": "array", "items": {"type": "number"}, "minItems": 2, "maxItems": 2},
    "Vector3": {"type": "array", "items": {"type": "number"}, "minItems": 3, "maxItems": 3},
}
_MODELS: dict[str, type[source.Source]] = {
    "settings": source.SettingsSource,
    "tiles": source.TilesSource,
    "solid": source.SolidSource,
    "oneway": source.OnewaySource,
    "terrain_kind": KindSource,
    "shape": source.ShapeSource,
    "sprite_request": source.SpriteSource,
    "generate": source.GenerateSource,
    "ai": source.AiSource,
    "generator": source.GeneratorSource,
    "mapping": source.MappingSource,
    "editor_map": source.EditorMapSource,
    "legend_entity": source.MeaningSource,
    "placement": source.PlacementSource,
    "edge_object": source.EdgeSource,
    "rule": source.RuleSource,
    "camera_object": CameraSource,
    "colors": ColorsSource,
    "font_object": FontSource,
    "parallax_object": LayerSource,
    "tileset_object": TilesetSource,
    "hud_object": HudSource,
    "computed": ComputedSource,
    "menu": MenuSource,
    "option": OptionSource,
    "table": source.TableSource,
    "column_in_full": source.ColumnSource,
    "buttons": source.ActionSource,
}


def json_schema(kit: Format, genres: Collection[str], manifest: Manifest, media: Media, part: str = "graph") -> Schema:
    """`part` is the kind of file: a `graph`, one that a graph may `include`, or a `level`."""
    components = {name: _object(spec.parameters) | {"description": spec.doc} for name, spec in manifest.items()}
    filling = _of_model(source.MeaningSource)
    filling["properties"]["fill"] = {"type": "boolean", "description": "One in every cell that the object covers."}
    words = {key: _TEXT | {"description": f"In English: {text}"} for key, text in english_words(kit.words).items()}
    models = {**_MODELS, "entity": kit.entity_source, "level": kit.level_source, **kit.parts}
    definitions: dict[str, Any] = {name: _of_model(model) for name, model in models.items()} | {
        "genre": {"enum": list(genres)},
        "include": {"anyOf": [{"type": "array", "items": _TEXT}, _TEXT]},
        "level_or_file": {"if": _TEXT, "else": _reference("level")},
        "components": {"type": "object", "properties": components, "additionalProperties": False},
        "sprite": {"anyOf": [{"const": "auto"}, _TEXT, _reference("sprite_request"), _reference("generator")]},
        "script": {"anyOf": [_TEXT, _reference("generator")]},
        "sprite_kind": {"enum": list(media.sprite_kinds())},
        "sprite_feature": {"enum": list(media.sprite_features())},
        "map": {
            "anyOf": [
                {"type": "array", "items": _TEXT, "minItems": 1},
                _TEXT,
                _reference("generator"),
                _reference("editor_map"),
            ]
        },
        "use": {"anyOf": [{"enum": [*NAMES, "shape", "ignore"]}, _TEXT, filling]},
        "parameter_name": {"anyOf": [{"const": "ignore"}, _TEXT]},
        "meaning": {"anyOf": [{"enum": list(NAMES)}, _TEXT, _reference("legend_entity")]},
        "terrain_art": {"enum": list(NAMES)},
        "terrain_name": {"anyOf": [_reference("terrain_art"), _TEXT]},
        "breaker": {"anyOf": [{"enum": list(BLOWS)}, _TEXT]},
        "column": {"anyOf": [_reference("column_type"), _reference("column_in_full")]},
        "column_type": {"anyOf": [{"enum": [name for name in COLUMN_TYPES if name != "row"]}, _TEXT]},
        "edges": {
            "type": "object",
            "properties": dict.fromkeys(get_args(Border), _one_or_list({"anyOf": [_TEXT, _reference("edge_object")]})),
            "additionalProperties": False,
        },
        "row": {"type": "object", "properties": {"name": _TEXT}},
        "variables": _VARIABLES,
        "action": {"anyOf": [_reference("keys"), _reference("buttons")]},
        "keys": _one_or_list({"anyOf": [{"enum": list(dict.fromkeys(KEYS.values()))}, _TEXT, _TYPES["int"]]}),
        "pad": _one_or_list({"enum": list(PAD)}),
        "icon": {"enum": list(media.icons())},
        "camera": {"anyOf": [{"enum": list(kit.cameras)}, _reference("camera_object")]},
        "font": {"anyOf": [_TEXT, _reference("font_object")]},
        "parallax": _one_or_list({"anyOf": [_TEXT, _reference("parallax_object")]}),
        "tileset": {"anyOf": [_TEXT, _reference("tileset_object")]},
        "hud_item": {"anyOf": [{"enum": list(STOCK)}, _reference("hud_object")]},
        "shown_text": {"anyOf": [_TEXT, _reference("computed")]},
        "words": {"type": "object", "properties": words, "additionalProperties": False},
        "sound": {"anyOf": [_TEXT, _object(sound_keys(media))]},
    }
    definitions |= kit.schema(definitions)
    heir = {} if part == "level" else _changes(_reference("entity"), definitions)
    graph = _of_model(kit.graph_source)
    if kit.columns:
        graph["properties"]["tables"]["properties"] = {x: _table(kit.columns[x], definitions) for x in kit.columns}
    entities = graph["properties"]["entities"]
    entities["propertyNames"] = {"pattern": PATTERNS["entity"]}
    entities["additionalProperties"] = {"if": {"required": ["extends"]}, "then": heir, "else": _reference("entity")}
    whole = {"required": graph.pop("required"), "oneOf": [{"required": ["level"]}, {"required": ["levels"]}]}
    about = {key: graph["properties"][key] for key in ("$schema", "gamekiln")}
    tops = {
        "graph": graph | {"if": {"required": ["include"]}, "else": whole},
        "include": graph,
        "level": definitions["level"] | {"properties": about | definitions["level"]["properties"]},
    }
    return _document(part, tops[part], definitions)


def file_schema(
    part: str, top: type[source.Source], models: Mapping[str, type[source.Source]], definitions: Schema
) -> Schema:
    """For a file that is no part of the graph. `models` and `definitions` are what its `part(NAME)` fields name."""
    of_models = {name: _of_model(model) for name, model in models.items()}
    return _document(part, _of_model(top), {"variables": _VARIABLES} | of_models | definitions)


def _document(part: str, top: Schema, definitions: Schema) -> Schema:
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"Gamekiln {part}",
        **top,
        "allowComments": True,
        "allowTrailingCommas": True,
        "$defs": definitions,
    }


def _changes(schema: Schema, definitions: dict[str, Schema]) -> Schema:
    """What an heir may write there: any key may be left to its base, or be null."""
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        if f"{name}_changes" not in definitions:
            definitions[f"{name}_changes"] = {}  # In case it refers to itself.
            definitions[f"{name}_changes"] = _changes(definitions[name], definitions)
        return schema | _reference(f"{name}_changes")
    if "anyOf" in schema:
        return schema | {"anyOf": [_changes(each, definitions) for each in schema["anyOf"]]}
    if "properties" not in schema:
        return schema
    properties = {name: _or_null(_changes(each, definitions)) for name, each in schema["properties"].items()}
    return {key: value for key, value in schema.items() if key != "required"} | {"properties": properties}


def _table(columns: Mapping[str, Mapping[str, Any]], definitions: Schema) -> Schema:
    """One that a kit brings. The graph may add columns, so a row may have other keys."""
    cells = {"name": _TEXT}
    for name, written in columns.items():
        column = column_type(written["type"])
        assert column
        bounds = {"minimum": written.get("min"), "maximum": written.get("max"), "enum": written.get("choices")}
        one = _TYPES[PARAMETER_TYPES.get(column.type, "String")] | _given(bounds)
        about = _given({"default": written.get("default"), "description": written["description"]})
        cells[name] = (_one_or_list(one) if column.is_list else one) | about
    rows = {"type": "array", "items": {"type": "object", "properties": cells}}
    table: Schema = definitions["table"]
    return table | {"required": [], "properties": table["properties"] | {"rows": rows}}


def _or_null(schema: Schema) -> Schema:
    if isinstance(schema.get("type"), str) and "enum" not in schema:
        return schema | {"type": [schema["type"], "null"]}
    shown = {key: schema[key] for key in ("description", "default") if key in schema}
    return shown | {"anyOf": [{key: schema[key] for key in schema if key not in shown}, {"type": "null"}]}


def _one_or_list(item: Schema) -> Schema:
    return {"anyOf": [item, {"type": "array", "items": item}]}


def _reference(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _of_model(model: type[source.Source]) -> Schema:
    schema = model.model_json_schema()
    properties = {name: _linked(each) for name, each in schema["properties"].items()}
    return {
        "type": "object",
        "properties": properties,
        "required": schema.get("required", []),
        "additionalProperties": False,
    }


def _linked(schema: Any) -> Any:
    """Turns each part into a reference, and drops the titles and nulls that only Python needs."""
    if isinstance(schema, list):
        return [_linked(each) for each in schema if each != {"type": "null"}]
    if not isinstance(schema, dict):
        return schema
    linked = {key: _linked(value) for key, value in schema.items() if key != "title" and value is not None}
    if len(linked.get("anyOf", ())) == 1:
        linked = linked.pop("anyOf")[0] | linked
    return _reference(linked.pop("part")) | linked if "part" in linked else linked


def _object(parameters: Mapping[str, Parameter]) -> Schema:
    properties = {name: _of_parameter(each) for name, each in parameters.items()}
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _of_parameter(parameter: Parameter) -> Schema:
    bounds = {"minimum": parameter.minimum, "maximum": parameter.maximum, "enum": list(parameter.choices) or None}
    one = _TYPES[ITEM_TYPES.get(parameter.type, parameter.type)] | _given(bounds)
    schema = {"type": "array", "items": one} if parameter.type in ITEM_TYPES else one
    if parameter.groups is not None or (parameter.refers and parameter.type in ITEM_TYPES):
        schema = _one_or_list(one)
    return schema | _given({"default": parameter.default, "description": parameter.doc})


def _given(schema: Schema) -> Schema:
    return {key: value for key, value in schema.items() if value is not None}
