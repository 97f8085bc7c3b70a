extends Control
## The game's title picture, behind the title screen and those that it opens. It covers a screen of any shape.

## A whole multiple keeps pixel art sharp, and is taken if it is no more than this much too large.
const MOST_SPARE := 1.3


func _init() -> void:
	show_behind_parent = true
	mouse_filter = MOUSE_FILTER_IGNORE
	set_anchors_preset(PRESET_FULL_RECT)


func _draw() -> void:
	var picture := KilnUi.picture("title_picture")
	var times := maxf(size.x / picture.get_width(), size.y / picture.get_height())
	var extent := (picture.get_size() * (ceilf(times) if ceilf(times) <= times * MOST_SPARE else times)).ceil()
	draw_texture_rect(picture, Rect2(((size - extent) / 2).floor(), extent), false)
