class_name KilnPersonInput
extends KilnInputSource
## Input from the keyboard, the mouse and gamepads, through the input map.

const BUTTONS: Array[StringName] = [&"jump", &"dash", &"fire", &"interact"]

## Presses since the last tick, so that a tap between two ticks or during hit-stop still counts.
var _tapped: Dictionary[StringName, bool] = {}
var _choice: int = -1


func fill(frame: KilnInputFrame) -> void:
	frame.move = Vector2(Input.get_axis(&"move_left", &"move_right"), Input.get_axis(&"move_up", &"move_down"))
	frame.jump = _held(&"jump")
	frame.dash = _held(&"dash")
	frame.fire = _held(&"fire")
	frame.interact = _held(&"interact")
	frame.aim = Input.get_vector(&"aim_left", &"aim_right", &"aim_up", &"aim_down")
	frame.choice = _choice
	_choice = -1
	_tapped.clear()


func notice(event: InputEvent) -> void:
	if GameState.phase == "playing":
		for button: StringName in BUTTONS:
			if event.is_action_pressed(button):
				_tapped[button] = true


func answer(index: int) -> void:
	_choice = index


func _held(button: StringName) -> bool:
	return Input.is_action_pressed(button) or _tapped.has(button)
