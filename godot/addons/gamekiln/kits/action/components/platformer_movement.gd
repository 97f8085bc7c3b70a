class_name PlatformerMovement
extends KilnMovement
## Running and jumping under gravity, with dashes, wall jumps and ladders. PlayerInput or an AI steers it.
## @traversal walk
## @traversal wall_jump speed=wall_jump_velocity push=wall_jump_push
## @role jumper
## @audit

## It jumped.
signal jumped
## It came down on a floor.
signal landed(impact_speed: float)

## Pixels by which a head slips round a ceiling's corner, and feet up onto a ledge.
const HEAD_SLACK: float = 6.0
const LEDGE_SLACK: float = 4.0
## Multiplies acceleration while it turns round.
const TURN_BOOST: float = 1.6
## Ticks with little steering after a knockback and after a wall jump.
const KNOCKBACK_STUN: int = 11
const WALL_JUMP_STUN: int = 9
## Ticks after jumping off a ladder before it can be grabbed again.
const REGRAB_WAIT: int = 15
## How far up or down the stick must be to grab a ladder.
const CLIMB_TILT: float = 0.5
## A step that takes the feet past the top of a one-way platform.
const DROP: Vector2 = Vector2(0, 2)
## In water: a stroke's speed as a share of a jump's, the speed of sinking, and how fast other speeds give way to that.
const STROKE: float = 0.45
const SINK_SPEED: float = 60.0
const WATER_DRAG: float = 900.0
## The fastest that it goes down in water, however it came in.
const PLUNGE_SPEED: float = 280.0

## Top running speed. @audit @tune speed
@export_range(0, 2000) var max_speed: float = 230.0
## How fast it gains speed on the ground. @audit
@export_range(0, 20000) var acceleration: float = 2200.0
## How fast it stops on the ground. @audit
@export_range(0, 20000) var deceleration: float = 2600.0
## How fast it gains speed in the air. @audit
@export_range(0, 20000) var air_acceleration: float = 1500.0
## How fast it stops in the air. @audit
@export_range(0, 20000) var air_deceleration: float = 800.0
## Upward speed at the start of a jump. @audit @tune jump
@export_range(0, 3000) var jump_velocity: float = 620.0
## Multiplies the game's gravity. @audit
@export_range(0, 5, 0.01) var gravity_scale: float = 1.0
## Multiplies gravity on the way down. @audit
@export_range(1, 5, 0.01) var fall_gravity_multiplier: float = 1.7
## The share of upward speed that is kept when jump is let go early. @audit
@export_range(0, 1, 0.01) var jump_cut: float = 0.45
## Multiplies gravity just before the top of a held jump, for a moment of hang. @audit
@export_range(0.1, 1, 0.01) var apex_gravity_multiplier: float = 0.6
## Below this vertical speed a jump is at its top. @audit
@export_range(0, 500) var apex_threshold: float = 70.0
## Top falling speed. @audit
@export_range(50, 5000) var max_fall_speed: float = 900.0
## Seconds after leaving a ledge in which a jump still works. @audit @tune coyote
@export_range(0, 0.5, 0.01) var coyote_time: float = 0.1
## Seconds before landing in which a press of jump is remembered. @audit
@export_range(0, 0.5, 0.01) var jump_buffer: float = 0.12
## Extra jumps in mid-air. @audit
@export_range(0, 5) var air_jumps: int = 0
## Speed of a dash. Zero turns dashing off. @audit
@export_range(0, 3000) var dash_speed: float = 0.0
## Seconds that a dash lasts. @audit
@export_range(0.02, 1, 0.01) var dash_duration: float = 0.14
## Seconds from the end of one dash to the next. @audit
@export_range(0, 5, 0.01) var dash_cooldown: float = 0.45
## Upward speed of a jump off a wall. Zero turns wall jumps and wall slides off. @audit
@export_range(0, 3000) var wall_jump_velocity: float = 0.0
## Speed away from the wall in a wall jump. @audit
@export_range(0, 2000) var wall_jump_push: float = 260.0
## Top falling speed while pushing against a wall. @audit
@export_range(0, 5000) var wall_slide_speed: float = 140.0
## Speed on a ladder. @audit
@export_range(0, 2000) var climb_speed: float = 140.0
## Whether down and jump together drop it through a one-way platform. @audit
@export var drops_through: bool = false

## Whether jump is held.
var jump_held: bool:
	get:
		return host.motion.jump_held
	set(value):
		host.motion.jump_held = value

# While it walks a level floor at a steady pace, each step is like the last, and only the position needs changing.
var _steady: bool = false
var _steady_move: Vector2
var _steady_velocity: Vector2
var _steady_top_speed: float
var _lane_wait: int = 0


func _tick(_delta: float) -> void:
	var at: Vector2 = host.get_position()
	var velocity: Vector2 = _motion.velocity
	if _steady and velocity == _steady_velocity and _motion.move == _steady_move and max_speed == _steady_top_speed:
		var next: Vector2 = Vector2(at.x + velocity.x * DELTA, at.y)
		var asked: bool = _motion.jump_requested or _motion.dash_requested
		if not asked and _motion.clear.has_point(next) and _motion.clear_revision == _terrain.revision:
			if next != at:
				_motion.position = next
				host.set_position(next)
			return
	_motion.position = at
	step(_motion, _terrain)
	var arrived: Vector2 = _motion.position
	host.set_position(arrived)
	_steady = arrived.y == at.y and _motion.velocity == velocity and _settle()
	if _motion.events:
		_announce(_motion)
	if arrived.y > _terrain.height + World.FALL_DEPTH:
		host.die("fall")


## Jumps as soon as it can, within the jump buffer. @audit
func request_jump() -> void:
	host.motion.jump_requested = true


## Throws it upward. @audit
func bounce(speed: float) -> void:
	host.motion.launch(speed)


## Throws it with this velocity. Steering is weak for a moment. @audit
func apply_knockback(impulse: Vector2) -> void:
	host.motion.knock_back(impulse, KNOCKBACK_STUN)


## Advances a motion by one tick and touches nothing else, so bots can try moves on a copy. @internal
func step(motion: KilnMotion, terrain: KilnTerrain) -> void:
	motion.events = 0
	if motion.ground:
		KilnSweep.ride(motion, terrain)
	if motion.on_floor:
		motion.floor_age = 0
		motion.air_jumps_used = 0
	else:
		motion.floor_age += 1
	motion.press_age = 0 if motion.jump_requested else motion.press_age + 1
	motion.jump_requested = false
	if motion.move.x != 0.0 and motion.dash_left == 0 and motion.stun_left == 0:
		motion.facing = 1 if motion.move.x > 0.0 else -1
	if terrain.has_fixtures:
		_hold_ladder(motion, terrain)
	if motion.dash_requested or motion.dash_wait > 0:
		motion.time_dash(dash_speed > 0.0, dash_duration, dash_cooldown, max_speed)
	var felt: KilnTileKind = _feel_tiles(motion, terrain) if terrain.present else null
	if motion.dash_left > 0:
		motion.velocity = Vector2(motion.facing * dash_speed, 0)
	elif felt and felt.swim and not motion.climbing:
		_run(motion, felt)
		_swim(motion, terrain, felt)
	else:
		_run(motion, felt)
		if wall_jump_velocity > 0.0:
			_feel_wall(motion)
		if motion.press_age * DELTA <= jump_buffer + 1e-6 and not _try_drop(motion, terrain):
			_try_jump(motion)
		if motion.climbing:
			motion.velocity = motion.move * climb_speed
		else:
			_fall(motion, terrain.gravity * gravity_scale)
	_travel(motion, terrain)
	if terrain.has_fixtures:
		_meet_spring(motion, terrain)


## Lets a belt or a current carry it, and gives the kind that changes how it moves, or null.
func _feel_tiles(motion: KilnMotion, terrain: KilnTerrain) -> KilnTileKind:
	var felt: KilnTileKind = KilnTileEffects.felt_by(motion, terrain) if terrain.present & KilnTerrain.FELT else null
	KilnTileEffects.note_water(motion, felt)
	if felt and felt.push.x != 0.0 and not motion.climbing:
		KilnSlopes.walk(motion, terrain, felt.push.x * DELTA, motion.on_floor)
	if felt and felt.push.y != 0.0 and not (felt.swim or motion.climbing):
		# Air that moves has to outdo gravity, or a body would only fall through it more slowly.
		var pull: float = terrain.gravity * gravity_scale * fall_gravity_multiplier + WATER_DRAG
		if (felt.push.y - motion.velocity.y) * felt.push.y > 0.0:
			motion.velocity.y = move_toward(motion.velocity.y, felt.push.y, pull * DELTA)
	return felt


## Jump is a stroke, or with its head out a whole jump. Up and down steer, and it floats at the surface.
func _swim(motion: KilnMotion, terrain: KilnTerrain, water: KilnTileKind) -> void:
	motion.air_jumps_used = 0
	motion.wall_age = KilnMotion.LONG_AGO
	if motion.press_age * DELTA <= jump_buffer + 1e-6 and not _try_drop(motion, terrain):
		var above: KilnTileKind = terrain.kind_at_point(motion.position - Vector2(0, motion.half.y))
		motion.jumping = not above.swim
		motion.velocity.y = -jump_velocity * (1.0 if motion.jumping else STROKE)
		motion.press_age = KilnMotion.LONG_AGO
		motion.floor_age = KilnMotion.LONG_AGO
		motion.events |= KilnMotion.JUMPED
	if motion.jumping:
		_fall(motion, terrain.gravity * gravity_scale)
		return
	var pace: float = max_speed * water.speed
	var wanted: float = (motion.move.y * pace if motion.move.y else SINK_SPEED) + water.push.y
	var speed: float = move_toward(minf(motion.velocity.y, maxf(PLUNGE_SPEED, wanted)), wanted, WATER_DRAG * DELTA)
	var next: Vector2 = motion.position + Vector2(0, speed * DELTA)
	motion.velocity.y = 0.0 if speed < 0.0 and not terrain.kind_at_point(next).swim else speed


func _run(motion: KilnMotion, felt: KilnTileKind) -> void:
	var steer: float = motion.move.x
	var rate: float = deceleration if motion.on_floor else air_deceleration
	if steer != 0.0:
		rate = acceleration if motion.on_floor else air_acceleration
		if steer * motion.velocity.x < 0.0:
			rate *= TURN_BOOST
	if motion.stun_left > 0:
		motion.stun_left -= 1
		rate *= KilnMotion.STUNNED_CONTROL
	if felt:
		rate *= felt.grip
		steer *= felt.speed
	motion.velocity.x = move_toward(motion.velocity.x, steer * max_speed, rate * DELTA)


func _fall(motion: KilnMotion, gravity: float) -> void:
	var speed: float = motion.velocity.y
	if motion.jumping and (speed >= 0.0 or not motion.jump_held):
		motion.jumping = false
		speed *= jump_cut if speed < 0.0 else 1.0
	if speed > 0.0:
		gravity *= fall_gravity_multiplier
	elif motion.jump_held and speed > -apex_threshold:
		gravity *= apex_gravity_multiplier
	motion.velocity.y = minf(speed + gravity * DELTA, wall_slide_speed if motion.wall_age == 0 else max_fall_speed)


func _feel_wall(motion: KilnMotion) -> void:
	motion.wall_age += 1
	if motion.wall_side != 0 and not motion.on_floor:
		motion.wall_age = 0
		motion.last_wall_side = motion.wall_side


func _try_drop(motion: KilnMotion, terrain: KilnTerrain) -> bool:
	if not (drops_through and motion.on_floor and motion.move.y >= CLIMB_TILT):
		return false
	if not terrain.is_free(motion.position + DROP, motion.half):
		return false
	motion.position += DROP
	motion.on_floor = false
	motion.ground = null
	motion.press_age = KilnMotion.LONG_AGO
	motion.floor_age = KilnMotion.LONG_AGO
	return true


func _try_jump(motion: KilnMotion) -> void:
	if motion.climbing or motion.floor_age * DELTA <= coyote_time + 1e-6:
		motion.velocity.y = -jump_velocity
		motion.climb_wait = REGRAB_WAIT if motion.climbing else 0
	elif motion.wall_age * DELTA <= coyote_time + 1e-6:
		motion.velocity = Vector2(-motion.last_wall_side * wall_jump_push, -wall_jump_velocity)
		motion.facing = -motion.last_wall_side
		motion.stun_left = WALL_JUMP_STUN
	elif motion.air_jumps_used < air_jumps:
		motion.velocity.y = -jump_velocity
		motion.air_jumps_used += 1
	else:
		return
	motion.press_age = KilnMotion.LONG_AGO
	motion.floor_age = KilnMotion.LONG_AGO
	motion.wall_age = KilnMotion.LONG_AGO
	motion.climbing = false
	motion.jumping = true
	motion.events |= KilnMotion.JUMPED


func _hold_ladder(motion: KilnMotion, terrain: KilnTerrain) -> void:
	motion.climb_wait = maxi(motion.climb_wait - 1, 0)
	var tilt: float = motion.move.y if absf(motion.move.y) >= CLIMB_TILT else 0.0
	if not motion.climbing and (tilt == 0.0 or motion.climb_wait > 0 or climb_speed == 0.0):
		return
	# Going down, look under the feet; going up, at the body's middle strip.
	var strip: Rect2 = Rect2(motion.position - Vector2(2, motion.half.y), Vector2(4, motion.half.y * 2.0 - 0.1))
	if tilt > 0.0:
		strip = Rect2(strip.position.x, strip.end.y, 4, 1) if motion.on_floor else strip.grow_side(SIDE_BOTTOM, 1)
	var ladder: KilnBlock = terrain.block_at(strip, KilnBlock.Kind.LADDER)
	if motion.climbing and not ladder:
		motion.velocity.y = 0.0
	motion.climbing = ladder != null
	if ladder:
		motion.jumping = false
		motion.air_jumps_used = 0
		motion.floor_age = 0
		var off_centre: float = ladder.rect.get_center().x - motion.position.x
		if motion.move.x == 0.0 and off_centre != 0.0:
			KilnSweep.horizontally(motion, terrain, clampf(off_centre, -2.0, 2.0))


func _travel(motion: KilnMotion, terrain: KilnTerrain) -> void:
	var velocity: Vector2 = motion.velocity
	var was_on_floor: bool = motion.on_floor
	motion.wall_side = 0
	if (
		velocity.x != 0.0
		and (
			KilnSlopes.walk(motion, terrain, velocity.x * DELTA, was_on_floor and velocity.y >= 0.0)
			if terrain.present
			else KilnSweep.horizontally(motion, terrain, velocity.x * DELTA)
		)
	):
		var side: float = signf(velocity.x)
		if velocity.y < 0.0 or not KilnSweep.round_corner(motion, terrain, Vector2(side, 0), Vector2.UP, LEDGE_SLACK):
			motion.wall_side = int(side)
			motion.velocity.x = 0.0
	motion.fall_speed = 0.0 if was_on_floor else velocity.y
	if velocity.y < 0.0:
		motion.on_floor = false
		if KilnSweep.vertically(motion, terrain, velocity.y * DELTA, false) and not _slip_past_ceiling(motion, terrain):
			motion.velocity.y = 0.0
			motion.events |= KilnMotion.BUMPED if terrain.present & KilnTerrain.BREAKS else 0
		return
	# With no downward speed, as in a dash, it still has to feel for the floor.
	var height: float = motion.position.y
	motion.on_floor = KilnSweep.vertically(motion, terrain, maxf(velocity.y * DELTA, 0.1), true)
	if motion.on_floor:
		motion.velocity.y = 0.0
		motion.climbing = false
		if not was_on_floor:
			motion.events |= KilnMotion.LANDED
	elif velocity.y == 0.0:
		motion.position.y = height


func _slip_past_ceiling(motion: KilnMotion, terrain: KilnTerrain) -> bool:
	for side: Vector2 in [Vector2.LEFT, Vector2.RIGHT]:
		if side.x * motion.velocity.x >= 0.0 and KilnSweep.round_corner(motion, terrain, Vector2.UP, side, HEAD_SLACK):
			return true
	return false


func _meet_spring(motion: KilnMotion, terrain: KilnTerrain) -> void:
	motion.spring = terrain.block_at(Rect2(motion.position - motion.half, motion.half * 2.0), KilnBlock.Kind.SPRING)
	if motion.spring and motion.velocity.y >= 0.0:
		motion.launch(motion.spring.launch_speed)
		motion.events |= KilnMotion.SPRUNG


## True if nothing is pending that a skipped step would miss. Finds the lane if so.
func _settle() -> bool:
	var motion: KilnMotion = _motion
	if not motion.on_floor or motion.ground or motion.events or motion.wall_side or motion.move.y:
		return false
	if motion.dash_wait or motion.stun_left or motion.climb_wait or mini(motion.press_age, motion.wall_age) < 60:
		return false
	_steady_move = motion.move
	_steady_velocity = motion.velocity
	_steady_top_speed = max_speed
	if motion.clear_revision == _terrain.revision and motion.clear.has_point(motion.position):
		return true
	_lane_wait -= 1
	if _lane_wait <= 0:
		_lane_wait = KilnClearance.LANE_INTERVAL
		motion.clear = KilnClearance.lane(motion, _terrain)
		motion.clear_revision = _terrain.revision
	return false


func _announce(motion: KilnMotion) -> void:
	var is_player: bool = host.player_number > 0
	if motion.events & KilnMotion.JUMPED:
		jumped.emit()
		if is_player:
			World.happened.emit(&"jumped", host, {})
	if motion.events & KilnMotion.DASHED:
		_announce_dash()
	if motion.events & KilnMotion.LANDED and World.ticks > 1:
		landed.emit(motion.fall_speed)
		if is_player:
			World.happened.emit(&"landed", host, {"speed": motion.fall_speed})
	if motion.events & KilnMotion.SPRUNG:
		motion.spring.entity.component(&"Spring").call(&"announce", host)
	if motion.events & KilnMotion.SPLASHED:
		_announce_splash()
	if motion.events & KilnMotion.BUMPED:
		_bump(motion)


## Its head strikes one cell: the one over its middle, or else over an end.
func _bump(motion: KilnMotion) -> void:
	for across: float in [0.0, 0.5 - motion.half.x, motion.half.x - 0.5]:
		var point: Vector2 = motion.position + Vector2(across, -motion.half.y - 1.0)
		if _terrain.strike(Rect2(point, Vector2(0.1, 0.1)), 1, host, "head") or _terrain.stops_shot(point):
			return
