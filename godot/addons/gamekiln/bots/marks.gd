extends RefCounted
## Turns CanvasItem's drawing methods, which it has under the same names, into marks on the screen's pixels.
##
## A mark is [kind, colour, points]: a "fill" of a polygon, a thin "line", or an "image". That also has the number of
## a picture and a region of it, and its points are where the region's top left, top right and bottom left go.

const CIRCLE_POINTS: int = 64

var list: Array = []
## Pictures that no earlier frame had, as PNGs by number.
var new_pictures: Dictionary[int, String] = {}
## What could not be drawn.
var missing: Dictionary[String, bool] = {}
var lacks_font: bool = false
var screen: Rect2

var _item: Transform2D
var _transform: Transform2D
var _tint: Color
var _numbers: Dictionary = {}
var _text: TextServer = TextServerManager.get_primary_interface()


## What follows is drawn by an item that has this place on the screen, and this colour.
func begin(transform: Transform2D, tint: Color) -> void:
	_item = transform
	_transform = transform
	_tint = tint


func draw_set_transform(at: Vector2, angle: float = 0.0, scale: Vector2 = Vector2.ONE) -> void:
	draw_set_transform_matrix(Transform2D(angle, Vector2.ZERO).scaled(scale).translated(at))


func draw_set_transform_matrix(transform: Transform2D) -> void:
	_transform = _item * transform


func draw_rect(rect: Rect2, color: Color, filled: bool = true, width: float = -1.0, _smooth: bool = false) -> void:
	var corners: PackedVector2Array = _corners(rect.abs())
	if filled:
		_mark("fill", color, corners)
	elif width < 0.0:
		_mark("line", color, corners + corners.slice(0, 1))
	else:
		var inner: PackedVector2Array = _corners(rect.abs().grow(-minf(width, minf(rect.size.x, rect.size.y)) / 2.0))
		_ring(_corners(rect.abs().grow(width / 2.0)), inner, color)


func draw_colored_polygon(
	points: PackedVector2Array, color: Color, _uvs: Variant = null, texture: Variant = null
) -> void:
	if texture:
		missing["a polygon's texture"] = true
	_mark("fill", color, points)


func draw_polygon(
	points: PackedVector2Array, colors: PackedColorArray, uvs: Variant = null, texture: Variant = null
) -> void:
	if colors and colors.count(colors[0]) < colors.size():
		missing["a polygon's gradient"] = true
	draw_colored_polygon(points, colors[0] if colors else Color.WHITE, uvs, texture)


func draw_line(from: Vector2, to: Vector2, color: Color, width: float = -1.0, _smooth: bool = false) -> void:
	if width < 0.0:
		_mark("line", color, [from, to])
	else:
		var side: Vector2 = (to - from).orthogonal().normalized() * width / 2.0
		_mark("fill", color, [from + side, to + side, to - side, from - side])


func draw_multiline(points: PackedVector2Array, color: Color, width: float = -1.0, _smooth: bool = false) -> void:
	for index: int in range(1, points.size(), 2):
		draw_line(points[index - 1], points[index], color, width)


func draw_polyline(points: PackedVector2Array, color: Color, width: float = -1.0, _smooth: bool = false) -> void:
	if width < 0.0:
		_mark("line", color, points)
		return
	for index: int in range(1, points.size()):
		draw_line(points[index - 1], points[index], color, width)


func draw_arc(
	at: Vector2, radius: float, from: float, to: float, count: int, color: Color, width: float = -1.0, _smooth := false
) -> void:
	if width < 0.0:
		_mark("line", color, _arc(at, radius, from, to, count))
	else:
		var inner: PackedVector2Array = _arc(at, maxf(radius - width / 2.0, 0.0), from, to, count)
		inner.reverse()
		_mark("fill", color, _arc(at, radius + width / 2.0, from, to, count) + inner)


func draw_circle(
	at: Vector2, radius: float, color: Color, filled: bool = true, width: float = -1.0, _smooth: bool = false
) -> void:
	if filled:
		_mark("fill", color, _arc(at, radius, 0.0, TAU, CIRCLE_POINTS + 1))
	else:
		draw_arc(at, radius, 0.0, TAU, CIRCLE_POINTS + 1, color, width)


func draw_texture(texture: Texture2D, at: Vector2, color: Color = Color.WHITE) -> void:
	draw_texture_rect(texture, Rect2(at, texture.get_size()), false, color)


func draw_texture_rect(
	texture: Texture2D, rect: Rect2, tile: bool, color: Color = Color.WHITE, transpose: bool = false
) -> void:
	if tile:
		missing["a texture's tiling"] = true
	draw_texture_rect_region(texture, rect, Rect2(Vector2.ZERO, texture.get_size()), color, transpose)


## A negative width or height mirrors the picture in its place.
func draw_texture_rect_region(
	texture: Texture2D, rect: Rect2, region: Rect2, color: Color = Color.WHITE, transpose := false, _clip := true
) -> void:
	var box: Rect2 = Rect2(rect.position, rect.size.abs())
	if not (_transform * box).intersects(screen):
		return
	while texture is AtlasTexture:
		region.position += texture.region.position
		texture = texture.atlas
	var from: Vector2 = box.position - rect.size.minf(0.0)
	var corners: PackedVector2Array = _corners(Rect2(from, rect.size))
	var number: int = _number(texture, texture.get_image)
	if number < 0:
		missing[texture.get_class()] = true
	else:
		_image(number, region, [from, corners[3 if transpose else 1], corners[1 if transpose else 3]], color)


func draw_style_box(style: StyleBox, rect: Rect2) -> void:
	if style is not StyleBoxTexture:
		missing[style.get_class()] = true
		return
	var first: Vector2 = Vector2(style.texture_margin_left, style.texture_margin_top)
	var last: Vector2 = Vector2(style.texture_margin_right, style.texture_margin_bottom)
	var whole: Rect2 = style.region_rect if style.region_rect else Rect2(Vector2.ZERO, style.texture.get_size())
	var source: Array[Vector2] = [whole.position, whole.position + first, whole.end - last, whole.end]
	# In a box that is too small for both margins, the first has its way.
	var inside: Vector2 = (rect.position + first).min(rect.end)
	var target: Array[Vector2] = [rect.position, inside, (rect.end - last).max(inside), rect.end]
	source[1] = whole.position + (inside - rect.position)
	source[2] = whole.end - (rect.end - target[2])
	for row: int in 3:
		for column: int in 3:
			var part: Rect2 = _cell(target, column, row)
			if part.has_area():
				draw_texture_rect_region(style.texture, part, _cell(source, column, row), style.modulate_color)


func draw_string(
	font: Font, at: Vector2, text: String, align := 0, width := -1.0, size := 16, color := Color.WHITE, ..._rest: Array
) -> void:
	draw_string_outline(font, at, text, align, width, size, 0, color)


func draw_string_outline(
	font: Font,
	at: Vector2,
	text: String,
	align: int = HORIZONTAL_ALIGNMENT_LEFT,
	width: float = -1.0,
	size: int = 16,
	outline: int = 1,
	color: Color = Color.WHITE,
	..._rest: Array
) -> void:
	var line: TextLine = TextLine.new()
	line.add_string(text, font, size)
	if width > 0.0 and align in [HORIZONTAL_ALIGNMENT_CENTER, HORIZONTAL_ALIGNMENT_RIGHT]:
		at.x += floorf(maxf(width - line.get_line_width(), 0.0) * align / 2.0)
	for glyph: Dictionary in _text.shaped_text_get_glyphs(line.get_rid()):
		for _copy: int in glyph["repeat"]:
			if glyph["font_rid"].is_valid():
				_glyph(
					glyph["font_rid"],
					Vector2i(glyph["font_size"], outline),
					glyph["index"],
					at + glyph["offset"],
					color
				)
			else:
				lacks_font = true
			at.x += glyph["advance"]


func _glyph(font: RID, size: Vector2i, index: int, at: Vector2, color: Color) -> void:
	_text.font_render_glyph(font, size, index)
	# Small letters have a picture for each quarter or half of a pixel, which the top bits of the index choose.
	var steps: int = 4 if size.x <= TextServer.SUBPIXEL_POSITIONING_ONE_QUARTER_MAX_SIZE else 2
	if size.x <= TextServer.SUBPIXEL_POSITIONING_ONE_HALF_MAX_SIZE and _text.font_get_subpixel_positioning(font):
		at.x += 0.5 / steps
		index |= posmod(floori(at.x * steps), steps) << 27
	var sheet: int = _text.font_get_glyph_texture_idx(font, size, index)
	if sheet < 0:
		return
	var region: Rect2i = _text.font_get_glyph_uv_rect(font, size, index)
	var number: int = _number(
		[font, size, index], func() -> Image: return _text.font_get_texture_image(font, size, sheet).get_region(region)
	)
	var corner: Vector2 = at.floor() + _text.font_get_glyph_offset(font, size, index)
	var corners: PackedVector2Array = _corners(Rect2(corner, _text.font_get_glyph_size(font, size, index)))
	_image(number, Rect2(Vector2.ZERO, region.size), [corners[0], corners[1], corners[3]], color)


## The number of a picture, or -1 for one that only a graphics card has.
func _number(key: Variant, read: Callable) -> int:
	if not _numbers.has(key):
		var image: Image = read.call()
		_numbers[key] = _numbers.size() if image and not image.is_empty() else -1
		if _numbers[key] >= 0:
			new_pictures[_numbers[key]] = Marshalls.raw_to_base64(image.save_png_to_buffer())
	return _numbers[key]


func _image(number: int, region: Rect2, corners: PackedVector2Array, color: Color) -> void:
	if _mark("image", color, corners):
		list[-1].append_array([number, [region.position.x, region.position.y, region.size.x, region.size.y]])


func _mark(kind: String, color: Color, points: PackedVector2Array) -> bool:
	color *= _tint
	if color.a <= 0.0 or points.size() < 2:
		return false
	var numbers: PackedInt32Array = []
	for point: Vector2 in _transform * points:
		# The viewport snaps vertices to pixels in this way.
		numbers.append(floori(point.x + 0.5))
		numbers.append(floori(point.y + 0.5))
	list.append([kind, [color.r, color.g, color.b, color.a], numbers])
	return true


func _ring(outer: PackedVector2Array, inner: PackedVector2Array, color: Color) -> void:
	_mark("fill", color, outer + outer.slice(0, 1) + inner + inner.slice(0, 1))


func _corners(rect: Rect2) -> PackedVector2Array:
	return [rect.position, Vector2(rect.end.x, rect.position.y), rect.end, Vector2(rect.position.x, rect.end.y)]


func _cell(cuts: Array[Vector2], column: int, row: int) -> Rect2:
	var corner: Vector2 = Vector2(cuts[column].x, cuts[row].y)
	return Rect2(corner, Vector2(cuts[column + 1].x, cuts[row + 1].y) - corner)


func _arc(at: Vector2, radius: float, from: float, to: float, count: int) -> PackedVector2Array:
	var points: PackedVector2Array = []
	for index: int in count:
		points.append(at + Vector2.from_angle(from + clampf(to - from, -TAU, TAU) * index / (count - 1.0)) * radius)
	return points
