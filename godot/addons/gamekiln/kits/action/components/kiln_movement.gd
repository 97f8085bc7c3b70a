class_name KilnMovement
extends Component
## What the movement components share: steering and dashing.
## @body character
## @internal

## It began a dash.
signal dashed

## The way it is being steered.
var move_vector: Vector2:
	get:
		return host.motion.move
	set(value):
		host.motion.move = value
## 1 when it faces right, -1 when it faces left.
var facing: int:
	get:
		return host.motion.facing

var _motion: KilnMotion
var _terrain: KilnTerrain


func _setup() -> void:
	_motion = host.motion
	_terrain = World.terrain


func _tick_order() -> TickOrder:
	return TickOrder.MOVE


## Dashes, if it can. @audit
func request_dash() -> void:
	host.motion.dash_requested = true


## Whether it is in a dash. @audit
func is_dashing() -> bool:
	return host.motion.dash_left > 0


func _announce_splash() -> void:
	if World.ticks > 1:
		World.happened.emit(&"splashed", host, {"entered": host.motion.swimming})


func _announce_dash() -> void:
	dashed.emit()
	if host.player_number:
		World.happened.emit(&"dashed", host, {})
