class_name KilnBackdrop
extends RefCounted
## Moves a level's parallax layers with the view, and fits them to a screen of any height.

## In world pixels: more than any screen is taller than the game's design.
const UPWARD_REACH := 8192

var _layers: Array[Node] = []


func _init(level: Node) -> void:
	var backdrop := level.get_node_or_null("Backdrop")
	if backdrop:
		_layers = backdrop.find_children("*", "Parallax2D", true, false)
	for layer: Parallax2D in _layers:
		# Left to follow the camera, a layer is misplaced at any zoom but 1.
		layer.ignore_camera_scroll = true
		var picture := layer.get_node_or_null("Picture") as Sprite2D
		if picture and picture.position.y == 0 and layer.repeat_size.y == 0:
			layer.add_child(_continued_upwards(picture))


## Layers are painted for the designed height. `drop` is how much taller the view is, and keeps their foot at its foot.
func follow(corner: Vector2, drop: float) -> void:
	for layer: Parallax2D in _layers:
		layer.screen_offset = corner
		if layer.repeat_size.y == 0:
			layer.scroll_offset.y = drop


## Above a layer that reaches the top, such as the sky or a canopy, the colour of its corner goes on.
func _continued_upwards(picture: Sprite2D) -> Sprite2D:
	var fill: Sprite2D = picture.duplicate()
	fill.region_enabled = true
	fill.region_rect = Rect2(0, 0, 1, 1)
	fill.region_filter_clip_enabled = true
	fill.scale = Vector2(picture.texture.get_width() * picture.scale.x, UPWARD_REACH)
	fill.position.y = -UPWARD_REACH
	return fill
