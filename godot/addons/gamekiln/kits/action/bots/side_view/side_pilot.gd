extends KilnFlatPilot
## Runs and jumps along a route. Every move is first flown by the ghost, and its buttons are then pressed as recorded.

## Beyond this distance from a take-off, it just runs towards it.
const APPROACH: float = 110.0
const WANDER: float = 200.0
## Ticks of detour that an optional objective is worth.
const DETOUR: float = 130.0
## Trouble further ahead than this is left for a later look.
const ALARM: int = 50

var _ghost: KilnGhost
var _router: KilnRouter
var _tactics: KilnTactics
var _itinerary: KilnItinerary
var _route_for: int = 0
var _flight: KilnFlight
var _cursor: int = 0
var _held: int = 0
var _dazed_until: int = 0
var _wanders: int = 0
## The terrain as it was last surveyed.
var _revision: int = 0
var _changed_kinds: Array = []


func survey() -> bool:
	var movement: PlatformerMovement = KilnTraits.part(World.player, "walk")
	var chart: KilnChart = KilnChart.current(
		movement, ([] as Array[Rect2]) if is_reckless else lookout.fixed_areas(), _bearable()
	)
	_changed_kinds = World.terrain.changed_kinds()
	if not _ghost:
		_ghost = KilnGhost.new(movement)
		_tactics = KilnTactics.new(_ghost, lookout, gunner, profile.reaction)
	var has_changed: bool = chart != _ghost.chart
	if has_changed:
		_ghost.chart = chart
		_itinerary = KilnItinerary.new(_ghost, _tactics, gunner)
		_router = _itinerary.router
		reset()
	return has_changed


func is_free() -> bool:
	var motion: KilnMotion = World.player.motion
	return not _ghost or _is_in_control() or motion.climbing or motion.events & KilnMotion.SPRUNG != 0


func reset() -> void:
	_flight = null
	if _itinerary:
		_itinerary.clear()


func wander() -> void:
	_wanders = 2


func choose(objectives: Array[KilnObjective], later: Array[KilnObjective]) -> KilnObjective:
	var footing: KilnFooting = _footing(true)
	if not footing or not objectives:
		return null
	var is_optional: bool = objectives[0].is_optional
	_router.is_desperate = is_desperate
	if not _router.find(footing, World.player.position, objectives, DETOUR if is_optional else INF):
		return null
	var chosen: KilnObjective = _router.found
	var end: KilnFooting = _router.route[-1].end
	if is_optional and (footing.is_moving() or _router.route.any(_is_risky)):
		return null
	if chosen.defeat:
		_itinerary.clear()
	if chosen.is_last or not (is_optional or objectives.size() + later.size() > 1) or _router.connects(end, footing):
		return chosen
	return null if is_optional else _least_stranding(footing, objectives + later, chosen, end)


func fill(frame: KilnInputFrame, has_looked: bool) -> void:
	if not _ghost:
		return
	if _revision != World.terrain.revision:
		_notice_changed_cells()
	if _flight and _cursor > 0 and _flight.points[_cursor - 1].distance_to(World.player.position) > 0.5:
		_flight.points.clear()  # A blow or a bounce has thrown it off course.
		_cursor = 0
		_dazed_until = World.ticks + profile.reaction / 2
	if World.ticks >= _dazed_until:
		var has_new_objective: bool = objective != null and objective.id != _route_for and _is_in_control()
		if not _flight or _cursor >= _flight.points.size() or has_new_objective:
			_decide(null)
		elif has_looked and _is_in_trouble():
			_decide(_flight if not _is_in_control() else null)
		_held = _flight.buttons[_cursor]
		_cursor += 1
	KilnFlight.press(_held, frame)


## On the ground or in water, rather than in the middle of a jump.
func _is_in_control() -> bool:
	var motion: KilnMotion = World.player.motion
	return motion.on_floor or (motion.swimming and not motion.jumping)


## The most damage from a tile that it will take: none, or when reckless, whatever it could live through.
func _bearable() -> int:
	if not World.terrain.present & KilnTerrain.HURTS:
		return 0
	var health: Health = World.player.component(&"Health") as Health
	return KilnLookout.NEVER if not health else health.max_health - 1 if is_reckless else 0


## What it was doing was worked out for other cells, so it thinks again, in mid-air if need be.
func _notice_changed_cells() -> void:
	_revision = World.terrain.revision
	var flight: KilnFlight = _flight
	if World.terrain.changed_kinds() != _changed_kinds and survey():
		is_lost = true
		_flight = flight
		_cursor = 0
		if flight:
			flight.points.clear()


func _is_risky(link: KilnLink) -> bool:
	return link.kind != KilnLink.Kind.WALK and (link.end.is_moving() or link.end.is_fragile)


## The way to `chosen` cannot be retraced, so anything that would be left behind comes first.
func _least_stranding(
	footing: KilnFooting, objectives: Array[KilnObjective], chosen: KilnObjective, end: KilnFooting
) -> KilnObjective:
	var possible: Dictionary[int, bool] = _router.reachable(footing, objectives)
	var open: Array[KilnObjective] = objectives.filter(func(each: KilnObjective) -> bool: return possible.has(each.id))
	var candidate: KilnObjective = chosen
	var fewest: int = open.size()
	while true:
		var after: Dictionary[int, bool] = _router.reachable(end, open)
		after[candidate.id] = true
		var stranded: Array[KilnObjective] = open.filter(func(each: KilnObjective) -> bool: return not after.has(each.id))
		if stranded.size() >= fewest:
			break
		chosen = candidate
		fewest = stranded.size()
		if not stranded or not _router.find(footing, World.player.position, stranded):
			break
		candidate = _router.found
		end = _router.route[-1].end
	return chosen


## Where the player is. With `roughly`, ground that it could step onto will do.
func _footing(roughly: bool = false) -> KilnFooting:
	var chart: KilnChart = _ghost.chart
	var body: KilnMotion = World.player.motion.copy()
	chart.follow_world()
	body.ground = chart.twin_of(body.ground)
	var footing: KilnFooting = chart.footing_at(body, _flight.leap.to if _flight else null)
	if footing or not roughly:
		return footing
	var closest: float = INF
	for other: KilnFooting in chart.footings.all:
		var offset: Vector2 = other.nearest(body.position) - body.position
		if other.kind == KilnFooting.Kind.GROUND and offset.y > -2.0 and absf(offset.x) + offset.y * 0.2 < closest:
			footing = other
			closest = absf(offset.x) + offset.y * 0.2
	return footing


func _is_in_trouble() -> bool:
	if not lookout.near:
		return false
	# Spikes were allowed for in the plan. If it lands on them now, that is its own mistake.
	lookout.minds_fixed = false
	var was_to_stomp: KilnThreat = _flight.stomped
	_tactics.judge(_flight, _cursor)
	lookout.minds_fixed = not is_reckless
	return _flight.hit < ALARM or (was_to_stomp != null and _flight.stomped == null)


## `current` is the flight that is under way, if it may be kept for want of a better one.
func _decide(current: KilnFlight) -> void:
	lookout.refresh()
	if objective and objective.id != _route_for:
		_itinerary.clear()
		_route_for = objective.id
	var footing: KilnFooting = _footing()
	var best: KilnFlight = _intention(footing) if footing else current
	if not (footing and best.is_safe()):
		var aim: float = _itinerary.aim(objective)
		var intended: KilnLeap = _flight.leap if _flight else null
		var options: Array[KilnLeap] = (
			_tactics.dodges(footing, aim) if footing else _tactics.saves(intended, objective.id if objective else 0)
		)
		var lowest: float = _badness(best, footing, aim) if best else INF
		for leap: KilnLeap in options:
			if footing and not leap.prey and _setback(leap.goal.x, aim) >= lowest:
				continue
			var flight: KilnFlight = _tactics.try(leap)
			var badness: float = _badness(flight, footing, aim)
			if badness < lowest:
				best = flight
				lowest = badness
			if badness < 1.0:
				break
	if best != current:
		_flight = _with_slip(best)
		_cursor = 0


## What it would do if nothing were in the way.
func _intention(footing: KilnFooting) -> KilnFlight:
	var at: Vector2 = World.player.position
	if _wanders > 0:
		_wanders -= 1
		return _tactics.try(KilnLeap.toward(at, at.x + profile.rng.randf_range(-WANDER, WANDER), KilnLeap.FULL))
	if not (objective and objective.is_open()):
		return _tactics.try(_tactics.idle(footing))
	var link: KilnLink = _itinerary.next_link(footing, objective)
	is_lost = link == null
	if is_lost:
		return _tactics.try(_tactics.idle(footing))
	remaining = _itinerary.ticks_left()
	if link.kind == KilnLink.Kind.ARRIVAL:
		return _tactics.attack(footing, objective.target, objective.defeat)
	if footing.kind == KilnFooting.Kind.WATER and footing.distance_between(at, link.start()) > APPROACH / 2.0:
		return _tactics.try(_tactics.swim(link.start(), 20))
	if footing.kind == KilnFooting.Kind.GROUND and not footing.is_moving() and absf(link.start().x - at.x) > APPROACH:
		return _tactics.advance(link.start().x, mini(int(_router.linker.ticks_for(APPROACH * 0.6)), 20) + 1)
	var flight: KilnFlight = _itinerary.attempt(footing)
	return flight if flight else _intention(footing)


## Below 1, a flight is good enough to stop looking for a better one.
func _badness(flight: KilnFlight, footing: KilnFooting, aim: float) -> float:
	var badness: float = 0.0
	if flight.hit < KilnLookout.NEVER:
		badness += 3000.0 - 20.0 * mini(flight.hit, 100)
	if flight.hurt_ticks > 0:
		badness += 2000.0 + 10.0 * mini(flight.hurt_ticks, 100)
	if flight.has_failed:
		return badness + (500.0 if flight.stomped else 5000.0)
	var end: KilnFooting = flight.footing
	if flight.stomped:
		return badness + (0.0 if objective and flight.stomped.id == objective.id else 5.0)
	if not end:
		return badness + 400.0
	badness += 40.0 if end.is_fragile else 0.0
	if footing and end.stands_for(footing):
		return badness + _setback(flight.end.position.x, aim)
	return badness + (0.0 if _itinerary.passes(end) or (not footing and _itinerary.is_empty()) else 200.0)


## The badness of a safe move that ends at an x on the same footing.
func _setback(x: float, aim: float) -> float:
	return maxf(15.0 - (absf(aim - World.player.position.x) - absf(aim - x)) * 0.25, 0.0)


## What comes of the flight when its jump is pressed a little off time.
func _with_slip(flight: KilnFlight) -> KilnFlight:
	var slip: int = profile.slip() if flight.jump_tick >= 0 else 0
	var leap: KilnLeap = flight.leap
	if slip == 0 or (slip < 0 and leap.heading == 0):
		return flight
	var early: Vector2 = Vector2(leap.heading * mini(slip, 0) * _ghost.movement.max_speed * Component.DELTA, 0)
	var slipped: KilnFlight = _ghost.fly(
		leap.but({&"late": leap.late + maxi(slip, 0), &"takeoff": leap.takeoff + early})
	)
	slipped.stomped = flight.stomped
	if flight.succeeds() and not slipped.succeeds() and slipped.jump_tick >= 0:
		recorder.miss_jump(slipped.points[slipped.jump_tick], slipped.is_late)
	return slipped
