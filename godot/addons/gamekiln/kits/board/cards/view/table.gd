class_name KilnDeckTable
extends Control
## Draws the screen that the run is on, and notes the spots on it that can be pointed at or chosen.
##
## There are three layers: this control, then the cards, then effects and tips.

const SHAKE := 5.0
const FADE_TIME := 0.22

var presentation: KilnPresentation
var pen: KilnDeckPen
var show: KilnDeckShow
var stage: KilnDeckStage
var hand: KilnDeckHand
var bar: KilnDeckBar
var map: KilnDeckMap
var rooms: KilnDeckRooms
var browser: KilnDeckBrowser
var effects: KilnDeckEffects
var controls: KilnDeckControls
## Those of the last frame, the topmost last.
var spots: Array[Spot] = []
## What is being looked into, over the screen: `deck`, `map`, a pile's name, or nothing.
var opened := ""
## Seconds since the view was made, and since the screen last changed.
var age := 0.0
var screen_age := INF

var _pictures: Dictionary[String, Texture2D] = {}
var _cards := Node2D.new()
var _card_nodes: Dictionary[String, KilnDeckCard] = {}
var _laid: Array[KilnDeckCard] = []
var _top := Node2D.new()
var _top_pen := KilnDeckPen.new(_top, _pictures)
var _tips: KilnDeckTips


class Spot:
	## Its `group` is the part before the colon.
	var id: String
	var rect: Rect2
	## Where it is while it has the focus, if that is elsewhere.
	var lifted: Rect2
	## What its tips keep clear of, if that is more than itself.
	var shunned: Rect2
	var act: Callable
	## Gives rows of {title, parts, icon}.
	var tips: Callable
	## The focus starts on one of these.
	var primary := false
	## A finger must tap it once to read it, and again to take it.
	var careful := false
	var for_keys := true

	func group() -> String:
		return id.get_slice(":", 0)


func _init(shown_by: KilnPresentation) -> void:
	presentation = shown_by
	pen = KilnDeckPen.new(self, _pictures)
	effects = KilnDeckEffects.new(self, _top_pen)
	_tips = KilnDeckTips.new(self, _top_pen)
	show = KilnDeckShow.new(self)
	stage = KilnDeckStage.new(self)
	hand = KilnDeckHand.new(self)
	bar = KilnDeckBar.new(self)
	map = KilnDeckMap.new(self)
	rooms = KilnDeckRooms.new(self)
	browser = KilnDeckBrowser.new(self)
	controls = KilnDeckControls.new(self)
	for child: Node in [_cards, _top, controls]:
		add_child(child)
	_top.draw.connect(_draw_top)
	Game.level_loaded.connect(show.reset.unbind(1))
	World.moved.connect(show.add)


func _process(delta: float) -> void:
	if World.run == null:
		return
	if show.run == null:
		show.reset()
	if GameState.phase != "paused":
		age += delta
		screen_age += delta
		delta = show.advance(delta)
		stage.advance(delta)
		hand.advance(delta)
		effects.advance(delta)
	presentation.hud.offset_top = bar.foot()
	var jolt := pow(presentation.camera.trauma, 1.5) * SHAKE * (0.15 if presentation.save.calm else 1.0)
	position = (Vector2(sin(age * 71), cos(age * 53)) * jolt).round()
	queue_redraw()


func _draw() -> void:
	if show.run == null:
		return
	spots = []
	_laid = []
	stage.paint_floor()
	if GameState.phase == "title":
		stage.paint_title()
		hand.paint_title()
	else:
		_paint_screen()
		bar.paint()
	controls.settle()
	for key: String in _card_nodes.keys():
		if not _card_nodes[key] in _laid:
			_card_nodes[key].free()
			_card_nodes.erase(key)
	_top.queue_redraw()


func is_moving() -> bool:
	var is_playing := GameState.phase != "title"
	return is_playing and (show.is_behind() or hand.is_moving() or effects.is_moving() or screen_age < 0.6)


func is_upright() -> bool:
	return size.y > size.x


## What is left under the bar.
func room() -> Rect2:
	var covered: float = presentation.touch_controls.covered_share() if presentation.touch_controls else 0.0
	return Rect2(0, bar.foot(), size.x, roundf(size.y * (1 - covered)) - bar.foot())


func spot(id: String, rect: Rect2, act := Callable(), tips := Callable()) -> Spot:
	var made := Spot.new()
	made.id = id
	made.rect = rect
	made.act = act
	made.tips = tips
	spots.append(made)
	return made


func is_focused(id: String) -> bool:
	return controls.focus == id and GameState.phase == "playing"


## A button, with the key of its `action` shown beside it.
func button(id: String, rect: Rect2, text: String, color: Color, act: Callable, action := "") -> Spot:
	pen.button(rect, text, color, is_focused(id))
	if action:
		key_hint(action, Vector2(rect.end.x - 2, rect.position.y - 3))
	return spot(id, rect.grow(3), act)


## The button in the bottom right corner, by which a screen is left.
func way_out(word: String, act: Callable, action := "end_turn") -> Spot:
	var text := KilnUi.word(word)
	var extent := Vector2(maxf(KilnText.width(text) + 20, 64), KilnText.capital() + 15)
	return button("done", Rect2(room().end - extent - Vector2(8, 7), extent), text, Color("3f6fb8"), act, action)


## With its right end at `at`.
func key_hint(action: String, at: Vector2) -> void:
	var text := KilnBindings.shown(action, presentation.device == "gamepad")
	if text and presentation.device != "touch":
		var extent := Vector2(KilnText.width(text) + 6, KilnText.capital() + 4)
		var box := Rect2(at - Vector2(extent.x, extent.y / 2), extent)
		pen.slab(box, KilnDeckPen.INK)
		pen.label(text, box.get_center(), KilnDeckPen.DIM)


## Lays a card over those that were laid before it in this frame.
func lay(
	key: String, face: Dictionary, at: Vector2, glow := Color.TRANSPARENT, too_dear := false, copies := 1
) -> Node2D:
	if not _card_nodes.has(key):
		_card_nodes[key] = KilnDeckCard.new(_pictures)
		_cards.add_child(_card_nodes[key])
	var card := _card_nodes[key]
	card.present(face, glow, too_dear, copies)
	card.transform = Transform2D(0, at.snappedf(1.0 / presentation.grid.ui_scale))
	card.modulate = Color.WHITE
	if card.get_index() != _laid.size():
		_cards.move_child(card, _laid.size())
	_laid.append(card)
	return card


func shade(alpha: float) -> void:
	draw_rect(Rect2(Vector2.ZERO, size).grow(SHAKE), Color(KilnDeckPen.INK, alpha))


func sound(sound_name: String, pitch := 1.0, level := 1.0) -> void:
	presentation.speakers.play(sound_name, 0.04, pitch, level)


## Opens the deck, the map or a pile; or closes it, if it is open.
func look_into(what: String) -> void:
	opened = "" if opened == what or (what == "map" and show.screen == "map") else what
	sound("card_draw")
	turn_page()


## Another screen has come up.
func turn_page() -> void:
	screen_age = 0.0
	browser.page = 0
	map.scrolled = 0
	controls.forget()


func _paint_screen() -> void:
	if opened == "map" or (opened == "" and show.screen == "map"):
		map.paint()
	elif opened:
		browser.paint_pile(opened)
	elif show.is_fighting():
		stage.paint_fight()
		hand.paint()
	elif show.screen == "pick":
		browser.paint_pick()
	else:
		rooms.paint()
	hand.paint_flying()
	if opened:
		way_out("back", look_into.bind(opened), "back").primary = spots.size() == 1


func _draw_top() -> void:
	if GameState.phase == "title" or show.run == null:
		return
	if screen_age < FADE_TIME:
		_top.draw_rect(room().grow(SHAKE), Color(KilnDeckPen.INK, 0.8 * (1 - screen_age / FADE_TIME)))
	effects.paint()
	if GameState.phase == "playing":
		_tips.paint()
