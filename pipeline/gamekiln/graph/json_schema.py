"""A JSON Schema for editors, put together from the source models and the manifest."""

from collections.abc import Collection, Mapping
from typing import Any

from gamekiln.graph import source
from gamekiln.graph.kit import Format
from gamekiln.graph.manifest.spec import Manifest, Parameter
from gamekiln.graph.parameters import COLOR, ITEM_TYPES
from gamekiln.graph.resolve.context import Media
from gamekiln.graph.resolve.media_files import sound_keys
from gamekiln.graph.resolve.names import PATTERNS
from gamekiln.graph.tables import COLUMN_TYPES

Schema = dict[str, Any]

_TEXT: Schema = {"type": "string"}
_TYPES: dict[str, Schema] = {
    "bool": {"type": "boolean"},
    "int": {"type": "integer"},
    "float": {"type": "number"},
    "String": _TEXT,
    "Color": {"type": "string", "pattern": COLOR.pattern, "format": "color-hex"},
    "Vector2": {"type": "array", "items": {"type": "number"}, "minItems": 2, "maxItems": 2},
}
_MODELS: dict[str, type[source.Source]] = {
    "settings": source.SettingsSource,
    "tiles": source.TilesSource,
    "solid": source.SolidSource,
    "oneway": source.OnewaySource,
    "shape": source.ShapeSource,
    "sprite_request": source.SpriteSource,
    "generate": source.GenerateSource,
    "ai": source.AiSource,
    "generator": source.GeneratorSource,
    "mapping": source.MappingSource,
    "editor_map": source.EditorMapSource,
    "legend_entity": source.MeaningSource,
    "placement": source.PlacementSource,
    "rule": source.RuleSource,
    "table": source.TableSource,
    "column_in_full": source.ColumnSource,
}


def json_schema(kit: Format, genres: Collection[str], manifest: Manifest, media: Media) -> Schema:
    components = {name: _object(spec.parameters) | {"description": spec.doc} for name, spec in manifest.items()}
    filling = _of_model(source.MeaningSource)
    filling["properties"]["fill"] = {"type": "boolean", "description": "One in every cell that the object covers."}
    models = {**_MODELS, "entity": kit.entity_source, "level": kit.level_source, **kit.parts}
    definitions = {name: _of_model(model) for name, model in models.items()} | {
        "genre": {"enum": list(genres)},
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
        "use": {"anyOf": [{"enum": ["solid", "oneway", "empty", "ignore"]}, _TEXT, filling]},
        "parameter_name": {"anyOf": [{"const": "ignore"}, _TEXT]},
        "meaning": {"anyOf": [{"enum": ["solid", "oneway"]}, _TEXT, _reference("legend_entity")]},
        "column": {"anyOf": [_reference("column_type"), _reference("column_in_full")]},
        "column_type": {"anyOf": [{"enum": [name for name in COLUMN_TYPES if name != "row"]}, _TEXT]},
        "row": {"type": "object", "properties": {"name": _TEXT}},
        "variables": {"type": "object", "additionalProperties": {"type": ["number", "string", "boolean"]}},
        "sound": {"anyOf": [_TEXT, _object(sound_keys(media))]},
    }
    graph = _of_model(kit.graph_source)
    graph["properties"]["entities"]["propertyNames"] = {"pattern": PATTERNS["entity"]}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Gamekiln graph",
        **graph,
        "oneOf": [{"required": ["level"]}, {"required": ["levels"]}],
        "allowComments": True,
        "allowTrailingCommas": True,
        "$defs": definitions | kit.schema(definitions),
    }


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
    return schema | _given({"default": parameter.default, "description": parameter.doc})


def _given(schema: Schema) -> Schema:
    return {key: value for key, value in schema.items() if value is not None}
