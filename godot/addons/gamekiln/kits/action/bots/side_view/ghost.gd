class_name KilnGhost
extends RefCounted
## Tries a leap on a copy of the player, with the game's own movement code and the chart's copy of the terrain.

const MAX_TICKS: int = 420
const MAX_BOUNCES: int = 2
## Rehearsals between two signs of life, so that a long search is not taken for a hung engine.
const HEARTBEAT: int = 500
## Being this close and this slow counts as having arrived.
const CLOSE: float = 3.0
const SLOW: float = 45.0
## The most ticks that it tries to get out of water for, and that a skid is followed.
const WADING: int = 60
const SKID: int = 120
## A jump that would still miss hurting tiles with a body this much larger is a sound one.
const BERTH: Vector2 = Vector2(14, 4)

var chart: KilnChart
var movement: PlatformerMovement

var _rehearsals: int = 0
var _leap: KilnLeap
var _flight: KilnFlight
var _body: KilnMotion
var _tick: int
var _bounces: int
var _has_started: bool
var _has_flown: bool
var _is_running_up: bool
var _is_aside: bool
var _hold_left: int
var _late_left: int
var _start_y: float
var _start_tick: int
## What the tiles where it is do to its grip, and how fast they carry it.
var _grip: float
var _push: float
## Whether the whole move is a swim, and whether it has been out of water.
var _swims: bool
var _was_dry: bool
## The corners that are left of its way through water.
var _way: PackedVector2Array


## The grip of the ground under a player who stands there.
static func grip_at(at: Vector2) -> float:
	if not World.terrain.present & KilnTerrain.FELT:
		return 1.0
	var body: KilnMotion = KilnMotion.new()
	body.position = at
	body.half = World.player.motion.half
	body.on_floor = true
	var felt: KilnTileKind = KilnTileEffects.felt_by(body, World.terrain)
	return felt.grip if felt else 1.0


func _init(runner: PlatformerMovement) -> void:
	movement = runner


## From where the player is now, with platforms moving and crumbling as they will.
func fly(leap: KilnLeap) -> KilnFlight:
	var body: KilnMotion = World.player.motion.copy()
	body.ground = chart.twin_of(body.ground)
	body.clear_revision = -1  # That was about the real terrain.
	return _run(body, leap, chart.follow_world(), [])


## From rest at the leap's start, with platforms at their stations. It is abandoned on touching a fixed hazard.
func rehearse(leap: KilnLeap) -> KilnFlight:
	var body: KilnMotion = KilnMotion.new()
	var from: KilnFooting = leap.from
	_rehearsals += 1
	if _rehearsals % HEARTBEAT == 0:
		Game.report("planning", {})
	body.half = World.player.motion.half
	body.rounded = World.player.motion.rounded
	body.position = from.nearest(Vector2(leap.takeoff.x if is_nan(leap.run_up) else leap.run_up, leap.takeoff.y))
	body.on_floor = from.kind == KilnFooting.Kind.GROUND
	body.climbing = from.kind == KilnFooting.Kind.LADDER
	body.swimming = from.kind == KilnFooting.Kind.WATER
	body.wall_side = from.side
	if from.kind == KilnFooting.Kind.SPRING:
		body.launch(from.block.launch_speed)
	chart.pose(from, leap.to)
	return _run(body, leap, false, chart.hazards_near(leap.takeoff, leap.goal), true)


func _run(body: KilnMotion, leap: KilnLeap, is_live: bool, hazards: Array[Rect2], gives_up: bool = false) -> KilnFlight:
	_begin(body, leap)
	var terrain: KilnTerrain = chart.terrain
	var flight: KilnFlight = _flight
	var has_via: bool = leap.via.has_area()
	var floor_y: float = terrain.height + terrain.tile_size * 2.0
	var hopeless_y: float = (leap.to.span.end.y + 8.0) if gives_up and leap.to and not has_via else INF
	var buttons: PackedByteArray = PackedByteArray()
	var points: PackedVector2Array = PackedVector2Array()
	var is_felt: bool = terrain.present & KilnTerrain.FELT
	var hurts: bool = terrain.present & KilnTerrain.HURTS
	while _tick < MAX_TICKS:
		if is_felt:
			_feel_tiles()
		if is_live:
			chart.advance(_tick + 1, body.ground)
		var held: int = _stand() if _tick < leap.wait else _steer() if _has_started else _approach()
		var jumps: bool = held & KilnFlight.JUMP != 0
		body.move = Vector2((held >> 1 & 1) - (held & 1), (held >> 3 & 1) - (held >> 2 & 1))
		body.jump_requested = jumps and not body.jump_held
		body.jump_held = jumps
		body.dash_requested = held & KilnFlight.DASH != 0
		var was_rising: bool = body.velocity.y < -SLOW
		movement.step(body, terrain)
		if was_rising and body.velocity.y == 0.0:
			flight.has_bumped = true
		var at: Vector2 = body.position
		buttons.append(held)
		points.append(at)
		_tick += 1
		if hurts:
			_meet_hurting_tiles(gives_up)
		if has_via and leap.via.has_point(at):
			flight.has_touched = true
			if leap.ends_at_via:
				break
		for hazard: Rect2 in hazards:
			if hazard.has_point(at):
				flight.has_failed = true
				flight.has_bumped = true
		if at.y > floor_y or (at.y > hopeless_y and body.velocity.y > 0.0 and not _can_boost()):
			flight.has_failed = true
		if flight.has_failed or _has_ended():
			break
	flight.buttons = buttons
	flight.points = points
	flight.footing = null if flight.has_failed else chart.footing_at(body, leap.to)
	if _grip < 1.0 and flight.footing and body.on_floor and not body.swimming:
		flight.skids_off = _skids_off()
		# After a jump there may be another straight away, but nothing is gained by walking into a skid.
		flight.has_failed = flight.skids_off and not _has_flown
	return flight


func _feel_tiles() -> void:
	var felt: KilnTileKind = KilnTileEffects.felt_by(_body, chart.terrain)
	_grip = felt.grip if felt else 1.0
	_push = felt.push.x if felt else 0.0
	_was_dry = _was_dry or not _body.swimming


func _meet_hurting_tiles(gives_up: bool) -> void:
	if gives_up and not _body.on_floor:
		if chart.terrain.damage_at(_body.position, _body.half + BERTH) <= chart.bearable:
			return
		_flight.is_close_shave = true
	var damage: int = chart.terrain.damage_at(_body.position, _body.half)
	if damage > chart.bearable:
		_flight.hurt_ticks += 1
		_flight.has_bumped = true
		var health: Health = World.player.component(&"Health")
		_flight.has_failed = gives_up or damage >= health.current


## Whether it would leave the ground, or be hurt, however hard it braked from here.
func _skids_off() -> bool:
	var body: KilnMotion = _body.copy()
	body.move = Vector2(-signf(body.velocity.x), 0)
	for _braking: int in SKID:
		if body.velocity.x * body.move.x >= 0.0:
			break
		movement.step(body, chart.terrain)
	if not body.on_floor or chart.terrain.damage_at(body.position, body.half) > chart.bearable:
		return true
	return chart.hazards.any(func(hazard: Rect2) -> bool: return hazard.has_point(body.position))


func _begin(body: KilnMotion, leap: KilnLeap) -> void:
	_body = body
	_leap = leap
	_flight = KilnFlight.new()
	_flight.leap = leap
	_flight.end = body
	_tick = 0
	_bounces = 0
	_has_started = false
	_has_flown = false
	_is_running_up = not is_nan(leap.run_up)
	_is_aside = not is_nan(leap.aside) or leap.prey != null
	_late_left = leap.late
	_start_y = body.position.y
	_hold_left = 0
	_grip = 1.0
	_push = 0.0
	_was_dry = false
	_swims = body.swimming and is_nan(leap.takeoff.x) and leap.hold == 0 and leap.to == null
	if body.swimming:
		var pool: KilnFooting = chart.footings.pool_at(body.position)
		var end: Vector2 = leap.goal if is_nan(leap.takeoff.x) else leap.takeoff
		_way = pool.way_between(body.position, end) if pool else PackedVector2Array([end])


## Keeping its place takes no keys, except in water or on something that carries it.
func _stand() -> int:
	return _swim() if _swims else _toward(_leap.goal.x - _body.position.x) if _push else 0


func _approach() -> int:
	var body: KilnMotion = _body
	var leap: KilnLeap = _leap
	if body.climbing and absf(leap.takeoff.y - body.position.y) > CLOSE:
		return KilnFlight.UP if leap.takeoff.y < body.position.y else KilnFlight.DOWN
	if body.swimming and not (_was_dry or body.climbing):
		if not is_nan(leap.takeoff.x) and _late_left == leap.late and not _has_swum():
			return _swim()
	elif body.on_floor and not is_nan(leap.takeoff.x) and _late_left == leap.late:
		var drift: float = leap.from.drift().x if leap.from else 0.0
		var ahead: float = (leap.run_up if _is_running_up else leap.takeoff.x) + drift - body.position.x
		if _is_running_up or leap.heading == 0 or ahead * leap.heading < -CLOSE * 2.0:
			if absf(ahead) > CLOSE or absf(body.velocity.x + _push) > SLOW:
				return _toward(ahead)
			if _is_running_up:
				_is_running_up = false
				return _approach()
		elif ahead * leap.heading > absf(body.velocity.x + _push) * Component.DELTA * 0.5 and body.wall_side != leap.heading:
			return _button(leap.heading)
	if leap.hold > 0 and (_late_left > 0 or body.jump_held):
		_late_left -= 1
		return _button(leap.heading if leap.heading else body.wall_side)
	_has_started = true
	_start_tick = _tick
	_start_y = body.position.y
	if leap.hold > 0:
		_hold_left = leap.hold
		_flight.jump_tick = _tick
		_flight.is_late = leap.late > 0 and not body.on_floor and leap.heading != 0
	elif not body.on_floor and body.jump_held:
		_hold_left = KilnLeap.FULL
	return _steer()


func _steer() -> int:
	var body: KilnMotion = _body
	var leap: KilnLeap = _leap
	if _swims and body.swimming:
		return _swim()
	var ahead: float = _aim() - body.position.x
	var held: int = _button(leap.heading) if _tick < _start_tick + leap.veer else _toward(ahead)
	var to: KilnFooting = leap.to
	if leap.sinks and _tick == _start_tick:
		held = KilnFlight.DOWN
	elif to and to.kind == KilnFooting.Kind.WALL and not _is_aside:
		held = _button(to.side)
		if body.wall_side == to.side and body.velocity.y > -SLOW:
			_hold_left = 0
	elif to and to.kind == KilnFooting.Kind.LADDER and absf(to.span.position.x - body.position.x) < CLOSE * 3.0:
		held |= KilnFlight.DOWN if body.on_floor and body.position.y < to.span.position.y + 1.0 else KilnFlight.UP
	if body.swimming and not body.jumping:
		var depth: float = leap.via.get_center().y if _seeks_via() else leap.goal.y
		held |= KilnFlight.UP if _was_dry or depth < body.position.y + CLOSE else KilnFlight.DOWN
	elif _has_flown and body.velocity.y >= 0.0 and body.dash_left == 0:
		var is_short: bool = absf(ahead) > CLOSE * 4.0 or body.position.y > leap.goal.y or _is_aside or _seeks_via()
		if is_short and body.position.y >= leap.boost_y and body.air_jumps_used < movement.air_jumps:
			_hold_left = 0 if body.jump_held else KilnLeap.FULL
		elif body.position.y >= leap.dash_y and body.dash_wait == 0 and ahead * body.facing > CLOSE * 10.0:
			held |= KilnFlight.DASH if _tick % 2 == 0 else 0
	_hold_left -= 1
	return held | KilnFlight.JUMP if _hold_left >= 0 else held


## The x to steer for.
func _aim() -> float:
	var leap: KilnLeap = _leap
	var at: Vector2 = _body.position
	if leap.prey:
		var prey: Vector2 = leap.prey.at(_tick + 6)
		_is_aside = _is_aside and at.y > leap.prey.at(_tick).y - leap.prey.reach.y - CLOSE and _body.velocity.y <= 0.0
		return prey.x + signf(at.x - prey.x) * (leap.prey.reach.x + CLOSE * 6.0) if _is_aside else prey.x
	var goal: float = leap.goal.x + (leap.to.drift().x if leap.to and leap.to.block else 0.0)
	if leap.chases_via and not _flight.has_touched:
		var via: float = leap.via.get_center().x
		var is_on_the_way: bool = (goal - via) * (via - at.x) > 0.0 and not _body.on_floor and leap.hold > 0
		goal = goal if is_on_the_way and leap.heading != 0 else via
	if _is_aside:
		var level: float = leap.via.end.y if leap.chases_via else leap.goal.y
		_is_aside = at.y > level if level < _start_y else at.y < _start_y + CLOSE * 3.0
		return leap.aside if _is_aside else goal
	return goal


## The keys that take it to the next corner of its way through water.
func _swim() -> int:
	if _way.size() > 1 and _body.position.distance_to(_way[0]) < CLOSE * 2.0:
		_way.remove_at(0)
	var ahead: Vector2 = _way[0] - _body.position
	var speed: float = _body.velocity.y
	var slide: float = speed * absf(speed) / (2.0 * PlatformerMovement.WATER_DRAG) + speed * Component.DELTA * 0.5
	return _toward(ahead.x, CLOSE * 0.3) | (KilnFlight.DOWN if ahead.y > slide else KilnFlight.UP)


func _has_swum() -> bool:
	return _way.size() == 1 and _body.position.distance_to(_way[0]) <= CLOSE * 1.5


## The key that gets it to stop this far ahead.
func _toward(ahead: float, leeway: float = CLOSE * 0.7) -> int:
	var speed: float = _body.velocity.x + _push
	var braking: float = (movement.acceleration if _body.on_floor else movement.air_acceleration) * _grip
	var slide: float = speed * absf(speed) / (2.0 * maxf(braking, 1.0)) + speed * Component.DELTA * 0.5
	if absf(ahead - slide) < leeway:
		return 0
	return KilnFlight.RIGHT if ahead > slide else KilnFlight.LEFT


func _button(way: int) -> int:
	return KilnFlight.RIGHT if way > 0 else KilnFlight.LEFT if way < 0 else 0


func _seeks_via() -> bool:
	return _leap.chases_via and not _flight.has_touched


func _can_boost() -> bool:
	return _leap.boost_y < INF and _body.air_jumps_used < movement.air_jumps


func _has_ended() -> bool:
	var body: KilnMotion = _body
	var to: KilnFooting = _leap.to
	if body.events & KilnMotion.SPRUNG:
		_bounces += 1
		return not _leap.rides_springs or _bounces > MAX_BOUNCES
	if body.climbing:
		var has_arrived: bool = (
			to != null and absf(to.span.position.x - body.position.x) < chart.terrain.tile_size / 2.0
		)
		return (
			_has_started
			and ((has_arrived and to.kind == KilnFooting.Kind.LADDER) or _tick >= _leap.wait and _leap.hold == 0)
		)
	if body.swimming and not body.jumping:
		return _has_ended_in_water()
	if not body.on_floor:
		_has_flown = _has_started
		var clings: bool = to != null and to.kind == KilnFooting.Kind.WALL and body.wall_side == to.side
		return clings and _has_flown and body.velocity.y >= 0.0 and not body.jump_held
	if _has_flown or _tick >= _leap.limit or _flight.has_touched and _leap.hold == 0:
		return true
	if not _has_started:
		return _leap.from != null and _leap.from.kind == KilnFooting.Kind.LADDER
	var is_there: bool = absf(_aim() - body.position.x) <= CLOSE and absf(body.velocity.x + _push) <= SLOW
	return body.wall_side != 0 or (is_there and (to == null or to.kind != KilnFooting.Kind.LADDER or _tick > 90))


func _has_ended_in_water() -> bool:
	if _was_dry:
		return _body.velocity.y <= PlatformerMovement.SINK_SPEED or _tick >= _leap.limit
	if _swims:
		return _tick >= _leap.limit or _flight.has_touched or (_has_started and _has_swum() and not _leap.via.has_area())
	return _tick > _start_tick + WADING if _has_started else _tick >= _leap.limit
