class_name KilnBotDriver
extends KilnDriver
## Has a KilnBot play each attempt. A kit says which.

## Only an endless game needs it, so it is compiled then.
const SURVIVAL: String = "res://addons/gamekiln/bots/play/survival.gd"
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
	var record: KilnRecorder = recorder()
	var profile: KilnProfile = KilnProfile.new(whole_plan["profiles"][attempt["profile"]], int(attempt["seed"]))
	if plan["survival"]:
		return _survive(plan, attempt, profile)
	var plans: Dictionary = _plans_of_region(whole_plan, level)
	var journey: RefCounted
	var most_ticks: float = plan["max_ticks"]
	if plans.size() > 1:
		journey = _journey(plans, attempt)
		most_ticks = journey.most_ticks
		record.enter(level)
	Game.new_run(level, null, attempt["carried"])
	World.happened.connect(record.witness)
	var player: KilnBot
	var changes: int = -1
	while GameState.phase == "playing" and plans.has(GameState.level) and Game.tick < most_ticks:
		if changes != _level_changes:  # A rule may restart the level, and everything in it is then new.
			changes = _level_changes
			level = GameState.level
			if journey:
				if record.enter(level) > MOST_VISITS:
					break
				player = _traveller(plans[level], profile, record, journey)
			else:
				player = bot(plan, profile, record)
			Game.input = player
		if player.has_quit:
			break
		record.trace()
		Game.step()
		heartbeat()
	World.happened.disconnect(record.witness)
	var is_set_back: bool = GameState.level in whole_plan["setbacks"].get(level, []) and not plans.has(GameState.level)
	if journey and GameState.phase != "playing" and plans.has(GameState.level):
		record.enter(GameState.level)  # A rule may end the game as a room begins.
	var outcome: String = "lost" if is_set_back else _outcome(plans, player)
	var ending: Dictionary = {"outcome": outcome, "score": GameState.score, "lives": GameState.lives}
	if Game.halted or (journey and outcome != "won"):
		ending["detail"] = get_meta(&"halt") if Game.halted else "in %s" % level
	return record.result().merged(ending)


func bot(_plan: Dictionary, _profile: KilnProfile, _record: KilnRecorder) -> KilnBot:
	return null


func recorder() -> KilnRecorder:
	return KilnRecorder.new()


## For a kit whose plans may ask for a search: an input source with a method think().
func searcher(_plan: Dictionary, _profile: KilnProfile) -> KilnInputSource:
	return null


## For a kit that has regions: what is remembered from room to room, with the `most_ticks` for them all.
func _journey(_plans: Dictionary, _attempt: Dictionary) -> RefCounted:
	return null


## And the bot for one visit to a room.
func _traveller(_plan: Dictionary, _profile: KilnProfile, _record: KilnRecorder, _memory: RefCounted) -> KilnBot:
	return null


func _plans_of_region(whole_plan: Dictionary, level: String) -> Dictionary:
	var plans: Dictionary = {level: whole_plan["levels"][level]}
	for region: Array in whole_plan["regions"]:
		for room: String in region if level in region else []:
			plans[room] = whole_plan["levels"][room]
	return plans


func _survive(plan: Dictionary, attempt: Dictionary, profile: KilnProfile) -> Dictionary:
	var survival: KilnInputSource = load(SURVIVAL).new(attempt, self)
	if not _idle.has(attempt["level"]):
		_idle[attempt["level"]] = survival.idle()
	return survival.play(plan, profile).merged({"idle": _idle[attempt["level"]]})


func _outcome(plans: Dictionary, player: KilnBot) -> String:
	if Game.halted:
		return "error"
	if GameState.phase == "lost":
		return "lost"
	if GameState.phase == "won" or not plans.has(GameState.level):
		return "won"
	return "stuck" if player.has_quit else "timeout"
