class_name Drops
extends KilnDrops
## Leaves things behind when it is defeated or broken.
## @needs Health
## @role drops
## @audit

## How far apart several lie.
const SPREAD: float = 0.8

var _home: Vector3


func _setup() -> void:
	_home = host.position


func _died() -> void:
	var count: Array[int] = [0]
	_drop(
		func(_item: Entity) -> Vector3:
			count[0] += 1
			return _spot(count[0] - 1)
	)


## On the floor below. What fell out of the level may hold the only key, so it leaves that where it began.
func _spot(index: int) -> Vector3:
	var way := KilnAngles.direction(index * 2.4) * (SPREAD if index else 0.0)
	for from: Vector3 in [host.position + Vector3.UP * 0.5, _home + Vector3.UP * 0.5]:
		for spot: Vector3 in [from + Vector3(way.x, 0, way.y), from]:
			if World.space.ray(from, spot) == 1.0 and World.space.floor_under(spot, 30.0) > -INF:
				return Vector3(spot.x, World.space.floor_under(spot, 30.0), spot.z)
	return _home
