extends Node
## Writes down play as it happens: the input of every tick, level by level, and what came of it.

## The player has won, or has gone on to a later level.
signal finished


## One visit to a level. Its `start` and `frames` are all that it takes to play it again.
class Take:
	var level: String
	## What was carried in.
	var start: Dictionary
	## Game.tick when it began.
	var tick: int
	## What KilnInputFrame.pack() gave in each tick.
	var frames: Array = []
	## Where the player was before the first tick, and after each. Vector2.INF if there was none.
	var path := PackedVector2Array()
	## The phase and what was carried, by the number of ticks played, for each tick that changed them.
	var states: Dictionary[int, Dictionary] = {}
	## Empty while it goes on; then "left", "won" or "lost".
	var ending := ""
	## Whether play led here from the take before, so that the two are one stream of input.
	var follows := false
	## Whether part of it was played in another build.
	var swapped := false


const FIELDS: Array[String] = ["level", "start", "tick", "frames", "path", "states", "ending", "follows", "swapped"]

## The levels of this run, in order. Starting one again by hand replaces its take.
var takes: Array[Take] = []
## The last of them, or null before the first play.
var take: Take:
	get:
		return takes[-1] if takes else null

var _in_tick := false
var _deaf := false
var _has_finished := false
var _state := {}


func _ready() -> void:
	GameState.level_started.connect(_on_level_started)
	Game.input_read.connect(_on_input_read)
	Game.ticked.connect(_on_ticked)
	Game.level_finished.connect(func(_level: String) -> void: _has_finished = not _deaf)


## Goes back to the start of one of `takes`, exactly as it began, and records it afresh.
func begin_again(old: Take) -> void:
	takes.resize(maxi(takes.find(old), 0))
	_deaf = true
	Game.new_run(old.level, null, old.start)
	Game.tick = old.tick
	_deaf = false
	_begin(old.follows)


## Calls what carries play over to another build, and goes on with the same take if play has gone on.
func across(carry_over: Callable) -> Variant:
	_deaf = true
	var result: Variant = carry_over.call()
	_deaf = false
	if GameState.phase == "title":
		return result
	if take and not take.ending and take.level == GameState.level and Game.tick == take.tick + take.frames.size():
		take.swapped = take.swapped or not take.frames.is_empty()
	else:
		_on_level_started(GameState.level)
	return result


## As plain values, for a page that reloads.
func save() -> Array:
	return takes.map(func(each: Take) -> Array: return FIELDS.map(each.get))


func restore(saved: Array) -> void:
	takes.clear()
	for values: Array in saved:
		takes.append(Take.new())
		for index in FIELDS.size():
			take.set(FIELDS[index], values[index])


func _on_level_started(level: String) -> void:
	if _deaf:
		return
	# A rule can leave a level as it starts, before there is a tick to do it in.
	var follows: bool = take != null and not take.ending and (_in_tick or _is_passing(level))
	if follows:
		take.ending = "left"
		_note()
	elif take and take.level == level and take.ending != "won":
		var old: Take = takes.pop_back()
		follows = old.follows and old.start == Game.level_start
	else:
		takes.clear()
	_begin(follows)


func _is_passing(level: String) -> bool:
	return take.frames.is_empty() and take.level != level and Game.tick == take.tick


func _begin(follows: bool) -> void:
	takes.append(Take.new())
	take.level = GameState.level
	take.start = Game.level_start.duplicate(true)
	take.tick = Game.tick
	take.follows = follows
	_state = {}
	_note()


func _on_input_read() -> void:
	if take and not take.ending and not _deaf:
		_in_tick = true
		take.frames.append(Game.frame.pack())


func _on_ticked() -> void:
	if _in_tick:
		_in_tick = false
		if GameState.phase in ["won", "lost"]:
			take.ending = GameState.phase
		_note()
	if _has_finished:
		_has_finished = false
		finished.emit()


## A take that was left ends where the player last was, with what the next level was given.
func _note() -> void:
	var ticks := take.frames.size()
	var at: Vector2 = World.avatar().position if World.avatar() else Vector2.INF
	take.path.resize(ticks + 1)
	take.path[ticks] = take.path[maxi(ticks - 1, 0)] if take.ending == "left" else at
	var state: Dictionary = GameState.carried()
	state["phase"] = GameState.phase
	if state != _state:
		_state = state
		take.states[ticks] = state
