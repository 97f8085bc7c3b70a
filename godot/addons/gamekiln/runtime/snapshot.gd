class_name KilnSnapshot
extends RefCounted
## Carries play over to another build of the same game, or to another sitting.

const PROGRESS_FORMAT: int = 1


## The moment of play, as plain values.
static func take() -> Dictionary:
	var others: Dictionary = {}
	for entity: Entity in World.entities:
		if entity.alive and entity != World.player and not entity.component(&"Projectile"):
			others[String(entity.name)] = _describe(entity)
	var player: Dictionary = _describe(World.player) if World.player else {}
	return {
		"phase": GameState.phase,
		"halted": Game.halted,
		"level": GameState.level,
		"level_start": Game.level_start,
		"carried": GameState.carried(),
		"starting_lives": Game.main.lives,
		"ticks": World.ticks,
		"tick": Game.tick,
		"last_id": World.last_id,
		"timers": Game.clock.timers.duplicate(),
		"gone": World.gone.duplicate(),
		"player": player,
		"others": others,
	}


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
		_restore_entities(saved)
		Game.rulebook.muted = false
	Game.level_loaded.emit(World.level)
	Game.set_paused(saved["phase"] == "paused")


## Where to go on from in another sitting: the start of this level. It survives JSON.
static func progress() -> Dictionary:
	return {"format": PROGRESS_FORMAT, "level": GameState.level}.merged(Game.level_start)


## Starts from saved progress, or from the beginning if it is damaged, newer, or of a level that has gone.
static func resume(saved: Dictionary) -> void:
	var whole: bool = saved.get("vars") is Dictionary and saved.get("items") is Dictionary
	whole = whole and KilnValue.number(saved.get("lives")) >= 1.0 and typeof(saved.get("score")) in [TYPE_INT, TYPE_FLOAT]
	if whole and KilnValue.equal(saved.get("format"), PROGRESS_FORMAT) and Game.main.levels.has(saved.get("level")):
		Game.new_run(saved["level"], null, saved)
	else:
		Game.new_run()


## What an entity's components want kept, by component name.
static func states_of(entity: Entity) -> Dictionary:
	var states: Dictionary = {}
	for component: Component in entity.components:
		var state: Dictionary = component._save()
		if state:
			states[String(component.name)] = state
	return states


static func _describe(entity: Entity) -> Dictionary:
	return {
		"kind": entity.kind,
		"placed": entity.placed,
		"alive": entity.alive,
		"feet": entity.position + Vector2(0, entity.motion.half.y),
		"velocity": entity.velocity,
		"facing": entity.motion.facing,
		"climbing": entity.motion.climbing,
		"retuned": entity.retuned.duplicate(),
		"states": states_of(entity),
	}


static func _restore_state(saved: Dictionary) -> void:
	var carried: Dictionary = saved["carried"].duplicate()
	carried["vars"] = GameState.carried()["vars"].merged(carried["vars"], true)
	carried["lives"] = maxi(carried["lives"] + Game.main.lives - saved["starting_lives"], 1)
	GameState.carry(carried)
	Game.tick = saved["tick"]
	Game.clock.timers.assign(saved["timers"])
	World.ticks = saved["ticks"]
	World.last_id = maxi(World.last_id, saved["last_id"])


static func _restore_entities(saved: Dictionary) -> void:
	for entity: Entity in World.entities:
		if entity != World.player and (not entity.placed or saved["gone"].has(String(entity.name))):
			entity.visible = false
			entity.remove()
	World.free_retired()
	var others: Dictionary = saved["others"]
	for entity_name: String in others:
		if not others[entity_name]["placed"] and Game.main.entities.has(others[entity_name]["kind"]):
			var spawned: Entity = World.spawn(others[entity_name]["kind"], others[entity_name]["feet"])
			if spawned:
				spawned.name = entity_name
	# Gates and platforms first: they decide where there is room for the rest.
	for restore_part: Callable in [_restore_components, _restore_place]:
		for entity: Entity in World.entities:
			if others.has(String(entity.name)):
				restore_part.call(entity, others[String(entity.name)])
	if World.player and saved["player"]:
		World.player.teleport(World.respawn_point)
		_restore_components(World.player, saved["player"])
		if saved["player"]["alive"]:
			_restore_place(World.player, saved["player"])


static func _restore_components(entity: Entity, saved: Dictionary) -> void:
	for key: Array in saved["retuned"]:
		var component: Component = entity.component(key[0])
		if component and typeof(component.get(key[1])) == typeof(saved["retuned"][key]):
			component.set(key[1], saved["retuned"][key])
			entity.retuned[key] = saved["retuned"][key]
			component._retune()
	for component: Component in entity.components:
		if saved["alive"] and saved["states"].has(String(component.name)):
			component._load(saved["states"][String(component.name)])


static func _restore_place(entity: Entity, saved: Dictionary) -> void:
	if entity.placed and entity.body != "character":
		return
	var spot: Vector2 = saved["feet"] - Vector2(0, entity.motion.half.y)
	if entity.body == "character":
		spot = World.terrain.nearest_free(spot, entity.motion.half)
		if not World.bounds.has_point(spot) or not World.terrain.is_free(spot, entity.motion.half):
			return
	entity.teleport(spot)
	entity.velocity = saved["velocity"]
	entity.motion.facing = saved["facing"]
	entity.motion.climbing = saved["climbing"]
