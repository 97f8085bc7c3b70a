"""Evaluates a rule's expressions over ranges of values, to tell a condition that can hold from one that never can."""

import math
from collections.abc import Callable
from typing import NamedTuple

from gamekiln.graph.rules import ast
from gamekiln.graph.rules.values import LARGEST


class Range(NamedTuple):
    low: float
    high: float

    def plus(self, other: "Range") -> "Range":
        return Range(min(self.low + other.low, LARGEST), max(self.high + other.high, -LARGEST))

    def times(self, other: "Range") -> "Range":
        corners = [a * b if a and b else 0.0 for a in self for b in other]
        return Range(min(*corners, LARGEST), max(*corners, -LARGEST))  # Arithmetic in play stops at the largest.

    def including(self, other: "Range") -> "Range":
        return Range(min(self.low, other.low), max(self.high, other.high))

    def repeated(self, most: float) -> "Range":
        """The sum of up to this many values."""
        is_exact = all(each % 1 == 0 for each in self)  # Fractions that are added one by one gather rounding errors.
        return self.times(Range(0, most if is_exact else most * (1 + 1e-9)))

    @property
    def may_hold(self) -> bool:
        return self != ZERO

    @property
    def may_fail(self) -> bool:
        return self.low <= 0 <= self.high


ZERO = Range(0, 0)
ANYTHING = Range(-math.inf, math.inf)
"""Also stands for text and for entities."""

Reader = Callable[[ast.Expr], Range]


def evaluate(expression: ast.Expr, read: Reader) -> Range:
    """`read` gives the range of whatever depends on the state of the game."""
    match expression:
        case ast.Constant(value):
            return ANYTHING if isinstance(value, str) else Range(float(value or 0), float(value or 0))
        case ast.Unary("-", operand):
            return evaluate(operand, read).times(Range(-1, -1))
        case ast.Unary(_, operand):
            inner = evaluate(operand, read)
            return _truth(inner.may_fail, inner.may_hold)
        case ast.Arithmetic(operands, operators):
            total = evaluate(operands[0], read)
            for operator, operand in zip(operators, operands[1:], strict=True):
                total = _arithmetic(operator, total, evaluate(operand, read))
            return total
        case ast.Logic(operator, operands):
            return _join(operator, [evaluate(each, read) for each in operands])
        case ast.Comparison(operands, operators):
            values = [evaluate(each, read) for each in operands]
            return _join("and", [_compare(each, *values[index : index + 2]) for index, each in enumerate(operators)])
        case ast.Call("min" | "max" as function, arguments):
            pick = min if function == "min" else max
            values = [evaluate(each, read) for each in arguments]
            return Range(pick(each.low for each in values), pick(each.high for each in values))
        case ast.Call("randf"):
            return Range(0, 1)
        case ast.Call("randi", arguments):
            low, high = evaluate(arguments[0], read).including(evaluate(arguments[1], read))
            return Range(low - (low % 1 if math.isfinite(low) else 0), high)
        case ast.Call("len" | "pick"):
            return read(expression)
        case ast.Call():
            return ANYTHING
    return read(expression)


def _truth(may_hold: bool, may_fail: bool) -> Range:
    return Range(0 if may_fail else 1, 1 if may_hold else 0)


def _join(operator: str, values: list[Range]) -> Range:
    hold, fail = (all, any) if operator == "and" else (any, all)
    return _truth(hold(each.may_hold for each in values), fail(each.may_fail for each in values))


def _arithmetic(operator: str, left: Range, right: Range) -> Range:
    if operator == "+":
        return left.plus(right)
    if operator == "-":
        return left.plus(Range(-right.high, -right.low))
    return left.times(right) if operator == "*" else ANYTHING


def _compare(operator: str, left: Range, right: Range) -> Range:
    if operator in (">", ">="):
        return _compare(operator.replace(">", "<"), right, left)
    if operator == "<":
        return _truth(left.low < right.high, left.high >= right.low)
    if operator == "<=":
        return _truth(left.low <= right.high, left.high > right.low)
    meet, differ = (
        left.low <= right.high and right.low <= left.high,
        not left.low == left.high == right.low == right.high,
    )
    return _truth(meet, differ) if operator == "==" else _truth(differ, meet)
