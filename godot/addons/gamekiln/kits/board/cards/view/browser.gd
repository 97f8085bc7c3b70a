class_name KilnDeckBrowser
extends RefCounted
## Pages of cards: the deck or a pile to look through, or the deck to pick one from. Like cards lie together.

const CELL := KilnDeckCard.SIZE + Vector2(8, 8)

var page := 0

var _table: KilnDeckTable
var _pen: KilnDeckPen


func _init(table: KilnDeckTable) -> void:
	_table = table
	_pen = table.pen


## The cards are sorted, so the draw pile does not give away its order.
func paint_pile(pile: String) -> void:
	var run := _table.show.run
	var cards: Array = (
		Array(run.deck) if pile == "deck" else Array(run.get(pile)).map(func(id: int) -> String: return run.cards[id])
	)
	_paint("%s (%d)" % [KilnUi.word(pile), cards.size()], cards, {})


func paint_pick() -> void:
	var run := _table.show.run
	var moves := {}
	for index in run.offers.size():
		moves.get_or_add(run.deck[run.offers[index].index], index)
	var cards := run.offers.map(func(offer: Dictionary) -> String: return run.deck[offer.index])
	_paint(KilnUi.word("pick_" + run.picking), cards, moves)
	if KilnCardGame.DONE in _table.controls.allowed():
		_table.way_out("back", _table.controls.send.bind(KilnCardGame.DONE), "back")


func _paint(title: String, cards: Array, moves: Dictionary) -> void:
	var room := _table.room()
	_table.shade(0.78)
	_pen.heading(title, Vector2(room.size.x / 2, room.position.y + 15), room.size.x - 16)
	room = room.grow_individual(-6, -30, -6, -32)
	var copies := {}
	for card: String in cards:
		copies[card] = copies.get(card, 0) + 1
	copies.sort()
	var grid := (room.size / CELL).floor().maxf(1)
	var each_page := int(grid.x * grid.y)
	var pages := ceili(float(copies.size()) / each_page)
	page = clampi(page, 0, maxi(pages - 1, 0))
	var shown := copies.keys().slice(page * each_page, (page + 1) * each_page)
	var used := Vector2(minf(copies.size(), grid.x), minf(ceilf(copies.size() / grid.x), grid.y))
	for index in shown.size():
		var cell := Vector2(index % int(grid.x), floorf(index / grid.x))
		var at := (room.get_center() + (cell - (used - Vector2.ONE) / 2) * CELL).round()
		_paint_card(shown[index], at, copies[shown[index]], moves.get(shown[index], -1))
	if shown.is_empty():
		_pen.label(KilnUi.word("no_cards"), room.get_center(), KilnDeckPen.DIM)
	if pages > 1:
		var at := Vector2(minf(room.get_center().x, room.end.x - 140), room.end.y + 14)
		_pen.label("%d/%d" % [page + 1, pages], at)
		for way: int in [-1, 1]:
			var turn := func() -> void: page = posmod(page + way, pages)
			_table.button(
				"page:%d" % way,
				Rect2(at + Vector2(way * 36 - 16, -11), Vector2(32, 22)),
				"←" if way < 0 else "→",
				Color("4a4480"),
				turn
			)


func _paint_card(card: String, at: Vector2, copies: int, move: int) -> void:
	var id := "offer:%d" % move if move >= 0 else "look:" + card
	var focused := _table.is_focused(id)
	var face := _table.show.face(card)
	var previews: bool = focused and move >= 0 and _table.show.run.picking == "upgrade"
	var shown := _table.show.face(card + "+") if previews else face
	_table.lay(
		"browsed " + card,
		shown,
		at - Vector2(0, 3 * int(focused)),
		KilnDeckPen.GOLD if focused else Color.TRANSPARENT,
		false,
		copies
	)
	var tips := func() -> Array:
		var before := face.merged({"title": "%s (%s)" % [face.title, face.cost_text]}, true)
		return ([before] if previews else []) + KilnDeckTips.of_card(shown)
	var spot := _table.spot(id, Rect2(at - KilnDeckCard.SIZE / 2, KilnDeckCard.SIZE), Callable(), tips)
	spot.primary = true
	spot.careful = true
	if move >= 0:
		spot.act = _table.controls.send.bind(move)
