class_name KilnCondition
extends RefCounted
## Something true or false of the whole board: every, some or no X, or X on Y.

enum Amount { EVERY, SOME, NO }

## What the estimate charges for a thing that must appear or go.
const UNKNOWN_COST: int = 4

## After estimate(): the cells of the things that can change and are not yet as they should be.
var unsettled: PackedInt32Array = PackedInt32Array()

var _grid: KilnGrid
var _amount: Amount
var _subject: Things
## Null if it says nothing of where.
var _place: Things


class Things:
	var live: PackedInt32Array = PackedInt32Array()
	var _fixed_cells: PackedInt32Array = PackedInt32Array()
	var _area: int

	func _init(grid: KilnGrid, names: Array) -> void:
		_area = grid.area
		for kind: int in grid.kinds_of(names):
			if grid.is_live(kind):
				live.append(kind)
			else:
				_collect(grid.first, kind, _fixed_cells)

	func cells(state: PackedByteArray) -> PackedInt32Array:
		if live.is_empty():
			return _fixed_cells
		var found: PackedInt32Array = _fixed_cells.duplicate()
		for kind: int in live:
			_collect(state, kind, found)
		return found

	func _collect(planes: PackedByteArray, kind: int, found: PackedInt32Array) -> void:
		var slot: int = planes.find(kind)
		while slot >= 0:
			found.append(slot % _area)
			slot = planes.find(kind, slot + 1)


func _init(grid: KilnGrid, data: Dictionary) -> void:
	_grid = grid
	_amount = Amount[data["amount"].to_upper()]
	_subject = Things.new(grid, data["objects"])
	_place = Things.new(grid, data["on"]) if data["on"] else null


func holds(state: PackedByteArray) -> bool:
	var subjects: PackedInt32Array = _subject.cells(state)
	if not _place:
		return subjects.is_empty() == (_amount == Amount.NO)
	var places: PackedInt32Array = _place.cells(state)
	for cell: int in subjects:
		if places.has(cell) != (_amount == Amount.EVERY):
			return _amount == Amount.SOME
	return _amount != Amount.SOME


## Roughly how many steps things must take before it holds.
func estimate(state: PackedByteArray) -> int:
	var subjects: PackedInt32Array = _subject.cells(state)
	var places: PackedInt32Array = _place.cells(state) if _place else subjects
	unsettled = PackedInt32Array()
	if _amount == Amount.NO:
		for cell: int in subjects:
			if places.has(cell):
				unsettled.append(cell)
		return unsettled.size() * UNKNOWN_COST
	var lone_subjects: PackedInt32Array = _without(subjects, places)
	if lone_subjects.size() < subjects.size() if _amount == Amount.SOME else lone_subjects.is_empty():
		return 0
	var lone_places: PackedInt32Array = _without(places, subjects)
	if lone_subjects.is_empty() or lone_places.is_empty():
		return maxi(lone_subjects.size(), 1) * (_grid.width + _grid.height)
	unsettled = lone_subjects if _subject.live else lone_places
	return _apart(lone_subjects, lone_places)


func _without(cells: PackedInt32Array, others: PackedInt32Array) -> PackedInt32Array:
	var left: PackedInt32Array = PackedInt32Array()
	for cell: int in cells:
		if not others.has(cell):
			left.append(cell)
	return left


## For `every`: each subject's distance from its nearest place, and the reverse if every place is needed too.
func _apart(subjects: PackedInt32Array, places: PackedInt32Array) -> int:
	var total: int = 0
	var nearest_subject: PackedInt32Array = PackedInt32Array()
	nearest_subject.resize(places.size())
	nearest_subject.fill(_grid.area)
	for subject: int in subjects:
		var distances: PackedInt32Array = _grid.distances(subject)
		var nearest: int = _grid.area
		for index: int in places.size():
			var distance: int = distances[places[index]]
			if distance < nearest:
				nearest = distance
			if distance < nearest_subject[index]:
				nearest_subject[index] = distance
		total += nearest
	if _amount == Amount.SOME:
		nearest_subject.sort()
		return nearest_subject[0]
	if places.size() > subjects.size():
		return total * 2
	for distance: int in nearest_subject:
		total += distance
	return total
