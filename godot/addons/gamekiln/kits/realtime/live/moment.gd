extends "../../../live/world_moment.gd"
## The entities in a moment of play: every variable of each, of its motion, of its block and of its components.

const MOTION := ":motion"
const BLOCK := ":block"

## The level's map and the sizes of what it places, as one number.
var _map := 0
var _respawn_point: Variant
## By kind and by part: the parameters of an entity that has just been made.
var _patterns := {}


func note_start() -> void:
	var sizes := World.entities.map(func(entity: Entity) -> Array: return [entity.name, entity.size, entity.body])
	_map = hash([_map_hash(), sizes])
	_respawn_point = World.respawn_point
	for entity in World.entities:
		note_added(entity)


func note_added(entity: Node) -> void:
	for part: Object in _parts_of(entity).values():
		members.note_start(part)
	if entity.block:
		members.note_owner(entity.block, entity, "block")


func size() -> int:
	return World.entities.size()


func take() -> Dictionary:
	var entities := {}
	for entity in World.entities:
		var parts := _parts_of(entity)
		for part: String in parts:
			parts[part] = members.take(parts[part])
		var key := _key_of(entity)
		entities[key] = {"id": entity.id, "kind": entity.kind, "alive": entity.alive, "parts": parts}
		if not entity.placed:
			entities[key].pattern = _pattern_of(entity.kind)
	return {
		"entities": entities,
		"last_id": World.last_id,
		"gone": World.gone.duplicate(),
		"respawn": [World.respawn_point if World.respawn_point != _respawn_point else null, World._respawn_ticks.duplicate()],
		"checkpoint": members.plain(World.checkpoint),
		"map": _map,
	}


func restore(taken: Dictionary) -> void:
	var saved := taken.merged({"entities": {}}, true)
	for key: String in taken.entities:
		saved.entities[key] = taken.entities[key].merged({"parts": {}}, true)
		for part: String in taken.entities[key].parts:
			saved.entities[key].parts[part] = Members.unpacked(taken.entities[key].parts[part])
	_restore_who_is_there(saved)
	var same_map: bool = saved.map == _map
	var unsettled: Array[Entity] = []
	for entity: Entity in World.entities.duplicate():
		var old: Variant = saved.entities.get(_key_of(entity))
		if old and entity.alive:
			var was_size: Variant = old.parts[""].start["size"]
			_restore_entity(entity, old)
			if entity.body == "character" and not (same_map and was_size == entity.size):
				_grew(entity, entity.size.y - was_size.y if "position" in old.parts[""].changed else 0.0)
				unsettled.append(entity)
			if not old.alive:
				World.retire(entity)
	_restore_level(saved)
	World.checkpoint = members.revived(saved.checkpoint)
	World.respawn_point = _respawn_point if saved.respawn[0] == null else saved.respawn[0]
	World._respawn_ticks = saved.respawn[1].duplicate()
	_finish(saved, unsettled)


func show() -> void:
	for entity in World.entities:
		var talk := entity.component(&"Dialogue") as Dialogue
		if talk and talk.is_open:
			talk._page = mini(talk._page, talk.pages.size())
			talk._show_page()


func _restore_who_is_there(saved: Dictionary) -> void:
	var there: Dictionary = saved.entities
	_remove(func(entity: Entity) -> bool: return not entity.placed or saved.gone.has(String(entity.name)))
	for key: String in there:
		if there[key].has("pattern") and Game.main.entities.has(there[key].kind):
			_spawn(key, there[key])
	# What those have spawned as they were set up is in the moment already, if it was still there.
	_remove(func(entity: Entity) -> bool: return not entity.placed and not entity.has_meta(&"from_moment"))
	World.last_id = saved.last_id
	for entity in World.entities:
		if there.has(_key_of(entity)):
			entity.id = there[_key_of(entity)].id
		else:
			World.last_id += 1
			entity.id = World.last_id


func _remove(is_unwanted: Callable) -> void:
	for entity: Entity in World.entities.filter(is_unwanted):
		if not entity.player_number:
			entity.visible = false
			entity.remove()
			# Or it would keep its name from the one that takes its place.
			entity.name = entity.name if entity.placed else "%s-%d" % [entity.kind, entity.get_instance_id()]
	World.end_tick()


func _spawn(key: String, old: Dictionary) -> void:
	var entity: Entity = World.create(old.kind)
	if entity:
		var start: Dictionary = old.parts[""].start
		for variable: String in ["position", "team", "shooter_id", "shooter_kind"]:
			entity.set(variable, start[variable])
		entity.set_meta(&"from_moment", true)
		World.last_id = old.id - 1
		World.add(entity)
		var namesake := entity.get_parent().get_node_or_null(key)
		if namesake and namesake != entity:
			namesake.name = "%s-%d" % [old.kind, namesake.get_instance_id()]
		entity.name = key


## An edited parameter is set as a rule would set it at that moment, so a platform keeps its place on its way.
func _restore_entity(entity: Entity, old: Dictionary) -> void:
	var parts := _parts_of(entity)
	var edits := {}
	var wanted := {}
	for part: String in parts.keys().filter(func(each: String) -> bool: return each in old.parts):
		if entity.placed:
			edits[part] = members.edits(parts[part], old.parts[part])
		else:
			edits[part] = Members.differences(old.pattern.get(part, {}), _pattern_of(entity.kind).get(part, {}))
	for part: String in edits:
		var as_it_was: bool = not (entity.placed or edits[part] or edits[""])
		wanted[part] = members.wanted(parts[part], old.parts[part], as_it_was)
	for part: String in wanted:
		if parts[part] is Component:
			_restore_component(parts[part], old.parts[part], wanted[part], edits[part])
	for part: String in wanted:
		if parts[part] is not Component:
			members.put(parts[part], wanted[part].merged({} if entity.placed else edits[part], true))
	for part: String in wanted:
		for key: StringName in old.parts[part].changed:
			edits[part].erase(key)  # What a rule has set stays, as in a swap.
		if parts[part] is Component and edits[part] and members.put(parts[part], edits[part]):
			parts[part]._retune()
	if entity.block:
		_file_block(entity)


func _restore_component(component: Component, saved: Dictionary, wanted: Dictionary, edits: Dictionary) -> void:
	for key: StringName in edits:
		if saved.start.has(key) and not saved.changed.has(key):
			wanted[key] = saved.start[key]
	var before := members.parameters_of(component)
	if members.put(component, wanted):
		# What it makes from its parameters, such as a route, cannot be copied, and is made again.
		if before != members.parameters_of(component) or saved.changed.values().any(_is_opaque):
			component._retune()
			members.put(component, wanted)


func _is_opaque(value: Variant) -> bool:
	return value is Dictionary and value.has(Members.OPAQUE)


## A player is the same one wherever the map now puts it.
func _key_of(entity: Entity) -> String:
	return ":%d" % entity.player_number if entity.player_number else String(entity.name)


func _parts_of(entity: Entity) -> Dictionary:
	var parts := {"": entity, MOTION: entity.motion}
	if entity.block:
		parts[BLOCK] = entity.block
	for component in entity.components:
		parts[String(component.name)] = component
	return parts


func _pattern_of(kind: String) -> Dictionary:
	if not _patterns.has(kind):
		var entity: Entity = Game.main.instantiate(kind)
		_patterns[kind] = {"": members.parameters_of(entity)}
		for child in entity.get_children():
			if child is Component:
				_patterns[kind][String(child.name)] = members.parameters_of(child)
		entity.free()
	return _patterns[kind]


## What of the level decides where there is room, as one number.
func _map_hash() -> int:
	return 0


func _restore_level(_saved: Dictionary) -> void:
	pass


## The entities are back. `unsettled` are the characters that may be inside something, as the map or their size is new.
func _finish(_saved: Dictionary, _unsettled: Array[Entity]) -> void:
	pass


## A character has been put back, and is now this much taller.
func _grew(_entity: Entity, _by: float) -> void:
	pass


## The variables of the entity's block have been put back.
func _file_block(_entity: Entity) -> void:
	pass
