extends Node2D
## Stands for one bubble, or for the launcher, so that rules can name it. The state is what counts.

## Its name in the graph.
@export var kind: String = ""
## @internal
@export var built_in: String = "Bubble"
## @internal
@export var color: Color = Color.WHITE
## @internal
@export var height: float = 0.0
## What its sprite is scaled by to fill a cell. @internal
@export var fit: float = 1.0

## No other in this level has the same.
var id: int = 0


func component(component_name: StringName) -> Node:
	return get_node_or_null(NodePath(component_name))


## Sends a signal of its built-in component.
## @internal
func announce(signal_name: StringName, ...arguments: Array) -> void:
	component(built_in).emit_signal.callv([signal_name] + arguments)
