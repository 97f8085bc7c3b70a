class_name KilnFlight
extends RefCounted
## What comes of a leap: the buttons held on each tick, where that puts the player, and how it ends.

const LEFT: int = 1
const RIGHT: int = 2
const UP: int = 4
const DOWN: int = 8
const JUMP: int = 16
const DASH: int = 32

var leap: KilnLeap
var buttons: PackedByteArray = PackedByteArray()
var points: PackedVector2Array = PackedVector2Array()
var end: KilnMotion
## Where it ends, or null if that is nowhere to stay.
var footing: KilnFooting
## It fell off the map, or was abandoned as hopeless.
var has_failed: bool = false
var has_touched: bool = false
## A ceiling or a hazard cut it short.
var has_bumped: bool = false
## The ticks that it spends on tiles that hurt.
var hurt_ticks: int = 0
## In rehearsal: it passes so close to one that a press a little off time would touch it.
var is_close_shave: bool = false
## It ends too fast to stop on the ice that it is on.
var skids_off: bool = false
## The tick of the jump, or -1, and whether the ground had already run out by then.
var jump_tick: int = -1
var is_late: bool = false
## The first tick on which it is hurt, as far as the bot can tell, and what it stomps on before that.
var hit: int = KilnLookout.NEVER
var stomped: KilnThreat


static func press(held: int, frame: KilnInputFrame) -> void:
	frame.move = direction(held)
	frame.jump = held & JUMP != 0
	frame.dash = held & DASH != 0


static func direction(held: int) -> Vector2:
	return Vector2((held >> 1 & 1) - (held & 1), (held >> 3 & 1) - (held >> 2 & 1))


## Whether it does what its leap set out to do.
func succeeds() -> bool:
	if hurt_ticks > 0:
		return false
	if leap.via.has_area():
		return has_touched and (leap.ends_at_via or (footing != null and not has_failed))
	return not has_failed and footing != null and (leap.to == null or footing.stands_for(leap.to))


func fell_short() -> bool:
	return has_failed and not has_bumped and (leap.goal.x - end.position.x) * leap.heading > KilnLinker.LANDING_INSET


func is_safe() -> bool:
	return hit == KilnLookout.NEVER and not has_failed and hurt_ticks == 0
