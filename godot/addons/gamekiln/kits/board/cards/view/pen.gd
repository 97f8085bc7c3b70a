class_name KilnDeckPen
extends RefCounted
## Draws the pictures that the build painted, toned text, panels and buttons, on one canvas item.

const INK := Color("171028")
const PANEL := Color("221c3c")
const EDGE := Color("5c5490")
const GOLD := Color("ffd34e")
const RED := Color("ff6674")
const GREEN := Color("86ee8a")
const BLUE := Color("8fd4ff")
const DIM := Color("b9c2de")
const TONES: Dictionary[String, Color] = {"better": GREEN, "worse": RED, "keyword": GOLD, "number": BLUE}

var canvas: CanvasItem

var _pictures: Dictionary[String, Texture2D]


## Pens that share `pictures` load each only once.
func _init(item: CanvasItem, pictures: Dictionary[String, Texture2D]) -> void:
	canvas = item
	_pictures = pictures


## What kits/board/cards/looks.py chose for a key such as `card/strike`: its `picture` and `frames`, or an `entity`.
static func look(key: String) -> Dictionary:
	return Game.main.own["looks"].get(key, {})


## The lines of toned text, each a list of [text, tone, x] that ends with the line's width.
static func wrap_parts(parts: Array, width: float) -> Array[Array]:
	var whole := ""
	var tones: Array[String] = []
	for part: Array in parts:
		var said: String = part[0].replace("\t", " ").replace("\r", "")
		whole += said
		for _letter in said.length():
			tones.append(part[1])
	var lines: Array[Array] = []
	var start := 0
	for line in KilnText.wrap_lines(whole, width) if whole else PackedStringArray():
		start = maxi(whole.find(line, start), start)
		var runs := []
		var from := 0
		for index in range(1, line.length() + 1):
			if index == line.length() or tones[start + index] != tones[start + from]:
				var x := KilnText.width(line.left(from)) + 1 if from else 0
				runs.append([line.substr(from, index - from), tones[start + from], x])
				from = index
		lines.append(runs + [KilnText.width(line)])
		start += line.length()
	return lines


## Closer than in the menus, since a card has little room.
static func line_height() -> int:
	return KilnText.line_height() - 2


func picture(key: String) -> Texture2D:
	if not _pictures.has(key):
		_pictures[key] = load(look(key)["picture"]) if look(key).has("picture") else null
	return _pictures[key]


## With its middle at `at`.
func icon(key: String, at: Vector2, zoom := 1.0, tint := Color.WHITE) -> void:
	var texture := picture(key)
	if texture:
		var extent := texture.get_size() * zoom
		var corner := at - extent / 2
		canvas.draw_texture_rect(texture, Rect2(corner.round() if zoom == 1 else corner, extent), false, tint)


## One line, with its middle at the height `at.y`. It is cut short if it is wider than `room`.
func label(text: String, at: Vector2, tint := Color.WHITE, align := KilnText.CENTER, room := INF, size := 1) -> void:
	var shown := text if room == INF else KilnText.shortened(text, room, size)
	KilnText.draw(canvas, shown, at - Vector2(0, KilnText.capital(size) / 2.0), tint, size, align)


func heading(text: String, at: Vector2, room: float, tint := GOLD) -> void:
	label(text, at, tint, KilnText.CENTER, room, 2 if KilnText.width(text, 2) <= room else 1)


func toned(lines: Array[Array], at: Vector2, align := KilnText.LEFT, step := line_height()) -> void:
	for index in lines.size():
		var corner := (at + Vector2(-lines[index][-1] * align, index * step)).round()
		for run: Array in lines[index].slice(0, -1):
			KilnText.draw(canvas, run[0], corner + Vector2(run[2], 0), TONES.get(run[1], Color.WHITE))


## A rectangle with its corners cut.
func slab(rect: Rect2, color: Color) -> void:
	rect = Rect2(rect.position.round(), rect.size.round())
	canvas.draw_rect(rect.grow_individual(0, -1, 0, -1), color)
	for y: float in [rect.position.y, rect.end.y - 1]:
		canvas.draw_rect(Rect2(rect.position.x + 1, y, rect.size.x - 2, 1), color)


func panel(rect: Rect2, edge := EDGE, fill := PANEL) -> void:
	slab(rect.grow(1), INK)
	slab(rect, edge)
	slab(rect.grow(-1), fill)
	slab(
		Rect2(rect.position + Vector2(2, 1), Vector2(rect.size.x - 4, 1)).grow_side(SIDE_BOTTOM, 1),
		fill.lightened(0.07)
	)


func button(rect: Rect2, text: String, color: Color, focused: bool) -> void:
	if focused:
		slab(rect.grow(2), GOLD)
		color = color.lightened(0.15)
	slab(rect.grow(1), INK)
	slab(rect, color.darkened(0.45))
	slab(rect.grow_side(SIDE_BOTTOM, -2), color.lightened(0.3))
	slab(rect.grow_individual(0, -1, 0, -2), color)
	label(text, rect.get_center() - Vector2(0, 1), Color.WHITE, KilnText.CENTER, rect.size.x - 6)


## Corner marks round what is chosen.
func brackets(rect: Rect2, color: Color) -> void:
	for corner: Vector2 in [Vector2(0, 0), Vector2(1, 0), Vector2(0, 1), Vector2(1, 1)]:
		var at := (rect.position + rect.size * corner).round()
		var inward := Vector2.ONE - corner * 2
		for layer: Array in [[1, INK], [0, color]]:
			for arm: Vector2 in [Vector2(7, 2), Vector2(2, 7)]:
				canvas.draw_rect(Rect2(at, arm * inward).abs().grow(layer[0]), layer[1])


## An ellipse in whole pixels.
func oval(at: Vector2, radius: Vector2, color: Color) -> void:
	for row in range(-ceili(radius.y), ceili(radius.y)):
		var half := roundf(radius.x * sqrt(maxf(1 - pow((row + 0.5) / radius.y, 2), 0)))
		canvas.draw_rect(Rect2(at.round() + Vector2(-half, row), Vector2(half * 2, 1)), color)
