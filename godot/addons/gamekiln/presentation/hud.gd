class_name KilnHud
extends Control
## Lives, held items and the score, with the hearts and the bar that the kit's view supplies.

const MARGIN := 6
const ROW := 18
const HEART_STEP := 11
## Beyond this many, health is one heart and a number.
const MAX_HEARTS := 10
const BAR_SIZE := Vector2(180, 5)
const BAR_DRAIN := 0.5
const POP_TIME := 0.2

var bar := {}

var _presentation: KilnPresentation
## Trails the bar, to show how much the last hits took.
var _bar_trail := 1.0
var _score_pop := 0.0
var _drawn := []


class Icon:
	var texture: Texture2D
	## From the middle of the drawing to the middle of its frame.
	var offset := Vector2.ZERO
	var width := 11.0

	func _init(stock: String) -> void:
		texture = KilnUi.icon(stock)


func _init(presentation: KilnPresentation) -> void:
	_presentation = presentation
	GameState.score_changed.connect(_on_score_changed)


func _process(delta: float) -> void:
	visible = GameState.phase in ["playing", "paused"] or _presentation.save.muted
	_score_pop = maxf(_score_pop - delta, 0)
	bar = _presentation.view.bar()
	_bar_trail = maxf(_bar_trail - BAR_DRAIN * delta, bar.get("share", 0))
	var shown := [GameState.phase, GameState.score, GameState.lives, GameState.items.hash(), _score_pop > 0]
	shown += [_presentation.view.hearts(), bar, _bar_trail, _presentation.save.muted, _presentation.device, _clock()]
	if shown != _drawn:
		_drawn = shown
		queue_redraw()


func _draw() -> void:
	if _presentation.save.muted:
		draw_texture(KilnUi.icon("muted"), size - Vector2.ONE * (MARGIN + HEART_STEP))
	if not GameState.phase in ["playing", "paused"]:
		return
	var pen := Vector2(MARGIN, MARGIN)
	var view := _presentation.view
	if view.hearts():
		_draw_hearts(view.hearts().x, view.hearts().y, pen)
		pen.y += ROW
	else:
		pen.y += 4
	pen.x = _draw_count(view.life_icon(), "×%d" % GameState.lives, pen + Vector2(2, 0))
	for kind: String in GameState.items:
		var icon := view.item_icon(kind)
		if GameState.items[kind] > 0 and icon:
			if pen.x > size.x / 2:
				pen = Vector2(MARGIN, pen.y + ROW)
			pen.x = _draw_count(icon, "×%d" % GameState.items[kind], pen)
	var score_color := KilnUi.color("accent" if _score_pop else "text")
	var score_at := Vector2(size.x - MARGIN - 1, MARGIN + (0 if _score_pop else 1))
	KilnText.draw(self, str(GameState.score), score_at, score_color, 2, KilnText.RIGHT)
	var star_x := score_at.x - KilnText.width(str(GameState.score), 2) - 9
	KilnUi.draw_centered(self, KilnUi.icon("star"), Vector2(star_x, MARGIN + 8))
	if _clock():
		_draw_count(Icon.new("clock"), _clock(), Vector2(size.x - MARGIN - KilnText.width(_clock()) - 15, 26))
	if bar.get("share"):
		_draw_bar()


static func minutes(seconds: float) -> String:
	return "%d:%02d" % [floori(seconds / 60), int(seconds) % 60]


## Returns where the next one can start.
func _draw_count(icon: Icon, text: String, at: Vector2) -> float:
	KilnUi.draw_centered(self, icon.texture, at + Vector2(icon.width / 2, 5.5) + icon.offset)
	at += Vector2(icon.width + 2, 2)
	KilnText.draw(self, text, at, KilnUi.color("text"))
	return at.x + KilnText.width(text) + 7


func _draw_hearts(full: int, most: int, at: Vector2) -> void:
	if most > MAX_HEARTS:
		_draw_count(Icon.new("heart"), "%d/%d" % [full, most], at)
		return
	for index in most:
		draw_texture(KilnUi.icon("heart" if index < full else "heart_empty"), at + Vector2(index * HEART_STEP, 0))


func _draw_bar() -> void:
	var extent := BAR_SIZE.min(size * 0.6).round()
	var box := Rect2(Vector2(roundf((size.x - extent.x) / 2), 19 if size.x > 400 else 52), extent)
	KilnText.draw(self, bar.title, Vector2(size.x / 2, box.position.y - 13), KilnUi.color("text"), 1, KilnText.CENTER)
	draw_rect(box.grow(3), KilnUi.color("ink"))
	draw_rect(box.grow(2), KilnUi.color("dim"))
	draw_rect(box.grow(1), KilnUi.color("ink"))
	draw_rect(Rect2(box.position, (extent * Vector2(_bar_trail, 1)).ceil()), KilnUi.color("text"))
	draw_rect(Rect2(box.position, (extent * Vector2(bar.share, 1)).ceil()), KilnUi.color("bad"))
	draw_rect(Rect2(box.position, Vector2(ceilf(extent.x * bar.share), 1)), KilnUi.color("text", 0.4))
	for mark: float in bar.marks:
		draw_rect(Rect2(box.position + Vector2(roundf(extent.x * mark), 0), Vector2(1, extent.y)), KilnUi.color("ink"))
	KilnUi.draw_centered(self, KilnUi.icon("skull"), box.position + Vector2(-6, extent.y / 2))


## Shown only in games whose rules count the seconds.
func _clock() -> String:
	return minutes(GameState.time) if Game.main.look.get("clock") else ""


func _on_score_changed(_score: int) -> void:
	_score_pop = POP_TIME
