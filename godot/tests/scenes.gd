extends RefCounted
## Makes in memory the scenes that a build would write for a small game.

const COMPONENTS: String = "res://addons/gamekiln/kits/%s/components/%s.gd"
const TILE: int = 32

## The kinds of terrain by character, for a game that has more than the first three.
var terrain: Dictionary = {}

## Keeps the scenes in the resource cache, where the runtime finds them by path.
var _resources: Array[Resource] = []


## `cast` gives each entity's properties (lower case), its components (upper case) and its character in the maps (`as`).
## `maps` gives rows by level name.
func build(maps: Dictionary, cast: Dictionary, rules: String, side_view: bool) -> KilnMain:
	var main: KilnMain = KilnMain.new()
	main.player = "Player"
	main.second_player = "Second" if cast.has("Second") else ""
	main.actions = {"up": {"keys": ["W"]}, "jump": {"keys": ["Z", "W"], "pad": ["A"]}}
	main.own = {"terrain": terrain} if terrain else {}
	main.side_view = side_view
	main.bottom_is_wall = not side_view
	for kind: String in cast:
		main.entities[kind] = _keep(_pack(_entity(kind, cast[kind], side_view)), "tscn")
	for level_name: String in maps:
		main.levels[level_name] = _keep(_pack(_level(maps[level_name], cast, main)), "tscn")
	if rules:
		var script: GDScript = GDScript.new()
		script.source_code = "extends KilnRules\nfunc _listen() -> void:\n" + rules
		script.reload()
		main.rules = _keep(script, "gd")
	return main


func _entity(kind: String, description: Dictionary, side_view: bool) -> Entity:
	var entity: Entity = Entity.new()
	entity.kind = kind
	entity.anchor = "standing" if side_view else "centred"
	var visual: Node2D = Node2D.new()
	_adopt(entity, visual, "Visual")
	for key: String in description:
		if key == key.to_lower():
			entity.set(key, description[key])
			continue
		var path: String = COMPONENTS % ["action", key.to_snake_case()]
		path = path if ResourceLoader.exists(path) else COMPONENTS % ["realtime", key.to_snake_case()]
		var component: Component = load(description[key].get("script", path)).new()
		for parameter: String in description[key]:
			if parameter != "script":
				assert(parameter in component, "%s has no %s" % [key, parameter])
				component.set(parameter, description[key][parameter])
		_adopt(entity, component, key)
	return entity


func _level(rows: Array, cast: Dictionary, main: KilnMain) -> KilnLevel:
	var level: KilnTileLevel = KilnTileLevel.new()
	level.size = Vector2i(rows[0].length(), rows.size())
	var layer: TileMapLayer = TileMapLayer.new()
	layer.tile_set = _tile_set()
	_adopt(level, layer, "Terrain")
	var holder: Node2D = Node2D.new()
	_adopt(level, holder, "Entities")
	for row: int in rows.size():
		for column: int in rows[row].length():
			var mark: String = rows[row][column]
			if terrain:
				level.cells.append((mark if terrain.has(mark) else ".").unicode_at(0))
			if mark in "#=":
				layer.set_cell(Vector2i(column, row), 0, Vector2i("#=".find(mark), 0))
			for kind: String in cast:
				if cast[kind].get("as") == mark:
					var entity: Entity = load(main.entities[kind]).instantiate(PackedScene.GEN_EDIT_STATE_DISABLED)
					entity.position = entity.cell_position(column, row, TILE)
					_adopt(holder, entity, "%s_%d_%d" % [kind, column, row])
	return level


func _tile_set() -> TileSet:
	var tile_set: TileSet = TileSet.new()
	tile_set.add_physics_layer()
	var atlas: TileSetAtlasSource = TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(32, 16, false, Image.FORMAT_RGBA8))
	tile_set.add_source(atlas, 0)
	for column: int in 2:
		atlas.create_tile(Vector2i(column, 0))
		var data: TileData = atlas.get_tile_data(Vector2i(column, 0), 0)
		data.add_collision_polygon(0)
		data.set_collision_polygon_one_way(0, 0, column == 1)
	return tile_set


func _adopt(parent: Node, child: Node, child_name: String) -> void:
	child.name = child_name
	parent.add_child(child)
	child.owner = parent.owner if parent.owner else parent


func _pack(root: Node) -> PackedScene:
	var scene: PackedScene = PackedScene.new()
	scene.pack(root)
	root.free()
	return scene


func _keep(resource: Resource, extension: String) -> String:
	resource.take_over_path("res://staged/%d.%s" % [absi(resource.get_instance_id()), extension])
	_resources.append(resource)
	return resource.resource_path
