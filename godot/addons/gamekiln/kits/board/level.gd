class_name KilnBoardLevel
extends KilnLevel
## A puzzle's level: walls on a TileMapLayer named Terrain, and the things under Entities.

## In cells.
@export var size: Vector2i = Vector2i(10, 10)


## As KilnGrid takes them.
func rows() -> Array:
	var terrain: TileMapLayer = get_node(^"Terrain")
	terrain.collision_enabled = false
	var found: Array = []
	for row: int in size.y:
		var line: String = ""
		for column: int in size.x:
			line += "." if terrain.get_cell_source_id(Vector2i(column, row)) < 0 else "#"
		found.append(line)
	return found


## Those that are on the map, each knowing its cell.
func things() -> Array[KilnThing]:
	var found: Array[KilnThing] = []
	for child: Node in get_node(^"Entities").get_children():
		if child is KilnThing:
			child.cell = World.cell_at(child.position)
			if Rect2i(Vector2i.ZERO, size).has_point(child.cell):
				found.append(child)
	return found
