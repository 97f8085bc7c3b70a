class_name Spring
extends Component
## Throws anything with Movement that touches it into the air. It never blocks the way.
## @body area, static
## @traversal launch speed=launch_speed
## @audit

## It threw something. @audit touch anyone
signal bounced(body: Node)

## The upward speed that it gives. @audit
@export_range(1, 80, 0.1) var launch_speed: float = 18.0


func _setup() -> void:
	World.set_block(host, KilnBlock.around(host))
	_retune()


func _retune() -> void:
	host.block.launch_speed = launch_speed


## The throw itself is part of the movement step, which calls this afterwards. @internal
func announce(body: Entity) -> void:
	World.happened.emit(&"sprung", host, {})
	bounced.emit(body)
