class_name KilnBindings
extends RefCounted
## The default controls. An action that the project's own input map defines is left alone.

const DEADZONE: float = 0.25
## By position, so that WASD is in the same place on every layout.
const KEYS: Dictionary[StringName, Array] = {
	&"move_left": [KEY_A, KEY_LEFT],
	&"move_right": [KEY_D, KEY_RIGHT],
	&"move_up": [KEY_W, KEY_UP],
	&"move_down": [KEY_S, KEY_DOWN],
	&"jump": [KEY_SPACE, KEY_Z, KEY_W],
	&"dash": [KEY_SHIFT, KEY_C],
	&"fire": [KEY_X, KEY_J],
	&"interact": [KEY_E],
	&"restart": [KEY_R],
	&"pause": [KEY_ESCAPE, KEY_P],
	&"mute": [KEY_M],
}
const MOUSE_BUTTONS: Dictionary[StringName, Array] = {&"fire": [MOUSE_BUTTON_LEFT]}
const PAD_BUTTONS: Dictionary[StringName, Array] = {
	&"move_left": [JOY_BUTTON_DPAD_LEFT],
	&"move_right": [JOY_BUTTON_DPAD_RIGHT],
	&"move_up": [JOY_BUTTON_DPAD_UP],
	&"move_down": [JOY_BUTTON_DPAD_DOWN],
	&"jump": [JOY_BUTTON_A],
	&"dash": [JOY_BUTTON_B, JOY_BUTTON_LEFT_SHOULDER],
	&"fire": [JOY_BUTTON_X, JOY_BUTTON_RIGHT_SHOULDER],
	&"interact": [JOY_BUTTON_Y],
	&"pause": [JOY_BUTTON_START],
}
## An axis and its sign.
const PAD_AXES: Dictionary[StringName, Array] = {
	&"move_left": [JOY_AXIS_LEFT_X, -1],
	&"move_right": [JOY_AXIS_LEFT_X, 1],
	&"move_up": [JOY_AXIS_LEFT_Y, -1],
	&"move_down": [JOY_AXIS_LEFT_Y, 1],
	&"aim_left": [JOY_AXIS_RIGHT_X, -1],
	&"aim_right": [JOY_AXIS_RIGHT_X, 1],
	&"aim_up": [JOY_AXIS_RIGHT_Y, -1],
	&"aim_down": [JOY_AXIS_RIGHT_Y, 1],
	&"dash": [JOY_AXIS_TRIGGER_LEFT, 1],
	&"fire": [JOY_AXIS_TRIGGER_RIGHT, 1],
}
const ANY_DEVICE: int = -1


static func install() -> void:
	for action: StringName in KEYS.merged(PAD_AXES):
		if not InputMap.has_action(action):
			InputMap.add_action(action, DEADZONE)
			for event: InputEvent in _events(action):
				event.device = ANY_DEVICE
				InputMap.action_add_event(action, event)


static func _events(action: StringName) -> Array[InputEvent]:
	var events: Array[InputEvent] = []
	for code: Key in KEYS.get(action, []):
		var key: InputEventKey = InputEventKey.new()
		key.physical_keycode = code
		events.append(key)
	for index: MouseButton in MOUSE_BUTTONS.get(action, []):
		var click: InputEventMouseButton = InputEventMouseButton.new()
		click.button_index = index
		events.append(click)
	for index: JoyButton in PAD_BUTTONS.get(action, []):
		var button: InputEventJoypadButton = InputEventJoypadButton.new()
		button.button_index = index
		events.append(button)
	if PAD_AXES.has(action):
		var tilt: InputEventJoypadMotion = InputEventJoypadMotion.new()
		tilt.axis = PAD_AXES[action][0]
		tilt.axis_value = PAD_AXES[action][1]
		events.append(tilt)
	return events
