class_name KilnBackdrop
extends RefCounted
## Moves a level's parallax layers with the view, and fits them to a screen of any height.

var _layers: Array[Node] = []


func _init(level: Node) -> void:
	var backdrop := level.get_node_or_null("Backdrop")
	if backdrop:
		_layers = backdrop.find_children("*", "Parallax2D", true, false)
	for layer: Parallax2D in _layers:
		# Left to follow the camera, a layer is misplaced at any zoom but 1.
		layer.ignore_camera_scroll = true


## Layers are painted for the designed height. `drop` is how much taller the view is, and keeps their foot at its foot.
func follow(corner: Vector2, drop: float) -> void:
	for layer: Parallax2D in _layers:
		layer.screen_offset = corner
		if layer.repeat_size.y == 0:
			layer.scroll_offset.y = drop
