extends Node
## Lays the tiles again round each cell that changes in play, by the coats that the build left on the tile set.
## assets/art/scenery/dress.py lays them at first, and a test holds the two to the same result.

## In the order of a coat's joins: N, E, S, W, NW, NE, SW, SE.
const AROUND: Array[Vector2i] = [
	Vector2i(0, -1),
	Vector2i(1, 0),
	Vector2i(0, 1),
	Vector2i(-1, 0),
	Vector2i(-1, -1),
	Vector2i(1, -1),
	Vector2i(-1, 1),
	Vector2i(1, 1),
]
const ENCLOSED: int = 255
const NO_SHAPE: int = 255
const NO_TILE: int = -1
## A cell's shape depends on the cells this near it.
const REACH: int = 2

var _ground: TileMapLayer
var _dressing: Dictionary
var _changed: Dictionary[Vector2i, bool] = {}
## While tiles are laid: the character of each cell, and whether ground there is enclosed.
var _codes: Dictionary[Vector2i, String] = {}
var _enclosed: Dictionary[Vector2i, bool] = {}


func _init() -> void:
	Game.level_loaded.connect(_on_level_loaded)


## Lays what is waiting. A blast or a rule may change many cells in one tick, so it is done once, before the frame.
func flush() -> void:
	if _changed and is_instance_valid(_ground) and _ground.get_parent() == World.level:
		var near: Dictionary[Vector2i, bool] = {}
		var map: Rect2i = Rect2i(0, 0, World.terrain.columns, World.terrain.rows)
		for cell: Vector2i in _changed:
			for near_cell: Vector2i in _cells_in(Rect2i(cell, Vector2i.ONE).grow(REACH).intersection(map)):
				near[near_cell] = true
			_clear_props(cell)
		for cell: Vector2i in near:
			_lay(cell)
	_changed.clear()
	_codes.clear()
	_enclosed.clear()


func color_of(kind: String, otherwise: Color) -> Color:
	return _dressing.colors.get(kind, otherwise) if _ground else otherwise


func _on_level_loaded(level: KilnLevel) -> void:
	_changed.clear()
	_ground = level.get_node_or_null(^"Terrain") as TileMapLayer
	if not (_ground and _ground.visible and _ground.tile_set and _ground.tile_set.has_meta(&"dressing")):
		_ground = null
		return
	_dressing = _ground.tile_set.get_meta(&"dressing")
	if not World.terrain.cell_changed.is_connected(_on_cell_changed):
		World.terrain.cell_changed.connect(_on_cell_changed)
	for change: Array in World.terrain.changes():
		if change[2] != change[3]:
			_on_cell_changed(change[0], change[1])


func _on_cell_changed(column: int, row: int) -> void:
	if _changed.is_empty():
		flush.call_deferred()
	_changed[Vector2i(column, row)] = true


func _lay(cell: Vector2i) -> void:
	var tiles: Dictionary[String, int] = {}
	var phase: int = (cell.y & 1) * 2 + (cell.x & 1)
	for coat: Dictionary in _dressing.coats:
		tiles.get_or_add(coat.layer, NO_TILE)
		var shape: int = coat.table[_joined(cell, coat.joins)] if _code(cell) in coat.on else NO_SHAPE
		if shape != NO_SHAPE:
			shape += _deep_corners(cell, coat.joins) if coat.deep else 0
			tiles[coat.layer] = coat.first + (shape * coat.phases + phase % coat.phases) * coat.frames
	# There was none under the middle of a wall.
	if _dressing.floor != NO_TILE and _tile("Floor", cell) == NO_TILE:
		tiles["Floor"] = _dressing.floor + phase
	for layer: String in tiles:
		_set_tile(layer, cell, tiles[layer])


## The map's edge continues outwards.
func _on_map(cell: Vector2i) -> Vector2i:
	return cell.clamp(Vector2i.ZERO, Vector2i(World.terrain.columns - 1, World.terrain.rows - 1))


func _code(cell: Vector2i) -> String:
	if not _codes.has(cell):
		var inside: Vector2i = _on_map(cell)
		_codes[cell] = char(World.terrain.kind_of(inside.y * World.terrain.columns + inside.x).code)
	return _codes[cell]


func _joined(cell: Vector2i, joins: Array) -> int:
	var mask: int = 0
	for bit: int in AROUND.size():
		mask |= int(_code(cell + AROUND[bit]) in joins[bit]) << bit
	return mask


## As bits in reading order, the corners that have only enclosed ground round them.
func _deep_corners(cell: Vector2i, joins: Array) -> int:
	var corners: int = 0
	for bit: int in 4:
		var toward: Vector2i = AROUND[4 + bit]
		var round_it: Array = [cell, cell + toward, cell + Vector2i(toward.x, 0), cell + Vector2i(0, toward.y)]
		corners |= int(round_it.all(_is_enclosed.bind(joins))) << bit
	return corners


func _is_enclosed(cell: Vector2i, joins: Array) -> bool:
	cell = _on_map(cell)
	if not _enclosed.has(cell):
		_enclosed[cell] = _code(cell) in joins[2] and _joined(cell, joins) == ENCLOSED
	return _enclosed[cell]


## Takes away the props that a changed cell was in or held up, each as a whole.
func _clear_props(cell: Vector2i) -> void:
	for near: Vector2i in _cells_in(Rect2i(cell, Vector2i.ONE).grow(1)):
		for layer: String in ["Props", "Details"]:
			var tile: int = _tile(layer, near)
			for prop: Dictionary in _dressing.props if tile != NO_TILE else []:
				var part: int = tile - prop.first
				if part >= 0 and part < prop.size.x * prop.size.y and _needs(prop.place, cell - near):
					@warning_ignore("integer_division")
					var corner: Vector2i = near - Vector2i(part % prop.size.x, part / prop.size.x)
					for each: Vector2i in _cells_in(Rect2i(corner, prop.size)):
						_set_tile(layer, each, NO_TILE)


## Whether a prop counts on the cell that is this far from it.
func _needs(place: String, offset: Vector2i) -> bool:
	match place:
		"standing":
			return offset.x == 0 and offset.y >= 0
		"hanging":
			return offset.x == 0 and offset.y <= 0
		"floor":
			return offset.x <= 0 and offset.y <= 0
	return true


func _cells_in(span: Rect2i) -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	for row: int in range(span.position.y, span.end.y):
		for column: int in range(span.position.x, span.end.x):
			cells.append(Vector2i(column, row))
	return cells


func _tile(layer_name: String, cell: Vector2i) -> int:
	var layer: TileMapLayer = _ground.get_parent().get_node_or_null(layer_name) as TileMapLayer
	var at: Vector2i = layer.get_cell_atlas_coords(cell) if layer else -Vector2i.ONE
	return NO_TILE if at.x < 0 else at.y * _dressing.columns + at.x


func _set_tile(layer_name: String, cell: Vector2i, tile: int) -> void:
	if tile == _tile(layer_name, cell):
		return
	var layer: TileMapLayer = _ground.get_parent().get_node_or_null(layer_name) as TileMapLayer
	layer = layer if layer else _add_layer(layer_name)
	if tile == NO_TILE:
		layer.erase_cell(cell)
	else:
		@warning_ignore("integer_division")
		layer.set_cell(cell, 0, Vector2i(tile % _dressing.columns, tile / _dressing.columns))


## A level has only the layers that its map needed.
func _add_layer(layer_name: String) -> TileMapLayer:
	var level: Node = _ground.get_parent()
	var layer: TileMapLayer = TileMapLayer.new()
	layer.name = layer_name
	layer.tile_set = _ground.tile_set
	layer.scale = _ground.scale
	layer.collision_enabled = false
	layer.z_index = _dressing.front_z if layer_name == "Front" else 0
	level.add_child(layer)
	var order: Array = _dressing.layers
	for later: String in order.slice(order.find(layer_name) + 1) + ["Entities"]:
		if level.has_node(later):
			level.move_child(layer, level.get_node(later).get_index())
			break
	return layer
