class_name KilnFlatGoals
extends KilnGoals
## What is worth doing on a flat map, which has switches, blocks and tiles that break.

## What thinks of pushes and blows for a switch that takes them, if the level has any.
var chores: WeakRef


func unit() -> float:
	return World.terrain.tile_size


func _barriers() -> Array:
	var shut: Array = World.terrain.blocks.filter(func(block: KilnBlock) -> bool: return block.enabled)
	return shut.map(func(block: KilnBlock) -> Entity: return block.entity)


func _is_scenery(entity: Node) -> bool:
	return entity.block != null


func _objective(entity: Node, by_defeat: bool) -> KilnObjective:
	return KilnFlatObjective.new(entity, by_defeat)


func _switch_on(door: Node) -> void:
	for entity: Entity in World.entities:
		var switch: Component = KilnTraits.part(entity, "switch")
		if switch.works(door) if switch is Switch else KilnTraits.argument(entity, "switch", "target") == door.kind:
			if switch.get(&"is_on") == false:
				_visited.erase(entity.id)
			_add(entity, false)


func _break_terrain() -> void:
	for chore: KilnObjective in chores.get_ref().for_tiles() if chores else []:
		_found[chore.id] = chore


func _add(entity: Node, by_defeat: bool) -> bool:
	var switch: Switch = KilnTraits.part(entity, "switch") as Switch if chores and not by_defeat else null
	if switch and entity.alive and not is_fatal(entity) and chores.get_ref().is_special(switch):
		for chore: KilnObjective in chores.get_ref().for_switch(switch):
			_found[chore.id] = chore
		return false
	return super(entity, by_defeat)
