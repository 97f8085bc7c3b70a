extends Node
## A part of a bubble or of the launcher. Rules can use its signals and public methods. Only shots change the board.

## The bubble or the launcher that it belongs to.
var host: Node2D


## Another component of the same host, or null.
func sibling(component_name: StringName) -> Node:
	return host.component(component_name)


## Called once, when its host is in the level.
func _setup() -> void:
	pass
