class_name KilnText
extends RefCounted
## Measures, wraps and draws text in the game's font, at size 1, 2 or 4. Text is never read as markup.

const LEFT := 0.0
const CENTER := 0.5
const RIGHT := 1.0
## Of the stock font. line_height() and capital() tell of the one that is in use.
const LINE_HEIGHT := 13
const CAPITAL_HEIGHT := 7
const SPACE := 4
## From a glyph's cell to the top left of a capital.
const CELL_MARGIN := Vector2(1, 4)
const OTHER_SCRIPTS := "res://addons/gamekiln/presentation/other_scripts.gd"
## As a tint, the game's colour for text.
const PLAIN := Color(-1, -1, -1)
const MAX_REMEMBERED := 256

static var _other_scripts: RefCounted
# Screens lay their text out on every frame.
static var _wrapped := {}


## `at.y` is the top of the capitals. With `shown`, only that many characters appear.
static func draw(
	canvas: CanvasItem, text: String, at: Vector2, tint := PLAIN, size := 1, align := LEFT, shown := 1 << 30
) -> void:
	var glyphs := KilnUi.glyphs()
	var own := KilnUi.own_font()
	if tint == PLAIN:
		tint = KilnUi.color("text") if own else Color.WHITE
	var sheet: Texture2D = null if own else KilnUi.sheet("font_%d" % size)
	var pen := (at - Vector2(width(text, size) * align if align else 0.0, 0)).round()
	var letters := PackedStringArray()
	var pens := PackedVector2Array()
	var before := ""
	for piece in _pieces(text):
		if shown <= 0:
			break
		shown -= piece.length()
		if own and glyphs.has(piece):
			pen.x += own.kerning(before, piece, size)
			letters.append(piece)
			pens.append(pen)
		elif glyphs.has(piece):
			var cell: Array = glyphs[piece]
			var source := Rect2(cell[0] * size, cell[1] * size, cell[2] * size, cell[3] * size)
			canvas.draw_texture_rect_region(sheet, Rect2(pen - CELL_MARGIN * size, source.size), source, tint)
		elif piece != " ":
			_others().draw(canvas, piece, pen + Vector2(0, capital(size)), tint, size)
		pen.x += _advance(piece, size)
		before = piece
	if own:
		own.draw(canvas, letters, pens, tint, size)


## Draws the lines one below the other.
static func draw_lines(
	canvas: CanvasItem, lines: PackedStringArray, at: Vector2, tint := PLAIN, size := 1, align := CENTER
) -> void:
	for index in lines.size():
		draw(canvas, lines[index], at + Vector2(0, index * line_height(size)), tint, size, align)


static func line_height(size := 1) -> int:
	if KilnUi.own_font():
		return KilnUi.own_font().measure("line", size)
	return LINE_HEIGHT if size == 1 else 11 * size


## The height of a capital letter.
static func capital(size := 1) -> int:
	return KilnUi.own_font().measure("capital", size) if KilnUi.own_font() else CAPITAL_HEIGHT * size


## How much higher that is than in the stock font, for which the screens' distances were chosen.
static func growth(size := 1) -> int:
	return capital(size) - CAPITAL_HEIGHT * size


## How much more room text takes than in the stock font: 1 or more.
static func bulk() -> float:
	return maxf(float(line_height()) / LINE_HEIGHT, 1)


## For when a new build has changed the font.
static func forget() -> void:
	_wrapped.clear()
	_other_scripts = null


## From the top of the first line's capitals to the foot of the last line's.
static func height(lines: PackedStringArray, size := 1) -> int:
	return (lines.size() - 1) * line_height(size) + capital(size)


static func width(text: String, size := 1) -> int:
	var total := 0
	var own := KilnUi.own_font()
	var before := ""
	for piece in _pieces(text):
		total += _advance(piece, size)
		if own and piece != " ":
			total += own.kerning(before, piece, size)
		before = piece
	return maxi(total - size, 0)


static func widest(lines: PackedStringArray, size := 1) -> int:
	var most := 0
	for line in lines:
		most = maxi(most, width(line, size))
	return most


## Breaks at spaces, and inside a word only when it is wider than a line.
static func wrap_lines(text: String, limit: float, size := 1) -> PackedStringArray:
	var question := [text, limit, size]
	if not _wrapped.has(question):
		if _wrapped.size() >= MAX_REMEMBERED:
			_wrapped.clear()
		_wrapped[question] = _wrap(text, limit, size)
	return _wrapped[question].duplicate()


## As much as fits on one line, with an ellipsis if that is not all.
static func shortened(text: String, limit: float, size := 1) -> String:
	if width(text, size) <= limit and not "\n" in text:
		return text
	return wrap_lines(text, limit - width("…", size) - size, size)[0] + "…"


## Wraps to as few lines, but of like length, so that no word is left alone on the last.
static func wrap_evenly(text: String, limit: float, size := 1) -> PackedStringArray:
	var lines := wrap_lines(text, limit, size)
	var longest_word := widest(text.split(" "), size)
	while lines.size() > 1 and widest(lines, size) > longest_word:
		var narrower := wrap_lines(text, widest(lines, size) - 1, size)
		if narrower.size() > lines.size() or narrower == lines:
			break
		lines = narrower
	return lines


## The largest size at which the text fits on two lines with no word broken.
static func heading_size(text: String, limit: float, largest := 4) -> int:
	for size: int in [4, 2]:
		if size <= largest and widest(text.split(" "), size) <= limit and wrap_lines(text, limit, size).size() <= 2:
			return size
	return 1


static func _wrap(text: String, limit: float, size: int) -> PackedStringArray:
	var lines := PackedStringArray()
	for paragraph in text.replace("\r", "").replace("\t", "    ").split("\n"):
		var line := ""
		var gap := ""
		for word in paragraph.split(" "):
			if width(line + gap + word, size) <= limit:
				line += gap + word
			else:
				if line:
					lines.append(line)
				lines.append_array(_broken(word, limit, size))
				line = lines[-1]
				lines.remove_at(lines.size() - 1)
			gap = " "
		lines.append(line)
	return lines


static func _broken(word: String, limit: float, size: int) -> PackedStringArray:
	if width(word, size) <= limit:
		return [word]
	var parts := PackedStringArray([""])
	var start := 0
	for end in TextServerManager.get_primary_interface().string_get_character_breaks(word):
		var letter := word.substr(start, end - start)
		start = end
		if parts[-1] and width(parts[-1] + letter, size) > limit:
			parts.append("")
		parts[-1] += letter
	return parts


## Single characters that the font has, and whole stretches of those that it lacks.
static func _pieces(text: String) -> PackedStringArray:
	var glyphs := KilnUi.glyphs()
	var pieces := PackedStringArray()
	var in_stretch := false
	for letter in text.replace("\u00a0", " "):
		var known := letter == " " or glyphs.has(letter)
		if not known and _others().runs_right_to_left(letter):
			return [text]
		if known or pieces.is_empty() or not (in_stretch or _others().joins_previous(letter)):
			pieces.append(letter)
		else:
			pieces[-1] += letter
		in_stretch = not known
	return pieces


static func _advance(piece: String, size: int) -> int:
	var own := KilnUi.own_font()
	if piece == " ":
		return own.measure("space", size) if own else SPACE * size
	if own:
		return own.advance(piece, size) if own.glyphs().has(piece) else _others().width(piece, size) + size
	var cell: Variant = KilnUi.glyphs().get(piece)
	return (int(cell[2]) - 1) * size if cell else _others().width(piece, size) + size


static func _others() -> RefCounted:
	if _other_scripts == null:
		_other_scripts = load(OTHER_SCRIPTS).new()
	return _other_scripts
