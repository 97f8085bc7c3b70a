extends KilnGoals
## What is worth doing in a 3D level, which has doors of its own.


func _barriers() -> Array:
	var solid := World.space.of_entities.filter(func(block: KilnBlock) -> bool: return block.enabled)
	return solid.map(func(block: KilnBlock) -> Entity: return block.entity)


func _open(barrier: Node) -> void:
	var door := barrier.component(&"Door") as Door
	if not door:
		super(barrier)
	elif door.is_locked and not (door.key and GameState.items.get(door.key, 0) > 0):
		super(barrier)
		if door.key:
			_fetch(door.key)
	elif not door.is_open and (door.is_locked or _is_awaited(barrier)):
		_visited.erase(barrier.id)
		_add(barrier, false)


## Whether a rule that is being followed waits for this door to open. Any other opens on the way.
func _is_awaited(door: Node) -> bool:
	for index in _followed:
		if index >= 0 and _plan["steps"][index]["verb"] == "open" and door.is_a(_plan["steps"][index]["entity"]):
			return true
	return false
