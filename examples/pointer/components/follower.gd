extends Component
## Hovers beside the pointer.
## @body area
## @audit cosmetic

const BESIDE: Vector2 = Vector2(20, -20)

## How fast it flies.
@export_range(0, 2000) var speed: float = 500.0


func _tick(delta: float) -> void:
	var target: Vector2 = Game.frame.pointer.position
	if World.bounds.has_point(target):
		host.position = host.position.move_toward(target + BESIDE, speed * delta)
