"""The rule compiler, held to the reference evaluator and to the meaning of each action, in the real engine."""

import random
from dataclasses import replace

import pytest

from gamekiln.graph.manifest.load import load_manifest
from gamekiln.graph.rules.ast import Event
from gamekiln.graph.rules.evaluate import World, evaluate
from gamekiln.graph.rules.parser import parse_expression, parse_rule
from gamekiln.graph.rules.scope import Scope
from gamekiln.graph.rules.tokens import RuleError
from gamekiln.graph.rules.values import Node
from gamekiln.system.files import Files
from gamekiln.validation.validate import validate_data
from tests.engine.random_games import LEAVES, expression
from tests.support.packs import build, reports, small_graph

ENTITY_LEAVES = [
    *["self", "event.by", "count('Coin')", "count('Ghost')", "self.Collectible.kind", "self.Collectible.score"],
    *[
        "event.by.Health.current",
        "Player.Health.invincibility_time",
        "Ghost.Health.current",
        "event.by.Collectible.score",
    ],
]
EVALUATOR = """extends Node
func _ready() -> void:
	Game.new_run()
	GameState.score = 12
	World.ticks = 75
	GameState.vars.merge({"n": -3.5, "s": "ab", "b": true})
	World.rng.seed = 5
	World.all("Coin")[0].component("Collectible").collected.emit(World.player)
	World.rng.seed = 5
	var values := {}
	for name: String in GameState.vars:
		values[name] = GameState.vars[name]
	var randoms := range(2000).map(func(_index: int) -> float: return World.rng.randf())
	print("REPORT ", JSON.stringify({"values": values, "randoms": randoms}, "", true, true))
	get_tree().quit()
"""


def parses(source, scope):
    """Validation refuses plain mistakes, such as abs('a')."""
    try:
        parse_expression(source, scope)
    except RuleError:
        return False
    return True


def test_compiled_expressions_agree_with_the_reference_evaluator(tmp_path):
    rng, graph = random.Random(1), small_graph()
    graph["entities"]["Ghost"] = {"components": {"Health": {}}}
    scope = Scope.of(validate_data(graph, Files(tmp_path)).game, load_manifest("action"))
    scope = replace(scope, event=Event("entity", "collected", "Coin", "Collectible", ("by",)))
    sources = [expression(rng, LEAVES + ENTITY_LEAVES, rng.randint(1, 4)) for _ in range(800)]
    sources = [source for source in sources if parses(source, scope)]
    assert len(sources) > 450
    # A node cannot be printed, so every result that may be one is compared as text.
    sources = [f"str({source})" if source in ("self", "event.by") else source for source in sources]
    actions = [f"set_var('r{index}', {source})" for index, source in enumerate(sources)]
    graph["rules"] += [{"on": "Coin.collected", "do": actions[at : at + 100]} for at in range(0, len(actions), 100)]
    built = build(graph, tmp_path)
    (found,) = reports(built.run(EVALUATOR))

    coin = Node("Coin", {"Collectible": {"kind": "coin", "score": 1.0}})
    player = Node("Player", {"Health": {"current": 3.0, "invincibility_time": 0.6}})
    variables, draw = {"n": -3.5, "s": "ab", "b": True}, iter(found["randoms"]).__next__
    world = World(12, 3, 1.25, "main", variables, {"by": player}, coin, [player, coin], draw)
    parsed = [
        each for rule in built.game.rules[1:] for each in parse_rule(rule, built.game, load_manifest("action")).actions
    ]
    for index, (source, action) in enumerate(zip(sources, parsed, strict=True)):
        expected, got = evaluate(action.arguments[1], world), found["values"][f"r{index}"]
        assert got == (pytest.approx(expected, rel=1e-12) if type(expected) is float else expected), source
        assert isinstance(got, bool) == isinstance(expected, bool), source


def test_a_flat_chain_may_be_as_long_as_an_expression(tmp_path):
    chains = {
        "1" + "+1" * 1900: 1901,
        "vars.n" + "+3-1" * 900: 1796.5,
        "score" + "*4/2%7" * 601: 3,
        "''" + "+1" * 1900: "1" * 1900,
        "1" + "&&1" * 1300: True,
        "1&&" * 1300 + "0": False,
        "0||" * 1300 + "score": True,
        "1" + "<=1" * 1300: True,
        "0" + "<=1+1" * 700 + "<2": False,
    }
    actions = [f"set_var('r{index}', {source})" for index, source in enumerate(chains)]
    rule = {"on": "Coin.collected", "if": "+".join(["count('Coin')"] * 250) + " == 250", "do": actions}
    graph = small_graph()
    graph["rules"].append(rule)
    (found,) = reports(build(graph, tmp_path).run(EVALUATOR))
    assert [found["values"][f"r{index}"] for index in range(len(chains))] == list(chains.values())


STORY = """extends Node
var log := []
func _ready() -> void:
	Game.message_requested.connect(func(text: String, ..._rest: Array) -> void: log.append([Game.tick, text]))
	Game.new_run()
	while GameState.phase == "playing" and Game.tick < 600:
		Game.step()
	print("REPORT ", JSON.stringify({"log": log, "phase": GameState.phase}))
	get_tree().quit()
"""


def test_every_kind_of_action_and_event_does_what_it_says(tmp_path):
    graph = small_graph(rules=[{"on": "Exit.triggered", "do": "win()"}])
    level = graph.pop("level")
    first = [
        {"on": "Game.ready", "do": ['message("100%s [b]{0} \\"é\\"")', "wait(0.5)", "message('waited', 1)"]},
        {"on": "Game.ready", "do": ["start_timer('beat', 1, true)", "start_timer('never', 1)", "stop_timer('never')"]},
        {"on": "Timer.never", "do": "message('never')"},
        {"on": "Timer.beat", "do": ["add_var('beats', 1)", "spawn_at('Coin', 8, 1)", "shake(0.5)", "sound('coin')"]},
        {"on": "Timer.beat", "if": "vars.beats == 2", "do": ["message('coins ' + count('Coin'))", "Player.damage(1)"]},
        {"on": "Player.damaged", "do": ["destroy(Coin)", "set_param(self.PlatformerMovement.max_speed, lives * 1000)"]},
        {"on": "Player.damaged", "do": ["spawn('Coin')", "add_lives(2)", "freeze(0.1)", "wait(0.1)", "next_level()"]},
        {"on": "Player.damaged", "do": "message(self.Health.current + ' ' + Player.PlatformerMovement.max_speed)"},
    ]
    second = [{"on": "Game.ready", "do": ["message(level + ' ' + score + ' ' + lives)", "wait(0.1)", "lose()"]}]
    graph["levels"] = [level | {"name": "one", "rules": first}, level | {"name": "two", "rules": second}]
    (found,) = reports(build(graph, tmp_path).run(STORY))
    assert [text for _, text in found["log"]] == ['100%s [b]{0} "é"', "waited", "coins 3", "2 2000", "two 1 5"]
    assert [tick for tick, _ in found["log"][:3]] == pytest.approx([0, 30, 120], abs=1)
    assert found["phase"] == "lost"


def test_a_rule_reads_as_it_was_written(tmp_path):
    rule = {"on": "Coin.collected", "if": "count('Coin') == 0 and lives > 1", "do": ["add_score(5)", "win()"]}
    script = build(small_graph(rules=[rule]), tmp_path).project["rules.gd"].decode()
    assert '\tif not (count("Coin") == 0 and GameState.lives > 1):  # rules[0].if\n' in script
    assert "\tadd_score(5)  # rules[0].do[0]\n\twin()  # rules[0].do[1]\n" in script
