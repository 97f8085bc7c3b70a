class_name KilnClusterTest
extends RefCounted
## A pattern's `cluster` or `cut_off_from`: of the cells that it finds, which count, and which others go with them.

var _grid: KilnGrid
var _kinds: PackedInt32Array
var _least: int
var _holders: PackedInt32Array


## `data` has the `objects` that touch, which are on one layer, and the `least` of them or what they hang `from`.
func _init(grid: KilnGrid, data: Dictionary) -> void:
	_grid = grid
	_kinds = grid.kinds_of(data["objects"])
	_least = int(data.get("least", 0))
	_holders = grid.kinds_of(data.get("from", []))


func choose(turn: KilnPuzzleTurn, found: PackedInt32Array) -> PackedInt32Array:
	var whole: PackedByteArray = _grid.whole(turn.cells)
	var plane: int = _grid.planes[_kinds[0]]
	var layer: PackedByteArray = whole.slice(plane, plane + _grid.area)
	turn.work += _grid.area
	return _loose(whole, layer, found) if _holders else _matched(layer, found)


func _matched(layer: PackedByteArray, found: PackedInt32Array) -> PackedInt32Array:
	var chosen: PackedInt32Array = PackedInt32Array()
	for cell: int in found:
		if layer[cell]:
			var cluster: PackedInt32Array = KilnClusters.joined(layer, _grid.steps, [cell], [layer[cell]])
			for member: int in cluster:
				layer[member] = 0
			if cluster.size() >= _least:
				chosen.append_array(cluster)
	return chosen


## A thing is held if a holder is in its cell or beside it.
func _loose(whole: PackedByteArray, layer: PackedByteArray, found: PackedInt32Array) -> PackedInt32Array:
	var holds: PackedByteArray = PackedByteArray()
	holds.resize(_grid.area)
	for slot: int in KilnClusters.places(whole, _holders):
		holds[slot % _grid.area] = 1
	var held: PackedInt32Array = PackedInt32Array()
	for cell: int in KilnClusters.places(layer, _kinds):
		if holds[cell] or Array(_grid.steps).any(func(step: int) -> bool: return holds[cell + step]):
			held.append(cell)
	var loose: PackedInt32Array = KilnClusters.cut_off(layer, _grid.steps, held, _kinds)
	return PackedInt32Array(Array(found).filter(loose.has))
