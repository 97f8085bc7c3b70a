class_name KilnSlopes
extends RefCounted
## Cells whose ground has a height of its own at each side.
##
## A body is a box here as everywhere, so it rests on the highest ground under it. KilnSweep stops at a slope as at any
## wall, and walk() is what carries a body over one.

const SKIN: float = KilnTerrain.SKIN
## The longest part of a walk that is taken in one go. No slope is steeper than 1, so it is the tallest step too.
const STRIDE: float = 4.0
## A box that rounding has left this far inside a slope is still on top of it.
const DEPTH: float = 0.5
## Ground that is within this many pixels of the last is the same ground.
const SEAM: float = 2.0


## Moves sideways, up any slope in the way and, if it `sticks`, down too. True if a wall or a ceiling stopped it.
static func walk(motion: KilnMotion, terrain: KilnTerrain, distance: float, sticks: bool) -> bool:
	var around: Rect2 = Rect2(motion.position - motion.half, motion.half * 2.0).grow(absf(distance) + 1.0)
	if not (terrain.present & KilnTerrain.SLOPE and terrain.flags_under(around) & KilnTerrain.SLOPE):
		return KilnSweep.horizontally(motion, terrain, distance)
	var side: float = signf(distance)
	var left: float = absf(distance)
	while left > 0.0:
		var stride: float = minf(left, STRIDE)
		var from: Vector2 = motion.position
		var climb: float = _climb(motion, terrain, stride * side)
		if climb > 0.0:
			KilnSweep.vertically(motion, terrain, -climb - SKIN, false)
		var stopped: bool = KilnSweep.horizontally(motion, terrain, stride * side)
		var drop: float = from.y - motion.position.y + (stride + SKIN * 2.0 if sticks else 0.0)
		if drop > 0.0 and not KilnSweep.vertically(motion, terrain, drop, true):
			motion.position.y = from.y
			sticks = false
		# What stopped it at one height may not at the next, as under a ceiling that slopes along with the ground.
		var gained: float = (motion.position.x - from.x) * side
		if stopped and gained < minf(stride / 2.0, SKIN):
			return true
		left -= gained if stopped and gained < stride - SKIN else stride
	return false


## The y of the highest ground that a sloping cell has between two values of x.
static func top(terrain: KilnTerrain, index: int, left: float, right: float) -> float:
	var size: float = terrain.tile_size
	var slope: Vector2 = terrain.kind_of(index).slope
	var across: float = clampf((right if slope.y > slope.x else left) / size - index % terrain.columns, 0.0, 1.0)
	@warning_ignore("integer_division")
	return (index / terrain.columns + 1 - lerpf(slope.x, slope.y, across)) * size


## How far the `edge` of a box can go towards `side` before it meets a sloping cell. INF if it passes.
static func gap_beside(terrain: KilnTerrain, index: int, edge: float, feet: float, side: float) -> float:
	var size: float = terrain.tile_size
	var near: float = (index % terrain.columns + (0 if side > 0.0 else 1)) * size
	var near_top: float = top(terrain, index, near, near)
	var far_top: float = top(terrain, index, near + size * side, near + size * side)
	var gap: float = (near - edge) * side
	if near_top < feet - SKIN and gap > -SKIN:
		return gap
	if far_top >= near_top or far_top >= feet - SKIN or top(terrain, index, edge, edge) < feet - DEPTH:
		return INF
	return maxf(gap + size * (near_top - feet) / (near_top - far_top), 0.0)


## Whether any of the box is under the ground of a slope.
static func overlaps(terrain: KilnTerrain, box: Rect2) -> bool:
	var span: Rect2i = terrain.cells_under(box)
	for row: int in range(span.position.y, span.end.y):
		for index: int in range(row * terrain.columns + span.position.x, row * terrain.columns + span.end.x):
			if terrain.cells[index] & KilnTerrain.SLOPE and top(terrain, index, box.position.x, box.end.x) < box.end.y:
				return true
	return false


## Whether a line, on its way through a sloping cell, goes under the ground.
static func crosses(terrain: KilnTerrain, cell: Vector2i, from: Vector2, to: Vector2) -> bool:
	var along: Vector2 = to - from
	var enters: float = 0.0
	var leaves: float = 1.0
	for axis: int in 2:
		if along[axis] != 0.0:
			var one: float = (cell[axis] * terrain.tile_size - from[axis]) / along[axis]
			var other: float = one + terrain.tile_size / along[axis]
			enters = maxf(enters, minf(one, other))
			leaves = minf(leaves, maxf(one, other))
	for point: Vector2 in [from + along * enters, from + along * leaves]:
		if point.y > top(terrain, cell.y * terrain.columns + cell.x, point.x, point.x):
			return true
	return false


## Whether the ground that a body stands on goes on unbroken, at whatever height, as far as `toe`, which is an x.
static func leads_to(motion: KilnMotion, terrain: KilnTerrain, toe: float) -> bool:
	var size: float = terrain.tile_size
	var side: int = 1 if toe > motion.position.x else -1
	var left: float = motion.position.x - motion.half.x + SKIN
	var right: float = motion.position.x + motion.half.x - SKIN
	var feet: float = motion.position.y + motion.half.y
	var level: float = INF
	for column: int in range(floori((left if side > 0 else right) / size), floori(toe / size) + side, side):
		var near: float = (column + (0 if side > 0 else 1)) * size
		var row: int = _row_at(terrain, column, level, near, near) if level < INF else -1
		if row < 0 and column * size < right and (column + 1) * size > left:
			row = _row_at(terrain, column, feet, left, right)
		level = _ground(terrain, column, row, near + size * side, near + size * side)
	return level < INF


## How far the ground under a standing body's middle is below its feet, which only the corner of its box may touch.
static func hollow(motion: KilnMotion, terrain: KilnTerrain) -> float:
	var feet: float = motion.position.y + motion.half.y
	var x: float = motion.position.x
	for row: int in range(int((feet - SEAM) / terrain.tile_size), int((feet + motion.half.x) / terrain.tile_size) + 1):
		var depth: float = _ground(terrain, int(x / terrain.tile_size), row, x, x) - feet
		if depth > -SEAM and depth < motion.half.x + SEAM:
			return maxf(depth, 0.0) if leads_to(motion, terrain, x) or leads_to(motion, terrain, x + SKIN) else 0.0
	return 0.0


## How far it must rise to clear the slopes that it would meet in a stride.
static func _climb(motion: KilnMotion, terrain: KilnTerrain, stride: float) -> float:
	var feet: float = motion.position.y + motion.half.y
	var most: float = absf(stride) + DEPTH
	var left: float = motion.position.x - motion.half.x + minf(stride, 0.0)
	var right: float = motion.position.x + motion.half.x + maxf(stride, 0.0)
	var span: Rect2i = terrain.cells_under(Rect2(left, feet - most, right - left, most + DEPTH))
	var climb: float = 0.0
	for row: int in range(span.position.y, span.end.y):
		for index: int in range(row * terrain.columns + span.position.x, row * terrain.columns + span.end.x):
			if terrain.cells[index] & KilnTerrain.SLOPE:
				var rise: float = feet - top(terrain, index, left, right)
				climb = maxf(climb, rise) if rise <= most else climb
	return climb


## The row in which the column's ground is at about this y, or -1.
static func _row_at(terrain: KilnTerrain, column: int, y: float, left: float, right: float) -> int:
	for row: int in range(floori((y - SEAM) / terrain.tile_size), floori((y + SEAM) / terrain.tile_size) + 1):
		if absf(_ground(terrain, column, row, left, right) - y) <= SEAM:
			return row
	return -1


## The y of any cell's highest ground between two values of x. INF if it has none.
static func _ground(terrain: KilnTerrain, column: int, row: int, left: float, right: float) -> float:
	if not terrain.has_cell(column, row):
		return INF
	var index: int = row * terrain.columns + column
	if terrain.cells[index] & KilnTerrain.SLOPE:
		return top(terrain, index, left, right)
	return row * terrain.tile_size if terrain.cells[index] & KilnTerrain.FLOOR else INF
