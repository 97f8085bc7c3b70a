extends RefCounted
## Text that the pixel font lacks, drawn with the fonts of the player's device.
##
## Godot finds those by itself on a desktop. On the web it has only Open Sans, so the browser draws the text instead.

const FONT_SIZES := {1: 12, 2: 20, 4: 36}
const MAX_PICTURES := 1024
const MARGIN := 3

var _page_canvas: JavaScriptObject
var _context: JavaScriptObject
var _pictures := {}
var _widths := {}


func _init() -> void:
	if OS.has_feature("web"):
		_page_canvas = JavaScriptBridge.get_interface("document").createElement("canvas")
		var options: JavaScriptObject = JavaScriptBridge.create_object("Object")
		options.willReadFrequently = true
		_context = _page_canvas.getContext("2d", options)


## Hebrew, Arabic and their neighbours: a line with any of them has to be laid out as a whole.
func runs_right_to_left(letter: String) -> bool:
	var code := letter.unicode_at(0)
	return (code >= 0x590 and code <= 0x8FF) or (code >= 0xFB1D and code <= 0xFDFF)


## Combining accents, and the selector that makes a symbol an emoji.
func joins_previous(letter: String) -> bool:
	var code := letter.unicode_at(0)
	return (code >= 0x300 and code <= 0x36F) or code == 0xFE0F


func width(text: String, size: int) -> int:
	if _context == null:
		return ceili(ThemeDB.fallback_font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, _pixels(size)).x)
	if not _widths.has([text, size]):
		_context.font = _css_font(size)
		_widths[[text, size]] = ceili(_context.measureText(text).width)
	return _widths[[text, size]]


func draw(canvas: CanvasItem, text: String, baseline: Vector2, tint: Color, size: int) -> void:
	var pixels := _pixels(size)
	if _context == null:
		var font := ThemeDB.fallback_font
		var ink := KilnUi.color("ink", tint.a)
		canvas.draw_string_outline(font, baseline, text, HORIZONTAL_ALIGNMENT_LEFT, -1, pixels, 4, ink)
		canvas.draw_string(font, baseline, text, HORIZONTAL_ALIGNMENT_LEFT, -1, pixels, tint)
		return
	# A tint would darken an outline that is lighter than the letters, so a game's own colours get one apart.
	for part: String in ["outline", "letters"] if KilnUi.own_font() else ["both"]:
		if not _pictures.has([text, size, part]):
			if _pictures.size() >= MAX_PICTURES:
				_pictures.clear()
				_widths.clear()
			_pictures[[text, size, part]] = _picture(text, size, part)
		var color := Color(Color.WHITE, tint.a) if part == "outline" else tint
		canvas.draw_texture(_pictures[[text, size, part]], baseline - Vector2(MARGIN, pixels + MARGIN), color)


func _picture(text: String, size: int, part: String) -> Texture2D:
	var pixels := _pixels(size)
	var extent := Vector2i(width(text, size) + 2 * MARGIN, 2 * pixels)
	_page_canvas.width = extent.x
	_page_canvas.height = extent.y
	_context.font = _css_font(size)
	_context.direction = "rtl" if runs_right_to_left(text.strip_edges() + " ") else "ltr"
	_context.textAlign = "left"
	_context.lineJoin = "round"
	_context.lineWidth = 3
	_context.strokeStyle = "#" + KilnUi.color("ink").to_html(false)
	_context.fillStyle = "white"
	if part != "letters":
		_context.strokeText(text, MARGIN, pixels + MARGIN)
	if part != "outline":
		_context.fillText(text, MARGIN, pixels + MARGIN)
	var bytes := JavaScriptBridge.js_buffer_to_packed_byte_array(_context.getImageData(0, 0, extent.x, extent.y).data)
	return ImageTexture.create_from_image(Image.create_from_data(extent.x, extent.y, false, Image.FORMAT_RGBA8, bytes))


func _pixels(size: int) -> int:
	return roundi(float(FONT_SIZES[size]) * KilnText.capital(size) / (KilnText.CAPITAL_HEIGHT * size))


func _css_font(size: int) -> String:
	return "%s %dpx sans-serif" % ["bold" if size > 1 else "normal", _pixels(size)]
