extends KilnInputSource
## One attempt at an endless game. It lasts until the game is over, the level changes or starts again, or the limit.
##
## It stands between the game and the source that plays, to note the input before a change of level clears it.

var _driver: KilnDriver
var _attempt: Dictionary
var _source: KilnInputSource
var _frames: Array = []
var _recorder: KilnRecorder
var _is_reloaded: bool = false
## The score as it was before a restart wiped it.
var _score: int = 0


func _init(attempt: Dictionary, driver: KilnDriver) -> void:
	_attempt = attempt
	_driver = driver
	Game.level_loaded.connect(_on_level_loaded)


func fill(frame: KilnInputFrame) -> void:
	_source.fill(frame)
	_frames.append(frame.pack())
	if _source is not KilnBot:
		_recorder.press(_frames[-1])


func play(plan: Dictionary, profile: KilnProfile) -> Dictionary:
	var has_gone_astray: bool = false
	_begin()
	if plan["survival"] == "search":
		# A try that cannot be taken back may make a sound script fail. The game's own errors come again in the replay.
		Engine.print_error_messages = false
		_play_out(_driver.searcher(plan, profile))
		var searched: String = Game.digest()
		Engine.print_error_messages = true
		var replay: KilnReplayInput = KilnReplayInput.new(_frames)
		_begin()
		_play_out(replay)
		has_gone_astray = searched != Game.digest()
	else:
		_play_out(_driver.bot(plan, profile, _recorder))
	var ending: Dictionary = {"outcome": _outcome(), "score": _score, "lives": GameState.lives}
	ending["detail"] = Game.diagnostic["message"] if Game.halted else ""
	return _recorder.result().merged(ending).merged({"went_astray": has_gone_astray})


## The ticks and the score of one who presses nothing.
func idle() -> Array:
	_begin()
	_play_out(KilnInputSource.new())
	return [_frames.size(), _score]


func _begin() -> void:
	Game.new_run(_attempt["level"], null, _attempt["carried"])
	Game.input = self
	_frames = []
	_recorder = _driver.recorder()
	_is_reloaded = false
	_score = GameState.score


func _play_out(source: KilnInputSource) -> void:
	_source = source
	World.happened.connect(_recorder.witness)
	while GameState.phase == "playing" and not _is_reloaded and Game.tick < _attempt["limit"] * 60:
		if source.has_method(&"think"):
			Game.input = source
			source.think()
			Game.input = self
		_recorder.trace()
		Game.step()
		_score = _score if _is_reloaded and GameState.level == _attempt["level"] else GameState.score
		_driver.heartbeat()
	World.happened.disconnect(_recorder.witness)
	if _outcome() == "lost":
		_recorder.lose()
	_source = null


func _outcome() -> String:
	if Game.halted:
		return "error"
	if GameState.phase == "won" or GameState.level != _attempt["level"]:
		return "won"
	return "lost" if GameState.phase == "lost" or _is_reloaded else "survived"


func _on_level_loaded(_level: KilnLevel) -> void:
	_is_reloaded = true
