extends KilnWorld
## Autoload `World` of the action kit: the level in play and the entities in it.
## @api_name World

## Sent just before the entity is freed. @api
signal entity_removed(entity: Entity)
## A player has come back to life. @api
signal player_respawned(player: Entity)

## Only a swap needs it, so it is compiled then.
const SNAPSHOT: String = "res://addons/gamekiln/kits/action/snapshot.gd"
## Only a game that has rooms is packed with it.
const ROOMS: String = "res://addons/gamekiln/kits/action/rooms/rooms.gd"
const SmokeTrials: GDScript = preload("smoke_trials.gd")
const ScrollEdges: GDScript = preload("scroll_edges.gd")
## How far under an open bottom something falls before it dies.
const FALL_DEPTH: float = 150.0
## More spawned entities than this at once is taken for a runaway.
const MAX_SPAWNED: int = 2000

## The map, and the solid things on it. @api
var terrain: KilnTerrain
var contacts: KilnContacts
## The first player. @api
var player: Entity
## Both players, or the only one. They are here while they wait to respawn too. @api
var players: Array[Entity] = []
## Everything in the level, in order of arrival. Some may no longer be `alive`. @api
var entities: Array[Entity] = []
## Where the first player comes back. After a checkpoint, the second comes back there too.
var respawn_point: Vector2
## The Checkpoint that set the respawn point, or null.
var checkpoint: Component
## The names of placements that have been collected, defeated or destroyed.
var gone: PackedStringArray = PackedStringArray()
var last_id: int = 0
## The rooms/rooms.gd of this visit, or null in a game with no rooms.
var rooms: RefCounted

var _tiles: Dictionary[String, PackedByteArray] = {}
var _schedule: KilnSchedule
var _holder: Node
## By kind, by tag and by placement name.
var _living: Dictionary[String, Array] = {}
var _tags_of: Dictionary[String, Array] = {}
var _enemies: Array[Entity] = []
var _retired: Array[Entity] = []
var _spawned: int = 0
var _respawn_ticks: PackedInt64Array = PackedInt64Array([0, 0])
var _second_start: Vector2


func open(new_level: KilnLevel, random_seed: int) -> void:
	var tiled: KilnTileLevel = new_level
	if not _tiles.has(GameState.level):
		_tiles[GameState.level] = tiled.read_tiles()
	terrain = tiled.make_terrain(_tiles[GameState.level])
	bounds = Rect2(0, 0, terrain.width, terrain.height)
	tiled.trim(Game.presenting)
	super(new_level, random_seed)
	contacts = KilnContacts.new(terrain.tile_size)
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
	rooms = load(ROOMS).new() if Game.main.rooms else null
	for entity: Entity in entities.duplicate():
		_activate(entity)
	respawn_point = player.position if player else Vector2.ZERO
	_second_start = players[-1].position if players else Vector2.ZERO
	if rooms:
		rooms.arrive()


func begin() -> void:
	if rooms:
		rooms.begin()


func leave(to: String, way: Dictionary) -> void:
	if rooms:
		rooms.leave(to, way)


func retry(start: Dictionary) -> Dictionary:
	return rooms.retry(start) if rooms else super(start)


func close() -> void:
	if dialogue is Component:
		happened.emit(&"dialogue_hidden", dialogue.host, {})
	super()
	player = null
	players = []
	checkpoint = null
	rooms = null
	entities = []
	gone = PackedStringArray()
	last_id = 0
	_living = {}
	_enemies = []
	_retired = []
	_spawned = 0


func forget() -> void:
	_tiles.clear()
	KilnHull.forget_all()
	KilnSchedule.forget_scripts()


func advance() -> void:
	for each: Entity in players:
		if not each.alive and ticks >= _respawn_ticks[each.player_number - 1] and GameState.lives > 0:
			if not (rooms and rooms.sends_back(each)):
				_respawn(each)
	_schedule.run(Component.TickOrder.THINK)
	for entity: Entity in _schedule.moving_blocks:
		_follow(entity)
	if rooms:
		rooms.before_move()
	_schedule.run(Component.TickOrder.MOVE)
	if Game.scroll:
		for each: Entity in players:
			if each.alive:
				ScrollEdges.hold(each, Game.scroll)
	if terrain.present:
		KilnTileEffects.run(terrain)
	_schedule.run(Component.TickOrder.ACT)
	contacts.introduce_all(_schedule.movers)
	if rooms:
		rooms.advance()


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
			terrain.remove_block(entity.block)
		entity.free()


func person_input() -> KilnPersonInput:
	return preload("person_input.gd").new()


func view_script() -> String:
	return "res://addons/gamekiln/kits/action/view/view.gd"


func facts() -> Array:
	var found: Array = []
	for entity: Entity in entities:
		found.append([entity.kind, entity.alive, entity.position, entity.velocity, entity.states()])
		if entity.vars:
			found.append(KilnValue.plain(entity.vars))
	found.append_array(terrain.changes())
	return found


func take() -> Dictionary:
	return load(SNAPSHOT).take()


func restore(saved: Dictionary) -> void:
	load(SNAPSHOT).restore(saved)


func smoke_trials() -> Dictionary[String, Callable]:
	return SmokeTrials.all()


func avatar() -> Node:
	return player


func second_avatar() -> Node:
	return players[1] if players.size() > 1 else null


## The smallest that covers the point. Failing that the nearest in the same cell, so that a cell can stand for it.
func entity_at(point: Vector2) -> Node:
	var found: Entity = null
	var best: Vector2 = Vector2.INF
	for entity: Entity in entities:
		var box: Rect2 = entity.rect()
		var rank: Vector2 = Vector2(point.distance_to(point.clamp(box.position, box.end)), box.get_area())
		if entity.alive and entity.visible and rank < best and (rank.x == 0.0 or cell_at(entity.position) == cell_at(point)):
			found = entity
			best = rank
	return found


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


func spawn_near(kind: String, at: Variant, blame: String) -> void:
	spawn(kind, bounds.get_center() if at == null else at, blame)


func spawn_in_cell(kind: String, column: int, row: int, blame: String) -> void:
	var entity: Entity = create(kind, blame)
	if entity:
		column = clampi(column, 0, terrain.columns - 1)
		entity.position = entity.cell_position(column, clampi(row, 0, terrain.rows - 1), terrain.tile_size)
		add(entity)


func move_to_cell(entity: Node, column: int, row: int) -> void:
	column = clampi(column, 0, terrain.columns - 1)
	if entity.alive:
		entity.relocate(entity.cell_position(column, clampi(row, 0, terrain.rows - 1), terrain.tile_size))


func move_to_entity(entity: Node, other: Node) -> void:
	var to_feet: float = (other.size.y - entity.size.y) / 2.0 if entity.anchor == "standing" else 0.0
	if entity.alive:
		entity.relocate(other.position + Vector2(0, to_feet))


func parameter_set(component: Node, parameter: StringName) -> void:
	component.host.retuned[[component.name, parameter]] = component.get(parameter)
	component._retune()
	contacts.refile(component.host)


## Adds an entity with its centre at a point. `blame` is the place in the graph to report if spawning runs away.
## Gives null if it could not. @api
func spawn(kind: String, at: Vector2, blame: String = "", shooter: Entity = null) -> Entity:
	var entity: Entity = create(kind, blame)
	if entity:
		entity.position = at
		if shooter:
			entity.team = shooter.team
			entity.shooter_id = shooter.id
			entity.shooter_kind = shooter.kind
		add(entity)
	return entity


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
	var at: Vector2 = entity.get_position()
	var nearest: Entity = null
	for foe: Entity in _enemies if entity.team == "player" else players:
		var distance: float = at.distance_to(foe.get_position())
		if distance <= within and foe.alive:
			nearest = foe
			within = distance
	return nearest


## The closest player who is alive; if none is, the first. @api
func nearest_player(to: Vector2) -> Entity:
	if players.size() < 2 or not players[1].alive:
		return player
	var is_first: bool = player.alive and to.distance_to(player.position) <= to.distance_to(players[1].position)
	return player if is_first else players[1]


## Where a player comes back.
func respawn_point_of(entity: Entity) -> Vector2:
	if entity == player:
		return respawn_point
	var rise: float = (entity.size.y - player.size.y) / 2.0 if Game.main.side_view else 0.0
	return respawn_point - Vector2(0, rise) if checkpoint else _second_start


## Makes an entity's block solid or not, and moves whoever it closes on out of the way. @api
func set_solid(entity: Entity, solid: bool) -> void:
	entity.visible = solid
	if entity.block:
		entity.block.enabled = solid
		if solid:
			push_aside(entity)


## Makes the box a ladder (KilnBlock.Kind.LADDER) or a spring (SPRING), in place of the entity's block. @api
func make_fixture(entity: Entity, rect: Rect2, kind: KilnBlock.Kind) -> void:
	if entity.block:
		terrain.remove_block(entity.block)
	entity.block = terrain.add_block(entity, rect, kind)


func _enter(entity: Entity) -> void:
	last_id += 1
	entity.id = last_id
	entity.assemble()
	entities.append(entity)
	_count_in(entity)
	if entity.body == "static" and entity.shape != "none":
		entity.block = terrain.add_block(entity, entity.rect(), KilnBlock.Kind.SOLID)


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
		entity.position = terrain.nearest_free(entity.position, entity.motion.half, entity.motion.flies)
		entity.motion.position = entity.position
	_schedule.add(entity)
	contacts.add(entity)
	entity_added.emit(entity)


func _follow(entity: Entity) -> void:
	var block: KilnBlock = entity.block
	var corner: Vector2 = entity.position - block.rect.size / 2.0
	if corner == block.rect.position:
		block.shift = Vector2.ZERO
		return
	terrain.move_block(block, Rect2(corner, block.rect.size))
	if block.enabled:
		push_aside(entity)


## Moves whoever is inside the entity's block out of it.
func push_aside(entity: Entity) -> void:
	if entity.block.kind != KilnBlock.Kind.SOLID or not entity.block.enabled:
		return
	for other: Entity in contacts.near(entity):
		var rides: bool = other.motion.ground == entity.block and entity.block.shift != Vector2.ZERO
		if other.body == "character" and not rides:
			other.position = terrain.nearest_free(other.position, other.motion.half, other.motion.flies)


func _respawn(entity: Entity) -> void:
	_count_in(entity)
	entity.visible = true
	entity.motion.rest()
	if Game.scroll and players.any(func(other: Entity) -> bool: return other.alive and other != entity):
		entity.teleport(players[2 - entity.player_number].position)  # The view goes on for the one who is left.
	else:
		entity.teleport(respawn_point_of(entity))
		if Game.scroll:
			Game.scroll.start_at(entity.position)
	for component: Component in entity.components:
		component._respawn()
	player_respawned.emit(entity)
