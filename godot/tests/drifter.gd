extends Component
## A game's own component, as a user would write it.

var visitors: Array = []


func _tick(delta: float) -> void:
	host.position.x += 60.0 * delta


func _touch(other: Entity) -> void:
	if just_entered(other):
		visitors.append(other.kind)
