"""Compiles a rule's expressions to GDScript.

Where the types are known the code uses GDScript's own operators, so `count('Coin') == 0` reads as it was written.
Everything else goes through KilnValue, whose operations never fail.
"""

from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from gamekiln.engine.text import script_string
from gamekiln.graph.rules import ast
from gamekiln.graph.rules.values import LARGEST


class Type(Enum):
    BOOL = auto()
    NUMBER = auto()
    TEXT = auto()
    ANY = auto()


class Compiled(NamedTuple):
    code: str
    type: Type
    loose: bool = False
    """It has an operator at its top, so it needs brackets inside another one."""

    @property
    def operand(self) -> str:
        return f"({self.code})" if self.loose else self.code


_ARITHMETIC = {"+": "add", "-": "subtract", "*": "multiply", "/": "divide", "%": "modulo"}
_ORDER = {"<": "less", "<=": "less_equal", ">": "greater", ">=": "greater_equal"}
_METHODS = {
    "count": ("count", Type.NUMBER),
    "distance": ("distance", Type.NUMBER),
    "is_a": ("is_a", Type.BOOL),
    "is_held": ("is_held", Type.BOOL),
    "len": ("length", Type.NUMBER),
    "randi": ("random_whole", Type.NUMBER),
}
"""A function that is not here is the KilnRules method of its own name, and may give any value."""
_LONGEST_CHAIN = 16
"""Godot's compiler recurses once for each `and` or `or`, so a longer chain is put in brackets, in parts."""


class Expressions:
    """The expressions of one script. `helpers` gathers the functions that they turn out to need."""

    def __init__(self) -> None:
        self.helpers: list[list[str]] = []

    def value(self, node: ast.Expr) -> Compiled:
        match node:
            case ast.Constant(value):
                return _constant(value)
            case ast.State("tick"):
                return Compiled("Game.tick", Type.NUMBER)
            case ast.State(name):
                return Compiled(f"GameState.{name}", Type.TEXT if name in ("level", "phase") else Type.NUMBER)
            case ast.Var(name):
                return Compiled(f"get_var({script_string(name)})", Type.ANY)
            case ast.EventArgument() | ast.Emitter() | ast.EntityRef():
                return Compiled(target(node), Type.ANY)
            case ast.Property(owner, component, name):
                return Compiled(f"read({target(owner)}, {script_string(component)}, {script_string(name)})", Type.ANY)
            case ast.Coordinate(owner, axis):
                return Compiled(f"coordinate({target(owner)}, {script_string(axis)})", Type.ANY)
            case ast.EntityVar(owner, name):
                return Compiled(f"get_entity_var({target(owner)}, {script_string(name)})", Type.ANY)
            case ast.Item(kind):
                return Compiled(f"held({self.value(kind).code})", Type.NUMBER)
            case ast.Cell(table, row, column, index):
                cell = f"Game.tables.cell({script_string(table)}, {self.value(row).code}, {script_string(column)})"
                return Compiled(f"KilnTables.entry({cell}, {self.value(index).code})" if index else cell, Type.ANY)
            case ast.Listed(table, row, column):
                listed = self.value(ast.Cell(table, row, column)) if row else None
                return listed or Compiled(f"Game.tables.keys({script_string(table)})", Type.ANY)
            case ast.Count(entity):
                return Compiled(f"count({script_string(entity)})", Type.NUMBER)
            case ast.Call(function, arguments):
                return _function(function, [self.value(argument) for argument in arguments])
            case ast.Unary("not", operand):
                return Compiled(f"not {self.truth(operand).operand}", Type.BOOL, loose=True)
            case ast.Unary(_, ast.Constant(float(value))):
                return _constant(-min(value, LARGEST))
            case ast.Unary(_, operand):
                return _library("negate", Type.NUMBER, self.value(operand))
            case ast.Arithmetic(operands, operators):
                return _arithmetic(operators, [self.value(operand) for operand in operands])
            case ast.Logic(operator, operands):
                return _joined(operator, [self.truth(operand) for operand in operands])
            case ast.Comparison():
                return self._chain(node)

    def truth(self, node: ast.Expr) -> Compiled:
        compiled = self.value(node)
        return compiled if compiled.type is Type.BOOL else _library("truthy", Type.BOOL, compiled)

    def _chain(self, chain: ast.Comparison) -> Compiled:
        operands = [self.value(operand) for operand in chain.operands]
        if all(_can_repeat(operand) for operand in chain.operands[1:-1]):
            links = zip(chain.operators, pairwise(operands), strict=True)
            return _joined("and", [_compare(operator, *pair) for operator, pair in links])
        # Each operand is worked out once, and only if the chain has held so far.
        name = f"_chain_{len(self.helpers)}"
        lines = [f"func {name}(event: KilnEvent) -> bool:", f"\tvar value_0: Variant = {operands[0].code}"]
        for index, operator in enumerate(chain.operators, 1):
            left, right = (Compiled(f"value_{at}", operands[at].type) for at in (index - 1, index))
            lines.append(f"\tvar {right.code}: Variant = {operands[index].code}")
            lines += [f"\tif not {_compare(operator, left, right).operand}:", "\t\treturn false"]
        self.helpers.append([*lines, "\treturn true"])
        return Compiled(f"{name}(event)", Type.BOOL)


def target(node: ast.Target) -> str:
    """An entity's name stands for all of its kind, and a tag for all that have it."""
    match node:
        case ast.Emitter():
            return "event.source"
        case ast.EventArgument(name):
            return f"event.arg({script_string(name)})"
        case ast.EntityRef(name):
            return script_string(name)


def _can_repeat(node: ast.Expr) -> bool:
    return not ast.children(node) and not isinstance(node, ast.Call)


def _constant(value: bool | float | str | None) -> Compiled:
    match value:
        case None:
            return Compiled("null", Type.ANY)
        case bool():
            return Compiled(str(value).lower(), Type.BOOL)
        case str():
            return Compiled(script_string(value), Type.TEXT)
    value = min(value, LARGEST)
    return Compiled(str(int(value)) if value == int(value) else repr(value), Type.NUMBER)


def _library(function: str, result: Type, *arguments: Compiled) -> Compiled:
    return Compiled(f"KilnValue.{function}({', '.join(argument.code for argument in arguments)})", result)


def _number(value: Compiled) -> Compiled:
    return value if value.type is Type.NUMBER else _library("number", Type.NUMBER, value)


def _joined(operator: str, parts: list[Compiled]) -> Compiled:
    if len(parts) == 1:
        return parts[0]
    if len(parts) > _LONGEST_CHAIN:
        starts = range(0, len(parts), _LONGEST_CHAIN)
        return _joined(operator, [_joined(operator, parts[at : at + _LONGEST_CHAIN]) for at in starts])
    # Comparisons and `not` bind tighter than `and` and `or`, so only these two need brackets.
    codes = (part.operand if " and " in part.code or " or " in part.code else part.code for part in parts)
    return Compiled(f" {operator} ".join(codes), Type.BOOL, loose=True)


def _function(name: str, arguments: list[Compiled]) -> Compiled:
    match name:
        case "randf":
            return Compiled("random()", Type.NUMBER)
        case "str":
            return _library("text", Type.TEXT, *arguments)
        case "abs" | "floor":
            return Compiled(f"{name}f({_number(arguments[0]).code})", Type.NUMBER)
        case "min" | "max":
            return Compiled(f"{name}({', '.join(_number(argument).code for argument in arguments)})", Type.NUMBER)
        case "pick" if len(arguments) > 1:
            return Compiled(f"pick([{', '.join(argument.code for argument in arguments)}])", Type.ANY)
    method, result = _METHODS.get(name, (name, Type.ANY))
    return Compiled(f"{method}({', '.join(argument.code for argument in arguments)})", result)


def _arithmetic(operators: tuple[str, ...], operands: list[Compiled]) -> Compiled:
    result = operands[0].type
    for operator, operand in zip(operators, operands[1:], strict=True):
        joins = {result, operand.type} if operator == "+" else set()
        result = Type.TEXT if Type.TEXT in joins else Type.ANY if Type.ANY in joins else Type.NUMBER
    if len(operators) == 1:
        return _library(_ARITHMETIC[operators[0]], result, *operands)
    terms = (f'"{operator}", {operand.code}' for operator, operand in zip(operators, operands[1:], strict=True))
    return Compiled(f"KilnValue.calculate([{operands[0].code}, {', '.join(terms)}])", result)


def _compare(operator: str, left: Compiled, right: Compiled) -> Compiled:
    ordered = operator in _ORDER
    if ordered and {left.type, right.type} & {Type.NUMBER, Type.BOOL}:
        left, right = _number(left), _number(right)
    if left.type is right.type is not Type.ANY:
        return Compiled(f"{left.operand} {operator} {right.operand}", Type.BOOL, loose=True)
    if ordered:
        return _library(_ORDER[operator], Type.BOOL, left, right)
    equal = _library("equal", Type.BOOL, left, right)
    return equal if operator == "==" else Compiled(f"not {equal.code}", Type.BOOL, loose=True)
