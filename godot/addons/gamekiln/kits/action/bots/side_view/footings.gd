class_name KilnFootings
extends RefCounted
## Finds all the footings in a terrain, and the one that a body is on.

## At least this much of the body stays over the ground, and this far from a hazard or a spring.
const GRIP: float = 3.0
## Walls of fewer tiles are simply jumped.
const LOWEST_WALL: int = 3
## Places on a wall are this far apart.
const WALL_STEP: float = 16.0
## Only a level with slopes or water needs these, so they are compiled then.
const HILL: String = "res://addons/gamekiln/kits/action/bots/side_view/hill.gd"
const POOL: String = "res://addons/gamekiln/kits/action/bots/side_view/pool.gd"

## Of a wall only the face is here; places on it are made as they are reached.
var all: Array[KilnFooting] = []

var _terrain: KilnTerrain
var _half: Vector2 = World.player.motion.half
var _ground_at: Dictionary[int, Array] = {}
var _others: Array[KilnFooting] = []
var _wall_places: Dictionary[Vector2i, KilnFooting] = {}
var _hills: Array[KilnFooting] = []
var _pools: Array[KilnFooting] = []
var _hazards: Array[Rect2]
var _bearable: int


## Whether a body with its centre there swims.
static func is_wet(terrain: KilnTerrain, at: Vector2) -> bool:
	var kind: KilnTileKind = terrain.kind_at_point(at)
	return kind.swim or (kind.slope != Vector2.ZERO and terrain.kind_at_point(at - Vector2(0, terrain.tile_size)).swim)


## Tiles that do more damage than is `bearable` are kept off, as the hazards are.
func _init(
	terrain: KilnTerrain,
	hazards: Array[Rect2],
	bearable: int,
	fragile: Array[KilnBlock],
	stations: Dictionary[KilnBlock, PackedVector2Array],
	clings: bool
) -> void:
	_terrain = terrain
	_hazards = hazards
	_bearable = bearable
	var obstacles: Array[Rect2] = []
	for hazard: Rect2 in hazards:
		obstacles.append(hazard.grow_individual(GRIP, 0, GRIP, 0))
	var ladders: Array[Rect2] = _ladders()
	var tops: Dictionary[float, Array] = _tile_tops()
	for block: KilnBlock in terrain.blocks:
		var around: Rect2 = block.rect.grow_individual(_half.x, _half.y - 0.1, _half.x, _half.y - 0.1)
		if stations.has(block):
			_add_stations(block, stations[block])
		elif block.enabled and block.kind == KilnBlock.Kind.SPRING:
			obstacles.append(around.grow_individual(GRIP, 0.2, GRIP, 0))
			var foot: Vector2 = Vector2(block.rect.get_center().x, block.rect.end.y - _half.y)
			_add(KilnFooting.Kind.SPRING, Rect2(foot, Vector2.ZERO)).block = block
		elif block.enabled and block.kind != KilnBlock.Kind.LADDER:
			tops.get_or_add(block.rect.position.y, []).append(Vector2(block.rect.position.x, block.rect.end.x))
			if block.kind == KilnBlock.Kind.SOLID:
				obstacles.append(around)
	for ladder: Rect2 in ladders:
		tops.get_or_add(ladder.position.y, []).append(Vector2(ladder.position.x, ladder.end.x))
		_add(KilnFooting.Kind.LADDER, Rect2(ladder.get_center().x, ladder.position.y - _half.y, 0, ladder.size.y))
	var level_obstacles: Array[Rect2] = obstacles + _unfit_tiles()
	var lines: Array[PackedVector2Array] = []
	for top: float in tops:
		lines.append_array(_level_lines(top, tops[top], level_obstacles))
	if terrain.present & KilnTerrain.SLOPE:
		var hill: GDScript = load(HILL)
		lines.append_array(hill.over_slopes(terrain, _half, _is_dry_land.bind(obstacles)))
		lines = hill.joined(lines)
	for line: PackedVector2Array in lines:
		_add_ground(line, fragile)
	if terrain.present & KilnTerrain.FELT:
		for pool: KilnFooting in load(POOL).all_in(terrain, _half, _is_safe):
			_file(pool, _pools)
	if clings:
		_add_walls()


func under(body: KilnMotion, clings: bool) -> KilnFooting:
	var candidates: Array = _others
	var kind: KilnFooting.Kind = KilnFooting.Kind.GROUND
	if body.events & KilnMotion.SPRUNG:
		kind = KilnFooting.Kind.SPRING
	elif body.climbing:
		kind = KilnFooting.Kind.LADDER
	elif body.swimming:
		return null if body.jumping else pool_at(body.position)
	elif not body.on_floor:
		if not (clings and body.wall_side != 0):
			return null
		kind = KilnFooting.Kind.WALL
	elif not (body.ground and _others.any(func(other: KilnFooting) -> bool: return other.block == body.ground)):
		candidates = _ground_at.get(roundi(body.position.y), [])
		candidates = candidates + _hills if _hills else candidates
	var best: KilnFooting
	var closest: float = 0.6 if kind == KilnFooting.Kind.WALL else GRIP * 2.0 if candidates != _others else INF
	for footing: KilnFooting in candidates:
		var distance: float = footing.nearest(body.position).distance_to(body.position)
		if footing.kind == kind and distance < closest and (not footing.is_moving() or footing.block == body.ground):
			best = footing
			closest = distance
	return _place_on(best, body.position.y) if best and kind == KilnFooting.Kind.WALL else best


func pool_at(at: Vector2) -> KilnFooting:
	var best: KilnFooting
	var closest: float = _terrain.tile_size
	for pool: KilnFooting in _pools:
		var distance: float = pool.nearest(at).distance_to(at) if pool.span.grow(closest).has_point(at) else INF
		if distance < closest:
			best = pool
			closest = distance
	return best


func _place_on(face: KilnFooting, y: float) -> KilnFooting:
	var key: Vector2i = Vector2i(face.index, ceili(y / WALL_STEP))
	if not _wall_places.has(key):
		var at: Vector2 = Vector2(face.span.position.x, minf(key.y * WALL_STEP, face.span.end.y))
		var place: KilnFooting = KilnFooting.new(KilnFooting.Kind.WALL, Rect2(at, Vector2.ZERO))
		place.face = face
		place.side = face.side
		place.index = -1 - key.x - key.y * all.size()
		_wall_places[key] = place
	return _wall_places[key]


func _add(kind: KilnFooting.Kind, span: Rect2) -> KilnFooting:
	return _file(KilnFooting.new(kind, span), _others)


func _file(footing: KilnFooting, among: Array) -> KilnFooting:
	footing.index = all.size()
	all.append(footing)
	among.append(footing)
	return footing


func _is_safe(at: Vector2, margin: float) -> bool:
	if _terrain.damage_at(at, _half + Vector2(margin, margin)) > _bearable:
		return false
	return not _hazards.any(func(hazard: Rect2) -> bool: return hazard.grow(margin).has_point(at))


func _is_dry_land(at: Vector2, obstacles: Array[Rect2]) -> bool:
	if is_wet(_terrain, at) or not _is_safe(at, GRIP):
		return false
	return not obstacles.any(func(box: Rect2) -> bool: return box.has_point(at))


## The boxes in which the player's centre is in water or hurt by a tile, and so does not stand on level ground.
func _unfit_tiles() -> Array[Rect2]:
	var boxes: Array[Rect2] = []
	var size: float = _terrain.tile_size
	var core: Vector2 = _half - Vector2.ONE * minf(_half.x, _half.y) * 2.0 * KilnTileEffects.GRAZE
	for index: int in _terrain.cells.size() if _terrain.present & (KilnTerrain.FELT | KilnTerrain.HURTS) else 0:
		if not _terrain.cells[index] & (KilnTerrain.FELT | KilnTerrain.HURTS):
			continue
		var kind: KilnTileKind = _terrain.kind_of(index)
		var tile: Rect2 = Rect2(index % _terrain.columns * size, floorf(index / float(_terrain.columns)) * size, size, size)
		var reaches: Array[Vector2] = []
		if kind.damage > _bearable and kind.flags & KilnTerrain.GROUND:
			reaches = [Vector2(_half.x + 1.0, core.y), Vector2(core.x, _half.y + 1.0)]
		elif kind.damage > _bearable:
			reaches = [core]
		elif kind.swim:
			reaches = [Vector2(0, KilnTerrain.SKIN)]
		for reach: Vector2 in reaches:
			boxes.append(tile.grow_individual(reach.x + GRIP, reach.y, reach.x + GRIP, reach.y))
	return boxes


## The left and right ends of each tile that can be stood on, by the height of its top.
func _tile_tops() -> Dictionary[float, Array]:
	var tops: Dictionary[float, Array] = {}
	var size: float = _terrain.tile_size
	var cells: PackedByteArray = _terrain.cells
	var columns: int = _terrain.columns
	for index: int in range(columns, cells.size()):
		if cells[index] & KilnTerrain.FLOOR and not cells[index - columns] & KilnTerrain.SOLID:
			var left: float = index % columns * size
			tops.get_or_add(floorf(index / float(columns)) * size, []).append(Vector2(left, left + size))
	if _terrain.bottom_is_wall:
		tops[_terrain.height] = [Vector2(0, _terrain.width)]
	return tops


func _add_ground(line: PackedVector2Array, fragile: Array[KilnBlock]) -> void:
	var footing: KilnFooting
	if line.size() > 2 or line[0].y != line[-1].y:
		footing = _file(load(HILL).new(line), _hills)
	else:
		footing = KilnFooting.new(KilnFooting.Kind.GROUND, Rect2(line[0], line[-1] - line[0]))
		_file(footing, _ground_at.get_or_add(roundi(line[0].y), []))
	var feet: Rect2 = Rect2(footing.span.position + Vector2(0, _half.y + 1.0), footing.span.size + Vector2.DOWN)
	footing.is_fragile = fragile.any(func(block: KilnBlock) -> bool: return block.rect.intersects(feet))


## The two ends of each stretch that the player's centre can walk along, on ground at one height.
func _level_lines(top: float, pieces: Array, obstacles: Array[Rect2]) -> Array[PackedVector2Array]:
	var lines: Array[PackedVector2Array] = []
	var y: float = top - _half.y
	var overhang: float = maxf(_half.x - GRIP, 0.0)
	var stretches: Array[Vector2] = []
	pieces.sort()
	for piece: Vector2 in pieces:
		if stretches and piece.x - overhang <= stretches[-1].y:
			stretches[-1].y = maxf(stretches[-1].y, piece.y + overhang)
		else:
			stretches.append(Vector2(piece.x - overhang, piece.y + overhang))
	var level: Array[Rect2] = obstacles.filter(func(box: Rect2) -> bool: return box.position.y < y and box.end.y > y)
	for stretch: Vector2 in stretches:
		var left: float = stretch.x
		for cut: Vector2 in _cuts(stretch, y, level):
			if minf(cut.x, stretch.y) >= left:
				lines.append(PackedVector2Array([Vector2(left, y), Vector2(minf(cut.x, stretch.y), y)]))
			left = maxf(left, cut.y)
	return lines


## The ranges of x in which the body cannot be at this height, in order. The last has no end.
func _cuts(stretch: Vector2, y: float, obstacles: Array[Rect2]) -> Array[Vector2]:
	var size: float = _terrain.tile_size
	var cuts: Array[Vector2] = [Vector2(stretch.y, INF)]
	for box: Rect2 in obstacles:
		if box.end.x > stretch.x and box.position.x < stretch.y:
			cuts.append(Vector2(box.position.x, box.end.x))
	for row: int in range(floori((y - _half.y + 0.1) / size), floori((y + _half.y - 0.1) / size) + 1):
		for column: int in range(floori((stretch.x - _half.x) / size), floori((stretch.y + _half.x) / size) + 1):
			if _terrain.tile(column, row) == KilnTerrain.SOLID:
				cuts.append(Vector2(column * size - _half.x, (column + 1) * size + _half.x))
	cuts.sort()
	return cuts


func _add_stations(block: KilnBlock, centres: PackedVector2Array) -> void:
	for centre: Vector2 in centres:
		var rect: Rect2 = Rect2(centre - block.rect.size / 2.0, block.rect.size)
		var footing: KilnFooting = _add(
			KilnFooting.Kind.GROUND, Rect2(rect.position.x, rect.position.y - _half.y, rect.size.x, 0)
		)
		footing.block = block
		footing.station = rect


## Columns of ladder pieces, each joined into one.
func _ladders() -> Array[Rect2]:
	var ladders: Array[Rect2] = []
	for block: KilnBlock in _terrain.blocks:
		if block.enabled and block.kind == KilnBlock.Kind.LADDER:
			var reach: Rect2 = block.rect.grow_individual(-1, 1, -1, 1)
			var above: int = ladders.find_custom(func(ladder: Rect2) -> bool: return ladder.intersects(reach))
			if above < 0:
				ladders.append(block.rect)
			else:
				ladders[above] = ladders[above].merge(block.rect)
	return ladders


func _add_walls() -> void:
	var size: float = _terrain.tile_size
	for column: int in _terrain.columns:
		for side: int in [-1, 1]:
			var first: int = 0
			for row: int in _terrain.rows + 1:
				var is_open: bool = row < _terrain.rows and _terrain.tile(column, row) != KilnTerrain.SOLID
				if is_open and _terrain.tile(column + side, row) == KilnTerrain.SOLID:
					continue
				if row - first >= LOWEST_WALL:
					var x: float = (column + 0.5 + side / 2.0) * size - side * _half.x
					_add(KilnFooting.Kind.WALL, Rect2(x, first * size - _half.y, 0, (row - first) * size + _half.y)).side = side
				first = row + 1
