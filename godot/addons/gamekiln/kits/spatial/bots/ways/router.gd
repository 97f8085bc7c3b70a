extends RefCounted
## Finds routes through one run of a level: a chart, with what is shut, deadly or found not to work ruled out.

const Chart := preload("chart.gd")
const Fixture := preload("fixture.gd")
const Leap := preload("leap.gd")
const Linker := preload("linker.gd")
## After this many, what keeps arriving is left off the chart.
const MOST_CHARTS: int = 8

var chart: Chart
var linker: Linker
var legs: Movement
var platforms: Array[MovingPlatform] = []
## It changes whenever a route may have.
var version: int = 0

var _goals: KilnGoals
## Shared by all runs. By the facts that decide a chart: it, its linker, and how its links' rehearsals came out.
var _atlas: Dictionary
var _rehearsed: Dictionary
var _fixtures: Array[Fixture] = []
## Where the level placed its entities.
var _places: Array
var _facts: Array = []
var _charts: int = 0
var _last_id: int = 0
var _blocking: Array[bool] = []
var _is_shut: Array[bool] = []
## Links that do not work, and those of a platform that has stopped elsewhere.
var _failed: Dictionary[int, bool] = {}
var _idle: Array[int] = []
var _exits: Dictionary[int, Array] = {}
var _reaches: Dictionary[int, Dictionary] = {}


func _init(goals: KilnGoals, walker: Movement, atlas: Dictionary) -> void:
	_goals = goals
	legs = walker
	_atlas = atlas
	_places = World.entities.map(func(entity: Entity) -> Vector3: return entity.position)


## Brings it up to date. True if anything has changed.
func survey(is_reckless: bool) -> bool:
	var before := version
	_take_stock()
	var facts: Array = [GameState.level, legs.max_speed, legs.jump_velocity, legs.air_jumps, legs.gravity_scale]
	facts += [legs.dash_speed, legs.step_height, legs.max_slope, World.player.retuned.duplicate()]
	facts += _fixtures.map(func(each: Fixture) -> Array: return each.facts())
	facts += platforms.map(func(each: MovingPlatform) -> Array: return [each.home, each.path, each.host.size])
	if facts != _facts:
		_adopt(facts)
	var blocking: Array[bool] = []
	blocking.assign(_fixtures.map(_blocks.bind(is_reckless)))
	var idle := _idle_links()
	if blocking != _blocking or idle != _idle or version != before:
		_blocking = blocking
		_idle = idle
		forgive()
	return version != before


## Gives every link another chance.
func forgive() -> void:
	_failed = {}
	for region in chart.regions.size():
		var is_shut := false
		for mark in chart.marks[region]:
			is_shut = is_shut or (_blocking[mark] if mark >= 0 else not _fixtures[-1 - mark].is_solid())
		_is_shut[region] = is_shut
		if chart.graph.is_point_disabled(chart.regions[region][0]) != is_shut:
			for point in chart.regions[region]:
				chart.graph.set_point_disabled(point, is_shut)
	for point in linker.links:
		chart.graph.set_point_disabled(point, false)
	_changed()
	_idle.map(rule_out)


func rule_out(link_point: int) -> void:
	_failed[link_point] = true
	chart.graph.set_point_disabled(link_point, true)
	_changed()


func is_open(point: int) -> bool:
	return point >= 0 and not _is_shut[chart.region_of[point]]


## Whether the entity is on the chart as something to keep off.
func has_charted(entity: Entity) -> bool:
	return _fixtures.any(
		func(each: Fixture) -> bool: return each.kind == Fixture.Kind.HAZARD and each.is_there() and each.entity == entity
	)


## The open point that a body is at or nearest to, or -1.
func locate(motion: KilnMotion) -> int:
	var riding := carrier_under(motion)
	if riding >= 0:
		return linker.carriers[riding]
	var best: int = chart.point_at(motion.position, 0.4)
	if is_open(best):
		return best
	for within: float in [0.8, 3.0]:
		var least := INF
		best = -1
		for point: int in chart.points_near(motion.position, within):
			var way: Vector3 = chart.place_on(point, motion.position) - motion.position
			var distance := (way * Vector3(1, 3, 1)).length()
			if distance < least and absf(way.y) < within + 0.2 and is_open(point) and _sees(motion, way):
				least = distance
				best = point
		if best >= 0:
			break
	return best


## The index of the platform that it stands on, or -1.
func carrier_under(motion: KilnMotion) -> int:
	var thing: Entity = motion.ground.entity if motion.ground and is_instance_valid(motion.ground.entity) else null
	return platforms.find(thing.component(&"MovingPlatform")) if thing else -1


## The platform that a point stands for, or null.
func carrier_at(point: int) -> MovingPlatform:
	var index := linker.carriers.find(point)
	return platforms[index] if index >= 0 and is_instance_valid(platforms[index]) else null


## The speed with which a spring at this point throws the player, or 0.
func launch_at(point: int) -> float:
	for mark in chart.marks[chart.region_of[point]]:
		if mark >= 0 and _fixtures[mark].launch_speed and _fixtures[mark].is_solid():
			return _fixtures[mark].launch_speed
	return 0.0


## The regions that may be reached from a point's, as keys. A link that has not been rehearsed counts as good.
func reached_from(point: int) -> Dictionary:
	var start := chart.region_of[point]
	if not _reaches.has(start):
		var found: Dictionary[int, bool] = {start: true}
		var fresh: Array[int] = [start]
		while fresh:
			for next in _neighbours(fresh.pop_back()):
				if not (_is_shut[next] or found.has(next)):
					found[next] = true
					fresh.append(next)
		_reaches[start] = found
	return _reaches[start]


## The ids of the entities that bar the way from one point to another, on the route that has fewest.
func barriers_between(from: int, to: int) -> Array[int]:
	var came_from: Dictionary[int, int] = {chart.region_of[from]: -1}
	var fresh: Array[int] = [chart.region_of[from]]
	while fresh:
		var region: int = fresh.pop_front()
		for next in _neighbours(region):
			if not (came_from.has(next) or (_is_shut[next] and chart.is_in(next, Fixture.Kind.HAZARD))):
				came_from[next] = region
				fresh.insert(fresh.size() if _is_shut[next] else 0, next)
	var ids: Array[int] = []
	var at: int = chart.region_of[to]
	while came_from.has(at):
		for mark in chart.marks[at]:
			if mark >= 0 and _blocking[mark]:
				ids.append(_fixtures[mark].entity.id)
		at = came_from[at]
	return ids


## The points of the best route, with each of its links rehearsed. Empty if there is none.
func route(from: int, to: int) -> PackedInt64Array:
	while is_open(to) and reached_from(from).has(chart.region_of[to]):
		var path: PackedInt64Array = chart.graph.get_id_path(from, to)
		var before := version
		for point in path:
			if point >= chart.points.size() and not _works(linker.links[point]):
				rule_out(point)
		if version == before:
			return path
	return PackedInt64Array()


## A leap that ends in the region of this point, or on its platform.
func leap_to(point: int) -> Leap:
	var leap := Leap.new(legs, chart.points[point])
	leap.carrier = carrier_at(point)
	if leap.carrier:
		leap.to = Vector3(0, leap.carrier.host.size.y, 0)
	leap.is_harmful = is_harmful
	leap.is_landing = _is_landing.bind(point)
	return leap


func is_harmful(at: Vector3) -> bool:
	if chart.fixed.is_free(at):
		return false
	for mark in chart.fixed.around(at):
		if _blocking[mark] and chart.kinds[mark] in [Fixture.Kind.HAZARD, Fixture.Kind.TRAP]:
			return true
	return false


## Whether there is open floor all along a straight line. Away from its ends, none of it may cost more than `most`.
func is_straight(from: Vector3, to: Vector3, most: float) -> bool:
	var length := Linker.across(from, to)
	var parts := ceili(length / 0.35)
	var height := from.y
	var graph: AStar3D = chart.graph
	for part in range(1, parts + 1):
		var at := from.lerp(to, float(part) / parts)
		var point: int = chart.point_at(Vector3(at.x, height, at.z), legs.step_height + 0.15)
		if not is_open(point) or graph.get_point_weight_scale(point) > (most if part > 1 and part < parts else 9.0):
			return false
		height = chart.points[point].y
	# A cell at the rim reaches a little past the floor.
	var under := Vector3(to.x, height - 0.6, to.z)
	return absf(height - to.y) < 1.0 and not (chart.solids.is_free(under) and chart.fixed.is_free(under))


func _sees(motion: KilnMotion, way: Vector3) -> bool:
	return World.space.ray(motion.centre(), motion.centre() + way) == 1.0


func _is_landing(motion: KilnMotion, point: int) -> bool:
	var is_thrown := motion.events & KilnMotion.Event.SPRUNG != 0
	if is_thrown or not motion.on_floor:
		return is_thrown and launch_at(point) > 0.0 and Linker.across(motion.position, chart.points[point]) < 2.0
	var reached := locate(motion)
	if reached < 0:
		return false
	var region := chart.region_of[reached]
	return region == chart.region_of[point] or chart.borders[region].has(chart.region_of[point])


## From rest, and with the platforms away, so that the answer holds for every run.
func _works(link: Linker.Link) -> bool:
	if link.stop != Vector3.INF:
		return true
	var around := AABB(chart.points[link.from], Vector3.ZERO).expand(chart.points[link.to]).grow(5.0)
	var key: Array = [link.point]
	for index in _fixtures.size():
		if _fixtures[index].shape.box.intersects(around):
			key += [_blocking[index], _fixtures[index].is_there(), _fixtures[index].shape.box if _is_met(index) else null]
	if not _rehearsed.has(key):
		var all := World.space.of_entities
		World.space.of_entities = all.filter(_is_charted)
		_rehearsed[key] = leap_to(link.to).find(Leap.at_rest(chart.points[link.from]), launch_at(link.from) > 0.0)
		World.space.of_entities = all
	return _rehearsed[key]


func _is_met(index: int) -> bool:
	return _fixtures[index].is_there() and _fixtures[index].entity.block and _fixtures[index].is_solid()


func _is_charted(block: KilnBlock) -> bool:
	return _fixtures.any(func(each: Fixture) -> bool: return each.is_there() and each.entity == block.entity)


func _neighbours(region: int) -> Array[int]:
	var found: Array[int] = []
	found.assign(chart.borders[region].keys())
	for link: Linker.Link in _exits.get(region, []):
		if not _failed.has(link.point):
			found.append(chart.region_of[link.to])
	return found


func _changed() -> void:
	version += 1
	_reaches = {}


func _take_stock() -> void:
	var has_moved := func(each: Fixture) -> bool: return each.is_there() and each.entity.position != each.at
	for fixture: Fixture in _fixtures.filter(has_moved):
		_fixtures.erase(fixture)
		if _charts < MOST_CHARTS and fixture.entity.relocated_at >= World.ticks - KilnBot.RETHINK * 2:
			_fixtures.append(Fixture.new(fixture.kind, fixture.entity))
	platforms = platforms.filter(func(each: Variant) -> bool: return is_instance_valid(each))
	for entity in World.entities:
		if entity.id > _last_id and entity.alive and (entity.placed or (entity.block and _charts < MOST_CHARTS)):
			_meet(entity)
	_last_id = World.last_id


func _meet(entity: Entity) -> void:
	if entity.component(&"MovingPlatform") is MovingPlatform:
		platforms.append(entity.component(&"MovingPlatform"))
	if KilnTraits.has_any(entity, [&"carry", &"walk", &"fly", &"projectile"]):
		return
	if entity.block:
		var kind := Fixture.Kind.DOOR if entity.component(&"Door") is Door else Fixture.Kind.SOLID
		_fixtures.append(Fixture.new(Fixture.Kind.SPRING if entity.block.launch_speed else kind, entity))
	var can_hurt := entity.team != World.player.team and KilnTraits.part(World.player, "hurtbox")
	if (can_hurt and KilnTraits.part(entity, "hitbox")) or _goals.is_fatal(entity):
		_fixtures.append(Fixture.new(Fixture.Kind.HAZARD, entity))
	elif KilnTraits.part(entity, "trigger"):
		_fixtures.append(Fixture.new(Fixture.Kind.TRAP, entity))


func _blocks(fixture: Fixture, is_reckless: bool) -> bool:
	if not fixture.is_there():
		return false
	match fixture.kind:
		Fixture.Kind.SOLID:
			return fixture.is_solid()
		Fixture.Kind.DOOR:
			return fixture.is_solid() and fixture.entity.component(&"Door").get(&"is_locked")
		Fixture.Kind.HAZARD:
			return _goals.is_fatal(fixture.entity) or not is_reckless
		Fixture.Kind.TRAP:
			return _goals.is_best_avoided(fixture.entity) and not is_reckless
	return false


func _idle_links() -> Array[int]:
	var found: Array[int] = []
	for index in platforms.size():
		var top := platforms[index].host.position + Vector3(0, platforms[index].host.size.y, 0)
		for link: Linker.Link in [] if platforms[index].is_moving else linker.links.values():
			if linker.carriers[index] in [link.from, link.to] and link.stop.distance_to(top) > 2.0:
				found.append(link.point)
	return found


func _adopt(facts: Array) -> void:
	_facts = facts
	_charts += 1
	if not _atlas.has(facts):
		var flatness := cos(deg_to_rad(legs.max_slope)) - 0.001
		var made := Chart.new(_fixtures, _places, World.player.motion.shape, legs.step_height, flatness)
		_atlas[facts] = [made, Linker.new(made, legs, _fixtures, platforms), {}]
	chart = _atlas[facts][0]
	linker = _atlas[facts][1]
	_rehearsed = _atlas[facts][2]
	linker.lend(legs)
	_is_shut.resize(chart.regions.size())
	_exits = {}
	for link: Linker.Link in linker.links.values():
		_exits.get_or_add(chart.region_of[link.from], []).append(link)
	_changed()
