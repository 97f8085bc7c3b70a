extends RefCounted
## Thinks of the next push that gets blocks onto plates, out of the way, or to where they make a step.

const Chore: GDScript = preload("chore.gd")
const FloorPlan: GDScript = preload("floor_plan.gd")
const PushSearch: GDScript = preload("push_search.gd")
## Cells that one search may walk over, for each of a profile's `tries`.
const EFFORT: int = 8000

var _effort: int
## From above: the pushes that it has begun on and means to finish, and where the blocks should be before the next.
var _pushes: Array = []
var _expected: Array = []
## The ids of the plates that it has put a block on, and may since have taken it from.
var _served: Dictionary[int, bool] = {}


func _init(profile: KilnProfile) -> void:
	_effort = profile.tries * EFFORT


## Chores that lead to a block on the plate. There are none if no block can get there, or the player should stand on it.
func onto(plate: Switch, floor_plan: FloorPlan) -> Array[Chore]:
	if Game.main.side_view:
		return _crates_onto(plate, floor_plan)
	if _is_under_way(floor_plan):
		return [_chore(_pushes, floor_plan)]
	var plates: Array[Switch] = _plates(floor_plan)
	var group: Array[Switch] = [plate]
	if plate.combine == "all" and plate.mode == "hold":
		group = plates.filter(func(each: Switch) -> bool: return each.combine == "all" and each.target == plate.target)
	# All at once if it can be done, so that one door does not take the block that another needs.
	var choices: Array[Array] = [plates, group]
	for other: Switch in group if group.size() > 1 else []:
		if other.yields_to(World.player) and not other.is_on:
			choices.append(group.filter(func(each: Switch) -> bool: return each != other))
	for moves_any: bool in [false] if _served.has(plate.host.id) else [false, true]:
		for wanted: Array[Switch] in choices:
			var fixed: Array[Entity] = []
			fixed.assign([] if moves_any else _holding(floor_plan, wanted))
			var pushes: Array = PushSearch.new(floor_plan, fixed).onto(wanted, _effort)
			if pushes:
				var chore: Chore = _chore(pushes, floor_plan)
				chore.on_start = _take_up.bind(pushes, _places(floor_plan), wanted)
				return [chore]
	return []


## Chores that may open a way to one of the objectives, the likeliest first.
func out_of_way(objectives: Array[KilnObjective], floor_plan: FloorPlan) -> Array[Chore]:
	if Game.main.side_view:
		return _crates_as_steps(objectives[0].target.position, floor_plan)
	if _is_under_way(floor_plan):
		return [_chore(_pushes, floor_plan)]
	var search: PushSearch = PushSearch.new(floor_plan, _holding(floor_plan, []))
	var pushes: Array = search.toward(floor_plan.ends_of(objectives), _effort)
	if not pushes:
		return []
	var chore: Chore = _chore(pushes, floor_plan)
	chore.on_start = _take_up.bind(pushes, _places(floor_plan), [])
	return [chore]


func forget() -> void:
	_pushes = []


func _take_up(pushes: Array, places: Array, plates: Array) -> void:
	_pushes = pushes
	_expected = places
	for plate: Switch in plates:
		_served[plate.host.id] = true


func _places(floor_plan: FloorPlan) -> Array:
	return floor_plan.blocks.map(func(block: Entity) -> int: return floor_plan.cell_at(block.position))


func _is_under_way(floor_plan: FloorPlan) -> bool:
	var places: Array = _places(floor_plan)
	if _pushes and places != _expected:
		var push: Vector3i = _pushes.pop_front()
		_expected[_expected.find(push.x)] = push.z
		_pushes = _pushes if places == _expected else []
	return not _pushes.is_empty()


## Those that some block could press, and that need one.
func _plates(floor_plan: FloorPlan) -> Array[Switch]:
	var found: Array[Switch] = []
	for entity: Entity in World.entities:
		var plate: Switch = KilnTraits.part(entity, "switch") as Switch
		if entity.alive and plate and floor_plan.blocks.any(plate.yields_to):
			if plate.mode == "hold" or not (plate.is_on or plate.yields_to(World.player)):
				found.append(plate)
	return found


## The blocks that keep other plates than these down.
func _holding(floor_plan: FloorPlan, except: Array) -> Array[Entity]:
	var found: Array[Entity] = []
	for plate: Switch in _plates(floor_plan):
		for block: Entity in floor_plan.blocks if plate.is_on and plate not in except else []:
			if plate.yields_to(block) and plate.is_under(block, block.position):
				found.append(block)
	return found


func _chore(pushes: Array, floor_plan: FloorPlan) -> Chore:
	var push: Vector3i = pushes[0]
	var block: Entity = floor_plan.blocks[_places(floor_plan).find(push.x)]
	var chore: Chore = _pushing(block, floor_plan.middle(push.x - push.y), floor_plan.vector(push.y), 1.0)
	chore.block_goal = floor_plan.middle(push.z)
	return chore


## It is done when the block is at rest, at least this far on.
func _pushing(block: Entity, spot: Vector2, way: Vector2, distance: float) -> Chore:
	var chore: Chore = Chore.new(block.kind, spot, way, _has_gone.bind(weakref(block), block.position, way, distance))
	chore.block = block
	chore.block_goal = block.position + way * distance
	return chore


static func _has_gone(reference: WeakRef, from: Vector2, way: Vector2, distance: float) -> bool:
	var block: Entity = reference.get_ref()
	if not block:
		return true
	var has_dropped: bool = Game.main.side_view and block.position.y > from.y + block.size.y / 2.0
	var is_there: bool = (block.position - from).dot(way) >= distance - 0.5 or has_dropped
	return is_there and not KilnTraits.part(block, "push").get(&"is_moving")


func _crates_onto(plate: Switch, floor_plan: FloorPlan) -> Array[Chore]:
	var found: Array[Chore] = []
	var holding: Array[Entity] = _holding(floor_plan, [])
	for crate: Entity in floor_plan.blocks.filter(plate.yields_to):
		for side: float in [-1.0, 1.0] if crate not in holding else []:
			for point: Vector2 in _track(crate, side):
				if plate.is_under(crate, point):
					found.append(_crate_chore(crate, point.x))
					break
	return found


## Each place that is under something high, and then as far as it goes. Whether that helped shows afterwards.
func _crates_as_steps(goal: Vector2, floor_plan: FloorPlan) -> Array[Chore]:
	var found: Array[Chore] = []
	var holding: Array[Entity] = _holding(floor_plan, [])
	for is_onward: bool in [true, false]:
		for crate: Entity in floor_plan.blocks.filter(func(each: Entity) -> bool: return each not in holding):
			var side: float = 1.0 if (goal.x >= crate.position.x) == is_onward else -1.0
			var track: PackedVector2Array = _track(crate, side)
			for index: int in track.size():
				var point: Vector2 = track[index]
				var is_under_goal: bool = absf(goal.x - point.x) <= World.terrain.tile_size / 2.0 and goal.y < point.y
				if is_under_goal or index == track.size() - 1 or _is_step(crate, point, side):
					found.append(_crate_chore(crate, point.x))
	return found


## Whether a ledge just ahead is too high for a jump from the floor, and may not be for one from the crate.
func _is_step(crate: Entity, at: Vector2, side: float) -> bool:
	var terrain: KilnTerrain = World.terrain
	var movement: PlatformerMovement = KilnTraits.part(World.player, "walk")
	var rise: float = movement.jump_velocity ** 2 / maxf(2.0 * terrain.gravity * movement.gravity_scale, 1.0)
	var bottom: float = at.y + crate.motion.half.y
	for rows: int in range(floori(rise / terrain.tile_size), floori((rise + crate.size.y) / terrain.tile_size) + 2):
		var top: Vector2 = Vector2(at.x + side * terrain.tile_size, bottom - rows * terrain.tile_size)
		var begins: bool = terrain.supports(top + Vector2.DOWN) and not terrain.supports(Vector2(at.x, top.y + 1.0))
		if begins and not terrain.supports(top + Vector2.UP):
			return true
	return false


## Where a crate comes to rest in each column as it is pushed one way. It ends short of a fall out of the map.
func _track(crate: Entity, side: float) -> PackedVector2Array:
	var terrain: KilnTerrain = World.terrain
	var ghost: KilnMotion = crate.motion.copy()
	var points: PackedVector2Array = PackedVector2Array()
	ghost.position = crate.position
	for _column: int in terrain.columns:
		var before: Vector2 = ghost.position
		var to_middle: float = fposmod((terrain.tile_size / 2.0 - before.x) * side - 2.0, terrain.tile_size) + 2.0
		KilnSweep.horizontally(ghost, terrain, side * to_middle)
		if absf(ghost.position.x - before.x) < 2.0 or not KilnSweep.vertically(ghost, terrain, terrain.height, true):
			break
		points.append(ghost.position)
	return points


func _crate_chore(crate: Entity, x: float) -> Chore:
	var way: Vector2 = Vector2(signf(x - crate.position.x), 0)
	var half: Vector2 = World.player.motion.half
	var spot: Vector2 = crate.position - way * (crate.motion.half.x + half.x + 4.0)
	spot.y += crate.motion.half.y - half.y
	var chore: Chore = _pushing(crate, spot, way, absf(x - crate.position.x))
	chore.key = [crate.id, roundi(x), roundi(crate.position.y)]
	return chore
