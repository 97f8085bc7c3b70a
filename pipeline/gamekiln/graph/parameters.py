"""Checks a value against a parameter's type and range, and gives it its one canonical form."""

import re
from dataclasses import replace
from typing import Any

from gamekiln.graph.manifest.spec import Parameter
from gamekiln.graph.report import shown
from gamekiln.graph.rules.values import LARGEST
from gamekiln.graph.suggest import did_you_mean, match, quote
from gamekiln.graph.text import composed

COLOR = re.compile(r"^#([0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$")


AXES = {"Vector2": 2, "Vector3": 3}
ITEM_TYPES = {"PackedStringArray": "String", "PackedFloat32Array": "float"} | {
    f"Packed{each}Array": each for each in AXES
}
TYPES = {
    "bool": "true or false",
    "int": "a whole number",
    "float": "a number",
    "String": "text in quotes",
    "Color": 'a colour such as "#29adff"',
    "Vector2": "a pair of numbers, [x, y]",
    "Vector3": "three numbers, [x, y, z]",
    "PackedStringArray": "a list of texts",
    "PackedVector2Array": "a list of [x, y] pairs",
    "PackedVector3Array": "a list of [x, y, z] points",
    "PackedFloat32Array": "a list of numbers",
}


class BadValue(Exception):
    def __init__(self, code: str, message: str, hint: str) -> None:
        super().__init__(code, message, hint)
        self.code, self.message, self.hint = code, message, hint


def full_color(color: str) -> str:
    color = color.lower()
    return "#" + "".join(digit * 2 for digit in color[1:]) if len(color) == 4 else color


def canonical(parameter: Parameter, value: Any) -> Any:
    if parameter.groups is not None and isinstance(value, list):
        return ", ".join(_single(replace(parameter, type="PackedStringArray"), "String", item) for item in value)
    if parameter.refers and parameter.type == "PackedStringArray" and isinstance(value, str):
        value = [value]
    if parameter.type in ITEM_TYPES and isinstance(value, list):
        return [_single(parameter, ITEM_TYPES[parameter.type], item) for item in value]
    return _single(parameter, parameter.type, value)


def span(parameter: Parameter) -> str:
    """The range in words, or nothing."""
    low = "" if parameter.minimum is None else f"from {parameter.minimum:g} "
    high = "" if parameter.maximum is None else f"{'to' if low else 'up to'} {parameter.maximum:g}"
    return (low + high).strip()


def _single(parameter: Parameter, kind: str, value: Any) -> Any:
    if kind == "bool" and isinstance(value, bool):
        return value
    if _is_number(value) and (kind == "float" or (kind == "int" and value % 1 == 0)):
        return int(_in_range(parameter, value)) if kind == "int" else _in_range(parameter, value)
    if isinstance(value, list) and len(value) == AXES.get(kind) and all(map(_is_number, value)):
        return [_in_range(parameter, each) for each in value]
    if kind == "Color" and isinstance(value, str) and COLOR.fullmatch(value):
        return full_color(value)
    if kind == "String" and isinstance(value, str):
        return _chosen(parameter, value)
    verb = "be" if kind == parameter.type else "hold"
    hint = f"use {TYPES[parameter.type]} {span(parameter)}".strip()
    hint += ", without quotes" if isinstance(value, str) and kind in ("bool", "int", "float") else ""
    raise BadValue("E_PARAM_TYPE", f"{parameter.name} cannot {verb} {shown(value)}", hint)


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _in_range(parameter: Parameter, value: float) -> float:
    low = -LARGEST if parameter.minimum is None else parameter.minimum
    high = LARGEST if parameter.maximum is None else parameter.maximum
    if not low <= value <= high:
        hint = f"use a number from {low:g} to {high:g}"
        raise BadValue("E_PARAM_RANGE", f"{shown(value)} is out of range for {parameter.name}", hint)
    return float(value) + 0.0  # Adding zero turns -0.0 into 0.0.


def _chosen(parameter: Parameter, value: str) -> str:
    choice = match(value, parameter.choices) if parameter.choices else composed(value)
    if choice is None:
        message = f"{parameter.name} cannot be {quote(value)}"
        raise BadValue("E_PARAM_RANGE", message, did_you_mean(value, parameter.choices))
    return choice
