class_name KilnChart
extends RefCounted
## A bot's own copy of the terrain, with the footings in it and the links found between them.
##
## It depends on nothing but the level, its doors and the player's abilities, so runs in one process share it.

const MAX_KEPT: int = 24
const ABILITIES: Array[StringName] = [
	&"max_speed", &"jump_velocity", &"gravity_scale", &"air_jumps", &"dash_speed", &"wall_jump_velocity"
]
## Moving and crumbling platforms further away than this are left as they are during a flight.
const NEARBY: float = 520.0

static var _kept: Dictionary[Array, KilnChart] = {}

var terrain: KilnTerrain
var hazards: Array[Rect2]
## The most damage from a tile that it will put up with.
var bearable: int
var footings: KilnFootings
## The links that leave each footing, by its index, and those that touch something, by index and area.
var links: Dictionary = {}

var _free_space: KilnFreeSpace
var _solids: Array[Rect2] = []
var _twins: Dictionary[StringName, KilnBlock] = {}
var _carriers: Dictionary[StringName, StringName] = {}
var _fragile: Dictionary[StringName, StringName] = {}
var _delays: Dictionary[KilnBlock, int] = {}
var _moving: Dictionary[KilnBlock, Component] = {}
var _falling: Dictionary[KilnBlock, int] = {}


static func current(movement: PlatformerMovement, fixed_hazards: Array[Rect2], damage: int) -> KilnChart:
	var key: Array = [GameState.level, fixed_hazards, damage, ABILITIES.map(movement.get), World.terrain.changed_kinds()]
	for changed: Array in World.player.retuned:
		if changed[0] == movement.name:
			key.append([changed[1], World.player.retuned[changed]])
	for block: KilnBlock in World.terrain.blocks:
		if _is_running(block.entity):
			key.append([block.entity.name, block.entity.retuned.hash()])
		else:
			key.append([block.entity.name, block.rect, block.launch_speed])
			key.append(block.enabled or KilnTraits.part(block.entity, "crumble") != null)
	if not _kept.has(key):
		if _kept.size() == MAX_KEPT:
			_kept.erase(_kept.keys()[0])
		_kept[key] = KilnChart.new(movement, fixed_hazards, damage)
	return _kept[key]


static func _is_running(entity: Entity) -> bool:
	var carrier: Component = KilnTraits.part(entity, "carry")
	return carrier != null and carrier.has_method(&"position_at") and carrier.get(&"is_moving") != false


func _init(movement: PlatformerMovement, fixed_hazards: Array[Rect2], damage: int) -> void:
	var real: KilnTerrain = World.terrain
	terrain = real.bare_copy()
	hazards = fixed_hazards
	bearable = damage
	var stations: Dictionary[KilnBlock, PackedVector2Array] = {}
	var fragile: Array[KilnBlock] = []
	for block: KilnBlock in real.blocks:
		var entity: Entity = block.entity
		var twin: KilnBlock = terrain.add_block(null, block.rect, block.kind)
		twin.enabled = block.enabled
		twin.launch_speed = block.launch_speed
		_twins[entity.name] = twin
		if _is_running(entity):
			_carriers[entity.name] = KilnTraits.part(entity, "carry").name
			stations[twin] = _stations(entity)
		elif KilnTraits.part(entity, "crumble"):
			_fragile[entity.name] = KilnTraits.part(entity, "crumble").name
			_delays[twin] = Component.to_ticks(float(KilnTraits.argument(entity, "crumble", "delay")))
			fragile.append(twin)
		elif block.enabled and block.kind == KilnBlock.Kind.SOLID:
			_solids.append(block.rect)
	pose(null, null)
	footings = KilnFootings.new(terrain, hazards, bearable, fragile, stations, movement.wall_jump_velocity > 0.0)


## Where the body fits, whatever gravity has to say about it.
func free_space() -> KilnFreeSpace:
	if not _free_space:
		_free_space = KilnFreeSpace.new(_solids, [], true)
	return _free_space


func twin_of(block: KilnBlock) -> KilnBlock:
	return _twins.get(block.entity.name) if block and is_instance_valid(block.entity) else null


## The footing that a body is on, or null. `meant` is the wall that it is trying to cling to, if any.
func footing_at(body: KilnMotion, meant: KilnFooting = null) -> KilnFooting:
	return footings.under(body, meant != null and meant.kind == KilnFooting.Kind.WALL)


func hazards_near(one: Vector2, other: Vector2) -> Array[Rect2]:
	var around: Rect2 = Rect2(one, Vector2.ZERO).expand(other).grow_individual(96, 320, 96, 160)
	return hazards.filter(func(hazard: Rect2) -> bool: return hazard.intersects(around))


## Sets the scene for a rehearsal: nothing has crumbled, and the only platforms are those at these two stations.
func pose(from: KilnFooting, to: KilnFooting) -> void:
	for entity_name: StringName in _fragile:
		_twins[entity_name].enabled = true
	for entity_name: StringName in _carriers:
		_twins[entity_name].enabled = false
	for footing: KilnFooting in [to, from]:
		if footing and footing.is_moving():
			_place(footing.block, footing.station)


## Sets the scene as it is in play. True if any of it is about to change.
func follow_world() -> bool:
	_moving.clear()
	_falling.clear()
	for entity_name: StringName in _carriers:
		var entity: Entity = World.named(entity_name)
		_twins[entity_name].enabled = false
		if entity and entity.block.enabled:
			_place(_twins[entity_name], entity.block.rect)
			if entity.position.distance_to(World.player.position) < NEARBY:
				_moving[_twins[entity_name]] = entity.component(_carriers[entity_name])
	for entity_name: StringName in _fragile:
		var entity: Entity = World.named(entity_name)
		_twins[entity_name].enabled = entity != null and entity.block.enabled
		var falls_at: Variant = entity.component(_fragile[entity_name]).get(&"falls_at") if entity else null
		if falls_at is int and falls_at >= 0:
			_falling[_twins[entity_name]] = falls_at
	return not (_moving.is_empty() and _fragile.is_empty())


## Moves the scene on to this many ticks from now, with the player standing on a block or on none.
func advance(ticks: int, trodden: KilnBlock) -> void:
	if _delays.has(trodden) and not _falling.has(trodden):
		_falling[trodden] = World.ticks + ticks - 1 + _delays[trodden]
	for block: KilnBlock in _moving:
		var centre: Vector2 = _moving[block].call(&"position_at", World.ticks + ticks)
		terrain.move_block(block, Rect2(centre - block.rect.size / 2.0, block.rect.size))
	for block: KilnBlock in _falling:
		block.enabled = block.enabled and World.ticks + ticks < _falling[block]


func _place(block: KilnBlock, rect: Rect2) -> void:
	terrain.move_block(block, rect)
	block.shift = Vector2.ZERO
	block.enabled = true


## Centres along a platform's path, about two tiles apart.
func _stations(entity: Entity) -> PackedVector2Array:
	var carrier: Component = KilnTraits.part(entity, "carry")
	var home: Vector2 = carrier.get(&"home") if carrier.get(&"home") is Vector2 else entity.position
	var centres: PackedVector2Array = PackedVector2Array([home])
	var path: Variant = KilnTraits.argument(entity, "carry", "path")
	var corners: PackedVector2Array = path.duplicate() if path is PackedVector2Array else PackedVector2Array()
	if carrier.get(&"mode") == "loop":
		corners.append(Vector2.ZERO)
	for corner: Vector2 in corners:
		var start: Vector2 = centres[-1]
		var end: Vector2 = home + corner * terrain.tile_size
		var steps: int = mini(ceili(start.distance_to(end) / terrain.tile_size / 2.0), 64)
		for step: int in steps:
			centres.append(start.lerp(end, (step + 1.0) / steps))
	return centres
