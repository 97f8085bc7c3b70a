extends Node
## Films the replay that is playing. With a screen it saves frames; without, it tells where everything is drawn.

const ORDERS: String = "res://film.json"
const HEARTBEAT: int = 60

## The ticks to film, in order. They go on being counted once the replay is over.
var _wanted: Array = JSON.parse_string(FileAccess.get_file_as_string(ORDERS))
var _results: FileAccess = FileAccess.open(Game.options["results"], FileAccess.WRITE)
var _has_screen: bool = DisplayServer.get_name() != "headless"
var _overtime: int = 0


func _ready() -> void:
	Game.manual = false
	process_priority = 1000  # After the camera and the effects.
	RenderingServer.render_loop_enabled = false


func _process(_delta: float) -> void:
	if Engine.get_process_frames() % HEARTBEAT == 0:
		Game.report("playing", {})
	if GameState.phase == "title":
		return
	if GameState.phase != "playing":
		_overtime += 1
	if _wanted and Game.tick + _overtime >= _wanted[0]:
		_wanted.pop_front()
		var shot: Dictionary = {"level": GameState.level, "score": GameState.score, "lives": GameState.lives}
		shot["won"] = GameState.phase == "won"
		if _has_screen:
			await _photograph(shot)
		else:
			_describe(shot)
		_results.store_line(JSON.stringify(shot))
		Game.report("playing", {})
		if _wanted.is_empty():
			_results.flush()
			get_tree().quit()


func _photograph(shot: Dictionary) -> void:
	# Whatever asked to be redrawn in this frame does so in a deferred call.
	var drawn: Signal = get_tree().create_timer(0.0).timeout
	await drawn
	RenderingServer.force_draw(false)
	shot["png"] = Marshalls.raw_to_base64(get_viewport().get_texture().get_image().save_png_to_buffer())


func _describe(shot: Dictionary) -> void:
	var view: Rect2 = get_tree().get_first_node_in_group("camera").get("view")
	shot["view"] = [view.position.x, view.position.y, view.size.x, view.size.y].map(roundi)
	shot["figures"] = []
	for entity: Node2D in Game.presentation.view.figures():
		var visual: Node = entity.get_node_or_null(^"Visual")
		var look: Node2D = visual.get_child(0) if visual and visual.get_child_count() else null
		if look and look.is_visible_in_tree() and view.grow(256).has_point(entity.position):
			shot["figures"].append(_figure(entity, look))


func _figure(entity: Node2D, look: Node2D) -> Dictionary:
	var pose: Transform2D = look.global_transform
	var figure: Dictionary = {"entity": look.get_parent().get_meta(&"look", entity.kind), "layer": entity.z_index}
	if look is AnimatedSprite2D:
		pose = pose.translated_local(look.offset).scaled_local(
			Vector2(-1 if look.flip_h else 1, -1 if look.flip_v else 1)
		)
		figure.merge({"clip": look.animation, "frame": look.frame})
	figure["pose"] = [pose.x.x, pose.y.x, pose.origin.x, pose.x.y, pose.y.y, pose.origin.y]
	return figure
