extends Component
## Drags along whoever stands on it.
## @body static

## Someone stepped on.
signal boarded(rider: Node)

## How fast, to the right.
@export_range(-400, 400) var speed: float = 60.0


func _touch(other: Entity) -> void:
	if other.motion.ground == host.block:
		other.motion.position = other.position
		KilnSweep.horizontally(other.motion, World.terrain, speed * DELTA)
		other.position = other.motion.position
		if just_entered(other):
			boarded.emit(other)


## Makes it run the other way.
func reverse() -> void:
	speed = -speed
