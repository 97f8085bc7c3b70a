extends Node
## Does what the watch page asks. The watch server adds it to the pack that it serves; no export has it.

const Keeping := preload("keeping.gd")
const Recorder := preload("recorder.gd")
const Rewind := preload("rewind.gd")
const Swap := preload("swap.gd")

var recorder := Recorder.new()
var rewind := Rewind.new(recorder)

var _page: JavaScriptObject
var _swap := Swap.new()
var _keeping := Keeping.new(recorder)
# The page's function stops working once nothing here refers to it.
var _on_asked := JavaScriptBridge.create_callback(_answer)


func _ready() -> void:
	add_child(recorder)
	add_child(rewind)
	_page = JavaScriptBridge.get_interface("gamekilnPage")
	if _page != null:
		_page.askLive = _on_asked
		Game.level_loaded.connect(_tell_language.unbind(1))
		recorder.finished.connect(func() -> void: tell("finished", _keeping.finished()))
		rewind.changed.connect(tell.bind("rewind"))


## Fires the event `gamekiln:NAME` in the page, once the engine has finished what it is doing.
func tell(event: String, detail: Variant = null) -> void:
	_page.tell(event, JSON.stringify(detail, "", false, true))


## The page was served before this build was made.
func _tell_language() -> void:
	JavaScriptBridge.get_interface("document").documentElement.lang = Game.main.look.language


func _answer(arguments: Array) -> void:
	_page.answer = JSON.stringify(_handle(JSON.parse_string(arguments[0])), "", false, true)


func _handle(request: Dictionary) -> Variant:
	match request.do:
		"swap":
			return rewind.across(_swap.apply.bind(get_tree(), request.patch, PackedStringArray(request.resources)))
		"snapshot":
			return var_to_str(rewind.save())
		"restore":
			rewind.restore(str_to_var(request.play))
		"save_recording":
			return recorder.save()
		"restore_recording":
			recorder.restore(request.recording)
		"keeping":
			return _keeping.handle(request)
		"rewind":
			return rewind.handle(request)
		"uses_key":
			return _uses_key(OS.find_keycode_from_string(request.key))
		"pick":
			return _pick(Vector2(request.x, request.y)) if Game.presentation else null
	return null


func _uses_key(code: Key) -> bool:
	var key := InputEventKey.new()
	key.physical_keycode = code
	return Array(InputMap.get_actions()).any(func(action: StringName) -> bool: return key.is_action(action))


## `fraction` runs from (0, 0) at the window's top left to (1, 1). Null if nothing is there.
func _pick(fraction: Vector2) -> Variant:
	var window := get_viewport().get_visible_rect().size
	var to_window := get_viewport().get_canvas_transform()
	var found: Dictionary = Game.presentation.view.pick(to_window.affine_inverse() * (fraction * window))
	if found.is_empty():
		return null
	var box: Rect2 = Transform2D.IDENTITY.scaled(Vector2.ONE / window) * to_window * found.box
	return found.merged({"level": GameState.level, "box": [box.position.x, box.position.y, box.size.x, box.size.y]}, true)
