"""The reference evaluator: the compiled GDScript must give the same values as this."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from gamekiln.graph.model import Table
from gamekiln.graph.rules import ast
from gamekiln.graph.rules.values import LARGEST, Node, Value, arithmetic, compare, number, text, truth


@dataclass
class World:
    """Everything that an expression can read."""

    score: float = 0
    lives: float = 0
    time: float = 0
    level: str = "main"
    vars: Mapping[str, Value] = field(default_factory=dict)
    event: Mapping[str, Value] = field(default_factory=dict)
    emitter: Node | None = None
    nodes: Sequence[Node] = ()
    random: Callable[[], float] = lambda: 0.0
    items: Mapping[str, int] = field(default_factory=dict)
    tables: Mapping[str, Table] = field(default_factory=dict)
    held: Sequence[Collection[str]] = ((), ())
    """Each player's actions."""
    pointer: Mapping[str, Value] = field(default_factory=dict)

    def targets(self, target: Value) -> list[Node]:
        return [target] if isinstance(target, Node) else [node for node in self.nodes if node.is_a(text(target))]

    def draw(self, count: int) -> int:
        """A whole number below `count`."""
        return min(math.floor(self.random() * count), count - 1)


def _distance(values: list[Value], world: World) -> float:
    pairs = ((one, other) for one in world.targets(values[0]) for other in world.targets(values[1]) if one is not other)
    return min(
        (math.dist(*([node.coordinates[axis] for axis in "xy"] for node in pair)) for pair in pairs), default=LARGEST
    )


def _randi(values: list[Value], world: World) -> float:
    low, high = sorted(math.floor(number(each)) for each in values)
    return float(low + world.draw(high - low + 1))


_PURE: dict[str, Callable[[list[Value], World], Value]] = {
    "min": lambda values, world: min(map(number, values)),
    "max": lambda values, world: max(map(number, values)),
    "abs": lambda values, world: abs(number(values[0])),
    "floor": lambda values, world: float(math.floor(number(values[0]))),
    "str": lambda values, world: text(values[0]),
}
_FUNCTIONS = _PURE | {
    "count": lambda values, world: float(len(world.targets(text(values[0])))),
    "is_a": lambda values, world: any(node.is_a(text(values[1])) for node in world.targets(values[0])[:1]),
    "is_held": lambda values, world: text(values[0]) in world.held[int(number([*values, 1.0][1])) == 2],
    "pointer": lambda values, world: world.pointer.get(text(values[0])),
    "distance": _distance,
    "randf": lambda values, world: world.random(),
    "randi": _randi,
    "pick": lambda values, world: _entry(values, float(world.draw(len(values)))),
    "len": lambda values, world: float(len(values)),
}


def evaluate(expression: ast.Expr, world: World) -> Value:
    match expression:
        case ast.Constant(constant):
            return constant
        case ast.State(name):
            return world.level if name == "level" else float(getattr(world, name))
        case ast.Var(name):
            return world.vars.get(name, 0.0)
        case ast.EventArgument(name):
            return world.event.get(name)
        case ast.Emitter():
            return world.emitter
        case ast.EntityRef(name):
            return name
        case ast.Property(target, component, name):
            nodes = world.targets(evaluate(target, world))
            return next((node.components[component].get(name) for node in nodes if component in node.components), None)
        case ast.Coordinate(target, axis):
            return next((node.coordinates[axis] for node in world.targets(evaluate(target, world))), None)
        case ast.EntityVar(target, name):
            return next((node.vars[name] for node in world.targets(evaluate(target, world)) if name in node.vars), None)
        case ast.Item(kind):
            return float(world.items.get(text(evaluate(kind, world)), 0))
        case ast.Cell(table, row, column, index):
            cell = _row(world.tables[table], evaluate(row, world)).get(column)
            return _entry(cell or (), evaluate(index, world)) if index else cell_value(cell)
        case ast.Listed():
            return None
        case ast.Count(entity):
            return float(len(world.targets(entity)))
        case ast.Call(function, (ast.Listed(table, row, column),)):
            rows = world.tables[table]
            listed = _row(rows, evaluate(row, world)).get(column, ()) if row else rows.keys()
            return _FUNCTIONS[function](list(map(cell_value, listed)), world)
        case ast.Call(function, arguments):
            return _FUNCTIONS[function]([evaluate(argument, world) for argument in arguments], world)
        case ast.Unary(operator, operand):
            value = evaluate(operand, world)
            return not truth(value) if operator == "not" else -number(value)
        case ast.Arithmetic(operands, operators):
            value = evaluate(operands[0], world)
            for operator, operand in zip(operators, operands[1:], strict=True):
                value = arithmetic(operator, value, evaluate(operand, world))
            return value
        case ast.Logic(operator, operands):
            return (all if operator == "and" else any)(truth(evaluate(operand, world)) for operand in operands)
        case ast.Comparison():
            return _chain(expression, world)


def cell_value(cell: Any) -> Value:
    return float(cell) if type(cell) is int else cell


def _row(table: Table, key: Value) -> Mapping[str, Any]:
    """Empty if there is none."""
    if isinstance(key, str):
        return next((row for row in table.rows if key and row["name"] == key), {})
    return table.rows[math.floor(key)] if type(key) is float and 0 <= key < len(table.rows) else {}


def _entry(values: Sequence[Any], index: Value) -> Value:
    return cell_value(values[math.floor(index)]) if type(index) is float and 0 <= index < len(values) else None


def _chain(chain: ast.Comparison, world: World) -> bool:
    left = evaluate(chain.operands[0], world)
    for operator, operand in zip(chain.operators, chain.operands[1:], strict=True):
        right = evaluate(operand, world)
        if not compare(operator, left, right):
            return False
        left = right
    return True


def is_constant(expression: ast.Expr) -> bool:
    """Whether it has the same value in every world."""
    pure = ast.Constant | ast.Unary | ast.Arithmetic | ast.Comparison | ast.Logic
    return all(
        isinstance(node, pure) or (isinstance(node, ast.Call) and node.function in _PURE)
        for node in ast.walk(expression)
    )
