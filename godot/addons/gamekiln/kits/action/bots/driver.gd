extends KilnDriver
## Has a bot play each attempt.

## Only an endless game needs it, so it is compiled then.
const SURVIVAL: String = "res://addons/gamekiln/kits/action/bots/survival.gd"

var _level_changes: int = 0
## By level, what comes of pressing nothing in an endless game.
var _idle: Dictionary[String, Array] = {}


func _init() -> void:
	Game.level_loaded.connect(func(_level: KilnLevel) -> void: _level_changes += 1)
	Game.halted_with.connect(func(found: Dictionary) -> void: set_meta(&"halt", found["message"]))


func play(whole_plan: Dictionary, attempt: Dictionary) -> Dictionary:
	KilnTraits.learn(whole_plan["traits"])
	var level: String = attempt["level"]
	var plan: Dictionary = whole_plan["levels"][level]
	var recorder: KilnRecorder = KilnRecorder.new()
	var profile: KilnProfile = KilnProfile.new(whole_plan["profiles"][attempt["profile"]], int(attempt["seed"]))
	if plan["survival"]:
		return _survive(plan, attempt, profile)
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
		heartbeat()
	World.happened.disconnect(recorder.witness)
	var ending: Dictionary = {"outcome": _outcome(level, bot), "score": GameState.score, "lives": GameState.lives}
	ending["detail"] = get_meta(&"halt") if Game.halted else ""
	return recorder.result().merged(ending)


func _survive(plan: Dictionary, attempt: Dictionary, profile: KilnProfile) -> Dictionary:
	var survival: KilnInputSource = load(SURVIVAL).new(attempt, heartbeat)
	if not _idle.has(attempt["level"]):
		_idle[attempt["level"]] = survival.idle()
	return survival.play(plan, profile).merged({"idle": _idle[attempt["level"]]})


func _outcome(level: String, bot: KilnBot) -> String:
	if Game.halted:
		return "error"
	if GameState.phase == "lost":
		return "lost"
	if GameState.phase == "won" or GameState.level != level:
		return "won"
	return "stuck" if bot.has_quit else "timeout"
