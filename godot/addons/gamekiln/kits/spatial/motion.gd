class_name KilnMotion
extends RefCounted
## All that changes as a body moves, as plain data, so that a copy can be moved in its place.
## @api_name host.motion, in 3D

## What happened in the last step, as bits of `events`.
enum Event { JUMPED = 1, LANDED = 2, DASHED = 4, SPRUNG = 8, BUMPED = 16 }

const LONG_AGO: int = 1_000_000

## The middle of its feet.
var position: Vector3 = Vector3.ZERO
## In metres a second. @api
var velocity: Vector3 = Vector3.ZERO
## The way it faces, as x and z. @api
var direction: Vector2 = Vector2.UP
## The radius and the half height of its capsule.
var shape: Vector2 = Vector2(0.35, 0.8)
## The way it is steered, as x and z, at most 1 long. @api
var move: Vector2 = Vector2.ZERO
## Unless zero, it faces this way whichever way it goes. @api
var look: Vector2 = Vector2.ZERO
## Whether jump is held. @api
var jump_held: bool = false
## Set it to jump. @api
var jump_requested: bool = false
var dash_requested: bool = false
## Whether it stands on something. @api
var on_floor: bool = false
var ground: KilnBlock
## The value of World.ticks in the last step.
var tick: int = 0
var events: int = 0
## How fast it was falling as the last step began.
var fall_speed: float = 0.0
## The spring of the last SPRUNG.
var spring: KilnBlock

## Ticks since it could last have jumped from the ground, and since jump was pressed.
var since_floor: int = LONG_AGO
var since_request: int = LONG_AGO
var air_jumps_used: int = 0
## Letting go of jump still shortens this rise.
var may_cut: bool = false
## Ticks left with little steering, with none, of a dash, and until the next dash.
var stun: int = 0
var rooted: int = 0
var dash_left: int = 0
var dash_wait: int = 0
var dashed_in_air: bool = false
var dash_way: Vector2 = Vector2.ZERO


func copy() -> KilnMotion:
	var other := KilnMotion.new()
	other.position = position
	other.velocity = velocity
	other.direction = direction
	other.shape = shape
	other.move = move
	other.look = look
	other.jump_held = jump_held
	other.on_floor = on_floor
	other.ground = ground
	other.tick = tick
	other.since_floor = since_floor
	other.since_request = since_request
	other.air_jumps_used = air_jumps_used
	other.may_cut = may_cut
	other.stun = stun
	other.rooted = rooted
	other.dash_left = dash_left
	other.dash_wait = dash_wait
	other.dashed_in_air = dashed_in_air
	other.dash_way = dash_way
	return other


func centre() -> Vector3:
	return position + Vector3(0, shape.y, 0)


## Throws it upward, and gives it back its jumps and its dash in the air. @api
func launch(speed: float) -> void:
	velocity.y = speed
	leave_floor()
	may_cut = false
	dash_left = 0
	air_jumps_used = 0
	dashed_in_air = false


func leave_floor() -> void:
	on_floor = false
	ground = null
	since_floor = LONG_AGO


func rest() -> void:
	launch(0.0)
	velocity = Vector3.ZERO
	move = Vector2.ZERO
	jump_requested = false
	dash_requested = false
	since_request = LONG_AGO
	fall_speed = 0.0
	stun = 0
	rooted = 0
