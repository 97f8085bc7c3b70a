extends RefCounted
## A jump, a drop or a flight from a spring. The same steering flies a copy of the player first, and then the player.

const MOST_TICKS: int = 360
## If the floor has not run out after this many ticks of running, it will not.
const RUN_UP: int = 45
const NEVER: int = -1

## Where to come down; on a moving platform, from the platform's position.
var to: Vector3
var carrier: MovingPlatform
## Something to touch on the way, or null.
var via: Entity
## Takes the motion as it lands or meets a spring, and says whether that is the right place.
var is_landing: Callable
## Takes a position, and says whether it must not be passed through.
var is_harmful: Callable
## The tick of the leap at which jump is pressed, or NEVER.
var press_at: int = NEVER
## The position after each tick of the last rehearsal, and how many ticks of it were run before the floor ended.
var trace: PackedVector3Array = PackedVector3Array()
var ran_for: int = NEVER
## What to press in this tick.
var wish: Vector2
var jump: bool = false
var dash: bool = false

var _legs: Movement
## It rises before it moves over, to get round the edge of something above it.
var _rises_first: bool = false
var _dashes: bool = false
var _age: int = 0
var _has_flown: bool = false
var _has_touched: bool = false
## It sets off from this spring, which is no landing.
var _is_sprung: bool = false


func _init(legs: Movement, target: Vector3) -> void:
	_legs = legs
	to = target


## The stick that takes a body to a point as fast as it can and stops it there. The point may be moving.
static func steering(legs: Movement, motion: KilnMotion, point: Vector3, drift: Vector3 = Vector3.ZERO) -> Vector2:
	var way := Vector2(point.x - motion.position.x, point.z - motion.position.z)
	var grip := minf(legs.acceleration, legs.deceleration) if motion.on_floor else legs.air_acceleration
	var speed := minf(sqrt(grip * way.length() * 1.3), way.length() * 9.0)
	return ((way.normalized() * speed + Vector2(drift.x, drift.z)) / maxf(legs.max_speed, 0.01)).limit_length(1.0)


## One who stands still at a point.
static func at_rest(point: Vector3) -> KilnMotion:
	var motion := KilnMotion.new()
	motion.shape = World.player.motion.shape
	motion.position = point + Vector3(0, KilnSpace.SKIN, 0)
	motion.on_floor = true
	motion.tick = World.ticks
	return motion


## Looks for a way to make it from this motion, the most forgiving first. If it finds one it is ready to be flown.
func find(from: KilnMotion, is_sprung: bool) -> bool:
	_is_sprung = is_sprung
	_rises_first = false
	_dashes = false
	var goes_up := _target(from.tick).y > from.position.y + _legs.step_height or via != null
	var needs_no_jump := _rehearse(from, NEVER)
	# To run across a gap takes more care than to jump it.
	if needs_no_jump and (is_sprung or ran_for < 0 or not from.on_floor or trace[-1].y < from.position.y - 0.6):
		return true
	var edge := ran_for
	var timings: Array = [NEVER] if is_sprung else [0, 8, 13] if edge < 0 else [maxi(edge - 5, 0), maxi(edge - 1, 0)]
	if edge >= 0 and not is_sprung:
		timings += [edge + maxi(Component.to_ticks(_legs.coyote_time) - 2, 0), 0]
	var tried: Dictionary[int, bool] = {NEVER: true}
	for timing: int in timings:
		if not tried.has(timing) and _rehearse(from, timing):
			return true
		tried[timing] = true
	_rises_first = true
	if (goes_up or is_sprung) and _rehearse(from, NEVER if is_sprung else 0):
		return true
	_rises_first = false
	if needs_no_jump:
		return _rehearse(from, NEVER)
	_dashes = true
	return _legs.dash_speed > 0.0 and _rehearse(from, timings[mini(1, timings.size() - 1)])


## Whether a jump at once makes it.
func jumps_now(from: KilnMotion) -> bool:
	return _rehearse(from, 0)


## Flies a running jump, or a throw by a spring, through empty air. Gives how far it has gone as it passes down
## through this height; or -1 if it never gets so high.
func reach(rise: float, launch_speed: float) -> float:
	var start := Vector3(0, World.level.layout["max"][1] + 200.0, 0)
	var motion := at_rest(start)
	motion.velocity.x = 0.0 if launch_speed else _legs.max_speed
	if launch_speed:
		motion.launch(launch_speed)
	to = start + Vector3(1000, rise, 0)
	_dashes = true
	_begin(NEVER if launch_speed else 0)
	var farthest := -1.0
	while _age < MOST_TICKS and motion.position.y > minf(to.y, start.y) - 1.0:
		_step(motion)
		farthest = motion.position.x if motion.position.y >= to.y else farthest
	return farthest


## Works out `wish`, `jump` and `dash` for the next tick.
func steer(motion: KilnMotion) -> void:
	_has_flown = _has_flown or not motion.on_floor
	_has_touched = _has_touched or not is_instance_valid(via) or _touches(motion)
	var point := _target(motion.tick) if _has_touched else via.position
	var drift := (_target(motion.tick + 1) - point) * 60.0 if _has_touched else Vector3.ZERO
	if motion.ground and carrier:
		drift -= motion.ground.shift * 60.0
	var height := point.y if _has_touched else point.y - motion.shape.y * 2.0
	var is_rising := motion.velocity.y > 0.0
	var holds_back := _rises_first and motion.position.y < height and (is_rising or not _has_flown)
	wish = Vector2.ZERO if holds_back and _has_flown == is_rising and _age > 0 else steering(_legs, motion, point, drift)
	if _is_sprung and not _has_flown:
		wish = steering(_legs, motion, motion.position)
	var away := Vector2(point.x - motion.position.x, point.z - motion.position.z).length()
	var is_sinking := _has_flown and not is_rising and _age > press_at + 1 and motion.position.y < height + 0.3
	var needs_more := is_sinking and (away > 0.8 or motion.position.y < height) and motion.dash_left == 0
	var has_air_jump := motion.air_jumps_used < _legs.air_jumps
	jump = _age == press_at or (motion.jump_held and is_rising) or (needs_more and has_air_jump and not motion.jump_held)
	jump = jump and _age != press_at - 1
	dash = _dashes and _has_flown and not (is_rising or has_air_jump or motion.dashed_in_air) and _age > press_at + 1
	_age += 1


## Whether it has come down, or met a spring other than that from which it set off.
func is_over(motion: KilnMotion) -> bool:
	var is_thrown := motion.events & KilnMotion.Event.SPRUNG != 0 and _age > (2 if _is_sprung else 0)
	var is_down := motion.on_floor and (_has_flown or _age > maxi(press_at + 2, RUN_UP)) and _age > press_at
	return is_thrown or is_down or _age >= MOST_TICKS


## Whether it is too far below both ends to make it.
func has_fallen(motion: KilnMotion, takeoff: Vector3) -> bool:
	return motion.position.y < minf(takeoff.y, _target(motion.tick).y) - 1.5


func _rehearse(from: KilnMotion, timing: int) -> bool:
	var motion := from.copy()
	var is_safe := true
	var began_in_harm: bool = is_harmful.call(from.position)
	_begin(timing)
	trace = PackedVector3Array()
	ran_for = NEVER
	while is_safe and not is_over(motion):
		_step(motion)
		trace.append(motion.position)
		ran_for = _age if ran_for < 0 and not motion.on_floor else ran_for
		var is_in_harm: bool = is_harmful.call(motion.position)
		began_in_harm = began_in_harm and is_in_harm
		if is_in_harm and not began_in_harm:
			ran_for = _age if ran_for < 0 else ran_for  # Spikes end a run-up as an edge does.
			is_safe = false
		is_safe = is_safe and not has_fallen(motion, from.position)
		if not _has_flown and _age > press_at + 2 and motion.velocity.length() < 0.2:
			break
	var is_made: bool = is_safe and _has_touched and is_landing.call(motion)
	_begin(timing)
	return is_made


func _begin(timing: int) -> void:
	press_at = timing
	_age = 0
	_has_flown = false
	_has_touched = false


func _step(motion: KilnMotion) -> void:
	steer(motion)
	motion.dash_requested = dash
	_legs.simulate(motion, wish, jump)


func _target(tick: int) -> Vector3:
	return to + carrier.position_at(tick) if is_instance_valid(carrier) else to


func _touches(motion: KilnMotion) -> bool:
	var rise := via.position.y - motion.position.y
	var slack := 0.1 if via.body == "static" else -0.05
	var is_level := rise < motion.shape.y * 2.0 + slack and rise > -via.size.y - slack
	return is_level and via.gap_to(motion.position) < motion.shape.x + slack
