extends "../realtime/world.gd"
## Autoload `World` of the spatial kit: the level in play and the entities in it. Metres, with y up.
## @api_name World, in 3D

const HERE: String = "res://addons/gamekiln/kits/spatial/"
const LAYOUT: String = "res://assets/levels/%s.layout"

## All that is solid. @api
var space: KilnSpace
## The level's doors, in the order of its layout.
var doors: Array[Door] = []
## Where the player comes back.
var respawn_point: Vector3

## By level: its layout and its space. Bots begin a level many times.
var _read: Dictionary[String, Array] = {}
var _start_direction: Vector2


func _ready() -> void:
	happened.connect(_pass_on)


func open(new_level: KilnLevel, random_seed: int) -> void:
	if not _read.has(GameState.level):
		var layout: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(LAYOUT % GameState.level))
		_read[GameState.level] = [layout, KilnSpace.new(layout["colliders"])]
	new_level.set(&"layout", _read[GameState.level][0])
	space = _read[GameState.level][1]
	space.of_entities = []
	super(new_level, random_seed)
	contacts = KilnContacts.new()
	_take_in_placed()
	for entity: Entity in entities.duplicate():
		_activate(entity)
	respawn_point = player.position if player else Vector3.ZERO
	_start_direction = player.facing if player else Vector2.UP


func close() -> void:
	super()
	doors = []


func forget() -> void:
	_read.clear()
	KilnSchedule.forget_scripts()


func advance() -> void:
	if player and not player.alive and ticks >= _respawn_ticks[0] and GameState.lives > 0:
		_respawn(player)
	_schedule.run(Component.TickOrder.THINK)
	for entity in _schedule.moving_blocks:
		entity.block.shift = entity.position - entity.block.offset
		entity.block.move_to(entity.position)
	_schedule.run(Component.TickOrder.MOVE)
	_schedule.run(Component.TickOrder.ACT)
	contacts.introduce_all()


func person_input() -> KilnPersonInput:
	return load(HERE + "person_input.gd").new()


func view_script() -> String:
	return HERE + "view/view.gd"


func facts() -> Array:
	var found: Array = []
	for entity in entities:
		var motion := entity.motion
		found.append([entity.kind, entity.alive, entity.position, motion.velocity, motion.direction, entity.states()])
		found.append(KilnValue.plain(entity.vars))
	return found


func state() -> Dictionary:
	var at := player.position if player else Vector3.ZERO
	return {"player": {"x": at.x, "y": at.y, "z": at.z}}


func take() -> Dictionary:
	return load(HERE + "snapshot.gd").new().take()


func restore(saved: Dictionary) -> void:
	load(HERE + "snapshot.gd").new().restore(saved)


## The player is put on one of each kind, which sets off what touching it does.
func smoke_trials() -> Dictionary[String, Callable]:
	var trials: Dictionary[String, Callable] = {}
	for entity in entities:
		if player and entity != player:
			trials[entity.kind] = _put_player_on.bind(entity.kind)
	return trials


func spawn_near(kind: String, at: Variant, blame: String) -> void:
	spawn(kind, at if at is Vector3 else respawn_point, blame)


func coordinate(entity: Node, axis: String) -> float:
	return entity.position["xyz".find(axis)]


## Seen from above, with a metre as a cell.
func on_map(entity: Node) -> Vector2:
	return Vector2(entity.position.x, entity.position.z) * Game.main.tile_size


func move_to_entity(entity: Node, other: Node) -> void:
	if entity.alive:
		entity.relocate(other.position)


## Adds an entity with its feet at a point. `blame` is the place in the graph to report if spawning runs away.
## Gives null if it could not. @api
func spawn(kind: String, at: Vector3, blame: String = "") -> Entity:
	var entity := create(kind, blame)
	if entity:
		entity.position = at
		add(entity)
	return entity


func nearest_player(_to: Vector3) -> Entity:
	return player


func respawn_point_of(_entity: Entity) -> Vector3:
	return respawn_point


## The player will come back at this entity.
func respawn_at(entity: Entity) -> void:
	respawn_point = entity.position


## Whether nothing solid stands between the two, from the head of one to the middle or the top of the other. @api
func sees(one: Entity, other: Entity) -> bool:
	var eye := one.position + Vector3(0, one.size.y * 0.9, 0)
	for share: float in [0.5, 0.95]:
		if space.ray(eye, other.position + Vector3(0, other.size.y * share, 0)) == 1.0 or space.block == other.block:
			return true
	return false


## Makes an entity's block solid or not, and moves whoever it closes on out of the way. @api
func set_solid(entity: Entity, solid: bool) -> void:
	entity.visible = solid
	if entity.block:
		entity.block.enabled = solid
		push_aside(entity)


## Moves whoever is inside the entity's block out of it.
func push_aside(entity: Entity) -> void:
	for other: Entity in contacts.near(entity) if entity.block.enabled and not entity.block.launch_speed else []:
		if other.body == "character" and entity.block.way_out(other.motion.shape, other.centre()):
			other.teleport(other.position)


## Gives the entity this block in place of its own.
func set_block(entity: Entity, block: KilnBlock) -> void:
	_remove_block(entity)
	block.entity = entity
	entity.block = block
	space.of_entities.append(block)


func _pass_on(what: StringName, entity: Node, details: Dictionary) -> void:
	if entity is Entity:
		entity.happened.emit(what, details)


func _add_block(entity: Entity) -> void:
	set_block(entity, KilnBlock.around(entity))


func _remove_block(entity: Entity) -> void:
	space.of_entities.erase(entity.block)


func _make_room_for(entity: Entity) -> void:
	entity.teleport(entity.position)


func _respawn(entity: Entity) -> void:
	_count_in(entity)
	entity.visible = true
	entity.motion.rest()
	entity.motion.direction = checkpoint.host.facing if checkpoint else _start_direction
	entity.teleport(respawn_point)
	for component in entity.components:
		component._respawn()
	player_respawned.emit(entity)


func _put_player_on(kind: String) -> void:
	if not player.alive:
		Game.new_run(GameState.level)
	for other: Entity in all(kind).slice(0, 1):
		player.teleport(other.position)
