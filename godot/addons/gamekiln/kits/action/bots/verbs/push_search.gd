extends RefCounted
## From above: a best-first search over pushes, to put blocks on plates or to get the player somewhere.

const FloorPlan: GDScript = preload("floor_plan.gd")
## How much more the way left counts than the pushes made.
const WEIGHT: int = 3
const ENTRY_BITS: int = 24
const MAX_KEPT: int = 256

## Answers by all that they depend on. Runs in one process share them.
static var _kept: Dictionary[Array, Array] = {}

var _floor: FloorPlan
var _cells: PackedByteArray
var _start: PackedInt32Array = PackedInt32Array()
## For each block, the first that is of its sort: those can be told apart only by where they are.
var _sorts: PackedInt32Array = PackedInt32Array()
var _blocks: Array[Entity] = []
var _slippery: Dictionary[int, bool] = {}
## For each plate: by cell, the fewest pushes onto it; and by block, whether it presses it.
var _pulls: Array[PackedInt32Array] = []
var _fits: Array[PackedByteArray] = []
var _to_goal: PackedInt32Array
## By cell, the number of the last flood that reached it.
var _flooded: PackedInt32Array = PackedInt32Array()
var _floods: int = 0


## `fixed` are blocks to leave where they are.
func _init(floor_plan: FloorPlan, fixed: Array[Entity]) -> void:
	_floor = floor_plan
	_cells = floor_plan.cells.duplicate()
	_flooded.resize(_cells.size())
	for block: Entity in floor_plan.blocks:
		if block in fixed:
			_cells[floor_plan.cell_at(block.position)] = FloorPlan.WALL
		else:
			_blocks.append(block)
			_start.append(floor_plan.cell_at(block.position))
	for entity: Entity in World.entities:
		# Someone who never moves, such as a shopkeeper, stops a block and not the player. This plans round both.
		if entity.alive and entity.body == "character" and entity.team == "neutral" and not entity.velocity:
			_cells[floor_plan.cell_at(entity.position)] = FloorPlan.BREAKABLE
	for cell: int in _cells.size() if World.terrain.present & KilnTerrain.FELT else 0:
		if _cells[cell] != FloorPlan.WALL and Pushable.slides_at(floor_plan.middle(cell)):
			_slippery[cell] = true


## The pushes that leave a block on every plate, each as the block's cell, the way and where it stops. Or none.
func onto(plates: Array[Switch], effort: int) -> Array:
	for plate: Switch in plates:
		var ends: PackedInt32Array = PackedInt32Array()
		_fits.append(PackedByteArray(_blocks.map(func(block: Entity) -> int: return int(plate.yields_to(block)))))
		var sample: int = _fits[-1].find(1)
		for cell: int in _floor.under(plate.box().grow(World.terrain.tile_size / 2.0)) if sample >= 0 else []:
			if _holds_block(cell) and plate.is_under(_blocks[sample], _floor.middle(cell)):
				ends.append(cell)
		_pulls.append(_pulls_to(ends))
	return _answer(effort)


## The pushes after which the player can walk to one of these cells. Or none.
func toward(ends: PackedInt32Array, effort: int) -> Array:
	_to_goal = _floor.distances(ends, 1, false)
	return _answer(effort) if _to_goal[_floor.cell_at(World.player.position)] < FloorPlan.FAR else []


func _answer(effort: int) -> Array:
	for index: int in _blocks.size():
		var is_alike: Callable = func(other: int) -> bool:
			return _fits.all(func(fits: PackedByteArray) -> bool: return fits[other] == fits[index])
		_sorts.append(range(index + 1).filter(is_alike)[0])
	var player: int = _floor.cell_at(World.player.position)
	var region: PackedInt32Array = _flood(player, _start)
	region.sort()
	var key: Array = [_cells, _slippery, _start, region[0], _pulls, _fits, _to_goal, effort]
	if not _kept.has(key):
		if _kept.size() == MAX_KEPT:
			_kept.erase(_kept.keys()[0])
		_kept[key] = _search(region[0], effort)
	return _kept[key].duplicate()


## `effort` is counted in cells walked over, so that a large map takes no longer.
func _search(player: int, effort: int) -> Array:
	# Each is the blocks, the player's cell, the entry before, the push, and the pushes so far.
	var entries: Array[Array] = [[_start, player, -1, Vector3i.ZERO, 0]]
	var queue: PackedInt64Array = PackedInt64Array([0] if _left(_start) < FloorPlan.FAR else [])
	var seen: Dictionary[PackedInt32Array, bool] = {}
	while queue and effort > 0:
		var number: int = -queue[-1] & (1 << ENTRY_BITS) - 1
		queue.resize(queue.size() - 1)
		var blocks: PackedInt32Array = entries[number][0]
		var region: PackedInt32Array = _flood(entries[number][1], blocks)
		effort -= region.size() + blocks.size() * 8
		var state: PackedInt32Array = _state(blocks, region)
		if seen.has(state):
			continue
		seen[state] = true
		var walk: int = _walk_left(region)
		if walk == 0 and _left(blocks) == 0:
			return _pushes_to(entries, number)
		var made: int = entries[number][4] + 1
		for index: int in blocks.size():
			for way: int in _floor.ways:
				var from: int = blocks[index]
				var to: int = _stop(from, way, blocks) if _flooded[from - way] == _floods else from
				if to == from:
					continue
				var after: PackedInt32Array = blocks.duplicate()
				after[index] = to
				var left: int = _left(after)
				if left < FloorPlan.FAR:
					var rank: int = -((made + (left + walk) * WEIGHT) << ENTRY_BITS | entries.size())
					entries.append([after, from, number, Vector3i(from, way, to), made])
					queue.insert(queue.bsearch(rank), rank)
	return []


func _pushes_to(entries: Array[Array], number: int) -> Array:
	var pushes: Array = []
	while number > 0:
		pushes.push_front(entries[number][3])
		number = entries[number][2]
	return pushes


func _state(blocks: PackedInt32Array, region: PackedInt32Array) -> PackedInt32Array:
	var state: PackedInt32Array = blocks.duplicate()
	for index: int in state.size():
		state[index] += _sorts[index] * _cells.size()
	state.sort()
	region.sort()
	state.append(region[0])
	return state


## The cells that the player can walk to, or cut its way to.
func _flood(from: int, blocks: PackedInt32Array) -> PackedInt32Array:
	_floods += 1
	for block: int in blocks:
		_flooded[block] = _floods
	var found: PackedInt32Array = PackedInt32Array([from])
	_flooded[from] = _floods
	var next: int = 0
	while next < found.size():
		for way: int in _floor.ways:
			var cell: int = found[next] + way
			if _flooded[cell] != _floods and (_cells[cell] == FloorPlan.FREE or _cells[cell] == FloorPlan.BREAKABLE):
				_flooded[cell] = _floods
				found.append(cell)
		next += 1
	for block: int in blocks:
		_flooded[block] = 0
	return found


func _holds_block(cell: int) -> bool:
	return _cells[cell] == FloorPlan.FREE or _cells[cell] == FloorPlan.HAZARD


func _stop(from: int, way: int, blocks: PackedInt32Array) -> int:
	var at: int = from
	while _holds_block(at + way) and not blocks.has(at + way) and (at == from or _slippery.has(at)):
		at += way
	return at


## A cell from which no pull leads to the plate, such as a corner, stays FAR.
func _pulls_to(ends: PackedInt32Array) -> PackedInt32Array:
	var found: PackedInt32Array = PackedInt32Array()
	found.resize(_cells.size())
	found.fill(FloorPlan.FAR)
	for cell: int in ends:
		found[cell] = 0
	var next: int = 0
	while next < ends.size():
		var cell: int = ends[next]
		next += 1
		for way: int in _floor.ways:
			if found[cell + way] == FloorPlan.FAR and _holds_block(cell + way) and _cells[cell + way * 2] != FloorPlan.WALL:
				found[cell + way] = found[cell] + 1
				ends.append(cell + way)
	return found


## About how many pushes are left, with each plate taking the nearest block that is spare. FAR if it is hopeless.
func _left(blocks: PackedInt32Array) -> int:
	var total: int = 0
	var taken: int = 0
	var useful: int = 0
	for plate: int in _pulls.size():
		var best: int = -1
		var fewest: int = FloorPlan.FAR
		for index: int in mini(blocks.size(), 62):
			var pushes: int = _pulls[plate][blocks[index]] if _fits[plate][index] else FloorPlan.FAR
			if pushes < FloorPlan.FAR:
				useful |= 1 << index
				pushes += 3 * (taken >> index & 1)
			if pushes < fewest:
				best = index
				fewest = pushes
		if best < 0:
			return FloorPlan.FAR
		taken |= 1 << best
		total += fewest
	for _plate: int in _pulls.size():
		if useful == 0:
			return FloorPlan.FAR
		useful &= useful - 1
	return total


func _walk_left(region: PackedInt32Array) -> int:
	if not _to_goal:
		return 0
	var least: int = _cells.size()
	for cell: int in region:
		least = mini(least, _to_goal[cell])
	return least
