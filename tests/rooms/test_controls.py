"""A sword and a wide door, by touch and by gamepad, with the effects shown."""

from tests.rooms.games import area, door, house, level
from tests.support.packs import build, reports

DRIVER = """
extends Node

var events = []

func _ready():
	World.happened.connect(func(what, _entity, _details): events.append(what))
	var seen = {}
	Game.new_run()
	Game.presentation._use("touch")
	seen.at_first = await buttons()
	GameState.add_items("sword", 1)
	seen.armed = await buttons()
	var finger = InputEventScreenTouch.new()
	var controls = Game.presentation.touch_controls
	var on_canvas = controls.get_global_transform_with_canvas() * controls._buttons.fire
	finger.position = get_viewport().get_final_transform() * on_canvas
	await tap(finger)
	seen.by_touch = events.count(&"swung")
	for x in [48, 64, 80]:
		World.player.teleport(Vector2(x, 48))
		await play(3)
	seen.at_the_door = await buttons()
	Game.goto_level("cellar", "far")
	await play(3)
	seen.beyond = await buttons()
	var press = InputEventJoypadButton.new()
	press.button_index = JOY_BUTTON_X
	await tap(press)
	seen.by_pad = events.count(&"swung") - seen.by_touch
	World.spawn("Ogre", World.player.position + Vector2(36, 0))
	await play(5)
	seen.warned = events.has(&"winding_up")
	print("REPORT ", JSON.stringify(seen))
	get_tree().quit()

func buttons():
	await play(2)
	return Game.presentation.touch_controls._buttons.keys()

func play(ticks):
	for tick in ticks:
		Game.step()
		await get_tree().process_frame

func tap(event):
	for pressed in [true, false]:
		event = event.duplicate()
		event.pressed = pressed
		Input.parse_input_event(event)
		Input.flush_buffered_events()
		await play(4)
"""


def test_buttons_come_and_go_with_the_sword_and_the_door_and_swing_it(tmp_path):
    graph = house()
    graph["entities"]["Hero"]["components"]["Melee"] = {"needs_item": "sword"}
    graph["entities"] |= {"Sword": area(Collectible={"kind": "sword"}), "Ogre": {"components": {"Melee": {}}}}
    graph["entities"]["Ogre"]["components"]["TopDownMovement"] = {}
    hall = level(graph, "hall")
    hall["legend"] = {"D": door(to="cellar", opens="interact"), "s": "Sword", "O": "Ogre"}
    hall["map"][1:] = ["#DD..P...", "#########", "#sO######", "#########"]
    level(graph, "cellar")["placements"] = [{"at": [1, 1], "name": "far"}]
    finished = build(graph, tmp_path).run(DRIVER, "--present")
    assert "ERROR" not in finished.log, finished.log
    assert reports(finished) == [
        {
            "at_first": ["pause"],
            "armed": ["pause", "fire"],
            "by_touch": 1,
            "at_the_door": ["pause", "fire", "interact"],
            "beyond": ["pause", "fire"],
            "by_pad": 1,
            "warned": True,
        }
    ]
