extends KilnDriver
## Has a bot play each attempt.

## Only an endless game needs it, so it is compiled then.
const SURVIVAL: String = "res://addons/gamekiln/kits/action/bots/survival.gd"
## Likewise, only a region needs these.
const ROOMS: String = "res://addons/gamekiln/kits/action/bots/rooms/"
const MOST_VISITS: int = 400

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
	var plans: Dictionary = _plans_of_region(whole_plan, level)
	var journey: RefCounted
	var most_ticks: float = plan["max_ticks"]
	if plans.size() > 1:
		journey = load(ROOMS + "journey.gd").new(plans, attempt)
		most_ticks = journey.most_ticks
		recorder.enter(level)
	Game.new_run(level, null, attempt["carried"])
	World.happened.connect(recorder.witness)
	var bot: KilnBot
	var changes: int = -1
	while GameState.phase == "playing" and plans.has(GameState.level) and Game.tick < most_ticks:
		if changes != _level_changes:  # A rule may restart the level, and everything in it is then new.
			changes = _level_changes
			level = GameState.level
			if journey:
				if recorder.enter(level) > MOST_VISITS:
					break
				bot = load(ROOMS + "traveller.gd").new(plans[level], profile, recorder, journey)
			else:
				bot = KilnBot.new(plan, profile, recorder)
			Game.input = bot
		if bot.has_quit:
			break
		recorder.trace()
		Game.step()
		heartbeat()
	World.happened.disconnect(recorder.witness)
	var is_set_back: bool = GameState.level in whole_plan["setbacks"].get(level, []) and not plans.has(GameState.level)
	if journey and GameState.phase != "playing" and plans.has(GameState.level):
		recorder.enter(GameState.level)  # A rule may end the game as a room begins.
	var outcome: String = "lost" if is_set_back else _outcome(plans, bot)
	var ending: Dictionary = {"outcome": outcome, "score": GameState.score, "lives": GameState.lives}
	if Game.halted or (journey and outcome != "won"):
		ending["detail"] = get_meta(&"halt") if Game.halted else "in %s" % level
	return recorder.result().merged(ending)


func _plans_of_region(whole_plan: Dictionary, level: String) -> Dictionary:
	var plans: Dictionary = {level: whole_plan["levels"][level]}
	for region: Array in whole_plan["regions"]:
		for room: String in region if level in region else []:
			plans[room] = whole_plan["levels"][room]
	return plans


func _survive(plan: Dictionary, attempt: Dictionary, profile: KilnProfile) -> Dictionary:
	var survival: KilnInputSource = load(SURVIVAL).new(attempt, heartbeat)
	if not _idle.has(attempt["level"]):
		_idle[attempt["level"]] = survival.idle()
	return survival.play(plan, profile).merged({"idle": _idle[attempt["level"]]})


func _outcome(plans: Dictionary, bot: KilnBot) -> String:
	if Game.halted:
		return "error"
	if GameState.phase == "lost":
		return "lost"
	if GameState.phase == "won" or not plans.has(GameState.level):
		return "won"
	return "stuck" if bot.has_quit else "timeout"
