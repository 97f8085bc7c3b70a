extends KilnFooting
## Ground that can be walked from end to end, with slopes in it. Its span is the box round its line.

const Hill: GDScript = preload("hill.gd")
## Two pieces of ground that are no further apart than this are walked as one.
const SEAM: float = KilnFootings.GRIP * 2.0 + 1.0

## The corners of the line that the player's centre follows, from left to right.
var line: PackedVector2Array


## The lines over each sloping cell, as far as the body fits there and `is_clear` says that it may stay.
static func over_slopes(terrain: KilnTerrain, half: Vector2, is_clear: Callable) -> Array[PackedVector2Array]:
	var lines: Array[PackedVector2Array] = []
	var overhang: float = maxf(half.x - KilnFootings.GRIP, 0.0)
	for index: int in terrain.cells.size():
		if not terrain.cells[index] & KilnTerrain.SLOPE:
			continue
		var points: PackedVector2Array = PackedVector2Array()
		for pixel: int in int(terrain.tile_size + overhang * 2.0) + 1:
			var x: float = index % terrain.columns * terrain.tile_size - overhang + pixel
			var at: Vector2 = Vector2(x, KilnSlopes.top(terrain, index, x - half.x, x + half.x) - half.y)
			if terrain.is_free(at, half) and is_clear.call(at):
				_extend(points, at)
			elif points:
				lines.append(points)
				points = PackedVector2Array()
		if points:
			lines.append(points)
	return lines


## Pieces of ground, with those that lead on to one another made into one.
static func joined(pieces: Array[PackedVector2Array]) -> Array[PackedVector2Array]:
	var lines: Array[PackedVector2Array] = []
	pieces.sort_custom(func(a: PackedVector2Array, b: PackedVector2Array) -> bool: return a[0] < b[0])
	for piece: PackedVector2Array in pieces:
		var before: int = lines.find_custom(_leads_to.bind(piece))
		if before < 0:
			lines.append(piece)
			continue
		for point: Vector2 in piece:
			if point.x > lines[before][-1].x:
				_extend(lines[before], point)
	return lines


static func _leads_to(points: PackedVector2Array, piece: PackedVector2Array) -> bool:
	var gap: float = piece[0].x - points[-1].x
	if gap >= 0.0:
		return gap <= SEAM and absf(piece[0].y - points[-1].y) <= gap + 1.0
	var last: float = minf(points[-1].x, piece[-1].x)
	return absf(_y_at(points, piece[0].x) - piece[0].y) <= 1.0 and absf(_y_at(points, last) - _y_at(piece, last)) <= 1.0


## A point that is in line with the last two takes the place of the last.
static func _extend(points: PackedVector2Array, point: Vector2) -> void:
	if points.size() > 1 and absf(points[-2].direction_to(points[-1]).cross(point - points[-1])) < 0.02:
		points[-1] = point
	else:
		points.append(point)


static func _y_at(points: PackedVector2Array, x: float) -> float:
	var next: int = points.bsearch(Vector2(x, -INF))
	if next == 0 or next == points.size():
		return points[mini(next, points.size() - 1)].y
	return remap(x, points[next - 1].x, points[next].x, points[next - 1].y, points[next].y)


func _init(points: PackedVector2Array) -> void:
	super(Kind.GROUND, Rect2(points[0], Vector2.ZERO))
	line = points
	var turns: Array[int] = [0]
	for corner: int in range(1, line.size()):
		span = span.expand(line[corner])
		if corner == line.size() - 1 or _trend(corner) != _trend(corner + 1):
			turns.append(corner)
	for turn: int in turns.size() - 1 if turns.size() > 2 else 0:
		parts.append(Hill.new(line.slice(turns[turn], turns[turn + 1] + 1)))


func nearest(point: Vector2, inset: float = 0.0) -> Vector2:
	var x: float = super(point, inset).x
	return Vector2(x, _y_at(line, x))


func place_in(area: Rect2) -> Vector2:
	for share: float in [0.5, 0.3, 0.7, 0.1, 0.9]:
		var place: Vector2 = nearest(area.position + area.size * share)
		if area.has_point(place):
			return place
	return Vector2.INF


## Whether the line goes up, down or along on its way to a corner.
func _trend(corner: int) -> int:
	return signi(roundi((line[corner].y - line[corner - 1].y) * 2.0))
