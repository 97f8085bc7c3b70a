extends KilnTurnGame
## A puzzle that is won by reaching a kind of thing, for the search.
##
## A player reaches a thing by stepping into its cell, or by being next to it as it leaves the board.

var _puzzle: KilnPuzzle
var _grid: KilnGrid
var _kinds: PackedInt32Array
## The cells of those that no move changes.
var _fixed: PackedInt32Array


func _init(puzzle: KilnPuzzle, wanted: String) -> void:
	_puzzle = puzzle
	_grid = puzzle.grid
	_kinds = _grid.kinds_of(World.kinds_of(wanted))
	for slot: int in range(_grid.live_size, _grid.first.size()):
		if _grid.first[slot] in _kinds:
			_fixed.append(slot % _grid.area)


func start() -> Variant:
	var state: PackedByteArray = _puzzle.start()
	return _judged(state, reaches(state, []))


func moves(state: Variant) -> Array:
	return _puzzle.moves(state)


func apply(state: Variant, move: Variant) -> bool:
	var before: PackedByteArray = state.duplicate()
	_puzzle.turn.traced = true
	var counted: bool = _puzzle.apply(state, move)
	fault = _puzzle.fault
	if counted:
		_judged(state, reaches(before, _puzzle.turn.frames))
	return counted


func copy(state: Variant) -> Variant:
	return _puzzle.copy(state)


func pack(state: Variant) -> PackedByteArray:
	return _puzzle.pack(state)


func unpack(packed: PackedByteArray) -> Variant:
	return _puzzle.unpack(packed)


func outcome(state: Variant) -> Outcome:
	return _puzzle.outcome(state)


func estimate(state: Variant) -> int:
	var nearest: int = _grid.width + _grid.height
	var wanted: PackedInt32Array = _cells(state, _kinds) + _fixed
	for player: int in _cells(state, _puzzle.players):
		for cell: int in wanted:
			nearest = mini(nearest, _grid.distances(player)[cell])
	return nearest


## Whether that happens on this board, or in any step of the move that follows it. A slide may pass over the thing.
func reaches(board: PackedByteArray, frames: Array[Dictionary]) -> bool:
	var were: PackedInt32Array = PackedInt32Array()
	for cells: PackedByteArray in [board] + frames.map(func(frame: Dictionary) -> Variant: return frame["cells"]):
		var are: PackedInt32Array = _cells(cells, _kinds)
		for player: int in _cells(cells, _puzzle.players):
			if player in are or player in were or player in _fixed:
				return true
			for step: int in _grid.steps if are.size() < were.size() else PackedInt32Array():
				if player + step in were and not player + step in are:
					return true
		were = are
	return false


## A level that is solved is over, and nothing more can be reached in it.
func _judged(state: PackedByteArray, has_reached: bool) -> PackedByteArray:
	fault = _puzzle.fault
	if has_reached or state[-1] == Outcome.WON:
		state[-1] = Outcome.WON if has_reached else Outcome.LOST
	return state


func _cells(state: PackedByteArray, kinds: PackedInt32Array) -> PackedInt32Array:
	var found: PackedInt32Array = PackedInt32Array()
	for kind: int in kinds:
		var slot: int = state.find(kind)
		while slot >= 0:
			found.append(slot % _grid.area)
			slot = state.find(kind, slot + 1)
	return found
