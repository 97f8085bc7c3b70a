class_name KilnGrid
extends RefCounted
## The layout of one puzzle level: which byte stands for what.
##
## A cell is an index into the map with a ring of wall around it. Each layer is a plane of one byte for each cell, which
## holds a kind or 0, and a slot is an index into all the planes. A state is the planes that can change, followed by one
## byte for the outcome. The others are kept here, once.

const WALL: String = "solid"
const DIRECTIONS: PackedStringArray = ["up", "down", "left", "right"]
## Kinds start above the outcomes, so that searching a state for a kind cannot find its last byte.
const FIRST_KIND: int = 3

var width: int
var height: int
var area: int
## The step from a cell to its neighbour, in the order of DIRECTIONS.
var steps: PackedInt32Array
## By kind.
var names: PackedStringArray = PackedStringArray()
## By kind: the first slot of its plane.
var planes: PackedInt32Array = PackedInt32Array()
## Slots below this are in the state.
var live_size: int
## Every plane as the level starts.
var first: PackedByteArray = PackedByteArray()
## The names of the things that are in the level, or that a pattern might make.
var possible: Dictionary[String, bool] = {WALL: true}
## By cell: 1 for a wall.
var walls: PackedByteArray = PackedByteArray()

var _distances: Array[PackedInt32Array] = []


## `layers` are {objects, changes}. `rows` has # for a wall, and `things` are [name, column, row].
func _init(layers: Array, rows: Array, things: Array) -> void:
	width = rows[0].length() + 2
	height = rows.size() + 2
	area = width * height
	steps = PackedInt32Array([-width, width, -1, 1])
	names.resize(FIRST_KIND)
	planes.resize(FIRST_KIND)
	_distances.resize(area)
	for changes: bool in [true, false]:
		live_size = first.size()
		for layer: Dictionary in layers:
			if layer["changes"] == changes:
				_add_plane(layer["objects"])
	_add_plane([WALL])
	walls.resize(area)
	walls.fill(1)
	for row: int in rows.size():
		for column: int in width - 2:
			walls[cell_at(column, row)] = int(rows[row][column] == "#")
	for cell: int in area:
		first[planes[-1] + cell] = kind_of(WALL) * walls[cell]
	for thing: Array in things:
		var kind: int = kind_of(thing[0])
		possible[thing[0]] = true
		first[planes[kind] + cell_at(int(thing[1]), int(thing[2]))] = kind


func kind_of(object_name: String) -> int:
	return names.find(object_name)


func kinds_of(object_names: Array) -> PackedInt32Array:
	return PackedInt32Array(object_names.map(kind_of))


func is_live(kind: int) -> bool:
	return planes[kind] < live_size


func cell_at(column: int, row: int) -> int:
	return (row + 1) * width + column + 1


## The column and row of a cell or a slot.
func place_of(slot: int) -> Vector2i:
	@warning_ignore("integer_division")
	return Vector2i(slot % width - 1, slot % area / width - 1)


## Every plane, for a state.
func whole(state: PackedByteArray) -> PackedByteArray:
	return state.slice(0, live_size) + first.slice(live_size)


## Steps from this cell to each other, round the walls. A cell with no way to it counts as far.
func distances(from: int) -> PackedInt32Array:
	if _distances[from].is_empty():
		var found: PackedInt32Array = PackedInt32Array()
		found.resize(area)
		found.fill(-1)
		found[from] = 0
		var queue: PackedInt32Array = PackedInt32Array([] if walls[from] else [from])
		var head: int = 0
		while head < queue.size():
			var cell: int = queue[head]
			head += 1
			for step: int in steps:
				if found[cell + step] < 0 and not walls[cell + step]:
					found[cell + step] = found[cell] + 1
					queue.append(cell + step)
		for cell: int in area:
			if found[cell] < 0:
				found[cell] = width + height
		_distances[from] = found
	return _distances[from]


func _add_plane(objects: Array) -> void:
	for object_name: String in objects:
		names.append(object_name)
		planes.append(first.size())
	first.resize(first.size() + area)
