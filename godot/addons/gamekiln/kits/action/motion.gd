class_name KilnMotion
extends RefCounted
## Everything about a moving body that changes from tick to tick. Step a copy to see the future.
## @api_name Entity.motion

## Bits of `events`.
const JUMPED: int = 1
const LANDED: int = 2
const DASHED: int = 4
const SPRUNG: int = 8
const SPLASHED: int = 16
## Its head met a ceiling. Only a level with something to break notes it.
const BUMPED: int = 32
## An age in ticks that is outside every window.
const LONG_AGO: int = 1 << 20
## The share of steering that is left just after a knockback.
const STUNNED_CONTROL: float = 0.15

# What the body is asked to do. A step clears the two requests.
## Where it wants to go, each axis from -1 to 1. Set it in _tick to steer the entity's movement component. @api
var move: Vector2 = Vector2.ZERO
## Whether the jump goes on to its full height. @api
var jump_held: bool = false
## Set it for one tick to ask for a jump. @api
var jump_requested: bool = false
## Set it for one tick to ask for a dash. @api
var dash_requested: bool = false

## The centre that KilnSweep moves. Copy the entity's to it before, and back after. @api
var position: Vector2 = Vector2.ZERO
var velocity: Vector2 = Vector2.ZERO
## Half the size of its box. @api
var half: Vector2 = Vector2(14, 14)
## A circle or a capsule, which slips round corners more readily than a box.
var rounded: bool = false
## Whether it passes over tiles that stop feet, slow, carry or hurt. @api
var flies: bool = false
## 1 for right, -1 for left. @api
var facing: int = 1
var direction: Vector2 = Vector2.RIGHT
## Whether it stands on something. @api
var on_floor: bool = false
## The block it stands on; null on tiles and in the air. @api
var ground: KilnBlock
## The side on which the last step met a wall: -1, 0 or 1. @api
var wall_side: int = 0
## Whether it is on a ladder. @api
var climbing: bool = false
## Whether its middle is in water. @api
var swimming: bool = false
## Rising from a jump that letting go would cut short.
var jumping: bool = false
var air_jumps_used: int = 0

# Ticks since something happened.
var floor_age: int = LONG_AGO
var press_age: int = LONG_AGO
var wall_age: int = LONG_AGO
var last_wall_side: int = 0
# Ticks until something ends.
var dash_left: int = 0
var dash_wait: int = 0
var stun_left: int = 0
var climb_wait: int = 0

## What happened in the last step.
var events: int = 0
## How fast it moved down in the last step, even if a floor then stopped it.
var fall_speed: float = 0.0
## The spring behind a SPRUNG event.
var spring: KilnBlock
## Where its centre can be without meeting anything (see KilnClearance), as of this revision of the terrain.
var clear: Rect2 = Rect2()
var clear_revision: int = -1


func copy() -> KilnMotion:
	var twin: KilnMotion = KilnMotion.new()
	twin.copy_from(self)
	return twin


func copy_from(other: KilnMotion) -> void:
	move = other.move
	jump_held = other.jump_held
	jump_requested = other.jump_requested
	dash_requested = other.dash_requested
	position = other.position
	velocity = other.velocity
	half = other.half
	rounded = other.rounded
	flies = other.flies
	facing = other.facing
	direction = other.direction
	on_floor = other.on_floor
	ground = other.ground
	wall_side = other.wall_side
	climbing = other.climbing
	swimming = other.swimming
	jumping = other.jumping
	air_jumps_used = other.air_jumps_used
	floor_age = other.floor_age
	press_age = other.press_age
	wall_age = other.wall_age
	last_wall_side = other.last_wall_side
	dash_left = other.dash_left
	dash_wait = other.dash_wait
	stun_left = other.stun_left
	climb_wait = other.climb_wait
	events = other.events
	fall_speed = other.fall_speed
	spring = other.spring
	clear = other.clear
	clear_revision = other.clear_revision


## Back to standing still, with nothing pending.
func rest() -> void:
	var fresh: KilnMotion = KilnMotion.new()
	fresh.position = position
	fresh.half = half
	fresh.rounded = rounded
	fresh.flies = flies
	copy_from(fresh)


## Counts a dash and its cooldown down, and starts one if it was asked for. It ends at no more than `top_speed`.
func time_dash(can_dash: bool, duration: float, cooldown: float, top_speed: float) -> void:
	dash_wait = maxi(dash_wait - 1, 0)
	if dash_left > 0:
		dash_left -= 1
		if dash_left == 0:
			velocity = velocity.limit_length(top_speed)
	if dash_requested and can_dash and dash_wait == 0 and dash_left == 0:
		dash_left = maxi(floori(duration * 60.0 + 1e-6), 1)
		dash_wait = dash_left + roundi(cooldown * 60.0)
		climbing = false
		jumping = false
		events |= DASHED
	dash_requested = false


## Throws it, and leaves it little steering for some ticks. @api
func knock_back(impulse: Vector2, ticks: int) -> void:
	velocity = impulse
	stun_left = ticks
	dash_left = 0
	jumping = false
	climbing = false


## Throws it upward, as a stomp or a spring does. Air jumps come back, and letting go of jump does not cut it short.
## @api
func launch(speed: float) -> void:
	velocity.y = -speed
	on_floor = false
	ground = null
	climbing = false
	jumping = false
	floor_age = LONG_AGO
	air_jumps_used = 0
	dash_left = 0
