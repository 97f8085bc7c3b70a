extends "../realtime/snapshot.gd"
## Carries the entities, the changed cells and the rooms over to another build of the same game.


func take() -> Dictionary:
	return super().merged({"rooms": World.rooms.take() if World.rooms else {}, "cells": World.terrain.changes()})


func restore(saved: Dictionary) -> void:
	World.terrain.apply_changes(saved.get("cells", []), World.rooms != null)
	super(saved)


func _describe(entity: Entity) -> Dictionary:
	var motion: KilnMotion = entity.motion
	var feet: Vector2 = entity.position + Vector2(0, motion.half.y)
	return super(entity).merged({"feet": feet, "facing": motion.facing, "climbing": motion.climbing})


func _restore_level(saved: Dictionary) -> void:
	if World.rooms:
		World.rooms.restore(saved.get("rooms", {}))


func _may_stand(entity: Entity, at: Variant) -> bool:
	return World.bounds.has_point(at) or entity.body == "character"


func _restore_place(entity: Entity, saved: Dictionary) -> void:
	if entity.placed and entity.body != "character":
		return
	var spot: Vector2 = saved["feet"] - Vector2(0, entity.motion.half.y)
	if entity.body == "character":
		spot = World.terrain.nearest_free(spot, entity.motion.half, entity.motion.flies)
		if not World.bounds.has_point(spot) or not KilnSweep.fits(entity.motion, World.terrain, spot):
			return
	entity.teleport(spot)
	entity.velocity = saved["velocity"]
	entity.motion.facing = saved["facing"]
	entity.motion.climbing = saved["climbing"]
