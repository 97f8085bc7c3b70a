"""Works out the constant expressions that GDScript uses as defaults. Their syntax is Python's too; nothing is run."""

import ast
import math
import operator
import warnings
from collections.abc import Callable, Mapping
from typing import Any

_LONGEST = 20_000
_NAMES: dict[str, Any] = {
    "true": True,
    "false": False,
    "PI": math.pi,
    "TAU": math.tau,
    "Vector2.ZERO": [0, 0],
    "Vector2.ONE": [1, 1],
    "Vector2.LEFT": [-1, 0],
    "Vector2.RIGHT": [1, 0],
    "Vector2.UP": [0, -1],
    "Vector2.DOWN": [0, 1],
    "Vector3.ZERO": [0, 0, 0],
    "Vector3.ONE": [1, 1, 1],
    "Vector3.UP": [0, 1, 0],
    "Vector3.FORWARD": [0, 0, -1],
    "Color.WHITE": "#ffffff",
    "Color.BLACK": "#000000",
    "Color.RED": "#ff0000",
    "Color.GREEN": "#00ff00",
    "Color.BLUE": "#0000ff",
    "Color.YELLOW": "#ffff00",
    "Color.CYAN": "#00ffff",
    "Color.MAGENTA": "#ff00ff",
    "Color.ORANGE": "#ffa500",
    "Color.TRANSPARENT": "#ffffff00",
}
_OPERATORS: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: lambda left, right: int(left / right) if type(left) is type(right) is int else left / right,
}
EMPTY: dict[str, Any] = {"bool": False, "int": 0, "float": 0.0, "String": "", "Color": "#000000", "Vector2": [0, 0]}
EMPTY["Vector3"] = [0, 0, 0]


class NotConstant(Exception):
    pass


def constant(code: str, constants: Mapping[str, str]) -> Any:
    """`constants` holds the code of the script's `const` declarations."""
    return _Evaluator(constants).code(code)


def type_of(code: str, value: Any) -> str:
    """The type that GDScript infers for a default."""
    head = code.replace("(", ".").partition(".")[0]
    if head in ("Color", "Vector2", "Vector3") or head.startswith("Packed"):
        return head
    return {bool: "bool", int: "int", float: "float", str: "String"}.get(type(value), "Variant")


class _Evaluator:
    def __init__(self, constants: Mapping[str, str]) -> None:
        self.constants = constants
        self.budget = _LONGEST  # Constants that name one another could otherwise multiply without end.

    def code(self, code: str) -> Any:
        self.budget -= len(code)
        if self.budget < 0:
            raise NotConstant
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(f"({code})", mode="eval")
            return self.value(tree.body)
        except (SyntaxError, ValueError, TypeError, ArithmeticError, RecursionError, MemoryError):
            raise NotConstant from None

    def value(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant(int() | float() | str() as value):
                str(value).encode()  # Half of a surrogate pair is no text.
                return value
            case ast.Name(name) if name in self.constants:
                return self.code(self.constants[name])
            case ast.Name() | ast.Attribute() if ast.unparse(node) in _NAMES:
                return _NAMES[ast.unparse(node)]
            case ast.List(items):
                return [self.value(item) for item in items]
            case ast.UnaryOp(ast.USub(), operand):
                return -self.value(operand)
            case ast.BinOp(left, symbol, right) if type(symbol) in _OPERATORS:
                operands = self.value(left), self.value(right)
                if all(isinstance(each, int | float) for each in operands):
                    return _OPERATORS[type(symbol)](*operands)
            case ast.Call(function, arguments):
                return _construct(ast.unparse(function), [self.value(argument) for argument in arguments])
        raise NotConstant


def _construct(name: str, arguments: list[Any]) -> Any:
    match name, arguments:
        case _, [] if name in EMPTY:
            return EMPTY[name]
        case ("Vector2", [_, _]) | ("Vector3", [_, _, _]):
            return arguments
        case "Color" | "Color.html", [str(code)]:
            return "#" + code.removeprefix("#")
        case "Color" | "Color8", [_, _, _] | [_, _, _, _]:
            scale = 255 if name == "Color" else 1
            return "#" + "".join(f"{min(255, max(0, round(float(each) * scale))):02x}" for each in arguments)
        case _, [] | [list()] if name.startswith("Packed"):
            return arguments[0] if arguments else []
    raise NotConstant
