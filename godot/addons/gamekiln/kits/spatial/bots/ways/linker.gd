extends RefCounted
## Adds to a chart the jumps, drops, springs and rides that may join its regions. Few are ever needed, so they are
## only judged by their length here, and rehearsed when a route first takes them.

const Chart := preload("chart.gd")
const Fixture := preload("fixture.gd")
const Leap := preload("leap.gd")
const Solids := preload("solids.gd")
## Points lie up to a cell inside the floor's edge, so a gap is this much narrower than it is between them.
const SLACK: float = 0.75
const LONGEST: float = 16.0
const DEEPEST: float = 8.0
## From one patch to one region.
const MOST_OFFERS: int = 10
## The metres that any leap counts as, the further metres for one at the limit, and those for a ride.
const COST: Vector3 = Vector3(3.0, 40.0, 12.0)


class Link:
	## Its own point in the graph, and those that it joins.
	var point: int
	var from: int
	var to: int
	## If either is a moving platform, where that is for it.
	var stop: Vector3 = Vector3.INF


class Patch:
	## As much of a region as lies in one block, at about one height.
	var region: int
	var points: PackedInt32Array = PackedInt32Array()
	var middle: Vector3
	var has_rim: bool = false


## By their points.
var links: Dictionary[int, Link] = {}
## Each moving platform is a region with one point. These are their points, in the order given.
var carriers: PackedInt32Array = PackedInt32Array()
## For each, places on its top along its way.
var stops: Array[PackedVector3Array] = []

var _chart: Chart
var _legs: Movement
var _patches: Dictionary[Vector2i, Array] = {}
var _reaches: Dictionary[Vector2, float] = {}
## By the patch that it leaves, as a block and a region, and the region that it leads to: its cost, and the link.
var _best: Dictionary[Vector4i, Array] = {}


func _init(chart: Chart, legs: Movement, fixtures: Array[Fixture], platforms: Array[MovingPlatform]) -> void:
	_chart = chart
	_legs = legs
	_find_patches()
	for block in _patches:
		for patch: Patch in _patches[block]:
			if patch.has_rim and not chart.is_in(patch.region, Fixture.Kind.SPRING):
				_link_around(patch.middle, patch, 0.0)
	for region in chart.regions.size():
		for mark in chart.marks[region]:
			if mark >= 0 and fixtures[mark].launch_speed:
				var pad := Patch.new()
				pad.region = region
				pad.points = [_nearest(chart.regions[region], fixtures[mark].at)]
				pad.middle = chart.points[pad.points[0]]
				_link_around(pad.middle, pad, fixtures[mark].launch_speed)
	for platform in platforms:
		_add_carrier(platform)
	for index in platforms.size():
		_link_carrier(index, platforms)
	for found: Array in _best.values():
		_add(found[1], found[0])


## How far the player can get through the air to something this much higher, or -1. A spring may throw it.
func reach(rise: float, launch_speed: float = 0.0) -> float:
	var key := Vector2(floorf(maxf(rise - KilnStride.LEDGE_SLACK, -DEEPEST) * 4.0) / 4.0, launch_speed)
	if not _reaches.has(key):
		var flown: float = Leap.new(_legs, Vector3.ZERO).reach(key.x, launch_speed)
		var late := 0.0 if launch_speed else _legs.max_speed * _legs.coyote_time * 0.7
		_reaches[key] = minf(flown + late, LONGEST) if flown >= 0.0 else -1.0
	return _reaches[key]


## The chart outlives the player for whom it was made.
func lend(legs: Movement) -> void:
	_legs = legs


static func across(from: Vector3, to: Vector3) -> float:
	return Vector2(to.x - from.x, to.z - from.z).length()


func _find_patches() -> void:
	for region in _chart.regions.size():
		var is_barred := [Fixture.Kind.SOLID, Fixture.Kind.DOOR, Fixture.Kind.HAZARD].any(
			func(kind: Fixture.Kind) -> bool: return _chart.is_in(region, kind)
		)
		var found: Dictionary[Vector3i, Patch] = {}
		for point in PackedInt32Array() if is_barred else _chart.regions[region]:
			var at := _chart.points[point]
			var block: Vector2i = Solids.block_of(at.x, at.z)
			var key := Vector3i(block.x, roundi(at.y), block.y)
			if not found.has(key):
				found[key] = Patch.new()
				found[key].region = region
				_patches.get_or_add(block, []).append(found[key])
			found[key].points.append(point)
			found[key].middle += at
			found[key].has_rim = found[key].has_rim or _chart.weights[point] > 1.0
		for patch: Patch in found.values():
			patch.middle /= patch.points.size()


## The patches of other regions around a place, nearest first, by region.
func _around(at: Vector3, within: float, region: int) -> Dictionary[int, Array]:
	var found: Dictionary[int, Array] = {}
	var here: Vector2i = Solids.block_of(at.x, at.z)
	var blocks := ceili(within / Solids.BLOCK)
	for x in range(-blocks, blocks + 1):
		for z in range(-blocks, blocks + 1):
			for other: Patch in _patches.get(here + Vector2i(x, z), []):
				if other.region != region:
					found.get_or_add(other.region, []).append([at.distance_to(other.middle), other.points[0], other])
	for list: Array in found.values():
		list.sort()
	return found


func _link_around(at: Vector3, patch: Patch, launch_speed: float) -> void:
	var near := _around(at, reach(-2.0, launch_speed) + 1.0, patch.region)
	for region in near:
		if _chart.borders[patch.region].has(region) and not launch_speed:
			continue
		var others: Array = near[region].map(func(found: Array) -> Patch: return found[2])
		var outward := others.filter(func(other: Patch) -> bool: return _is_in_range(patch, other, launch_speed))
		outward.slice(0, MOST_OFFERS).any(func(other: Patch) -> bool: return _offer(patch, other, launch_speed))
		# A patch with a rim looks for its own links. One with none may be open ground, or the top of a hill.
		var inward := others.filter(func(other: Patch) -> bool: return not other.has_rim and _is_in_range(other, patch, 0.0))
		var made := 0
		for other: Patch in [] if launch_speed else inward.slice(0, MOST_OFFERS):
			made += int(made < 2 and _offer(other, patch, 0.0))


func _is_in_range(from: Patch, to: Patch, launch_speed: float) -> bool:
	var most := reach(to.middle.y - from.middle.y - 0.5, launch_speed)
	return most >= 0.0 and across(from.middle, to.middle) <= most + SLACK + Solids.BLOCK * 1.4


func _offer(from: Patch, to: Patch, launch_speed: float) -> bool:
	var top := maxf(from.middle.y, to.middle.y)
	var start := _nearest(from.points, to.middle, top)
	var end := _nearest(to.points, _chart.points[start], top) if start >= 0 else -1
	if end < 0:
		return false
	var edge := _chart.points[start]
	var landing := _chart.points[end]
	var gap := across(edge, landing)
	var most := reach(landing.y - edge.y, launch_speed)
	if most < 0.0 or gap > most + SLACK or gap < 0.3 or not _is_clear(edge, landing, launch_speed):
		return false
	var link := Link.new()
	var way := Vector3(landing.x - edge.x, 0, landing.z - edge.z) / gap
	link.from = start if launch_speed else _inland(start, -way, gap > most * 0.6)
	link.to = _inland(end, way)
	_keep(link, COST.x + gap + COST.y * pow(gap / (most + SLACK), 3.0))
	return true


func _keep(link: Link, cost: float) -> void:
	var at := _chart.points[link.from]
	var is_ride := link.stop != Vector3.INF
	var block: Vector2i = Vector2i.ZERO if is_ride else Solids.block_of(at.x / 1.5, at.z / 1.5)
	var key := Vector4i(block.x, block.y, _chart.region_of[link.from], _chart.region_of[link.to])
	if cost < _best.get(key, [INF])[0]:
		_best[key] = [cost, link]


## Of the points that have no ceiling below `top`; or -1.
func _nearest(among: PackedInt32Array, to: Vector3, top: float = -INF) -> int:
	var best := -1
	var least := INF
	for point in among:
		var distance := _chart.points[point].distance_squared_to(to)
		if distance < least and _chart.ceilings[point] > top:
			least = distance
			best = point
	return best


## A point of the same floor a little way from its edge, for a safe landing; or even from open ground, for a run-up.
func _inland(point: int, way: Vector3, runs_up: bool = false) -> int:
	var best := point
	var at := _chart.points[point]
	for step: float in [0.5, 1.0]:
		var other: int = _chart.point_at(at + way * step, 0.1 + step * 0.8)
		if other < 0 or _chart.region_of[other] != _chart.region_of[point] or across(_chart.points[other], at) > 1.4:
			break
		best = other if _chart.weights[other] <= _chart.weights[best] and (runs_up or _chart.weights[best] > 1.0) else best
	return best


## Whether there is no wall across the way, at any height that a jump could pass it.
func _is_clear(from: Vector3, to: Vector3, launch_speed: float) -> bool:
	var parts := ceili(across(from, to) / 0.6)
	var low := maxf(from.y, to.y) + 0.1
	var rise := 0.5
	while rise < 30.0 and reach(rise + 0.25, launch_speed) >= 0.0:
		rise += 0.25
	for part in range(1, parts):
		var at := from.lerp(to, float(part) / parts)
		var is_open := false
		for height: float in [low, maxf(from.y + rise - 0.2, low), at.y + 0.3]:
			is_open = is_open or _chart.solids.is_free(Vector3(at.x, height, at.z))
		if not is_open:
			return false
	return true


func _add_carrier(platform: MovingPlatform) -> void:
	var corners: Array = [Vector3.ZERO] + Array(platform.host.placed_path(platform.path))
	corners += [Vector3.ZERO] if platform.mode == "loop" else []
	var base: Vector3 = platform.home + Vector3(0, platform.host.size.y, 0)
	var along := PackedVector3Array()
	for corner: Vector3 in corners:
		along.append(base + corner)
	for index in range(1, corners.size()):
		var parts := ceili(corners[index].distance_to(corners[index - 1]))
		for part in range(1, parts):
			along.append(base + corners[index - 1].lerp(corners[index], float(part) / parts))
	stops.append(along)
	carriers.append(_chart.add_island((along[0] + along[mini(1, along.size() - 1)]) / 2.0))


func _link_carrier(index: int, platforms: Array[MovingPlatform]) -> void:
	var host := platforms[index].host
	var half := (host.size.x + host.size.z) / 4.0 + World.player.motion.shape.x
	for stop in stops[index]:
		var near := _around(stop, reach(0.0) + half + 1.0, -1)
		for region in near:
			for found: Array in near[region].slice(0, 10):
				var point := _nearest(found[2].points, stop, stop.y)
				if point >= 0 and across(_chart.points[point], stop) > half * 1.1:
					var at := _chart.points[point]
					var inland := _inland(point, Vector3(at.x - stop.x, 0, at.z - stop.z).normalized())
					_offer_ride(carriers[index], inland, stop, at, half, stop)
					if _offer_ride(inland, carriers[index], at, stop, half, stop):
						break
		for other in carriers.size():
			for there in stops[other] if other != index else PackedVector3Array():
				_offer_ride(carriers[index], carriers[other], stop, there, half * 2.0, stop)


func _offer_ride(from: int, to: int, edge: Vector3, landing: Vector3, half: float, stop: Vector3) -> bool:
	var most := reach(landing.y - edge.y)
	var gap := maxf(across(edge, landing) - half, 0.0)
	if most < 0.0 or gap > most or not _is_clear(edge, landing, 0.0):
		return false
	var link := Link.new()
	link.from = from
	link.to = to
	link.stop = stop
	_keep(link, COST.z + gap + absf(landing.y - edge.y) + COST.y * pow(gap / (most + SLACK), 3.0))
	return true


## Each link is a point of its own, so that it can have a cost and be ruled out.
func _add(link: Link, cost: float) -> void:
	var graph: AStar3D = _chart.graph
	var from := _chart.points[link.from]
	var middle := from.lerp(_chart.points[link.to], 0.9)
	link.point = _chart.points.size() + links.size()
	graph.add_point(link.point, middle, 1.0 + cost / maxf(from.distance_to(middle), 0.01))
	graph.connect_points(link.from, link.point, false)
	graph.connect_points(link.point, link.to, false)
	links[link.point] = link
