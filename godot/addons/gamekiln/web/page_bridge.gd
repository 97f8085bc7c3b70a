extends Node
## Answers the web page's `window.gamekiln.state()`. Costs nothing until the page asks.

var _page: JavaScriptObject
# The page's function stops working once nothing here refers to it.
var _on_asked := JavaScriptBridge.create_callback(_answer)


func _ready() -> void:
	_page = JavaScriptBridge.get_interface("gamekilnPage")
	if _page != null:
		_page.askEngine = _on_asked


# A callback cannot return a value to JavaScript, so the answer is left where the page looks next.
func _answer(_arguments: Array) -> void:
	_page.answer = JSON.stringify(Game.state())
