class_name KilnImproviser
extends RefCounted
## When the usual moves lead nowhere, tries many leaps at random and keeps those that get somewhere.

const TRIES: int = 140
const HOLDS: PackedInt32Array = [0, 3, 6, 10, KilnLeap.FULL, KilnLeap.FULL, KilnLeap.FULL, KilnLeap.FULL]
## What such a move is thought to cost over its length, so that any ordinary way is preferred.
const PENALTY: float = 200.0
const WIDEST: float = 420.0

var _ghost: KilnGhost


func _init(ghost: KilnGhost) -> void:
	_ghost = ghost


func leaving(from: KilnFooting) -> Array:
	var links: Dictionary[KilnFooting, KilnLink] = {}
	for link: KilnLink in _tried(from):
		if link.end and link.end != from and not links.has(link.end):
			links[link.end] = link
	return links.values()


func touching(from: KilnFooting, area: Rect2, is_last: bool) -> Array:
	var key: Array = [from.index, area, is_last, TRIES]
	if not _ghost.chart.links.has(key):
		_ghost.chart.links[key] = []
		for link: KilnLink in _tried(from):
			if (link.end or is_last) and Array(link.points).any(area.has_point):
				var leap: KilnLeap = link.leap.but({&"via": area, &"ends_at_via": is_last, &"to": null})
				_ghost.chart.links[key].append(_link(leap, link.end if link.end else from, link.landing, link.points))
				break
	return _ghost.chart.links[key]


## The same for every bot and every run, so that it can be kept with the chart.
func _tried(from: KilnFooting) -> Array:
	var key: Array = [from.index, TRIES]
	if not _ghost.chart.links.has(key):
		var links: Array[KilnLink] = []
		var rng: RandomNumberGenerator = RandomNumberGenerator.new()
		rng.seed = from.index
		for _try: int in TRIES if from.kind == KilnFooting.Kind.GROUND and not from.is_moving() else 0:
			var flight: KilnFlight = _ghost.rehearse(_random_leap(from, rng))
			flight.leap.to = flight.footing
			links.append(_link(flight.leap, flight.footing, flight.end.position, flight.points))
		_ghost.chart.links[key] = links
	return _ghost.chart.links[key]


func _random_leap(from: KilnFooting, rng: RandomNumberGenerator) -> KilnLeap:
	var leap: KilnLeap = KilnLeap.new()
	leap.from = from
	leap.heading = 1 if rng.randf() < 0.5 else -1
	var back: float = 0.0 if rng.randf() < 0.5 else rng.randf() ** 2.0 * from.span.size.x
	leap.takeoff = from.nearest(from.nearest(Vector2(leap.heading * INF, 0)) - Vector2(leap.heading * back, 0))
	leap.run_up = from.nearest(leap.takeoff - Vector2(leap.heading * 40.0, 0), 2.0).x
	leap.late = rng.randi_range(0, 5) if back == 0.0 else 0
	leap.hold = HOLDS[rng.randi() % HOLDS.size()]
	leap.veer = rng.randi_range(0, 45) if rng.randf() < 0.5 else 0
	leap.goal = leap.takeoff + Vector2(leap.heading * rng.randf_range(-0.4, 1.0) * WIDEST, 0)
	leap.rides_springs = true
	if rng.randf() < 0.8:
		leap.boost_y = leap.takeoff.y + rng.randf_range(-160.0, 120.0)
		leap.dash_y = leap.takeoff.y + rng.randf_range(-160.0, 120.0) if _ghost.movement.dash_speed > 0.0 else INF
	return leap


func _link(leap: KilnLeap, end: KilnFooting, landing: Vector2, points: PackedVector2Array) -> KilnLink:
	var link: KilnLink = KilnLink.new(leap.from, end, leap.takeoff, landing)
	link.leap = leap
	link.is_tried = true
	link.cost = PENALTY + points.size()
	link.points = points
	return link
