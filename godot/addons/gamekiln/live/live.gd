extends Node
## Does what the watch page asks. The watch server adds it to the pack that it serves; no export has it.

const Swap := preload("swap.gd")
const Picker := preload("picker.gd")

var _page: JavaScriptObject
var _swap := Swap.new()
# The page's function stops working once nothing here refers to it.
var _on_asked := JavaScriptBridge.create_callback(_answer)


func _ready() -> void:
	_page = JavaScriptBridge.get_interface("gamekilnPage")
	if _page != null:
		_page.askLive = _on_asked


func _answer(arguments: Array) -> void:
	_page.answer = JSON.stringify(_handle(JSON.parse_string(arguments[0])))


func _handle(request: Dictionary) -> Variant:
	match request.do:
		"swap":
			return _swap.apply(get_tree(), request.patch, PackedStringArray(request.resources))
		"snapshot":
			return var_to_str(KilnSnapshot.take())
		"restore":
			KilnSnapshot.restore(str_to_var(request.play))
		"pick":
			return Picker.describe_at(get_viewport(), Vector2(request.x, request.y))
	return null
