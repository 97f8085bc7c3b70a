class_name KilnThing
extends Node2D
## Stands for one thing on the board, so that event rules and the view can name it. The state is what counts.

## Its name in the graph.
@export var kind: String = ""
## @internal
@export var color: Color = Color.WHITE

## Stays the same from move to move, and through undo.
var id: int = 0
## Its column and row.
var cell: Vector2i:
	set(value):
		cell = value
		position = World.middle_of(value)


func component(component_name: StringName) -> Node:
	return get_node_or_null(NodePath(component_name))


## @internal
func piece() -> Node:
	return get_node(^"Piece")


## Counted from 0 at the bottom.
func layer() -> int:
	return Game.main.own["puzzle"]["layers"].find_custom(func(each: Dictionary) -> bool: return kind in each["objects"])
