"""A pydantic model's JSON schema, in the form that strict servers accept and that keeps a small model from rambling."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import BaseModel

_NOISE = ("title", "description", "default")
_MOST_ITEMS, _LONGEST_TEXT = 6, 160


def strict_schema(
    model: type[BaseModel], choices: Mapping[str, Sequence[str]], without: Sequence[str] = ()
) -> dict[str, Any]:
    """Every field is required and no other is allowed. `choices` narrows the text fields of those names."""
    schema = model.model_json_schema()
    definitions = schema.pop("$defs", {})

    def strict(node: dict[str, Any], name: str = "") -> dict[str, Any]:
        (node,) = node.get("allOf", [node])
        if "$ref" in node:
            return strict(definitions[node["$ref"].rpartition("/")[2]])
        node = {key: value for key, value in node.items() if key not in _NOISE}
        if "properties" in node:
            fields = {key: strict(value, key) for key, value in node["properties"].items() if key not in without}
            return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}
        if "anyOf" in node:
            return {"anyOf": [strict(option) for option in node["anyOf"]]}
        if name in choices:
            return {"type": "string", "enum": list(choices[name])}
        if node["type"] == "array":
            return (
                {"maxItems": len(node["items"].get("enum", ())) or _MOST_ITEMS}
                | node
                | {"items": strict(node["items"])}
            )
        return {"maxLength": _LONGEST_TEXT} | node if node["type"] == "string" and "enum" not in node else node

    return strict(schema)
