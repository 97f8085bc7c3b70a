class_name KilnPersonInput
extends KilnInputSource
## Input from the keyboard, the mouse and gamepads, through the input map.

const BUTTONS: Array[StringName] = [&"jump", &"dash", &"fire", &"interact"]

## Presses since the last tick, so that a tap between two ticks or during hit-stop still counts.
var _tapped: Dictionary[StringName, bool] = {}
var _choice: int = -1
var _aims_with_mouse: bool = false


func fill(frame: KilnInputFrame) -> void:
	frame.move = Vector2(Input.get_axis(&"move_left", &"move_right"), Input.get_axis(&"move_up", &"move_down"))
	frame.jump = _held(&"jump") and not _is_climbing_key(frame)
	frame.dash = _held(&"dash")
	frame.fire = _held(&"fire")
	frame.interact = _held(&"interact")
	frame.aim = Input.get_vector(&"aim_left", &"aim_right", &"aim_up", &"aim_down")
	if frame.aim == Vector2.ZERO and _aims_with_mouse and World.player:
		frame.aim = World.player.get_global_mouse_position() - World.player.position
	frame.choice = _choice
	_choice = -1
	_tapped.clear()


func notice(event: InputEvent) -> void:
	if event is InputEventMouse:
		_aims_with_mouse = event.device != InputEvent.DEVICE_ID_EMULATION
	elif event is InputEventJoypadButton or (event is InputEventJoypadMotion and absf(event.axis_value) > 0.5):
		_aims_with_mouse = false
	if GameState.phase == "playing":
		for button: StringName in BUTTONS:
			if event.is_action_pressed(button):
				_tapped[button] = true


func answer(index: int) -> void:
	_choice = index


func _held(button: StringName) -> bool:
	return Input.is_action_pressed(button) or _tapped.has(button)


## W means both up and jump. At a ladder it only climbs.
func _is_climbing_key(frame: KilnInputFrame) -> bool:
	if frame.move.y >= 0.0 or not World.player or not World.terrain.has_fixtures:
		return false
	if not Input.is_physical_key_pressed(KEY_W) or Input.is_physical_key_pressed(KEY_SPACE):
		return false
	var middle: Rect2 = Rect2(World.player.position, Vector2.ZERO).grow(2.0)
	var half_height: float = World.player.size.y / 2.0
	return World.terrain.block_at(middle.grow_individual(0, half_height, 0, half_height), KilnBlock.Kind.LADDER) != null
