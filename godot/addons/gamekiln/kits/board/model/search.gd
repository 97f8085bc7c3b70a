class_name KilnSearch
extends RefCounted
## Looks for a way to win a turn-based game, best first.
##
## Effort is counted in expansions: states whose every move was tried. Nothing here reads a clock, so the result is the
## same on every machine.

## Expansions that are spent around the first solution, to find a shorter one.
const POLISH: int = 1000
## What the engine takes to keep a state, beside its own bytes, and to keep a move between two.
const STATE_BYTES: int = 300
const EDGE_BYTES: int = 40
const LAST_RANK: int = 1 << 16

## It gives up when what it keeps takes this many bytes, even within its budget.
var most_bytes: int = 500_000_000
## A sign of life, called for each move that is tried. One expansion may have thousands.
var on_progress: Callable = func() -> void: pass

var _game: KilnTurnGame
var _expansions: int = 0
var _bytes: int = 0
var _numbers: Dictionary[PackedByteArray, int] = {}
## Packed, by number. Null once a state is expanded, or if the game is over in it.
var _states: Array = []
var _depths: PackedInt32Array = PackedInt32Array()
var _wins: Dictionary[int, bool] = {}
## State n's moves are the edges from _first_edge[n] up to _last_edge[n].
var _first_edge: PackedInt32Array = PackedInt32Array()
var _last_edge: PackedInt32Array = PackedInt32Array()
var _edge_ends: PackedInt32Array = PackedInt32Array()
var _edge_moves: Array = []
## The states that wait to be expanded, by rank.
var _waiting: Array[Array] = []
var _best_rank: int = 0
var _faulty_state: int = 0
var _faulty_move: Array = []


func _init(game: KilnTurnGame) -> void:
	_game = game


## Gives `result`: solved, unsolvable (every state was tried), unproved (the budget ran out) or fault. With it come the
## `expansions` up to that result and the `states` seen, the `moves` that win or that meet the `fault`, and whether they
## are known to be the `shortest`.
func solve(budget: int, polish: int = POLISH) -> Dictionary:
	var first: Variant = _game.start()
	_add(first, _game.pack(first), 0)
	var next: int = _take_best()
	while next >= 0 and _wins.is_empty() and _expansions < budget and _bytes < most_bytes and _game.fault.is_empty():
		_expand(next)
		next = _take_best()
	var found: Dictionary = {"expansions": _expansions, "states": _states.size(), "moves": [], "shortest": false}
	if _wins and _game.fault.is_empty():
		_expand_around(_route(_wins)["states"], _expansions + polish)
	if _game.fault:
		var moves: Array = _route({_faulty_state: true})["moves"] + _faulty_move
		return found.merged({"result": "fault", "fault": _game.fault, "moves": moves}, true)
	if _wins.is_empty():
		return found.merged({"result": "unsolvable" if next < 0 else "unproved"})
	var route: Dictionary = _route(_wins)
	return found.merged({"result": "solved", "moves": route["moves"], "shortest": route["shortest"]}, true)


func _expand(number: int) -> void:
	var state: Variant = _game.unpack(_states[number])
	_states[number] = null
	_expansions += 1
	_first_edge[number] = _edge_ends.size()
	var next: Variant = _game.copy(state)
	for move: Variant in _game.moves(state):
		on_progress.call()
		if _game.apply(next, move):
			var packed: PackedByteArray = _game.pack(next)
			var known: int = _numbers.get(packed, -1)
			_edge_ends.append(known if known >= 0 else _add(next, packed, _depths[number] + 1))
			_edge_moves.append(move)
			_bytes += EDGE_BYTES
			next = _game.copy(state)
		elif _game.fault:
			_faulty_state = number
			_faulty_move = [move]
			break
	_last_edge[number] = _edge_ends.size()


func _add(state: Variant, packed: PackedByteArray, depth: int) -> int:
	var number: int = _states.size()
	var outcome: KilnTurnGame.Outcome = _game.outcome(state)
	_numbers[packed] = number
	_bytes += packed.size() + STATE_BYTES
	_states.append(packed if outcome == KilnTurnGame.Outcome.PLAYING else null)
	_depths.append(depth)
	_first_edge.append(0)
	_last_edge.append(0)
	if outcome == KilnTurnGame.Outcome.WON:
		_wins[number] = true
	elif outcome == KilnTurnGame.Outcome.PLAYING:
		var rank: int = mini(_game.estimate(state) + depth, LAST_RANK)
		if rank >= _waiting.size():
			_waiting.resize(rank + 1)
		_waiting[rank].append(number)
		_best_rank = mini(_best_rank, rank)
	return number


## -1 if none is left.
func _take_best() -> int:
	while _best_rank < _waiting.size():
		if _waiting[_best_rank]:
			return _waiting[_best_rank].pop_back()
		_best_rank += 1
	return -1


## Widens what is known, outwards from these states.
func _expand_around(queue: PackedInt32Array, limit: int) -> void:
	var queued: Dictionary[int, bool] = {}
	var head: int = 0
	while head < queue.size() and _expansions < limit and _bytes < most_bytes and _game.fault.is_empty():
		var number: int = queue[head]
		head += 1
		if _states[number] != null:
			_expand(number)
		for edge: int in range(_first_edge[number], _last_edge[number]):
			if not queued.has(_edge_ends[edge]):
				queued[_edge_ends[edge]] = true
				queue.append(_edge_ends[edge])


## The shortest known way from the start to one of the goals. None is shorter unless it leads through an open state.
func _route(goals: Dictionary[int, bool]) -> Dictionary:
	var came_by: Dictionary[int, Vector3i] = {0: Vector3i.ZERO}  # The state before, the edge, the depth.
	var queue: PackedInt32Array = PackedInt32Array([0])
	var nearest_open: int = _states.size()
	var head: int = 0
	while not goals.has(queue[head]):
		var number: int = queue[head]
		var depth: int = came_by[number].z
		head += 1
		if _states[number] != null:
			nearest_open = mini(nearest_open, depth)
		for edge: int in range(_first_edge[number], _last_edge[number]):
			if not came_by.has(_edge_ends[edge]):
				came_by[_edge_ends[edge]] = Vector3i(number, edge, depth + 1)
				queue.append(_edge_ends[edge])
	var states: PackedInt32Array = PackedInt32Array([queue[head]])
	var moves: Array = []
	while states[-1] != 0:
		moves.append(_edge_moves[came_by[states[-1]].y])
		states.append(came_by[states[-1]].x)
	moves.reverse()
	return {"states": states, "moves": moves, "shortest": nearest_open + 1 >= moves.size()}
