extends "replay_player.gd"
## Plays one run after another for playtest/scripted.py, and tells how each ended. Each starts as the proof's does.

const WITNESS: GDScript = preload("run_witness.gd")
const MAIN_SCENE: String = "res://main.tscn"
const POLL_MILLISECONDS: int = 2
## An engine that has waited this long looks for orders ten times less often.
const DROWSY_MILLISECONDS: int = 10_000


## Lets a run stop at the tick of its first script error.
class KilnErrorWatch:
	extends Logger

	var has_failed: bool = false

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		_code: String,
		_rationale: String,
		_editor_notify: bool,
		error_type: int,
		backtraces: Array[ScriptBacktrace]
	) -> void:
		var is_in_script: bool = backtraces.any(func(each: ScriptBacktrace) -> bool: return not each.is_empty())
		has_failed = has_failed or error_type == ERROR_TYPE_SCRIPT or (error_type == ERROR_TYPE_ERROR and is_in_script)


var _errors: KilnErrorWatch = KilnErrorWatch.new()
var _orders: Dictionary
## For each level that was entered: its name, how many ticks of input had been played, and what was carried in.
var _visits: Array[Array] = []
## Ticks of input that were played from segments before this one.
var _earlier_ticks: int = 0
var _first_footprint: Array


func _init() -> void:
	super()
	OS.add_logger(_errors)


func _physics_process(_delta: float) -> void:
	set_physics_process(false)
	await get_tree().physics_frame  # As after a reset, what the title screen's scripts put off is done by then.
	_first_footprint = _footprint()
	while true:
		_orders = _next_orders()
		Game.report("begun", {})
		var result: Dictionary = _play()
		var file: FileAccess = FileAccess.open(Game.options["results"], FileAccess.WRITE)
		file.store_string(JSON.stringify(result, "", false, true))
		file.close()
		Game.report("ran", {})
		await _reset(_orders["reopen"])
		if _errors.has_failed or _footprint() != _first_footprint:
			Game.report("spent", {})
			return
		Game.report("ready", {})


func _next_orders() -> Dictionary:
	var path: String = Game.options["orders"]
	var drowsy_from: int = Time.get_ticks_msec() + DROWSY_MILLISECONDS
	while not FileAccess.file_exists(path):
		OS.delay_msec(POLL_MILLISECONDS * (1 if Time.get_ticks_msec() < drowsy_from else 10))
	var orders: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(path))
	DirAccess.remove_absolute(path)
	return orders


func _play() -> Dictionary:
	var witness: WITNESS = WITNESS.new(_orders["members"], int(_orders["events_from"]))
	var probes: KilnRules = _compile(_orders["code"]) if _orders["code"] else null
	var due: Dictionary = _orders["probes"]
	var values: Dictionary = {}
	if _orders["describe"]:
		witness.start(get_tree())
	_replay = _orders["replay"]
	_segment = -1
	_visits = []
	_earlier_ticks = 0
	_begin()
	var steps: int = 0
	while true:
		if probes and due.has(str(Game.tick)) and not values.has(str(Game.tick)):
			values[str(Game.tick)] = witness.plain(_probe(probes, due[str(Game.tick)]))
		if GameState.phase != "playing" or _input.is_finished() or _errors.has_failed:
			break
		Game.step()
		steps += 1
		if steps % HEARTBEAT == 0:
			Game.report("playing", {})
	if probes and due.has("end"):
		values["end"] = witness.plain(_probe(probes, due["end"]))
	var state: Dictionary = witness.state()
	witness.stop()
	GameState.level_started.disconnect(_on_level_started)
	var visits: Array = witness.plain(_visits)
	for index: int in visits.size():
		visits[index][2]["rooms"] = _visits[index][2].get("rooms", {})  # Whole, however deep it is.
	return {"state": state, "values": values, "visits": visits, "ticks": _ticks_played(), "digest": Game.digest()}


func _on_level_started(level: String) -> void:
	if _visits and _visits[-1][0] == level:
		return
	_visits.append([level, _ticks_played(), Game.level_start.duplicate(true)])
	if _segment < 0 or not _orders["one_stream"]:
		_earlier_ticks = _ticks_played()
		super(level)


func _ticks_played() -> int:
	return _earlier_ticks + _input._next


func _compile(code: String) -> KilnRules:
	var script: GDScript = GDScript.new()
	script.source_code = code
	return script.new() if script.reload() == OK else null


## Looking must not change the game, and an expression may draw random numbers.
func _probe(probes: KilnRules, functions: Array) -> Dictionary:
	var found: Dictionary = {}
	var random_state: int = World.rng.state
	probes.book = Game.rulebook
	for function: String in functions:
		found[function] = probes.call(function, null)
		World.rng.state = random_state
	return found


## Back to the title screen, as in an engine that has just started. What scripts put off is done and gone by then.
func _reset(reopen: bool) -> void:
	Game.input = KilnInputSource.new()
	if reopen:
		# The game's own code may have changed what the scenes hold, so they are read again.
		Game.main.free()
		await get_tree().process_frame
		GameState.phase = "title"
		get_tree().root.add_child(load(MAIN_SCENE).instantiate())
	else:
		Game.show_title()
	await get_tree().physics_frame


## What a run could have left behind outside its level: nodes, and listeners to the autoloads.
func _footprint() -> Array:
	var found: Array = [get_tree().get_node_count()]
	for autoload: Node in [Game, GameState, World]:
		for each: Dictionary in autoload.get_script().get_script_signal_list():
			found.append(autoload.get_signal_connection_list(each["name"]).size())
	return found
