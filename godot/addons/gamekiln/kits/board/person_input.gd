extends KilnPersonInput
## Turns keys, pads and swipes into moves, one press each. None is lost however fast they come, and a held key repeats.

const ACTIONS: Array[String] = ["up", "down", "left", "right", "interact", "undo"]
const REPEAT_AFTER_TICKS: int = 14
const MOST_WAITING: int = 16
## A stick counts as pushed beyond the first share of its travel, and as let go within the second.
const STICK_DOWN: float = 0.6
const STICK_UP: float = 0.35
## The share of the screen's shorter side that a finger travels for one move, and for each further one.
const SWIPE: float = 0.05
const DRAG: float = 0.14

var _waiting: Array[String] = []
## What is held down, the newest last.
var _down: Array[String] = []
var _repeats: bool = false
var _ticks_to_repeat: int = 0
var _just_pressed: bool = false
var _level: int = 0
## By finger: where its last move was made, and whether it has made one.
var _fingers: Dictionary[int, Array] = {}


func fill(frame: KilnInputFrame) -> void:
	super(frame)
	_poll()
	# What was pressed to end one level is not meant for the next.
	if _level != World.level.get_instance_id():
		_level = World.level.get_instance_id()
		_waiting.clear()
		_repeats = false
		frame.pointer.clicked = false
	_ticks_to_repeat -= 1
	if _just_pressed:
		_ticks_to_repeat = maxi(_ticks_to_repeat, World.show_ticks - 1)
	elif _waiting.is_empty() and _down and _repeats and _ticks_to_repeat <= 0:
		_waiting.append(_down[-1])
		_ticks_to_repeat = World.SLIDE_TICKS
	var move: String = "" if _just_pressed or _waiting.is_empty() else _waiting.pop_front()
	_just_pressed = move != ""
	frame.move = Vector2.ZERO
	if move:
		frame.hold(move)


func notice(event: InputEvent) -> void:
	super(event)
	if not Game.main:
		return
	if event is InputEventScreenTouch or event is InputEventScreenDrag:
		_notice_finger(event)
	elif event is not InputEventJoypadMotion:
		for action: String in ACTIONS:
			if event.is_action_pressed(KilnBindings.mapped(action)):
				_press(action)


func _is_held(action: String, entry: StringName) -> bool:
	return super(action, entry) and not action in ACTIONS


## A stick sends many events for one push, so it is watched instead.
func _poll() -> void:
	for action: String in ACTIONS:
		var strength: float = Input.get_action_raw_strength(KilnBindings.mapped(action))
		if strength < STICK_UP:
			_down.erase(action)
		elif strength > STICK_DOWN and not action in _down:
			_press(action)


func _press(action: String) -> void:
	_down.erase(action)
	_down.append(action)
	_repeats = _ask(action) and action != "interact"
	_ticks_to_repeat = REPEAT_AFTER_TICKS


func _ask(move: String) -> bool:
	var listening: bool = GameState.phase == "playing" and not World.dialogue and _waiting.size() < MOST_WAITING
	if listening:
		_waiting.append(move)
	return listening


func _notice_finger(event: InputEvent) -> void:
	if event is InputEventScreenTouch:
		_fingers[event.index] = [event.position, false]
	elif _fingers.has(event.index):
		var finger: Array = _fingers[event.index]
		var travel: Vector2 = event.position - finger[0]
		var screen: Vector2 = World.get_viewport().get_visible_rect().size
		if travel.length() > minf(screen.x, screen.y) * (DRAG if finger[1] else SWIPE):
			var way: Vector2 = Vector2(signf(travel.x), 0) if absf(travel.x) > absf(travel.y) else Vector2(0, signf(travel.y))
			_ask(World.ARROWS.find_key(way))
			_fingers[event.index] = [event.position, true]
