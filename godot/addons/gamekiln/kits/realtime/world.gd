extends KilnWorld
## What the kits that run in real time share: entities with components, and how they arrive, are found and leave.
## A kit builds on this folder by extending this script. It declares the classes Entity and KilnContacts.
## @api_name World

## Sent just before the entity is freed. @api
signal entity_removed(entity: Entity)
## A player has come back to life. @api
signal player_respawned(player: Entity)

## More spawned entities than this at once is taken for a runaway.
const MAX_SPAWNED: int = 2000

var contacts: KilnContacts
## The first player. @api
var player: Entity
## Both players, or the only one. They are here while they wait to respawn too. @api
var players: Array[Entity] = []
## Everything in the level, in order of arrival. Some may no longer be `alive`. @api
var entities: Array[Entity] = []
## The Checkpoint that set the respawn point, or null.
var checkpoint: Component
## The names of placements that have been collected, defeated or destroyed.
var gone: PackedStringArray = PackedStringArray()
var last_id: int = 0

var _schedule: KilnSchedule
var _holder: Node
## By kind, by tag and by placement name.
var _living: Dictionary[String, Array] = {}
var _tags_of: Dictionary[String, Array] = {}
var _enemies: Array[Entity] = []
var _retired: Array[Entity] = []
var _spawned: int = 0
var _respawn_ticks: PackedInt64Array = PackedInt64Array([0, 0])


func close() -> void:
	if dialogue is Component:
		happened.emit(&"dialogue_hidden", dialogue.host, {})
	super()
	player = null
	players = []
	checkpoint = null
	entities = []
	gone = PackedStringArray()
	last_id = 0
	_living = {}
	_enemies = []
	_retired = []
	_spawned = 0


## Frees what left the level. It happens at the end of a tick, so that no loop loses its place.
func end_tick() -> void:
	while _retired:
		var entity: Entity = _retired.pop_front()
		entity_removed.emit(entity)
		if dialogue is Component and dialogue.host == entity:
			dialogue.call(&"close")
		entities.erase(entity)
		contacts.erase(entity)
		_schedule.erase(entity)
		if entity.block:
			_remove_block(entity)
		entity.free()


func avatar() -> Node:
	return player


func second_avatar() -> Node:
	return players[1] if players.size() > 1 else null


func is_entity(value: Object) -> bool:
	return value is Entity


func targets(target: Variant) -> Array:
	if typeof(target) == TYPE_OBJECT:
		return [target] if is_instance_valid(target) and target is Entity else []
	var found: Array[Entity] = all(KilnValue.text(target))
	# The player is still there to be read and changed while it waits to respawn.
	for each: Entity in players:
		if not each.alive and each.is_a(KilnValue.text(target)) and (found.is_empty() or found[0].player_number):
			found.append(each)
	return found


func destroy(target: Variant) -> void:
	for entity: Entity in targets(target):
		entity.remove()


func parameter_set(component: Node, parameter: StringName) -> void:
	component.host.retuned[[component.name, parameter]] = component.get(parameter)
	component._retune()
	contacts.refile(component.host)


## The first half of spawn(), for when the entity needs changing before add().
func create(kind: String, blame: String = "") -> Entity:
	var path: String = blame if blame else "entities.%s" % kind
	if not Game.main.entities.has(kind):
		Game.halt(path, "There is no entity named '%s' to spawn." % kind, "Use a name from the graph's entities.")
	elif _spawned >= MAX_SPAWNED:
		var message: String = "Spawning ran away: %d spawned entities at once, and '%s' is next." % [_spawned, kind]
		Game.halt(path, message, "Spawn less often, set a total, or make sure that what is spawned goes away.")
	return null if Game.halted else Game.main.instantiate(kind)


func add(entity: Entity) -> void:
	_spawned += 1
	entity.name = "%s+%d" % [entity.kind, last_id + 1]
	_holder.add_child(entity)
	_enter(entity)
	_activate(entity)


## Use Entity.die().
func kill(entity: Entity, cause: String) -> void:
	if not entity.alive:
		return
	retire(entity)
	happened.emit(&"died", entity, {"cause": cause, "position": entity.position})
	for part: Component in entity.components:
		part._died()
	if entity.player_number:
		entity.visible = false
		GameState.add_lives(-1)


## Use Entity.remove().
func take_out(entity: Entity) -> void:
	if entity.player_number:
		kill(entity, "rule")
	elif entity.alive:
		retire(entity)


## Stops counting an entity as alive. Use Entity.die() or Entity.remove().
func retire(entity: Entity) -> void:
	entity.alive = false
	_living[entity.kind].erase(entity)
	if _tags_of or entity.placement_name:
		for group: String in _groups_of(entity):
			_living[group].erase(entity)
	_enemies.erase(entity)
	if entity.player_number:
		_respawn_ticks[entity.player_number - 1] = ticks + Health.ticks_to_respawn(entity)
		return
	_retired.append(entity)
	if entity.block:
		entity.block.enabled = false
	if entity.placed:
		gone.append(entity.name)
	else:
		_spawned -= 1


func count(kind: String) -> int:
	return _living[kind].size() if _living.has(kind) else 0


## The living entities of a kind, with a tag, or of a placement's name, oldest first. @api
func all(kind: String) -> Array[Entity]:
	var found: Array[Entity] = []
	found.assign(_living.get(kind, []))
	return found


## The living placement with this `name`, or the entity with this node name, or null. @api
func named(entity_name: String) -> Entity:
	if count(entity_name) == 1 and _living[entity_name][0].placement_name == entity_name:
		return _living[entity_name][0]
	return _holder.get_node_or_null(NodePath(entity_name))


## The closest entity within range that this one would fight, or null. For all but the player's team, a player. @api
func nearest_foe(entity: Entity, within: float) -> Entity:
	var at := entity.get_position()
	var nearest: Entity = null
	for foe: Entity in _enemies if entity.team == "player" else players:
		var distance: float = at.distance_to(foe.get_position())
		if distance <= within and foe.alive:
			nearest = foe
			within = distance
	return nearest


## Takes in the entities under the level's `Entities` node. _activate() then sets each one up.
func _take_in_placed() -> void:
	_schedule = KilnSchedule.new()
	_tags_of = {}
	for tag: String in Game.main.tags:
		for kind: String in Game.main.tags[tag]:
			_tags_of.get_or_add(kind, []).append(tag)
	_holder = level.get_node(^"Entities")
	for child: Node in _holder.get_children():
		if child is Entity:
			child.placed = true
			_enter(child)
	for kind: String in [Game.main.player, Game.main.second_player]:
		if _living.has(kind):
			players.append(_living[kind][0])
			players[-1].player_number = players.size()
	player = players[0] if players else null


func _enter(entity: Entity) -> void:
	last_id += 1
	entity.id = last_id
	entity.assemble()
	entities.append(entity)
	_count_in(entity)
	if entity.body == "static":
		_add_block(entity)


func _count_in(entity: Entity) -> void:
	entity.alive = true
	_living.get_or_add(entity.kind, []).append(entity)
	if _tags_of or entity.placement_name:
		for group: String in _groups_of(entity):
			_living.get_or_add(group, []).append(entity)
	if entity.team == "enemy" and entity.component(&"Hurtbox"):
		_enemies.append(entity)


func _groups_of(entity: Entity) -> Array:
	return _tags_of.get(entity.kind, []) + ([entity.placement_name] if entity.placement_name else [])


func _activate(entity: Entity) -> void:
	for component: Component in entity.components:
		component._setup()
	if entity.body == "character":
		_make_room_for(entity)
	_schedule.add(entity)
	contacts.add(entity)
	entity_added.emit(entity)


func _add_block(_entity: Entity) -> void:
	pass


func _remove_block(_entity: Entity) -> void:
	pass


## Moves a character that has just arrived out of whatever it is inside.
func _make_room_for(_entity: Entity) -> void:
	pass
