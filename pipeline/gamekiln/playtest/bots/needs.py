"""Turns a rule's condition into simple tests that a bot can work towards. What it cannot work towards is left out."""

from collections.abc import Callable
from itertools import islice, product
from typing import Literal

from gamekiln.graph.model import Resolved
from gamekiln.graph.rules import ast, values

MOST_ALTERNATIVES = 16

Subject = Literal["score", "time", "level", "count", "var", "timer", "item", "entity_var", "menu"]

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
    supplies: dict[str, tuple[int, ...]] | None = None
    """In a region, for what is carried from room to room: the same in each room that has any."""

    def is_met_by(self, value: values.Value) -> bool:
        return values.compare(self.operator, value, self.value)


Ways = list[tuple[Need, ...]]
Known = Callable[[ast.Expr], list[values.Value] | None]
"""Gives all that an expression can come to, if it knows."""


def alternatives(rule: ast.ParsedRule, known: Known) -> Ways:
    """The condition holds if all the needs of any one alternative are met."""
    return _ways(rule, known, rule.condition, True) if rule.condition else [()]


def _ways(rule: ast.ParsedRule, known: Known, expression: ast.Expr, wanted: bool) -> Ways:
    match expression:
        case ast.Unary("not", operand):
            return _ways(rule, known, operand, not wanted)
        case ast.Logic(operator, operands):
            return _join([_ways(rule, known, each, wanted) for each in operands], (operator == "and") == wanted)
        case ast.Comparison(operands, operators):
            pairs = zip(
                operands, (each if wanted else _NEGATED[each] for each in operators), operands[1:], strict=False
            )
            return _join([[_compare(rule, known, *pair)] for pair in pairs], wanted)
    return [_compare(rule, known, expression, "!=" if wanted else "==", ast.Constant(0.0))]


def _join(parts: list[Ways], all_of: bool) -> Ways:
    ways = (sum(each, ()) for each in product(*parts)) if all_of else (way for part in parts for way in part)
    return list(islice(ways, MOST_ALTERNATIVES))


def _compare(rule: ast.ParsedRule, known: Known, left: ast.Expr, operator: str, right: ast.Expr) -> tuple[Need, ...]:
    if isinstance(left, ast.Constant) or (_is_data(left) and _subject(rule, right)):
        left, operator, right = right, _MIRRORED[operator], left
    numbers = [each for each in known(right) or () if isinstance(each, float)] if _is_data(right) else []
    if numbers and (operator[0] in "<>" or len(set(numbers)) == 1):
        right = ast.Constant(max(numbers) if operator[0] == "<" else min(numbers))  # The easiest of them.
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
        if kind in ("count", "score", "var", "item")
        and (rule.event.source != "entity" or rule.event.signal != "triggered" or kind == "count")
    )


def _is_data(expression: ast.Expr) -> bool:
    return any(isinstance(part, ast.Cell | ast.Listed | ast.EntityVar) for part in ast.walk(expression))


def _subject(rule: ast.ParsedRule, expression: ast.Expr | ast.Action) -> tuple[Subject, str] | None:
    match expression:
        case ast.State(name) if name in _STATES:
            return _STATES[name], ""
        case ast.EventArgument(name) if rule.event.source == "state" and name in _STATES:
            return _STATES[name], ""
        case ast.EventArgument("value" | "count" as argument) if rule.event.source == "state":
            subject: Subject = "var" if argument == "value" else "item"
            texts = (part.value for part in ast.walk(rule.condition or expression) if isinstance(part, ast.Constant))
            return next(((subject, text) for text in texts if isinstance(text, str)), None)
        case ast.Count(entity):
            return "count", entity
        case ast.Var(name):
            return "var", name
        case ast.Item(ast.Constant(str(kind))):
            return "item", kind
        case ast.EntityVar(ast.EntityRef(entity), name):
            return "entity_var", f"{entity}.{name}"
    return None
