extends RefCounted
## What lasts of a room while the player is elsewhere, and what the player takes along.
##
## It holds only what differs from the room as it was built, so an edited game shows its edits in the rest.

const Stored := preload("stored.gd")

## The built-in components whose state lasts as it is. _lasting() has those that keep a part, and the rest start again.
const KEPT: Array[StringName] = [&"Gate", &"Lock", &"Doorway", &"Checkpoint", &"Pushable"]
## What has one of these is only passing through.
const FLEETING: Array[StringName] = [&"Projectile", &"Drift"]

var stored: Stored = Stored.new()

## By node name, for each placement: its `kind`, `name` and `states` as it was built, and `until` if it resets.
var _built: Dictionary[String, Dictionary] = {}
## The names of what was spawned as the room began. That happens again at each visit.
var _made_at_start: Array = []


## The entities are set up, and nothing has been recalled yet.
func note_built() -> void:
	for entity: Entity in World.entities:
		if entity.placed and not entity.player_number:
			var facts := {"kind": entity.kind, "name": entity.placement_name, "states": _states(entity)}
			if entity.component(&"Resets"):
				facts.until = entity.component(&"Resets").until
			_built[String(entity.name)] = facts


## The rules on Game.ready have run.
func note_begun() -> void:
	var recalled: Array = stored.entities.values().filter(is_instance_valid)
	for entity: Entity in World.entities:
		if not entity.placed and entity not in recalled:
			_made_at_start.append(String(entity.name))


func of_room() -> Dictionary:
	var changed := {}
	for entity_name: String in _built:
		var built := _built[entity_name]
		var entity: Entity = World.named(entity_name)
		if built.has("until") and _resets(entity.component(&"Resets").until if entity else built.until):
			continue
		var record := _record(entity, built.states) if entity and entity.alive else {"gone": true}
		if record:
			changed[entity_name] = record.merged({"name": built.name} if built.name else {})
	var placed := {}
	for entity_name: String in changed:
		placed[_built[entity_name].kind] = []
	for entity_name: String in _built:
		placed.get(_built[entity_name].kind, []).append(entity_name)
	return {"placed": placed, "changed": changed, "spawned": _spawned()}


func recall_room(saved: Dictionary, has_checkpoint: bool) -> void:
	var changed: Dictionary = Stored.part(saved, "changed", {})
	var placed: Dictionary = Stored.part(saved, "placed", {})
	var records: Dictionary[Entity, Dictionary] = {}
	for entity_name: String in _built:
		stored.entities[entity_name] = World.named(entity_name)
	for kind: String in placed:
		var now := _matched(kind, Stored.part(placed, kind, []).map(str))
		for old: String in Stored.part(placed, kind, []).map(str):
			var record: Dictionary = Stored.part(changed, old, {})
			var named: Array[Entity] = World.all(Stored.part(record, "name", ""))
			var entity: Entity = named[0] if named and named[0].kind == kind else now.get(old)
			if entity and record:
				stored.entities[old] = entity
				records[entity] = record
	for record: Variant in Stored.part(saved, "spawned", []):
		var kind: String = Stored.part(record, "kind", "")
		var at: Variant = stored.unpack(Stored.part(record, "at", {}))
		if Game.main.entities.has(kind) and at is Vector2 and not _is_player(kind):
			var entity: Entity = World.spawn(kind, at.clamp(Vector2.ZERO, World.bounds.end))
			if entity:
				stored.entities[Stored.part(record, "was", "")] = entity
				records[entity] = record
	for entity: Entity in records:
		if records[entity].has("gone"):
			entity.visible = false
			entity.remove()
	for old: String in stored.entities.keys().filter(func(each: String) -> bool: return not stored.entities[each].alive):
		stored.entities.erase(old)
	for entity: Entity in records:
		if entity.alive:
			_recall(entity, records[entity], [] if has_checkpoint else ["Checkpoint"])
	World.end_tick()
	_rest_on_switches()


static func of_player(player: Entity) -> Dictionary:
	var record := _record(player, {})
	record.erase("moved")
	return record


func recall_player(player: Entity, record: Dictionary) -> void:
	_recall(player, record, [])


static func _is_player(kind: String) -> bool:
	return kind in [Game.main.player, Game.main.second_player]


## Since a save was made, a parameter's type may have changed, or the entity or the room that it named may have gone.
static func _still_fits(built: Variant, saved: Variant) -> bool:
	for names: Dictionary in [Game.main.entities, Game.main.levels] if saved is String and saved else []:
		if names.has(built) and not names.has(saved):
			return false
	return typeof(built) == typeof(saved)


static func _resets(until: String) -> bool:
	return until.is_empty() or not KilnValue.truthy(GameState.vars.get(until))


static func _record(entity: Entity, built_states: Dictionary) -> Dictionary:
	var record := {}
	for var_name: Variant in entity.vars:
		if not is_same(entity.vars[var_name], entity.starting_vars.get(var_name)):
			record.get_or_add("vars", {})[str(var_name)] = entity.vars[var_name]
	for key: Array in entity.retuned:
		record.get_or_add("set", {}).get_or_add(String(key[0]), {})[String(key[1])] = entity.retuned[key]
	var states := _states(entity)
	for part: String in states:
		if states[part] != built_states.get(part):
			record.get_or_add("states", {})[part] = states[part]
	if entity.placed and entity.relocated_by != Vector2.ZERO and not entity.component(&"Pushable"):
		record.moved = entity.position if entity.body == "character" else entity.relocated_by
	return Stored.pack(KilnValue.plain(record))


static func _states(entity: Entity) -> Dictionary:
	var states := {}
	for part: Component in entity.components:
		var state := _lasting(part)
		if state:
			states[String(part.name)] = state.duplicate(true)
	return states


static func _lasting(part: Component) -> Dictionary:
	if part.name == &"Pushable" and not part.is_kept():
		return {}
	if part.name in KEPT or not part.get_script().resource_path.begins_with("res://addons/gamekiln/"):
		return part._save()
	var state := {}
	match part.name:
		&"Health" when part.host.player_number and part.host.alive and part.current < part.max_health:
			state = part._save()
		&"TriggerZone" when part.once:
			state = part._save()
		&"Dialogue" when part.once:
			state = part._save().merged({"near": false}, true)
		&"Switch" when part.is_on:
			var runs_out: bool = part.reset_time > 0.0
			state = part._save().merged({"pressed": part._save().pressed - World.ticks if runs_out else 0}, true)
		&"MovingPlatform":
			state = part._save().merged({"travelled": 0} if part.is_moving else {}, true)
		&"Spawner" when part.total > 0:
			# Those that are still alive are made again.
			var made: int = part._save().made - part._save().brood.size()
			state = {"made": made, "since": 0, "started": false, "brood": []}
	return state


func _spawned() -> Array:
	var left_out := _made_at_start.duplicate()
	for entity: Entity in World.entities:
		if entity.component(&"Spawner"):
			left_out += entity.component(&"Spawner")._save().brood
	var found := []
	for entity: Entity in World.entities:
		var resets: Component = entity.component(&"Resets")
		if entity.placed or not entity.alive or String(entity.name) in left_out or FLEETING.any(entity.component):
			continue
		if not (resets and _resets(resets.until)):
			var facts := {"kind": entity.kind, "was": String(entity.name), "at": Stored.pack(entity.position)}
			found.append(_record(entity, {}).merged(facts))
	return found


func _recall(entity: Entity, packed: Dictionary, left_out: Array) -> void:
	var record: Dictionary = KilnValue.revived(stored.unpack(packed))
	if record.get("moved") is Vector2:
		var spot: Vector2 = record.moved if entity.body == "character" else entity.position + record.moved
		if World.bounds.has_point(spot):
			entity.relocate(spot)
	entity.vars.merge(Stored.part(record, "vars", {}), true)
	for part: Component in entity.components:
		var parameters: Dictionary = Stored.part(record.get("set"), part.name, {})
		for parameter: String in parameters:
			if _still_fits(part.get(parameter), parameters[parameter]):
				part.set(parameter, parameters[parameter])
				World.parameter_set(part, parameter)
	for part: Component in entity.components:
		var state: Dictionary = Stored.part(record.get("states"), part.name, {})
		if state and String(part.name) not in left_out:
			part._load(state)
		elif part.name == &"Health" and entity.player_number:
			part.reset()  # A larger maximum was full as the player left.


## A block that was left on a switch does not press it anew.
func _rest_on_switches() -> void:
	for entity: Entity in World.entities:
		var switch: Component = entity.component(&"Switch")
		for other: Entity in World.contacts.near(entity) if switch and switch.is_on else []:
			if not other.player_number:
				switch.just_entered(other)


## The entity that stands for each of the placements that a kind had. The author may have moved one, or all of them.
func _matched(kind: String, old: Array) -> Dictionary[String, Entity]:
	var now := _built.keys().filter(func(each: String) -> bool: return _built[each].kind == kind)
	var pairs := _shifted(old, now, Vector2i.ZERO)
	for one: String in old.slice(0, 2) if pairs.size() < old.size() else []:
		for other: String in now:
			var shifted := _shifted(old, now, cell_of(other) - cell_of(one))
			# Any one placement can be shifted onto any other, so that alone shows nothing.
			pairs = shifted if shifted.size() > maxi(pairs.size(), 1) else pairs
	var taken := pairs.values()
	var lost := old.filter(func(each: String) -> bool: return not pairs.has(each))
	var fresh := now.filter(func(each: String) -> bool: return each not in taken)
	for index: int in lost.size() if lost.size() == fresh.size() else 0:
		pairs[lost[index]] = fresh[index]
	var found: Dictionary[String, Entity] = {}
	for each: String in pairs:
		found[each] = World.named(pairs[each])
	return found


func _shifted(old: Array, now: Array, by: Vector2i) -> Dictionary:
	var pairs := {}
	for each: String in old if now else []:
		var cell := cell_of(each) + by
		var again := "-" + each.get_slice("-", 1) if "-" in each else ""
		var there := "%s_%d_%d%s" % [_built[now[0]].kind, cell.x, cell.y, again]
		if _built.has(there):
			pairs[each] = there
	return pairs


## A placement's node is named KIND_COLUMN_ROW, with -2 after it for a second in the same cell.
static func cell_of(entity_name: String) -> Vector2i:
	var words := ("__" + entity_name.get_slice("-", 0)).rsplit("_", true, 2)
	return Vector2i(words[1].to_int(), words[2].to_int())
