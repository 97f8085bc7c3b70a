class_name KilnNotices
extends Control
## What passes over the game: messages from rules, and the wipe and title card that open a level.

const MESSAGE_TIME := 2.2
const SECONDS_PER_LETTER := 0.05
const MAX_MESSAGES := 3
const MESSAGE_WIDTH := 300
const MESSAGE_TOP := 38
const PADDING := Vector2(10, 9)
## A message's panel fades to this while the player is behind it.
const SEE_THROUGH := 0.35
const CARD_TIME := 2.4
const CARD_SLIDE := 0.3
const WIPE_TIME := 0.5
const WIPE_CELL := 16
## From room to room the picture only blinks, since play goes straight on.
const BLINK_TIME := 0.16

## The oldest first.
var messages: Array[Message] = []
## A view that has its own place for the level's title and the messages turns this off.
var draws_text := true
## A screenshot turns this off.
var wipes := true

var _presentation: KilnPresentation
var _card_age := INF
var _wipe_age := INF
var _blinks := false
var _last_title := ""


class Message:
	var text: String
	var age := 0.0
	var life: float
	var lines := PackedStringArray()


func _init(presentation: KilnPresentation) -> void:
	_presentation = presentation
	Game.message_requested.connect(say)
	GameState.level_started.connect(_on_level_started)
	Game.halted_with.connect(_on_halted)
	resized.connect(_wrap_messages)


func _process(delta: float) -> void:
	visible = GameState.phase == "playing"
	if not visible or is_idle():
		return
	# A conversation takes the card's place.
	_card_age = INF if World.dialogue else _card_age + delta
	_wipe_age += delta
	for message in messages:
		message.age += delta
	messages = messages.filter(func(message: Message) -> bool: return message.age < message.life)
	queue_redraw()


func _draw() -> void:
	if _blinks and _wipe_age < BLINK_TIME:
		var depth := 0.4 if _presentation.save.calm else 1.0
		draw_rect(Rect2(Vector2.ZERO, size), Color(KilnUi.color("ink"), depth * (1 - _wipe_age / BLINK_TIME)))
	elif not _blinks and _wipe_age < WIPE_TIME:
		_draw_wipe(_wipe_age / WIPE_TIME)
	if not draws_text:
		return
	var hud := _presentation.hud
	var top := maxf(MESSAGE_TOP, hud.foot("top") + 4)
	if size.x <= KilnHud.NARROW:
		top = maxf(top, maxf(MESSAGE_TOP, maxf(hud.foot("top_left"), hud.foot("top_right"))) + 4)
	if _card_age < CARD_TIME and _blinks:
		_draw_room_name()
	elif _card_age < CARD_TIME:
		top = _draw_card(top) + 6
	for message in messages:
		var extent := Vector2(KilnText.widest(message.lines), KilnText.height(message.lines)) + PADDING * 2
		var shown := clampf(minf(message.age, message.life - message.age) / 0.15, 0, 1)
		# One that is too long for the screen rolls up as it is read.
		var rolled := maxf(extent.y + MESSAGE_TOP - size.y, 0) * message.age / message.life
		var at := Vector2(size.x / 2, top - roundf(4 * (1 - shown) + rolled))
		var panel := Rect2(at - Vector2(extent.x / 2, 0), extent)
		KilnUi.draw_box(self, "panel", panel, shown * (SEE_THROUGH if hides_player(panel) else 1.0))
		KilnText.draw_lines(self, message.lines, at + Vector2(0, PADDING.y), KilnUi.color("text", shown))
		top += extent.y + 2


func is_idle() -> bool:
	return messages.is_empty() and _card_age > CARD_TIME and _wipe_age > WIPE_TIME


func hides_player(panel: Rect2) -> bool:
	var player := _presentation.view.followed()
	if player == null:
		return false
	var zoom := _presentation.grid.pixel * _presentation.grid.ui_scale
	var box := _presentation.view.box_of(player)
	return panel.intersects(Rect2((box.position - _presentation.camera.view.position) / zoom, box.size / zoom))


func wipe() -> void:
	_wipe_age = 0.0 if wipes else INF
	_blinks = false


## Zero seconds allows the time that the text takes to read.
func say(text: String, seconds := 0.0) -> void:
	if text.strip_edges().is_empty():
		return
	for message in messages:
		if message.text == text:
			message.age = minf(message.age, 0.15)
			return
	var message := Message.new()
	message.text = text
	message.life = seconds if seconds > 0 else MESSAGE_TIME + text.length() * SECONDS_PER_LETTER
	message.lines = _wrapped(text)
	messages.append(message)
	if messages.size() > MAX_MESSAGES:
		messages.pop_front()


func _wrapped(text: String) -> PackedStringArray:
	var lines := KilnText.wrap_lines(text, minf(MESSAGE_WIDTH * KilnText.bulk(), size.x - 4 * PADDING.x))
	return lines if lines.size() <= 6 else KilnText.wrap_lines(text, size.x - 4 * PADDING.x)


func _wrap_messages() -> void:
	for message in messages:
		message.lines = _wrapped(message.text)


## Squares that shrink away, from the left.
func _draw_wipe(done: float) -> void:
	var ink := KilnUi.color("ink")
	if _presentation.save.calm:
		draw_rect(Rect2(Vector2.ZERO, size), Color(ink, 1 - done))
		return
	for x in range(0, int(size.x), WIPE_CELL):
		var gap := roundf(clampf(done * 2 - x / size.x, 0, 1) * WIPE_CELL / 2)
		for y in range(0, int(size.y) if gap < WIPE_CELL / 2.0 else 0, WIPE_CELL):
			draw_rect(Rect2(x, y, WIPE_CELL, WIPE_CELL).grow(-gap), ink)


## Returns the card's foot.
func _draw_card(top: float) -> float:
	var names := Game.main.starts()
	var number := KilnUi.word("level", {"number": names.find(GameState.level) + 1})
	var title := World.level.title if World.level.title else number
	var heading := KilnText.heading_size(title, size.x - 24, 2)
	var lines := KilnText.wrap_lines(title, size.x - 24, heading)
	var numbered := names.size() > 1 and title != number and GameState.level in names
	var band := Rect2(0, top, size.x, KilnText.height(lines, heading) + 18 + (KilnText.line_height() if numbered else 0))
	var shown := ease(minf(minf(_card_age, CARD_TIME - _card_age) / CARD_SLIDE, 1), 0.4)
	draw_rect(band, KilnUi.color("ink", 0.72 * shown))
	for y: float in [band.position.y, band.end.y - 1]:
		draw_rect(Rect2(0, y, roundf(size.x * shown), 1), KilnUi.color("accent", shown))
	var pen := Vector2(size.x / 2 + (1 - shown) * 40 * signf(CARD_TIME / 2 - _card_age), top + 8)
	if numbered:
		KilnText.draw(self, number, pen, KilnUi.color("accent", shown), 1, KilnText.CENTER)
		pen.y += KilnText.line_height()
	KilnText.draw_lines(self, lines, pen, KilnUi.color("text", shown), heading)
	return band.end.y


## Play does not stop between rooms, so the name keeps to the foot of the screen, where it hides no enemy.
func _draw_room_name() -> void:
	var lines := KilnText.wrap_lines(World.level.title, size.x - 24)
	var shown := minf(minf(_card_age, CARD_TIME - _card_age) / CARD_SLIDE, 1)
	var extent := Vector2(KilnText.widest(lines), KilnText.height(lines)) + PADDING * Vector2(2, 1)
	var panel := Rect2(Vector2(size.x / 2 - extent.x / 2, size.y - extent.y - 3).round(), extent)
	KilnUi.draw_box(self, "panel", panel, shown * (SEE_THROUGH if hides_player(panel) else 1.0))
	KilnText.draw_lines(self, lines, Vector2(size.x / 2, panel.position.y + PADDING.y / 2), KilnUi.color("accent", shown))


func _on_halted(diagnostic: Dictionary) -> void:
	say(diagnostic.message)


func _on_level_started(_level: String) -> void:
	# The game is silenced while a new build takes over, and play then goes on as if nothing had happened.
	if Game.is_blocking_signals():
		return
	wipe()
	_blinks = Game.came_in()
	var is_a_start := not _blinks and Game.main.has_start(GameState.level) and Game.main.starts().size() > 1
	# Rooms that share a title are one place.
	var is_named := World.level.title != "" and not (_blinks and World.level.title == _last_title)
	if is_a_start or is_named or not (_blinks and World.level.title):
		_card_age = 0.0 if is_a_start or is_named else INF
	_last_title = World.level.title
