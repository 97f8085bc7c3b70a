"""The inputs of a form, worked out from a pydantic model as the manifest's are from a component's script."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from gamekiln.graph.manifest.spec import Parameter
from gamekiln.graph.paths import Path

_TYPES = {"boolean": "bool", "integer": "int", "number": "float", "string": "String"}


@dataclass(frozen=True)
class Field:
    path: Path
    parameter: Parameter
    value: Any


def fields_of(model: type[BaseModel], value: Any) -> list[Field]:
    """One for each plain value and each list of words in `value`, however deep."""
    schema = model.model_json_schema()
    return list(_walk(schema, schema.get("$defs", {}), (), value))


def _walk(schema: dict[str, Any], definitions: dict[str, Any], path: Path, value: Any) -> Iterator[Field]:
    schema = _plain(schema, definitions)
    item = _plain(schema.get("items", {}), definitions)
    if "properties" in schema and isinstance(value, dict):
        for name in [name for name in schema["properties"] if name in value]:
            yield from _walk(schema["properties"][name], definitions, (*path, name), value[name])
    elif "properties" in item and isinstance(value, list):
        for at, each in enumerate(value):
            yield from _walk(item, definitions, (*path, at), each)
    elif item.get("type") == "string":
        yield Field(path, _parameter(path, "PackedStringArray", item | schema), value)
    elif schema.get("type") in _TYPES and "const" not in schema:
        yield Field(path, _parameter(path, _TYPES[schema["type"]], schema), value)


def _plain(schema: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    """With its reference followed. Of `X | None` it is X."""
    if "anyOf" in schema:
        return _plain(schema["anyOf"][0], definitions) | schema
    referred: dict[str, Any] = definitions.get(schema.get("$ref", "").rpartition("/")[2], {})
    return referred | schema


def _parameter(path: Path, kind: str, schema: dict[str, Any]) -> Parameter:
    return Parameter(
        name=str(path[-1]),
        type=kind,
        default=schema.get("default"),
        doc=schema.get("description", ""),
        minimum=schema.get("minimum", schema.get("ge")),
        maximum=schema.get("maximum", schema.get("le")),
        choices=tuple(schema.get("enum", ())),
    )
