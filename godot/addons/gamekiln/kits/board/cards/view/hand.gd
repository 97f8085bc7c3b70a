class_name KilnDeckHand
extends RefCounted
## The cards in hand and in flight, the piles, the energy and the button that ends the turn.

const CARD := KilnDeckCard.SIZE
## What is kept free at each side of the fan, on a wide screen.
const SIDE := 80.0
const TILT := 0.045
const RATE := 16.0
const FLIGHT_TIME := 0.32
## A card that is gained, changed or made is held up for this long before it goes where it belongs.
const HELD_UP := 0.55
const PLAYABLE := Color("5fe0ff")

var energy := 0

var _table: KilnDeckTable
var _pen: KilnDeckPen
var _held: Array[Loose] = []
var _flying: Array[Loose] = []
var _counts: Dictionary[String, int] = {"draw_pile": 0, "discard_pile": 0, "exhausted": 0}
## By pile, and for `energy`: the table's age when it last changed.
var _bumped: Dictionary[String, float] = {}
var _keys := 0
var _moving := false


class Loose:
	var key: String
	var id := -1
	var card: String
	var at: Vector2
	var angle := 0.0
	var zoom := 0.2
	## Where it is flying: a pile, `deck`, `played`, `hero` or `gone`.
	var goal := ""
	var from: Vector2
	## Seconds in flight. Below zero, it is still being held up.
	var age := 0.0


func _init(table: KilnDeckTable) -> void:
	_table = table
	_pen = table.pen


func clear() -> void:
	_held = []
	_flying = []


func follow(run: KilnCardRun) -> void:
	var before := _held
	_held = []
	for id: int in run.hand if run.enemies else []:
		var found := before.filter(func(each: Loose) -> bool: return each.id == id)
		_held.append(found[0] if found else _new_card(id, run.cards[id], _pile_place("draw_pile")))
		_held[-1].card = run.cards[id]
	# A card stays in play while the player picks others for it.
	for each in _flying:
		if each.goal == "played" and run.screen != "pick":
			_send(each, "gone")
	for pile in _counts:
		_counts[pile] = run.get(pile).size()
	energy = run.energy


## Is at once where it was going.
func arrive() -> void:
	for each in _held:
		each.zoom = 0


## Puts all the cards back in the draw pile, for a fight that is about to be dealt.
func gather(run: KilnCardRun) -> void:
	_held = []
	_counts = {"draw_pile": run.deck.size(), "discard_pile": 0, "exhausted": 0}


func is_moving() -> bool:
	return _moving or _flying.any(func(each: Loose) -> bool: return each.goal != "played")


## The top of the cards at rest. A card that is let go above it is played.
func rest_top() -> float:
	var foot := _table.room().end.y
	return foot - CARD.y - 62 if _table.is_upright() else maxf(_table.stage.ground() + 38, foot - CARD.y - 5)


func place_of(id: String) -> Vector2:
	for each in _held:
		if id == "card:%d" % each.id:
			return each.at - Vector2(0, CARD.y / 2)
	return Vector2.INF


func play(event: Dictionary) -> void:
	var middle := _table.room().get_center() - Vector2(0, 24)
	match event.what:
		"drawn":
			_count("draw_pile", -1)
			_held.append(_new_card(event.id, event.card, _pile_place("draw_pile")))
			_table.sound("card_draw", 0.9 + _held.size() * 0.05)
		"played":
			_move(event.id, "played")
			_table.sound("card_play")
		"discarded":
			_move(event.id, "discard_pile")
		"exhausted":
			_move(event.id, "exhausted")
			_table.sound("dash", 0.6)
		"spent":
			_move(event.id, "hero")
		"shuffled":
			_counts["draw_pile"] = event.count
			_counts["discard_pile"] = 0
			for index in mini(event.count, 7):
				_table.effects.fling("back", _pile_place("discard_pile"), _pile_place("draw_pile"), index * 0.04)
			_table.sound("shuffle")
		"created" when event.pile == "hand":
			_held.append(_new_card(event.id, event.card, middle))
		"created":
			_hold_up(event.card, middle, {"draw": "draw_pile", "discard": "discard_pile"}.get(event.pile, "deck"))
		"energy":
			energy = event.energy
			_bumped["energy"] = _table.age
		"gained":
			_hold_up(
				event.name, _table.controls.last_taken(middle), "deck", 0.1 if _table.rooms.offers_cards() else HELD_UP
			)
			_table.sound("card_play")
		"removed":
			_hold_up(event.card, middle, "gone")
			_table.sound("dash", 0.6)
		"upgraded":
			_hold_up(event.card.trim_suffix("+") + "+", middle, "deck")
			_table.effects.sparks(middle, KilnDeckPen.GOLD, 40, 200)
			_table.sound("clang", 1.3)


func advance(delta: float) -> void:
	var share := 1 - exp(-RATE * delta)
	_moving = false
	for index in _held.size():
		var each := _held[index]
		var pose := _pose(index)
		var part := share if each.zoom else 1.0
		each.at = each.at.lerp(pose[0], part).move_toward(pose[0], 20 * delta)
		each.angle = move_toward(lerpf(each.angle, pose[1], part), pose[1], 0.1 * delta)
		each.zoom = move_toward(lerpf(each.zoom, pose[2], part), pose[2], 0.3 * delta)
		_moving = _moving or (each.at != pose[0] and not _table.controls.dragging)
	for each: Loose in _flying.duplicate():
		each.age += delta
		_fly(each, share)


func paint() -> void:
	_paint_corners()
	var last: Loose = null
	var step := _step()
	for index in _held.size():
		var each := _held[index]
		var id := "card:%d" % each.id
		var move := move_for(each.id)
		var corner := Vector2(_rest_x(index) - CARD.x / 2, rest_top())
		var strip := Vector2(step if index < _held.size() - 1 else CARD.x, CARD.y + 8)
		var tips := func() -> Array: return KilnDeckTips.of_card(_table.show.face(each.card, true))
		var spot := _table.spot(id, Rect2(corner, strip), _table.controls.take_up.bind(id), tips)
		spot.primary = move >= 0
		spot.careful = true
		spot.lifted = Rect2(each.at - CARD * each.zoom / 2, CARD * each.zoom)
		if id == _raised():
			last = each
		else:
			_lay(each, Color(PLAYABLE, 0.6) if move >= 0 else Color.TRANSPARENT)
	if last:
		_lay(last, KilnDeckPen.GOLD if move_for(last.id) >= 0 else Color.TRANSPARENT)


func paint_flying() -> void:
	for each in _flying:
		var card := _table.lay(each.key, _table.show.face(each.card, each.id >= 0), each.at)
		card.rotation = each.angle
		card.scale = Vector2.ONE * each.zoom
		if each.goal in ["gone", "exhausted"] and each.age > 0:
			card.modulate = Color(2, 1.3, 0.8, 1 - each.age / FLIGHT_TIME)


## A fan of the game's cards, at the foot of the title screen.
func paint_title() -> void:
	var cards: Array = Game.main.own["showcase"]
	for index in cards.size():
		var aside := index - (cards.size() - 1) / 2.0
		var top := _table.size.y * 0.63 if _table.size.y >= 340 else _table.size.y - 62
		var at := Vector2(
			_table.size.x / 2 + aside * minf(90, _table.size.x / 6),
			maxf(top, _table.size.y - 136) + CARD.y / 2 + aside * aside * 4
		)
		_table.lay("title%d" % index, _table.show.face(cards[index]), at).rotation = aside * _tilt() * 2


## The move that plays or picks the card, at the first enemy that it can be if `target` is none; or -1.
func move_for(id: int, target := -1) -> int:
	var run: KilnCardRun = World.run
	var place := run.hand.find(id)
	if place < 0 or _table.show.is_locked():
		return -1
	if run.screen == "pick":
		return run.offers.find_custom(func(offer: Dictionary) -> bool: return offer.index == place)
	var slot := target if target >= 0 else _table.stage.living()[0].slot if _table.stage.living() else 0
	var move: int = KilnCardGame.card_move(place, slot if _table.show.face(run.cards[id]).aimed else 0)
	return move if move in _table.controls.allowed() else -1


func _lay(each: Loose, glow: Color) -> void:
	var controls := _table.controls
	var living := _table.stage.living()
	var target := living[0].slot if living.size() == 1 else controls.target() if each.key == _raised_key() else -1
	var face := _table.show.face(each.card, true, target)
	var card := _table.lay(each.key, face, each.at, glow, face.cost > energy)
	card.rotation = each.angle
	card.scale = Vector2.ONE * each.zoom
	if not (glow.a or _table.show.is_locked()):
		card.modulate = Color(0.78, 0.76, 0.84)


func _raised() -> String:
	return (
		_table.controls.aiming
		if _table.controls.aiming
		else _table.controls.focus if GameState.phase == "playing" else ""
	)


func _raised_key() -> String:
	var found := _held.filter(func(each: Loose) -> bool: return "card:%d" % each.id == _raised())
	return found[0].key if found else ""


func _step() -> float:
	var span := _table.size.x - CARD.x - 2 * (10.0 if _table.is_upright() else SIDE)
	return minf(CARD.x + 3, span / maxi(_held.size() - 1, 1))


## In a window too small to enlarge them, tilted letters would break up.
func _tilt() -> float:
	return TILT if _table.presentation.grid.ui_scale > 1 else 0.0


func _rest_x(index: int) -> float:
	return roundf(_table.size.x / 2 + (index - (_held.size() - 1) / 2.0) * _step())


## Where a card in hand belongs, its angle and its size.
func _pose(index: int) -> Array:
	var controls := _table.controls
	var aside := (index - (_held.size() - 1) / 2.0) * _step() / CARD.x
	var at := Vector2(_rest_x(index), rest_top() + CARD.y / 2 + roundf(aside * aside * 1.6))
	var raised := _held.find_custom(func(each: Loose) -> bool: return "card:%d" % each.id == _raised())
	if raised != index:
		at.x += 0.0 if raised < 0 else roundf(signf(index - raised) * 16 / absi(index - raised))
		return [at, aside * _tilt(), 1.0]
	if controls.dragging and not controls.aiming:
		return [controls.pointer, clampf((controls.pointer.x - _held[index].at.x) * 0.01, -0.3, 0.3), 1.0]
	# By a whole number of the window's pixels to each of the card's.
	var times := _table.presentation.grid.ui_scale
	var zoom := 1.0 if controls.aiming or times < 3 or _table.size.y < 340 else 1.0 + 1.0 / times
	var foot := minf(rest_top() + CARD.y - 14 * int(zoom == 1), _table.room().end.y - 3)
	var half := CARD * zoom / 2
	if controls.aiming:
		return [Vector2(at.x, rest_top() + half.y - 10), 0.0, 1.0]
	return [Vector2(clampf(at.x, half.x + 6, _table.size.x - half.x - 3), foot - half.y), 0.0, zoom]


func _new_card(id: int, card: String, at: Vector2) -> Loose:
	var made := Loose.new()
	_keys += 1
	made.key = "loose%d" % _keys
	made.id = id
	made.card = card
	made.at = at
	made.angle = -0.8
	return made


func _hold_up(card: String, at: Vector2, goal: String, seconds := HELD_UP) -> void:
	var waiting := _flying.filter(func(each: Loose) -> bool: return each.age < 0).size()
	var made := _new_card(-1, card, at + Vector2(waiting * 40, 0))
	_flying.append(made)
	_send(made, goal)
	made.angle = 0
	made.zoom = 0.7
	made.age = -seconds


func _move(id: int, goal: String) -> void:
	for each: Loose in _held + _flying:
		if each.id == id and (each in _held or each.goal == "played"):
			_held.erase(each)
			_flying.erase(each)
			_flying.append(each)
			_send(each, goal)
			break
	if goal in _counts:
		_counts[goal] += 1


func _send(each: Loose, goal: String) -> void:
	if goal in ["draw_pile", "discard_pile"] and each.id < 0:
		_counts[goal] += 1
	each.goal = goal
	each.from = each.at
	each.age = 0


func _fly(each: Loose, share: float) -> void:
	var flown := clampf(each.age / FLIGHT_TIME, 0, 1)
	if each.goal == "played" or each.age < 0:
		var picking := _table.show.screen == "pick"
		var stage := Vector2(_table.size.x * 0.42, maxf(_table.stage.ground() - 70, 80))
		each.at = each.at.lerp(stage if each.age >= 0 else each.from, share)
		each.angle = lerpf(each.angle, 0, share)
		each.zoom = lerpf(each.zoom, 1.0 if each.age < 0 or picking else 0.75, share)
	elif each.goal in ["gone", "exhausted"]:
		each.at.y = each.from.y - 24 * flown
		_table.effects.sparks(each.at + Vector2(sin(flown * 40) * 30, 30 - flown * 60), Color("ffa050"), 1, -200)
	else:
		var to := _table.stage.middle(-1) if each.goal == "hero" else _pile_place(each.goal)
		each.at = each.from.lerp(to, flown * flown) - Vector2(0, sin(flown * PI) * 26)
		each.angle = flown * 1.4
		each.zoom = minf(each.zoom, lerpf(1, 0.16, flown))
	if flown >= 1 and each.goal != "played":
		_flying.erase(each)
		_bumped[each.goal] = _table.age


func _count(pile: String, more: int) -> void:
	_counts[pile] = maxi(_counts[pile] + more, 0)
	_bumped[pile] = _table.age


func _pile_place(pile: String) -> Vector2:
	var end := _table.room().end
	var places := {
		"draw_pile": Vector2(24, end.y - 24), "discard_pile": end - Vector2(24, 24), "exhausted": end - Vector2(56, 18)
	}
	return places.get(pile, _table.bar.deck_place())


func _swell(what: String) -> float:
	return 1 + maxf(0.25 - (_table.age - _bumped.get(what, -1.0)) * 1.5, 0)


func _paint_corners() -> void:
	for pile in _counts:
		if pile != "exhausted" or _counts[pile]:
			_paint_pile(pile)
	var end := _table.room().end
	var upright := _table.is_upright()
	var orb := Vector2(78, end.y - 26) if upright else Vector2(36, end.y - 74)
	_pen.icon("energy", orb, _swell("energy"), Color.WHITE if energy else Color(0.55, 0.5, 0.65))
	_pen.label(str(energy), orb - Vector2(0, 1), Color.WHITE if energy else KilnDeckPen.RED, KilnText.CENTER, INF, 2)
	_pen.label("/%d" % _table.show.run.max_energy, orb + Vector2(15, 15), KilnDeckPen.GOLD)
	_table.spot(
		"energy",
		Rect2(orb, Vector2.ZERO).grow(20),
		Callable(),
		func() -> Array: return [KilnDeckTips.of_word("energy")]
	)
	var run := _table.show.run
	if run.screen == "pick":
		var prompt := KilnUi.word("pick_" + run.picking)
		_table.draw_rect(Rect2(0, _table.bar.foot() + 2, end.x, 26), Color(KilnDeckPen.INK, 0.7))
		_pen.heading(prompt, Vector2(end.x / 2, _table.bar.foot() + 15), end.x - 16)
	if run.screen == "pick" and not KilnCardGame.DONE in _table.controls.allowed():
		return
	var text := KilnUi.word("skip" if run.screen == "pick" else "end_turn")
	var width := clampf(KilnText.width(text) + 16, 66, 110)
	var box := (
		Rect2(end.x / 2 - 44, end.y - 40, maxf(width, 96), 28)
		if upright
		else Rect2(end.x - width - 6, end.y - 84, width, 24)
	)
	var spent := _held.all(func(each: Loose) -> bool: return move_for(each.id) < 0)
	var color := Color("e08a2c").lightened(0.1 + sin(_table.age * 6) * 0.1) if spent else Color("b0552c")
	color = Color("4a4468") if _table.show.is_locked() else color
	_table.button("done", box, text, color, _table.controls.send.bind(KilnCardGame.DONE), "end_turn").primary = spent


func _paint_pile(pile: String) -> void:
	var at := _pile_place(pile)
	var is_small := pile == "exhausted"
	for layer in 1 if is_small else clampi(ceili(_counts[pile] / 3.0), 1, 3):
		var tint := Color(1, 1, 1, 1.0 if _counts[pile] else 0.4)
		_pen.icon("exhausted" if is_small else "back", at - Vector2(layer, layer * 2), _swell(pile), tint)
	var badge := at + (Vector2(8, 8) if is_small else Vector2(12, 14))
	_pen.oval(badge, Vector2(9, 8), KilnDeckPen.INK)
	_pen.oval(badge, Vector2(8, 7), Color("3f6fb8") if pile == "draw_pile" else Color("a8405c"))
	_pen.label(str(_counts[pile]), badge)
	var box := Rect2(at, Vector2.ZERO).grow(12 if is_small else 20)
	_table.spot(pile, box, _table.look_into.bind(pile), func() -> Array: return [KilnDeckTips.of_word(pile)])
	if _table.is_focused(pile):
		_pen.brackets(box.grow(2), KilnDeckPen.GOLD)
