class_name KilnPuzzle
extends KilnTurnGame
## A level of a grid puzzle. A move is an input word: a direction, `interact`, or one such as `click(4,7)`.

const ACT: String = "interact"
## In the estimate, a step that some thing must take counts as this many steps of the player towards it.
const PROGRESS_WEIGHT: int = 3
## Up to this many bytes, a state is not worth compressing.
const SMALL_STATE: int = 256
## The message and the hint of each way in which a move cannot be finished.
const UNDOES_ITSELF: PackedStringArray = [
	"this pattern never settles: it keeps undoing its own work",
	'make `find` stop matching what `replace` leaves, with `no X` or a `direction`; or add "once": true',
]
const GOES_ON: PackedStringArray = [
	"this pattern never settles: it keeps the move going for ever",
	"something moves in a circle or changes back and forth; give it a way to stop",
]
const TOO_MUCH: PackedStringArray = [
	"this pattern does not settle in time: it matches too often",
	"each line of `find` multiplies the matches, so use fewer or narrower ones; or give it a way to stop",
]

var grid: KilnGrid
## After a move, `turn.frames` says how it went, if `turn.traced` is set.
var turn: KilnPuzzleTurn
var players: PackedInt32Array

## The players' moves, in the order of their motions.
var _moves: Array = []
var _clickable: PackedInt32Array
## By cell, if anything can be clicked.
var _clicks: Array = []
var _early: Array[KilnPattern] = []
var _late: Array[KilnPattern] = []
var _to_win: Array[KilnCondition] = []
var _to_lose: Array[KilnCondition] = []


## `rules` is what the build made of the graph's layers, patterns and conditions. The others are as for KilnGrid.
func _init(rules: Dictionary, rows: Array, things: Array) -> void:
	grid = KilnGrid.new(rules["layers"], rows, things)
	turn = KilnPuzzleTurn.new(grid)
	players = grid.kinds_of(rules["players"])
	if players:
		_moves = Array(KilnGrid.DIRECTIONS) + ([ACT] if rules["acts"] else [])
	_clickable = grid.kinds_of(rules["clicks"])
	for cell: int in grid.area if _clickable else 0:
		_clicks.append(click_on(grid.place_of(cell)))
	var known: int = 0
	while known < grid.possible.size():
		known = grid.possible.size()
		KilnPattern.note_made(grid, rules["patterns"])
	for each: Dictionary in rules["patterns"]:
		var pattern: KilnPattern = KilnPattern.new(grid, each)
		if pattern.matters():
			(_late if each["late"] else _early).append(pattern)
	for each: Dictionary in rules["win"]:
		_to_win.append(KilnCondition.new(grid, each))
	for each: Dictionary in rules["lose"]:
		_to_lose.append(KilnCondition.new(grid, each))


static func click_on(place: Vector2i) -> String:
	return "click(%d,%d)" % [place.x, place.y]


## The late patterns have had their say, so that what should fall has fallen.
func start() -> Variant:
	var state: PackedByteArray = grid.first.slice(0, grid.live_size)
	state.append(Outcome.PLAYING)
	var drawn: PackedByteArray = state.duplicate()
	turn.begin(state)
	if not _settle(false):
		state = drawn
	_judge(state)
	return state


func moves(state: Variant) -> Array:
	if _clickable.is_empty():
		return _moves
	var clicks: Dictionary[String, bool] = {}
	for kind: int in _clickable:
		var slot: int = state.find(kind)
		while slot >= 0:
			clicks[_clicks[slot % grid.area]] = true
			slot = state.find(kind, slot + 1)
	return _moves + clicks.keys()


func apply(state: Variant, move: Variant) -> bool:
	var cells: PackedByteArray = state
	var before: PackedByteArray = cells.duplicate()
	turn.begin(cells)
	_mark(move)
	if not _settle(true):
		cells.clear()
		cells.append_array(before)
		return false
	if cells == before and turn.requests < KilnPuzzleTurn.Request.WIN:
		return false
	_judge(cells)
	return true


func copy(state: Variant) -> Variant:
	return state.duplicate()


func pack(state: Variant) -> PackedByteArray:
	return state.compress() if grid.live_size > SMALL_STATE else state


func unpack(packed: PackedByteArray) -> Variant:
	return packed.decompress(grid.live_size + 1) if grid.live_size > SMALL_STATE else packed


func outcome(state: Variant) -> Outcome:
	return state[-1]


## How far the win conditions are from holding, and how far a player is from something to do about it.
func estimate(state: Variant) -> int:
	var cells: PackedByteArray = state
	var player: int = -1
	for kind: int in players:
		player = maxi(player, cells.find(kind))
	var total: int = 0
	var nearest: int = grid.area
	for condition: KilnCondition in _to_win:
		total += condition.estimate(cells)
		if player >= 0:
			var distances: PackedInt32Array = grid.distances(player % grid.area)
			for cell: int in condition.unsettled:
				nearest = mini(nearest, distances[cell])
	return total * PROGRESS_WEIGHT + nearest % grid.area


## Sets the players moving or acting, or marks what is clicked.
func _mark(move: String) -> void:
	var cells: PackedByteArray = turn.cells
	var index: int = _moves.find(move)
	var motion: int = KilnPuzzleTurn.Motion.MOVING_UP + index if index >= 0 else KilnPuzzleTurn.Motion.CLICKED
	turn.present |= 1 << motion
	if index < 0:
		for slot: int in range(_clicks.find(move), grid.live_size, grid.area):
			turn.motions[slot] = motion if cells[slot] else KilnPuzzleTurn.Motion.STILL
		return
	for kind: int in players:
		var slot: int = cells.find(kind)
		while slot >= 0:
			turn.motions[slot] = motion
			slot = cells.find(kind, slot + 1)


## Takes steps until one leaves nothing to do. False if the move is called off.
func _settle(moved: bool) -> bool:
	var steps: int = 0
	var mark: PackedByteArray = PackedByteArray()
	var before: PackedByteArray = PackedByteArray()
	while true:
		_step(moved or steps > 0)
		if turn.endless and turn.work <= KilnPuzzleTurn.MOST_WORK:
			return _fail(turn.endless, UNDOES_ITSELF)
		if turn.endless:
			return _fail(turn.endless, TOO_MUCH) if steps < KilnPuzzleTurn.CALM_ROUNDS else _fail(turn.prolonged_by, GOES_ON)
		if turn.requests & KilnPuzzleTurn.Request.CANCEL:
			return false
		if turn.requests >= KilnPuzzleTurn.Request.WIN or not (turn.requests or turn.present & KilnPuzzleTurn.MOVING):
			break
		var moving: bool = turn.carry_over()
		var now: PackedByteArray = turn.cells + turn.motions
		if now == before or not (moving or turn.requests):
			break
		before = now
		turn.requests = 0
		steps += 1
		turn.work += grid.live_size >> 2  # The view keeps the board of every step.
		if turn.goes_round(steps, mark) or turn.work > KilnPuzzleTurn.MOST_WORK:
			return _fail(turn.prolonged_by, GOES_ON)
	return true


func _step(with_movement: bool) -> void:
	if with_movement:
		for pattern: KilnPattern in _early:
			pattern.run(turn)
		turn.move_things()
		if turn.traced:
			turn.take_frame()
	for pattern: KilnPattern in _late:
		pattern.run(turn)
	if turn.traced:
		turn.take_frame()


func _judge(state: PackedByteArray) -> void:
	var lost: bool = turn.requests & KilnPuzzleTurn.Request.LOSE != 0
	for condition: KilnCondition in _to_lose:
		lost = lost or condition.holds(state)
	var won: bool = not _to_win.is_empty()
	for condition: KilnCondition in _to_win:
		won = won and condition.holds(state)
	if lost or won or turn.requests & KilnPuzzleTurn.Request.WIN:
		state[-1] = Outcome.LOST if lost else Outcome.WON


func _fail(path: String, why: PackedStringArray) -> bool:
	fault = {"path": path, "message": why[0], "hint": why[1]}
	turn.endless = ""
	return false
