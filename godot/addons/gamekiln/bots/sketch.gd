extends RefCounted
## Says all that the engine would draw, in its order, where there is no screen to draw on.
##
## playtest/film_pack.py has turned each `draw_rect(...)` and its kin into a call of the Pen in the item's metadata.

const Marks := preload("marks.gd")
const UNSEEN: String = "res://addons/gamekiln/bots/unseen.json"
## Classes that draw nothing themselves, and classes of which no heir does.
const BLANK: Array[String] = ["Node2D", "Control", "Parallax2D", "Camera2D", "Marker2D", "Path2D", "PathFollow2D"]
const BLANK_FAMILIES: Array[String] = [
	"BoxContainer",
	"CenterContainer",
	"GridContainer",
	"MarginContainer",
	"CollisionObject2D",
	"CollisionShape2D",
	"CollisionPolygon2D",
	"RayCast2D",
	"RemoteTransform2D",
	"AudioStreamPlayer2D",
	"VisibleOnScreenNotifier2D",
]
## Properties that change the look of a class that is drawn, and are not heeded.
const UNREAD: Dictionary[String, Array] = {
	"Line2D": ["gradient", "texture", "width_curve"],
	"Polygon2D": ["invert_enabled", "skeleton"],
}

## What the game's scripts may draw that no pen hears of.
var _unseen: Array = JSON.parse_string(FileAccess.get_file_as_string(UNSEEN))
var _tree: SceneTree = Engine.get_main_loop()
var _marks: Marks = Marks.new()
## Takes the calls that were made on something other than a CanvasItem, such as a font.
var _stray: Pen = Pen.new()
## The items whose parents are not items, by their CanvasLayer or Window.
var _roots: Dictionary[Node, Array] = {}
## The items of one canvas by z index, each with its colour and the Parallax2D that repeats it.
var _depths: Dictionary[int, Array] = {}
## The view's own sketcher of what lies behind every canvas, or null.
var _behind: RefCounted
var _seconds: float = 0.0
## How many of its cells a tile may reach beyond its own.
var _reaches: Dictionary[TileSet, int] = {}


## Keeps what an item drew when it last did.
class Pen:
	var calls: Array = []

	func record(method: StringName, ...arguments: Array) -> void:
		# The caller may go on to change a style or a list of points.
		if arguments and (arguments[0] is StyleBox or typeof(arguments[0]) >= TYPE_ARRAY):
			arguments[0] = arguments[0].duplicate()
		calls.append([method, arguments])

	func clear() -> void:
		calls.clear()


func _init() -> void:
	Engine.set_meta(&"kiln_pen", _stray)
	for node: Node in _tree.root.find_children("*", "CanvasItem", true, false):
		_give_pen(node)
	_tree.node_added.connect(_give_pen)


## The `marks` of the frame, the `pictures` that are new in them, and what is `missing`.
## Animated tiles go by the renderer's clock, which stands at `seconds`.
func frame(seconds: float = 0.0) -> Dictionary:
	_seconds = seconds
	_marks.list = []
	_marks.new_pictures = {}
	_marks.missing = {}
	_marks.lacks_font = false
	_marks.screen = _tree.root.get_visible_rect()
	_marks.begin(Transform2D.IDENTITY, Color.WHITE)
	if _behind == null and Game.presentation.view.sketcher_script():
		_behind = load(Game.presentation.view.sketcher_script()).new()
	var scene: Dictionary = _behind.frame(_marks.missing) if _behind else {}
	if not _behind:
		_marks.draw_rect(_marks.screen, RenderingServer.get_default_clear_color())
	_roots = {}
	_find_roots(_tree.root, _tree.root)
	var layers: Dictionary[int, Array] = {}
	for canvas: Node in _roots:
		layers.get_or_add(canvas.layer if canvas is CanvasLayer else 0, []).append(canvas)
	layers.sort()
	for canvases: Array in layers.values():
		canvases.map(_draw_canvas)
	for each: Array in _stray.calls:
		_marks.missing["%s() of a font or a texture" % each[0]] = true
	_stray.clear()
	return {
		"marks": JSON.stringify(_marks.list),
		"pictures": _marks.new_pictures,
		"missing": _marks.missing.keys() + _unseen,
		"lacks_font": _marks.lacks_font,
	}.merged(scene)


## The next frames are for someone who has none of the pictures.
func forget_pictures() -> void:
	_marks = Marks.new()
	_reaches = {}
	_behind = null


func _give_pen(node: Node) -> void:
	if node is CanvasItem:
		var pen: Pen = Pen.new()
		node.set_meta(&"kiln_pen", pen)
		# Whatever else draws on this signal must do so after the clearing.
		var others: Array = node.draw.get_connections()
		for other: Dictionary in others:
			node.draw.disconnect(other["callable"])
		node.draw.connect(pen.clear)
		for other: Dictionary in others:
			node.draw.connect(other["callable"], other["flags"])


func _find_roots(node: Node, canvas: Node) -> void:
	for child: Node in node.get_children(true):
		if child is CanvasItem:
			if child.top_level or node is not CanvasItem:
				_roots.get_or_add(canvas, []).append(child)
		elif child is VisualInstance3D and not _behind:
			_marks.missing["3D"] = true
		if child.get_child_count(true) and child is not Viewport:
			_find_roots(child, child if child is CanvasLayer else canvas)


func _draw_canvas(canvas: Node) -> void:
	_depths = {}
	for root: CanvasItem in _roots[canvas]:
		if root.is_visible_in_tree():
			_gather(_entry(root, {"tint": Color.WHITE, "z": 0, "repeater": null}))
	_depths.sort()
	var light: Color = Color.WHITE
	var entries: Array = []
	for depth: Array in _depths.values():
		entries.append_array(depth)
	for entry: Dictionary in entries:
		light = entry.item.color if entry.item is CanvasModulate else light
	for entry: Dictionary in entries:
		var item: CanvasItem = entry.item
		for shift: Vector2 in _repeats(entry.repeater):
			_marks.begin(
				item.get_global_transform_with_canvas().translated(shift), entry.tint * item.self_modulate * light
			)
			_draw_item(item)


func _entry(item: CanvasItem, parent: Dictionary) -> Dictionary:
	return {
		"item": item,
		"tint": parent.tint * item.modulate,
		"z": item.z_index + (parent.z if item.z_as_relative else 0),
		"repeater": item if item is Parallax2D else parent.repeater,
	}


func _children(entry: Dictionary) -> Array:
	var found: Array = []
	for child: Node in entry.item.get_children(true):
		if child is CanvasItem and child.visible and not child.top_level:
			found.append(_entry(child, entry))
	return found


func _gather(entry: Dictionary) -> void:
	var inside: Array = []
	if entry.item.y_sort_enabled:
		inside = _sorted_family(entry)
	else:
		var behind: int = 0
		inside = [entry]
		for child: Dictionary in _children(entry):
			inside.insert(behind if child.item.show_behind_parent else inside.size(), child)
			behind += int(child.item.show_behind_parent)
	for each: Dictionary in inside:
		if each.item == entry.item or (entry.item.y_sort_enabled and each.item.y_sort_enabled):
			_depths.get_or_add(each.z, []).append(each)
		else:
			_gather(each)


## An item that sorts by y is sorted together with its children, and with theirs if they sort too.
func _sorted_family(entry: Dictionary) -> Array:
	var back: Transform2D = entry.item.get_global_transform().affine_inverse()
	var keys: Array = []
	var waiting: Array = [entry]
	while waiting:
		var each: Dictionary = waiting.pop_back()
		keys.append([snappedf((back * each.item.get_global_transform().origin).y, 0.001), keys.size(), each])
		if each.item.y_sort_enabled:
			var children: Array = _children(each)
			children.reverse()
			waiting.append_array(children)
	keys.sort()
	return keys.map(func(key: Array) -> Dictionary: return key[2])


func _repeats(layer: Parallax2D) -> Array[Vector2]:
	if layer == null:
		return [Vector2.ZERO]
	var shifts: Array[Vector2] = []
	var times: Vector2 = layer.repeat_size.sign() * layer.repeat_times
	for row: int in int(times.y) + 1:
		for column: int in int(times.x) + 1:
			var shift: Vector2 = (Vector2(column, row) - (times / 2.0).floor()) * layer.repeat_size
			shifts.append(layer.get_global_transform_with_canvas().basis_xform(shift))
	return shifts


func _draw_item(item: CanvasItem) -> void:
	if item.material:
		_marks.missing["the %s of %s" % [item.material.get_class(), _named(item)]] = true
	if item.clip_children or (item is Control and item.clip_contents):
		_marks.missing["the clipping of %s" % _named(item)] = true
	for property: String in UNREAD.get(item.get_class(), []):
		if item.get(property):
			_marks.missing["the %s of a %s in %s" % [property, item.get_class(), _named(item)]] = true
	_draw_own_look(item)
	for each: Array in item.get_meta(&"kiln_pen").calls:
		if _marks.has_method(each[0]):
			_marks.callv(each[0], each[1])
		else:
			_marks.missing["%s() in %s" % [each[0], _named(item)]] = true


func _draw_own_look(item: CanvasItem) -> void:
	var type: String = item.get_class()
	match type:
		"AnimatedSprite2D":
			if item.sprite_frames and item.sprite_frames.has_animation(item.animation):
				_draw_sprite(item, item.sprite_frames.get_frame_texture(item.animation, item.frame))
		"Sprite2D":
			_draw_sprite(item, item.texture)
		"TileMapLayer":
			_draw_tiles(item)
		"Polygon2D":
			var points: PackedVector2Array = Transform2D(0.0, item.offset) * item.polygon
			for corners: Variant in item.polygons if item.polygons else [range(points.size())]:
				var part: Array = Array(corners).map(func(index: int) -> Vector2: return points[index])
				_marks.draw_polygon(
					part, item.vertex_colors if item.vertex_colors else [item.color], null, item.texture
				)
		"ColorRect":
			_marks.draw_rect(Rect2(Vector2.ZERO, item.size), item.color)
		"Line2D":
			var back: PackedVector2Array = item.points.slice(0, int(item.closed))
			_marks.draw_polyline(item.points + back, item.default_color, item.width)
		"Label":
			_draw_label(item)
		_:
			if type not in BLANK and type != "CanvasModulate" and not BLANK_FAMILIES.any(item.is_class):
				_marks.missing["the %s of %s" % [type, _named(item)]] = true


func _draw_sprite(sprite: Node2D, texture: Texture2D) -> void:
	if texture == null:
		return
	var region: Rect2 = Rect2(Vector2.ZERO, texture.get_size())
	if sprite is Sprite2D:
		region = sprite.region_rect if sprite.region_enabled else region
		region.size /= Vector2(sprite.hframes, sprite.vframes)
		region.position += region.size * Vector2(sprite.frame_coords)
	var corner: Vector2 = sprite.offset - (region.size / 2.0 if sprite.centered else Vector2.ZERO)
	var mirror: Vector2 = Vector2(-1 if sprite.flip_h else 1, -1 if sprite.flip_v else 1)
	if sprite.texture_repeat != CanvasItem.TEXTURE_REPEAT_ENABLED:
		_marks.draw_texture_rect_region(texture, Rect2(corner, region.size * mirror), region)
		return
	var size: Vector2 = texture.get_size()
	for row: int in range(floori(region.position.y / size.y), ceili(region.end.y / size.y)):
		for column: int in range(floori(region.position.x / size.x), ceili(region.end.x / size.x)):
			var copy: Vector2 = Vector2(column, row) * size
			var part: Rect2 = region.intersection(Rect2(copy, size))
			var at: Vector2 = (part.get_center() - region.get_center()) * mirror + (region.size - part.size) / 2.0
			_marks.draw_texture_rect_region(
				texture, Rect2(corner + at, part.size * mirror), Rect2(part.position - copy, part.size)
			)


func _draw_tiles(layer: TileMapLayer) -> void:
	if layer.tile_set == null or not layer.enabled:
		return
	var seen: Rect2 = layer.get_global_transform_with_canvas().affine_inverse() * _marks.screen
	var span: Rect2i = Rect2i(layer.local_to_map(seen.position), Vector2i.ONE).expand(layer.local_to_map(seen.end))
	span = span.grow(_reach(layer.tile_set) + 1).intersection(layer.get_used_rect())
	var columns: Array = range(span.position.x, span.end.x)
	if layer.y_sort_enabled and layer.x_draw_order_reversed:
		columns.reverse()
	for row: int in range(span.position.y, span.end.y):
		for column: int in columns:
			var cell: Vector2i = Vector2i(column, row)
			var tile: TileData = layer.get_cell_tile_data(cell)
			if tile == null:
				continue
			var atlas: TileSetAtlasSource = layer.tile_set.get_source(layer.get_cell_source_id(cell))
			var place: Vector2i = layer.get_cell_atlas_coords(cell)
			var region: Rect2 = atlas.get_tile_texture_region(place, _tile_frame(atlas, place))
			var corner: Vector2 = layer.map_to_local(cell) - region.size / 2.0 - Vector2(tile.texture_origin)
			var mirror: Vector2 = Vector2(
				-1 if tile.flip_h != layer.is_cell_flipped_h(cell) else 1,
				-1 if tile.flip_v != layer.is_cell_flipped_v(cell) else 1
			)
			var turned: bool = tile.transpose != layer.is_cell_transposed(cell)
			_marks.draw_texture_rect_region(
				atlas.texture, Rect2(corner, region.size * mirror), region, tile.modulate, turned
			)


func _reach(tiles: TileSet) -> int:
	if not _reaches.has(tiles):
		var farthest: Vector2 = Vector2.ZERO
		for source: int in tiles.get_source_count():
			var atlas: TileSetAtlasSource = tiles.get_source(tiles.get_source_id(source)) as TileSetAtlasSource
			for place: Vector2i in range(atlas.get_tiles_count()).map(atlas.get_tile_id) if atlas else []:
				for form: int in atlas.get_alternative_tiles_count(place):
					var tile: TileData = atlas.get_tile_data(place, atlas.get_alternative_tile_id(place, form))
					farthest = farthest.max(atlas.get_tile_texture_region(place).size / 2.0 + Vector2(tile.texture_origin.abs()))
		farthest /= Vector2(tiles.tile_size)
		_reaches[tiles] = ceili(maxf(farthest.x, farthest.y))
	return _reaches[tiles]


func _tile_frame(atlas: TileSetAtlasSource, place: Vector2i) -> int:
	var last: int = atlas.get_tile_animation_frames_count(place) - 1
	if last == 0:
		return 0
	var played: float = _seconds * atlas.get_tile_animation_speed(place)
	var left: float = fmod(played, atlas.get_tile_animation_total_duration(place))
	for at: int in last:
		left -= atlas.get_tile_animation_frame_duration(place, at)
		if left < 0.0:
			return at
	return last


## The label itself says where each line starts.
func _draw_label(label: Label) -> void:
	var style: LabelSettings = label.label_settings
	var font: Font = style.font if style and style.font else label.get_theme_font(&"font")
	var size: int = style.font_size if style else label.get_theme_font_size(&"font_size")
	var color: Color = style.font_color if style else label.get_theme_color(&"font_color")
	var outline: int = style.outline_size if style else label.get_theme_constant(&"outline_size")
	var edge: Color = style.outline_color if style else label.get_theme_color(&"font_outline_color")
	var text: String = label.text.to_upper() if label.uppercase else label.text
	var lines: Dictionary[float, Array] = {}
	for index: int in text.length() if label.visible_characters < 0 else mini(label.visible_characters, text.length()):
		var box: Rect2 = label.get_character_bounds(index)
		if box.has_area():
			var line: Array = lines.get_or_add(box.position.y, [box.position.x, ""])
			line[0] = minf(line[0], box.position.x)
			line[1] += text[index]
	for top: float in lines:
		var at: Vector2 = Vector2(lines[top][0], top + font.get_ascent(size))
		if outline > 0:
			_marks.draw_string_outline(font, at, lines[top][1], HORIZONTAL_ALIGNMENT_LEFT, -1, size, outline, edge)
		_marks.draw_string(font, at, lines[top][1], HORIZONTAL_ALIGNMENT_LEFT, -1, size, color)


## By the entity that it belongs to, if it does. The engine's own names for nodes say nothing.
func _named(item: Node) -> String:
	var node: Node = item
	while node and node.get(&"kind") is not String:
		node = node.get_parent()
	return node.kind if node else "the scene"
