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
	var second_path := PackedVector2Array()
	## How high the player was at each point of the path. Empty in a flat world.
	var heights := PackedFloat32Array()
	## The phase, what is carried and who the players are, after each number of ticks that changed them.
	## They are bytes to save memory, since a variable may change in every tick.
	var states: Dictionary[int, PackedByteArray] = {}
	## Empty while it goes on; then "left", "won", "lost" or "too long".
	var ending := ""
	## Whether play led here from the take before, so that the two are one stream of input.
	var follows := false
	## Whether any of it was played in another build.
	var swapped := false
	## Whether it went on from a save in mid-level, so that its first moves are missing.
	var resumed := false


const FIELDS: Array[String] = [
	"level", "start", "tick", "frames", "path", "second_path", "states", "ending", "follows", "swapped", "heights",
	"resumed",
]
## Four hours, as in a replay. A tab that is left running stops recording.
const MOST_TICKS := 4 * 3600 * 60

## The levels of this run, in order. Starting one again by hand replaces its take.
var takes: Array[Take] = []
## The last of them, or null before the first play.
var take: Take:
	get:
		return takes[-1] if takes else null
## While true, what is played is not the player's, and nothing is written down.
var deaf := false

var _in_tick := false
var _has_finished := false
var _state := PackedByteArray()


func _ready() -> void:
	GameState.level_started.connect(_on_level_started)
	Game.input_read.connect(_on_input_read)
	Game.ticked.connect(_on_ticked)
	Game.level_finished.connect(func(_level: String) -> void: _has_finished = not deaf)


## How far the recording has got. It costs no copy, since a take is only ever added to.
func mark() -> Dictionary:
	return {"takes": takes.duplicate(), "ticks": take.frames.size() if take else 0, "ending": take.ending if take else ""}


## Makes the recording what it was at a mark, which can be used again.
func go_back(to: Dictionary, has_swapped: bool) -> void:
	takes.assign(to.takes)
	if not take:
		return
	var whole := take
	takes[-1] = _take_of(FIELDS.map(whole.get))
	take.frames = whole.frames.slice(0, to.ticks)
	take.path = whole.path.slice(0, to.ticks + 1)
	take.second_path = whole.second_path.slice(0, to.ticks + 1)
	take.heights = whole.heights.slice(0, to.ticks + 1)
	take.states = whole.states.duplicate()
	for ticks: int in whole.states.keys().filter(func(each: int) -> bool: return each > to.ticks):
		take.states.erase(ticks)
	take.ending = to.ending
	_state = PackedByteArray()
	for each in takes:
		each.swapped = each.swapped or has_swapped


## A mark as plain values.
func plain(of: Dictionary) -> Dictionary:
	return of.merged({"takes": of.takes.map(func(each: Take) -> Array: return FIELDS.map(each.get))}, true)


func revived(plain_mark: Dictionary) -> Dictionary:
	return plain_mark.merged({"takes": plain_mark.takes.map(_take_of)}, true)


## Calls what carries play over to another build, and goes on with the same take if play has gone on.
func across(carry_over: Callable) -> Variant:
	deaf = true
	var result: Variant = carry_over.call()
	deaf = false
	for each in takes:
		each.swapped = each.swapped or not each.frames.is_empty()
	var goes_on: bool = take != null and not take.ending and take.level == GameState.level
	if GameState.phase != "title" and not (goes_on and Game.tick == take.tick + take.frames.size()):
		_on_level_started(GameState.level)
		take.swapped = World.ticks > 0
	return result


## As text, for a page that reloads.
func save() -> String:
	return to_text(plain(mark()).takes)


func restore(saved: String) -> void:
	takes.assign(from_text(saved).map(_take_of))


## Unlike var_to_str(), it is short and keeps every bit.
static func to_text(value: Variant) -> String:
	return Marshalls.raw_to_base64(var_to_bytes(value).compress(FileAccess.COMPRESSION_DEFLATE))


static func from_text(text: String) -> Variant:
	return bytes_to_var(Marshalls.base64_to_raw(text).decompress_dynamic(-1, FileAccess.COMPRESSION_DEFLATE))


func _take_of(values: Array) -> Take:
	var made := Take.new()
	for index in values.size():
		made.set(FIELDS[index], values[index])
	return made


## What is carried, as far as a file can hold it. A game's own script can put anything in a variable.
static func for_file(carried: Dictionary) -> Dictionary:
	var vars := {}
	for var_name: String in carried.vars:
		var value: Variant = carried.vars[var_name]
		if value == null or value is bool or value is String or value is int or (value is float and is_finite(value)):
			vars[var_name] = value
	var found := {"score": carried.score, "lives": carried.lives, "vars": vars, "items": carried.items}
	return found.merged({"rooms": carried.rooms}) if carried.get("rooms") else found


func _on_level_started(level: String) -> void:
	if deaf:
		return
	var follows: bool = take != null and not take.ending and (_in_tick or _is_passing(level))
	if follows:
		take.ending = "left"
		_note()
	elif take and take.level == level and not (Game.run_ticks == 0 and level == Game.main.levels.keys()[0]):
		var old: Take = takes.pop_back()
		follows = old.follows and old.start == Game.level_start
	else:
		takes.clear()
	_begin(follows)


## A rule can leave a level as it starts, before there is a tick to do it in.
func _is_passing(level: String) -> bool:
	return take.frames.is_empty() and take.level != level and Game.tick == take.tick


func _begin(follows: bool) -> void:
	takes.append(Take.new())
	take.level = GameState.level
	take.start = Game.level_start.duplicate(true)
	take.tick = Game.tick
	take.follows = follows
	_state = PackedByteArray()
	_note()


func _on_input_read() -> void:
	if take and not take.ending and not deaf:
		if take.frames.is_empty():
			_note()  # Again, now that the rules of the level's start have run.
			take.resumed = not take.swapped and not World.progress().is_empty()
		_in_tick = true
		take.frames.append(Game.frame.pack())


func _on_ticked() -> void:
	_in_tick = false
	if take and not take.ending and not deaf:
		_note()
		if GameState.phase in ["won", "lost"]:
			take.ending = GameState.phase
		elif take.frames.size() == MOST_TICKS:
			take.ending = "too long"
	if _has_finished:
		_has_finished = false
		finished.emit()


func _note() -> void:
	var ticks := take.frames.size()
	var players: Array[Node] = [World.avatar(), World.second_avatar()]
	_extend(take.path, players[0])
	_extend(take.second_path, players[1])
	if players[0] is Node3D:
		take.heights.resize(ticks + 1)
		take.heights[ticks] = take.heights[maxi(ticks - 1, 0)] if take.ending == "left" else players[0].position.y
	var kinds := players.map(func(player: Node) -> String: return player.kind if player else "")
	var phase := "playing" if GameState.phase == "paused" else GameState.phase
	# What rooms remember is large, and does not change within a take.
	var carried := GameState.carried().merged({"rooms": {}}, true)
	var state := var_to_bytes(for_file(carried).merged({"phase": phase, "players": kinds}))
	if state != _state:
		_state = state
		take.states[ticks] = state


## A level that was left is gone by now, so its path ends where the player last was.
func _extend(path: PackedVector2Array, player: Node) -> void:
	var ticks := take.frames.size()
	path.resize(ticks + 1)
	if take.ending == "left":
		path[ticks] = path[maxi(ticks - 1, 0)]
	else:
		path[ticks] = World.on_map(player) if player else Vector2.INF
