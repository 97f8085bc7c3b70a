extends RefCounted
## Everywhere that the player can stand in a level, and which of those points it can walk between.
##
## It is made from the colliders alone and holds nothing that changes in play, so all the runs of a level share one.
## There is a point on each floor every half metre, or one for a whole block where the ground is open and level.

const Fixture := preload("fixture.gd")
const Leap := preload("leap.gd")
const Solids := preload("solids.gd")
const CELL: float = 0.5
const CELLS: int = 4
const SIDES: Array[Vector2i] = [Vector2i(1, 0), Vector2i(0, 1), Vector2i(-1, 0), Vector2i(0, -1)]
const CORNERS: Array[Vector2i] = [Vector2i(1, 1), Vector2i(-1, 1), Vector2i(-1, -1), Vector2i(1, -1)]
## Just clear of a floor.
const LIFT: Vector3 = Vector3(0, 0.05, 0)
## Ground that is wider than VAST both ways is charted only within MARGIN of everything else.
const VAST: float = 60.0
const MARGIN: float = 14.0
## What a metre costs beside a wall, beside a drop, in a trigger, and on spikes or a spring.
const BY_WALL: float = 1.4
const BY_DROP: float = 3.0
const IN_TRAP: float = 4.0
const IN_HARM: float = 40.0

var graph: AStar3D = AStar3D.new()
var solids: Solids
## The fixtures' shapes, in the same order.
var fixed: Solids
var kinds: PackedInt32Array = PackedInt32Array()
## By point. A weight above 1 means that the floor ends beside it.
var points: PackedVector3Array = PackedVector3Array()
var ceilings: PackedFloat32Array = PackedFloat32Array()
var weights: PackedFloat32Array = PackedFloat32Array()
var region_of: PackedInt32Array = PackedInt32Array()
## By region, which is as much floor as can be walked without entering or leaving a fixture: its points, the regions
## that it touches, and the fixtures that it is inside or, as -1 - index, on top of.
var regions: Array[PackedInt32Array] = []
var borders: Array[Dictionary] = []
var marks: Array[PackedInt32Array] = []

var _step: float
var _flatness: float
var _cells: Dictionary[Vector2i, PackedInt32Array] = {}
var _plain: Dictionary[Vector2i, PackedInt32Array] = {}
var _marks_of: Dictionary[int, PackedInt32Array] = {}
## Points that were moved off their cell's middle, to fit a narrow gap.
var _squeezed: Dictionary[int, bool] = {}


## `places` are where the level's entities are. `flatness` is the y of the steepest floor's normal.
func _init(fixtures: Array[Fixture], places: Array, shape: Vector2, step: float, flatness: float) -> void:
	_step = step + 0.001
	_flatness = flatness
	var area: Rect2 = _area_of(places)
	solids = Solids.new(shape)
	fixed = Solids.new(shape)
	for collider: KilnBlock in World.space.fixed:
		solids.add(collider, area)
	for fixture: Fixture in fixtures:
		fixed.add(fixture.shape, area)
		kinds.append(fixture.kind)
	for block in solids.blocks():
		_survey(block)
	for block in fixed.blocks():
		if not solids.has_any(block):
			_survey(block)
	for block: Vector2i in _plain:
		_join_block(block)
	for cell: Vector2i in _cells:
		_join_cell(cell)
	region_of.resize(points.size())
	region_of.fill(-1)
	for point: int in points.size():
		if region_of[point] < 0:
			_flood(point)


## The point on the floor at a place, within `slack` of its height; or -1.
func point_at(at: Vector3, slack: float) -> int:
	return _level_with(_cell_points(Vector2i(floori(at.x / CELL), floori(at.z / CELL))), at.y, slack)


## The points within about `reach` of a place when seen from above, on every floor.
func points_near(at: Vector3, reach: float) -> PackedInt32Array:
	var found: Dictionary[int, bool] = {}
	for x: int in range(floori((at.x - reach) / CELL), floori((at.x + reach) / CELL) + 1):
		for z: int in range(floori((at.z - reach) / CELL), floori((at.z + reach) / CELL) + 1):
			for point: int in _cell_points(Vector2i(x, z)):
				found[point] = true
	return PackedInt32Array(found.keys())


## The place on a point's floor that is nearest to another, since one point may stand for a whole block.
func place_on(point: int, toward: Vector3) -> Vector3:
	var at: Vector3 = points[point]
	if not _plain.has(Solids.block_of(at.x, at.z)):
		return at
	var half: Vector3 = Vector3(1, 0, 1) * (Solids.BLOCK / 2.0 - 0.05)
	return toward.clamp(at - half, at + half)


## Whether a region is inside a fixture of this kind.
func is_in(region: int, kind: Fixture.Kind) -> bool:
	for mark: int in marks[region]:
		if mark >= 0 and kinds[mark] == kind:
			return true
	return false


## Adds a region of one point, to which nothing can walk.
func add_island(at: Vector3) -> int:
	_add(at, INF, false)
	region_of.append(-1)
	_flood(points.size() - 1)
	return points.size() - 1


func _area_of(places: Array) -> Rect2:
	var area: Rect2 = Rect2(places[0].x, places[0].z, 0, 0)
	for place: Vector3 in places:
		area = area.expand(Vector2(place.x, place.z))
	for collider: KilnBlock in World.space.fixed:
		var box := collider.box
		if minf(box.size.x, box.size.z) < VAST:
			area = area.merge(Rect2(box.position.x, box.position.z, box.size.x, box.size.z))
	return area.grow(MARGIN)


func _survey(block: Vector2i) -> void:
	var has_fixtures: bool = fixed.has_any(block)
	if not has_fixtures and solids.is_plain(block):
		var middle: Vector2 = (Vector2(block) + Vector2(0.5, 0.5)) * Solids.BLOCK
		var first: int = points.size()
		for level: Vector2 in Solids.floors(solids.spans(middle.x, middle.y), _flatness):
			_add(Vector3(middle.x, level.x, middle.y), level.y, false)
		_plain[block] = PackedInt32Array(range(first, points.size()))
		return
	for index: int in CELLS * CELLS:
		var cell: Vector2i = block * CELLS + Vector2i(index & 3, index >> 2)
		var x: float = (cell.x + 0.5) * CELL
		var z: float = (cell.y + 0.5) * CELL
		var first: int = points.size()
		var spans: PackedVector4Array = solids.spans(x, z)
		for level: Vector2 in Solids.floors(spans, _flatness):
			_add(Vector3(x, level.x, z), level.y, has_fixtures)
		if spans.size() > 1:
			_squeeze(spans, x, z, first)
		for top: Vector4 in fixed.spans(x, z) if has_fixtures else PackedVector4Array():
			if kinds[int(top.w)] == Fixture.Kind.SOLID and solids.is_free(Vector3(x, top.y - Solids.SKIN, z)):
				_add(Vector3(x, top.y, z), INF, true)
				var on_top := PackedInt32Array([-1 - int(top.w)])
				_marks_of[points.size() - 1] = _marks_of.get(points.size() - 1, PackedInt32Array()) + on_top
		if points.size() > first:
			_cells[cell] = PackedInt32Array(range(first, points.size()))


## A passage that is little wider than the player may have no cell's middle in it.
func _squeeze(spans: PackedVector4Array, x: float, z: float, first: int) -> void:
	for ground: Vector4 in spans:
		for wall: Vector4 in spans:
			if wall.x > ground.y or wall.y <= ground.y + _step or ground.z < _flatness:
				continue
			var at: Vector3 = Vector3(x, ground.y, z)
			for out in solids.ways_out(int(wall.w), at + LIFT, CELL * 0.75):
				if not solids.is_free(at + LIFT + out + out.normalized() * CELL * 1.4):
					_add_squeezed(at + out, first)


func _add_squeezed(at: Vector3, first: int) -> void:
	for level: Vector2 in Solids.floors(solids.spans(at.x, at.z), _flatness):
		if absf(level.x - at.y) < _step and _level_with(range(first, points.size()), level.x, _step) < 0:
			_squeezed[points.size()] = true
			_add(Vector3(at.x, level.x, at.z), level.y, true)


func _add(at: Vector3, ceiling: float, may_be_marked: bool) -> void:
	if may_be_marked and not fixed.is_free(at + LIFT):
		_marks_of[points.size()] = fixed.around(at + LIFT)
	graph.add_point(points.size(), at)
	points.append(at)
	ceilings.append(ceiling)
	weights.append(1.0)


func _cell_points(cell: Vector2i) -> PackedInt32Array:
	return _cells[cell] if _cells.has(cell) else _plain.get(Vector2i(cell.x >> 2, cell.y >> 2), PackedInt32Array())


func _level_with(among: PackedInt32Array, height: float, slack: float) -> int:
	var best: int = -1
	for point: int in among:
		if absf(points[point].y - height) <= slack:
			slack = absf(points[point].y - height)
			best = point
	return best


func _join_block(block: Vector2i) -> void:
	for way: Vector2i in [SIDES[0], SIDES[1], CORNERS[0], CORNERS[1]]:
		for point: int in _plain[block] if _plain.has(block + way) else PackedInt32Array():
			var other: int = _level_with(_plain[block + way], points[point].y, Solids.SKIN)
			if other >= 0:
				graph.connect_points(point, other)


func _join_cell(cell: Vector2i) -> void:
	for point: int in _cells[cell]:
		var open: int = 0
		for side: int in 4:
			if _join(point, _cell_points(cell + SIDES[side]), false):
				open |= 1 << side
			elif solids.is_free(points[point] + Vector3(SIDES[side].x * CELL, 0.3, SIDES[side].y * CELL)):
				weights[point] = BY_DROP
			else:
				weights[point] = maxf(weights[point], BY_WALL)
		for corner: int in 2:
			_join(point, _cell_points(cell + CORNERS[corner]), open >> corner & 3 != 3)
		if open != 15:
			graph.set_point_weight_scale(point, weights[point])


## True if it can walk to any of the others.
func _join(point: int, others: PackedInt32Array, is_tight: bool) -> bool:
	var from: Vector3 = points[point]
	var is_joined: bool = false
	for other: int in others:
		var rise: float = absf(points[other].y - from.y)
		if rise > _step + CELL * 1.5:
			continue
		var is_narrow := _squeezed.has(point) or _squeezed.has(other)
		var is_simple := rise <= _step and not (is_tight or is_narrow)
		if is_simple or graph.are_points_connected(point, other) or _can_walk(from, place_on(other, from), is_narrow):
			graph.connect_points(point, other)
			is_joined = true
	return is_joined


## In small steps, which tells a slope or a flight of stairs from a ledge, and finds a wall between.
func _can_walk(from: Vector3, to: Vector3, is_narrow: bool) -> bool:
	var height: float = from.y
	var parts: int = 2 if absf(to.y - from.y) <= _step else 4
	for part: int in range(1, parts):
		var at: Vector3 = from.lerp(to, float(part) / parts)
		var next: float = INF
		for level: Vector2 in Solids.floors(solids.spans(at.x, at.z), _flatness):
			next = level.x if absf(level.x - height) <= _step else next
		if next == INF:
			return is_narrow and _can_slide(from, to)
		height = next
	return absf(to.y - height) <= _step


## The way into a narrow gap is round its corner, so this takes the steps as the player would.
func _can_slide(from: Vector3, to: Vector3) -> bool:
	var stride := KilnStride.new()
	var motion := Leap.at_rest(from)
	var all := World.space.of_entities
	World.space.of_entities = []
	for _tick in 12:
		motion.velocity = ((to - motion.position) * Vector3(1, 0, 1)).limit_length(0.2)
		stride.take(motion, 1.0)
	World.space.of_entities = all
	return motion.position.distance_to(to) < 0.1


func _flood(seed_point: int) -> void:
	var region: int = regions.size()
	var mark: PackedInt32Array = _marks_of.get(seed_point, PackedInt32Array())
	var found: PackedInt32Array = PackedInt32Array([seed_point])
	borders.append({})
	marks.append(mark)
	region_of[seed_point] = region
	var is_harmful: bool = is_in(region, Fixture.Kind.HAZARD) or is_in(region, Fixture.Kind.SPRING)
	var index: int = 0
	while index < found.size():
		var point: int = found[index]
		index += 1
		for other: int in graph.get_point_connections(point):
			if region_of[other] == region:
				continue
			if region_of[other] >= 0:
				borders[region][region_of[other]] = true
				borders[region_of[other]][region] = true
			elif _marks_of.get(other, mark) == mark if _marks_of.has(other) else mark.is_empty():
				region_of[other] = region
				found.append(other)
	regions.append(found)
	for point in found if is_in(region, Fixture.Kind.TRAP) else PackedInt32Array():
		graph.set_point_weight_scale(point, IN_TRAP)
	for point in found if is_harmful else PackedInt32Array():
		graph.set_point_weight_scale(point, IN_HARM)
		for other: int in graph.get_point_connections(point):
			weights[other] = BY_DROP
			graph.set_point_weight_scale(other, maxf(graph.get_point_weight_scale(other), BY_DROP))
