extends RefCounted
## What the smoke run tries: the player is put on one of each kind, which sets off what touching it does.


static func all() -> Dictionary[String, Callable]:
	var trials: Dictionary[String, Callable] = {}
	for entity: Entity in World.entities:
		if World.player and not entity.player_number:
			trials[entity.kind] = _put_player_on.bind(entity.kind)
	return trials


static func _put_player_on(kind: String) -> void:
	if not World.player.alive:
		Game.new_run(GameState.level)
	for other: Entity in World.all(kind).slice(0, 1):
		World.player.position = other.position
		World.player.motion.position = other.position
		if Game.scroll:
			Game.scroll.keep(World.player.position)
