class_name KilnInputFrame
extends RefCounted
## All the input of one tick. An action is left, right, up, down, jump, dash, fire, interact or one of the game's own.
##
## What every game has packs into one 32-bit integer, which is 0 when nothing is held.
## From the lowest bit: move x (5 bits), move y (5), jump, dash, fire, interact, aim (11), choice (5).
## @api_name Game.frame

const MOVE_STEPS: float = 8.0
const AIM_STEPS: int = 1024
const PITCH_STEPS: float = 360.0
## The highest that the integer holds.
const MAX_CHOICE: int = 30
const BUTTONS: Array[StringName] = [&"jump", &"dash", &"fire", &"interact"]
const DIRECTIONS: Array[StringName] = [&"left", &"right", &"up", &"down"]
const WAYS: Dictionary[String, Vector2] = {
	"left": Vector2.LEFT, "right": Vector2.RIGHT, "up": Vector2.UP, "down": Vector2.DOWN
}
## A stick holds a direction from this many eighths, so that a thumb a little off course holds only one.
const LEAST_TILT: int = 3

## Each axis from -1 to 1, in eighths. @api
var move: Vector2 = Vector2.ZERO
## Whether jump is held. @api
var jump: bool = false
## Whether dash is held. @api
var dash: bool = false
## Whether fire is held. @api
var fire: bool = false
## Whether interact is held. @api
var interact: bool = false
## A direction, or zero for none. @api
var aim: Vector2 = Vector2.ZERO
## In 3D, how far up the player looks: from -1 for straight down to 1 for straight up. @api
var pitch: float = 0.0
## The answer to the open dialogue or menu, from 0; or -1. @api
var choice: int = -1
## The mouse, or a finger. @api
var pointer: KilnPointer = KilnPointer.new()

var _code: int = 0
var _code_before: int = 0
var _own: Array[StringName] = []
var _own_before: Array[StringName] = []
var _second: KilnInputFrame


## Whether the action's button is down. @api
func held(action: StringName) -> bool:
	return _holds(_code, _own, action)


## True in the first tick for which the action is held. @api
func just_pressed(action: StringName) -> bool:
	return held(action) and not _holds(_code_before, _own_before, action)


## True in the first tick for which the action is no longer held. @api
func just_released(action: StringName) -> bool:
	return not held(action) and _holds(_code_before, _own_before, action)


## The input of player 1, which is this frame, or of player 2. @api
func of_player(number: int) -> KilnInputFrame:
	if number == 2 and not _second:
		_second = KilnInputFrame.new()
	return _second if number == 2 else self


## For an input source: holds an action in this tick. @api
func hold(action: StringName) -> void:
	if action in BUTTONS:
		set(action, true)
	elif action in DIRECTIONS:
		move += WAYS[action]
	elif not action in _own:
		_own.append(action)


## Lets go of everything. The pointer stays where it is.
func clear() -> void:
	move = Vector2.ZERO
	jump = false
	dash = false
	fire = false
	interact = false
	aim = Vector2.ZERO
	pitch = 0.0
	choice = -1
	_own.clear()
	pointer.pressed = false
	pointer.clicked = false
	pointer.moved = false
	if _second:
		_second.clear()


## The first player's built-in actions, aim and choice.
func encode() -> int:
	var code: int = (roundi(clampf(move.x, -1.0, 1.0) * MOVE_STEPS) & 31)
	code |= (roundi(clampf(move.y, -1.0, 1.0) * MOVE_STEPS) & 31) << 5
	code |= int(jump) << 10 | int(dash) << 11 | int(fire) << 12 | int(interact) << 13
	if aim != Vector2.ZERO:
		code |= (posmod(roundi(aim.angle() / TAU * AIM_STEPS), AIM_STEPS) + 1) << 14
	return code | (clampi(choice, -1, MAX_CHOICE) + 1) << 25


func decode(code: int) -> void:
	move = Vector2(((code & 31) ^ 16) - 16, ((code >> 5 & 31) ^ 16) - 16).clampf(-MOVE_STEPS, MOVE_STEPS) / MOVE_STEPS
	jump = code & 1 << 10 != 0
	dash = code & 1 << 11 != 0
	fire = code & 1 << 12 != 0
	interact = code & 1 << 13 != 0
	var angle: int = code >> 14 & 2047
	aim = KilnAngles.direction(TAU * (angle - 1) / AIM_STEPS) if angle else Vector2.ZERO
	choice = (code >> 25 & 31) - 1


## All of it, for a recording: encode() if that says everything, or else the fields of playtest/words.py's Frame.
func pack() -> Variant:
	var more: Dictionary = pointer.pack()
	if _own:
		more["actions"] = _own.map(str)
	if pitch:
		more["pitch"] = roundi(pitch * PITCH_STEPS)
	if choice > MAX_CHOICE:
		more["choice"] = choice
	if _second and (_second.encode() or _second._own):
		more.merge({"code2": _second.encode(), "actions2": _second._own.map(str)})
	return more.merged({"code": encode()}) if more else encode()


## Fills a cleared frame from what pack() gave, which may have been through JSON.
func unpack(packed: Variant) -> void:
	if packed is not Dictionary:
		decode(int(packed))
		return
	decode(int(packed.get("code", 0)))
	choice = maxi(choice, int(packed.get("choice", -1)))
	pitch = packed.get("pitch", 0) / PITCH_STEPS
	_own.assign(packed.get("actions", []))
	pointer.unpack(packed)
	if packed.get("code2") or packed.get("actions2"):
		of_player(2).unpack({"code": packed.get("code2", 0), "actions": packed.get("actions2", [])})


## Makes this the tick that presses and releases are told from.
func remember() -> void:
	_code_before = _code
	if _own or _own_before:
		_own_before = _own.duplicate()
	pointer.was_pressed = pointer.pressed
	if _second:
		_second.remember()


## Rounds what a source filled in, so that only what a recording can hold is played.
func settle() -> void:
	var answer: int = choice
	_code = encode()
	decode(_code)
	choice = maxi(answer, -1)
	if pitch:
		pitch = roundi(clampf(pitch, -1.0, 1.0) * PITCH_STEPS) / PITCH_STEPS
	if pointer.clicked:
		pointer.pressed = true
	if _own:
		_own.sort_custom(func(one: String, other: String) -> bool: return one < other)
	if _second:
		_second.settle()


## As at the start of a level, which must play the same whatever came before it.
func reset() -> void:
	clear()
	settle()
	remember()
	pointer.reset()


## Tells the rules what was released and what was pressed.
func announce(player: int = 1) -> void:
	if _code != _code_before or _own != _own_before:
		var by: Node = World.avatar() if player == 1 else World.second_avatar()
		for action: StringName in DIRECTIONS + BUTTONS + _own_before:
			if just_released(action):
				GameState.action_released.emit(String(action), player, by)
		for action: StringName in DIRECTIONS + BUTTONS + _own:
			if just_pressed(action):
				GameState.action_pressed.emit(String(action), player, by)
	pointer.announce()
	if _second:
		_second.announce(2)


static func _holds(code: int, own: Array[StringName], action: StringName) -> bool:
	var way: int = DIRECTIONS.find(action)
	if way >= 0:
		var tilt: int = ((code >> (way >> 1) * 5 & 31) ^ 16) - 16
		return (tilt if way & 1 else -tilt) >= LEAST_TILT
	var button: int = BUTTONS.find(action)
	return code >> 10 + button & 1 == 1 if button >= 0 else action in own
