"""A rule after parsing, with every name resolved to the spelling of its definition."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple


@dataclass(frozen=True)
class Constant:
    value: bool | float | str | None


@dataclass(frozen=True)
class State:
    """`score`, `lives`, `time` or `level`."""

    name: str


@dataclass(frozen=True)
class Var:
    name: str


@dataclass(frozen=True)
class EventArgument:
    name: str
    index: int


@dataclass(frozen=True)
class Emitter:
    """`self`: the entity whose signal set the rule off."""


@dataclass(frozen=True)
class EntityRef:
    """Every live entity of this name when acted on; the first of them when read."""

    name: str


Target = Emitter | EventArgument | EntityRef


@dataclass(frozen=True)
class Property:
    target: Target
    component: str
    name: str


@dataclass(frozen=True)
class Count:
    entity: str


@dataclass(frozen=True)
class Call:
    function: str
    arguments: tuple[Expr, ...]


@dataclass(frozen=True)
class Unary:
    operator: str
    operand: Expr


@dataclass(frozen=True)
class Arithmetic:
    """`a - b + c` has three operands and two operators, and is worked out from the left."""

    operands: tuple[Expr, ...]
    operators: tuple[str, ...]


@dataclass(frozen=True)
class Comparison:
    """`a < b <= c` has three operands and two operators."""

    operands: tuple[Expr, ...]
    operators: tuple[str, ...]


@dataclass(frozen=True)
class Logic:
    operator: str
    operands: tuple[Expr, ...]


Expr = Constant | State | Var | Target | Property | Count | Call | Unary | Arithmetic | Comparison | Logic


@dataclass(frozen=True)
class Builtin:
    name: str
    arguments: tuple[Expr, ...] = ()


@dataclass(frozen=True)
class MethodCall:
    target: Target
    component: str
    method: str
    arguments: tuple[Expr, ...] = ()


@dataclass(frozen=True)
class SetParameter:
    target: Target
    component: str
    name: str
    value: Expr


Action = Builtin | MethodCall | SetParameter


@dataclass(frozen=True)
class Event:
    """For a timer, `signal` is the timer's name."""

    source: Literal["game", "state", "timer", "entity"]
    signal: str
    entity: str = ""
    component: str = ""
    arguments: tuple[str, ...] = ()


class ParsedRule(NamedTuple):
    path: str
    event: Event
    condition: Expr | None
    actions: tuple[Action, ...]


def children(node: Expr | Action) -> tuple[Expr, ...]:
    match node:
        case Call() | Builtin():
            return node.arguments
        case MethodCall():
            return (node.target, *node.arguments)
        case SetParameter():
            return (node.target, node.value)
        case Property():
            return (node.target,)
        case Unary():
            return (node.operand,)
        case Arithmetic() | Comparison() | Logic():
            return node.operands
        case _:
            return ()


def walk(node: Expr | Action) -> Iterator[Expr | Action]:
    """The node and everything inside it."""
    yield node
    for child in children(node):
        yield from walk(child)
