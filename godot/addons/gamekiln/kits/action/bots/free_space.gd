class_name KilnFreeSpace
extends RefCounted
## The points, half a tile apart, at which the player fits and is not hurt, and the paths between them.

const HAZARD_MARGIN: float = 5.0
## How many steps it would go to avoid one on a tile that hurts, or on a door.
const HURT_WEIGHT: float = 40.0
const MAX_KEPT: int = 16

static var _kept: Dictionary[Array, KilnFreeSpace] = {}

var step: float

var _search: AStarGrid2D = AStarGrid2D.new()


## The grid of the level as it stands. Runs in one process share them.
static func current(hazards: Array[Rect2], doors: Array[Rect2]) -> KilnFreeSpace:
	var solids: Array[Rect2] = []
	for block: KilnBlock in World.terrain.blocks:
		if block.enabled and block.kind == KilnBlock.Kind.SOLID and not block.shift:
			solids.append(block.rect)
	var key: Array = [GameState.level, solids, hazards, doors, World.terrain.changed_kinds(), World.player.motion.flies]
	if not _kept.has(key):
		if _kept.size() == MAX_KEPT:
			_kept.erase(_kept.keys()[0])
		_kept[key] = KilnFreeSpace.new(solids, hazards)
		for door: Rect2 in doors:
			_kept[key]._search.fill_weight_scale_region(_kept[key]._points_in(door), HURT_WEIGHT)
	return _kept[key]


## With `walls_only`, slopes and what slows or hurts are as good as air.
func _init(solids: Array[Rect2], hazards: Array[Rect2], walls_only: bool = false) -> void:
	var terrain: KilnTerrain = World.terrain
	var half: Vector2 = World.player.motion.half
	var size: float = terrain.tile_size
	step = size / 2.0
	_search.region = Rect2i(0, 0, terrain.columns * 2 + 1, terrain.rows * 2 + 1)
	_search.cell_size = Vector2(step, step)
	_search.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	_search.default_estimate_heuristic = AStarGrid2D.HEURISTIC_OCTILE
	_search.update()
	var walls: Array[Rect2] = solids.duplicate()
	for row: int in range(-1, terrain.rows + 1):
		for column: int in range(-1, terrain.columns + 1):
			if terrain.tile(column, row) == KilnTerrain.SOLID and not _is_flown_over(terrain, column, row):
				if not (walls_only and terrain.present and terrain.kind_at_point(Vector2(column + 0.5, row + 0.5) * size).slope):
					walls.append(Rect2(column * size, row * size, size, size))
	if terrain.present & (KilnTerrain.FELT | KilnTerrain.HURTS) and not (walls_only or World.player.motion.flies):
		_weigh_tiles(terrain, half)
	for wall: Rect2 in walls:
		_search.fill_solid_region(_points_in(wall.grow_individual(half.x, half.y, half.x, half.y).grow(-0.1)))
	for hazard: Rect2 in hazards:
		_search.fill_weight_scale_region(_points_in(hazard.grow(step)), 3.0)
		_search.fill_solid_region(_points_in(hazard.grow(minf(HAZARD_MARGIN, step / 4.0))))


## The points from a position to an area, or none if there is no way.
func path(from: Vector2, area: Rect2) -> PackedVector2Array:
	var start: Vector2i = _nearest(from, Rect2(from, Vector2.ZERO).grow(step * 3.0))
	if start.x < 0:
		return PackedVector2Array()
	var around: Rect2 = area.grow(step * 0.9)
	var end: Vector2i = _nearest(area.get_center(), around)
	# A door has a side that cannot be reached, so the closest point that can be is good enough.
	var points: PackedVector2Array = _search.get_point_path(start, end, true) if end.x >= 0 else PackedVector2Array()
	return points if points and around.has_point(points[-1]) else PackedVector2Array()


func is_open(point: Vector2) -> bool:
	var nearest: Vector2i = Vector2i((point / step).round())
	return _search.is_in_boundsv(nearest) and not _search.is_point_solid(nearest)


## The share of the ground around a point that is open.
func openness(point: Vector2) -> float:
	var open: int = 0
	for eighth: int in 8:
		open += int(is_open(point + Vector2.from_angle(eighth * TAU / 8.0) * step * (4.0 + eighth % 2 * 3.0)))
	return open / 8.0


func _is_flown_over(terrain: KilnTerrain, column: int, row: int) -> bool:
	return World.player.motion.flies and terrain.kind_at_point(World.middle_of(Vector2i(column, row))).stops_feet


## A way goes round what is slow or hurts, if it can, and never through what kills.
func _weigh_tiles(terrain: KilnTerrain, half: Vector2) -> void:
	var health: Health = World.player.component(&"Health") as Health
	var deadly: int = health.max_health if health else 1 << 20
	for y: int in _search.region.size.y:
		for x: int in _search.region.size.x:
			var point: Vector2 = Vector2(x, y) * step
			var kind: KilnTileKind = terrain.kind_at_point(point)
			var weight: float = maxf(1.0 / kind.speed, 1.0) + (1.0 if kind.push else 0.0)
			var damage: int = terrain.damage_at(point, half)
			if damage >= deadly:
				_search.set_point_solid(Vector2i(x, y))
			elif damage:
				weight *= HURT_WEIGHT
			elif terrain.damage_at(point, half + Vector2(step, step)):
				weight *= 3.0
			_search.set_point_weight_scale(Vector2i(x, y), weight)


func _nearest(to: Vector2, within: Rect2) -> Vector2i:
	var best: Vector2i = Vector2i((to / step).round())
	if _search.is_in_boundsv(best) and not _search.is_point_solid(best):
		return best
	best = Vector2i(-1, -1)
	var closest: float = INF
	var points: Rect2i = _points_in(within)
	for y: int in range(points.position.y, points.end.y):
		for x: int in range(points.position.x, points.end.x):
			var distance: float = to.distance_to(Vector2(x, y) * step)
			if distance < closest and not _search.is_point_solid(Vector2i(x, y)):
				closest = distance
				best = Vector2i(x, y)
	return best


func _points_in(box: Rect2) -> Rect2i:
	var first: Vector2i = Vector2i((box.position / step).ceil())
	var size: Vector2i = (Vector2i((box.end / step).floor()) - first + Vector2i.ONE).maxi(0)
	return Rect2i(first, size).intersection(_search.region)
