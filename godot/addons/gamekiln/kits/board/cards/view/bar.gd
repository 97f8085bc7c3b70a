class_name KilnDeckBar
extends RefCounted
## The strip along the top: health, gold, potions, relics, the floor, the map, the deck and pause.

const HEIGHT := 24.0
const SLOT := 22.0
const POTION_SLOTS := 3

var _table: KilnDeckTable
var _pen: KilnDeckPen
## By relic, the table's age when it last acted.
var _flashed: Dictionary[String, float] = {}
var _gold_at := 0.0
var _potions_at := 0.0
var _where_at := 0.0


func _init(table: KilnDeckTable) -> void:
	_table = table
	_pen = table.pen


func foot() -> float:
	return HEIGHT + (SLOT + 2 if _table.is_upright() else 0.0)


func health_place() -> Vector2:
	return Vector2(44, HEIGHT + 34)


func deck_place() -> Vector2:
	return Vector2(_table.size.x - 50, HEIGHT / 2)


func potion_place(index: int) -> Vector2:
	return Vector2(_potions_at + index * SLOT, HEIGHT / 2)


func flash(relic: String) -> void:
	_flashed[relic] = _table.age


func count_gold(amount: int) -> void:
	_table.effects.number("%+d" % amount, Vector2(_gold_at + 20, HEIGHT + 34), KilnDeckPen.GOLD)
	_table.sound("coin", 1.0 if amount > 0 else 0.8)


## A relic or a potion has been gained.
func welcome(kind: String, gained: String) -> void:
	var run := _table.show.run
	var from := _table.controls.last_taken(_table.room().get_center())
	var to := (
		_relic_place(run.relics.size(), run.relics.size() + 1) if kind == "relic" else potion_place(run.potions.size())
	)
	_table.effects.fling("%s/%s" % [kind, gained], from, to)
	_table.effects.caption(World.faces.call(kind, gained).title, from, KilnDeckPen.GOLD, "%s/%s" % [kind, gained])
	_table.sound("powerup" if kind == "relic" else "potion")


func paint() -> void:
	var run := _table.show.run
	var width := _table.size.x
	var middle := HEIGHT / 2
	_table.draw_rect(Rect2(-8, -8, width + 16, HEIGHT + 9), KilnDeckPen.INK)
	_table.draw_rect(Rect2(-8, -8, width + 16, HEIGHT + 7), KilnDeckPen.PANEL)
	_table.draw_rect(Rect2(-8, HEIGHT - 1, width + 16, 1), KilnDeckPen.EDGE)
	var hero := _table.stage.hero
	var gap := 4.0 if _table.is_upright() else 14.0
	_gold_at = _figure("health", "%d/%d" % [hero.health, hero.max_health], 4, KilnDeckPen.RED.lightened(0.3)) + gap
	_potions_at = _figure("gold", str(_table.show.gold), _gold_at, KilnDeckPen.GOLD) + gap + SLOT / 2
	for index in POTION_SLOTS if World.rules.catalog.potions else 0:
		_paint_potion(index, run.potions[index] if index < run.potions.size() else "")
	var where := KilnUi.word(
		"act_floor" if run.act > 1 else "floor", {"act": run.act, "floor": run.row + 1, "floors": run.map.size()}
	)
	where = KilnText.shortened(where, width / 4)
	_where_at = width - 100 - KilnText.width(where)
	if run.row >= 0 and not _table.is_upright():
		_pen.label(where, Vector2(width - 96, middle), KilnDeckPen.DIM, KilnText.RIGHT)
	_tool("map", Vector2(width - 78, middle), _table.look_into.bind("map"))
	_tool("deck", deck_place(), _table.look_into.bind("deck"))
	_pen.label(str(run.deck.size()), deck_place() + Vector2(9, 4), Color.WHITE, KilnText.LEFT)
	KilnUi.draw_centered(_table, KilnUi.icon("pause"), Vector2(width - 13, middle))
	_mark(_table.spot("bar:pause", Rect2(width - 25, 0, 24, HEIGHT), Game.set_paused.bind(true)))
	for index in run.relics.size():
		var relic: String = run.relics[index]
		var at := _relic_place(index, run.relics.size())
		_pen.icon("relic/" + relic, at, 1 + maxf(0.7 - (_table.age - _flashed.get(relic, -1.0)) * 2, 0))
		var tips := func() -> Array: return KilnDeckTips.of_item("relic", relic)
		_mark(_table.spot("relic:%d" % index, Rect2(at, Vector2.ZERO).grow(SLOT / 2), Callable(), tips))


## In the strip as far as there is room, and then under it, clear of the headings.
func _relic_place(index: int, count: int) -> Vector2:
	var first := potion_place(POTION_SLOTS if World.rules.catalog.potions else 0).x + 8
	var above := 0 if _table.is_upright() else maxi(floori((_where_at - first + SLOT / 2) / SLOT), 0)
	if index < above:
		return Vector2(first + index * SLOT, HEIGHT / 2)
	var span := _table.size.x - 28 if _table.is_upright() else _table.size.x / 2 - 120
	return Vector2(14 + roundf((index - above) * minf(SLOT, span / maxi(count - above - 1, 1))), HEIGHT + 14)


## An icon and a number. Gives their right end.
func _figure(word: String, text: String, left: float, tint: Color) -> float:
	_pen.icon(word, Vector2(left + 8, HEIGHT / 2))
	_pen.label(text, Vector2(left + 19, HEIGHT / 2), tint, KilnText.LEFT)
	return left + 19 + KilnText.width(text)


func _paint_potion(index: int, potion: String) -> void:
	var at := potion_place(index)
	_pen.oval(at, Vector2(9, 9), KilnDeckPen.INK)
	if potion:
		var id := "potion:%d" % index
		_pen.icon("potion/" + potion, at)
		var tips := func() -> Array: return KilnDeckTips.of_item("potion", potion)
		var spot := _table.spot(id, Rect2(at, Vector2.ZERO).grow(SLOT / 2), _table.controls.take_up.bind(id), tips)
		spot.careful = true
		_mark(spot)


func _tool(action: String, at: Vector2, act: Callable) -> void:
	_pen.icon(action, at)
	var key := KilnBindings.shown(action, _table.presentation.device == "gamepad")
	var title := KilnUi.word(action) + (" (%s)" % key if key and _table.presentation.device != "touch" else "")
	var tips := func() -> Array: return [] if _table.presentation.device == "touch" else [{"title": title, "parts": []}]
	_mark(_table.spot("bar:" + action, Rect2(at.x - 13, 0, 26, HEIGHT), act, tips))


func _mark(spot: KilnDeckTable.Spot) -> void:
	if _table.is_focused(spot.id) or _table.controls.aiming == spot.id:
		_pen.brackets(spot.rect.grow(-1), KilnDeckPen.GOLD)
