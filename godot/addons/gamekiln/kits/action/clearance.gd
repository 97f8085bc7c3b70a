class_name KilnClearance
extends RefCounted
## Finds stretches in which a body's centre can move without meeting anything, so that it need not be swept there.
##
## An answer holds until the terrain's revision changes.

## The fewest ticks between two searches for one body: in a tight place they would find nothing, over and over.
const LANE_INTERVAL: int = 30
const ROOM_INTERVAL: int = 8
## How many cells to look in each direction.
const LANE_REACH: int = 12
const ROOM_REACH: int = 3
## Kept from the ends, so that walls and ledges are still met by the sweep and by PatrolAI.
const LANE_MARGIN: float = 3.0
const ROOM_MARGIN: float = 0.1
## A body that is up against a wall is outside its room by less than this.
const FLUSH: float = ROOM_MARGIN + KilnTerrain.SKIN / 2.0


## For a body that stands on tiles: the level run of floor around it, as a very flat rectangle. Empty if there is none.
static func lane(motion: KilnMotion, terrain: KilnTerrain) -> Rect2:
	var size: float = terrain.tile_size
	var floor_row: int = roundi((motion.position.y + motion.half.y) / size)
	var top_row: int = maxi(int((motion.position.y - motion.half.y + KilnTerrain.SKIN) / size), 0)
	var middle: int = int(motion.position.x / size)
	var left: int = middle
	var right: int = middle
	while right < middle + LANE_REACH and _is_walkway(terrain, right, top_row, floor_row):
		right += 1
	while right > middle and left > middle - LANE_REACH and _is_walkway(terrain, left - 1, top_row, floor_row):
		left -= 1
	var inset: float = motion.half.x + LANE_MARGIN
	return Rect2(left * size + inset, motion.position.y - 0.1, maxf((right - left) * size - inset * 2.0, 0.0), 0.2)


## The open space around a body. Empty if there is none.
static func room(motion: KilnMotion, terrain: KilnTerrain) -> Rect2:
	var box: Rect2 = Rect2(motion.position - motion.half, motion.half * 2.0)
	var span: Rect2i = terrain.cells_under(box.grow(-KilnTerrain.SKIN))
	if not terrain.open_spans.has(span):
		terrain.open_spans[span] = _widened(terrain, span) if span.has_area() and _is_open(terrain, span) else Rect2i()
	var open: Rect2i = terrain.open_spans[span]
	var inset: Vector2 = motion.half + Vector2(ROOM_MARGIN, ROOM_MARGIN)
	var size: float = terrain.tile_size
	return Rect2(open.position * size + inset, (open.size * size - inset * 2.0).maxf(0.0)) if open.has_area() else Rect2()


static func _widened(terrain: KilnTerrain, span: Rect2i) -> Rect2i:
	for _round: int in ROOM_REACH:
		for rim: Rect2i in [Rect2i(-1, 0, 1, 0), Rect2i(1, 0, 1, 0), Rect2i(0, -1, 0, 1), Rect2i(0, 1, 0, 1)]:
			# The row or column of cells just beyond one side.
			var corner: Vector2i = span.position + rim.position.mini(0) + rim.position.maxi(0) * span.size
			var strip: Rect2i = Rect2i(corner, rim.size + (Vector2i.ONE - rim.size) * span.size)
			if _is_open(terrain, strip):
				span = span.merge(strip)
	return span


static func _is_walkway(terrain: KilnTerrain, column: int, top_row: int, floor_row: int) -> bool:
	var headroom: Rect2i = Rect2i(column, top_row, 1, floor_row - top_row)
	if not _is_open(terrain, headroom) or terrain.tile(column, floor_row) == KilnTerrain.EMPTY:
		return false
	var flags: int = terrain.cells[floor_row * terrain.columns + column] if floor_row < terrain.rows else 0
	return not flags & (KilnTerrain.SLOPE | KilnTerrain.FELT)


static func _is_open(terrain: KilnTerrain, span: Rect2i) -> bool:
	var columns: int = terrain.columns
	if not Rect2i(0, 0, columns, terrain.rows).encloses(span):
		return false
	var ever_filled: PackedByteArray = terrain.ever_filled
	for row: int in range(span.position.y, span.end.y):
		for index: int in range(row * columns + span.position.x, row * columns + span.end.x):
			if ever_filled[index]:
				return false
	return true
