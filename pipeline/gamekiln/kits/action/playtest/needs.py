"""Turns a rule's condition into simple tests that a bot can work towards. What it cannot work towards is left out."""

from itertools import islice, product
from typing import Literal

from gamekiln.graph.model import Resolved
from gamekiln.graph.rules import ast, values

MOST_ALTERNATIVES = 16

Subject = Literal["score", "time", "level", "count", "var", "timer"]

_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
_NEGATED = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}
_STATES: dict[str, Subject] = {"score": "score", "time": "time", "seconds": "time", "level": "level"}


class Need(Resolved):
    subject: Subject
    name: str = ""
    operator: str = "!="
    value: bool | float | str | None = 0.0
    steps: tuple[int, ...] = ()
    """What can be done about it."""

    def is_met_by(self, value: values.Value) -> bool:
        return values.compare(self.operator, value, self.value)


Ways = list[tuple[Need, ...]]


def alternatives(rule: ast.ParsedRule) -> Ways:
    """The condition holds if all the needs of any one alternative are met."""
    return _ways(rule, rule.condition, True) if rule.condition else [()]


def _ways(rule: ast.ParsedRule, expression: ast.Expr, wanted: bool) -> Ways:
    match expression:
        case ast.Unary("not", operand):
            return _ways(rule, operand, not wanted)
        case ast.Logic(operator, operands):
            return _join([_ways(rule, each, wanted) for each in operands], (operator == "and") == wanted)
        case ast.Comparison(operands, operators):
            pairs = zip(
                operands, (each if wanted else _NEGATED[each] for each in operators), operands[1:], strict=False
            )
            return _join([[_compare(rule, *pair)] for pair in pairs], wanted)
    return [_compare(rule, expression, "!=" if wanted else "==", ast.Constant(0.0))]


def _join(parts: list[Ways], all_of: bool) -> Ways:
    ways = (sum(each, ()) for each in product(*parts)) if all_of else (way for part in parts for way in part)
    return list(islice(ways, MOST_ALTERNATIVES))


def _compare(rule: ast.ParsedRule, left: ast.Expr, operator: str, right: ast.Expr) -> tuple[Need, ...]:
    if isinstance(left, ast.Constant):
        left, operator, right = right, _MIRRORED[operator], left
    subject = _subject(rule, left)
    if subject and isinstance(right, ast.Constant):
        if subject[0] == "time" and operator in ("<", "<=", "!="):
            return ()  # A deadline: there is nothing to do about it but hurry.
        operator = ">=" if subject[0] == "time" and operator == "==" else operator
        return (Need(subject=subject[0], name=subject[1], operator=operator, value=right.value),)
    # In a sum such as `count('A') + count('B') == 0`, it pushes on every term for as long as it can.
    terms = [found for side in (left, right) for part in ast.walk(side) if (found := _subject(rule, part))]
    return tuple(
        Need(subject=kind, name=name, operator="<=", value=0.0)
        if kind == "count"
        else Need(subject=kind, name=name, operator=">=", value=values.LARGEST)
        for kind, name in terms
        if kind in ("count", "score", "var")
        and (rule.event.source != "entity" or rule.event.signal != "triggered" or kind == "count")
    )


def _subject(rule: ast.ParsedRule, expression: ast.Expr | ast.Action) -> tuple[Subject, str] | None:
    match expression:
        case ast.State(name) if name in _STATES:
            return _STATES[name], ""
        case ast.EventArgument(name) if rule.event.source == "state" and name in _STATES:
            return _STATES[name], ""
        case ast.EventArgument("value") if rule.event.source == "state":
            texts = (part.value for part in ast.walk(rule.condition or expression) if isinstance(part, ast.Constant))
            return next((("var", text) for text in texts if isinstance(text, str)), None)
        case ast.Count(entity):
            return "count", entity
        case ast.Var(name):
            return "var", name
    return None
