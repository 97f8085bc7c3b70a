"""Values as Godot writes them in scenes, settings and scripts. All of the user's text passes through here."""

import base64
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Code:
    """Text that is already in Godot's syntax."""

    text: str


Value = bool | int | float | str | bytes | Code | Sequence["Value"] | Mapping[str, "Value"] | None

_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\t": "\\t"}
_UNWRITABLE = re.compile("[\x00\ud800-\udfff]")
_SPECIAL_IN_SCENES = re.compile('[\\\\"\x01-\x1f\x7f]')
# GDScript also refuses text direction marks in a literal. Line separators are escaped so that lines can be counted.
_SPECIAL_IN_SCRIPTS = re.compile('[\\\\"\x01-\x1f\x7f\x85\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff]')


def _quote(text: str, special: re.Pattern[str]) -> str:
    text = _UNWRITABLE.sub("\ufffd", text)
    return '"' + special.sub(lambda found: _ESCAPES.get(found[0], f"\\u{ord(found[0]):04x}"), text) + '"'


def quote(text: str) -> str:
    """A string in a scene or in settings. Godot misreads escapes beyond ASCII there, so those stay as they are."""
    return _quote(text, _SPECIAL_IN_SCENES)


def script_string(text: str) -> str:
    """A GDScript string literal."""
    return _quote(text, _SPECIAL_IN_SCRIPTS)


def comment(text: str) -> str:
    """Text that is safe after a `#`: one line of printable characters."""
    return " ".join("".join(char if char.isprintable() else " " for char in text).split())


def string_name(text: str) -> Code:
    return Code("&" + quote(text))


def number(value: float) -> str:
    """A number inside a vector or a packed array, where Godot writes whole numbers with no point."""
    return str(int(value)) if value == int(value) else repr(round(float(value), 6))


def construct(type_name: str, numbers: Iterable[float]) -> Code:
    return Code(f"{type_name}({', '.join(map(number, numbers))})")


def vector(x: float, y: float) -> Code:
    return construct("Vector2", (x, y))


def points(polygon: Iterable[Sequence[float]]) -> Code:
    return construct("PackedVector2Array", (axis for point in polygon for axis in point))


def strings(texts: Iterable[str]) -> Code:
    return Code(f"PackedStringArray({', '.join(map(quote, texts))})")


def color(code: str) -> Code:
    """From `#rrggbb` or `#rrggbbaa`."""
    channels = bytes.fromhex(code.removeprefix("#").ljust(8, "f"))
    return construct("Color", (channel / 255 for channel in channels))


def typed(value: Any, type_name: str) -> Value:
    """A component parameter's JSON value, as the GDScript type that the component declares."""
    match type_name, value:
        case "Color", str(code):
            return color(code)
        case "Vector2" | "Vector3" | "PackedFloat32Array", [*numbers]:
            return construct(type_name, numbers)
        case "PackedVector2Array" | "PackedVector3Array", [*path]:
            return construct(type_name, (axis for point in path for axis in point))
        case "PackedStringArray", [*texts]:
            return strings(texts)
        case "float", int() | float():
            return float(value)
        case "int", int() | float():
            return int(value)
        case _, bool() | str():
            return value
    raise TypeError(f"{value!r} is not a {type_name}")


def literal(value: Value) -> str:
    match value:
        case Code():
            return value.text
        case str():
            return quote(value)
        case bool():
            return "true" if value else "false"
        case int() | float():
            return repr(value)
        case bytes():
            return f'PackedByteArray("{base64.b64encode(value).decode("ascii")}")'
        case None:
            return "null"
        case Mapping():
            entries = ",\n".join(f"{quote(key)}: {literal(item)}" for key, item in value.items())
            return f"{{\n{entries}\n}}" if entries else "{}"
    return f"[{', '.join(map(literal, value))}]"


def assignments(properties: Mapping[str, Value], equals: str = " = ") -> str:
    """One `name = value` line for each property that is not `None`."""
    return "".join(f"{name}{equals}{literal(value)}\n" for name, value in properties.items() if value is not None)
