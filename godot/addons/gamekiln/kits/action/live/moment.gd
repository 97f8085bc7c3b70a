extends "../../realtime/live/moment.gd"
## A moment of play, with the cells that have changed, the rooms, and the order in which things meet.

## What setting an entity up makes, and play leaves alone.
const MADE: Array[StringName] = [
	&"id", &"alive", &"visual", &"motion", &"block", &"hull",
	&"components", &"near_listeners", &"touch_listeners", &"_by_name"
]

var _has_drift := false


func _init() -> void:
	members.skipped = {Entity: MADE, Component: [&"host"], KilnBlock: [&"entity", &"cells"]}


func note_added(entity: Node) -> void:
	_has_drift = _has_drift or entity.component(&"Drift") != null
	super(entity)


func take() -> Dictionary:
	var taken := super()
	taken.rooms = World.rooms.take() if World.rooms else {}
	taken.cells = World.terrain.changes()
	taken.filled = [World.terrain.ever_filled.duplicate(), World.terrain.revision]
	taken.orders = _lists().map(_order_of)
	return taken


func restore(taken: Dictionary) -> void:
	World.terrain.apply_changes(taken.get("cells", []), true)
	super(taken)


## That of the newest one that can hurt, since a cloud may go at any speed.
func drift() -> Vector2:
	for index in range(World.entities.size() - 1, -1, -1) if _has_drift else []:
		var moving := World.entities[index].component(&"Drift") as Drift
		if moving and (moving.host.block or moving.sibling(&"Hitbox") or moving.sibling(&"TriggerZone")):
			return KilnInputFrame.WAYS[moving.direction] * moving.speed * Component.DELTA
	return Vector2.ZERO


func _map_hash() -> int:
	return hash([World._tiles[GameState.level], World.level.cells, World.bounds, Game.main.bottom_is_wall])


func _restore_level(saved: Dictionary) -> void:
	if World.rooms:
		World.rooms.restore(saved.rooms)


func _finish(saved: Dictionary, unsettled: Array[Entity]) -> void:
	if saved.map == _map:
		_restore_filled(saved.filled[0], saved.filled[1])
	_file_again(saved.orders)
	for entity in unsettled:
		_settle(entity)


func _grew(entity: Entity, by: float) -> void:
	entity.position.y -= by / 2.0


func _file_block(entity: Entity) -> void:
	var shift := entity.block.shift
	World.terrain.move_block(entity.block, entity.block.rect)
	entity.block.shift = shift


func _restore_component(component: Component, saved: Dictionary, wanted: Dictionary, edits: Dictionary) -> void:
	super(component, saved, wanted, edits)
	if component is Projectile and wanted.has("direction"):
		_aim_exactly(component, wanted["direction"])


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
