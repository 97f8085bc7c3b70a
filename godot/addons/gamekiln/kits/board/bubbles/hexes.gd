class_name KilnHexes
extends RefCounted
## A hexagonal board between two walls, and the way that a shot takes across it.
##
## Lengths are in bubbles' widths, from the left end of the ceiling. Every second row is one cell shorter and half a
## cell to the right. Cells are numbered with one spare after each pair of rows' ends, so that the six neighbours of any
## cell are the same six steps away.

const ROW_HEIGHT: float = 0.875
## From the middle of the first row beyond the line down to the launcher.
const LAUNCHER_BELOW: float = 0.75
## A shot sticks this close to a bubble's middle. Less than 1 lets it through a gap that looks just wide enough.
const REACH: float = 0.8
## An angle is in KilnInputFrame's steps of aim, clockwise from straight up. This one is 80 degrees.
const MOST_ANGLE: int = 228
const QUARTER_TURN: int = 256

## Ways by the board's size and the angle. Bots ask for the same ones in run after run.
static var _ways: Dictionary[Vector3i, Way] = {}

var width: int
var size: int
var steps: PackedInt32Array


## A shot's way to the ceiling through an empty board.
class Way:
	## Its start, each bounce, and its end.
	var corners: PackedVector2Array = PackedVector2Array()
	## The cells that it comes within reach of, in order; how far it has gone at each; and where it would then stick.
	var touched: PackedInt32Array = PackedInt32Array()
	var distances: PackedFloat64Array = PackedFloat64Array()
	var landings: PackedInt32Array = PackedInt32Array()

	## The index of the first bubble that is in the way. The last one stands for the ceiling.
	func stop(cells: PackedByteArray) -> int:
		var index: int = 0
		for cell: int in touched:
			if cells[cell]:
				break
			index += 1
		return index


func _init(columns: int, rows: int) -> void:
	width = columns
	size = cell_at(0, rows + 1) + 1
	steps = PackedInt32Array([-1, 1, -width - 1, -width, width, width + 1])


func cell_at(column: int, row: int) -> int:
	return (row + 1) * width + (row + 3 >> 1) + column


## Its column and row.
func place_of(cell: int) -> Vector2i:
	@warning_ignore("integer_division")
	var row: int = 2 * (cell - width - 1) / (2 * width + 1)
	return Vector2i(cell - cell_at(0, row), row)


func columns_in(row: int) -> int:
	return width - (row & 1)


func row_of(row: int) -> PackedInt32Array:
	return PackedInt32Array(range(cell_at(0, row), cell_at(columns_in(row), row)))


static func middle(place: Vector2i) -> Vector2:
	return Vector2(place.x + 0.5 + 0.5 * (place.y & 1), 0.5 + place.y * ROW_HEIGHT)


## `room` is how many rows fit above the line.
func launcher(room: int) -> Vector2:
	return Vector2(width / 2.0, 0.5 + room * ROW_HEIGHT + LAUNCHER_BELOW)


static func direction(angle: int) -> Vector2:
	return KilnAngles.direction(TAU * (angle - QUARTER_TURN) / KilnInputFrame.AIM_STEPS)


## The nearest angle that the launcher can take.
static func angle_of(towards: Vector2) -> int:
	var angle: int = roundi(atan2(towards.x, -towards.y) / TAU * KilnInputFrame.AIM_STEPS)
	return clampi(angle, -MOST_ANGLE, MOST_ANGLE)


## The column and row nearest to a point, of the rows down to `last_row`.
func nearest(x: float, y: float, last_row: int) -> Vector2i:
	var best: Vector2i
	var least: float = INF
	var above: int = floori((y - 0.5) / ROW_HEIGHT)
	for row: int in [clampi(above, 0, last_row), clampi(above + 1, 0, last_row)]:
		var place: Vector2i = Vector2i(clampi(floori(x - 0.5 * (row & 1)), 0, columns_in(row) - 1), row)
		var at: Vector2 = middle(place)
		var far: float = (at.x - x) * (at.x - x) + (at.y - y) * (at.y - y)
		if far < least:
			least = far
			best = place
	return best


func way(angle: int, room: int) -> Way:
	var key: Vector3i = Vector3i(width, room, angle)
	if not _ways.has(key):
		_ways[key] = _trace(angle, room)
	return _ways[key]


## Only sums, products and roots are used, which come out the same on every machine.
func _trace(angle: int, room: int) -> Way:
	var found: Way = Way.new()
	var x: float = launcher(room).x
	var y: float = launcher(room).y
	var dx: float = direction(angle).x
	var dy: float = direction(angle).y
	var gone: float = 0.0
	var contacts: Array[Array] = []
	found.corners.append(Vector2(x, y))
	while true:
		var to_ceiling: float = (0.5 - y) / dy
		var length: float = minf(to_ceiling, ((width - 0.5 if dx > 0.0 else 0.5) - x) / dx if dx else INF)
		var top: int = maxi(ceili((y + dy * length - REACH - 0.5) / ROW_HEIGHT), 0)
		for row: int in range(top, mini(floori((y + REACH - 0.5) / ROW_HEIGHT) + 1, room)):
			var down: float = 0.5 + row * ROW_HEIGHT - y
			for column: int in columns_in(row):
				var across: float = column + 0.5 + 0.5 * (row & 1) - x
				var aside: float = across * dy - down * dx
				if absf(aside) < REACH:
					var half: float = sqrt(REACH * REACH - aside * aside)
					var along: float = across * dx + down * dy
					if along + half > 0.0 and along - half <= length:
						along = maxf(along - half, 0.0)
						contacts.append([gone + along, cell_at(column, row), nearest(x + dx * along, y + dy * along, room)])
		x += dx * length
		y += dy * length
		gone += length
		dx = -dx
		found.corners.append(Vector2(x, y))
		if length == to_ceiling:
			break
	contacts.sort()
	contacts.append([gone, -1, nearest(x, y, 0)])
	for contact: Array in contacts:
		found.distances.append(contact[0])
		found.touched.append(contact[1])
		found.landings.append(cell_at(contact[2].x, contact[2].y))
	found.touched.remove_at(found.touched.size() - 1)
	return found
