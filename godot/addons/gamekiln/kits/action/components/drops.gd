class_name Drops
extends KilnDrops
## Leaves things behind when it is defeated or broken.
## @needs Health
## @role drops
## @audit

## Where each thing is tried, in tiles from where it died: several lie side by side.
const SPOTS: PackedVector2Array = [
	Vector2.ZERO,
	Vector2(0.5, 0),
	Vector2(-0.5, 0),
	Vector2(0, -0.5),
	Vector2(0, 0.5),
	Vector2(0.5, -0.5),
	Vector2(-0.5, -0.5),
	Vector2(0.5, 0.5),
	Vector2(-0.5, 0.5),
]

var _home: Vector2


func _setup() -> void:
	_home = host.position


func _died() -> void:
	var from: Vector2 = host.position
	if not World.bounds.has_point(from):
		from = _home  # What fell out of the map may hold the only key.
	var taken: Array[Vector2] = []
	_drop(
		func(item: Entity) -> Vector2:
			taken.append(_free_spot(from, item.size / 2.0, taken))
			return _on_ground(taken[-1], item)
	)


## On this side of any wall, if there is room.
func _free_spot(from: Vector2, half: Vector2, taken: Array[Vector2]) -> Vector2:
	var terrain: KilnTerrain = World.terrain
	var start: Vector2 = terrain.nearest_free(from, half)
	for offset: Vector2 in SPOTS:
		var spot: Vector2 = start + offset * terrain.tile_size
		if not taken.has(spot) and terrain.is_free(spot, half) and terrain.line_is_clear(start, spot):
			return spot
	return start


## From the side, what cannot fall by itself is put on the floor below. Over a pit it stays in the air.
func _on_ground(spot: Vector2, item: Entity) -> Vector2:
	if not Game.main.side_view or item.body != "area":
		return spot
	var fall: KilnMotion = KilnMotion.new()
	fall.position = spot
	fall.half = item.size / 2.0
	return fall.position if KilnSweep.vertically(fall, World.terrain, World.terrain.height, true) else spot
