extends KilnFooting
## Water that can be swum through from any place in it to any other. Its places are half a tile apart.

const Pool: GDScript = preload("pool.gd")
const WAYS: Array[Vector2i] = [Vector2i.UP, Vector2i.LEFT, Vector2i.RIGHT, Vector2i.DOWN]
## How many steps it would go to avoid one close to something that hurts.
const WARY_WEIGHT: float = 4.0

var _step: float
var _places: Dictionary[Vector2i, bool] = {}
## The places at its bounds, and those of them that have air beside them.
var _bounds: PackedVector2Array = PackedVector2Array()
var _rim: PackedVector2Array = PackedVector2Array()
var _search: AStarGrid2D = AStarGrid2D.new()


## `is_safe` takes a position and a margin, and says whether nothing hurts there.
static func all_in(terrain: KilnTerrain, half: Vector2, is_safe: Callable) -> Array[KilnFooting]:
	var step: float = terrain.tile_size / 2.0
	var open: Dictionary[Vector2i, bool] = {}
	for index: int in terrain.cells.size():
		if terrain.cells[index] & (KilnTerrain.FELT | KilnTerrain.SLOPE):
			for corner: Vector2i in [Vector2i.ZERO, Vector2i.RIGHT, Vector2i.DOWN, Vector2i.ONE]:
				@warning_ignore("integer_division")
				var place: Vector2i = Vector2i(index % terrain.columns, index / terrain.columns) * 2 + corner
				var at: Vector2 = place * step
				var is_wet: bool = KilnFootings.is_wet(terrain, at) and KilnFootings.is_wet(terrain, at + Vector2.LEFT)
				if is_wet and terrain.is_free(at, half) and is_safe.call(at, 1.0):
					open[place] = true
	var pools: Array[KilnFooting] = []
	for first: Vector2i in open.keys():
		var places: Array[Vector2i] = []
		if open.erase(first):
			places.append(first)
			var next: int = 0
			while next < places.size():
				for way: Vector2i in WAYS:
					if open.erase(places[next] + way):
						places.append(places[next] + way)
				next += 1
			pools.append(Pool.new(places, terrain, half, is_safe))
	return pools


func _init(places: Array[Vector2i], terrain: KilnTerrain, half: Vector2, is_safe: Callable) -> void:
	_step = terrain.tile_size / 2.0
	super(Kind.WATER, Rect2(places[0] * _step, Vector2.ZERO))
	for place: Vector2i in places:
		_places[place] = true
		span = span.expand(place * _step)
	_search.region = Rect2i((span.position / _step).round(), (span.size / _step).round() + Vector2.ONE)
	_search.cell_size = Vector2(_step, _step)
	_search.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_ONLY_IF_NO_OBSTACLES
	_search.update()
	_search.fill_solid_region(_search.region)
	for place: Vector2i in places:
		var at: Vector2 = place * _step
		_search.set_point_solid(place, false)
		_search.set_point_weight_scale(place, 1.0 if is_safe.call(at, _step) else WARY_WEIGHT)
		var outward: Array[Vector2i] = WAYS.filter(func(way: Vector2i) -> bool: return not _places.has(place + way))
		if outward:
			_bounds.append(at)
		for way: Vector2i in outward:
			# Under a low roof, or up a beach, there is no room for a whole step.
			var beyond: Vector2 = at + Vector2(way) * (1.0 if way == Vector2i.UP else _step + 1.0)
			if not KilnFootings.is_wet(terrain, beyond) and terrain.is_free(beyond, half):
				_rim.append(at)
				break


func nearest(point: Vector2, _inset: float = 0.0) -> Vector2:
	var place: Vector2i = Vector2i((point.clamp(span.position, span.end) / _step).round())
	return place * _step if _places.has(place) else _closest(_bounds, point)


func place_in(area: Rect2) -> Vector2:
	var place: Vector2 = nearest(area.get_center())
	var inside: Vector2 = place.clamp(area.position + Vector2.ONE, area.end - Vector2.ONE)
	var is_near: bool = inside.distance_to(place) < _step * 0.75
	return inside if is_near and KilnFootings.is_wet(World.terrain, inside) else Vector2.INF


func way_out(toward: Vector2) -> Vector2:
	return _closest(_rim if _rim else _bounds, toward)


func way_between(from: Vector2, to: Vector2) -> PackedVector2Array:
	var first: Vector2i = Vector2i((nearest(from) / _step).round())
	var points: PackedVector2Array = _search.get_point_path(first, Vector2i((nearest(to) / _step).round()))
	var corners: PackedVector2Array = PackedVector2Array()
	for point: int in range(1, points.size() - 1):
		if not (points[point] - points[point - 1]).is_equal_approx(points[point + 1] - points[point]):
			corners.append(points[point])
	corners.append(to)
	return corners


func _closest(points: PackedVector2Array, to: Vector2) -> Vector2:
	var best: Vector2 = points[0]
	for point: Vector2 in points:
		if point.distance_squared_to(to) < best.distance_squared_to(to):
			best = point
	return best
