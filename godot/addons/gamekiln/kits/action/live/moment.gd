extends "../../../live/world_moment.gd"
## The entities in a moment of play: every variable of each, of its motion, of its block and of its components.

## What setting an entity up makes, and play leaves alone.
const MADE: Array[StringName] = [
	&"id", &"alive", &"visual", &"motion", &"block", &"hull",
	&"components", &"near_listeners", &"touch_listeners", &"_by_name"
]
const MOTION := ":motion"
const BLOCK := ":block"

## The level's tiles and the sizes of what it places, as one number.
var _map := 0
var _respawn_point := Vector2.ZERO
## By kind and by part: the parameters of an entity that has just been made.
var _patterns := {}
var _has_drift := false


func _init() -> void:
	members.skipped = {Entity: MADE, Component: [&"host"], KilnBlock: [&"entity", &"cells"]}


func note_start() -> void:
	var sizes := World.entities.map(func(entity: Entity) -> Array: return [entity.name, entity.size, entity.body])
	_map = hash([World._tiles[GameState.level], World.level.cells, World.bounds, Game.main.bottom_is_wall, sizes])
	_respawn_point = World.respawn_point
	for entity in World.entities:
		note_added(entity)


func note_added(entity: Node) -> void:
	_has_drift = _has_drift or entity.component(&"Drift") != null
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
		"rooms": World.rooms.take() if World.rooms else {},
		"map": _map,
		"cells": World.terrain.changes(),
		"filled": [World.terrain.ever_filled.duplicate(), World.terrain.revision],
		"orders": _lists().map(_order_of),
	}


func restore(taken: Dictionary) -> void:
	var saved := taken.merged({"entities": {}}, true)
	for key: String in taken.entities:
		saved.entities[key] = taken.entities[key].merged({"parts": {}}, true)
		for part: String in taken.entities[key].parts:
			saved.entities[key].parts[part] = Members.unpacked(taken.entities[key].parts[part])
	World.terrain.apply_changes(saved.get("cells", []), true)
	_restore_who_is_there(saved)
	var same_map: bool = saved.map == _map
	var unsettled: Array[Entity] = []
	for entity: Entity in World.entities.duplicate():
		var old: Variant = saved.entities.get(_key_of(entity))
		if old and entity.alive:
			var was_size: Vector2 = old.parts[""].start["size"]
			_restore_entity(entity, old)
			if entity.body == "character" and not (same_map and was_size == entity.size):
				entity.position.y -= (entity.size.y - was_size.y) / 2.0 if "position" in old.parts[""].changed else 0.0
				unsettled.append(entity)
			if not old.alive:
				World.retire(entity)
	if World.rooms:
		World.rooms.restore(saved.rooms)
	World.checkpoint = members.revived(saved.checkpoint)
	World.respawn_point = _respawn_point if saved.respawn[0] == null else saved.respawn[0]
	World._respawn_ticks = saved.respawn[1].duplicate()
	if same_map:
		_restore_filled(saved.filled[0], saved.filled[1])
	_file_again(saved.orders)
	for entity in unsettled:
		_settle(entity)


func show() -> void:
	for entity in World.entities:
		var talk := entity.component(&"Dialogue") as Dialogue
		if talk and talk.is_open:
			talk._page = mini(talk._page, talk.pages.size())
			talk._show_page()


## That of the newest one that can hurt, since a cloud may go at any speed.
func drift() -> Vector2:
	for index in range(World.entities.size() - 1, -1, -1) if _has_drift else []:
		var moving := World.entities[index].component(&"Drift") as Drift
		if moving and (moving.host.block or moving.sibling(&"Hitbox") or moving.sibling(&"TriggerZone")):
			return KilnInputFrame.WAYS[moving.direction] * moving.speed * Component.DELTA
	return Vector2.ZERO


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
		var shift := entity.block.shift
		World.terrain.move_block(entity.block, entity.block.rect)
		entity.block.shift = shift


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
	if component is Projectile and wanted.has("direction"):
		_aim_exactly(component, wanted["direction"])


func _is_opaque(value: Variant) -> bool:
	return value is Dictionary and value.has(Members.OPAQUE)


## Setting a direction normalizes it, which can change the last bit of one that is normal already.
func _aim_exactly(shot: Projectile, direction: Vector2) -> void:
	for attempt in 500:
		if shot.direction != direction:
			shot.direction = direction * (1.0 + attempt * 0.0137)


## Movement's short cuts depend on which cells have ever held a block.
func _restore_filled(filled: PackedByteArray, revision: int) -> void:
	var terrain := World.terrain
	terrain.ever_filled = filled.duplicate()
	terrain.revision = revision
	terrain.open_spans.clear()
	for cell in terrain.blocks_in:
		if not terrain.ever_filled[cell]:
			terrain.ever_filled[cell] = KilnTerrain.HAS_BLOCK
			terrain.revision += 1


## The map is another, so what it knew of the room around it may be wrong, and it may be inside a wall.
func _settle(entity: Entity) -> void:
	entity.motion.clear = Rect2()
	if entity.alive and not KilnSweep.fits(entity.motion, World.terrain, entity.position):
		entity.teleport(entity.position)
		if entity.player_number and not KilnSweep.fits(entity.motion, World.terrain, entity.position):
			entity.teleport(World.respawn_point_of(entity))


## Who is met first, and so who takes a hit, depends on the order in which they came into these lists.
func _lists() -> Array:
	var contacts := World.contacts
	return [contacts._buckets, contacts._shots, {0: contacts._watchers}, World._living, World.terrain.blocks_in]


func _order_of(lists: Dictionary) -> Dictionary:
	var order := {}
	for key: Variant in lists:
		if lists[key].size() > 1:
			order[key] = PackedInt64Array(lists[key].map(_id_of))
	return order


func _id_of(item: Object) -> int:
	return item.id if item is Entity else item.entity.id


func _file_again(orders: Array) -> void:
	var contacts := World.contacts
	for bucket: Array in contacts._buckets.values() + contacts._shots.values():
		bucket.clear()
	contacts._watchers.assign(World.entities.filter(func(entity: Entity) -> bool: return entity.watchful))
	for entity in World.entities:
		contacts._files_of(entity).get_or_add(entity.bucket, []).append(entity)
	var lists := _lists()
	for index in lists.size():
		for key: Variant in orders[index]:
			var ids: PackedInt64Array = orders[index][key]
			var is_earlier := func(one: Object, other: Object) -> bool: return ids.find(_id_of(one)) < ids.find(_id_of(other))
			lists[index].get(key, []).sort_custom(is_earlier)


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
