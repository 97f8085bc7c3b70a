class_name Spawner
extends KilnSpawner
## Makes other entities, again and again.
## @audit

## They appear anywhere within this distance where there is a floor. @audit
@export_range(0, 100, 0.1) var radius: float = 0.0


func _place(child: Entity) -> void:
	child.position = host.position
	child.facing = host.motion.direction
	for _try in TRIES if radius > 0.0 else 0:
		var way := KilnAngles.direction(World.rng.randf() * TAU) * radius * sqrt(World.rng.randf())
		var spot := host.position + Vector3(way.x, 1.0, way.y)
		if World.space.ray(host.position + Vector3.UP, spot) == 1.0 and World.space.floor_under(spot, 3.0) > -INF:
			child.position = Vector3(spot.x, World.space.floor_under(spot, 3.0), spot.z)
			return
