extends RefCounted
## The level as cells, for planning pushes and cuts. A cell is an index, with a rim of wall all round.

const FREE: int = 0
const WALL: int = 1
## A block may go there, and the player should not.
const HAZARD: int = 2
## The player can cut through.
const BREAKABLE: int = 3
const FAR: int = 1 << 20

var cells: PackedByteArray = PackedByteArray()
var width: int
var ways: PackedInt32Array
## The blocks that fit a cell and can be pushed now.
var blocks: Array[Entity] = []

var _tile: float = World.terrain.tile_size


## `breaks` says whether the player can break a kind of tile. `hazards` are boxes for the player's centre.
func _init(breaks: Callable, hazards: Array[Rect2]) -> void:
	var terrain: KilnTerrain = World.terrain
	width = terrain.columns + 2
	ways = PackedInt32Array([1, -1, width, -width])
	cells.resize(width * (terrain.rows + 2))
	cells.fill(WALL)
	for index: int in terrain.cells.size():
		var flags: int = terrain.cells[index]
		var kind: int = HAZARD if flags & KilnTerrain.HURTS else FREE
		if flags & (KilnTerrain.SOLID | KilnTerrain.STOPS_FEET):
			kind = BREAKABLE if flags & KilnTerrain.BREAKS and breaks.call(terrain.kind_of(index)) else WALL
		cells[(index / terrain.columns + 1) * width + index % terrain.columns + 1] = kind
	for hazard: Rect2 in hazards:
		for cell: int in under(hazard):
			cells[cell] = HAZARD if cells[cell] == FREE and hazard.has_point(middle(cell)) else cells[cell]
	for block: KilnBlock in terrain.blocks:
		if not block.enabled or block.kind != KilnBlock.Kind.SOLID:
			continue
		var pushable: Component = KilnTraits.part(block.entity, "push")
		var fits: bool = Game.main.side_view or maxf(block.rect.size.x, block.rect.size.y) <= _tile + 0.1
		if pushable and pushable.get(&"enabled") != false and fits:
			blocks.append(block.entity)
		else:
			for cell: int in under(block.rect.grow(-1.0)):
				cells[cell] = WALL


func cell_at(point: Vector2) -> int:
	var cell: Vector2i = World.cell_at(point).clamp(Vector2i.ZERO, Vector2i(World.terrain.columns, World.terrain.rows))
	return (cell.y + 1) * width + cell.x + 1


func middle(cell: int) -> Vector2:
	return World.middle_of(Vector2i(cell % width - 1, cell / width - 1))


func box_of(cell: int) -> Rect2:
	return Rect2(middle(cell), Vector2.ZERO).grow(_tile / 2.0)


## One of `ways`, as a direction.
func vector(way: int) -> Vector2:
	return Vector2(way, 0) if absi(way) == 1 else Vector2(0, signi(way))


func under(box: Rect2) -> PackedInt32Array:
	var found: PackedInt32Array = PackedInt32Array()
	var span: Rect2i = World.terrain.cells_under(box)
	for row: int in range(span.position.y, span.end.y):
		for column: int in range(span.position.x, span.end.x):
			found.append((row + 1) * width + column + 1)
	return found


## The open cells from which one of the objectives is touched.
func ends_of(objectives: Array[KilnObjective]) -> PackedInt32Array:
	var found: PackedInt32Array = PackedInt32Array()
	for objective: KilnObjective in objectives:
		var area: Rect2 = objective.touch_area(World.player.motion.half)
		var inner: Vector2 = area.size.min(World.player.size) / 2.0 - Vector2(0.1, 0.1)
		var covered: PackedInt32Array = under(area.grow_individual(-inner.x, -inner.y, -inner.x, -inner.y))
		for cell: int in covered:
			if cells[cell] != WALL:
				found.append(cell)
			elif objective.target.block:
				for way: int in ways:
					found.append_array([cell + way] if cells[cell + way] != WALL else [])
	return found


## The cost of going from each cell to one of `ends`, where a breakable one costs `cutting` steps.
func distances(ends: PackedInt32Array, cutting: int, minds_blocks: bool) -> PackedInt32Array:
	var open: PackedByteArray = cells.duplicate()
	for block: Entity in blocks if minds_blocks else []:
		open[cell_at(block.position)] = WALL
	var found: PackedInt32Array = PackedInt32Array()
	found.resize(cells.size())
	found.fill(FAR)
	var queue: PackedInt32Array = ends.duplicate()
	for cell: int in ends:
		found[cell] = 0
	var next: int = 0
	while next < queue.size():
		var cell: int = queue[next]
		next += 1
		var cost: int = found[cell] + (cutting if cells[cell] == BREAKABLE else 1)
		for way: int in ways:
			if found[cell + way] > cost and (open[cell + way] == FREE or open[cell + way] == BREAKABLE):
				found[cell + way] = cost
				queue.append(cell + way)
	return found


## Where the player's centre is when it is in a cell: from the side, on its floor.
func stand(cell: int) -> Vector2:
	return middle(cell) + Vector2(0, _tile / 2.0 - World.player.motion.half.y if Game.main.side_view else 0.0)


func can_stand(cell: int) -> bool:
	if cell < 0 or cell >= cells.size() or cells[cell] != FREE:
		return false
	var has_floor: bool = not Game.main.side_view or World.terrain.supports(middle(cell) + Vector2(0, _tile / 2.0 + 1.0))
	return has_floor and World.terrain.is_free(stand(cell), World.player.motion.half)
