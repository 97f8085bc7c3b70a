class_name Spawner
extends KilnSpawner
## Makes other entities, again and again.
## @centred
## @audit

## They appear anywhere within this distance. @audit
@export_range(0, 2000) var radius: float = 0.0


func _place(child: Entity) -> void:
	child.position = _free_spot(child.size / 2.0)


func _free_spot(half: Vector2) -> Vector2:
	for _try: int in TRIES if radius > 0.0 else 0:
		var offset: Vector2 = KilnAngles.direction(World.rng.randf() * TAU) * radius * sqrt(World.rng.randf())
		var spot: Vector2 = host.position + offset
		if World.bounds.has_point(spot) and World.terrain.is_free(spot, half):
			return spot
	return host.position
