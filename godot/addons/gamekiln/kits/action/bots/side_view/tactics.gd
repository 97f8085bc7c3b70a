class_name KilnTactics
extends RefCounted
## The moves that a side-view bot makes on the spur of the moment: attacks, dodges and saves in mid-air.

const STRIDE: float = 48.0
const STOMPING_DISTANCE: float = 150.0
const SHOOTING_DISTANCE: float = 220.0
const PAUSE: int = 10
## Ticks for which a flight is taken to run on after its end.
const MOMENTUM: int = 8

var _ghost: KilnGhost
var _lookout: KilnLookout
var _gunner: KilnGunner
var _linger: int


func _init(ghost: KilnGhost, lookout: KilnLookout, gunner: KilnGunner, reaction: int) -> void:
	_ghost = ghost
	_lookout = lookout
	_gunner = gunner
	_linger = 14 + reaction


## Flies a leap and sees what it runs into.
func try(leap: KilnLeap) -> KilnFlight:
	return judge(_ghost.fly(leap), 0)


func judge(flight: KilnFlight, from_tick: int) -> KilnFlight:
	if _lookout.near:
		var stays: bool = (flight.end.on_floor or flight.end.swimming) and not flight.leap.ends_at_via
		var points: PackedVector2Array = flight.points
		if stays and flight.end.velocity.x:
			points = points.duplicate()
			for tick: int in MOMENTUM:
				points.append(flight.end.position + flight.end.velocity * (tick + 1) * Component.DELTA)
		flight.hit = _lookout.first_hit(points, from_tick, _linger - MOMENTUM if stays else 0)
		flight.stomped = _lookout.stomped
	return flight


func stay(ticks: int = PAUSE) -> KilnLeap:
	var leap: KilnLeap = walk(World.player.position.x, ticks + 1)
	leap.wait = ticks
	return leap


func walk(x: float, limit: int) -> KilnLeap:
	var leap: KilnLeap = KilnLeap.toward(World.player.position, x)
	leap.limit = limit
	return leap


func swim(to: Vector2, limit: int) -> KilnLeap:
	return walk(to.x, limit).but({&"goal": to})


## Some ticks' way along the ground towards an x: on foot, or in a hop where a belt would undo most of that.
func advance(x: float, limit: int) -> KilnFlight:
	var at: Vector2 = World.player.position
	var way: float = signf(x - at.x)
	if World.terrain.present & KilnTerrain.FELT:
		var felt: KilnTileKind = KilnTileEffects.felt_by(World.player.motion, World.terrain)
		if felt and -felt.push.x * way > _ghost.movement.max_speed * felt.speed * 0.7:
			return try(KilnLeap.toward(at, x, KilnLeap.FULL))
	return try(walk(x, limit))


## Standing still, turned to whatever it could shoot.
func idle(footing: KilnFooting) -> KilnLeap:
	var mark: Entity = _gunner.mark if is_instance_valid(_gunner.mark) else null
	mark = _gunner.fencer.foe if not mark and _gunner.has_blade() and _gunner.fencer.has_foe() else mark
	if not mark or _gunner.aims_freely or footing.span.size.x <= STRIDE:
		return stay()
	var is_behind: bool = (mark.position.x - World.player.position.x) * World.player.motion.facing < 0.0
	return walk(mark.position.x, 1) if is_behind else stay()


## The next move against an enemy, or towards anything else that moves.
func attack(footing: KilnFooting, foe: Entity, defeat: bool) -> KilnFlight:
	var at: Vector2 = World.player.position
	var offset: Vector2 = foe.position - at
	var way: float = signf(offset.x) if offset.x else 1.0
	var gap: float = absf(offset.x) - foe.motion.half.x
	var closer: KilnLeap = walk(footing.nearest(foe.position, KilnLinker.TAKEOFF_INSET).x, 16)
	var threat: KilnThreat = _lookout.threats.get(foe.id)
	if footing.kind == KilnFooting.Kind.WATER:
		return _attack_in_water(footing, foe, defeat, way)
	if defeat and _gunner.has_blade() and not (_gunner.weapon and gap > STRIDE):
		return _fence(footing, foe, way)
	if not defeat or not threat or not (_gunner.weapon or threat.can_be_stomped):
		var is_below: bool = gap < STRIDE and offset.y < -foe.motion.half.y - World.player.motion.half.y
		return try(KilnLeap.toward(at, closer.goal.x, KilnLeap.FULL) if is_below else closer)
	if _gunner.weapon and gap < minf(SHOOTING_DISTANCE, _gunner.shot_range * 0.8):
		var is_clear: bool = World.terrain.line_is_clear(at, foe.position)
		if is_clear and (_gunner.aims_freely or _gunner.is_level_with(foe, at.y)):
			var faces: bool = _gunner.aims_freely or World.player.motion.facing == way
			return try(stay() if faces else walk(at.x + way * STRIDE, 1))
		var is_stuck: bool = absf(closer.goal.x - at.x) < STRIDE / 4.0
		if (not threat.can_be_stomped and offset.y < 0.0 and (is_clear or is_stuck)) or (is_stuck and gap > STRIDE):
			return _jump_and_shoot(footing, offset, way)
	if threat.can_be_stomped and gap < STOMPING_DISTANCE:
		for leap: KilnLeap in _stomps(threat):
			var flight: KilnFlight = try(leap)
			if flight.stomped == threat and (not flight.has_failed or _lookout.wariness < 1.0):
				return flight
		if gap < STRIDE:
			return try(stay(6))
	return try(closer)


## Ways out of trouble on a footing, the boldest first. `aim` is the x that the bot would like to get to.
func dodges(footing: KilnFooting, aim: float) -> Array[KilnLeap]:
	var at: Vector2 = World.player.position
	var way: float = signf(aim - at.x) if aim != at.x else float(World.player.motion.facing)
	var leaps: Array[KilnLeap] = []
	if footing.kind == KilnFooting.Kind.LADDER:
		for step: float in [-STRIDE, STRIDE]:
			leaps.append(KilnLeap.toward(footing.nearest(at + Vector2(0, step)), at.x))
	if footing.kind == KilnFooting.Kind.WATER:
		for eighth: int in [1, -1, 2, -2, 0, 3, -3, 4]:
			var stroke: Vector2 = Vector2(way * STRIDE * 1.5, 0).rotated(eighth * TAU / 8.0)
			leaps.append(swim(footing.nearest(at + stroke), 30))
	if footing.kind != KilnFooting.Kind.GROUND:
		return leaps + ([stay(), KilnLeap.toward(at, at.x)] as Array[KilnLeap])
	var spots: Dictionary[int, float] = {}
	for strides: int in range(-3, 5):
		var wanted: Vector2 = at + Vector2(way * strides * STRIDE, 0) - footing.drift()
		spots[strides] = footing.nearest(wanted, KilnLinker.TAKEOFF_INSET).x + footing.drift().x
	if absf(aim - at.x) > STRIDE:
		for strides: int in [4, 2]:
			leaps.append(KilnLeap.toward(at, spots[strides], KilnLeap.FULL))
		leaps.append(KilnLeap.toward(at, spots[2], 7))
	leaps.append(stay())
	if _gunner.has_blade() and _gunner.fencer.has_foe():
		leaps.append(walk(_gunner.fencer.foe.position.x, 1))
	for threat: KilnThreat in _lookout.near:
		if threat.can_be_stomped and threat.entity.position.distance_to(at) < STOMPING_DISTANCE * 0.7:
			leaps.append_array(_stomps(threat))
			break
	leaps.append_array([walk(spots[-1], 20), walk(spots[1], 20), KilnLeap.toward(at, at.x, KilnLeap.FULL)])
	leaps.append_array([walk(spots[-3], 36), KilnLeap.toward(at, spots[-3], KilnLeap.FULL)])
	leaps.append_array([KilnLeap.toward(at, spots[3], KilnLeap.FULL), KilnLeap.toward(at, at.x, 6)])
	return leaps


## Ways to come down from mid-air: as intended, on an enemy, on the ground nearby, or anywhere.
func saves(intended: KilnLeap, quarry: int) -> Array[KilnLeap]:
	var at: Vector2 = World.player.position
	var leaps: Array[KilnLeap] = []
	for threat: KilnThreat in _lookout.near:
		if threat.id == quarry and threat.can_be_stomped:
			leaps.append(KilnLeap.toward(at, at.x).but({&"prey": threat}))
	if intended:
		leaps.append(intended.but({&"hold": 0, &"wait": 0, &"takeoff": Vector2(NAN, at.y), &"prey": null}))
	var landings: Array[Vector3] = []
	for footing: KilnFooting in _ghost.chart.footings.all:
		var spot: Vector2 = footing.nearest(at - footing.drift(), KilnLinker.LANDING_INSET) + footing.drift()
		var is_landing: bool = footing.kind == KilnFooting.Kind.GROUND or footing.kind == KilnFooting.Kind.WATER
		if is_landing and spot.y > at.y - STRIDE * 2.0 and absf(spot.x - at.x) < STRIDE * 6.0:
			landings.append(Vector3(absf(spot.x - at.x) + absf(spot.y - at.y) * 0.4, spot.x, spot.y))
	landings.sort()
	for landing: Vector3 in landings.slice(0, 3):
		leaps.append(KilnLeap.toward(Vector2(at.x, landing.z), landing.y))
	for strides: float in [1.0, -1.0, 3.0, -3.0]:
		leaps.append(KilnLeap.toward(at, at.x + strides * STRIDE))
	if World.terrain.present & KilnTerrain.HURTS and (World.player.motion.on_floor or World.player.motion.swimming):
		for leap: KilnLeap in leaps.duplicate():  # Out of a bed of thorns.
			leaps.append(leap.but({&"hold": KilnLeap.FULL}))
	if _ghost.movement.air_jumps > World.player.motion.air_jumps_used or _ghost.movement.dash_speed > 0.0:
		for leap: KilnLeap in leaps.duplicate():
			leaps.append(leap.but({&"boost_y": -INF, &"dash_y": -INF if _ghost.movement.dash_speed > 0.0 else INF}))
	return leaps


## Goes to arm's length, turns to the foe, and jumps if it is overhead. The fencer swings whenever that would land.
func _fence(footing: KilnFooting, foe: Entity, way: float) -> KilnFlight:
	var at: Vector2 = World.player.position
	var fencer: RefCounted = _gunner.fencer
	var spot: float = footing.nearest(fencer.station(foe), KilnLinker.TAKEOFF_INSET).x
	var is_placed: bool = absf(spot - at.x) < STRIDE / 6.0 or (fencer.is_ready(foe) and fencer.reaches(foe))
	if not is_placed:
		var is_beyond: bool = (spot - foe.position.x) * way > 0.0
		return try(KilnLeap.toward(at, spot, KilnLeap.FULL) if is_beyond else walk(spot, 6))
	if World.player.motion.facing != way:
		return try(walk(at.x + way * STRIDE, 1))
	var is_overhead: bool = fencer.is_ready(foe) and not fencer.reaches(foe) and foe.position.y < at.y
	return try(KilnLeap.toward(at, at.x + way * 2.0, KilnLeap.FULL) if is_overhead else stay(3))


## Swims level with the foe, as close as its weapon needs, and turns to it.
func _attack_in_water(pool: KilnFooting, foe: Entity, defeat: bool, way: float) -> KilnFlight:
	var at: Vector2 = World.player.position
	var spot: Vector2 = foe.position
	if defeat and _gunner.weapon:
		spot.x -= way * minf(absf(spot.x - at.x), minf(SHOOTING_DISTANCE, _gunner.shot_range) * 0.6)
	elif defeat and _gunner.has_blade():
		spot = _gunner.fencer.station(foe)
	elif defeat:
		spot.y -= foe.motion.half.y + World.player.motion.half.y - 2.0
	var place: Vector2 = pool.nearest(spot)
	spot = spot if place.distance_to(spot) < STRIDE / 4.0 else place
	if spot.distance_to(at) < STRIDE / 4.0 and defeat:
		var faces: bool = World.player.motion.facing == way
		spot.x = at.x + World.player.motion.velocity.x * 0.05 if faces else at.x + way * STRIDE / 2.0
		return try(swim(spot, 2))
	return try(swim(spot, 8))


func _stomps(threat: KilnThreat) -> Array[KilnLeap]:
	var at: Vector2 = World.player.position
	var height: float = at.y - threat.at(20).y + threat.reach.y
	var full: KilnLeap = KilnLeap.toward(at, at.x, KilnLeap.FULL).but({&"prey": threat})
	var leaps: Array[KilnLeap] = [full]
	if height < STRIDE:
		leaps.push_front(full.but({&"hold": 7}))
	elif _ghost.movement.air_jumps > 0:
		leaps.append(full.but({&"boost_y": -INF}))
	return leaps


func _jump_and_shoot(footing: KilnFooting, offset: Vector2, way: float) -> KilnFlight:
	var at: Vector2 = World.player.position
	if absf(offset.x) < STRIDE:
		return try(walk(footing.nearest(at - Vector2(way * STRIDE * 2.0, 0), KilnLinker.TAKEOFF_INSET).x, 16))
	if World.player.motion.facing != way:
		return try(walk(at.x + way * STRIDE, 1))
	var hold: int = KilnLeap.FULL if offset.y < -STRIDE * 1.5 else clampi(int(-offset.y / 8.0), 3, 9)
	var leap: KilnLeap = KilnLeap.toward(at, at.x + way * 2.0, hold)
	return try(leap.but({&"boost_y": -INF, &"goal": Vector2(leap.goal.x, at.y + offset.y)}))
