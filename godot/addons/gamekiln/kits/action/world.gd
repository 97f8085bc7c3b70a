extends "../realtime/world.gd"
## Autoload `World` of the action kit: the level in play and the entities in it.
## @api_name World

## Only a swap needs it, so it is compiled then.
const SNAPSHOT: String = "res://addons/gamekiln/kits/action/snapshot.gd"
## Only a game that has rooms is packed with it.
const ROOMS: String = "res://addons/gamekiln/kits/action/rooms/rooms.gd"
const SmokeTrials: GDScript = preload("smoke_trials.gd")
const ScrollEdges: GDScript = preload("scroll_edges.gd")
## How far under an open bottom something falls before it dies.
const FALL_DEPTH: float = 150.0

## The map, and the solid things on it. @api
var terrain: KilnTerrain
## Where the first player comes back. After a checkpoint, the second comes back there too.
var respawn_point: Vector2
## The rooms/rooms.gd of this visit, or null in a game with no rooms.
var rooms: RefCounted

var _tiles: Dictionary[String, PackedByteArray] = {}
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
	_take_in_placed()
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
	super()
	rooms = null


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
	return load(SNAPSHOT).new().take()


func restore(saved: Dictionary) -> void:
	load(SNAPSHOT).new().restore(saved)


func smoke_trials() -> Dictionary[String, Callable]:
	return SmokeTrials.all()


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


## Whether no wall stands between the two.
func sees(one: Entity, other: Entity) -> bool:
	return terrain.line_is_clear(one.position, other.position)


## The player will come back at this entity.
func respawn_at(entity: Entity) -> void:
	respawn_point = entity.position
	if Game.main.side_view:
		respawn_point.y += (entity.size.y - player.size.y) / 2.0


func _add_block(entity: Entity) -> void:
	if entity.shape != "none":
		entity.block = terrain.add_block(entity, entity.rect(), KilnBlock.Kind.SOLID)


func _remove_block(entity: Entity) -> void:
	terrain.remove_block(entity.block)


func _make_room_for(entity: Entity) -> void:
	entity.position = terrain.nearest_free(entity.position, entity.motion.half, entity.motion.flies)
	entity.motion.position = entity.position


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
