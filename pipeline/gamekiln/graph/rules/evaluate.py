"""The reference evaluator: the compiled GDScript must give the same values as this."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from gamekiln.graph.rules import ast
from gamekiln.graph.rules.values import Node, Value, arithmetic, compare, number, text, truth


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


_FUNCTIONS: dict[str, Callable[[list[Value], World], Value]] = {
    "randf": lambda values, world: world.random(),
    "min": lambda values, world: min(map(number, values)),
    "max": lambda values, world: max(map(number, values)),
    "abs": lambda values, world: abs(number(values[0])),
    "floor": lambda values, world: float(math.floor(number(values[0]))),
    "str": lambda values, world: text(values[0]),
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
            return next((node for node in world.nodes if node.entity == name), None)
        case ast.Property(target, component, name):
            node = evaluate(target, world)
            return node.components.get(component, {}).get(name) if isinstance(node, Node) else None
        case ast.Count(entity):
            return float(sum(node.entity == entity for node in world.nodes))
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
        isinstance(node, pure) or (isinstance(node, ast.Call) and node.function != "randf")
        for node in ast.walk(expression)
    )
