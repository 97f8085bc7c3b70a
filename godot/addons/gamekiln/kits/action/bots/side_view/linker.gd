class_name KilnLinker
extends RefCounted
## Proposes the links that leave a footing. It is generous: rehearsal weeds out those that do not work.

## How far from the end of a footing a jump starts, and aims to land.
const TAKEOFF_INSET: float = 12.0
const LANDING_INSET: float = 26.0
## How far before a higher ledge a jump starts.
const LEAD: float = 30.0
## What a move is thought to cost over and above its distance, in ticks. Walls are a last resort.
const PENALTIES: Dictionary[KilnFooting.Kind, float] = {
	KilnFooting.Kind.GROUND: 20.0,
	KilnFooting.Kind.LADDER: 20.0,
	KilnFooting.Kind.SPRING: 30.0,
	KilnFooting.Kind.WALL: 150.0,
	KilnFooting.Kind.WATER: 50.0,
}
const BOARDING_PENALTY: float = 120.0
const LANDINGS_PER_TOUCH: int = 3
## Half tiles by which the way round an obstacle may be longer than the way through it.
const LONGEST_DETOUR: int = 10
## Pixels that a move from a wall may go down by. To go lower there is no need to cling first.
const WALL_DROP: float = 130.0
const SKY: int = 16384

var _chart: KilnChart
var _movement: PlatformerMovement
var _gravity: float
var _apexes: Dictionary[float, float] = {}


func _init(chart: KilnChart, movement: PlatformerMovement) -> void:
	_chart = chart
	_movement = movement
	_gravity = maxf(chart.terrain.gravity * movement.gravity_scale, 1.0)


## The greatest height that the player gains from a footing.
func rise(from: KilnFooting) -> float:
	return (
		_apex(_launch(from))
		+ _movement.air_jumps * _apex(_movement.jump_velocity)
		+ PlatformerMovement.LEDGE_SLACK
		+ 1.0
	)


func ticks_for(distance: float) -> float:
	return distance / maxf(_movement.max_speed, 1.0) * 60.0


## Whether a link can be made. The answer is kept, and rehearsal is spared where a wall is plainly in the way.
func confirms(link: KilnLink, ghost: KilnGhost) -> bool:
	if link.kind == KilnLink.Kind.LEAP and not link.is_tried:
		link.is_tried = true
		var outline: KilnLeap = link.outline
		var aim: Vector2 = outline.takeoff.clamp(outline.via.position, outline.via.end) if outline.via else outline.goal
		if outline.to and (outline.to.parts or outline.to.kind == KilnFooting.Kind.WATER):
			aim = outline.goal
		elif outline.to:
			aim = outline.to.nearest(outline.takeoff)
		if _has_opening(outline.from, outline.takeoff, aim):
			link.rehearse(ghost)
	return link.kind != KilnLink.Kind.LEAP or link.leap != null


func leaving(from: KilnFooting) -> Array:
	if not _chart.links.has(from.index):
		var found: Array[KilnLink] = []
		for to: KilnFooting in _chart.footings.all:
			if to.is_moving() and to.block == from.block:
				found.append(_ride(from, to))
			elif (
				to != from and (to == from.face or not to.side or to.side != from.side) and _is_in_range(from, to.span)
			):
				found.append_array(_between_parts(from, to) if from.parts or to.parts else _between(from, to))
		_chart.links[from.index] = found
	return _chart.links[from.index]


## Links that pass through an area. With `is_last`, what happens afterwards does not matter.
func touching(from: KilnFooting, area: Rect2, is_last: bool) -> Array:
	if not _is_in_range(from, area):
		return []
	var key: Array = [from.index, area, is_last]
	if not _chart.links.has(key):
		var found: Array[KilnLink] = _past(from, area)
		for part: KilnFooting in from.parts:
			# The top of a hill may be the only place from which to reach it.
			var is_elsewhere: bool = part.nearest(area.get_center()).y < found[0].outline.takeoff.y - LEAD
			if found[0].kind == KilnLink.Kind.LEAP and is_elsewhere and _is_in_range(part, area):
				found.append(_past(part, area)[0])
				found[-1].outline.from = from
		for link: KilnLink in found:
			link.outline.via = area
			link.outline.chases_via = true
			link.outline.ends_at_via = is_last
		_chart.links[key] = found
	return _chart.links[key]


## How high an upward speed takes the player, found by trying it under an open sky.
func _apex(speed: float) -> float:
	if not _apexes.has(speed):
		var sky: KilnTerrain = KilnTerrain.new(Vector2i.ONE, SKY, PackedByteArray([KilnTerrain.EMPTY]), false)
		sky.gravity = _chart.terrain.gravity
		var body: KilnMotion = KilnMotion.new()
		body.position = Vector2(SKY, SKY) / 2.0
		body.launch(speed)
		body.jump_held = true
		while body.velocity.y < 0.0 and _gravity > 1.0:
			_movement.step(body, sky)
		_apexes[speed] = SKY / 2.0 - body.position.y
	return _apexes[speed]


## False if walls, floors or shut doors leave no fairly direct way between two points that a jump could take.
func _has_opening(from: KilnFooting, takeoff: Vector2, goal: Vector2) -> bool:
	var space: KilnFreeSpace = _chart.free_space()
	var path: PackedVector2Array = space.path(takeoff, Rect2(goal, Vector2.ZERO).grow(space.step * 0.5))
	var apart: Vector2 = (goal - takeoff).abs()
	if not path or path.size() > (apart.x + apart.y) / space.step + LONGEST_DETOUR:
		return false
	var ceiling: float = from.span.position.y - rise(from) - space.step
	for point: Vector2 in path:
		if point.y < ceiling:
			return false
	return true


func _launch(from: KilnFooting) -> float:
	if from.kind == KilnFooting.Kind.SPRING:
		return from.block.launch_speed
	return _movement.wall_jump_velocity if from.kind == KilnFooting.Kind.WALL else _movement.jump_velocity


func _is_in_range(from: KilnFooting, area: Rect2) -> bool:
	var spare: float = rise(from) - (from.span.position.y - area.end.y)
	if spare < 0.0 or (from.face and area.position.y > from.span.position.y + WALL_DROP):
		return false
	var arcs: int = 1 + _movement.air_jumps
	var pull: float = _gravity * _movement.fall_gravity_multiplier
	var falling: float = maxf(sqrt(2.0 * spare * arcs / pull), spare / _movement.max_fall_speed)
	var seconds: float = (_launch(from) + (arcs - 1) * _movement.jump_velocity) / _gravity + falling + 0.1
	var dashes: float = 1.0 + floorf(seconds / maxf(_movement.dash_cooldown + _movement.dash_duration, 0.1))
	var dashing: float = (_movement.dash_speed + _movement.max_speed) * _movement.dash_duration * dashes
	var apart: float = maxf(area.position.x - from.span.end.x, from.span.position.x - area.end.x)
	return apart < _movement.max_speed * seconds + (dashing if _movement.dash_speed > 0.0 else 0.0)


func _ride(from: KilnFooting, to: KilnFooting) -> KilnLink:
	var link: KilnLink = KilnLink.new(from, to, from.span.get_center(), to.span.get_center())
	link.kind = KilnLink.Kind.RIDE
	link.cost = ticks_for(from.span.position.distance_to(to.span.position)) * 2.0
	return link


## Each stretch of a hill is jumped from and to as if it stood alone.
func _between_parts(from: KilnFooting, to: KilnFooting) -> Array[KilnLink]:
	var found: Dictionary[Array, KilnLink] = {}
	for start: KilnFooting in from.parts if from.parts else [from]:
		for end: KilnFooting in to.parts if to.parts else [to]:
			for link: KilnLink in _between(start, end) if _is_in_range(start, end.span) else []:
				var leap: KilnLeap = link.outline
				leap.from = from
				leap.to = to
				link.end = to
				var way: float = signf(leap.goal.x - leap.takeoff.x)
				var key: Array = [roundi(leap.takeoff.x / TAKEOFF_INSET), leap.heading, leap.sinks, way]
				if not found.has(key) or link.cost < found[key].cost:
					found[key] = link
	return found.values()


func _between(from: KilnFooting, to: KilnFooting) -> Array[KilnLink]:
	var found: Array[KilnLink] = []
	if from.kind == KilnFooting.Kind.WATER:
		found = _out_of_water(from, to)
	elif to.kind == KilnFooting.Kind.WATER and from.kind == KilnFooting.Kind.GROUND:
		found = _into_water(from, to)
	elif from.kind != KilnFooting.Kind.GROUND:
		found.append(_from_point(from, to))
	elif to.kind == KilnFooting.Kind.LADDER or to.kind == KilnFooting.Kind.SPRING:
		var goal: Vector2 = to.nearest(from.span.position)
		var takeoff: Vector2 = from.nearest(goal, TAKEOFF_INSET)
		found.append(_link(from, to, takeoff, goal, int(signf(goal.x - takeoff.x))))
	else:
		for heading: int in [1, -1]:
			var link: KilnLink = _onto_wall(from, to, heading) if to.side else _across(from, to, heading)
			if link:
				found.append(link)
		if _movement.drops_through and not to.side and to.span.position.y > from.span.position.y:
			found.append_array(_through(from, to))
	return found


## From ground to ground, setting off one way.
func _across(from: KilnFooting, to: KilnFooting, heading: int) -> KilnLink:
	var far: Vector2 = Vector2(heading * INF, 0)
	var brink: Vector2 = from.nearest(far)
	var edge: Vector2 = to.nearest(-far)
	var beyond: float = (to.nearest(far).x - brink.x) * heading
	var link: KilnLink
	if edge.y < brink.y - 1.0:
		if (to.nearest(far).x - from.nearest(-far).x) * heading < 0.0:
			return null
		var takeoff: Vector2 = from.nearest(edge - Vector2(heading * LEAD, 0), TAKEOFF_INSET)
		var is_under: bool = (takeoff.x - edge.x) * heading > 0.0
		link = _link(from, to, takeoff, to.nearest(takeoff, LANDING_INSET), 0 if is_under else heading)
		link.aside = edge.x - heading * (KilnFootings.GRIP + 4.0)
	elif beyond > (0.0 if edge.y < brink.y + 1.0 else -LEAD * 3.0):
		var goal: Vector2 = to.nearest(brink + Vector2(heading * LANDING_INSET * 1.5, 0), LANDING_INSET)
		link = _link(from, to, from.nearest(far, TAKEOFF_INSET), goal, heading)
		link.aside = brink.x + heading * TAKEOFF_INSET if (goal.x - brink.x) * heading < TAKEOFF_INSET else NAN
	return link


## Down through each stretch of one-way floor that lies over the other footing.
func _through(from: KilnFooting, to: KilnFooting) -> Array[KilnLink]:
	var found: Array[KilnLink] = []
	var half: Vector2 = World.player.motion.half
	_chart.pose(from, to)
	var x: float = maxf(from.span.position.x, to.span.position.x) + TAKEOFF_INSET
	var was_open: bool = false
	while x < minf(from.span.end.x, to.span.end.x):
		var at: Vector2 = from.nearest(Vector2(x, 0))
		var is_open: bool = _chart.terrain.is_free(at + Vector2(0, 4), half + Vector2(KilnFootings.GRIP, 0))
		if is_open and not was_open:
			found.append(_link(from, to, at, to.nearest(at), 0))
			found[-1].outline.sinks = true
			found[-1].outline.hold = 1
		was_open = is_open
		x += KilnFootings.GRIP
	return found


func _onto_wall(from: KilnFooting, to: KilnFooting, heading: int) -> KilnLink:
	var takeoff: Vector2 = from.nearest(to.span.position - Vector2(heading * LEAD, 0), TAKEOFF_INSET)
	if (
		heading != to.side
		or to.span.position.y > takeoff.y + WALL_DROP
		or (to.span.position.x - takeoff.x) * heading < 0.0
	):
		return null
	return _link(from, to, takeoff, to.span.position, heading)


## Off each end of the ground, and straight up or down.
func _into_water(from: KilnFooting, to: KilnFooting) -> Array[KilnLink]:
	var found: Array[KilnLink] = []
	for heading: int in [1, -1]:
		var brink: Vector2 = from.nearest(Vector2(heading * INF, 0))
		var goal: Vector2 = to.way_out(brink + Vector2(heading * LANDING_INSET, 0))
		if (goal.x - brink.x) * heading > -LEAD:
			goal.x += heading * TAKEOFF_INSET
			found.append(_link(from, to, from.nearest(brink, TAKEOFF_INSET), goal, heading))
	var above: Vector2 = to.way_out(from.span.get_center())
	if above.y < from.span.position.y:
		found.append(_link(from, to, from.nearest(above, TAKEOFF_INSET), above, 0))
	elif _movement.drops_through:
		found.append_array(_through(from, to))
	return found


## From the places with air beside them that are closest to each end of the other footing, and to its middle.
func _out_of_water(from: KilnFooting, to: KilnFooting) -> Array[KilnLink]:
	var found: Dictionary[Vector2, KilnLink] = {}
	for side: int in [-1, 1, 0]:
		var edge: Vector2 = to.way_out(to.span.get_center() + Vector2(side * to.span.size.x / 2.0, 0))
		var takeoff: Vector2 = from.way_out(edge + Vector2(side * TAKEOFF_INSET, 0))
		var goal: Vector2 = to.way_out(takeoff) if to.kind == KilnFooting.Kind.WATER else to.nearest(takeoff, LANDING_INSET)
		if not found.has(takeoff):
			found[takeoff] = _link(from, to, takeoff, to.span.position if to.side else goal, 0)
			if side and to.kind == KilnFooting.Kind.GROUND:
				found[takeoff].aside = edge.x + side * (KilnFootings.GRIP + 4.0)
	return found.values()


## From a ladder, a spring or a wall.
func _from_point(from: KilnFooting, to: KilnFooting) -> KilnLink:
	var goal: Vector2 = to.nearest(from.span.position, LANDING_INSET)
	var takeoff: Vector2 = from.nearest(goal)
	if from.kind == KilnFooting.Kind.LADDER and absf(to.nearest(takeoff).x - takeoff.x) < 1.0:
		# Climbing on past its end steps off it.
		var past: float = 8.0 * signf(takeoff.y - from.span.get_center().y)
		takeoff.y += past if absf(takeoff.y - from.span.get_center().y) > from.span.size.y / 2.0 - 1.0 else 0.0
		goal.x = takeoff.x
	var link: KilnLink = _link(from, to, takeoff, to.span.position if to.side else goal, 0)
	if to.kind == KilnFooting.Kind.GROUND:
		var heading: float = signf(to.span.get_center().x - takeoff.x)
		link.aside = to.nearest(Vector2(-heading * 1e9, 0)).x - heading * (KilnFootings.GRIP + 4.0)
	return link


func _past(from: KilnFooting, area: Rect2) -> Array[KilnLink]:
	var centre: Vector2 = area.get_center()
	var takeoff: Vector2 = from.place_in(area)
	var found: Array[KilnLink] = []
	if takeoff.is_finite() and from.kind != KilnFooting.Kind.SPRING:
		var walk: KilnLink = KilnLink.new(from, null, takeoff, takeoff)
		walk.outline.takeoff.x = NAN if from.kind in [KilnFooting.Kind.GROUND, KilnFooting.Kind.WATER] else takeoff.x
		walk.kind = KilnLink.Kind.WALK
		walk.end = from
		return [walk]
	takeoff = from.way_out(centre) if from.kind == KilnFooting.Kind.WATER else from.nearest(centre, TAKEOFF_INSET)
	var heading: int = int(signf(centre.x - takeoff.x)) if absf(centre.x - takeoff.x) > area.size.x / 2.0 else 0
	var landings: Array[Vector2] = []
	for footing: KilnFooting in _chart.footings.all:
		if (
			footing != from
			and footing.kind == KilnFooting.Kind.GROUND
			and not footing.is_moving()
			and _is_in_range(from, footing.span)
		):
			var offset: Vector2 = footing.nearest(centre) - centre
			if offset.y > -area.size.y and absf(offset.x) < LEAD * 6.0:
				landings.append(Vector2(absf(offset.x) + offset.y * 0.3, footing.index))
	landings.sort()
	var goals: Array[Vector2] = [from.nearest(centre, LANDING_INSET)]
	for landing: Vector2 in landings.slice(0, LANDINGS_PER_TOUCH - 1 if heading else 0):
		goals.append(_chart.footings.all[int(landing.y)].nearest(centre, LANDING_INSET))
	for goal: Vector2 in goals:
		var link: KilnLink = _link(from, null, takeoff, goal, heading)
		# Getting there on foot is surer than a long shot, and much cheaper to rehearse.
		link.cost = (
			PENALTIES[KilnFooting.Kind.GROUND] + ticks_for(takeoff.distance_to(centre) * 3.0 + absf(goal.x - centre.x))
		)
		found.append(link)
	return found


func _link(from: KilnFooting, to: KilnFooting, takeoff: Vector2, goal: Vector2, heading: int) -> KilnLink:
	var link: KilnLink = KilnLink.new(from, to, takeoff, goal)
	var travel: Vector2 = (goal - takeoff).abs()
	link.outline.heading = heading
	if to:
		# Long jumps cost more than their length: they are the ones that go wrong.
		link.cost = (
			ticks_for(travel.x * (1.0 + travel.x / 200.0) + (0.0 if to.side else travel.y * 0.5)) + PENALTIES[to.kind]
		)
		link.cost += BOARDING_PENALTY if to.is_moving() else PENALTIES[to.kind] if to.is_fragile else 0.0
	return link
