"""Scripted runs in engines that are kept: what they tell, and that no run sees an earlier one."""

import json

import pytest

from gamekiln.engine.pack import write_pack
from gamekiln.playtest import run_server
from gamekiln.playtest.proof import verify
from gamekiln.playtest.replay import Carried, read_replay
from gamekiln.playtest.scripted import Probe, Script, dismiss_engines, is_reusable, run_script
from gamekiln.playtest.words import own_actions, read_words
from gamekiln.system.errors import GamekilnError
from tests.support.packs import build, godot, reports, small_graph

ODD = """extends Component
## @body area
signal counted(total: int)
@export var seen := PackedFloat32Array([7])
var far := INF
var spot := Vector2(1, 2.5)
var friend: Node
var _hidden := 1

func _tick(_delta: float) -> void:
	friend = World.player
	if Game.frame.just_pressed("meddle"):
		seen.append(World.rng.randi() % 100 + randf())
		Game.main.gravity *= 0.5
		counted.emit(seen.size())
		print("meddled")
	if Game.frame.just_pressed("litter"):
		Game.add_child.call_deferred(Node.new(), true)
		GameState.set_var("nodes", Game.get_child_count())
	if Game.frame.just_pressed("fail"):
		friend = host.get_child(0).nothing
	while Game.frame.held("hang"):
		pass
	if Game.frame.held("chatter"):
		GameState.add_score(1)

func _setup() -> void:
	print("set up")
	host.add_child.call_deferred(Node.new())
"""
KEEPER = """extends Component
## @body area
static var ticks := 0

func _tick(_delta: float) -> void:
	ticks += 1
	GameState.set_var("ticks", ticks)
"""
PROBES = """extends KilnRules
func x(_event: KilnEvent) -> Variant:
	return coordinate("Player", "x")
func dice(_event: KilnEvent) -> Variant:
	return random()
"""


def two_levels(**coin):
    graph = small_graph(
        actions=dict(zip(["meddle", "litter", "fail", "hang", "chatter", "loop"], "FGHKLO", strict=True))
    )
    level = graph.pop("level")
    graph["levels"] = [level | {"name": "one"}, level | {"name": "two"}]
    graph["entities"]["Coin"] |= {"tags": ["loot"], "vars": {"worth": 2}, "components": {"Collectible": {"score": 10}}}
    graph["entities"]["Exit"]["components"] |= coin
    graph["rules"] = [
        {"on": "Exit.triggered", "do": "next_level()"},
        {"on": "Coin.collected", "do": ["add_var('luck', randi(1, 1000000))", "message('Rich')"]},
        {"on": "Input.loop.pressed", "do": "add_lives(1)"},
        {"on": "GameState.lives_changed", "if": "lives > 0", "do": "add_lives(1)"},
    ]
    return graph


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    yield build(two_levels(Odd={"seen": [8]}), tmp_path_factory.mktemp("odd"), files={"components/odd.gd": ODD})
    dismiss_engines()


@pytest.fixture
def starts(monkeypatch):
    """The engines that are started."""
    started, start = [], run_server.RunServer.start
    monkeypatch.setattr(run_server.RunServer, "start", lambda self, *args: (started.append(self), start(self, *args)))
    return started


def play(built, words="", how=None, **script):
    script = Script(read_words(words, own_actions(built.game)), **script)
    return run_script(script, built.game, built.pack.read_bytes(), godot(), **how or {})


def entity(result, kind):
    return next(each for each in result.state["entities"] if each["kind"] == kind)


def test_the_state_holds_every_entity_with_its_values_as_json(built):
    result = play(built, "meddle")
    json.dumps(result.state, allow_nan=False)
    coin, player = entity(result, "Coin"), entity(result, "Player")
    assert (coin["x"], coin["column"], coin["row"], coin["tags"], coin["vars"]) == (176, 5, 3, ["loot"], {"worth": 2})
    respawning = {"respawn_delay": 0.9, "respawn_grace": 1.5}
    assert player["components"]["Health"] == {"max_health": 3, "invincibility_time": 0.6, "current": 3, **respawning}
    assert "hull" not in player["components"]["Hurtbox"]
    odd = entity(result, "Exit")["components"]["Odd"]
    assert odd.pop("seen")[0] == 8
    assert odd == {"far": None, "spot": [1, 2.5], "friend": {"kind": "Player", "id": player["id"]}}
    told = {"tick": 1, "event": "counted", "entity": {"kind": "Exit", "id": 3}, "details": {"total": 2}}
    assert (result.state["events"][1:], result.printed) == ([told], ["set up", "meddled"])


def test_input_goes_on_across_levels_and_its_replay_is_a_proof(built):
    result = play(built, "right:400")
    assert (result.state["phase"], result.state["level"], result.state["score"]) == ("won", "two", 20)
    assert result.unplayed == 400 - result.state["tick"] > 0
    first, second = result.replay.segments
    assert [(each.level, each.tick, each.carried.score) for each in result.entered] == [
        ("one", 0, 0),
        ("two", first.ticks, 10),
    ]
    assert (result.replay.start, first.ticks + second.ticks) == (None, result.state["tick"])
    names = [each["event"] for each in result.state["events"] if each["tick"] <= first.ticks]
    assert names.count("collected") == 1
    assert names.index("collected") < names.index("message") < names.index("level_finished")

    stored = read_replay(result.replay.to_bytes(), "win.json", built.game)
    verdict = verify(stored, built.pack.read_bytes(), godot())
    assert (verdict.won, verdict.ticks, verdict.score) == (True, result.state["tick"], 20)
    again = play(built, replay=stored)
    assert (again.state, again.replay, again.unplayed) == (result.state, result.replay, 0)


def test_a_level_that_a_rule_leaves_at_once_does_not_stop_the_replay(tmp_path):
    graph = two_levels()
    graph["levels"][0]["rules"] = [{"on": "Game.ready", "do": "next_level()"}]
    skipping = build(graph, tmp_path)
    result = play(skipping, "right:400")
    assert (result.state["phase"], result.inputs) == ("won", read_words(f"right:{result.state['tick']}"))
    assert play(skipping, replay=result.replay).state == result.state
    dismiss_engines(skipping.pack.read_bytes())


def test_a_run_can_start_in_any_level_with_anything_carried(built):
    result = play(built, "right:60", level="two", start=Carried(score=5, lives=1, items={"key": 2}))
    assert [result.state[name] for name in ("level", "score", "lives")] == ["two", 15, 1]
    assert result.state["items"] == {"key": 2, "coin": 1}
    assert play(built, replay=result.replay).state == result.state


def test_probes_look_at_their_ticks_and_change_nothing(built):
    probes = [Probe("x", 0), Probe("x", 30), Probe("dice", 1), Probe("x", 61), Probe("x")]
    result = play(built, "right:60", code=PROBES, probes=probes)
    assert result.state == play(built, "right:60").state
    assert result.values.keys() == set(probes) - {Probe("x", 61)}
    at = [48, play(built, "right:30").state["player"]["x"], result.state["player"]["x"]]
    assert [result.values[Probe("x", tick)] for tick in (0, 30, None)] == at


def test_a_long_run_keeps_its_first_and_last_events(built):
    state = play(built, "chatter:1700").state
    assert [each["tick"] for each in state["events"]] == [*range(500), *range(1201, 1701)]
    assert state["events_left_out"] == 701


def test_a_used_engine_gives_what_a_new_one_does(built, starts):
    dismiss_engines()
    words = "meddle right+jump:30 meddle right:40"
    fresh = play(built, words)
    play(built, "meddle meddle right:400")
    assert play(built, words) == fresh
    assert len(starts) == 1


def test_an_engine_in_which_something_was_left_behind_is_not_used_again(built):
    assert play(built, "litter").state == play(built, "litter").state


def test_a_static_variable_starts_afresh_in_every_run(tmp_path):
    keeper = build(two_levels(Keeper={}), tmp_path, files={"components/keeper.gd": KEEPER})
    assert [play(keeper, "wait:5").state["vars"] for _ in range(2)] == [{"ticks": 5}] * 2
    dismiss_engines(keeper.pack.read_bytes())


@pytest.mark.parametrize(
    ("source", "is_kept"),
    [
        ("const GLOW := preload(\"res://assets/Glow.PNG\")  # Input, OS\nvar ping = load('res://assets/a.wav')", True),
        ('const Helper := preload("res://components/helper.gd")\nvar seed := randi()', True),
        ('const CURVE := preload("res://assets/a.png.tres")', False),
        ('var thing = load("res://a.png" if big else other)', False),
        ('func f():\n\tprint("#", \'"#\'); Engine.time_scale = 2', False),
        ('var top = get_node("/root")', False),
    ],
)
def test_only_a_script_that_could_keep_something_costs_a_new_engine(built, source, is_kept):
    assert is_reusable(built.game, write_pack({"components/own.gd": source.encode()})) == is_kept


def test_faults_are_placed_and_spoil_no_later_run(built):
    sound = play(built, "right:60")
    failed = play(built, "wait:9 fail wait:100")
    [problem] = failed.problems
    assert (problem.code, problem.file, problem.line) == ("E_RUNTIME", "components/odd.gd", 21)
    assert (failed.state["tick"], failed.printed) == (10, ["set up"])
    [guard] = play(built, "loop").problems
    assert (guard.path, guard.message) == ("rules[3]", "This rule keeps setting itself off.")
    assert play(built, "right:60") == sound

    hung = play(built, "hang", {"patience": 0.3})
    assert (hung.state, [each.message[:13] for each in hung.problems]) == ({}, ["the game hung"])
    assert "components/odd.gd" in hung.problems[0].hint
    with pytest.raises(GamekilnError, match="cancelled"):
        play(built, "hang", {"cancelled": lambda: True})
    assert play(built, "right:60") == sound


def test_a_users_own_driver_keeps_its_random_numbers(tmp_path):
    driver = """extends Node
func _ready() -> void:
	for steps in [0, 3]:
		seed(5)
		if steps:
			Game.new_run()
		for _tick in steps:
			Game.step()
		print("REPORT ", randi())
	get_tree().quit()
"""
    untouched, after_play = reports(build(small_graph(), tmp_path).run(driver))
    assert untouched == after_play
