class_name MovingPlatform
extends KilnMovingPlatform
## Travels along a path, carrying whoever stands on it.
## @body static
## @hanging
## @traversal carry path=path speed=speed oneway=one_way
## @audit

## The points to visit, in tiles from where it was placed. @audit
@export var path: PackedVector2Array = PackedVector2Array([Vector2(4, 0)])
## Its speed. @audit
@export_range(0, 1000) var speed: float = 80.0
## Seconds of rest at each point. @audit
@export_range(0, 30, 0.01) var pause: float = 0.4
## From the last point, "ping_pong" goes back the way it came and "loop" goes straight to the start. @audit fixed
@export_enum("ping_pong", "loop") var mode: String = "ping_pong"
## Whether it can be jumped through from below. @audit fixed
@export var one_way: bool = true
## If not, it waits for start() or a Switch. @audit
@export var starts_moving: bool = true


func _retune() -> void:
	_follow(KilnRoute.new(home, path, World.terrain.tile_size, speed, pause, mode == "loop"))
	if host.block:
		host.block.kind = KilnBlock.Kind.ONEWAY if one_way else KilnBlock.Kind.SOLID


func _starts_moving() -> bool:
	return starts_moving


## Where its centre will be when World.ticks has this value, unless it is started or stopped first. @internal
func position_at(world_tick: int) -> Vector2:
	return _route.position_at(_seconds_at(world_tick))
