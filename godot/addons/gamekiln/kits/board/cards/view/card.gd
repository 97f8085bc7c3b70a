class_name KilnDeckCard
extends Node2D
## One card, with its middle at the origin. It is drawn again only when it changes, so moving it costs nothing.

const SIZE := Vector2(92, 126)
const BORDER := 5.0
const RIBBON := 16.0
## The words take at least the first, and up to the second by covering the picture.
const LEAST_TEXT := 46.0
const MOST_TEXT := 82.0
## Words that do not fit even then are drawn smaller, if the window has the pixels for it.
const SHRINKS: Array[float] = [1.0, 0.75, 0.5]
const GROUNDS: Dictionary[String, Color] = {
	"attack": Color("3a2030"), "skill": Color("1c2c4a"), "power": Color("34224c"), "curse": Color("201a2a")
}

var _pen: KilnDeckPen
var _face := {}
var _glow := Color.TRANSPARENT
var _too_dear := false
var _copies := 1
var _drawn_at := 0


func _init(pictures: Dictionary[String, Texture2D]) -> void:
	_pen = KilnDeckPen.new(self, pictures)


## Whether a card has no room for its name or its words as large as usual, so that a tip should repeat them.
static func is_cramped(face: Dictionary) -> bool:
	var lines := KilnDeckPen.wrap_parts(face.parts, SIZE.x - 2 * BORDER - 4).size()
	return (
		KilnText.width(face.title) > (SIZE.x - 8) / (0.85 if _times() > 1 else 1.0)
		or lines * (KilnDeckPen.line_height() - 1) + 4 > MOST_TEXT
	)


## How many of the window's pixels make one of the card's.
static func _times() -> int:
	return Game.presentation.grid.ui_scale


func present(face: Dictionary, glow: Color, too_dear: bool, copies: int) -> void:
	if not is_same(face, _face) or [glow, too_dear, copies, _times()] != [_glow, _too_dear, _copies, _drawn_at]:
		_drawn_at = _times()
		_face = face
		_glow = glow
		_too_dear = too_dear
		_copies = copies
		queue_redraw()


func _draw() -> void:
	var box := Rect2(-SIZE / 2, SIZE)
	_pen.slab(Rect2(box.position + Vector2(1, 4), SIZE).grow(-1), Color(KilnDeckPen.INK, 0.45))
	for ring in 3 if _glow.a else 0:
		_pen.slab(box.grow_individual(ring + 1, ring - 1, ring + 1, ring - 1), Color(_glow, 0.8 - ring * 0.3))
		_pen.slab(box.grow_individual(ring - 1, ring + 1, ring - 1, ring + 1), Color(_glow, 0.8 - ring * 0.3))
	var inside := box.grow(-BORDER)
	var top := _draw_words(inside)
	_pen.icon("frame/%s/%s" % [_face.type, _face.rarity], Vector2.ZERO)
	_draw_title(Vector2(0, top - RIBBON / 2 + 2))
	if _face.cost_text:
		var at := box.position + Vector2(8, 8)
		_pen.icon("cost", at, 1, Color(0.6, 0.55, 0.65) if _too_dear else Color.WHITE)
		var tint := KilnDeckPen.RED if _too_dear else Color.WHITE
		_pen.label(
			_face.cost_text, at - Vector2(0.5, 0), tint, KilnText.CENTER, INF, 2 if _face.cost_text.length() == 1 else 1
		)
	if _copies > 1:
		var text := "x%d" % _copies
		var width := KilnText.width(text) + 8
		var tag := Rect2(box.end.x - width + 2, box.position.y - 2, width, KilnText.capital() + 8)
		_pen.panel(tag, KilnDeckPen.GOLD)
		_pen.label(text, tag.get_center())


## With the picture above them. Gives their top.
func _draw_words(inside: Rect2) -> float:
	var lines: Array[Array] = []
	var shrink := 1.0
	var step := KilnDeckPen.line_height()
	for each: float in SHRINKS.filter(func(share: float) -> bool: return share * _times() >= 1):
		shrink = each
		lines = KilnDeckPen.wrap_parts(_face.parts, (inside.size.x - 4) / shrink)
		step = KilnDeckPen.line_height() - int(lines.size() > 3)
		if lines.size() * step * shrink + 4 <= MOST_TEXT:
			break
	var most := floori((MOST_TEXT - 4) / shrink / step)
	if lines.size() > most:
		lines = lines.slice(0, most - 1)
		lines.append_array(KilnDeckPen.wrap_parts([["…", "plain"]], SIZE.x))
	var height := ceilf(maxf(lines.size() * step * shrink + 4, LEAST_TEXT))
	var top := inside.end.y - height
	var art := _pen.picture("card/" + _face.name.trim_suffix("+"))
	if art:
		var seen := Vector2(art.get_width(), minf(art.get_height(), top - inside.position.y - RIBBON + 6))
		var from := Vector2(0, floorf((art.get_height() - seen.y) / 2))
		draw_texture_rect_region(art, Rect2(inside.position, seen), Rect2(from, seen))
	var ground: Color = GROUNDS.get(_face.type, KilnDeckPen.PANEL)
	draw_rect(Rect2(inside.position.x, top - RIBBON + 4, inside.size.x, height + RIBBON - 4), ground.darkened(0.3))
	_pen.slab(Rect2(inside.position.x + 1, top + 1, inside.size.x - 2, height - 2), ground)
	draw_set_transform(
		Vector2(0, roundf(top + (height - (lines.size() * step - 3) * shrink) / 2)), 0, Vector2.ONE * shrink
	)
	_pen.toned(lines, Vector2.ZERO, KilnText.CENTER, step)
	draw_set_transform(Vector2.ZERO)
	return top


func _draw_title(at: Vector2) -> void:
	_pen.icon("ribbon/" + _face.rarity, at)
	var room := SIZE.x - 8
	var squeeze := clampf(room / maxf(KilnText.width(_face.title), 1), 0.7 if _times() > 1 else 1.0, 1)
	draw_set_transform(at - Vector2(0, 1), 0, Vector2(squeeze, 1))
	var tint := KilnDeckPen.GREEN if _face.upgraded else Color.WHITE
	_pen.label(_face.title, Vector2.ZERO, tint, KilnText.CENTER, ceilf(room / squeeze))
	draw_set_transform(Vector2.ZERO)
