class_name KilnPieces
extends RefCounted
## Keeps a node for each thing in a puzzle's state, and works out which went where.
##
## A layout gives the id and the kind in each slot that can change. A beat says what happened between two layouts:
## `moved` (cells by id), `appeared` ([id, cell] pairs), `removed` (ids), and the `patterns` that took effect.

signal added(thing: KilnThing)

## By id.
var things: Dictionary[int, KilnThing] = {}
## Never changed in place, so it can be kept for undo.
var layout: Dictionary[int, Vector2i] = {}

var _grid: KilnGrid
var _holder: Node
var _last_id: int = 0
## Those of the frame that the layout is of, if it is of one. Most frames change nothing.
var _cells: PackedByteArray
var _unmoved: PackedInt32Array
var _retired: Dictionary[int, KilnThing] = {}


func _init(grid: KilnGrid, holder: Node, placed: Array[KilnThing]) -> void:
	_grid = grid
	_holder = holder
	_unmoved = PackedInt32Array(range(grid.live_size))
	for thing: KilnThing in placed:
		var kind: int = grid.kind_of(thing.kind)
		_last_id += 1
		_enter(thing, _last_id)
		if grid.is_live(kind):
			layout[grid.planes[kind] + grid.cell_at(thing.cell.x, thing.cell.y)] = Vector2i(thing.id, kind)


## Even one that has left the board in this tick.
func thing_of(id: int) -> KilnThing:
	return things.get(id, _retired.get(id))


## Follows one of KilnPuzzleTurn's frames, and gives its beat.
func follow(frame: Dictionary) -> Dictionary:
	var cells: PackedByteArray = frame["cells"]
	var origins: PackedInt32Array = frame["origins"]
	if cells == _cells and origins == _unmoved:
		return {"moved": {}, "appeared": [], "removed": [], "patterns": frame["applied"]}
	var next: Dictionary[int, Vector2i] = {}
	var unclaimed: Dictionary[int, Vector2i] = layout.duplicate()
	# A thing that was rubbed out and drawn again in its place, as a beam is on each move, is still the same one.
	for traced: bool in [true, false]:
		for slot: int in origins.size():
			if cells[slot] and not next.has(slot):
				var origin: int = origins[slot] if traced else slot
				if unclaimed.get(origin, Vector2i.ZERO).y == cells[slot]:
					next[slot] = unclaimed[origin]
					unclaimed.erase(origin)
				elif not traced:
					_last_id += 1
					next[slot] = Vector2i(_last_id, cells[slot])
	var beat: Dictionary = become(next).merged({"patterns": frame["applied"]}, true)
	_cells = cells
	return beat


func become(next: Dictionary[int, Vector2i]) -> Dictionary:
	var beat: Dictionary = {"moved": {}, "appeared": [], "removed": [], "patterns": []}
	var staying: Dictionary[int, bool] = {}
	for slot: int in next:
		var id: int = next[slot].x
		var cell: Vector2i = _grid.place_of(slot)
		staying[id] = true
		if not things.has(id):
			var thing: KilnThing = Game.main.instantiate(_grid.names[next[slot].y])
			thing.cell = cell
			_holder.add_child(thing)
			_enter(thing, id)
			added.emit(thing)
			beat["appeared"].append([id, cell])
		elif things[id].cell != cell:
			things[id].cell = cell
			beat["moved"][id] = cell
	for old: Vector2i in layout.values():
		if not staying.has(old.x):
			if _retired.has(old.x):
				_retired[old.x].free()
			_retired[old.x] = things[old.x]
			things.erase(old.x)
			beat["removed"].append(old.x)
	layout = next
	_cells = PackedByteArray()
	return beat


## The ids of the things that tried to move in a frame and could not. It must be the frame that the layout is of.
func blocked_in(frame: Dictionary) -> Array[int]:
	var found: Array[int] = []
	var motions: PackedByteArray = frame["motions"]
	for motion: int in range(KilnPuzzleTurn.Motion.BLOCKED_UP, KilnPuzzleTurn.Motion.CLICKED):
		var slot: int = motions.find(motion)
		while slot >= 0:
			found.append(layout[slot].x)
			slot = motions.find(motion, slot + 1)
	return found


## Rules may still name a thing in the tick in which it went.
func free_retired() -> void:
	for thing: KilnThing in _retired.values():
		thing.free()
	_retired.clear()


func _enter(thing: KilnThing, id: int) -> void:
	thing.id = id
	things[id] = thing
	var parts: Array[Node] = thing.get_children().filter(func(child: Node) -> bool: return child.has_method(&"_setup"))
	for part: Node in parts:
		part.host = thing
	for part: Node in parts:
		part._setup()
