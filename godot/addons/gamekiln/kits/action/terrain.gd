class_name KilnTerrain
extends RefCounted
## The level's grid and the blocks in it: what is where. KilnSweep moves bodies through it.
## @api_name World.terrain

## A cell has become another kind. @api
signal cell_changed(column: int, row: int)

const EMPTY: int = 0
const SOLID: int = 1
const ONEWAY: int = 2
## Set in a cell that some block covers.
const HAS_BLOCK: int = 4
## What other kinds than the first three put in a cell. FELT is for whatever changes how a body moves.
const STOPS_FEET: int = 8
const SLOPE: int = 16
const FELT: int = 32
const HURTS: int = 64
const BREAKS: int = 128
## A cell with one of these has a level top to stand on.
const FLOOR: int = SOLID | ONEWAY | STOPS_FEET
const GROUND: int = FLOOR | SLOPE
## The table of a game that has no other kinds, in the order of EMPTY, SOLID and ONEWAY.
const PLAIN: Dictionary = {
	".": {"name": "empty"}, "#": {"name": "solid", "solid": true}, "=": {"name": "oneway", "oneway": true}
}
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
## One byte of flags per cell, row by row.
var cells: PackedByteArray
## The flags from STOPS_FEET up that any cell has had. Where there are none, nothing need look for them.
var present: int = 0
## The entities and tags that break some kind by touching it.
var breakers: Array[String] = []
## Whether some kind hurts others than the players.
var hurts_all: bool = false
var blocks: Array[KilnBlock] = []
## The blocks that cover each cell, by the cell's index.
var blocks_in: Dictionary[int, Array] = {}
## Whether there is any ladder or spring to look for.
var has_fixtures: bool = false
## Not zero for each cell that holds a tile or has ever held a block.
var ever_filled: PackedByteArray
## Counts changes of a cell's kind, and the cells that blocks have entered for the first time.
## A moving platform adds nothing after one round trip.
var revision: int = 0
## KilnClearance's answers for this revision: the open cells around each span of cells.
var open_spans: Dictionary[Rect2i, Rect2i] = {}

## Each kind by its code, and by its name.
var _kinds: Dictionary = {}
## The code of each cell's kind. Empty while the flags tell it.
var _codes: PackedByteArray
## By cell, for those that play has changed or damaged: the kind that the map has there, and the damage so far.
var _changed: Dictionary[int, Array] = {}


func _init(size: Vector2i, tile_pixels: int, tiles: PackedByteArray, closed_bottom: bool) -> void:
	columns = size.x
	rows = size.y
	tile_size = tile_pixels
	width = columns * tile_size
	height = rows * tile_size
	cells = tiles.duplicate()
	ever_filled = tiles.duplicate()
	bottom_is_wall = closed_bottom
	use_table(PLAIN, PackedByteArray())


## Takes the game's kinds, by their characters, and the code of each cell. The flags must be those of the codes.
func use_table(table: Dictionary, codes: PackedByteArray) -> void:
	_codes = codes.duplicate()
	for character: String in table:
		var kind: KilnTileKind = KilnTileKind.new(character, table[character])
		_kinds[kind.code] = kind
		_kinds[kind.name] = kind
		present |= kind.flags & ~(SOLID | ONEWAY) if codes.has(kind.code) else 0
		hurts_all = hurts_all or (kind.damage > 0 and kind.hurts == "all")
		for word: String in kind.broken_by if kind.hit_points else []:
			if word not in KilnTileEffects.BLOWS and word not in breakers:
				breakers.append(word)


## The same tiles as they are now, with no blocks, for trying moves on.
func bare_copy() -> KilnTerrain:
	var tiles: PackedByteArray = cells.duplicate()
	for index: int in blocks_in:
		tiles[index] &= ~HAS_BLOCK
	var twin: KilnTerrain = KilnTerrain.new(Vector2i(columns, rows), int(tile_size), tiles, bottom_is_wall)
	twin.gravity = gravity
	twin.present = present
	twin._kinds = _kinds
	twin._codes = _codes.duplicate()
	return twin


## KilnTerrain.EMPTY, SOLID or ONEWAY. A slope, and whatever stops feet, is SOLID. Beyond the map there is wall,
## except under an open bottom. @api
func tile(column: int, row: int) -> int:
	if column < 0 or column >= columns or row < 0:
		return SOLID
	if row >= rows:
		return SOLID if bottom_is_wall else EMPTY
	var cell: int = cells[row * columns + column]
	return SOLID if cell & (STOPS_FEET | SLOPE) else cell & (SOLID | ONEWAY)


func has_cell(column: int, row: int) -> bool:
	return column >= 0 and column < columns and row >= 0 and row < rows


## The name of a cell's [kind](terrain.md). Beyond the map it is `solid`, or `empty` under an open bottom. @api
func kind_at(column: int, row: int) -> StringName:
	if has_cell(column, row):
		return kind_of(row * columns + column).name
	return &"solid" if tile(column, row) == SOLID else &"empty"


func kind_of(index: int) -> KilnTileKind:
	return _kinds[_codes[index] if _codes else ".#=".unicode_at(cells[index] & (SOLID | ONEWAY))]


func kind_at_point(point: Vector2) -> KilnTileKind:
	var cell: Vector2i = Vector2i((point / tile_size).floor())
	return kind_of(cell.y * columns + cell.x) if has_cell(cell.x, cell.y) else _kinds[kind_at(cell.x, cell.y)]


## Makes a cell another kind, and moves whoever it closes on out of the way. The kind must be one that a map or a
## rule uses, or that the graph's `terrain` lists. Beyond the map it does nothing. @api
func set_kind(column: int, row: int, kind_name: StringName, blame: String = "terrain") -> void:
	if not _kinds.has(kind_name):
		var hint: String = 'List it in the graph, as in "terrain": {"%s": {}}.' % kind_name
		Game.halt(blame, "This game has no terrain named '%s'." % kind_name, hint)
	elif has_cell(column, row) and kind_at(column, row) != kind_name:
		_put(row * columns + column, _kinds[kind_name], 0)


## Damages the breakable cells under a box, if `by` is something that breaks them; with no `by`, all of them.
## True if any took it. @api
func strike(box: Rect2, damage: int, by: Entity = null, blow: String = "") -> bool:
	var span: Rect2i = cells_under(box) if present & BREAKS and damage > 0 else Rect2i()
	var struck: bool = false
	for row: int in range(span.position.y, span.end.y):
		for column: int in range(span.position.x, span.end.x):
			var index: int = row * columns + column
			if cells[index] & BREAKS and KilnTileEffects.breaks(kind_of(index), by, blow):
				struck = true
				var kind: KilnTileKind = kind_of(index)
				var taken: int = damage + (_changed[index][1] if _changed.has(index) else 0)
				var is_broken: bool = taken >= kind.hit_points
				_put(index, _kinds[kind.becomes] if is_broken else kind, 0 if is_broken else taken)
				var details: Dictionary = {"column": column, "row": row, "kind": String(kind.name)}
				World.happened.emit(&"broke" if is_broken else &"cracked", by if by else World.player, details)
				if is_broken:
					GameState.terrain_broken.emit(column, row, String(kind.name), by)
	return struck


## The health that tiles would take from a player there. @api
func damage_at(centre: Vector2, half: Vector2) -> int:
	var kind: KilnTileKind = KilnTileEffects.hurting(self, centre, half, true) if present & HURTS else null
	return kind.damage if kind else 0


## What play has done to the cells, as values that survive JSON. Empty if it has done nothing.
func changes() -> Array:
	var found: Array = []
	var indices: Array = _changed.keys()
	indices.sort()
	for index: int in indices:
		@warning_ignore("integer_division")
		var cell: Array = [index % columns, index / columns]
		found.append(cell + [String(_changed[index][0]), String(kind_of(index).name), _changed[index][1]])
	return found


## The same without the damage, and without cells that are as they began: a key for what is worked out from the map.
func changed_kinds() -> Array:
	var differing: Array = changes().filter(func(change: Array) -> bool: return change[2] != change[3])
	return differing.map(func(change: Array) -> Array: return change.slice(0, 4))


## Does what changes() gave, but not where the map has been edited since. `exactly` undoes all other changes.
func apply_changes(saved: Array, exactly: bool = false) -> void:
	var wanted: Dictionary[int, Array] = {}
	for change: Variant in saved:
		if change is Array and change.size() == 5 and _kinds.has(StringName(str(change[3]))):
			var cell: Vector2i = Vector2i(int(KilnValue.number(change[0])), int(KilnValue.number(change[1])))
			var index: int = cell.y * columns + cell.x
			var mapped: StringName = _changed[index][0] if _changed.has(index) else kind_at(cell.x, cell.y)
			if has_cell(cell.x, cell.y) and mapped == str(change[2]):
				wanted[index] = change
	for index: int in _changed.keys() if exactly else []:
		if not wanted.has(index):
			_put(index, _kinds[_changed[index][0]], 0)
			_changed.erase(index)
	for index: int in wanted:
		_put(index, _kinds[StringName(str(wanted[index][3]))], int(KilnValue.number(wanted[index][4])))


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


## True if a box there is inside the map's walls and overlaps nothing solid, nor, unless it flies, what stops feet. @api
func is_free(centre: Vector2, half: Vector2, flies: bool = false) -> bool:
	var box: Rect2 = Rect2(centre - half, half * 2.0).grow(-SKIN)
	if box.position.x < 0.0 or box.position.y < 0.0 or box.end.x > width or (bottom_is_wall and box.end.y > height):
		return false
	var span: Rect2i = cells_under(box)
	var found: int = 0
	for row: int in range(span.position.y, span.end.y):
		for index: int in range(row * columns + span.position.x, row * columns + span.end.x):
			found |= cells[index]
	if found < HAS_BLOCK or found & SOLID:
		return not found & SOLID
	if (found & STOPS_FEET and not flies) or (found & SLOPE and KilnSlopes.overlaps(self, box)):
		return false
	return not (found & HAS_BLOCK and block_at(box, KilnBlock.Kind.SOLID))


## The point itself if a box fits there, else a close one where it does, else the point itself. @api
func nearest_free(centre: Vector2, half: Vector2, flies: bool = false) -> Vector2:
	if is_free(centre, half, flies):
		return centre
	var ways: Array[Vector2] = [Vector2.UP, Vector2.LEFT, Vector2.RIGHT, Vector2.DOWN]
	ways.append_array([Vector2(-1, -1), Vector2(1, -1), Vector2(-1, 1), Vector2(1, 1)])
	var distance: float = 1.0
	while distance < tile_size * 8.0 + half.x + half.y:
		for way: Vector2 in ways:
			var spot: Vector2 = centre + way * distance
			if spot.y < height and is_free(spot, half, flies):
				return spot
		distance += 1.0 if distance < tile_size else tile_size / 8.0
	return centre


## True if something to stand on is at the point. @api
func supports(point: Vector2) -> bool:
	if point.x < 0.0 or point.x >= width or point.y < 0.0 or point.y >= height:
		return bottom_is_wall
	var index: int = int(point.y / tile_size) * columns + int(point.x / tile_size)
	var cell: int = cells[index]
	if cell & FLOOR or (cell & SLOPE and point.y >= KilnSlopes.top(self, index, point.x, point.x)):
		return true
	if cell & HAS_BLOCK:
		for block: KilnBlock in blocks_in[index]:
			if block.enabled and block.kind != KilnBlock.Kind.SPRING and block.rect.has_point(point):
				return true
	return false


## True if a body that walks on would still have ground under a point `ahead` pixels to the right of its centre.
func supports_step(motion: KilnMotion, ahead: float) -> bool:
	if supports(motion.position + Vector2(ahead, motion.half.y + 2.0)):
		return true
	return present & SLOPE and KilnSlopes.leads_to(motion, self, motion.position.x + ahead)


## True if a tile ends a shot at this point of the map.
func stops_shot(point: Vector2) -> bool:
	if point.x < 0.0 or point.x >= width or point.y < 0.0 or point.y >= height:
		return kind_at_point(point).solid
	var index: int = int(point.y / tile_size) * columns + int(point.x / tile_size)
	return cells[index] & SOLID or (cells[index] & SLOPE and point.y >= KilnSlopes.top(self, index, point.x, point.x))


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
		if cells[index] & SOLID or (cells[index] >= HAS_BLOCK and _is_between(cell, from, to)):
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


## The flags of all the cells that a box covers.
func flags_under(box: Rect2) -> int:
	var span: Rect2i = cells_under(box)
	var found: int = 0
	for row: int in range(span.position.y, span.end.y):
		for index: int in range(row * columns + span.position.x, row * columns + span.end.x):
			found |= cells[index]
	return found


func _put(index: int, kind: KilnTileKind, damage: int) -> void:
	var old: KilnTileKind = kind_of(index)
	_changed[index] = [_changed[index][0] if _changed.has(index) else old.name, damage]
	if kind == old:
		return
	if _codes:
		_codes[index] = kind.code
	cells[index] = kind.flags | (cells[index] & HAS_BLOCK)
	ever_filled[index] |= kind.flags
	present |= kind.flags & ~(SOLID | ONEWAY)
	revision += 1
	open_spans.clear()
	@warning_ignore("integer_division")
	var cell: Vector2i = Vector2i(index % columns, index / columns)
	var square: Rect2 = Rect2(Vector2(cell) * tile_size, Vector2.ONE * tile_size)
	for entity: Entity in World.entities if kind.flags & GROUND else []:
		if entity.alive and entity.body == "character" and entity.rect().intersects(square):
			entity.position = nearest_free(entity.position, entity.motion.half, entity.motion.flies)
			entity.motion.position = entity.position
			World.contacts.refile(entity)
	cell_changed.emit(cell.x, cell.y)


func _is_between(cell: Vector2i, from: Vector2, to: Vector2) -> bool:
	var index: int = cell.y * columns + cell.x
	if cells[index] & SLOPE and KilnSlopes.crosses(self, cell, from, to):
		return true
	for block: KilnBlock in blocks_in.get(index, []):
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
