extends RefCounted
## The entities' sprites, to draw from a script. The view measures in dots, of which a bubble is 16 wide.

const DOTS := 16.0
const ROW := DOTS * KilnHexes.ROW_HEIGHT

## By entity: its `frames`, their `scale` and `offset` in dots, and its `color`.
var _looks := {}


func color(entity: String) -> Color:
	return _look(entity).color


func has_clip(entity: String, clip: String) -> bool:
	return _look(entity).frames != null and _look(entity).frames.has_animation(clip)


## From its middle down to its feet.
func half_height(entity: String) -> float:
	return _look(entity).half_height


## `since` is the seconds into the clip. An entity with no sprite is a disc of its colour.
func draw(
	canvas: CanvasItem, entity: String, at: Vector2, size := Vector2.ONE, tint := Color.WHITE, clip := "idle", since := 0.0
) -> void:
	var look := _look(entity)
	if look.frames == null:
		canvas.draw_circle(at.round(), (DOTS / 2 - 0.5) * size.x, look.color * tint)
		return
	var texture := _frame(look.frames, clip if look.frames.has_animation(clip) else "idle", since)
	var extent: Vector2 = (texture.get_size() * look.scale * size).round()
	canvas.draw_texture_rect(texture, Rect2((at + look.offset * size - extent / 2).round(), extent), false, tint)


func _frame(frames: SpriteFrames, clip: String, seconds: float) -> Texture2D:
	var count := frames.get_frame_count(clip)
	var beats := seconds * frames.get_animation_speed(clip)
	if count > 1 and frames.get_animation_loop(clip):
		var whole := 0.0
		for index in count:
			whole += frames.get_frame_duration(clip, index)
		beats = fmod(beats, whole)
	for index in count - 1:
		beats -= frames.get_frame_duration(clip, index)
		if beats < 0:
			return frames.get_frame_texture(clip, index)
	return frames.get_frame_texture(clip, count - 1)


func _look(entity: String) -> Dictionary:
	if not _looks.has(entity):
		var thing: Node2D = Game.main.instantiate(entity)
		var sprite: AnimatedSprite2D = thing.get_node_or_null(^"Visual/Sprite")
		var dots: float = thing.fit * DOTS / Game.main.tile_size
		var look := {"color": thing.color, "frames": null, "half_height": thing.height * dots / 2}
		if sprite:
			look.merge({"frames": sprite.sprite_frames, "scale": sprite.scale * dots, "offset": sprite.position * dots}, true)
		_looks[entity] = look
		thing.free()
	return _looks[entity]
