class_name KilnPattern
extends RefCounted
## One entry of a puzzle's `patterns`: a pattern in all its forms, or a `repeat` of others.

var _data: Dictionary
var _rewrites: Array[KilnRewrite] = []
var _inner: Array[KilnPattern] = []
var _conditions: Array[KilnCondition] = []
var _needs: int = 0
var _once: bool
var _requests: int = 0


func _init(grid: KilnGrid, data: Dictionary) -> void:
	_data = data
	_once = data.get("once", false)
	for each: Dictionary in data.get("repeat", []):
		_inner.append(KilnPattern.new(grid, each))
		_needs = 1
	for each: Dictionary in data.get("forms", []):
		if can_match(grid, each):
			_rewrites.append(KilnRewrite.new(grid, each))
			_needs |= _rewrites[-1].needs
	for each: Dictionary in data.get("if", []):
		_conditions.append(KilnCondition.new(grid, each))
	for request: String in KilnPuzzleTurn.Request:
		if data.get(request.to_lower(), false):
			_requests |= KilnPuzzleTurn.Request[request]


## Most levels use few of a game's patterns, and the rest need not be tried.
static func can_match(grid: KilnGrid, form: Dictionary) -> bool:
	for row: Dictionary in form["rows"]:
		for test: Dictionary in row["tests"]:
			if not test.has("absent") and not test["objects"].any(func(each: String) -> bool: return each in grid.possible):
				return false
	return true


## Adds to `grid.possible` what these patterns can make of it.
static func note_made(grid: KilnGrid, patterns: Array) -> void:
	for pattern: Dictionary in patterns:
		note_made(grid, pattern.get("repeat", []))
		for form: Dictionary in pattern.get("forms", []):
			for write: Dictionary in form["writes"]:
				if write["do"] == "create" and can_match(grid, form):
					grid.possible[write["objects"][0]] = true


## Whether it can ever do anything in this level.
func matters() -> bool:
	return _needs != 0


## Applies it until it changes nothing more. True if it changed anything.
func run(turn: KilnPuzzleTurn) -> bool:
	if not _needs & turn.present:
		return false
	for condition: KilnCondition in _conditions:
		if not condition.holds(turn.cells):
			return false
	var changed: bool = _round_at_once(turn) if _once else _round(turn)
	if changed and not _once:
		var rounds: int = 1
		var mark: PackedByteArray = PackedByteArray()
		while turn.endless.is_empty() and turn.work <= KilnPuzzleTurn.MOST_WORK and _round(turn):
			rounds += 1
			if turn.goes_round(rounds, mark):
				turn.endless = _data["path"]
	if turn.work > KilnPuzzleTurn.MOST_WORK and turn.endless.is_empty():
		turn.endless = _data["path"]
	return changed


func _round(turn: KilnPuzzleTurn) -> bool:
	var changed: bool = false
	for pattern: KilnPattern in _inner:
		changed = pattern.run(turn) or changed
	for rewrite: KilnRewrite in _rewrites:
		if rewrite.needs & turn.present:
			var found: PackedInt32Array = rewrite.find(turn)
			if found:
				changed = _apply(turn, rewrite, found) or changed
	return changed


## What one match makes is not matched in turn.
func _round_at_once(turn: KilnPuzzleTurn) -> bool:
	var found: Array[PackedInt32Array] = []
	for rewrite: KilnRewrite in _rewrites:
		found.append(rewrite.find(turn))
	var changed: bool = false
	for index: int in found.size():
		if found[index]:
			changed = _apply(turn, _rewrites[index], found[index]) or changed
	return changed


func _apply(turn: KilnPuzzleTurn, rewrite: KilnRewrite, found: PackedInt32Array) -> bool:
	if not rewrite.only_looks and not rewrite.apply(turn, found):
		return false
	turn.requests |= _requests
	# One that finds the same at every step, as gravity does of things at rest, is the last to be blamed.
	if _data["prolongs"] and (found != rewrite.last_found or turn.prolonged_by.is_empty()):
		turn.prolonged_by = _data["path"]
		rewrite.last_found = found
	if turn.traced and not turn.applied.has(_data):
		turn.applied.append(_data)
	return not rewrite.only_looks
