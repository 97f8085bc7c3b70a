class_name KilnHudPart
extends RefCounted
## One thing on the HUD, measured and drawn: an icon, a label, and then a text, a row of hearts or a bar.

const HEIGHT := 11
const HEART_STEP := 11
## Beyond this many, hearts are one heart and a number.
const MAX_HEARTS := 10
const MAX_LINES := 4
const LABEL_GAP := 5
const BAR_HEIGHT := 5
const BAR_FRAME := 3
const BOSS_BAR := 180
const STOCK_ICONS := {"score": "star", "clock": "clock", "run_timer": "clock", "timer": "clock", "boss": "skull"}
const EMPTY_TINT := Color(0.25, 0.25, 0.4)

## Its item's place in the graph's HUD.
var index: int
var position := Vector2.ZERO
var offset := Vector2.ZERO
var size := Vector2(0, HEIGHT + maxi(KilnText.growth(), 0))
## Before the icon.
var padding := 2.0
## Kept clear at the screen's edge, since an entity's picture may be taller than the line.
var headroom := 4.0
var space_below := 7.0
var label: String
var lines := PackedStringArray()

var _item: Dictionary
var _reading: Dictionary
var _icon: KilnHud.Icon
var _hearts := 0
var _label_gap := roundi(LABEL_GAP * KilnText.bulk())
var _scale: int
var _tint: Color


## `room` is the width at which long text is wrapped.
func _init(item: Dictionary, reading: Dictionary, view: KilnView, screen: Vector2, room: float) -> void:
	_item = item
	_reading = reading
	_scale = item.size
	index = reading.index
	label = reading.label
	_icon = _find_icon(view)
	_tint = item.color if item.color else KilnUi.color({"boss": "bad", "bar": "good"}.get(item.kind, "text"))
	var text: String = reading.get("text", "")
	if item.kind == "label":
		text = label
		label = ""
	elif reading.has("hearts"):
		padding = 0
		headroom = 0
		_hearts = reading.hearts if reading.hearts <= MAX_HEARTS else 0
		text = "%d/%d" % [reading.full, reading.hearts] if reading.hearts > MAX_HEARTS else ""
	label = KilnText.shortened(label, room / 2)
	if label and not _has_leading_icon():
		padding = 6 if item.beside else 2
	if item.kind == "boss":
		size = Vector2(roundf(minf(BOSS_BAR, screen.x * 0.6)), KilnText.line_height() + BAR_HEIGHT + BAR_FRAME)
		headroom = 0
	elif item.kind == "bar":
		size.x = _lead() + minf(item.width, maxf(room - _lead(), 8)) + 2 * BAR_FRAME + 2
	elif reading.has("hearts") and text.is_empty():
		size.x = _lead() + _hearts * _heart_step()
	else:
		_measure_text(text, room if item.kind in ["label", "value"] else INF)


func draw(canvas: CanvasItem) -> void:
	if _item.kind == "boss":
		_draw_boss(canvas)
		return
	var at := position.floor()
	# Pictures keep level with the middle of the first line, and text with them.
	at.y += floori(maxi(KilnText.growth(_scale), 0) / 2.0)
	if _has_leading_icon():
		var centre := Vector2(padding + _icon.width / 2, 5.5) if _scale == 1 else Vector2(2.5 + _icon.width / 2, 8)
		KilnUi.draw_centered(canvas, _icon.texture, at + centre + _icon.offset)
	var pen := at + Vector2(_lead(), 0)
	if label:
		var before := Vector2(-_label_gap, (2 if _scale == 1 else 8) - floori(KilnText.growth() / 2.0))
		KilnText.draw(canvas, label, pen + before, KilnUi.color("dim"), 1, KilnText.RIGHT)
	for heart in _hearts:
		_draw_heart(canvas, pen + Vector2(heart * _heart_step(), 0), heart < _reading.full)
	if _item.kind == "bar":
		var length := size.x - _lead() - 2 * BAR_FRAME - 2
		_draw_bar(canvas, Rect2(pen + Vector2.ONE * BAR_FRAME, Vector2(length, BAR_HEIGHT)))
	var pops: bool = _reading.get("pops", false)
	pen.y += (2 if _scale == 1 else 1) - int(pops) - floori(KilnText.growth(_scale) / 2.0)
	KilnText.draw_lines(canvas, lines, pen, KilnUi.color("accent") if pops else _tint, _scale, KilnText.LEFT)


func _find_icon(view: KilnView) -> KilnHud.Icon:
	if KilnUi.has_icon(_reading.icon):
		return KilnHud.Icon.new(_reading.icon)
	if _reading.has("hearts"):
		return KilnHud.Icon.new("heart")
	if label and _item.kind != "boss":
		return null
	if _reading.has("held"):
		return view.item_icon(_reading.held)
	if _item.kind == "lives":
		return view.life_icon()
	return KilnHud.Icon.new(STOCK_ICONS[_item.kind]) if STOCK_ICONS.has(_item.kind) else null


func _has_leading_icon() -> bool:
	return _icon != null and _reading.get("hearts", INF) > MAX_HEARTS


## The width of what comes before the value.
func _lead() -> float:
	var icon := _icon.width + (2 if _scale == 1 else 4) if _has_leading_icon() else 0.0
	return padding + icon + (KilnText.width(label) + _label_gap if label else 0)


func _heart_step() -> float:
	return maxf(_icon.width, maxi(HEART_STEP, KilnText.width("♥") + 2 if _item.color else 0))


func _measure_text(text: String, room: float) -> void:
	lines = KilnText.wrap_lines(text, maxf(room - _lead(), 40), _scale).slice(0, MAX_LINES)
	size.x = _lead() + KilnText.widest(lines, _scale) + (2 if _scale == 1 else 1)
	size.y = maxi(KilnText.height(lines, _scale) + 4, HEIGHT)
	if _scale > 1:
		headroom = 0
		space_below = 2


func _draw_heart(canvas: CanvasItem, at: Vector2, is_full: bool) -> void:
	if _reading.icon in ["", "heart"] and not _item.color:
		canvas.draw_texture(KilnUi.icon("heart" if is_full else "heart_empty"), at)
		return
	# A colour needs a white heart to tint, and the font has one.
	if _reading.icon in ["", "heart"]:
		var pen := at + Vector2(2, 2 - floori(KilnText.growth() / 2.0))
		KilnText.draw(canvas, "♥", pen, _tint if is_full else KilnUi.color("faint"))
	else:
		KilnUi.draw_centered(
			canvas, _icon.texture, at + Vector2(_heart_step() / 2, 5.5), Color.WHITE if is_full else EMPTY_TINT
		)


func _draw_boss(canvas: CanvasItem) -> void:
	var title: String = label if label else _reading.title
	KilnText.draw(canvas, title, position + Vector2(size.x / 2, 0), KilnUi.color("text"), 1, KilnText.CENTER)
	var box := Rect2((position + Vector2(0, KilnText.line_height())).round(), Vector2(size.x, BAR_HEIGHT))
	_draw_bar(canvas, box)
	KilnUi.draw_centered(canvas, _icon.texture, box.position + Vector2(-6, BAR_HEIGHT / 2.0))


func _draw_bar(canvas: CanvasItem, box: Rect2) -> void:
	var filled := (box.size * Vector2(_reading.share, 1)).ceil()
	canvas.draw_rect(box.grow(3), KilnUi.color("ink"))
	canvas.draw_rect(box.grow(2), KilnUi.color("dim"))
	canvas.draw_rect(box.grow(1), KilnUi.color("ink"))
	canvas.draw_rect(
		Rect2(box.position, (box.size * Vector2(_reading.get("trail", 0), 1)).ceil()), KilnUi.color("text")
	)
	canvas.draw_rect(Rect2(box.position, filled), _tint)
	canvas.draw_rect(Rect2(box.position, Vector2(filled.x, 1)), KilnUi.color("text", 0.4))
	for mark: float in _reading.get("marks", []):
		var at := box.position + Vector2(roundf(box.size.x * mark), 0)
		canvas.draw_rect(Rect2(at, Vector2(1, box.size.y)), KilnUi.color("ink"))
