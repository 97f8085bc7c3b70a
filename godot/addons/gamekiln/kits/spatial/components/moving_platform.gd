class_name MovingPlatform
extends KilnMovingPlatform
## Travels along a path, carrying whoever stands on it.
## @body static
## @traversal carry path=path speed=speed
## @audit

## The points to visit, in metres from where it was placed. They turn with it. @audit
@export var path: PackedVector3Array = PackedVector3Array([Vector3(4, 0, 0)])
## Its speed. @audit
@export_range(0, 30, 0.1) var speed: float = 2.0
## Seconds of rest at each point. @audit
@export_range(0, 30, 0.01) var pause: float = 0.8
## From the last point, "ping_pong" goes back the way it came and "loop" goes straight to the start. @audit fixed
@export_enum("ping_pong", "loop") var mode: String = "ping_pong"
## If not, it waits for start(). @audit
@export var starts_moving: bool = true

## Whoever it can touch is in here. @internal
var span: AABB


func _retune() -> void:
	var points := host.placed_path(path)
	_follow(KilnRoute.new(home, points, 1.0, speed, pause, mode == "loop"))
	span = AABB(home, Vector3.ZERO)
	for point in points:
		span = span.expand(home + point)
	span = span.grow(host.reach + 3.0)


func _starts_moving() -> bool:
	return starts_moving


## Where it will be when World.ticks has this value, unless it is started or stopped first. @internal
func position_at(world_tick: int) -> Vector3:
	return _route.position_at(_seconds_at(world_tick))
