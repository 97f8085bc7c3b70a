class_name KilnDeckRooms
extends RefCounted
## The screens on which offers are taken: rewards, the shop, a rest and events.

const CARD := KilnDeckCard.SIZE
const TILE := Vector2(40, 32)
const REWARD := Vector2(196, 44)
const CHOICE := Vector2(128, 92)
const EVENT_WIDTH := 520.0
## An event that does not fit is drawn smaller.
const SHRINKS: Array[float] = [1.0, 0.75, 0.5]

var _table: KilnDeckTable
var _pen: KilnDeckPen
## The run and the room that the event was laid out for, and then how.
var _laid_for := []
var _event := {}


func _init(table: KilnDeckTable) -> void:
	_table = table
	_pen = table.pen


func offers_cards() -> bool:
	return _table.show.screen in ["reward", "shop"]


func paint() -> void:
	var run := _table.show.run
	var stage := _table.stage
	match run.screen:
		"reward", "shop":
			_paint_wares(run)
		"rest":
			_paint_rest(run)
		"event":
			_paint_event(run)
		_:
			stage.stand("hero/" + GameState.level, Vector2(_table.size.x * 0.22, stage.ground()))
	if KilnCardGame.DONE in _table.controls.allowed() and run == World.run:
		var word := "leave" if run.screen != "reward" else "skip" if run.offers else "continue"
		_table.way_out(word, _table.controls.send.bind(KilnCardGame.DONE))


func _can_take(index: int) -> bool:
	return _table.show.run != World.run or index in _table.controls.allowed()


func _offer(index: int, rect: Rect2, tips := Callable(), careful := true) -> bool:
	var spot := _table.spot("offer:%d" % index, rect, _take.bind(index, rect), tips)
	spot.primary = _can_take(index)
	spot.careful = careful
	return _table.is_focused(spot.id)


func _take(index: int, rect: Rect2) -> void:
	var run := _table.show.run
	if not _can_take(index):
		var offer: Dictionary = run.offers[index]
		var why := "no_gold" if offer.get("price", 0) > run.gold else "no_room" if offer.kind == "potion" else "not_now"
		_table.effects.caption(KilnUi.word(why), rect.get_center(), KilnDeckPen.RED)
	_table.controls.send(index)


func _paint_wares(run: KilnCardRun) -> void:
	var room := _table.room()
	var is_shop := run.screen == "shop"
	var is_treasure := run.room() == "treasure"
	var cards := range(run.offers.size()).filter(func(index: int) -> bool: return run.offers[index].kind == "card")
	var goods := range(run.offers.size()).filter(func(index: int) -> bool: return not index in cards)
	var across := maxi(floori(room.size.x / (CARD.x + 6)), 1) if _table.is_upright() else maxi(cards.size(), 1)
	var row_height := CARD.y + (20 if is_shop else 10)
	var cards_height := ceilf(float(cards.size()) / across) * row_height
	var goods_height := (TILE.y + 18 if is_shop else REWARD.y + 8) * int(not goods.is_empty())
	var top := room.position.y + maxf((room.size.y - cards_height - goods_height - 20) * 0.42, 30)
	_table.shade(0.3)
	var foot := _table.stage.ground() + 10
	var side := maxf(room.size.x * 0.14, 48)
	_table.stage.stand("merchant" if is_shop else "hero/" + GameState.level, Vector2(side, foot + 30 * int(is_shop)))
	if is_treasure:
		_table.stage.stand("treasure", Vector2(room.size.x / 2, foot))
	var title := "room_shop" if is_shop else "room_treasure" if is_treasure else "choose_card" if cards else "rewards"
	_pen.heading(KilnUi.word(title), Vector2(room.size.x / 2, top - 18), room.size.x - 16)
	_paint_cards(run, cards, across, top, row_height)
	_paint_goods(run, goods, top + cards_height, TILE if is_shop else REWARD)
	if _table.show.gold_found and not is_shop:
		var text := "+%d" % _table.show.gold_found
		var middle := Vector2(room.size.x / 2, minf(top + cards_height + goods_height + 11, room.end.y - 12))
		var box := Rect2(middle, Vector2.ZERO).grow(9).grow_individual(KilnText.width(text), 0, KilnText.width(text), 0)
		_pen.slab(box, Color(KilnDeckPen.INK, 0.7))
		_pen.icon("gold", middle - Vector2(KilnText.width(text) / 2.0 + 2, 0))
		_pen.label(text, middle + Vector2(9, 0), KilnDeckPen.GOLD)


func _paint_cards(run: KilnCardRun, cards: Array, across: int, top: float, row_height: float) -> void:
	var width := _table.size.x
	var step := minf(
		CARD.x + (8 if cards.size() > 3 else 20), (width - CARD.x - 10) / maxi(mini(across, cards.size()) - 1, 1)
	)
	var span := CARD.x + step * (mini(across, cards.size()) - 1)
	var order := range(cards.size())
	var raised := cards.find_custom(func(index: int) -> bool: return _table.is_focused("offer:%d" % index))
	var places := order.map(
		func(place: int) -> Vector2:
			var row := floori(float(place) / across)
			var aside := place % across - (mini(cards.size() - row * across, across) - 1) / 2.0
			return Vector2(width / 2 + aside * step, top + row * row_height + CARD.y / 2).round()
	)
	for place: int in order:
		var face := _table.show.face(run.offers[cards[place]].name)
		_offer(cards[place], Rect2(places[place] - CARD / 2, CARD), func() -> Array: return KilnDeckTips.of_card(face))
		_table.spots[-1].shunned = Rect2(places[0].x - CARD.x / 2, places[place].y - CARD.y / 2, span, CARD.y)
		_paint_price(run.offers[cards[place]], places[place] + Vector2(0, CARD.y / 2 + 10))
	if raised >= 0:
		order.append(order.pop_at(raised))
	for place: int in order:
		var offer: Dictionary = run.offers[cards[place]]
		var coming := pow(1 - clampf(_table.screen_age * 3.5 - place * 0.15, 0, 1), 3)
		var at: Vector2 = places[place] + Vector2(0, coming * 60 - 4 * int(place == raised))
		var glow := KilnDeckPen.GOLD if place == raised else Color.TRANSPARENT
		var card := _table.lay("offered%d" % cards[place], _table.show.face(offer.name), at, glow)
		card.scale.x = maxf(1 - coming, 0.01)
		card.modulate = Color.WHITE if _can_take(cards[place]) else Color(0.7, 0.68, 0.76)


## Relics, potions and services. A reward has room for its name, and for its text if that is short.
func _paint_goods(run: KilnCardRun, goods: Array, top: float, extent: Vector2) -> void:
	var is_small := extent == TILE
	var step := minf(extent.x + 12, (_table.size.x - 12) / maxi(goods.size(), 1))
	extent.x = minf(extent.x, step - 6)
	for place in goods.size():
		var offer: Dictionary = run.offers[goods[place]]
		var is_item: bool = offer.kind in ["relic", "potion"]
		var about: Array = [World.faces.call(offer.kind, offer.name)] if is_item else _service(offer)
		var lines := KilnDeckPen.wrap_parts(about[0].parts, extent.x - 38) if not is_small else ([] as Array[Array])
		var says_all := not is_small and (lines.size() + 1) * KilnDeckPen.line_height() <= extent.y - 6
		var middle := _table.size.x / 2 + (place - (goods.size() - 1) / 2.0) * step
		var box := Rect2(Vector2(middle - extent.x / 2, top + 2).round(), extent)
		var tips := func() -> Array:
			return KilnDeckTips.of_item(offer.kind, offer.name).slice(int(says_all)) if is_item else about
		var focused := _offer(goods[place], box, tips)
		_pen.panel(box, KilnDeckPen.GOLD if focused else KilnDeckPen.EDGE)
		var at := box.get_center() if is_small else box.position + Vector2(17, extent.y / 2)
		var tint := Color(1, 1, 1, 1.0 if _can_take(goods[place]) else 0.6)
		_pen.icon("%s/%s" % [offer.kind, offer.name] if is_item else offer.kind, at, 1, tint)
		if not is_small:
			at += Vector2(16, -lines.size() * KilnDeckPen.line_height() * int(says_all) / 2.0)
			_pen.label(about[0].title, at, KilnDeckPen.GOLD, KilnText.LEFT, extent.x - 38)
		if says_all:
			_pen.toned(lines, at + Vector2(0, KilnDeckPen.line_height() - KilnText.capital() / 2.0))
		_paint_price(offer, Vector2(middle, box.end.y + 9))


func _service(offer: Dictionary) -> Array:
	var about := KilnUi.word("about_" + offer.kind, {"amount": offer.get("amount", 0)})
	return [{"title": KilnUi.word("offer_" + offer.kind), "parts": [[about, "plain"]]}]


func _paint_price(offer: Dictionary, at: Vector2) -> void:
	if offer.get("price", 0) > 0:
		var text := str(offer.price)
		var width := KilnText.width(text) + 20.0
		_pen.slab(Rect2(at - Vector2(width / 2, 7), Vector2(width, 14)), Color(KilnDeckPen.INK, 0.75))
		at.x -= (KilnText.width(text) + 3) / 2.0
		_pen.icon("price", at)
		_pen.label(
			text,
			at + Vector2(9, 0),
			KilnDeckPen.GOLD if offer.price <= _table.show.gold else KilnDeckPen.RED,
			KilnText.LEFT
		)


func _paint_rest(run: KilnCardRun) -> void:
	var room := _table.room()
	var upright := _table.is_upright()
	var fire := Vector2(room.size.x * (0.6 if upright else 0.56), _table.stage.ground() + 10).round()
	_table.shade(0.45)
	for ring in 4:
		var radius := 26 + ring * 22 + roundf(sin(_table.age * 7 + ring) * 1.5)
		_pen.oval(fire - Vector2(0, 4), Vector2(radius, radius * 0.3), Color(1, 0.6, 0.2, 0.11))
	_table.stage.stand("hero/" + GameState.level, fire - Vector2(72, 0))
	_table.stage.stand("campfire", fire)
	for ember in 7:
		var rise := fmod(_table.age * 0.5 + ember * 0.143, 1)
		var at := fire + Vector2(sin(ember * 5 + rise * 6) * 10, -30 - rise * 60)
		_table.draw_rect(Rect2(at.round(), Vector2.ONE * (2 - int(rise > 0.5))), Color(1, 0.8 - rise * 0.4, 0.3))
	var middle := Vector2(room.size.x / 2, maxf(fire.y * 0.42, room.position.y + CHOICE.y / 2 + 30))
	_pen.heading(KilnUi.word("room_rest"), middle - Vector2(0, CHOICE.y / 2 + 18), 260)
	var width := minf(CHOICE.x, (room.size.x * (0.96 if upright else 0.6)) / maxi(run.offers.size(), 1) - 10)
	for index in run.offers.size():
		var offer: Dictionary = run.offers[index]
		var at := middle + Vector2((index - (run.offers.size() - 1) / 2.0) * (width + 10), 0)
		var box := Rect2(at - Vector2(width, CHOICE.y) / 2, Vector2(width, CHOICE.y))
		var about: Dictionary = _service(offer)[0]
		var lines := KilnDeckPen.wrap_parts(about.parts, width - 10)
		box.size.y += maxi(lines.size() - 2, 0) * KilnDeckPen.line_height()
		var focused := _offer(index, box, Callable(), false)
		_pen.panel(box, KilnDeckPen.GOLD if focused else KilnDeckPen.EDGE)
		_pen.icon(
			"choice/" + offer.kind,
			at - Vector2(0, 20 + 2 * int(focused)),
			1,
			Color(1, 1, 1, 1.0 if _can_take(index) else 0.4)
		)
		_pen.label(about.title, at + Vector2(0, 11), KilnDeckPen.GOLD, KilnText.CENTER, width - 8)
		_pen.toned(lines, at + Vector2(0, 20), KilnText.CENTER)


func _paint_event(run: KilnCardRun) -> void:
	var room := _table.room().grow_individual(-8, -8 if _table.is_upright() else -28, -8, -8)
	if _laid_for != [run, room]:
		_laid_for = [run, room]
		for shrink in SHRINKS:
			_event = _lay_out_event(run, Vector2(minf(room.size.x, EVENT_WIDTH), room.size.y) / shrink).merged(
				{"shrink": shrink}
			)
			if _event.size.y * shrink <= room.size.y:
				break
	_table.shade(0.3)
	_table.stage.stand("hero/" + GameState.level, Vector2(maxf(room.size.x * 0.14, 48), _table.stage.ground() + 40))
	var corner: Vector2 = (
		room.position + ((room.size - _event.size * _event.shrink) * Vector2(0.5, 0.25)).round().maxf(0)
	)
	var to_table := Transform2D(0, Vector2.ONE * _event.shrink, 0, corner)
	_table.draw_set_transform_matrix(to_table)
	_pen.panel(Rect2(Vector2.ZERO, _event.size))
	_pen.heading(_event.title, Vector2(_event.size.x / 2, 17), _event.size.x - 20)
	_pen.panel(_event.picture.grow(1), KilnDeckPen.GOLD.darkened(0.3))
	_pen.icon("event/" + run.event, _event.picture.get_center())
	_pen.toned(_event.story, _event.story_at, KilnText.LEFT, KilnText.line_height())
	for index: int in _event.options.size():
		var option: Dictionary = _event.options[index]
		var tips := func() -> Array: return KilnDeckTips.of_item("option", run.offers[index].name).slice(1)
		var focused := _offer(index, to_table * option.box, tips, false)
		_pen.button(option.box, "", Color("3c4484") if _can_take(index) else Color("38344c"), focused)
		_pen.toned(option.lines, option.box.position + Vector2(7, 6))
		if not _can_take(index):
			_pen.slab(option.box, Color(KilnDeckPen.PANEL, 0.55))
	_table.draw_set_transform(Vector2.ZERO)


func _lay_out_event(run: KilnCardRun, most: Vector2) -> Dictionary:
	var face: Dictionary = World.faces.event(run.event)
	var picture := Rect2(Vector2(12, 36), _pen.picture("event/" + run.event).get_size())
	var at := Vector2(picture.end.x + 12, picture.position.y + 1)
	if _table.is_upright():
		picture.position.x = roundf((most.x - picture.size.x) / 2)
		at = Vector2(12, picture.end.y + 12)
	var width := most.x - at.x - 12
	var story := KilnDeckPen.wrap_parts(face.parts, width)
	var laid := {"title": face.title, "picture": picture, "story": story, "story_at": at, "options": []}
	at.y += story.size() * KilnText.line_height() + 4
	for offer: Dictionary in run.offers:
		var option: Dictionary = World.faces.option(offer.name)
		var lines := KilnDeckPen.wrap_parts([[option.title, "keyword"]], width - 14)
		lines.append_array(KilnDeckPen.wrap_parts(option.parts, width - 14))
		var box := Rect2(at, Vector2(width, lines.size() * KilnDeckPen.line_height() + 11))
		laid.options.append({"box": box, "lines": lines})
		at.y = box.end.y + 6
	return laid.merged({"size": Vector2(most.x, maxf(at.y + 5, picture.end.y + 12))})
