"""The inputs of a form, worked out from a pydantic model as the manifest's are from a component's script."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from pydantic import BaseModel

from gamekiln.graph.manifest.spec import Parameter
from gamekiln.graph.paths import Path
from gamekiln.studio.sources import member

_TYPES = {"boolean": "bool", "integer": "int", "number": "float", "string": "String"}


@dataclass(frozen=True)
class Field:
    path: Path
    parameter: Parameter
    value: Any
    is_one_or_many: bool = False
    """A list of texts that may also be written as one text."""


def fields_of(model: type[BaseModel], value: Any) -> list[Field]:
    """One for each plain value and each list of words in `value`, however deep."""
    schema = model.model_json_schema()
    return list(_walk(schema, schema.get("$defs", {}), (), value))


def every_field(
    model: type[BaseModel], path: Path, value: Any, keys: Iterable[str] | None, choices: Mapping[str, list[str]]
) -> list[Field]:
    """One for each of these keys of the object at `path`, or else for all, whether or not it gives them."""
    schema, found = _schema(model), []
    for key in schema["properties"] if keys is None else keys:
        whole = schema["properties"][key]
        kinds = [_plain(each, schema.get("$defs", {})) for each in whole.get("anyOf", [whole])]
        plain, given = kinds[0] | whole, member(value, key)
        given = plain.get("default") if given is None else given
        is_list = any(each.get("type") == "array" for each in kinds)
        if "prefixItems" in plain:
            kind, given = f"Vector{len(plain['prefixItems'])}", given or [0] * len(plain["prefixItems"])
        elif is_list:
            kind, given = "PackedStringArray", [given] if isinstance(given, str) else given or []
        else:
            kind = "Color" if key == "color" else _TYPES.get(plain.get("type", ""), "String")
        offered = [word for each in kinds for word in each.get("enum", [each["const"]] if "const" in each else ())]
        parameter = replace(_parameter((key,), kind, plain), choices=tuple(choices.get(key, offered)))
        given = "auto" if given is None and "auto" in parameter.choices else given
        found.append(Field((*path, key), parameter, given, is_list and plain.get("type") == "string"))
    return found


@cache
def _schema(model: type[BaseModel]) -> dict[str, Any]:
    return model.model_json_schema()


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
