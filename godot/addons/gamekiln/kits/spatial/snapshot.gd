extends "../realtime/snapshot.gd"
## Carries the entities over to another build of the same game, each where it was if there is still room.


func _describe(entity: Entity) -> Dictionary:
	return super(entity).merged({"feet": entity.position, "direction": entity.motion.direction})


func _restore_place(entity: Entity, saved: Dictionary) -> void:
	if entity.placed and entity.body != "character":
		return
	var start := entity.position
	entity.teleport(saved["feet"])
	if entity.body == "character" and not World.space.is_free(entity.motion.shape, entity.centre()):
		entity.teleport(start)
		return
	entity.velocity = saved["velocity"]
	entity.motion.direction = saved["direction"]
