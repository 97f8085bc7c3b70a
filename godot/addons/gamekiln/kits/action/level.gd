class_name KilnTileLevel
extends KilnLevel
## One level: a TileMapLayer named Terrain, the placements under Entities, and any decoration.

## In cells.
@export var size: Vector2i = Vector2i(30, 17)
## Gamekiln moves bodies itself. Turn this on to give the tiles to Godot's physics too, for bodies of your own.
@export var engine_collision: bool = false
## The character of each cell's kind, row by row. Without it, the Terrain layer says what is solid.
@export var cells: PackedByteArray = PackedByteArray()
## Where its border meets other rooms: `side`, the cells `first` to `last` along it, `to`, the `shift` that gives the
## cells there, and which of them have `walls` beyond.
@export var joins: Array = []

## The stretches of those that can be crossed in this visit, with the same keys but `walls`.
var edges: Array[Dictionary] = []


## `tiles` is what read_tiles() gave.
func make_terrain(tiles: PackedByteArray) -> KilnTerrain:
	var terrain: KilnTerrain = KilnTerrain.new(size, Game.main.tile_size, tiles, Game.main.bottom_is_wall)
	terrain.gravity = Game.main.gravity
	if cells:
		terrain.use_table(_table(), cells)
	return terrain


## KilnTerrain's flags for each cell, from its kind or else from its tile's collision polygon.
func read_tiles() -> PackedByteArray:
	var tiles: PackedByteArray = PackedByteArray()
	tiles.resize(size.x * size.y)
	if cells:
		var flags: PackedByteArray = PackedByteArray()
		flags.resize(256)
		for character: String in _table():
			flags[character.unicode_at(0)] = KilnTileKind.new(character, _table()[character]).flags
		for index: int in tiles.size():
			tiles[index] = flags[cells[index]]
		return tiles
	var layer: TileMapLayer = get_node_or_null(^"Terrain")
	if not layer or not layer.tile_set or layer.tile_set.get_physics_layers_count() == 0:
		return tiles
	var inside: Rect2i = Rect2i(Vector2i.ZERO, size)
	for cell: Vector2i in layer.get_used_cells():
		var data: TileData = layer.get_cell_tile_data(cell)
		if data and data.get_collision_polygons_count(0) > 0 and inside.has_point(cell):
			var one_way: bool = data.is_collision_polygon_one_way(0, 0)
			tiles[cell.y * size.x + cell.x] = KilnTerrain.ONEWAY if one_way else KilnTerrain.SOLID
	return tiles


## Drops what this run has no use for. Call it before the level enters the tree, which is where the cost lies.
func trim(keep_pictures: bool) -> void:
	for child: Node in get_children():
		if child is TileMapLayer and child.name == &"Terrain":
			child.collision_enabled = engine_collision
			if engine_collision:
				continue
		if not keep_pictures and child.name != &"Entities":
			child.free()


func _table() -> Dictionary:
	return Game.main.own.get("terrain", KilnTerrain.PLAIN)
