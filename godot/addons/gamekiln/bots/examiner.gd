extends KilnDriver
## Looks for a run that shows a claim: that a level is finished, or that something in it is reached.
##
## An attempt is a replay, or an order for the kit's driver, whose input is then replayed too. Only a replay counts.

var _driver: KilnDriver
## The kit's bots/witness.gd, which knows what it is to reach something.
var _witness: Node
## Its `level` and that one's `region`, the `name` to reach or "" for their end, the most `ticks`, and the kit's `plan`.
var _claim: Dictionary
var _settled: Dictionary[int, bool] = {}
var _last_level: String
var _entered_at: int
var _has_finished: bool
## A bot in an endless game may try moves and take them back, so what it does is judged only afterwards.
var _may_stop: bool


func _init() -> void:
	Game.level_loaded.connect(_on_level_loaded.unbind(1))
	Game.level_finished.connect(_on_level_finished)
	GameState.game_won.connect(_on_game_won)
	Game.ticked.connect(_on_ticked)


## Gives the driver's `run`, and if the claim was shown, after how many `ticks` in its level and at which `tick`.
func play(job: Dictionary, attempt: Dictionary) -> Dictionary:
	var index: int = int(attempt["claim"])
	if _settled.has(index):
		return {}
	_claim = job["claims"][index]
	var result: Dictionary = {}
	var segments: Array = attempt.get("segments", [])
	if not segments:
		if not _driver:
			_driver = load(job["tools"] + "driver.gd").new()
			tree_exiting.connect(_driver.free)
		_begin(job)
		_may_stop = not _claim["endless"]
		result["run"] = _driver.play(_claim["plan"], attempt)
		if not result["run"].get("inputs") or (_may_stop and not _is_shown()):
			return result
		segments = [{"level": "", "inputs": result["run"]["inputs"]}]
	_begin(job)
	_may_stop = true
	_replay(attempt.get("level", segments[0]["level"]), segments, attempt["carried"])
	if _is_shown():
		result.merge({"tick": Game.tick, "ticks": Game.tick - _entered_at})
		if result["ticks"] <= _claim["ticks"]:
			_settled[index] = true
	return result


func _begin(job: Dictionary) -> void:
	_last_level = ""
	_has_finished = false
	if _claim["name"] and not _witness:
		_witness = load(job["tools"] + "witness.gd").new()
		add_child(_witness)
	if _witness:
		_witness.has_reached = false


## A segment with no level goes on through any.
func _replay(level: String, segments: Array, carried: Dictionary) -> void:
	Game.new_run(level, null, carried)
	for segment: Dictionary in segments:
		var frames: Array = []
		for held: Array in segment["inputs"]:
			for _tick: int in int(held[1]):
				frames.append(held[0])
		var input: KilnReplayInput = KilnReplayInput.new(frames)
		Game.input = input
		while GameState.phase == "playing" and segment["level"] in ["", GameState.level] and not input.is_finished():
			Game.step()
			heartbeat()


func _is_shown() -> bool:
	return not Game.halted and (_witness.has_reached if _claim["name"] else _has_finished)


func _on_level_loaded() -> void:
	var region: Array = _claim["region"]
	if GameState.level in region:
		# Neither a door nor a rule that restarts the level stops the clock.
		_entered_at = _entered_at if _last_level in region else Game.tick
	elif _last_level in region and region.size() > 1:
		_has_finished = true
	if _claim["name"]:
		_witness.watch(_claim["name"] if GameState.level == _claim["level"] else "")
	_last_level = GameState.level


func _on_level_finished(level: String) -> void:
	_has_finished = _has_finished or _claim["region"] == [level]


func _on_game_won() -> void:
	_has_finished = _has_finished or GameState.level in _claim["region"]


## There is no more to see, so whoever is playing is stopped.
func _on_ticked() -> void:
	if _may_stop and _is_shown():
		Game.set_paused(true)
