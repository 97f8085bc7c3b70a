class_name KilnBindings
extends RefCounted
## Keeps the input map to the game's actions and the player's own choice of buttons.
##
## Buttons are held by name, in three slots: `keys`, the second player's `keys2`, and `pad`. Keys go by position, so
## that WASD is in the same place on every layout. An action that the project's own input map defines is left alone.

const DEADZONE: float = 0.25
const ANY_DEVICE: int = -1
const SLOTS: Array[String] = ["keys", "keys2", "pad"]
const SYSTEM: Array[String] = ["restart", "pause", "mute"]
const MOUSE: Dictionary[String, MouseButton] = {
	"MouseLeft": MOUSE_BUTTON_LEFT, "MouseRight": MOUSE_BUTTON_RIGHT, "MouseMiddle": MOUSE_BUTTON_MIDDLE
}
const PAD: Dictionary[String, JoyButton] = {
	"A": JOY_BUTTON_A,
	"B": JOY_BUTTON_B,
	"X": JOY_BUTTON_X,
	"Y": JOY_BUTTON_Y,
	"LB": JOY_BUTTON_LEFT_SHOULDER,
	"RB": JOY_BUTTON_RIGHT_SHOULDER,
	"LS": JOY_BUTTON_LEFT_STICK,
	"RS": JOY_BUTTON_RIGHT_STICK,
	"Back": JOY_BUTTON_BACK,
	"Start": JOY_BUTTON_START,
	"Left": JOY_BUTTON_DPAD_LEFT,
	"Right": JOY_BUTTON_DPAD_RIGHT,
	"Up": JOY_BUTTON_DPAD_UP,
	"Down": JOY_BUTTON_DPAD_DOWN,
}
const TRIGGERS: Dictionary[String, JoyAxis] = {"LT": JOY_AXIS_TRIGGER_LEFT, "RT": JOY_AXIS_TRIGGER_RIGHT}
## For each direction: the left stick's axis and sign, and the keys that work a menu whatever the player has chosen.
const WAYS: Dictionary[String, Array] = {
	"left": [JOY_AXIS_LEFT_X, -1, ["A", "Left"]],
	"right": [JOY_AXIS_LEFT_X, 1, ["D", "Right"]],
	"up": [JOY_AXIS_LEFT_Y, -1, ["W", "Up"]],
	"down": [JOY_AXIS_LEFT_Y, 1, ["S", "Down"]],
}
const SHOWN: Dictionary[String, String] = {
	"Left": "←",
	"Right": "→",
	"Up": "↑",
	"Down": "↓",
	"Slash": "/",
	"Semicolon": ";",
	"Apostrophe": "'",
	"BracketLeft": "[",
	"BracketRight": "]",
	"BackSlash": "\\",
	"Minus": "-",
	"Equal": "=",
	"QuoteLeft": "`",
}

## What the player has changed: lists of buttons by slot, by action. It is the save's own dictionary.
static var chosen: Dictionary = {}

## What each entry of the input map was last made from.
static var _installed: Dictionary[StringName, Array] = {}


## An entry that has not changed is not touched, so a key stays held through a swap.
static func install() -> void:
	var wanted: Dictionary[StringName, Array] = {}
	var built_in: Array = KilnInputFrame.DIRECTIONS + KilnInputFrame.BUTTONS
	for action: String in Game.main.actions.keys() + built_in + SYSTEM:
		var stick: Array = WAYS.get(action, []).slice(0, 2)
		for player: int in range(1, (1 if action in SYSTEM else players()) + 1):
			var device: int = ANY_DEVICE if action in SYSTEM else pad_of(player)
			wanted[mapped(action, player)] = [buttons(action, SLOTS[player - 1]), buttons(action, "pad"), stick, device]
			if stick:
				wanted[mapped("aim_" + action, player)] = [[], [], [stick[0] + JOY_AXIS_RIGHT_X, stick[1]], device]
		if stick:
			wanted["menu_" + action] = [_menu_keys(action), [action.capitalize()], stick, ANY_DEVICE]
	for entry: StringName in _installed.merged(wanted):
		if _installed.get(entry) != wanted.get(entry) and not ProjectSettings.has_setting("input/" + entry):
			_put(entry, wanted.get(entry, []))
	_installed = wanted


static func players() -> int:
	return 2 if Game.main.second_player else 1


## The action's name in the input map.
static func mapped(action: String, player: int = 1) -> StringName:
	return ("move_" + action if WAYS.has(action) else action) + ("" if player == 1 else "@2")


## The actions that the graph or the kit added to the built-in ones.
static func own_actions() -> Array:
	var built_in: Array = KilnInputFrame.DIRECTIONS + KilnInputFrame.BUTTONS
	return Game.main.actions.keys().filter(func(each: String) -> bool: return not (each in built_in or each in SYSTEM))


## What the player chose, or else what the game gives, less any that the player has put to another use.
static func buttons(action: String, slot: String) -> Array:
	if chosen.get(action, {}).has(slot):
		return chosen[action][slot]
	var given: Array = Game.main.actions.get(action, {}).get(slot, [])
	if chosen.is_empty():
		return given
	return given.filter(func(button: String) -> bool: return not _is_chosen(button, slot))


## The first of an action's buttons, as a player would name it; "" if it has none.
static func shown(action: String, on_pad: bool = false, player: int = 1) -> String:
	var found: Array = buttons(action, "pad" if on_pad else SLOTS[player - 1])
	return title_of(found[0]) if found else ""


## The keys that move, as in "WASD" or "← →".
static func move_keys(sideways: bool = false, player: int = 1) -> String:
	var slot: String = SLOTS[player - 1]
	if sideways and "Left" in buttons("left", slot) and "Right" in buttons("right", slot):
		return "← →"
	var ways: Array = ["left", "right"] if sideways else ["up", "left", "down", "right"]
	var keys: PackedStringArray = ways.map(shown.bind(false, player))
	return ("" if not sideways and "".join(keys).length() == keys.size() else " ").join(keys)


static func title_of(button: String) -> String:
	return Game.main.look.get("words", {}).get("key_" + button.to_lower(), SHOWN.get(button, button))


## The name of the button that an event presses, if it is one for that slot; or else "".
static func pressed_in(event: InputEvent, slot: String) -> String:
	var found: Variant = null
	if slot == "pad" and event is InputEventJoypadMotion and event.axis_value > 0.5:
		found = TRIGGERS.find_key(event.axis)
	elif not event.is_pressed() or event.is_echo():
		return ""
	elif slot == "pad" and event is InputEventJoypadButton:
		found = PAD.find_key(event.button_index)
	elif slot != "pad" and event is InputEventMouseButton:
		found = MOUSE.find_key(event.button_index)
	elif slot != "pad" and event is InputEventKey and not event.physical_keycode in [KEY_NONE, KEY_UNKNOWN]:
		found = OS.get_keycode_string(event.physical_keycode)
	return found if found else ""


## Makes this the action's only button in the slot. Another action that is left with none gets this one's old button.
static func rebind(action: String, slot: String, button: String) -> void:
	var old: Array = buttons(action, slot).filter(func(each: String) -> bool: return _holders(each, slot).size() == 1)
	old.erase(button)
	var losers: Array[Array] = _holders(button, slot).filter(func(each: Array) -> bool: return each != [action, slot])
	for loser: Array in losers:
		var rest: Array = buttons(loser[0], loser[1]).filter(func(each: String) -> bool: return each != button)
		if rest.is_empty() or not _is_default(loser):
			chosen.get_or_add(loser[0], {})[loser[1]] = rest if rest else old.slice(0, 1)
			old = old.slice(0 if rest else 1)
	chosen.get_or_add(action, {})[slot] = [button]
	install()


static func reset() -> void:
	chosen.clear()
	install()


static func _is_chosen(button: String, slot: String) -> bool:
	return _slots_like(slot).any(func(each: Array) -> bool: return button in chosen.get(each[0], {}).get(each[1], []))


static func _holders(button: String, slot: String) -> Array[Array]:
	return _slots_like(slot).filter(func(each: Array) -> bool: return button in buttons(each[0], each[1]))


## Each [action, slot] that the same buttons could be in. The two players share a keyboard.
static func _slots_like(slot: String) -> Array[Array]:
	var found: Array[Array] = []
	for action: String in Game.main.used_actions:
		for other: String in ["pad"] if slot == "pad" else SLOTS.slice(0, players()):
			found.append([action, other])
	return found


static func _is_default(holder: Array) -> bool:
	return not chosen.get(holder[0], {}).has(holder[1])


static func _menu_keys(way: String) -> Array:
	var fixed: Array = ["Enter", "Space", "Escape"] + MOUSE.keys()
	for each: Array in WAYS.values():
		fixed += each[2]
	var others: Array = buttons(way, "keys").filter(func(key: String) -> bool: return not key in fixed)
	return WAYS[way][2] + others


## With two players, each has a pad: the first that was plugged in, and the second.
static func pad_of(player: int) -> int:
	if players() == 1:
		return ANY_DEVICE
	var pads: Array[int] = Input.get_connected_joypads()
	while pads.size() < player:
		pads.append(pads.max() + 1 if pads else 0)
	return pads[player - 1]


## `parts` is keys, pad buttons, a stick's axis and sign, and the pad; or nothing, to remove the entry.
static func _put(entry: StringName, parts: Array) -> void:
	if InputMap.has_action(entry):
		Input.action_release(entry)
		InputMap.erase_action(entry)
	if parts.is_empty():
		return
	InputMap.add_action(entry, DEADZONE)
	var events: Array = parts[0].map(_key_event) + parts[1].map(_pad_event)
	if parts[2]:
		events.append(_tilt_event(parts[2][0], parts[2][1]))
	for event: InputEvent in events:
		if event:
			event.device = parts[3] if event is InputEventJoypadButton or event is InputEventJoypadMotion else ANY_DEVICE
			InputMap.action_add_event(entry, event)


static func _key_event(key: String) -> InputEvent:
	if MOUSE.has(key):
		var click: InputEventMouseButton = InputEventMouseButton.new()
		click.button_index = MOUSE[key]
		return click
	var event: InputEventKey = InputEventKey.new()
	event.physical_keycode = OS.find_keycode_from_string(key)
	return event if event.physical_keycode else null


static func _pad_event(button: String) -> InputEvent:
	if not PAD.has(button):
		return _tilt_event(TRIGGERS[button], 1) if TRIGGERS.has(button) else null
	var event: InputEventJoypadButton = InputEventJoypadButton.new()
	event.button_index = PAD[button]
	return event


static func _tilt_event(axis: int, value: int) -> InputEvent:
	var event: InputEventJoypadMotion = InputEventJoypadMotion.new()
	event.axis = axis as JoyAxis
	event.axis_value = value
	return event
