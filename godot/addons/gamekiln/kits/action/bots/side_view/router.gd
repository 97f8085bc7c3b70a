class_name KilnRouter
extends RefCounted
## Finds the quickest chain of links to an errand. A link is rehearsed only when it is the next best thing to try.

## Queue entries are a cost and a number, packed into one integer.
const ENTRY_BITS: int = 24
## What it costs, in ticks, to fight from another perch than the enemy's, and to wait under one that is out of reach.
const INDIRECT: float = 150.0
const AMBUSH: float = 900.0
## The most perches in one search from which leaps are tried at random.
const MAX_IMPROVISED: int = 40

## The errand that the last search got to first, and the links that lead there.
var found: KilnErrand
var route: Array[KilnLink] = []
## Links that keep failing in play.
var banned: Dictionary[KilnLink, bool] = {}
var linker: KilnLinker
## Whether to try leaps at random too, which takes long.
var is_desperate: bool = false

var _ghost: KilnGhost
var _gunner: KilnGunner
var _improviser: KilnImproviser
var _queue: PackedInt64Array
var _entries: Array[Array] = []
var _reached: Dictionary[int, bool] = {}
var _came_by: Dictionary[KilnPerch, KilnLink] = {}
var _highest: Dictionary[KilnPerch, float] = {}


func _init(ghost: KilnGhost, gunner: KilnGunner) -> void:
	_ghost = ghost
	_gunner = gunner
	_improviser = KilnImproviser.new(ghost)
	linker = KilnLinker.new(ghost.chart, ghost.movement)


## Sets `found` and `route`. It looks no further than `max_cost` ticks.
func find(start: KilnPerch, at: Vector2, errands: Array[KilnErrand], max_cost: float = INF) -> bool:
	_search(start, at, errands, 1, null, max_cost)
	return found != null


## The ids of all the errands that can be reached.
func reachable(start: KilnPerch, errands: Array[KilnErrand]) -> Dictionary[int, bool]:
	_search(start, start.span.get_center(), errands, errands.size(), null, INF)
	return _reached


func connects(start: KilnPerch, end: KilnPerch) -> bool:
	_search(start, start.span.get_center(), [], 1, end, INF)
	return _came_by.has(end)


func _search(
	start: KilnPerch, at: Vector2, errands: Array[KilnErrand], wanted: int, until: KilnPerch, max_cost: float
) -> void:
	found = null
	route = []
	_queue = PackedInt64Array()
	_entries = []
	_reached = {}
	_came_by = {start: null}
	_highest = {}
	var areas: Array[Rect2] = []
	for errand: KilnErrand in errands:
		areas.append(errand.touch_area(World.player.motion.half))
	_expand(start, at, 0.0, errands, areas)
	while _queue and _reached.size() < wanted and not _came_by.has(until):
		var entry: Array = _entries[-_queue[-1] & (1 << ENTRY_BITS) - 1]
		_queue.resize(_queue.size() - 1)
		var link: KilnLink = entry[0]
		var errand: KilnErrand = entry[2]
		if entry[1] > max_cost:
			return
		if (
			(_reached.has(errand.id) if errand else _is_pointless(link))
			or banned.has(link)
			or not linker.confirms(link, _ghost)
		):
			continue
		if errand:
			_arrive(errand, link)
		elif not _came_by.has(link.end) and _is_new_height(link.end):
			_came_by[link.end] = link
			_expand(link.end, link.landing, entry[1], errands, areas)


func _arrive(errand: KilnErrand, last: KilnLink) -> void:
	_reached[errand.id] = true
	var link: KilnLink = null if found else last
	found = found if found else errand
	while link:
		route.push_front(link)
		link = _came_by[link.outline.from]


func _is_pointless(link: KilnLink) -> bool:
	var to: KilnPerch = link.outline.to
	if to.kind != KilnPerch.Kind.WALL:
		return _came_by.has(to)
	var best: float = _highest.get(to, INF)
	return best < to.span.position.y + 40.0 or best < link.outline.takeoff.y - linker.rise(link.outline.from) * 0.6


func _is_new_height(perch: KilnPerch) -> bool:
	if perch.face:
		if perch.span.position.y >= _highest.get(perch.face, INF):
			return false
		_highest[perch.face] = perch.span.position.y
	return true


func _expand(perch: KilnPerch, at: Vector2, cost: float, errands: Array[KilnErrand], areas: Array[Rect2]) -> void:
	var improvises: bool = is_desperate and _came_by.size() <= MAX_IMPROVISED
	for link: KilnLink in linker.leaving(perch) + (_improviser.leaving(perch) if improvises else []):
		if not _came_by.has(link.outline.to):
			_push(link, at, cost, null)
	for index: int in errands.size():
		var errand: KilnErrand = errands[index]
		if _reached.has(errand.id):
			continue
		if errand.defeat or errand.target.velocity:
			_push(_vantage(perch, errand.target), at, cost, errand)
		else:
			for link: KilnLink in linker.touching(perch, areas[index], errand.is_last):
				_push(link, at, cost, errand)
			for link: KilnLink in _improviser.touching(perch, areas[index], errand.is_last) if improvises else []:
				_push(link, at, cost, errand)


func _push(link: KilnLink, at: Vector2, cost: float, errand: KilnErrand) -> void:
	if link:
		cost += linker.ticks_for(at.distance_to(link.start())) + link.cost
		var key: int = -(int(cost * 4.0) << ENTRY_BITS | _entries.size())
		_entries.append([link, cost, errand])
		_queue.insert(_queue.bsearch(key), key)


## The place on a perch from which to go for something that moves, or null if it is no good for that.
func _vantage(perch: KilnPerch, foe: Entity) -> KilnLink:
	if perch.kind != KilnPerch.Kind.GROUND or perch.is_moving():
		return null
	var spot: Vector2 = perch.nearest(foe.position)
	var offset: Vector2 = foe.position - spot
	var size: Vector2 = foe.motion.half + World.player.motion.half
	var reach: float = maxf(size.x + 80.0, _gunner.shot_range * 0.8)
	if absf(offset.x) > reach or offset.y > (reach if _gunner.aims_freely else 96.0) or offset.y < -480.0:
		return null
	var rise: float = linker.rise(perch)
	var eye: Vector2 = spot - Vector2(0, clampf(size.y - offset.y, 0.0, rise))
	var terrain: KilnTerrain = World.terrain
	if not terrain.line_is_clear(spot, foe.position):
		if not (terrain.line_is_clear(spot, eye) and terrain.line_is_clear(eye, foe.position)):
			return null
	var link: KilnLink = KilnLink.new(perch, perch, spot, spot)
	link.kind = KilnLink.Kind.ARRIVAL
	var is_in_reach: bool = _gunner.aims_freely or -offset.y + (0.0 if _gunner.weapon else size.y) < rise - 10.0
	var is_shared: bool = absf(offset.x) < size.x and offset.y < size.y
	link.cost = AMBUSH - offset.y if not is_in_reach else maxf(-offset.y, 0.0) * 0.3 if is_shared else INDIRECT * 4.0
	link.cost += INDIRECT if perch.is_fragile else 0.0
	return link
