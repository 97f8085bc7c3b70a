extends Component
## Flies to the player, once they have come near.
## @body area

## The player came within reach.
signal caught

## How near the player must come.
@export_range(0, 1000) var reach: float = 100.0
## How fast it flies.
@export_range(0, 2000) var speed: float = 300.0

var _is_caught: bool = false


func _tick(delta: float) -> void:
	var target: Vector2 = World.player.position
	if _is_caught:
		host.position = host.position.move_toward(target, speed * delta)
	elif host.position.distance_to(target) < reach:
		_is_caught = true
		caught.emit()
