extends "../../realtime/live/moment.gd"
## A moment of play in space.

## What setting an entity up makes, and play leaves alone.
const MADE: Array[StringName] = [
	&"id", &"alive", &"motion", &"block", &"pose", &"yaw",
	&"components", &"near_listeners", &"touch_listeners", &"_by_name"
]


func _init() -> void:
	members.skipped = {Entity: MADE, Component: [&"host"], KilnBlock: [&"entity", &"planes", &"stamp", &"_grown"]}


func note_start() -> void:
	for index in World.space.fixed.size():
		World.space.fixed[index].set_meta(&"index", index)
	super()


## What a body stands on is named by its place in the layout, if it is a part of the level.
func take() -> Dictionary:
	var taken := super()
	taken.grounds = {}
	for entity in World.entities:
		if entity.motion.ground and not entity.motion.ground.entity:
			taken.grounds[_key_of(entity)] = entity.motion.ground.get_meta(&"index")
	return taken


func heights() -> PackedFloat32Array:
	return PackedFloat32Array([World.player.position.y])


func _map_hash() -> int:
	return hash(World.level.layout["colliders"])


func _finish(saved: Dictionary, unsettled: Array[Entity]) -> void:
	for entity in World.entities:
		if saved.map == _map and saved.grounds.has(_key_of(entity)):
			entity.motion.ground = World.space.fixed[saved.grounds[_key_of(entity)]]
	for entity in unsettled:
		if entity.alive:
			entity.teleport(entity.position)
			if entity.player_number and not World.space.is_free(entity.motion.shape, entity.centre()):
				entity.teleport(World.respawn_point)
