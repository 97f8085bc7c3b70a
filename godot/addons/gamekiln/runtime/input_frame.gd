class_name KilnInputFrame
extends RefCounted
## All the input of one tick. It packs into one 32-bit integer, which is 0 when nothing is held.
##
## From the lowest bit: move x (5 bits), move y (5), jump, dash, fire, interact, aim (11), choice (5).

const MOVE_STEPS: float = 8.0
const AIM_STEPS: int = 1024
const MAX_CHOICE: int = 30

## Each axis from -1 to 1, in eighths.
var move: Vector2 = Vector2.ZERO
var jump: bool = false
var dash: bool = false
var fire: bool = false
var interact: bool = false
## A direction, or zero for none.
var aim: Vector2 = Vector2.ZERO
## The answer to the open dialogue, or -1.
var choice: int = -1


func clear() -> void:
	decode(0)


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
