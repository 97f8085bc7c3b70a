extends Node
## Plays res://replay.json: in real time where there is a screen, and else at once, reporting how each level went.

const FILE: String = "res://replay.json"
## Frames for which the title screen is shown first, and the ending before `--quit-at-end` quits.
const PAUSE: int = 45
const HEARTBEAT: int = 120

var _replay: Dictionary
var _segment: int = -1
var _input: KilnReplayInput
var _frames: int = 0
## The player's x and y after each tick, and [tick, what is carried] wherever that changed.
var _path: PackedInt32Array = []
var _states: Array[Array] = []


func _init() -> void:
	Game.manual = not Game.presenting
	Game.options["replay"] = ""  # Keeps it away from the player's own saved progress.


func _physics_process(_delta: float) -> void:
	_frames += 1
	if not _replay:
		_read(Game.options.get("orders", FILE))
	if not Game.presenting:
		_verify()
	elif _segment < 0 and (_frames >= PAUSE or _replay["start"] or Game.options.has("skip-title")):
		_begin()
	elif _segment >= 0 and GameState.phase == "playing" and not _input.is_finished():
		_frames = 0
	elif _segment >= 0 and _frames >= PAUSE and Game.options.has("quit-at-end"):
		get_tree().quit()


## For a driver that steps the game itself, and keeps the player out of the tree.
func begin(replay: Dictionary) -> void:
	_replay = replay
	_begin()


## An engine that was started ahead waits here for its orders.
func _read(path: String) -> void:
	while not FileAccess.file_exists(path):
		OS.delay_msec(2)
	_replay = JSON.parse_string(FileAccess.get_file_as_string(path))


func _begin() -> void:
	var level: String = _replay["segments"][0]["level"]
	GameState.level_started.connect(_on_level_started)
	_input = KilnReplayInput.new([])
	if _replay["start"] and Game.main.levels.has(level):
		var carried: Dictionary = _replay["start"].duplicate()
		if carried["lives"] == null:
			carried.erase("lives")
		Game.new_run(level, null, carried)
	else:
		Game.show_title()
		Game.play()


func _on_level_started(level: String) -> void:
	var segments: Array = _replay["segments"]
	if _segment >= 0 and _segment < segments.size() and segments[_segment]["level"] == level:
		return  # A rule restarted the level, and the same inputs go on.
	_segment += 1
	var frames: Array = []
	if _segment < segments.size() and segments[_segment]["level"] == level:
		for held: Array in segments[_segment]["inputs"]:
			for _tick: int in int(held[1]):
				frames.append(held[0])
	_input = KilnReplayInput.new(frames)
	Game.input = _input
	if not Game.presenting:
		Game.report("entered", {"level": level, "carried": Game.level_start, "tick": Game.tick})


func _verify() -> void:
	set_physics_process(false)
	_begin()
	_note()
	while GameState.phase == "playing" and not _input.is_finished():
		Game.step()
		_note()
		if Game.tick % HEARTBEAT == 0:
			Game.report("playing", {})
	var ending: Dictionary = {"phase": GameState.phase, "ticks": Game.tick, "score": GameState.score}
	Game.report("replayed", ending.merged({"path": _path, "states": _states}))
	get_tree().quit()


func _note() -> void:
	var at: Vector2 = World.on_map(World.avatar()) if is_instance_valid(World.avatar()) else Vector2.ZERO
	_path.resize(2 * Game.tick)  # Leaving a level as it starts takes a step, but no tick.
	_path.append_array([roundi(at.x), roundi(at.y)])
	var carried: Dictionary = GameState.carried()
	if _states.is_empty() or _states[-1][1] != carried:
		_states.append([Game.tick, carried])
