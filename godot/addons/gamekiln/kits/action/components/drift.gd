class_name Drift
extends Component
## Moves steadily, through walls too, and is removed once it has left the map: an obstacle, a cloud, falling fruit.
## @body area, static
## @centred

## It has left the map.
signal escaped

## The way that it goes.
@export_enum("left", "right", "up", "down") var direction: String = "left"
## Its speed.
@export_range(0, 5000) var speed: float = 160.0
## It starts this far to the right of and below where it was put, which may be off the map.
@export var offset: Vector2 = Vector2.ZERO


func _setup() -> void:
	host.teleport(host.position + offset)


func _tick(delta: float) -> void:
	var way: Vector2 = KilnInputFrame.WAYS[direction]
	host.velocity = way * speed
	host.motion.facing = -1 if way.x < 0.0 else 1
	host.position += host.velocity * delta
	if (host.position - World.bounds.get_center()).dot(way) > (World.bounds.size / 2.0 + host.size).dot(way.abs()):
		escaped.emit()
		host.remove()
