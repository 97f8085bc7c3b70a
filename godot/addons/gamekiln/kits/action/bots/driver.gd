extends Node
## Plays the attempts of a job one after another, and writes each result to a file as soon as it is known.

## Ticks between two signs of life for the program that started the engine.
const HEARTBEAT: int = 120

var _level_changes: int = 0


func _ready() -> void:
	while not FileAccess.file_exists(Game.options["orders"]):
		OS.delay_msec(2)
	var job: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(Game.options["orders"]))
	var results: FileAccess = FileAccess.open(Game.options["results"], FileAccess.WRITE)
	KilnTraits.learn(job["plan"]["traits"])
	Game.level_loaded.connect(func(_level: KilnLevel) -> void: _level_changes += 1)
	Game.halted_with.connect(func(found: Dictionary) -> void: set_meta(&"halt", found["message"]))
	for attempt: Dictionary in job["attempts"]:
		results.store_line(JSON.stringify(_play(job, attempt), "", false, true))
		results.flush()
		await get_tree().process_frame  # Lets the engine free what the run queued for deletion.
	Game.report("played", {})
	get_tree().quit()


func _play(job: Dictionary, attempt: Dictionary) -> Dictionary:
	var level: String = attempt["level"]
	var plan: Dictionary = job["plan"]["levels"][level]
	var recorder: KilnRecorder = KilnRecorder.new()
	var profile: KilnProfile = KilnProfile.new(job["plan"]["profiles"][attempt["profile"]], int(attempt["seed"]))
	Game.new_run(level, null, attempt["carried"])
	World.happened.connect(recorder.witness)
	var bot: KilnBot
	var changes: int = -1
	while GameState.phase == "playing" and GameState.level == level and Game.tick < plan["max_ticks"]:
		if changes != _level_changes:  # A rule may restart the level, and everything in it is then new.
			changes = _level_changes
			bot = KilnBot.new(plan, profile, recorder)
			Game.input = bot
		if bot.has_quit:
			break
		recorder.trace()
		Game.step()
		if Game.tick % HEARTBEAT == 0:
			Game.report("playing", {})
	World.happened.disconnect(recorder.witness)
	var ending: Dictionary = {"outcome": _outcome(level, bot), "score": GameState.score, "lives": GameState.lives}
	ending["detail"] = get_meta(&"halt") if Game.halted else ""
	return recorder.result().merged(ending)


func _outcome(level: String, bot: KilnBot) -> String:
	if Game.halted:
		return "error"
	if GameState.phase == "lost":
		return "lost"
	if GameState.phase == "won" or GameState.level != level:
		return "won"
	return "stuck" if bot.has_quit else "timeout"
