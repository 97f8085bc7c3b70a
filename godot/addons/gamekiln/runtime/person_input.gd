class_name KilnPersonInput
extends KilnInputSource
## Input from the keyboard, the mouse, gamepads and the touch controls, through the input map.

## A press that a rule listens for counts only once, if a level begins within this many ticks of it.
const SAME_PRESS: int = 30

## Presses since the last tick, so that a tap between two ticks or during hit-stop still counts.
var _tapped: Dictionary[StringName, bool] = {}
## For how many ticks each entry of the input map has been held.
var _held_for: Dictionary[StringName, int] = {}
var _spent: Dictionary[StringName, bool] = {}
var _choice: int = -1
## On the canvas. Null unless the pointer has something to say: a finger that is lifted does not follow the camera.
var _pointer_at: Variant = null
var _clicked_at: Variant = null
var _pointer_is_down: bool = false
var _pointer_stays: bool = false


func fill(frame: KilnInputFrame) -> void:
	for player: int in range(1, KilnBindings.players() + 1):
		_fill_player(frame.of_player(player), player)
	if Game.main.uses_pointer:
		_fill_pointer(frame.pointer)
	frame.choice = _choice
	_choice = -1
	_tapped.clear()


func notice(event: InputEvent) -> void:
	if not Game.main:
		return
	if event is InputEventMouse and event.device != InputEvent.DEVICE_ID_EMULATION:
		var is_left: bool = event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT
		point(event.position, event.pressed if is_left else null)
		_pointer_stays = true
	if GameState.phase == "playing" and event.is_pressed():
		for player: int in range(1, KilnBindings.players() + 1):
			for action: String in KilnInputFrame.BUTTONS + KilnBindings.own_actions():
				if event.is_action_pressed(KilnBindings.mapped(action, player)):
					_tapped[KilnBindings.mapped(action, player)] = true


func answer(index: int) -> void:
	_choice = index


## The pointer is at this place on the canvas. `down` is true as it goes down, false as it comes up, and else null.
func point(at: Vector2, down: Variant = null) -> void:
	_pointer_at = at
	_pointer_stays = false
	if down != null:
		# A press on a menu is the menu's.
		_pointer_is_down = down and GameState.phase == "playing" and not World.dialogue
		if _pointer_is_down:
			_clicked_at = at


func _fill_player(frame: KilnInputFrame, player: int) -> void:
	var ways: Array = KilnInputFrame.DIRECTIONS.map(KilnBindings.mapped.bind(player))
	var aims: Array = ["aim_left", "aim_right", "aim_up", "aim_down"].map(KilnBindings.mapped.bind(player))
	frame.move = Vector2(Input.get_axis(ways[0], ways[1]), Input.get_axis(ways[2], ways[3]))
	frame.aim = Input.get_vector(aims[0], aims[1], aims[2], aims[3])
	for action: String in KilnInputFrame.BUTTONS + KilnBindings.own_actions():
		if _is_held(action, KilnBindings.mapped(action, player)):
			frame.hold(action)


## A level knows nothing of the one before, and would take the key that ended that one for a new press.
func _is_held(action: String, entry: StringName) -> bool:
	var ticks: int = _held_for.get(entry, 0)
	if World.ticks == 0 and ticks > 0 and ticks < SAME_PRESS and Game.rulebook.listens_for(action):
		_spent[entry] = true
	if _tapped.has(entry) or not Input.is_action_pressed(entry):
		_spent.erase(entry)
	var is_down: bool = _tapped.has(entry) or Input.is_action_pressed(entry)
	_held_for[entry] = ticks + 1 if is_down else 0
	return is_down and not _spent.has(entry)


func _fill_pointer(pointer: KilnPointer) -> void:
	pointer.clicked = _clicked_at != null
	pointer.pressed = _pointer_is_down or pointer.clicked
	if _pointer_at != null:
		var to_level: Transform2D = Game.get_viewport().get_canvas_transform().affine_inverse()
		pointer.position = to_level * (_clicked_at if pointer.clicked else _pointer_at)
	if not (_pointer_stays or pointer.pressed):
		_pointer_at = null
	_clicked_at = null
