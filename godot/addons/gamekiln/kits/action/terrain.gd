class_name KilnTerrain
extends RefCounted
## The level's grid and the blocks in it: what is where. KilnSweep moves bodies through it.
## @api_name World.terrain

const EMPTY: int = 0
const SOLID: int = 1
const ONEWAY: int = 2
## Set in a cell that some block covers.
const HAS_BLOCK: int = 4
## Boxes this close count as touching, not overlapping. It covers 32-bit rounding at the far end of a large map.
const SKIN: float = 0.05

## The width of the map, in cells. @api
var columns: int
## Its height, in cells. @api
var rows: int
## The side of a cell, in pixels. @api
var tile_size: float
var width: float
var height: float
var bottom_is_wall: bool
## In pixels a second, each second. @api
var gravity: float = 0.0
## One byte per cell, row by row.
var cells: PackedByteArray
var blocks: Array[KilnBlock] = []
## The blocks that cover each cell, by the cell's index.
var blocks_in: Dictionary[int, Array] = {}
## Whether there is any ladder or spring to look for.
var has_fixtures: bool = false
## Not zero for each cell that holds a tile or has ever held a block.
var ever_filled: PackedByteArray
## Counts the cells that blocks have entered for the first time. A moving platform adds nothing after one round trip.
var revision: int = 0
## KilnClearance's answers for this revision: the open cells around each span of cells.
var open_spans: Dictionary[Rect2i, Rect2i] = {}


func _init(size: Vector2i, tile_pixels: int, tiles: PackedByteArray, closed_bottom: bool) -> void:
	columns = size.x
	rows = size.y
	tile_size = tile_pixels
	width = columns * tile_size
	height = rows * tile_size
	cells = tiles.duplicate()
	ever_filled = tiles.duplicate()
	bottom_is_wall = closed_bottom


## KilnTerrain.EMPTY, SOLID or ONEWAY. Beyond the map there is wall, except under an open bottom. @api
func tile(column: int, row: int) -> int:
	if column < 0 or column >= columns or row < 0:
		return SOLID
	if row >= rows:
		return SOLID if bottom_is_wall else EMPTY
	return cells[row * columns + column] & (SOLID | ONEWAY)


func add_block(entity: Entity, rect: Rect2, kind: KilnBlock.Kind) -> KilnBlock:
	var block: KilnBlock = KilnBlock.new()
	block.entity = entity
	block.rect = rect
	block.kind = kind
	has_fixtures = has_fixtures or kind >= KilnBlock.Kind.LADDER
	blocks.append(block)
	_file(block)
	return block


func move_block(block: KilnBlock, rect: Rect2) -> void:
	block.shift = rect.position - block.rect.position
	block.rect = rect
	if cells_under(rect.grow(SKIN)) != block.cells:
		_unfile(block)
		_file(block)


func remove_block(block: KilnBlock) -> void:
	block.enabled = false
	blocks.erase(block)
	_unfile(block)


## The first enabled block of a kind that overlaps the box, or null.
func block_at(box: Rect2, kind: KilnBlock.Kind) -> KilnBlock:
	var span: Rect2i = cells_under(box)
	for row: int in range(span.position.y, span.end.y):
		for index: int in range(row * columns + span.position.x, row * columns + span.end.x):
			if cells[index] & HAS_BLOCK:
				for block: KilnBlock in blocks_in[index]:
					if block.kind == kind and block.enabled and block.rect.intersects(box):
						return block
	return null


## True if a box there is inside the map's walls and overlaps nothing solid. @api
func is_free(centre: Vector2, half: Vector2) -> bool:
	var box: Rect2 = Rect2(centre - half, half * 2.0).grow(-SKIN)
	if box.position.x < 0.0 or box.position.y < 0.0 or box.end.x > width or (bottom_is_wall and box.end.y > height):
		return false
	var span: Rect2i = cells_under(box)
	var found: int = 0
	for row: int in range(span.position.y, span.end.y):
		for index: int in range(row * columns + span.position.x, row * columns + span.end.x):
			found |= cells[index]
	return not (found & SOLID or (found & HAS_BLOCK and block_at(box, KilnBlock.Kind.SOLID)))


## The point itself if a box fits there, else a close one where it does, else the point itself. @api
func nearest_free(centre: Vector2, half: Vector2) -> Vector2:
	if is_free(centre, half):
		return centre
	var ways: Array[Vector2] = [Vector2.UP, Vector2.LEFT, Vector2.RIGHT, Vector2.DOWN]
	ways.append_array([Vector2(-1, -1), Vector2(1, -1), Vector2(-1, 1), Vector2(1, 1)])
	var distance: float = 1.0
	while distance < tile_size * 8.0 + half.x + half.y:
		for way: Vector2 in ways:
			var spot: Vector2 = centre + way * distance
			if spot.y < height and is_free(spot, half):
				return spot
		distance += 1.0 if distance < tile_size else tile_size / 8.0
	return centre


## True if something to stand on is at the point. @api
func supports(point: Vector2) -> bool:
	if point.x < 0.0 or point.x >= width or point.y < 0.0 or point.y >= height:
		return bottom_is_wall
	var index: int = int(point.y / tile_size) * columns + int(point.x / tile_size)
	var cell: int = cells[index]
	if cell == HAS_BLOCK:
		for block: KilnBlock in blocks_in[index]:
			if block.enabled and block.kind != KilnBlock.Kind.SPRING and block.rect.has_point(point):
				return true
		return false
	return cell != EMPTY


## True if no wall or solid block is between two points. Blocks that hold either end do not count. @api
func line_is_clear(from: Vector2, to: Vector2) -> bool:
	var cell: Vector2i = Vector2i((from / tile_size).floor())
	var last: Vector2i = Vector2i((to / tile_size).floor())
	var along: Vector2 = to - from
	var stride: Vector2i = Vector2i(along.sign())
	# The fractions of the line at which it crosses into the next column and the next row.
	var next_x: float = ((cell.x + maxi(stride.x, 0)) * tile_size - from.x) / along.x if stride.x else INF
	var next_y: float = ((cell.y + maxi(stride.y, 0)) * tile_size - from.y) / along.y if stride.y else INF
	for _crossing: int in absi(last.x - cell.x) + absi(last.y - cell.y) + 1:
		if cell.x < 0 or cell.x >= columns or cell.y < 0 or cell.y >= rows:
			return tile(cell.x, cell.y) == EMPTY
		var index: int = cell.y * columns + cell.x
		if cells[index] & SOLID or (cells[index] & HAS_BLOCK and _block_between(index, from, to)):
			return false
		if next_x < next_y:
			cell.x += stride.x
			next_x += tile_size / absf(along.x)
		else:
			cell.y += stride.y
			next_y += tile_size / absf(along.y) if stride.y else 0.0
	return true


## The cells of the map that a box covers.
func cells_under(box: Rect2) -> Rect2i:
	var limit: Vector2i = Vector2i(columns, rows)
	var first: Vector2i = Vector2i((box.position / tile_size).floor()).clamp(Vector2i.ZERO, limit)
	return Rect2i(first, Vector2i((box.end / tile_size).ceil()).clamp(first, limit) - first)


func _block_between(index: int, from: Vector2, to: Vector2) -> bool:
	for block: KilnBlock in blocks_in[index]:
		var rect: Rect2 = block.rect
		if block.kind != KilnBlock.Kind.SOLID or not block.enabled or rect.has_point(from) or rect.has_point(to):
			continue
		var box: AABB = AABB(Vector3(rect.position.x, rect.position.y, -1), Vector3(rect.size.x, rect.size.y, 2))
		if box.intersects_segment(Vector3(from.x, from.y, 0), Vector3(to.x, to.y, 0)) != null:
			return true
	return false


func _file(block: KilnBlock) -> void:
	block.cells = cells_under(block.rect.grow(SKIN))
	for row: int in range(block.cells.position.y, block.cells.end.y):
		for index: int in range(row * columns + block.cells.position.x, row * columns + block.cells.end.x):
			cells[index] |= HAS_BLOCK
			if not ever_filled[index]:
				ever_filled[index] = HAS_BLOCK
				revision += 1
				open_spans.clear()
			blocks_in.get_or_add(index, []).append(block)


func _unfile(block: KilnBlock) -> void:
	for row: int in range(block.cells.position.y, block.cells.end.y):
		for index: int in range(row * columns + block.cells.position.x, row * columns + block.cells.end.x):
			blocks_in[index].erase(block)
			if blocks_in[index].is_empty():
				blocks_in.erase(index)
				cells[index] &= ~HAS_BLOCK
	block.cells = Rect2i()
