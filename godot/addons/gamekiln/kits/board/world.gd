extends KilnWorld
## Autoload `World` in a puzzle: the level's state, and the moves made in it.
##
## A move happens whole in the tick in which its button goes down. The view shows it in its own time.

## A move was tried. `beats` are as KilnPieces describes them; if it did not count, they hold only patterns.
signal played(move: String, beats: Array[Dictionary], counted: bool)
signal undone(beat: Dictionary)

const UNDO: String = "undo"
const FOLDER: String = "res://addons/gamekiln/kits/board/"
## How long the view takes over a step of one cell, and over each further step of the same move.
const STEP_TICKS: int = 8
const SLIDE_TICKS: int = 4
const SMOKE_MOVES: int = 40
const ARROWS: Dictionary[String, Vector2] = {
	"up": Vector2.UP, "down": Vector2.DOWN, "left": Vector2.LEFT, "right": Vector2.RIGHT
}

var puzzle: KilnPuzzle
## The state, and the moves that led to it.
var history: KilnHistory
var pieces: KilnPieces
## How many ticks the last move takes to show.
var show_ticks: int = 0

## For each move made: the layout and what the player carried before it.
var _before: Array[Dictionary] = []
## The button that made the last move. A solved level ends when it is let go.
var _mover: String = ""


func open(new_level: KilnLevel, random_seed: int) -> void:
	var board: KilnBoardLevel = new_level
	var rows: Array = board.rows()
	var placed: Array[KilnThing] = board.things()
	var named: Array = placed.map(func(thing: KilnThing) -> Array: return [thing.kind, thing.cell.x, thing.cell.y])
	super(new_level, random_seed)
	bounds = Rect2(Vector2.ZERO, board.size * Game.main.tile_size)
	puzzle = KilnPuzzle.new(Game.main.own["puzzle"], rows, named)
	puzzle.turn.traced = true
	history = KilnHistory.new(puzzle)
	pieces = KilnPieces.new(puzzle.grid, board.get_node(^"Entities"), placed)
	GameState.vars["moves"] = 0.0
	if not puzzle.fault and puzzle.turn.cells == history.state:
		for frame: Dictionary in puzzle.turn.frames:
			pieces.follow(frame)
	pieces.free_retired()
	pieces.added.connect(entity_added.emit)


func close() -> void:
	super()
	pieces = null
	_before = []
	_mover = ""


func advance() -> void:
	var frame: KilnInputFrame = Game.frame
	if _halt_at_fault():
		return
	if history.outcome() == KilnTurnGame.Outcome.WON:
		if not (frame.pointer.pressed if _mover.begins_with("click") else frame.held(_mover)):
			Game.next_level()
	elif history.outcome() == KilnTurnGame.Outcome.LOST and Game.main.own.has("endless"):
		Game.lose()
	elif frame.just_pressed(UNDO):
		undo()
	elif frame.pointer.clicked:
		play(KilnPuzzle.click_on(frame.pointer.cell))
	else:
		for move: String in ARROWS.keys() + [KilnPuzzle.ACT]:
			if frame.just_pressed(move):
				play(move)
				break


func end_tick() -> void:
	if pieces:
		pieces.free_retired()


## Makes a move, which is an input word such as `left` or `click(4,7)`. False if it changed nothing.
func play(move: String) -> bool:
	if history.outcome() != KilnTurnGame.Outcome.PLAYING or not move in puzzle.moves(history.state):
		return false
	var before: Dictionary = {"layout": pieces.layout, "carried": GameState.carried()}
	var counted: bool = history.play(move)
	_mover = move
	if _halt_at_fault():
		return false
	var beats: Array[Dictionary] = []
	var news: Dictionary[Array, bool] = {}
	show_ticks = 0
	for frame: Dictionary in puzzle.turn.frames:
		beats.append(pieces.follow(frame) if counted else {"patterns": frame["applied"]})
		if counted or frame["cells"] == history.state:
			_note(beats[-1], pieces.blocked_in(frame), news)
		if beats[-1].get("moved"):
			show_ticks += SLIDE_TICKS if show_ticks else STEP_TICKS
	played.emit(move, beats, counted)
	if counted:
		_before.append(before)
		GameState.set_var("moves", float(history.moves.size()))
	for each: Array in news:
		pieces.thing_of(each[0]).piece().emit_signal(each[1])
	return counted


## Takes back the last move, with what rules did to the score and the variables since. False at the start.
func undo() -> bool:
	if not history.undo():
		return false
	var before: Dictionary = _before.pop_back()
	GameState.carry(before["carried"])
	show_ticks = SLIDE_TICKS
	undone.emit(pieces.become(before["layout"]))
	return true


func person_input() -> KilnPersonInput:
	return load(FOLDER + "person_input.gd").new()


func view_script() -> String:
	return FOLDER + "view/view.gd"


func facts() -> Array:
	return [history.state, history.moves]


func state() -> Dictionary:
	var outcome: String = ["playing", "solved", "failed"][history.outcome()]
	var cell: Vector2i = avatar().cell if avatar() else Vector2i(-1, -1)
	return super().merged({"board": {"moves": history.moves.size(), "outcome": outcome, "cell": [cell.x, cell.y]}})


func take() -> Dictionary:
	var carried: Array = _before.map(func(each: Dictionary) -> Dictionary: return each["carried"])
	return {"moves": history.moves.duplicate(), "carried_before": carried}


## The moves are made again under the new rules. One that would end the level, or never settles, is the first left out.
func restore(saved: Dictionary) -> void:
	var carried: Dictionary = GameState.carried()
	for index: int in 0 if puzzle.fault else saved["moves"].size():
		var move: String = saved["moves"][index]
		var trial: Variant = puzzle.copy(history.state)
		GameState.carry(saved["carried_before"][index])
		if move in puzzle.moves(trial):
			puzzle.apply(trial, move)
		if puzzle.fault or puzzle.outcome(trial) == KilnTurnGame.Outcome.WON:
			puzzle.fault = {}
			carried = GameState.carried()
			break
		play(move)
	GameState.carry(carried)
	GameState.vars["moves"] = float(history.moves.size())


func smoke_trials() -> Dictionary[String, Callable]:
	var wander: Callable = func() -> void:
		for index: int in SMOKE_MOVES:
			var moves: Array = puzzle.moves(history.state)
			if moves and not Game.halted and not play(moves[rng.randi() % moves.size()]) and index % 2:
				undo()
	return {GameState.level: wander}


func avatar() -> Node:
	for thing: KilnThing in pieces.things.values() if pieces else []:
		if thing.kind in Game.main.own["puzzle"]["players"]:
			return thing
	return null


func entity_at(point: Vector2) -> Node:
	var top: KilnThing = null
	for thing: KilnThing in pieces.things.values():
		if thing.cell == cell_at(point) and (top == null or thing.layer() > top.layer()):
			top = thing
	return top


func is_entity(value: Object) -> bool:
	return value is KilnThing


func count(kind: String) -> int:
	return targets(kind).size()


func targets(target: Variant) -> Array:
	if typeof(target) == TYPE_OBJECT:
		return [target] if is_instance_valid(target) and target is KilnThing else []
	var kinds: Array = kinds_of(KilnValue.text(target))
	return pieces.things.values().filter(func(thing: KilnThing) -> bool: return thing.kind in kinds)


## Each thing sends each signal once in a move, however many steps that takes.
func _note(beat: Dictionary, blocked: Array[int], news: Dictionary[Array, bool]) -> void:
	for id: int in beat.get("moved", {}):
		news[[id, &"moved"]] = true
	for id: int in blocked:
		news[[id, &"blocked"]] = true
	for each: Array in beat.get("appeared", []):
		news[[each[0], &"appeared"]] = true
	for id: int in beat.get("removed", []):
		news[[id, &"removed"]] = true


func _halt_at_fault() -> bool:
	if puzzle.fault:
		Game.halt(puzzle.fault["path"], puzzle.fault["message"], puzzle.fault["hint"])
	return not puzzle.fault.is_empty()
