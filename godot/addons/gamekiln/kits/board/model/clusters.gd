class_name KilnClusters
extends RefCounted
## Matching and dropping, on any board that is one byte a cell.
##
## `steps` lead from a cell to its neighbours: four on a square grid, six on a hexagonal one. The board must have a
## border of cells that hold none of the `kinds`.


## The `starts`, and all that touches them through cells of these kinds, the nearest first.
static func joined(
	cells: PackedByteArray, steps: PackedInt32Array, starts: PackedInt32Array, kinds: PackedInt32Array
) -> PackedInt32Array:
	var open: PackedByteArray = cells.duplicate()
	var found: PackedInt32Array = starts.duplicate()
	for cell: int in starts:
		open[cell] = 0
	var head: int = 0
	while head < found.size():
		var cell: int = found[head]
		head += 1
		for step: int in steps:
			if open[cell + step] and kinds.has(open[cell + step]):
				open[cell + step] = 0
				found.append(cell + step)
	return found


## The cells of these kinds that are not joined to any of the `held` ones.
static func cut_off(
	cells: PackedByteArray, steps: PackedInt32Array, held: PackedInt32Array, kinds: PackedInt32Array
) -> PackedInt32Array:
	var rest: PackedByteArray = cells.duplicate()
	for cell: int in joined(cells, steps, held, kinds):
		rest[cell] = 0
	return places(rest, kinds)


static func places(cells: PackedByteArray, kinds: PackedInt32Array) -> PackedInt32Array:
	var found: PackedInt32Array = PackedInt32Array()
	for kind: int in kinds:
		var cell: int = cells.find(kind)
		while cell >= 0:
			found.append(cell)
			cell = cells.find(kind, cell + 1)
	return found
