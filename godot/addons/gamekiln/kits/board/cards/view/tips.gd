class_name KilnDeckTips
extends RefCounted
## The explanations beside what has the focus, and the arrow of a card that is being aimed.

const WIDTH := 140.0
const PADDING := 6.0
const GAP := 4.0
const ARROW_BEADS := 16

var _table: KilnDeckTable
var _pen: KilnDeckPen
## The focus and the run for which the panels were laid out.
var _laid_for := []
var _panels: Array[Dictionary] = []


func _init(table: KilnDeckTable, pen: KilnDeckPen) -> void:
	_table = table
	_pen = pen


## With no stacks, as it is printed.
static func of_status(status: String, stacks := 0, bearer: KilnFighter = null) -> Dictionary:
	var face: Dictionary = World.faces.status(status, stacks, bearer)
	if stacks == 0:
		face.parts = World.rules.catalog.statuses[status].parts
	return face.merged({"icon": "status/" + status})


## One of the game's own ideas, which has a word and a word that explains it.
static func of_word(word: String, icon := "") -> Dictionary:
	return {"title": KilnUi.word(word), "parts": [[KilnUi.word("about_" + word), "plain"]], "icon": icon}


static func of_item(kind: String, item: String) -> Array:
	var face: Dictionary = World.faces.call(kind, item)
	return [face] + _terms(face)


static func of_card(face: Dictionary) -> Array:
	var rows := ([face] if KilnDeckCard.is_cramped(face) else []) + _terms(face)
	for flag: String in ["exhaust", "retain", "ethereal", "innate"]:
		if World.rules.catalog.cards[face.name].cells[flag]:
			rows.append({"title": KilnUi.word("text_is_" + flag), "parts": [[KilnUi.word("about_" + flag), "plain"]]})
	return rows


## The statuses, cards, relics and potions that a text names.
static func _terms(face: Dictionary) -> Array:
	var catalog: KilnCardCatalog = World.rules.catalog
	var named: Array = face.parts.filter(func(part: Array) -> bool: return part[1] == "keyword")
	named = named.map(func(part: Array) -> String: return part[0])
	var rows := []
	for table: Dictionary in [catalog.statuses, catalog.cards, catalog.relics, catalog.potions]:
		for row: KilnCardRow in table.values():
			if row.title in named and row.title != face.title:
				var is_status := is_same(table, catalog.statuses)
				rows.append(of_status(row.name) if is_status else {"title": row.title, "parts": row.parts})
	return rows


func paint() -> void:
	var controls := _table.controls
	var spot := controls.focused()
	if controls.aiming:
		_paint_arrow()
	elif spot and spot.tips.is_valid() and not controls.dragging:
		if _laid_for != [spot.id, _table.show.run, _table.screen_age > 0.1] or _table.show.is_behind():
			_laid_for = [spot.id, _table.show.run, _table.screen_age > 0.1]
			_panels.assign(spot.tips.call().map(_laid_out))
		_paint_panels(
			spot.shunned if spot.shunned else spot.lifted if spot.lifted else spot.rect, spot.rect.get_center().x
		)


func _laid_out(row: Dictionary) -> Dictionary:
	var inset := 18.0 if row.get("icon") else 0.0
	var width := WIDTH * KilnText.bulk() * (1.8 if row.get("text", "").length() > 200 else 1.0)
	var titles := KilnText.wrap_lines(row.title, width - 2 * PADDING - inset)
	var lines := KilnDeckPen.wrap_parts(row.parts, width - 2 * PADDING)
	var head := titles.size() * KilnText.line_height() + 1
	var height := head + lines.size() * KilnDeckPen.line_height() + 2 * PADDING - (3 if lines else 6)
	var extent := Vector2(width if lines else KilnText.widest(titles) + 2 * PADDING + inset, height)
	return {"titles": titles, "lines": lines, "icon": row.get("icon", ""), "inset": inset, "head": head, "size": extent}


## In a column at whichever side has room, or else above. What is too long for one column goes on in the next.
func _paint_panels(near: Rect2, middle: float) -> void:
	var screen := _table.room().grow(-3)
	var extent := Vector2(0, -GAP)
	for panel in _panels:
		extent = Vector2(maxf(extent.x, panel.size.x), extent.y + panel.size.y + GAP)
	var way := 1 if near.end.x + GAP + extent.x <= screen.end.x else -1
	var at := Vector2(near.end.x + GAP if way > 0 else near.position.x - GAP - extent.x, near.position.y)
	if at.x < screen.position.x or near.end.y <= screen.position.y + 24:
		at.x = clampf(middle - extent.x / 2, screen.position.x, screen.end.x - extent.x)
		at.y = near.position.y - GAP - extent.y if near.position.y - extent.y > screen.position.y else near.end.y + GAP
	var top := maxf(minf(at.y, screen.end.y - extent.y), screen.position.y)
	at.y = top
	for panel in _panels:
		if at.y > top and at.y + panel.size.y > screen.end.y + 1:
			at = Vector2(at.x + (extent.x + GAP) * (1 if at.x < screen.size.x / 2 else -1), top)
		at = at.round()
		_pen.panel(Rect2(at, panel.size))
		_pen.icon(panel.icon, at + Vector2(PADDING + 6, PADDING + 4))
		var corner := at + Vector2.ONE * PADDING
		KilnText.draw_lines(
			_pen.canvas, panel.titles, corner + Vector2(panel.inset, 0), KilnDeckPen.GOLD, 1, KilnText.LEFT
		)
		_pen.toned(panel.lines, corner + Vector2(0, panel.head))
		at.y += panel.size.y + GAP


func _paint_arrow() -> void:
	var controls := _table.controls
	var from := _table.hand.place_of(controls.aiming)
	from = from if from.is_finite() else controls.find(controls.aiming).rect.get_center()
	var target := controls.target()
	var to := controls.pointer if controls.is_pointing() else _table.stage.middle(target)
	if from.distance_to(to) < 24:
		return
	var bend := Vector2(lerpf(from.x, to.x, 0.1), maxf(minf(to.y, from.y) - minf(absf(to.x - from.x) * 0.3, 50), 30))
	var color := Color("ff4a5c") if target >= 0 else Color("e8e4f8")
	var drift := fmod(_table.age * 2.5, 1)
	for index in ARROW_BEADS + 1:
		var along := minf((index + drift) / (ARROW_BEADS + 0.6), 1) if index < ARROW_BEADS else 1.0
		var at := from.lerp(bend, along).lerp(bend.lerp(to, along), along)
		var heading := (bend - from).lerp(to - bend, along).angle()
		var length := 17.0 if index == ARROW_BEADS else 5.5 + along * 4
		for layer: Array in [[2.2, KilnDeckPen.INK], [0.0, color], [-length * 0.45, color.lightened(0.5)]]:
			_pen.canvas.draw_set_transform(at, heading, Vector2.ONE * (length + layer[0]))
			var head := PackedVector2Array(
				[Vector2(0.7, 0), Vector2(-0.7, 0.8), Vector2(-0.35, 0), Vector2(-0.7, -0.8)]
			)
			_pen.canvas.draw_colored_polygon(head, layer[1])
	_pen.canvas.draw_set_transform(Vector2.ZERO)
