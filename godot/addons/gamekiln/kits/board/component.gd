extends Node
## A part of a thing on the board. Rules can use its signals and public methods. Only patterns change the board.

## The thing that it belongs to.
var host: KilnThing


## Another component of the same thing, or null.
func sibling(component_name: StringName) -> Node:
	return host.component(component_name)


## Called once, when the thing is on the board.
func _setup() -> void:
	pass
