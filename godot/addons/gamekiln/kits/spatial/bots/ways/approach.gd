extends RefCounted
## Where to stand in order to touch or to fight something, and the leap that it takes from there, if any.

const Leap := preload("leap.gd")
const Linker := preload("linker.gd")
const Router := preload("router.gd")
## How far from something in the air it looks for a place to jump from, and how many it tries.
const JUMP_RANGE: float = 4.5
const MOST_TRIES: int = 5

## Points of the chart. With no leap, `landing` is -1.
var point: int = -1
var landing: int = -1
var path: PackedInt64Array = PackedInt64Array()

var _router: Router
var _from: int
var _target: Entity


## `fighting_range` is 0 for a touch. It has an empty `path` if there is no way.
func _init(router: Router, from: int, target: Entity, fighting_range: float) -> void:
	_router = router
	_from = from
	_target = target
	var standing := _vantages(fighting_range) if fighting_range else spots(router, target)
	if not (standing.any(_go_to) or fighting_range or _find_leap()):
		_find_ride()


## The points from which it can be touched on foot: the best of each region, whether or not that can be reached.
static func spots(router: Router, target: Entity) -> Array:
	var shape := World.player.motion.shape
	var scores: Dictionary[int, Array] = {}
	var is_solid := target.block != null and not target.block.launch_speed
	for each: int in router.chart.points_near(target.position, minf(maxf(target.size.x, target.size.z) / 2.0, 12.0) + 1.0):
		var at: Vector3 = router.chart.place_on(each, target.position)
		var rise := target.position.y - at.y
		var gap := target.gap_to(at)
		# No point lies right against a solid, so the last step to one is taken without the chart.
		var slack := Vector2(0.55, 0.03) if is_solid else Vector2.ZERO
		if rise > shape.y * 2.0 - 0.05 or rise < -target.size.y - slack.y or gap > shape.x + slack.x:
			continue
		var score := Linker.across(at, target.position) + absf(rise) * 0.1
		var region: int = router.chart.region_of[each]
		if score < scores.get(region, [INF])[0]:
			scores[region] = [score, each]
	return _best(scores.values())


static func _best(scored: Array) -> Array:
	scored.sort()
	return scored.map(func(pair: Array) -> int: return pair[1])


func _go_to(goal: int) -> bool:
	point = goal
	path = _router.route(_from, goal)
	return not path.is_empty()


## The nearest points that it can be seen from, one for each region that may be reached.
func _vantages(fighting_range: float) -> Array:
	var reached := _router.reached_from(_from)
	var eye := Vector3(0, World.player.size.y * 0.6, 0)
	for within: float in [1.0 + _target.size.x / 2.0, minf(fighting_range, 12.0) + _target.size.x / 2.0]:
		var scored: Array = []
		for each: int in _router.chart.points_near(_target.position, within):
			var at: Vector3 = _router.chart.place_on(each, _target.position)
			var rise := _target.position.y - at.y
			if reached.has(_router.chart.region_of[each]) and absf(rise) < maxf(fighting_range, 4.0):
				scored.append([at.distance_to(_target.position) + _router.chart.weights[each] * 0.2, each])
		var found: Dictionary[int, int] = {}
		var best := _best(scored)
		for index in range(0, best.size(), 1 + best.size() / 60):
			var region: int = _router.chart.region_of[best[index]]
			var from: Vector3 = _router.chart.place_on(best[index], _target.position) + eye
			if not found.has(region) and (World.space.ray(from, _target.centre()) == 1.0 or World.space.block == _target.block):
				found[region] = best[index]
		if found:
			return found.values()
	return []


func _find_leap() -> bool:
	var reached := _router.reached_from(_from)
	var height := World.player.size.y
	# The best near it and the best further off, in each region.
	var takeoffs: Dictionary[Vector2i, Array] = {}
	var landings: Dictionary[int, Array] = {}
	for each: int in _router.chart.points_near(_target.position, JUMP_RANGE):
		var at: Vector3 = _router.chart.place_on(each, _target.position)
		var region: int = _router.chart.region_of[each]
		var launch := _router.launch_at(each)
		var away := Linker.across(at, _target.position)
		var score: float = away + _router.chart.weights[each] * 0.3 + absf(_target.position.y - at.y) * 0.2
		if _router.is_open(each) and at.y < _target.position.y + 1.0 and not launch:
			landings[region] = [score, each] if score < landings.get(region, [INF])[0] else landings[region]
		var most: float = _router.linker.reach(_target.position.y - height - at.y + 0.25, launch)
		var key := Vector2i(region, int(away > 1.5))
		if reached.has(region) and most + 1.0 > away and most >= 0.0 and score < takeoffs.get(key, [INF])[0]:
			takeoffs[key] = [score, each]
	for takeoff: int in _best(takeoffs.values()).slice(0, MOST_TRIES):
		var is_sprung := _router.launch_at(takeoff) > 0.0
		var ends := _best(landings.values()).slice(0, 3)
		var beside := ends.filter(_is_beside.bind(takeoff))
		for end: int in beside + ends.filter(func(each: int) -> bool: return each not in beside):
			landing = end
			if leap().find(Leap.at_rest(_router.chart.place_on(takeoff, _target.position)), is_sprung):
				if _go_to(takeoff):
					return true
				break
	landing = -1
	return false


func _is_beside(one: int, other: int) -> bool:
	return _router.chart.region_of[one] == _router.chart.region_of[other]


func _find_ride() -> void:
	for index in _router.platforms.size():
		var size := _router.platforms[index].host.size
		for stop in _router.linker.stops[index]:
			var rise := _target.position.y - stop.y
			var is_level: bool = rise > -_target.size.y and _router.linker.reach(rise - World.player.size.y + 0.25) >= 0.0
			var is_it := _router.platforms[index].host == _target
			if is_it or (is_level and _target.gap_to(stop) < maxf(size.x, size.z) / 2.0 + 1.5):
				if _go_to(_router.linker.carriers[index]):
					landing = point
					return
				break


## From `point`, by way of the target.
func leap() -> Leap:
	var made := _router.leap_to(landing)
	made.via = _target
	if not made.carrier:
		made.to = _router.chart.place_on(landing, _target.position)
	return made
