class_name Movement
extends Component
## Running and jumping under gravity, on slopes, steps and moving platforms. PlayerInput or an AI steers it.
## @body character
## @traversal walk
## @audit

## It jumped.
signal jumped
## It came down on a floor.
signal landed(impact_speed: float)
## It began a dash.
signal dashed

## Multiplies acceleration while it turns round.
const TURN_BOOST: float = 1.6
## Ticks with little steering after a knockback, and how little.
const KNOCKBACK_STUN: int = 11
const STUNNED_GRIP: float = 0.15

## Top running speed. @audit @tune speed
@export_range(0, 60, 0.1) var max_speed: float = 6.0
## How fast it gains speed on the ground. @audit
@export_range(0, 600) var acceleration: float = 55.0
## How fast it stops on the ground. @audit
@export_range(0, 600) var deceleration: float = 70.0
## How fast it gains speed in the air. @audit
@export_range(0, 600) var air_acceleration: float = 36.0
## How fast it stops in the air. @audit
@export_range(0, 600) var air_deceleration: float = 20.0
## Degrees a second by which it turns to face the way that it goes. @audit
@export_range(10, 3600) var turn_speed: float = 900.0
## Upward speed at the start of a jump. @audit @tune jump
@export_range(0, 60, 0.1) var jump_velocity: float = 10.5
## Multiplies the game's gravity. @audit
@export_range(0, 5, 0.01) var gravity_scale: float = 1.0
## Multiplies gravity on the way down. @audit
@export_range(1, 5, 0.01) var fall_gravity_multiplier: float = 1.4
## The share of upward speed that is kept when jump is let go early. @audit
@export_range(0, 1, 0.01) var jump_cut: float = 0.45
## Multiplies gravity just before the top of a held jump, for a moment of hang. @audit
@export_range(0.1, 1, 0.01) var apex_gravity_multiplier: float = 0.6
## Below this vertical speed a jump is at its top. @audit
@export_range(0, 10, 0.1) var apex_threshold: float = 1.5
## Top falling speed. @audit
@export_range(1, 100) var max_fall_speed: float = 28.0
## Seconds after leaving a ledge in which a jump still works. @audit @tune coyote
@export_range(0, 0.5, 0.01) var coyote_time: float = 0.1
## Seconds before landing in which a press of jump is remembered. @audit
@export_range(0, 0.5, 0.01) var jump_buffer: float = 0.12
## Extra jumps in mid-air. @audit
@export_range(0, 5) var air_jumps: int = 0
## The highest step that it walks up. @audit
@export_range(0, 2, 0.01) var step_height: float = 0.4
## The steepest slope that it stands on, in degrees. @audit
@export_range(0, 80) var max_slope: float = 46.0
## Speed of a dash. Zero turns dashing off. @audit
@export_range(0, 80, 0.1) var dash_speed: float = 0.0
## Seconds that a dash lasts. @audit
@export_range(0.02, 1, 0.01) var dash_duration: float = 0.18
## Seconds from the end of one dash to the next. @audit
@export_range(0, 5, 0.01) var dash_cooldown: float = 0.45

## Whether it stands on something.
var on_floor: bool:
	get:
		return host.motion.on_floor

var _stride: KilnStride = KilnStride.new()
var _turn: Vector2
var _kill_y: float


func _setup() -> void:
	_kill_y = World.level.layout["kill_y"]
	_retune()


func _retune() -> void:
	_stride.step_height = step_height
	_stride.least_up = KilnAngles.direction(deg_to_rad(max_slope)).x - 0.001
	_turn = KilnAngles.direction(deg_to_rad(turn_speed * DELTA))


func _tick_order() -> TickOrder:
	return TickOrder.MOVE


func _tick(_delta: float) -> void:
	var motion := host.motion
	if motion.position != host.get_position():  # A script has moved it.
		motion.position = host.get_position()
		motion.ground = null
	motion.tick = World.ticks
	step(motion)
	host.set_position(motion.position)
	if motion.events:
		_announce(motion)
	if motion.position.y < _kill_y:
		host.die("fall")


## Jumps as soon as it can, within the jump buffer. @audit
func request_jump() -> void:
	host.motion.jump_requested = true


## Dashes, if it can. @audit
func request_dash() -> void:
	host.motion.dash_requested = true


## Whether it is in a dash. @audit
func is_dashing() -> bool:
	return host.motion.dash_left > 0


## Throws it upward. @audit
func bounce(speed: float) -> void:
	host.motion.launch(speed)


## Throws it with this velocity. Steering is weak for a moment. @internal
func apply_knockback(impulse: Vector3) -> void:
	host.motion.launch(impulse.y)
	host.motion.velocity = impulse
	host.motion.stun = KNOCKBACK_STUN


## Takes a copy of its motion through the tick after the copy's last, with platforms where they will then be. @internal
func simulate(motion: KilnMotion, wish: Vector2, jump: bool) -> void:
	motion.move = wish
	motion.jump_requested = jump and not motion.jump_held
	motion.jump_held = jump
	motion.tick += 1
	var moved: Array[Array] = []
	for block in World.space.of_entities:
		var platform := block.entity.component(&"MovingPlatform") as MovingPlatform
		if platform and platform.span.has_point(motion.position):
			moved.append([block, block.offset, block.shift, block.box])
			block.move_to(platform.position_at(motion.tick))
			block.shift = block.offset - platform.position_at(motion.tick - 1)
	step(motion)
	for was in moved:
		was[0].offset = was[1]
		was[0].shift = was[2]
		was[0].box = was[3]


## One tick. It changes nothing but the motion. @internal
func step(motion: KilnMotion) -> void:
	motion.events = 0
	motion.since_floor = 0 if motion.on_floor else motion.since_floor + 1
	motion.since_request = 0 if motion.jump_requested else motion.since_request + 1
	motion.jump_requested = false
	_steer(motion)
	_dash(motion)
	if motion.dash_left == 0:
		_jump(motion)
		_fall(motion)
	motion.fall_speed = maxf(-motion.velocity.y, 0.0)
	var ground := motion.ground
	if ground and not (motion.velocity or ground.entity or _may_be_pushed(motion)):
		return
	var was_on_floor := motion.on_floor
	_stride.take(motion, DELTA)
	if motion.on_floor:
		motion.air_jumps_used = 0
		motion.dashed_in_air = false
		motion.events |= 0 if was_on_floor else KilnMotion.Event.LANDED
	if motion.velocity.y <= 0.0:
		_meet_springs(motion)


func _steer(motion: KilnMotion) -> void:
	var wish := Vector2.ZERO if motion.rooted > 0 else motion.move
	var run := Vector2(motion.velocity.x, motion.velocity.z)
	var rate := acceleration if wish else deceleration
	if not motion.on_floor:
		rate = air_acceleration if wish else air_deceleration
	rate *= STUNNED_GRIP if motion.stun > 0 else TURN_BOOST if wish.dot(run) < 0.0 else 1.0
	run = run.move_toward(wish * max_speed, rate * DELTA)
	motion.velocity = Vector3(run.x, motion.velocity.y, run.y)
	motion.stun = maxi(motion.stun - 1, 0)
	motion.rooted = maxi(motion.rooted - 1, 0)
	var way := (motion.look if motion.look else wish).normalized()
	if not way or way == motion.direction:
		return
	if way.dot(motion.direction) >= _turn.x or (motion.look and host.player_number):
		motion.direction = way
	else:
		var side := motion.direction.orthogonal() * (1.0 if motion.direction.orthogonal().dot(way) >= 0.0 else -1.0)
		motion.direction = (motion.direction * _turn.x + side * _turn.y).normalized()


func _dash(motion: KilnMotion) -> void:
	motion.dash_wait = maxi(motion.dash_wait - 1, 0)
	if motion.dash_left > 0:
		motion.dash_left -= 1
	if motion.dash_requested and dash_speed > 0.0 and motion.dash_wait == 0 and not motion.dashed_in_air:
		motion.dash_left = to_ticks(dash_duration)
		motion.dash_wait = motion.dash_left + to_ticks(dash_cooldown)
		motion.dashed_in_air = not motion.on_floor
		motion.dash_way = motion.move.normalized() if motion.move else motion.direction
		motion.events |= KilnMotion.Event.DASHED
	motion.dash_requested = false
	if motion.dash_left > 0:
		var speed := dash_speed if motion.dash_left > 1 else minf(dash_speed, max_speed)
		motion.velocity = Vector3(motion.dash_way.x, 0, motion.dash_way.y) * speed


func _jump(motion: KilnMotion) -> void:
	if motion.since_request <= to_ticks(jump_buffer) and jump_velocity > 0.0:
		var from_floor := motion.since_floor <= to_ticks(coyote_time)
		if from_floor or (motion.since_request == 0 and motion.air_jumps_used < air_jumps):
			motion.air_jumps_used += 0 if from_floor else 1
			# A platform that rises would otherwise catch up with the jump.
			motion.velocity.y = jump_velocity + (maxf(motion.ground.shift.y / DELTA, 0.0) if motion.ground else 0.0)
			motion.leave_floor()
			motion.since_request = KilnMotion.LONG_AGO
			motion.may_cut = true
			motion.events |= KilnMotion.Event.JUMPED
	if motion.may_cut and (motion.velocity.y <= 0.0 or not motion.jump_held):
		motion.velocity.y *= jump_cut if motion.velocity.y > 0.0 else 1.0
		motion.may_cut = false


func _fall(motion: KilnMotion) -> void:
	if motion.on_floor:
		return
	var gravity := Game.main.gravity * gravity_scale
	if motion.velocity.y < 0.0:
		gravity *= fall_gravity_multiplier
	elif motion.may_cut and motion.velocity.y < apex_threshold:
		gravity *= apex_gravity_multiplier
	motion.velocity.y = maxf(motion.velocity.y - gravity * DELTA, -max_fall_speed)


func _may_be_pushed(motion: KilnMotion) -> bool:
	for block in World.space.of_entities:
		if (block.shift or block.launch_speed) and block.box.grow(motion.shape.y * 2.0).has_point(motion.position):
			return true
	return false


func _meet_springs(motion: KilnMotion) -> void:
	for block in World.space.of_entities:
		if block.launch_speed and block.enabled and block.way_out(motion.shape, motion.centre()):
			motion.launch(block.launch_speed)
			motion.spring = block
			motion.events = motion.events & ~KilnMotion.Event.LANDED | KilnMotion.Event.SPRUNG


func _announce(motion: KilnMotion) -> void:
	if motion.events & KilnMotion.Event.JUMPED:
		World.happened.emit(&"jumped", host, {})
		jumped.emit()
	if motion.events & KilnMotion.Event.LANDED and motion.fall_speed > 2.0:
		World.happened.emit(&"landed", host, {"speed": motion.fall_speed})
		landed.emit(motion.fall_speed)
	if motion.events & KilnMotion.Event.DASHED:
		World.happened.emit(&"dashed", host, {})
		dashed.emit()
	if motion.events & KilnMotion.Event.SPRUNG:
		motion.spring.entity.component(&"Spring").call(&"announce", host)
