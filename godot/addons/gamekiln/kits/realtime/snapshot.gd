extends RefCounted
## Carries the entities over to another build of the same game. A kit adds where they are.


func take() -> Dictionary:
	var others: Dictionary = {}
	for entity: Entity in World.entities:
		if entity.alive and not entity.player_number and not entity.component(&"Projectile"):
			others[String(entity.name)] = _describe(entity)
	var players: Array = World.players.map(_describe)
	return {"last_id": World.last_id, "gone": World.gone.duplicate(), "players": players, "others": others}


func restore(saved: Dictionary) -> void:
	World.last_id = maxi(World.last_id, saved["last_id"])
	for entity: Entity in World.entities:
		if not entity.player_number and (not entity.placed or saved["gone"].has(String(entity.name))):
			entity.visible = false
			entity.remove()
	World.end_tick()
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
	_restore_level(saved)
	for index: int in mini(World.players.size(), saved["players"].size()):
		var player: Entity = World.players[index]
		player.teleport(World.respawn_point_of(player))
		_restore_components(player, saved["players"][index])
		if saved["players"][index]["alive"]:
			_restore_place(player, saved["players"][index])
	_restore_touches(saved)


func _describe(entity: Entity) -> Dictionary:
	return {
		"id": entity.id,
		"kind": entity.kind,
		"placed": entity.placed,
		"alive": entity.alive,
		"velocity": entity.velocity,
		"retuned": entity.retuned.duplicate(),
		"states": entity.states(),
		"vars": KilnValue.plain(entity.vars),
		"starting_vars": entity.starting_vars,
		"relocated_by": entity.relocated_by,
		"touches": _touches(entity),
	}


## The ids of those whom each of its components has just asked just_entered() about.
func _touches(entity: Entity) -> Dictionary:
	var found: Dictionary = {}
	for part: Component in entity.components:
		for id: int in part._last_touched:
			if part._last_touched[id] >= World.ticks:
				found.get_or_add(String(part.name), []).append(id)
	return found


## Standing on something through a swap is not a new touch.
func _restore_touches(saved: Dictionary) -> void:
	var was: Dictionary[Entity, Dictionary] = {}
	var new_ids: Dictionary[int, int] = {}
	for entity: Entity in World.entities:
		var old: Variant = saved["others"].get(String(entity.name))
		if entity.player_number and entity.player_number <= saved["players"].size():
			old = saved["players"][entity.player_number - 1]
		if old:
			was[entity] = old["touches"]
			new_ids[old["id"]] = entity.id
	for entity: Entity in was:
		for part: Component in entity.components:
			for id: int in was[entity].get(String(part.name), []):
				if new_ids.has(id):
					part._last_touched[new_ids[id]] = World.ticks


func _restore_components(entity: Entity, saved: Dictionary) -> void:
	if entity.placed and saved["relocated_by"] and entity != World.player:
		# Game.ready has run again, and may have done a part of this.
		var rest: Variant = saved["relocated_by"] - entity.relocated_by
		if _may_stand(entity, entity.position + rest):
			entity.relocate(entity.position + rest)
	_restore_vars(entity, saved)
	for key: Array in saved["retuned"]:
		var component: Component = entity.component(key[0])
		if component and typeof(component.get(key[1])) == typeof(saved["retuned"][key]):
			component.set(key[1], saved["retuned"][key])
			entity.retuned[key] = saved["retuned"][key]
			component._retune()
	for component: Component in entity.components:
		if saved["alive"] and saved["states"].has(String(component.name)):
			component._load(saved["states"][String(component.name)])
		elif Game.main.rooms and component is KilnDoor:
			component._load({})  # The room may remember it otherwise.


## A variable that still has its starting value takes the new one, if the graph has changed that.
func _restore_vars(entity: Entity, saved: Dictionary) -> void:
	for var_name: Variant in saved["vars"]:
		var start: Variant = saved["starting_vars"].get(var_name)
		if is_same(start, entity.starting_vars.get(var_name)) or not is_same(start, saved["vars"][var_name]):
			entity.vars[var_name] = KilnValue.revived(saved["vars"][var_name])


## What else of the level lasts, now that all but the players are back.
func _restore_level(_saved: Dictionary) -> void:
	pass


func _restore_place(_entity: Entity, _saved: Dictionary) -> void:
	pass


## Whether a rule's teleport of a placed entity still makes sense.
func _may_stand(_entity: Entity, _at: Variant) -> bool:
	return true
