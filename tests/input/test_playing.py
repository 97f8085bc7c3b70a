"""Words and devices, through a built game's rules and components, in the real engine."""

import json

import pytest

from gamekiln.graph.controls import KEYS, PAD
from gamekiln.playtest.proof import verify
from gamekiln.playtest.replay import Segment, read_replay
from gamekiln.playtest.words import read_words, write_words
from gamekiln.system.errors import GamekilnError
from tests.support.packs import build, godot, reports, small_graph

WITNESS = """extends Component
func _tick(_delta: float) -> void:
	var frame := Game.frame
	var facts := [frame.just_pressed("plant"), frame.held("plant"), frame.just_released("plant")]
	GameState.vars["seen"] = GameState.vars.get("seen", "") + "%d%d%d " % facts.map(func(fact): return int(fact))
"""
DRIVER = """extends Node
var packed := []
func _ready() -> void:
	var orders: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(Game.options["orders"]))
	var found := {}
	for name: String in orders.scripts:
		var frames := []
		for run: Array in orders.scripts[name]:
			for tick in int(run[1]): frames.append(run[0])
		_start(KilnReplayInput.new(frames))
		_steps(frames.size())
		found[name] = _result()
	_start(World.person_input())
	_person()
	found["person"] = _result()
	var unknown: Array = orders.keys.filter(func(key): return KilnBindings._key_event(key) == null)
	found["unknown"] = unknown + orders.pad.filter(func(button): return KilnBindings._pad_event(button) == null)
	_start(World.person_input())
	_key(KEY_N, true)
	_steps(20)
	found["skipped to"] = GameState.level
	print("REPORT ", JSON.stringify(found))
	get_tree().quit()
func _person() -> void:
	_key(KEY_F, true)
	_key(KEY_F, false)
	_key(KEY_LEFT, true)
	_steps(3)
	_key(KEY_LEFT, false)
	for device in [1, 0]:
		for pressed in [true, false]:
			var button := InputEventJoypadButton.new()
			button.device = device
			button.button_index = JOY_BUTTON_LEFT_STICK
			button.pressed = pressed
			_send(button)
			_steps(1)
	for pressed in [true, false]:
		Game.input.point(get_viewport().get_canvas_transform() * Vector2(171, 113), pressed)
		_steps(2)
func _key(code: Key, pressed: bool) -> void:
	var event := InputEventKey.new()
	event.physical_keycode = code
	event.pressed = pressed
	_send(event)
func _send(event: InputEvent) -> void:
	Input.parse_input_event(event)
	Input.flush_buffered_events()
func _start(source: KilnInputSource) -> void:
	Game.input = source
	Game.new_run()
	packed = []
func _steps(count: int) -> void:
	for tick in count:
		Game.step()
		packed.append([Game.frame.pack(), 1])
func _result() -> Dictionary:
	var seeds := World.all("Seed").map(func(each): return [each.position.x, each.position.y])
	return {"vars": GameState.vars.duplicate(), "packed": packed, "digest": Game.digest(), "seeds": seeds}
"""
APART = """extends Node
func _ready() -> void:
	var found := []
	Game.new_run(Game.options["level"])
	for x in [500, 1200, 2400, 6000, 200]:
		World.second_avatar().teleport(Vector2(x, 100))
		for frame in 40:
			await get_tree().physics_frame
		var view: Rect2 = Game.presentation.camera.view
		found.append([view.size.x, World.players.map(func(each): return view.has_point(each.position))])
	print("REPORT ", JSON.stringify(found))
	World.second_avatar().component("Health").damage(1)
	await get_tree().process_frame
	await get_tree().process_frame
	var hearts: Array = Game.presentation.hud.parts.slice(0, 2)
	print("REPORT ", JSON.stringify(hearts.map(func(part): return [part.label, part._reading.full])))
	get_tree().quit()
"""
SCRIPTS = {
    "edges": "wait:1 plant:2 wait:2",
    "players": "plant:1 p2.plant:1 left:1 move(-0.25,0):1 right+p2.plant:1",
    "clicks": "click(5,3):1 click(7,1):2 point(300,40)+press():1 wait:1",
    "talk": "plant:1 plant+interact:1 wait:5 choose(33):1 wait:2",
}


def note(*parts):
    return "set_var('log', vars.log + " + " + ' ' + ".join(parts) + " + '; ')"


def garden():
    graph = small_graph(actions={"plant": {"keys": "F", "keys2": "L", "pad": "LS"}, "skip": "N"})
    level = graph.pop("level")
    level["map"][3], level["legend"]["Q"] = ".P.Q.c....E.", "Twin"
    graph["levels"] = [level | {"name": name} for name in ("one", "two", "three")]
    graph["levels"][1]["rules"] = [{"on": "Input.plant.pressed", "if": "is_held('up', 2)", "do": "win()"}]
    graph["levels"][2]["map"] = [row.ljust(200, row[-1]) for row in level["map"]]
    graph["levels"].append(graph["levels"][2] | {"name": "rooms", "camera": "rooms"})
    talk = {"opens": "rule", "text": "Well?", "choices": [f"option {at}" for at in range(40)]}
    graph["entities"]["Player"]["components"] |= {"Witness": {}, "Dialogue": talk}
    graph["entities"]["Twin"] = {"components": {"PlayerInput": {"player": 2}, "PlatformerMovement": {}, "Health": {}}}
    graph["entities"]["Seed"] = {"body": "area"}
    graph["rules"] += [
        {"on": "Game.ready", "do": "set_var('log', '')"},
        {"on": "Input.plant.pressed", "do": [note("'plant'", "event.player", "event.by"), "spawn('Seed')"]},
        {"on": "Input.plant.released", "do": note("'done'", "event.player")},
        {"on": "Input.left.pressed", "do": note("'left'", "event.player")},
        {"on": "Input.right.pressed", "do": note("'right'", "is_held('plant')", "is_held('plant', 2)")},
        {"on": "Input.interact.pressed", "do": "Player.open()"},
        {"on": "Input.skip.pressed", "do": "next_level()"},
        {"on": "Player.chosen", "do": note("event.choice")},
        {"on": "Pointer.clicked", "do": note("'click'", "event.column", "event.row", "event.x", "event.entity")},
        {"on": "Pointer.released", "do": [note("'up'", "pointer.column", "pointer.pressed"), "spawn('Seed')"]},
    ]
    return graph


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return build(garden(), tmp_path_factory.mktemp("garden"), files={"components/witness.gd": WITNESS})


def play(built, scripts):
    frames = {name: Segment(level="", inputs=read_words(text)).model_dump()["inputs"] for name, text in scripts.items()}
    orders = {"scripts": frames, "keys": list(KEYS.values()), "pad": list(PAD.values())}
    (built.folder / "orders.json").write_text(json.dumps(orders), encoding="utf-8")
    [found] = reports(built.run(DRIVER, f"--orders={built.folder / 'orders.json'}"))
    return found


@pytest.fixture(scope="module")
def played(built):
    return play(built, SCRIPTS)


def recorded(run):
    return write_words(Segment(level="", inputs=run["packed"]).inputs)


def test_a_component_sees_a_press_a_hold_and_a_release(played):
    assert played["edges"]["vars"]["seen"].split() == ["000", "110", "010", "001", "000"]


def test_rules_hear_each_player_and_spawn_where_they_stand(played):
    log = "plant 1 Player; done 1; plant 2 Twin; left 1; done 2; right false true; plant 2 Twin; "
    assert played["players"]["vars"]["log"] == log
    assert [x for x, _ in played["players"]["seeds"]] == [48, 112, 112]


def test_a_click_has_its_cell_its_place_and_the_entity_there(played):
    assert played["clicks"]["vars"]["log"] == "click 5 3 176 Coin; click 7 1 240 ; up 9 false; "
    assert played["clicks"]["seeds"] == [[300, 40]]


def test_any_choice_can_be_made_and_a_release_is_told_when_play_goes_on(played):
    assert played["talk"]["vars"]["log"] == "plant 1 Player; option 33; done 1; "


def test_a_person_is_heard_on_each_device_and_their_recording_plays_the_same(built, played):
    keys, pads = "plant 1 Player; left 2; done 1; ", "plant 2 Twin; done 2; plant 1 Player; done 1; "
    assert played["person"]["vars"]["log"] == keys + pads + "click 5 3 171 Coin; up 5 false; "
    words = recorded(played["person"])
    assert words == "plant+p2.left:1 p2.left:2 p2.plant plant point(171,113)+click():1 press():1 wait:2"
    assert play(built, {"again": words})["again"]["digest"] == played["person"]["digest"]


@pytest.mark.parametrize("name", SCRIPTS)
def test_what_is_played_is_recorded_as_the_same_words(played, name):
    assert recorded(played[name]) == write_words(read_words(SCRIPTS[name]))


def test_the_key_that_ends_a_level_does_not_end_the_next(played):
    assert played["skipped to"] == "two"


@pytest.mark.parametrize(("level", "far"), [("three", 3840), ("rooms", 2880)])
def test_both_players_are_in_view_as_far_as_can_be_and_each_has_hearts(built, level, far):
    both, first = [True, True], [True, False]
    views, hearts = reports(built.run(APART, "--present", f"--level={level}"))
    assert hearts == [["P1", 3], ["P2", 2]]
    assert views == [[960, both], [1920, both], [far, both], [3840, first], [960, both]]


def test_the_engine_knows_every_button_that_a_graph_can_name(played):
    assert played["unknown"] == []


def test_a_replay_in_words_is_a_proof_and_a_wrong_word_is_refused(built):
    def replay(last):
        segments = [{"level": "one", "input": "skip"}, {"level": "two", "input": last}]
        return read_replay(json.dumps({"format": 2, "segments": segments}).encode(), "mine.json", built.game)

    assert verify(replay("plant p2.up+plant"), built.pack.read_bytes(), godot()).detail == "the replay wins in two"
    with pytest.raises(GamekilnError, match="level two, at step 1, 'plnat'") as raised:
        replay("plnat")
    assert raised.value.hint == "did you mean 'plant'?"


def test_the_scripted_run_tries_everything_and_refuses_what_is_no_list_of_frames(built, tmp_path):
    driver = "res://addons/gamekiln/runtime/scripted_run.gd"
    assert '"finished"' in built.run(driver, "--present").log
    for option, text in [
        ("inputs", '{"format": 2}'),
        ("inputs", '[{"level": "one", "input": "right"}]'),
        ("inputs", '["right:30"]'),
        ("replay", '{"format": 2}'),
    ]:
        (tmp_path / "win.json").write_text(text, encoding="utf-8")
        refused = built.run(driver, f"--{option}={tmp_path / 'win.json'}")
        assert "is not a JSON list of input frames" in refused.log
        assert refused.returncode == 1
