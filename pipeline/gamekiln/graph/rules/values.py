"""What the rule language's values mean. Every operation is total: none fails and none gives an infinity."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass, field

LARGEST = 1e15
LONGEST_TEXT = 2000


@dataclass(eq=False)
class Node:
    """A live entity; two are equal only if they are the same one."""

    entity: str
    components: dict[str, dict[str, "Value"]] = field(default_factory=dict)
    groups: tuple[str, ...] = ()
    """Its tags, and the name of its placement."""
    vars: dict[str, "Value"] = field(default_factory=dict)
    coordinates: dict[str, float] = field(default_factory=dict)

    def is_a(self, name: str) -> bool:
        return name == self.entity or name in self.groups


Value = bool | float | str | Node | None

_ARITHMETIC: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda left, right: left / right if right else 0.0,
    "%": lambda left, right: _remainder(left, right) if right else 0.0,
}
_ORDER = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def _remainder(left: float, right: float) -> float:
    """It takes the sign of its right side, as in Spawn Point."""
    rest = math.fmod(left, right)
    return rest + right if rest and (rest < 0) != (right < 0) else rest


def number(value: Value) -> float:
    if not isinstance(value, int | float) or math.isnan(value):
        return 0.0
    return float(max(-LARGEST, min(LARGEST, value)))


def text(value: Value) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "true" if value else "false"
        case str():
            return value
        case Node():
            return value.entity
    hundredths = math.floor(abs(number(value)) * 100 + 0.5)
    sign = "-" if value < 0 and hundredths else ""
    return f"{sign}{hundredths // 100}" + f".{hundredths % 100:02}".rstrip("0").rstrip(".")


def truth(value: Value) -> bool:
    return bool(value)


def arithmetic(symbol: str, left: Value, right: Value) -> Value:
    if symbol == "+" and (isinstance(left, str) or isinstance(right, str)):
        return (text(left) + text(right))[:LONGEST_TEXT]
    return number(_ARITHMETIC[symbol](number(left), number(right)))


def equal(left: Value, right: Value) -> bool:
    if isinstance(left, str | Node) or isinstance(right, str | Node):
        return left == right
    return number(left) == number(right)


def compare(symbol: str, left: Value, right: Value) -> bool:
    if symbol in ("==", "!="):
        return equal(left, right) == (symbol == "==")
    if isinstance(left, str) and isinstance(right, str):
        return bool(_ORDER[symbol](left, right))
    return bool(_ORDER[symbol](number(left), number(right)))
