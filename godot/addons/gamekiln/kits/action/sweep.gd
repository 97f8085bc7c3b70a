class_name KilnSweep
extends RefCounted
## Moves a body's box through the terrain, one axis at a time. It changes only the KilnMotion that it is given.
##
## Every body runs this on every tick, so the loops are spelt out, work on local copies and allocate nothing.
## @api_name KilnSweep

const SKIN: float = KilnTerrain.SKIN


## Moves sideways as far as it can. True if something stopped it. @api
static func horizontally(motion: KilnMotion, terrain: KilnTerrain, distance: float) -> bool:
	var size: float = terrain.tile_size
	var columns: int = terrain.columns
	var cells: PackedByteArray = terrain.cells
	var at: Vector2 = motion.position
	var half: Vector2 = motion.half
	var side: float = signf(distance)
	var top: float = at.y - half.y + SKIN
	var bottom: float = at.y + half.y - SKIN
	var edge: float = at.x + half.x * side
	var wanted: float = distance * side
	var room: float = minf(wanted, columns * size - edge if side > 0.0 else edge)
	var first_column: int = maxi(int(minf(edge, edge + distance) / size), 0)
	var end_column: int = mini(int(maxf(edge, edge + distance) / size) + 1, columns)
	for row: int in range(maxi(int(top / size), 0), mini(int(bottom / size) + 1, terrain.rows)):
		for column: int in range(first_column, end_column):
			var cell: int = cells[row * columns + column]
			if cell == 0:
				continue
			if cell & KilnTerrain.SOLID or (cell & KilnTerrain.STOPS_FEET and not motion.flies):
				var gap: float = column * size - edge if side > 0.0 else edge - (column + 1) * size
				if gap > -SKIN and gap < room:
					room = gap
			if cell < KilnTerrain.HAS_BLOCK:
				continue
			if cell & KilnTerrain.SLOPE:
				room = minf(room, KilnSlopes.gap_beside(terrain, row * columns + column, edge, bottom + SKIN, side))
			if cell & KilnTerrain.HAS_BLOCK:
				for block: KilnBlock in terrain.blocks_in[row * columns + column]:
					var rect: Rect2 = block.rect
					if block.kind == KilnBlock.Kind.SOLID and block.enabled:
						var gap: float = rect.position.x - edge if side > 0.0 else edge - rect.end.x
						if gap > -SKIN and gap < room and rect.position.y < bottom and rect.end.y > top:
							room = gap
	motion.position = Vector2(at.x + room * side, at.y)
	return room < wanted


## Moves up or down as far as it can, and notes the block it lands on. True if something stopped it. @api
static func vertically(motion: KilnMotion, terrain: KilnTerrain, distance: float, lands_on_oneway: bool) -> bool:
	var size: float = terrain.tile_size
	var columns: int = terrain.columns
	var cells: PackedByteArray = terrain.cells
	var at: Vector2 = motion.position
	var half: Vector2 = motion.half
	var down: bool = distance > 0.0
	var left: float = at.x - half.x + SKIN
	var right: float = at.x + half.x - SKIN
	var edge: float = at.y + half.y if down else at.y - half.y
	var wanted: float = absf(distance)
	var room: float = wanted
	if not down:
		room = minf(room, edge)
	elif terrain.bottom_is_wall:
		room = minf(room, terrain.height - edge)
	var stops: int = KilnTerrain.SOLID | (KilnTerrain.ONEWAY if down and lands_on_oneway else 0)
	var first_column: int = maxi(int(left / size), 0)
	var end_column: int = mini(int(right / size) + 1, columns)
	var first_row: int = maxi(int(minf(edge, edge + distance) / size), 0)
	var ground: KilnBlock = null
	for row: int in range(first_row, mini(int(maxf(edge, edge + distance) / size) + 1, terrain.rows)):
		for index: int in range(row * columns + first_column, row * columns + end_column):
			var cell: int = cells[index]
			if cell == 0:
				continue
			if cell & stops or (cell & KilnTerrain.STOPS_FEET and not motion.flies):
				var gap: float = row * size - edge if down else edge - (row + 1) * size
				if gap > -SKIN and gap < room:
					room = gap
					ground = null
			if cell < KilnTerrain.HAS_BLOCK:
				continue
			if cell & KilnTerrain.SLOPE:
				var gap: float = KilnSlopes.top(terrain, index, left, right) - edge if down else edge - (row + 1) * size
				if gap > (-KilnSlopes.DEPTH if down else -SKIN) and gap < room:
					room = gap
					ground = null
			if cell & KilnTerrain.HAS_BLOCK:
				for block: KilnBlock in terrain.blocks_in[index]:
					if block.enabled and block.rect.position.x < right and block.rect.end.x > left:
						var gap: float = _gap_to(block, motion, terrain, edge, down, lands_on_oneway)
						if gap < room:
							room = gap
							ground = block if down else null
	motion.ground = ground
	motion.position = Vector2(at.x, at.y + room if down else at.y - room)
	return room < wanted


## When only a corner is in the way, slips past it by up to `slack` pixels along `across`. True if it did.
static func round_corner(
	motion: KilnMotion, terrain: KilnTerrain, onward: Vector2, across: Vector2, slack: float
) -> bool:
	if not terrain.is_free(motion.position + onward + across * slack, motion.half, motion.flies):
		return false
	for pixels: int in range(1, ceili(slack) + 1):
		var aside: Vector2 = motion.position + across * minf(pixels, slack)
		if fits(motion, terrain, aside + onward) and fits(motion, terrain, aside):
			motion.position = aside + onward
			return true
	return false


## Whether the body could be there.
static func fits(motion: KilnMotion, terrain: KilnTerrain, centre: Vector2) -> bool:
	return terrain.is_free(centre, motion.half, motion.flies)


## Moves a rider along with the block under it.
static func ride(motion: KilnMotion, terrain: KilnTerrain) -> void:
	var platform: KilnBlock = motion.ground
	if not platform.enabled or platform.shift == Vector2.ZERO:
		return
	if platform.shift.y != 0.0:
		vertically(motion, terrain, platform.shift.y, true)
	if platform.shift.x != 0.0:
		if terrain.present & KilnTerrain.SLOPE:
			KilnSlopes.walk(motion, terrain, platform.shift.x, false)
		else:
			horizontally(motion, terrain, platform.shift.x)
	motion.ground = platform


static func _gap_to(
	block: KilnBlock, motion: KilnMotion, terrain: KilnTerrain, edge: float, down: bool, lands_on_oneway: bool
) -> float:
	if block.kind != KilnBlock.Kind.SOLID:
		if not (down and lands_on_oneway) or block.kind == KilnBlock.Kind.SPRING:
			return INF
		if block.kind == KilnBlock.Kind.LADDER and (motion.climbing or _has_ladder_above(block, terrain)):
			return INF
	var gap: float = block.rect.position.y - edge if down else edge - block.rect.end.y
	# A rising platform catches feet that it passed in this tick.
	return gap if gap > -SKIN + (minf(block.shift.y, 0.0) if down else 0.0) else INF


static func _has_ladder_above(ladder: KilnBlock, terrain: KilnTerrain) -> bool:
	var above: Rect2 = Rect2(ladder.rect.get_center().x - 0.5, ladder.rect.position.y - 2.0, 1.0, 1.0)
	return terrain.block_at(above, KilnBlock.Kind.LADDER) != null
