extends Component
## Its entity runs on the spot, and the world goes by, faster and faster.

## Pixels a second at the start.
@export_range(0, 2000) var start_speed: float = 280.0
## Pixels a second that it gains each second.
@export_range(0, 100) var gain: float = 5.0

## Pixels a second, now.
var speed: float:
	get:
		return start_speed + gain * GameState.time


func _tick(_delta: float) -> void:
	for entity: Entity in World.all("passing"):
		entity.component("Drift").speed = speed
	sibling("Animator").play("run", 0.1 if host.motion.on_floor else 0.0)
	if Game.presenting:
		_move_scenery((start_speed + speed) / 2.0 * GameState.time)


## Only the picture moves. The ground is drawn twice, so that one copy follows the other.
func _move_scenery(distance: float) -> void:
	var width: float = World.bounds.size.x
	for layer: Node2D in World.level.find_children("*", "TileMapLayer", false):
		if layer.get_child_count() == 0:
			var copy: Node2D = layer.duplicate()
			copy.transform = Transform2D(0.0, Vector2(width / layer.scale.x, 0))
			layer.add_child(copy)
		layer.visible = layer.name != &"Props"  # They would be taken for obstacles.
		layer.position.x = -snappedf(fmod(distance, width), 2.0)
	for layer: Parallax2D in World.level.find_children("*", "Parallax2D"):
		layer.scroll_offset.x = -distance * layer.scroll_scale.x
