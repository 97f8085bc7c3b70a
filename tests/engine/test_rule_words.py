"""Tables, tags, entities' variables, items, positions and waits, in the real engine."""

import random
from dataclasses import replace

import pytest

from gamekiln.graph.manifest.load import load_manifest
from gamekiln.graph.rules.ast import Event
from gamekiln.graph.rules.evaluate import World, evaluate
from gamekiln.graph.rules.parser import parse_expression
from gamekiln.graph.rules.scope import Scope
from gamekiln.graph.rules.values import Node
from tests.engine.random_games import expression
from tests.engine.test_rules import parses
from tests.support.graphs import changed, check
from tests.support.packs import build, reports
from tests.support.stocked import stocked

KEYS = ["0", "1", "1.5", "vars.two", "-vars.two", "vars.rat", "vars.none", "vars.yes", "self", "'' + vars.none"]
TARGETS = ["self", "event.by", "Hero", "foe", "flying", "king", "Rat", "Ghost"]
WORKED_OUT = [*TARGETS, "vars.kind", "vars.rat", "pick('Bat', 'king')", "tables.foes[1].entity"]
FORMS = [
    *["tables.foes[{key}].bounty", "tables.foes[{key}].tint", "tables.foes[{key}].boss", "tables.foes[{key}].name"],
    *["tables.waves[{key}].foe.entity", "tables.waves[{key}].pace", "tables.waves[1].loot[{key}]"],
    *["len(tables.waves[{key}].loot)", "pick(tables.waves[{key}].loot)", "len(tables.foes)", "pick(tables.foes)"],
    *["pick(tables.waves)", "pick(1, 'b', null)", "randi({key}, 9)", "randi(3, -3)", "items.coin", "items[{key}]"],
    *["{target}.x", "{target}.y", "{target}.column", "{target}.row", "{target}.vars.gold", "{target}.vars.mood"],
    *["{target}.current", "str({target})", "count({other})", "is_a({other}, {target})", "distance({target}, {other})"],
]
EVALUATOR = """extends Node
func _ready() -> void:
	Game.new_run()
	GameState.vars.merge({"two": 2, "rat": "rat", "kind": "Bat", "yes": true})
	GameState.items.merge({"coin": 3, "rat": 4})
	World.rng.seed = 5
	World.all("Gem")[0].component("Collectible").collected.emit(World.player)
	World.rng.seed = 5
	var randoms := range(2000).map(func(_index: int) -> float: return World.rng.randf())
	var places := World.entities.map(func(each: Entity) -> Array: return [each.kind, each.position.x, each.position.y])
	print("REPORT ", JSON.stringify([GameState.vars, randoms, places], "", true, true))
	get_tree().quit()
"""


def test_compiled_expressions_agree_with_the_reference_evaluator(tmp_path):
    rng, graph = random.Random(2), changed("entities/Ghost", {"vars": {"gold": 1}}, stocked())
    game = check(tmp_path, graph).game
    scope = replace(Scope.of(game, load_manifest("action")), event=Event("entity", "collected", "Gem", "", ("by",)))
    fills = [
        {"key": rng.choice(KEYS), "target": rng.choice(TARGETS), "other": rng.choice(WORKED_OUT)} for _ in range(25)
    ]
    leaves = [
        text for text in dict.fromkeys(form.format(**fill) for form in FORMS for fill in fills) if parses(text, scope)
    ]
    assert all(any(form.format(**fill) in leaves for fill in fills) for form in FORMS)
    exact = [leaf for leaf in leaves if "distance" not in leaf]  # The engine's are 32-bit floats.
    sources = leaves + [text for text in (expression(rng, exact, 2) for _ in range(100)) if parses(text, scope)]
    actions = [f"set_var('r{index}', {source})" for index, source in enumerate(sources)]
    graph["rules"] += [{"on": "Gem.collected", "do": actions[at : at + 100]} for at in range(0, len(actions), 100)]
    ((values, randoms, places),) = reports(build(graph, tmp_path).run(EVALUATOR))

    nodes = []
    for placement, (kind, x, y) in zip(game.levels[0].placements, places, strict=True):
        entity = game.entities[kind]
        parts = (
            {"Health": {"current": float(entity.components["Health"]["max_health"])}}
            if "Health" in entity.components
            else {}
        )
        place = {"x": x, "y": y, "column": float(x // 32), "row": float(y // 32)}
        groups = (*entity.tags, *filter(None, [placement.name]))
        nodes.append(Node(kind, parts, groups, entity.vars | placement.vars, place))
    first = {node.entity: node for node in nodes}
    world = World(vars={"two": 2.0, "rat": "rat", "kind": "Bat", "yes": True}, event={"by": first["Hero"]}, nodes=nodes)
    world = replace(
        world, emitter=first["Gem"], random=iter(randoms).__next__, items={"coin": 3, "rat": 4}, tables=game.tables
    )
    for index, source in enumerate(sources):
        expected, got = evaluate(parse_expression(source, scope), world), values[f"r{index}"]
        assert got == (pytest.approx(expected, rel=1e-6) if type(expected) is float else expected), source
        assert isinstance(got, bool) == isinstance(expected, bool), source


LISTENER = """extends Node
var log := []
func _ready() -> void:
	Game.message_requested.connect(func(text: String, ..._rest: Array) -> void: log.append("%d %s" % [Game.tick, text]))
	Game.new_run()
	_play()
	print("REPORT ", JSON.stringify(log))
	get_tree().quit()
func _steps(ticks: int) -> void:
	for tick in ticks:
		Game.step()
func _play() -> void:
"""


def told(graph, folder, script="\t_steps(60)\n"):
    return reports(build(graph, folder).run(LISTENER + script))[0]


def test_each_new_action_and_event_does_what_it_says(tmp_path):
    def ready(*actions):
        return {"on": "Game.ready", "do": list(actions)}

    graph = stocked(
        {"on": "GameState.item_changed", "do": "message(event.kind + '=' + event.count)"},
        ready("add_item('key', 2.9)", "add_item('key', -5)", "add_item('key', -1)", "add_item(str(level), 1)"),
        {
            "on": "foe.died",
            "if": "is_a(self, 'flying')",
            "do": "message('fell')",
            "else": ["wait(0.1)", "message('ran')"],
        },
        {"on": "king.died", "do": "message('the king had ' + self.vars.gold)"},
        {"on": "Rat.died", "do": "message('a rat, ' + self.vars.mood)"},
        ready("add_var(foe.vars.gold, 1)", "set_var(king.vars.mood, 'cross')", "foe.kill()", "message(count('foe'))"),
        ready(
            "wait(0.2)",
            "spawn(tables.foes['big bat'].entity)",
            "spawn(tables.waves[0].loot[0])",
            "message(flying.vars.gold)",
        ),
        ready(
            "wait(0.3)",
            "teleport(Lift, 1, 0)",
            "teleport(Hero, 3 + score * 0, 99 + score)",
            "message(Hero.column + ',' + Hero.row)",
        ),
        ready(
            "wait(0.4)",
            "message(Lift.row)",
            "teleport_to(Gem, Hatch)",
            "message(Gem.column)",
            "teleport_to(Hero, Hero)",
        ),
        ready(
            "wait(0.5)", "destroy(pick('flying', 'Bat'))", "message(count('foe'))", "goto_level('room' + (lives - 2))"
        ),
    )
    graph["entities"]["Lift"] = {"body": "static", "components": {"MovingPlatform": {}}}
    first = graph.pop("level")
    first["placements"].append({"at": [0, 2], "entity": "Lift"})
    graph["rules"][2:], first["rules"] = [], graph["rules"][2:]
    second = first | {"name": "room2", "rules": [ready("message(level + items.level1 + king.vars.mood)")]}
    graph["levels"] = [first, second]
    assert told(graph, tmp_path) == [
        *["0 key=2", "0 key=0", "0 level1=1"],
        *["0 a rat, calm", "0 fell", "0 the king had 51", "0 a rat, cross", "0 0", "6 ran", "6 ran"],
        *["12 7", "18 3,4", "19 coin=1", "24 0", "24 ", "30 0", "30 room21calm"],
    ]


SCRIPT = """	var king: Entity = World.named("king")
	log.append([king.vars.duplicate(), king.is_a("foe"), king.is_a("flying")])
	log.append([World.count("foe"), World.all("flying")[0].kind])
	World.spawn("Rat", Vector2.ZERO).vars["gold"] = 99
	log.append(World.spawn("Rat", Vector2.ZERO).vars["gold"])
	var bat: Dictionary = Game.tables.row("foes", Game.tables.rows("waves")[1]["foe"])
	log.append([bat["bounty"] is int, bat["tint"].to_html(), bat.is_read_only(), Game.tables.row("foes", 2)])
	var before: String = Game.digest()
	king.vars["gold"] = 0
	log.append(before != Game.digest())
	GameState.set_var("what", "Hero")
	log.append(Game.diagnostic["path"] + ": " + Game.diagnostic["message"])
"""


def test_a_script_has_the_same_things_and_a_second_player_is_refused(tmp_path):
    graph = stocked({"on": "GameState.var_changed", "do": "spawn(event.value)"})
    assert told(graph, tmp_path, SCRIPT) == [
        [{"gold": 50, "mood": "calm"}, True, False],
        [3, "Bat"],
        2,
        [True, "10203040", True, {}],
        True,
        "rules[2]: There can be only one Hero.",
    ]


SWAP = """	_steps(3)
	World.named("king").component("Health").damage(1)
	World.all("Bat")[0].component("Health").kill()
	_steps(7)
	var swap: RefCounted = load("res://addons/gamekiln/live/swap.gd").new()
	log.append(swap.apply(true, get_tree(), Game.options["patch"], Game.options["changed"].split(",")))
	_steps(110)
"""


def test_waits_variables_and_places_outlive_a_swap_and_tables_change_in_it(tmp_path):
    kept = {
        "on": "king.damaged",
        "do": ["wait(0.5)", "message(self.vars.gold + ' ' + self.vars.mood + event.amount + is_a(vars.who, 'king'))"],
    }
    moved = {"on": "foe.died", "do": ["wait(1)", "spawn('Gem')", "message(distance(Gem, Gem) + ' ' + Hatch.column)"]}
    setting = {
        "on": "king.damaged",
        "do": ["add_var(self.vars.gold, 5)", "set_var('who', self)", "teleport(Hatch, 5, 4)"],
    }

    def ready(seconds, text):
        return {"on": "Game.ready", "do": [f"wait({seconds})", f"message({text})"]}

    before = stocked(ready(0.1, "'over'"), ready(0.25, "'old'"), ready(0.3, "'removed'"), kept, moved, setting)
    after = stocked(ready(0.1, "'over'"), ready(9, "tables.foes.rat.bounty"), moved, kept, setting, ready(1.5, "'new'"))
    after = changed("tables/foes/rows/0/bounty", 11, changed("entities/Rat/vars/mood", "glad", after))
    old, new = build(before, tmp_path / "old", extras=["live"]), build(after, tmp_path / "new")
    differing = ",".join(f"res://{path}" for path, data in new.project.items() if old.project[path] != data)
    driver = (LISTENER + SWAP).replace(
        "func _ready() -> void:\n", "func _ready() -> void:\n\tawait get_tree().process_frame\n"
    )
    assert reports(old.run(driver, f"--patch={new.pack}", f"--changed={differing}"))[0] == [
        *["6 over", "swapped", "15 11", "33 55 glad1true", "63 131.94 5", "100 new"]
    ]


MOVED = """	var blocks := func() -> Array: return [World.all("Rungs")[0].block.rect, World.all("Lift")[0].block.rect]
	var before: Array = blocks.call()
	_steps(40)
	var after: Array = blocks.call()
	log.append(after[0].position - before[0].position == Vector2(64, -32) and after[0].size == before[0].size)
	log.append([World.coordinate(World.all("Lift")[0], "row"), World.coordinate(World.all("Moth")[0], "row")])
	log.append(World.terrain.is_free(World.player.position, World.player.motion.half))
	KilnSnapshot.restore(str_to_var(var_to_str(KilnSnapshot.take())))
	log.append(blocks.call() == after)
	_steps(20)
	log.append([World.coordinate(World.all("Lift")[0], "row"), World.coordinate(World.all("Moth")[0], "row")])
"""


def test_a_teleport_takes_ladders_and_paths_along_and_buries_nobody(tmp_path):
    moves = ["teleport(Rungs, 2, 2)", "teleport(Lift, 1, 0)", "teleport(Moth, 1, 0)", "teleport_to(Hatch, Hero)"]
    graph = stocked({"on": "Game.ready", "do": ["wait(0.1)", *moves]})
    graph["entities"] |= {
        "Rungs": {"body": "area", "components": {"Ladder": {}}},
        "Lift": {"body": "static", "components": {"MovingPlatform": {}}},
        "Moth": {"body": "area", "components": {"FlyingAI": {"wave_height": 0}}},
    }
    graph["level"]["placements"] += [
        {"at": [0, row], "entity": name} for row, name in enumerate(["Lift", "Moth", "Rungs"], 1)
    ]
    assert told(graph, tmp_path, MOVED) == [True, [0, 0], True, True, [0, 0]]


PORTALS = """	var walk := func(column: int) -> void:
		World.player.teleport(World.middle_of(Vector2i(column, 4)))
		_steps(5)
		log.append(World.coordinate(World.player, "column"))
	walk.call(0)
	for swap in 2:
		KilnSnapshot.restore(str_to_var(var_to_str(KilnSnapshot.take())))
	_steps(5)
	log.append(World.coordinate(World.player, "column"))
	walk.call(2)
	walk.call(4)
"""


def test_portals_lead_both_ways_for_a_tag_and_a_swap_is_no_new_touch(tmp_path):
    graph = stocked({"on": "Pad.triggered", "do": ["message(self.vars.to)", "teleport_to(event.body, self.vars.to)"]})
    graph["entities"]["Hero"]["tags"] = ["walker"]
    zone = {"TriggerZone": {"once": False, "group": "walker"}}
    graph["entities"]["Pad"] = {"body": "area", "vars": {"to": ""}, "components": zone}
    graph["level"]["placements"] += [
        {"at": [0, 4], "entity": "Pad", "name": "west", "vars": {"to": "east"}},
        {"at": [4, 4], "entity": "Pad", "name": "east", "vars": {"to": "west"}},
    ]
    assert told(graph, tmp_path, PORTALS) == ["1 east", 4, 4, 2, "16 west", 0]
