import pytest

from gamekiln.graph.manifest.load import load_manifest
from gamekiln.graph.rules import ast
from gamekiln.graph.rules.evaluate import World, evaluate
from gamekiln.graph.rules.parser import parse_expression, parse_rule
from gamekiln.graph.rules.scope import Scope
from gamekiln.graph.rules.values import Node
from tests.support.graphs import changed, check

VALUES = {
    "1 + 2 * 3 - -4": 11.0,
    "7 / 2": 3.5,
    "1 / 0 + 5 % 0": 0.0,
    "-7 % 3": 2.0,
    "7 % -3": -2.0,
    "1e15 * 1e15": 1e15,
    "1 < score <= 4 != 5": True,
    "3 > 2 > 2": False,
    "not 1 == 2 && !false": True,
    "0 or ''": False,
    "vars.unset == null and vars.unset == false": True,
    "'1' == 1": False,
    "'a' < 'b'": True,
    "'n=' + 2.0 + null + true": "n=2true",
    "str(2 / 3) + str(-0.001) + str(100)": "0.670100",
    "‘it’s’ + “ fine”": "it’s fine",
    "min(3, 1, 2) + max(1, 2) + abs(-1) + floor(-0.5)": 3.0,
    "count('Bat') + Bat.Health.current + Bat.current": 6.0,
}


@pytest.mark.parametrize("text", VALUES)
def test_what_an_expression_means(text):
    world = World(score=4, nodes=[Node("Bat", {"Health": {"current": 2.0}}), Node("Bat")])
    value = evaluate(parse_expression(text, Scope(load_manifest("action"), {"Bat": ["Health"]})), world)
    assert (type(value), value) == (type(VALUES[text]), VALUES[text])


def test_names_resolve_to_their_components(tmp_path):
    actions = ["event.by.heal(1)", "set_param(Hero.max_health, 9)", "destroy('Hatch')", "start_timer('t', 1)"]
    game = check(tmp_path, changed("rules/2", {"on": "Gem.collected", "do": actions})).game
    rule = parse_rule(game.rules[2], game, load_manifest("action"))
    assert rule.event == ast.Event("entity", "collected", "Gem", "Collectible", ("by",))
    assert rule.actions == (
        ast.MethodCall(ast.EventArgument("by", 0), "Health", "heal", (ast.Constant(1),)),
        ast.SetParameter(ast.EntityRef("Hero"), "Health", "max_health", ast.Constant(9)),
        ast.Builtin("destroy", (ast.EntityRef("Hatch"),)),
        ast.Builtin("start_timer", (ast.Constant("t"), ast.Constant(1))),
    )
