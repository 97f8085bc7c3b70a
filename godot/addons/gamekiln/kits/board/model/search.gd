class_name KilnSearch
extends RefCounted
## Plays a turn-based game. Where all can be seen, solve() looks for a way to win, best first. Where there is chance or
## something hidden, choose() gives one move at a time.
##
## Effort is counted in expansions: states whose every move was tried. Nothing here reads a clock, so the result is the
## same on every machine.

## Expansions that are spent around the first solution, to find a shorter one.
const POLISH: int = 1000
## What the engine takes to keep a state, beside its own bytes, and to keep a move between two.
const STATE_BYTES: int = 300
const EDGE_BYTES: int = 40
const LAST_RANK: int = 1 << 16
## A bot compares so many `noticed` moves, or all for 0, in each of its `samples`. It follows the best `width` of them
## for `depth` more moves.
const SKILLS: Dictionary[String, Dictionary] = {
	"novice": {"noticed": 3, "samples": 1, "width": 0, "depth": 0},
	"average": {"noticed": 0, "samples": 1, "width": 0, "depth": 0},
	"expert": {"noticed": 0, "samples": 2, "width": 3, "depth": 1},
}
const DECISIVE: float = 1e6

## It gives up when what it keeps takes this many bytes, even within its budget.
var most_bytes: int = 500_000_000
## A sign of life, called for each move that is tried. One expansion may have thousands.
var on_progress: Callable = func() -> void: pass
## How many moves choose() has tried.
var tried: int = 0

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


## The move that does best over some guesses at what is hidden, or null if there is none. The state is only sampled,
## so the choice cannot depend on what a player could not know. `rng` is the bot's own.
func choose(state: Variant, skill: String, rng: RandomNumberGenerator) -> Variant:
	var samples: Array = [_game.sample(state, rng)]
	var moves: Array = _game.candidates(samples[0]).duplicate()
	if moves.size() < 2:
		return moves.pop_back()
	var effort: Dictionary = _game.effort(samples[0], skill)
	while effort["noticed"] and moves.size() > effort["noticed"]:
		moves.remove_at(rng.randi() % moves.size())
	while samples.size() < effort["samples"]:
		samples.append(_game.sample(state, rng))
	var options: Array[Array] = []  # Its worth, its place in the order, and the states that it leads to.
	for index: int in moves.size():
		var reached: Array = samples.map(_after.bind(moves[index]))
		if not reached.has(null):
			options.append([_sum(reached.map(_worth)), -index, reached])
	options.sort_custom(_is_better)
	if effort["depth"] and effort["width"] > 1:
		options = options.slice(0, effort["width"])
		for option: Array in options:
			option[0] = _sum(option[2].map(_follow.bind(moves[-option[1]], effort["depth"])))
		options.sort_custom(_is_better)
	return moves[-options[0][1]] if options else null


## The worth of where the best move leads each time, for up to `depth` moves after `last`.
func _follow(state: Variant, last: Variant, depth: int) -> float:
	var worth: float = _worth(state)
	while depth > 0 and _game.outcome(state) == KilnTurnGame.Outcome.PLAYING and _game.looks_past(state, last):
		var best: Variant = null
		for move: Variant in _game.candidates(state):
			var next: Variant = _after(state, move)
			var found: float = -INF if next == null else _worth(next)
			if next != null and (best == null or found > worth):
				best = next
				worth = found
				last = move
		if best == null:
			break
		state = best
		depth -= 1
	# Of two wins the sooner is better.
	return worth + DECISIVE * depth * int(_game.outcome(state) == KilnTurnGame.Outcome.WON)


## Null if the move does not count.
func _after(state: Variant, move: Variant) -> Variant:
	on_progress.call()
	tried += 1
	var next: Variant = _game.copy(state)
	return next if _game.apply(next, move) else null


func _worth(state: Variant) -> float:
	return _game.worth(state) + [0.0, DECISIVE, -DECISIVE][_game.outcome(state)]


static func _sum(values: Array) -> float:
	return values.reduce(func(total: float, value: float) -> float: return total + value, 0.0)


static func _is_better(one: Array, other: Array) -> bool:
	return one[0] > other[0] or (one[0] == other[0] and one[1] > other[1])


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
