class_name KilnSnapshot
extends RefCounted
## Carries play over to another build of the same game, or to another sitting.

const PROGRESS_FORMAT: int = 1


## The moment of play, as plain values.
static func take() -> Dictionary:
	var play: Dictionary = {
		"phase": GameState.phase,
		"halted": Game.halted,
		"level": GameState.level,
		"level_start": Game.level_start,
		"carried": GameState.carried(),
		"starting_lives": Game.main.lives,
		"ticks": World.ticks,
		"tick": Game.tick,
		"run_ticks": Game.run_ticks,
		"menus": Game.menus.take(),
		"scroll": Game.scroll.take() if Game.scroll else {},
		"timers": Game.clock.timers.duplicate(),
		"rules": Game.rulebook.take(),
		"vars": KilnValue.plain(GameState.vars),
	}
	return play.merged(World.take())


## Goes on from a snapshot, keeping whatever still makes sense in the game that is now open.
static func restore(saved: Dictionary) -> void:
	if saved["phase"] == "title":
		return
	if not Game.main.levels.has(saved["level"]):
		Game.new_run()
		return
	# Game.ready runs again for what it sets up, but it has nothing new to say.
	Game.set_block_signals(true)
	Game.new_run(saved["level"], null, saved["level_start"])
	Game.set_block_signals(false)
	if Game.halted:
		Game.halted_with.emit(Game.diagnostic)
	elif not (saved["halted"] or saved["phase"] == "won" or saved["phase"] == "lost"):
		Game.rulebook.muted = true
		_restore_state(saved)
		World.restore(saved)
		if Game.scroll:
			Game.scroll.restore(saved["scroll"])
		_restore_rules(saved)
		Game.menus.restore(saved["menus"])
		Game.rulebook.muted = false
	Game.level_loaded.emit(World.level)
	Game.set_paused(saved["phase"] == "paused")


## Where to go on from in another sitting: the start of this level, or where its kit says. It survives JSON.
static func progress() -> Dictionary:
	var found: Dictionary = {"format": PROGRESS_FORMAT, "level": GameState.level}.merged(Game.level_start)
	var within: Dictionary = World.progress()
	if within:
		found["within"] = {"world": within, "carried": GameState.carried()}
	return found.merged({"run_ticks": Game.run_ticks - World.ticks}) if Game.main.rooms else found


## What rooms remember is worth going on with, even if the room that the player was in has gone.
static func can_resume(saved: Dictionary) -> bool:
	return Game.main.levels.has(saved.get("level")) or (saved.get("rooms") is Dictionary and Game.main.rooms.size() > 0)


## Starts from saved progress, or from the beginning if it is damaged, newer, or of a level that has gone.
static func resume(saved: Dictionary) -> void:
	if not (_is_whole(saved) and KilnValue.equal(saved.get("format"), PROGRESS_FORMAT) and can_resume(saved)):
		Game.new_run()
		return
	if Game.main.levels.has(saved.get("level")):
		Game.new_run(saved["level"], null, saved)
		_resume_within(saved.get("within"))
	else:
		Game.new_run("", null, saved.merged({"rooms": saved["rooms"].merged({"arrival": {"back": "start"}}, true)}, true))
	Game.run_ticks = int(maxf(KilnValue.number(saved.get("run_ticks")), 0.0))


static func _is_whole(carried: Variant) -> bool:
	if not (carried is Dictionary and carried.get("vars") is Dictionary and carried.get("items") is Dictionary):
		return false
	return KilnValue.number(carried.get("lives")) >= 1.0 and typeof(carried.get("score")) in [TYPE_INT, TYPE_FLOAT]


static func _resume_within(within: Variant) -> void:
	if within is Dictionary and within.get("world") is Dictionary and _is_whole(within.get("carried")):
		var fresh: Dictionary = GameState.carried()
		Game.rulebook.muted = true
		GameState.carry(within["carried"])
		if not World.resume(within["world"]):
			GameState.carry(fresh)
		Game.rulebook.muted = false
		Game.level_loaded.emit(World.level)


static func _restore_state(saved: Dictionary) -> void:
	var carried: Dictionary = saved["carried"].duplicate()
	carried["vars"] = GameState.carried()["vars"].merged(carried["vars"], true)
	carried["lives"] = maxi(carried["lives"] + Game.main.lives - saved["starting_lives"], 1)
	GameState.carry(carried)
	Game.tick = saved["tick"]
	Game.run_ticks = saved["run_ticks"]
	World.ticks = saved["ticks"]


## Last, since waits and variables may hold entities.
static func _restore_rules(saved: Dictionary) -> void:
	Game.rulebook.restore(saved["rules"])
	Game.clock.timers.assign(saved["timers"])
	for var_name: String in saved["vars"]:
		if typeof(saved["vars"][var_name]) == TYPE_NODE_PATH:
			GameState.vars[var_name] = KilnValue.revived(saved["vars"][var_name])
