class_name KilnRouter
extends RefCounted
## Finds the quickest chain of links to an objective. A link is rehearsed only when it is the next best thing to try.

## Queue entries are a cost and a number, packed into one integer.
const ENTRY_BITS: int = 24
## What it costs, in ticks, to fight from another footing than the enemy's, and to wait under one that is out of reach.
const INDIRECT: float = 150.0
const WAIT_COST: float = 900.0
## The share of its running speed at which it expects to swim.
const SWIMMING_PACE: float = 0.6
## The most footings in one search from which leaps are tried at random.
const MAX_IMPROVISED: int = 40

## The objective that the last search got to first, and the links that lead there.
var found: KilnObjective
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
var _came_by: Dictionary[KilnFooting, KilnLink] = {}
var _highest: Dictionary[KilnFooting, float] = {}


func _init(ghost: KilnGhost, gunner: KilnGunner) -> void:
	_ghost = ghost
	_gunner = gunner
	_improviser = KilnImproviser.new(ghost)
	linker = KilnLinker.new(ghost.chart, ghost.movement)


## Sets `found` and `route`. It looks no further than `max_cost` ticks.
func find(start: KilnFooting, at: Vector2, objectives: Array[KilnObjective], max_cost: float = INF) -> bool:
	_search(start, at, objectives, 1, null, max_cost)
	return found != null


## The ids of all the objectives that can be reached.
func reachable(start: KilnFooting, objectives: Array[KilnObjective]) -> Dictionary[int, bool]:
	_search(start, start.span.get_center(), objectives, objectives.size(), null, INF)
	return _reached


func connects(start: KilnFooting, end: KilnFooting) -> bool:
	_search(start, start.span.get_center(), [], 1, end, INF)
	return _came_by.has(end)


func _search(
	start: KilnFooting, at: Vector2, objectives: Array[KilnObjective], wanted: int, until: KilnFooting, max_cost: float
) -> void:
	found = null
	route = []
	_queue = PackedInt64Array()
	_entries = []
	_reached = {}
	_came_by = {start: null}
	_highest = {}
	var areas: Array[Rect2] = []
	for objective: KilnObjective in objectives:
		areas.append(objective.touch_area(World.player.motion.half))
	_expand(start, at, 0.0, objectives, areas)
	while _queue and _reached.size() < wanted and not _came_by.has(until):
		var entry: Array = _entries[-_queue[-1] & (1 << ENTRY_BITS) - 1]
		_queue.resize(_queue.size() - 1)
		var link: KilnLink = entry[0]
		var objective: KilnObjective = entry[2]
		if entry[1] > max_cost:
			return
		if (
			(_reached.has(objective.id) if objective else _is_pointless(link))
			or banned.has(link)
			or not linker.confirms(link, _ghost)
		):
			continue
		if objective:
			_arrive(objective, link)
		elif not _came_by.has(link.end) and _is_new_height(link.end):
			_came_by[link.end] = link
			_expand(link.end, link.landing, entry[1], objectives, areas)


func _arrive(objective: KilnObjective, last: KilnLink) -> void:
	_reached[objective.id] = true
	var link: KilnLink = null if found else last
	found = found if found else objective
	while link:
		route.push_front(link)
		link = _came_by[link.outline.from]


func _is_pointless(link: KilnLink) -> bool:
	var to: KilnFooting = link.outline.to
	if to.kind != KilnFooting.Kind.WALL:
		return _came_by.has(to)
	var best: float = _highest.get(to, INF)
	return best < to.span.position.y + 40.0 or best < link.outline.takeoff.y - linker.rise(link.outline.from) * 0.6


func _is_new_height(footing: KilnFooting) -> bool:
	if footing.face:
		if footing.span.position.y >= _highest.get(footing.face, INF):
			return false
		_highest[footing.face] = footing.span.position.y
	return true


func _expand(
	footing: KilnFooting, at: Vector2, cost: float, objectives: Array[KilnObjective], areas: Array[Rect2]
) -> void:
	var improvises: bool = is_desperate and _came_by.size() <= MAX_IMPROVISED
	for link: KilnLink in linker.leaving(footing) + (_improviser.leaving(footing) if improvises else []):
		if not _came_by.has(link.outline.to):
			_push(link, at, cost, null)
	for index: int in objectives.size():
		var objective: KilnObjective = objectives[index]
		if _reached.has(objective.id):
			continue
		if objective.defeat or objective.target.velocity:
			_push(_vantage(footing, objective.target), at, cost, objective)
		else:
			for link: KilnLink in linker.touching(footing, areas[index], objective.is_last):
				_push(link, at, cost, objective)
			for link: KilnLink in _improviser.touching(footing, areas[index], objective.is_last) if improvises else []:
				_push(link, at, cost, objective)


func _push(link: KilnLink, at: Vector2, cost: float, objective: KilnObjective) -> void:
	if link:
		var pace: float = SWIMMING_PACE if link.outline.from.kind == KilnFooting.Kind.WATER else 1.0
		cost += linker.ticks_for(at.distance_to(link.start())) / pace + link.cost
		var key: int = -(int(cost * 4.0) << ENTRY_BITS | _entries.size())
		_entries.append([link, cost, objective])
		_queue.insert(_queue.bsearch(key), key)


## The place on a footing from which to go for something that moves, or null if it is no good for that.
func _vantage(footing: KilnFooting, foe: Entity) -> KilnLink:
	if footing.kind not in [KilnFooting.Kind.GROUND, KilnFooting.Kind.WATER] or footing.is_moving():
		return null
	var spot: Vector2 = footing.nearest(foe.position)
	var offset: Vector2 = foe.position - spot
	var size: Vector2 = foe.motion.half + World.player.motion.half
	var reach: float = maxf(size.x + 80.0, _gunner.shot_range * 0.8)
	if absf(offset.x) > reach or offset.y > (reach if _gunner.aims_freely else 96.0) or offset.y < -480.0:
		return null
	var rise: float = linker.rise(footing)
	var eye: Vector2 = spot - Vector2(0, clampf(size.y - offset.y, 0.0, rise))
	var terrain: KilnTerrain = World.terrain
	if not terrain.line_is_clear(spot, foe.position):
		if not (terrain.line_is_clear(spot, eye) and terrain.line_is_clear(eye, foe.position)):
			return null
	var link: KilnLink = KilnLink.new(footing, footing, spot, spot)
	link.kind = KilnLink.Kind.ARRIVAL
	var is_in_reach: bool = _gunner.aims_freely or -offset.y + (0.0 if _gunner.weapon else size.y) < rise - 10.0
	var is_shared: bool = absf(offset.x) < size.x and offset.y < size.y
	link.cost = WAIT_COST - offset.y if not is_in_reach else maxf(-offset.y, 0.0) * 0.3 if is_shared else INDIRECT * 4.0
	link.cost += INDIRECT if footing.is_fragile else 0.0
	return link
