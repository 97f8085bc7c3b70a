extends Node2D
## A level's own art, from Tiled or LDtk. It moves layers for parallax, and redraws the cells that play has changed.

## How many cells of a kind are looked at to find its usual tile.
const SAMPLES := 200
const NO_SHAPE := 255

## Where each layer that has parallax lies at rest.
var _rest: Dictionary[Node2D, Vector2] = {}
var _repeating: Array[Sprite2D] = []
## The tile layers that keep to the level's cells, each as its stacks.
var _layers: Array[Array] = []
## For kinds that the map has no tile of.
var _themed: TileMapLayer
var _revision := -1
var _changes := []
## The arguments of set_cell() that put the map back as it was, each after its layer.
var _undo: Array[Array] = []
var _usual: Dictionary[String, Array] = {}


func _ready() -> void:
	process_mode = PROCESS_MODE_ALWAYS
	for layer: Node2D in get_children():
		if layer.has_meta(&"parallax"):
			_rest[layer] = layer.position
		elif layer is TileMapLayer:
			_layers.append([layer] + layer.get_children())
		if layer.get_child_count() == 1 and layer.get_child(0).has_meta(&"repeat"):
			_repeating.append(layer.get_child(0))


func _process(_delta: float) -> void:
	var view := get_global_transform_with_canvas().affine_inverse() * get_viewport_rect()
	for layer in _rest:
		var from_origin: Vector2 = view.get_center() - layer.get_meta(&"parallax_origin")
		layer.position = _rest[layer] + from_origin * (Vector2.ONE - layer.get_meta(&"parallax"))
	for picture in _repeating:
		_cover(picture)
	if World.level == get_parent() and World.terrain.revision != _revision:
		_revision = World.terrain.revision
		_redraw(World.terrain.changes().filter(func(change: Array) -> bool: return change[2] != change[3]))


## Stretches a picture that repeats over the view, by whole copies.
func _cover(picture: Sprite2D) -> void:
	var view := picture.get_global_transform_with_canvas().affine_inverse() * get_viewport_rect()
	var size := picture.texture.get_size()
	for axis: int in [Vector2.AXIS_X, Vector2.AXIS_Y]:
		if picture.get_meta(&"repeat")[axis]:
			picture.offset[axis] = floorf(view.position[axis] / size[axis]) * size[axis]
			picture.region_rect.size[axis] = (ceilf(view.size[axis] / size[axis]) + 1) * size[axis]


## Each change is a column, a row, the kind that the map has there, and the kind that is there now.
func _redraw(changes: Array) -> void:
	if changes == _changes:
		return
	_changes = changes
	while _undo:
		var step: Array = _undo.pop_back()
		step[0].callv(&"set_cell", step.slice(1))
	var mapped: Dictionary[Vector2i, String] = {}
	for change: Array in changes:
		mapped[Vector2i(change[0], change[1])] = change[2]
	for change: Array in changes:
		if not _usual.has(change[3]):
			_usual[change[3]] = _usual_tiles(change[3], mapped)
	for change: Array in changes:
		_change(Vector2i(change[0], change[1]), change[2], change[3])


func _change(cell: Vector2i, was: String, kind: String) -> void:
	for tile: Array in _own_tiles(cell) if was != "empty" else []:
		_put(tile[0], cell, [-1])
	# From above, a wall that was painted in place of the floor must not leave a hole.
	if kind == "empty" and (Game.main.side_view or _topmost_tiles(cell)):
		return
	for tile: Array in _usual[kind]:
		_put(tile[0], cell, tile.slice(1))
	if kind != "empty" and _usual[kind].is_empty():
		_put_themed(cell)


func _put(layer: TileMapLayer, cell: Vector2i, tile: Array) -> void:
	var own := _cell_in(layer, cell)
	_undo.append([layer, own] + _tile_at(layer, own))
	layer.callv(&"set_cell", [own] + tile)


## As the theme draws a cell that has no neighbours.
func _put_themed(cell: Vector2i) -> void:
	var terrain: TileMapLayer = get_parent().get_node(^"Terrain")
	if not _themed:
		_themed = TileMapLayer.new()
		_themed.tile_set = terrain.tile_set
		_themed.collision_enabled = false
		add_child(_themed)
		_themed.global_transform = terrain.global_transform
	var dressing: Dictionary = terrain.tile_set.get_meta(&"dressing", {"coats": []})
	var code := char(World.terrain.kind_of(cell.y * World.terrain.columns + cell.x).code)
	for coat: Dictionary in dressing.coats:
		if code in coat.on and coat.table[0] != NO_SHAPE:
			var tile: int = coat.first + coat.table[0] * coat.phases * coat.frames
			@warning_ignore("integer_division")
			_put(_themed, cell, [0, Vector2i(tile % dressing.columns, tile / dressing.columns), 0])
			return


## What the map most often draws a kind with.
func _usual_tiles(kind: String, mapped: Dictionary[Vector2i, String]) -> Array:
	var counts: Dictionary[Array, int] = {}
	var left := SAMPLES
	for index in World.terrain.columns * World.terrain.rows:
		@warning_ignore("integer_division")
		var cell := Vector2i(index % World.terrain.columns, index / World.terrain.columns)
		if mapped.get(cell, World.terrain.kind_at(cell.x, cell.y)) == kind:
			var tiles := _own_tiles(cell)
			counts[tiles] = counts.get(tiles, 0) + 1
			left -= 1
			if left == 0:
				break
	counts.erase([])
	return counts.find_key(counts.values().max()) if counts else []


## Those that the cell's terrain was read from. If that is not drawn, the topmost that are behind the player.
func _own_tiles(cell: Vector2i) -> Array:
	var found := []
	for stacks in _layers:
		var tiles := _tiles_in(stacks, cell) if stacks[0].has_meta(&"is_terrain") else []
		found = tiles if tiles else found
	return found if found else _topmost_tiles(cell)


func _topmost_tiles(cell: Vector2i) -> Array:
	var found := []
	for stacks in _layers:
		var tiles := _tiles_in(stacks, cell) if stacks[0].z_index == 0 else []
		found = tiles if tiles else found
	return found


func _tiles_in(stacks: Array, cell: Vector2i) -> Array:
	var tiles := stacks.map(func(layer: TileMapLayer) -> Array: return [layer] + _tile_at(layer, _cell_in(layer, cell)))
	return tiles.filter(func(tile: Array) -> bool: return tile[1] >= 0)


func _tile_at(layer: TileMapLayer, cell: Vector2i) -> Array:
	return [layer.get_cell_source_id(cell), layer.get_cell_atlas_coords(cell), layer.get_cell_alternative_tile(cell)]


## A layer may have an offset or a grid of its own.
func _cell_in(layer: TileMapLayer, cell: Vector2i) -> Vector2i:
	return layer.local_to_map(layer.to_local((Vector2(cell) + Vector2(0.5, 0.5)) * World.terrain.tile_size))
