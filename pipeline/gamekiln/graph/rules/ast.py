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
    """`score`, `lives`, `time` or `level`; in a check also `phase` or `tick`."""

    name: str


@dataclass(frozen=True)
class Var:
    name: str


@dataclass(frozen=True)
class Item:
    """How many of a kind of item are held."""

    kind: Expr


@dataclass(frozen=True)
class Cell:
    """One value of a table. `row` gives a row's number or name, and `index` a place in a cell that is a list."""

    table: str
    row: Expr
    column: str
    index: Expr | None = None


@dataclass(frozen=True)
class Listed:
    """A table's rows, or a cell that is a list. It is no value, and stands only in `len` and `pick`."""

    table: str
    row: Expr | None = None
    column: str = ""


@dataclass(frozen=True)
class EventArgument:
    name: str
    index: int


@dataclass(frozen=True)
class Emitter:
    """`self`: the entity whose signal set the rule off."""


@dataclass(frozen=True)
class EntityRef:
    """Every live entity of this kind, tag or placement name when acted on; the first of them when read."""

    name: str


Target = Emitter | EventArgument | EntityRef


@dataclass(frozen=True)
class Property:
    target: Target
    component: str
    name: str


@dataclass(frozen=True)
class Coordinate:
    target: Target
    axis: str


@dataclass(frozen=True)
class EntityVar:
    target: Target
    name: str


@dataclass(frozen=True)
class Count:
    """Of a kind, a tag or a placement's name. With a name that is worked out in play, it is a Call."""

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


Reading = State | Var | Item | Cell | Listed | Target | Property | Coordinate | EntityVar | Count
Expr = Constant | Reading | Call | Unary | Arithmetic | Comparison | Logic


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
    """A kind, a tag or a placement's name."""
    component: str = ""
    arguments: tuple[str, ...] = ()
    only: str = ""
    """The rule runs only when this is the signal's first argument, or else the name of the entity's placement."""

    @property
    def menu(self) -> str:
        """The menu of choices that it comes from, if it does."""
        return self.only if self.source == "state" and self.signal in ("menu_chosen", "menu_closed") else ""


class ParsedRule(NamedTuple):
    path: str
    event: Event
    condition: Expr | None
    actions: tuple[Action, ...]
    otherwise: tuple[Action, ...] = ()
    variant: str = ""
    """Tells apart the plain rules that one written rule stands for."""

    @property
    def key(self) -> str:
        return self.path + self.variant

    def nodes(self) -> Iterator[Expr | Action]:
        """Everything in its condition and in both lists of actions."""
        for top in (self.condition, *self.actions, *self.otherwise):
            yield from walk(top) if top else ()


def children(node: Expr | Action) -> tuple[Expr, ...]:
    match node:
        case Call() | Builtin():
            return node.arguments
        case MethodCall():
            return (node.target, *node.arguments)
        case SetParameter():
            return (node.target, node.value)
        case Property() | Coordinate() | EntityVar():
            return (node.target,)
        case Item():
            return (node.kind,)
        case Cell():
            return (node.row, node.index) if node.index else (node.row,)
        case Listed():
            return (node.row,) if node.row else ()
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
